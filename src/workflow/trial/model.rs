//! The reference takes the road that a submission takes, and has to earn full marks.

use super::Trial;
use super::saved_files::has_typing;
use crate::common::error::Result;
use crate::common::{parallel, text};
use crate::model::assignment::{Aspect, PreparedCase};
use crate::model::evaluation::{CaseResult, Evaluation, HintKind, LineScore, Verdict};
use crate::model::observation::Observations;
use crate::model::source::Submission;
use crate::system::process::Protection;
use crate::workflow::grader::{Grader, Options};

const CLAIM: &str = "The reference passes its own cases";

pub fn try_model(
    trial: &mut Trial,
    grader: &Grader,
    cases: &[PreparedCase],
    solution: Option<&Submission>,
) -> Result<()> {
    let source = grader.package.reference_source().cloned().map(Submission::Source);
    let program = solution.cloned().or(source);
    let model = match (&program, &grader.package.reference) {
        (Some(program), _) => grader.grade(program.clone(), cases)?.0,
        // No submission to `grade` is an executable, so there is no road to try.
        (None, Some(_)) if grader.assignment.has_interactor => {
            grader.evaluate_program(grader.reference.program()?, None, cases)?
        }
        (None, Some(_)) => {
            let runs =
                parallel::try_map(cases, |_, it| grader.reference.run(&[], &it.case.stimulus))?;
            grader.judge(cases).evaluate(Observations::of_runs(runs), None)?
        }
        (None, None) => return Ok(()),
    };
    let is_memory = |line: &&LineScore| {
        grader
            .assignment
            .rubric
            .lines
            .iter()
            .any(|it| it.id == line.id && it.judge == Some(Aspect::Memory))
    };
    let mut failures = failures(grader, cases, &model);
    if is_full(&model) {
        trial.expect(CLAIM, failures);
    } else {
        let only_contained =
            program.map(|it| is_full_outside_the_sandbox(grader, cases, it)).transpose()?;
        if only_contained == Some(true) {
            failures = vec![in_the_sandbox(&model, &failures)];
        }
        let short = model.scorecard.lines.iter().filter(|line| is_short(line) && model.passed);
        failures.extend(short.map(|line| {
            let cure = match line.reasons.first() {
                Some(why) if is_memory(&line) => format!("{why} Mend the reference."),
                _ => "Mend the checker.".into(),
            };
            format!(
                "The reference passes every case but does not earn all of `{}`. {cure}",
                line.id
            )
        }));
        trial.require(CLAIM, failures);
    }

    for line in
        model.scorecard.lines.iter().filter(|it| it.is_style && it.counts() && !it.is_full())
    {
        trial.notes.push(format!(
            "As a submission, the reference would lose style points on `{}`: {}",
            line.id, line.reasons[0]
        ));
    }
    let unchecked = model
        .scorecard
        .unassessed()
        .filter(|line| !line.is_style && grader.assignment.withheld_cases == 0);
    trial.notes.extend(unchecked.filter(is_memory).map(|line| {
        format!(
            "For a program like the reference, `{}` needs a person. {}",
            line.id, line.reasons[0]
        )
    }));
    let says_it_failed =
        |case: &CaseResult| case.hints.iter().any(|hint| hint.kind == HintKind::ExitCode);
    if model.cases.len() > 1 && model.cases.iter().all(says_it_failed) {
        trial.notes.push("The reference ends with an exit code other than 0 in every case. Is a file or an argument missing?".into());
    }
    trial.model = Some(model);
    Ok(())
}

/// A reference need not earn a bonus, nor style.
fn is_short(line: &LineScore) -> bool {
    line.is_for_behaviour() && !line.bonus && line.counts() && !line.is_full()
}

fn is_full(model: &Evaluation) -> bool {
    !model.scorecard.lines.iter().any(is_short)
}

fn is_full_outside_the_sandbox(
    grader: &Grader,
    cases: &[PreparedCase],
    program: Submission,
) -> Result<bool> {
    if matches!(grader.options.builder.protection, Protection::None) {
        return Ok(false);
    }
    Ok(is_full(&Grader::new(grader.package, Options::plain())?.grade(program, cases)?.0))
}

fn in_the_sandbox(model: &Evaluation, failures: &[String]) -> String {
    let said = model.cases.iter().find(|case| !case.passed()).map_or("", |case| case.stderr.trim());
    format!(
        "The reference works here, but not in the sandbox, where submissions run. {} {}\n  \
         A program there sees only its own files, each case's `files` and its language's installation, and cannot trace another. \
         Change the assignment to need no more, or give --no-sandbox if you trust the class.",
        failures.first().map_or("", String::as_str),
        text::clipped(said, 400)
    )
}

fn failures(grader: &Grader, cases: &[PreparedCase], model: &Evaluation) -> Vec<String> {
    if let Some(message) = &model.build_error {
        return vec![format!(
            "The reference does not build as a submission: {}",
            text::clipped(message.trim(), 600)
        )];
    }
    let failed = cases.iter().zip(&model.cases).filter(|(_, result)| !result.passed());
    let describe = |(case, result): (&PreparedCase, &CaseResult)| {
        let why = result.hints.first().map_or(result.verdict.in_words(), |hint| &hint.message);
        let input = &case.case.stimulus.input;
        let is_transcript = || {
            let printed = grader.reference.answer(&case.case.stimulus).unwrap_or_default();
            has_typing(case)
                .is_some_and(|without| without.split_whitespace().eq(printed.split_whitespace()))
        };
        let cure = match result.verdict {
            Verdict::Timeout | Verdict::MemoryLimit | Verdict::OutputLimit => {
                "Raise [limits], or mend the reference."
            }
            _ if case.case.expected.is_none() => "Mend the reference.",
            _ if is_transcript() => {
                "Its expected output is a console's transcript, typing and all: delete that file, and the reference will give it."
            }
            _ if !input.is_empty() && !input.ends_with('\n') => {
                "Its input has no final newline: add one, or mend the reference or the expected output."
            }
            _ => "Mend the reference or the expected output.",
        };
        format!("The reference fails the case {}: {why} {cure}", result.name)
    };
    failed.take(20).map(describe).collect()
}
