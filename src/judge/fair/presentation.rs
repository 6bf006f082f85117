//! Finds each case's slips, so that one slip in the source is charged once.

use std::ops::Range;

use super::Marked;
use crate::judge::Judge;
use crate::judge::answers::slips::{self, Seen, Slip};
use crate::judge::answers::{Attempt, Mark};
use crate::judge::compare::Comparison;
use crate::judge::verdict::JudgedRun;
use crate::model::assignment::key::Key;
use crate::model::evaluation::Answered;
use crate::model::transcript::Transcript;

impl Judge<'_> {
    /// A prompt runs into whatever each case prints next, and so can look like many slips. They are
    /// counted again with what all runs start with set apart, and the lower count holds.
    pub(super) fn add_slips(
        &self,
        key: &Key,
        runs: &[JudgedRun],
        attempts: &[(usize, Attempt)],
        marked: &mut [Option<Marked>],
    ) {
        let with_openings = |openings: [usize; 2]| {
            let of_case = |&(index, attempt): &(usize, Attempt)| {
                let mark = marked[index].as_ref().map(|marked| &marked.mark);
                mark.map(|mark| self.slips(key, attempt, &runs[index], mark, openings))
                    .unwrap_or_default()
            };
            Vec::from_iter(attempts.iter().map(of_case))
        };
        let count = |slips: &[Vec<Slip>]| {
            let mut seen = Seen::default();
            slips.iter().flatten().filter(|slip| seen.is_new(slip)).count()
        };
        let mut slips = with_openings([0, 0]);
        if count(&slips) > 1 {
            // Only visible cases, so that a student's bundle counts alike.
            let visible = attempts
                .iter()
                .map(|(_, attempt)| attempt)
                .filter(|attempt| !attempt.case.case.hidden);
            let ours = opening_of(
                visible.clone().map(|attempt| attempt.case.expected.output.text.as_str()),
            );
            let apart = with_openings([ours, opening_of(visible.map(|attempt| attempt.output))]);
            slips = if count(&apart) < count(&slips) { apart } else { slips };
        }
        for ((index, _), slips) in attempts.iter().zip(slips) {
            marked[*index].iter_mut().zip([slips]).for_each(|(marked, slips)| marked.slips = slips);
        }
    }

    /// `openings` are the lengths of the two texts' starts, which are compared by themselves.
    fn slips(
        &self,
        key: &Key,
        attempt: Attempt,
        run: &JudgedRun,
        mark: &Mark,
        openings: [usize; 2],
    ) -> Vec<Slip> {
        let (case, expected) = (&attempt.case.case, &attempt.case.expected.output.text);
        let mended = Mended::of(attempt, mark);
        let answers = key.answers_of(attempt.case).unwrap_or_default();
        let wanted = Vec::from_iter(
            answers.iter().filter(|answer| answer.earns()).map(|answer| answer.place.clone()),
        );
        let [our_start, own_start] = [
            expected.floor_char_boundary(openings[0]),
            mended.text.floor_char_boundary(openings[1]),
        ];
        let mut found = Vec::new();
        for (ours, own) in [
            (0..our_start, 0..own_start),
            (our_start..expected.len(), own_start..mended.text.len()),
        ] {
            let [expected, actual] = [&expected[ours.clone()], &mended.text[own.clone()]]
                .map(|text| Transcript::new(text.into(), &self.assignment.prompts));
            let comparison =
                Comparison { expected: &expected, actual: &actual, rules: &case.rules };
            if comparison.agrees() {
                continue;
            }
            for mut slip in slips::find(
                comparison,
                [&within(&wanted, &ours), &within(&mended.places, &own)],
                &case.stimulus.input,
            ) {
                let mut verdicts = answers.iter().filter(|answer| answer.form.is_a_message());
                let is_in = |place: &Range<usize>, start: usize| {
                    place.contains(&start.wrapping_sub(ours.start))
                };
                if slip
                    .reworded
                    .as_ref()
                    .is_some_and(|place| verdicts.any(|verdict| is_in(place, verdict.place.start)))
                {
                    slip.count_as_own_verdicts();
                }
                found.push(slip);
            }
        }
        found.retain(|slip| mended.is_whole || !slip.may_be_the_answer);
        let waits_for_more = run.ending.is_some() || attempt.output.len() < run.actual.text.len();
        if waits_for_more && mark.answered() == Answered::Right {
            found.push(Slip::of_the_ending());
        }
        found
    }
}

/// The places that lie in `part`, counted from its start.
fn within(places: &[Range<usize>], part: &Range<usize>) -> Vec<Range<usize>> {
    let inside = places.iter().filter(|place| part.contains(&place.start));
    inside.map(|place| place.start - part.start..place.end.min(part.end) - part.start).collect()
}

/// The length of what all the texts start with, less a word or a number that goes on differently.
fn opening_of<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> usize {
    let first = texts.clone().next().unwrap_or_default();
    let shared = |text: &str| first.bytes().zip(text.bytes()).take_while(|(a, b)| a == b).count();
    let opening = &first[..first.floor_char_boundary(texts.clone().map(shared).min().unwrap_or(0))];
    let goes_on = |is_inside: fn(char) -> bool| {
        texts.clone().any(|text| text[opening.len()..].starts_with(is_inside))
    };
    match opening {
        _ if opening.len() == first.len() => 0,
        _ if goes_on(char::is_lowercase) => opening.trim_end_matches(char::is_alphabetic).len(),
        _ => opening.trim_end_matches(char::is_numeric).len(),
    }
}

/// The output with each wrong value put right, so that it is not charged again as a slip.
struct Mended {
    text: String,
    /// Of its answers.
    places: Vec<Range<usize>>,
    /// Whether nothing that is certainly wrong is left.
    is_whole: bool,
}

impl Mended {
    fn of(Attempt { case, output }: Attempt, mark: &Mark) -> Self {
        let (mut text, mut from, mut is_whole) = (String::new(), 0, true);
        // From each of these places of the output on, the text is at the other.
        let mut moves = vec![(0, 0)];
        for fault in mark.faults.iter().filter(|fault| fault.is_certain()) {
            let is_a_value = fault.form.is_none_or(|form| !form.is_a_message());
            let right =
                fault.expected.clone().and_then(|place| case.expected.output.text.get(place));
            match (right, &fault.printed) {
                (Some(right), Some(wrong)) if is_a_value && wrong.start >= from => {
                    text.extend([&output[from..wrong.start], right]);
                    from = wrong.end;
                    moves.push((from, text.len()));
                }
                _ => is_whole = false,
            }
        }
        let moved = |at: usize| {
            let (old, new) = moves[moves.partition_point(|&(old, _)| old <= at) - 1];
            new + at - old
        };
        let places = mark.places.iter().map(|place| moved(place.start)..moved(place.end)).collect();
        Self { text: text + &output[from..], places, is_whole }
    }
}
