//! A submission's source text.

pub mod definitions;
mod encoding;
pub mod habits;
pub mod outline;
pub mod scan;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::PathBuf;

pub use self::encoding::declares_a_code_page;
use crate::common::files::Files;
use crate::common::text;
use crate::model::language::Language;

/// One program, as the student saved and named its files.
#[derive(Clone, Debug)]
pub struct Source {
    pub language: Language,
    pub main: String,
    /// The code that the program uses, below `folder`.
    pub files: Files,
    /// Where that code is among all that was handed in, with a slash at its end.
    pub folder: String,
    /// All else that was handed in: data, a Makefile, unused code.
    pub others: Files,
    /// The names of files that were too large to take.
    pub left_out: Vec<String>,
    /// Other programs that were handed in.
    pub rivals: Vec<String>,
    pub archive: Option<String>,
    /// The names, below `folder`, of the files that are the instructor's.
    pub provided: BTreeSet<String>,
}

impl Source {
    pub fn of_one_file(language: &Language, main: &str, bytes: Vec<u8>) -> Self {
        let files = Files::from([(main.into(), bytes)]);
        Self {
            language: language.clone(),
            main: main.into(),
            files,
            folder: String::new(),
            others: Files::new(),
            left_out: Vec::new(),
            rivals: Vec::new(),
            archive: None,
            provided: BTreeSet::new(),
        }
    }

    /// All of the code as one text, for a quick look.
    pub fn all_text(&self) -> String {
        self.texts().into_iter().map(|(_, text)| text + "\n").collect()
    }

    /// Every file that was taken, under its name in what was handed in.
    pub fn whole_tree(&self) -> Files {
        let code = self
            .files
            .iter()
            .map(|(name, bytes)| (format!("{}{name}", self.folder), bytes.clone()));
        code.chain(self.others.clone()).collect()
    }

    pub fn text(&self, name: &str) -> String {
        text::from_saved(&self.files[name])
    }

    /// For a name as in `others`.
    pub fn is_provided(&self, path: &str) -> bool {
        path.strip_prefix(&self.folder).is_some_and(|name| self.provided.contains(name))
    }

    /// Those that the student wrote.
    pub fn own_texts(&self) -> Vec<(&str, String)> {
        let mut texts = self.texts();
        texts.retain(|(name, _)| !self.provided.contains(*name));
        texts
    }

    /// Every file as text, the main one first.
    pub fn texts(&self) -> Vec<(&str, String)> {
        let others = self.files.keys().filter(|name| **name != self.main);
        let names = std::iter::once(&self.main).chain(others);
        names.map(|name| (name.as_str(), self.text(name))).collect()
    }
}

/// What a student hands in, once it is understood.
#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "nearly every one is source")]
pub enum Submission {
    Source(Source),
    Executable(PathBuf),
    Command(Vec<OsString>),
}

impl Submission {
    pub fn source(&self) -> Option<&Source> {
        match self {
            Self::Source(source) => Some(source),
            _ => None,
        }
    }
}
