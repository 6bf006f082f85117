//! All that is compared of one program.

use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;

use super::given::words_of;
use super::names::Names;
use super::tokens::{self, Form};
use super::{Given, Program, hash_of};
use crate::common::text::clipped;
use crate::judge::style::syntax::{Language, Source};
use crate::judge::style::{SourceFile, parse_program};

const LARGEST_PROGRAM: usize = 256 << 10;
/// A run of tokens counts so many times at most, so that padding cannot outweigh the rest.
const MOST_REPEATS: u8 = 3;
const SHORTEST_WORD: usize = 5;
const SHORTEST_TEXT: usize = 12;
const LONGEST_QUIRK: usize = 200;

pub struct Reading {
    pub language: Language,
    /// Runs of three tokens. None is there twice.
    pub features: Vec<u64>,
    /// In the plain form.
    pub statements: Vec<Statement>,
    pub quirks: BTreeSet<Quirk>,
}

pub struct Statement {
    pub hash: u64,
    pub tokens: usize,
    pub is_provided: bool,
    /// The file's place among the program's texts.
    pub file: usize,
    pub rows: RangeInclusive<usize>,
}

/// Something that a disguise is apt to leave as it was.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Quirk {
    pub kind: QuirkKind,
    pub text: String,
    /// Of a wrong output, whose description does not tell it from all others.
    id: String,
}

/// The most telling first.
#[derive(Clone, Copy, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub enum QuirkKind {
    WrongOutput,
    Comment,
    String,
    Word,
    Name,
}

#[derive(Debug, thiserror::Error)]
pub enum Unread {
    #[error("it is not in C, C++, Python or Java")]
    Language,
    #[error("it has more than {} KiB of code", LARGEST_PROGRAM >> 10)]
    TooLarge,
    #[error("it has no code of the student's own")]
    Empty,
}

impl Quirk {
    pub(super) fn hash(&self) -> u64 {
        hash_of((self.kind, if self.id.is_empty() { &self.text } else { &self.id }))
    }
}

impl Reading {
    pub fn of(program: &Program, given: &Given) -> Result<Self, Unread> {
        if program.texts.iter().map(|(_, text)| text.len()).sum::<usize>() > LARGEST_PROGRAM {
            return Err(Unread::TooLarge);
        }
        let files = program.texts.iter().map(|(name, text)| SourceFile { name, text });
        let sources = parse_program(&Vec::from_iter(files));
        let sources = Vec::from_iter(sources.into_iter().map(Source::with_any_tree));
        let no_source = if program.texts.is_empty() { Unread::Empty } else { Unread::Language };
        let (language, names) = (sources.first().ok_or(no_source)?.language, Names::of(&sources));

        let (mut runs, mut statements) = (Vec::new(), Vec::new());
        for source in &sources {
            let file = program.texts.iter().position(|it| it.0 == source.name).unwrap_or(0);
            let written = tokens::statements(source, Form::Written, &names, given);
            let written = Vec::from_iter(written.into_iter().flat_map(|it| it.hashes));
            runs.extend(written.windows(3).map(|it| hash_of(("written", it))));
            // No run crosses a statement's ends, so that the order of statements is nothing.
            for plain in tokens::statements(source, Form::Plain, &names, given) {
                runs.extend([&[0], &plain.hashes[..], &[0]].concat().windows(3).map(hash_of));
                let (hash, tokens) = (hash_of(&plain.hashes), plain.hashes.len());
                let is_provided = given.has(hash);
                statements.extend(plain.rows.map(|rows| Statement {
                    hash,
                    tokens,
                    is_provided,
                    file,
                    rows,
                }));
            }
        }
        let mut seen = HashMap::new();
        let numbered = runs.into_iter().filter_map(|run| {
            let times = seen.entry(run).or_insert(0);
            *times = (*times + 1).min(MOST_REPEATS + 1);
            (*times <= MOST_REPEATS).then(|| hash_of((run, *times)))
        });
        let features = Vec::from_iter(numbered.filter(|it| !given.has(*it)));
        if features.is_empty() {
            return Err(Unread::Empty);
        }
        let mut quirks = quirks(program, &sources, &names, given);
        quirks.retain(|it| !given.has(it.hash()));
        Ok(Self { language, features, statements, quirks })
    }

    /// How many of the statements are the student's own.
    pub fn length(&self) -> usize {
        self.statements.iter().filter(|it| !it.is_provided).count()
    }
}

fn quirks(program: &Program, sources: &[Source], names: &Names, given: &Given) -> BTreeSet<Quirk> {
    let quirk = |kind, text: &str| Quirk {
        kind,
        text: clipped(text, LONGEST_QUIRK).into(),
        id: String::new(),
    };
    let is_long = |text: &str, least| text.chars().count() >= least;
    let mut found = BTreeSet::new();
    for token in sources.iter().flat_map(Source::tokens) {
        let (kind, text) = match tokens::string_of(token) {
            Some(_) if token.parent().is_some_and(tokens::is_left_out) => continue,
            Some(text) => (QuirkKind::String, text),
            None if token.is_comment() => {
                let words = token.text().split_whitespace();
                let words = words.map(|it| it.trim_matches(['/', '*', '#', '"', '\'']));
                (QuirkKind::Comment, Vec::from_iter(words.filter(|it| !it.is_empty())).join(" "))
            }
            None => continue,
        };
        let words = words_of(&text).filter(|it| is_long(it, SHORTEST_WORD) && !given.demands(it));
        found.extend(words.map(|it| quirk(QuirkKind::Word, &it)));
        if is_long(&text, SHORTEST_TEXT) && words_of(&text).count() > 1 && !given.demands(&text) {
            found.insert(quirk(kind, &text));
        }
    }
    let own = names.own.iter().filter(|it| is_long(it, SHORTEST_WORD));
    found.extend(own.map(|it| quirk(QuirkKind::Name, it)));
    let wrong = |(id, text): &(String, String)| Quirk {
        id: id.clone(),
        ..quirk(QuirkKind::WrongOutput, text)
    };
    found.extend(program.mistakes.iter().map(wrong));
    found
}
