//! An assignment that stands alone: expected output in place of the reference's source.

use toml::{Table, Value};

use crate::assignment::{Assignment, CONFIG_FILE, Helper};
use crate::error::{Result, Trouble};
use crate::evaluate::{Engine, Prepared};
use crate::files::{self, Files, MIB};

#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    Students,
    Grader,
}

pub fn pack(engine: &Engine, audience: Audience) -> Result<Files> {
    let assignment = engine.assignment;
    let mut cases = engine.prepare_cases(None)?;
    cases.retain(|it| audience == Audience::Grader || !it.case.hidden);
    if cases.is_empty() {
        return Err(Trouble::new(
            "every case is hidden, so students would have nothing to run",
            "add a visible case",
        ));
    }
    // Read and written again, which also drops the instructor's comments.
    let mut config: Table = assignment.config_text.parse().expect("it was parsed on loading");
    let mut packed = Files::new();
    let listed =
        config.remove("case").and_then(|it| it.try_into::<Vec<Table>>().ok()).unwrap_or_default();
    let tables = cases.iter().map(|case| pack_case(assignment, case, &listed, &mut packed));
    config.insert("case".into(), Value::Array(tables.collect()));
    config.insert("format".into(), 1.into());
    config.insert("name".into(), assignment.name.as_str().into());
    config.insert(
        "withheld_cases".into(),
        ((assignment.withheld_cases + assignment.cases.len() - cases.len()) as i64).into(),
    );
    if !engine.oracle.is_built_in() {
        config.remove("reference");
    }
    // A generator is no use without the reference, and may give hidden cases away.
    let explores = engine.oracle.is_built_in()
        && assignment.helpers().all(|helper| matches!(helper, Helper::BuiltIn(_)));
    if !explores {
        config.remove("explore");
    }
    if let Some(Helper::Program { path, program, .. }) =
        assignment.judge.as_ref().map(|judge| judge.helper())
    {
        let own_files = match program.source() {
            Some(source) => source.files.clone(),
            None => Files::from([(files::name_of(path), files::read(path, 64 * MIB)?)]),
        };
        let location = if path.is_dir() {
            "checker".into()
        } else {
            format!("checker/{}", files::name_of(path))
        };
        let key = if config.contains_key("checker") { "checker" } else { "validator" };
        config.insert(key.into(), location.into());
        packed
            .extend(own_files.into_iter().map(|(name, bytes)| (format!("checker/{name}"), bytes)));
    }
    if audience == Audience::Students {
        refuse_leaks(assignment, &packed)?;
    }
    packed.insert(CONFIG_FILE.into(), config.to_string().into_bytes());
    Ok(packed)
}

fn pack_case(
    assignment: &Assignment,
    Prepared { case, expected, .. }: &Prepared,
    listed: &[Table],
    packed: &mut Files,
) -> Value {
    let name = &case.name;
    packed.insert(format!("cases/{name}.in"), case.stimulus.input.clone().into_bytes());
    if case.expected.is_some() || assignment.reference.is_some() {
        packed.insert(format!("cases/{name}.out"), expected.text.clone().into_bytes());
    }
    let mut table = listed
        .iter()
        .find(|it| it.get("name").and_then(Value::as_str) == Some(name))
        .cloned()
        .unwrap_or_default();
    table.insert("name".into(), name.as_str().into());
    table.insert("hidden".into(), case.hidden.into());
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

fn refuse_leaks(assignment: &Assignment, packed: &Files) -> Result<()> {
    let Some(Helper::Program { program, .. }) = &assignment.reference else { return Ok(()) };
    let is_the_references = |bytes: &Vec<u8>| {
        !bytes.is_empty()
            && program.source().is_some_and(|it| it.files.values().any(|own| own == bytes))
    };
    match packed.iter().find(|(_, bytes)| is_the_references(bytes)) {
        Some((name, _)) => Err(Trouble::new(
            format!(
                "{} is part of the reference, and the checker or a case needs it, so students would get it",
                files::base_name(name)
            ),
            "let the checker work from each case's `expected` output instead",
        )),
        None => Ok(()),
    }
}
