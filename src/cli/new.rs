use std::path::PathBuf;

use super::{Exit, output};
use crate::common::error::Result;
use crate::common::text::shell_word;
use crate::load::package::Package;
use crate::model::assignment::Stimulus;
use crate::report::terminal::BOLD;
use crate::workflow::authoring::{prompts, scaffold};

/// Make an assignment, from a model solution or a built-in one
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  difftester new lab7 --reference solution.py\n  difftester new my-tables --from tables"
)]
pub struct Args {
    /// The folder to make
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Your solution, which is copied in
    #[arg(long, value_name = "FILE", required_unless_present = "from")]
    reference: Option<PathBuf>,
    /// A built-in assignment to copy
    #[arg(long, value_name = "BUILT-IN", conflicts_with = "reference")]
    from: Option<String>,
}

pub fn run(args: &Args) -> Result<Exit> {
    match &args.reference {
        Some(reference) => {
            scaffold::around_reference(&args.folder, reference)?;
            // Most programs take ones for an answer. `record` declares the prompts that this misses.
            prompts::declare(
                &Package::open(&args.folder.join("."))?,
                &Stimulus { input: "1\n".repeat(8), ..Stimulus::default() },
            )?;
        }
        None => scaffold::from_built_in(&args.folder, args.from.as_deref().unwrap_or_default())?,
    }
    let typed = args.folder.to_string_lossy();
    // By itself, a built-in one's name would be ambiguous from now on.
    let folder = shell_word(&if crate::reference::find(&typed).is_some() {
        format!("./{typed}")
    } else {
        typed.to_string()
    });
    let mut page = output::page();
    page.prose(
        BOLD,
        0,
        &format!("Made {}. Its settings are in assignment.toml. Next:", args.folder.display()),
    );
    page.command("Add each case:", &format!("difftester record {folder} --case NAME"));
    page.command("Test the cases:", &format!("difftester validate {folder}"));
    page.command(
        "Give it out:",
        &format!("difftester export student {folder} --out for-students.zip"),
    );
    page.command(
        "Grade the class:",
        &format!("difftester grade -a {folder} download.zip --out graded"),
    );
    output::print(&page.finish()).map(|()| Exit::Success)
}
