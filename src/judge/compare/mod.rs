//! Compares two transcripts: whether they agree, where they differ, and why.

pub mod align;
pub mod diff;
mod order;
mod placing;
pub mod slots;
pub mod tokens;

#[cfg(test)]
mod tests;

pub use placing::{carry_input_positions, guess_input_positions, guess_lone_input_positions};

use self::align::Step;
use self::slots::Sides;
use crate::common::pattern::{Loose, Pattern};
use crate::common::text::quoted;
use crate::judge::hints;
use crate::model::assignment::Rules;
use crate::model::evaluation::{Diff, Hint, HintKind};
use crate::model::transcript::{Line, Transcript};

/// Two transcripts, and the rules under which they are compared.
#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    pub expected: &'a Transcript,
    pub actual: &'a Transcript,
    pub rules: &'a Rules,
}

/// How the printing of the actual transcript ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    Normally,
    /// By a crash or a limit, so what is missing at its end is a consequence.
    CutShort,
    /// In a loop or for want of input, so what is extra at its end is a consequence too.
    RanOn,
}

pub struct Explanation {
    pub diff: Diff,
    pub hints: Vec<Hint>,
    /// As `CaseResult::later_mistakes`.
    pub later: Vec<Hint>,
    pub differing_lines: usize,
    /// Where input was placed, in the expected and in the actual output.
    pub reads: [Vec<usize>; 2],
}

impl<'a> Comparison<'a> {
    pub fn agrees(self) -> bool {
        if self.forbidden().is_some() {
            return false;
        }
        if let Some(rules) = self.rules.kattis {
            return rules.agree(&self.expected.text, &self.actual.text);
        }
        self.agrees_in_order()
            || self
                .reordered()
                .is_some_and(|it| Comparison { actual: &it, ..self }.agrees_in_order())
    }

    /// The first line with text that the rules forbid, unless that text is expected.
    pub fn forbidden(self) -> Option<(Line<'a>, &'a Pattern)> {
        let loose = Loose { case: self.rules.ignore_case == Some(true), spaces: false };
        self.rules.forbid.iter().find_map(|pattern| {
            let anywhere = Pattern::new(&format!("{{any}}{pattern}{{any}}")).ok()?;
            let has_it = |line: &Line| anywhere.matches_loosely(line.text, loose);
            let line = self.actual.lines().find(has_it)?;
            (!self.expected.lines().any(|it| has_it(&it))).then_some((line, pattern))
        })
    }

    fn agrees_in_order(self) -> bool {
        if self.expected.text == self.actual.text {
            return true;
        }
        // Input positions only help line rules. A prompt that was forgiven but not found must not fail.
        let without_prompts = || {
            let [expected, actual] =
                [self.expected, self.actual].map(|it| Transcript::new(it.text.clone(), &[]));
            Sides::new(Comparison { expected: &expected, actual: &actual, ..self }).agree()
        };
        Sides::new(self).agree()
            || (!self.expected.input_positions.is_empty()
                && !self.rules.has_line_rules()
                && without_prompts())
    }

    /// Whether the part of the output that the rules look at is empty on both sides.
    pub fn is_vacuous(self) -> bool {
        self.rules.selects_a_part() && Sides::new(self).are_empty()
    }

    /// `also_shown` are lines of the actual screen that the diff must not fold away.
    pub fn explain(self, input: &str, finish: Finish, also_shown: &[usize]) -> Explanation {
        let sides = Sides::new(self);
        let steps = align::align(&sides);
        let typed: Vec<&str> = input.lines().collect();
        let (mut hints, later) =
            hints::from_differences(&steps, &sides.uncompared, finish, self.actual.observed);
        if let Some((line, pattern)) = self.forbidden() {
            let message = format!(
                "Line {} has text that must not be printed here: {}.",
                line.number,
                quoted(line.text.trim())
            );
            hints.retain(|hint| hint.line != Some(line.number as usize));
            hints.insert(
                0,
                Hint::new(HintKind::ForbiddenText, message).about(pattern.as_str()).at(line.number),
            );
        }
        let spoken_of: Vec<usize> =
            hints.iter().filter_map(|hint| hint.line).chain(also_shown.iter().copied()).collect();
        Explanation {
            diff: diff::diff_of(&steps, &typed, self.actual.input_positions.len(), &spoken_of),
            hints,
            later,
            differing_lines: steps.iter().filter(|step| !matches!(step, Step::Same(_))).count(),
            reads: [self.expected, self.actual].map(|it| it.input_positions.clone()),
        }
    }

    /// The first hint, for the reason of a lost point.
    pub fn first_hint(self) -> Option<Hint> {
        self.explain("", Finish::Normally, &[]).hints.into_iter().next()
    }
}
