//! From a run to a verdict: by its ending, by comparison, and by the assignment's checker.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{Judge, addresses, beyond};
use crate::common::error::Result;
use crate::common::text;
use crate::judge::compare::Comparison;
use crate::judge::hints::ending;
use crate::judge::traceback::Traceback;
use crate::model::assignment::PreparedCase;
use crate::model::checker;
use crate::model::checker::{CaseToCheck, Fault, LinePoints, LineToScore, Request};
use crate::model::evaluation::{Hint, Verdict};
use crate::model::observation::{
    Dialogue, End, Limit, Limits, Notes, Observation, ValidatorNotes, Written,
};
use crate::model::source::Source;
use crate::model::transcript::{Prompt, Transcript};

/// One run of one case, with its verdict.
pub struct JudgedRun {
    pub verdict: Verdict,
    pub actual: Transcript,
    pub stderr: String,
    pub end: End,
    /// Why it did not end normally.
    pub ending: Option<Hint>,
    pub cpu: Duration,
    pub memory: u64,
    pub checker_hints: Vec<Hint>,
    pub validator_notes: ValidatorNotes,
    /// Whether the checker decided, so that a difference from the expected output may be no fault.
    pub is_ruled: bool,
    pub written: BTreeMap<String, Written>,
    pub other_files: Vec<String>,
    pub notes: Notes,
    pub dialogue: Option<Dialogue>,
}

pub struct Judged {
    pub runs: Vec<JudgedRun>,
    pub checker_points: Vec<LinePoints>,
}

/// The verdict, and why, for a run that did not end normally.
pub fn ending_of(run: &Observation, limits: &Limits) -> Option<(Verdict, Hint)> {
    let stopped = |verdict, limit| Some((verdict, ending::stopped(limit, limits)));
    let stderr = || text::from_printed(&run.stderr);
    match run.end {
        End::Stopped(limit @ (Limit::Memory | Limit::Tasks)) => {
            stopped(Verdict::MemoryLimit, limit)
        }
        End::Stopped(limit @ (Limit::Output | Limit::Disk)) => stopped(Verdict::OutputLimit, limit),
        End::Stopped(limit @ (Limit::Cpu | Limit::Wall(_))) => stopped(Verdict::Timeout, limit),
        End::Stopped(limit @ Limit::ShortTry) => stopped(Verdict::NotRun, limit),
        End::Crashed(crash) => Some((
            Verdict::Crash,
            match Traceback::sanitizer(&stderr()) {
                Some(report) => ending::uncaught(&report),
                None => ending::crashed(crash, &stderr()),
            },
        )),
        End::Exited(0) => None,
        End::Exited(_) => match Traceback::find(&stderr())? {
            traceback if traceback.is_out_of_memory() => {
                stopped(Verdict::MemoryLimit, Limit::Memory)
            }
            traceback => Some((Verdict::Crash, ending::uncaught(&traceback))),
        },
    }
}

impl JudgedRun {
    fn new(case: &PreparedCase, seen: Option<Observation>, prompts: &[Prompt]) -> Self {
        let (has_run, mut seen) = (seen.is_some(), seen.unwrap_or_default());
        let actual = match seen.reads {
            Some(_) => Transcript::of(&seen, prompts),
            None => {
                let printed = text::into_printed(std::mem::take(&mut seen.stdout));
                Transcript::new(addresses::masked(printed, case), prompts)
            }
        };
        let comparison = Comparison {
            expected: &case.expected.output,
            actual: &actual,
            rules: &case.case.rules,
        };
        let (verdict, ending) = match ending_of(&seen, &case.limits) {
            _ if !has_run => (Verdict::NotRun, None),
            Some((verdict, hint)) => (verdict, Some(hint)),
            None if comparison.agrees() => (Verdict::Pass, None),
            None => (Verdict::WrongOutput, None),
        };
        Self {
            verdict,
            actual,
            stderr: text::from_printed(&seen.stderr),
            end: seen.end,
            ending,
            cpu: seen.cpu,
            memory: seen.memory,
            checker_hints: Vec::new(),
            validator_notes: ValidatorNotes::default(),
            is_ruled: false,
            written: seen.written,
            other_files: seen.other_files,
            notes: seen.notes,
            dialogue: seen.dialogue,
        }
    }

    /// Only then may a checker decide the case.
    fn is_open_to_ruling(&self) -> bool {
        matches!(self.verdict, Verdict::Pass | Verdict::WrongOutput)
    }
}

impl Judge<'_> {
    pub(super) fn judge_runs(
        &self,
        observations: Vec<Option<Observation>>,
        source: Option<&Source>,
    ) -> Result<Judged> {
        // A case that has no observation was not run.
        let observations = observations.into_iter().chain(std::iter::repeat(None));
        let pairs = self.cases.iter().zip(observations);
        let mut runs: Vec<JudgedRun> = pairs
            .map(|(case, seen)| JudgedRun::new(case, seen, &self.assignment.prompts))
            .collect();
        for (case, run) in self.cases.iter().zip(&mut runs) {
            beyond::rule(case, run, source);
        }
        let response = self.programs.check(&self.request(&runs))?;
        for ruling in response.cases {
            let index = self.cases.iter().position(|it| it.case.name == ruling.name);
            let run = &mut runs[index.ok_or(Fault::UnknownCase(ruling.name))?];
            if let Some(passed) = ruling.passed {
                run.is_ruled = true;
                if run.is_open_to_ruling() {
                    run.verdict = if passed { Verdict::Pass } else { Verdict::WrongOutput };
                }
            }
            run.validator_notes = ruling.validator_notes;
            run.checker_hints.extend(ruling.hints.into_iter().map(Hint::into_root_cause));
        }
        // The checker has seen it as it was printed.
        for (case, run) in self.cases.iter().zip(&mut runs).filter(|it| !it.1.is_ruled) {
            let comparison = Comparison {
                expected: &case.expected.output,
                actual: &run.actual,
                rules: &case.case.rules,
            };
            if let Some(reordered) = comparison.reordered() {
                run.actual = reordered;
            }
        }
        let is_undecided = |(case, run): &(&PreparedCase, &JudgedRun)| {
            !case.expected.is_known && run.is_open_to_ruling() && !run.is_ruled
        };
        match self.cases.iter().zip(&runs).find(is_undecided) {
            Some((case, _)) => Err(Fault::UndecidedCase(case.case.name.clone()).into()),
            None => Ok(Judged { runs, checker_points: response.rubric }),
        }
    }

    fn request<'a>(&'a self, runs: &'a [JudgedRun]) -> Request<'a> {
        let to_check = |(case, run): (&'a PreparedCase, &'a JudgedRun)| CaseToCheck {
            name: &case.case.name,
            input: &case.case.stimulus.input,
            args: &case.case.stimulus.args,
            expected: &case.expected.output.text,
            output: &run.actual.text,
            input_positions: &run.actual.input_positions,
            verdict: run.verdict,
        };
        let lines = self.assignment.rubric.lines.iter();
        let scored = lines.filter(|line| line.checker && self.has_every_case());
        Request {
            version: checker::VERSION,
            cases: self.cases.iter().zip(runs).map(to_check).collect(),
            rubric: scored.map(|line| LineToScore { id: &line.id, points: line.points }).collect(),
        }
    }
}
