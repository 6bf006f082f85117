use std::path::{Path, PathBuf};

use super::{Exit, check, output};
use crate::common::error::{Error, Result};
use crate::common::parallel;
use crate::common::text::{clipped, counted, shell_word, some_of};
use crate::load::lms::Due;
use crate::model::evaluation::Answered;
use crate::model::late::{Amount, LateError, Rate, Span};
use crate::report::class::Overview;
use crate::report::terminal::{BAD, BOLD, QUIET, WARNING};
use crate::run::build::{Builder, Workload};
use crate::system::process::Protection;
use crate::workflow::class::remembered::{Forgettable, GradebookOptions};
use crate::workflow::class::{Grading, Report, Request};
use crate::workflow::grader::{Grader, Options};
use crate::workflow::time_limit::open_with_time_limit;

const MOST_LISTED: usize = 8;
const EXAMPLES: &str = "\
Examples:
  difftester grade -a toothpicks download.zip --out graded
  difftester grade -a lab7 download.zip --out graded --gradebook export.csv --overrides mine.csv
  difftester grade -a lab7 download.zip --out graded --due 2026-02-09 --late-penalty 10%/day";

/// Grade a whole class, from an LMS's download or a plain folder
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A built-in name, a folder or a zip
    #[arg(short, long)]
    assignment: PathBuf,
    /// The class's submissions, as a zip or a folder
    download: PathBuf,
    /// Where the grades and pages go
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Your export from the LMS, to be given back with the grades in it
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column to fill, when that is not obvious
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// Scale the gradebook's grades to its column's maximum
    #[arg(long)]
    scale: bool,
    /// Put the feedback in the gradebook too, for Moodle or Blackboard
    #[arg(long)]
    comments: bool,
    /// A CSV with the header student,line,points,change,comment; may be repeated
    #[arg(long, value_name = "FILE")]
    overrides: Vec<PathBuf>,
    /// The deadline, such as "2026-02-09 23:59" or "2026-02-09 23:59 America/New_York"
    #[arg(long, value_name = "WHEN", value_parser = deadline)]
    due: Option<Due>,
    /// What late work costs, such as 10%/day or 2/hour
    #[arg(long, value_name = "RATE")]
    late_penalty: Option<Rate>,
    /// How late work can be at no cost, such as 15m
    #[arg(long, value_name = "TIME")]
    late_grace: Option<Span>,
    /// The most that lateness costs, such as 50% or 20
    #[arg(long, value_name = "POINTS")]
    late_cap: Option<Amount>,
    /// More time for one student, such as ines=2d; may be repeated
    #[arg(long, value_name = "ID=TIME", value_parser = extension)]
    extension: Vec<(String, Span)>,
    /// Do without the deadline or the gradebook that the folder remembers
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    forget: Vec<Forgettable>,
    /// Go on although decisions that the grades were made from are gone
    #[arg(long)]
    accept_lost_decisions: bool,
    /// Programs to run at once [default: one more than there are cores]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Leave the style lines out of the grade
    #[arg(long)]
    no_style: bool,
    /// Run the submissions unprotected, with all of your own rights
    #[arg(long)]
    no_sandbox: bool,
}

/// clap shows only an error's own text, which here includes the help.
fn deadline(text: &str) -> Result<Due, String> {
    Due::parse(text).map_err(|error| Error::from(error).to_string())
}

fn extension(text: &str) -> Result<(String, Span), String> {
    let (student, span) = text.rsplit_once('=').ok_or("write an id and a time, as in ines=2d")?;
    Ok((student.into(), span.parse().map_err(|error: LateError| error.to_string())?))
}

pub fn run(args: &Args) -> Result<Exit> {
    // A sandbox waits for the kernel as it is taken down, and a spare job uses that time.
    parallel::set_jobs(args.jobs.or(u16::try_from(parallel::cores() + 1).ok()));
    let package = open_with_time_limit(&args.assignment)?;
    let request = Request {
        download: &args.download,
        out: &args.out,
        gradebook: GradebookOptions {
            path: args.gradebook.as_deref(),
            column: args.column.as_deref(),
            scale: args.scale,
            comments: args.comments,
        },
        overrides: &args.overrides,
        due: args.due.as_ref(),
        late_rate: args.late_penalty,
        late_grace: args.late_grace,
        late_cap: args.late_cap,
        forget: &args.forget,
        accepts_lost_decisions: args.accept_lost_decisions,
        extensions: &args.extension,
        by: &super::user_name(),
    };
    let protection = match args.no_sandbox {
        true => Protection::None,
        false => check::sandbox(&package, request.secrets())?,
    };
    let builder = Builder { protection, workload: Workload::Class };
    let grader = Grader::new(
        &package,
        Options { builder, timeout: None, style: !args.no_style, reuse_runs: true },
    )?;
    let grading = Grading::open(&grader, &request)?;
    let progress = output::progress(grading.size(), "students");
    let report = grading.grade(|| progress.inc(1));
    progress.finish_and_clear();
    output::print(&summary(&report?, &args.out)).map(|()| Exit::Success)
}

fn summary(report: &Report, out: &Path) -> String {
    let class = &*report.marks.class;
    let overview = Overview::new(class, report.marks.everyone(), report.warnings.clone());
    let mut page = output::page();
    overview.alarm().iter().for_each(|alarm| page.prose(BAD, 0, alarm));
    page.blank();
    page.prose(QUIET, 0, &format!("Read as: {}.", class.lms));
    page.prose(BOLD, 0, &overview.headline());
    overview.standing_out().iter().for_each(|(sentence, _)| page.plain(0, sentence));
    if !class.absent.is_empty() {
        page.plain(
            0,
            &format!("In the gradebook, with no submission: {}.", some_of(&class.absent)),
        );
    }
    for (heading, students) in overview.held_up() {
        page.blank();
        page.prose(BAD, 0, &format!("{heading}, with no grade: {}", students.len()));
        for student in students.iter().take(MOST_LISTED) {
            let reason = student.outcome.reason.as_deref().unwrap_or_default();
            page.entry(BOLD, &student.entry.id, 14, &clipped(reason, 300));
        }
    }
    let groups = overview.groups.iter();
    if let Some(commonest) = groups.min_by_key(|it| it.mistake.answer == Some(Answered::Right)) {
        let students = counted(commonest.students.len(), "student");
        page.blank();
        page.plain(0, &format!("The commonest mistake, by {students} ({}):", commonest.mistake.id));
        page.plain(2, &commonest.mistake.summary);
    }
    page.blank();
    if !class.strays.is_empty() {
        page.prose(
            WARNING,
            0,
            &format!("Files that belong to nobody: {}.", some_of(&class.strays)),
        );
    }
    let notes = report.news.iter().chain(overview.notes.iter().take(MOST_LISTED));
    notes.for_each(|note| page.prose(WARNING, 0, note));
    page.blank();
    page.plain(0, &format!("All of it is in {}", out.join("index.html").display()));
    page.plain(
        0,
        &format!("To finish it by hand: difftester review {}", shell_word(&out.to_string_lossy())),
    );
    page.finish()
}
