//! Puts the reference's words in place of those that the assignment's `[wording]` accepts for them.

use std::collections::HashSet;
use std::ops::Range;

use crate::judge::answers::read::tokens::{self, Class, Token};
use crate::judge::answers::read::{Clause, Page};
use crate::model::assignment::Wording;
use crate::model::assignment::key::Notation;

enum Piece {
    Literal(String),
    /// `{number}` or `{word}`.
    One,
    /// `{text}` and the like.
    Rest,
}

/// Spacing, capitals and punctuation do not count, as everywhere in marking.
fn pieces(pattern: &str, notation: Notation) -> Vec<Piece> {
    let piece = |token: Token| {
        let is_a_placeholder = pattern[..token.place.start].ends_with('{')
            && !pattern[..token.place.start].ends_with("{{");
        match token.plain.as_str() {
            "number" | "word" if is_a_placeholder => Piece::One,
            "text" | "any" | "numbers" if is_a_placeholder => Piece::Rest,
            _ => Piece::Literal(token.plain.to_ascii_lowercase()),
        }
    };
    tokens::split(pattern, notation).into_iter().map(piece).collect()
}

/// Some words of ours, and one pattern that is accepted for them.
struct Entry {
    pattern: Vec<Piece>,
    ours: Vec<String>,
}

/// `pages` are the printed ones, each beside its `expected` one.
pub fn put_in_our_words(
    pages: &mut [Page],
    expected: &[Page],
    wording: &Wording,
    notation: Notation,
) {
    let mut entries = Vec::new();
    for (ours, accepted) in wording {
        let is_a_word =
            |token: &Token| !token.is_value() && !ours[..token.place.start].ends_with('{');
        let ours = Vec::from_iter(
            tokens::split(ours, notation).into_iter().filter(is_a_word).map(|token| token.plain),
        );
        entries.extend(accepted.iter().map(|pattern| Entry {
            pattern: pieces(pattern.as_str(), notation),
            ours: ours.clone(),
        }));
    }
    entries.sort_by_key(|entry| std::cmp::Reverse(entry.pattern.len()));
    // `{text}` alone fits anything, so it is taken only for a line with a word that no run has which
    // expects something else.
    let starts = Vec::from_iter(entries.iter().map(|entry| {
        let fits_anything = !entry.pattern.iter().any(|piece| matches!(piece, Piece::Literal(_)));
        fits_anything.then(|| special_lines(pages, expected, &entry.ours))
    }));
    for (index, page) in pages.iter_mut().enumerate().filter(|_| !entries.is_empty()) {
        let (mut start, mut mended) = (0, Vec::new());
        while start < page.tokens.len() {
            let mut allowed = entries.iter().zip(&starts).filter(|(_, starts)| {
                starts.as_ref().is_none_or(|starts| starts[index] == Some(start))
            });
            match allowed
                .find_map(|(entry, _)| Some((matched(page, start, &entry.pattern)?, entry)))
            {
                Some(((tokens, replaced), entry)) => {
                    start = tokens.end;
                    mended.extend(with_our_words(page, tokens, &replaced, &entry.ours));
                }
                None => {
                    mended.push(page.tokens[start].clone());
                    start += 1;
                }
            }
        }
        page.tokens = mended;
    }
}

/// For each page that should say `ours` and does not, the first word that only such pages have.
fn special_lines(pages: &[Page], expected: &[Page], ours: &[String]) -> Vec<Option<usize>> {
    let others = pages.iter().zip(expected).filter(|(_, expected)| !has_words(expected, ours));
    let usual: HashSet<&String> =
        others.flat_map(|(page, _)| &page.tokens).map(|token| &token.plain).collect();
    let start_in = |(page, expected): (&Page, &Page)| {
        (has_words(expected, ours) && !has_words(page, ours)).then_some(())?;
        let is_special = |token: &Token| {
            !token.is_value()
                && !usual.contains(&token.plain)
                && !page.typed.iter().any(|typed| typed.plain == token.plain)
        };
        let special = page.tokens.iter().position(is_special)?;
        (0..=special).rfind(|&index| index == 0 || page.boundary_before(index).is_some())
    };
    pages.iter().zip(expected).map(start_in).collect()
}

/// Our words take the place of the first `replaced` token, and of any that follow it directly.
fn with_our_words(
    page: &Page,
    tokens: Range<usize>,
    replaced: &[usize],
    ours: &[String],
) -> Vec<Token> {
    let mut mended = Vec::new();
    for index in tokens.clone() {
        let token = &page.tokens[index];
        if replaced.first() == Some(&index) {
            let last = (index..tokens.end)
                .take_while(|other| replaced.contains(other))
                .last()
                .unwrap_or(index);
            let end = page.tokens[last].place.end;
            let places = std::iter::once(token.place.start..end).chain(std::iter::repeat(end..end));
            mended.extend(ours.iter().zip(places).map(|(word, place)| Token {
                place,
                class: Class::Word,
                plain: word.clone(),
                ..token.clone()
            }));
        } else if !replaced.contains(&index) {
            mended.push(token.clone());
        }
    }
    mended
}

fn has_words(page: &Page, words: &[String]) -> bool {
    !words.is_empty()
        && page.tokens.windows(words.len()).any(|tokens| {
            tokens.iter().zip(words).all(|(token, word)| token.plain.eq_ignore_ascii_case(word))
        })
}

/// The tokens from `start` that fit, and which of them are replaced. They have to be all the words
/// of their clauses, so that `no` does not take the start of `no problem`.
fn matched(page: &Page, start: usize, pieces: &[Piece]) -> Option<(Range<usize>, Vec<usize>)> {
    let is_a_value = |index: usize| {
        page.tokens[index].class == Class::Number
            || page.typed.iter().any(|typed| typed.plain == page.tokens[index].plain)
    };
    let is_a_boundary = |index: usize| index == 0 || page.boundary_before(index).is_some();
    let line = page.tokens[start].line;
    let is_on_the_line =
        |index: usize| page.tokens.get(index).is_some_and(|token| token.line == line);
    let (mut end, mut literals) = (start, Vec::new());
    for piece in pieces {
        is_on_the_line(end).then_some(())?;
        match piece {
            Piece::Literal(word) if page.tokens[end].plain.eq_ignore_ascii_case(word) => {
                literals.push(end)
            }
            Piece::Literal(_) => return None,
            Piece::One => {}
            Piece::Rest => {
                let rest = Vec::from_iter((end..).take_while(|&index| is_on_the_line(index)));
                end += rest.len() - 1;
                literals.extend(rest);
            }
        }
        end += 1;
    }
    let first = (0..=start).rev().find(|&index| is_a_boundary(index) || !is_a_value(index - 1))?;
    let last = (end..).find(|&index| is_a_boundary(index) || !is_a_value(index))?;
    (end > start && is_a_boundary(first) && is_a_boundary(last)).then_some((start..end, literals))
}

/// Its words as they are written, with a placeholder for each value between them.
pub fn as_a_pattern(page: &Page, clause: &Clause) -> String {
    let is_a_word = |index: &usize| !page.tokens[*index].is_value();
    let Some((first, last)) =
        clause.tokens.clone().find(is_a_word).zip(clause.tokens.clone().rfind(is_a_word))
    else {
        return page.text[page.place(&clause.tokens)].into();
    };
    let piece = |index: usize| {
        let (token, gap) =
            (&page.tokens[index], if index == first { "" } else { page.gap_before(index) });
        gap.replace('{', "{{")
            + match token.class {
                Class::Word => &page.text[token.place.clone()],
                Class::Number => "{number}",
                Class::Typed => "{word}",
            }
    };
    (first..=last).map(piece).collect()
}
