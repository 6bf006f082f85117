//! Students, grouped by the mistake they made.

use std::collections::BTreeMap;

use serde::Serialize;

use super::lms::Roster;
use crate::compare::Hint;
use crate::digest::Digest;
use crate::evaluate::{CaseResult, Evaluation, Verdict};

const PREFIX: &str = "group-";
/// An id is the prefix, then so many digits for the cause, then some for what was printed.
const CAUSE_DIGITS: usize = 5;
const DETAIL_DIGITS: usize = 3;

#[derive(Serialize)]
pub struct Cluster {
    pub id: String,
    pub summary: String,
    pub students: Vec<String>,
    #[serde(skip)]
    pub sample: CaseResult,
    #[serde(skip)]
    pub build_error: Option<String>,
    /// Other mistakes that just these students made.
    #[serde(skip)]
    pub also: Vec<String>,
}

/// By id: the mistake as the first of its students made it, and all of them, by roster place.
#[derive(Default)]
pub struct Clusters(BTreeMap<String, (Cluster, FirstSeen, Vec<usize>)>);

/// A student's place on the roster, and the mistake's place among theirs.
type FirstSeen = (usize, usize);

pub fn is_group(name: &str) -> bool {
    name.strip_prefix(PREFIX).is_some_and(|digits| digits.len() == CAUSE_DIGITS + DETAIL_DIGITS)
}

pub fn have_one_cause(a: &str, b: &str) -> bool {
    a.get(..PREFIX.len() + CAUSE_DIGITS) == b.get(..PREFIX.len() + CAUSE_DIGITS)
}

/// One student's mistakes, each as a cluster with nobody in it yet.
pub fn mistakes(evaluation: &Evaluation) -> Vec<Cluster> {
    let cluster = |cause: &str, detail: &str, summary: &str, case: &CaseResult| {
        let [cause, detail] = [cause, detail].map(|text| Digest::default().with(text).hex());
        let id = format!("{PREFIX}{}{}", &cause[..CAUSE_DIGITS], &detail[..DETAIL_DIGITS]);
        Cluster {
            id,
            summary: summary.into(),
            students: Vec::new(),
            sample: case.clone(),
            build_error: evaluation.build_error.clone(),
            also: Vec::new(),
        }
    };
    let mut found: Vec<Cluster> = Vec::new();
    let mut causes: Vec<String> = Vec::new();
    for case in evaluation
        .cases
        .iter()
        .filter(|case| !matches!(case.verdict, Verdict::Pass | Verdict::NotRun))
    {
        let plain = [Hint::new(
            case.verdict.name(),
            format!("The case failed: {}.", case.verdict.in_words()),
        )];
        for hint in if case.hints.is_empty() { &plain[..] } else { &case.hints } {
            if causes.contains(&hint.cause) {
                continue;
            }
            causes.push(hint.cause.clone());
            // Two wrong formulas have one kind of hint, but are two mistakes.
            let is_a_value =
                hint.derails && ["wrong-number", "different-text"].contains(&hint.kind.as_str());
            let printed =
                hint.message.split_once(": ").filter(|_| is_a_value).map_or("", |(_, what)| what);
            let summary = if case.verdict == Verdict::BuildError {
                "The program does not build."
            } else {
                &hint.message
            };
            found.push(cluster(&hint.cause, printed, summary, case));
        }
    }
    found
}

impl Clusters {
    /// Whatever order students finish in, the sample is from the first on the roster.
    pub fn add(&mut self, student: usize, mistakes: Vec<Cluster>) {
        for (position, mistake) in mistakes.into_iter().enumerate() {
            let order = (student, position);
            let Some((kept, first, students)) = self.0.get_mut(&mistake.id) else {
                self.0.insert(mistake.id.clone(), (mistake, order, vec![student]));
                continue;
            };
            students.push(student);
            if order < *first {
                (*kept, *first) = (mistake, order);
            }
        }
    }

    pub fn members(&self, id: &str) -> Option<&[usize]> {
        self.0.get(id).map(|(.., students)| &students[..])
    }

    /// Largest first. Mistakes that the very same students made are one group.
    pub fn into_sorted(self, roster: &Roster) -> Vec<Cluster> {
        let mut all: Vec<_> = self.0.into_values().collect();
        for (.., students) in &mut all {
            students.sort_unstable();
            students.dedup();
        }
        all.sort_by(|(_, a_first, a), (_, b_first, b)| {
            b.len().cmp(&a.len()).then(a.cmp(b)).then(a_first.cmp(b_first))
        });
        let mut sorted: Vec<Cluster> = Vec::new();
        for (mut cluster, _, students) in all {
            cluster.students =
                students.iter().map(|&index| roster.students[index].id.clone()).collect();
            match sorted.last_mut().filter(|last| last.students == cluster.students) {
                Some(last) => last.also.push(cluster.summary),
                None => sorted.push(cluster),
            }
        }
        sorted
    }
}
