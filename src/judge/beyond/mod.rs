//! What a case asks beyond the text on the screen: an exit code, standard error, files, a call's
//! value, a dialogue, or the same random numbers.

mod calls;
mod data;
mod dialogue;
pub mod drivers;
mod pictures;
mod streams;
mod tables;
#[cfg(test)]
mod tests;

pub use self::data::is_text;
use self::streams::Stream;
pub use self::streams::{answers_in_file, learn, rename_the_program};
use super::Judge;
use super::answers::slips::Slip;
use super::answers::{Attempt, Doubt, Fault, FaultKind, Mark};
use super::compare::{Comparison, Explanation};
use super::fair::Marked;
use super::verdict::JudgedRun;
use crate::common::error::Result;
use crate::model::assignment::key::{Form, Key};
use crate::model::assignment::{PreparedCase, Rubric, Rules};
use crate::model::evaluation::{
    Answered, CaseResult, Diff, Elsewhere, Hint, HintKind, Scorecard, Verdict,
};
use crate::model::observation::End;
use crate::model::source::{Source, habits};

/// One thing that is not as expected.
struct Difference {
    mark: Mark,
    slips: Vec<Slip>,
    hints: Vec<Hint>,
    shown: Option<Elsewhere>,
}

impl Difference {
    fn wrong(hint: Hint) -> Self {
        Self { mark: Mark::whole(false), slips: Vec::new(), hints: vec![hint], shown: None }
    }
}

/// Settles a case that no comparison can: a call that does not fit, or a dialogue.
pub fn rule(case: &PreparedCase, run: &mut JudgedRun, source: Option<&Source>) {
    if let Some(why) = &run.notes.unfit {
        let hint = calls::unfit(why, case.case.stimulus.call.is_some(), source);
        (run.verdict, run.ending, run.is_ruled) = (Verdict::Crash, Some(hint), true);
    } else if case.case.stimulus.is_dialogue && run.verdict != Verdict::NotRun {
        dialogue::rule(run);
    }
}

/// For a case that [`rule`] has settled.
pub fn explain(case: &PreparedCase, run: &JudgedRun) -> Option<Explanation> {
    let (diff, hints) = match &run.notes.unfit {
        Some(_) => (Diff::default(), run.ending.iter().cloned().collect()),
        None if case.case.stimulus.is_dialogue => dialogue::explain(run),
        None => return None,
    };
    Some(Explanation {
        diff,
        hints,
        later: Vec::new(),
        differing_lines: 0,
        reads: Default::default(),
    })
}

/// The mark that the text alone would get, in the light of the rest of the case.
pub fn amended(mark: Mark, attempt: Attempt, run: &JudgedRun, key: &Key) -> Mark {
    let PreparedCase { case, expected, .. } = attempt.case;
    let comparison =
        Comparison { expected: &expected.output, actual: &run.actual, rules: &case.rules };
    // A call has given its result only once it has returned.
    if comparison.forbidden().is_some() || (case.stimulus.call.is_some() && run.ending.is_some()) {
        return Mark::whole(false);
    }
    // The answer is elsewhere, and `Saved.` is only wording.
    let is_fixed = key.of(attempt.case).is_one_text
        || (key.writers_print_alike && !case.stimulus.writes.is_empty());
    if case.looks_off_screen() && (is_fixed || expected.output.text.trim().is_empty()) {
        return Mark::whole(!matches!(run.end, End::Stopped(_)));
    }
    calls::amended(with_standard_error(mark, attempt, run), attempt, run)
}

/// On a terminal, a message on standard error looks just like one on standard output.
fn with_standard_error(mark: Mark, attempt: Attempt, run: &JudgedRun) -> Mark {
    let PreparedCase { case, expected, .. } = attempt.case;
    let may_be_there = |fault: &Fault| {
        let wanted = fault.expected.clone().and_then(|place| expected.output.text.get(place));
        let is_a_message = fault.form.is_some_and(Form::is_a_message);
        fault.printed.is_none()
            && wanted.is_some_and(|wanted| is_a_message || run.stderr.contains(wanted))
    };
    let has_spoken = !run.stderr.trim().is_empty() && run.ending.is_none() && !case.compares_stderr;
    match mark.faults.first() {
        Some(first) if has_spoken && mark.faults.iter().all(may_be_there) => Mark {
            faults: vec![Fault {
                kind: FaultKind::Unsure(Doubt::OnStandardError),
                ..first.clone()
            }],
            credit_at_best: 1.0,
            ..mark
        },
        _ => mark,
    }
}

pub fn agrees(case: &PreparedCase, run: &JudgedRun) -> bool {
    agrees_under(case, run, &case.case.rules)
}

pub fn agrees_under(case: &PreparedCase, run: &JudgedRun, rules: &Rules) -> bool {
    plain_differences(case, run, rules).is_empty()
        && Stream::all_of(case).all(|stream| stream.agrees(case, run, rules))
}

/// Those that are simply wrong, with no wording to tell from an answer.
fn plain_differences(case: &PreparedCase, run: &JudgedRun, rules: &Rules) -> Vec<Difference> {
    let mut found = data::differences(case, run, rules);
    found.extend(calls::wrong_value(case, run).map(Difference::wrong));
    if let (Some(wanted), End::Exited(code), None) = (case.case.exit_code, run.end, &run.ending)
        && !wanted.takes(code)
    {
        let message = format!(
            "Your program ended with exit code {code}, and this case needs {}.",
            wanted.describe()
        );
        found.push(Difference::wrong(
            Hint::new(HintKind::WrongExitCode, message).about(&wanted.describe()),
        ));
    }
    found
}

impl Judge<'_> {
    /// Adds all of that to what the screen has shown. Gives the names of the cases that are unsure
    /// because the program drew other random numbers.
    pub(super) fn look_beyond(
        &self,
        runs: &mut [JudgedRun],
        marked: &mut [Option<Marked>],
        results: &mut [CaseResult],
        source: Option<&Source>,
    ) -> Result<Vec<String>> {
        let (of_streams, mut other_draws) = (self.judge_streams(runs)?, Vec::new());
        let all = self.cases.iter().zip(runs).zip(marked).zip(results).zip(of_streams);
        for ((((case, run), marked), result), of_streams) in all {
            let Some(marked) = marked.as_mut().filter(|_| run.notes.unfit.is_none()) else {
                continue;
            };
            // What a crash left undone is its consequence.
            let is_worth_saying = run.ending.is_none();
            let mut found = plain_differences(case, run, &case.case.rules);
            found.extend(of_streams);
            found.sort_by_key(|it| it.mark.answered());
            let mut at = 0;
            for Difference { mark, slips, hints, shown } in found {
                if run.verdict == Verdict::Pass {
                    (run.verdict, result.verdict) = (Verdict::WrongOutput, Verdict::WrongOutput);
                    result.hints.retain(|it| it.kind != HintKind::ExitCode);
                    result.diff.unplaced_input =
                        super::compare::diff::typing(&case.case.stimulus.input);
                }
                if is_worth_saying {
                    let is_the_cause =
                        hints.first().is_some_and(|it| it.kind == HintKind::ReturnValue);
                    result.hints.retain(|_| !is_the_cause);
                    let leads = marked.mark.answered() > mark.answered() || at > 0;
                    at = at.min(result.hints.len());
                    let place = if leads { at } else { result.hints.len() };
                    at += if leads { hints.len() } else { 0 };
                    result.hints.splice(place..place, hints);
                    result.elsewhere.extend(shown);
                }
                marked.mark.join(mark);
                marked.slips.extend(slips);
            }
            if let Some(hint) = drew_otherwise(case, run, source)
                .filter(|_| marked.mark.answered() != Answered::Right)
            {
                (marked.mark, result.hints) = (Mark::unsure(Doubt::Rival), vec![hint]);
                other_draws.push(result.name.clone());
            }
            result.answer = result.answer.map(|_| marked.mark.answered());
        }
        Ok(other_draws)
    }
}

fn drew_otherwise(case: &PreparedCase, run: &JudgedRun, source: Option<&Source>) -> Option<Hint> {
    (run.verdict == Verdict::WrongOutput).then_some(())?;
    let in_words = |draws: &str| draws.rsplit_once(" #").map_or(draws, |it| it.0).to_owned();
    let wanted = case.expected.off_screen.notes.draws.as_deref();
    let is_seeded = wanted.is_some() || case.case.stimulus.seed.is_some();
    let may_draw_unseen = || {
        !run.actual.text.trim().is_empty()
            && source.is_some_and(|source| habits::may_draw_unseen(&source.all_text()))
    };
    let own = match run.notes.draws.as_deref() {
        Some(draws) if wanted.is_some_and(|wanted| wanted != draws) => in_words(draws),
        None if is_seeded && may_draw_unseen() => "of another kind".into(),
        _ => return None,
    };
    let message = format!(
        "Your program's output cannot be checked, since it makes other random calls. Yours are {own}. To be sure, make {}, in the order that the assignment gives.",
        wanted.map_or("the usual ones".into(), in_words)
    );
    let topic = run.notes.draws.as_deref().map(|it| crate::common::text::gist(&in_words(it)));
    Some(
        Hint::new(HintKind::UnsureAnswer, message)
            .about(&format!("draws {topic:?}"))
            .into_root_cause(),
    )
}

/// A line that goes by answers has its own doubt. Any other that such a case fails gets one here.
pub fn doubt_exact_lines(rubric: &Rubric, other_draws: &[String], scorecard: &mut Scorecard) {
    for (line, score) in rubric.lines.iter().zip(&mut scorecard.lines) {
        let is_touched = line.judge.is_none()
            && !line.is_style()
            && other_draws.iter().any(|it| line.covers(it));
        if is_touched && !score.is_full() {
            score.doubt.get_or_insert("The program makes other random calls than the reference, so its output cannot be checked.".into());
        }
    }
}
