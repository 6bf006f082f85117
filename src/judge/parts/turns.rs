//! Reads each run as turns: a prompt, what is typed there, and the reply.

use super::pairing::{Printed, pair_up};
use super::prompts::{self, Piece, Prompts};
use super::{Run, doubts};
use crate::common::parallel;
use crate::judge::compare::Comparison;
use crate::model::assignment::Regions;
use crate::model::transcript::Transcript;

/// A question and its answer, by which one mistake is known again.
pub type Exchange = (String, String);

/// A prompt and the reply to what is typed there. Outside a dialogue, the whole run.
#[derive(Default)]
pub struct Turn {
    pub expected: Transcript,
    pub lines: Vec<Printed>,
    /// The expected prompt that opens it, in a dialogue.
    pub prompt: Option<String>,
    pub typed: String,
    /// All that is printed between its prompt and the next.
    pub reply: String,
    /// The prompts that should and that do come next, both in the expected words.
    pub wanted_next: Option<String>,
    pub next: Option<String>,
    /// The next prompt in the program's own words.
    pub own_next: Option<String>,
    /// Whether the program asks what it should next, or ends when it should.
    pub keeps_course: bool,
    pub is_first: bool,
}

pub struct Reading<'a> {
    pub run: &'a Run<'a>,
    /// They stop where the program leaves the expected course.
    pub turns: Vec<Turn>,
}

impl Turn {
    /// Where the program went another way, its reply counts only if it began the expected one.
    pub fn is_in_sight(&self) -> bool {
        let begins_rightly = || self.lines.iter().any(|it| it.is_required && !it.is_prompt);
        self.keeps_course || self.is_first || begins_rightly()
    }

    pub fn is_whole_run(&self) -> bool {
        self.is_first && self.wanted_next.is_none()
    }

    pub fn stops_early(&self) -> bool {
        self.wanted_next.is_some() && self.own_next.is_none()
    }

    pub fn exchange(&self) -> Option<Exchange> {
        Some((prompts::shape(self.prompt.as_ref()?), self.typed.trim().into()))
    }
}

impl Reading<'_> {
    /// The last reply as expected and as printed, if the program got that far.
    pub fn ending(&self) -> Option<(&str, &str)> {
        let last = self.turns.last().filter(|it| it.wanted_next.is_none() && it.is_in_sight())?;
        Some((&last.expected.text[last.prompt.as_ref().map_or(0, String::len)..], &last.reply))
    }

    pub fn is_astray(&self) -> bool {
        self.ending().is_none()
    }
}

/// Whether the program prints the same in cases that should differ.
pub fn ignores_input(readings: &[Reading]) -> bool {
    let pairs = || readings.windows(2).map(|it| (it[0].run, it[1].run));
    pairs().all(|(a, b)| a.output.text == b.output.text)
        && pairs().any(|(a, b)| a.expected.text != b.expected.text)
}

fn screen(text: String, input_positions: Vec<usize>) -> Transcript {
    Transcript { text, input_positions, observed: false }
}

fn whole(run: &Run, index: usize, prompts: &Prompts, regions: &Regions) -> Turn {
    let (wanted, printed) = (&prompts.expected[index], &prompts.printed[index]);
    // What follows a prompt that no input is left for is not held against the program.
    let unanswered = match run.ended_normally() {
        true => run.unanswered_prompt().filter(|_| prompts.are_exact()),
        false => Some(wanted.len()),
    };
    let end = unanswered.and_then(|at| printed.get(at)).map(|it| it.place.start);
    let text = &run.output.text[..end.unwrap_or(run.output.text.len())];
    let positions = printed.iter().map(|it| it.place.end).filter(|&it| it <= text.len());
    let actual = screen(text.into(), positions.collect());
    let comparison = Comparison { expected: run.expected, actual: &actual, rules: run.rules };
    Turn {
        expected: run.expected.clone(),
        lines: pair_up(comparison, regions, !run.ended_normally()),
        reply: actual.text,
        keeps_course: true,
        is_first: true,
        ..Turn::default()
    }
}

/// What stands between the prompt before `at` and the prompt `at`.
fn reply<'a>(text: &'a str, prompts: &[Piece], at: usize) -> &'a str {
    let start = prompts[..at].last().map_or(0, |it| it.place.end);
    &text[start..prompts.get(at).map_or(text.len(), |it| it.place.start)]
}

fn dialogue(run: &Run, index: usize, prompts: &Prompts, regions: &Regions) -> Vec<Turn> {
    let (wanted, printed) = (&prompts.expected[index], &prompts.printed[index]);
    let (model, text) = (&run.expected.text, &run.output.text);
    let (mut turns, mut typed) = (Vec::new(), run.input.lines());
    for at in 0..=wanted.len() {
        let prompt = wanted[..at].last().map(|it| it.text(model));
        let replies = [reply(model, wanted, at), reply(text, printed, at)];
        // Both sides get the expected prompt, since the two are known to pair.
        let [expected, actual] = replies.map(|reply| {
            screen(prompt.unwrap_or("").to_owned() + reply, Vec::from_iter(prompt.map(str::len)))
        });
        let comparison = Comparison { expected: &expected, actual: &actual, rules: run.rules };
        let mut lines = pair_up(comparison, regions, !run.ended_normally() && at == printed.len());
        if let Some(first) = lines.first_mut().filter(|it| it.is_prompt) {
            first.text = printed[at - 1].text(text).into();
        }
        let wanted_next = wanted.get(at).map(|it| it.text(model).to_owned());
        let keeps_course = match (printed.get(at), wanted.get(at)) {
            (Some(own), Some(it)) => prompts.stands_for(own, it),
            (own, it) => own.is_none() && it.is_none(),
        };
        let next = match keeps_course {
            true => wanted_next.clone(),
            false => printed.get(at).and_then(|own| prompts.in_expected_words(own)),
        };
        turns.push(Turn {
            expected,
            lines,
            prompt: prompt.map(Into::into),
            typed: prompt.and_then(|_| typed.next()).unwrap_or_default().into(),
            reply: replies[1].into(),
            wanted_next,
            next,
            own_next: printed.get(at).map(|it| it.text(text).into()),
            keeps_course,
            is_first: at == 0,
        });
        if !keeps_course {
            break;
        }
    }
    turns
}

/// Also says why the runs could not be followed, if they could not.
pub fn read<'a>(
    runs: &'a [Run<'a>],
    regions: &Regions,
    is_dialogue: bool,
) -> (Vec<Reading<'a>>, Option<&'static str>) {
    let prompts = prompts::find(runs);
    let turns = parallel::map(runs, |index, run| match is_dialogue {
        true => dialogue(run, index, &prompts, regions),
        false => vec![whole(run, index, &prompts, regions)],
    });
    let mut readings =
        Vec::from_iter(runs.iter().zip(turns).map(|(run, turns)| Reading { run, turns }));
    // Such a program has shown only what it prints first, and there is no doubt about it.
    if ignores_input(&readings) {
        readings.iter_mut().for_each(|it| it.turns.truncate(1));
        return (readings, None);
    }
    let doubt = doubts::of(&readings, &prompts);
    (readings, doubt)
}
