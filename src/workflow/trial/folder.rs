//! Weaknesses that `validate` reports, and that do not stop a class from being graded.

use std::collections::BTreeMap;

use super::{Trial, named_cases};
use crate::common::digest::Digest;
use crate::common::files::MIB;
use crate::common::{parallel, text};
use crate::model::assignment::{PreparedCase, Stimulus};
use crate::model::evaluation::{CaseResult, Evaluation};
use crate::model::observation::Observation;
use crate::model::source::habits;
use crate::workflow::grader::Grader;

/// So many more lines are offered to a reference that reads past the end of a case.
const SPARE_LINES: usize = 200;
const MOST_CASES_WATCHED: usize = 200;

pub fn examine(trial: &mut Trial, grader: &Grader, cases: &[PreparedCase]) {
    if let Some(model) = &trial.model {
        trial.expect("It stays within half of the limits", tight_limits(cases, model));
    }
    if let Some(source) = grader.package.reference_source() {
        let watched = &cases[..cases.len().min(MOST_CASES_WATCHED)];
        let is_short = parallel::map(watched, |_, case| is_too_short(grader, case));
        let short = named_cases(
            watched.iter().zip(is_short).filter_map(|(case, is_short)| is_short.then_some(case)),
        );
        let fault = short.map(|cases| format!("The reference reads past the end of the input of {cases}, and would use more if it were there. Is a value missing?"));
        // A reference that tests for the end of its input may be given a short one on purpose.
        if habits::looks_for_the_end_of_input(&source.all_text()) || !source.language.is_c_family()
        {
            trial.notes.extend(fault);
        } else {
            trial.expect(
                "Each case has all the input that the reference reads",
                Vec::from_iter(fault),
            );
        }
    }
    let mut seen = BTreeMap::new();
    let twins = cases.iter().filter_map(|PreparedCase { case, .. }| {
        let twin = seen.insert(case.stimulus.add_to(Digest::default()).hex(), &case.name)?;
        Some(format!("{twin} and {} give the program the same input", case.name))
    });
    let rubric = &grader.assignment.rubric;
    // A scored Kattis package repeats cases across its groups, and its samples earn nothing.
    let has_test_groups = rubric.lines.iter().any(|line| line.test_group.is_some());
    if !has_test_groups {
        trial.expect("No two cases are the same", twins.collect());
    }
    let counts = |name: &str| rubric.lines.iter().any(|line| !line.is_style() && line.covers(name));
    let uncounted = cases
        .iter()
        .filter(|it| !counts(&it.case.name))
        .filter(|prepared| !(has_test_groups && prepared.case.name.starts_with("sample/")))
        .map(|it| format!("no rubric line counts the case {}", it.case.name));
    trial.expect("The points add up", rubric.oddities().into_iter().chain(uncounted).collect());
    let has_prompts = grader.assignment.prompts.is_empty()
        || cases.iter().any(|case| !case.expected.output.input_positions.is_empty());
    trial.expect(
        "The prompts are in the expected output",
        Vec::from_iter((!has_prompts).then(|| "no case prints any of `prompts`".into())),
    );
}

/// A program that reads to the end takes all that it is offered. One that is a value short
/// takes a little more, and then prints something else.
fn is_too_short(grader: &Grader, case: &PreparedCase) -> bool {
    let stimulus = &case.case.stimulus;
    let reads_to_the_end =
        |run: &Observation| run.reads.as_ref().is_some_and(|it| it.past_the_end.is_some());
    let Some(usual) = grader.reference.watch(stimulus).filter(reads_to_the_end) else {
        return false;
    };
    ["7\n", "1\n"].iter().any(|line| {
        let input = text::ending_in_newline(stimulus.input.clone()) + &line.repeat(SPARE_LINES);
        let longer = grader.reference.watch(&Stimulus { input, ..stimulus.clone() });
        longer.is_some_and(|run| !reads_to_the_end(&run) && run.stdout != usual.stdout)
    })
}

/// Students' programs are slower than the model, and so are some laptops.
fn tight_limits(cases: &[PreparedCase], model: &Evaluation) -> Vec<String> {
    let tight = |(PreparedCase { limits, .. }, result): (&PreparedCase, &CaseResult)| {
        let CaseResult { name, cpu, memory, .. } = result;
        if *cpu * 2 > limits.cpu {
            return Some(format!(
                "{name} takes {cpu:.2?} of its {:?}: raise `time` in [limits]",
                limits.cpu
            ));
        }
        (memory * 2 > limits.memory).then(|| {
            format!(
                "{name} uses {} of its {} MiB: raise `memory` in [limits]",
                memory / MIB,
                limits.memory / MIB
            )
        })
    };
    cases.iter().zip(&model.cases).filter_map(tight).collect()
}
