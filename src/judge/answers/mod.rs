//! Tells answers from presentation, from the outputs alone. `docs/fair-marking.md` has the method.
//!
//! `read/` finds what changes between the runs of one program. `learn/` takes the reference's for
//! the answers, and `mark/` pairs a student's with them. Right and wrong each need evidence, and
//! the rest is unsure.

mod doubtful_words;
mod learn;
mod mark;
mod read;
pub mod slips;
#[cfg(test)]
pub mod tests;

use std::collections::HashSet;
use std::ops::Range;

pub use self::learn::{advice, covers};
pub use self::mark::align;
use crate::common::pattern::Pattern;
use crate::model::assignment::key::{Form, Key};
use crate::model::assignment::{PreparedCase, Wording};
use crate::model::evaluation::{Answered, Question};

/// In a longer expected output, only white space is told from the answer.
const LONGEST_READ: usize = 512 * 1024;
/// So much more than four times the expected output is read. Beyond that, nothing is certain.
const SPARE_OUTPUT: usize = 128 * 1024;
/// Of the files that a case is given, so much counts as its input.
const LONGEST_GIVEN: usize = 64 * 1024;

#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub case: &'a PreparedCase,
    pub output: &'a str,
}

#[derive(Clone, Default)]
pub struct Mark {
    /// The share of the case that is earned, from 0 to 1.
    pub credit: f64,
    /// The same, if what is unsure were accepted.
    pub credit_at_best: f64,
    pub faults: Vec<Fault>,
    /// What was given as the answers, without its presentation.
    pub said: String,
    /// Where that is in the output.
    pub places: Vec<Range<usize>>,
}

#[derive(Clone)]
pub struct Fault {
    pub kind: FaultKind,
    /// Places in the two outputs.
    pub expected: Option<Range<usize>>,
    pub printed: Option<Range<usize>>,
    pub form: Option<Form>,
    /// The same for the faults in one phrase.
    pub phrase: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FaultKind {
    Differs,
    Missing,
    OneTooMany,
    /// It is right if the program's own words mean the reference's.
    OwnWords(Question),
    /// It is wrong if they do.
    MisusedWords(Question),
    Unsure(Doubt),
}

/// Why an answer is neither shown to be right nor shown to be wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    /// It may be said in other words.
    Words,
    /// Its label is another of the reference's, or the opposite of this one.
    Label,
    /// It comes in another order, and no label shows which answer it is.
    Order,
    /// It is there, but perhaps as something else.
    Place,
    /// It is written in another way, which may or may not be the same.
    Form,
    Layout,
    /// Something else in the output could be the answer.
    Rival,
    /// It repeats the input, or something fixed, wrongly.
    Contradicts,
    /// It may be what the program prints on standard error.
    OnStandardError,
    /// The answers are there, but the output goes on, or would have.
    Unfinished,
    /// There is too much output to look for them in.
    TooLong,
}

impl FaultKind {
    /// For two things that are not the same, of which one may not be there.
    pub fn between(is_expected: bool, is_printed: bool) -> Self {
        match (is_expected, is_printed) {
            (true, true) => Self::Differs,
            (true, false) => Self::Missing,
            (false, _) => Self::OneTooMany,
        }
    }
}

impl Fault {
    pub fn of_the_whole(kind: FaultKind) -> Self {
        Self { kind, expected: None, printed: None, form: None, phrase: None }
    }

    pub fn is_certain(&self) -> bool {
        matches!(self.kind, FaultKind::Differs | FaultKind::Missing | FaultKind::OneTooMany)
    }

    /// Whether the answer is wrong even if a person accepts what is unsure.
    fn stands_if_accepted(&self) -> bool {
        self.is_certain() || matches!(self.kind, FaultKind::MisusedWords(_))
    }

    pub fn question(&self) -> Option<&Question> {
        match &self.kind {
            FaultKind::OwnWords(question) | FaultKind::MisusedWords(question) => Some(question),
            _ => None,
        }
    }
}

impl Mark {
    pub fn whole(is_right: bool) -> Self {
        Self::of(Vec::from_iter((!is_right).then(|| Fault::of_the_whole(FaultKind::Differs))), 1)
    }

    /// With any fault, a case earns half of its share times the fraction of its `answers` that are
    /// right. A phrase is lost only once.
    fn of(faults: Vec<Fault>, answers: usize) -> Self {
        let without = |counts: fn(&Fault) -> bool| {
            let mut phrases = HashSet::new();
            let counted = faults.iter().filter(|fault| counts(fault));
            match counted.filter(|fault| fault.phrase.is_none_or(|at| phrases.insert(at))).count() {
                0 => 1.0,
                lost => (1.0 - lost as f64 / answers.max(1) as f64).max(0.0) / 2.0,
            }
        };
        let (credit, credit_at_best) = (without(|_| true), without(Fault::stands_if_accepted));
        Self { credit, credit_at_best, faults, ..Self::default() }
    }

    /// For an answer that is all one way or the other.
    pub fn unsure(doubt: Doubt) -> Self {
        Self::of(vec![Fault::of_the_whole(FaultKind::Unsure(doubt))], 1)
    }

    /// A case earns no more than the worst of the things that it compares.
    pub fn join(&mut self, other: Self) {
        self.credit = self.credit.min(other.credit);
        self.credit_at_best = self.credit_at_best.min(other.credit_at_best);
        self.faults.extend(other.faults);
    }

    /// What is right so far may have been contradicted later.
    pub fn unfinished(mut self) -> Self {
        if self.faults.is_empty() {
            self.credit = 0.0;
            self.faults.push(Fault::of_the_whole(FaultKind::Unsure(Doubt::Unfinished)));
        }
        self
    }

    pub fn crashed(self) -> Self {
        Self { credit: self.credit.min(0.5), credit_at_best: self.credit_at_best.min(0.5), ..self }
    }

    pub fn answered(&self) -> Answered {
        match &self.faults[..] {
            [] => Answered::Right,
            faults if faults.iter().any(Fault::is_certain) => Answered::Wrong,
            _ => Answered::Unsure,
        }
    }
}

/// `pins` are the assignment's `answers`.
pub fn learn(cases: &[PreparedCase], pins: &[Pattern]) -> Key {
    let key = learn::learn(cases, pins);
    let known = cases.iter().filter(|case| key.answers_of(case).is_some());
    let own =
        Vec::from_iter(known.map(|case| Attempt { case, output: &case.expected.output.text }));
    Key { misreads_itself: mark::misreads(&key, &own), ..key }
}

/// All that a case hands to the program as text.
fn given_to(case: &PreparedCase) -> String {
    let stimulus = &case.case.stimulus;
    let texts = [&stimulus.input].into_iter().chain(&stimulus.args).map(String::as_str);
    let files = stimulus.files.values().filter(|bytes| bytes.len() <= LONGEST_GIVEN);
    let texts = texts.chain(files.filter_map(|bytes| str::from_utf8(bytes).ok()));
    texts.flat_map(str::lines).map(|line| format!("{line}\n")).collect()
}

/// A visible case is read beside the visible ones only, so a student's bundle gives the same mark.
pub fn mark(key: &Key, wording: &Wording, attempts: &[Attempt]) -> Vec<Mark> {
    let visible =
        Vec::from_iter(attempts.iter().copied().filter(|attempt| !attempt.case.case.hidden));
    let of_visible = mark_together(key, wording, &visible);
    if visible.len() == attempts.len() {
        return of_visible;
    }
    let mut marks = mark_together(key, wording, attempts);
    let shown = marks.iter_mut().zip(attempts).filter(|(_, attempt)| !attempt.case.case.hidden);
    shown.zip(of_visible).for_each(|((mark, _), own)| *mark = own);
    marks
}

fn mark_together(key: &Key, wording: &Wording, attempts: &[Attempt]) -> Vec<Mark> {
    let by_white_space = |&Attempt { case, output }: &Attempt| match key.answers_of(case) {
        Some(_) => Mark::unsure(Doubt::TooLong),
        None => {
            Mark::whole(output.split_whitespace().eq(case.expected.output.text.split_whitespace()))
        }
    };
    let mut marks = Vec::from_iter(attempts.iter().map(by_white_space));
    for own in [Some(key), key.calls.as_deref()].into_iter().flatten() {
        let is_read = |index: &usize| {
            let Attempt { case, output } = attempts[*index];
            let most = case.expected.output.text.len() * 4 + SPARE_OUTPUT;
            std::ptr::eq(key.of(case), own)
                && key.answers_of(case).is_some()
                && output.trim_end().len() <= most
        };
        let indexes = Vec::from_iter((0..attempts.len()).filter(is_read));
        let read = Vec::from_iter(indexes.iter().map(|&index| attempts[index]));
        for (index, mark) in indexes.into_iter().zip(mark::mark(own, wording, &read)) {
            marks[index] = mark;
        }
    }
    marks
}
