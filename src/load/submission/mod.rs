//! From what a student hands in to the program that is meant.

mod choose;
mod complete;
mod neighbours;
mod unpack;
mod uses;

use std::path::Path;

use miette::Diagnostic;

pub use self::choose::find_program;
pub use self::complete::complete;
pub use self::unpack::{Handed, Unpacker, is_tool_folder};
use crate::common::error::{Error, Result, Within};
use crate::common::files;
use crate::common::text::listed;
use crate::model::assignment::Clues;
use crate::model::language::Languages;
use crate::model::source::Submission;
use crate::system::container::ContainerError;
use crate::system::disk::{DiskError, IoContext};
use crate::system::{disk, executable};

/// What is wrong with what was handed in, as against the assignment or the machine.
#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum SubmissionError {
    #[error("this is not an ordinary file")]
    #[diagnostic(help("give a source file, a folder, a zip or an executable"))]
    SpecialFile,
    #[error("{0} is a document or a binary file with a source file's name")]
    #[diagnostic(help("save the program as plain text, from a code editor"))]
    NotText(String),
    #[error("there is no source file{}", if others.is_empty() { String::new() } else { format!(", only {}", listed(others)) })]
    #[diagnostic(help("the program's source is needed ({})", extensions.join(" ")))]
    NoSource { others: Vec<String>, extensions: Vec<String> },
    #[error("there is more than one program: {}", listed(.0))]
    #[diagnostic(help("give the file that you mean, or take the others out"))]
    SeveralPrograms(Vec<String>),
    #[error("the submission is past the limit of {0}")]
    #[diagnostic(help("hand in the program's source files alone"))]
    PastLimit(String),
}

/// Whether the student can cure it by handing in other files.
pub fn is_about_the_upload(error: &Error) -> bool {
    error.downcast::<SubmissionError>().is_some()
        || error.downcast::<ContainerError>().is_some()
        || matches!(error.downcast(), Some(DiskError::TooLarge { .. }))
}

/// A source file, a folder, a zip or an executable.
pub fn open(path: &Path, languages: &Languages, clues: &Clues) -> Result<Submission> {
    let found = std::fs::metadata(path).cannot("read", path)?;
    let name = files::name_of(path);
    let mut unpacker = Unpacker::new(languages);
    let language = languages.of(&name).or_else(|| clues.language_of_header(&name, languages));
    if found.is_dir() {
        unpacker.add_folder(path)?;
    } else if !found.is_file() {
        return Err(SubmissionError::SpecialFile).within(path.display());
    } else if let Some(language) = language {
        return neighbours::around_file(path, language).map(Submission::Source);
    } else if files::extension(&name) != "zip" && executable::looks_runnable(path) {
        return Ok(Submission::Executable(dunce::canonicalize(path).cannot("read", path)?));
    } else {
        unpacker.add(&name, |most| disk::read(path, most)).within(path.display())?;
    }
    find_program(unpacker.finish(), languages, clues).map(Submission::Source).within(path.display())
}
