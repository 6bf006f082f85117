//! The answers that are numbers, or words of the input.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::Lesson;
use crate::judge::answers::page::origins::Origin;
use crate::judge::answers::page::tokens::Class;
use crate::judge::answers::page::{Clause, Page};
use crate::model::assignment::key::{Answer, Form, Role, WordId};

const MOST_LABELS: usize = 200;
const MOST_TEMPLATES: usize = 100;

impl Lesson<'_> {
    pub(super) fn find_values(&mut self) {
        let decisive = self.templates_that_decide();
        for page in 0..self.pages.len() {
            self.values_of(page, &decisive).into_iter().for_each(|answer| self.add(page, answer));
        }
        let numbers =
            || self.answers.iter().flatten().filter(|it| it.earns() && it.form == Form::Number);
        let labels: BTreeSet<&Vec<WordId>> =
            numbers().map(|it| &it.label).filter(|it| !it.is_empty()).collect();
        self.vocabulary.labels = labels.into_iter().take(MOST_LABELS).cloned().collect();
        self.vocabulary.has_numbers = numbers().next().is_some();
    }

    fn values_of(&self, index: usize, decisive: &HashSet<WordId>) -> Vec<Answer> {
        let (page, mut found) = (&self.pages[index], Vec::new());
        for (nth, run) in page.runs.iter().enumerate() {
            let clause = &page.clauses[run.clause];
            let role = match self.survey.origins[index][nth] {
                _ if !self.varies && leads_to_a_result(page, nth) => Role::Repeats,
                Origin::Computed => Role::Earns,
                Origin::Fixed if !self.varies => Role::Earns,
                _ => Role::Repeats,
            };
            for token in
                run.tokens.clone().filter(|&it| !self.taken[index][it]).map(|it| &page.tokens[it])
            {
                let is_pinned = self.scopes[index].role(&token.place) == Some(Role::Earns);
                let form = if token.class == Class::Number { Form::Number } else { Form::Word };
                found.extend((is_pinned || !self.is_prompt(page, clause)).then(|| Answer {
                    role,
                    label: page.label_of(nth).into(),
                    needs_label: decisive.contains(&clause.template),
                    is_in_list: self.survey.is_list[index][nth],
                    ..Answer::new(token.place.clone(), form)
                }));
            }
        }
        found
    }

    pub(super) fn has_a_result(&self, page: usize, clause: &Clause) -> bool {
        clause.runs.clone().any(|run| self.survey.origins[page][run] == Origin::Computed)
    }

    /// Those that take each other's place, such as `You win 5` and `You lose 5`, unless the user
    /// chose between them from a menu.
    fn templates_that_decide(&self) -> HashSet<WordId> {
        let mut value_counts: BTreeMap<WordId, usize> = BTreeMap::new();
        for (index, page) in self.pages.iter().enumerate() {
            for clause in page.clauses.iter().filter(|it| self.has_a_result(index, it)) {
                let runs = &page.runs[clause.runs.clone()];
                if runs.iter().any(|it| !it.label.is_empty()) && value_counts.len() < MOST_TEMPLATES
                {
                    value_counts
                        .insert(clause.template, runs.iter().map(|it| it.tokens.len()).sum());
                }
            }
        }
        let has_a_rival = |template: &WordId| {
            let pages = self.survey.pages_with(*template);
            let is_rival = |(&other, count): (&WordId, &usize)| {
                *count == value_counts[template]
                    && self.survey.pages_with(other).is_disjoint(&pages)
            };
            value_counts.iter().any(is_rival) && !self.were_chosen(&pages)
        };
        value_counts.keys().copied().filter(has_a_rival).collect()
    }

    /// Whether just these cases type one letter, digit or word, early in their input.
    fn were_chosen(&self, pages: &BTreeSet<usize>) -> bool {
        let could_be_a_menu = pages.len() > 1 || self.pages[0].clauses.len() > 4;
        (0..3).any(|nth| {
            let typed = |page: usize| self.pages[page].typed.get(nth);
            let Some(choice) = pages.first().and_then(|&it| typed(it)) else { return false };
            let is_a_choice = match choice.class {
                Class::Number => choice.plain.len() == 1 && could_be_a_menu,
                _ => {
                    pages.len() > 1
                        || pages.iter().all(|&it| {
                            self.pages[it].typed.iter().filter(|it| !it.is_value()).count() <= 2
                        })
                }
            };
            let types_it = |page: usize| typed(page).is_some_and(|it| it.plain == choice.plain);
            is_a_choice && (0..self.pages.len()).all(|it| pages.contains(&it) == types_it(it))
        })
    }

    /// If nothing else varies, then repeating the input is the task. To make a numbered list of it
    /// always is.
    pub(super) fn settle_for_echoes(&mut self) {
        let is_the_task = !self.earns(|_| true);
        for (page, answers) in self.pages.iter().zip(&mut self.answers) {
            let is_an_item = |it: &Answer| it.is_in_list && page.is_in_a_numbered_row(&it.place);
            for answer in answers.iter_mut().filter(|it| it.role == Role::Repeats) {
                match answer.form {
                    Form::Number | Form::Word if is_the_task => answer.role = Role::Earns,
                    Form::Word if is_an_item(answer) => answer.role = Role::Earns,
                    _ => {}
                }
            }
        }
    }
}

/// As the `100` of `The sum up to 100 is 5050` does.
fn leads_to_a_result(page: &Page, run: usize) -> bool {
    let last = page.clauses[page.runs[run].clause].runs.end - 1;
    let start = page.runs[last].tokens.start;
    let is_between = |at: usize| page.tokens[at].plain == "is" || page.gap_before(at).contains('=');
    let has_one_result =
        || !(page.runs[run].tokens.start.saturating_sub(1)..start - 1).any(is_between);
    run < last
        && (page.tokens[start - 1].plain == "is" || page.gap_before(start).contains('='))
        && has_one_result()
}
