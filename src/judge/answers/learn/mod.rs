//! Finds the answers in the expected outputs: they are what the reference had to work out.

mod advice;
mod messages;
mod sayings;
mod scope;
mod texts;
mod values;

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

pub use self::advice::advice;
pub use self::messages::whole_messages;
use self::scope::Scope;
use super::read::drawings::RULES;
use super::read::tokens::{self, Class};
use super::read::{Cell, Column, Origin, Page, Program};
use super::{LONGEST_READ, given_to};
use crate::common::pattern::Pattern;
use crate::judge::numbers;
use crate::model::assignment::PreparedCase;
use crate::model::assignment::key::{Answer, Form, KEY_VERSION, Key, Notation, Role, WordId};

/// A fixed output with numbers and no more different words than this is a result, not a song.
const MOST_LABEL_WORDS: usize = 8;

struct Lesson<'a> {
    program: &'a Program<'a>,
    scopes: Vec<Scope>,
    /// For each page, the tokens that are part of a text or a drawing.
    taken: Vec<Vec<bool>>,
    answers: Vec<Vec<Answer>>,
    messages: Vec<Vec<WordId>>,
}

fn is_readable(case: &&PreparedCase) -> bool {
    case.expected.is_known && case.expected.output.text.len() <= LONGEST_READ
}

/// Whether the key was learned from these cases, among others, and finds its messages in them.
pub fn covers(key: &Key, cases: &[PreparedCase]) -> bool {
    cases.iter().filter(is_readable).all(|case| {
        let own = key.of(case);
        let is_there = |answer: &Answer| {
            let Some(text) = case.expected.output.text.get(answer.place.clone()) else {
                return answer.form == Form::Text;
            };
            let Form::Message(index) = answer.form else { return true };
            let words = Vec::from_iter(
                tokens::split(&format!(" {text} "), own.notation).iter().map(|token| token.id()),
            );
            own.messages
                .get(index)
                .is_some_and(|needed| needed.iter().all(|word| words.contains(word)))
        };
        key.answers_of(case).is_some_and(|answers| answers.iter().all(is_there))
    })
}

/// `pins` are the assignment's `answers`.
pub fn learn(cases: &[PreparedCase], pins: &[Pattern]) -> Key {
    let by_name: BTreeMap<String, &PreparedCase> =
        cases.iter().filter(is_readable).map(|case| (Key::name_of(case), case)).collect();
    let texts = Vec::from_iter(by_name.values().map(|case| case.expected.output.text.as_str()));
    let inputs = Vec::from_iter(by_name.values().map(|case| given_to(case)));
    let comparisons = texts.iter().any(|text| text.contains(" < "));
    let notation = Notation { comma: numbers::comma_of(&texts), comparisons };
    let pages = texts.iter().zip(&inputs).map(|(text, input)| Page::new(text, input, notation));
    let program = Program::new(pages.collect(), texts.iter().any(|text| *text != texts[0]));
    let mut lesson = Lesson {
        program: &program,
        scopes: by_name.values().map(|case| Scope::of(case, pins)).collect(),
        taken: program.pages.iter().map(|page| vec![false; page.tokens.len()]).collect(),
        answers: vec![Vec::new(); texts.len()],
        messages: Vec::new(),
    };
    if !pins.is_empty() || !is_a_song(&program) {
        lesson.find_answers();
    }
    let is_one_text = !lesson.earns();
    for (answers, page) in lesson.answers.iter_mut().zip(&program.pages) {
        answers.sort_by_key(|answer| answer.place.start);
        join_phrases(answers, page);
    }
    let cases = by_name.into_keys().zip(lesson.answers).collect();
    Key {
        version: KEY_VERSION,
        notation,
        messages: lesson.messages,
        cases,
        is_one_text,
        ..Key::default()
    }
}

fn is_a_song(program: &Program) -> bool {
    let Some(page) = program.pages.first().filter(|_| !program.varies) else { return false };
    let words: HashSet<WordId> = page.words(0..page.tokens.len()).map(|token| token.id()).collect();
    let is_a_result = page.runs_of_values().next().is_some() && words.len() <= MOST_LABEL_WORDS;
    program.pages.iter().all(|page| page.typed.is_empty()) && !is_a_result
}

impl Lesson<'_> {
    fn find_answers(&mut self) {
        self.find_drawings(false);
        self.find_texts();
        let columns = self.program.columns(|page, token| self.taken[page][token]);
        for column in &columns {
            let role =
                if values::are_answers(column, self.program) { Role::Earns } else { Role::Repeats };
            self.add_all(column, role);
        }
        self.find_messages();
        if !self.earns() {
            self.find_drawings(true);
        }
        let works_nothing_out =
            self.messages.is_empty() && columns.iter().all(|column| !column.origin.is_a_result());
        let numbers_the_input =
            columns.iter().any(|column| values::are_numbered_copies(column, self.program));
        if !self.earns() || (works_nothing_out && numbers_the_input) {
            self.settle_for_the_input(&columns);
        }
    }

    fn earns(&self) -> bool {
        self.answers.iter().flatten().any(Answer::earns)
    }

    /// The answer has this role unless the assignment says otherwise.
    fn add(&mut self, page: usize, place: Range<usize>, form: Form, role: Role) {
        if matches!(form, Form::Text | Form::Row | Form::Bar) {
            self.taken[page][self.program.pages[page].tokens_in(&place)].fill(true);
        }
        let role = self.scopes[page].role(&place).unwrap_or(role);
        self.answers[page].push(Answer { place, form, role, phrase: None });
    }

    fn add_all(&mut self, column: &Column, role: Role) {
        for cell in &column.cells {
            self.add(cell.page, cell.place.clone(), column.form, role);
        }
    }

    /// A table's rules change with its width, and a single row may be an underline. They are taken
    /// only as the `last_resort`.
    fn find_drawings(&mut self, last_resort: bool) {
        let (program, pages) = (self.program, self.answers.len());
        let is_a_figure = |column: &Column| {
            let is_below = |two: &[Cell]| {
                (two[0].page, two[0].line + 1) == (two[1].page, two[1].line)
                    && two[1].value.chars().count() > 1
            };
            let is_all_rules =
                column.cells.iter().all(|cell| cell.value.chars().all(|c| RULES.contains(c)));
            let is_plainly_one = !is_all_rules && column.cells.windows(2).any(is_below);
            // Only its first row can follow a prompt. More follow labels, and are bars.
            let after_words =
                column.cells.iter().filter(|cell| !program.indent_of(cell).starts_its_line).count();
            let changes = column.origin != Origin::Constant && column.by_page().count() * 2 > pages;
            changes && after_words <= pages && (is_plainly_one || last_resort)
        };
        let has_a_label = |cell: &Cell| {
            program.pages[cell.page]
                .tokens
                .binary_search_by_key(&cell.line, |token| token.line)
                .is_ok()
        };
        let mut found = Vec::from_iter(program.rows().into_iter().filter(is_a_figure));
        if found.is_empty() {
            found.extend(
                program
                    .bars()
                    .into_iter()
                    .filter(|column| last_resort || column.cells.iter().all(has_a_label)),
            );
        }
        found.iter().for_each(|column| self.add_all(column, Role::Earns));
    }

    /// Where the reference works nothing out, the task is to repeat the input, perhaps in a new form.
    fn settle_for_the_input(&mut self, columns: &[Column]) {
        let copies = Vec::from_iter(columns.iter().filter(|column| column.is_a_copy()));
        let has_rows = |column: &&Column| {
            column.by_page().any(|cells| cells[0].line != cells[cells.len() - 1].line)
        };
        if !copies.iter().any(has_rows) && self.find_reshaped_input() {
            return;
        }
        // If all of the input is repeated, numbering it is the task.
        let copied_on =
            |page: usize| copies.iter().map(|column| column.on(page).len()).sum::<usize>();
        let is_all_copied = self
            .program
            .pages
            .iter()
            .enumerate()
            .all(|(index, page)| copied_on(index) >= page.typed.len());
        let counters =
            columns.iter().filter(|column| column.origin == Origin::Counter && is_all_copied);
        let cells = copies.iter().copied().chain(counters).flat_map(|column| &column.cells);
        let chosen: HashSet<(usize, usize)> =
            cells.map(|cell| (cell.page, cell.place.start)).collect();
        for (page, answers) in self.answers.iter_mut().enumerate() {
            let is_chosen = |answer: &&mut Answer| {
                answer.role == Role::Repeats && chosen.contains(&(page, answer.place.start))
            };
            answers.iter_mut().filter(is_chosen).for_each(|answer| answer.role = Role::Earns);
        }
    }
}

/// Words that follow each other as they did in the input are one name, unless all words are there,
/// as in a sorted list.
fn join_phrases(answers: &mut [Answer], page: &Page) {
    let is_a_word = |answer: &Answer| answer.form == Form::Word && answer.earns();
    let typed_words = page.typed.iter().filter(|token| token.class != Class::Number).count();
    if answers.iter().filter(|answer| is_a_word(answer)).count() >= typed_words
        || answers.len() > 1000
    {
        return;
    }
    let go_together = |a: &Answer, b: &Answer| {
        let text = &page.text[a.place.start..b.place.end];
        is_a_word(a) && is_a_word(b) && !text.contains(['\n', ',']) && page.input.contains(text)
    };
    for phrase in answers.chunk_by_mut(go_together).filter(|phrase| phrase.len() > 1) {
        let start = phrase[0].place.start;
        phrase.iter_mut().for_each(|answer| answer.phrase = Some(start));
    }
}
