//! Hints from the aligned screens, up to the first mistake that could explain the rest.

use super::line::describe;
use crate::common::text::{counted, gist, indent, quoted};
use crate::judge::compare::Finish;
use crate::judge::compare::align::{Step, solid};
use crate::judge::compare::slots::Slot;
use crate::model::evaluation::{Hint, HintKind};
use crate::model::transcript::Line;

const MOST_HINTS: usize = 4;
const MOST_LATER: usize = 6;
const MOST_SEARCHED: usize = 500;
/// After one of these, later differences may be mere consequences.
const DERAILING: [HintKind; 3] =
    [HintKind::WrongNumber, HintKind::DifferentText, HintKind::SwappedLines];

/// Also gives the mistakes past that one.
pub fn from_differences(
    steps: &[Step],
    uncompared: &[Line],
    finish: Finish,
    reads_were_seen: bool,
) -> (Vec<Hint>, Vec<Hint>) {
    let steps = without_consequences(steps, finish);
    let is_silent = steps.iter().filter_map(Step::actual).all(|line| line.text.trim().is_empty());
    if is_silent
        && steps.iter().filter_map(Step::expected).any(|slot| !slot.line.text.trim().is_empty())
    {
        let message = "Your program printed nothing. Is the code that prints ever called?";
        return (vec![Hint::new(HintKind::NoOutput, message)], Vec::new());
    }
    let (mut hints, mut later): (Vec<Hint>, Vec<Hint>) = Default::default();
    let (mut index, mut is_derailed) = (0, false);
    for _ in 0..MOST_HINTS * 10 {
        let Some(skipped) = steps[index..].iter().position(Step::differs) else { break };
        index += skipped;
        let (before, rest) = steps.split_at(index);
        let line_before = before.iter().rev().find_map(Step::actual).map_or(0, |line| line.number);
        let (hint, length) = shifted(rest)
            .or_else(|| swapped(rest))
            .or_else(|| line_breaks(rest))
            .unwrap_or_else(|| match rest[0] {
                Step::Changed(slot, line) => (describe(slot, line, reads_were_seen), 1),
                Step::Missing(slot) => elsewhere(slot, steps, uncompared, reads_were_seen)
                    .map_or_else(
                        || missing(rest, steps, uncompared, line_before),
                        |hint| (hint, 1),
                    ),
                _ => extra(rest),
            });
        let is_prompt = |step: &Step| {
            step.expected()
                .map(|slot| slot.line)
                .or(step.actual())
                .is_some_and(|it| it.input_line.is_some())
        };
        let has_read = before.iter().any(is_prompt) || !steps.iter().any(is_prompt);
        let derails = match rest[0] {
            Step::Changed(..) => has_read && !is_prompt(&rest[0]) && DERAILING.contains(&hint.kind),
            _ => rest[..length].iter().any(is_prompt) || hint.kind == HintKind::SwappedLines,
        };
        // However much of the wording differs, a wrong number is not left unsaid.
        let has_room = hints.len() < MOST_HINTS || hint.kind == HintKind::WrongNumber;
        if has_room
            && !is_derailed
            && hints.len() <= MOST_HINTS
            && hints.iter().all(|known| known.cause != hint.cause)
        {
            hints.push(Hint { derails, ..hint });
        } else {
            later.push(Hint { derails, ..hint });
        }
        is_derailed |= derails;
        if is_derailed && later.len() >= MOST_LATER {
            break;
        }
        index += length;
    }
    later.truncate(MOST_LATER);
    (hints, later)
}

/// A crash explains what is missing after it, and an endless loop what is extra.
fn without_consequences<'a, 'b>(mut steps: &'b [Step<'a>], finish: Finish) -> &'b [Step<'a>] {
    let mut is_last_printed = true;
    while let (Some((last, earlier)), false) = (steps.split_last(), finish == Finish::Normally) {
        let follows = match last {
            Step::Missing(_) | Step::Beyond => true,
            Step::Same(line) => line.text.trim().is_empty(),
            Step::Extra(_) => finish == Finish::RanOn,
            Step::Changed(slot, line) => is_last_printed && slot.line.text.starts_with(line.text),
        };
        if !follows {
            break;
        }
        is_last_printed &= last.actual().is_none();
        steps = earlier;
    }
    steps
}

fn shifted(steps: &[Step]) -> Option<(Hint, usize)> {
    let shift = |step: &Step| match step {
        Step::Changed(slot, line)
            if slot.leniency.same_line(
                slot.line.text.trim_start_matches(' '),
                line.text.trim_start_matches(' '),
            ) =>
        {
            Some(indent(line.text) as isize - indent(slot.line.text) as isize)
        }
        _ => None,
    };
    let by = shift(&steps[0])?;
    let length = steps.iter().take_while(|step| shift(step) == Some(by)).count();
    let (first, last) = (steps[0].actual()?.number, steps[length - 1].actual()?.number);
    let (spaces, side) =
        (counted(by.unsigned_abs(), "space"), if by > 0 { "right" } else { "left" });
    let message = format!(
        "Lines {first} to {last} have the right characters, but all of them start {spaces} too far to the {side}."
    );
    (length >= 3).then(|| (Hint::new(HintKind::Shifted, message).at(first), length))
}

fn swapped(steps: &[Step]) -> Option<(Hint, usize)> {
    let differing = || steps.iter().filter(|step| step.differs());
    let mut wanted: Vec<&str> =
        differing().filter_map(Step::expected).map(|slot| slot.line.text).collect();
    let mut printed: Vec<&str> =
        differing().filter_map(Step::actual).map(|line| line.text).collect();
    wanted.sort_unstable();
    printed.sort_unstable();
    let misplaced = differing().find_map(Step::actual).filter(|_| wanted == printed)?;
    if printed.iter().all(|text| text.trim().is_empty()) {
        return None;
    }
    let message = format!(
        "You printed the right lines in the wrong order: line {}, {}, belongs in another place.",
        misplaced.number,
        quoted(misplaced.text)
    );
    Some((
        Hint::new(HintKind::SwappedLines, message)
            .about(&gist(misplaced.text))
            .at(misplaced.number),
        steps.len(),
    ))
}

fn line_breaks(steps: &[Step]) -> Option<(Hint, usize)> {
    let (mut wanted, mut printed) = (String::new(), String::new());
    let (mut should, mut is, mut length) = (0, 0, 0);
    // The first stretch of the differences after which both sides have said the same.
    for step in steps.iter().take_while(|step| step.differs()) {
        let sides = [
            (step.expected().map(|slot| slot.line), &mut wanted, &mut should),
            (step.actual(), &mut printed, &mut is),
        ];
        for (line, said, count) in sides {
            let text = solid(line.map_or("", |line| line.text));
            *count += usize::from(!text.is_empty());
            *said += &text;
        }
        length += 1;
        if !wanted.is_empty() && wanted == printed {
            break;
        }
    }
    let run = &steps[..length];
    (wanted == printed && (should != is || should > 1)).then_some(())?;
    let number = run.iter().find_map(Step::actual)?.number;
    let how = match should == is {
        true => "its lines should end at other words".into(),
        false => format!("it should take {}, and yours takes {is}", counted(should, "line")),
    };
    let message =
        format!("From line {number} the text is right, but it is wrapped differently: {how}.");
    let first = run.iter().find_map(Step::expected)?.line.text;
    Some((Hint::new(HintKind::LineBreaks, message).about(&gist(first)).at(number), length))
}

/// The printed line that holds an expected one which the alignment found no place for.
fn holder<'a>(slot: &Slot, steps: &[Step<'a>], uncompared: &[Line<'a>]) -> Option<Line<'a>> {
    let plain = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let wanted = plain(slot.line.text);
    (wanted.len() > 3 && wanted.contains(char::is_alphabetic) && slot.any_text_except.is_none())
        .then_some(())?;
    let unmatched = steps.iter().filter(|step| step.differs()).filter_map(Step::actual);
    // A line that is nearly the one it is paired with is not this one as well.
    let is_taken = |line: &Line| {
        steps.iter().any(|step| matches!(step, Step::Changed(other, it) if it.number == line.number && plain(other.line.text) == plain(it.text)))
    };
    unmatched.chain(uncompared.iter().copied()).take(MOST_SEARCHED).find(|line| {
        line.text.len() < 10_000 && plain(line.text).contains(&wanted) && !is_taken(line)
    })
}

/// A hint never calls something missing that is there.
fn elsewhere(
    slot: &Slot,
    steps: &[Step],
    uncompared: &[Line],
    reads_were_seen: bool,
) -> Option<Hint> {
    let line = holder(slot, steps, uncompared)?;
    let (wanted, number) = (quoted(slot.line.text), line.number);
    let (kind, message) = if line.text.trim() == slot.line.text.trim() {
        (
            HintKind::SwappedLines,
            format!("{wanted} is there, on line {number}, but belongs in another place."),
        )
    } else if solid(line.text).len() > solid(slot.line.text).len() + 3 {
        (
            HintKind::LineBreaks,
            format!("{wanted} should be a line of its own, and yours is part of line {number}."),
        )
    } else {
        return Some(describe(slot, line, reads_were_seen));
    };
    Some(Hint::new(kind, message).about(&gist(slot.line.text)).at(number))
}

fn missing(steps: &[Step], all: &[Step], uncompared: &[Line], line_before: u32) -> (Hint, usize) {
    let slots: Vec<_> = steps
        .iter()
        .map_while(|step| step.expected().filter(|_| step.actual().is_none()))
        .enumerate()
        .take_while(|&(index, slot)| {
            index == 0 || index > MOST_HINTS * 5 || holder(slot, all, uncompared).is_none()
        })
        .map(|(_, slot)| slot)
        .collect();
    let place = match line_before {
        0 => "at the start".into(),
        number => format!("after line {number}"),
    };
    let first = slots.iter().find(|slot| !slot.line.text.trim().is_empty());
    let message = match (first, slots.len()) {
        (Some(slot), _) if slot.any_text_except.is_some() => {
            format!("Some text of your own is missing {place}, such as {}.", quoted(slot.line.text))
        }
        (None, 1) => format!("A blank line is missing {place}."),
        (None, count) => format!("{count} blank lines are missing {place}."),
        (Some(slot), 1) => format!("A line is missing {place}: {}.", quoted(slot.line.text)),
        (Some(slot), count) => {
            format!("{count} lines are missing {place}, starting with {}.", quoted(slot.line.text))
        }
    };
    let topic = gist(first.map_or("", |slot| slot.line.text));
    let reaches_the_end =
        steps.iter().filter_map(Step::actual).all(|line| line.text.trim().is_empty());
    let hint = Hint { reaches_the_end, ..Hint::new(HintKind::MissingLines, message) };
    (hint.about(&topic).at(line_before), slots.len())
}

fn extra(steps: &[Step]) -> (Hint, usize) {
    let lines: Vec<_> = steps
        .iter()
        .map_while(|step| step.actual().filter(|_| matches!(step, Step::Extra(_))))
        .collect();
    let (first, last) = (lines[0].number, lines[lines.len() - 1].number);
    let written = lines.iter().map(|line| line.text).find(|text| !text.trim().is_empty());
    let message = match (written, lines.len()) {
        (None, 1) => format!("Line {first} is an extra blank line."),
        (None, _) => format!("Lines {first} to {last} are extra blank lines."),
        (Some(text), 1) => {
            format!("Line {first} is extra: {} is not expected there.", quoted(text))
        }
        (Some(text), _) => {
            format!("Lines {first} to {last} are extra, starting with {}.", quoted(text))
        }
    };
    (
        Hint::new(HintKind::ExtraLines, message)
            .about(&gist(written.unwrap_or_default()))
            .at(first),
        lines.len(),
    )
}
