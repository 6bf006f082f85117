//! Answers that are text made from the input: a cipher, initials, a Roman numeral.

use std::collections::HashSet;
use std::ops::Range;

use super::Lesson;
use crate::judge::answers::read::tokens::{Class, Token};
use crate::judge::answers::read::{Cell, Column, Origin, Page, stretches, trimmed};
use crate::model::assignment::key::{Form, Role};

/// Of the input, so many lines are compared with a text.
const MOST_LINES: usize = 50;
/// The share of a column's cells that shows what it holds. The rest may be messages about bad input.
const MOST: f64 = 0.66;
const FEWEST_CODES: usize = 4;
/// So many of a column's cells, and of a cell's tokens, show what it holds.
const MOST_LOOKED_AT: usize = 60;

/// One cell of a column, without what all of its cells have at their ends.
#[derive(Clone)]
struct Core<'a> {
    index: usize,
    page: &'a Page<'a>,
    place: Range<usize>,
}

impl<'a> Lesson<'a> {
    pub(super) fn find_texts(&mut self) {
        if !self.program.varies {
            return self.find_rearranged_lines();
        }
        self.take_stretches(|cores| {
            let share = |test: &dyn Fn(&Core) -> bool| {
                cores.iter().filter(|core| test(core)).count() as f64 / cores.len() as f64
            };
            let new = share(&|core| core.has_something_new());
            let distinct =
                HashSet::<String>::from_iter(cores.iter().map(Core::without_numbers)).len();
            let different = distinct as f64 / cores.len() as f64;
            let are_made = share(&|core| core.is_made_from_the_input()) >= MOST && different > 0.5;
            // Verdicts such as `YES` come again, and the grades `A` to `F` are single letters.
            let is_a_grade =
                |core: &Core| core.text().len() == 1 && core.text().starts_with(char::is_uppercase);
            let are_codes = distinct >= FEWEST_CODES
                && different >= MOST
                && new > 0.5
                && share(&|core| core.is_like_a_code()) >= MOST
                && share(&is_a_grade) < MOST;
            (are_made
                && share(&|core| core.has_something_new() && core.is_made_from_the_input()) >= 0.25)
                || are_codes
        });
    }

    /// One output shows nothing of what is fixed. A line is then a text only if it has just the
    /// letters of a typed one, in other capitals or in another order.
    fn find_rearranged_lines(&mut self) {
        for (index, page) in self.program.pages.iter().enumerate() {
            let typed: HashSet<Vec<char>> = page.input.lines().map(letters).collect();
            for (_, line) in page.lines() {
                let after_the_label = page.text[line.clone()].rfind(": ").map_or(0, |at| at + 2);
                let place = trimmed(page.text, line.start + after_the_label..line.end);
                let text = &page.text[place.clone()];
                if text.contains(char::is_alphabetic)
                    && typed.contains(&letters(text))
                    && !page.input.contains(text)
                {
                    self.add(index, place, Form::Text, Role::Earns);
                }
            }
        }
    }

    /// Whether the reference rounds, pads, strips or frames what was typed. That form is then the answer.
    pub(super) fn find_reshaped_input(&mut self) -> bool {
        let is_reshaped = |cores: &[Core]| {
            let is_single = cores.windows(2).all(|pair| pair[0].index != pair[1].index);
            let has_values = cores.iter().all(|core| {
                core.page.tokens[core.page.tokens_in(&core.place)]
                    .iter()
                    .any(|token| token.is_value())
            });
            is_single && has_values && cores.iter().any(|core| !core.is_as_typed())
        };
        self.take_stretches(is_reshaped);
        for (answers, (page, taken)) in
            self.answers.iter_mut().zip(self.program.pages.iter().zip(&self.taken))
        {
            answers.retain(|answer| {
                answer.form == Form::Text || !taken[page.tokens_in(&answer.place)].contains(&true)
            });
        }
        self.earns()
    }

    fn take_stretches(&mut self, are_answers: impl Fn(&[Core]) -> bool) {
        let program = self.program;
        let mut fixed = program.fixed_tokens();
        for (fixed, taken) in fixed.iter_mut().flatten().zip(self.taken.iter().flatten()) {
            *fixed |= *taken;
        }
        let is_a_candidate = |column: &&Column| {
            program.varies && column.origin != Origin::Constant && column.cells.len() > 1
        };
        for column in program.stretches(&fixed).iter().filter(is_a_candidate) {
            let core = |(cell, place): (&Cell, _)| Core {
                index: cell.page,
                page: &program.pages[cell.page],
                place,
            };
            let mut cores =
                Vec::from_iter(column.cells.iter().zip(stretches::cores(column)).map(core));
            let is_drawn = |cell: &Cell| {
                self.answers[cell.page].iter().any(|answer| {
                    matches!(answer.form, Form::Row | Form::Bar)
                        && answer.place.start < cell.place.end
                        && cell.place.start < answer.place.end
                })
            };
            if column.cells.iter().take(20).any(is_drawn) {
                continue;
            }
            cores.retain(|core| !core.place.is_empty());
            without_the_echo(&mut cores);
            let sample =
                Vec::from_iter(cores.iter().step_by(cores.len() / MOST_LOOKED_AT + 1).cloned());
            if !cores.is_empty() && are_answers(&sample) {
                let is_small = cores.len() <= MOST_LOOKED_AT;
                // Among ciphers, `Invalid key` is still a message.
                let is_a_sentence = |core: &Core| {
                    is_small
                        && core.page.words(core.page.tokens_in(&core.place)).count() > 1
                        && !core.is_made_from_the_input()
                        && !core.is_like_a_code()
                };
                for core in cores.into_iter().filter(|core| !is_a_sentence(core)) {
                    self.add(core.index, core.place, Form::Text, Role::Earns);
                }
            }
        }
    }
}

/// In `cat -> tac` only the end is the answer.
fn without_the_echo(cores: &mut [Core]) {
    let rest = |core: &Core| {
        let lines = core
            .page
            .input
            .lines()
            .take(MOST_LINES)
            .flat_map(|line| [line].into_iter().chain(line.split(' ')));
        let mut rests = lines
            .filter(|typed| !typed.is_empty())
            .filter_map(|typed| core.text().strip_prefix(typed));
        let rest = rests.find(|rest| {
            rest.trim_start_matches(['\'', '"', ' ']).starts_with(['-', '=', ':', '→'])
        })?;
        let rest = rest.trim_start_matches(['\'', '"', ' ', '-', '=', ':', '>', '→']);
        (!rest.is_empty()).then_some(rest.len())
    };
    if let Some(lengths) = cores.iter().map(rest).collect::<Option<Vec<usize>>>() {
        cores
            .iter_mut()
            .zip(lengths)
            .for_each(|(core, length)| core.place.start = core.place.end - length);
    }
}

fn letters(text: &str) -> Vec<char> {
    let mut letters =
        Vec::from_iter(text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase));
    letters.sort_unstable();
    letters
}

/// Both are sorted.
fn is_among(part: &[char], whole: &[char]) -> bool {
    let mut rest = whole.iter();
    part.iter().all(|letter| rest.any(|other| other == letter))
}

impl<'a> Core<'a> {
    fn text(&self) -> &'a str {
        &self.page.text[self.place.clone()]
    }

    /// Whether it has more than numbers and words that were typed just so.
    fn has_something_new(&self) -> bool {
        let tokens = &self.page.tokens[self.page.tokens_in(&self.place)];
        let is_typed_just_so = |token: &Token| {
            self.page.typed.iter().any(|typed| {
                self.page.input[typed.place.clone()] == self.page.text[token.place.clone()]
            })
        };
        let is_new = |token: &Token| {
            token.class == Class::Word || (token.class == Class::Typed && !is_typed_just_so(token))
        };
        tokens.is_empty() || tokens.iter().take(MOST_LOOKED_AT).any(is_new)
    }

    fn without_numbers(&self) -> String {
        let is_kept = |piece: &&str| piece.parse::<f64>().is_err() || self.text().len() == 1;
        self.text().split(' ').filter(is_kept).collect()
    }

    /// It has only letters of the input, or all the letters of a line, or is as long as a line.
    fn is_made_from_the_input(&self) -> bool {
        let (text, input) = (self.text(), self.page.input);
        let own = letters(text);
        let is_made_from = |line: &str| {
            let mut typed = letters(line);
            let is_as_long = typed.len() > 1 && line.chars().count() == text.chars().count();
            typed.dedup();
            // A sentence that repeats the line has all of its letters too.
            let repeats_it = text.contains(' ') && text.contains(line.trim());
            let has_its_letters =
                typed.iter().filter(|c| c.is_alphabetic()).count() > 1 && is_among(&typed, &own);
            line.contains(char::is_alphabetic) && (is_as_long || (has_its_letters && !repeats_it))
        };
        let has_letters = input.contains(char::is_alphabetic) && text.contains(char::is_alphabetic);
        has_letters
            && (is_among(&own, &letters(input)) || input.lines().take(MOST_LINES).any(is_made_from))
    }

    fn is_like_a_code(&self) -> bool {
        let text = self.text();
        let is_one_piece = text.is_ascii() && !text.trim().contains(' ');
        let has_digits = text.contains(|c: char| c.is_ascii_digit());
        text.chars().count() == 1
            || !text.contains(char::is_alphanumeric)
            || (is_one_piece
                && (!text.contains(char::is_lowercase)
                    || has_digits && !text.contains(['.', ':', '=', ','])))
    }

    fn is_as_typed(&self) -> bool {
        let (text, input) = (self.text(), self.page.input);
        let is_inside = |c: char| !c.is_whitespace() && c != ',';
        input.match_indices(text).any(|(at, _)| {
            !input[..at].ends_with(is_inside) && !input[at + text.len()..].starts_with(is_inside)
        })
    }
}
