//! Gradescope's `results.json`: a test for each rubric line, and the report as plain text.

use serde_json::json;

use super::terminal::{
    Setting, {self},
};
use crate::common::error::Error;
use crate::common::text;
use crate::common::text::visible;
use crate::model::evaluation::{Evaluation, LineScore};

pub fn render(evaluation: &Evaluation) -> String {
    let test = |line: &LineScore| {
        let reasons: Vec<String> =
            line.reasons.iter().map(|reason| visible(&reason.to_string())).collect();
        // The default format is HTML, in which a student's output would stop being text.
        let mut test = json!({ "name": line.id, "name_format": "text", "output": reasons.join("\n"), "output_format": "text", "visibility": "visible" });
        if let Some(earned) = line.earned {
            test["score"] = json!(earned);
            test["max_score"] = if line.bonus { json!(0) } else { json!(line.possible) };
            test["status"] = json!(if line.is_full() { "passed" } else { "failed" });
        }
        test
    };
    let lines = evaluation.scorecard.lines.iter().map(test);
    super::json::pretty(&json!({
        "score": evaluation.scorecard.score.earned,
        "output": terminal::without_colour(&terminal::render(evaluation, &Setting::default())),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": call_for_a_person(evaluation).into_iter().chain(lines).collect::<Vec<_>>(),
    }))
}

/// Gradescope has no grade that waits. Staff find these submissions by the name of this test.
fn call_for_a_person(evaluation: &Evaluation) -> Option<serde_json::Value> {
    let open = evaluation.scorecard.open_lines(true).filter(|line| !line.is_for_a_person);
    let why = |line: &LineScore| {
        let why = line.doubt.clone().or_else(|| Some(line.reasons.first()?.to_string()));
        visible(&format!("{}: {}", line.id, why.unwrap_or_default()))
    };
    let whys: Vec<String> = open.map(why).collect();
    (!whys.is_empty()).then(|| {
        let output =
            format!("This score is not final. Staff have to look at:\n{}", whys.join("\n"));
        json!({
            "name": "Needs a person", "name_format": "text", "status": "failed",
            "output": output, "output_format": "text", "visibility": "visible",
        })
    })
}

/// The student can mend this by uploading again.
pub fn of_unusable_upload(error: &Error) -> String {
    let output = format!(
        "Nothing was graded: {}.\nUpload your program's source files, as they are or in a zip, and submit again.",
        text::visible_lines(&error.in_one_sentence())
    );
    super::json::pretty(
        &json!({ "score": 0, "output": output, "output_format": "text", "stdout_visibility": "hidden" }),
    )
}
