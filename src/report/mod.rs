//! Every format renders the same result.

pub mod alike;
pub mod causes;
pub mod class;
pub mod gradescope;
pub mod html;
pub mod json;
mod junit;
pub mod listing;
pub mod marked;
pub mod repeats;
pub mod review;
pub mod terminal;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use serde::Deserialize;

use crate::common::text::counted;
use crate::model::evaluation::{Answered, AnswersRuling, Evaluation};
use crate::report::terminal::Setting;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Text,
    Json,
    Junit,
    Html,
    Gradescope,
}

impl Format {
    pub fn render(self, evaluation: &Evaluation, setting: &Setting) -> String {
        match self {
            Self::Text => terminal::render(evaluation, setting),
            Self::Json => json::render(evaluation),
            Self::Junit => junit::render(evaluation),
            Self::Html => html::render(evaluation),
            Self::Gradescope => gradescope::render(evaluation),
        }
    }
}

/// "3 of 9 cases passed."
pub fn tally(evaluation: &Evaluation) -> String {
    let cases = &evaluation.cases;
    let passed =
        format!("{} of {} passed", evaluation.passed_count(), counted(cases.len(), "case"));
    if evaluation.passed || evaluation.build_error.is_some() || !cases.iter().any(|it| it.is_fair) {
        return format!("{passed}.");
    }
    let count = |answer| {
        cases.iter().filter(|case| case.final_answer().or(case.answer) == Some(answer)).count()
    };
    let unsure = match count(Answered::Unsure) {
        0 => String::new(),
        unsure if ruling(evaluation).is_some() => {
            format!(", and your instructor has ruled on {unsure}")
        }
        unsure => format!(", and unsure in {unsure}"),
    };
    let (right, all) = (count(Answered::Right), counted(cases.len(), "case"));
    format!("The answer is right in {right} of {all}{unsure}. {passed} exactly.")
}

/// What leads the report once a person has ruled on unsure answers.
pub fn ruling(evaluation: &Evaluation) -> Option<&'static str> {
    Some(match evaluation.cases.iter().find_map(|case| case.ruling)? {
        AnswersRuling::Accepted => {
            "Your instructor read the answers that you worded differently, and accepted them."
        }
        AnswersRuling::Rejected => {
            "Your instructor read the answers that you worded differently, and did not accept them."
        }
        AnswersRuling::GivenPoints => {
            "Your instructor read the answers that you worded differently, and gave the points for them."
        }
    })
}

/// What leads the report when only the wording is wrong.
pub fn reassurance(evaluation: &Evaluation) -> Option<String> {
    let count = evaluation.slips?;
    let number = ["One", "Two", "Three", "Four", "Five"].get(count - 1).unwrap_or(&"Many");
    let (noun, verb) = if count == 1 { ("thing", "differs") } else { ("things", "differ") };
    let is_exact = !evaluation.cases.iter().any(|it| it.is_fair);
    let cost = if is_exact { ", and this assignment needs it exactly" } else { "" };
    Some(format!("Your answers are right. {number} {noun} about the wording {verb}{cost}."))
}

/// Why a score can be high beside few passed cases.
pub fn why_the_score_is_higher(evaluation: &Evaluation) -> Option<&'static str> {
    let Evaluation { cases, scorecard: card, .. } = evaluation;
    let by_cases = card.score.possible.share(evaluation.passed_count() + 1, cases.len() + 1);
    let is_explained = evaluation.build_error.is_some() || cases.iter().any(|it| it.is_fair);
    (!evaluation.passed && !is_explained && card.score.earned > by_cases).then_some(
        "A case passes only when all of its output is right. The score goes by the rubric, \
         which also gives points for what is right in a case that fails.",
    )
}

/// What has to be known to read the score rightly.
pub fn caveats(evaluation: &Evaluation) -> Vec<String> {
    let unassessed: Vec<_> = evaluation.scorecard.unassessed().collect();
    let mut said: Vec<String> = Vec::new();
    for alike in unassessed.chunk_by(|a, b| a.reasons[0].message == b.reasons[0].message) {
        let ids: Vec<&str> = alike.iter().map(|line| line.id.as_str()).collect();
        said.push(format!(
            "The score leaves out {}. {}",
            crate::common::text::listed(&ids),
            alike[0].reasons[0]
        ));
    }
    let card = &evaluation.scorecard;
    let doubts =
        card.lines.iter().filter(|line| line.counts()).filter_map(|line| line.doubt.as_deref());
    said.extend(
        doubts
            .collect::<BTreeSet<_>>()
            .into_iter()
            .map(|doubt| format!("This score may change when a person looks at it. {doubt}")),
    );
    if !evaluation.passed
        && card.score.earned >= card.score.possible
        && unassessed.len() < card.lines.len()
        && !card.lines.iter().any(|line| line.overridden)
    {
        said.push("Cases fail, but what was printed has all that the rubric asks for.".into());
    }
    if evaluation.withheld_cases > 0 {
        said.push(format!(
            "Your grade also depends on {}, not run here.",
            counted(evaluation.withheld_cases, "hidden case")
        ));
    }
    said
}
