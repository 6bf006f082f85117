//! Pairs each printed line with the expected line that it was meant to be.
//!
//! Forgiveness is not an equivalence (an optional line equals nothing at all), so this is an
//! edit distance over slots, not a library diff. It serves the report, never the verdict.

use super::slots::{Sides, Slot};
use crate::model::transcript::Line;

/// From the first difference, this many lines of each side are aligned. That bounds the work.
const WINDOW: usize = 500;
const GAP: u32 = 18;
/// A pairing costs from this, for lines that are alike, to just under two gaps.
const CHANGE: u32 = 10;

/// A paragraph that is wrapped differently is found if it has at most this many lines.
const LONGEST_PARAGRAPH: usize = 16;

#[derive(Clone, Copy)]
pub enum Step<'a> {
    Same(Line<'a>),
    Changed(&'a Slot<'a>, Line<'a>),
    Missing(&'a Slot<'a>),
    Extra(Line<'a>),
    /// The window ended here.
    Beyond,
}

impl<'a> Step<'a> {
    pub fn expected(&self) -> Option<&'a Slot<'a>> {
        match *self {
            Self::Changed(slot, _) | Self::Missing(slot) => Some(slot),
            _ => None,
        }
    }

    pub fn actual(&self) -> Option<Line<'a>> {
        match *self {
            Self::Same(line) | Self::Changed(_, line) | Self::Extra(line) => Some(line),
            _ => None,
        }
    }

    pub fn differs(&self) -> bool {
        !matches!(self, Self::Same(_) | Self::Beyond)
    }
}

pub fn align<'a>(sides: &'a Sides<'a>) -> Vec<Step<'a>> {
    let (mut slots, mut lines) = (&sides.slots[..], &sides.lines[..]);
    let mut steps = Vec::new();
    // Long outputs are walked in step up to their first difference.
    while let ([slot, later_slots @ ..], [line, later_lines @ ..]) = (slots, lines)
        && slots.len().max(lines.len()) > WINDOW / 4
    {
        if slot.takes(line) {
            steps.push(Step::Same(*line));
            lines = later_lines;
            let goes_on = slot.any_text_except.is_some()
                && lines.first().is_some_and(|next| {
                    slot.takes(next) && !later_slots.first().is_some_and(|it| it.takes(next))
                });
            if goes_on {
                continue;
            }
        } else if !slot.optional {
            break;
        }
        slots = later_slots;
    }
    let is_cut = slots.len().max(lines.len()) > WINDOW;
    let mut window =
        align_window(&slots[..slots.len().min(WINDOW)], &lines[..lines.len().min(WINDOW)]);
    if is_cut {
        // Near the edge, lines look missing or extra only because the window ends.
        window.truncate(WINDOW / 2);
        window.push(Step::Beyond);
    }
    steps.extend(window);
    with_uncompared(steps, &sides.uncompared)
}

/// Whether each line fills the next slot, but for optional slots that it passes over.
fn fit_in_step(slots: &[Slot], lines: &[Line]) -> bool {
    let mut lines = lines.iter().peekable();
    slots.iter().all(|slot| lines.next_if(|line| slot.takes(line)).is_some() || slot.optional)
        && lines.next().is_none()
}

fn align_window<'a>(slots: &'a [Slot<'a>], lines: &[Line<'a>]) -> Vec<Step<'a>> {
    if fit_in_step(slots, lines) {
        return lines.iter().copied().map(Step::Same).collect();
    }
    let leniency = slots.first().map(|slot| slot.leniency).unwrap_or_default();
    let sketch = |line: &Line| (leniency.outline(line.text), character_pairs(line.text));
    let expected: Vec<_> = slots.iter().map(|slot| sketch(&slot.line)).collect();
    let actual: Vec<_> = lines.iter().map(sketch).collect();
    let pairing = |row: usize, column: usize| {
        let (slot, (outline, pairs), (other_outline, other_pairs)) =
            (&slots[row], expected[row], actual[column]);
        let is_loose = slot.any_text_except.is_some() || !slot.accept.is_empty();
        if (is_loose || outline == other_outline) && slot.takes(&lines[column]) {
            return 0;
        }
        let unlike =
            24 * (pairs ^ other_pairs).count_ones() / (pairs | other_pairs).count_ones().max(1);
        // Lines with little in common all cost the same, so the first of them pair up.
        // A prompt pairs with a prompt, and a line that may be left out only with its like.
        let most_unlike = match (slot.line.input_line, lines[column].input_line) {
            (None, Some(_)) => 8,
            // The printed line may be a prompt that we could not place.
            (Some(_), None) => 18,
            _ if slot.optional => 18,
            _ => u32::MAX,
        };
        let misfit = slot.is_spare || unlike > most_unlike;
        if misfit {
            3 * GAP
        } else if slot.optional {
            GAP - 1
        } else {
            CHANGE + if unlike > 14 { 24 } else { unlike }
        }
    };

    let prose = |line: &Line| {
        Some(solid(line.text)).filter(|it| it.len() < 2000 && it.contains(char::is_alphabetic))
    };
    let expected_prose: Vec<_> = slots.iter().map(|slot| prose(&slot.line)).collect();
    let actual_prose: Vec<_> = lines.iter().map(prose).collect();

    // `cost[row][column]` is the cheapest way to align all that follows those places.
    let mut cost = vec![vec![0_u32; lines.len() + 1]; slots.len() + 1];
    let choices = |cost: &[Vec<u32>], row: usize, column: usize| {
        let (slot, has_line) = (slots.get(row), column < lines.len());
        let paired = (slot.is_some() && has_line).then(|| pairing(row, column));
        let goes_on = paired == Some(0) && slots[row].any_text_except.is_some();
        [
            paired.map(|price| (price + cost[row + 1][column + 1], 1, 1, price == 0)),
            rewrapped(&expected_prose[row..], &actual_prose[column..]).map(|(down, across)| {
                (CHANGE + cost[row + down][column + across], down, across, false)
            }),
            goes_on.then(|| (cost[row][column + 1], 0, 1, true)),
            slot.map(|slot| {
                (if slot.optional { 0 } else { GAP } + cost[row + 1][column], 1, 0, slot.optional)
            }),
            has_line.then(|| (GAP + cost[row][column + 1], 0, 1, false)),
        ]
        .into_iter()
        .flatten()
        .min_by_key(|&(total, ..)| total)
    };
    for row in (0..=slots.len()).rev() {
        for column in (0..=lines.len()).rev() {
            cost[row][column] = choices(&cost, row, column).map_or(0, |(total, ..)| total);
        }
    }
    let (mut steps, mut row, mut column) = (Vec::new(), 0, 0);
    while let Some((_, down, across, is_free)) = choices(&cost, row, column) {
        if is_free {
            steps.extend((across == 1).then(|| Step::Same(lines[column])));
        }
        for offset in (0..down.max(across)).filter(|_| !is_free) {
            steps.push(match (offset < down, offset < across) {
                (true, true) => Step::Changed(&slots[row + offset], lines[column + offset]),
                (true, false) => Step::Missing(&slots[row + offset]),
                _ => Step::Extra(lines[column + offset]),
            });
        }
        (row, column) = (row + down, column + across);
    }
    steps
}

/// Without its white space.
pub fn solid(text: &str) -> String {
    text.split_whitespace().collect()
}

/// How many of the first lines on each side say the same, but break at other words.
fn rewrapped(expected: &[Option<String>], actual: &[Option<String>]) -> Option<(usize, usize)> {
    let (mut wanted, mut printed) = (expected.first()?.as_deref()?, actual.first()?.as_deref()?);
    let (mut down, mut across) = (1, 1);
    while wanted != printed && down.max(across) < LONGEST_PARAGRAPH {
        if let Some(rest) = printed.strip_prefix(wanted) {
            (wanted, printed, down) = (expected.get(down)?.as_deref()?, rest, down + 1);
        } else {
            (wanted, printed, across) =
                (wanted.strip_prefix(printed)?, actual.get(across)?.as_deref()?, across + 1);
        }
    }
    (wanted == printed && down + across > 2).then_some((down, across))
}

/// A bit for each pair of neighbouring characters: lines that are alike share most bits.
fn character_pairs(text: &str) -> u128 {
    let solid = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).take(200);
    let add = |(bits, last): (u128, u32), byte: u8| {
        let this = u32::from(if byte.is_ascii_digit() { b'0' } else { byte.to_ascii_lowercase() });
        (bits | 1 << ((last * 31 + this) % 127), this)
    };
    solid.fold((0, 0), add).0
}

/// Puts back the lines that were not compared, so that the screen is whole.
fn with_uncompared<'a>(steps: Vec<Step<'a>>, uncompared: &[Line<'a>]) -> Vec<Step<'a>> {
    let mut uncompared = uncompared.iter().copied().peekable();
    let mut whole = Vec::with_capacity(steps.len());
    for step in steps {
        let before = step.actual().map_or(0, |line| line.number);
        while let Some(line) = uncompared.next_if(|line| line.number < before) {
            whole.push(Step::Same(line));
        }
        whole.push(step);
    }
    if !matches!(whole.last(), Some(Step::Beyond)) {
        whole.extend(uncompared.map(Step::Same));
    }
    whole
}
