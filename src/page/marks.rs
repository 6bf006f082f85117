//! The lines of the student's source that a result speaks of, for the editor to mark.

use std::sync::LazyLock;

use regex::Regex;
use serde::Serialize;

use crate::model::evaluation::{Evaluation, HintKind};

static OF_A_COMPILER: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?m)^(?<file>[^:\n]+):(?<line>\d+):\d+: (?:fatal )?error: (?<message>.*)";
    Regex::new(pattern).expect("it is fixed")
});
static OF_PYTHON: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"File "(?<file>[^"]+)", line (?<line>\d+)(?s:.*)\n(?<message>\w+Error: .*)"#;
    Regex::new(pattern).expect("it is fixed")
});
static OF_A_HINT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"at line (?<line>\d+) of (?<file>[^:]+?\.\w+)\b").expect("it is fixed")
});

#[derive(PartialEq, Serialize)]
pub struct Mark {
    file: String,
    line: usize,
    severity: &'static str,
    message: String,
}

pub fn of(evaluation: &Evaluation) -> Vec<Mark> {
    let mark = |found: regex::Captures, severity, message: &str| Mark {
        file: found["file"].trim_start_matches("./").into(),
        line: found["line"].parse().unwrap_or(1),
        severity,
        message: found.name("message").map_or(message, |it| it.as_str()).into(),
    };
    let said = evaluation.build_error.as_deref().unwrap_or_default();
    let errors = OF_A_COMPILER.captures_iter(said).chain(OF_PYTHON.captures(said));
    let mut marks: Vec<Mark> = errors.map(|it| mark(it, "error", "")).collect();
    for hint in evaluation.cases.iter().flat_map(|it| &it.hints) {
        let severity = if hint.kind == HintKind::CompilerWarning { "warning" } else { "error" };
        let found = OF_A_HINT.captures(&hint.message).map(|it| mark(it, severity, &hint.message));
        let is_new =
            |new: &Mark| !marks.iter().any(|it| (&it.file, it.line) == (&new.file, new.line));
        marks.extend(found.filter(is_new));
    }
    marks.extend(evaluation.scorecard.findings.iter().map(|it| Mark {
        file: it.file.clone(),
        line: it.line,
        severity: if it.review { "info" } else { "warning" },
        message: it.message.clone(),
    }));
    marks
}
