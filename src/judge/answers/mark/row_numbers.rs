//! A program may number the rows of a list of numbers: `1. 45`, `2. 77`.

use std::ops::Range;

use crate::judge::answers::Attempt;
use crate::judge::answers::page::tokens::{self, Class, Token};
use crate::model::assignment::key::Notation;

/// Fewer rows may count up by chance.
const FEWEST_ROWS: usize = 3;
/// What stands between a row's number and its value. All but the first two also part a table's columns.
const GAPS: [&str; 6] = [".", ")", "", ":", "|", ">"];

/// The outputs with spaces for those numbers, if all of them count their rows in one way.
pub fn blanked(attempts: &[Attempt], notation: Notation) -> Option<Vec<String>> {
    // Where the answer is a table, a first column that counts up is a column too many, or a wrong one.
    let leading = |it: &Attempt| leading_numbers(&it.case.expected.output.text, &GAPS, notation);
    let table = attempts.iter().map(leading).find(|rows| rows.len() > 1);
    let gaps = if table.is_some() { &GAPS[..2] } else { &GAPS };
    let lists =
        Vec::from_iter(attempts.iter().map(|it| leading_numbers(it.output, gaps, notation)));
    let start = |rows: &Vec<Leading>| rows.first()?.0.filter(|it| *it < 2);
    let first = table.as_ref().and_then(start).or_else(|| lists.iter().find_map(start))?;
    let counts_up = |list: &Vec<Leading>| list.iter().zip(first..).all(|(it, n)| it.0 == Some(n));
    let blank = |(attempt, list): (&Attempt, &Vec<Leading>)| {
        let mut text = attempt.output.to_string();
        list.iter().for_each(|(_, it)| text.replace_range(it.clone(), &" ".repeat(it.len())));
        text
    };
    let is_sure = lists.iter().all(counts_up) && lists.iter().any(|it| it.len() >= FEWEST_ROWS);
    is_sure.then(|| attempts.iter().zip(&lists).map(blank).collect())
}

/// A number's value, if it is whole, and its place.
type Leading = (Option<u64>, Range<usize>);

/// In each line, the first number that another one follows after one of `gaps`.
fn leading_numbers(text: &str, gaps: &[&str], notation: Notation) -> Vec<Leading> {
    let gap = |a: &Token, b: &Token| &text[a.place.end..b.place.start];
    let leads = |pair: &&[Token]| {
        pair.iter().all(|it| it.class == Class::Number)
            && gaps.contains(&gap(&pair[0], &pair[1]).trim())
    };
    let tokens = tokens::split(text, notation);
    let lines = tokens.chunk_by(|a, b| !gap(a, b).contains('\n'));
    let numbers = lines.filter_map(|line| Some(&line.windows(2).find(leads)?[0]));
    numbers.map(|it| (it.plain.parse().ok(), it.place.clone())).collect()
}
