//! Output as words and numbers. Spacing, capitals and punctuation are left behind here.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::judge::numbers;
use crate::model::assignment::key::{Notation, WordId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    Number,
    Word,
    /// A word that is there because it was typed.
    Typed,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub place: Range<usize>,
    pub class: Class,
    /// A word in lower case and without accents, or a number without its separators.
    pub plain: String,
    pub line: usize,
    /// Its index among the page's clauses.
    pub clause: usize,
}

impl Token {
    pub fn is_value(&self) -> bool {
        self.class != Class::Word
    }

    pub fn id(&self) -> WordId {
        WordId::of(&self.plain)
    }
}

pub fn split(text: &str, notation: Notation) -> Vec<Token> {
    let (mut tokens, mut start, mut line) = (Vec::new(), 0, 0);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let mut push = |class, from: usize, to: usize, plain: String| {
            tokens.push(Token { place: start + from..start + to, class, plain, line, clause: 0 });
            to
        };
        start += if first == '\x1b' {
            // Colour is presentation.
            rest.find(|c: char| c.is_ascii_alphabetic()).filter(|&at| at < 20).unwrap_or(0) + 1
        } else if rest.starts_with("(s)") {
            3
        } else if let Some((length, plain)) = numbers::read(text, start, notation.comma) {
            push(Class::Number, 0, length, plain)
        } else if let Some(length) = word_length(text, start, notation) {
            let word = &rest[..length];
            match without_not(word) {
                Some(verb) => {
                    push(Class::Word, 0, verb.len(), folded(verb));
                    push(Class::Word, verb.len(), length, "not".into())
                }
                None => push(Class::Word, 0, length, folded(word)),
            }
        } else {
            first.len_utf8()
        };
        line += usize::from(first == '\n');
    }
    tokens
}

fn word_length(text: &str, start: usize, notation: Notation) -> Option<usize> {
    let rest = &text[start..];
    let first = rest.chars().next()?;
    let compares =
        "<>=".contains(first) && text[..start].ends_with(' ') && rest[1..].starts_with(' ');
    let is_between_numbers = || {
        text[..start - 1].ends_with(|c: char| c.is_ascii_digit())
            && rest[2..].starts_with(|c: char| c.is_ascii_digit())
    };
    if is_a_word_by_itself(first)
        || (compares && (notation.comparisons || (first != '=' && is_between_numbers())))
    {
        return Some(first.len_utf8());
    }
    // The grade `B+` is not `B`.
    if matches!(
        rest.as_bytes(),
        [b'A'..=b'F', b'+' | b'-']
            | [b'A'..=b'F', b'+' | b'-', b' ' | b'\n' | b'.' | b',' | b'!' | b')', ..]
    ) {
        return Some(2);
    }
    first.is_alphabetic().then_some(())?;
    let is_a_letter =
        |c: char| (c.is_alphabetic() || is_combining_mark(c)) && !is_a_word_by_itself(c);
    let ends_it = |&(at, c): &(usize, char)| match c {
        // `isn't` and `it's` are one word, and `n'est` is two.
        '\'' | '’' => !(1..=2).contains(
            &rest[at + c.len_utf8()..].chars().take_while(|&c| is_a_letter(c)).take(3).count(),
        ),
        _ => !is_a_letter(c),
    };
    Some(rest.char_indices().find(ends_it).map_or(rest.len(), |(at, _)| at))
}

/// Chinese and Japanese have no spaces, and a tick or a face can be a verdict.
fn is_a_word_by_itself(character: char) -> bool {
    matches!(character, '\u{2700}'..='\u{27bf}' | '\u{3040}'..='\u{9fff}' | '\u{1f300}'..='\u{1faff}')
}

/// The start of a contraction such as `isn't`.
fn without_not(word: &str) -> Option<&str> {
    let lower = word.to_ascii_lowercase();
    let verb = match lower.as_str() {
        "cannot" | "can't" | "can’t" | "cant" => "can",
        "isnt" | "doesnt" | "dont" => &lower[..lower.len() - 2],
        _ => lower.strip_suffix("n't").or(lower.strip_suffix("n’t"))?,
    };
    Some(&word[..verb.len()]).filter(|verb| !verb.is_empty())
}

/// The grade `A` stays apart from the article.
fn folded(word: &str) -> String {
    match word {
        "A" => word.into(),
        _ if word.is_ascii() => word.to_ascii_lowercase(),
        _ => {
            let plain = word.to_lowercase().replace('ı', "i").replace('ß', "ss");
            plain.nfd().filter(|&c| !matches!(c, '\u{300}'..='\u{36f}')).nfc().collect()
        }
    }
}

/// One slip of the finger apart. The first letter must be right, since `un` and `in` reverse a word.
pub fn is_a_typo_of(printed: &str, word: &str) -> bool {
    let [own, length] = [printed, word].map(|text| text.chars().count());
    let is_reordered = || {
        let [own, theirs] = [printed, word].map(|text| {
            let mut letters = Vec::from_iter(text.chars());
            letters.sort_unstable();
            letters.dedup();
            letters
        });
        own == theirs
    };
    let allowed = match length {
        3 | 4 if is_reordered() => 1,
        ..4 => return false,
        4..9 => 1,
        9..40 => 2,
        _ => return false,
    };
    own.abs_diff(length) <= allowed
        && (printed.chars().next() == word.chars().next() || is_reordered())
        && strsim::osa_distance(printed, word) <= allowed
}

/// Whether they look like forms of one word: `min` and `minimum`, `penny` and `pennies`.
pub fn are_akin(word: &str, other: &str) -> bool {
    let shared = word.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
    let shorter = word.chars().count().min(other.chars().count());
    let abbreviates = |short: &str, long: &str| {
        let mut letters = long.chars();
        shared > 0
            && short.len() > 2
            && short.chars().skip(1).all(|c| !"aeiou".contains(c))
            && short.chars().all(|c| letters.any(|letter| letter == c))
    };
    word == other
        || (word.is_ascii() && (abbreviates(word, other) || abbreviates(other, word)))
        || (shared >= 3 && shared == shorter)
        || (shared >= 4 && shared + 2 >= shorter)
        || is_a_typo_of(word, other)
}
