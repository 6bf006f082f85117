//! Two more readings, which know nothing of columns or labels. One holds a page against the
//! reference's, piece by piece. The other only asks which values are there. Where they disagree
//! with the first reading, it is not believed.

use std::collections::{BTreeSet, HashSet};

use super::pieces::{self, Piece};
use super::{Findings, Marking};
use crate::judge::answers::read::tokens::{Class, Token, is_a_typo_of};
use crate::judge::answers::{Doubt, FaultKind};
use crate::judge::numbers;
use crate::model::assignment::key::{Answer, Form, Role};

/// Of a page, so many tokens are searched for.
const MOST_TOKENS: usize = 2000;

impl Marking<'_> {
    pub(super) fn cross_check(&self, findings: &mut [Findings]) {
        let are_copies =
            Vec::from_iter((0..findings.len()).map(|page| self.is_a_copy_of_ours(page)));
        let is_ever_a_copy = are_copies.contains(&true);
        // A program in other words that never lacks a value may only be laid out in a way that misled us.
        let is_complete = self.is_reworded
            && findings.iter().any(|found| found.has_own_labels)
            && findings
                .iter()
                .enumerate()
                .all(|(page, found)| self.has_every_value(page, &found.echoes));
        for (page, found) in findings.iter_mut().enumerate() {
            if are_copies[page] {
                // Its only label may have passed for a prompt, and may say the opposite.
                found.faults.retain(|fault| fault.kind == FaultKind::Unsure(Doubt::Label));
            } else if found.faults.is_empty() {
                let changed = || is_ever_a_copy.then(|| self.first_change_on(page)).flatten();
                let place = self.first_lacking_on(page).or_else(changed).map(|token| &token.place);
                let kind = FaultKind::Unsure(Doubt::Contradicts);
                found.faults.extend(
                    place.map(|place| self.fault(kind, page, Some(place), None, Form::Number)),
                );
            }
            for fault in found.faults.iter_mut().filter(|fault| fault.is_certain()) {
                let is_a_value = matches!(fault.form, Some(Form::Number | Form::Word | Form::Text));
                if self.key.misreads_itself || (is_complete && is_a_value) {
                    fault.kind = FaultKind::Unsure(Doubt::Place);
                }
            }
        }
    }

    fn is_same(&self, page: usize, ours: &Token, own: &Token) -> bool {
        match ours.class {
            Class::Number => numbers::is_right(&ours.plain, &own.plain, self.tolerances[page]),
            _ => ours.plain.eq_ignore_ascii_case(&own.plain),
        }
    }

    /// For each expected token, the answer that it is part of.
    fn answers_by_token(&self, page: usize) -> Vec<Option<&Answer>> {
        let ours = &self.expected.pages[page];
        let mut answers = vec![None; ours.tokens.len()];
        for answer in self.answers[page] {
            answers[ours.tokens_in(&answer.place)].fill(Some(answer));
        }
        answers
    }

    /// Whether only its prompts differ, and the spelling of words that are no answers.
    fn is_a_copy_of_ours(&self, page: usize) -> bool {
        let (ours, theirs) = (&self.expected.pages[page], &self.printed.pages[page]);
        let (wanted, printed) = (pieces::of(self.expected, page), pieces::of(self.printed, page));
        let answers = self.answers_by_token(page);
        let are_same = |(wanted, own): (&Piece, &Piece)| {
            let (Some(token), Some(other)) =
                (ours.tokens.get(wanted.index), theirs.tokens.get(own.index))
            else {
                return wanted.gap == own.gap;
            };
            let is_respelt =
                || token.plain == other.plain || is_a_typo_of(&other.plain, &token.plain);
            let is_wording = token.class == Class::Word && answers[wanted.index].is_none();
            wanted.gap == own.gap
                && (ours.text[token.place.clone()] == theirs.text[other.place.clone()]
                    || (is_wording && is_respelt()))
        };
        // A prompt may hold an answer, as `Player 2:` can, and a bar may follow what looks like one.
        let earning = |tokens: &mut dyn Iterator<Item = usize>| {
            tokens.filter_map(|index| *answers.get(index)?).filter(|answer| answer.earns()).count()
        };
        let has_plain_prompts = earning(&mut (0..answers.len()))
            == earning(&mut wanted.iter().map(|piece| piece.index))
            && !self.answers[page].iter().any(|answer| answer.form == Form::Bar);
        ours.text.trim_end() == theirs.text.trim_end()
            || (has_plain_prompts
                && wanted.len() == printed.len()
                && wanted.iter().zip(&printed).all(are_same))
    }

    /// In a program that elsewhere prints just what we do, a value or a letter that is written
    /// otherwise here, or comes out of turn, is not a matter of its style.
    fn first_change_on(&self, page: usize) -> Option<&Token> {
        let (ours, theirs) = (&self.expected.pages[page], &self.printed.pages[page]);
        let is_compared = |token: &&Token| {
            let is_in_a_sentence =
                ours.words(ours.clauses[token.clause].tokens.clone()).nth(1).is_some();
            let is_free = self
                .answer_at(page, token.place.start)
                .is_some_and(|answer| answer.role == Role::Free);
            (token.is_value() || token.plain.len() == 1) && !is_in_a_sentence && !is_free
        };
        let is_written_alike = |wanted: &Token, own: &Token| match wanted.class {
            Class::Number => {
                self.is_same(page, wanted, own)
                    && wanted.plain.starts_with('0') == own.plain.starts_with('0')
            }
            _ => ours.text[wanted.place.clone()] == theirs.text[own.place.clone()],
        };
        let mut printed = theirs.tokens.iter();
        let told = pieces::of(self.expected, page)
            .into_iter()
            .filter_map(|piece| ours.tokens.get(piece.index));
        told.take(MOST_TOKENS)
            .filter(is_compared)
            .find(|token| !printed.any(|own| is_written_alike(token, own)))
    }

    /// A value that the reference only repeats may be an answer that the cases were too alike to show.
    /// So it is missed in a program that has our words, or most of the other heads of our rows.
    fn first_lacking_on(&self, page: usize) -> Option<&Token> {
        let (ours, theirs) = (&self.expected.pages[page], &self.printed.pages[page]);
        let (answers, row_labels) = (self.answers_by_token(page), self.row_labels(page));
        let is_a_message = |(_, answer): &(&Token, &Option<&Answer>)| {
            answer.is_some_and(|answer| answer.form.is_a_message())
        };
        let messages: HashSet<usize> = ours
            .tokens
            .iter()
            .zip(&answers)
            .filter(is_a_message)
            .map(|(token, _)| token.clause)
            .collect();
        let is_repeated = |(token, answer): &(&Token, &Option<&Answer>)| {
            let clause = &ours.clauses[token.clause];
            let may_ask =
                self.expected.is_opening(clause) || (clause.leads_in && ours.has_words(clause));
            let is_told = (!may_ask || row_labels.contains(&clause.template))
                && !messages.contains(&token.clause);
            is_told && answer.is_some_and(|answer| answer.role == Role::Repeats)
        };
        let wanted = Vec::from_iter(
            ours.tokens
                .iter()
                .zip(&answers)
                .take(MOST_TOKENS)
                .filter(is_repeated)
                .map(|(token, _)| token),
        );
        let is_told = |token: &&Token| {
            !row_labels.is_empty() || !self.printed.is_opening(&theirs.clauses[token.clause])
        };
        let lacking = self.lacking(page, &wanted, theirs.tokens.iter().filter(is_told));
        let heads_a_row = |token: &Token| {
            ours.text[..token.place.start].ends_with('\n')
                || row_labels.contains(&ours.clauses[token.clause].template)
        };
        let has_most = wanted.len() > 2 && lacking.len() * 3 <= wanted.len();
        lacking
            .first()
            .copied()
            .filter(|token| !self.is_reworded || (has_most && heads_a_row(token)))
    }

    /// The templates of clauses like `Store 2:`, which lead in to one answer after another.
    fn row_labels(&self, page: usize) -> BTreeSet<u64> {
        let ours = &self.expected.pages[page];
        let labels =
            self.answers[page].iter().filter(|answer| answer.earns()).filter_map(|answer| {
                let clause = &ours.clauses
                    [ours.tokens[ours.tokens_in(&answer.place).start.checked_sub(1)?].clause];
                (clause.leads_in && ours.has_words(clause)).then_some(clause.template)
            });
        Vec::from_iter(labels).windows(2).filter(|two| two[0] == two[1]).map(|two| two[0]).collect()
    }

    /// Whether each value is printed, whatever its sign, and not only where the input is repeated.
    fn has_every_value(&self, page: usize, echoes: &HashSet<usize>) -> bool {
        let (ours, theirs) = (&self.expected.pages[page], &self.printed.pages[page]);
        let unsigned = |token: &Token| Token {
            plain: token.plain.trim_start_matches('-').into(),
            ..token.clone()
        };
        let is_a_value = |answer: &Answer| answer.earns() && !answer.form.is_a_message();
        let values = ours
            .tokens
            .iter()
            .zip(self.answers_by_token(page))
            .filter(|(_, answer)| answer.is_some_and(is_a_value));
        let wanted = Vec::from_iter(values.take(MOST_TOKENS).map(|(token, _)| unsigned(token)));
        let printed = Vec::from_iter(
            theirs.tokens.iter().filter(|token| !echoes.contains(&token.place.start)).map(unsigned),
        );
        let is_only_marks =
            |answer: &Answer| answer.form == Form::Text && ours.tokens_in(&answer.place).is_empty();
        !self.answers[page].iter().any(is_only_marks)
            && self.lacking(page, &Vec::from_iter(&wanted), printed.iter()).is_empty()
    }

    /// Those of the `wanted` tokens that are not among the `printed` ones, in whatever order.
    fn lacking<'t, 'p>(
        &self,
        page: usize,
        wanted: &[&'t Token],
        printed: impl Iterator<Item = &'p Token>,
    ) -> Vec<&'t Token> {
        let mut left = Vec::from_iter(printed.take(2 * MOST_TOKENS));
        let is_lacking = |token: &&Token| {
            let found = left.iter().position(|own| self.is_same(page, token, own));
            found.map(|index| left.remove(index)).is_none()
        };
        wanted.iter().copied().filter(is_lacking).collect()
    }
}
