//! Reads the answer key that a student's bundle carries.

use miette::Diagnostic;
use serde_json::Value;

use super::Folder;
use crate::common::error::Result;
use crate::model::assignment::key::{KEY_VERSION, Key};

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
    Ok(serde_json::from_value(value).map_err(damaged)?)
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
            assert!(key.answers_of(&prepared).is_some(), "{}", case.name);
        }
    }
}
