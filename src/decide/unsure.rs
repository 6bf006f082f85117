//! Once a person has ruled on unsure answers, the result says so in place of the machine's doubts.

use crate::common::text::quoted;
use crate::model::evaluation::{Answered, AnswersRuling, Detail, Evaluation, HintKind};

pub fn with_ruling(mut evaluation: Evaluation, ruling: AnswersRuling) -> Evaluation {
    let mut names = Vec::new();
    for case in &mut evaluation.cases {
        if case.fair_answer() != Some(Answered::Unsure) {
            continue;
        }
        case.ruling = Some(ruling);
        names.push(case.name.clone());
        for hint in case.hints.iter_mut().filter(|hint| hint.kind == HintKind::UnsureAnswer) {
            hint.message = ruling.on_one_answer().into();
            if let Some(Detail::Text { expected, printed }) = &hint.detail {
                hint.message +=
                    &format!(" You printed {} for {}.", quoted(printed), quoted(expected));
            }
        }
    }
    let lines = evaluation.scorecard.lines.iter().filter(|line| line.if_accepted.is_some());
    for line in lines.map(|line| line.id.clone()).collect::<Vec<_>>() {
        evaluation.scorecard.change_reasons_of(&line, |reason| {
            if reason.case.as_ref().is_some_and(|case| names.contains(case)) {
                reason.message = ruling.as_a_reason().into();
            }
        });
    }
    evaluation
}
