//! Where a column's values come from, as its runs show it.

use super::tokens::{Class, Token};
use super::{Cell, Column, Page, Program};
use crate::judge::numbers;
use crate::model::assignment::key::Form;

/// A copy starts within so many values of either end of the input, and takes every so-manieth at most.
const FARTHEST: usize = 12;
const WIDEST_STEP: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Constant,
    /// The same part of the input in every run.
    Copy,
    /// 1, 2, 3 and so on.
    Counter,
    /// Values of the input, but not always from the same part of it: the largest, or those that pass.
    Picked,
    Computed,
}

impl Origin {
    /// Whether the program had to work it out.
    pub fn is_a_result(self) -> bool {
        matches!(self, Self::Picked | Self::Computed)
    }
}

pub fn of(column: &Column, program: &Program) -> Origin {
    let pages = column.by_page();
    let values = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|cell| cell.value.clone()));
    let first = values(pages.clone().next().unwrap_or_default());
    let is_one_value = column.cells.iter().all(|cell| cell.value == first[0]);
    let is_unchanging = is_one_value || pages.clone().all(|cells| values(cells) == first);
    if program.varies && pages.clone().count() > 1 && is_unchanging {
        return Origin::Constant;
    }
    if !matches!(column.form, Form::Number | Form::Word) {
        let is_typed = |cell: &Cell| {
            program.pages[cell.page].input.lines().any(|line| line.trim() == cell.value.trim())
        };
        return if column.cells.iter().take(FARTHEST).all(is_typed) {
            Origin::Copy
        } else {
            Origin::Computed
        };
    }
    let runs = Vec::from_iter(
        pages.map(|cells| (cells, typed_like(column.form, &program.pages[cells[0].page]))),
    );
    if is_a_copy(&runs) {
        Origin::Copy
    } else if column.is_a_list() && runs.iter().all(|(cells, typed)| counts_up(cells, typed)) {
        Origin::Counter
    } else if runs.iter().all(|(cells, typed)| are_all_typed(cells, typed)) {
        Origin::Picked
    } else {
        Origin::Computed
    }
}

fn typed_like<'p>(form: Form, page: &'p Page) -> Vec<&'p Token> {
    page.typed
        .iter()
        .filter(|token| (token.class == Class::Number) == (form == Form::Number))
        .collect()
}

/// A number may have been rounded on the way.
fn repeats(cell: &Cell, typed: &Token) -> bool {
    numbers::is_right(&cell.value, &typed.plain, None)
}

fn are_all_typed(cells: &[Cell], typed: &[&Token]) -> bool {
    let plain =
        |value: &str| value.parse::<f64>().map_or(value.to_owned(), |number| number.to_string());
    let typed = std::collections::HashSet::<String>::from_iter(
        typed.iter().map(|token| plain(&token.plain)),
    );
    cells.iter().all(|cell| typed.contains(&plain(&cell.value)))
}

fn is_a_copy(runs: &[(&[Cell], Vec<&Token>)]) -> bool {
    let is_always = |index_in: &dyn Fn(usize) -> usize| {
        runs.iter().all(|(cells, typed)| {
            let source = typed.get(index_in(typed.len()));
            source.is_some_and(|source| cells.iter().all(|cell| repeats(cell, source)))
        })
    };
    // The input may go on by a closing value, which is equally far from the last copy in every run.
    let is_every_nth = |start: usize, step: usize| {
        let mut tails = runs.iter().map(|(cells, typed)| {
            let last = start + (cells.len() - 1) * step;
            let sources = typed.iter().skip(start).step_by(step);
            (last < typed.len()
                && cells.iter().zip(sources).all(|(cell, source)| repeats(cell, source)))
            .then(|| typed.len() - last)
        });
        let first = tails.next().flatten();
        first.is_some_and(|tail| tail <= step + 2) && tails.all(|tail| tail == first)
    };
    // A name or a sentence has any number of words.
    let is_a_line = |nth: usize| {
        runs.iter().all(|(cells, typed)| {
            let line = Vec::from_iter(typed.iter().filter(|token| token.line == nth));
            line.len() == cells.len()
                && cells.iter().zip(line).all(|(cell, source)| repeats(cell, source))
        })
    };
    (0..FARTHEST).any(|nth| {
        is_always(&|_| nth)
            || is_always(&|count| count.wrapping_sub(nth + 1))
            || is_a_line(nth)
            || (1..=WIDEST_STEP).any(|step| is_every_nth(nth, step))
    })
}

/// A list that is shown again starts again.
fn counts_up(cells: &[Cell], typed: &[&Token]) -> bool {
    let numbers = cells.iter().map(|cell| cell.value.parse::<usize>().ok());
    let Some(numbers) = numbers.collect::<Option<Vec<usize>>>() else { return false };
    (numbers[0] <= 1 || typed.iter().any(|token| repeats(&cells[0], token)))
        && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1 || pair[1] == numbers[0])
}
