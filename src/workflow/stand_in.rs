//! A program of ours that is certainly right: it prints what it is given. If that cannot run
//! in some language, no student's program in that language has had a fair try.

use std::collections::BTreeMap;
use std::sync::Mutex;

use miette::Diagnostic;

use crate::common::error::Result;
use crate::common::text;
use crate::model::assignment::Stimulus;
use crate::model::language::{Kind, Language};
use crate::model::observation::{End, Limit, Limits};
use crate::model::source::{Source, Submission};
use crate::run::build::{Builder, Built, Purpose};
use crate::system::process::Protection;
const TEXT: &str = "right\n";

#[derive(Default)]
pub struct StandIns(Mutex<BTreeMap<String, Result<()>>>);

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum StandInError {
    #[error("a right {language} program works here, but not in the sandbox: {how}")]
    #[diagnostic(help(
        "a program there sees only its own files and its language's. Change the assignment's `[language.{language}]`, or do without the sandbox"
    ))]
    OnlyOutsideTheSandbox { language: String, how: String },
    #[error("even the smallest {language} program does not keep within the assignment's limits")]
    #[diagnostic(help("raise `time` or `memory` in [limits]"))]
    LimitsTooTight { language: String },
    #[error("even a right {language} program does not run here: {how}")]
    #[diagnostic(help("check its installation; `difftester doctor` says which one is used"))]
    Broken { language: String, how: String },
}

enum Failure {
    PastALimit,
    Other(String),
}

impl StandIns {
    pub fn try_once(
        &self,
        language: &Language,
        builder: &Builder,
        purpose: &Purpose,
        limits: Limits,
    ) -> Result<()> {
        let mut tried = self.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        tried
            .entry(language.name.clone())
            .or_insert_with(|| try_anew(language, builder, purpose, limits))
            .clone()
    }
}

fn try_anew(
    language: &Language,
    builder: &Builder,
    purpose: &Purpose,
    limits: Limits,
) -> Result<()> {
    let Some(program) = program(language, true).map(Submission::Source) else { return Ok(()) };
    let name = language.name.clone();
    let how = match failure(&program, builder, purpose, limits)? {
        None => return Ok(()),
        Some(Failure::PastALimit) => {
            return Err(StandInError::LimitsTooTight { language: name }.into());
        }
        Some(Failure::Other(how)) => text::clipped(how.trim(), 600).into(),
    };
    let is_contained = !matches!(builder.protection, Protection::None);
    if is_contained
        && failure(&program, &Builder::trusting(builder.workload), purpose, limits)?.is_none()
    {
        return Err(StandInError::OnlyOutsideTheSandbox { language: name, how }.into());
    }
    // An instructor's own commands may want more of a program than ours has, such as a Makefile.
    if language.is_customised() {
        Ok(())
    } else {
        Err(StandInError::Broken { language: name, how }.into())
    }
}

fn failure(
    program: &Submission,
    builder: &Builder,
    purpose: &Purpose,
    limits: Limits,
) -> Result<Option<Failure>> {
    let program = match builder.build(program, purpose)? {
        Built::Program(program) => program,
        Built::Failed(message) => return Ok(Some(Failure::Other(message))),
    };
    let run = program.run(&Stimulus { input: TEXT.into(), ..Stimulus::default() }, limits)?;
    Ok(match run.end {
        End::Exited(_) if text::from_printed(&run.stdout).contains(TEXT) => None,
        End::Stopped(Limit::Cpu | Limit::Memory) => Some(Failure::PastALimit),
        _ => {
            Some(Failure::Other(format!("it prints nothing. {}", text::from_printed(&run.stderr))))
        }
    })
}

/// One that copies its input to its output, or else one that does nothing.
pub fn program(language: &Language, copies: bool) -> Option<Source> {
    let (name, frame, body) = match language.kind {
        Kind::C => (
            "main.c",
            "#include <stdio.h>\nint main(void) {\n@\nreturn 0;\n}\n",
            "int c;\nwhile ((c = getchar()) != EOF) { putchar(c); }",
        ),
        Kind::Cpp => (
            "main.cpp",
            "#include <iostream>\nint main() {\n@\nreturn 0;\n}\n",
            "std::cout << std::cin.rdbuf();",
        ),
        Kind::Python => ("main.py", "pass\n@\n", "print(input())"),
        Kind::Java => (
            "Main.java",
            "public class Main {\npublic static void main(String[] args) {\n@\n}\n}\n",
            "System.out.println(new java.util.Scanner(System.in).nextLine());",
        ),
        Kind::Rust => (
            "main.rs",
            "fn main() {\n@\n}\n",
            "std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap();",
        ),
        Kind::Added => return None,
    };
    Some(Source::of_one_file(
        language,
        name,
        frame.replace('@', if copies { body } else { "" }).into(),
    ))
}
