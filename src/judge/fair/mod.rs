//! Marks each case's answers apart from their presentation, and turns that into hints and points.

mod hints;
mod points;
mod presentation;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::BTreeSet;

pub use self::hints::{about_the_answers, explain};
pub use self::points::{for_answers, for_presentation};
use super::answers::slips::{Seen, Slip};
use super::answers::{self, Attempt, Fault, Mark};
use super::traceback::Traceback;
use super::verdict::JudgedRun;
use super::{Judge, beyond};
use crate::model::assignment::key::Key;
use crate::model::assignment::{Assignment, PreparedCase, RubricLine};
use crate::model::evaluation::{Answered, Question, Verdict};

pub struct Marked {
    pub mark: Mark,
    /// Looked for only where they count.
    pub slips: Vec<Slip>,
    pub has_crashed: bool,
}

/// `input("Press Enter")` after the answer ends in an error too, but only because nobody is there.
fn has_crashed(run: &JudgedRun) -> bool {
    let is_out_of_input = Traceback::find(&run.stderr)
        .is_some_and(|traceback| traceback.is_out_of_input(&run.stderr));
    run.verdict == Verdict::Crash && !is_out_of_input
}

/// None if something other than the program's words is in doubt too.
pub fn questions(marked: &[Option<Marked>]) -> Vec<Question> {
    let unsure =
        marked.iter().flatten().filter(|marked| marked.mark.answered() == Answered::Unsure);
    let doubts = unsure.flat_map(|marked| &marked.mark.faults);
    let questions: Option<BTreeSet<&Question>> = doubts.map(Fault::question).collect();
    questions.unwrap_or_default().into_iter().cloned().collect()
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
    let right = marked.iter().map(|marked| {
        marked.as_ref().filter(|marked| marked.mark.faults.is_empty() && !marked.has_crashed)
    });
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
            (run.verdict != Verdict::NotRun).then_some(Marked {
                mark,
                slips: Vec::new(),
                has_crashed: false,
            })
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
        let marks = answers::mark(&key, &self.assignment.wording, &attempts);
        let rubric = &self.assignment.rubric;
        let is_all_right = marks.iter().all(|it| it.faults.is_empty());
        let is_only_cases = rubric.lines.iter().all(|it| it.is_plain() || it.is_style());
        let mut with_slips = Vec::new();
        for ((index, attempt), mark) in read.into_iter().zip(attempts).zip(marks) {
            let (run, has_crashed) = (&runs[index], has_crashed(&runs[index]));
            let mark = beyond::amended(mark, attempt, run, &key);
            let mark = beyond::drivers::amended(mark, attempt, &self.assignment.driver_strings);
            let mark = match run.verdict {
                _ if has_crashed => mark.crashed(),
                Verdict::Pass => Mark { said: mark.said, ..Mark::whole(true) },
                Verdict::WrongOutput | Verdict::Crash => mark,
                _ => mark.unfinished(),
            };
            let slips_count =
                rubric.is_fair_to(&attempt.case.case.name) || (is_all_right && is_only_cases);
            if slips_count
                && run.verdict != Verdict::Pass
                && mark.credit_at_best > 0.0
                && !has_crashed
            {
                with_slips.push((index, attempt));
            }
            marked[index] = Some(Marked { mark, slips: Vec::new(), has_crashed });
        }
        self.add_slips(&key, runs, &with_slips, &mut marked);
        marked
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
