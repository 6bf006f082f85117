//! A program that prints nothing must not pass, and every line has to be able to tell.

use super::Trial;
use crate::common::error::Result;
use crate::common::points::Points;
use crate::model::assignment::PreparedCase;
use crate::model::checker::{CheckerFailed, Fault};
use crate::model::source::Submission;
use crate::model::transcript::Transcript;
use crate::workflow::authoring::prompts;
use crate::workflow::grader::Grader;
use crate::workflow::stand_in;

pub fn try_empty_program(trial: &mut Trial, grader: &Grader, cases: &[PreparedCase]) -> Result<()> {
    const CLAIM: &str = "A program that prints nothing fails";
    let empty = match grader.evaluate_outputs(cases, vec![Transcript::default(); cases.len()]) {
        Ok(empty) => empty,
        Err(error) => {
            let fault = format!("With a program that prints nothing, {}.", error.cause());
            // An instructor's checker may trip on just this, and only such students need attention.
            match error.downcast() {
                Some(CheckerFailed(Fault::UnscoredLine(_))) => trial.require(
                    CLAIM,
                    vec![format!("{fault} Give the line the id that the checker knows.")],
                ),
                _ => trial.expect(
                    CLAIM,
                    vec![format!(
                        "{fault} Such students will need attention until the checker is mended."
                    )],
                ),
            }
            return Ok(());
        }
    };
    let advice = || prompts::advice(grader, cases).map(|it| format!(" {it}")).unwrap_or_default();
    let lines = || empty.scorecard.lines.iter().filter(|line| line.is_for_behaviour());
    let mut faults = Vec::new();
    if empty.passed && lines().next().is_some() && passes_for_real(grader, cases)? {
        let why = match cases.iter().all(|it| it.expected.output.text.trim().is_empty()) {
            true => "no case expects any output. Does the reference lack a file or an argument, or print to standard error?".into(),
            false => format!("the rules of [compare] match no line that is expected.{}", advice()),
        };
        faults.push(format!("An empty program passes every case: {why}"));
    }
    let unshown =
        lines().filter(|line| line.earned.is_none() && grader.assignment.withheld_cases == 0);
    let rubric = &grader.assignment.rubric.lines;
    let unshown = unshown.map(|line| {
        let has_parts = rubric.iter().any(|it| it.id == line.id && !it.part.is_empty());
        if let Some(why) = line.reasons.first().filter(|_| has_parts) {
            return format!(
                "No case can show the rubric line `{}`. {why} Its region must match an expected line; `alike` needs two cases that expect the same there, and `numbers` two that differ.{}",
                line.id,
                advice()
            );
        }
        format!(
            "No case can show the rubric line `{}`: its patterns match no line that is expected.{}",
            line.id,
            advice()
        )
    });
    trial.require("Every rubric line can be assessed", unshown.collect());
    trial.require(CLAIM, faults);
    let free =
        lines().filter(|line| line.is_full() && line.possible > Points::ZERO && !empty.passed);
    trial.notes.extend(free.map(|line| format!("An empty program earns all of `{}`.", line.id)));
    Ok(())
}

/// An instructor's own command may test more than what a program prints, and crash.
fn passes_for_real(grader: &Grader, cases: &[PreparedCase]) -> Result<bool> {
    let mut customised = grader.assignment.languages.customised().peekable();
    let mut passes = customised.peek().is_none();
    for language in customised {
        passes |= match stand_in::program(language, false) {
            Some(program) => grader.grade(Submission::Source(program), cases)?.0.passed,
            None => true,
        };
    }
    Ok(passes)
}
