//! An expected screen, with what is taken for its answers between brackets.

use crate::model::assignment::key::Answer;
use crate::model::transcript::Transcript;

pub const LEGEND: &str = "⟦…⟧ is an answer";

pub fn with_answers_marked(expected: &Transcript, answers: &[Answer]) -> Transcript {
    let (mut text, mut from) = (String::new(), 0);
    // Where each bracket went in, in bytes of the plain text.
    let mut brackets = Vec::new();
    for place in Answer::earning(answers) {
        let typing = expected.input_positions.iter().copied().find(|it| place.contains(it));
        let start = typing.unwrap_or(place.start);
        let (Some(before), Some(answer)) =
            (expected.text.get(from..start), expected.text.get(start..place.end))
        else {
            continue;
        };
        text.extend([before, "⟦", answer, "⟧"]);
        brackets.extend([start, place.end - 1]);
        from = place.end;
    }
    text += &expected.text[from..];
    let moved = |&at: &usize| at + brackets.partition_point(|&it| it < at) * '⟦'.len_utf8();
    Transcript {
        text,
        input_positions: expected.input_positions.iter().map(moved).collect(),
        ..*expected
    }
}
