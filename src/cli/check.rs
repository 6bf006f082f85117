use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::output::{self};
use super::{Exit, detect, watch};
use crate::common::error::Result;
use crate::common::text::{counted, shell_word};
use crate::load::package::Package;
use crate::load::submission;
use crate::model::assignment::PreparedCase;
use crate::model::evaluation::{Counterexample, Evaluation};
use crate::model::source::Submission;
use crate::report::Format;
use crate::report::terminal::Setting;
use crate::run::build::{Builder, Built, Workload};
use crate::system::process::Protection;
use crate::workflow::explore::Explorer;
use crate::workflow::grader::{self, Grader, Options};
use crate::workflow::time_limit::open_with_time_limit;
use crate::{decide, report};

const EXAMPLES: &str = "\
Examples:
  difftester check rocketship.py
  difftester check -a tables lab6.cpp --watch
  difftester check -a toothpicks prog1jdoe.zip --explore 100
  difftester check -a rocketship -- node rocket.js";

/// Check a program: what to fix, and the score
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A built-in name, a folder or a zip [default: told from the program]
    #[arg(short, long)]
    assignment: Option<PathBuf>,
    /// A source file, a folder, a zip or an executable
    #[arg(required_unless_present = "command")]
    pub submission: Option<PathBuf>,
    /// Or any other command
    #[arg(last = true, conflicts_with = "submission", requires = "assignment")]
    pub command: Vec<OsString>,
    /// Run this case alone, and show all of its diff
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// How to report
    #[arg(long, default_value = "text")]
    pub format: Format,
    /// Processor time for each case [default: the assignment's]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Programs to run at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Check again at every save
    #[arg(long)]
    watch: bool,
    /// Also try N generated inputs, and shrink one that fails
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    explore: Option<u32>,
    /// Repeat an earlier --explore
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Contain the program while it is built and run (Linux)
    #[arg(long)]
    sandbox: bool,
    /// Where there is no sandbox, run it as this unprivileged user instead (needs root)
    #[arg(long, value_name = "USER", requires = "sandbox", conflicts_with = "explore")]
    fallback_user: Option<String>,
}

fn seconds(text: &str) -> std::result::Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("give a number of seconds above 0, up to 3600".into())
}

pub fn run(args: &Args) -> Result<Exit> {
    crate::common::parallel::set_jobs(args.jobs);
    let package = match (&args.assignment, &args.submission) {
        (Some(named), _) => open_with_time_limit(named)?,
        (None, path) => {
            let (package, clue) = detect::detect(path.as_deref().expect("a command needs -a"))?;
            output::note(&format!(
                "checking this as {}, by {clue}; -a chooses another",
                package.assignment.name
            ));
            package
        }
    };
    let workload = if args.watch { Workload::ManyEdits } else { Workload::OneProgram };
    let builder = Builder { protection: args.protection(&package)?, workload };
    let grader =
        Grader::new(&package, Options { builder, timeout: args.timeout, ..Options::plain() })?;
    let cases = grader.prepare_cases(args.case.as_deref())?;
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..100_000));
    let check = || args.check(&grader, &cases, seed);
    if args.watch {
        return watch::run(args, &package.assignment.languages, check);
    }
    let (evaluation, setting) = match check() {
        // With no results, Gradescope would tell the student only that the autograder failed.
        Err(error)
            if args.format == Format::Gradescope && submission::is_about_the_upload(&error) =>
        {
            return output::print(&report::gradescope::of_unusable_upload(&error))
                .map(|()| Exit::Failures);
        }
        checked => checked?,
    };
    output::print(&args.format.render(&evaluation, &setting))?;
    Ok(Exit::by(evaluation.passed && evaluation.counterexample.is_none()))
}

/// Says what is weaker about the sandbox here, if anything is.
pub fn sandbox(package: &Package, more_secrets: Vec<PathBuf>) -> Result<Protection> {
    let protection = grader::sandbox(package, more_secrets)?;
    for weakness in protection.weaknesses() {
        output::note(&format!("the sandbox is weaker here: {weakness}"));
    }
    Ok(protection)
}

impl Args {
    fn protection(&self, package: &Package) -> Result<Protection> {
        if !self.sandbox {
            return Ok(Protection::None);
        }
        sandbox(package, Vec::new()).or_else(|missing| {
            let user = self.fallback_user.as_ref().ok_or_else(|| missing.clone())?;
            output::note(&format!("{}; the program runs as {user} instead", missing.cause()));
            Protection::user(user)
        })
    }

    fn check(
        &self,
        grader: &Grader,
        cases: &[PreparedCase],
        seed: u64,
    ) -> Result<(Evaluation, Setting)> {
        let assignment = grader.assignment;
        let submission = match &self.submission {
            Some(path) => submission::open(path, &assignment.languages, &assignment.clues)?,
            None => Submission::Command(self.command.clone()),
        };
        let count = self.explore.unwrap_or(0) as usize;
        let explorer = (count > 0).then(|| Explorer::new(grader)).transpose()?;
        let (evaluation, built) = grader.grade(submission.clone(), cases)?;
        let mut evaluation = decide::for_student(evaluation);
        let mut setting = Setting {
            width: output::width(),
            command: Some(self.command_line()),
            news: Vec::new(),
            explore_count: count,
        };
        if let (Some(explorer), Built::Program(program), None) =
            (explorer, &built, &evaluation.build_error)
        {
            let exploration = explorer.explore(program, count, seed)?;
            if let Some(failure) = exploration.failure {
                let case = grader.evaluate(&submission, &built, &[failure])?.cases.remove(0);
                evaluation.counterexample = Some(Counterexample {
                    input: case.input.clone().unwrap_or_default(),
                    seed,
                    case,
                });
            } else {
                let tried = counted(exploration.tried, "different generated input");
                setting.news.push(format!("No mistake shows in {tried} (--seed {seed})."));
            }
        }
        Ok((evaluation, setting))
    }

    /// This command as it could be typed again: before its options, and after.
    fn command_line(&self) -> (String, String) {
        let word = |word: &std::ffi::OsStr| shell_word(&word.to_string_lossy());
        let mut before = vec!["difftester check".to_owned()];
        before.extend(self.assignment.iter().map(|it| format!("-a {}", word(it.as_os_str()))));
        before.extend(self.sandbox.then(|| "--sandbox".into()));
        before.extend(self.timeout.map(|it| format!("--timeout {}", it.as_secs_f64())));
        let after = match &self.submission {
            Some(path) => word(path.as_os_str()),
            None => format!(
                "-- {}",
                self.command.iter().map(|it| word(it)).collect::<Vec<_>>().join(" ")
            ),
        };
        (before.join(" "), after)
    }
}
