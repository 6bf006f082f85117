//! The command line. Each command parses, calls and prints.

mod cache;
mod check;
mod compare;
mod detect;
mod doctor;
mod export;
mod grade;
mod list;
mod new;
mod output;
mod record;
mod run;
mod show;
mod validate;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::error::Result;

/// As `diff` has them.
#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Success = 0,
    Failures = 1,
    Trouble = 2,
}

const EXAMPLES: &str = "\
Examples:
  difftester check rocketship.py                 what to fix, and the score
  difftester show rocketship                     what is expected
  difftester grade -a tables lab6.zip --out out  a whole class
  difftester new lab7 --reference solution.py    an assignment of your own

Exit codes: 0 every case passed, 1 some did not, 2 difftester could not do its job.";

/// An autograder and diff tester for first programming courses
#[derive(Parser)]
#[command(version, bin_name = "difftester", after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colour; `auto` honours NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    color: clap::ColorChoice,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Args),
    Compare(compare::Args),
    /// List the built-in assignments
    List,
    Show(show::Args),
    Run(run::Args),
    Grade(grade::Args),
    New(new::Args),
    Record(record::Args),
    Validate(validate::Args),
    Export(export::Args),
    /// Say which compilers and sandbox layers are here, and how to get the others
    Doctor,
    Cache(cache::Args),
    /// Print a script that completes difftester's commands in a shell
    #[command(after_help = "Example:\n  source <(difftester completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

pub fn main() -> Exit {
    let cli = Cli::parse();
    output::choose_colour(cli.color);
    dispatch(cli.command).unwrap_or_else(|trouble| {
        output::complain(&trouble);
        Exit::Trouble
    })
}

fn dispatch(command: Command) -> Result<Exit> {
    crate::parallel::set_jobs(None);
    match command {
        Command::Check(args) => check::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::List => list::run(),
        Command::Show(args) => show::run(&args),
        Command::Run(args) => run::run(&args),
        Command::Grade(args) => grade::run(&args),
        Command::New(args) => new::run(&args),
        Command::Record(args) => record::run(&args),
        Command::Validate(args) => validate::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Doctor => doctor::run(),
        Command::Cache(args) => cache::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "difftester", &mut script);
            output::print(&String::from_utf8_lossy(&script)).map(|()| Exit::Success)
        }
    }
}

impl Exit {
    fn by(passed: bool) -> Self {
        if passed { Self::Success } else { Self::Failures }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
