//! From what a student hands in to a program that can be run.

mod build;
pub mod cache;
mod find;
mod language;
mod program;
mod scan;
pub mod toolchain;
mod unpack;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub use build::{Builder, Built, Precompile};
pub use find::{Clues, Source};
pub use language::{Kind, Language, LanguageConfig, Languages};
pub use program::{Program, Stimulus};
pub use unpack::{Unpacker, is_tool_folder};

use crate::error::{IoContext, Result, Trouble};
use crate::files;

pub enum Submission {
    Source(Source),
    Executable(PathBuf),
    Command(Vec<OsString>),
}

impl Submission {
    /// A source file, a folder, a zip or an executable.
    pub fn open(path: &Path, languages: &Languages, clues: &Clues) -> Result<Self> {
        let found = std::fs::metadata(path).cannot("read", path)?;
        let name = files::name_of(path);
        let placed = |trouble: Trouble| trouble.within(path.display());
        let mut unpacker = Unpacker::new(languages);
        if found.is_dir() {
            unpacker.add_folder(path)?;
        } else if !found.is_file() {
            let cure = "give a source file, a folder, a zip or an executable";
            return Err(placed(Trouble::new("this is not an ordinary file", cure)));
        } else if let Some(language) = languages.of(&name) {
            return Source::around_file(path, language).map(Self::Source);
        } else if files::extension(&name) != "zip" && toolchain::looks_runnable(path) {
            let whole = dunce::canonicalize(path).cannot("read", path)?;
            return Ok(Self::Executable(whole));
        } else {
            unpacker.add(&name, |most| files::read(path, most)).map_err(placed)?;
        }
        let source = Source::find(unpacker.finish(), languages, clues);
        source.map(Self::Source).map_err(placed)
    }

    pub fn source(&self) -> Option<&Source> {
        match self {
            Self::Source(source) => Some(source),
            _ => None,
        }
    }
}
