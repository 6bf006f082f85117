//! The text between a program's fixed words. That is where a cipher or a reversed word stands.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::tokens::{Class, Token};
use super::{Cell, Column, Page, Program, columns, hash_of, ranges_of};
use crate::model::assignment::key::Form;

/// With fewer runs than this, a word that nearly all of them have may be there by chance.
const FEWEST_RUNS: usize = 4;
/// With more lines than this in one place, they are a list.
const MOST_SINGLE_LINES: usize = 3;

/// A token with the one before it, with the one after it, and by itself.
fn settings_of(page: &Page, index: usize) -> [u64; 3] {
    let ([before, after], word) = (page.neighbours(index), page.tokens[index].plain.as_str());
    let after = if page.boundary_before(index + 1) == Some(true) { ":" } else { after };
    [hash_of([before, word, "*"]), hash_of(["*", word, after]), hash_of(word)]
}

impl Program<'_> {
    /// For each token of each page, whether it is wording: most runs have it beside the same neighbour.
    pub fn fixed_tokens(&self) -> Vec<Vec<bool>> {
        let mut pages_with: HashMap<u64, usize> = HashMap::new();
        for page in &self.pages {
            let settings: HashSet<u64> =
                (0..page.tokens.len()).flat_map(|index| settings_of(page, index)).collect();
            settings.into_iter().for_each(|setting| *pages_with.entry(setting).or_default() += 1);
        }
        self.pages.iter().map(|page| self.fixed_on(page, &pages_with)).collect()
    }

    fn fixed_on(&self, page: &Page, pages_with: &HashMap<u64, usize>) -> Vec<bool> {
        let all = self.pages.len().max(FEWEST_RUNS);
        let is_common = |pages: usize| pages > 1 && pages * 2 >= self.pages.len();
        let counts = |index: usize| settings_of(page, index).map(|setting| pages_with[&setting]);
        let is_a_long_word = |token: &Token| token.class == Class::Word && token.plain.len() > 1;
        let is_fixed = |(index, token): (usize, &Token)| {
            let (clause, [before, after, alone]) = (&page.clauses[token.clause], counts(index));
            match token.class {
                _ if self.is_opening(clause)
                    && (clause.leads_in || token.class != Class::Typed) =>
                {
                    true
                }
                _ if is_a_long_word(token) => is_common(before.max(after)) || alone + 1 >= all,
                // A single letter or a number is too easily there by chance.
                class => {
                    is_common(before.min(after))
                        || (class == Class::Word && before.max(after) == all)
                }
            }
        };
        let mut fixed = Vec::from_iter(page.tokens.iter().enumerate().map(is_fixed));
        // A part of `3A2B` or of `first_name` is not fixed, unless every run has that word.
        let are_joined = |a: &Token, b: &Token| {
            a.plain.is_ascii()
                && b.plain.is_ascii()
                && ["", "_"].contains(&&page.text[a.place.end..b.place.start])
        };
        for piece in ranges_of(page.tokens.chunk_by(are_joined)) {
            if fixed[piece.clone()].contains(&false) {
                piece.for_each(|index| {
                    fixed[index] &=
                        is_a_long_word(&page.tokens[index]) && counts(index)[2] == self.pages.len()
                });
            }
        }
        fixed
    }

    /// Columns of all that stands between the `fixed` tokens of a line, spaces and marks included.
    pub fn stretches(&self, fixed: &[Vec<bool>]) -> Vec<Column> {
        let found = Vec::from_iter(
            self.pages
                .iter()
                .enumerate()
                .flat_map(|(index, page)| stretches_on(page, index, &fixed[index])),
        );
        let mut totals: HashMap<(u64, usize), usize> = HashMap::new();
        let turns = Vec::from_iter(found.iter().map(|(key, cell)| {
            *totals.entry((*key, cell.page)).and_modify(|total| *total += 1).or_insert(1)
        }));
        // Two lines in every run are two things, such as the input and then the result.
        let is_a_list = |((key, _), total): &(&(u64, usize), &usize)| {
            **total > MOST_SINGLE_LINES
                || totals.get(&(*key, 0)).is_some_and(|first| first != *total)
        };
        let lists: HashSet<u64> =
            totals.iter().filter(is_a_list).map(|((key, _), _)| *key).collect();
        let keyed = found.into_iter().zip(turns).map(|((key, cell), turn)| {
            (if lists.contains(&key) { key } else { hash_of((key, turn)) }, cell)
        });
        columns::gather(Form::Text, keyed, self)
    }
}

/// Each with a key for the fixed words around it, or above it.
fn stretches_on(page: &Page, index: usize, fixed: &[bool]) -> Vec<(u64, Cell)> {
    let (mut found, mut heading) = (Vec::new(), "");
    for (line, whole) in page.lines() {
        let (mut start, mut before) = (whole.start, "");
        let ends =
            page.tokens_in(&whole).filter(|&token| fixed[token]).map(|token| &page.tokens[token]);
        for end in ends.map(Some).chain([None]) {
            let place = start..end.map_or(whole.end, |token| token.place.start);
            let after = end.map_or("", |token| token.plain.as_str());
            // The text at a line's end may be a single mark, or a space.
            if !page.tokens_in(&place).is_empty() || (end.is_none() && !place.is_empty()) {
                let key = hash_of([before, after, if before.is_empty() { heading } else { "" }]);
                found.push((
                    key,
                    Cell { page: index, value: page.text[place.clone()].into(), place, line },
                ));
            }
            if let Some(token) = end {
                (start, before, heading) = (token.place.end, after, after);
            }
        }
    }
    found
}

/// The places of a column's cells, less the spaces and marks with which all of them start and end.
pub fn cores(column: &Column) -> Vec<Range<usize>> {
    let texts = || column.cells.iter().map(|cell| cell.value.as_str());
    let first = texts().next().unwrap_or_default();
    let is_mark = |c: &char| !c.is_alphanumeric();
    let mut prefix: String = first.chars().take_while(is_mark).collect();
    while !texts().all(|text| text.starts_with(&prefix)) {
        prefix.pop();
    }
    // Padding is part of the text, although every text has some.
    if let Some(pad) = prefix
        .chars()
        .last()
        .filter(|pad| *pad != ' ' && texts().any(|text| text[prefix.len()..].starts_with(*pad)))
    {
        prefix.truncate(prefix.trim_end_matches(pad).len());
    }
    let mut suffix = &first[first.trim_end_matches(|c| is_mark(&c)).len().max(prefix.len())..];
    while !texts().all(|text| text[prefix.len()..].ends_with(suffix)) {
        suffix = &suffix[suffix.ceil_char_boundary(1)..];
    }
    column
        .cells
        .iter()
        .map(|cell| cell.place.start + prefix.len()..cell.place.end - suffix.len())
        .collect()
}
