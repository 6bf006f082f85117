//! A Kattis problem package, in the format's legacy version or that of 2025-09, as the
//! `assignment.toml` that it stands for.

mod cases;
mod constants;
mod legacy_scoring;
mod limits;
mod scoring;

use std::collections::BTreeSet;

use miette::Diagnostic;
use toml::{Table, Value};
use yaml_rust2::{Yaml, YamlLoader};

pub use self::constants::Constants;
pub use self::limits::Timing;
use super::folder::Folder;
use crate::common::error::{Result, Within};
use crate::common::files;
use crate::common::text::{listed, some_of};
use crate::model::assignment::CONFIG_FILE;
use crate::model::language::Languages;

pub const PROBLEM_FILE: &str = "problem.yaml";
/// Each of our languages, with the format's codes for it and the flags of a contest.
const LANGUAGES: [(&str, &[&str], &[&str]); 5] = [
    ("c", &["c", "cgmp"], &["-O2"]),
    ("cpp", &["cpp", "cppgmp"], &["-O2"]),
    ("python", &["python3", "python3numpy"], &[]),
    ("java", &["java"], &[]),
    ("rust", &["rust"], &["-O"]),
];

#[derive(Debug, thiserror::Error, Diagnostic)]
#[diagnostic(help("mend it, or say what you want in an {CONFIG_FILE}"))]
pub enum ProblemError {
    #[error("{0}")]
    Syntax(#[from] yaml_rust2::ScanError),
    #[error("{0}")]
    BadFlags(String),
    #[error("this package uses {0}, which is not supported")]
    Unsupported(String),
    #[error("an interactive problem needs an output validator, and there is none")]
    NoInteractor,
    #[error("{0}")]
    Invalid(String),
}

struct Problem {
    yaml: Yaml,
    constants: Constants,
    /// The words of `type`, and of the legacy version's `validation`.
    kinds: Vec<String>,
    /// The folder of the package's own validator, if that is used.
    validator: Option<&'static str>,
}

/// For a folder without an `assignment.toml`. For most it is empty. Also gives warnings about
/// what the package says that is not followed.
pub fn implied_config(folder: &mut Folder) -> Result<(String, Vec<String>)> {
    let mut config = Table::new();
    let Some(problem) = Problem::of(folder)? else {
        config.extend(validator_folder(folder).map(|path| ("validator".into(), path.into())));
        return Ok((config.to_string(), Vec::new()));
    };
    let mut warnings = Vec::from_iter(leave_out_ignored_files(folder, &problem));
    if let Some(what) = unsupported(folder, &problem)? {
        return Err(ProblemError::Unsupported(what)).within(PROBLEM_FILE);
    }
    config.extend(validator_key(folder, &problem).within(PROBLEM_FILE)?);
    let flags = words(&problem.yaml["validator_flags"]);
    config.extend([problem.comparing(flags).within(PROBLEM_FILE)?]);
    config.insert("limits".into(), limits::table(folder, &problem, &mut warnings)?.into());
    config.insert("language".into(), languages(folder).into());
    config.insert("case".into(), cases::tables(folder, &problem)?.into());
    if problem.is("scoring") {
        let groups = match problem.is_legacy() {
            true => legacy_scoring::groups(folder, &problem)?,
            false => scoring::groups(folder, &problem)?,
        };
        config.insert("rubric".into(), scoring::rubric(&groups, &cases::names(folder))?.into());
    }
    if words(&problem.yaml["languages"]).iter().any(|language| language != "all") {
        warnings.push(format!("`languages` in {PROBLEM_FILE} is not enforced."));
    }
    Ok((config.to_string(), warnings))
}

/// The format has a judge act as if a file such as `.old.in` or `1 copy.in` were not there.
/// Gives a warning if one of those looks like a case.
fn leave_out_ignored_files(folder: &mut Folder, problem: &Problem) -> Option<String> {
    let is_allowed =
        |character: char| character.is_ascii_alphanumeric() || "_.-".contains(character);
    let is_ignored = |part: &str| {
        let is_misnamed = part.starts_with('-') || !part.chars().all(is_allowed);
        part.starts_with('.') || (is_misnamed && !problem.is_legacy())
    };
    let in_data = folder.names.iter().filter(|name| name.starts_with("data/"));
    let mut ignored =
        Vec::from_iter(in_data.filter(|name| name.split('/').any(is_ignored)).cloned());
    for name in &ignored {
        folder.names.remove(name);
    }
    ignored.retain(|name| name.ends_with(".in"));
    (!ignored.is_empty()).then(|| {
        format!(
            "Left out, since the package format does not allow such names: {}.",
            some_of(&ignored)
        )
    })
}

fn validator_folder(folder: &Folder) -> Option<&'static str> {
    ["output_validator", "output_validators"].into_iter().find(|path| holds(folder, path))
}

/// The `validator` or `interactor` key, if the package has its own.
fn validator_key(
    folder: &Folder,
    problem: &Problem,
) -> Result<Option<(String, Value)>, ProblemError> {
    let is_interactive = problem.is("interactive");
    let Some(path) = problem.validator else {
        if is_interactive {
            return Err(ProblemError::NoInteractor);
        }
        if problem.is("custom") {
            let what = "`validation` is `custom`, and there is nothing in output_validators";
            return Err(ProblemError::Invalid(what.into()));
        }
        return Ok(None);
    };
    // A Python module starts there, whatever its other files look like.
    let module_start = format!("{path}/__main__.py");
    let program = if folder.names.contains(&module_start) { module_start } else { path.into() };
    let key = if is_interactive { "interactor" } else { "validator" };
    Ok(Some((key.into(), program.into())))
}

/// The legacy version runs each program in `output_validators`, and all of them must accept.
fn legacy_validators(folder: &Folder) -> BTreeSet<&str> {
    let languages = Languages::default();
    let sources = folder.names.iter().filter(|name| languages.of(name).is_some());
    sources.filter_map(|name| name.strip_prefix("output_validators/")?.split('/').next()).collect()
}

fn holds(folder: &Folder, subfolder: &str) -> bool {
    folder
        .names
        .iter()
        .any(|it| it.strip_prefix(subfolder).is_some_and(|rest| rest.starts_with('/')))
}

fn unsupported(folder: &mut Folder, problem: &Problem) -> Result<Option<String>> {
    let known = ["pass-fail", "scoring", "interactive", "default", "custom", "score"];
    if let Some(kind) = problem.kinds.iter().find(|kind| !known.contains(&kind.as_str())) {
        return Ok(Some(format!("the type `{kind}`")));
    }
    if holds(folder, "static_validator") {
        return Ok(Some("a static validator".into()));
    }
    let validators = Vec::from_iter(legacy_validators(folder));
    if problem.validator == Some("output_validators") && validators.len() > 1 {
        return Ok(Some(format!("more than one output validator ({})", listed(&validators))));
    }
    let is_code = |it: &&String| it.starts_with("output_validator") || it.starts_with("include/");
    for name in folder.names.iter().filter(is_code).cloned().collect::<Vec<_>>() {
        if name.starts_with("output_validator")
            && matches!(files::base_name(&name), "build" | "run")
        {
            return Ok(Some(format!("the script {name}")));
        }
        if !problem.constants.is_empty()
            && let Some(constant) = problem.constants.first_used_in(&folder.text(&name)?)
        {
            return Ok(Some(format!("the constant {constant} in {name}")));
        }
    }
    Ok(None)
}

fn languages(folder: &Folder) -> Table {
    let language = |(name, codes, flags): (&str, &[&str], &[&str])| {
        let mut included = codes.iter().chain(&["default"]).map(|code| format!("include/{code}"));
        let included = included.find(|it| holds(folder, it)).map(|it| format!("{it}/*"));
        let mut table = Table::from_iter([("flags".into(), flags.to_vec().into())]);
        table.extend(included.map(|it| ("provide".into(), vec![it].into())));
        (name.into(), table.into())
    };
    LANGUAGES.into_iter().map(language).collect()
}

impl Problem {
    /// `None` if the folder has no `problem.yaml`.
    fn of(folder: &mut Folder) -> Result<Option<Self>> {
        let Some(name) = folder.find(PROBLEM_FILE) else { return Ok(None) };
        let yaml = parse_yaml(&folder.text(&name)?).within(&name)?;
        let constants = Constants::of(&yaml).within(&name)?;
        let kinds = [words(&yaml["type"]), words(&yaml["validation"])].concat();
        let uses_default = kinds.iter().any(|kind| kind == "default");
        let validator = validator_folder(folder).filter(|_| !uses_default);
        Ok(Some(Self { yaml, constants, kinds, validator }))
    }

    fn is(&self, kind: &str) -> bool {
        self.kinds.iter().any(|own| own == kind)
    }

    fn is_legacy(&self) -> bool {
        scalar(&self.yaml["problem_format_version"])
            .is_none_or(|version| version.starts_with("legacy"))
    }

    /// The key that gives these flags to the package's validator, or to the default one.
    fn comparing(&self, flags: Vec<String>) -> Result<(String, Value), ProblemError> {
        if self.validator.is_some() {
            return Ok(("validator_flags".into(), flags.into()));
        }
        let rules = crate::model::assignment::TokenRules::try_from(flags.clone())
            .map_err(ProblemError::BadFlags)?;
        let tolerance = rules.absolute.or(rules.relative).filter(|it| *it < 1.0);
        let mut table = Table::from_iter([
            ("kattis".into(), flags.into()),
            ("ignore_case".into(), (!rules.case_sensitive).into()),
            ("ignore_line_breaks".into(), (!rules.space_change_sensitive).into()),
        ]);
        table.extend(tolerance.map(|it| ("float_tolerance".into(), it.into())));
        Ok(("compare".into(), table.into()))
    }

    /// Null if there is no such file.
    fn read(&self, folder: &mut Folder, name: &str) -> Result<Yaml> {
        if !folder.names.contains(name) {
            return Ok(Yaml::Null);
        }
        let mut text = folder.text(name)?;
        // The format leaves a case's own settings as they are written.
        if cases::GROUP_FILES.contains(&files::base_name(name)) {
            text = self.constants.fill_in(text);
        }
        parse_yaml(&text).within(name)
    }
}

fn parse_yaml(text: &str) -> Result<Yaml, ProblemError> {
    Ok(YamlLoader::load_from_str(text)?.into_iter().next().unwrap_or(Yaml::Null))
}

fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(truth) => Some(truth.to_string()),
        _ => None,
    }
}

/// A sequence, or the words of a string, as the legacy version has it.
fn words(value: &Yaml) -> Vec<String> {
    match value {
        Yaml::Array(items) => items.iter().filter_map(scalar).collect(),
        other => scalar(other).unwrap_or_default().split_whitespace().map(Into::into).collect(),
    }
}
