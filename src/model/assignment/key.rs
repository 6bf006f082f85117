//! The answer key: which parts of each expected output are its answers.
//!
//! A student's bundle carries the key of its own cases. The words of the other cases are in it
//! only as hashes, so it can recognise them and does not show them.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::PreparedCase;
use crate::common::digest::Digest;

pub const KEY_VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Key {
    pub version: u32,
    pub vocabulary: Vocabulary,
    /// By [`Key::name_of`], so a case that was edited has no entry.
    pub cases: BTreeMap<String, Vec<Answer>>,
    /// Nothing varies between the cases, so the whole text is the answer.
    pub is_one_text: bool,
    /// The cases that write files all print the same words, such as `Saved.`
    #[serde(default)]
    pub writers_print_alike: bool,
    /// The keys of standard error and of the written files.
    #[serde(default)]
    pub streams: BTreeMap<String, Key>,
    /// The key of the calls, if they were learned apart from the whole program's runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub calls: Option<Box<Key>>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Vocabulary {
    pub notation: Notation,
    pub messages: Vec<Message>,
    /// The words that say what a value is, such as `total`.
    pub labels: Vec<Vec<WordId>>,
    /// Whether some case's answers are numbers.
    pub has_numbers: bool,
    /// In characters. It is 0 where no answer is a [`Form::Code`].
    pub longest_code: usize,
    pub figure: Option<Figure>,
}

/// How this assignment's text falls into words.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Notation {
    /// `1,000` is one number.
    pub thousands: bool,
    /// `12,57` has a fraction.
    pub decimal_comma: bool,
    /// `<`, `>` and `=` are words.
    pub comparisons: bool,
    /// Words stand among the numbers of a list, each for itself.
    pub words_in_lists: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Figure {
    Symbols,
    LettersOrDigits,
    /// Symbols around a line of the input.
    Frame,
    /// Each row follows a label, and only its length counts.
    Bars,
}

/// An answer in words, such as `is prime`. Its denial is the same message.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Message {
    /// The words that tell it from the others.
    pub needed: Vec<WordId>,
    pub words: Vec<WordId>,
    /// Whether some case expects it plainly, and whether some case expects its denial.
    pub is_expected: [bool; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct WordId(u32);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    /// Bytes of the expected output.
    pub place: Range<usize>,
    pub form: Form,
    pub role: Role,
    pub label: Vec<WordId>,
    /// Another label would make it another answer: `win 5`, `lose 5`.
    pub needs_label: bool,
    /// One more like it would be one too many.
    pub is_in_list: bool,
    /// Where the phrase starts of which it is a word. A phrase, such as a full name, is one answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub phrase: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    Number,
    /// A word of the input.
    Word,
    Message {
        index: usize,
        is_denied: bool,
    },
    /// Text made from the input, in which every character counts.
    Text,
    /// Characters that are neither a word nor a number: `+`, `1F`.
    Code,
    /// A row of a figure.
    Row {
        follows_prompt: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Earns,
    /// It says nothing new: it may be left out, but not contradicted.
    Repeats,
    /// The assignment does not compare it.
    Free,
}

impl WordId {
    /// FNV-1a, which is the same on every system and in every release.
    pub fn of(word: &str) -> Self {
        let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        Self(word.bytes().fold(0x811c_9dc5, step))
    }
}

impl Key {
    pub fn name_of(case: &PreparedCase) -> String {
        let digest = case.case.stimulus.add_to(Digest::default());
        // Pasted output is compared without the blank lines at the end.
        digest.with(case.expected.output.text.trim_end()).hex()
    }

    /// The one that this case was learned in.
    pub fn of(&self, case: &PreparedCase) -> &Self {
        self.calls.as_deref().filter(|_| case.case.stimulus.call.is_some()).unwrap_or(self)
    }

    pub fn answers_of(&self, case: &PreparedCase) -> Option<&[Answer]> {
        self.of(case).cases.get(&Self::name_of(case)).map(Vec::as_slice)
    }

    /// Without the cases that `fewer` was not learned from.
    pub fn only_for(mut self, fewer: &Self) -> Self {
        let has = |key: &Self, name: &String| key.cases.contains_key(name);
        let is_kept =
            |name: &String| has(fewer, name) || fewer.calls.iter().any(|it| has(it, name));
        self.cases.retain(|name, _| is_kept(name));
        self.calls.iter_mut().for_each(|it| it.cases.retain(|name, _| is_kept(name)));
        let streams = self.streams.into_iter().filter_map(|(name, key)| {
            let key = key.only_for(fewer.streams.get(&name)?);
            Some((name, key))
        });
        Self { streams: streams.collect(), ..self }
    }
}

/// Answers and claims of different kinds are never paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Number,
    Word,
    Message,
    Text,
    Code,
    Row,
}

impl Form {
    pub fn kind(self) -> Kind {
        match self {
            Self::Number => Kind::Number,
            Self::Word => Kind::Word,
            Self::Message { .. } => Kind::Message,
            Self::Text => Kind::Text,
            Self::Code => Kind::Code,
            Self::Row { .. } => Kind::Row,
        }
    }
}

impl Answer {
    pub fn new(place: Range<usize>, form: Form) -> Self {
        let (role, label) = (Role::Earns, Vec::new());
        Self { place, form, role, label, needs_label: false, is_in_list: false, phrase: None }
    }

    pub fn kind(&self) -> Kind {
        self.form.kind()
    }

    pub fn earns(&self) -> bool {
        self.role == Role::Earns
    }

    /// The places of those that earn, with a phrase as one.
    pub fn earning(answers: &[Self]) -> impl Iterator<Item = Range<usize>> {
        let wholes = answers.chunk_by(|a, b| a.phrase.is_some() && a.phrase == b.phrase);
        wholes.filter(|it| it[0].earns()).map(|it| it[0].place.start..it[it.len() - 1].place.end)
    }
}
