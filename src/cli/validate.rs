use std::path::PathBuf;
use std::time::Duration;

use super::{Exit, output};
use crate::common::error::{Error, Result};
use crate::common::text::{clipped, counted};
use crate::load::package::{Helper, Package};
use crate::load::submission;
use crate::model::assignment::Assignment;
use crate::model::evaluation::Evaluation;
use crate::model::source::{Source, Submission};
use crate::report::terminal::{BAD, BOLD, GOOD, Page, QUIET, WARNING};
use crate::run::build::{Builder, Workload};
use crate::run::toolchain::NotInstalled;
use crate::system::process::Protection;
use crate::workflow::authoring::mutation;
use crate::workflow::authoring::mutation::{Change, Fate};
use crate::workflow::grader::{Grader, Options};
use crate::workflow::time_limit::open_with_time_limit;
use crate::workflow::trial::{Check, Depth, Trial};

const MOST_FAULTS: usize = 6;
const CASES_SHOWN: usize = 3;
const LINES_SHOWN: usize = 12;

/// Find an assignment's faults, and measure how strong its cases are
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  difftester validate lab7\n  difftester validate tables --solution tables.cpp\n\nExits with 1 when a check fails. Changes that still pass are listed, but are no failure."
)]
pub struct Args {
    /// A built-in name, a folder or a zip
    assignment: PathBuf,
    /// A right program to try and to change, in place of the reference
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Try at most this many changes, spread over the source
    #[arg(long, value_name = "N", default_value_t = 300)]
    changes: usize,
    /// Try it as `grade --no-sandbox` would
    #[arg(long)]
    no_sandbox: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let package = open_with_time_limit(&args.assignment)?;
    let assignment = &package.assignment;
    assignment.require_cases()?;
    let mut solution = args
        .solution
        .as_ref()
        .map(|path| submission::open(path, &assignment.languages, &assignment.clues))
        .transpose()?;
    if let Some(Submission::Source(source)) = &mut solution {
        submission::complete(source, assignment);
    }
    let grader = Grader::new(&package, as_for_a_class(&package, !args.no_sandbox))?;
    let mut page = output::page();
    let tried = grader
        .prepare_cases(None)
        .and_then(|cases| Trial::of(&grader, &cases, solution.as_ref(), Depth::Thorough));
    let Trial { checks, notes, model } = tried
        .and_then(|trial| try_languages(&grader).map(|()| trial))
        .unwrap_or_else(Trial::of_error);
    for Check { claim, faults, .. } in &checks {
        let (style, sign) = if faults.is_empty() { (GOOD, "✓") } else { (BAD, "✗") };
        page.entry(
            style,
            sign,
            2,
            &if faults.is_empty() { format!("{claim}.") } else { format!("{claim}? No:") },
        );
        faults.iter().take(MOST_FAULTS).for_each(|fault| page.plain(6, fault));
        if faults.len() > MOST_FAULTS {
            page.plain(6, &format!("and {} more", faults.len() - MOST_FAULTS));
        }
    }
    notes.iter().for_each(|note| page.entry(WARNING, "!", 2, note));
    if checks.iter().all(|it| it.faults.is_empty()) || model.is_some() {
        write_answers(&mut page, &grader)?;
    }
    output::print(&page.finish())?;
    let program = match &package.reference {
        Some(Helper::Program { program, .. }) => solution.as_ref().or(Some(program)),
        _ => solution.as_ref(),
    };
    let mut page = output::page();
    match (program.and_then(Submission::source), model.filter(|it| it.passed)) {
        (Some(source), Some(model)) => {
            measure_strength(&mut page, &package, source, &model, args.changes)?
        }
        (None, _) => page.prose(
            QUIET,
            0,
            "To measure how strong the cases are, give --solution the source of a right program.",
        ),
        (Some(_), None) => page.prose(
            QUIET,
            0,
            "The strength of the cases is measured once the reference passes them.",
        ),
    }
    output::print(&format!("\n{}", page.finish()))?;
    Ok(Exit::by(checks.iter().all(|check| check.faults.is_empty())))
}

fn write_answers(page: &mut Page, grader: &Grader) -> Result<()> {
    let Assignment { cases, rubric, .. } = grader.assignment;
    let mut fair = cases
        .iter()
        .filter(|it| rubric.is_fair_to(&it.name) && !it.stimulus.is_dialogue)
        .take(CASES_SHOWN);
    fair.try_for_each(|case| crate::workflow::show::write_sample(page, grader, case, LINES_SHOWN))
}

/// In the sandbox, if that is wanted and this system has one.
pub fn as_for_a_class(package: &Package, is_contained: bool) -> Options {
    let sandbox = is_contained.then(|| super::check::sandbox(package, Vec::new()).ok()).flatten();
    let builder =
        Builder { protection: sandbox.unwrap_or(Protection::None), workload: Workload::OneProgram };
    Options { builder, ..Options::plain() }
}

/// With no class to go by, the languages that the assignment has changed.
pub fn try_languages(grader: &Grader) -> Result<()> {
    let is_missing = |error: &Error| error.downcast::<NotInstalled>().is_some();
    let tried =
        grader.assignment.languages.customised().map(|language| grader.try_language(language));
    tried.filter_map(Result::err).find(|error| !is_missing(error)).map_or(Ok(()), Err)
}

fn measure_strength(
    page: &mut Page,
    package: &Package,
    source: &Source,
    model: &Evaluation,
    most: usize,
) -> Result<()> {
    let Some(all) = mutation::changes(source) else {
        page.prose(
            QUIET,
            0,
            "The strength of the cases can be measured only on C, C++, Python or Java.",
        );
        return Ok(());
    };
    let step = all.len().div_ceil(most.max(1)).max(1);
    let changes: Vec<Change> = all.into_iter().step_by(step).take(most).collect();
    // Many changes make a loop endless, and need not be given the full time.
    let slowest = model.cases.iter().map(|case| case.cpu).max().unwrap_or_default();
    let timeout =
        (slowest * 5 + Duration::from_millis(300)).min(package.assignment.limits(None, 0).cpu);
    let grader = Grader::new(
        package,
        Options {
            builder: Builder::trusting(Workload::ManyEdits),
            timeout: Some(timeout),
            ..Options::plain()
        },
    )?;
    let progress = output::progress(changes.len(), "changes");
    let fates =
        mutation::try_changes(&grader, &grader.prepare_cases(None)?, source, &changes, || {
            progress.inc(1)
        });
    progress.finish_and_clear();
    let fates = fates?;
    let built = fates.iter().filter(|fate| !matches!(fate, Fate::DoesNotBuild)).count();
    let caught = fates.iter().filter(|fate| matches!(fate, Fate::Caught)).count();
    page.prose(
        BOLD,
        0,
        &format!(
            "The cases catch {caught} of {} to {}.",
            counted(built, "small change"),
            source.main
        ),
    );
    if caught < built {
        page.plain(
            0,
            "These still pass. Each needs a new case, unless it cannot alter the output:",
        );
    }
    for (Change { file, line, source_line, from, to, .. }, fate) in changes.iter().zip(&fates) {
        let Fate::Survives(catching_input) = fate else { continue };
        page.blank();
        page.prose(WARNING, 2, &format!("{file}:{line}: `{from}` changed to `{to}`"));
        page.verbatim([source_line.as_str()]);
        match catching_input {
            Some(input) => {
                let typed: Vec<String> = input.lines().map(|line| format!("«{line}»")).collect();
                page.prose(
                    BOLD,
                    4,
                    &format!(
                        "A case that types this would catch it: {}",
                        clipped(&typed.join(" "), 2000)
                    ),
                );
            }
            None if package.inputs.is_some() => {
                page.prose(QUIET, 4, "No generated input tells it from the reference.")
            }
            None => {}
        }
    }
    Ok(())
}
