//! The points of one rubric line: what the machine gave, and each step that a person took.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::Finding;
use crate::common::points::{Points, exact};
use crate::model::assignment::{Gate, RubricLine};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LineScore {
    pub id: String,
    /// `None` when the line could not be assessed.
    #[serde(serialize_with = "exact::serialize", deserialize_with = "exact::optional")]
    pub earned: Option<Points>,
    #[serde(with = "exact")]
    pub possible: Points,
    pub bonus: bool,
    /// Why the machine took points, or gave none.
    pub reasons: Vec<Reason>,
    /// What people changed after that.
    #[serde(skip)]
    pub steps: Vec<Step>,
    #[serde(skip)]
    pub overridden: bool,
    pub is_style: bool,
    pub is_for_a_person: bool,
    /// Every loss with its cost, for ordering the hints. Not kept.
    #[serde(skip)]
    pub charges: Vec<Reason>,
    /// Why a person has to confirm these points before they are a grade.
    pub doubt: Option<String>,
    /// What it would earn if its unsure answers were accepted.
    #[serde(serialize_with = "exact::serialize", deserialize_with = "exact::optional")]
    pub if_accepted: Option<Points>,
    /// The style rules that cost points, each with its penalty.
    pub broken_rules: Vec<String>,
    is_held_back: bool,
    /// What the line earns if it counts, and why. A decision may yet open its gate.
    #[serde(serialize_with = "exact::serialize", deserialize_with = "exact::optional")]
    if_counted: Option<Points>,
    reasons_if_counted: Vec<Reason>,
    pub gate: Option<Gate>,
    #[serde(skip)]
    acts: Vec<(Act, Why)>,
}

/// What a person can do to a line.
#[derive(Clone, Copy, Debug)]
pub enum Act {
    /// Whatever came before, and whatever the line's gate says.
    Set(Points),
    Add(Points),
    AcceptAnswers,
    /// The points stand. A line for a person starts from full marks.
    Confirm,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub change: Points,
    pub why: Why,
}

/// What a person said of a step.
#[derive(Clone, Debug, PartialEq)]
pub struct Why {
    pub text: String,
    pub place: Option<Place>,
}

/// The line of source that a comment was put on.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub file: String,
    pub line: usize,
    /// The start of that line, by which it is found again.
    pub quote: String,
}

impl<T: Into<String>> From<T> for Why {
    fn from(text: T) -> Self {
        Self { text: text.into(), place: None }
    }
}

impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(Place { file, line, .. }) => write!(f, "{} ({file}:{line})", self.text),
            None => f.write_str(&self.text),
        }
    }
}

/// Why points were lost, and the case that shows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reason {
    pub message: String,
    pub case: Option<String>,
    /// What it costs, where that is known.
    #[serde(skip)]
    pub cost: Option<Points>,
}

impl Reason {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), case: None, cost: None }
    }

    pub fn in_case(message: impl Into<String>, case: &str) -> Self {
        Self { message: message.into(), case: Some(case.into()), cost: None }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.case {
            Some(case) => write!(f, "{} (case {case})", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.change.signed(), self.why)
    }
}

impl LineScore {
    pub fn new(line: &RubricLine, earned: Option<Points>, reasons: Vec<Reason>) -> Self {
        Self {
            id: line.id.clone(),
            earned,
            possible: line.points,
            bonus: line.bonus,
            reasons: Vec::new(),
            steps: Vec::new(),
            overridden: false,
            is_style: line.is_style(),
            is_for_a_person: line.is_for_a_person(),
            doubt: None,
            if_accepted: None,
            charges: Vec::new(),
            broken_rules: Vec::new(),
            is_held_back: false,
            if_counted: earned,
            reasons_if_counted: reasons,
            gate: line.requires.clone(),
            acts: Vec::new(),
        }
    }

    pub fn unassessed(line: &RubricLine, why: &str) -> Self {
        Self::new(line, None, vec![Reason::new(format!("Not assessed: {why}."))])
    }

    /// Whether it was assessed, and the lines that it requires have earned enough.
    pub fn counts(&self) -> bool {
        self.earned.is_some() && !self.is_held_back
    }

    /// Whether it is earned by what the program does.
    pub fn is_for_behaviour(&self) -> bool {
        !self.is_style && !self.is_for_a_person
    }

    pub fn is_full(&self) -> bool {
        self.earned == Some(self.possible)
    }

    /// Whether a person has given its points outright, or added to them.
    pub fn was_changed(&self) -> bool {
        self.acts.iter().any(|(act, _)| matches!(act, Act::Set(_) | Act::Add(_)))
    }

    /// What [`Self::reasons`] cost. With the steps, it leads from `possible` to `earned`.
    pub fn machine_change(&self) -> Points {
        let by_people: Points = self.steps.iter().map(|it| it.change).sum();
        self.earned.map_or(Points::ZERO, |earned| earned - by_people - self.possible)
    }

    /// The reasons, and then the steps.
    pub fn account(&self) -> Vec<String> {
        let reasons = self.reasons.iter().map(ToString::to_string);
        reasons.chain(self.steps.iter().map(ToString::to_string)).collect()
    }

    /// Scores a style line. A penalty applies once, however often its rule is broken.
    pub fn charge_for(&mut self, findings: &[Finding]) {
        let (mut earned, mut charged) = (self.possible, BTreeSet::new());
        (self.reasons_if_counted, self.broken_rules) = Default::default();
        for finding in findings.iter().filter(|it| !it.review && it.penalty() > Points::ZERO) {
            let Finding { rule, file, line, message, charge, .. } = finding;
            if charge.as_ref().is_some_and(|it| it.line == self.id && charged.insert(it.rule)) {
                let penalty = finding.penalty();
                earned = (earned - penalty).max(Points::ZERO);
                self.broken_rules.push(format!("-{penalty} for {rule}"));
                let reason = format!("-{penalty}: {message} ({file}:{line}, {rule})");
                self.reasons_if_counted.push(Reason::new(reason));
            }
        }
        self.if_counted = Some(earned);
    }

    pub(super) fn act(&mut self, act: Act, why: Why) {
        match act {
            Act::Add(_) => {}
            Act::Confirm if self.is_for_a_person => {
                (self.if_counted, self.reasons_if_counted) = (Some(self.possible), Vec::new());
            }
            _ => self.doubt = None,
        }
        self.overridden |= !matches!(act, Act::Confirm);
        self.acts.push((act, why));
    }

    pub(super) fn places(&mut self) -> impl Iterator<Item = &mut Place> {
        self.acts.iter_mut().filter_map(|(_, why)| why.place.as_mut())
    }

    pub(super) fn machine_reasons(&mut self) -> &mut [Reason] {
        &mut self.reasons_if_counted
    }

    /// Works out `earned`, given the lines before it.
    pub(super) fn settle(&mut self, earlier: &[Self]) {
        (self.earned, self.reasons) = (self.if_counted, self.reasons_if_counted.clone());
        // A line that could not be assessed is not held against the ones that need it.
        let is_shut = |gate: &&Gate| {
            let required = earlier.iter().filter(|other| gate.lines.contains(&other.id));
            !gate.opens_at(required.map(|other| other.earned.unwrap_or(other.possible)).sum())
        };
        let gate = self.gate.as_ref().filter(|_| self.earned.is_some() || self.is_for_a_person);
        self.is_held_back = false;
        if let Some(gate) = gate.filter(is_shut) {
            (self.earned, self.is_held_back) = (Some(Points::ZERO), true);
            self.reasons = vec![Reason::new(format!("This {}.", gate.describe()))];
        }
        self.take_steps();
    }

    fn take_steps(&mut self) {
        let is_set = self.acts.iter().any(|(act, _)| matches!(act, Act::Set(_)));
        if is_set && self.earned.is_none() {
            (self.earned, self.reasons) = (Some(self.possible), Vec::new());
        }
        self.steps.clear();
        let mut sum = self.earned.unwrap_or(self.possible);
        for (act, why) in &self.acts {
            let change = match (*act, self.if_accepted.zip(self.if_counted)) {
                (Act::Set(points), _) => points - sum,
                (Act::Add(change), _) => change,
                (Act::AcceptAnswers, Some((best, so_far))) if !self.is_held_back => best - so_far,
                _ => continue,
            };
            self.steps.push(Step { change, why: why.clone() });
            sum = sum + change;
        }
        let earned = sum.clamp(Points::ZERO, self.possible.max(self.earned.unwrap_or_default()));
        if earned != sum {
            let bound = if sum < earned { "no less" } else { "no more" };
            let why = format!("This line earns {bound} than {earned}.").into();
            self.steps.push(Step { change: earned - sum, why });
        }
        self.earned = self.earned.map(|_| earned);
        self.is_held_back &= !is_set;
    }
}
