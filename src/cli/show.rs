use std::path::PathBuf;

use super::{Exit, output};
use crate::common::error::Result;
use crate::report::terminal::BOLD;
use crate::workflow::grader::{Grader, Options};
use crate::workflow::show;
use crate::workflow::time_limit::open_with_time_limit;

const MOST_SAMPLE_LINES: usize = 80;

/// Show what an assignment expects, its cases and its rubric
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  difftester show tables\n  difftester show rocketship --case size-5"
)]
pub struct Args {
    /// A built-in name, a folder or a zip
    assignment: PathBuf,
    /// Show only this case's expected screen
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
}

pub fn run(args: &Args) -> Result<Exit> {
    let package = open_with_time_limit(&args.assignment)?;
    let assignment = &package.assignment;
    let grader = Grader::without_checker(&package, Options::plain());
    let mut page = output::page();
    if let Some(name) = &args.case {
        let case = assignment.case(name)?;
        if case.hidden {
            return Err(super::UsageError::HiddenCase(name.clone()).into());
        }
        show::write_sample(&mut page, &grader, case, usize::MAX)?;
    } else {
        page.prose(BOLD, 0, &assignment.full_title());
        page.blank();
        show::write_all(&mut page, &grader, None, MOST_SAMPLE_LINES)?;
    }
    output::print(&page.finish()).map(|()| Exit::Success)
}
