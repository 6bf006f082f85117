//! Finds the files that `provide` names. Students get them, so nothing secret may be among them.

use std::collections::BTreeSet;

use miette::Diagnostic;

use super::{Config, Folder};
use crate::common::digest::Digest;
use crate::common::error::Result;
use crate::common::files::{self, Files};
use crate::common::text::did_you_mean;
use crate::model::assignment::{CONFIG_FILE, Provided};
use crate::model::language::Languages;

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum ProvideError {
    #[error("`provide` names {name}, which is no file or folder of the assignment")]
    #[diagnostic(help("{guess}It has to be inside the assignment's folder"))]
    Missing { name: String, guess: String },
    #[error("`provide` names {0}, which students must not get")]
    #[diagnostic(help("take it out: it is one of your programs, or belongs to a hidden case"))]
    Secret(String),
}

pub fn load(folder: &mut Folder, config: &Config, languages: &Languages) -> Result<Provided> {
    let mut provided = Provided::default();
    let of_hidden = files_of_cases(folder, config, true)?;
    let of_hidden = &of_hidden - &files_of_cases(folder, config, false)?;
    let mut read = |entries: &[String]| -> Result<Files> {
        let mut all = Files::new();
        for entry in entries {
            for (name, path) in places(entry, folder, config, languages)? {
                let bytes = folder.bytes(&path)?.to_vec();
                // `record` gives a case a copy, and the original is as secret.
                if !of_hidden.contains(&identity(&path, &bytes)) {
                    all.insert(name.clone(), bytes);
                    if plain(entry).eq_ignore_ascii_case(&path) {
                        provided.named.insert(path.clone());
                    }
                    provided.origins.insert((name, path.clone()));
                    provided.paths.push(path);
                } else if plain(entry).eq_ignore_ascii_case(&path) {
                    return Err(ProvideError::Secret(path).into());
                }
            }
        }
        Ok(all)
    };
    provided.to_all = read(&config.provide)?;
    for (name, language) in &config.language {
        if let Some(entries) = &language.provide {
            provided.by_language.insert(name.clone(), read(entries)?);
        }
    }
    Ok(provided)
}

/// Whether this entry of `provide` stands for the file at `path`.
pub fn is_provided_by(entry: &str, path: &str) -> bool {
    let entry = plain(entry).to_lowercase();
    let rest = path.to_lowercase().strip_prefix(entry.trim_end_matches("/*")).map(String::from);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

fn identity(path: &str, bytes: &[u8]) -> String {
    Digest::default().with(files::base_name(path)).with(bytes).hex()
}

fn files_of_cases(
    folder: &mut Folder,
    config: &Config,
    are_hidden: bool,
) -> Result<BTreeSet<String>> {
    let provides =
        !config.provide.is_empty() || config.language.values().any(|it| it.provide.is_some());
    let cases = config
        .case
        .iter()
        .filter(|it| provides && it.hidden.unwrap_or(it.name.starts_with("secret/")) == are_hidden);
    let paths = cases.flat_map(|it| &it.files).map(|it| it.replace('\\', "/"));
    paths.map(|path| Ok(identity(&path, folder.bytes(&path)?))).collect()
}

fn plain(path: &str) -> String {
    path.replace('\\', "/").trim_start_matches("./").trim_end_matches('/').into()
}

/// For each file of an entry, its name beside the program and its path in the assignment.
fn places(
    entry: &str,
    folder: &Folder,
    config: &Config,
    languages: &Languages,
) -> Result<Vec<(String, String)>, ProvideError> {
    let entry = plain(entry);
    let (inside, is_emptied) = entry.strip_suffix("/*").map_or((&*entry, false), |it| (it, true));
    let found: Vec<(String, String)> = match folder.find(&entry) {
        Some(path) if languages.is_code(&path) => vec![(files::base_name(&path).into(), path)],
        Some(path) => vec![(files::base_name(&path).into(), path.clone()), (path.clone(), path)],
        None => {
            let start = format!("{inside}/");
            let place = |path: &String| {
                path.get(..start.len()).filter(|it| it.eq_ignore_ascii_case(&start))?;
                Some((path[if is_emptied { start.len() } else { 0 }..].into(), path.clone()))
            };
            folder.names.iter().filter_map(place).collect()
        }
    };
    if found.is_empty() {
        let guess = did_you_mean(&entry, folder.names.iter().map(String::as_str));
        return Err(ProvideError::Missing { name: entry, guess });
    }
    let open: Vec<_> = found.into_iter().filter(|(_, path)| !is_secret(path, config)).collect();
    if open.is_empty() { Err(ProvideError::Secret(entry)) } else { Ok(open) }
}

fn is_secret(path: &str, config: &Config) -> bool {
    let is_within = |place: &str| is_provided_by(place, path);
    // A driver may lie in the folder that is the reference.
    let is_a_program = |program: &String| match Some(program) == config.reference.as_ref() {
        true => plain(program).eq_ignore_ascii_case(path),
        false => is_within(program),
    };
    [CONFIG_FILE, "data/secret", "data/sample"].into_iter().any(is_within)
        || config.programs().any(is_a_program)
}
