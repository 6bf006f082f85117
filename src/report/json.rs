//! The JSON of `check`, which is a fixed interface. See `schema/check.schema.json`.

use serde::Serialize;

use crate::common::points::Points;
use crate::model::evaluation::{
    Answered, CaseResult, Evaluation, Finding, Hint, HintKind, LineScore, Penalty, Verdict,
};
const SCHEMA: u32 = 1;

#[derive(Serialize)]
pub struct Json<'a> {
    schema: u32,
    assignment: &'a str,
    assignment_hash: &'a str,
    passed: bool,
    cases: Vec<CaseJson<'a>>,
    score: ScoreJson,
    rubric: Vec<LineJson<'a>>,
    findings: Vec<FindingJson<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    penalties: &'a [Penalty],
    #[serde(skip_serializing_if = "Option::is_none")]
    build_error: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counterexample: Option<CounterexampleJson<'a>>,
}

#[derive(Serialize)]
struct CaseJson<'a> {
    name: &'a str,
    verdict: Verdict,
    answer: Option<Answered>,
    input: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    call: Option<&'a str>,
    hints: Vec<HintJson<'a>>,
}

#[derive(Serialize)]
struct HintJson<'a> {
    kind: &'a HintKind,
    message: &'a str,
}

#[derive(Serialize)]
struct ScoreJson {
    earned: Points,
    possible: Points,
}

#[derive(Serialize)]
struct LineJson<'a> {
    id: &'a str,
    earned: Option<Points>,
    possible: Points,
    bonus: bool,
    reasons: Vec<String>,
    overridden: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    doubt: Option<&'a str>,
}

#[derive(Serialize)]
struct FindingJson<'a> {
    rule: &'a str,
    file: &'a str,
    line: usize,
    review: bool,
    message: &'a str,
    source: &'a str,
}

#[derive(Serialize)]
struct CounterexampleJson<'a> {
    input: &'a str,
    seed: u64,
}

impl<'a> Json<'a> {
    pub fn of(evaluation: &'a Evaluation) -> Self {
        let hint = |hint: &'a Hint| HintJson { kind: &hint.kind, message: &hint.message };
        let case = |case: &'a CaseResult| CaseJson {
            name: &case.name,
            verdict: case.verdict,
            answer: case.answer,
            input: case.input.as_deref(),
            call: case.call.as_deref(),
            hints: case.hints.iter().map(hint).collect(),
        };
        let line = |line: &'a LineScore| LineJson {
            id: &line.id,
            earned: line.earned,
            possible: line.possible,
            bonus: line.bonus,
            reasons: line.account(),
            overridden: line.overridden,
            doubt: line.doubt.as_deref().filter(|_| line.counts()),
        };
        let finding = |Finding { rule, file, line, review, message, source, .. }: &'a Finding| {
            FindingJson { rule, file, line: *line, review: *review, message, source }
        };
        let card = &evaluation.scorecard;
        Self {
            schema: SCHEMA,
            assignment: &evaluation.assignment,
            assignment_hash: &evaluation.assignment_hash,
            passed: evaluation.passed,
            cases: evaluation.cases.iter().map(case).collect(),
            score: ScoreJson { earned: card.score.earned, possible: card.score.possible },
            rubric: card.lines.iter().map(line).collect(),
            findings: card.findings.iter().map(finding).collect(),
            penalties: &card.penalties,
            build_error: evaluation.build_error.as_deref(),
            counterexample: evaluation
                .counterexample
                .as_ref()
                .map(|it| CounterexampleJson { input: &it.input, seed: it.seed }),
        }
    }
}

pub fn render(evaluation: &Evaluation) -> String {
    pretty(&Json::of(evaluation))
}

pub fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("results have only text for keys") + "\n"
}
