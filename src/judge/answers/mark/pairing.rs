//! Pairs each expected answer with the claim that was meant as it.

use super::claims::{Claim, Says, Weight};
use super::numbers;
use super::reading::{Reading, Wanted};
use crate::judge::answers::page::tokens::Token;
use crate::judge::answers::page::{figures, words};
use crate::model::assignment::key::{Figure, Form, Kind, Role, WordId};

/// Longer lists are paired from both ends, and in step between.
const MOST_CELLS: usize = 250_000;

/// How a claim's label bears on an answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    /// It names this answer, and no other as well.
    Only,
    Shared,
    Neutral,
    Another,
}

pub struct Pairing<'a> {
    pub reading: &'a Reading<'a>,
    pub claims: &'a [Claim],
    /// For each claim: the most words that its label shares with any answer's, and with how many.
    best: Vec<(usize, usize)>,
}

fn shared(a: &[WordId], b: &[WordId]) -> usize {
    a.iter().filter(|it| b.contains(it)).count()
}

impl<'a> Pairing<'a> {
    pub fn new(reading: &'a Reading<'a>, claims: &'a [Claim]) -> Self {
        let vocabulary = reading.program.vocabulary;
        let of_messages = vocabulary.messages.iter().map(|it| &it.words).filter(|it| it.len() == 1);
        let own = reading.wanted.iter().filter(|it| it.answer.earns()).map(|it| &it.answer.label);
        let mut labels: Vec<&Vec<WordId>> =
            own.chain(&vocabulary.labels).chain(of_messages).collect();
        labels.sort_unstable();
        labels.dedup();
        labels.truncate(300);
        let best = |claim: &Claim| {
            let counts = || labels.iter().map(|label| shared(label, &claim.label));
            let most = if claim.label.is_empty() { 0 } else { counts().max().unwrap_or(0) };
            (most, if most == 0 { 0 } else { counts().filter(|&it| it == most).count() })
        };
        Self { reading, claims, best: claims.iter().map(best).collect() }
    }

    pub fn fit(&self, wanted: &Wanted, claim: usize) -> Fit {
        let (label, own) = (&self.claims[claim].label, &wanted.answer.label);
        let (count, (most, rivals)) = (shared(own, label), self.best[claim]);
        let is_anothers = || self.reading.program.vocabulary.labels.contains(label);
        match count {
            _ if count > 0 && label == own => Fit::Only,
            _ if count < most || (count > 0 && is_anothers() && wanted.answer.needs_label) => {
                if own.is_empty() { Fit::Neutral } else { Fit::Another }
            }
            0 => Fit::Neutral,
            _ if rivals > 1 => Fit::Shared,
            _ => Fit::Only,
        }
    }

    pub fn is_same(&self, wanted: &Wanted, claim: &Claim) -> bool {
        let (page, leniency) = (self.reading.page, self.reading.leniency);
        match (wanted.answer.form, &claim.says) {
            (Form::Number, Says::Number(printed)) => {
                let signs =
                    [(self.reading.expected, &wanted.answer.place), (page.text, &claim.place)]
                        .map(|(text, place)| numbers::sign_before(text, place.start));
                match signs {
                    [Some(own), Some(other)] if own != other => numbers::is_right(
                        &wanted.plain,
                        &numbers::negated(printed),
                        leniency.tolerance,
                    ),
                    _ => numbers::is_right(&wanted.plain, printed, leniency.tolerance),
                }
            }
            (Form::Word, Says::Word(printed)) => {
                // Where the reference changes its letter case, that is the task.
                let is_as_asked = || {
                    leniency.case
                        || page.input.contains(wanted.text)
                        || !wanted.answer.earns()
                        || page.text[claim.place.clone()] == *wanted.text
                };
                *printed == wanted.plain && is_as_asked()
            }
            (
                Form::Message { index, is_denied },
                &Says::Message { index: other, is_denied: denies, .. },
            ) => (index, is_denied) == (other, denies),
            (Form::Text, Says::Text(_)) => self.holds_text(wanted.text, claim),
            (Form::Code, Says::Code) => {
                let printed = &page.text[claim.place.clone()];
                // The letters of a hexadecimal number are digits.
                let ignores_case = leniency.case
                    || (self.reading.program.vocabulary.longest_code > 1
                        && wanted
                            .text
                            .trim_start_matches("0x")
                            .chars()
                            .all(|c| c.is_ascii_hexdigit()));
                let [own, printed] =
                    [wanted.text, printed].map(|it| it.strip_prefix("0x").unwrap_or(it));
                printed == own || (ignores_case && printed.eq_ignore_ascii_case(own))
            }
            (Form::Row { .. }, Says::Row { .. })
                if self.reading.program.vocabulary.figure == Some(Figure::Bars) =>
            {
                let (own_label, own) =
                    figures::bar(self.reading.expected, wanted.answer.place.clone());
                let (label, bar) = figures::bar(page.text, claim.place.clone());
                let is_anothers = || {
                    label.parse::<i64>().is_ok()
                        || self.reading.expected_words.contains(&WordId::of(words::usual(&label)))
                };
                bar == own && (label == own_label || !is_anothers())
            }
            (Form::Row { follows_prompt }, &Says::Row { follows_prompt: follows }) => {
                let is_first = follows_prompt || follows;
                let usual = isize::from(follows) - isize::from(follows_prompt);
                let shift =
                    if is_first { self.reading.program.prompt_shift.unwrap_or(usual) } else { 0 };
                figures::are_same(wanted.text, &page.text[claim.place.clone()], shift, leniency)
            }
            _ => false,
        }
    }

    /// The text, with nothing else beside it but the program's wording and the input.
    fn holds_text(&self, text: &str, claim: &Claim) -> bool {
        let (page, Says::Text(own)) = (self.reading.page, &claim.says) else { return false };
        if self.reading.leniency.same_line(text, &page.text[claim.place.clone()]) {
            return true;
        }
        let start = page.text[..claim.place.start].rfind('\n').map_or(0, |at| at + 1);
        let line = page.text[start..].split('\n').next().unwrap_or_default();
        line.rmatch_indices(text).take(1).any(|(at, _)| {
            let (before, after) = (&line[..at], &line[at + text.len()..]);
            let mut outside = page.tokens[own.clone()]
                .iter()
                .filter(|it| !(start + at..start + at + text.len()).contains(&it.place.start));
            let is_led = before.trim_end_matches([' ', '"', '\'']).ends_with([':', '>', '='])
                || before.trim_end_matches(['"', '\'']).ends_with(" is ");
            let goes_on = |c: char| {
                c.is_alphanumeric() || (c.is_ascii_punctuation() && page.input.contains(c))
            };
            !before.ends_with(|c: char| c.is_alphanumeric() || c == '_')
                && !after.starts_with(goes_on)
                && outside.all(|it| is_led && it.place.start < start + at)
        })
    }

    /// What pairing them is worth. A wrong claim that is plainly meant beats a right one that is not.
    fn worth(&self, wanted: &Wanted, index: usize) -> u32 {
        let claim = &self.claims[index];
        if wanted.answer.kind() != claim.kind() {
            return 0;
        }
        let (fit, is_same) = (self.fit(wanted, index), self.is_same(wanted, claim));
        let is_named = matches!(fit, Fit::Only | Fit::Shared);
        let has_our_label = !claim.label.is_empty() && claim.label == wanted.answer.label;
        if !wanted.answer.earns() {
            let is_in_its_place = match claim.says {
                Says::Message { .. } => true,
                Says::OwnWords { .. } if wanted.answer.needs_label => true,
                _ if wanted.answer.role == Role::Free => fit != Fit::Another,
                _ => wanted.slot.is_some() && claim.slot == wanted.slot && fit != Fit::Another,
            };
            return 2 * u32::from(is_in_its_place) + if is_same { 2 } else { 0 };
        }
        // In the very sentence that is expected, each value has its place.
        if wanted.has_company && fit != Fit::Another && wanted.is_worded_as(claim) {
            return match (wanted.slot == claim.slot, is_same) {
                (true, true) => 44,
                (true, false) => 26,
                (false, _) => 0,
            };
        }
        let could_be_fixed = wanted.looks_fixed && is_same;
        let is_meant = match claim.weight {
            Weight::Strong => true,
            Weight::WeakResult => has_our_label || could_be_fixed,
            Weight::Weak => could_be_fixed,
            Weight::Aside => could_be_fixed && (is_named || !self.is_called_an_aside(claim)),
        };
        match (is_meant, fit, is_same) {
            _ if matches!(claim.says, Says::OwnWords { .. }) => 5,
            _ if self.reading.is_a_confirmation(claim) => 3 * u32::from(is_same),
            (true, Fit::Another, true) => 7,
            (true, Fit::Another, false) => 2,
            (true, _, true) if is_named => 40,
            (true, _, false) if is_named => 24,
            (true, _, true) => 20,
            (true, _, false) => 8,
            (false, Fit::Another, _) => 0,
            (false, _, true) if claim.weight != Weight::Aside => 5 + u32::from(is_named),
            (false, _, false) => u32::from(claim.weight == Weight::WeakResult),
            _ => 0,
        }
    }

    fn is_called_an_aside(&self, claim: &Claim) -> bool {
        let page = self.reading.page;
        let before = &page.tokens[page.tokens_in(&(0..claim.place.start))];
        let is_in_its_line =
            |it: &&Token| !page.text[it.place.start..claim.place.start].contains('\n');
        before.iter().rev().take(6).take_while(is_in_its_line).any(|it| words::is_aside(&it.plain))
    }

    /// For each answer, its claim.
    pub fn pair(&self) -> Vec<Option<usize>> {
        let wanted = &self.reading.wanted;
        // In a list of words and numbers, their order among each other counts too.
        let is_one_list =
            wanted.iter().any(|it| it.answer.is_in_list && it.answer.kind() == Kind::Message);
        let group = |kind: Kind| match kind {
            Kind::Word | Kind::Message if is_one_list => Kind::Number,
            other => other,
        };
        let mut pairs = vec![None; wanted.len()];
        for kind in [Kind::Number, Kind::Word, Kind::Message, Kind::Text, Kind::Code, Kind::Row] {
            let mut answers: Vec<usize> =
                (0..wanted.len()).filter(|&it| group(wanted[it].answer.kind()) == kind).collect();
            let mut claims: Vec<usize> = (0..self.claims.len())
                .filter(|&it| group(self.claims[it].kind()) == kind)
                .collect();
            if answers.len() * claims.len() > MOST_CELLS
                && answers.iter().all(|&it| !wanted[it].looks_fixed || !wanted[it].answer.earns())
            {
                // Pairing in step cannot look past what is only shown again.
                answers.retain(|&it| wanted[it].answer.earns());
                claims.retain(|&it| self.claims[it].weight == Weight::Strong);
            }
            let in_order = self.align(&answers, &claims);
            let by_label =
                self.sorted_by_label(&answers, &claims).map(|it| self.align(&answers, &it));
            let (_, found) = by_label.filter(|it| it.0 > in_order.0).unwrap_or(in_order);
            found.into_iter().for_each(|(answer, claim)| pairs[answer] = Some(claim));
        }
        pairs
    }

    /// Answers that are told apart by their labels may come in any order.
    fn sorted_by_label(&self, answers: &[usize], claims: &[usize]) -> Option<Vec<usize>> {
        let wanted = &self.reading.wanted;
        let earning: Vec<&Wanted> =
            answers.iter().map(|&it| &wanted[it]).filter(|it| it.answer.earns()).collect();
        let blocks: Vec<&Wanted> =
            earning.chunk_by(|a, b| a.answer.label == b.answer.label).map(|it| it[0]).collect();
        let is_repeated = |(nth, block): (usize, &&Wanted)| {
            blocks[..nth].iter().any(|it| it.answer.label == block.answer.label)
        };
        if !(2..40).contains(&blocks.len()) || blocks.iter().enumerate().any(is_repeated) {
            return None;
        }
        // Where each label stands for one value, all other values belong to the answers with none.
        let has_a_labelled_list =
            earning.iter().any(|it| it.answer.is_in_list && !it.answer.label.is_empty());
        let unlabelled =
            blocks.iter().position(|it| it.answer.label.is_empty() && !has_a_labelled_list);
        let mut place = 0;
        let mut placed: Vec<(usize, usize)> = Vec::new();
        for &claim in claims {
            let named = blocks.iter().position(|it| self.fit(it, claim) == Fit::Only);
            place = named.or(unlabelled).unwrap_or(place);
            placed.push((place, claim));
        }
        placed.sort_unstable();
        Some(placed.into_iter().map(|(_, claim)| claim).collect())
    }

    fn align(&self, mut answers: &[usize], mut claims: &[usize]) -> (u32, Vec<(usize, usize)>) {
        let worth = |answer: usize, claim: usize| self.worth(&self.reading.wanted[answer], claim);
        let is_same = |answer: usize, claim: usize| {
            self.is_same(&self.reading.wanted[answer], &self.claims[claim])
        };
        let mut pairs = Vec::new();
        while answers.len() * claims.len() > MOST_CELLS {
            let (last, last_claim) = (answers.len() - 1, claims.len() - 1);
            let (answer, claim) = (answers[0], claims[0]);
            if !is_same(answer, claim) && is_same(answers[last], claims[last_claim]) {
                pairs.push((answers[last], claims[last_claim]));
                (answers, claims) = (&answers[..last], &claims[..last_claim]);
            } else if is_same(answer, claim)
                || (self.claims[claim].weight == Weight::Strong && worth(answer, claim) > 2)
            {
                pairs.push((answer, claim));
                (answers, claims) = (&answers[1..], &claims[1..]);
            } else if self.reading.wanted[answer].answer.earns() {
                claims = &claims[1..];
            } else {
                answers = &answers[1..];
            }
        }
        // `best[row][column]` is the most that all from those places on can be worth.
        let mut best = vec![vec![0; claims.len() + 1]; answers.len() + 1];
        for row in (0..answers.len()).rev() {
            for column in (0..claims.len()).rev() {
                let paired = worth(answers[row], claims[column]) + best[row + 1][column + 1];
                best[row][column] = paired.max(best[row + 1][column]).max(best[row][column + 1]);
            }
        }
        let (mut row, mut column) = (0, 0);
        while row < answers.len() && column < claims.len() {
            let here = worth(answers[row], claims[column]);
            if here > 0 && best[row][column] == here + best[row + 1][column + 1] {
                pairs.push((answers[row], claims[column]));
                (row, column) = (row + 1, column + 1);
            } else if best[row][column] == best[row + 1][column] {
                row += 1;
            } else {
                column += 1;
            }
        }
        (pairs.iter().map(|&(answer, claim)| worth(answer, claim)).sum(), pairs)
    }
}
