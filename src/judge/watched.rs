//! A second run of a failed case, fed a line at a time, shows where the program reads.

use super::Programs;
use super::verdict::JudgedRun;
use crate::common::text;
use crate::model::assignment::PreparedCase;
use crate::model::evaluation::Verdict;
use crate::model::observation::{Limits, Observation};
use crate::model::transcript::Transcript;

pub struct Watched {
    pub transcript: Transcript,
    /// How much it had printed when it read past the end of its input.
    pub out_of_input_at: Option<usize>,
}

impl Watched {
    fn new(run: &Observation) -> Self {
        let past_the_end = run.reads.as_ref().and_then(|reads| reads.past_the_end);
        let printed = past_the_end.and_then(|at| run.stdout.get(..at));
        Self {
            transcript: Transcript::of(run, &[]),
            out_of_input_at: printed.map(|printed| text::from_printed(printed).len()),
        }
    }

    pub fn submission(
        programs: &dyn Programs,
        case: &PreparedCase,
        run: &JudgedRun,
    ) -> Option<Self> {
        let output = case.expected.output.text.len() * 4 + 16 * 1024;
        let cpu = case.limits.cpu / if run.verdict == Verdict::Timeout { 4 } else { 1 };
        let limits = Limits::for_case(cpu, case.limits.memory, output);
        programs.watch_submission(case, limits).as_ref().map(Self::new)
    }

    /// `None` unless it prints what is expected.
    pub fn reference(run: Option<Observation>, expected: &str) -> Option<Self> {
        run.as_ref().map(Self::new).filter(|it| it.transcript.text == expected)
    }

    /// A run that went another way says nothing about the one that counts.
    pub fn agrees_with(&self, case: &PreparedCase, run: &JudgedRun) -> bool {
        let (watched, counted) = (&self.transcript.text, &run.actual.text);
        let is_buffered = !counted.is_empty()
            && self.transcript.input_positions.last() == Some(&0)
            && case.expected.output.input_positions.len() > 1;
        (counted.starts_with(watched) || watched.starts_with(counted)) && !is_buffered
    }

    /// A program that reads all of its input at once also reads to the end, but prints
    /// nothing in between.
    pub fn asked_for_more_at(&self) -> Option<usize> {
        let last_read = self.transcript.input_positions.last();
        self.out_of_input_at.filter(|at| last_read.is_none_or(|last| at > last))
    }
}

/// When every prompt is there and is followed as expected, the prompts have told us all.
pub fn needs_a_second_look(case: &PreparedCase, run: &JudgedRun) -> bool {
    let (expected, actual) = (&case.expected.output, &run.actual);
    let typed_lines = case.typed_lines();
    let spaces_at = |transcript: &Transcript, at: usize| {
        let (before, after) = transcript.text.split_at(at);
        (before.ends_with(' '), crate::common::text::indent(after))
    };
    let same_spacing = |(&a, &b): (&usize, &usize)| spaces_at(expected, a) == spaces_at(actual, b);
    let prompts_tell_all = actual.input_positions.len() == typed_lines
        && expected.input_positions.len() == typed_lines
        && expected.input_positions.iter().zip(&actual.input_positions).all(same_spacing);
    run.verdict != Verdict::MemoryLimit
        && (run.verdict != Verdict::WrongOutput || !prompts_tell_all)
}
