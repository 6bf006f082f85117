//! The answer key: which parts of each expected output are its answers.
//!
//! A student's bundle carries the key of its own cases. The words of the other cases are in it
//! only as hashes, so it can recognise them and does not show them.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::PreparedCase;
use crate::common::digest::Digest;

pub const KEY_VERSION: u32 = 2;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Key {
    pub version: u32,
    pub notation: Notation,
    /// The verdicts in words, such as `is not prime`. Each has the words that tell it from the others.
    pub messages: Vec<Vec<WordId>>,
    /// By [`Key::name_of`], so a case that was edited has no entry.
    pub cases: BTreeMap<String, Vec<Answer>>,
    /// Nothing varies between the cases, so the whole text is the answer.
    pub is_one_text: bool,
    /// The reference's own output is not read as right, so no answer is certainly wrong.
    pub misreads_itself: bool,
    /// The cases that write files all print the same words, such as `Saved.`
    pub writers_print_alike: bool,
    /// The keys of standard error and of the written files.
    pub streams: BTreeMap<String, Key>,
    /// The key of the calls, if they were learned apart from the whole program's runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub calls: Option<Box<Key>>,
}

/// How a program's text falls into words and numbers.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Notation {
    pub comma: Comma,
    /// `<`, `>` and `=` are words.
    pub comparisons: bool,
}

/// What a comma between digits means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Comma {
    /// `1,200` is two numbers.
    #[default]
    Parts,
    /// `1,200.5`
    Thousands,
    /// `1.200,5`
    Decimal,
    /// `1 200,5`
    DecimalAfterSpaces,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct WordId(u32);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    /// Bytes of the expected output.
    pub place: Range<usize>,
    pub form: Form,
    pub role: Role,
    /// Where the phrase starts of which it is a word. A phrase, such as a full name, is one answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub phrase: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    Number,
    /// A word of the input.
    Word,
    /// One of [`Key::messages`].
    Message(usize),
    /// Text made from the input, in which every character counts.
    Text,
    /// A row of a figure.
    Row,
    /// A bar of a chart, of which only the length counts.
    Bar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Earns,
    /// It says nothing new: it may be left out, but not contradicted.
    Repeats,
    /// The assignment does not compare it.
    Free,
}

impl WordId {
    /// FNV-1a, which is the same on every system and in every release. A plural is its singular.
    pub fn of(word: &str) -> Self {
        let singular = word.strip_suffix('s').filter(|stem| stem.len() > 2 && !stem.ends_with('s'));
        let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        Self(singular.unwrap_or(word).bytes().fold(0x811c_9dc5, step))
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

impl Form {
    pub fn is_a_message(self) -> bool {
        matches!(self, Self::Message(_))
    }
}

impl Answer {
    pub fn earns(&self) -> bool {
        self.role == Role::Earns
    }

    /// The places of those that earn, with a phrase as one.
    pub fn earning(answers: &[Self]) -> impl Iterator<Item = Range<usize>> {
        let wholes = answers.chunk_by(|a, b| a.phrase.is_some() && a.phrase == b.phrase);
        wholes.filter(|it| it[0].earns()).map(|it| it[0].place.start..it[it.len() - 1].place.end)
    }
}
