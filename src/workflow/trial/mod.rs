//! The assignment is tried before the class is.

mod answers;
mod chance;
mod empty;
mod folder;
pub mod line_ends;
mod model;
mod saved_files;

use std::time::Instant;

use miette::Diagnostic;

use super::authoring::prompts;
use crate::common::error::{Error, Result};
use crate::common::text;
use crate::model::assignment::PreparedCase;
use crate::model::evaluation::Evaluation;
use crate::model::source::Submission;
use crate::workflow::grader::Grader;

const MOST_FAULTS_NAMED: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// What has to hold before anyone is graded.
    BeforeGrading,
    /// All that `validate` looks for.
    Thorough,
}

/// What was checked, and each way in which it does not hold, with its cure.
pub struct Check {
    pub claim: &'static str,
    pub faults: Vec<String>,
    /// Whether a fault here makes grades wrong. Any other is a warning, except to `validate`.
    is_essential: bool,
}

#[derive(Default)]
pub struct Trial {
    pub checks: Vec<Check>,
    /// What may well be meant.
    pub notes: Vec<String>,
    /// The reference's own result.
    pub model: Option<Evaluation>,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("the assignment would give wrong grades, so it was not used:\n  {}", .0.join("\n  "))]
#[diagnostic(help("mend that first; `difftester validate` lists all that it finds"))]
pub struct Unsound(pub Vec<String>);

impl Trial {
    /// `solution` is a right program to try in place of the reference.
    pub fn of(
        grader: &Grader,
        cases: &[PreparedCase],
        solution: Option<&Submission>,
        depth: Depth,
    ) -> Result<Self> {
        let (mut trial, started) = (Self::default(), Instant::now());
        trial.notes.clone_from(&grader.assignment.unfollowed);
        model::try_model(&mut trial, grader, cases, solution)?;
        chance::try_repeating(&mut trial, grader, cases, depth, started)?;
        empty::try_empty_program(&mut trial, grader, cases)?;
        answers::examine(&mut trial, grader, cases);
        saved_files::examine(&mut trial, grader, cases, depth);
        line_ends::examine(&mut trial, grader);
        if depth == Depth::Thorough {
            answers::rehearse(&mut trial, grader, cases);
            folder::examine(&mut trial, grader, cases);
            trial.notes.extend(prompts::advice(grader, cases));
        }
        Ok(trial)
    }

    pub fn of_error(error: Error) -> Self {
        let mut trial = Self::default();
        trial.require("The reference and the checker run", vec![error.to_string()]);
        trial
    }

    fn require(&mut self, claim: &'static str, faults: Vec<String>) {
        self.checks.push(Check { claim, faults, is_essential: true });
    }

    fn expect(&mut self, claim: &'static str, faults: Vec<String>) {
        self.checks.push(Check { claim, faults, is_essential: false });
    }

    /// Refuses an assignment that would give wrong grades. Gives the lesser doubts.
    pub fn into_warnings(self) -> Result<Vec<String>, Unsound> {
        let (essential, lesser): (Vec<Check>, Vec<Check>) =
            self.checks.into_iter().partition(|it| it.is_essential);
        let first_faults = |check: Check| check.faults.into_iter().take(MOST_FAULTS_NAMED);
        // A later check may name the cause of an earlier one's fault, as chance does.
        match essential.into_iter().rfind(|check| !check.faults.is_empty()) {
            Some(check) => Err(Unsound(first_faults(check).collect())),
            None => Ok(lesser.into_iter().flat_map(first_faults).chain(self.notes).collect()),
        }
    }
}

/// "the case a" or "the cases a, b and c"
fn named_cases<'a>(cases: impl Iterator<Item = &'a PreparedCase>) -> Option<String> {
    let names: Vec<&str> = cases.map(|it| it.case.name.as_str()).collect();
    (!names.is_empty()).then(|| {
        format!("the case{} {}", if names.len() > 1 { "s" } else { "" }, text::some_of(&names))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::common::files::Files;
    use crate::load::package::Package;
    use crate::workflow::grader::Options;

    proptest! {
        #![proptest_config(crate::common::seeded())]

        #[test]
        fn an_assignment_is_used_exactly_when_an_empty_program_loses_points_in_it(
            outputs in prop::collection::vec("((Sum|N: |Bye) ?[0-9]?\n){0,2}", 1..4),
            only in prop::sample::select(vec!["{any}", "Sum{any}", "{number}", "Bye"]),
            is_of_a_line: bool,
        ) {
            let config = match is_of_a_line {
                true => format!("rubric = [{{ id = 'a', points = 1, compare = {{ only = ['{only}'] }} }}]"),
                false => format!("compare = {{ only = ['{only}'] }}"),
            };
            let mut files = Files::from([("assignment.toml".into(), config.into_bytes())]);
            for (index, output) in outputs.iter().enumerate() {
                files.extend([(format!("{index}.in"), Vec::new()), (format!("{index}.out"), output.clone().into())]);
            }
            let package = Package::in_memory(files).unwrap();
            let grader = Grader::new(&package, Options::plain()).unwrap();
            let trial = Trial::of(&grader, &grader.prepare_cases(None).unwrap(), None, Depth::BeforeGrading);
            let is_compared = |line: &str| match only {
                "Sum{any}" => line.starts_with("Sum"),
                "Bye" => line.trim_end() == "Bye",
                other => other == "{any}",
            };
            prop_assert_eq!(trial.unwrap().into_warnings().is_ok(), outputs.iter().flat_map(|it| it.lines()).any(is_compared));
        }
    }
}
