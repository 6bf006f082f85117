//! Students try their functions at the top level of a Python file, and that can change what a call
//! then sees. So a call that fails is made again without those statements.

use crate::common::error::Result;
use crate::judge::Judge;
use crate::model::assignment::PreparedCase;
use crate::model::evaluation::Verdict;
use crate::model::observation::{Observation, Observations};
use crate::run::{self, RunCache};

/// Some cases, and what a program did in them.
#[derive(Clone)]
pub struct Sitting {
    pub cases: Vec<PreparedCase>,
    pub seen: Observations,
}

/// The sittings to choose the best from, or none if `seen` is all that there is to judge. The first
/// takes a call's second run where that passes. Any other takes it wherever it differs.
pub fn second_tries(judge: Judge, runs: &RunCache, seen: &Observations) -> Result<Vec<Sitting>> {
    let tried_itself =
        |index: &usize| seen.runs[*index].as_ref().is_some_and(|run| run.notes.tried_itself);
    let mut failed: Vec<usize> = (0..seen.runs.len()).filter(tried_itself).collect();
    if failed.is_empty() {
        return Ok(Vec::new());
    }
    let first_verdicts = judge.verdicts(seen.runs.clone())?;
    failed.retain(|&index| first_verdicts[index] != Verdict::Pass);

    let without_trials = |&index: &usize| {
        let mut case = judge.cases[index].clone();
        case.case.stimulus.skips_own_trials = true;
        case
    };
    let retried: Vec<PreparedCase> = failed.iter().map(without_trials).collect();
    let second_runs =
        run::run_cases(&retried, runs.program.shortest_try, |case, limits| runs.run(case, limits))?;
    let mut changed: Vec<(usize, PreparedCase, Observation)> = Vec::new();
    for ((index, case), second) in failed.into_iter().zip(retried).zip(second_runs) {
        let is_the_same =
            seen.runs[index].as_ref().is_some_and(|first| first.did_the_same_as(&second));
        if !is_the_same && second.page_limit.is_none() {
            changed.push((index, case, second));
        }
    }
    if changed.is_empty() {
        return Ok(Vec::new());
    }

    let taking = |chosen: &[(usize, PreparedCase, Observation)]| {
        let mut sitting = Sitting { cases: judge.cases.to_vec(), seen: seen.clone() };
        for (index, case, second) in chosen {
            sitting.cases[*index] = case.clone();
            sitting.seen.runs[*index] = Some(second.clone());
        }
        sitting
    };
    let (all_changed, count) = (taking(&changed), changed.len());
    let second_verdicts = judge.verdicts(all_changed.seen.runs.clone())?;
    changed.retain(|(index, ..)| second_verdicts[*index] == Verdict::Pass);
    Ok(if changed.len() == count { vec![all_changed] } else { vec![taking(&changed), all_changed] })
}
