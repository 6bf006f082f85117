//! An assignment that stands alone: expected output in place of the reference's source.

use std::collections::BTreeSet;

use toml::{Table, Value};

use crate::common::error::Result;
use crate::common::files::{
    Files, MIB, {self},
};
use crate::judge;
use crate::load::assignment::is_provided_by;
use crate::load::package::{Helper, Package};
use crate::model::assignment::{CONFIG_FILE, OffScreen, PreparedCase};
use crate::model::observation::Notes;
use crate::model::source::scan::is_word_character;
use crate::system::disk;
use crate::workflow::authoring::AuthoringError;
use crate::workflow::grader::Grader;

const KEY_FILE: &str = "answer-key.json";

#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    Students,
    Grader,
}

pub fn pack(grader: &Grader, mut cases: Vec<PreparedCase>, audience: Audience) -> Result<Files> {
    let (package, assignment) = (grader.package, grader.assignment);
    let key = grader.judge(&cases).key().into_owned();
    cases.retain(|it| audience == Audience::Grader || !it.case.hidden);
    if cases.is_empty() {
        return Err(AuthoringError::AllHidden.into());
    }
    // Read and written again, which also drops the instructor's comments.
    let mut config: Table = package.config_text.parse().expect("it was parsed on loading");
    let mut packed = Files::new();
    let listed =
        config.remove("case").and_then(|it| it.try_into::<Vec<Table>>().ok()).unwrap_or_default();
    let tables = cases.iter().map(|case| pack_case(case, &listed, &mut packed));
    config.insert("case".into(), Value::Array(tables.collect()));
    config.insert("format".into(), 1.into());
    config.insert("name".into(), assignment.name.as_str().into());
    config.insert(
        "withheld_cases".into(),
        ((assignment.withheld_cases + assignment.cases.len() - cases.len()) as i64).into(),
    );
    if let Some(language) =
        assignment.call_language.as_deref().filter(|_| assignment.calls().next().is_some())
    {
        config.insert("call_language".into(), language.into());
    }
    // A name that only hidden calls use is hidden too.
    let calls =
        Vec::from_iter(cases.iter().filter_map(|prepared| prepared.case.stimulus.call.as_deref()));
    let calls = calls.join("\n");
    let words: BTreeSet<&str> = calls.split(|letter| !is_word_character(letter)).collect();
    let defines = assignment.defines.iter().filter(|name| words.contains(name.as_str()));
    match Vec::from_iter(defines.cloned()) {
        defines if defines.is_empty() => config.remove("defines"),
        defines => config.insert("defines".into(), defines.into()),
    };
    packed
        .extend(assignment.provided.paths.iter().map(|it| (it.clone(), package.files[it].clone())));
    drop_empty_provisions(&mut config, &assignment.provided.paths);
    // The visible cases alone might show other answers than all of them do.
    if cases.len() < assignment.cases.len() || config.contains_key("answer_key") {
        config.insert("answer_key".into(), KEY_FILE.into());
        let key = serde_json::to_vec(&key.only_for(&judge::learn(&cases, &[])))
            .expect("a key has only text for names");
        packed.insert(KEY_FILE.into(), key);
    }
    if !grader.reference.is_built_in() {
        config.remove("reference");
    }
    // Without the reference, its name still says which file is the program.
    if let Some(name) = &assignment.clues.reference_name {
        let detect = config.entry("detect").or_insert(Table::new().into());
        let names =
            detect.as_table_mut().map(|it| it.entry("names").or_insert(Value::Array(Vec::new())));
        let pattern = format!("{}.{{word}}", files::stem(name).replace('{', "{{"));
        names
            .and_then(Value::as_array_mut)
            .into_iter()
            .for_each(|names| names.push(pattern.as_str().into()));
    }
    // A generator is no use without the reference, and may give hidden cases away.
    let explores = grader.reference.is_built_in()
        && package.helpers().all(|helper| matches!(helper, Helper::BuiltIn(_)));
    if !explores {
        config.remove("explore");
    }
    if let Some(Helper::Program { path, program, .. }) = &package.checker {
        let own_files = match program.source() {
            Some(source) => source.whole_tree(),
            None => Files::from([(files::name_of(path), disk::read(path, 64 * MIB)?)]),
        };
        let location = if path.is_dir() {
            "checker".into()
        } else {
            format!("checker/{}", files::name_of(path))
        };
        let key = ["checker", "interactor"]
            .into_iter()
            .find(|it| config.contains_key(*it))
            .unwrap_or("validator");
        config.insert(key.into(), location.into());
        packed
            .extend(own_files.into_iter().map(|(name, bytes)| (format!("checker/{name}"), bytes)));
    }
    if audience == Audience::Students {
        refuse_leaks(package, &packed)?;
    }
    packed.insert(CONFIG_FILE.into(), config.to_string().into_bytes());
    Ok(packed)
}

/// An entry of `provide` whose files were all withheld would name nothing in the bundle.
fn drop_empty_provisions(table: &mut Table, paths: &[String]) {
    if let Some(entries) = table.get_mut("provide").and_then(Value::as_array_mut) {
        let provides = |entry: &str| paths.iter().any(|path| is_provided_by(entry, path));
        entries.retain(|entry| entry.as_str().is_some_and(provides));
    }
    let languages = table.get_mut("language").and_then(Value::as_table_mut);
    for (_, language) in languages.into_iter().flat_map(Table::iter_mut) {
        language.as_table_mut().into_iter().for_each(|table| drop_empty_provisions(table, paths));
    }
}

fn pack_case(
    PreparedCase { case, expected, .. }: &PreparedCase,
    listed: &[Table],
    packed: &mut Files,
) -> Value {
    let name = &case.name;
    packed.insert(format!("cases/{name}.in"), case.stimulus.input.clone().into_bytes());
    if expected.is_known {
        packed.insert(format!("cases/{name}.out"), expected.output.text.clone().into_bytes());
    }
    let OffScreen { stderr, files, notes } = &expected.off_screen;
    packed.extend(stderr.iter().map(|it| (format!("cases/{name}.err"), it.clone().into_bytes())));
    packed.extend(
        files.iter().map(|(file, bytes)| (format!("cases/{name}.writes/{file}"), bytes.clone())),
    );
    let mut table = listed
        .iter()
        .find(|it| it.get("name").and_then(Value::as_str) == Some(name))
        .cloned()
        .unwrap_or_default();
    table.insert("name".into(), name.as_str().into());
    table.insert("hidden".into(), case.hidden.into());
    if let Some(notes) = Value::try_from(notes).ok().filter(|_| *notes != Notes::default()) {
        table.insert("notes".into(), notes);
    }
    let data: Files = case
        .stimulus
        .files
        .iter()
        .map(|(file, bytes)| (format!("files/{name}/{file}"), bytes.clone()))
        .collect();
    if !data.is_empty() {
        table.insert("files".into(), Vec::from_iter(data.keys().cloned()).into());
    }
    packed.extend(data);
    table.into()
}

fn refuse_leaks(package: &Package, packed: &Files) -> Result<()> {
    let Some(Helper::Program { program, .. }) = &package.reference else { return Ok(()) };
    let is_the_references = |bytes: &Vec<u8>| {
        !bytes.is_empty()
            && program.source().is_some_and(|it| {
                it.files.iter().any(|(name, own)| own == bytes && !it.provided.contains(name))
            })
    };
    match packed.iter().find(|(_, bytes)| is_the_references(bytes)) {
        Some((name, _)) => {
            Err(AuthoringError::LeaksReference(files::base_name(name).into()).into())
        }
        None => Ok(()),
    }
}
