//! One output, taken apart into sentences, clauses and runs of values.

mod clauses;
pub mod codes;
pub mod derived;
pub mod figures;
pub mod messages;
pub mod origins;
mod together;
pub mod tokens;
pub mod words;

use std::ops::Range;

pub use self::together::{arrange, opening};
use self::tokens::Token;
use crate::model::assignment::Stimulus;
use crate::model::assignment::key::{Notation, WordId};

pub struct Page<'a> {
    pub text: &'a str,
    pub input: &'a str,
    /// The arguments and the input.
    pub typed: Vec<Token>,
    pub tokens: Vec<Token>,
    pub clauses: Vec<Clause>,
    pub runs: Vec<Run>,
    /// So many tokens are the prompts and labels with which all of the program's outputs start.
    pub preamble: usize,
}

pub struct Clause {
    pub tokens: Range<usize>,
    pub sentence: Range<usize>,
    pub line: usize,
    pub asks: Asks,
    /// It ends in a colon, and so names what follows.
    pub is_heading: bool,
    /// The words of the clause before it, if that names this one.
    pub heading: Vec<WordId>,
    /// The same for clauses that differ only in their values.
    pub template: WordId,
    /// The same, without a prompt or label before a colon, if other words follow.
    pub ending: WordId,
    pub runs: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Asks {
    No,
    /// By its first word alone, or its question mark alone.
    Perhaps,
    Yes,
}

/// Values side by side.
pub struct Run {
    pub tokens: Range<usize>,
    pub clause: usize,
    pub label: Vec<WordId>,
}

impl<'a> Page<'a> {
    /// It has no clauses until [`arrange`] has seen it with the outputs of the other cases.
    pub fn new(text: &'a str, given: &'a Stimulus, notation: Notation) -> Self {
        let plainly = Notation::default();
        let typed = given.args.iter().chain([&given.input]);
        let typed = typed.flat_map(|it| tokens::split(prefix(it), plainly)).collect();
        let (clauses, runs, tokens) = (Vec::new(), Vec::new(), tokens::split(text, notation));
        Self { text, input: &given.input, typed, tokens, clauses, runs, preamble: 0 }
    }

    /// What stands between a token and the one before it.
    pub fn gap_before(&self, index: usize) -> &'a str {
        let start = index.checked_sub(1).map_or(0, |it| self.tokens[it].place.end);
        &self.text[start..self.tokens.get(index).map_or(self.text.len(), |it| it.place.start)]
    }

    /// Whether a word and the one that starts at `next` are joined as in `Mary-Jo F. Smith`.
    pub fn joins(&self, word: Range<usize>, next: usize) -> bool {
        match self.text.get(word.end..next) {
            Some(" " | "-") => true,
            Some(". ") => self.text[word].chars().count() == 1,
            _ => false,
        }
    }

    pub fn place(&self, tokens: &Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].place.start..self.tokens[tokens.end - 1].place.end
    }

    /// The tokens that start in these bytes.
    pub fn tokens_in(&self, place: &Range<usize>) -> Range<usize> {
        let first_from = |at: usize| self.tokens.partition_point(|it| it.place.start < at);
        first_from(place.start)..first_from(place.end)
    }

    /// For what is an answer by its characters, and so is no word or number.
    pub fn forget(&mut self, places: &[Range<usize>]) {
        for place in places {
            self.tokens.drain(self.tokens_in(place));
        }
    }

    pub fn clause_at(&self, token: usize) -> &Clause {
        &self.clauses[self.clauses.partition_point(|it| it.tokens.end <= token)]
    }

    /// The words of the clause at this byte.
    pub fn words_around(&self, at: usize) -> Vec<WordId> {
        let token = self.tokens_in(&(at..self.text.len())).next();
        token.map(|it| self.label(self.clause_at(it).tokens.clone())).unwrap_or_default()
    }

    /// Its own, or else its heading.
    pub fn label_of(&self, run: usize) -> &[WordId] {
        let Run { label, clause, .. } = &self.runs[run];
        if label.is_empty() { &self.clauses[*clause].heading } else { label }
    }

    /// The words that lead up to a token, in its clause or in a heading.
    pub fn label_before(&self, token: usize) -> Vec<WordId> {
        let clause = self.clause_at(token);
        let label = self.label(clause.tokens.start..token);
        if label.is_empty() { clause.heading.clone() } else { label }
    }

    /// The words that mean something, with their indexes.
    pub fn content(&self, tokens: Range<usize>) -> impl Iterator<Item = (usize, &Token)> {
        let all = tokens.clone().map(|index| (index, &self.tokens[index]));
        all.filter(move |&(index, token)| {
            !token.is_value() && !words::is_filler(&token.plain) && !self.is_article(index, &tokens)
        })
    }

    /// `a` is also a grade, and the name of a choice.
    fn is_article(&self, index: usize, clause: &Range<usize>) -> bool {
        let token = &self.tokens[index];
        let follows_one =
            index > clause.start && ["a", "an"].contains(&&*self.tokens[index - 1].plain);
        token.plain == "a"
            && match &self.text[token.place.clone()] {
                "A" => index == clause.start && clause.len() > 2,
                _ => index + 1 < clause.end && !follows_one,
            }
    }

    fn label(&self, tokens: Range<usize>) -> Vec<WordId> {
        let content =
            self.content(tokens).take(12).filter(|(_, it)| !words::is_courtesy(&it.plain));
        let mut label: Vec<WordId> = content.map(|(_, it)| it.id()).collect();
        label.sort_unstable();
        label.dedup();
        label
    }
}

/// No answer repeats more of an input than this.
fn prefix(input: &str) -> &str {
    &input[..input.floor_char_boundary(256 * 1024)]
}
