//! Gathers what each rubric line is earned by: cases, the checker or style rules.

use super::explain::Placed;
use super::fair::{self, Marked};
use super::verdict::Judged;
use super::{Judge, awards, memory};
use crate::common::error::Result;
use crate::common::points::Points;
use crate::judge::compare::Comparison;
use crate::judge::style;
use crate::judge::style::{Inspection, SourceFile, Work};
use crate::model::assignment::{Aspect, PreparedCase, RubricLine};
use crate::model::evaluation::{
    CaseResult, Charge, Finding, Hint, LineScore, Reason, Scorecard, Verdict,
};
use crate::model::source::Source;

/// What is known of a program that ran.
#[derive(Clone, Copy)]
pub struct Tried<'a> {
    pub judged: &'a Judged,
    pub marked: &'a [Option<Marked>],
    pub results: &'a [CaseResult],
    /// For each failed case, where input is placed on the two screens that its diff shows.
    pub reads: &'a [Option<Placed>],
    pub checked: &'a [Option<memory::MemoryUse>],
}

impl Judge<'_> {
    pub(super) fn unscored(&self) -> Scorecard {
        let lines = self.assignment.rubric.lines.iter();
        Scorecard::new(
            lines
                .map(|line| LineScore::unassessed(line, "a score needs all of the cases"))
                .collect(),
            Vec::new(),
        )
    }

    /// `tried` is `None` for a program that does not build.
    pub(super) fn score(&self, source: Option<&Source>, tried: Option<Tried>) -> Result<Scorecard> {
        if !self.has_every_case() {
            return Ok(self.unscored());
        }
        let lines = &self.assignment.rubric.lines;
        let source = source.filter(|_| self.style && lines.iter().any(RubricLine::is_style));
        let texts = source.map(Source::own_texts).unwrap_or_default();
        let files: Vec<SourceFile> =
            texts.iter().map(|(name, text)| SourceFile { name, text }).collect();
        let work = Work { files: &files, archive: source.and_then(|it| it.archive.as_deref()) };
        let inspection = Inspection::new(&work);
        let mut findings = Vec::new();
        let parts = tried.and_then(|tried| self.mark_parts(tried.judged));
        let mut score_line = |line: &RubricLine, earlier: &[LineScore]| match tried {
            _ if line.is_for_a_person() => Ok(LineScore::unassessed(line, "a person marks it")),
            _ if line.is_style() && !self.style => {
                Ok(LineScore::unassessed(line, "style was left out"))
            }
            _ if line.is_style() => Ok(by_style(line, &inspection, &mut findings)),
            None => Ok(LineScore::new(
                line,
                Some(Points::ZERO),
                vec![Reason::new("The program does not build.")],
            )),
            Some(tried) if let Some(group) = &line.test_group => {
                super::test_groups::score(line, group, tried)
            }
            Some(tried) if line.checker => awards::score(line, &tried.judged.checker_points),
            Some(_) if !line.part.is_empty() => self.by_parts(line, parts.as_ref()),
            Some(tried) => Ok(match line.judge {
                Some(Aspect::Answers) => fair::for_answers(line, self.cases, tried),
                Some(Aspect::Presentation) => {
                    fair::for_presentation(line, self.cases, tried, earlier)
                }
                Some(Aspect::Memory) => memory::score(line, self.cases, tried),
                Some(Aspect::Person) | None => by_cases(line, self.cases, tried),
            }),
        };
        let mut scores: Vec<LineScore> = Vec::new();
        for line in lines {
            scores.push(score_line(line, &scores)?);
        }
        if let Some(unreadable) = inspection.unreadable() {
            // Source that does not build has lost its points already, for the same mistake.
            let doubt = tried.map(|_| {
                format!(
                    "The program builds, but its style could not be checked past line {} of {}.",
                    unreadable.line, unreadable.file
                )
            });
            let needs_tree = |line: &RubricLine| {
                line.style.iter().any(|rule| {
                    style::needs_tree(rule) && rule.penalty > Points::ZERO && !rule.review
                })
            };
            for (score, _) in scores.iter_mut().zip(lines).filter(|(_, line)| needs_tree(line)) {
                score.doubt.clone_from(&doubt);
            }
            findings.push(unreadable);
        }
        Ok(Scorecard::new(scores, findings))
    }
}

fn by_cases(line: &RubricLine, cases: &[PreparedCase], tried: Tried) -> LineScore {
    let mut outcomes = Vec::new();
    for (index, case) in cases.iter().enumerate().filter(|(_, it)| line.covers(&it.case.name)) {
        let (run, result) = (&tried.judged.runs[index], &tried.results[index]);

        let Some(own) = &line.compare else {
            outcomes.push((!result.passed()).then(|| reason(result, result.hints.first())));
            continue;
        };
        if run.notes.unfit.is_some()
            || case.case.stimulus.is_dialogue
            || !super::beyond::agrees_under(case, run, &case.case.rules.overlaid(own))
        {
            outcomes.push((!result.passed()).then(|| reason(result, result.hints.first())));
            continue;
        }
        // A line with rules of its own looks only at what was printed, however the run ended.
        let (rules, mut actual) = (case.case.rules.overlaid(own), run.actual.clone());
        actual.truncate(case.end_of_input_in(&run.actual).unwrap_or(usize::MAX));
        let comparison =
            Comparison { expected: &case.expected.output, actual: &actual, rules: &rules };
        if comparison.is_vacuous() {
            continue;
        }
        outcomes.push((!comparison.agrees()).then(|| {
            // Its lines are numbered as in the diff.
            let on_screen = tried.reads[index].as_ref().and_then(|[in_expected, in_actual]| {
                let [expected, actual] = [(comparison.expected, in_expected), (&actual, in_actual)]
                    .map(|(it, reads)| it.with_input_at(reads));
                Comparison { expected: &expected, actual: &actual, rules: &rules }.first_hint()
            });
            let hint = on_screen.or_else(|| comparison.first_hint());
            reason(result, hint.as_ref().filter(|_| run.verdict != Verdict::NotRun))
        }));
    }
    share_out(line, outcomes)
}

pub fn reason(result: &CaseResult, hint: Option<&Hint>) -> Reason {
    let plain = || format!("The case failed: {}.", result.verdict.in_words());
    Reason::in_case(hint.map_or_else(plain, |hint| hint.message.clone()), &result.name)
}

/// `outcomes` has, for each case that the line covers, why it failed, if it did.
pub fn share_out(line: &RubricLine, outcomes: Vec<Option<Reason>>) -> LineScore {
    let count = outcomes.len();
    let mut reasons: Vec<Reason> = outcomes.into_iter().flatten().collect();
    let passed = count - reasons.len();
    if count == 0 {
        return LineScore::unassessed(line, "none of the cases here shows it");
    }
    let each = line.points.share(1, if line.per_case { count } else { reasons.len() });
    reasons.iter_mut().for_each(|reason| reason.cost = Some(each));
    let share = if line.per_case || passed == count { passed } else { 0 };
    charged(line, line.points.share(share, count), reasons)
}

/// `charges` has one for each case that lost points.
pub fn charged(line: &RubricLine, earned: Points, charges: Vec<Reason>) -> LineScore {
    const MOST_REASONS: usize = 5;
    let mut reasons = charges.clone();
    if reasons.len() > MOST_REASONS {
        let more = reasons.split_off(MOST_REASONS - 1).len();
        reasons.push(Reason::new(format!("{more} more cases fail.")));
    }
    let mut score = LineScore::new(line, Some(earned), reasons);
    score.charges = charges;
    score
}

fn by_style(line: &RubricLine, inspection: &Inspection, findings: &mut Vec<Finding>) -> LineScore {
    let checked: Option<Vec<Vec<Finding>>> =
        line.style.iter().map(|rule| inspection.check(rule)).collect();
    let Some(checked) = checked else {
        return LineScore::unassessed(line, "it needs source in C, C++, Python or Java");
    };
    for (index, (rule, found)) in line.style.iter().zip(checked).enumerate() {
        let charge = Some(Charge { line: line.id.clone(), rule: index, penalty: rule.penalty });
        findings.extend(found.into_iter().map(|it| Finding { charge: charge.clone(), ..it }));
    }
    let mut score = LineScore::new(line, None, Vec::new());
    score.charge_for(findings);
    score
}
