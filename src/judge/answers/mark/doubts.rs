//! The reasons for which a value that agrees may still be wrong.

use std::collections::BTreeSet;

use super::pair::{Pair, Step};
use crate::judge::answers::read::tokens::Token;
use crate::judge::answers::read::{Cell, Column, Origin, Page, Program};
use crate::judge::answers::{Doubt, doubtful_words};
use crate::judge::numbers;
use crate::model::assignment::key::{Form, Role};

/// Of a chart, so many bars show where its rows are.
const MOST_BARS: usize = 200;
/// The head of a row is no further than so many tokens before its value.
const LONGEST_ROW_HEAD: usize = 8;

impl Pair<'_> {
    /// A doubt of all of its values. `others` are the pairs of the other answers.
    pub fn doubt(&self, others: &[Pair]) -> Option<Doubt> {
        let pages = || 0..self.steps.len();
        if self.is_mislabelled() {
            Some(Doubt::Label)
        } else if self.labels_no_value() {
            Some(Doubt::Place)
        } else if self.is_one_of_two_unnamed(others) {
            Some(Doubt::Words)
        } else if self.is_out_of_order(others) {
            Some(Doubt::Order)
        } else if self.borrows_from_a_heading()
            || pages().any(|page| self.is_among_the_prompts(page))
        {
            Some(Doubt::Place)
        } else if self.has_bars_in_other_rows() || self.is_laid_out_otherwise() {
            Some(Doubt::Layout)
        } else {
            None
        }
    }

    fn is_mislabelled(&self) -> bool {
        let (sides, choice) = (self.sides, self.choice);
        // Where several columns share the answers, a label counts only for the one that it mostly gives.
        let gives = |wanted: usize, own: usize| {
            let (ours, theirs) = (&sides.wanted[wanted], &sides.own[own]);
            let agrees = |page| theirs.on(page).is_empty() || theirs.on(page) == ours.on(page);
            theirs.codes.len() * 2 > ours.codes.len() && (0..sides.pages).all(agrees)
        };
        let is_single = choice.wanted.len() == 1 && choice.own.len() == 1;
        choice.each().any(|(wanted, own)| {
            (is_single || gives(wanted, own)) && self.says_otherwise(wanted, own)
        })
    }

    /// Whether the printed label is another of the reference's, or the opposite of this one.
    fn says_otherwise(&self, wanted: usize, own: usize) -> bool {
        let sides = self.sides;
        let (ours, theirs) = (&sides.wanted[wanted].column.label, &sides.own[own].column.label);
        let is_named = sides.is_named_as(own, wanted);
        let is_that_of = |other: usize| {
            let is_telling = sides.wanted[other].column.label.own.iter().any(|word| word.len() > 3);
            let has_its_word =
                !is_named && sides.wanted[other].earns && sides.is_named_as(own, other);
            // As the `P` of `P = 6.28` is, for `Perimeter`.
            let starts_with_ours = |label: &[String]| matches!(&theirs.own[..], [letter] if letter.len() == 1 && label.iter().any(|word| word.starts_with(&letter.to_lowercase())));
            let has_its_initial = sides.wanted[other].earns
                && starts_with_ours(&sides.wanted[other].column.label.own)
                && !starts_with_ours(&ours.own);
            has_its_word || has_its_initial || (is_telling && sides.have_one_label(other, own))
        };
        let is_anothers =
            !sides.have_one_label(wanted, own) && (0..sides.wanted.len()).any(is_that_of);
        // Where there are messages, a denial may belong to one of those.
        let denies = |words: &[String]| words.iter().any(|word| doubtful_words::is_a_denial(word));
        let is_denied = is_named
            && self.marking.key.messages.is_empty()
            && denies(&theirs.own) != denies(&ours.own);
        let is_opposite = doubtful_words::are_opposite(&ours.own, &theirs.own)
            || doubtful_words::are_opposite(&ours.around, &theirs.around);
        is_anothers || is_denied || is_opposite
    }

    /// As in `Sum: None`, from a function that prints its result and does not return it.
    fn labels_no_value(&self) -> bool {
        let has_one = |page: &Page| {
            let is_labelled =
                |index: &usize| page.tokens[index - 1].line == page.tokens[*index].line;
            let mut labelled =
                (1..page.tokens.len()).filter(is_labelled).map(|index| &page.tokens[index]);
            labelled.any(|token| {
                doubtful_words::is_no_value(&token.plain)
                    && !self.marking.our_words.contains(&token.id())
            })
        };
        self.marking.printed.pages.iter().all(has_one) && !self.sides.is_named(self.choice)
    }

    /// Answers in another order could have been swapped, unless their labels show which is which.
    fn is_out_of_order(&self, others: &[Pair]) -> bool {
        let label = |pair: &Pair| pair.own().next().map(|column| column.label.own.clone());
        let needs_no_label = self.wanted().all(|column| column.label.own.is_empty());
        let is_told_from = |other: &Pair| match self.sides.is_named(self.choice) {
            true => label(other) != label(self),
            false => needs_no_label && self.sides.is_named(other.choice),
        };
        others
            .iter()
            .any(|other| self.sides.are_crossed(self.choice, other.choice) && !is_told_from(other))
    }

    /// Of two answers under two new labels, the order does not show which is which: a program that
    /// prints them the other way round, and has swapped them too, has our order.
    fn is_one_of_two_unnamed(&self, pairs: &[Pair]) -> bool {
        let has_a_new_label = |pair: &Pair| {
            let mut labels = pair.own().chain(pair.wanted()).map(|column| &column.label.own);
            !pair.choice.own.is_empty()
                && !self.sides.is_named(pair.choice)
                && labels.all(|label| !label.is_empty())
        };
        let label = |pair: &Pair| pair.own().next().map(|column| column.label.own.clone());
        matches!(pairs, [one, other] if has_a_new_label(one) && has_a_new_label(other) && label(one) != label(other))
    }

    /// A number in a heading may or may not be the first of the list below it: the 6 of
    /// `Steps from 6: 3 10 5`, or the 1 of `Checking 1 to 6`.
    fn borrows_from_a_heading(&self) -> bool {
        let is_one_copy = |column: &Column| column.is_a_copy() && !column.is_a_list();
        let mut repeated = self
            .choice
            .wanted
            .iter()
            .map(|&index| &self.sides.wanted[index])
            .filter(|wanted| !wanted.earns);
        let is_one_constant =
            |column: &Column| column.origin == Origin::Constant && !column.is_a_list();
        let adds_a_constant =
            self.own().any(is_one_constant) && !self.wanted().any(is_one_constant);
        let borrows = self.choice.own.len() > 1 && (self.own().any(is_one_copy) || adds_a_constant);
        self.wanted().any(Column::is_a_list)
            && (borrows || repeated.any(|wanted| is_one_copy(wanted.column)))
    }

    /// A list of what was typed must not be taken from the lines that confirm each item.
    fn is_among_the_prompts(&self, page: usize) -> bool {
        if self.form != Form::Word
            || !self.wanted().all(Column::is_a_copy)
            || self.sides.has_our_labels(self.choice)
        {
            return false;
        }
        let both = self.both_on(page);
        let Some((first, last)) = both.first().zip(both.last()) else { return false };
        let has_a_prompt = |program: &Program, first: &Cell, last: &Cell| {
            let page = &program.pages[page];
            let between = &page.tokens[page.tokens_in(&(first.place.end..last.place.start))];
            between
                .iter()
                .map(|token| &page.clauses[token.clause])
                .any(|clause| clause.leads_in && program.is_opening(clause))
        };
        has_a_prompt(self.marking.printed, first.1, last.1)
            && !has_a_prompt(self.marking.expected, first.0, last.0)
    }

    /// A bar of no length is not seen, so only their lines show which bars are which.
    fn has_bars_in_other_rows(&self) -> bool {
        let lines_below = |program: &Program, cell: &Cell| {
            program.pages[cell.page].text[cell.place.start..].trim_end().lines().count()
        };
        let (mut from_the_top, mut from_the_bottom) = (BTreeSet::new(), BTreeSet::new());
        let right_pages =
            (0..self.steps.len()).filter(|&page| self.form == Form::Bar && self.is_right_on(page));
        for (wanted, own) in right_pages.flat_map(|page| self.both_on(page)).take(MOST_BARS) {
            from_the_top.insert(wanted.line.wrapping_sub(own.line));
            from_the_bottom.insert(
                lines_below(self.marking.expected, wanted)
                    .wrapping_sub(lines_below(self.marking.printed, own)),
            );
        }
        from_the_top.len() > 1 && from_the_bottom.len() > 1
    }

    /// A grid of numbers has its rows, even where it has only one.
    fn is_laid_out_otherwise(&self) -> bool {
        let pages = Vec::from_iter(
            (0..self.steps.len())
                .filter(|_| self.form == Form::Number)
                .map(|page| self.both_on(page)),
        );
        let is_a_grid = |both: &Vec<(&Cell, &Cell)>| {
            let rows = Vec::from_iter(both.chunk_by(|a, b| a.0.line == b.0.line));
            rows.len() > 1 && both.len() > rows.len() && rows.iter().all(|row| self.is_bare(row))
        };
        pages.iter().any(is_a_grid)
            && pages
                .iter()
                .enumerate()
                .any(|(page, both)| self.is_right_on(page) && !self.has_our_rows(both))
    }

    /// Whether the reference has only spaces or rules between these values.
    fn is_bare(&self, row: &[(&Cell, &Cell)]) -> bool {
        let (page, place) = (
            &self.marking.expected.pages[row[0].0.page],
            row[0].0.place.start..row[row.len() - 1].0.place.end,
        );
        page.tokens_in(&place).len() == row.len() && !page.text[place].contains([':', '/'])
    }

    /// A triangle has its indent too.
    fn has_our_rows(&self, both: &[(&Cell, &Cell)]) -> bool {
        let rows = Vec::from_iter(both.chunk_by(|a, b| a.0.line == b.0.line));
        let are_as_long = both
            .chunk_by(|a, b| a.1.line == b.1.line)
            .map(<[_]>::len)
            .eq(rows.iter().map(|row| row.len()));
        let shifts = rows.iter().filter_map(|row| {
            let (ours, theirs) = (
                self.marking.expected.indent_of(row[0].0),
                self.marking.printed.indent_of(row[0].1),
            );
            (ours.starts_its_line && theirs.starts_its_line).then_some(theirs.spaces - ours.spaces)
        });
        let is_a_triangle = rows.windows(2).all(|two| two[0].len() != two[1].len());
        are_as_long && (!is_a_triangle || BTreeSet::from_iter(shifts).len() < 2)
    }

    /// Whether a value that agrees stands in a row with another head, as in `0: 17` for `1: 17`.
    pub fn is_in_another_row(&self, step: &Step) -> bool {
        let Some((wanted, own)) = step.both() else { return false };
        let heads = self
            .row_head(self.marking.expected, wanted)
            .zip(self.row_head(self.marking.printed, own));
        let Some((ours, theirs)) = heads.filter(|_| self.wanted().any(Column::is_a_list)) else {
            return false;
        };
        let is_no_answer = self
            .marking
            .answer_at(wanted.page, ours.place.start)
            .is_some_and(|answer| answer.role == Role::Repeats);
        let page = &self.marking.printed.pages[own.page];
        let at = page.tokens_in(&own.place).start;
        let near =
            page.tokens[at.saturating_sub(LONGEST_ROW_HEAD)..].iter().take(2 * LONGEST_ROW_HEAD);
        let is_kept = near
            .filter(|token| token.line == own.line)
            .any(|token| numbers::is_right(&ours.plain, &token.plain, None));
        is_no_answer && ours.class == theirs.class && !is_kept
    }

    /// The value before this one in its line: the `3` of `3: 17`, or the `tea` of `tea 2.50`.
    fn row_head<'p>(&self, program: &'p Program, cell: &Cell) -> Option<&'p Token> {
        let page = &program.pages[cell.page];
        let before =
            page.tokens[..page.tokens_in(&cell.place).start].iter().rev().take(LONGEST_ROW_HEAD);
        let on_the_line = before.take_while(|token| token.line == cell.line);
        match self.form {
            Form::Bar => on_the_line.into_iter().find(|token| token.is_value()),
            Form::Text => None,
            _ => on_the_line
                .take_while(|token| !program.is_opening(&page.clauses[token.clause]))
                .filter(|token| token.is_value())
                .last(),
        }
    }
}
