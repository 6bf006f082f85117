//! One submission's points, line by line.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Act, Finding, LineScore, Place, Reason, Why};
use crate::common::points::{Points, exact};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scorecard {
    pub score: Score,
    pub lines: Vec<LineScore>,
    pub findings: Vec<Finding>,
    #[serde(skip)]
    pub penalties: Vec<Penalty>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Score {
    #[serde(with = "exact")]
    pub earned: Points,
    #[serde(with = "exact")]
    pub possible: Points,
}

/// Points off the total, as a line of their own.
#[derive(Clone, Debug, Serialize)]
pub struct Penalty {
    pub id: &'static str,
    pub points: Points,
    pub reason: String,
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.earned, self.possible)
    }
}

impl Penalty {
    /// "-2.5", or "0" where nothing was left to take.
    pub fn change(&self) -> String {
        if self.points == Points::ZERO { "0".into() } else { format!("-{}", self.points) }
    }
}

impl Scorecard {
    pub fn new(lines: Vec<LineScore>, findings: Vec<Finding>) -> Self {
        let mut card = Self { score: Score::default(), lines, findings, penalties: Vec::new() };
        card.settle();
        card
    }

    pub fn line(&self, id: &str) -> Option<&LineScore> {
        self.lines.iter().find(|line| line.id == id)
    }

    /// Acts count in the order in which they are given.
    pub fn act(&mut self, id: &str, act: Act, why: impl Into<Why>) {
        if let Some(line) = self.lines.iter_mut().find(|line| line.id == id) {
            line.act(act, why.into());
        }
        self.settle();
    }

    /// Scores the style lines anew, on the findings that a person has left.
    pub fn keep_findings(&mut self, findings: Vec<Finding>) {
        for line in self.lines.iter_mut().filter(|it| it.is_style && it.earned.is_some()) {
            let before = line.broken_rules.clone();
            line.charge_for(&findings);
            line.overridden |= line.broken_rules != before;
        }
        self.findings = findings;
        self.settle();
    }

    /// Comes after every act. It never takes more than is left.
    pub fn penalise(&mut self, id: &'static str, points: Points, mut reason: String) {
        if points > self.score.earned {
            reason += &format!(" Of those {points}, only {} were left to take.", self.score.earned);
        }
        self.penalties.push(Penalty { id, points: points.min(self.score.earned), reason });
        self.settle();
    }

    pub fn change_reasons(&mut self, change: impl Fn(&mut Reason)) {
        self.lines.iter_mut().flat_map(LineScore::machine_reasons).for_each(change);
        self.settle();
    }

    pub fn change_reasons_of(&mut self, id: &str, change: impl Fn(&mut Reason)) {
        let lines = self.lines.iter_mut().filter(|line| line.id == id);
        lines.flat_map(LineScore::machine_reasons).for_each(change);
        self.settle();
    }

    /// For comments whose lines a mend, or new code, has moved.
    pub fn move_places(&mut self, change: impl Fn(&mut Place)) {
        self.lines.iter_mut().flat_map(LineScore::places).for_each(change);
        self.settle();
    }

    fn settle(&mut self) {
        for index in 0..self.lines.len() {
            let (earlier, later) = self.lines.split_at_mut(index);
            later[0].settle(earlier);
        }
        let assessed = || self.lines.iter().filter(|line| line.earned.is_some());
        let taken: Points = self.penalties.iter().map(|it| it.points).sum();
        self.score = Score {
            earned: assessed().filter_map(|line| line.earned).sum::<Points>() - taken,
            possible: assessed().filter(|line| !line.bonus).map(|line| line.possible).sum(),
        };
    }

    /// The lines that a person has to settle before there is a grade.
    pub fn open_lines(&self, with_style: bool) -> impl Iterator<Item = &LineScore> {
        let is_open =
            |line: &&LineScore| line.earned.is_none() || (line.doubt.is_some() && line.counts());
        self.lines.iter().filter(is_open).filter(move |line| with_style || !line.is_style)
    }

    pub fn unassessed(&self) -> impl Iterator<Item = &LineScore> {
        self.lines.iter().filter(|line| line.earned.is_none())
    }
}
