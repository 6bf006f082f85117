//! Marks one part: picks the turns that it covers, and puts its check to them.

use std::collections::BTreeSet;

use super::checks::{self, Seen};
use super::regions::Selection;
use super::turns::{Exchange, Reading};
use super::{Run, every, numbers};
use crate::judge::compare::Comparison;
use crate::model::assignment::{Check, Names, Part, Regions, Rules};
use crate::model::evaluation::Reason;
use crate::model::sheet::Mark;

pub struct Marker<'a> {
    regions: &'a Regions,
    /// Every case, whole, and whether it ran or not.
    runs: &'a [Run<'a>],
    readings: &'a [Reading<'a>],
    /// The answers that the program takes the wrong way. A `shown` part charges each, once.
    misread: BTreeSet<Exchange>,
}

impl<'a> Marker<'a> {
    pub fn new(
        regions: &'a Regions,
        runs: &'a [Run<'a>],
        readings: &'a [Reading<'a>],
        parts: impl IntoIterator<Item = &'a Part>,
    ) -> Self {
        let mut marker = Self { regions, runs, readings, misread: BTreeSet::new() };
        for part in parts.into_iter().filter(|part| part.check == Check::Shown) {
            let faults = checks::wrongly_shown(&marker.turns(part), marker.select(&part.region));
            marker.misread.extend(faults.iter().filter_map(|(seen, _)| seen.turn.exchange()));
        }
        marker
    }

    /// `None` if no run shows the part.
    pub fn mark(&self, part: &Part) -> Option<Mark> {
        if part.is_on_whole_cases() {
            return self.whole_cases(part);
        }
        self.mark_turns(part, self.turns(part))
    }

    /// Whether the program ever prints a line of these regions.
    pub fn shows(&self, names: &Names) -> bool {
        let region = self.select(names);
        let mut turns = self.readings.iter().flat_map(|it| &it.turns);
        !names.is_empty()
            && turns.any(|turn| {
                let mut lines = region.printed(turn);
                lines.any(|it| it.is_prompt || turn.keeps_course || region.has(&it.text))
            })
    }

    /// The first run that left the dialogue before a turn in which `model` shows the part.
    pub fn hidden_by_straying(&self, part: &Part, model: &Marker) -> Option<Reason> {
        let is_by_turn = matches!(part.check, Check::Text | Check::Spacing | Check::Numbers);
        let due = if is_by_turn && !part.is_on_whole_cases() { model.turns(part) } else { vec![] };
        let region = self.select(&part.region);
        self.readings.iter().filter(|it| it.is_astray()).find_map(|reading| {
            let (run, last) = (reading.run, reading.turns.last()?);
            let is_hidden = |seen: &Seen| {
                let mut lines = region.expected(seen.turn);
                let mut replies = region.expected(seen.turn).filter(|it| it.input_line.is_none());
                match (seen.index + 1).cmp(&reading.turns.len()) {
                    std::cmp::Ordering::Less => false,
                    std::cmp::Ordering::Equal => !last.is_in_sight() && replies.next().is_some(),
                    std::cmp::Ordering::Greater => lines.next().is_some(),
                }
            };
            due.iter().filter(|seen| seen.run.name == run.name).any(is_hidden).then(|| {
                let what = part.region.in_words();
                Reason::in_case(format!("The program does not get as far as the {what}."), run.name)
            })
        })
    }

    fn select<'b>(&self, names: &'b Names) -> Selection<'b>
    where
        'a: 'b,
    {
        Selection { all: self.regions, names }
    }

    fn turns(&self, part: &Part) -> Vec<Seen<'a>> {
        let after = self.select(&part.after);
        let covered = self.readings.iter().filter(|it| part.covers(it.run.listed_as));
        let all = covered.flat_map(|reading| {
            let turns = reading.turns.iter().enumerate();
            turns.map(|(index, turn)| Seen { run: reading.run, turn, index })
        });
        let is_asked = |seen: &Seen| seen.turn.prompt.as_ref().is_some_and(|it| after.has(it));
        all.filter(|seen| part.after.is_empty() || is_asked(seen)).collect()
    }

    fn mark_turns(&self, part: &Part, turns: Vec<Seen>) -> Option<Mark> {
        let region = self.select(&part.region);
        // A prompt is printed before its answer can be misread.
        let is_on_the_prompt = |seen: Seen| {
            let mut lines = region.expected(seen.turn);
            part.after.is_empty() && lines.all(|it| it.input_line.is_some())
        };
        let is_misread =
            |seen: Seen| seen.turn.exchange().is_some_and(|it| self.misread.contains(&it));
        let is_spoilt = |seen: Seen| is_misread(seen) && !is_on_the_prompt(seen);
        let each = |check: &dyn Fn(Seen) -> Option<Result<(), String>>| {
            let mark = |&seen: &Seen| match check(seen)? {
                // What is right in a misread turn still counts, but nothing is charged again.
                Ok(()) if is_spoilt(seen) && !seen.turn.keeps_course => None,
                Err(_) if is_spoilt(seen) => None,
                Err(why) if !seen.run.passed() => Some(Err(seen.fault(why))),
                _ => Some(Ok(())),
            };
            // A run that passed has no fault, and can only show that the part is there.
            let of_runs = |passed: bool| turns.iter().filter(move |it| it.run.passed() == passed);
            every(of_runs(false).filter_map(mark)).or_else(|| of_runs(true).find_map(mark))
        };
        let without = |is_left_out: &dyn Fn(Seen) -> bool| -> Vec<Seen> {
            turns.iter().copied().filter(|&seen| !is_left_out(seen)).collect()
        };
        match part.check {
            Check::Text => each(&|seen| {
                let text = region.text(seen.turn, part, &rules_of(part, seen.run))?;
                let must_be_alone = part.alone && !is_spoilt(seen);
                Some(if must_be_alone { text.and_then(|()| region.alone(seen.turn)) } else { text })
            }),
            Check::Spacing => each(&|seen| region.spacing(seen.turn, seen.run.rules)),
            Check::Course => each(&|seen| Some(checks::course(seen))),
            Check::Shown => {
                let first = checks::wrongly_shown(&turns, region).into_iter().next();
                turns.first().map(|_| first.map_or(Ok(()), |(seen, why)| Err(seen.fault(why))))
            }
            Check::Numbers => numbers::check(&without(&is_spoilt), region),
            // To print the same whatever is typed is no merit.
            Check::Alike if super::turns::ignores_input(self.readings) => None,
            Check::Alike => checks::alike(&without(&is_misread), region),
        }
    }

    /// As for a line that is earned by cases: they pass, or agree under the part's own rules.
    fn whole_cases(&self, part: &Part) -> Option<Mark> {
        let runs = self.runs.iter().filter(|run| part.covers(run.listed_as));
        every(runs.filter_map(|run| {
            let (rules, mut actual) = (rules_of(part, run), run.output.clone());
            let unanswered = run.unanswered_prompt().and_then(|at| actual.input_positions.get(at));
            actual.truncate(unanswered.copied().unwrap_or(usize::MAX));
            let comparison = Comparison { expected: run.expected, actual: &actual, rules: &rules };
            let holds = match part.compare {
                None => run.passed(),
                Some(_) if comparison.is_vacuous() => return None,
                Some(_) => comparison.agrees(),
            };
            let why = || match comparison.first_hint().filter(|_| run.ended_normally()) {
                Some(hint) => hint.message,
                None => format!("The case failed: {}.", run.verdict.in_words()),
            };
            Some(if holds { Ok(()) } else { Err(Reason::in_case(why(), run.name)) })
        }))
    }
}

fn rules_of(part: &Part, run: &Run) -> Rules {
    part.compare.as_ref().map_or_else(|| run.rules.clone(), |own| run.rules.overlaid(own))
}
