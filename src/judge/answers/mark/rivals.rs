//! A column that answers nothing could be the program's real answer, or contradict it.

use std::collections::HashSet;

use super::pair::Pair;
use super::pairing::{Choice, Coded, Sides};
use super::{Findings, Marking};
use crate::judge::answers::read::{Cell, Column, Origin, Program};
use crate::judge::answers::{Doubt, FaultKind};
use crate::model::assignment::key::{Form, Role};

/// So many of a column's values are looked at, to see whether they only describe the input.
const MOST_FACTS: usize = 50;

/// A printed column that no expected one was paired with.
struct Spare<'a> {
    marking: &'a Marking<'a>,
    sides: &'a Sides<'a>,
    pairs: &'a [Pair<'a>],
    coded: &'a Coded<'a>,
    column: &'a Column,
    /// The expected column that has its label, with its role.
    namesake: Option<(&'a Coded<'a>, Role)>,
}

impl Marking<'_> {
    /// `pairs` are those of the `choices` that earn.
    pub(super) fn look_for_rivals(
        &self,
        sides: &Sides,
        choices: &[Choice],
        pairs: &[Pair],
        findings: &mut [Findings],
    ) {
        for (index, coded) in sides.own.iter().enumerate() {
            let is_taken = choices.iter().any(|choice| choice.own.contains(&index));
            if is_taken || sides.wanted.iter().any(|wanted| wanted.codes == coded.codes) {
                continue;
            }
            let is_repeated_rightly = |wanted: usize| {
                !sides.wanted[wanted].earns
                    && choices.iter().any(|choice| choice.wanted.contains(&wanted))
            };
            let namesake = (0..sides.wanted.len()).find(|&wanted| {
                sides.have_one_label(wanted, index) && !is_repeated_rightly(wanted)
            });
            let namesake = namesake
                .map(|wanted| (&sides.wanted[wanted], self.role_of(sides.wanted[wanted].column)));
            Spare { marking: self, sides, pairs, coded, column: coded.column, namesake }
                .report(findings);
        }
    }
}

impl Spare<'_> {
    fn report(&self, findings: &mut [Findings]) {
        let (form, is_a_result) = (self.column.form, self.is_a_result());
        let outbid = self.namesake.filter(|(_, role)| {
            *role == Role::Earns
                && !self.has_an_answers_label()
                && self.column.origin != Origin::Constant
        });
        let contradicted = self.namesake.filter(|(ours, role)| {
            let is_asked =
                self.column.cells.iter().any(|cell| is_in_the_opening(self.marking.printed, cell));
            *role == Role::Repeats && !is_asked && (is_a_result || !ours.column.is_a_copy())
        });
        let prolongs_a_list = self.prolongs_a_list();
        let is_a_rival = self.is_a_rival() || prolongs_a_list;
        for cells in self.column.by_page() {
            let (page, codes) = (cells[0].page, self.coded.on(cells[0].page));
            findings[page].has_a_spare_result |= form == Form::Number && is_a_result;
            let known: HashSet<&usize> = match contradicted {
                Some((ours, _)) => ours.on(page).iter().collect(),
                None => self.explaining_columns().flat_map(|ours| ours.on(page)).collect(),
            };
            let differs_from_its_namesake = outbid.is_some_and(|(ours, _)| ours.on(page) != codes);
            let is_news = |(cell, code): &(&Cell, &usize)| {
                (differs_from_its_namesake || !known.contains(code))
                    && (prolongs_a_list || !is_in_the_opening(self.marking.printed, cell))
            };
            let Some((cell, _)) = cells.iter().zip(codes).find(is_news) else { continue };
            let ours = contradicted.and_then(|(ours, _)| ours.column.on(page).first());
            let doubt = match ours {
                Some(_) => Doubt::Contradicts,
                None if is_a_rival || differs_from_its_namesake => Doubt::Rival,
                None => continue,
            };
            let fault = self.marking.fault(
                FaultKind::Unsure(doubt),
                page,
                ours.map(|cell| &cell.place),
                Some(&cell.place),
                form,
            );
            findings[page].faults.push(fault);
        }
    }

    /// Our columns whose values it may repeat without doubt. The 2 of a fixed `Player 2:` does not
    /// explain a 2 that was worked out.
    fn explaining_columns(&self) -> impl Iterator<Item = &Coded<'_>> {
        let is_worked_out = self.column.origin == Origin::Computed;
        self.sides.wanted.iter().filter(move |ours| {
            let is_fixed_text = !ours.earns && ours.column.origin == Origin::Constant;
            !(is_worked_out && is_fixed_text)
        })
    }

    /// A value of the input can be taken for the answer only where answers are such values.
    fn is_a_result(&self) -> bool {
        match self.column.origin {
            Origin::Computed => !self.describes_the_input(),
            Origin::Picked => self
                .sides
                .wanted
                .iter()
                .any(|ours| ours.earns && ours.column.origin != Origin::Computed),
            _ => false,
        }
    }

    fn is_a_rival(&self) -> bool {
        let role = self.namesake.map(|(_, role)| role);
        // Any line may be a text or a row, so there only the label makes it a rival.
        let could_answer = matches!(self.column.form, Form::Number | Form::Word) || role.is_some();
        let is_an_answer_unfound = self.pairs.iter().any(|pair| pair.choice.own.is_empty());
        let competes =
            could_answer && role != Some(Role::Free) && !self.is_shown_to_be_something_else();
        !self.pairs.is_empty() && self.is_a_result() && (competes || is_an_answer_unfound)
    }

    /// It has a label of its own, and the answers have theirs, or it confirms a command.
    fn is_shown_to_be_something_else(&self) -> bool {
        let own = &self.column.label.own;
        // `The` is in `The sum is` and in `The product is`, and says nothing.
        let is_telling = |word: &&String| {
            word.len() > 2
                && !(own.len() > 2
                    && own[0] == **word
                    && own.iter().any(|other| other.len() > word.len()))
        };
        let mut answers = self.sides.wanted.iter().filter(|ours| ours.earns);
        let shares_a_word = answers.any(|ours| {
            own.iter().filter(is_telling).any(|word| ours.column.label.own.contains(word))
        });
        let are_answers_named = self.pairs.iter().all(|pair| self.sides.is_named(pair.choice));
        let confirms = self.column.origin == Origin::Picked
            && comes_before_a_prompt(self.marking.printed, &self.column.cells[0]);
        !own.is_empty()
            && !shares_a_word
            && !self.has_an_answers_label()
            && (are_answers_named || confirms)
    }

    fn has_an_answers_label(&self) -> bool {
        self.pairs
            .iter()
            .flat_map(Pair::own)
            .any(|column| column.label.own == self.column.label.own)
    }

    /// As the 0 does in `Stops: 0 km - 10 km - 20 km`, which is followed by what follows each item.
    fn prolongs_a_list(&self) -> bool {
        let first = &self.column.cells[0];
        let page = &self.marking.printed.pages[first.page];
        // Rows differ in their other numbers.
        let between = |from: &Cell, to: &Cell| {
            Some(page.text.get(from.place.end..to.place.start)?.replace(char::is_numeric, ""))
        };
        let starts = |pair: &Pair| match pair.steps[first.page]
            .iter()
            .filter_map(|step| step.own)
            .take(2)
            .collect::<Vec<_>>()[..]
        {
            [one, two] => {
                between(first, one) == between(one, two) && pair.own().any(Column::is_a_list)
            }
            _ => false,
        };
        // The 3 of `Lab 3` is part of a title.
        let token = page.tokens_in(&first.place).start;
        let ends_a_sum = page.text[..first.place.start].trim_end().ends_with('=');
        let stands_alone = token == 0 || page.boundary_before(token).is_some() || ends_a_sum;
        self.column.origin == Origin::Constant
            && !self.column.is_a_list()
            && stands_alone
            && self.pairs.iter().any(starts)
    }

    /// As the number of values that were typed does, or the length of a line.
    fn describes_the_input(&self) -> bool {
        let facts = |page: usize, nth: usize| {
            let input = self.marking.printed.pages[page].input;
            let line = input.lines().nth(nth).unwrap_or_default();
            let (values, lines) = (input.split_whitespace().count(), input.lines().count());
            [
                values,
                values.wrapping_sub(1),
                lines,
                lines.wrapping_sub(1),
                line.chars().count(),
                line.split_whitespace().count(),
            ]
        };
        let cells =
            self.column.by_page().flat_map(|cells| cells.iter().enumerate()).take(MOST_FACTS);
        let seen = Vec::from_iter(
            cells.map(|(nth, cell)| (cell.value.parse().ok(), facts(cell.page, nth))),
        );
        seen.len() > 2
            && (0..seen[0].1.len())
                .any(|fact| seen.iter().all(|(value, facts)| *value == Some(facts[fact])))
    }
}

fn comes_before_a_prompt(program: &Program, cell: &Cell) -> bool {
    let page = &program.pages[cell.page];
    let first_prompt =
        page.clauses.iter().find(|clause| clause.leads_in).map(|clause| clause.template);
    let later = &page.tokens[page.tokens_in(&cell.place).end..];
    later.iter().any(|token| Some(page.clauses[token.clause].template) == first_prompt)
}

fn is_in_the_opening(program: &Program, cell: &Cell) -> bool {
    let page = &program.pages[cell.page];
    let first = page.tokens[page.tokens_in(&cell.place)].first();
    first.is_some_and(|token| program.is_opening(&page.clauses[token.clause]))
}
