//! Builds a program and runs it on its cases. What comes out is observations, not verdicts.

pub mod build;
mod cases;
pub mod checker;
mod dialogue;
mod layout;
mod program;
mod run_cache;
pub mod toolchain;
mod visible_runs;

pub use self::cases::run_cases;
pub use self::dialogue::Interactor;
pub use self::program::Program;
pub use self::run_cache::RunCache;
pub use self::visible_runs::VisibleRuns;
use miette::Diagnostic;

use crate::common::error::Result;
use crate::model::assignment::PreparedCase;
use crate::model::observation::{End, Observation, Observations, PageLimit};

/// By each case's name.
#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("some cases cannot be run in a web page")]
pub struct BeyondThePage(pub Vec<(String, PageLimit)>);

pub fn observe(cache: &RunCache, cases: &[PreparedCase]) -> Result<Observations> {
    let program = cache.program;
    let runs = run_cases(cases, program.shortest_try, |case, limits| cache.run(case, limits))?;
    let limit = |(it, run): (&PreparedCase, &Observation)| {
        Some((it.case.name.clone(), run.page_limit.clone()?))
    };
    let beyond: Vec<_> = cases.iter().zip(&runs).filter_map(limit).collect();
    if !beyond.is_empty() {
        return Err(BeyondThePage(beyond).into());
    }
    // As a program with a syntax error does.
    let failed_at_once = |run: &Observation| run.end == End::Exited(1) && run.stdout.is_empty();
    Ok(Observations {
        build_error: if runs.iter().all(failed_at_once) { program.syntax_error()? } else { None },
        compiler_warnings: program.compiler_warnings.clone(),
        is_sandboxed: program.is_sandboxed(),
        python: program.python,
        doubt: program.doubt.clone(),
        ..Observations::of_runs(runs)
    })
}
