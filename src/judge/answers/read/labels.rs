//! The words that say what a value is.

use std::ops::Range;

use super::Page;
use super::tokens::are_akin;

/// No label reaches further than so many tokens from its value.
const REACH: usize = 24;

#[derive(Clone, Debug, Default)]
pub struct Label {
    /// Those that belong to this value and to no other.
    pub own: Vec<String>,
    /// Those of its whole sentence.
    pub around: Vec<String>,
    /// Whether the value ends a label or a prompt, and so is none of what that leads in to.
    pub is_part_of_one: bool,
}

impl Label {
    pub fn is_the_same_as(&self, other: &Self) -> bool {
        let covers = |words: &[String], others: &[String]| {
            words.iter().all(|word| others.iter().any(|other| are_akin(word, other)))
        };
        !self.own.is_empty() && covers(&self.own, &other.own) && covers(&other.own, &self.own)
    }
}

impl Page<'_> {
    /// `values` are tokens of one line.
    pub fn label_of(&self, values: Range<usize>) -> Label {
        of_a_field(self, values.clone(), values.start)
    }
}

/// The values share their label, unless a table's header names the `field` among them.
pub fn of_a_field(page: &Page, values: Range<usize>, field: usize) -> Label {
    let words =
        |tokens: Range<usize>| Vec::from_iter(page.words(tokens).map(|token| token.plain.clone()));
    let Some(anchor) = page.tokens.get(values.start).or(page.tokens.last()) else {
        return Label::default();
    };
    let is_on_the_line = |index: &usize| page.tokens[*index].line == anchor.line;
    let start = (values.start.saturating_sub(REACH)..values.start)
        .find(is_on_the_line)
        .unwrap_or(values.start);
    let end = (values.end..page.tokens.len())
        .take(REACH)
        .take_while(is_on_the_line)
        .last()
        .map_or(values.end, |last| last + 1);

    // The sentence starts with the label that leads in to it, and not with the prompts before that.
    let mut first = (start + 1..=values.start)
        .rfind(|&index| page.boundary_before(index).is_some())
        .unwrap_or(start);
    if first > start
        && page.words(first..values.start).next().is_none()
        && page.boundary_before(first) == Some(true)
    {
        first = (start + 1..first)
            .rfind(|&index| page.boundary_before(index).is_some())
            .unwrap_or(start);
    }
    let last =
        (values.end..end).find(|&index| page.boundary_before(index).is_some()).unwrap_or(end);

    let is_value = |index: &usize| page.tokens[*index].is_value();
    let names_follow = end > 0 && !is_value(&(end - 1));
    let before = (first..values.start)
        .rfind(is_value)
        .map_or(first, |value| parting(page, value + 1..values.start, names_follow));
    let after = (values.end..end)
        .find(is_value)
        .map_or(last, |value| parting(page, values.end..value, names_follow).min(last));
    let mut own = [words(before..values.start), words(values.end..after)].concat();
    if let Some(heading) = heading_above(page, start..end, field).filter(|_| own.is_empty()) {
        own = words(heading);
    }
    let is_part_of_one =
        !own.is_empty() && values.end > 0 && page.boundary_before(values.end) == Some(true);
    Label { is_part_of_one, around: [words(first..last), own.clone()].concat(), own }
}

/// Where the words between two values stop belonging to the first: `3 dimes, 2 pennies` against
/// `min 3 max 9`. `names_follow` says that the line ends with a word.
fn parting(page: &Page, words: Range<usize>, names_follow: bool) -> usize {
    let parts = |index: &usize| {
        let gap = page.gap_before(*index);
        gap.contains([',', ';', '|', '!', '?', '\t']) || gap.contains("  ") || gap.contains(". ")
    };
    let names_the_next = page.gap_before(words.end).contains([':', '=']);
    match (words.start..=words.end).find(parts) {
        Some(index) if index < words.end || !names_the_next => index,
        _ if names_follow && !names_the_next => words.end,
        _ => words.start,
    }
}

/// For a value in a line of values: its word in the table's header, or else all of the line above.
fn heading_above(page: &Page, line: Range<usize>, value: usize) -> Option<Range<usize>> {
    let last = line.start.checked_sub(1)?;
    let is_above = |index: &usize| {
        page.tokens[*index].line == page.tokens[last].line && !page.tokens[*index].is_value()
    };
    let header = line.start.saturating_sub(line.len())..line.start;
    let clause = page.clauses[page.tokens[last].clause].tokens.clone();
    let is_a_header = header.clone().all(|index| is_above(&index))
        && page.boundary_before(header.start.max(1)).is_some()
        || header.start == 0;
    let tokens = if is_a_header && clause.len() < line.len() { header } else { clause };
    if page.words(tokens.clone()).count() != tokens.len() {
        return None;
    }
    let nth = tokens.start + value - line.start;
    Some(if tokens.len() == line.len() && line.len() > 1 { nth..nth + 1 } else { tokens })
}
