//! Expected columns beside the printed ones that give them, value by value.

use super::Marking;
use super::align::align;
use super::pairing::{self, Choice, Coded, Sides};
use crate::judge::answers::read::{Cell, Column};
use crate::judge::numbers;
use crate::model::assignment::key::Form;

pub struct Pair<'a> {
    pub marking: &'a Marking<'a>,
    pub form: Form,
    pub sides: &'a Sides<'a>,
    pub choice: &'a Choice,
    /// For each page.
    pub steps: Vec<Vec<Step<'a>>>,
}

/// An expected value and the one that was printed for it. Either may be missing.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub wanted: Option<&'a Cell>,
    pub own: Option<&'a Cell>,
    pub likeness: Likeness,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Likeness {
    Same,
    /// They differ in a way that may be only form.
    Alike,
    Other,
}

impl<'a> Step<'a> {
    pub fn both(&self) -> Option<(&'a Cell, &'a Cell)> {
        self.wanted.zip(self.own)
    }
}

impl<'a> Pair<'a> {
    pub fn new(
        marking: &'a Marking<'a>,
        form: Form,
        sides: &'a Sides<'a>,
        choice: &'a Choice,
    ) -> Self {
        let mut pair = Self { marking, form, sides, choice, steps: Vec::new() };
        pair.steps = (0..sides.pages).map(|page| pair.steps_on(page)).collect();
        if form == Form::Row {
            pair.judge_indents();
        }
        if pair.only_echoes() {
            pair.steps.iter_mut().flatten().for_each(|step| step.likeness = Likeness::Other);
        }
        pair
    }

    pub fn wanted(&self) -> impl Iterator<Item = &'a Column> + use<'a> {
        let sides = self.sides;
        self.choice.wanted.iter().map(move |&index| sides.wanted[index].column)
    }

    pub fn own(&self) -> impl Iterator<Item = &'a Column> + use<'a> {
        let sides = self.sides;
        self.choice.own.iter().map(move |&index| sides.own[index].column)
    }

    /// The expected and the printed cells of a page that stand for each other.
    pub fn both_on(&self, page: usize) -> Vec<(&'a Cell, &'a Cell)> {
        self.steps[page].iter().filter_map(Step::both).collect()
    }

    pub fn is_right_on(&self, page: usize) -> bool {
        self.steps[page].iter().all(|step| step.likeness != Likeness::Other)
    }

    fn steps_on(&self, page: usize) -> Vec<Step<'a>> {
        let wanted = pairing::in_order(&self.sides.wanted, &self.choice.wanted, page);
        let mut own = pairing::in_order(&self.sides.own, &self.choice.own, page);
        // The one right answer is right however often its line is printed. A list may have one item.
        if wanted.len() == 1
            && self.sides.has_our_labels(self.choice)
            && !self.wanted().any(Column::is_a_list)
        {
            own.dedup_by(|a, b| {
                a.0.codes[a.1] == b.0.codes[b.1]
                    && a.0.column.cells[a.1].line != b.0.column.cells[b.1].line
            });
        }
        let codes = |cells: &[(&Coded, usize)]| {
            Vec::from_iter(cells.iter().map(|(column, index)| column.codes[*index]))
        };
        let cell = |(column, index): (&Coded<'a>, usize)| &column.column.cells[index];
        let step = |(ours, theirs): (Option<usize>, Option<usize>)| {
            let is_needed = theirs.is_some() || ours.is_some_and(|index| wanted[index].0.earns);
            let wanted = ours.map(|index| cell(wanted[index]));
            let own = theirs.map(|index| cell(own[index]));
            let likeness =
                wanted.zip(own).map_or(Likeness::Other, |(wanted, own)| self.likeness(wanted, own));
            is_needed.then_some(Step { wanted, own, likeness })
        };
        align(&codes(&wanted), &codes(&own)).into_iter().filter_map(step).collect()
    }

    fn likeness(&self, wanted: &Cell, own: &Cell) -> Likeness {
        let (ours, theirs) = (wanted.value.as_str(), own.value.as_str());
        let marks = |row: &str| row.chars().filter(|c| !c.is_whitespace()).count();
        match self.form {
            Form::Number => self.likeness_of_numbers(wanted, own),
            _ if ours == theirs => Likeness::Same,
            Form::Text => {
                likeness_of_texts(ours, theirs, self.marking.printed.pages[own.page].input)
            }
            Form::Row if marks(ours) == marks(theirs) => Likeness::Alike,
            _ => Likeness::Other,
        }
    }

    fn likeness_of_numbers(&self, wanted: &Cell, own: &Cell) -> Likeness {
        // As in `2x + 7` and `2x - 7`.
        let sign = |text: &str, cell: &Cell| {
            [" + ", " - "].iter().position(|sign| text[..cell.place.start].ends_with(sign))
        };
        let our_sign = sign(self.marking.expected.pages[wanted.page].text, wanted);
        let own_sign = sign(self.marking.printed.pages[own.page].text, own);
        let have_other_signs = our_sign.zip(own_sign).is_some_and(|(ours, theirs)| ours != theirs);
        // `21` and `021` may be strings of digits that differ. `5` and the `05` of a clock are not.
        let is_padded = |cell: &Cell| {
            cell.value.len() > 2 && cell.value.starts_with('0') && !cell.value.contains('.')
        };
        if have_other_signs
            || !numbers::is_right(&wanted.value, &own.value, self.marking.tolerances[own.page])
        {
            Likeness::Other
        } else if wanted.value != own.value && (is_padded(wanted) || is_padded(own)) {
            Likeness::Alike
        } else {
            Likeness::Same
        }
    }

    /// A row that is right in itself is wrong if it is indented otherwise than the others, and
    /// unsure if all are. Rows that follow a prompt are compared only with each other.
    fn judge_indents(&mut self) {
        let Marking { expected, printed, .. } = self.marking;
        let measure = |step: &Step| {
            let (wanted, own) = step.both().filter(|_| step.likeness == Likeness::Same)?;
            let (ours, theirs) = (expected.indent_of(wanted), printed.indent_of(own));
            let starts_its_line = ours.starts_its_line && theirs.starts_its_line;
            Some((starts_its_line, ours.spaces, theirs.spaces - ours.spaces))
        };
        // Rows that are spaced otherwise are indented otherwise too.
        if self.steps.iter().flatten().any(|step| step.likeness == Likeness::Alike) {
            return;
        }
        let mut measures = Vec::from_iter(self.steps.iter().flatten().filter_map(measure));
        measures.sort_unstable();
        // For each kind of row: the shift of the least indented one, and whether all have that.
        let [after_a_prompt, by_itself] = [false, true].map(|kind| {
            let mut shifts =
                measures.iter().filter(|measure| measure.0 == kind).map(|measure| measure.2);
            let first = shifts.next().unwrap_or(0);
            (first, shifts.all(|other| other == first))
        });
        for step in self.steps.iter_mut().flatten() {
            step.likeness = match measure(step) {
                None | Some((true, _, 0)) => continue,
                Some((true, ..)) if by_itself.1 => Likeness::Alike,
                Some((false, _, shift)) if shift == after_a_prompt.0 => continue,
                Some(_) => Likeness::Other,
            };
        }
    }

    /// Whether the task is only to put a line's values on lines of their own, and the program prints
    /// that line as it was typed.
    fn only_echoes(&self) -> bool {
        let is_an_echo = |page: usize| {
            let (both, theirs) = (self.both_on(page), &self.marking.printed.pages[page]);
            let Some((first, last)) = both.first().zip(both.last()) else { return false };
            let printed = theirs.text.get(first.1.place.start..last.1.place.end);
            let is_as_typed = theirs.input.lines().any(|line| printed == Some(line.trim()));
            is_as_typed && (both.len() == 1 || first.0.line != last.0.line)
        };
        self.wanted().all(|column| column.is_a_copy() && column.is_a_list())
            && (0..self.steps.len()).all(is_an_echo)
    }
}

/// Capitals count where the input has letters, and marks where they come from the input.
fn likeness_of_texts(ours: &str, theirs: &str, input: &str) -> Likeness {
    let letters = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "");
    let is_no_typed_mark = |c: char| c.is_alphanumeric() || c.is_whitespace() || !input.contains(c);
    let has_our_letters = !letters(ours).is_empty() && letters(ours) == letters(theirs);
    let has_our_marks = ours.replace(is_no_typed_mark, "") == theirs.replace(is_no_typed_mark, "");
    if !input.contains(char::is_alphabetic) && ours.eq_ignore_ascii_case(theirs) {
        Likeness::Same
    } else if has_our_letters && has_our_marks && !input.lines().any(|line| line == theirs) {
        Likeness::Alike
    } else {
        Likeness::Other
    }
}
