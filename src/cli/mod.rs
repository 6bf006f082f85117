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
mod review;
mod run;
mod show;
mod similar;
mod validate;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use miette::Diagnostic;

use crate::common::error::Result;

/// As `diff` has them.
#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Success = 0,
    Failures = 1,
    Error = 2,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
enum UsageError {
    #[error("cannot tell which assignment {} is for", path.display())]
    #[diagnostic(help("add {}, or -a with an assignment's folder or zip", options.join(", ")))]
    UnknownAssignment { path: PathBuf, options: Vec<String> },
    #[error("{} is not the name of a zip", .0.display())]
    #[diagnostic(help("give --out a name that ends in .zip"))]
    NotAZip(PathBuf),
    #[error("a zip holds one assignment")]
    #[diagnostic(help("export each by itself"))]
    OneAssignment,
    #[error("{0}")]
    #[diagnostic(help("`difftester show` has examples of what to type"))]
    UngradedInput(std::io::Error),
    #[error("the case `{0}` is hidden")]
    #[diagnostic(help("its files are in the assignment's folder"))]
    HiddenCase(String),
    #[error("cannot watch for changes: {0}")]
    #[diagnostic(help("check without --watch"))]
    CannotWatch(notify::Error),
    #[error("the command names no file to watch")]
    #[diagnostic(help("name the program's file in it"))]
    NothingToWatch,
}

const EXAMPLES: &str = "\
Examples:
  difftester check rocketship.py                 what to fix, and the score
  difftester show rocketship                     what is expected
  difftester grade -a tables lab6.zip --out out  a whole class
  difftester new lab7 --reference solution.py    an assignment of your own

`difftester COMMAND --help` has each one's options.
Exit codes: 0 every case passed, 1 some did not, 2 difftester could not do its job.";

/// Whom `--help` lists each command for. Any other is under the last heading.
const READERS: [(&str, &[&str]); 4] = [
    ("For a student", &["check", "compare", "list", "show", "run"]),
    ("For an instructor with a class", &["grade", "review", "similar"]),
    ("For the author of an assignment", &["new", "record", "validate", "export"]),
    ("For this machine", &[]),
];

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
    Grade(Box<grade::Args>),
    Review(review::Args),
    Similar(similar::Args),
    New(new::Args),
    Record(record::Args),
    Validate(validate::Args),
    Export(export::Args),
    /// Say which compilers are here, and whether there is a sandbox
    Doctor,
    Cache(cache::Args),
    /// Print a script that completes difftester's commands in a shell
    #[command(after_help = "Example:\n  source <(difftester completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

pub fn main() -> ExitCode {
    let typed = with_commands_by_reader(Cli::command()).get_matches();
    let cli = Cli::from_arg_matches(&typed).unwrap_or_else(|error| error.exit());
    output::choose_colour(cli.color);
    let exit = dispatch(cli.command).unwrap_or_else(|error| {
        output::complain(&error);
        Exit::Error
    });
    crate::system::process::clean_up();
    ExitCode::from(exit as u8)
}

/// clap has headings for options, but only one for commands.
fn with_commands_by_reader(cli: clap::Command) -> clap::Command {
    let (heading, name) = (*cli.get_styles().get_header(), *cli.get_styles().get_literal());
    let mut lists = READERS.map(|(reader, _)| format!("{heading}{reader}:{heading:#}\n"));
    for command in cli.get_subcommands() {
        let (own, about) = (command.get_name(), command.get_about().unwrap_or_default());
        let reader = READERS.iter().position(|it| it.1.contains(&own)).unwrap_or(READERS.len() - 1);
        lists[reader] += &format!("  {name}{own:11}{name:#}  {about}\n");
    }
    let (lists, usage) = (lists.join("\n"), "{about-with-newline}\n{usage-heading} {usage}");
    cli.help_template(format!(
        "{usage}\n\n{lists}\n{heading}Options:{heading:#}\n{{options}}{{after-help}}"
    ))
}

fn dispatch(command: Command) -> Result<Exit> {
    crate::common::parallel::set_jobs(None);
    match command {
        Command::Check(args) => check::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::List => list::run(),
        Command::Show(args) => show::run(&args),
        Command::Run(args) => run::run(&args),
        Command::Grade(args) => grade::run(&args),
        Command::Review(args) => review::run(&args),
        Command::Similar(args) => similar::run(&args),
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

/// Who decisions are recorded as made by.
fn user_name() -> String {
    let mut names =
        ["USER", "USERNAME", "LOGNAME"].into_iter().filter_map(|it| std::env::var(it).ok());
    names.find(|it| !it.is_empty()).unwrap_or("instructor".into())
}

impl Exit {
    fn by(passed: bool) -> Self {
        if passed { Self::Success } else { Self::Failures }
    }
}
