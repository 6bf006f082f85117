//! Failures with one cause, gathered so that it is said once.

use std::cmp::Reverse;

use crate::common::text::some_of;
use crate::model::evaluation::{
    Answered, AnswersRuling, CaseResult, Evaluation, Hint, HintKind, Verdict,
};

pub struct SameCause<'a> {
    /// The simplest case that shows the cause.
    pub shown: &'a CaseResult,
    /// Its hints that no earlier group has given.
    pub hints: Vec<&'a Hint>,
    pub others: Vec<&'a CaseResult>,
}

/// Cases that ran and failed, and that may be shown. Wrong answers come before wording, and then
/// the costliest mistake is first.
pub fn by_cause(evaluation: &Evaluation) -> Vec<SameCause<'_>> {
    let is_shown = |case: &&CaseResult| {
        !matches!(case.verdict, Verdict::Pass | Verdict::NotRun | Verdict::BuildError)
            && case.input.is_some()
    };
    let mut failed: Vec<&CaseResult> = evaluation.cases.iter().filter(is_shown).collect();
    let cause_count = |case: &CaseResult| {
        case.hints.iter().map(|hint| &hint.cause).collect::<std::collections::BTreeSet<_>>().len()
    };
    failed.sort_by_key(|case| (cause_count(case), case.size));
    let mut groups: Vec<SameCause> = Vec::new();
    for case in failed {
        let group_of = |hint: &Hint| {
            groups
                .iter()
                .position(|group| group.hints.iter().any(|given| given.cause == hint.cause))
        };
        let hints: Vec<&Hint> = case.hints.iter().filter(|hint| group_of(hint).is_none()).collect();
        let unexplained = || {
            groups
                .iter()
                .position(|group| group.hints.is_empty() && group.shown.verdict == case.verdict)
        };
        match case
            .hints
            .iter()
            .filter_map(group_of)
            .max()
            .or_else(unexplained)
            .filter(|_| hints.is_empty())
        {
            Some(index) => groups[index].others.push(case),
            None => groups.push(SameCause { shown: case, hints, others: Vec::new() }),
        }
    }
    // A crash stays first in its case, since it says where to look.
    let weight = |hint: &Hint| (hint.kind == HintKind::Crash, hint.cost, hint.derails);
    groups.iter_mut().for_each(|group| group.hints.sort_by_key(|hint| Reverse(weight(hint))));
    groups.sort_by_key(|group| {
        let cost = group.hints.iter().map(|hint| (hint.cost, hint.derails)).max();
        (group.shown.fair_answer().unwrap_or(Answered::Wrong), Reverse(cost))
    });
    groups
}

pub fn sign(case: &CaseResult) -> char {
    match case.final_answer() {
        _ if case.passed() => '✓',
        _ if case.ruling == Some(AnswersRuling::GivenPoints) => '≈',
        Some(Answered::Right) => '≈',
        Some(Answered::Unsure) => '?',
        _ => '✗',
    }
}

/// What is to be said of the cases that no group shows.
pub fn remarks(evaluation: &Evaluation) -> Vec<String> {
    let such =
        |holds: fn(&CaseResult) -> bool| evaluation.cases.iter().filter(move |case| holds(case));
    let mut said = Vec::new();
    let hidden = such(|case| {
        case.input.is_none()
            && !matches!(case.verdict, Verdict::Pass | Verdict::NotRun | Verdict::BuildError)
    });
    let hidden: Vec<String> =
        hidden.map(|case| format!("{} ({})", case.name, case.outcome())).collect();
    if !hidden.is_empty() {
        said.push(format!("Hidden cases that failed: {}.", some_of(&hidden)));
    }
    let not_run = such(|case| case.verdict == Verdict::NotRun).count();
    if not_run > 0 && not_run < evaluation.cases.len() {
        said.push(format!(
            "It finished no case. Three had all of their time, and the other {not_run} a short try."
        ));
    }
    let mut notes: Vec<&Hint> = such(CaseResult::passed).flat_map(|case| &case.hints).collect();
    // A rubric line gives the reason for what it costs, unless only some cases were run.
    let is_scored = evaluation.scorecard.unassessed().count() < evaluation.scorecard.lines.len();
    notes.retain(|hint| {
        hint.kind != HintKind::SameOutput && (hint.kind != HintKind::Memory || !is_scored)
    });
    notes.dedup_by_key(|hint| &hint.kind);
    said.extend(notes.iter().take(3).map(|hint| hint.message.clone()));
    said
}
