//! What a provided driver or a call prints is not the student's wording, and is never forgiven.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::calls::is_same_value;
use crate::judge::answers::{Attempt, Fault, FaultKind, Mark, align};
use crate::judge::compare::tokens::Leniency;

/// In a longer output they are not looked for.
const LONGEST_SEARCHED: usize = 256 * 1024;

/// Some of the driver's words, with the value that it prints after them.
struct Piece<'a> {
    words: &'a str,
    value: &'a str,
    place: Range<usize>,
    line: usize,
}

/// `strings` are the assignment's `driver_strings`.
pub fn amended(
    mut mark: Mark,
    Attempt { case, output }: Attempt,
    strings: &BTreeMap<String, bool>,
) -> Mark {
    let expected = &case.expected.output.text;
    if strings.is_empty() || expected.len().max(output.len()) > LONGEST_SEARCHED {
        return mark;
    }
    let (wanted, printed) = (pieces(expected, strings), pieces(output, strings));
    let is_same = |ours: &Piece, own: &Piece| {
        ours.words == own.words
            && is_same_value(ours.value, own.value, Leniency::of(&case.case.rules))
    };
    // The student's own text may have the same words, so one too many shows nothing.
    let mut rest = printed.iter();
    if wanted.iter().all(|ours| rest.any(|own| is_same(ours, own))) {
        return mark;
    }
    let [our_words, own_words] =
        [&wanted, &printed].map(|pieces| Vec::from_iter(pieces.iter().map(|piece| piece.words)));
    let (mut faults, mut failed_lines) = (Vec::new(), BTreeSet::new());
    for (ours, own) in align(&our_words, &own_words) {
        let (ours, own) = (ours.map(|index| &wanted[index]), own.map(|index| &printed[index]));
        let Some(ours) = ours.filter(|ours| !own.is_some_and(|own| is_same(ours, own))) else {
            continue;
        };
        let (expected, printed) = (Some(ours.place.clone()), own.map(|own| own.place.clone()));
        faults.push(Fault {
            expected,
            printed,
            ..Fault::of_the_whole(FaultKind::between(true, own.is_some()))
        });
        failed_lines.insert(ours.line);
    }
    let lines = BTreeSet::from_iter(wanted.iter().map(|piece| piece.line)).len();
    let credit = (1.0 - failed_lines.len() as f64 / lines as f64) / 2.0;
    mark.faults.retain(Fault::is_certain);
    // A wrong value is found both ways, and is told once.
    faults.truncate(if mark.faults.is_empty() { usize::MAX } else { 0 });
    mark.join(Mark { credit, credit_at_best: credit, faults, ..Mark::default() });
    mark
}

/// In order. A string inside a longer one does not count.
fn pieces<'a>(text: &'a str, strings: &BTreeMap<String, bool>) -> Vec<Piece<'a>> {
    let is_apart = |place: &Range<usize>| {
        !text[..place.start].ends_with(char::is_alphabetic)
            && !text[place.end..].starts_with(char::is_alphabetic)
    };
    let found = strings.keys().flat_map(|words| {
        text.match_indices(words.as_str()).map(|(at, words)| at..at + words.len())
    });
    let mut places = Vec::from_iter(found.filter(is_apart));
    places.sort_by_key(|place| (place.start, std::cmp::Reverse(place.end)));
    places.dedup_by(|later, earlier| later.start < earlier.end);
    let line_ends = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at));
    let piece = |(index, place): (usize, &Range<usize>)| {
        let (words, line) =
            (&text[place.clone()], line_ends.partition_point(|&end| end < place.start));
        let next = places.get(index + 1).map_or(text.len(), |next| next.start);
        let end = if strings[words] {
            next.min(*line_ends.get(line).unwrap_or(&next))
        } else {
            place.end
        };
        Piece { words, value: &text[place.end..end], place: place.start..end, line }
    };
    places.iter().enumerate().map(piece).collect()
}
