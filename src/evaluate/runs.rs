//! Runs a program on its cases.

use std::sync::OnceLock;

use super::{Engine, Memo, Prepared, Trial, Verdict};
use crate::error::Result;
use crate::files::MIB;
use crate::parallel;
use crate::process::{End, Limit, Run};

/// When this many first cases all time out, the rest are not run.
const OPENING_CASES: usize = 3;
/// What all the transcripts of one submission may hold beyond their expected size.
const SPARE_OUTPUT: usize = 8 * MIB as usize;

impl Engine<'_> {
    pub(super) fn try_cases(&self, memo: &Memo, cases: &[Prepared]) -> Result<Vec<Trial>> {
        let timed_out: [OnceLock<bool>; OPENING_CASES] = Default::default();
        let all_timed_out = || timed_out.iter().all(|it| *it.wait());
        let trials = parallel::map(cases, |index, case| {
            // Later cases start at once, unless all that we know so far is timeouts.
            let known: Vec<bool> = timed_out.iter().filter_map(|it| it.get().copied()).collect();
            if index >= OPENING_CASES
                && !known.is_empty()
                && !known.contains(&false)
                && all_timed_out()
            {
                return Ok(Trial::not_run());
            }
            let trim =
                |run: &Run| worth_keeping(run, case, self.assignment.cases.len().max(cases.len()));
            let run = memo.run(&case.case.stimulus, case.limits, trim);
            let trial = run.map(|run| Trial::of_run(case, run, &self.assignment.prompts));
            if let Some(opening) = timed_out.get(index) {
                opening
                    .get_or_init(|| trial.as_ref().is_ok_and(|it| it.verdict == Verdict::Timeout));
            }
            trial
        });
        let mut trials: Vec<Trial> = trials.into_iter().collect::<Result<_>>()?;
        if trials.len() > OPENING_CASES && all_timed_out() {
            trials[OPENING_CASES..].fill_with(Trial::not_run);
        }
        Ok(trials)
    }
}

fn worth_keeping(run: &Run, case: &Prepared, case_count: usize) -> usize {
    let near_expected = case.expected.text.len() * 4 + 16 * 1024;
    match run.end {
        End::Stopped(Limit::Output) => near_expected,
        _ => near_expected.max(SPARE_OUTPUT / case_count),
    }
}
