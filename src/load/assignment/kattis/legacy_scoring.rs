//! A legacy scoring problem's groups, where the default grader adds up what each of them earns.

use std::collections::BTreeSet;

use yaml_rust2::Yaml;

use super::scoring::{Aggregation, Group, is_within, score, unsupported};
use super::{Problem, cases, scalar, words};
use crate::common::error::Result;
use crate::load::assignment::Folder;

/// What `testdata.yaml` says of one folder of `data`, with what it inherits.
struct Grading {
    path: String,
    flags: Vec<String>,
    stops_at_a_rejection: bool,
    accept_score: f64,
}

pub fn groups(folder: &mut Folder, problem: &Problem) -> Result<Vec<Group>> {
    if problem.is("score") {
        return unsupported("`validation: custom score`, whose scores have no maximum".into());
    }
    if scalar(&problem.yaml["grading"]["objective"]).as_deref() == Some("min") {
        return unsupported("`objective: min`".into());
    }
    let cases = cases::names(folder);
    let root = Grading::read("data", folder, problem)?;
    let has_samples = cases.iter().any(|case| is_within(case, "sample"));
    if has_samples && !root.has("ignore_sample") {
        return unsupported(
            "samples that earn points, since data/testdata.yaml has no `ignore_sample`".into(),
        );
    }
    let mut groups = Vec::new();
    for name in scored_folders(&cases, &Grading::read("data/secret", folder, problem)?)? {
        let grading = Grading::read(&format!("data/{name}"), folder, problem)?;
        let size = cases.iter().filter(|case| is_within(case, &name)).count();
        let (aggregation, max_score) = grading.outcome(size)?;
        let require_pass = Vec::from_iter(root.stops_at_a_rejection.then(|| "sample".into()));
        groups.push(Group { name, max_score: Some(max_score), aggregation, require_pass });
    }
    Ok(groups)
}

/// The folders of `secret`, or `secret` itself if it holds the cases.
fn scored_folders(cases: &[String], secret: &Grading) -> Result<BTreeSet<String>> {
    let secret_cases = cases.iter().filter(|case| is_within(case, "secret"));
    let folders: BTreeSet<String> =
        secret_cases.filter_map(|case| Some(case.rsplit_once('/')?.0.into())).collect();
    if folders.iter().all(|name| name == "secret") {
        return Ok(BTreeSet::from(["secret".into()]));
    }
    if folders.iter().any(|name| name.matches('/').count() != 1) {
        return unsupported("cases at several depths of data/secret".into());
    }
    if secret.mode() != "sum" || secret.stops_at_a_rejection || !secret.accepts_in_part() {
        return unsupported(
            "groups that are not simply added up, which takes `on_reject: continue` and \
             `accept_if_any_accepted` in data/secret/testdata.yaml"
                .into(),
        );
    }
    Ok(folders)
}

impl Grading {
    fn read(path: &str, folder: &mut Folder, problem: &Problem) -> Result<Self> {
        let mut nearest_first = Vec::new();
        for (end, _) in format!("{path}/").rmatch_indices('/') {
            nearest_first.push(problem.read(folder, &format!("{}/testdata.yaml", &path[..end]))?);
        }
        let setting = |key: &str| -> Option<&Yaml> {
            nearest_first.iter().map(|settings| &settings[key]).find(|value| !value.is_badvalue())
        };
        let number = |key: &str, usual: f64| {
            setting(key).map_or(Ok(usual), |value| score(value, &format!("`{key}` of {path}")))
        };
        if setting("grading").and_then(Yaml::as_str) == Some("custom") {
            return unsupported(format!("a custom grader for {path}"));
        }
        if number("reject_score", 0.0)? != 0.0 {
            return unsupported(format!("a `reject_score` for {path}"));
        }
        Ok(Self {
            path: path.into(),
            flags: setting("grader_flags").map(words).unwrap_or_default(),
            stops_at_a_rejection: setting("on_reject").and_then(Yaml::as_str) != Some("continue"),
            accept_score: number("accept_score", 1.0)?,
        })
    }

    fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|given| given == flag)
    }

    /// Of flags that conflict, the last counts. The first of `choices` is the default.
    fn last_of(&self, choices: &[&'static str]) -> &str {
        let given = self.flags.iter().rfind(|flag| choices.contains(&flag.as_str()));
        given.map_or(choices[0], String::as_str)
    }

    fn mode(&self) -> &str {
        self.last_of(&["sum", "avg", "min", "max"])
    }

    /// Whether the folder keeps a score when some of it fails. A rejected folder has none.
    fn accepts_in_part(&self) -> bool {
        self.has("accept_if_any_accepted")
            || self.last_of(&["worst_error", "first_error", "always_accept"]) == "always_accept"
    }

    /// How a folder of `size` cases is scored, and the most that it earns.
    fn outcome(&self, size: usize) -> Result<(Aggregation, f64)> {
        let mode = self.mode();
        let most = if mode == "sum" { self.accept_score * size as f64 } else { self.accept_score };
        if mode == "min" {
            return Ok((Aggregation::Min, most));
        }
        if !self.accepts_in_part() {
            return Ok((Aggregation::PassFail, most));
        }
        if mode == "max" {
            return unsupported(format!("the grader flag `max` for {}", self.path));
        }
        if self.stops_at_a_rejection {
            return unsupported(format!(
                "a partial score with `on_reject: break` for {}",
                self.path
            ));
        }
        Ok((Aggregation::Sum, most))
    }
}
