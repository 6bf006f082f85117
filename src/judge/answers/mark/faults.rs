//! What is wrong with one run's answers, or leaves them in doubt.

use std::collections::HashMap;

use super::claims::{Claim, Says};
use super::extras::Shapes;
use super::numbers;
use super::pairing::{Fit, Pairing};
use super::reading::Wanted;
use crate::judge::answers::page::words::{are_opposite, is_a_name};
use crate::judge::answers::{Fault, FaultKind, Mark};
use crate::model::assignment::key::{Answer, Form, Kind, Role, WordId};

impl Pairing<'_> {
    /// Also gives what the run shows of the shapes in which this program gives its answers.
    pub fn mark(&self) -> (Mark, Shapes) {
        let (wanted, mut pairs) = (&self.reading.wanted, self.pair());
        let moved = self.pair_in_another_order(&mut pairs);
        let fault = |(wanted, &index): (&Wanted, &Option<usize>)| {
            let is_open = index.is_some_and(|it| {
                moved.contains(&it) || self.has_its_label_on_another_value(wanted, it, &pairs)
            });
            let kind = self.fault_in(wanted, index).or(is_open.then_some(FaultKind::Unlabelled));
            kind.map(|kind| Fault {
                kind,
                expected: Some(wanted.answer.place.clone()),
                printed: index.map(|it| self.claims[it].place.clone()),
                form: Some(wanted.answer.form),
                phrase: wanted.answer.phrase,
            })
        };
        let mut faults: Vec<Fault> = wanted.iter().zip(&pairs).filter_map(fault).collect();
        let (mut extras, shapes) = self.faults_of_extras(&pairs);
        let phrases = self.printed_phrases(&pairs);
        for extra in &mut extras {
            extra.phrase = extra.printed.as_ref().and_then(|it| phrases.get(&it.start)).copied();
        }
        faults.extend(extras);
        faults.extend(self.misplaced_rows(&pairs));
        let given = wanted.iter().zip(&pairs).filter(|(it, _)| it.answer.earns());
        let claims = || given.clone().filter_map(|(_, it)| Some(&self.claims[(*it)?]));
        let said = claims().map(|it| self.gist(it)).collect::<Vec<_>>().join(" ");
        let mut places: Vec<_> = claims().map(|it| it.place.clone()).collect();
        places.sort_by_key(|it| it.start);
        let count = Answer::earning(self.reading.answers).count();
        (Mark { said, places, ..Mark::of(faults, count) }, shapes)
    }

    /// For each printed word, by its start: the phrase that it is beside, or else one of its own.
    fn printed_phrases(&self, pairs: &[Option<usize>]) -> HashMap<usize, usize> {
        let paired = self.reading.wanted.iter().zip(pairs);
        let mut phrases: HashMap<usize, usize> = paired
            .filter_map(|(it, &index)| Some((self.claims[index?].place.start, it.answer.phrase?)))
            .collect();
        if phrases.is_empty() {
            return phrases;
        }
        let go_together = |a: &Claim, b: &Claim| {
            (a.kind(), b.kind()) == (Kind::Word, Kind::Word)
                && self.reading.page.joins(a.place.clone(), b.place.start)
        };
        for words in self.claims.chunk_by(go_together) {
            let first = words.iter().find_map(|it| phrases.get(&it.place.start)).copied();
            let mut phrase = first.unwrap_or(self.reading.expected.len() + words[0].place.start);
            words.iter().for_each(|it| phrase = *phrases.entry(it.place.start).or_insert(phrase));
        }
        phrases
    }

    /// In a table of bare numbers, a value in another row is another answer.
    fn misplaced_rows(&self, pairs: &[Option<usize>]) -> Vec<Fault> {
        let reading = self.reading;
        let is_misplaced = |(wanted, pairs): (&[Wanted], &[Option<usize>])| {
            let expected =
                reading.expected.get(wanted[0].answer.place.end..wanted[1].answer.place.start)?;
            let printed = reading
                .page
                .text
                .get(self.claims[pairs[0]?].place.end..self.claims[pairs[1]?].place.start)?;
            let is_bare = !expected.contains(char::is_alphanumeric)
                && !printed.contains(char::is_alphanumeric);
            let [should_break, breaks] =
                [expected, printed].map(|it| it.contains(['\n', ']', ')', ';']));
            (is_bare && should_break != breaks).then(|| Fault::of_the_whole(FaultKind::Differs))
        };
        let neighbours = reading.wanted.windows(2).zip(pairs.windows(2));
        neighbours.filter(|_| reading.is_a_grid).filter_map(is_misplaced).collect()
    }

    fn gist(&self, claim: &Claim) -> String {
        match &claim.says {
            Says::Number(it) | Says::Word(it) | Says::OwnWords { words: it, .. } => it.clone(),
            Says::Message { index, is_denied, .. } => format!("{index} {is_denied}"),
            _ => self.reading.page.text[claim.place.clone()].into(),
        }
    }

    fn fault_in(&self, wanted: &Wanted, index: Option<usize>) -> Option<FaultKind> {
        let Some(index) = index else { return wanted.answer.earns().then_some(FaultKind::Missing) };
        let (claim, fit) = (&self.claims[index], self.fit(wanted, index));
        let (is_same, vocabulary) = (self.is_same(wanted, claim), self.reading.program.vocabulary);
        let is_denied = |label: &[WordId]| label.contains(&WordId::of("not"));
        let (label, own_label) = (&claim.label, &wanted.answer.label);
        let is_reversed = fit != Fit::Neutral && is_denied(label) != is_denied(own_label);
        let is_opposite = match claim.says {
            Says::Message { .. } => {
                is_same
                    && are_opposite(
                        &self.reading.page.words_around(claim.place.start),
                        &wanted.words,
                    )
            }
            _ => label != own_label && are_opposite(label, own_label),
        };
        let lacks_its_label = wanted.answer.needs_label && fit != Fit::Only;
        match (wanted.answer.role, &claim.says, wanted.answer.form) {
            (Role::Free, ..) => None,
            (Role::Repeats, Says::Message { .. }, _) if !is_same => Some(FaultKind::OneTooMany),
            // `1 x 3 = 3` for `3 x 1 = 3`.
            (Role::Repeats, Says::Number(_), _) if self.is_an_operand(claim) => None,
            (Role::Repeats, ..) => (!is_same).then_some(FaultKind::Contradicts),
            (_, Says::OwnWords { is_a_name: true, .. }, _)
                if is_a_name(wanted.text) && vocabulary.messages.len() > 2 =>
            {
                Some(FaultKind::Differs)
            }
            (_, Says::OwnWords { words, .. }, _) => Some(FaultKind::OwnWords(words.clone())),
            // `not odd`, where no case says so, may be this student's word for `even`.
            (_, &Says::Message { index, is_denied, .. }, Form::Message { index: own, .. })
                if index != own
                    && !vocabulary.messages[index].is_expected[usize::from(is_denied)] =>
            {
                Some(FaultKind::OwnWords(self.gist(claim)))
            }
            // `too young to vote` may be `cannot vote`.
            (
                _,
                Says::Message { index, beside, .. },
                Form::Message { index: own, is_denied: true },
            ) if *index == own && !is_same && !beside.is_empty() => {
                Some(FaultKind::OwnWords(beside.clone()))
            }
            // `Bo is younger than Al` may be `Al is older than Bo`.
            (_, _, Form::Word) if is_opposite && !is_same => Some(FaultKind::Unlabelled),
            _ if !is_same && self.has_a_hyphen_for_a_sign(wanted, claim) => {
                Some(FaultKind::Unlabelled)
            }
            _ if !is_same || (is_opposite && !is_reversed) => Some(FaultKind::Differs),
            (_, Says::Number(printed), _) if numbers::lacks_its_zeros(&wanted.plain, printed) => {
                Some(FaultKind::Unlabelled)
            }
            // `Added: milk` does not show that the list has it.
            _ if self.reading.is_a_confirmation(claim) => Some(FaultKind::Unlabelled),
            (_, Says::Message { is_clear, .. }, _) => {
                (!is_clear || fit == Fit::Another).then_some(FaultKind::Unlabelled)
            }
            _ if fit == Fit::Another
                && vocabulary.labels.contains(&claim.label)
                && !self.follows_a_row_of_labels(wanted, claim) =>
            {
                Some(FaultKind::Differs)
            }
            _ => (fit == Fit::Another || is_reversed || lacks_its_label)
                .then_some(FaultKind::Unlabelled),
        }
    }

    /// `Tea-2.50` may be right, or be a negative price with no space before it.
    fn has_a_hyphen_for_a_sign(&self, wanted: &Wanted, claim: &Claim) -> bool {
        let Says::Number(printed) = &claim.says else { return false };
        let tolerance = self.reading.leniency.tolerance;
        self.reading.page.text[..claim.place.start].ends_with(char::is_alphabetic)
            && printed
                .strip_prefix('-')
                .is_some_and(|it| numbers::is_right(&wanted.plain, it, tolerance))
    }

    /// Whether it is in an expected sentence that has the same values, and a computed one.
    fn is_an_operand(&self, claim: &Claim) -> bool {
        let alike = || self.reading.wanted.iter().take(1000).filter(|it| it.is_worded_as(claim));
        alike().any(|it| it.answer.earns() && it.answer.form == Form::Number)
            && alike()
                .any(|it| it.slot != claim.slot && !it.answer.earns() && self.is_same(it, claim))
    }
}
