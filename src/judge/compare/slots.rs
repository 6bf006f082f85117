//! The expected lines as slots, each of which knows what may fill it.

use super::Comparison;
use super::tokens::{BLANKS, Leniency};
use crate::common::pattern::{Loose, Pattern};
use crate::common::text::indent;
use crate::model::assignment::{LineRule, Rules};
use crate::model::transcript::{Line, Transcript};

/// Output with this many lines beyond four times those expected is wrong, unread.
const SPARE_LINES: usize = 20_000;

#[derive(Clone)]
pub struct Slot<'a> {
    pub line: Line<'a>,
    pub leniency: Leniency,
    pub optional: bool,
    /// It stands for one or more lines of the student's own, but none of these.
    pub any_text_except: Option<&'a [Pattern]>,
    pub accept: Vec<&'a Pattern>,
    /// Not an expected line, but room for one that may follow it.
    pub is_spare: bool,
}

pub struct Sides<'a> {
    pub slots: Vec<Slot<'a>>,
    pub lines: Vec<Line<'a>>,
    /// Lines of the actual screen that are shown but not compared.
    pub uncompared: Vec<Line<'a>>,
    too_long: bool,
}

/// Patterns see a line without the spaces at its end.
fn fits(pattern: &Pattern, line: &str, leniency: Leniency) -> bool {
    let line = line.trim_end_matches(BLANKS);
    let loose = Loose { case: leniency.case, spaces: leniency.amount };
    let fits = |line: &str| {
        pattern.matches(line)
            || ((loose.case || loose.spaces) && pattern.matches_loosely(line, loose))
    };
    fits(line) || (leniency.tolerance.is_some() && fits(&leniency.with_plain_numbers(line)))
}

impl Slot<'_> {
    pub fn takes(&self, line: &Line) -> bool {
        let fits = |pattern: &Pattern| fits(pattern, line.text, self.leniency);
        if let Some(except) = self.any_text_except {
            let written = self.optional || !line.text.trim().is_empty();
            return written && line.input_line.is_none() && !except.iter().any(fits);
        }
        (!self.is_spare && self.is_same(line)) || self.accept.iter().copied().any(fits)
    }

    fn is_same(&self, line: &Line) -> bool {
        let (expected, actual) = (self.line.text, line.text);
        // After a prompt nobody can tell its trailing spaces from the next line's indent.
        let spaces = line.prompt_spaces.filter(|_| self.leniency.trailing);
        let enough =
            spaces.is_some_and(|spaces| usize::from(spaces) + indent(actual) >= indent(expected));
        let indent = self.leniency.indent || enough;
        Leniency { indent, ..self.leniency }.same_line(expected, actual)
    }
}

impl<'a> Sides<'a> {
    pub fn new(comparison: Comparison<'a>) -> Self {
        let rules = comparison.rules;
        let (expected, _, _) = compared_lines(comparison.expected, rules, usize::MAX);
        let most = expected.len() * 4 + SPARE_LINES;
        let (mut lines, uncompared, too_long) = compared_lines(comparison.actual, rules, most);
        if rules.ignores_line_breaks() {
            lines = reflowed(&comparison.actual.text, &lines, &expected);
        }
        let mut slots = Vec::with_capacity(expected.len());
        let mut previous = "";
        for line in expected {
            add_slots(&mut slots, line, previous, rules);
            previous = line.text;
        }
        Self { slots, lines, uncompared, too_long }
    }

    pub fn are_empty(&self) -> bool {
        self.slots.is_empty() && self.lines.is_empty()
    }

    /// Follows every way of filling the slots at once, so no choice is ever regretted.
    pub fn agree(&self) -> bool {
        let (mut reached, mut next) = (Vec::new(), Vec::new());
        self.reach(0, &mut reached);
        for line in &self.lines {
            for &index in &reached {
                let Some(slot) = self.slots.get(index) else { continue };
                if slot.takes(line) {
                    next.extend(slot.any_text_except.map(|_| index));
                    self.reach(index + 1, &mut next);
                } else if slot.any_text_except.is_some() && self.runs_into(index + 1, line) {
                    self.reach(index + 2, &mut next);
                }
            }
            next.sort_unstable();
            next.dedup();
            reached = std::mem::take(&mut next);
        }
        !self.too_long && reached.contains(&self.slots.len())
    }

    fn reach(&self, index: usize, reached: &mut Vec<usize>) {
        let optional = self.slots[index..].iter().take_while(|slot| slot.optional).count();
        reached.extend(index..=index + optional);
    }

    /// The student's own text may run straight into a prompt, on one line.
    fn runs_into(&self, index: usize, line: &Line) -> bool {
        let prompt = self.slots.get(index).filter(|slot| slot.line.input_line.is_some());
        let before =
            prompt.and_then(|slot| line.text.trim_end().strip_suffix(slot.line.text.trim_end()));
        before.is_some_and(|text| !text.trim().is_empty())
    }
}

fn add_slots<'a>(slots: &mut Vec<Slot<'a>>, line: Line<'a>, previous: &str, rules: &'a Rules) {
    let leniency = Leniency::of(rules);
    // An expected line is the instructor's own, so patterns meet it as it is.
    let like = |pattern: &&Pattern| pattern.matches(line.text.trim_end_matches(BLANKS));
    let applies = |rule: &&LineRule| {
        let follows = |pattern: &Pattern| pattern.matches(previous.trim_end_matches(BLANKS));
        rule.like.iter().any(|pattern| like(&pattern))
            && (rule.after.is_empty() || rule.after.iter().any(follows))
    };
    let plain = Slot {
        line,
        leniency,
        optional: false,
        any_text_except: None,
        accept: Vec::new(),
        is_spare: false,
    };
    let mut slot = plain.clone();
    slot.optional = rules.optional_lines.iter().any(|it| like(&it));
    slot.accept.extend(rules.free_text.iter().filter(like));
    let mut followers = Vec::new();
    for rule in rules.line.iter().filter(applies) {
        slot.optional |= rule.optional;
        slot.leniency.indent |= rule.ignore_indent;
        slot.leniency.amount |= rule.ignore_space_amount;
        slot.accept.extend(&rule.accept);
        if rule.any_text {
            slot.any_text_except = Some(&rule.except);
        }
        followers.extend(&rule.may_be_followed_by);
    }
    slots.push(slot);
    if !followers.is_empty() {
        slots.push(Slot { optional: true, is_spare: true, accept: followers, ..plain });
    }
}

/// The lines that the rules look at, those that they do not, and whether there were more.
fn compared_lines<'a>(
    transcript: &'a Transcript,
    rules: &Rules,
    most: usize,
) -> (Vec<Line<'a>>, Vec<Line<'a>>, bool) {
    let (mut compared, mut others) = (Vec::new(), Vec::new());
    let (mut begun, mut ended) = (rules.from.is_empty(), false);
    let leniency = Leniency::of(rules);
    for line in transcript.lines() {
        let fits = |pattern: &Pattern| fits(pattern, line.text, leniency);
        ended |= begun && rules.until.iter().any(fits);
        begun |= rules.from.iter().any(fits);
        let selected = begun && !ended && (rules.only.is_empty() || rules.only.iter().any(fits));
        let only_typing = line.text.is_empty() && line.input_line.is_some();
        let blank = rules.ignores_blank_lines() && line.text.trim_matches(BLANKS).is_empty();
        if selected && !only_typing && !blank {
            if compared.len() == most {
                return (compared, others, true);
            }
            compared.push(line);
        } else if others.len() < SPARE_LINES {
            others.push(line);
        }
    }
    (compared, others, false)
}

/// The actual words, broken into lines where the expected ones are.
fn reflowed<'a>(whole: &'a str, lines: &[Line<'a>], expected: &[Line]) -> Vec<Line<'a>> {
    let offset = |word: &str| word.as_ptr().addr() - whole.as_ptr().addr();
    let mut words = lines
        .iter()
        .flat_map(|line| line.text.split_ascii_whitespace().map(move |word| (line, word)));
    let counts = expected.iter().map(|line| line.text.split_ascii_whitespace().count());
    let take = |count: usize| {
        let (first_line, first) = words.next()?;
        let (last_line, last) =
            words.by_ref().take(count.saturating_sub(1)).last().unwrap_or((first_line, first));
        let text = &whole[offset(first)..offset(last) + last.len()];
        Some(Line { text, input_line: last_line.input_line, ..*first_line })
    };
    counts.chain([usize::MAX]).map_while(take).collect()
}
