//! The rubric lines for answers and for presentation.

use super::{Marked, covered, distinct_slips};
use crate::common::points::Points;
use crate::common::text::counted;
use crate::judge::answers::Mark;
use crate::judge::answers::slips::Slip;
use crate::judge::scoring::{self, Tried};
use crate::model::assignment::{Gate, PreparedCase, RubricLine};
use crate::model::evaluation::{Answered, LineScore, Reason};

/// A case is so many parts, which any number of answers up to 16 share exactly.
const PARTS: usize = 720_720;
/// So many slips cost the whole line.
const MOST_SLIPS: usize = 5;

fn parts(credit: f64) -> usize {
    let parts = (credit * PARTS as f64).round() as usize;
    if credit < 1.0 { parts.min(PARTS - 1) } else { PARTS }
}

pub fn for_answers(line: &RubricLine, cases: &[PreparedCase], tried: Tried) -> LineScore {
    let own = covered(line, cases, tried.marked);
    let count = own.clone().count();
    if count == 0 {
        return LineScore::unassessed(line, "none of the cases here shows it");
    }
    let earned = |credit: fn(&Mark) -> f64| {
        let sum: usize =
            own.clone().map(|(_, it)| it.map_or(0, |it| parts(credit(&it.mark)))).sum();
        line.points
            .share(if line.per_case || sum == count * PARTS { sum } else { 0 }, count * PARTS)
    };
    let faulty =
        own.clone().filter(|(_, marked)| marked.is_none_or(|marked| marked.mark.credit < 1.0));
    let charge = |(index, marked): (usize, Option<&Marked>)| {
        let cost = match line.per_case {
            true => line
                .points
                .share(PARTS - marked.map_or(0, |it| parts(it.mark.credit)), count * PARTS),
            false => line.points.share(1, faulty.clone().count()),
        };
        let result = &tried.results[index];
        Reason { cost: Some(cost), ..scoring::reason(result, result.hints.first()) }
    };
    let (so_far, at_best) = (earned(|it| it.credit), earned(|it| it.credit_at_best));
    let mut score = scoring::charged(line, so_far, faulty.clone().map(charge).collect());
    let unsure = own.filter(|(_, it)| it.is_some_and(|it| it.mark.answered() == Answered::Unsure));
    let unsure = unsure.count();
    if unsure > 0 && at_best > so_far {
        score.if_accepted = Some(at_best);
        score.doubt = Some(format!(
            "It is not certain whether the answer is right in {}. `{}` earns {so_far} for now, and {at_best} if a person accepts that.",
            counted(unsure, "case"),
            line.id
        ));
    }
    score
}

/// `earlier` are the lines before it.
pub fn for_presentation(
    line: &RubricLine,
    cases: &[PreparedCase],
    tried: Tried,
    earlier: &[LineScore],
) -> LineScore {
    let mut own: Vec<(usize, &Marked)> = Vec::new();
    for (index, marked) in covered(line, cases, tried.marked) {
        own.extend(marked.filter(|marked| !marked.has_crashed).map(|marked| (index, marked)));
    }
    if covered(line, cases, tried.marked).next().is_none() {
        return LineScore::unassessed(line, "none of the cases here shows it");
    }
    let is_right = own.iter().any(|(_, it)| it.mark.credit > 0.0);
    let is_unsure = own
        .iter()
        .any(|(_, it)| it.mark.answered() == Answered::Unsure && it.mark.credit_at_best > 0.0);
    if !is_right && !is_unsure {
        let reason =
            Reason::new("This counts only when some answer is right, in a run that ends normally.");
        return LineScore::new(line, Some(Points::ZERO), vec![reason]);
    }
    let reason = |(index, slip): (usize, &Slip)| {
        let reason = Reason::in_case(&slip.message, &cases[index].case.name);
        Reason { cost: Some(line.points.share(1, MOST_SLIPS)), ..reason }
    };
    let reasons: Vec<Reason> =
        distinct_slips(cases, own).into_iter().take(MOST_SLIPS).map(reason).collect();
    let earned = line.points.share(MOST_SLIPS - reasons.len(), MOST_SLIPS);
    let mut score = LineScore::new(line, Some(earned), reasons.clone());
    score.charges = reasons;
    if !is_right {
        // The one decision that accepts the answers then opens this line too.
        let waiting =
            earlier.iter().filter(|it| it.if_accepted.is_some() && it.earned == Some(Points::ZERO));
        let waiting: Vec<String> = waiting.map(|it| it.id.clone()).collect();
        match waiting.is_empty() || score.gate.is_some() {
            true => score.doubt = Some("It is not certain that any answer is right.".into()),
            false => score.gate = Some(Gate::of(waiting)),
        }
    }
    score
}
