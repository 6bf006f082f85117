use std::io::{
    IsTerminal, {self},
};
use std::path::{Path, PathBuf};

use super::Exit;
use super::output::{self};
use crate::common::error::Result;
use crate::common::text;
use crate::load::package::Package;
use crate::model::assignment::LARGEST_OUTPUT;
use crate::report::Format;
use crate::report::terminal::Setting;
use crate::system::disk;
use crate::workflow::grader::{Grader, Options};
use crate::workflow::pasted;

/// Compare output that was pasted from a console, typing and all
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  difftester compare -a rocketship console.txt\n  difftester compare -a tables --case rows-zero -"
)]
pub struct Args {
    /// A built-in name, a folder or a zip
    #[arg(short, long)]
    assignment: PathBuf,
    /// The case that the text is from, if that cannot be told
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// How to report
    #[arg(long, default_value = "text")]
    format: Format,
    /// The console's text; - is standard input
    file: PathBuf,
}

pub fn run(args: &Args) -> Result<Exit> {
    let package = Package::open(&args.assignment)?;
    let grader = Grader::new(&package, Options::plain())?;
    let pasted = if args.file == Path::new("-") {
        if io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            output::note(&format!("paste the text, then press {end} on a line of its own"));
        }
        disk::read_at_most(io::stdin(), LARGEST_OUTPUT, Path::new("standard input"))?
    } else {
        disk::read(&args.file, LARGEST_OUTPUT)?
    };
    let (evaluation, compared_as) =
        pasted::judge(&grader, &text::from_saved(&pasted), args.case.as_deref())?;
    let news = vec![compared_as];
    let setting = Setting { width: output::width(), news, ..Setting::default() };
    output::print(&args.format.render(&evaluation, &setting))?;
    Ok(Exit::by(evaluation.passed))
}
