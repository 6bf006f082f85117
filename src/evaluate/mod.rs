//! The engine behind every command: one submission in, one result out.

pub mod checker;
mod diagnosis;
mod judge;
mod memo;
mod oracle;
mod result;
mod runs;
mod scoring;

use std::time::Duration;

use self::judge::Panel;
pub use self::judge::{Judged, Trial};
use self::memo::Memo;
pub use self::oracle::{Oracle, build_helper};
pub use self::result::{CaseResult, Counterexample, Evaluation, Verdict};
use crate::assignment::{Assignment, Case};
use crate::compare::Transcript;
use crate::error::Result;
use crate::parallel;
use crate::process::Limits;
use crate::submission::{Builder, Built, Precompile, Program, Submission};

pub struct Options {
    pub builder: Builder,
    pub timeout: Option<Duration>,
    pub style: bool,
    /// Whether the runs of a program are kept for the next time it is graded.
    pub reuse_runs: bool,
}

impl Options {
    pub fn plain() -> Self {
        Self {
            builder: Builder::trusting(Precompile::WhenRepeated),
            timeout: None,
            style: true,
            reuse_runs: false,
        }
    }
}

/// A case with all that is needed to run and judge it.
#[derive(Clone)]
pub struct Prepared {
    pub case: Case,
    pub expected: Transcript,
    pub limits: Limits,
}

pub struct Engine<'a> {
    pub assignment: &'a Assignment,
    pub oracle: Oracle<'a>,
    options: Options,
    panel: Panel,
}

impl<'a> Engine<'a> {
    pub fn new(assignment: &'a Assignment, options: Options) -> Result<Self> {
        Ok(Self {
            assignment,
            oracle: Oracle::new(assignment),
            options,
            panel: Panel::new(assignment)?,
        })
    }

    pub fn prepare(&self, case: &Case) -> Result<Prepared> {
        let expected = self
            .oracle
            .expected(case)
            .map_err(|trouble| trouble.within(format_args!("case {}", case.name)))?;
        Ok(Prepared {
            case: case.clone(),
            limits: self.assignment.limits(self.options.timeout, expected.len()),
            expected: Transcript::new(expected, &self.assignment.prompts),
        })
    }

    /// The one case that is named, or all of them.
    pub fn prepare_cases(&self, only: Option<&str>) -> Result<Vec<Prepared>> {
        self.assignment.require_cases()?;
        match only {
            Some(name) => Ok(vec![self.prepare(self.assignment.case(name)?)?]),
            None if self.oracle.is_built_in() => {
                self.assignment.cases.iter().map(|case| self.prepare(case)).collect()
            }
            None => parallel::try_map(&self.assignment.cases, |_, case| self.prepare(case)),
        }
    }

    pub fn build(&self, submission: &Submission) -> Result<Built> {
        self.options.builder.build(submission, self.assignment.limits(None, 0).memory)
    }

    pub fn evaluate(
        &self,
        submission: &Submission,
        built: &Built,
        cases: &[Prepared],
    ) -> Result<Evaluation> {
        let program = match built {
            Built::Program(program) => program,
            Built::Failed(message) => return self.unbuilt(submission, cases, message),
        };
        let memo = Memo::open(program, self.options.reuse_runs);
        let trials = self.try_cases(&memo, cases)?;
        if trials.iter().all(Trial::failed_at_once)
            && let Some(message) = program.syntax_error()?
        {
            return self.unbuilt(submission, cases, &message);
        }
        let judged = self.judge(cases, trials)?;
        let results = self.diagnose(Some(&memo), submission.source(), cases, &judged);
        memo.save();
        let scorecard = self.score(submission.source(), cases, Some((&judged, &results)))?;
        Ok(Evaluation::new(self.assignment, results, scorecard))
    }

    /// The verdicts alone, for trying many programs or many inputs.
    pub fn verdicts(&self, program: &Program, cases: &[Prepared]) -> Result<Vec<Verdict>> {
        let trials = self.try_cases(&Memo::open(program, false), cases)?;
        Ok(self.judge(cases, trials)?.trials.iter().map(|trial| trial.verdict).collect())
    }

    /// Judges output that was printed somewhere else.
    pub fn evaluate_outputs(
        &self,
        cases: &[Prepared],
        outputs: Vec<Transcript>,
    ) -> Result<Evaluation> {
        let trials = cases.iter().zip(outputs).map(|(case, output)| Trial::of_output(case, output));
        let judged = self.judge(cases, trials.collect())?;
        let results = self.diagnose(None, None, cases, &judged);
        let scorecard = self.score(None, cases, Some((&judged, &results)))?;
        Ok(Evaluation::new(self.assignment, results, scorecard))
    }

    /// For a submission that cannot be run, and whose points the instructor sets.
    pub fn unevaluated(&self, cases: &[Prepared]) -> Evaluation {
        let results = cases.iter().map(|it| CaseResult::new(&it.case, Verdict::NotRun)).collect();
        Evaluation::new(self.assignment, results, self.unscored())
    }

    fn unbuilt(
        &self,
        submission: &Submission,
        cases: &[Prepared],
        message: &str,
    ) -> Result<Evaluation> {
        let results =
            cases.iter().map(|it| CaseResult::new(&it.case, Verdict::BuildError)).collect();
        let scorecard = self.score(submission.source(), cases, None)?;
        Ok(Evaluation {
            build_error: Some(message.into()),
            ..Evaluation::new(self.assignment, results, scorecard)
        })
    }
}
