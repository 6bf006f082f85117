//! What the assignment puts in every student's hands, which says nothing of any pair.

use std::collections::HashSet;

use super::reading::Reading;
use super::tokens::string_of;
use super::{Program, Quirk};
use crate::judge::style::{SourceFile, parse_program};

#[derive(Default)]
pub struct Given {
    /// Those of the output that is demanded.
    words: HashSet<String>,
    /// The features, statements and quirks of the provided code.
    hashes: HashSet<u64>,
}

impl Given {
    /// `provided` has the names and texts of the files of code that students are handed.
    pub fn new(demanded: impl Iterator<Item = String>, provided: Vec<(String, String)>) -> Self {
        let mut given = Self::default();
        demanded.for_each(|text| given.words.extend(words_of(&text)));
        let mut hashes = HashSet::new();
        for file in provided {
            let (authors, team, origin, mistakes) = Default::default();
            let program = Program { authors, team, origin, texts: vec![file], mistakes };
            if let Ok(reading) = Reading::of(&program, &given) {
                hashes.extend(reading.statements.iter().map(|it| it.hash));
                hashes.extend(reading.quirks.iter().map(Quirk::hash));
                hashes.extend(reading.features);
            }
        }
        Self { hashes, ..given }
    }

    pub(super) fn has(&self, hash: u64) -> bool {
        self.hashes.contains(&hash)
    }

    /// A string with a word of the student's own in it, or a misspelled one, is theirs.
    pub(super) fn demands(&self, text: &str) -> bool {
        let mut words = words_of(text).peekable();
        words.peek().is_some() && words.all(|it| self.words.contains(&it))
    }
}

/// What a program prints, as far as its source shows that.
pub fn strings_in(texts: &[(&str, String)]) -> Vec<String> {
    let files = Vec::from_iter(texts.iter().map(|(name, text)| SourceFile { name, text }));
    parse_program(&files).iter().flat_map(|it| it.tokens().filter_map(string_of)).collect()
}

/// In lower case, without the letters of `\n` and `%5.2lf`.
pub fn words_of(text: &str) -> impl Iterator<Item = String> {
    static WORDS: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
        let pattern = r"\\.|%[-+#0-9.*,]*(?:ll?|h|z)?[A-Za-z]|\{[^{}\s]*\}|\p{L}{2,}";
        regex::Regex::new(pattern).expect("the pattern is fixed")
    });
    let found = WORDS.find_iter(text).map(|it| it.as_str());
    found.filter(|it| it.starts_with(char::is_alphabetic)).map(str::to_lowercase)
}
