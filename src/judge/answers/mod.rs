//! Tells answers from presentation, from the outputs alone.
//!
//! `page/` takes one output apart. `learn/` finds the answers in the expected outputs. `mark/`
//! reads a student's output for claims and pairs each answer with one; what is left over decides
//! between right and unsure. Accepting a wrong answer is worse than being unsure.

mod learn;
mod mark;
mod page;
pub mod slips;
#[cfg(test)]
pub mod tests;

use std::collections::HashSet;
use std::ops::Range;

pub use self::learn::{advice, covers, learn};
use self::mark::row_numbers;
pub use self::page::words::end_of_prompts;
use crate::model::assignment::PreparedCase;
use crate::model::assignment::key::{Answer, Form, Key, Notation};
use crate::model::evaluation::Answered;

/// In a longer expected output, only white space is told from the answer.
const LONGEST_READ: usize = 512 * 1024;
/// So much more than four times the expected output is read. Beyond that, nothing is certain.
const SPARE_OUTPUT: usize = 128 * 1024;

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
    OwnWords(String),
    /// The value is right, but its label does not say that it is this answer.
    Unlabelled,
    /// Something else in the output could be the answer.
    Rival,
    /// It repeats the input, or something fixed, wrongly.
    Contradicts,
    /// The answers are there, but the output goes on, or would have.
    Unfinished,
    /// There is too much output to look for them in.
    TooLong,
}

impl Fault {
    pub fn of_the_whole(kind: FaultKind) -> Self {
        Self { kind, expected: None, printed: None, form: None, phrase: None }
    }

    pub fn is_certain(&self) -> bool {
        matches!(self.kind, FaultKind::Differs | FaultKind::Missing | FaultKind::OneTooMany)
    }
}

impl Mark {
    pub fn whole(is_right: bool) -> Self {
        Self::of(Vec::from_iter((!is_right).then(|| Fault::of_the_whole(FaultKind::Differs))), 1)
    }

    fn of(faults: Vec<Fault>, answers: usize) -> Self {
        let mut mark = Self { faults, ..Self::default() };
        mark.recount(answers);
        mark
    }

    /// Each fault costs one of so many `answers`, but a phrase is lost only once.
    fn recount(&mut self, answers: usize) {
        let without = |counts: fn(&Fault) -> bool| {
            let mut phrases = HashSet::new();
            let faults = self.faults.iter().filter(|it| counts(it));
            let lost = faults.filter(|it| it.phrase.is_none_or(|it| phrases.insert(it))).count();
            (1.0 - lost as f64 / answers.max(1) as f64).max(0.0)
        };
        (self.credit, self.credit_at_best) = (without(|_| true), without(Fault::is_certain));
    }

    /// For an answer that is all one way or the other.
    pub fn only(kind: FaultKind) -> Self {
        Self::of(vec![Fault::of_the_whole(kind)], 1)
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
            self.faults.push(Fault::of_the_whole(FaultKind::Unfinished));
        }
        self
    }

    pub fn answered(&self) -> Answered {
        match &self.faults[..] {
            [] => Answered::Right,
            faults if faults.iter().any(Fault::is_certain) => Answered::Wrong,
            _ => Answered::Unsure,
        }
    }
}

/// A visible case is read beside the visible ones only, so a student's bundle gives the same mark.
pub fn mark(key: &Key, attempts: &[Attempt]) -> Vec<Mark> {
    let visible: Vec<Attempt> =
        attempts.iter().copied().filter(|it| !it.case.case.hidden).collect();
    let of_visible = mark_together(key, &visible);
    if visible.len() == attempts.len() {
        return of_visible;
    }
    let mut marks = mark_together(key, attempts);
    let shown = marks.iter_mut().zip(attempts).filter(|(_, it)| !it.case.case.hidden);
    shown.zip(of_visible).for_each(|((mark, _), own)| *mark = own);
    marks
}

fn mark_together(key: &Key, attempts: &[Attempt]) -> Vec<Mark> {
    let mut marks = vec![Mark::default(); attempts.len()];
    for own in [Some(key), key.calls.as_deref()].into_iter().flatten() {
        let theirs =
            attempts.iter().enumerate().filter(|(_, it)| std::ptr::eq(key.of(it.case), own));
        let (places, theirs): (Vec<usize>, Vec<Attempt>) = theirs.map(|(at, it)| (at, *it)).unzip();
        places
            .into_iter()
            .zip(mark_by_one_key(own, &theirs))
            .for_each(|(at, mark)| marks[at] = mark);
    }
    marks
}

fn mark_by_one_key(key: &Key, attempts: &[Attempt]) -> Vec<Mark> {
    let (mut marks, mut indexes) = (Vec::new(), Vec::new());
    let mut read: Vec<(Attempt, &[Answer])> = Vec::new();
    for (index, &Attempt { case, output }) in attempts.iter().enumerate() {
        let expected = &case.expected.output.text;
        marks.push(Mark::whole(output.split_whitespace().eq(expected.split_whitespace())));
        if let Some(answers) = key.answers_of(case) {
            let most = expected.len() * 4 + SPARE_OUTPUT;
            let output = if output.trim_end().len() > most {
                ""
            } else {
                &output[..output.floor_char_boundary(most)]
            };
            read.push((Attempt { case, output }, answers));
            indexes.push(index);
        }
    }
    let notation = key.vocabulary.notation;
    let mut found = mark::mark(key, &read, notation);
    let has_faults = found.iter().any(|it| !it.faults.is_empty());
    let mut read_again = |read: &[(Attempt, &[Answer])], notation| {
        let both = found.iter_mut().zip(mark::mark(key, read, notation));
        both.filter(|(it, other)| other.credit > it.credit).for_each(|(it, other)| *it = other);
    };
    if has_faults && read.iter().any(|it| has_a_comma_between_digits(it.0.output)) {
        read_again(&read, Notation { thousands: !notation.thousands, ..notation });
    }
    let is_listed = |it: &Answer| it.is_in_list && it.earns() && it.form == Form::Number;
    if has_faults
        && read.iter().flat_map(|it| it.1).any(is_listed)
        && let Some(plain) =
            row_numbers::blanked(&Vec::from_iter(read.iter().map(|it| it.0)), notation)
    {
        let both = read.iter().zip(&plain);
        let read = both.map(|(&(it, answers), output)| (Attempt { output, ..it }, answers));
        read_again(&Vec::from_iter(read), notation);
    }
    for ((index, mark), (attempt, _)) in indexes.into_iter().zip(found).zip(read) {
        let is_cut = attempt.output.len() < attempts[index].output.trim_end().len();
        marks[index] = if is_cut { Mark::only(FaultKind::TooLong) } else { mark };
    }
    marks
}

/// `1,000` may be one number or two.
fn has_a_comma_between_digits(text: &str) -> bool {
    text.as_bytes().windows(3).any(|it| matches!(it, [b'0'..=b'9', b',', b'0'..=b'9']))
}
