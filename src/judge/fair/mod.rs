//! Marks each case's answers apart from their presentation, and turns that into hints and points.

mod hints;
mod points;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::ops::Range;

pub use self::hints::{about_the_answers, explain};
pub use self::points::{for_answers, for_presentation};
use super::answers::slips::{self, Seen, Slip};
use super::answers::{self, Attempt, Mark};
use super::compare::Comparison;
use super::verdict::JudgedRun;
use super::{Judge, beyond};
use crate::model::assignment::key::{Key, Kind};
use crate::model::assignment::{Assignment, PreparedCase, RubricLine};
use crate::model::evaluation::{Answered, Verdict};
use crate::model::transcript::Transcript;

pub struct Marked {
    pub mark: Mark,
    /// Looked for only where they count.
    pub slips: Vec<Slip>,
}

/// The distinct slips of these cases, each with the case that tells it: one that the student may
/// see, if there is one, and a short one.
fn distinct_slips<'a>(
    cases: &[PreparedCase],
    mut own: Vec<(usize, &'a Marked)>,
) -> Vec<(usize, &'a Slip)> {
    own.sort_by_key(|&(index, _)| {
        (
            cases[index].case.hidden,
            cases[index].expected.output.text.len(),
            &cases[index].case.stimulus.input,
        )
    });
    let mut seen = Seen::default();
    let all =
        own.into_iter().flat_map(|(index, it)| it.slips.iter().map(move |slip| (index, slip)));
    all.filter(|(_, slip)| seen.is_new(slip)).collect()
}

/// How many there are, if every answer is right.
pub fn slip_count(cases: &[PreparedCase], marked: &[Option<Marked>]) -> Option<usize> {
    let right = marked.iter().map(|it| it.as_ref().filter(|it| it.mark.faults.is_empty()));
    let right: Vec<&Marked> = right.collect::<Option<_>>()?;
    Some(distinct_slips(cases, right.into_iter().enumerate().collect()).len()).filter(|&it| it > 0)
}

impl Judge<'_> {
    /// Learned from all of the assignment's cases, whichever are being judged.
    pub fn key(&self) -> Cow<'_, Key> {
        let others = || if self.has_every_case() { Vec::new() } else { self.programs.all_cases() };
        let learn = |first: Vec<PreparedCase>, then: &[PreparedCase]| {
            beyond::learn(&[&first, then].concat(), &self.assignment.pins)
        };
        let own = if self.has_every_case() { self.cases } else { &[] };
        let key = self.assignment.key.get_or_init(|| learn(others(), own));
        match answers::covers(key, self.cases) {
            true => Cow::Borrowed(key),
            false => Cow::Owned(learn(others(), self.cases)),
        }
    }

    /// For the author, if the cases are too alike to show where the answers are.
    pub fn advice(&self) -> Option<String> {
        let Assignment { rubric, pins, withheld_cases, .. } = self.assignment;
        let is_learned = pins.is_empty()
            && self.cases.iter().any(|it| rubric.is_fair_to(&it.case.name))
            && !self
                .cases
                .iter()
                .any(|it| it.case.looks_off_screen() || it.case.stimulus.is_dialogue);
        // A bundle has only some of the cases that its key was learned from.
        (is_learned && *withheld_cases == 0).then(|| answers::advice(&self.key(), self.cases))?
    }

    /// `None` for a case that was not run. `key` is for text that is not the screen's.
    pub(super) fn mark_answers(
        &self,
        runs: &[JudgedRun],
        key: Option<&Key>,
    ) -> Vec<Option<Marked>> {
        let is_plain = |run: &JudgedRun| {
            matches!(run.verdict, Verdict::Pass | Verdict::NotRun)
                || (run.is_ruled && run.verdict == Verdict::WrongOutput)
        };
        let plainly = |run: &JudgedRun| {
            let mark = Mark::whole(run.verdict == Verdict::Pass);
            (run.verdict != Verdict::NotRun).then_some(Marked { mark, slips: Vec::new() })
        };
        let mut marked: Vec<Option<Marked>> = runs.iter().map(plainly).collect();
        if runs.iter().all(is_plain) {
            return marked;
        }
        let key = key.map_or_else(|| self.key(), Cow::Borrowed);
        // What a short try printed shows what an endless run would earn, if a person accepts it.
        let was_tried = |run: &JudgedRun| run.verdict != Verdict::NotRun || run.ending.is_some();
        let is_read = |&it: &usize| was_tried(&runs[it]) && !runs[it].is_ruled;
        let read: Vec<usize> = (0..runs.len()).filter(is_read).collect();
        let attempt = |&index: &usize| {
            let (case, actual) = (&self.cases[index], &runs[index].actual);
            Attempt {
                case,
                output: &actual.text[..case.end_of_input_in(actual).unwrap_or(actual.text.len())],
            }
        };
        let attempts: Vec<Attempt> = read.iter().map(attempt).collect();
        let marks = answers::mark(&key, &attempts);
        let rubric = &self.assignment.rubric;
        let is_all_right = marks.iter().all(|it| it.faults.is_empty());
        let is_only_cases = rubric.lines.iter().all(|it| it.is_plain() || it.is_style());
        for ((index, attempt), mark) in read.into_iter().zip(attempts).zip(marks) {
            let mark = beyond::amended(mark, attempt, &runs[index], &key);
            let mark = match runs[index].verdict {
                Verdict::Pass => Mark { said: mark.said, ..Mark::whole(true) },
                Verdict::WrongOutput | Verdict::Crash => mark,
                _ => mark.unfinished(),
            };
            let slips_count =
                rubric.is_fair_to(&attempt.case.case.name) || (is_all_right && is_only_cases);
            let has_slips =
                slips_count && runs[index].verdict != Verdict::Pass && mark.credit_at_best > 0.0;
            let slips =
                if has_slips { self.slips(&key, attempt, &runs[index], &mark) } else { Vec::new() };
            marked[index] = Some(Marked { mark, slips });
        }
        marked
    }

    fn slips(&self, key: &Key, attempt: Attempt, run: &JudgedRun, mark: &Mark) -> Vec<Slip> {
        let PreparedCase { case, expected, .. } = attempt.case;
        let mended = Mended::of(attempt, mark);
        let actual = Transcript::new(mended.text, &self.assignment.prompts);
        let comparison =
            Comparison { expected: &expected.output, actual: &actual, rules: &case.rules };
        let answers =
            key.answers_of(attempt.case).unwrap_or_default().iter().filter(|it| it.earns());
        let wanted: Vec<Range<usize>> = answers.map(|it| it.place.clone()).collect();
        let mut found = match comparison.agrees() {
            true => Vec::new(),
            false => slips::find(comparison, [&wanted, &mended.places], &case.stimulus.input),
        };
        found.retain(|slip| mended.is_whole || !slip.may_be_the_answer);
        let ends_badly = run.ending.is_some() || attempt.output.len() < run.actual.text.len();
        if ends_badly && mark.answered() == Answered::Right {
            found.push(Slip::of_the_ending());
        }
        found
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
        for fault in mark.faults.iter().filter(|it| it.is_certain()) {
            let is_a_value = fault.form.is_none_or(|it| it.kind() != Kind::Message);
            let right = fault.expected.clone().and_then(|it| case.expected.output.text.get(it));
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
            let (old, new) = moves[moves.partition_point(|it| it.0 <= at) - 1];
            new + at - old
        };
        let places = mark.places.iter().map(|it| moved(it.start)..moved(it.end)).collect();
        Self { text: text + &output[from..], places, is_whole }
    }
}

/// The cases of a line, with their marks.
fn covered<'a>(
    line: &'a RubricLine,
    cases: &'a [PreparedCase],
    marked: &'a [Option<Marked>],
) -> impl Iterator<Item = (usize, Option<&'a Marked>)> + Clone {
    let indexes = (0..cases.len()).filter(|&it| line.covers(&cases[it].case.name));
    indexes.map(|it| (it, marked[it].as_ref()))
}
