//! Reads the answer key that a student's bundle carries.

use miette::Diagnostic;
use serde_json::{Value, json};

use super::Folder;
use crate::common::error::Result;
use crate::model::assignment::key::{Comma, KEY_VERSION, Key, WordId};

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum KeyError {
    #[error("{0} was written by a newer difftester")]
    #[diagnostic(help("upgrade difftester"))]
    TooNew(String),
    #[error("{0} is damaged: {1}")]
    #[diagnostic(help("get the assignment's zip again"))]
    Damaged(String, serde_json::Error),
}

pub fn load(folder: &mut Folder, name: &str) -> Result<Key> {
    let damaged = |error| KeyError::Damaged(name.into(), error);
    let value: Value = serde_json::from_str(&folder.text(name)?).map_err(damaged)?;
    if value["version"].as_u64() > Some(KEY_VERSION.into()) {
        return Err(KeyError::TooNew(name.into()).into());
    }
    let value = if value["version"] == 1 { from_version_1(&value) } else { value };
    Ok(serde_json::from_value(value).map_err(damaged)?)
}

/// The first version had one message for a verdict and its denial, and other names for the forms.
fn from_version_1(old: &Value) -> Value {
    let vocabulary = &old["vocabulary"];
    let items = |list: &Value| list.as_array().cloned().unwrap_or_default();
    let messages = items(&vocabulary["messages"]).into_iter().flat_map(|message| {
        let plain = items(&message["needed"]);
        let denied = [&plain[..], &[json!(WordId::of("not"))]].concat();
        [plain, denied]
    });
    let answer = |old: Value| {
        let (message, is_a_row) = (&old["form"]["message"], old["form"]["row"].is_object());
        let form = match message["index"].as_u64() {
            Some(index) => {
                json!({ "message": index * 2 + u64::from(message["is_denied"] == true) })
            }
            None if is_a_row && vocabulary["figure"] == "bars" => "bar".into(),
            None if is_a_row => "row".into(),
            None if old["form"] == "code" => "text".into(),
            None => old["form"].clone(),
        };
        json!({ "place": old["place"], "form": form, "role": old["role"], "phrase": old["phrase"] })
    };
    let each = |table: &Value, convert: &dyn Fn(&Value) -> Value| {
        let entries = table.as_object().into_iter().flatten();
        Value::Object(entries.map(|(name, value)| (name.clone(), convert(value))).collect())
    };
    // These figures are now read as numbers or as text. A case with no entry is learned anew.
    let is_read_otherwise =
        ["letters-or-digits", "frame"].iter().any(|name| vocabulary["figure"] == *name);
    let cases = if is_read_otherwise { &Value::Null } else { &old["cases"] };
    let comma = match &vocabulary["notation"] {
        notation if notation["decimal_comma"] == true => Comma::Decimal,
        notation if notation["thousands"] == true => Comma::Thousands,
        _ => Comma::Parts,
    };
    json!({
        "version": KEY_VERSION,
        "notation": { "comma": comma, "comparisons": vocabulary["notation"]["comparisons"] },
        "messages": Vec::from_iter(messages),
        "cases": each(cases, &|answers| items(answers).into_iter().map(answer).collect()),
        "is_one_text": old["is_one_text"],
        "misreads_itself": false,
        "writers_print_alike": old["writers_print_alike"] == true,
        "streams": each(&old["streams"], &from_version_1),
        "calls": old.get("calls").map(from_version_1),
    })
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use crate::load::package::Package;

    #[test]
    fn the_key_of_a_released_bundle_knows_each_of_its_cases() {
        let bundle =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/14f954f/bundle.zip");
        let assignment = Package::open(&bundle).unwrap().assignment;
        let key = assignment.key.get().unwrap();
        assert_eq!(assignment.cases.len(), 5);
        for case in &assignment.cases {
            let prepared =
                assignment.prepare(case, case.expected.clone(), case.stored.clone(), None);
            assert!(crate::judge::answers::covers(key, &[prepared]), "{}", case.name);
        }
    }
}
