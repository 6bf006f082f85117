//! One cause, such as a crash, can cost points in every case and on every line. It is said once.

use std::collections::BTreeSet;

use crate::common::text::some_of;
use crate::model::evaluation::{LineScore, Reason, Scorecard};

const SAID_ABOVE: &str = "For the same reason as above.";

/// The lines as they are shown to a student.
pub fn lines_without_repeats(card: &Scorecard) -> Vec<LineScore> {
    let mut said = BTreeSet::new();
    let mut lines = card.lines.clone();
    for line in &mut lines {
        let reasons = std::mem::take(&mut line.reasons);
        let is_an_old_one = |reason: &Reason| said.contains(&reason.message);
        line.reasons.extend(reasons.iter().any(is_an_old_one).then(|| Reason::new(SAID_ABOVE)));
        for reason in &reasons {
            if said.insert(reason.message.clone()) {
                line.reasons.push(with_all_its_cases(reason, &reasons));
            }
        }
        for step in &mut line.steps {
            if !said.insert(format!("{}", step.why)) {
                step.why = SAID_ABOVE.into();
            }
        }
    }
    lines
}

fn with_all_its_cases(reason: &Reason, reasons: &[Reason]) -> Reason {
    let alike = reasons.iter().filter(|other| other.message == reason.message);
    let cases: Vec<&String> = alike.filter_map(|other| other.case.as_ref()).collect();
    if cases.len() < 2 {
        return reason.clone();
    }
    Reason::new(format!("{} (cases {})", reason.message, some_of(&cases)))
}
