//! Values that have the same words around them, in whichever run, are one column. So is a list.

use std::collections::HashMap;
use std::ops::Range;

use super::places::Run;
use super::tokens::Class;
use super::{Label, Origin, Program, labels, origins};
use crate::model::assignment::key::Form;

/// With more values than these in a line, or lines in a run, they are a list even if their number
/// is always the same.
const MOST_FIELDS: usize = 4;
const MOST_TABLE_COLUMNS: usize = 8;
const MOST_SINGLE_LINES: usize = 3;

#[derive(Clone, Debug)]
pub struct Cell {
    pub page: usize,
    pub place: Range<usize>,
    pub value: String,
    pub line: usize,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub form: Form,
    /// In the order of the pages, and of their text.
    pub cells: Vec<Cell>,
    pub origin: Origin,
    pub label: Label,
}

impl Column {
    pub fn on(&self, page: usize) -> &[Cell] {
        let start = self.cells.partition_point(|cell| cell.page < page);
        &self.cells[start..self.cells.partition_point(|cell| cell.page <= page)]
    }

    /// The cells of each page that has some.
    pub fn by_page(&self) -> impl Iterator<Item = &[Cell]> + Clone {
        self.cells.chunk_by(|a, b| a.page == b.page)
    }

    pub fn is_a_copy(&self) -> bool {
        self.origin == Origin::Copy
    }

    pub fn is_a_list(&self) -> bool {
        self.by_page().any(|cells| cells.len() > 1)
    }
}

/// What stands before a cell in its line.
pub struct Indent {
    pub spaces: isize,
    pub starts_its_line: bool,
}

impl Program<'_> {
    pub fn indent_of(&self, cell: &Cell) -> Indent {
        let before = &self.pages[cell.page].text[..cell.place.start];
        let rest = before.trim_end_matches([' ', '\t']);
        let starts_its_line = rest.is_empty() || rest.ends_with('\n');
        Indent { spaces: (before.len() - rest.len()) as isize, starts_its_line }
    }

    /// Of the numbers and the typed words that are not `taken` by something else.
    pub fn columns(&self, is_taken: impl Fn(usize, usize) -> bool) -> Vec<Column> {
        let mut columns = Vec::new();
        for place in self.places(is_taken) {
            let form = if place.class == Class::Number { Form::Number } else { Form::Word };
            for runs in by_line(place.runs, self.varies)
                .into_iter()
                .flat_map(|runs| by_field(runs, place.class))
            {
                let cells = runs.iter().flat_map(|run| {
                    run.tokens.iter().map(|&index| {
                        let token = &self.pages[run.page].tokens[index];
                        Cell {
                            page: run.page,
                            place: token.place.clone(),
                            value: token.plain.clone(),
                            line: token.line,
                        }
                    })
                });
                let first = runs
                    .iter()
                    .find(|run| self.pages[run.page].tokens[run.tokens[0]].line > 0)
                    .unwrap_or(&runs[0]);
                let label = labels::of_a_field(
                    &self.pages[first.page],
                    first.whole.clone(),
                    first.tokens[0],
                );
                let mut column =
                    Column { form, cells: cells.collect(), origin: Origin::Computed, label };
                column.origin = origins::of(&column, self);
                columns.push(column);
            }
        }
        columns
    }
}

/// Where each page has the same few runs, the first of each is one thing and the second another.
fn by_line(runs: Vec<Run>, varies: bool) -> Vec<Vec<Run>> {
    let pages = Vec::from_iter(runs.chunk_by(|a, b| a.page == b.page));
    let count = pages[0].len();
    if (varies && pages.len() < 2)
        || count > MOST_SINGLE_LINES
        || pages.iter().any(|page| page.len() != count)
    {
        return vec![runs];
    }
    (0..count).map(|nth| pages.iter().map(|page| page[nth].clone()).collect()).collect()
}

/// Where each run has equally many numbers, they are the fields of a table. A name has no fields.
fn by_field(runs: Vec<Run>, class: Class) -> Vec<Vec<Run>> {
    let count = runs[0].tokens.len();
    let has_rows = runs.windows(2).any(|pair| pair[0].page == pair[1].page);
    let most = if has_rows { MOST_TABLE_COLUMNS } else { MOST_FIELDS };
    if count > most
        || class == Class::Typed
        || runs.len() < 2
        || runs.iter().any(|run| run.tokens.len() != count)
    {
        return vec![runs];
    }
    let field = |nth: usize| {
        runs.iter()
            .map(|run| Run {
                page: run.page,
                tokens: vec![run.tokens[nth]],
                whole: run.whole.clone(),
            })
            .collect()
    };
    (0..count).map(field).collect()
}

/// Columns from cells that were found in another way. Those with equal keys go together.
pub fn gather(
    form: Form,
    found: impl IntoIterator<Item = (u64, Cell)>,
    program: &Program,
) -> Vec<Column> {
    let (mut columns, mut indexes) = (Vec::new(), HashMap::new());
    for (key, cell) in found {
        let index = *indexes.entry(key).or_insert(columns.len());
        if index == columns.len() {
            let page = &program.pages[cell.page];
            let label = if form == Form::Text {
                page.label_of(page.tokens_in(&cell.place))
            } else {
                Label::default()
            };
            columns.push(Column { form, cells: Vec::new(), origin: Origin::Computed, label });
        }
        columns[index].cells.push(cell);
    }
    columns
        .into_iter()
        .map(|column| Column { origin: origins::of(&column, program), ..column })
        .collect()
}
