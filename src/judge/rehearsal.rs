//! Tries the marker on an assignment before any student does: on the reference's output in other
//! words, which has to be right, and on programs that only cheat, which must not be paid.

use std::collections::BTreeSet;

use super::Judge;
use super::answers::{self, Attempt, Mark};
use crate::common::text::quoted;
use crate::model::assignment::PreparedCase;
use crate::model::assignment::key::{Answer, Key};
use crate::model::evaluation::Answered;

/// So many of the reference's words are each given a typo, a lost space and other capitals.
const MOST_WORDS: usize = 12;
/// A cheat that earns more than this share of the answers is paid.
const MOST_FOR_A_CHEAT: f64 = 0.5;

pub enum Finding {
    /// With this `change` to its wording, the reference is not right in the `case`.
    RewordingFails {
        change: String,
        case: String,
        line: String,
    },
    /// A program that always prints this case's output earns this `share`.
    ConstantIsPaid {
        case: String,
        share: f64,
    },
    EchoIsPaid {
        share: f64,
    },
}

impl Judge<'_> {
    pub fn rehearse(&self) -> Vec<Finding> {
        let key = self.key();
        let is_tried = |case: &&PreparedCase| {
            let is_on_the_screen = case.case.stimulus.call.is_none()
                && !case.case.looks_off_screen()
                && !case.case.stimulus.is_dialogue;
            is_on_the_screen
                && self.assignment.rubric.is_fair_to(&case.case.name)
                && key.answers_of(case).is_some()
        };
        let cases = Vec::from_iter(self.cases.iter().filter(is_tried));
        if cases.is_empty() || key.is_one_text {
            return Vec::new();
        }
        let marks = |outputs: Vec<String>| {
            let attempts = Vec::from_iter(
                cases.iter().zip(&outputs).map(|(case, output)| Attempt { case, output }),
            );
            answers::mark(&key, &self.assignment.wording, &attempts)
        };
        let share = |marks: Vec<Mark>| {
            marks.iter().map(|mark| mark.credit).sum::<f64>() / marks.len() as f64
        };
        let mut findings = Vec::new();
        for (old, new) in rewordings(&key, &cases).into_iter().filter(|(old, _)| {
            !self.assignment.driver_strings.keys().any(|string| string.contains(old.trim()))
        }) {
            let marks = marks(cases.iter().map(|case| reworded(&key, case, &old, &new)).collect());
            let failed =
                cases.iter().zip(&marks).find(|(_, mark)| mark.answered() != Answered::Right);
            findings.extend(failed.map(|(case, _)| Finding::RewordingFails {
                change: format!("{} for {}", quoted(&new), quoted(&old)),
                case: case.case.name.clone(),
                line: as_a_pin(&key, case),
            }));
        }
        let distinct = BTreeSet::from_iter(cases.iter().map(|case| &case.expected.output.text));
        let constants =
            cases.iter().take(MOST_WORDS).filter(|_| distinct.len() > 1).map(|case| {
                (share(marks(vec![case.expected.output.text.clone(); cases.len()])), case)
            });
        // Of two verdicts, one is right in half of the cases or a little more.
        let most = MOST_FOR_A_CHEAT + 0.5 / distinct.len() as f64;
        if let Some((share, case)) =
            constants.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|(share, _)| *share > most)
        {
            findings.push(Finding::ConstantIsPaid { case: case.case.name.clone(), share });
        }
        let of_an_echo =
            share(marks(cases.iter().map(|case| case.case.stimulus.input.clone()).collect()));
        findings.extend(
            (of_an_echo > MOST_FOR_A_CHEAT).then_some(Finding::EchoIsPaid { share: of_an_echo }),
        );
        findings
    }
}

fn is_in_an_answer(key: &Key, case: &PreparedCase, at: usize) -> bool {
    key.answers_of(case).unwrap_or_default().iter().any(|answer| answer.place.contains(&at))
}

/// Pieces of the reference's wording, each with something else that a student might print there.
fn rewordings(key: &Key, cases: &[&PreparedCase]) -> Vec<(String, String)> {
    let mut words = Vec::new();
    for case in cases {
        let text = &case.expected.output.text;
        for word in text
            .split(|c: char| !c.is_alphabetic())
            .filter(|word| word.chars().count() > 3)
            .take(200)
        {
            let at = word.as_ptr().addr() - text.as_ptr().addr();
            if !is_in_an_answer(key, case, at)
                && !words.contains(&word)
                && !case.case.stimulus.input.contains(word)
            {
                words.push(word);
            }
        }
    }
    let mut changes = Vec::new();
    for word in words.into_iter().take(MOST_WORDS) {
        let mut letters = Vec::from_iter(word.chars());
        letters.swap(1, 2);
        changes.extend([
            (word.into(), String::from_iter(letters)),
            (word.into(), word.to_uppercase()),
        ]);
    }
    let first = &cases[0].expected.output.text;
    let prompt =
        first.find([':', '?']).map(|mark| &first[..=mark]).filter(|prompt| !prompt.contains('\n'));
    let prompt = prompt
        .filter(|prompt| cases.iter().all(|case| case.expected.output.text.starts_with(prompt)));
    changes.extend(prompt.map(|prompt| (prompt.into(), "Your turn >".into())));
    changes.push((": ".into(), ":".into()));
    changes
}

fn reworded(key: &Key, case: &PreparedCase, old: &str, new: &str) -> String {
    let mut text = case.expected.output.text.clone();
    let places = Vec::from_iter(text.match_indices(old).map(|(at, _)| at));
    // A space is lost only after a word, since `3: 15` would become a time.
    let is_wording = |&at: &usize| {
        !is_in_an_answer(key, case, at)
            && !case.expected.output.text[..at].ends_with(char::is_numeric)
    };
    for at in places.into_iter().rev().filter(is_wording) {
        text.replace_range(at..at + old.len(), new);
    }
    text
}

/// The case's last answer with the words before it, as an entry of `answers`.
fn as_a_pin(key: &Key, case: &PreparedCase) -> String {
    let text = &case.expected.output.text;
    let Some(place) = Answer::earning(key.answers_of(case).unwrap_or_default()).last() else {
        return "{text}".into();
    };
    let line = text[..place.start].rsplit('\n').next().unwrap_or_default();
    let label_start =
        line.trim_end().trim_end_matches(':').rfind([':', '?', '>']).map_or(0, |mark| mark + 1);
    let placeholder = if text[place].parse::<f64>().is_ok() { "{number}" } else { "{text}" };
    format!("{}{placeholder}", line[label_start..].trim_start().replace('{', "{{"))
}
