//! A scoring problem's test groups, as rubric lines. Samples earn nothing.

use std::collections::BTreeSet;

use miette::Diagnostic;
use toml::Table;
use yaml_rust2::Yaml;

use super::{Problem, ProblemError, cases, scalar, words};
use crate::common::error::Result;
use crate::common::text::listed;
use crate::load::assignment::Folder;

const GROUP_FILE: &str = "test_group.yaml";
const KNOWN_KEYS: [&str; 10] = [
    "max_score",
    "score_aggregation",
    "require_pass",
    "args",
    "input_validator_args",
    "output_validator_args",
    "input_visualizer_args",
    "output_visualizer_args",
    "full_feedback",
    "hint",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Aggregation {
    PassFail,
    Sum,
    Min,
}

/// `secret`, or one of the groups in it.
pub struct Group {
    pub name: String,
    /// `None` if it is unbounded.
    pub max_score: Option<f64>,
    pub aggregation: Aggregation,
    /// Other groups, or `sample`.
    pub require_pass: Vec<String>,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("this package's scoring uses {0}, which is not supported")]
#[diagnostic(help(
    "change that, or take `scoring` out of `type` in problem.yaml: the cases then share the points \
     equally"
))]
struct UnsupportedScoring(String);

pub fn unsupported<T>(what: String) -> Result<T> {
    Err(UnsupportedScoring(what).into())
}

fn invalid<T>(what: String) -> Result<T> {
    Err(ProblemError::Invalid(what).into())
}

/// The groups whose scores add up to that of the submission, in the format of 2025-09.
pub fn groups(folder: &mut Folder, problem: &Problem) -> Result<Vec<Group>> {
    let secret = Group::read("secret", folder, problem)?;
    let mut groups = Vec::new();
    for name in group_names(folder)? {
        groups.push(Group::read(&name, folder, problem)?);
    }
    if groups.is_empty() || secret.aggregation == Aggregation::PassFail {
        return Ok(vec![secret]);
    }
    let mut scores = Vec::new();
    for group in &mut groups {
        scores.push(group.points()?);
        group.require_pass.extend_from_slice(&secret.require_pass);
    }
    if secret.aggregation == Aggregation::Min {
        if groups.iter().any(|group| group.aggregation != Aggregation::PassFail) {
            return unsupported("a `min` over groups that give partial scores".into());
        }
        // One failed group makes the minimum 0, so all of them count as one.
        let needs_sample =
            groups.iter().flat_map(|group| &group.require_pass).find(|name| *name == "sample");
        return Ok(vec![Group {
            max_score: scores.into_iter().reduce(f64::min),
            aggregation: Aggregation::PassFail,
            require_pass: Vec::from_iter(needs_sample.cloned()),
            ..secret
        }]);
    }
    let sum: f64 = scores.iter().sum();
    if let Some(most) = secret.max_score.filter(|most| sum > most + 1e-9) {
        return invalid(format!(
            "the groups add up to {sum}, and `max_score` for data/secret/{GROUP_FILE} is {most}"
        ));
    }
    Ok(groups)
}

/// A folder of `secret` is a group only if it has a `test_group.yaml`. Any other just holds cases.
fn group_names(folder: &Folder) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for path in folder.names.iter().filter(|path| path.starts_with("data/")) {
        if path.ends_with("/testdata.yaml") {
            return unsupported(format!("{path}, from an older version of the format"));
        }
        match path.split('/').collect::<Vec<_>>()[1..] {
            ["secret", group, GROUP_FILE] => _ = names.insert(format!("secret/{group}")),
            ["secret", _, _, .., GROUP_FILE] => {
                return invalid(format!("{path} makes a group inside a folder of data/secret"));
            }
            _ => {}
        }
    }
    let is_in_a_group = |case: &str| names.iter().any(|group| is_within(case, group));
    let mut secret_cases =
        cases::names(folder).into_iter().filter(|case| is_within(case, "secret"));
    match secret_cases.find(|case| !names.is_empty() && !is_in_a_group(case)) {
        Some(case) => invalid(format!(
            "data/secret has groups, and the case {case} is in none: a group is a folder with a {GROUP_FILE}"
        )),
        None => Ok(names),
    }
}

pub fn is_within(case: &str, group: &str) -> bool {
    case.strip_prefix(group).is_some_and(|rest| rest.starts_with('/'))
}

impl Group {
    fn read(name: &str, folder: &mut Folder, problem: &Problem) -> Result<Self> {
        let file = format!("data/{name}/{GROUP_FILE}");
        let settings = problem.read(folder, &file)?;
        let mut keys = settings.as_hash().into_iter().flatten().filter_map(|(key, _)| key.as_str());
        // A key that is misspelled, or is from a draft of the format, was meant to change the score.
        if let Some(key) = keys.find(|key| !KNOWN_KEYS.contains(key)) {
            return unsupported(format!("the key `{key}` in {file}"));
        }
        let is_secret = name == "secret";
        let aggregation = match scalar(&settings["score_aggregation"]).as_deref() {
            None if is_secret => Aggregation::Sum,
            None | Some("pass-fail") => Aggregation::PassFail,
            Some("sum") => Aggregation::Sum,
            Some("min") => Aggregation::Min,
            Some(other) => return unsupported(format!("`score_aggregation: {other}` in {file}")),
        };
        let max_score = match scalar(&settings["max_score"]).as_deref() {
            None => is_secret.then_some(100.0),
            Some("unbounded") => None,
            Some(_) => Some(score(&settings["max_score"], &format!("`max_score` in {file}"))?),
        };
        let require_pass = words(&settings["require_pass"]);
        Ok(Self { name: name.into(), max_score, aggregation, require_pass })
    }

    fn points(&self) -> Result<f64> {
        match self.max_score {
            Some(points) => Ok(points),
            None => unsupported(format!(
                "an unbounded score, since data/{} has no `max_score`",
                self.name
            )),
        }
    }

    /// A group that is not run counts as failed, so what a required group requires is required too.
    fn all_required<'a>(&'a self, groups: &'a [Self]) -> Result<BTreeSet<&'a str>> {
        let mut required = BTreeSet::new();
        let mut waiting = Vec::from_iter(&self.require_pass);
        while let Some(name) = waiting.pop() {
            if !required.insert(name.as_str()) || name == "sample" {
                continue;
            }
            match groups.iter().find(|group| group.name == *name) {
                Some(group) if group.name != self.name => waiting.extend(&group.require_pass),
                Some(_) => return invalid(format!("`require_pass` makes {name} require itself")),
                None => {
                    return invalid(format!(
                        "`require_pass` names `{name}`, which is not `sample` or a group such as `secret/group1`"
                    ));
                }
            }
        }
        Ok(required)
    }
}

/// `what` names the value in an error.
pub fn score(value: &Yaml, what: &str) -> Result<f64> {
    let number = scalar(value).and_then(|text| text.parse().ok());
    match number.filter(|number: &f64| number.is_finite() && *number >= 0.0) {
        Some(number) => Ok(number),
        None => invalid(format!("{what} is not a number from 0 up")),
    }
}

/// A `[[rubric]]` table for each group.
pub fn rubric(groups: &[Group], cases: &[String]) -> Result<Vec<Table>> {
    let has_cases = |group: &str| cases.iter().any(|case| is_within(case, group));
    let mut lines = Vec::new();
    for group in groups {
        if !has_cases(&group.name) {
            return invalid(format!("data/{} has no test case", group.name));
        }
        let mut required = Vec::from_iter(group.all_required(groups)?);
        required.retain(|name| has_cases(name));
        let patterns = Vec::from_iter(required.iter().map(|name| format!("{name}/*")));
        let test_group = Table::from_iter([
            ("require_pass".into(), patterns.into()),
            ("validator_scores".into(), (group.aggregation != Aggregation::PassFail).into()),
        ]);
        let mut line = Table::from_iter([
            ("id".into(), group.name.as_str().into()),
            ("points".into(), group.points()?.into()),
            ("cases".into(), vec![format!("{}/*", group.name)].into()),
            ("per_case".into(), (group.aggregation == Aggregation::Sum).into()),
            ("test_group".into(), test_group.into()),
        ]);
        if !required.is_empty() {
            let description = format!("Counts only if every case of {} passes.", listed(&required));
            line.insert("description".into(), description.into());
        }
        lines.push(line);
    }
    Ok(lines)
}
