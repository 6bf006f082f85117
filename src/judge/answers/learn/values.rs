//! Which of the reference's numbers and typed words are answers.

use std::ops::Range;

use crate::judge::answers::read::tokens::Class;
use crate::judge::answers::read::{Cell, Column, Origin, Page, Program};
use crate::model::assignment::key::Form;

/// With more words than this, it is a sentence and not a label.
const MOST_LABEL_WORDS: usize = 3;

pub fn are_answers(column: &Column, program: &Program) -> bool {
    let is_in_a_prompt = |cell: &Cell| {
        let page = &program.pages[cell.page];
        let clause = &page.clauses[page.tokens[page.tokens_in(&cell.place).start].clause];
        clause.leads_in && program.is_opening(clause)
    };
    // A sentence that one case has may only state a limit: `It must be from 1 to 12`.
    let is_said_once = program.varies
        && column.by_page().count() == 1
        && column.label.around.len() > MOST_LABEL_WORDS;
    if is_said_once || column.cells.iter().all(is_in_a_prompt) {
        return false;
    }
    match column.origin {
        // As in a triangle of ones, whose size is what changes.
        Origin::Constant => {
            stands_alone(column, program)
                && column.is_a_list()
                && column.by_page().any(|cells| cells.len() != column.on(0).len())
        }
        Origin::Copy => are_numbered_copies(column, program),
        // It numbers rows or prompts, unless it stands alone.
        Origin::Counter => stands_alone(column, program),
        Origin::Picked | Origin::Computed => program.varies || ends_its_sentence(column, program),
    }
}

/// Whether they are the items of a numbered list of what was typed.
pub fn are_numbered_copies(column: &Column, program: &Program) -> bool {
    let is_an_item = |row: &[Cell]| {
        let page = &program.pages[row[0].page];
        let tokens = tokens_of(row, page);
        tokens.start > 0 && page.is_an_item_number(tokens.start - 1) && ends_its_line(&tokens, page)
    };
    let mut rows = column.cells.chunk_by(|a, b| (a.page, a.line) == (b.page, b.line));
    column.is_a_copy() && column.form == Form::Word && rows.all(is_an_item)
}

/// From the first of the cells to the last.
fn tokens_of(cells: &[Cell], page: &Page) -> Range<usize> {
    page.tokens_in(&(cells[0].place.start..cells[cells.len() - 1].place.end))
}

fn ends_its_line(tokens: &Range<usize>, page: &Page) -> bool {
    page.tokens.get(tokens.end).is_none_or(|next| next.line > page.tokens[tokens.end - 1].line)
}

fn stands_alone(column: &Column, program: &Program) -> bool {
    column.by_page().all(|cells| {
        let page = &program.pages[cells[0].page];
        let tokens = tokens_of(cells, page);
        tokens.len() == cells.len() && ends_its_line(&tokens, page)
    })
}

/// With one output there is nothing else to go by: in `The sum from 1 to 100 is 5050` it is the last.
/// In `3 dimes, 2 pennies` each has a label of its own.
fn ends_its_sentence(column: &Column, program: &Program) -> bool {
    let page = &program.pages[column.cells[0].page];
    let token = page.tokens_in(&column.cells[0].place).start;
    let rest = &page.tokens[token + 1..page.clauses[page.tokens[token].clause].tokens.end];
    let has_a_name = matches!(&column.label.own[..], [word] if word.len() > 4);
    column.is_a_list()
        || has_a_name
        || rest.iter().all(|token| token.class != Class::Number)
        || rest[0].is_value()
}
