//! For the instructor who makes an assignment: starting it, testing it and packing it.

pub mod bundle;
pub mod gradescope;
pub mod mutation;
pub mod prompts;
pub mod recording;
pub mod scaffold;
pub mod site;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use miette::Diagnostic;

use crate::common::error::Result;
use crate::common::pattern::Pattern;
use crate::common::text;
use crate::load::package::Package;
use crate::model::assignment::CONFIG_FILE;
use crate::model::evaluation::Question;
use crate::system::disk;

/// Keeps the file's comments and line ends.
fn edit_config(
    package: &Package,
    folder: &Path,
    edit: impl FnOnce(&mut toml_edit::DocumentMut),
) -> Result<()> {
    let file = package.files.iter().find(|(name, _)| name.eq_ignore_ascii_case(CONFIG_FILE));
    let mut config: toml_edit::DocumentMut =
        package.config_text.parse().expect("it was parsed on loading");
    edit(&mut config);
    let line_end =
        if file.is_some_and(|(_, saved)| saved.contains(&b'\r')) { "\r\n" } else { "\n" };
    let path = folder.join(file.map_or(CONFIG_FILE, |(name, _)| name));
    disk::write_whole(&path, config.to_string().replace('\n', line_end).as_bytes())
}

/// Adds each question's words to the assignment's `[wording]`, as accepted.
pub fn save_wording(assignment: &Path, questions: &[Question]) -> Result<()> {
    let package = Package::open(assignment)?;
    let folder = package.location.as_ref().filter(|location| location.is_dir());
    for Question { ours, own } in questions {
        let accepts_it = |accepted: &[Pattern]| {
            accepted.iter().any(|pattern| pattern.as_str().eq_ignore_ascii_case(own))
        };
        let other = package
            .assignment
            .wording
            .iter()
            .find(|(words, accepted)| *words != ours && accepts_it(accepted));
        if let Some((other, _)) = other {
            return Err(
                AuthoringError::OtherMeaning { own: own.clone(), other: other.clone() }.into()
            );
        }
    }
    edit_config(&package, folder.ok_or(AuthoringError::NoFolderForWording)?, |config| {
        let wording = config.entry("wording").or_insert(toml_edit::table());
        for Question { ours, own } in questions {
            let known =
                package.assignment.wording.get(ours).into_iter().flatten().map(Pattern::as_str);
            let added = wording
                .get(ours)
                .and_then(|list| list.as_array())
                .into_iter()
                .flatten()
                .filter_map(|pattern| pattern.as_str());
            let accepted =
                BTreeSet::from_iter(known.chain(added).chain([own.as_str()]).map(String::from));
            wording[ours] = toml_edit::value(toml_edit::Array::from_iter(accepted));
        }
    })
}

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum AuthoringError {
    #[error("the assignment is not a folder, so its wording cannot be saved")]
    #[diagnostic(help("start `difftester review` with -a and the assignment's folder"))]
    NoFolderForWording,
    #[error("`{own}` is accepted for `{other}` already, so nothing was saved")]
    #[diagnostic(help("if that is a mistake, take it out of [wording] in assignment.toml"))]
    OtherMeaning { own: String, other: String },
    #[error("every case is hidden, so students would have nothing to run")]
    #[diagnostic(help("add a visible case"))]
    AllHidden,
    #[error(
        "{0} is part of the reference, and the checker or a case needs it, so students would get it"
    )]
    #[diagnostic(help("let the checker work from each case's `expected` output instead"))]
    LeaksReference(String),
    #[error("{} would not run on Gradescope: {why}", binary.display())]
    #[diagnostic(help(
        "give --binary a static difftester for x86-64 Linux; docs/assignments.md says how to build one"
    ))]
    UnfitBinary { binary: PathBuf, why: String },
    #[error("{0} is not a folder, so no case can be added to it")]
    #[diagnostic(help(
        "copy a built-in one with `difftester new DIR --from NAME`, or unpack the zip"
    ))]
    NotAFolder(String),
    #[error("{} cannot be a case's name", text::quoted(.0))]
    #[diagnostic(help("use letters, digits and hyphens, as in no-scores"))]
    BadCaseName(String),
    #[error("there is a case `{0}` already")]
    #[diagnostic(help("choose another name, or delete its .in file first"))]
    CaseExists(String),
    #[error("{} is there already", .0.display())]
    #[diagnostic(help("choose a new folder"))]
    FileExists(PathBuf),
}
