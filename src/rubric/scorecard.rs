//! One submission's points, line by line.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use super::{Gate, Line};
use crate::points::Points;
use crate::style::{Finding, Inspection};

#[derive(Clone, Debug, Serialize)]
pub struct Scorecard {
    pub score: Score,
    #[serde(rename = "rubric")]
    pub lines: Vec<LineScore>,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Score {
    pub earned: Points,
    pub possible: Points,
}

#[derive(Clone, Debug, Serialize)]
pub struct LineScore {
    pub id: String,
    /// `None` when the line could not be assessed.
    pub earned: Option<Points>,
    pub possible: Points,
    pub bonus: bool,
    pub reasons: Vec<Reason>,
    pub overridden: bool,
    #[serde(skip)]
    pub is_style: bool,
    /// The style rules that cost points, each with its penalty.
    #[serde(skip)]
    pub broken_rules: Vec<String>,
    #[serde(skip)]
    is_held_back: bool,
    /// What the line earns if it counts, and why. An override may yet open its gate.
    #[serde(skip)]
    merit: (Option<Points>, Vec<Reason>),
    #[serde(skip)]
    gate: Option<Gate>,
}

/// Why points were lost, and the case that shows it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reason {
    pub message: String,
    pub case: Option<String>,
}

impl Reason {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), case: None }
    }

    pub fn in_case(message: impl Into<String>, case: &str) -> Self {
        Self { message: message.into(), case: Some(case.into()) }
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

impl Serialize for Reason {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.earned, self.possible)
    }
}

impl LineScore {
    pub fn new(line: &Line, earned: Option<Points>, reasons: Vec<Reason>) -> Self {
        Self {
            id: line.id.clone(),
            earned,
            possible: line.points,
            bonus: line.bonus,
            reasons: Vec::new(),
            overridden: false,
            is_style: line.is_style(),
            broken_rules: Vec::new(),
            is_held_back: false,
            merit: (earned, reasons),
            gate: line.requires.clone(),
        }
    }

    pub fn unassessed(line: &Line, why: &str) -> Self {
        Self::new(line, None, vec![Reason::new(format!("Not assessed: {why}."))])
    }

    /// `outcomes` has, for each case that the line covers, why it failed, if it did.
    pub fn from_cases(line: &Line, outcomes: Vec<Option<Reason>>) -> Self {
        const MOST_REASONS: usize = 5;
        let count = outcomes.len();
        let mut reasons: Vec<Reason> = outcomes.into_iter().flatten().collect();
        let passed = count - reasons.len();
        if count == 0 {
            return Self::unassessed(line, "none of the cases here shows it");
        }
        if reasons.len() > MOST_REASONS {
            let more = reasons.split_off(MOST_REASONS - 1).len();
            reasons.push(Reason::new(format!("{more} more cases fail.")));
        }
        let share = if line.per_case || passed == count { passed } else { 0 };
        Self::new(line, Some(line.points.share(share, count)), reasons)
    }

    /// A penalty applies once, however often its rule is broken.
    pub fn from_style(line: &Line, inspection: &Inspection, findings: &mut Vec<Finding>) -> Self {
        let checked: Option<Vec<Vec<Finding>>> =
            line.style.iter().map(|rule| inspection.check(rule)).collect();
        let Some(checked) = checked else {
            return Self::unassessed(line, "it needs source in C, C++, Python or Java");
        };
        let (mut earned, mut reasons, mut broken_rules) = (line.points, Vec::new(), Vec::new());
        for (rule, found) in line.style.iter().zip(checked) {
            if let Some(first) =
                found.iter().find(|finding| !finding.review && rule.penalty > Points::ZERO)
            {
                earned = (earned - rule.penalty).max(Points::ZERO);
                broken_rules.push(format!("-{} for {}", rule.penalty, rule.id()));
                let Finding { file, line, message, .. } = first;
                reasons.push(Reason::new(format!(
                    "-{}: {message} ({file}:{line}, {})",
                    rule.penalty,
                    rule.id()
                )));
            }
            findings.extend(found);
        }
        Self { broken_rules, ..Self::new(line, Some(earned), reasons) }
    }

    /// Whether it was assessed, and the lines that it requires have earned enough.
    pub fn counts(&self) -> bool {
        self.earned.is_some() && !self.is_held_back
    }

    pub fn is_full(&self) -> bool {
        self.earned == Some(self.possible)
    }
}

impl Scorecard {
    pub fn new(lines: Vec<LineScore>, findings: Vec<Finding>) -> Self {
        let mut card = Self { score: Score::default(), lines, findings };
        card.settle();
        card
    }

    /// The instructor's word is last, whatever the line's gate says.
    pub fn set_line(&mut self, id: &str, points: Points, comment: &str) {
        for line in self.lines.iter_mut().filter(|line| line.id == id) {
            let reason = match comment.trim() {
                "" => "Set by your instructor.".into(),
                comment => format!("Set by your instructor: {comment}"),
            };
            line.merit = (Some(points), vec![Reason::new(reason)]);
            (line.gate, line.overridden) = (None, true);
        }
        self.settle();
    }

    pub fn change_reasons(&mut self, change: impl Fn(&mut Reason)) {
        self.lines.iter_mut().flat_map(|line| &mut line.merit.1).for_each(change);
        self.settle();
    }

    fn settle(&mut self) {
        for index in 0..self.lines.len() {
            let (earlier, later) = self.lines.split_at_mut(index);
            let line = &mut later[0];
            (line.earned, line.reasons) = line.merit.clone();
            line.is_held_back = false;
            let Some(gate) = line.gate.as_ref().filter(|_| line.earned.is_some()) else {
                continue;
            };
            // A line that could not be assessed is not held against the ones that need it.
            let required = earlier.iter().filter(|other| gate.lines.contains(&other.id));
            if !gate.opens_at(required.map(|other| other.earned.unwrap_or(other.possible)).sum()) {
                (line.earned, line.is_held_back) = (Some(Points::ZERO), true);
                line.reasons = vec![Reason::new(format!("This {}.", gate.describe()))];
            }
        }
        let assessed = || self.lines.iter().filter(|line| line.earned.is_some());
        self.score = Score {
            earned: assessed().filter_map(|line| line.earned).sum(),
            possible: assessed().filter(|line| !line.bonus).map(|line| line.possible).sum(),
        };
    }

    pub fn unassessed(&self) -> impl Iterator<Item = &LineScore> {
        self.lines.iter().filter(|line| line.earned.is_none())
    }
}
