//! One cause, such as a crash, can cost points in every case and on every line. It is said once.

use std::collections::BTreeMap;

use crate::common::text::some_of;
use crate::model::evaluation::{LineScore, Reason, Scorecard};

/// The lines as they are shown to a student.
pub fn lines_without_repeats(card: &Scorecard) -> Vec<LineScore> {
    // Each reason, with the line that gave it first.
    let mut said: BTreeMap<String, String> = BTreeMap::new();
    let as_for = |line: &String| format!("For the same reason as `{line}`.");
    let mut last_step = None;
    let mut lines = card.lines.clone();
    for line in &mut lines {
        let reasons = std::mem::take(&mut line.reasons);
        let earlier_line = reasons.iter().find_map(|reason| said.get(&reason.message));
        line.reasons.extend(earlier_line.map(as_for).map(Reason::new));
        for reason in &reasons {
            if !said.contains_key(&reason.message) {
                said.insert(reason.message.clone(), line.id.clone());
                line.reasons.push(with_all_its_cases(reason, &reasons));
            }
        }
        for step in &mut line.steps {
            let why = step.why.to_string();
            match last_step.replace((why.clone(), line.id.clone())) {
                Some((last, id)) if last == why && id != line.id => step.why = as_for(&id).into(),
                _ => {}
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
