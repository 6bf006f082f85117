//! The rows of figures, and the bars of charts.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::tokens::{Class, Token};
use super::{Cell, Column, Page, Program, columns, hash_of, trimmed};
use crate::model::assignment::key::Form;

/// Tables are ruled and padded with these.
pub const RULES: &str = "-=_.|+,─━│═ ";

/// `XXX`, `XOX` and `ABC` are drawn with letters.
fn is_drawn(token: &Token) -> bool {
    let letters = Vec::from_iter(token.plain.to_lowercase().chars().map(u32::from));
    let alternates = letters.len() > 2 && letters.windows(3).all(|three| three[0] == three[2]);
    let steps = letters.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 1);
    let is_a_short_word = letters.len() == 2 && letters[0] != letters[1] && token.plain != "ab";
    let is_typed_text =
        token.class == Class::Typed && letters.len() > 1 && letters[0] != letters[1];
    token.class != Class::Number && !is_a_short_word && !is_typed_text && (alternates || steps)
}

/// What a line has after its last word, or all of it if it has none.
fn after_the_words(page: &Page, line: &Range<usize>) -> (Option<usize>, Range<usize>) {
    let last_word = page.tokens_in(line).rfind(|&index| {
        !is_drawn(&page.tokens[index]) || page.boundary_before(index + 1) == Some(true)
    });
    (last_word, last_word.map_or(line.start, |index| page.tokens[index].place.end)..line.end)
}

impl Program<'_> {
    /// A column for the rows that follow each piece of text. A row is without its indent.
    pub fn rows(&self) -> Vec<Column> {
        let wordless = self.pages.iter().flat_map(|page| {
            let rests = page.lines().map(|(_, line)| after_the_words(page, &line));
            rests.filter(|(word, _)| word.is_none()).flat_map(|(_, rest)| page.text[rest].chars())
        });
        let alphabet = BTreeSet::from_iter(wordless.filter(|c| !c.is_whitespace()));
        let mut found = Vec::new();
        for (index, page) in self.pages.iter().enumerate() {
            let mut heading = 0;
            for (line, place) in page.lines() {
                let (last_word, mut rest) = after_the_words(page, &place);
                if let Some(word) = last_word {
                    // The first row may follow a prompt.
                    heading = page.clauses[page.tokens[word].clause].template;
                    let text = &page.text[rest.clone()];
                    let mark = text.split_whitespace().next().and_then(|first| {
                        first
                            .rfind([':', '?', '>'])
                            .map(|at| text.len() - text.trim_start().len() + at + 1)
                    });
                    rest.start += mark.unwrap_or(0);
                    let row = page.text[rest.clone()].trim();
                    let is_a_row = (mark.is_some()
                        || text.starts_with(' ') && !row.starts_with(char::is_alphabetic))
                        && (alphabet.is_empty() || row.starts_with(|c| alphabet.contains(&c)));
                    rest.end = if is_a_row { rest.end } else { rest.start };
                }
                let place = trimmed(page.text, rest);
                if !place.is_empty() {
                    let cell =
                        Cell { page: index, value: page.text[place.clone()].into(), place, line };
                    found.push((heading, cell));
                }
            }
        }
        columns::gather(Form::Row, found, self)
    }

    /// A column for each character that is drawn in runs of many lengths. A bar's value is its length.
    pub fn bars(&self) -> Vec<Column> {
        // Each bar with the text of its line.
        let mut by_mark: BTreeMap<char, Vec<(Cell, &str)>> = BTreeMap::new();
        for (index, page) in self.pages.iter().enumerate() {
            for (line, whole) in page.lines() {
                let text = &page.text[whole.clone()];
                let may_draw = |c: &char| {
                    !c.is_alphabetic()
                        && !c.is_ascii_digit()
                        && !c.is_whitespace()
                        && (!RULES.contains(*c) || "=|".contains(*c))
                };
                for mark in BTreeSet::from_iter(text.chars().filter(may_draw)) {
                    let Some(bar) = bar_in(text, mark) else { continue };
                    let (value, place) = (
                        text[bar.clone()].matches(mark).count().to_string(),
                        whole.start + bar.start..whole.start + bar.end,
                    );
                    by_mark
                        .entry(mark)
                        .or_default()
                        .push((Cell { page: index, place, value, line }, text));
                }
            }
        }
        let keyed = by_mark.into_iter().flat_map(|(mark, bars)| {
            self.as_a_chart(bars).into_iter().map(move |cell| (hash_of(mark), cell))
        });
        columns::gather(Form::Bar, keyed, self)
    }

    /// Without the lines that every run has, such as a banner's. None if the rest are only punctuation.
    fn as_a_chart(&self, mut bars: Vec<(Cell, &str)>) -> Vec<Cell> {
        let mut pages_with: BTreeMap<&str, BTreeSet<usize>> = BTreeMap::new();
        for (cell, line) in &bars {
            pages_with.entry(line).or_default().insert(cell.page);
        }
        bars.retain(|(_, line)| !self.varies || pages_with[line].len() < self.pages.len());
        let lengths = BTreeSet::from_iter(bars.iter().map(|(cell, _)| cell.value.clone()));
        let is_a_chart = lengths.len() > 2 || (lengths.len() == 2 && !lengths.contains("2"));
        bars.into_iter().filter(|_| is_a_chart).map(|(cell, _)| cell).collect()
    }
}

/// All of this mark in the line, if they stand together and touch no word.
fn bar_in(line: &str, mark: char) -> Option<Range<usize>> {
    let place = line.find(mark)?..line.rfind(mark)? + mark.len_utf8();
    let bar = &line[place.clone()];
    let touches_a_word = line[..place.start].ends_with(char::is_alphabetic)
        || line[place.end..].starts_with(char::is_alphabetic);
    (!touches_a_word && bar.chars().all(|c| c == mark || c == ' ') && !bar.contains("  "))
        .then_some(place)
}
