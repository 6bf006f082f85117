//! For the instructor who makes an assignment: starting it, testing it and packing it.

pub mod bundle;
pub mod gradescope;
pub mod mutation;
pub mod prompts;
pub mod recording;
pub mod scaffold;
pub mod site;

use std::path::{Path, PathBuf};

use miette::Diagnostic;

use crate::common::error::Result;
use crate::common::text;
use crate::load::package::Package;
use crate::model::assignment::CONFIG_FILE;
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

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum AuthoringError {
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
