//! Pairs what changes in a student's runs with the reference's answers.

mod align;
mod cross_check;
mod doubts;
mod excuses;
mod messages;
mod one_text;
mod pair;
mod pairing;
mod phrases;
mod pieces;
mod rivals;
mod texts;
mod values;
mod wording;

use std::collections::HashSet;
use std::ops::Range;

pub use self::align::align;
use super::read::tokens::Class;
use super::read::{Page, Program};
use super::{Attempt, Fault, FaultKind, Mark, given_to};
use crate::judge::numbers;
use crate::model::assignment::Wording;
use crate::model::assignment::key::{Answer, Comma, Form, Key, Notation, WordId};

/// The runs of one program beside the reference's. Both have a page for each case.
struct Marking<'a> {
    key: &'a Key,
    expected: &'a Program<'a>,
    printed: &'a Program<'a>,
    answers: &'a [&'a [Answer]],
    tolerances: &'a [Option<f64>],
    /// If not, its values are where ours are, and one that differs is certainly wrong.
    is_reworded: bool,
    /// Every word that the reference prints here, or that a message needs.
    our_words: &'a HashSet<WordId>,
    /// Whether some answer is a name of several words.
    has_phrases: bool,
}

/// What has been found on one printed page.
#[derive(Clone, Default)]
struct Findings {
    faults: Vec<Fault>,
    /// What was taken for an answer.
    places: Vec<Range<usize>>,
    /// Where the values start that are only copies of the input, or fixed.
    echoes: HashSet<usize>,
    /// Whether some answer is not under the reference's label.
    has_own_labels: bool,
    /// Whether it prints a result that answers nothing.
    has_a_spare_result: bool,
}

pub fn mark(key: &Key, wording: &Wording, attempts: &[Attempt]) -> Vec<Mark> {
    read(key, wording, attempts, true)
}

/// Whether the columns alone find a wrong answer in the reference's own runs.
pub fn misreads(key: &Key, own: &[Attempt]) -> bool {
    read(key, &Wording::new(), own, false)
        .iter()
        .flat_map(|mark| &mark.faults)
        .any(Fault::is_certain)
}

fn read(key: &Key, wording: &Wording, attempts: &[Attempt], cross_checks: bool) -> Vec<Mark> {
    let inputs = Vec::from_iter(attempts.iter().map(|attempt| given_to(attempt.case)));
    let answers = Vec::from_iter(
        attempts.iter().map(|attempt| key.answers_of(attempt.case).unwrap_or_default()),
    );
    let tolerances =
        Vec::from_iter(attempts.iter().map(|attempt| attempt.case.case.rules.float_tolerance));
    let texts =
        Vec::from_iter(attempts.iter().map(|attempt| attempt.case.expected.output.text.as_str()));
    let varies = texts.iter().any(|text| *text != texts[0]);
    let pages = texts.iter().zip(&inputs).map(|(text, input)| Page::new(text, input, key.notation));
    let mut expected = Program::new(pages.collect(), varies);
    // The key was learned from more cases, and knows better which words are values.
    for (page, answers) in expected.pages.iter_mut().zip(&answers) {
        for answer in answers.iter().filter(|answer| answer.form == Form::Word) {
            let tokens = page.tokens_in(&answer.place);
            page.tokens[tokens].iter_mut().for_each(|token| token.class = Class::Typed);
        }
    }
    let words = expected.pages.iter().flat_map(|page| page.words(0..page.tokens.len()));
    let our_words =
        words.map(|word| word.id()).chain(key.messages.iter().flatten().copied()).collect();
    let has_phrases = answers.iter().copied().flatten().any(|answer| answer.phrase.is_some());
    let read_with = |comma: Comma| {
        let mut pages = Vec::from_iter(attempts.iter().zip(&inputs).map(|(attempt, input)| {
            Page::new(attempt.output, input, Notation { comma, ..key.notation })
        }));
        wording::put_in_our_words(&mut pages, &expected.pages, wording, key.notation);
        let printed = Program::new(pages, varies);
        let is_reworded = pieces::is_reworded(&expected, &printed);
        Marking {
            our_words: &our_words,
            has_phrases,
            is_reworded,
            key,
            expected: &expected,
            printed: &printed,
            answers: &answers,
            tolerances: &tolerances,
        }
        .marks(cross_checks)
    };
    // A program means its commas in one way throughout. That is the way in which they look to be
    // meant, unless another makes it right much more often.
    let outputs = Vec::from_iter(attempts.iter().map(|attempt| attempt.output));
    let has = |comma: Comma| outputs.iter().any(|output| has_grouped_digits(output, comma));
    let is_like_ours =
        has(Comma::Parts) && numbers::comma_of(&outputs) == numbers::comma_of(&texts);
    let likeliest = if is_like_ours { key.notation.comma } else { numbers::comma_of(&outputs) };
    let wrong = |marks: &[Mark]| marks.iter().filter(|mark| mark.credit_at_best < 1.0).count();
    let mut best = read_with(likeliest);
    for comma in [Comma::Parts, Comma::Thousands, Comma::Decimal, Comma::DecimalAfterSpaces] {
        if comma != likeliest && wrong(&best) > 0 && has(comma) {
            let other = read_with(comma);
            // Any number can be found among the parts of another.
            let is_much_better = comma != Comma::Parts
                && likeliest != Comma::Decimal
                && wrong(&other) + 1 < wrong(&best);
            best = if wrong(&other) == 0 || is_much_better { other } else { best };
        }
    }
    best
}

fn has_grouped_digits(text: &str, comma: Comma) -> bool {
    let marks: &[u8] = match comma {
        Comma::Parts => b",",
        Comma::Thousands => b",_'",
        Comma::Decimal => b",.",
        Comma::DecimalAfterSpaces => b" \xa0\xaf",
    };
    let is_grouped = |three: &[u8]| {
        three[2].is_ascii_digit()
            && marks.contains(&three[1])
            && (three[0].is_ascii_digit() || !three[0].is_ascii())
    };
    text.as_bytes().windows(3).any(is_grouped)
}

impl Marking<'_> {
    fn marks(&self, cross_checks: bool) -> Vec<Mark> {
        if self.key.is_one_text {
            return (0..self.answers.len()).map(|page| self.as_one_text(page)).collect();
        }
        let mut findings = vec![Findings::default(); self.answers.len()];
        self.mark_values(&mut findings);
        self.mark_messages(&mut findings);
        if cross_checks {
            self.cross_check(&mut findings);
        }
        let mark = |(page, Findings { mut faults, mut places, .. }): (usize, Findings)| {
            let text = self.printed.pages[page].text;
            faults.sort_by_key(|fault| {
                fault.expected.as_ref().map_or(usize::MAX, |place| place.start)
            });
            places.sort_by_key(|place| place.start);
            places.dedup();
            let said = places.iter().map(|place| format!("{} ", &text[place.clone()])).collect();
            Mark { said, places, ..Mark::of(faults, Answer::earning(self.answers[page]).count()) }
        };
        findings.into_iter().enumerate().map(mark).collect()
    }

    /// The answer that starts at this place of an expected page.
    fn answer_at(&self, page: usize, start: usize) -> Option<&Answer> {
        let answers = self.answers[page];
        let from = answers.partition_point(|answer| answer.place.start < start);
        answers[from..]
            .iter()
            .take_while(|answer| answer.place.start == start)
            .find(|answer| !answer.form.is_a_message())
    }

    fn fault(
        &self,
        kind: FaultKind,
        page: usize,
        expected: Option<&Range<usize>>,
        printed: Option<&Range<usize>>,
        form: Form,
    ) -> Fault {
        let phrase = expected.and_then(|place| self.answer_at(page, place.start)?.phrase);
        Fault {
            kind,
            expected: expected.cloned(),
            printed: printed.cloned(),
            form: Some(form),
            phrase,
        }
    }
}
