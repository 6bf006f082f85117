//! What people make of an evaluation: their decisions, groups, and what a student may see.

mod adjustments;
pub mod groups;
mod log;
mod marks;
mod outcome;
pub mod overrides;
mod proposal;
mod queue;
mod released_ids;
mod remarks;
mod tasks;
#[cfg(test)]
mod tests;
mod unsure;

pub use self::log::{Log, Standing, UndoError};
pub use self::marks::{Marks, Mends, mend_key};
pub use self::outcome::{Graded, Outcome};
pub use self::proposal::{Proposal, Proposals};
pub use self::queue::{Queue, Share, Stage};
pub use self::remarks::{Remark, Weight};
pub use self::tasks::{Need, Task};
pub use self::unsure::with_ruling;
use crate::model::evaluation::{Answered, Diff, Evaluation};

/// Of a hidden case only the name and the verdict stay: a hint, a reason or a
/// traceback could each quote its input. A validator's message for the judges goes from every case.
pub fn for_student(mut evaluation: Evaluation) -> Evaluation {
    evaluation.cases.iter_mut().for_each(|case| case.judge_message = None);
    evaluation.questions.clear();
    let mut hidden = Vec::new();
    for case in evaluation.cases.iter_mut().filter(|case| case.hidden) {
        (case.input, case.diff, case.size) = (None, Diff::default(), 0);
        case.hints.clear();
        case.later_mistakes.clear();
        case.description.clear();
        case.args.clear();
        case.call = None;
        case.elsewhere.clear();
        case.stderr.clear();
        let said = match (case.ruling, case.fair_answer()) {
            (Some(ruling), _) => ruling.as_a_reason(),
            (None, Some(Answered::Unsure)) => "The answer in a hidden case is unsure.",
            _ => "A hidden case shows a mistake here.",
        };
        hidden.push((case.name.clone(), said));
    }
    if !hidden.is_empty() {
        evaluation.scorecard.change_reasons(|reason| {
            if let Some((_, said)) = hidden.iter().find(|it| reason.case.as_ref() == Some(&it.0)) {
                reason.message = (*said).into();
            }
        });
    }
    evaluation
}
