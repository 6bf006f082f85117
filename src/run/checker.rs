//! Asks the assignment's checker or validator.

use std::collections::BTreeMap;

use crate::common::error::Result;
use crate::common::files::MIB;
use crate::common::{parallel, text};
use crate::model::assignment::Stimulus;
use crate::model::checker;
use crate::model::checker::{CaseRuling, CaseToCheck, Fault, Request, Response};
use crate::model::evaluation::{Hint, HintKind};
use crate::model::observation::{End, Limits, Observation, ValidatorNotes};
use crate::run::Program;
use crate::system::disk;
use crate::system::process::Scratch;

const ACCEPTED: i32 = 42;
const REJECTED: i32 = 43;

/// Whatever has the last word on cases, ready to be asked.
pub enum Checker {
    None,
    BuiltIn(fn(&Request) -> Response),
    Program(Program),
    Validator(Validator),
    /// It has had its say while the program ran.
    Interactor(Validator),
}

/// A program that follows the Kattis convention.
pub struct Validator {
    pub program: Program,
    pub flags: Vec<String>,
    /// In place of those, by the case's name.
    pub flags_of_cases: BTreeMap<String, Vec<String>>,
}

impl Checker {
    pub fn ask(&self, request: &Request) -> Result<Response> {
        match self {
            Self::None | Self::Interactor(_) => Ok(Response::default()),
            Self::BuiltIn(check) => Ok(check(request)),
            Self::Program(program) => ask_checker(program, request),
            Self::Validator(validator) => {
                let open: Vec<_> = request.cases.iter().filter(|it| it.ended_normally()).collect();
                let cases = parallel::try_map(&open, |_, case| ask_validator(validator, case))?;
                Ok(Response { cases, ..Response::default() })
            }
        }
    }
}

fn ask_checker(program: &Program, request: &Request) -> Result<Response> {
    let input = serde_json::to_string(request).expect("a request has only text for keys") + "\n";
    let run = program.run(&Stimulus { input, ..Stimulus::default() }, Limits::TOOL)?;
    if run.end != End::Exited(0) {
        return Err(Fault::EndedBadly(how_it_ended(&run)).into());
    }
    let response: Response =
        serde_json::from_str(&text::from_saved(&run.stdout)).map_err(Fault::BadJson)?;
    match response.version.filter(|&version| version != checker::VERSION) {
        Some(version) => Err(Fault::OtherVersion(version).into()),
        None => Ok(response),
    }
}

impl Validator {
    /// `validator INPUT ANSWER FEEDBACK/ FLAGS…`
    pub(super) fn stimulus(
        &self,
        case: &str,
        input: &str,
        answer: &str,
        feedback: &Scratch,
    ) -> Stimulus {
        let files = [("case.in", input), ("case.ans", answer)];
        let mut args: Vec<String> = files.iter().map(|&(name, _)| name.into()).collect();
        args.push(format!("{}{}", feedback.path().display(), std::path::MAIN_SEPARATOR));
        args.extend_from_slice(self.flags_of_cases.get(case).unwrap_or(&self.flags));
        let files = files.map(|(name, text)| (name.into(), text.into())).into();
        Stimulus { args, files, ..Stimulus::default() }
    }
}

/// Whether the validator accepts, and its message for the student.
pub(super) fn ruling_of(run: &Observation, feedback: &Scratch) -> Result<(bool, String)> {
    let End::Exited(code @ (ACCEPTED | REJECTED)) = run.end else {
        return Err(Fault::NoValidatorCode(how_it_ended(run)).into());
    };
    Ok((code == ACCEPTED, feedback_file(feedback, "teammessage.txt").unwrap_or_default()))
}

pub(super) fn notes_in(feedback: &Scratch) -> ValidatorNotes {
    ValidatorNotes {
        judge_message: feedback_file(feedback, "judgemessage.txt").filter(|text| !text.is_empty()),
        score: feedback_file(feedback, "score.txt"),
        score_multiplier: feedback_file(feedback, "score_multiplier.txt"),
    }
}

/// The start of a file that the validator wrote, if it did.
fn feedback_file(feedback: &Scratch, name: &str) -> Option<String> {
    let bytes = disk::read(&feedback.path().join(name), 16 * MIB).ok()?;
    Some(text::clipped(text::from_saved(&bytes).trim(), 1000).into())
}

fn ask_validator(validator: &Validator, case: &CaseToCheck) -> Result<CaseRuling> {
    let feedback = Scratch::new()?;
    let given = validator.stimulus(case.name, case.input, case.expected, &feedback);
    let run =
        validator.program.run(&Stimulus { input: case.output.into(), ..given }, Limits::TOOL)?;
    let (accepts, message) = ruling_of(&run, &feedback)?;
    let hint = (!message.is_empty()).then(|| Hint::new(HintKind::named("checker"), message));
    Ok(CaseRuling {
        name: case.name.into(),
        passed: Some(accepts),
        hints: hint.into_iter().collect(),
        validator_notes: notes_in(&feedback),
    })
}

fn how_it_ended(run: &Observation) -> String {
    let stderr = text::from_printed(&run.stderr);
    let last_words: Vec<&str> = stderr.lines().rev().take(6).collect();
    let last_words: Vec<&str> = last_words.into_iter().rev().collect();
    let end = match run.end {
        End::Exited(code) => format!("it exited with code {code}"),
        End::Crashed(_) => "it crashed".into(),
        End::Stopped(_) => "it ran past its limits".into(),
    };
    format!("{end}\n{}", text::clipped(&last_words.join("\n"), 1000)).trim_end().into()
}
