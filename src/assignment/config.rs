//! `assignment.toml`, key by key.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::compare::{Prompt, Rules};
use crate::error::{Result, Trouble, did_you_mean};
use crate::explore::Template;
use crate::files::MIB;
use crate::rubric::Line;
use crate::submission::{Clues, LanguageConfig};
use crate::text;

pub const FILE_NAME: &str = "assignment.toml";
const NEWEST_FORMAT: i64 = 1;
pub const LARGEST_OUTPUT: u64 = 16 * MIB;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    format: Option<i64>,
    pub name: Option<String>,
    pub title: String,
    pub description: String,
    pub reference: Option<String>,
    pub checker: Option<String>,
    pub validator: Option<String>,
    pub validator_flags: Vec<String>,
    pub prompts: Vec<Prompt>,
    pub total: Option<crate::points::Points>,
    /// Written into a student's bundle: how many cases were left out of it.
    pub withheld_cases: usize,
    pub limits: LimitsConfig,
    pub compare: Rules,
    pub case: Vec<CaseConfig>,
    pub rubric: Vec<Line>,
    pub explore: ExploreConfig,
    pub language: BTreeMap<String, LanguageConfig>,
    pub detect: Clues,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LimitsConfig {
    pub time: f64,
    pub memory: f64,
    pub output: f64,
}

impl Default for LimitsConfig {
    fn default() -> Self {
        Self { time: 2.0, memory: 512.0, output: 1.0 }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CaseConfig {
    pub name: String,
    #[serde(default)]
    pub description: String,
    pub hidden: Option<bool>,
    #[serde(default)]
    pub args: Vec<String>,
    #[serde(default)]
    pub files: Vec<String>,
    pub compare: Option<Rules>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ExploreConfig {
    pub input: Option<Template>,
    pub generator: Option<String>,
}

impl Config {
    pub fn parse(source: &str) -> Result<Self> {
        let parsed = toml::from_str::<Self>(source);
        // A newer format may have keys that we do not know, so it is looked for first.
        let format = match &parsed {
            Ok(config) => config.format,
            Err(_) => source
                .parse::<toml::Table>()
                .ok()
                .and_then(|table| table.get("format")?.as_integer()),
        };
        match format.unwrap_or(1) {
            1..=NEWEST_FORMAT => {}
            ..1 => {
                return Err(Trouble::new(
                    "`format` is below 1",
                    "write format = 1, or leave it out",
                ));
            }
            newer => {
                return Err(Trouble::new(
                    format!(
                        "{FILE_NAME} has format {newer}, and this difftester reads up to {NEWEST_FORMAT}"
                    ),
                    "upgrade difftester",
                ));
            }
        }
        let config = parsed.map_err(|error| explain(&error, source))?;
        config.validate().map_err(|trouble| trouble.within(FILE_NAME))?;
        Ok(config)
    }

    fn validate(&self) -> Result<()> {
        let ranges = [
            ("time", self.limits.time, 0.01, 3600.0, "seconds"),
            ("memory", self.limits.memory, 1.0, 1_048_576.0, "MiB"),
            ("output", self.limits.output, 0.001, (LARGEST_OUTPUT / MIB) as f64, "MiB"),
        ];
        for (key, value, least, most, unit) in ranges {
            if !(least..=most).contains(&value) {
                return Err(Trouble::new(
                    format!("the limit `{key} = {value}` is out of range"),
                    format!("give {least} to {most} {unit}"),
                ));
            }
        }
        let rivals = [
            (self.checker.is_some() && self.validator.is_some(), "`checker` and `validator`"),
            (
                self.explore.input.is_some() && self.explore.generator.is_some(),
                "`input` and `generator` in [explore]",
            ),
        ];
        if let Some((_, keys)) = rivals.iter().find(|(both, _)| *both) {
            return Err(Trouble::new(format!("{keys} are both given"), "keep one of them"));
        }
        if self.prompts.iter().any(Prompt::is_empty) {
            return Err(Trouble::new(
                "one of the `prompts` is empty",
                "give the prompt's text, or take it out",
            ));
        }
        let of_cases = self.case.iter().filter_map(|case| case.compare.as_ref());
        let of_lines = self.rubric.iter().filter_map(|line| line.compare.as_ref());
        Ok(of_cases.chain(of_lines).chain([&self.compare]).try_for_each(Rules::validate)?)
    }
}

/// Shows the line, and for an unknown key or value the nearest known one.
fn explain(error: &toml::de::Error, source: &str) -> Trouble {
    let message = error.message().trim();
    let mut names = message.split('`').skip(1).step_by(2);
    let (message, cure) = match names.next().filter(|_| message.starts_with("unknown field") || message.starts_with("unknown variant")) {
        Some(unknown) => {
            let known: Vec<&str> = names.collect();
            let what = if message.starts_with("unknown field") { "key" } else { "name" };
            let guess = did_you_mean(unknown, known.iter().copied());
            (format!("unknown {what} `{unknown}`"), format!("{guess}Known here: {}", known.join(", ")))
        }
        None => (message.to_owned(), "mend that line. Text needs plain quotes, and a backslash needs 'single quotes' around it".into()),
    };
    let start = source.floor_char_boundary(error.span().map_or(0, |span| span.start));
    let number = source[..start].matches('\n').count() + 1;
    let line = text::clipped(source.lines().nth(number - 1).unwrap_or_default(), 160);
    Trouble::new(format!("{FILE_NAME}, line {number}: {message}\n{number:>5} | {line}"), cure)
}
