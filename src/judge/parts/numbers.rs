//! The check `numbers`: those that change from line to line of a region are shown, among any words.

use std::collections::BTreeMap;

use super::checks::Seen;
use super::regions::Selection;
use crate::common::text::quoted;
use crate::judge::compare::tokens::close_enough;
use crate::judge::numbers;
use crate::model::assignment::key::Comma;
use crate::model::sheet::Mark;

struct Number<'a> {
    /// The text between it and the number before.
    gap: &'a str,
    value: String,
}

/// An expected line, and the one that was printed for it.
struct Pair<'a> {
    seen: Seen<'a>,
    texts: [&'a str; 2],
    wanted: Vec<Number<'a>>,
    own: Vec<Number<'a>>,
}

fn numbers(text: &str) -> Vec<Number<'_>> {
    let (mut found, mut end) = (Vec::new(), 0);
    for (at, _) in text.char_indices() {
        // The hyphen of `A-3` is no minus sign here, where nothing else could show it.
        let is_a_hyphen = text[at..].starts_with('-') && text[..at].ends_with(char::is_alphabetic);
        let number = numbers::read(text, at, Comma::Parts).filter(|_| at >= end && !is_a_hyphen);
        if let Some((length, value)) = number {
            found.push(Number { gap: &text[end..at], value });
            end = at + length;
        }
    }
    found
}

impl Pair<'_> {
    /// Whether the expected number `at` is the printed one at `place`.
    fn shows(&self, at: usize, place: usize) -> bool {
        let tolerance = self.seen.run.rules.float_tolerance.unwrap_or(0.0);
        let same = |wanted: &Number, own: &Number| {
            wanted.value == own.value || close_enough(&wanted.value, &own.value, tolerance)
        };
        // In `2/3` the 3 belongs to the 2.
        let is_tied =
            |(wanted, own): &(&Number, &Number)| wanted.gap == own.gap && !own.gap.contains(' ');
        let tied = self.wanted.get(at + 1).zip(self.own.get(place + 1)).filter(is_tied);
        let is_right = self.own.get(place).is_some_and(|own| same(&self.wanted[at], own));
        self.seen.run.passed() || (is_right && tied.is_none_or(|(wanted, own)| same(wanted, own)))
    }
}

/// The first line that does not show the expected number `at`.
fn first_without<'a>(pairs: &'a [Pair<'a>], at: usize) -> Option<&'a Pair<'a>> {
    // Other words may bring other numbers. The place that holds out longest is the one that was meant.
    let places = 0..=pairs.iter().map(|it| it.own.len()).max().unwrap_or(0);
    let right = places.map(|place| pairs.iter().take_while(|it| it.shows(at, place)).count());
    pairs.get(right.max().unwrap_or(0))
}

pub fn check<'a>(turns: &[Seen<'a>], region: Selection<'a>) -> Option<Mark> {
    // Lines are of a kind if they have the same text before each number.
    let mut kinds: BTreeMap<Vec<&str>, Vec<Pair>> = BTreeMap::new();
    for &seen in turns {
        let is_written = |text: &str| !text.trim().is_empty();
        let mut printed = region.printed(seen.turn).filter(|it| is_written(&it.text));
        for line in region.expected(seen.turn).filter(|it| is_written(it.text)) {
            let text = printed.next().map_or("", |it| &it.text);
            if line.input_line.is_some() || seen.turn.is_in_sight() {
                let (wanted, own) = (numbers(line.text), numbers(text));
                let kind = wanted.iter().map(|it| it.gap.trim()).collect();
                kinds.entry(kind).or_default().push(Pair {
                    seen,
                    texts: [line.text, text],
                    wanted,
                    own,
                });
            }
        }
    }
    super::every(kinds.iter().flat_map(|(kind, pairs)| {
        let first = &pairs[0].wanted;
        let changes =
            move |&at: &usize| pairs.iter().any(|it| it.wanted[at].value != first[at].value);
        (0..kind.len()).filter(changes).map(|at| {
            let Some(pair) = first_without(pairs, at) else { return Ok(()) };
            let [wanted, own] = pair.texts.map(|it| quoted(it.trim()));
            Err(pair.seen.fault(match pair.texts[1] {
                "" => format!("{wanted} is missing."),
                _ => format!("{own} should show the numbers of {wanted}."),
            }))
        })
    }))
}
