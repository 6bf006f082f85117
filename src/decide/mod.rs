//! What people make of an evaluation: their decisions, groups, and what a student may see.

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

pub use self::log::{Log, Standing, UndoError};
pub use self::marks::{Marks, Mends, mend_key};
pub use self::outcome::{Graded, Outcome};
pub use self::proposal::{Proposal, Proposals};
pub use self::queue::{Queue, Share, Stage};
pub use self::remarks::{Remark, Weight};
pub use self::tasks::{Need, Task};
use crate::model::evaluation::{Diff, Evaluation};

/// Of a hidden case only the name and the verdict stay: a hint, a reason or a
/// traceback could each quote its input.
pub fn for_student(mut evaluation: Evaluation) -> Evaluation {
    let mut hidden = Vec::new();
    for case in evaluation.cases.iter_mut().filter(|case| case.hidden) {
        (case.input, case.diff, case.size) = (None, Diff::default(), 0);
        case.hints.clear();
        case.args.clear();
        case.call = None;
        case.elsewhere.clear();
        case.stderr.clear();
        hidden.push(case.name.clone());
    }
    if !hidden.is_empty() {
        evaluation.scorecard.change_reasons(|reason| {
            if reason.case.as_ref().is_some_and(|case| hidden.contains(case)) {
                reason.message = "A hidden case shows a mistake here.".into();
            }
        });
    }
    evaluation
}
