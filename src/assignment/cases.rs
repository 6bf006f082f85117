//! Finds the cases in an assignment's folder.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::config::CaseConfig;
use super::folder::Folder;
use crate::compare::Rules;
use crate::error::{Result, Trouble, did_you_mean};
use crate::files;
use crate::submission::Stimulus;
use crate::text::{self, natural_order};

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub description: String,
    pub hidden: bool,
    pub stimulus: Stimulus,
    /// From a file. Without one, the reference is asked.
    pub expected: Option<String>,
    pub rules: Arc<Rules>,
}

impl Case {
    /// A case that is in no folder: generated, or pasted from a console.
    pub fn improvised(name: &str, input: String, rules: &Rules) -> Self {
        Self {
            name: name.into(),
            description: String::new(),
            hidden: false,
            stimulus: Stimulus { input, ..Stimulus::default() },
            expected: None,
            rules: Arc::new(rules.clone()),
        }
    }
}

#[derive(Default)]
struct Stored {
    input: Option<String>,
    answer: Option<String>,
    is_secret: bool,
}

/// Those that `assignment.toml` lists come first, in its order; then the rest, by name.
pub fn load(
    folder: &mut Folder,
    listed: Vec<CaseConfig>,
    rules: &Rules,
    has_answers: bool,
) -> Result<Vec<Case>> {
    let mut stored = stored_cases(folder, &listed)?;
    let shared_rules = Arc::new(rules.clone());
    let mut cases: Vec<Case> = Vec::new();
    for config in listed {
        let name = &config.name;
        if cases.iter().any(|case| case.name == *name) {
            return Err(Trouble::new(
                format!("the case `{name}` is listed twice"),
                "merge the two [[case]] tables",
            ));
        }
        let needs_no_input = !config.args.is_empty() || !config.files.is_empty();
        let found = stored
            .remove(name)
            .or_else(|| needs_no_input.then(Stored::default))
            .ok_or_else(|| {
                let guess = did_you_mean(name, stored.keys().map(String::as_str));
                Trouble::new(
                    format!("the case `{name}` is listed, but there is no {name}.in"),
                    format!("{guess}Create the file; it may be empty"),
                )
            })?;
        let mut case = read(folder, config.name, found, &shared_rules)?;
        case.description = config.description;
        case.hidden = config.hidden.unwrap_or(case.hidden);
        case.stimulus.args = config.args;
        for file in &config.files {
            let bytes = folder.bytes(&file.replace('\\', "/"))?.to_vec();
            case.stimulus.files.insert(files::base_name(&file.replace('\\', "/")).into(), bytes);
        }
        if let Some(own) = &config.compare {
            case.rules = Arc::new(rules.overlaid(own));
        }
        cases.push(case);
    }
    let mut unlisted: Vec<(String, Stored)> = stored.into_iter().collect();
    unlisted.sort_by(|(a, _), (b, _)| natural_order(a, b));
    for (name, found) in unlisted {
        match (&found.input, &found.answer) {
            (Some(_), _) => cases.push(read(folder, name, found, &shared_rules)?),
            (None, Some(answer)) if files::base_name(answer) != "a.out" => {
                return Err(Trouble::new(
                    format!("{answer} has no input beside it"),
                    format!("create {name}.in, which may be empty, or remove {answer}"),
                ));
            }
            _ => {}
        }
    }
    match cases.iter().find(|case| case.expected.is_none() && !has_answers) {
        Some(Case { name, .. }) => Err(Trouble::new(
            format!("the case `{name}` has no expected output"),
            format!(
                "create {name}.out, or name a program in assignment.toml: reference = \"solution.py\""
            ),
        )),
        None => Ok(cases),
    }
}

fn stored_cases(folder: &Folder, listed: &[CaseConfig]) -> Result<BTreeMap<String, Stored>> {
    let mut stored: BTreeMap<String, Stored> = BTreeMap::new();
    for file in &folder.names {
        let is_case_data = || listed.iter().any(|case| case.files.contains(file));
        let is_input = match files::extension(file).as_str() {
            "in" => true,
            "out" | "ans" => false,
            _ => continue,
        };
        let Some(prefix) = name_prefix(files::folder_of(file)).filter(|_| !is_case_data()) else {
            continue;
        };
        let case = stored.entry(format!("{prefix}{}", files::stem(file))).or_default();
        case.is_secret |= file.starts_with("data/secret/");
        let place = if is_input { &mut case.input } else { &mut case.answer };
        if let Some(rival) = place.replace(file.clone()) {
            return Err(Trouble::new(
                format!("{rival} and {file} are for the same case"),
                "remove or rename one of them",
            ));
        }
    }
    Ok(stored)
}

/// What the names of the cases in a folder start with, if that folder can hold cases.
fn name_prefix(folder: &str) -> Option<&str> {
    if folder.starts_with("data/sample/") || folder.starts_with("data/secret/") {
        return folder.strip_prefix("data/");
    }
    folder.strip_prefix("cases/").or(matches!(folder, "" | "tests/").then_some(""))
}

fn read(folder: &mut Folder, name: String, stored: Stored, rules: &Arc<Rules>) -> Result<Case> {
    let input = stored.input.map(|file| folder.text(&file)).transpose()?;
    let input = text::ending_in_newline(input.unwrap_or_default());
    Ok(Case {
        name,
        description: String::new(),
        hidden: stored.is_secret,
        stimulus: Stimulus { input, ..Stimulus::default() },
        expected: stored.answer.map(|file| folder.text(&file)).transpose()?,
        rules: Arc::clone(rules),
    })
}
