//! From a run to a verdict: by its ending, by comparison, and by the assignment's checker.

use std::time::Duration;

use super::checker::{self, Award, Evidence, Request, Response, Ruling, Stake};
use super::{Engine, Prepared, Verdict, build_helper};
use crate::assignment::{Assignment, Helper, Judge};
use crate::compare::hints::ending::{self, Traceback};
use crate::compare::{Comparison, Hint, Prompt, Transcript};
use crate::error::{Result, Trouble};
use crate::files::{self, MIB};
use crate::parallel;
use crate::process::{End, Limit, Limits, Run, Scratch};
use crate::submission::{Program, Stimulus};
use crate::text;

const ACCEPTED: i32 = 42;
const REJECTED: i32 = 43;

/// One case, tried.
pub struct Trial {
    pub verdict: Verdict,
    pub actual: Transcript,
    pub stderr: String,
    pub end: End,
    /// Why it did not end normally.
    pub ending: Option<Hint>,
    pub is_trimmed: bool,
    pub cpu: Duration,
    pub memory: u64,
    /// From the checker.
    pub hints: Vec<Hint>,
    /// Whether the checker decided, so that a difference from the expected output may be no fault.
    pub is_ruled: bool,
}

pub struct Judged {
    pub trials: Vec<Trial>,
    pub awards: Vec<Award>,
}

/// The verdict, and why, for a run that did not end normally.
pub fn ending_of(run: &Run, limits: &Limits) -> Option<(Verdict, Hint)> {
    let stopped = |verdict, limit| Some((verdict, ending::stopped(limit, limits)));
    let stderr = || text::from_printed(&run.stderr);
    match run.end {
        End::Stopped(limit @ (Limit::Memory | Limit::Tasks)) => {
            stopped(Verdict::MemoryLimit, limit)
        }
        End::Stopped(limit @ (Limit::Output | Limit::Disk)) => stopped(Verdict::OutputLimit, limit),
        End::Stopped(limit @ (Limit::Cpu | Limit::Wall(_))) => stopped(Verdict::Timeout, limit),
        End::Crashed(crash) => Some((Verdict::Crash, ending::crashed(crash, &stderr()))),
        End::Exited(0) => None,
        End::Exited(_) => match Traceback::find(&stderr())? {
            traceback if traceback.is_out_of_memory() => {
                stopped(Verdict::MemoryLimit, Limit::Memory)
            }
            traceback => Some((Verdict::Crash, traceback.hint())),
        },
    }
}

impl Trial {
    pub fn not_run() -> Self {
        Self {
            verdict: Verdict::NotRun,
            actual: Transcript::default(),
            stderr: String::new(),
            end: End::Exited(0),
            ending: None,
            is_trimmed: false,
            cpu: Duration::ZERO,
            memory: 0,
            hints: Vec::new(),
            is_ruled: false,
        }
    }

    pub fn of_output(case: &Prepared, actual: Transcript) -> Self {
        let agrees =
            Comparison { expected: &case.expected, actual: &actual, rules: &case.case.rules }
                .agrees();
        Self {
            verdict: if agrees { Verdict::Pass } else { Verdict::WrongOutput },
            actual,
            ..Self::not_run()
        }
    }

    pub fn of_run(case: &Prepared, run: Run, prompts: &[Prompt]) -> Self {
        let actual = Transcript::new(text::from_printed(&run.stdout), prompts);
        let mut trial = match ending_of(&run, &case.limits) {
            Some((verdict, hint)) => {
                Self { verdict, actual, ending: Some(hint), ..Self::not_run() }
            }
            None if run.is_trimmed => {
                Self { verdict: Verdict::WrongOutput, actual, ..Self::not_run() }
            }
            None => Self::of_output(case, actual),
        };
        trial.stderr = text::from_printed(&run.stderr);
        (trial.end, trial.is_trimmed, trial.cpu, trial.memory) =
            (run.end, run.is_trimmed, run.cpu, run.memory);
        trial
    }

    /// As a program with a syntax error does.
    pub fn failed_at_once(&self) -> bool {
        self.end == End::Exited(1) && self.actual.text.is_empty()
    }

    /// Only then may a checker decide the case.
    fn is_open_to_ruling(&self) -> bool {
        matches!(self.verdict, Verdict::Pass | Verdict::WrongOutput) && !self.is_trimmed
    }
}

/// Whatever has the last word on cases, ready to be asked.
pub enum Panel {
    Nobody,
    BuiltIn(fn(&Request) -> Response),
    Checker(Program),
    Validator(Program, Vec<String>),
}

impl Panel {
    pub fn new(assignment: &Assignment) -> Result<Self> {
        Ok(match &assignment.judge {
            None => Self::Nobody,
            Some(Judge::Checker(Helper::BuiltIn(built_in))) => Self::BuiltIn(built_in.checker),
            Some(Judge::Checker(helper)) => Self::Checker(build_helper(helper, "checker")?),
            Some(Judge::Validator(helper, flags)) => {
                Self::Validator(build_helper(helper, "validator")?, flags.clone())
            }
        })
    }
}

impl Engine<'_> {
    pub(super) fn is_whole_assignment(&self, cases: &[Prepared]) -> bool {
        cases.iter().map(|it| &it.case.name).eq(self.assignment.cases.iter().map(|case| &case.name))
    }

    pub(super) fn judge(&self, cases: &[Prepared], mut trials: Vec<Trial>) -> Result<Judged> {
        let scored = self
            .assignment
            .rubric
            .lines
            .iter()
            .filter(|line| line.checker && self.is_whole_assignment(cases));
        let request = Request {
            version: checker::VERSION,
            cases: cases.iter().zip(&trials).map(|(case, trial)| evidence(case, trial)).collect(),
            rubric: scored.map(|line| Stake { id: &line.id, points: line.points }).collect(),
        };
        let response = match &self.panel {
            Panel::Nobody => Response::default(),
            Panel::BuiltIn(check) => check(&request),
            Panel::Checker(program) => ask_checker(program, &request)?,
            Panel::Validator(program, flags) => {
                let open: Vec<&Evidence> =
                    request.cases.iter().filter(|case| case.ended_normally()).collect();
                let cases =
                    parallel::try_map(&open, |_, case| ask_validator(program, flags, case))?;
                Response { cases, ..Response::default() }
            }
        };
        for ruling in response.cases {
            let index = cases.iter().position(|it| it.case.name == ruling.name);
            let trial = &mut trials[index.ok_or_else(|| {
                faulty_checker(format!("it ruled on `{}`, which is no case", ruling.name))
            })?];
            if let Some(passed) = ruling.passed {
                trial.is_ruled = true;
                if trial.is_open_to_ruling() {
                    trial.verdict = if passed { Verdict::Pass } else { Verdict::WrongOutput };
                }
            }
            trial.hints.extend(ruling.hints.into_iter().map(Hint::into_root_cause));
        }
        let has_no_answer =
            |case: &Prepared| case.case.expected.is_none() && self.assignment.reference.is_none();
        match cases.iter().zip(&trials).find(|(case, trial)| {
            has_no_answer(case) && trial.is_open_to_ruling() && !trial.is_ruled
        }) {
            Some((case, _)) => Err(faulty_checker(format!(
                "it did not rule on `{}`, which has no expected output",
                case.case.name
            ))),
            None => Ok(Judged { trials, awards: response.rubric }),
        }
    }
}

fn evidence<'a>(case: &'a Prepared, trial: &'a Trial) -> Evidence<'a> {
    Evidence {
        name: &case.case.name,
        input: &case.case.stimulus.input,
        args: &case.case.stimulus.args,
        expected: &case.expected.text,
        output: &trial.actual.text,
        marks: &trial.actual.marks,
        verdict: trial.verdict,
    }
}

pub fn faulty_checker(how: String) -> Trouble {
    Trouble::new(
        format!("the assignment's checker failed: {how}"),
        "this is no fault of the submission; the instructor has to mend the checker",
    )
}

fn how_it_ended(run: &Run) -> String {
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

fn ask_checker(program: &Program, request: &Request) -> Result<Response> {
    let input =
        serde_json::to_string(request).map_err(|error| faulty_checker(error.to_string()))? + "\n";
    let run = program.run(&Stimulus { input, ..Stimulus::default() }, Limits::TOOL)?;
    if run.end != End::Exited(0) {
        return Err(faulty_checker(how_it_ended(&run)));
    }
    let response: Response =
        serde_json::from_str(&text::from_saved(&run.stdout)).map_err(|error| {
            faulty_checker(format!("its answer is not the JSON that is asked for: {error}"))
        })?;
    match response.version.filter(|&version| version != checker::VERSION) {
        Some(version) => Err(faulty_checker(format!(
            "it speaks version {version}, and we speak {}",
            checker::VERSION
        ))),
        None => Ok(response),
    }
}

/// `validator INPUT ANSWER FEEDBACK/ FLAGS… < OUTPUT`
fn ask_validator(program: &Program, flags: &[String], case: &Evidence) -> Result<Ruling> {
    let feedback = Scratch::new()?;
    let files = [("case.in", case.input), ("case.ans", case.expected)];
    let mut args: Vec<String> = files.iter().map(|&(name, _)| name.into()).collect();
    args.push(format!("{}{}", feedback.path().display(), std::path::MAIN_SEPARATOR));
    args.extend_from_slice(flags);
    let files = files.map(|(name, text)| (name.into(), text.into())).into();
    let run = program.run(&Stimulus { input: case.output.into(), args, files }, Limits::TOOL)?;
    let End::Exited(code @ (ACCEPTED | REJECTED)) = run.end else {
        return Err(faulty_checker(format!(
            "a validator exits with {ACCEPTED} or {REJECTED}, but {}",
            how_it_ended(&run)
        )));
    };
    let message = files::read(&feedback.path().join("teammessage.txt"), MIB).unwrap_or_default();
    let message = text::from_saved(&message);
    let hint = (!message.trim().is_empty())
        .then(|| Hint::new("checker", text::clipped(message.trim(), 1000)));
    Ok(Ruling {
        name: case.name.into(),
        passed: Some(code == ACCEPTED),
        hints: hint.into_iter().collect(),
    })
}
