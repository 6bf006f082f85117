//! What is kept of one student once their pages are made.

use serde::Serialize;

use super::lms::Student;
use crate::error::Trouble;
use crate::evaluate::{CaseResult, Evaluation};
use crate::points::Points;
use crate::style::Finding;
use crate::text::listed;

const MOST_FOR_REVIEW: usize = 6;

pub struct Record {
    pub id: String,
    pub name: String,
    pub late: Option<bool>,
    /// Why they need attention. There is a total exactly when there is no reason.
    pub reason: Option<String>,
    pub total: Option<Points>,
    /// For each rubric line, and for each case. Empty when nothing was run.
    pub lines: Vec<Option<Points>>,
    pub passed: Vec<bool>,
    pub for_review: Vec<Finding>,
}

impl Record {
    pub(super) fn new(
        student: &Student,
        evaluation: Option<&Evaluation>,
        trouble: Option<Trouble>,
        style: bool,
    ) -> Self {
        let card = evaluation.map(|it| &it.scorecard);
        let open =
            card.iter().flat_map(|card| card.unassessed()).filter(|line| style || !line.is_style);
        let open: Vec<_> = open.collect();
        // Overrides of every open line settle a submission that could not be run.
        let is_settled = card.is_some() && open.is_empty();
        let unassessed = open.first().map(|first| {
            let ids: Vec<&str> = open.iter().map(|line| line.id.as_str()).collect();
            let cure = if first.is_style { "--overrides or --no-style" } else { "--overrides" };
            format!("{}. {} Settle this with {cure}", listed(&ids), first.reasons[0])
        });
        let problem =
            student.problem.clone().filter(|_| !(is_settled && student.uploads.is_empty()));
        let trouble = trouble.filter(|_| !is_settled).map(|trouble| trouble.to_string());
        let reason =
            problem.or(trouble).or(unassessed).map(|reason| reason.replace("\nhelp: ", "; "));
        let findings = card.iter().flat_map(|card| &card.findings);
        Self {
            id: student.id.clone(),
            name: student.name.clone(),
            late: student.late,
            total: card.filter(|_| reason.is_none()).map(|card| card.score.earned),
            reason,
            lines: card.iter().flat_map(|card| &card.lines).map(|line| line.earned).collect(),
            passed: evaluation.iter().flat_map(|it| &it.cases).map(CaseResult::passed).collect(),
            for_review: findings
                .filter(|finding| finding.review)
                .take(MOST_FOR_REVIEW)
                .cloned()
                .collect(),
        }
    }

    pub fn status(&self) -> &'static str {
        if self.total.is_some() { "graded" } else { "needs-attention" }
    }

    pub fn lateness(&self) -> &'static str {
        self.late.map_or("", |late| if late { "yes" } else { "no" })
    }

    pub(super) fn to_json(&self, result: Option<&Evaluation>) -> String {
        #[derive(Serialize)]
        struct Entry<'a> {
            id: &'a str,
            name: &'a str,
            status: &'a str,
            reason: Option<&'a str>,
            late: Option<bool>,
            total: Option<Points>,
            result: Option<&'a Evaluation>,
        }
        let Self { id, name, late, reason, total, .. } = self;
        let entry = Entry {
            id,
            name,
            status: self.status(),
            reason: reason.as_deref(),
            late: *late,
            total: *total,
            result,
        };
        serde_json::to_string(&entry).expect("results have only text for keys")
    }
}
