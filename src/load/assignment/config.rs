//! `assignment.toml`, key by key.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use miette::Diagnostic;
use serde::Deserialize;

use crate::common::error::{Result, Within};
use crate::common::files::MIB;
use crate::common::one_or_several::one_or_several;
use crate::common::pattern::Pattern;
use crate::common::text;
use crate::common::text::did_you_mean;
use crate::judge::style;
use crate::model::assignment::{
    CONFIG_FILE, Clues, ExitCode, LARGEST_OUTPUT, Regions, RubricLine, Rules, StatedLimits,
    Template,
};
use crate::model::language::LanguageConfig;
use crate::model::observation::Notes;
use crate::model::transcript::Prompt;

const NEWEST_FORMAT: i64 = 1;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    #[serde(skip)]
    pub text: String,
    format: Option<i64>,
    pub name: Option<String>,
    pub title: String,
    pub description: String,
    pub reference: Option<String>,
    pub checker: Option<String>,
    pub validator: Option<String>,
    pub interactor: Option<String>,
    pub validator_flags: Vec<String>,
    pub provide: Vec<String>,
    pub seed: Option<u32>,
    pub call_language: Option<String>,
    pub defines: BTreeSet<String>,
    pub crlf: bool,
    #[serde(deserialize_with = "one_or_several")]
    pub prompts: Vec<Prompt>,
    pub scoring: Scoring,
    #[serde(deserialize_with = "one_or_several")]
    pub answers: Vec<Pattern>,
    pub wording: BTreeMap<String, Accepted>,
    /// Written into a student's bundle: the file with what all of the cases showed.
    pub answer_key: Option<String>,
    pub total: Option<crate::common::points::Points>,
    /// Written into a student's bundle: how many cases were left out of it.
    pub withheld_cases: usize,
    pub limits: StatedLimits,
    pub compare: Rules,
    pub case: Vec<CaseConfig>,
    pub rubric: Vec<RubricLine>,
    pub region: Regions,
    pub explore: ExploreConfig,
    pub language: BTreeMap<String, LanguageConfig>,
    pub detect: Clues,
}

#[derive(Debug, Deserialize)]
pub struct Accepted(#[serde(deserialize_with = "one_or_several")] pub Vec<Pattern>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scoring {
    #[default]
    Exact,
    Fair,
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
    pub call: Option<String>,
    pub seed: Option<u32>,
    pub exit_code: Option<ExitCode>,
    #[serde(default)]
    pub stderr: bool,
    #[serde(default)]
    pub writes: Vec<String>,
    pub validator_flags: Option<Vec<String>>,
    /// Written into a bundle: what the reference drew and returned.
    #[serde(default)]
    pub notes: Notes,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ExploreConfig {
    pub input: Option<Template>,
    pub generator: Option<String>,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum ConfigError {
    #[error("`format` is below 1")]
    #[diagnostic(help("write format = 1, or leave it out"))]
    FormatTooLow,
    #[error("{CONFIG_FILE} has format {0}, and this difftester reads up to {NEWEST_FORMAT}")]
    #[diagnostic(help("upgrade difftester"))]
    FormatTooNew(i64),
    #[error("{CONFIG_FILE}, line {}: {message}\n{place}", place.number)]
    #[diagnostic(help(
        "mend that line. Text needs plain quotes, and a backslash needs 'single quotes' around it"
    ))]
    Syntax { message: String, place: Place },
    #[error("{CONFIG_FILE}, line {}: unknown {what} `{name}`\n{place}", place.number)]
    #[diagnostic(help("{}Known here: {}", did_you_mean(name, known.iter().map(String::as_str)), known.join(", ")))]
    Unknown { what: &'static str, name: String, known: Vec<String>, place: Place },
    #[error("the limit `{key} = {value}` is out of range")]
    #[diagnostic(help("give {least} to {most} {unit}"))]
    LimitOutOfRange { key: &'static str, value: f64, least: f64, most: f64, unit: &'static str },
    #[error("{0} are both given")]
    #[diagnostic(help("keep one of them"))]
    RivalKeys(&'static str),
    #[error("one of the `prompts` is empty")]
    #[diagnostic(help("give the prompt's text, or take it out"))]
    EmptyPrompt,
    #[error("`float_tolerance` is out of range")]
    #[diagnostic(help("give a number from 0 up to 1, such as 1e-6"))]
    ToleranceOutOfRange,
}

/// A line of the file.
#[derive(Debug)]
pub struct Place {
    number: usize,
    line: String,
}

impl Place {
    fn of(source: &str, offset: usize) -> Self {
        let number = source[..source.floor_char_boundary(offset)].matches('\n').count() + 1;
        let line = source.lines().nth(number - 1).unwrap_or_default();
        Self { number, line: text::clipped(line, 160).into() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:>5} | {}", self.number, self.line)
    }
}

impl Config {
    pub fn parse(text: String) -> Result<Self> {
        let parsed = toml::from_str::<Self>(&text);
        // A newer format may have keys that we do not know, so it is looked for first.
        let format = match &parsed {
            Ok(config) => config.format,
            Err(_) => {
                text.parse::<toml::Table>().ok().and_then(|table| table.get("format")?.as_integer())
            }
        };
        match format.unwrap_or(1) {
            1..=NEWEST_FORMAT => {}
            ..1 => return Err(ConfigError::FormatTooLow.into()),
            newer => return Err(ConfigError::FormatTooNew(newer).into()),
        }
        let config = parsed.map_err(|error| explain(&error, &text))?;
        let config = Self { text, ..config };
        config.refuse_unknown_style_rules()?;
        config.validate().within(CONFIG_FILE)?;
        Ok(config)
    }

    /// The paths of the instructor's programs.
    pub fn programs(&self) -> impl Iterator<Item = &String> {
        let Self { reference, checker, validator, interactor, explore, .. } = self;
        [reference, checker, validator, interactor, &explore.generator].into_iter().flatten()
    }

    fn refuse_unknown_style_rules(&self) -> Result<(), ConfigError> {
        let mut rules = self.rubric.iter().flat_map(|line| &line.style);
        let Some(unknown) = rules.find(|rule| !style::rule_ids().contains(&rule.id())) else {
            return Ok(());
        };
        Err(ConfigError::Unknown {
            what: "name",
            name: unknown.id().into(),
            known: style::rule_ids().into_iter().map(Into::into).collect(),
            place: Place::of(&self.text, unknown.rule.span().start),
        })
    }

    fn validate(&self) -> Result<(), ConfigError> {
        let ranges = [
            ("time", self.limits.time, 0.01, 3600.0, "seconds"),
            ("memory", self.limits.memory, 1.0, 1_048_576.0, "MiB"),
            ("output", self.limits.output, 0.001, (LARGEST_OUTPUT / MIB) as f64, "MiB"),
        ];
        for (key, value, least, most, unit) in ranges {
            if !(least..=most).contains(&value) {
                return Err(ConfigError::LimitOutOfRange { key, value, least, most, unit });
            }
        }
        if self.checker.is_some() && self.validator.is_some() {
            return Err(ConfigError::RivalKeys("`checker` and `validator`"));
        }
        if self.interactor.is_some() && (self.checker.is_some() || self.validator.is_some()) {
            return Err(ConfigError::RivalKeys("`interactor` and a `checker` or `validator`"));
        }
        if self.explore.input.is_some() && self.explore.generator.is_some() {
            return Err(ConfigError::RivalKeys("`input` and `generator` in [explore]"));
        }
        if self.prompts.iter().any(Prompt::is_empty) {
            return Err(ConfigError::EmptyPrompt);
        }
        let of_cases = self.case.iter().filter_map(|case| case.compare.as_ref());
        let of_lines = self.rubric.iter().filter_map(|line| line.compare.as_ref());
        let parts = self.rubric.iter().flat_map(|line| &line.part);
        let of_lines = of_lines.chain(parts.filter_map(|part| part.compare.as_ref()));
        let mut tolerances =
            of_cases.chain(of_lines).chain([&self.compare]).filter_map(|it| it.float_tolerance);
        if tolerances.any(|it| !(0.0..1.0).contains(&it)) {
            return Err(ConfigError::ToleranceOutOfRange);
        }
        Ok(())
    }
}

/// serde names an unknown key, and the known ones, only in its message.
fn explain(error: &toml::de::Error, source: &str) -> ConfigError {
    let message = error.message().trim();
    let place = Place::of(source, error.span().map_or(0, |span| span.start));
    let mut names = message.split('`').skip(1).step_by(2).map(String::from);
    let kinds = [("unknown field", "key"), ("unknown variant", "name")];
    match (kinds.iter().find(|(start, _)| message.starts_with(start)), names.next()) {
        (Some((_, what)), Some(name)) => {
            ConfigError::Unknown { what, name, known: names.collect(), place }
        }
        _ => ConfigError::Syntax { message: message.into(), place },
    }
}
