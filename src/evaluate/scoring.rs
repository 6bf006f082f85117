//! Gathers what each rubric line is earned by: cases, the checker or style rules.

use super::judge::faulty_checker;
use super::{CaseResult, Engine, Judged, Prepared, Verdict};
use crate::compare::{Comparison, Finish};
use crate::error::Result;
use crate::points::Points;
use crate::rubric::{Line, LineScore, Reason, Scorecard};
use crate::style::{Inspection, SourceFile, Work};
use crate::submission::Source;

impl Engine<'_> {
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
    pub(super) fn score(
        &self,
        source: Option<&Source>,
        cases: &[Prepared],
        tried: Option<(&Judged, &[CaseResult])>,
    ) -> Result<Scorecard> {
        if !self.is_whole_assignment(cases) {
            return Ok(self.unscored());
        }
        let lines = &self.assignment.rubric.lines;
        let source = source.filter(|_| self.options.style && lines.iter().any(Line::is_style));
        let texts = source.map(Source::texts).unwrap_or_default();
        let files: Vec<SourceFile> =
            texts.iter().map(|(name, text)| SourceFile { name, text }).collect();
        let work = Work { files: &files, archive: source.and_then(|it| it.archive.as_deref()) };
        let inspection = Inspection::new(&work);
        let mut findings = Vec::new();
        let score_line = |line: &Line| match tried {
            _ if line.is_style() && !self.options.style => {
                Ok(LineScore::unassessed(line, "style was left out"))
            }
            _ if line.is_style() => Ok(LineScore::from_style(line, &inspection, &mut findings)),
            None => Ok(LineScore::new(
                line,
                Some(Points::ZERO),
                vec![Reason::new("The program does not build.")],
            )),
            Some((judged, _)) if line.checker => by_checker(line, judged),
            Some((judged, results)) => Ok(by_cases(line, cases, judged, results)),
        };
        let lines = lines.iter().map(score_line).collect::<Result<_>>()?;
        Ok(Scorecard::new(lines, findings))
    }
}

fn by_checker(line: &Line, judged: &Judged) -> Result<LineScore> {
    let award = judged.awards.iter().find(|award| award.id == line.id);
    let award = award.ok_or_else(|| {
        faulty_checker(format!("it gave no points for the rubric line `{}`", line.id))
    })?;
    if !(Points::ZERO..=line.points).contains(&award.earned) {
        return Err(faulty_checker(format!(
            "it gave {} for `{}`, which is worth {}",
            award.earned, line.id, line.points
        )));
    }
    Ok(LineScore::new(line, Some(award.earned), award.reasons.clone()))
}

/// A line with rules of its own looks only at what was printed, however the run ended.
fn by_cases(line: &Line, cases: &[Prepared], judged: &Judged, results: &[CaseResult]) -> LineScore {
    let mut outcomes = Vec::new();
    for ((case, trial), result) in cases.iter().zip(&judged.trials).zip(results) {
        if !line.covers(&result.name) {
            continue;
        }
        let because = |hints: &[crate::compare::Hint]| {
            let message = hints.first().map_or_else(
                || format!("The case failed: {}.", trial.verdict.in_words()),
                |hint| hint.message.clone(),
            );
            Reason::in_case(message, &result.name)
        };
        let Some(own) = &line.compare else {
            outcomes.push((!result.passed()).then(|| because(&result.hints)));
            continue;
        };
        let rules = case.case.rules.overlaid(own);
        let mut actual = trial.actual.clone();
        // What a program prints after its input has run out is not held against it.
        let typed_lines = case.case.stimulus.input.lines().count();
        if let Some(&starved_at) =
            actual.marks.get(typed_lines).filter(|_| case.expected.marks.len() <= typed_lines)
        {
            actual.truncate(starved_at);
        }
        let comparison = Comparison { expected: &case.expected, actual: &actual, rules: &rules };
        if trial.verdict == Verdict::NotRun && !comparison.is_vacuous() {
            outcomes.push(Some(because(&[])));
        } else if !comparison.is_vacuous() {
            outcomes.push(
                (!comparison.agrees())
                    .then(|| because(&comparison.explain("", Finish::Normally).hints)),
            );
        }
    }
    LineScore::from_cases(line, outcomes)
}
