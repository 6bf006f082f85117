use std::path::PathBuf;

use super::{Exit, output};
use crate::common::error::Result;
use crate::decide::Share;
use crate::workflow::review::{Listener, Options, Review};

const EXAMPLES: &str = "\
Examples:
  difftester review graded
  difftester review graded --as ines --share 1/3
  difftester review graded --merge graded-by-olu";

/// Finish a graded class by hand, in the browser
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder that `grade --out` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// Your name, as it is kept with your decisions [default: your login]
    #[arg(long = "as", value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    name: Option<String>,
    /// Queue only your part of the class, such as 2/3 for the second third
    #[arg(long, value_name = "N/OF")]
    share: Option<Share>,
    /// First take in the decisions from another grader's copy of the folder; may be repeated
    #[arg(long, value_name = "PATH")]
    merge: Vec<PathBuf>,
    /// The assignment, for running mended programs [default: where it was for `grade`]
    #[arg(short, long)]
    assignment: Option<PathBuf>,
    /// For the Similar tab: an earlier term's download, or known solutions; may be repeated
    #[arg(long, value_name = "FOLDER")]
    also: Vec<PathBuf>,
    /// For the Similar tab: the file, folder or zip that students started from; may be repeated
    #[arg(long, value_name = "PATH")]
    starter: Vec<PathBuf>,
    /// Go on although decisions that the grades were made from are gone
    #[arg(long)]
    accept_lost_decisions: bool,
    /// Run mended programs unprotected, with all of your own rights
    #[arg(long)]
    no_sandbox: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let options = Options {
        grader: args.name.clone().unwrap_or_else(super::user_name),
        share: args.share.unwrap_or_default(),
        assignment: args.assignment.clone(),
        also: args.also.clone(),
        starters: args.starter.clone(),
        accepts_lost_decisions: args.accept_lost_decisions,
        sandbox: !args.no_sandbox,
    };
    let (review, loss) = Review::open(&args.folder, options)?;
    loss.iter().for_each(|loss| output::note(loss));
    let listener = Listener::bind(args.port.unwrap_or(0))?;
    for path in &args.merge {
        output::note(&review.merge(path)?);
    }
    let address = listener.address();
    output::print(&format!("{address}\n"))?;
    if !args.no_open && open::that_detached(&address).is_err() {
        output::note("no browser could be opened; paste that address into one");
    }
    output::note("each decision is saved as you make it. Press Ctrl-C here when you are done");
    listener.serve(review).map(|()| Exit::Success)
}
