//! From the files of an assignment to its plain data. It reads only through a [`Folder`].

mod cases;
mod config;
mod folder;
mod kattis;
mod key;
mod parts;
mod provided;
mod rubric;
#[cfg(test)]
mod tests;
mod withheld;

use crate::common::digest::Digest;
use crate::common::error::{Result, Within};
use crate::common::{files, text};
use crate::model::assignment::{Assignment, CONFIG_FILE};
use crate::model::language::Languages;
use crate::model::source::scan;

pub use self::config::Config;
pub use self::folder::{BUILT_IN_PREFIX, Folder, FolderError, MOST_BYTES, built_in_named};
pub use self::kattis::{PROBLEM_FILE, Timing};
pub use self::provided::is_provided_by;
pub use self::withheld::withhold;

/// Also gives the configuration, which names the instructor's programs.
pub fn load(folder: &mut Folder) -> Result<(Assignment, Config)> {
    let (text, unfollowed) = match folder.find(CONFIG_FILE) {
        Some(name) => (folder.text(&name)?, Vec::new()),
        None => kattis::implied_config(folder)?,
    };
    let config = Config::parse(text)?;
    let languages = Languages::with(&config.language)?;
    let provided = provided::load(folder, &config, &languages).within(CONFIG_FILE)?;
    let cases = cases::load(folder, &config, &provided)?;
    let mut clues = config.detect.clone();
    clues.provided = provided.names().map(|it| files::base_name(it).to_lowercase()).collect();
    let code = provided.paths.iter().filter(|it| languages.of(it).is_some());
    let of_provided_code = code.clone().find_map(|path| Some(languages.of(path)?.name.clone()));
    clues.caller_language = config.call_language.clone().or(of_provided_code);
    let calls = cases.iter().filter_map(|case| case.stimulus.call.clone());
    let mut driver_strings = std::collections::BTreeMap::new();
    for text in code.map(|it| text::from_saved(&folder.used[it])).chain(calls) {
        clues.called.extend(scan::tokens(&text).map(String::from));
        driver_strings.extend(scan::fixed_words_in_strings(&text));
    }
    let key = config.answer_key.as_deref().map(|name| key::load(folder, name)).transpose()?;
    let assignment = Assignment {
        name: config.name.clone().unwrap_or_else(|| folder.name.clone()),
        title: config.title.clone(),
        description: config.description.clone(),
        hash: Digest::default().with_files(&folder.used).hex(),
        rubric: rubric::load(&config, &cases).within(CONFIG_FILE)?,
        cases,
        withheld_cases: config.withheld_cases,
        rules: config.compare.clone(),
        prompts: config.prompts.clone(),
        pins: config.answers.clone(),
        wording: config
            .wording
            .iter()
            .map(|(ours, accepted)| (ours.clone(), accepted.0.clone()))
            .collect(),
        driver_strings,
        key: key.map(Into::into).unwrap_or_default(),
        languages,
        clues,
        provided,
        seed: config.seed,
        has_interactor: config.interactor.is_some(),
        call_language: config.call_language.clone(),
        defines: config.defines.clone(),
        keeps_crlf: config.crlf,
        unfollowed,
        limits: config.limits,
    };
    Ok((assignment, config))
}
