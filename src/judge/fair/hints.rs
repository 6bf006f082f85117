//! Under fair scoring a case's hints say which it is: a wrong answer, an unsure one, or wording.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Marked;
use crate::common::text::{gist, quoted};
use crate::judge::answers::{Doubt, Fault, FaultKind};
use crate::judge::prompts::end_of_prompts;
use crate::model::assignment::PreparedCase;
use crate::model::assignment::key::Form;
use crate::model::evaluation::{Answered, CaseResult, Detail, Hint, HintKind};
use crate::model::transcript::Transcript;

/// Of a longer line, only the part about an answer is quoted.
const LONGEST_QUOTE: usize = 56;
const MOST_OTHERS: usize = 6;

/// The two outputs of a case.
#[derive(Clone, Copy)]
struct Texts<'a> {
    expected: &'a Transcript,
    printed: &'a Transcript,
}

/// The hint that leads a case whose answer is not right, and those of its other wrong answers.
/// An `offset` is in `printed`.
pub fn about_the_answers(
    case: &PreparedCase,
    printed: &Transcript,
    marked: &Marked,
) -> (Option<Hint>, Vec<Hint>) {
    let faults = &marked.mark.faults;
    let texts = Texts { expected: &case.expected.output, printed };
    // A line that is right as it stands is only out of place, and the diff's own hints say that better.
    let is_on_a_right_line = |fault: &Fault| {
        let line = fault
            .printed
            .as_ref()
            .map(|place| sentence(printed, place))
            .filter(|line| line.contains(' '));
        let ours = fault.expected.as_ref().map(|place| sentence(texts.expected, place));
        line.is_some_and(|line| {
            ours.is_some() && texts.expected.text.lines().any(|expected| expected == line)
        })
    };
    let mut certain =
        faults.iter().filter(|fault| fault.is_certain() && !is_on_a_right_line(fault));
    let unsure = faults.first().filter(|_| marked.mark.answered() == Answered::Unsure);
    let leading = certain.next().or(unsure).and_then(|fault| texts.hint(fault));
    (leading, certain.take(MOST_OTHERS).filter_map(|fault| texts.hint(fault)).collect())
}

impl<'a> Texts<'a> {
    fn hint(self, fault: &Fault) -> Option<Hint> {
        let hint = match fault.is_certain() {
            true => self.wrong(fault)?,
            false => {
                let [expected, printed] =
                    [(self.expected, &fault.expected), (self.printed, &fault.printed)].map(
                        |(text, place)| place.as_ref().map(|it| sentence(text, it).to_owned()),
                    );
                let detail = expected
                    .zip(printed)
                    .map(|(expected, printed)| Detail::Text { expected, printed });
                Hint { detail, ..Hint::new(HintKind::UnsureAnswer, self.unsure(fault)) }
            }
        };
        Some(Hint { offset: fault.printed.as_ref().map(|it| it.start), ..hint.into_root_cause() })
    }

    fn sides(self, fault: &Fault) -> [Option<&'a str>; 2] {
        [(self.expected, &fault.expected), (self.printed, &fault.printed)]
            .map(|(text, place)| text.text.get(place.clone()?))
    }

    /// `None` where the diff's own hints say it better, as they do for a figure.
    fn wrong(self, fault: &Fault) -> Option<Hint> {
        // Which message it is must not divide a group.
        let kind = fault.form.map(|form| if form.is_a_message() { Form::Message(0) } else { form });
        let expected = fault.expected.as_ref().map(|it| sentence(self.expected, it));
        let printed = fault.printed.as_ref().map(|it| sentence(self.printed, it));
        let (message, detail) = match self.sides(fault) {
            _ if matches!(kind, Some(Form::Row | Form::Bar)) => return None,
            [Some(right), Some(own)] => {
                let contrast = |own, right| {
                    format!("You printed {}, and the answer is {}.", quoted(own), quoted(right))
                };
                let message = match kind {
                    Some(Form::Message(0)) => contrast(own, expected?),
                    // The fault is in the words or the sign beside it.
                    _ if own == right => contrast(printed?, expected?),
                    _ if printed? == own => contrast(own, right),
                    _ => format!(
                        "In {}, {} should be {}.",
                        quoted(printed?),
                        quoted(own),
                        quoted(right)
                    ),
                };
                let own = if kind == Some(Form::Message(0)) { gist(own) } else { own.into() };
                (message, Detail::Text { expected: right.into(), printed: own })
            }
            [Some(right), None] if kind == Some(Form::Message(0)) || expected? == right => (
                format!("Your output does not give the answer {}.", quoted(expected?)),
                Detail::Lacks(right.into()),
            ),
            [Some(right), None] => {
                let message = format!(
                    "Your output does not give {} as an answer, as in {}.",
                    quoted(right),
                    quoted(expected?)
                );
                (message, Detail::Lacks(right.into()))
            }
            [None, Some(own)] if own.contains(char::is_alphanumeric) => {
                let place = if printed? == own {
                    String::new()
                } else {
                    format!(", in {},", quoted(printed?))
                };
                (format!("{}{place} is an answer too many.", quoted(own)), Detail::Adds(own.into()))
            }
            _ => return None,
        };
        let topic = format!(
            "{:?} {} {}",
            fault.kind,
            format!("{kind:?}").replace("(0)", ""),
            gist(expected.filter(|_| kind == Some(Form::Number)).unwrap_or_default())
        );
        Some(Hint {
            detail: Some(detail),
            ..Hint::new(HintKind::WrongAnswer, message).about(&topic)
        })
    }

    fn unsure(self, fault: &Fault) -> String {
        let quote = |text, place: &Option<Range<usize>>| {
            place.as_ref().map(|it| quoted(sentence(text, it))).unwrap_or_default()
        };
        let (expected, printed) =
            (quote(self.expected, &fault.expected), quote(self.printed, &fault.printed));
        let why = match fault.kind {
            FaultKind::Unsure(Doubt::Label) => "its label says something else",
            FaultKind::Unsure(Doubt::Order) => {
                "it comes in another order, under a label of your own"
            }
            FaultKind::Unsure(Doubt::Form) => "it is written in another form",
            FaultKind::Unsure(Doubt::Layout) => "its rows are laid out otherwise",
            _ => "that is not certain",
        };
        match fault.kind {
            FaultKind::Unsure(Doubt::Rival) => format!("{printed} could be taken for the answer too. To be sure, do not print it."),
            FaultKind::Unsure(Doubt::Contradicts) if printed.is_empty() => format!("Your answer is there, but {expected} is not. To be sure, print it."),
            FaultKind::Unsure(Doubt::Contradicts) => format!("Your answer is there, but {printed} is not as expected. To be sure, print {expected}."),
            FaultKind::Unsure(Doubt::OnStandardError) => format!("Your program prints a message on standard error, which is not compared. To be sure, print {expected} on standard output."),
            FaultKind::Unsure(Doubt::Unfinished) => "The answer is right so far, but your program does not stop there. To be sure, make it end.".into(),
            FaultKind::Unsure(Doubt::TooLong) => "Your program prints too much for its answer to be found. To be sure, print only what is asked for.".into(),
            _ if printed.is_empty() => format!("It is not certain that your output gives this answer. To be sure, print {expected}."),
            _ if expected.is_empty() => format!("{printed} may or may not be right. To be sure, use the expected words."),
            _ => format!("{printed} may mean the right answer, but {why}. To be sure, print {expected}."),
        }
    }
}

/// The text around a place, from the end of any prompt to the end of its line.
fn sentence<'a>(output: &'a Transcript, place: &Range<usize>) -> &'a str {
    let text = &output.text;
    let (Some(before), Some(after)) = (text.get(..place.start), text.get(place.end..)) else {
        return "";
    };
    let typing = output.input_positions.iter().copied().rfind(|&it| it <= place.start);
    let line = before.rfind('\n').map_or(0, |at| at + 1).max(typing.unwrap_or(0));
    let mut start = end_of_prompts(&text[line..place.start]) + line;
    // Of the labels in `Width: Height: Area: 7`, all but the last are prompts.
    let labels = text[start..place.start].rsplit_once(':').map_or("", |it| it.0);
    if !labels.contains(|c: char| c.is_ascii_digit()) {
        start += labels.rfind(": ").map_or(0, |at| at + 2);
    }
    let end = place.end + after.find('\n').unwrap_or(after.len());
    let whole = [start..end, start..place.end, place.start..end]
        .into_iter()
        .find(|it| it.len() <= LONGEST_QUOTE);
    text[whole.unwrap_or(place.clone())].trim()
}

/// Sorts out the hints of the cases whose points go by their answers.
pub fn explain(
    results: &mut [CaseResult],
    cases: &[PreparedCase],
    marked: &[Option<Marked>],
    outputs: &[&Transcript],
) {
    let topic = way_of_being_unsure(cases, marked, outputs);
    let is_constant = answers_the_same(cases, marked);
    for result in results.iter_mut().filter(|it| it.is_fair) {
        let leads = result
            .hints
            .iter()
            .any(|it| matches!(it.kind, HintKind::WrongAnswer | HintKind::UnsureAnswer));
        match result.answer {
            Some(Answered::Right) => {
                result.hints.retain(|it| it.kind != HintKind::WrongNumber);
                result.hints.iter_mut().for_each(|it| it.derails = false);
            }
            // The wording can wait until the answer is right.
            _ if leads => {
                let waiting = result.hints.extract_if(.., |it| it.kind.is_about_the_diff());
                result.later_mistakes.extend(waiting);
            }
            _ => {}
        }
        if leads || result.answer == Some(Answered::Right) {
            // Other text beside a wrong answer could be that answer itself.
            let is_a_value = |it: &Hint| {
                it.kind == HintKind::WrongNumber || (leads && it.kind == HintKind::DifferentText)
            };
            result.later_mistakes.retain(|it| !is_a_value(it));
            result
                .later_mistakes
                .iter_mut()
                .for_each(|it| it.derails = !it.kind.is_about_the_diff());
        }
        for hint in result.hints.iter_mut().filter(|it| it.kind == HintKind::UnsureAnswer) {
            hint.cause = Hint::new(HintKind::UnsureAnswer, "").about(&topic).cause;
        }
        if is_constant && result.answer.is_some() {
            let message = "Your program gives the same answer whatever the input.";
            result.hints.push(Hint::new(HintKind::SameOutput, message));
        }
    }
}

/// Equal for students whom one ruling would settle: they print alike where they are unsure.
fn way_of_being_unsure(
    cases: &[PreparedCase],
    marked: &[Option<Marked>],
    outputs: &[&Transcript],
) -> String {
    let questions = super::questions(marked);
    if !questions.is_empty() {
        return format!(
            "{:?}",
            Vec::from_iter(
                questions
                    .iter()
                    .map(|question| [&question.own, &question.ours]
                        .map(|words| words.to_lowercase()))
            )
        );
    }
    let mut ways = BTreeSet::new();
    for ((case, marked), output) in cases.iter().zip(marked).zip(outputs) {
        let unsure = marked.iter().filter(|marked| marked.mark.answered() == Answered::Unsure);
        for fault in unsure.flat_map(|marked| &marked.mark.faults) {
            let words = |text, place: &Option<Range<usize>>| {
                place.as_ref().map(|place| gist(sentence(text, place)))
            };
            // A value that differs has to be the same one, or a ruling would accept two things.
            let values = [(*output, &fault.printed), (&case.expected.output, &fault.expected)]
                .map(|(text, place)| text.text.get(place.clone()?));
            let value = (values[0] != values[1] && fault.question().is_none()).then_some(values[0]);
            ways.insert(format!(
                "{:?} {:?} {value:?}",
                words(output, &fault.printed),
                words(&case.expected.output, &fault.expected)
            ));
        }
    }
    format!("{ways:?}")
}

fn answers_the_same(cases: &[PreparedCase], marked: &[Option<Marked>]) -> bool {
    let marks = || marked.iter().flatten().map(|it| &it.mark);
    let expected: BTreeSet<&str> =
        cases.iter().map(|it| it.expected.output.text.as_str()).collect();
    let said: BTreeSet<&str> = marks().map(|it| it.said.as_str()).collect();
    expected.len() > 1
        && marks().count() > 1
        && said.len() == 1
        && !said.contains("")
        && marks().any(|it| it.answered() == Answered::Wrong)
}
