//! One run beside its expected output.

use std::collections::HashSet;
use std::ops::Range;

use super::Program;
use super::claims::{Claim, Slot};
use crate::judge::answers::page::origins::{Origin, Survey};
use crate::judge::answers::page::tokens::Class;
use crate::judge::answers::page::{Asks, Clause, Page};
use crate::judge::compare::tokens::Leniency;
use crate::model::assignment::key::{Answer, Kind, WordId};

/// An expected answer, with what its output shows of it.
pub struct Wanted<'a> {
    pub answer: &'a Answer,
    pub text: &'a str,
    pub plain: String,
    /// Of its clause, if it is a message.
    pub words: Vec<WordId>,
    /// Unless its run is all of its clause.
    pub slot: Option<Slot>,
    /// Whether its clause has words, and other values.
    pub has_company: bool,
    /// In these few cases it is always the same, or a copy of the input, so a student's may be too.
    pub looks_fixed: bool,
    pub is_in_prompt: bool,
}

pub struct Reading<'a> {
    pub(super) program: &'a Program<'a>,
    pub page: &'a Page<'a>,
    pub origins: &'a [Origin],
    pub expected: &'a str,
    /// Whether the expected values stand in rows and columns.
    pub is_a_grid: bool,
    pub answers: &'a [Answer],
    pub wanted: Vec<Wanted<'a>>,
    pub leniency: Leniency,
    pub expected_words: HashSet<WordId>,
    pub expected_labels: HashSet<WordId>,
    /// The templates, and the words, of the expected clauses that hold no answer.
    pub expected_wording: HashSet<WordId>,
    pub expected_wording_words: HashSet<WordId>,
}

impl<'a> Wanted<'a> {
    pub fn is_worded_as(&self, claim: &Claim) -> bool {
        self.slot.zip(claim.slot).is_some_and(|(own, other)| own.0 == other.0)
    }

    fn new(answer: &'a Answer, page: &Page<'a>, origins: &[Origin], has_variety: bool) -> Self {
        let at = page.tokens_in(&answer.place).next();
        let clause = at.map(|it| page.clause_at(it));
        let run = page.runs.partition_point(|it| Some(it.tokens.end) <= at);
        let is_value = matches!(answer.kind(), Kind::Number | Kind::Word);
        Self {
            answer,
            text: page.text.get(answer.place.clone()).unwrap_or_default(),
            plain: at.map(|it| page.tokens[it].plain.clone()).unwrap_or_default(),

            slot: clause
                .filter(|it| {
                    is_value && page.runs.get(run).is_some_and(|run| run.tokens != it.tokens)
                })
                .map(|it| (it.ending, run.saturating_sub(it.runs.start))),
            has_company: clause.is_some_and(|it| {
                it.runs.len() > 1 && page.content(it.tokens.clone()).next().is_some()
            }),
            words: if answer.kind() == Kind::Message {
                page.words_around(answer.place.start)
            } else {
                Vec::new()
            },
            looks_fixed: if is_value {
                origins.get(run) != Some(&Origin::Computed)
            } else {
                !has_variety
            },
            is_in_prompt: is_value
                && answer.earns()
                && clause.is_some_and(|it| it.asks == Asks::Yes),
        }
    }
}

impl<'a> Reading<'a> {
    pub(super) fn new(
        program: &'a Program<'a>,
        index: usize,
        (model, of_models): (&Page<'a>, &Survey),
        answers: &'a [Answer],
        leniency: Leniency,
    ) -> Self {
        let in_words: Vec<&Answer> =
            answers.iter().filter(|it| matches!(it.kind(), Kind::Message | Kind::Text)).collect();
        let is_answer = |place: Range<usize>| {
            let next = in_words.get(in_words.partition_point(|it| it.place.end <= place.start));
            next.is_some_and(|it| it.place.start < place.end)
        };
        let is_wording = |it: &&Clause| {
            !is_answer(model.place(&it.tokens)) && model.content(it.tokens.clone()).next().is_some()
        };
        let words = || model.tokens.iter().filter(|it| it.class == Class::Word);
        let wanted = |it| Wanted::new(it, model, &of_models.origins[index], program.has_variety);
        Self {
            program,
            page: &program.pages[index],
            origins: &program.survey.origins[index],
            expected: model.text,
            is_a_grid: is_a_grid(model) && answers.iter().all(|it| it.phrase.is_none()),
            answers,
            wanted: answers.iter().map(wanted).collect(),
            leniency,
            expected_words: words().map(|it| it.id()).collect(),
            expected_labels: answers
                .iter()
                .filter(|it| it.earns())
                .flat_map(|it| it.label.clone())
                .collect(),
            expected_wording: model
                .clauses
                .iter()
                .filter(is_wording)
                .map(|it| it.template)
                .collect(),
            expected_wording_words: words()
                .filter(|it| !is_answer(it.place.clone()))
                .map(|it| it.id())
                .collect(),
        }
    }

    pub fn wants(&self, kind: Kind) -> bool {
        self.wanted.iter().any(|it| it.answer.kind() == kind)
    }
}

fn is_a_grid(page: &Page) -> bool {
    let rows = page.runs.iter().filter(|it| it.tokens == page.clauses[it.clause].tokens);
    let widths: Vec<usize> = rows.map(|it| it.tokens.len()).collect();
    widths.len() > 1 && widths.iter().all(|&it| it > 1 && it == widths[0])
}
