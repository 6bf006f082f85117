//! Checks the `[[rubric]]` tables.

use miette::Diagnostic;

use crate::common::error::{Result, Within};
use crate::common::points::Points;
use crate::common::text::did_you_mean;
use crate::judge::style;
use crate::load::assignment::config::{Config, Scoring};
use crate::model::assignment::{Aspect, Case, Rubric, RubricLine};

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum RubricError {
    #[error("its id is empty, or is used twice")]
    #[diagnostic(help("give each line an id of its own"))]
    BadId,
    #[error("it has negative points")]
    #[diagnostic(help("write points, and penalties too, without a minus sign"))]
    Negative,
    #[error("it is earned in more than one way")]
    #[diagnostic(help(
        "keep one of `cases` (with `compare` and `per_case`), `part`, `checker` and `style`"
    ))]
    SeveralWays,
    #[error("it has a `judge`, and another way to be earned")]
    #[diagnostic(help("beside `judge`, only `cases` says what the line is about"))]
    JudgedAndMore,
    #[error("a person marks it, and it also has cases")]
    #[diagnostic(help("take `cases` and `per_case` out, or make two lines"))]
    PersonAndCases,
    #[error("it is scored by the checker, and there is none")]
    #[diagnostic(help("name one at the top: checker = \"check.py\""))]
    NoChecker,
    #[error("`{name}` names no case")]
    #[diagnostic(help("{guess}A `*` stands for any text"))]
    UnknownCase { name: String, guess: String },
    #[error("its list of cases is empty")]
    #[diagnostic(help("name some cases, or leave `cases` out to mean all of them"))]
    NoCases,
    #[error("it requires `{id}`, which is not an earlier line")]
    #[diagnostic(help("{guess}Put required lines first"))]
    UnknownLine { id: String, guess: String },
    #[error("the rubric's lines add up to {sum}, and `total` is {total}")]
    #[diagnostic(help("correct the one or the other. A bonus line is not counted"))]
    WrongTotal { sum: Points, total: Points },
}

pub fn load(config: &Config, cases: &[Case]) -> Result<Rubric> {
    let mut lines = config.rubric.clone();
    for (index, line) in lines.iter().enumerate() {
        let place = format!("the rubric line `{}`", line.id);
        validate(line, &lines[..index], config, cases).within(&place)?;
        line.part.iter().try_for_each(|it| super::parts::validate(it, config)).within(&place)?;
        line.style.iter().try_for_each(style::validate).within(&place)?;
    }
    if lines.is_empty() {
        lines = usual_lines(config.scoring, config.total.unwrap_or(Points::whole(100)));
    }
    for line in &mut lines {
        if let Some(aspect) = line.judge {
            line.per_case |= aspect != Aspect::Memory;
        } else if config.scoring == Scoring::Fair && line.is_plain() {
            line.judge = Some(Aspect::Answers);
        }
    }
    let rubric = Rubric { lines, regions: config.region.clone() };
    match config.total.filter(|&total| total != rubric.possible()) {
        Some(total) => Err(RubricError::WrongTotal { sum: rubric.possible(), total }.into()),
        None => Ok(rubric),
    }
}

/// For an assignment that has no rubric.
fn usual_lines(scoring: Scoring, total: Points) -> Vec<RubricLine> {
    let line = |id: &str, tenths: usize, judge, description: &str| RubricLine {
        id: id.into(),
        points: total.share(tenths, 10),
        description: description.into(),
        judge,
        per_case: true,
        ..RubricLine::default()
    };
    match scoring {
        Scoring::Exact => vec![line("cases", 10, None, "The cases share the points equally.")],
        Scoring::Fair => vec![
            line("answers", 9, Some(Aspect::Answers), "The cases share the points equally."),
            line("presentation", 1, Some(Aspect::Presentation), ""),
        ],
    }
}

fn validate(
    line: &RubricLine,
    earlier: &[RubricLine],
    config: &Config,
    cases: &[Case],
) -> Result<(), RubricError> {
    // In a student's bundle, a line may name cases that were withheld.
    let has_every_case = config.withheld_cases == 0;
    let is_by_cases = line.cases.is_some() || line.compare.is_some() || line.per_case;
    if line.id.trim().is_empty() || earlier.iter().any(|it| it.id.eq_ignore_ascii_case(&line.id)) {
        return Err(RubricError::BadId);
    }
    if line.points < Points::ZERO || line.style.iter().any(|rule| rule.penalty < Points::ZERO) {
        return Err(RubricError::Negative);
    }
    if usize::from(is_by_cases) + usize::from(line.checker) + usize::from(line.is_style()) > 1 {
        return Err(RubricError::SeveralWays);
    }
    let is_marked_otherwise = line.checker || line.is_style();
    if line.judge.is_some()
        && (line.compare.is_some() || !line.part.is_empty() || is_marked_otherwise)
    {
        return Err(RubricError::JudgedAndMore);
    }
    if line.is_for_a_person() && is_by_cases {
        return Err(RubricError::PersonAndCases);
    }
    if !line.part.is_empty() && (is_by_cases || is_marked_otherwise) {
        return Err(RubricError::SeveralWays);
    }
    if line.test_group.is_some() && !line.is_plain() {
        return Err(RubricError::SeveralWays);
    }
    if line.checker && config.checker.is_none() {
        return Err(RubricError::NoChecker);
    }
    let lists = || line.cases.iter().chain(line.part.iter().filter_map(|it| it.cases.as_ref()));
    let required = line.test_group.iter().flat_map(|group| &group.require_pass);
    for names in lists().flatten().chain(required).filter(|_| has_every_case && !cases.is_empty()) {
        if !cases.iter().any(|case| names.include(&case.name)) {
            let guess = did_you_mean(&names.written, cases.iter().map(|case| case.name.as_str()));
            return Err(RubricError::UnknownCase { name: names.written.clone(), guess });
        }
    }
    if lists().any(Vec::is_empty) && has_every_case {
        return Err(RubricError::NoCases);
    }
    for id in line.requires.iter().flat_map(|gate| &gate.lines) {
        if !earlier.iter().any(|line| line.id == *id) {
            let guess = did_you_mean(id, earlier.iter().map(|line| line.id.as_str()));
            return Err(RubricError::UnknownLine { id: id.clone(), guess });
        }
    }
    Ok(())
}
