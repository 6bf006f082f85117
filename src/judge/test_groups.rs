//! Scores a rubric line that stands for a test group of a Kattis package.

use super::scoring::{Tried, charged, reason};
use crate::common::error::Result;
use crate::common::points::Points;
use crate::common::text::excerpt;
use crate::model::assignment::{RubricLine, TestGroup};
use crate::model::checker::Fault;
use crate::model::evaluation::{LineScore, Reason};
use crate::model::observation::ValidatorNotes;

/// With `per_case` the line earns the sum of its cases' scores, and otherwise the least of them.
pub fn score(line: &RubricLine, group: &TestGroup, tried: Tried) -> Result<LineScore> {
    let is_required = |case: &str| group.require_pass.iter().any(|names| names.include(case));
    if let Some(failed) =
        tried.results.iter().find(|case| !case.passed() && is_required(&case.name))
    {
        let why = format!("This counts only if the case {} passes, and it does not.", failed.name);
        return Ok(LineScore::new(line, Some(Points::ZERO), vec![Reason::new(why)]));
    }
    let cases = tried.results.iter().zip(&tried.judged.runs);
    let cases = Vec::from_iter(cases.filter(|(case, _)| line.covers(&case.name)));
    let most = if line.per_case { line.points.share(1, cases.len()) } else { line.points };
    let mut losses = Vec::new();
    let mut reasons = Vec::new();
    for (case, run) in cases {
        let (earned, why) = if case.passed() {
            let earned = accepted_score(&run.validator_notes, group, most)
                .map_err(|what| Fault::BadScore { case: case.name.clone(), what })?;
            (earned, Reason::in_case(format!("The answer scores {earned} of {most}."), &case.name))
        } else {
            (Points::ZERO, reason(case, case.hints.first()))
        };
        if earned < most || !case.passed() {
            losses.push(most - earned);
            reasons.push(why);
        }
    }
    let lost = match line.per_case {
        true => losses.iter().copied().sum(),
        false => losses.iter().copied().max().unwrap_or_default(),
    };
    let all_losses: Points = losses.iter().copied().sum();
    for (why, loss) in reasons.iter_mut().zip(losses) {
        why.cost = Some(loss.scaled(all_losses, lost));
    }
    Ok(charged(line, line.points - lost, reasons))
}

/// What an accepted case earns, out of `most`. The error says how the validator broke the format.
fn accepted_score(
    notes: &ValidatorNotes,
    group: &TestGroup,
    most: Points,
) -> Result<Points, String> {
    let number_up_to = |largest: Points, file: &str, text: &str| {
        let number = text.parse().ok().filter(|number| (Points::ZERO..=largest).contains(number));
        number.ok_or_else(|| {
            format!("`{}` in {file}, not a number from 0 to {largest}", excerpt(text))
        })
    };
    match (&notes.score, &notes.score_multiplier) {
        (None, None) => Ok(most),
        _ if !group.validator_scores => Err("a score, and the group is pass-fail".into()),
        (Some(_), Some(_)) => Err("both score.txt and score_multiplier.txt".into()),
        (Some(score), None) => number_up_to(most, "score.txt", score),
        (None, Some(multiplier)) => {
            let one = Points::whole(1);
            Ok(number_up_to(one, "score_multiplier.txt", multiplier)?.scaled(one, most))
        }
    }
}
