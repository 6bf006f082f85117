//! Under fair scoring, the cases or the pins have to show where the answers are.

use super::Trial;
use crate::judge::rehearsal::Finding;
use crate::model::assignment::{Expected, PreparedCase};
use crate::workflow::grader::Grader;

pub fn examine(trial: &mut Trial, grader: &Grader, cases: &[PreparedCase]) {
    let assignment = grader.assignment;
    trial.notes.extend(grader.judge(cases).advice());
    if assignment.withheld_cases > 0 || assignment.pins.is_empty() {
        return;
    }
    let mut texts: Vec<String> = Vec::new();
    for Expected { output, off_screen, .. } in cases.iter().map(|it| &it.expected) {
        let files = off_screen.files.values().map(|it| String::from_utf8_lossy(it).into());
        texts.extend(files.chain(off_screen.stderr.clone()).chain([output.text.clone()]));
    }
    let unused =
        assignment.pins.iter().filter(|pin| texts.iter().all(|it| pin.values_in(it).is_empty()));
    let faults = unused.map(|pin| {
        format!("`{pin}`, in `answers`, is in no expected output. Correct it, or take it out.")
    });
    trial.require("The pinned answers are in the expected output", faults.collect());
}

pub fn rehearse(trial: &mut Trial, grader: &Grader, cases: &[PreparedCase]) {
    let is_fair = cases.iter().any(|case| grader.assignment.rubric.is_fair_to(&case.case.name));
    if !is_fair || grader.assignment.withheld_cases > 0 {
        return;
    }
    let mut failed = Vec::new();
    for finding in grader.judge(cases).rehearse() {
        match finding {
            Finding::RewordingFails { change, case, line } => failed.push(format!(
                "With {change}, the reference would not be marked right in the case {case}. Pin the answers, as in answers = [{line:?}]."
            )),
            Finding::ConstantIsPaid { case, share } => trial.notes.push(format!(
                "A program that always prints the output of the case {case} earns {:.0}% for its answers. Add cases with other results.",
                share * 100.0
            )),
            Finding::EchoIsPaid { share } => trial.notes.push(format!(
                "A program that only repeats its input earns {:.0}% for its answers. Add cases whose answers are not what is typed, or pin the words around them with `answers`.",
                share * 100.0
            )),
        }
    }
    trial.expect("A typo or another prompt leaves the answers right", failed);
}
