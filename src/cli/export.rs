use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{Exit, output};
use crate::common::error::Result;
use crate::common::files::{self, Files, MIB};
use crate::common::text::{counted, shell_word};
use crate::load::package::Package;
use crate::system::disk;
use crate::workflow::authoring::bundle::Audience;
use crate::workflow::authoring::site::{Runtime, Site};
use crate::workflow::authoring::{bundle, gradescope};
use crate::workflow::grader::Grader;
use crate::workflow::time_limit::open_with_time_limit;
use crate::workflow::trial::{Depth, Trial};

const EXAMPLES: &str = "\
Examples:
  difftester export student lab7 --out lab7.zip
  difftester export gradescope lab7 --out autograder.zip
  difftester export web lab6 lab7 --kit difftester-web-kit.zip --out site";

/// Pack an assignment for students, for Gradescope, or as a website
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What to make
    target: Target,
    /// A built-in name, a folder or a zip. A website may have several
    #[arg(required = true, value_name = "ASSIGNMENT")]
    assignments: Vec<PathBuf>,
    /// The zip to write, or the website's folder
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// A difftester for x86-64 Linux, when this one would not run on Gradescope
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// For a website: the web kit, as a zip or a folder
    #[arg(long)]
    kit: Option<PathBuf>,
    /// Leave a runtime out of the website
    #[arg(long, value_name = "RUNTIME", value_delimiter = ',')]
    without: Vec<Runtime>,
    /// Try the assignment without the sandbox first
    #[arg(long)]
    no_sandbox: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Target {
    Student,
    Gradescope,
    Web,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (mut page, out) = (output::page(), args.out.display());
    if args.target == Target::Web {
        let mut site = Site::new(args.kit.as_deref(), &args.without)?;
        for path in &args.assignments {
            let (package, packed) = args.pack(path)?;
            site.add(&package, &packed)?.iter().for_each(|limit| output::note(limit));
            page.plain(
                0,
                &format!("{}, {}", package.assignment.name, what_students_get(&package, &packed)),
            );
        }
        let size = site.write(&args.out)?.div_ceil(MIB);
        page.plain(0, &format!("Wrote {out}, of {size} MiB. Copy that folder to any web space."));
        let folder = shell_word(&args.out.to_string_lossy());
        page.command(
            "To try it first:",
            &format!("python3 -m http.server -b 127.0.0.1 -d {folder}"),
        );
        return output::print(&page.finish()).map(|()| Exit::Success);
    }
    let [path] = &args.assignments[..] else { return Err(super::UsageError::OneAssignment.into()) };
    if files::extension(&files::name_of(&args.out)) != "zip" {
        return Err(super::UsageError::NotAZip(args.out.clone()).into());
    }
    let (package, packed) = args.pack(path)?;
    if args.target == Target::Student {
        disk::write_zip(&args.out, &packed, &[])?;
        page.plain(0, &format!("Wrote {out}, {}", what_students_get(&package, &packed)));
        let bundle = shell_word(&files::name_of(&args.out));
        page.command("Students run:", &format!("difftester check -a {bundle} PROGRAM"));
    } else {
        disk::write_zip(&args.out, &packed, &gradescope::EXECUTABLES)?;
        let points = package.assignment.rubric.possible();
        page.plain(0, &format!("Wrote {out}. Upload it as the autograder of an assignment worth {points} points. It holds the hidden cases, so keep it from students."));
    }
    output::print(&page.finish()).map(|()| Exit::Success)
}

impl Args {
    /// Only an assignment that has been tried.
    fn pack(&self, path: &Path) -> Result<(Package, Files)> {
        let package = open_with_time_limit(path)?;
        // A student's own `check` has no sandbox.
        let is_contained = self.target == Target::Gradescope && !self.no_sandbox;
        let grader =
            Grader::new(&package, super::validate::as_for_a_class(&package, is_contained))?;
        let cases = grader.prepare_cases(None)?;
        let packed = match self.target {
            Target::Gradescope => gradescope::pack(&grader, cases.clone(), self.binary.as_deref())?,
            _ => bundle::pack(&grader, cases.clone(), Audience::Students)?,
        };
        let trial = Trial::of(&grader, &cases, None, Depth::BeforeGrading)?;
        trial.into_warnings()?.iter().for_each(|warning| output::note(warning));
        super::validate::try_languages(&grader)?;
        drop(grader);
        Ok((package, packed))
    }
}

fn what_students_get(Package { assignment, .. }: &Package, packed: &Files) -> String {
    let hidden = assignment.cases.iter().filter(|case| case.hidden).count();
    let mut said = format!(
        "with {}. Left out: the reference and {}.",
        counted(assignment.cases.len() - hidden, "case"),
        counted(hidden, "hidden case")
    );
    let provided = BTreeSet::from_iter(&assignment.provided.paths);
    if !provided.is_empty() {
        said += "\nStudents get these provided files:";
        said.extend(provided.iter().map(|path| format!("\n  {path}")));
    }
    let withheld = assignment.provided.origins.iter().map(|(_, path)| path);
    let withheld = BTreeSet::from_iter(withheld.filter(|path| !provided.contains(path)));
    if !withheld.is_empty() {
        said += "\nNot these, which copy the reference or belong to a hidden case:";
        said.extend(withheld.iter().map(|path| format!("\n  {path}")));
    }
    if packed.keys().any(|name| name.starts_with("checker/")) {
        let role = if assignment.has_interactor { "interactor" } else { "checker" };
        said += &format!("\nYour {role} is in it, and students can read it.");
    }
    said
}
