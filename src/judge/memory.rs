//! What a checked build of a C or C++ program shows: where it crashed, and how it misuses memory.

use std::collections::BTreeSet;

use super::Judge;
use super::hints::ending;
use super::scoring::{self, Tried};
use super::traceback::{self, Traceback};
use super::verdict::JudgedRun;
use crate::common::parallel;
use crate::common::points::Points;
use crate::common::text::{self, counted};
use crate::model::assignment::{Aspect, PreparedCase, RubricLine};
use crate::model::evaluation::{CaseResult, Hint, HintKind, LineScore, Reason, Verdict};
use crate::model::observation::{End, Observation};
use crate::model::source::Source;

/// Where no line asks for it, so many crashes are run again, to find their lines.
const MOST_CRASHES_TRACED: usize = 12;

pub enum MemoryUse {
    Clean,
    Faulty(Box<Hint>),
    /// With the reason.
    Unknown(String),
}

impl Judge<'_> {
    /// For each case that a memory line covers. A crash gets its line and its cause.
    pub(super) fn check_memory(
        &self,
        runs: &mut [JudgedRun],
        source: Option<&Source>,
    ) -> Vec<Option<MemoryUse>> {
        let lines =
            || self.assignment.rubric.lines.iter().filter(|it| it.judge == Some(Aspect::Memory));
        let has_ended = |run: &JudgedRun| {
            matches!(run.verdict, Verdict::Pass | Verdict::WrongOutput | Verdict::Crash)
                && run.notes.unfit.is_none()
        };
        let is_asked = |index: usize| {
            has_ended(&runs[index]) && lines().any(|it| it.covers(&self.cases[index].case.name))
        };
        let is_native = source.is_some_and(|it| it.language.is_c_family());
        let has_crashed = |it: &usize| {
            is_native
                && runs[*it].verdict == Verdict::Crash
                && matches!(runs[*it].end, End::Crashed(_))
        };
        let mut crashes: Vec<usize> = (0..runs.len()).filter(has_crashed).collect();
        crashes.sort_by_key(|&it| {
            (self.cases[it].case.hidden, self.cases[it].case.stimulus.input.len())
        });
        crashes.truncate(MOST_CRASHES_TRACED);
        let asked: Vec<bool> = (0..runs.len()).map(is_asked).collect();
        let again: Vec<usize> =
            (0..runs.len()).filter(|it| asked[*it] || crashes.contains(it)).collect();
        let seen =
            parallel::map(&again, |_, &index| self.programs.check_memory(&self.cases[index]));
        let ever_succeeds = runs.iter().any(|run| run.end == End::Exited(0));
        let mut checked: Vec<Option<MemoryUse>> = runs.iter().map(|_| None).collect();
        for (index, seen) in again.into_iter().zip(seen) {
            let run = &mut runs[index];
            if let (Ok(seen), Some(ending), Verdict::Crash) = (&seen, &mut run.ending, run.verdict)
            {
                add_place(ending, &text::from_printed(&seen.stderr));
            }
            // Where nothing says how the case should end, a program that fails in all is not believed.
            let may_give_up = should_fail(&self.cases[index]).unwrap_or(ever_succeeds);
            let judge = |seen: Observation| judged(&seen, run, may_give_up);
            checked[index] = asked[index].then(|| seen.map_or_else(MemoryUse::Unknown, judge));
        }
        checked
    }
}

/// Whether a right program ends with a failure code in this case, if that is known.
fn should_fail(case: &PreparedCase) -> Option<bool> {
    let by_the_reference = case.expected.off_screen.notes.exit_code.map(|code| code != 0);
    case.case.exit_code.map(|wanted| !wanted.takes(0)).or(by_the_reference)
}

/// The standard library's own checks abort, having said why.
fn meaning(report: &Traceback, stderr: &str) -> Option<&'static str> {
    let assertion = stderr.lines().find(|it| it.contains("/c++/") && it.contains("Assertion"));
    ending::meaning_of(assertion.unwrap_or(report.error))
}

fn add_place(crash: &mut Hint, stderr: &str) {
    let Some(report) = Traceback::sanitizer(stderr) else { return };
    // These are the words that the student has seen at home.
    let name =
        if crash.message.contains("segmentation fault") { " (a segmentation fault)" } else { "" };
    crash.message = match meaning(&report, stderr) {
        Some(meaning) => format!("Your program crashed{}{name}: {meaning}.", report.place()),
        None => crash.message.replacen("crashed:", &format!("crashed{}:", report.place()), 1),
    };
}

/// With `may_give_up`, a program that calls `exit` with a failure code need free nothing.
fn judged(seen: &Observation, plain: &JudgedRun, may_give_up: bool) -> MemoryUse {
    let stderr = text::from_printed(&seen.stderr);
    let faulty = |topic: &str, message: String| {
        MemoryUse::Faulty(Box::new(Hint::new(HintKind::Memory, message).about(topic)))
    };
    if let Some(report) = Traceback::sanitizer(&stderr).filter(|_| seen.end != End::Exited(0)) {
        return match meaning(&report, &stderr) {
            Some(meaning) => {
                faulty(meaning, format!("Your program went wrong{}: {meaning}.", report.place()))
            }
            None if plain.verdict == Verdict::Crash => faulty(
                "crash",
                "Your program crashed, so its memory could not be checked to the end.".into(),
            ),
            None if report.has_a_place() => faulty(
                report.error,
                format!(
                    "Your program misused memory{} ({}).",
                    report.place(),
                    text::clipped(report.error, 80)
                ),
            ),
            None => MemoryUse::Unknown(
                "the checked build stopped for a reason that it does not give".into(),
            ),
        };
    }
    let mut leaks = seen.notes.leaks.as_deref().unwrap_or_default().splitn(4, ' ');
    let mut number = || leaks.next()?.parse::<usize>().ok();
    match (number(), number(), number()) {
        (Some(0), ..) => MemoryUse::Clean,
        (_, _, Some(1)) if may_give_up => MemoryUse::Clean,
        (Some(blocks), Some(bytes), _) => {
            let place = leaks.next().and_then(traceback::place_in);
            let place =
                place.map(|(file, line)| format!(" Some was allocated at line {line} of {file}."));
            faulty(
                "leak",
                format!(
                    "Your program leaks memory: it never frees {}, {} in all.{}",
                    counted(blocks, "block"),
                    counted(bytes, "byte"),
                    place.unwrap_or_default()
                ),
            )
        }
        _ if matches!(seen.end, End::Stopped(_)) => {
            MemoryUse::Unknown("the checked build ran past its limits".into())
        }
        _ => MemoryUse::Unknown(
            "leaks are counted only on Linux, in a program that ends by returning or by `exit`"
                .into(),
        ),
    }
}

/// A crash has said it already.
pub fn add_hints(checked: &[Option<MemoryUse>], results: &mut [CaseResult]) {
    for (checked, result) in checked.iter().zip(results).filter(|it| it.1.verdict != Verdict::Crash)
    {
        if let Some(MemoryUse::Faulty(hint)) = checked {
            result.hints.push(Hint::clone(hint));
        }
    }
}

pub fn score(line: &RubricLine, cases: &[PreparedCase], tried: Tried) -> LineScore {
    let own: Vec<usize> =
        (0..cases.len()).filter(|&it| line.covers(&cases[it].case.name)).collect();
    let may_be_right =
        |&it: &usize| tried.marked[it].as_ref().is_some_and(|it| it.mark.credit_at_best > 0.0);
    let is_faulty = |&it: &usize| matches!(tried.checked[it], Some(MemoryUse::Faulty(_)));
    if !own.is_empty() && !own.iter().any(may_be_right) && !own.iter().any(is_faulty) {
        let reason = Reason::new("This counts only when some answer is right.");
        return LineScore::new(line, Some(Points::ZERO), vec![reason]);
    }
    // One leak shows in every case, and is said once.
    let (mut faults, mut causes) = (own.clone(), BTreeSet::new());
    faults.sort_by_key(|&it| (cases[it].case.hidden, tried.results[it].size));
    let reasons: Vec<_> = faults
        .into_iter()
        .filter_map(|index| match &tried.checked[index] {
            Some(MemoryUse::Faulty(hint)) if causes.insert(&hint.cause) => {
                Some(Some(scoring::reason(&tried.results[index], Some(hint))))
            }
            _ => None,
        })
        .collect();
    if !line.per_case && !reasons.is_empty() {
        return scoring::share_out(line, reasons);
    }
    let mut outcomes = Vec::new();
    for index in own {
        let result = &tried.results[index];
        match &tried.checked[index] {
            Some(MemoryUse::Unknown(why)) => return LineScore::unassessed(line, why),
            Some(MemoryUse::Clean) => outcomes.push(None),
            Some(MemoryUse::Faulty(hint)) => {
                outcomes.push(Some(scoring::reason(result, Some(hint))))
            }
            None => outcomes.push(Some(Reason::in_case(
                "The case did not run to its end, so its memory could not be checked.",
                &result.name,
            ))),
        }
    }
    scoring::share_out(&RubricLine { per_case: true, ..line.clone() }, outcomes)
}
