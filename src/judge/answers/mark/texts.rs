//! Finds the stretches of a student's output that could be texts made from the input.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::Marking;
use crate::judge::answers::read::{Cell, Column, Origin, Page, stretches, trimmed};
use crate::model::assignment::key::{Form, WordId};

/// Of a page's texts, so many are looked for inside longer stretches.
const MOST_TEXTS: usize = 50;
/// What parts a copy of the input from the text that is made of it.
const PARTING_MARKS: [&str; 6] = ["->", "=", ":", "→", " (", " - "];

/// The marks before and after a text. A copy of the input among them is one mark.
type Frame = [String; 2];

impl Marking<'_> {
    pub(super) fn printed_texts(&self) -> Vec<Column> {
        let wanted = Vec::from_iter((0..self.answers.len()).map(|page| self.expected_texts(page)));
        let mut columns = self.printed.stretches(&self.fixed_tokens(&wanted));
        columns.iter_mut().for_each(|column| self.cut_down(column, &wanted));
        let is_punctuation = |column: &Column| {
            column.origin == Origin::Constant
                && !column.cells[0].value.contains(char::is_alphanumeric)
        };
        columns.retain(|column| !column.cells.is_empty() && !is_punctuation(column));
        columns
    }

    /// The longest first.
    fn expected_texts(&self, page: usize) -> Vec<&str> {
        let answers =
            self.answers[page].iter().filter(|answer| answer.form == Form::Text && answer.earns());
        let mut texts = Vec::from_iter(
            answers
                .filter_map(|answer| self.expected.pages[page].text.get(answer.place.clone()))
                .take(MOST_TEXTS),
        );
        texts.sort_by_key(|text| std::cmp::Reverse(text.len()));
        texts
    }

    /// Those that most runs have, and the reference's own wording. With one output nothing shows
    /// what is fixed, so all is that the answer does not have.
    fn fixed_tokens(&self, wanted: &[Vec<&str>]) -> Vec<Vec<bool>> {
        let mut our_wording: HashSet<WordId> = HashSet::new();
        for (page, answers) in self
            .expected
            .pages
            .iter()
            .zip(self.answers)
            .filter(|(_, answers)| answers.len() <= MOST_TEXTS)
        {
            let is_in_a_text = |at: usize| {
                answers.iter().any(|answer| answer.form == Form::Text && answer.place.contains(&at))
            };
            let words = page
                .words(0..page.tokens.len())
                .filter(|word| word.plain.len() > 1 && !is_in_a_text(word.place.start));
            our_wording.extend(words.map(|word| word.id()));
        }
        let mut fixed = self.printed.fixed_tokens();
        for ((fixed, page), wanted) in fixed.iter_mut().zip(&self.printed.pages).zip(wanted) {
            for (is_fixed, token) in fixed.iter_mut().zip(&page.tokens) {
                let is_ours = !token.is_value() && our_wording.contains(&token.id());
                let is_expected =
                    || wanted.iter().any(|text| text.contains(&page.text[token.place.clone()]));
                *is_fixed = if self.printed.varies {
                    *is_fixed || (is_ours && !is_expected())
                } else {
                    !is_expected()
                };
            }
        }
        fixed
    }

    /// A cell that is an expected text in the column's usual frame is cut down to that text.
    fn cut_down(&self, column: &mut Column, wanted: &[Vec<&str>]) {
        let pages = &self.printed.pages;
        let found = Vec::from_iter(column.cells.iter().map(|cell| {
            wanted[cell.page].iter().find_map(|text| find_in(cell, text, &pages[cell.page]))
        }));
        let mut counts: HashMap<&Frame, usize> = HashMap::new();
        found.iter().flatten().for_each(|(_, frame)| *counts.entry(frame).or_default() += 1);
        let fewest = (found.iter().flatten().count() / 2 + 1).max(column.cells.len().min(2));
        let usual = counts
            .into_iter()
            .find(|(_, count)| *count >= fewest)
            .map(|(frame, _)| frame.clone())
            .unwrap_or_default();
        let cores = stretches::cores(column);
        for ((cell, core), found) in column.cells.iter_mut().zip(cores).zip(&found) {
            let text = pages[cell.page].text;
            cell.place = found
                .as_ref()
                .filter(|(_, frame)| *frame == usual)
                .map_or_else(|| trimmed(text, core), |(place, _)| place.clone());
            cell.value = text[cell.place.clone()].into();
        }
        column.cells.retain(|cell| !cell.value.is_empty());
        // Its last mark may have been taken for the frame's.
        let is_typed = |cell: &Cell| {
            pages[cell.page]
                .input
                .lines()
                .any(|line| line.trim().len() <= cell.value.len() + 1 && line.contains(&cell.value))
        };
        if column.cells.iter().take(MOST_TEXTS).all(is_typed) {
            column.origin = Origin::Copy;
        }
    }
}

/// The place of the text in the cell, if only marks and a copy of the input stand around it.
fn find_in(cell: &Cell, text: &str, page: &Page) -> Option<(Range<usize>, Frame)> {
    let start = cell.value.rfind(text)?;
    let (before, after) = (&cell.value[..start], &cell.value[start + text.len()..]);
    // The answer may be a space, and that is not the one after the label.
    (text != " " || before.ends_with(' ')).then_some(())?;
    let frame = [before, after]
        .map(|rest| if is_an_echo(rest, page) { "…".into() } else { rest.trim().to_owned() });
    let place = cell.place.start + start..cell.place.start + start + text.len();
    (!frame.concat().contains(char::is_alphabetic)).then_some((place, frame))
}

fn is_an_echo(text: &str, page: &Page) -> bool {
    let is_typed = |piece: &str| {
        piece.parse::<u32>().is_ok()
            || page.typed.iter().any(|token| page.input[token.place.clone()] == *piece)
    };
    let mut pieces =
        text.split(|c: char| !c.is_alphanumeric()).filter(|piece| !piece.is_empty()).peekable();
    let (head, tail) =
        (text.trim_start_matches(['"', '\'']), text.trim_end_matches([' ', '"', '\'', '>']));
    let is_apart = PARTING_MARKS
        .iter()
        .any(|mark| head.starts_with(mark) || tail.ends_with(mark.trim_end_matches(['>', ' '])));
    is_apart && pieces.peek().is_some() && pieces.all(is_typed)
}
