use std::io;
use std::path::{Path, PathBuf};

use super::{Exit, output};
use crate::assignment::{Assignment, Helper};
use crate::error::{IoContext, Result, Trouble};
use crate::evaluate::Oracle;
use crate::reference::Console;

/// Run an assignment's reference program, on this terminal or a pipe
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  difftester run toothpicks\n  echo 3 | difftester run rocketship"
)]
pub struct Args {
    /// A built-in name, a folder or a zip
    assignment: PathBuf,
}

pub fn run(args: &Args) -> Result<Exit> {
    let assignment = Assignment::open(&args.assignment)?;
    let oracle = Oracle::new(&assignment);
    let Helper::BuiltIn(built_in) = oracle.reference()? else {
        let status =
            oracle.program()?.command().status().cannot("start", Path::new("the reference"))?;
        return Ok(if status.success() { Exit::Success } else { Exit::Trouble });
    };
    let played =
        (built_in.program)(&mut Console::new(&mut io::stdin().lock(), &mut io::stdout().lock()));
    finished(played).map(|()| Exit::Success)
}

/// A built-in reference refuses input that its assignment does not grade.
fn finished(played: io::Result<()>) -> Result<()> {
    match played {
        Err(error)
            if matches!(
                error.kind(),
                io::ErrorKind::InvalidInput | io::ErrorKind::UnexpectedEof
            ) =>
        {
            output::print("\n")?;
            Err(Trouble::new(error.to_string(), "`difftester show` has examples of what to type"))
        }
        other => output::written(other),
    }
}
