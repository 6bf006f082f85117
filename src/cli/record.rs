use std::io::{
    IsTerminal, {self},
};
use std::path::PathBuf;

use super::{Exit, output};
use crate::common::error::Result;
use crate::common::pattern::Pattern;
use crate::common::text;
use crate::common::text::counted;
use crate::load::package::Package;
use crate::model::assignment::Stimulus;
use crate::model::transcript::{Prompt, Transcript};
use crate::report::terminal::{GOOD, WARNING};
use crate::workflow::authoring::prompts;
use crate::workflow::authoring::recording::{Recorded, Recording, Wishes};
use crate::workflow::time_limit::open_with_time_limit;

/// Use the reference program, and save what you type as a case
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  difftester record lab7 --case no-scores\n  printf '2\\n90\\n85\\n' | difftester record lab7 --case two-scores --hidden\n  difftester record lab8 --case tidy --file before.csv -- before.csv after.csv\n  difftester record lab9 --case empty --call 'search(42, [])'"
)]
pub struct Args {
    /// An assignment's folder
    assignment: PathBuf,
    /// Name it for what it tests [default: case-N]
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Count it in the grade, but never show it to students
    #[arg(long)]
    hidden: bool,
    /// A file that the program finds in its folder; may be repeated
    #[arg(long, value_name = "FILE")]
    file: Vec<PathBuf>,
    /// A file that it writes, to be compared [default: every file that it makes]
    #[arg(long, value_name = "NAME")]
    writes: Vec<String>,
    /// Code to run in place of the program's main
    #[arg(long, value_name = "CODE", conflicts_with = "args")]
    call: Option<String>,
    /// Compare standard error too [default: if it fails with a message there]
    #[arg(long)]
    stderr: bool,
    /// The program's command-line arguments
    #[arg(last = true, value_name = "ARGS")]
    args: Vec<String>,
}

pub fn run(args: &Args) -> Result<Exit> {
    let package = open_with_time_limit(&args.assignment)?;
    let assignment = &package.assignment;
    let wishes = Wishes {
        args: &args.args,
        files: &args.file,
        writes: &args.writes,
        call: args.call.as_deref(),
        stderr: args.stderr,
    };
    let recording = Recording::new(&package, args.case.as_deref(), args.hidden, wishes)?;
    if io::stdin().is_terminal() && args.call.is_none() {
        output::note(&format!(
            "recording {}: use the program as a student would; Ctrl-C saves nothing",
            recording.name
        ));
    }
    let Recorded { stimulus, unseen_answer, compared } = recording.take()?;
    let input = stimulus.input.clone();
    // Opened anew, since the case may have changed assignment.toml.
    let declared = prompts::declare(&Package::open(&args.assignment)?, &stimulus)?;
    let all_prompts: Vec<Prompt> = assignment
        .prompts
        .iter()
        .cloned()
        .chain(declared.iter().flat_map(|it| Pattern::new(it)).map(Into::into))
        .collect();
    let mut page = output::page();
    let screen = unseen_answer
        .map(|answer| Transcript::new(answer, &all_prompts).screen(&input))
        .unwrap_or_default();
    page.verbatim(screen.iter().take(40).map(String::as_str));
    page.blank();
    page.prose(
        GOOD,
        0,
        &format!(
            "Saved the case {}, with {} of input.",
            recording.name,
            counted(input.lines().count(), "line")
        ),
    );
    if !compared.is_empty() {
        page.plain(0, &format!("It also compares {}.", text::listed(&compared)));
    }
    for prompt in &declared {
        page.plain(0, &format!("Added the prompt {} to assignment.toml.", text::quoted(prompt)));
    }
    if let Some(twin) = assignment.cases.iter().find(|case| {
        let Stimulus { input, args, files, call, .. } = &case.stimulus;
        (input, args, files, call)
            == (&stimulus.input, &stimulus.args, &stimulus.files, &stimulus.call)
    }) {
        page.prose(WARNING, 0, &format!("The case {} types the same.", twin.name));
    }
    output::print(&page.finish()).map(|()| Exit::Success)
}
