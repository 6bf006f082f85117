//! Marks the numbers, the words of the input, the texts and the drawings.

use std::collections::{BTreeMap, HashMap};

use super::pair::{Likeness, Pair, Step};
use super::pairing::{Coded, Sides};
use super::{Findings, Marking};
use crate::judge::answers::read::{Cell, Column, Label, Origin, trimmed};
use crate::judge::answers::{Doubt, FaultKind};
use crate::judge::numbers;
use crate::model::assignment::key::{Form, Role};

impl Marking<'_> {
    pub(super) fn mark_values(&self, findings: &mut [Findings]) {
        let is_wanted = |form: &Form| {
            self.answers
                .iter()
                .copied()
                .flatten()
                .any(|answer| answer.form == *form && answer.earns())
        };
        for form in [Form::Row, Form::Bar, Form::Text].into_iter().filter(is_wanted) {
            let own = match form {
                Form::Row => self.printed.rows(),
                Form::Bar => self.printed.bars(),
                _ => self.printed_texts(),
            };
            self.mark_form(form, &self.listed_in_the_key(form), &own, findings);
        }

        let taken = self.taken_tokens(findings);
        let own = self.printed.columns(|page, token| taken[page][token]);
        let echoes =
            own.iter().filter(|column| matches!(column.origin, Origin::Copy | Origin::Constant));
        for cell in echoes.flat_map(|column| &column.cells) {
            findings[cell.page].echoes.insert(cell.place.start);
        }
        let is_no_value = |page: usize, token: usize| {
            let answer = self.answer_at(page, self.expected.pages[page].tokens[token].place.start);
            answer.is_none_or(|answer| !matches!(answer.form, Form::Number | Form::Word))
        };
        let wanted = Vec::from_iter(
            self.expected.columns(is_no_value).into_iter().flat_map(|column| self.by_role(column)),
        );
        for form in [Form::Number, Form::Word] {
            let of_form = |columns: &[Column]| {
                Vec::from_iter(columns.iter().filter(|column| column.form == form).cloned())
            };
            self.mark_form(form, &of_form(&wanted), &of_form(&own), findings);
        }
    }

    /// For each printed token, whether it is part of something that was taken for an answer.
    pub(super) fn taken_tokens(&self, findings: &[Findings]) -> Vec<Vec<bool>> {
        let each = self.printed.pages.iter().zip(findings).map(|(page, found)| {
            let mut taken = vec![false; page.tokens.len()];
            found.places.iter().for_each(|place| taken[page.tokens_in(place)].fill(true));
            taken
        });
        each.collect()
    }

    /// Of an expected column.
    pub(super) fn role_of(&self, column: &Column) -> Role {
        match column.form {
            Form::Number | Form::Word => self.role_at(&column.cells[0]),
            _ => Role::Earns,
        }
    }

    fn role_at(&self, cell: &Cell) -> Role {
        self.answer_at(cell.page, cell.place.start).map_or(Role::Free, |answer| answer.role)
    }

    fn by_role(&self, column: Column) -> Vec<Column> {
        let mut cells: BTreeMap<Role, Vec<Cell>> = BTreeMap::new();
        for cell in &column.cells {
            cells.entry(self.role_at(cell)).or_default().push(cell.clone());
        }
        cells
            .into_values()
            .map(|cells| Column { cells, label: column.label.clone(), ..column })
            .collect()
    }

    /// The expected texts or drawings. Those with the same label, or with none, are a column.
    fn listed_in_the_key(&self, form: Form) -> Vec<Column> {
        let mut columns: Vec<Column> = Vec::new();
        for (index, (page, answers)) in self.expected.pages.iter().zip(self.answers).enumerate() {
            let line_ends = Vec::from_iter(page.text.match_indices('\n').map(|(at, _)| at));
            for answer in answers.iter().filter(|answer| answer.form == form && answer.earns()) {
                let Some(text) = page.text.get(answer.place.clone()) else { continue };
                let (place, value) = match form {
                    Form::Bar => {
                        (answer.place.clone(), text.replace(' ', "").chars().count().to_string())
                    }
                    Form::Row => (trimmed(page.text, answer.place.clone()), text.trim().into()),
                    _ => (answer.place.clone(), text.into()),
                };
                let label = if form == Form::Text {
                    page.label_of(page.tokens_in(&place))
                } else {
                    Label::default()
                };
                let line = line_ends.partition_point(|&end| end < place.start);
                let cell = Cell { page: index, place, value, line };
                let takes_it = |column: &&mut Column| {
                    column.label.own == label.own
                        || (label.own.is_empty() && index > 0 && column.on(index).is_empty())
                };
                match columns.iter_mut().take(super::pairing::MOST_TRIED).find(takes_it) {
                    Some(column) => column.cells.push(cell),
                    None => columns.push(Column {
                        form,
                        cells: vec![cell],
                        origin: Origin::Computed,
                        label,
                    }),
                }
            }
        }
        columns
    }

    fn mark_form(&self, form: Form, wanted: &[Column], own: &[Column], findings: &mut [Findings]) {
        let sides = self.coded(wanted, own);
        let choices = sides.choose();
        let earning = choices
            .iter()
            .filter(|choice| choice.wanted.iter().any(|&index| sides.wanted[index].earns));
        let pairs = Vec::from_iter(earning.map(|choice| Pair::new(self, form, &sides, choice)));
        for pair in &pairs {
            let (doubt, has_our_labels) = (pair.doubt(&pairs), sides.has_our_labels(pair.choice));
            for (page, excuse) in pair.excuses(&choices).into_iter().enumerate() {
                let found = &mut findings[page];
                found.has_own_labels |= !has_our_labels;
                for step in &pair.steps[page] {
                    found.places.extend(step.own.map(|cell| cell.place.clone()));
                    let kind = match (step.likeness, doubt, excuse) {
                        (Likeness::Same, Some(doubt), _) | (Likeness::Other, _, Some(doubt)) => {
                            FaultKind::Unsure(doubt)
                        }
                        (Likeness::Same, ..) if pair.is_in_another_row(step) => {
                            FaultKind::Unsure(Doubt::Contradicts)
                        }
                        (Likeness::Same, ..) => continue,
                        (Likeness::Alike, ..) => FaultKind::Unsure(Doubt::Form),
                        (Likeness::Other, ..) => {
                            FaultKind::between(step.wanted.is_some(), step.own.is_some())
                        }
                    };
                    let [expected, printed] =
                        [step.wanted, step.own].map(|cell| cell.map(|cell| &cell.place));
                    let mut fault = self.fault(kind, page, expected, printed, form);
                    fault.phrase = fault.phrase.or_else(|| self.phrase_of_a_spare_word(step, pair));
                    found.faults.push(fault);
                }
            }
        }
        self.look_for_rivals(&sides, &choices, &pairs, findings);
    }

    /// The words of a name too many are one fault, and so are all those of a wrong name.
    fn phrase_of_a_spare_word(&self, step: &Step, pair: &Pair) -> Option<usize> {
        let own = step.own.filter(|_| pair.form == Form::Word && self.has_phrases)?;
        let is_beside_it = |other: &&Step| {
            other.likeness != Likeness::Same && other.own.is_some_and(|cell| cell.line == own.line)
        };
        let wanted = pair.steps[own.page]
            .iter()
            .take(super::pairing::MOST_TRIED)
            .filter(is_beside_it)
            .find_map(|other| other.wanted);
        let phrase = |cell: &Cell| {
            self.answer_at(cell.page, cell.place.start)
                .and_then(|answer| answer.phrase)
                .unwrap_or(cell.place.start)
        };
        // No expected phrase starts so late.
        Some(wanted.map_or(usize::MAX - own.line, phrase))
    }

    /// Gives the values numbers to align them by. Which are really the same is settled afterwards.
    fn coded<'c>(&self, wanted: &'c [Column], own: &'c [Column]) -> Sides<'c> {
        let mut expected: Vec<Vec<(f64, &str)>> = vec![Vec::new(); self.answers.len()];
        for cell in wanted
            .iter()
            .filter(|column| column.form == Form::Number)
            .flat_map(|column| &column.cells)
        {
            expected[cell.page]
                .extend(cell.value.parse().ok().map(|number| (number, cell.value.as_str())));
        }
        expected.iter_mut().for_each(|numbers| numbers.sort_by(|a, b| a.0.total_cmp(&b.0)));
        let roughly = |form: Form, cell: &Cell| match form {
            Form::Number => self.number_meant_by(cell, &expected[cell.page]).to_string(),
            Form::Row => cell.value.chars().filter(|c| !c.is_whitespace()).count().to_string(),
            _ if !cell.value.contains(char::is_alphanumeric) => cell.value.clone(),
            _ => cell.value.to_lowercase().replace(|c: char| !c.is_alphanumeric(), ""),
        };
        let mut codes: HashMap<String, usize> = HashMap::new();
        let mut coded = |column: &'c Column, is_ours: bool| {
            let code_of = |cell: &Cell| {
                let next = codes.len();
                *codes.entry(roughly(column.form, cell)).or_insert(next)
            };
            Coded {
                column,
                codes: column.cells.iter().map(code_of).collect(),
                earns: is_ours && self.role_of(column) == Role::Earns,
            }
        };
        let wanted = wanted.iter().map(|column| coded(column, true)).collect();
        Sides {
            wanted,
            own: own.iter().map(|column| coded(column, false)).collect(),
            pages: self.answers.len(),
        }
    }

    /// The one of the page's sorted `expected` numbers that it is right for, or else its own value.
    fn number_meant_by(&self, cell: &Cell, expected: &[(f64, &str)]) -> f64 {
        let number = cell.value.parse::<f64>().unwrap_or(f64::NAN);
        let (below, above) =
            expected.split_at(expected.partition_point(|(other, _)| *other < number));
        let mut nearest = above.first().into_iter().chain(below.iter().rev().take(2));
        let meant = nearest.find(|(_, written)| {
            numbers::is_right(written, &cell.value, self.tolerances[cell.page])
        });
        // Adding zero makes `-0` the same as `0`.
        meant.map_or(number, |(meant, _)| *meant) + 0.0
    }
}
