//! The time limit of a Kattis package that states none, worked out from its accepted submissions.

use std::path::Path;
use std::time::Duration;

use miette::Diagnostic;

use super::grader::{self, Grader, Options};
use crate::common::digest::Digest;
use crate::common::error::Result;
use crate::common::text::{self, some_of};
use crate::load::assignment::Timing;
use crate::load::package::Package;
use crate::load::submission;
use crate::model::assignment::PreparedCase;
use crate::model::source::Submission;
use crate::system::cache;
use crate::system::process::Protection;

/// What an accepted submission may take for one case while it is timed.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Debug, thiserror::Error, Diagnostic)]
enum TimingError {
    #[error("the package states no time limit, and no accepted submission could be timed: {0}")]
    #[diagnostic(help("set `time_limit`, in seconds, under `limits` in problem.yaml"))]
    NoneTimed(String),
    #[error("it does not pass every case here")]
    Fails,
    #[error("it is not source code")]
    NotSource,
}

/// As [`Package::open`], for a command that shows, packs or applies the time limit.
pub fn open_with_time_limit(path: &Path) -> Result<Package> {
    let mut package = Package::open(path)?;
    let Some(timing) = package.timing.take() else { return Ok(package) };
    let mut options = Options { timeout: Some(PATIENCE), ..Options::plain() };
    options.builder.protection = grader::sandbox(&package, Vec::new()).unwrap_or(Protection::None);
    let grader = Grader::new(&package, options)?;
    let cases = grader.prepare_cases(None)?;
    let mut times = Vec::new();
    let mut untimed = Vec::new();
    for name in &timing.accepted {
        match slowest_case(&grader, &cases, &timing, name) {
            Ok(time) => times.push(time),
            Err(error) => untimed.push(format!("{name} ({})", error.cause())),
        }
    }
    drop(grader);
    let slowest =
        times.into_iter().max().ok_or_else(|| TimingError::NoneTimed(some_of(&untimed)))?;
    let seconds = timing.limit_for(slowest);
    let mut note = format!(
        "The package states no time limit. By its slowest accepted submission on this machine it is \
         {seconds} s. To have one limit everywhere, set `time_limit` under `limits` in problem.yaml."
    );
    if !untimed.is_empty() {
        note += &format!(" Not timed: {}.", some_of(&untimed));
    }
    package.assignment.unfollowed.push(note);
    package.set_time_limit(seconds);
    Ok(package)
}

/// The result is cached, which also keeps the limit from moving between one run and the next.
fn slowest_case(
    grader: &Grader,
    cases: &[PreparedCase],
    timing: &Timing,
    name: &str,
) -> Result<Duration> {
    let assignment = grader.assignment;
    let path = grader.package.root.join(name);
    let Submission::Source(mut source) =
        submission::open(&path, &assignment.languages, &assignment.clues)?
    else {
        return Err(TimingError::NotSource.into());
    };
    for bytes in source.files.values_mut() {
        let code = text::from_saved(bytes);
        if timing.constants.first_used_in(&code).is_some() {
            *bytes = timing.constants.fill_in(code).into_bytes();
        }
    }
    let program = Digest::default().with_files(&source.files).hex();
    let key = cache::key("accepted time").with(&assignment.hash).with(program).hex();
    // `None` stands for a submission that fails, which may take minutes to find out.
    let time: Option<Duration> = match cache::get(&key) {
        Some(known) => known,
        None => {
            let (evaluation, _) = grader.grade(Submission::Source(source), cases)?;
            let slowest = evaluation.cases.iter().map(|case| case.cpu).max();
            let time = slowest.filter(|_| evaluation.passed);
            cache::put(&key, &time);
            time
        }
    };
    Ok(time.ok_or(TimingError::Fails)?)
}
