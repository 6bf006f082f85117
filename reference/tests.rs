//! Whatever a program prints, the built-in checkers give points in range and every report renders.

use proptest::prelude::*;

use crate::assignment::Assignment;
use crate::compare::Transcript;
use crate::evaluate::{Engine, Options};
use crate::points::Points;
use crate::report::{html, terminal};

/// Pieces that look like the parts which the checkers search for.
const PIECES: [&str; 20] = [
    "",
    "\n",
    " ",
    "   ",
    "\t",
    "é",
    "…",
    "字",
    ":",
    "(",
    ")",
    "-",
    "99999999999999999999",
    "1 2 3",
    "/",
    "*",
    "|",
    "Enter rows: ",
    "1. Enter FROM and TO stack letters: ",
    "Sorry, not enough",
];

/// Either every `from` replaced, or a stretch at some place.
fn spoilt(text: &str, edits: &[(u16, u8, &str, &str)]) -> String {
    edits.iter().fold(text.into(), |mut text: String, &(place, length, from, to)| {
        if place % 2 == 0 && !from.is_empty() {
            return text.replacen(from, to, 300);
        }
        let start = text.floor_char_boundary(text.len() * usize::from(place) / 65_536);
        text.replace_range(start..text.floor_char_boundary(start + usize::from(length)), to);
        text
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, ..crate::seeded() })]

    #[test]
    fn any_output_is_marked_within_the_rubric(
        which in 0..super::ALL.len(),
        edits in prop::collection::vec((any::<u16>(), any::<u8>(), prop::sample::select(&PIECES[..]), prop::sample::select(&PIECES[..])), 1..4),
    ) {
        let mut assignment = Assignment::built_in(super::ALL[which].name).unwrap();
        assignment.cases.truncate(4);
        let engine = Engine::new(&assignment, Options::plain()).unwrap();
        let cases = engine.prepare_cases(None).unwrap();
        let outputs: Vec<Transcript> = cases.iter().map(|case| Transcript::new(spoilt(&case.expected.text, &edits), &assignment.prompts)).collect();
        let pasted = outputs[0].text.clone();
        let evaluation = engine.evaluate_outputs(&cases, outputs).unwrap();
        for line in evaluation.scorecard.lines.iter().filter(|line| !line.is_style) {
            prop_assert!(line.earned.is_some_and(|it| (Points::ZERO..=line.possible).contains(&it)));
            prop_assert_eq!(line.is_full(), line.reasons.is_empty());
        }
        prop_assert!(terminal::render(&evaluation, &terminal::Setting::default()).contains(" passed."));
        prop_assert!(html::render(&evaluation).contains(" passed."));
        prop_assert!(crate::console::read(&engine, &pasted, Some(&cases[0].case.name)).is_ok());
    }
}
