//! Explains each failed case: its screen, its diff and its hints. Never changes a verdict.

use super::{CaseResult, Engine, Judged, Memo, Prepared, Trial, Verdict};
use crate::compare::hints::ending::{self, Traceback};
use crate::compare::{self, Comparison, Explanation, Finish, Hint, Transcript};
use crate::parallel;
use crate::process::{CAN_WATCH_READS, End, Limits};
use crate::submission::{Kind, Source};

/// A second look at a case that timed out is as slow as the first, so few get one.
const MOST_SLOW_LOOKS: usize = 2;

/// What a second run, fed a line at a time, showed.
struct Observation {
    transcript: Transcript,
    /// How much it had printed when it read past the end of its input.
    starved_at: Option<usize>,
}

impl Engine<'_> {
    pub(super) fn diagnose(
        &self,
        memo: Option<&Memo>,
        source: Option<&Source>,
        cases: &[Prepared],
        judged: &Judged,
    ) -> Vec<CaseResult> {
        let trials = &judged.trials;
        let is_slow = |index: &usize| trials[*index].verdict == Verdict::Timeout;
        let failed = (0..cases.len())
            .filter(|&index| !matches!(trials[index].verdict, Verdict::Pass | Verdict::NotRun));
        let failed: Vec<usize> = failed.collect();
        let mut slow: Vec<usize> = failed.iter().copied().filter(is_slow).collect();
        slow.sort_by_key(|&index| size(&cases[index]));
        slow.truncate(MOST_SLOW_LOOKS);
        let explanations = parallel::map(&failed, |_, index| {
            let memo =
                memo.filter(|_| CAN_WATCH_READS && (!is_slow(index) || slow.contains(index)));
            self.explain(memo, source, &cases[*index], &trials[*index])
        });
        let mut results: Vec<CaseResult> =
            cases.iter().zip(trials).map(|(case, trial)| outline(case, trial)).collect();
        for (index, explanation) in failed.into_iter().zip(explanations) {
            (results[index].diff, results[index].hints) = (explanation.diff, explanation.hints);
        }
        results
    }

    fn explain(
        &self,
        memo: Option<&Memo>,
        source: Option<&Source>,
        case: &Prepared,
        trial: &Trial,
    ) -> Explanation {
        let input = &case.case.stimulus.input;
        let typed_lines = input.lines().count();
        let observation = memo
            .filter(|_| needs_a_second_look(case, trial))
            .and_then(|memo| observe(memo, case, trial));
        let traceback = Traceback::find(&trial.stderr).filter(|_| trial.verdict == Verdict::Crash);
        let out_of_input = traceback.as_ref().filter(|it| it.is_out_of_input(&trial.stderr));
        let loses_input = out_of_input.is_some()
            && source.is_some_and(|source| loses_input(source, observation.as_ref()));
        // A run that went another way says nothing about the one that counts.
        let observation = observation.filter(|seen| {
            let (watched, counted) = (&seen.transcript.text, &trial.actual.text);
            let is_buffered = !counted.is_empty()
                && seen.transcript.marks.last() == Some(&0)
                && case.expected.marks.len() > 1;
            (counted.starts_with(watched) || watched.starts_with(counted))
                && !is_buffered
                && !loses_input
        });
        let reference = observation
            .as_ref()
            .filter(|_| case.expected.marks.is_empty())
            .and_then(|_| self.oracle.watched(&case.case, &case.expected.text));

        let prompts_once_a_line = (1..=typed_lines).contains(&case.expected.marks.len());
        let must_not_read_on =
            prompts_once_a_line || reference.as_ref().is_some_and(|it| !it.reads_past_the_end);
        let starved_at = match &observation {
            // A program that reads all of its input at once also reads to the end.
            Some(seen) => seen.starved_at.filter(|&at| {
                seen.transcript.marks.last().is_none_or(|&last| at > last) && must_not_read_on
            }),
            None => trial
                .actual
                .marks
                .get(typed_lines)
                .copied()
                .filter(|_| prompts_once_a_line && !trial.actual.observed),
        };
        let is_starved = !loses_input && (starved_at.is_some() || out_of_input.is_some());
        let finish = match trial.end {
            _ if is_starved => Finish::RanOn,
            End::Stopped(_) => Finish::RanOn,
            _ if trial.verdict == Verdict::Crash => Finish::CutShort,
            _ => Finish::Normally,
        };

        let explain = |expected: &Transcript, mut actual: Transcript| {
            // What a program prints after its input has run out is not held against it.
            actual.truncate(starved_at.unwrap_or(usize::MAX));
            Comparison { expected, actual: &actual, rules: &case.case.rules }.explain(input, finish)
        };
        let by_prompts = || {
            let mut actual = trial.actual.clone();
            if actual.marks.len() < case.expected.marks.len() && !actual.observed {
                compare::guess_marks(&case.expected, &mut actual);
            }
            explain(&case.expected, actual)
        };
        let seen = observation
            .as_ref()
            .map(|seen| &seen.transcript)
            .or(Some(&trial.actual).filter(|it| it.observed));
        let mut explanation = match seen {
            None => by_prompts(),
            Some(seen) => {
                let mut actual = Transcript {
                    marks: seen.marks.clone(),
                    observed: true,
                    ..trial.actual.clone()
                };
                actual.marks.extend(starved_at);
                actual.truncate(usize::MAX);
                let mut expected =
                    reference.map_or_else(|| case.expected.clone(), |it| it.transcript);
                if expected.marks.is_empty() {
                    compare::carry_marks(&actual, &mut expected);
                }
                // Reading in other places than the reference is no fault, and must not look like one.
                let is_alike = expected.prompts().count() == actual.prompts().count()
                    || actual.marks.len() != typed_lines;
                let observed = explain(&expected, actual);
                let plain = (!is_alike || observed.differing_lines == 0).then(by_prompts);
                plain
                    .filter(|plain| {
                        plain.differing_lines < observed.differing_lines
                            || observed.differing_lines == 0
                    })
                    .unwrap_or(observed)
            }
        };

        let differences = std::mem::take(&mut explanation.hints);
        let differences = if trial.is_ruled { Vec::new() } else { differences };
        let mut hints: Vec<Hint> = trial.hints.iter().cloned().chain(differences).collect();
        if loses_input {
            hints.insert(0, ending::new_scanner());
        } else if is_starved {
            let place = out_of_input.map(Traceback::place).unwrap_or_default();
            hints.push(ending::needs_more_input(typed_lines, &place));
        } else if let Some(ending) = trial.ending.clone() {
            hints.insert(if trial.verdict == Verdict::Crash { 0 } else { hints.len() }, ending);
        } else if let Some(seen) = &observation
            && seen.transcript.marks.len() < typed_lines
            && let Some(position) =
                hints.iter().position(|hint| hint.kind == "missing-lines" && hint.reaches_the_end)
        {
            hints.insert(position, ending::unread_input(seen.transcript.marks.len(), typed_lines));
        }
        compare::hints::trace_to_root(&mut hints);
        Explanation { hints, ..explanation }
    }
}

fn size(case: &Prepared) -> usize {
    case.case.stimulus.input.lines().count() * 1000 + case.expected.text.len()
}

fn outline(case: &Prepared, trial: &Trial) -> CaseResult {
    let mut result = CaseResult::new(&case.case, trial.verdict);
    (result.size, result.cpu, result.memory) = (size(case), trial.cpu, trial.memory);
    result.stderr.clone_from(&trial.stderr);
    result.hints.clone_from(&trial.hints);
    if let (Verdict::Pass, End::Exited(code)) = (trial.verdict, trial.end)
        && code != 0
    {
        result.hints.push(ending::exit_code(code));
    }
    result
}

/// When every prompt is there and is followed as expected, the prompts have told us all.
fn needs_a_second_look(case: &Prepared, trial: &Trial) -> bool {
    let (expected, actual) = (&case.expected, &trial.actual);
    let typed_lines = case.case.stimulus.input.lines().count();
    let spaces_at = |transcript: &Transcript, mark: usize| {
        let (before, after) = transcript.text.split_at(mark);
        (before.ends_with(' '), crate::text::indent(after))
    };
    let same_spacing = |(&a, &b): (&usize, &usize)| spaces_at(expected, a) == spaces_at(actual, b);
    let prompts_tell_all = actual.marks.len() == typed_lines
        && expected.marks.len() == typed_lines
        && expected.marks.iter().zip(&actual.marks).all(same_spacing);
    trial.verdict != Verdict::MemoryLimit
        && (trial.verdict != Verdict::WrongOutput || !prompts_tell_all)
}

fn observe(memo: &Memo, case: &Prepared, trial: &Trial) -> Option<Observation> {
    let output = case.expected.text.len() * 4 + 16 * 1024;
    let cpu = if trial.verdict == Verdict::Timeout { case.limits.cpu / 4 } else { case.limits.cpu };
    let run =
        memo.watch(&case.case.stimulus, Limits::for_case(cpu, case.limits.memory, output)).ok()?;
    let starved_at = run.reads.past_the_end.filter(|&at| at <= run.stdout.len());
    Some(Observation {
        transcript: Transcript::observed(&run.stdout, &run.reads.lines),
        starved_at: starved_at.map(|at| crate::text::from_printed(&run.stdout[..at]).len()),
    })
}

/// For a Java program that ran out of input: whether a second Scanner is why.
fn loses_input(source: &Source, observation: Option<&Observation>) -> bool {
    let scanners = |(_, text): &(&str, String)| {
        text.replace(char::is_whitespace, "").matches("newScanner(System.in").count()
    };
    let scanners: usize = source.texts().iter().map(scanners).sum();
    // Fed a line at a time, as by a keyboard, such a program has enough.
    source.language.kind == Kind::Java
        && observation.map_or(scanners > 1, |seen| scanners > 0 && seen.starved_at.is_none())
}
