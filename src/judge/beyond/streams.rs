//! Standard error and written text files. Each is judged as if it were the screen of a case of
//! its own, and so gets the same diff, hints and fair marks.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Difference, data, tables};
use crate::common::error::Result;
use crate::common::pattern::Pattern;
use crate::common::{files, text};
use crate::judge::answers::{self, Doubt, Mark};
use crate::judge::compare::Comparison;
use crate::judge::verdict::JudgedRun;
use crate::judge::{Judge, Programs};
use crate::model::assignment::key::{Answer, Key};
use crate::model::assignment::{Case, Expected, OffScreen, PreparedCase, Rules, Stimulus};
use crate::model::checker::{Request, Response};
use crate::model::evaluation::{Answered, Elsewhere, Hint, HintKind, Verdict};
use crate::model::observation::{Observation, Observations, Written};
use crate::model::source::Source;
use crate::model::transcript::Transcript;

/// Of the files that a case is given, so much counts as its input.
const LONGEST_INPUT: usize = 64 * 1024;

/// Cases may name their files differently, so a file goes by its place in `writes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stream {
    Errors,
    File(usize),
}

struct NothingToRun;

impl Programs for NothingToRun {
    fn check(&self, _: &Request) -> Result<Response> {
        Ok(Response::default())
    }
}

impl Stream {
    pub fn all_of(case: &PreparedCase) -> impl Iterator<Item = Self> {
        let files = (0..case.case.stimulus.writes.len()).map(Self::File);
        files.chain([Self::Errors]).filter(|it| it.expected(case).is_some())
    }

    fn key_name(self) -> String {
        match self {
            Self::Errors => "stderr".into(),
            Self::File(index) => format!("file {}", index + 1),
        }
    }

    fn expected(self, case: &PreparedCase) -> Option<String> {
        let known = &case.expected.off_screen;
        match self {
            Self::Errors => known.stderr.clone(),
            Self::File(index) => {
                let bytes = known.files.get(case.case.stimulus.writes.get(index)?)?;
                data::is_text(bytes).then(|| as_text(bytes))
            }
        }
    }

    /// `None` where the file's being missing, empty or untouched says it all.
    fn actual(self, case: &PreparedCase, run: &JudgedRun) -> Option<String> {
        let Self::File(index) = self else { return Some(run.stderr.clone()) };
        let name = &case.case.stimulus.writes[index];
        let Written::Bytes(bytes) = run.written.get(name)? else { return None };
        let is_said = bytes.is_empty() || case.case.stimulus.files.get(name) == Some(bytes);
        (!is_said || case.expected.off_screen.files.get(name) == Some(bytes))
            .then(|| as_text(bytes))
    }

    pub fn agrees(self, case: &PreparedCase, run: &JudgedRun, rules: &Rules) -> bool {
        let Some((expected, actual)) = self.expected(case).zip(self.actual(case, run)) else {
            return true;
        };
        let [expected, actual] = [expected, actual].map(|it| Transcript::new(it, &[]));
        Comparison { expected: &expected, actual: &actual, rules: &rules.off_screen() }.agrees()
    }

    fn as_case(self, whole: &PreparedCase) -> Option<PreparedCase> {
        let output = Transcript::new(self.expected(whole)?, &[]);
        let Case { name, hidden, stimulus, rules, .. } = &whole.case;
        // What a file's text is made from is in the files that were given.
        let given =
            stimulus.files.values().filter(|it| it.len() <= LONGEST_INPUT && data::is_text(it));
        let given =
            given.filter(|_| self != Self::Errors).map(|it| text::ending_in_newline(as_text(it)));
        let input = [stimulus.input.clone()].into_iter().chain(given).collect();
        let stimulus = Stimulus { input, args: stimulus.args.clone(), ..Stimulus::default() };
        let case =
            Case { hidden: *hidden, ..Case::new(name, stimulus, Arc::new(rules.off_screen())) };
        let expected = Expected { output, is_known: true, off_screen: OffScreen::default() };
        Some(PreparedCase { case, expected, limits: whole.limits })
    }
}

fn as_text(bytes: &[u8]) -> String {
    text::from_printed(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))
}

fn streams_of(cases: &[PreparedCase]) -> BTreeSet<Stream> {
    cases.iter().flat_map(Stream::all_of).collect()
}

/// The key of the screen, with those of the streams in it.
pub fn learn(cases: &[PreparedCase], pins: &[Pattern]) -> Key {
    let apart = |own: &[PreparedCase]| {
        let is_there = |pin: &&Pattern| {
            own.iter().any(|it| !pin.values_in(&it.expected.output.text).is_empty())
        };
        answers::learn(own, &Vec::from_iter(pins.iter().filter(is_there).cloned()))
    };
    // No call prints the program's own `Goodbye`, and that must not make it an answer.
    let (calls, runs): (Vec<_>, Vec<_>) =
        cases.iter().cloned().partition(|it| it.case.stimulus.call.is_some());
    let runs_differ = runs.iter().any(|it| it.expected.output.text != runs[0].expected.output.text);
    let mut key = match runs_differ && !calls.is_empty() {
        true => Key { calls: Some(Box::new(apart(&calls))), ..answers::learn(&runs, pins) },
        false => answers::learn(cases, pins),
    };
    let writers = cases.iter().filter(|it| !it.case.stimulus.writes.is_empty());
    let screens: BTreeSet<&str> = writers.map(|it| it.expected.output.text.as_str()).collect();
    key.writers_print_alike = screens.len() == 1
        && pins.is_empty()
        && !screens.iter().any(|it| it.contains(char::is_numeric));
    for stream in streams_of(cases) {
        let own: Vec<PreparedCase> = cases.iter().filter_map(|it| stream.as_case(it)).collect();
        key.streams.insert(stream.key_name(), apart(&own));
    }
    key
}

/// Those in the case's file of this name.
pub fn answers_in_file<'k>(key: &'k Key, case: &PreparedCase, name: &str) -> Option<&'k [Answer]> {
    let stream = Stream::File(case.case.stimulus.writes.iter().position(|it| it == name)?);
    let key = key.streams.get(&stream.key_name()).filter(|it| !it.is_one_text)?;
    key.answers_of(&stream.as_case(case)?)
}

impl Judge<'_> {
    /// For each case, the streams that differ.
    pub(super) fn judge_streams(&self, runs: &[JudgedRun]) -> Result<Vec<Vec<Difference>>> {
        let mut found: Vec<Vec<Difference>> = runs.iter().map(|_| Vec::new()).collect();
        for stream in streams_of(self.cases) {
            let (mut indexes, mut cases, mut seen) = (Vec::new(), Vec::new(), Vec::new());
            for (index, (whole, run)) in self.cases.iter().zip(runs).enumerate() {
                let Some(case) = stream.as_case(whole).filter(|_| run.verdict != Verdict::NotRun)
                else {
                    continue;
                };
                let Some(actual) = stream.actual(whole, run) else { continue };
                indexes.push(index);
                cases.push(case);
                seen.push(Some(Observation::of_output(&actual)));
            }
            let judge = Judge { cases: &cases, programs: &NothingToRun, ..*self };
            let own = judge.judge_runs(seen, None)?.runs;
            if own.iter().all(|it| it.verdict == Verdict::Pass) {
                continue;
            }
            let whole_key = self.key();
            let known =
                whole_key.streams.get(&stream.key_name()).filter(|it| answers::covers(it, &cases));
            let key = known.map_or_else(|| Cow::Owned(answers::learn(&cases, &[])), Cow::Borrowed);
            let marked = judge.mark_answers(&own, Some(&key));
            let results = judge.explain(&own, &marked, &Observations::default(), None).0;
            for (((index, marked), mut result), text) in
                indexes.into_iter().zip(marked).zip(results).zip(own)
            {
                let Some(marked) = marked.filter(|_| !result.passed()) else { continue };
                let (whole, run) = (&self.cases[index], &runs[index]);
                let place = match stream {
                    Stream::Errors => "On standard error".into(),
                    Stream::File(index) => format!("In {}", whole.case.stimulus.writes[index]),
                };
                result.diff.unplaced_input.clear();
                let shown =
                    Elsewhere { title: place.clone(), diff: result.diff, pictures: Vec::new() };
                let (mark, mut slips, mut hints) = (marked.mark, marked.slips, result.hints);
                slips.iter_mut().for_each(|it| it.message = format!("{place}: {}", it.message));
                hints.retain(|it| it.kind != HintKind::SameOutput);
                for hint in &mut hints {
                    let verb = if stream == Stream::Errors { "You printed" } else { "You wrote" };
                    let message = hint.message.replacen("You printed", verb, 1);
                    (hint.message, hint.line) = (format!("{place}: {message}"), None);
                    hint.cause.topic =
                        Some(format!("{} {:?}", stream.key_name(), hint.cause.topic));
                }
                let mut difference = Difference { mark, slips, hints, shown: Some(shown) };
                if let Stream::File(index) = stream {
                    let (name, expected) = (
                        &whole.case.stimulus.writes[index],
                        stream.expected(whole).unwrap_or_default(),
                    );
                    tables::amend(&mut difference, name, &expected, &text.actual.text);
                } else {
                    about_errors(
                        &mut difference,
                        whole,
                        run,
                        &text.actual.text,
                        &key,
                        result.is_fair,
                    );
                }
                found[index].push(difference);
            }
        }
        Ok(found)
    }
}

fn about_errors(
    difference: &mut Difference,
    case: &PreparedCase,
    run: &JudgedRun,
    printed: &str,
    key: &Key,
    is_fair: bool,
) {
    let expected = case.expected.off_screen.stderr.as_deref().unwrap_or_default().trim();
    let wanted = text::quoted(expected.lines().next().unwrap_or_default());
    if printed.trim().is_empty() && !expected.is_empty() {
        let is_on_screen =
            run.actual.text.contains(expected) && !case.expected.output.text.contains(expected);
        let message = match is_on_screen {
            true => format!(
                "Your program prints {wanted} on standard output, and it belongs on standard error."
            ),
            false => format!(
                "Your program prints nothing on standard error, where {wanted} is expected."
            ),
        };
        let hint = Hint::new(HintKind::NoOutput, message).about("stderr");
        (difference.mark, difference.hints) = (Mark::whole(false), vec![hint]);
    } else if key.is_one_text
        && !expected.is_empty()
        && difference.mark.answered() == Answered::Wrong
    {
        // One message, always the same, may well be given in other words.
        difference.mark = Mark::unsure(Doubt::Words);
        let message = format!(
            "Your message on standard error may mean the same, but that is not certain. To be sure, print {wanted}."
        );
        let hint = Hint::new(HintKind::UnsureAnswer, message).about(&text::gist(printed));
        difference.hints.splice(..0, is_fair.then_some(hint));
    }
}

/// A usage message may name the program, and each program has its own name.
pub fn rename_the_program(
    cases: &[PreparedCase],
    runs: &mut [Option<Observation>],
    source: &Source,
) {
    let own = match source.language.is_c_family() {
        true => format!("./{}", files::stem(&source.main)),
        false => files::base_name(&source.main).into(),
    };
    let is_a_name = |word: &&str| match source.language.is_c_family() {
        true => word.starts_with("./") && !word[2..].contains('.'),
        false => source.language.is_source(word),
    };
    for (case, run) in cases.iter().zip(runs).filter_map(|(case, run)| Some((case, run.as_mut()?)))
    {
        if case.case.exit_code.is_none() && !case.case.compares_stderr {
            continue;
        }
        let stderr = case.expected.off_screen.stderr.as_deref().unwrap_or_default();
        let expected = [case.expected.output.text.as_str(), stderr];
        let words = expected.iter().flat_map(|it| it.split_whitespace());
        let name = words.map(|it| it.trim_end_matches(':')).find(is_a_name);
        let Some(name) = name.filter(|_| !expected.iter().any(|it| it.contains(&own))) else {
            continue;
        };
        for printed in [&mut run.stdout, &mut run.stderr] {
            if let Ok(text) = str::from_utf8(printed) {
                *printed = text.replace(&own, name).into();
            }
        }
    }
}
