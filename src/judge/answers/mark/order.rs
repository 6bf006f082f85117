//! Answers that are all there, under labels that leave open which is which.

use std::collections::HashSet;

use super::claims::{Claim, Weight};
use super::pairing::{Fit, Pairing};
use super::reading::Wanted;
use crate::model::assignment::key::Kind;

/// Among more answers than this, equal values could be chance.
const MOST_ANSWERS: usize = 9;

impl Pairing<'_> {
    /// Pairs such answers anew, and gives the claims that were out of order.
    pub(super) fn pair_in_another_order(&self, pairs: &mut [Option<usize>]) -> Vec<usize> {
        let mut moved = Vec::new();
        for kind in [Kind::Number, Kind::Word, Kind::Message, Kind::Text, Kind::Code] {
            let Some(moves) = self.moves(kind, pairs) else { continue };
            for (answer, claim) in moves {
                pairs.iter_mut().filter(|it| **it == Some(claim)).for_each(|it| *it = None);
                pairs[answer] = Some(claim);
                moved.push(claim);
            }
        }
        moved
    }

    /// The values are in the expected order, but the only `Total` stands before another of them.
    pub(super) fn has_its_label_on_another_value(
        &self,
        wanted: &Wanted,
        paired: usize,
        pairs: &[Option<usize>],
    ) -> bool {
        let answer = wanted.answer;
        let is_named = answer.earns() && !answer.is_in_list && !answer.label.is_empty();
        if !is_named || self.fit(wanted, paired) != Fit::Neutral {
            return false;
        }
        let claims = pairs.iter().flatten().map(|&it| &self.claims[it]);
        let mut labelled =
            claims.filter(|it| it.kind() == answer.kind() && it.label == answer.label);
        let only = labelled.next().filter(|_| labelled.next().is_none());
        only.is_some_and(|it| it.weight == Weight::Strong && !self.is_same(wanted, it))
    }

    /// In `Least, most: 2 9` only the last label stands beside the values, but both name them.
    pub(super) fn follows_a_row_of_labels(&self, wanted: &Wanted, claim: &Claim) -> bool {
        let page = self.reading.page;
        let is_a_word = |&at: &usize| page.content(at..at + 1).next().is_some();
        let before = page.tokens_in(&(0..claim.place.start)).rev().take(40);
        let Some(last) = before.clone().find(is_a_word) else { return false };
        let is_in_the_row = |&at: &usize| {
            let clause = page.clause_at(at);
            !page.tokens[at].is_value()
                && !self.reading.is_prompt(clause)
                && clause.line == page.clause_at(last).line
        };
        let row = before.skip_while(|&it| it > last).take_while(is_in_the_row);
        let words = Vec::from_iter(row.map(|it| page.tokens[it].id()));
        wanted.answer.label.iter().all(|it| words.contains(it))
    }

    /// Each answer of this kind that was not found, with the claim that could be it.
    fn moves(&self, kind: Kind, pairs: &[Option<usize>]) -> Option<Vec<(usize, usize)>> {
        let (wanted, claims) = (&self.reading.wanted, self.claims);
        let answers = (0..wanted.len())
            .filter(|&it| wanted[it].answer.earns() && wanted[it].answer.kind() == kind);
        let answers = Vec::from_iter(answers);
        let is_a_list = answers.iter().any(|&it| wanted[it].answer.is_in_list);
        ((2..=MOST_ANSWERS).contains(&answers.len()) && !is_a_list).then_some(())?;

        let found = |at: usize| pairs[at].filter(|&it| self.is_same(&wanted[at], &claims[it]));
        let mut used = Vec::from_iter(answers.iter().filter_map(|&it| found(it)));
        let mut moves = Vec::new();
        for &answer in answers.iter().filter(|&&it| found(it).is_none()) {
            let claim = (0..claims.len())
                .find(|it| !used.contains(it) && self.could_be(&wanted[answer], *it))?;
            used.push(claim);
            moves.push((answer, claim));
        }
        // Bare values have nothing but their order, and a value left over may be the real answer.
        let labelled = used.iter().map(|&it| &claims[it]).filter(|it| !it.label.is_empty());
        let names: HashSet<_> = labelled.map(|it| (&it.label, it.slot)).collect();
        let strong = (0..claims.len())
            .filter(|&it| claims[it].kind() == kind && claims[it].weight == Weight::Strong);
        let mut meant = strong.chain(answers.iter().filter_map(|&it| pairs[it]));
        let is_open = names.len() == used.len() && meant.all(|it| used.contains(&it));
        (is_open && !moves.is_empty()).then_some(moves)
    }

    fn could_be(&self, wanted: &Wanted, index: usize) -> bool {
        let claim = &self.claims[index];
        // The values of one sentence share all of its words.
        let has_its_words = || wanted.answer.label.iter().all(|it| claim.label.contains(it));
        let is_in_another_place = wanted.is_worded_as(claim) && wanted.slot != claim.slot;
        claim.weight >= Weight::WeakResult
            && self.is_same(wanted, claim)
            && (self.fit(wanted, index) != Fit::Another || has_its_words())
            && !is_in_another_place
    }
}
