//! From results to points.

mod scorecard;

use serde::Deserialize;

pub use self::scorecard::{LineScore, Reason, Scorecard};
use crate::assignment::Case;
use crate::compare::Rules;
use crate::error::{Result, Trouble, did_you_mean};
use crate::pattern::Pattern;
use crate::points::Points;
use crate::style;
use crate::text::listed;

/// The one line of an assignment that has no rubric.
const DEFAULT_LINE: &str = "cases";

pub struct Rubric {
    pub lines: Vec<Line>,
}

/// A `[[rubric]]` table.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    pub id: String,
    pub points: Points,
    #[serde(default)]
    pub description: String,
    pub cases: Option<Vec<String>>,
    pub compare: Option<Rules>,
    #[serde(default)]
    pub per_case: bool,
    #[serde(default)]
    pub checker: bool,
    #[serde(default)]
    pub style: Vec<style::Rule>,
    #[serde(default)]
    pub bonus: bool,
    pub requires: Option<Gate>,
}

/// A line counts only when some earlier lines reach so many points, or any at all.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gate {
    lines: Vec<String>,
    at_least: Option<Points>,
}

impl Gate {
    fn opens_at(&self, earned: Points) -> bool {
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

impl Line {
    pub fn is_style(&self) -> bool {
        !self.style.is_empty()
    }

    pub fn covers(&self, case: &str) -> bool {
        self.cases.as_ref().is_none_or(|names| names.iter().any(|name| names_case(name, case)))
    }

    fn validate(
        &self,
        earlier: &[Self],
        cases: &[Case],
        has_checker: bool,
        is_bundle: bool,
    ) -> Result<()> {
        let refuse = |cause: &str, cure: &str| Err(Trouble::new(cause, cure));
        let is_by_cases = self.cases.is_some() || self.compare.is_some() || self.per_case;
        if self.id.trim().is_empty()
            || earlier.iter().any(|line| line.id.eq_ignore_ascii_case(&self.id))
        {
            return refuse("its id is empty, or is used twice", "give each line an id of its own");
        }
        if self.points < Points::ZERO || self.style.iter().any(|rule| rule.penalty < Points::ZERO) {
            return refuse(
                "it has negative points",
                "write points, and penalties too, without a minus sign",
            );
        }
        if usize::from(is_by_cases) + usize::from(self.checker) + usize::from(self.is_style()) > 1 {
            return refuse(
                "it is earned in more than one way",
                "keep one of `cases` (with `compare` and `per_case`), `checker` and `style`",
            );
        }
        if self.checker && !has_checker {
            return refuse(
                "it is scored by the checker, and there is none",
                "name one at the top: checker = \"check.py\"",
            );
        }
        for name in self.cases.iter().flatten().filter(|_| !is_bundle && !cases.is_empty()) {
            if !cases.iter().any(|case| names_case(name, &case.name)) {
                let guess = did_you_mean(name, cases.iter().map(|case| case.name.as_str()));
                return refuse(
                    &format!("`{name}` names no case"),
                    &format!("{guess}A `*` stands for any text"),
                );
            }
        }
        if self.cases.as_ref().is_some_and(Vec::is_empty) && !is_bundle {
            return refuse(
                "its list of cases is empty",
                "name some cases, or leave `cases` out to mean all of them",
            );
        }
        for id in self.requires.iter().flat_map(|gate| &gate.lines) {
            if !earlier.iter().any(|line| line.id == *id) {
                let guess = did_you_mean(id, earlier.iter().map(|line| line.id.as_str()));
                return refuse(
                    &format!("it requires `{id}`, which is not an earlier line"),
                    &format!("{guess}Put required lines first"),
                );
            }
        }
        Ok(self.style.iter().try_for_each(style::Rule::validate)?)
    }
}

fn names_case(name: &str, case: &str) -> bool {
    let wildcard = || Pattern::new(&name.replace('{', "{{").replace('*', "{any}"));
    name == case || (name.contains('*') && wildcard().is_ok_and(|pattern| pattern.matches(case)))
}

impl Rubric {
    /// In a student's bundle, a line may name cases that were withheld.
    pub fn new(
        mut lines: Vec<Line>,
        total: Option<Points>,
        cases: &[Case],
        has_checker: bool,
        is_bundle: bool,
    ) -> Result<Self> {
        for (index, line) in lines.iter().enumerate() {
            let checked = line.validate(&lines[..index], cases, has_checker, is_bundle);
            checked
                .map_err(|trouble| trouble.within(format_args!("the rubric line `{}`", line.id)))?;
        }
        if lines.is_empty() {
            lines.push(Line {
                id: DEFAULT_LINE.into(),
                points: total.unwrap_or(Points::whole(100)),
                description: "The cases share the points equally.".into(),
                cases: None,
                compare: None,
                per_case: true,
                checker: false,
                style: Vec::new(),
                bonus: false,
                requires: None,
            });
        }
        let rubric = Self { lines };
        match total.filter(|&total| total != rubric.possible()) {
            Some(total) => Err(Trouble::new(
                format!(
                    "the rubric's lines add up to {}, and `total` is {total}",
                    rubric.possible()
                ),
                "correct the one or the other. A bonus line is not counted",
            )),
            None => Ok(rubric),
        }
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
