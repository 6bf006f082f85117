use std::path::{Path, PathBuf};

use super::{Exit, output};
use crate::common::error::Result;
use crate::common::text::some_of;
use crate::load::package::Package;
use crate::report::alike::Findings;
use crate::report::terminal::{BOLD, QUIET, WARNING};
use crate::workflow::alike::{self, Gathering};

const MOST_LISTED: usize = 10;
const EXAMPLES: &str = "\
Examples:
  difftester similar download.zip --out graded
  difftester similar -a lab7 download.zip --out alike --also last-spring.zip";

/// Show which submissions are alike, and what they share
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The class's submissions, as a zip or a folder
    download: PathBuf,
    /// Where similar.html and similar.json go. In a graded folder, wrong output is compared too
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The assignment, so that its provided code and its wording count for nothing
    #[arg(short, long)]
    assignment: Option<PathBuf>,
    /// An earlier term's download, or a folder of known solutions; may be repeated
    #[arg(long, value_name = "FOLDER")]
    also: Vec<PathBuf>,
    /// The file, folder or zip that students started from, which counts for nothing; may be repeated
    #[arg(long, value_name = "PATH")]
    starter: Vec<PathBuf>,
    /// List at most so many pairs. 0 lists every score, however little it means
    #[arg(long, value_name = "N", default_value_t = alike::USUAL_TOP)]
    top: usize,
}

pub fn run(args: &Args) -> Result<Exit> {
    let read = Vec::from_iter([&args.download].into_iter().chain(&args.also).map(|it| &**it));
    let graded = alike::graded_in(&args.out, &read)?;
    let (package, notes) = match (&args.assignment, &graded) {
        (Some(path), _) => (Some(Package::open(path)?), Vec::new()),
        (None, Some(class)) => alike::assignment_of(class, None),
        (None, None) => (None, Vec::new()),
    };
    let mut gathering = Gathering::new(package.as_ref())?;
    gathering.add_starters(&args.starter)?;
    gathering.add_download(&args.download, graded.as_ref())?;
    gathering.add_others(&args.also)?;
    let progress = output::progress(gathering.size(), "programs");
    let comparison = gathering.compare(|| progress.inc(1));
    progress.finish_and_clear();
    let findings = Findings::new(&comparison, args.top, notes);
    alike::write(&findings, &args.out)?;
    output::print(&summary(&findings, &comparison.left_out, &args.out)).map(|()| Exit::Success)
}

fn summary(findings: &Findings, left_out: &[(String, String)], out: &Path) -> String {
    let mut page = output::page();
    page.prose(BOLD, 0, &findings.headline());
    for ring in findings.rings.iter().take(MOST_LISTED) {
        let names = findings.names(ring.places.iter().copied());
        page.entry(BOLD, &ring.links[0].0.score.to_string(), 6, &some_of(&names));
    }
    if findings.rings.len() > MOST_LISTED {
        page.plain(2, &format!("and {} more", findings.rings.len() - MOST_LISTED));
    }
    if !findings.rings.is_empty() {
        page.prose(QUIET, 0, "A score says how much is shared, and not why. Read the code first.");
    }
    page.blank();
    findings.notes.iter().for_each(|note| page.prose(WARNING, 0, note));
    if !left_out.is_empty() {
        let names = Vec::from_iter(left_out.iter().map(|it| &it.0));
        page.prose(WARNING, 0, &format!("Not compared: {}.", some_of(&names)));
    }
    page.plain(0, &format!("All of it is in {}", out.join(alike::PAGE).display()));
    page.finish()
}
