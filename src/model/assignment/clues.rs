//! What tells an assignment's program from others.

use std::collections::BTreeSet;

use serde::Deserialize;

use crate::common::files;
use crate::common::one_or_several::one_or_several;
use crate::common::pattern::{Loose, Pattern};
use crate::model::language::{Language, Languages};

/// The `[detect]` table: how a program for an assignment is told from other programs.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Clues {
    #[serde(deserialize_with = "one_or_several")]
    names: Vec<Pattern>,
    #[serde(deserialize_with = "one_or_several")]
    phrases: Vec<String>,
    #[serde(skip)]
    pub reference_name: Option<String>,
    /// The last names of the provided files, in lower case.
    #[serde(skip)]
    pub provided: BTreeSet<String>,
    /// The words of the calls and of the provided code, which the program need only define.
    #[serde(skip)]
    pub called: BTreeSet<String>,
    /// The name of the language of the calls or of the provided code. A `.h` file does not tell.
    #[serde(skip)]
    pub caller_language: Option<String>,
}

impl Clues {
    pub fn fit_name(&self, file: &str) -> bool {
        let loose = Loose { case: true, spaces: false };
        let mut patterns = self.names.iter();
        patterns.any(|pattern| pattern.matches_loosely(files::base_name(file), loose))
    }

    pub fn is_provided(&self, file: &str) -> bool {
        self.provided.contains(&files::base_name(file).to_lowercase())
    }

    /// A header can be all that a student writes only where the instructor's code calls it.
    pub fn language_of_header<'a>(
        &self,
        file: &str,
        languages: &'a Languages,
    ) -> Option<&'a Language> {
        languages
            .of_header(file, self.caller_language.as_deref())
            .filter(|_| !self.called.is_empty())
    }

    /// In any language.
    pub fn is_named_as_the_reference(&self, file: &str) -> bool {
        self.reference_name
            .as_ref()
            .is_some_and(|it| files::stem(it).eq_ignore_ascii_case(files::stem(file)))
    }

    /// The names and patterns that the assignment gives, as they are written.
    pub fn written_names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(Pattern::as_str).chain(self.reference_name.as_deref())
    }

    pub fn fit_text(&self, source: &str) -> bool {
        let source = source.to_lowercase();
        self.phrases.iter().any(|phrase| source.contains(&phrase.to_lowercase()))
    }
}
