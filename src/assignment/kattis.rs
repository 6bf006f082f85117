//! A Kattis problem package keeps its own validator, or its own way of comparing.

use yaml_rust2::YamlLoader;

use super::config::{Config, FILE_NAME};
use super::folder::Folder;
use crate::error::{Result, Trouble};

const PROBLEM_FILE: &str = "problem.yaml";

/// An `assignment.toml` says everything itself, so this applies only without one.
pub fn adopt_settings(folder: &mut Folder, config: &mut Config) -> Result<()> {
    if folder.find(FILE_NAME).is_some() {
        return Ok(());
    }
    let holds_files =
        |name: &&str| folder.names.iter().any(|file| file.starts_with(&format!("{name}/")));
    config.validator =
        ["output_validator", "output_validators"].into_iter().find(holds_files).map(Into::into);
    if !folder.names.contains(PROBLEM_FILE) {
        return Ok(());
    }
    let faulty = |cause: String| {
        Trouble::new(
            format!("{PROBLEM_FILE}: {cause}"),
            format!("mend it, or say what you want in an {FILE_NAME}"),
        )
    };
    let documents = YamlLoader::load_from_str(&folder.text(PROBLEM_FILE)?)
        .map_err(|error| faulty(error.to_string()))?;
    let flags = documents.first().and_then(|problem| problem["validator_flags"].as_str());
    config.validator_flags = flags.unwrap_or_default().split_whitespace().map(Into::into).collect();
    if config.validator.is_some() {
        return Ok(());
    }
    let rules = &mut config.compare;
    (rules.ignore_case, rules.ignore_line_breaks) = (Some(true), Some(true));
    let mut flags = config.validator_flags.iter();
    while let Some(flag) = flags.next() {
        match flag.as_str() {
            "case_sensitive" => rules.ignore_case = None,
            "space_change_sensitive" => rules.ignore_line_breaks = None,
            "float_tolerance" => {
                let tolerance = flags.next().and_then(|it| it.parse().ok());
                rules.float_tolerance =
                    Some(tolerance.ok_or_else(|| faulty(format!("{flag} needs a number")))?);
            }
            other => return Err(faulty(format!("the flag `{other}` is not supported"))),
        }
    }
    Ok(rules.validate()?)
}
