//! Explains each failed case: its screen, its diff and its hints. Never changes a verdict.

use std::collections::{BTreeMap, BTreeSet};

use super::fair::{self, Marked};
use super::traceback::Traceback;
use super::verdict::JudgedRun;
use super::watched::needs_a_second_look;
use super::{Judge, Watched, beyond};
use crate::common::parallel;
use crate::judge::compare::{Comparison, Explanation, Finish};
use crate::judge::hints::ending;
use crate::judge::{compare, hints};
use crate::model::assignment::PreparedCase;
use crate::model::evaluation::{CaseResult, Hint, HintKind, Verdict};
use crate::model::language::Kind;
use crate::model::observation::{End, Limit, Observations};
use crate::model::source::{Source, habits};
use crate::model::transcript::Transcript;

/// A second look at a case that timed out is as slow as the first, so few causes get one, in few cases.
const MOST_SLOW_LOOKS: usize = 2;
/// In a second look each line of input costs a wait for the program.
const MOST_LINES_WATCHED: usize = 2000;

/// Where input was placed, in the expected output and in the printed one.
pub type Placed = [Vec<usize>; 2];

/// A failed case, with all that is known of how it read its input.
struct Failure<'a> {
    case: &'a PreparedCase,
    run: &'a JudgedRun,
    /// A checker's hints, or ours about the answer.
    leading: Vec<Hint>,
    watched: Option<Watched>,
    reference: Option<Watched>,
    /// The traceback, if it is of a read past the end of the input.
    out_of_input: Option<Traceback<'a>>,
    /// Whether a second Scanner is why it ran out.
    loses_input: bool,
    /// Whether its source is written to read until the input ends.
    reads_to_the_end: bool,
}

impl Judge<'_> {
    /// Also gives, for each failed case, where input was placed on the two screens.
    pub(super) fn explain(
        &self,
        runs: &[JudgedRun],
        marked: &[Option<Marked>],
        seen: &Observations,
        source: Option<&Source>,
    ) -> (Vec<CaseResult>, Vec<Option<Placed>>) {
        let mut warnings = hints::warnings::from_compiler(&seen.compiler_warnings);
        if warnings.is_empty() && runs.iter().any(|run| run.verdict != Verdict::Pass) {
            let native = source.filter(|it| matches!(it.language.kind, Kind::C | Kind::Cpp));
            warnings.extend(native.and_then(hints::warnings::from_source));
        }
        let is_constant =
            runs.len() > 1 && runs.iter().all(|run| run.actual.text == runs[0].actual.text);
        let has_failed =
            |index: &usize| !matches!(runs[*index].verdict, Verdict::Pass | Verdict::NotRun);
        let failed: Vec<usize> = (0..runs.len()).filter(has_failed).collect();
        let reads_to_the_end = !failed.is_empty()
            && source.is_none_or(|it| habits::looks_for_the_end_of_input(&it.all_text()));
        let is_fair = |case: &PreparedCase| self.assignment.rubric.is_fair_to(&case.case.name);
        let explain = |index: usize, may_watch: bool| {
            let (case, run) = (&self.cases[index], &runs[index]);
            if let Some(explanation) = beyond::explain(case, run) {
                return explanation;
            }
            let failure = self.look_into(case, run, source, may_watch);
            let fairly = marked[index].as_ref().filter(|_| is_fair(case));
            let of_answers = fairly.map(|it| fair::about_the_answers(case, &run.actual, it));
            let (of_answer, of_other_answers) = of_answers.unwrap_or_default();
            // A run that ended early has not given its answer, and its ending says why.
            let is_worth_saying = |it: &Hint| {
                run.ending.is_none() && !run.actual.text.trim().is_empty()
                    || it.kind == HintKind::UnsureAnswer
            };
            let leading = run
                .checker_hints
                .iter()
                .cloned()
                .chain(of_answer.filter(is_worth_saying))
                .collect();
            let mut explanation = Failure { reads_to_the_end, leading, ..failure }.explain();
            explanation.later.splice(..0, of_other_answers);
            let refusal =
                Traceback::find(&run.stderr).filter(|it| seen.is_sandboxed && it.is_a_refusal());
            explanation.hints.extend(refusal.map(|it| ending::denied_by_the_sandbox(it.error)));
            explanation.hints.extend(warnings.iter().cloned());
            explanation
        };
        let explanations = self.looking_once_for_each_cause(&failed, runs, is_constant, explain);
        let mut results: Vec<CaseResult> =
            self.cases.iter().zip(runs).map(|(case, run)| outline(case, run)).collect();
        let mut reads = vec![None; runs.len()];
        for (index, explanation) in explanations {
            (results[index].diff, results[index].hints) = (explanation.diff, explanation.hints);
            results[index].later_mistakes = explanation.later;
            reads[index] = Some(explanation.reads);
        }
        for ((result, case), marked) in results.iter_mut().zip(self.cases).zip(marked) {
            (result.answer, result.is_fair) = (
                marked
                    .as_ref()
                    .filter(|_| result.verdict != Verdict::NotRun)
                    .map(|it| it.mark.answered()),
                is_fair(case),
            );
        }
        let outputs: Vec<&Transcript> = runs.iter().map(|it| &it.actual).collect();
        fair::explain(&mut results, self.cases, marked, &outputs);
        (results, reads)
    }

    /// Of the cases that fail alike, the smallest gets a second look, since it is the one that is
    /// shown. The others get one only if that look found another cause.
    fn looking_once_for_each_cause(
        &self,
        failed: &[usize],
        runs: &[JudgedRun],
        is_constant: bool,
        explain: impl Fn(usize, bool) -> Explanation + Sync,
    ) -> BTreeMap<usize, Explanation> {
        let all = |indexes: &[usize], may_watch| {
            parallel::map(indexes, |_, &index| (index, explain(index, may_watch)))
        };
        let causes =
            |it: &Explanation| BTreeSet::from_iter(it.hints.iter().map(|it| it.cause.clone()));
        let mut explanations = BTreeMap::from_iter(all(failed, false));
        let mut by_size = failed.to_vec();
        by_size.sort_by_key(|&index| size(&self.cases[index]));
        let (mut groups, mut slow) = (BTreeMap::<_, Vec<usize>>::new(), BTreeSet::new());
        for index in by_size {
            let (case, run) = (&self.cases[index], &runs[index]);
            let alike = (case.case.hidden, run.verdict.name(), causes(&explanations[&index]));
            let is_too_slow = run.verdict == Verdict::Timeout && {
                slow.insert(alike.clone());
                slow.len() > MOST_SLOW_LOOKS
                    || groups.get(&alike).is_some_and(|it| it.len() == MOST_SLOW_LOOKS)
            };
            let is_cheap = case.typed_lines() <= MOST_LINES_WATCHED && !is_too_slow;
            if is_cheap && (is_constant || needs_a_second_look(case, run)) {
                groups.entry(alike).or_default().push(index);
            }
        }
        explanations.extend(all(&Vec::from_iter(groups.values().map(|it| it[0])), true));
        groups.retain(|(_, _, before), group| *before != causes(&explanations[&group[0]]));
        explanations
            .extend(all(&Vec::from_iter(groups.values().flat_map(|it| it[1..].to_vec())), true));
        explanations
    }

    fn look_into<'a>(
        &self,
        case: &'a PreparedCase,
        run: &'a JudgedRun,
        source: Option<&Source>,
        may_watch: bool,
    ) -> Failure<'a> {
        let watched = may_watch.then(|| Watched::submission(self.programs, case, run)).flatten();
        let out_of_input = Traceback::find(&run.stderr)
            .filter(|it| run.verdict == Verdict::Crash && it.is_out_of_input(&run.stderr));
        let loses_input = out_of_input.is_some()
            && source.is_some_and(|source| loses_input(source, watched.as_ref()));
        let watched = watched.filter(|it| it.agrees_with(case, run) && !loses_input);
        let expected = &case.expected.output;
        let reference = (watched.is_some() && expected.input_positions.is_empty())
            .then(|| self.programs.watch_reference(&case.case.stimulus));
        let reference = Watched::reference(reference.flatten(), &expected.text);
        let (leading, reads_to_the_end) = (Vec::new(), true);
        Failure {
            case,
            run,
            leading,
            watched,
            reference,
            out_of_input,
            loses_input,
            reads_to_the_end,
        }
    }
}

impl Failure<'_> {
    fn explain(&self) -> Explanation {
        let mut explanation = match self.watched.as_ref().map(|it| &it.transcript) {
            Some(seen) => self.compare_as_seen(seen),
            None if self.run.actual.observed => self.compare_as_seen(&self.run.actual),
            None => self.compare_by_prompts(),
        };
        let differences = explanation.hints.drain(..).filter(|_| !self.run.is_ruled);
        let screen = || self.run.actual.with_input_at(&explanation.reads[1]);
        let placed = |hint: &Hint| Hint {
            line: hint.offset.and_then(|at| screen().line_at(at)),
            ..hint.clone()
        };
        explanation.hints = self.leading.iter().map(placed).chain(differences).collect();
        explanation.later.retain(|_| !self.run.is_ruled);
        self.add_ending(&mut explanation.hints);
        if self.run.verdict != Verdict::Crash && !self.run.stderr.trim().is_empty() {
            for hint in explanation.hints.iter_mut().filter(|hint| hint.kind == HintKind::NoOutput)
            {
                hint.message = "All that your program printed went to standard error.".into();
            }
        }
        hints::trace_to_root(&mut explanation.hints);
        explanation
    }

    /// How much it had printed when it asked for input that a right program does not ask for.
    fn end_of_input(&self) -> Option<usize> {
        let Some(watched) = &self.watched else {
            return self.case.end_of_input_in(&self.run.actual);
        };
        let prompts = self.case.expected.output.input_positions.len();
        let must_not_read_on = (1..=self.case.typed_lines()).contains(&prompts)
            || self.reference.as_ref().is_some_and(|it| it.out_of_input_at.is_none());
        // C and C++ go on after a read that found nothing, so a loop that tries again never ends.
        let keeps_trying = matches!(self.run.end, End::Stopped(Limit::Cpu | Limit::Output))
            && !self.reads_to_the_end;
        let at_the_end = watched
            .out_of_input_at
            .filter(|_| keeps_trying && self.run.verdict == Verdict::Timeout);
        watched.asked_for_more_at().filter(|_| must_not_read_on || keeps_trying).or(at_the_end)
    }

    fn needs_more_input(&self) -> bool {
        !self.loses_input && (self.end_of_input().is_some() || self.out_of_input.is_some())
    }

    fn compare(&self, expected: &Transcript, mut actual: Transcript) -> Explanation {
        let finish = match self.run.end {
            _ if self.needs_more_input() => Finish::RanOn,
            End::Stopped(_) => Finish::RanOn,
            _ if self.run.verdict == Verdict::Crash => Finish::CutShort,
            _ => Finish::Normally,
        };
        actual.truncate(self.end_of_input().unwrap_or(usize::MAX));
        let case = &self.case.case;
        let spoken_of: Vec<usize> =
            self.leading.iter().filter_map(|hint| actual.line_at(hint.offset?)).collect();
        Comparison { expected, actual: &actual, rules: &case.rules }.explain(
            &case.stimulus.input,
            finish,
            &spoken_of,
        )
    }

    fn compare_by_prompts(&self) -> Explanation {
        let (expected, mut actual) = (&self.case.expected.output, self.run.actual.clone());
        if actual.input_positions.len() < expected.input_positions.len() && !actual.observed {
            // A bolder guess could overrule what the program was seen to do.
            match self.watched {
                Some(_) => compare::guess_lone_input_positions(expected, &mut actual),
                None => compare::guess_input_positions(expected, &mut actual),
            }
        }
        self.compare(expected, actual)
    }

    fn compare_as_seen(&self, seen: &Transcript) -> Explanation {
        let reads: Vec<usize> =
            seen.input_positions.iter().copied().chain(self.end_of_input()).collect();
        let actual = self.run.actual.with_input_at(&reads);
        let mut expected =
            self.reference.as_ref().map_or(&self.case.expected.output, |it| &it.transcript).clone();
        if expected.input_positions.is_empty() {
            compare::carry_input_positions(&actual, &mut expected);
        }
        // Reading in other places than the reference is no fault, and must not look like one.
        let is_alike = expected.prompts().count() == actual.prompts().count()
            || actual.input_positions.len() != self.case.typed_lines();
        let as_seen = self.compare(&expected, actual);
        let shows_nothing = as_seen.differing_lines == 0;
        let plain = (!is_alike || shows_nothing).then(|| self.compare_by_prompts());
        plain
            .filter(|it| shows_nothing || it.differing_lines < as_seen.differing_lines)
            .unwrap_or(as_seen)
    }

    fn never_reads(&self) -> bool {
        let reads_nothing =
            |it: &Watched| it.transcript.input_positions.is_empty() && it.out_of_input_at.is_none();
        self.case.typed_lines() > 0
            && !self.run.is_ruled
            && self.run.checker_hints.is_empty()
            && self.watched.as_ref().is_some_and(reads_nothing)
            && !self.reference.as_ref().is_some_and(reads_nothing)
    }

    fn add_ending(&self, hints: &mut Vec<Hint>) {
        let typed_lines = self.case.typed_lines();
        let lines_read = self.watched.as_ref().map(|it| it.transcript.input_positions.len());
        let stops_early = |hint: &Hint| hint.kind == HintKind::MissingLines && hint.reaches_the_end;
        if self.loses_input {
            hints.insert(0, ending::new_scanner());
        } else if self.needs_more_input() {
            let place = self.out_of_input.as_ref().map(Traceback::place).unwrap_or_default();
            hints.push(ending::needs_more_input(typed_lines, &place));
        } else if let Some(ending) = self.run.ending.clone() {
            hints.insert(if self.run.verdict == Verdict::Crash { 0 } else { hints.len() }, ending);
        } else if self.never_reads() && hints.iter().all(|hint| hint.kind != HintKind::NoOutput) {
            hints.insert(0, ending::unread_input(0, typed_lines));
        } else if let Some(read) = lines_read.filter(|&read| read < typed_lines)
            && let Some(position) = hints.iter().position(stops_early)
        {
            hints.insert(position, ending::unread_input(read, typed_lines));
        }
    }
}

fn size(case: &PreparedCase) -> usize {
    case.typed_lines() * 1000 + case.expected.output.text.len()
}

fn outline(case: &PreparedCase, run: &JudgedRun) -> CaseResult {
    let mut result = CaseResult::new(&case.case, run.verdict);
    (result.size, result.cpu, result.memory) = (size(case), run.cpu, run.memory);
    // It is shown here only as something that is not compared.
    if !case.case.compares_stderr || run.ending.is_some() {
        result.stderr.clone_from(&run.stderr);
    }
    result.hints.clone_from(&run.checker_hints);
    result.judge_message.clone_from(&run.validator_notes.judge_message);
    if let (Verdict::Pass, End::Exited(code)) = (run.verdict, run.end)
        && code != 0
        && case.case.exit_code.is_none()
        && !case.case.compares_stderr
    {
        result.hints.push(ending::exit_code(code));
    }
    result
}

/// For a Java program that ran out of input: whether a second Scanner is why.
fn loses_input(source: &Source, watched: Option<&Watched>) -> bool {
    let scanners = |(_, text): &(&str, String)| {
        text.replace(char::is_whitespace, "").matches("newScanner(System.in").count()
    };
    let scanners: usize = source.texts().iter().map(scanners).sum();
    // Fed a line at a time, as by a keyboard, such a program has enough.
    source.language.kind == Kind::Java
        && watched.map_or(scanners > 1, |seen| scanners > 0 && seen.out_of_input_at.is_none())
}
