//! From observations and source text to an evaluation. Nothing here touches a process, a
//! file or a clock: whatever has to be run is handed in, as [`Programs`].

mod addresses;
pub mod answers;
mod awards;
mod beyond;
pub mod compare;
mod costs;
mod doubts;
mod explain;
mod fair;
pub mod hints;
mod memory;
mod numbers;
pub mod parts;
mod prompts;
pub mod python_needs;
pub mod rehearsal;
mod scoring;
pub mod style;
mod test_groups;
#[cfg(test)]
pub mod tests;
mod traceback;
mod verdict;
mod watched;

pub use self::beyond::{answers_in_file, is_text, learn};
use self::scoring::Tried;
use self::verdict::JudgedRun;
pub use self::verdict::ending_of;
pub use self::watched::Watched;
use crate::common::error::Result;
use crate::model::assignment::{Assignment, PreparedCase, Stimulus};
use crate::model::checker::{Request, Response};
use crate::model::evaluation::{CaseResult, Evaluation, Verdict};
use crate::model::observation::{Limits, Observation, Observations};
use crate::model::source::Source;

/// Why memory cannot be checked in an executable, or in pasted output.
pub const NEEDS_SOURCE: &str = "it needs the program's source, in C or C++";

/// What the judge may ask to have run.
pub trait Programs: Sync {
    /// Asks the assignment's checker. Without one, the response is empty.
    fn check(&self, request: &Request) -> Result<Response>;

    /// All of the assignment's cases, when only some are being judged.
    fn all_cases(&self) -> Vec<PreparedCase> {
        Vec::new()
    }

    /// The submission once more, fed a line at a time. It explains, and never changes a grade.
    fn watch_submission(&self, _case: &PreparedCase, _limits: Limits) -> Option<Observation> {
        None
    }

    /// The submission once more, built to stop at its first misuse of memory. The error says
    /// why that cannot be had.
    fn check_memory(&self, _case: &PreparedCase) -> Result<Observation, String> {
        Err(NEEDS_SOURCE.into())
    }

    /// The same as `watch_submission`, for the reference.
    fn watch_reference(&self, _stimulus: &Stimulus) -> Option<Observation> {
        None
    }
}

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub assignment: &'a Assignment,
    /// There is a score only when these are all of the assignment's.
    pub cases: &'a [PreparedCase],
    pub programs: &'a dyn Programs,
    pub style: bool,
}

impl Judge<'_> {
    /// It is an error, and no grade, when the machine certainly lacks what the program needs.
    pub fn evaluate(&self, mut seen: Observations, source: Option<&Source>) -> Result<Evaluation> {
        python_needs::refuse_unmet(&seen, source)?;
        let doubt_of_the_runs = doubts::of_the_machine(&seen, source)
            .or_else(|| doubts::of_the_reference(self.cases, &seen));
        let mut other_draws = Vec::new();
        let mut evaluation = match seen.build_error {
            Some(message) => {
                let results = self.all_with(Verdict::BuildError);
                let evaluation =
                    Evaluation::new(self.assignment, results, self.score(source, None)?);
                Evaluation { build_error: Some(message), ..evaluation }
            }
            None => {
                let mut runs = std::mem::take(&mut seen.runs);
                if let Some(source) = source {
                    beyond::rename_the_program(self.cases, &mut runs, source);
                }
                let mut judged = self.judge_runs(runs, source)?;
                let checked = self.check_memory(&mut judged.runs, source);
                let mut marked = self.mark_answers(&judged.runs, None);
                let (mut results, reads) = self.explain(&judged.runs, &marked, &seen, source);
                other_draws =
                    self.look_beyond(&mut judged.runs, &mut marked, &mut results, source)?;
                memory::add_hints(&checked, &mut results);
                let tried = Tried {
                    judged: &judged,
                    marked: &marked,
                    results: &results,
                    reads: &reads,
                    checked: &checked,
                };
                let mut scorecard = self.score(source, Some(tried))?;
                costs::price(&mut results, &mut scorecard);
                let evaluation = Evaluation::new(self.assignment, results, scorecard);
                let (slips, questions) =
                    (fair::slip_count(self.cases, &marked), fair::questions(&marked));
                Evaluation { slips, questions, ..evaluation }
            }
        };
        beyond::doubt_exact_lines(&self.assignment.rubric, &other_draws, &mut evaluation.scorecard);
        let doubt = doubt_of_the_runs.or_else(|| doubts::of_the_choice(&evaluation, source?));
        for line in evaluation
            .scorecard
            .lines
            .iter_mut()
            .filter(|it| it.is_for_behaviour() && !it.is_full() && it.doubt.is_none())
        {
            line.doubt.clone_from(&doubt);
        }
        Ok(evaluation)
    }

    /// The verdicts alone, for trying many programs or many inputs.
    pub fn verdicts(&self, runs: Vec<Option<Observation>>) -> Result<Vec<Verdict>> {
        let verdict = |(case, run): (&PreparedCase, &JudgedRun)| match run.verdict {
            Verdict::Pass if !beyond::agrees(case, run) => Verdict::WrongOutput,
            verdict => verdict,
        };
        Ok(self.cases.iter().zip(&self.judge_runs(runs, None)?.runs).map(verdict).collect())
    }

    /// For a submission that cannot be run, and whose points the instructor sets.
    pub fn unevaluated(&self) -> Evaluation {
        Evaluation::new(self.assignment, self.all_with(Verdict::NotRun), self.unscored())
    }

    fn all_with(&self, verdict: Verdict) -> Vec<CaseResult> {
        self.cases.iter().map(|it| CaseResult::new(&it.case, verdict)).collect()
    }

    fn has_every_case(&self) -> bool {
        let all = self.assignment.cases.iter().map(|case| &case.name);
        self.cases.iter().map(|it| &it.case.name).eq(all)
    }
}
