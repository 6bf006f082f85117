//! What each line of a grade is worth, and what earns it.

use serde::{Deserialize, Serialize};

use crate::common::pattern::Pattern;
use crate::common::points::Points;
use crate::common::text::listed;
use crate::model::assignment::{Part, Regions, Rules, StyleRule};

pub struct Rubric {
    pub lines: Vec<RubricLine>,
    pub regions: Regions,
}

/// A `[[rubric]]` table.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RubricLine {
    pub id: String,
    pub points: Points,
    #[serde(default)]
    pub description: String,
    pub cases: Option<Vec<CaseNames>>,
    pub compare: Option<Rules>,
    pub judge: Option<Aspect>,
    #[serde(default)]
    pub per_case: bool,
    #[serde(default)]
    pub checker: bool,
    #[serde(default)]
    pub style: Vec<StyleRule>,
    #[serde(default)]
    pub part: Vec<Part>,
    #[serde(default)]
    pub bonus: bool,
    pub requires: Option<Gate>,
    pub test_group: Option<TestGroup>,
}

/// What a test group of a Kattis package has besides its cases and its points.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TestGroup {
    /// If one of these cases fails, the line earns nothing.
    pub require_pass: Vec<CaseNames>,
    /// Whether the validator may give an accepted case less than all of its points.
    pub validator_scores: bool,
}

/// What a line is about, where that is not a passed case.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aspect {
    Answers,
    Presentation,
    Memory,
    Person,
}

/// The name of a case, in which `*` is any text.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "String")]
pub struct CaseNames {
    pub written: String,
    pattern: Pattern,
}

impl From<String> for CaseNames {
    fn from(written: String) -> Self {
        Self { pattern: Pattern::with_stars(&written), written }
    }
}

impl CaseNames {
    pub fn include(&self, case: &str) -> bool {
        self.pattern.matches(case)
    }
}

/// A line counts only when some earlier lines reach so many points, or any at all.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gate {
    pub lines: Vec<String>,
    #[serde(serialize_with = "crate::common::points::exact::serialize")]
    at_least: Option<Points>,
}

impl Gate {
    /// It opens when these lines earn anything.
    pub fn of(lines: Vec<String>) -> Self {
        Self { lines, at_least: None }
    }

    pub fn opens_at(&self, earned: Points) -> bool {
        self.at_least.map_or(earned > Points::ZERO, |least| earned >= least)
    }

    pub fn describe(&self) -> String {
        let (lines, verb) = match self.lines.as_slice() {
            [only] => (only.clone(), "earns"),
            [first, _, _, .., last] => (format!("the lines {first} to {last}"), "earn"),
            few => (listed(few), "earn"),
        };
        let amount = self.at_least.map_or("something".into(), |least| format!("at least {least}"));
        format!("counts only when {lines} {verb} {amount}")
    }
}

impl RubricLine {
    pub fn is_style(&self) -> bool {
        !self.style.is_empty()
    }

    pub fn is_for_a_person(&self) -> bool {
        self.judge == Some(Aspect::Person)
    }

    /// Whether it is earned by passing cases, and by nothing else.
    pub fn is_plain(&self) -> bool {
        self.judge.is_none()
            && self.compare.is_none()
            && self.part.is_empty()
            && !self.checker
            && !self.is_style()
    }

    pub fn covers(&self, case: &str) -> bool {
        if !self.part.is_empty() {
            return self.part.iter().any(|part| part.covers(case));
        }
        let names_it = |names: &Vec<CaseNames>| names.iter().any(|name| name.include(case));
        !self.is_for_a_person() && self.cases.as_ref().is_none_or(names_it)
    }
}

impl Rubric {
    /// Whether some line tells this case's answers from its presentation.
    pub fn is_fair_to(&self, case: &str) -> bool {
        let is_fair = |line: &&RubricLine| line.judge.is_some_and(|it| it != Aspect::Memory);
        self.lines.iter().filter(is_fair).any(|line| line.covers(case))
    }

    pub fn possible(&self) -> Points {
        self.lines.iter().filter(|line| !line.bonus).map(|line| line.points).sum()
    }

    /// Lines whose points cannot be had, or cannot be lost, as they are written.
    pub fn oddities(&self) -> Vec<String> {
        let mut found = Vec::new();
        for line in &self.lines {
            let required = self
                .lines
                .iter()
                .filter(|other| line.requires.iter().any(|gate| gate.lines.contains(&other.id)));
            let reachable: Points = required.map(|other| other.points).sum();
            if line.requires.as_ref().is_some_and(|gate| !gate.opens_at(reachable)) {
                found.push(format!(
                    "`{}` can never count: the lines it requires are worth only {reachable}",
                    line.id
                ));
            }
            if let Some(rule) = line.style.iter().find(|rule| rule.penalty > line.points) {
                found.push(format!(
                    "`{}` is worth {}, less than the penalty of its rule {}",
                    line.id,
                    line.points,
                    rule.id()
                ));
            }
        }
        found
    }
}
