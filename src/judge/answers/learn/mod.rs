//! Finds the answers in the expected outputs: they are what changes with the input.

mod advice;
mod phrases;
mod rows;
mod sayings;
mod scope;
mod values;

use std::collections::{BTreeMap, HashSet};

pub use self::advice::advice;
use self::scope::Scope;
use super::LONGEST_READ;
use super::page::origins::Survey;
use super::page::tokens;
use super::page::{self, Asks, Clause, Page, codes, derived};
use crate::common::pattern::Pattern;
use crate::model::assignment::PreparedCase;
use crate::model::assignment::key::{Answer, Form, KEY_VERSION, Key, Kind, Vocabulary, WordId};

/// A fixed output with numbers and no more different words than this is a result, not a song.
const MOST_LABEL_WORDS: usize = 8;

struct Lesson<'a> {
    pages: Vec<Page<'a>>,
    scopes: Vec<Scope>,
    survey: Survey,
    /// Whether the expected outputs differ at all.
    varies: bool,
    /// What is printed before the first input is the same for everybody: a greeting, a menu.
    opening: HashSet<WordId>,
    /// For each page, the tokens that an answer has taken.
    taken: Vec<Vec<bool>>,
    answers: Vec<Vec<Answer>>,
    vocabulary: Vocabulary,
}

fn is_readable(case: &&PreparedCase) -> bool {
    case.expected.is_known && case.expected.output.text.len() <= LONGEST_READ
}

/// Whether the key was learned from these cases, among others.
pub fn covers(key: &Key, cases: &[PreparedCase]) -> bool {
    cases.iter().filter(is_readable).all(|case| key.answers_of(case).is_some())
}

/// `pins` are the assignment's `answers`.
pub fn learn(cases: &[PreparedCase], pins: &[Pattern]) -> Key {
    let by_name: BTreeMap<String, &PreparedCase> =
        cases.iter().filter(is_readable).map(|it| (Key::name_of(it), it)).collect();
    let mut lesson = Lesson::new(&by_name.values().copied().collect::<Vec<_>>(), pins);
    lesson.find_rows();
    if !pins.is_empty() || !lesson.is_a_song() {
        lesson.find_derived_text();
        lesson.find_values();
        lesson.find_messages();
        lesson.drop_rules();
        lesson.settle_for_echoes();
    }
    let is_one_text = !lesson.earns(|kind| kind != Kind::Row || lesson.varies);
    lesson.answers.iter_mut().for_each(|it| it.sort_by_key(|answer| answer.place.start));
    lesson.find_phrases();
    let cases = by_name.into_keys().zip(lesson.answers).collect();
    Key {
        version: KEY_VERSION,
        vocabulary: lesson.vocabulary,
        cases,
        is_one_text,
        writers_print_alike: false,
        streams: BTreeMap::new(),
        calls: None,
    }
}

impl<'a> Lesson<'a> {
    fn new(cases: &[&'a PreparedCase], pins: &[Pattern]) -> Self {
        let texts: Vec<&str> = cases.iter().map(|it| it.expected.output.text.as_str()).collect();
        let notation = tokens::notation(&texts);
        let page = |it: &&'a PreparedCase| {
            Page::new(&it.expected.output.text, &it.case.stimulus, notation)
        };
        let mut pages: Vec<Page> = cases.iter().map(page).collect();
        let codes = if notation.comparisons { Vec::new() } else { codes::find(&pages) };
        pages.iter_mut().zip(&codes).for_each(|(page, codes)| page.forget(codes));
        let reads: Vec<&[usize]> =
            cases.iter().map(|it| &it.expected.output.input_positions[..]).collect();
        page::arrange(&mut pages, &reads, notation);
        let mut lesson = Self {
            scopes: cases.iter().map(|case| Scope::of(case, pins)).collect(),
            survey: Survey::of(&pages),
            varies: texts.iter().any(|it| *it != texts[0]),
            opening: page::opening(&pages),
            taken: pages.iter().map(|it| vec![false; it.tokens.len()]).collect(),
            answers: vec![Vec::new(); pages.len()],
            vocabulary: Vocabulary { notation, ..Vocabulary::default() },
            pages,
        };
        for (page, places) in codes.into_iter().enumerate() {
            let is_in_list = places.len() > 1;
            for place in places {
                let longest = &mut lesson.vocabulary.longest_code;
                *longest = texts[page][place.clone()].chars().count().max(*longest);
                lesson.add(page, Answer { is_in_list, ..Answer::new(place, Form::Code) });
            }
        }
        lesson
    }

    fn is_a_song(&self) -> bool {
        let Some(page) = self.pages.first().filter(|_| !self.varies) else { return false };
        let words: HashSet<WordId> =
            page.content(0..page.tokens.len()).map(|(_, it)| it.id()).collect();
        let is_a_result = !page.runs.is_empty() && words.len() <= MOST_LABEL_WORDS;
        self.pages.iter().all(|it| it.typed.is_empty()) && !is_a_result
    }

    fn earns(&self, is_wanted: impl Fn(Kind) -> bool) -> bool {
        self.answers.iter().flatten().any(|it| it.earns() && is_wanted(it.kind()))
    }

    fn is_prompt(&self, page: &Page, clause: &Clause) -> bool {
        let is_question = page.gap_before(clause.sentence.end).contains(['?', '>']);
        self.opening.contains(&clause.template)
            || match clause.asks {
                Asks::Yes => true,
                Asks::Perhaps if is_question => self.survey.is_widespread(clause.template),
                Asks::Perhaps => self.survey.is_everywhere(clause.template),
                Asks::No => false,
            }
    }

    /// The answer keeps its role unless the assignment says otherwise.
    fn add(&mut self, page: usize, mut answer: Answer) {
        answer.role = self.scopes[page].role(&answer.place).unwrap_or(answer.role);
        self.taken[page][self.pages[page].tokens_in(&answer.place)].fill(true);
        self.answers[page].push(answer);
    }

    fn find_derived_text(&mut self) {
        let is_settled = |index: usize, token: usize| {
            let page = &self.pages[index];
            self.taken[index][token] || self.is_prompt(page, page.clause_at(token))
        };
        for (page, stretches) in derived::find(&self.pages, is_settled).into_iter().enumerate() {
            let is_in_list = stretches.len() > 1;
            for stretch in stretches {
                let label = self.pages[page].label_before(stretch.tokens.start);
                self.add(
                    page,
                    Answer { label, is_in_list, ..Answer::new(stretch.place, Form::Text) },
                );
            }
        }
    }
}
