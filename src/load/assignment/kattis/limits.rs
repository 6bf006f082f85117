//! A package's limits, and how its time limit is found where it states none.

use std::collections::BTreeSet;
use std::time::Duration;

use toml::Table;

use super::{Constants, Folder, PROBLEM_FILE, Problem, ProblemError, scalar};
use crate::common::error::{Result, Within};
use crate::common::files::MIB;
use crate::model::assignment::{CONFIG_FILE, LARGEST_OUTPUT};

const ACCEPTED: &str = "submissions/accepted/";
/// In MiB. The format calls these typical.
const USUAL_MEMORY: f64 = 2048.0;
const USUAL_OUTPUT: f64 = 8.0;

/// What the time limit is worked out from.
pub struct Timing {
    /// The paths of the accepted submissions, each a file or a folder.
    pub accepted: BTreeSet<String>,
    pub constants: Constants,
    multiplier: f64,
    /// In seconds.
    resolution: f64,
}

impl Timing {
    /// `None` unless the folder is a package that states no time limit and has accepted submissions.
    pub fn of(folder: &mut Folder) -> Result<Option<Self>> {
        if folder.find(CONFIG_FILE).is_some() {
            return Ok(None);
        }
        let Some(problem) = Problem::of(folder)? else { return Ok(None) };
        let accepted = accepted_submissions(folder);
        if stated_time(folder, &problem)?.is_some() || accepted.is_empty() {
            return Ok(None);
        }
        let limits = &problem.yaml["limits"];
        let multiplier = if problem.is_legacy() {
            number(limits, "time_multiplier")?.unwrap_or(5.0)
        } else {
            number(&limits["time_multipliers"], "ac_to_time_limit")?.unwrap_or(2.0)
        };
        let resolution = number(limits, "time_resolution")?.unwrap_or(1.0);
        Ok(Some(Self { accepted, constants: problem.constants, multiplier, resolution }))
    }

    /// In seconds. If the slowest accepted run takes 2.3 s, twice that is rounded up to 5.
    pub fn limit_for(&self, slowest: Duration) -> f64 {
        let steps = (slowest.as_secs_f64() * self.multiplier / self.resolution).ceil();
        steps.max(1.0) * self.resolution
    }
}

/// The `[limits]` table. What cannot be followed is added to `warnings`.
pub(super) fn table(
    folder: &mut Folder,
    problem: &Problem,
    warnings: &mut Vec<String>,
) -> Result<Table> {
    let stated = &problem.yaml["limits"];
    let memory = number(stated, "memory")?.unwrap_or(USUAL_MEMORY);
    let output = number(stated, "output")?.unwrap_or(USUAL_OUTPUT);
    let most_output = (LARGEST_OUTPUT / MIB) as f64;
    if output > most_output {
        warnings
            .push(format!("The output limit is {most_output} MiB, not the package's {output}."));
    }
    let mut table = Table::new();
    table.insert("memory".into(), memory.into());
    table.insert("output".into(), output.min(most_output).into());
    if let Some(time) = stated_time(folder, problem)? {
        table.insert("time".into(), time.into());
    } else if accepted_submissions(folder).is_empty() {
        warnings.push(format!(
            "The package has no time limit, and nothing in {ACCEPTED} to work one out from, so it \
             is 2 seconds. Set `time_limit` under `limits` in {PROBLEM_FILE}."
        ));
    }
    Ok(table)
}

fn stated_time(folder: &mut Folder, problem: &Problem) -> Result<Option<f64>> {
    if let Some(time) = number(&problem.yaml["limits"], "time_limit")? {
        return Ok(Some(time));
    }
    let Some(file) = folder.find(".timelimit") else { return Ok(None) };
    positive("the time limit", &folder.text(&file)?).map(Some).within(&file)
}

fn accepted_submissions(folder: &Folder) -> BTreeSet<String> {
    let inside =
        folder.names.iter().filter_map(|name| name.strip_prefix(ACCEPTED)?.split('/').next());
    inside.filter(|name| !name.starts_with('.')).map(|name| format!("{ACCEPTED}{name}")).collect()
}

fn number(map: &yaml_rust2::Yaml, key: &str) -> Result<Option<f64>> {
    let Some(text) = scalar(&map[key]) else { return Ok(None) };
    positive(&format!("`{key}`"), &text).map(Some).within(PROBLEM_FILE)
}

fn positive(what: &str, text: &str) -> Result<f64, ProblemError> {
    let number =
        text.trim().parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0);
    number.ok_or_else(|| {
        ProblemError::Invalid(format!("{what} is `{}`, not a number above 0", text.trim()))
    })
}
