//! A whole class: the download in, grades and pages out.

mod clusters;
mod decisions;
mod gradebook;
mod lms;
mod out_folder;
mod overrides;
mod overview;
mod record;
mod sheet;
mod spreadsheet;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

pub use self::clusters::Cluster;
use self::clusters::Clusters;
use self::decisions::Decisions;
use self::gradebook::Gradebook;
pub use self::lms::Due;
use self::lms::{Listing, Roster, Student};
use self::out_folder::OutFolder;
pub use self::overview::Overview;
pub use self::record::Record;
use crate::error::{IoContext, Result, Trouble};
use crate::evaluate::{Engine, Evaluation, Prepared};
use crate::files::{self, Container, MIB};
use crate::parallel;
use crate::process::Scratch;
use crate::report::html::{ClassPage, ResultPage};
use crate::submission::{Source, Submission, Unpacker};

const MOST_ENTRIES: usize = 500_000;
const LARGEST_SHEET: u64 = 32 * MIB;

pub struct Request<'a> {
    pub download: &'a Path,
    pub out: &'a Path,
    pub gradebook: Option<&'a Path>,
    pub column: Option<&'a str>,
    pub overrides: Option<&'a Path>,
    pub due: Option<&'a Due>,
    pub style: bool,
}

/// A class that is ready to be graded: all that could be refused beforehand has been.
pub struct Class<'a> {
    engine: &'a Engine<'a>,
    style: bool,
    cases: Vec<Prepared>,
    download: Container,
    roster: Roster,
    /// With the name under which it goes back, and each student's row.
    gradebook: Option<(Gradebook, String, Vec<Option<usize>>)>,
    decisions: Decisions,
    out: OutFolder,
    /// Pages and results wait here, not in memory, until the whole class is graded.
    spool: Scratch,
    notes: Vec<String>,
}

impl Listing for Container {
    fn paths(&self) -> &[String] {
        self.names()
    }

    fn read(&self, path: &str) -> std::result::Result<Vec<u8>, String> {
        self.read(path, 256 * MIB).map_err(|trouble| trouble.cause)
    }
}

impl<'a> Class<'a> {
    pub fn open(engine: &'a Engine<'a>, request: &Request) -> Result<Self> {
        let cases = engine.prepare_cases(None)?;
        let download = Container::open(request.download, MOST_ENTRIES)?;
        let mut roster = lms::roster(&download, request.due)
            .map_err(|error| Trouble::from(error).within(request.download.display()))?;
        let mut notes = Vec::new();
        let gradebook = request
            .gradebook
            .map(|path| open_gradebook(path, request, engine, &mut roster, &mut notes))
            .transpose()?;
        let mut planned: Vec<String> =
            ["index.html", "grades.csv", "results.json"].map(Into::into).into();
        planned.extend(gradebook.iter().map(|(_, name, _)| name.clone()));
        planned.extend(roster.students.iter().map(|student| feedback_name(&student.id)));
        let out = OutFolder::open(request.out, request.download, &planned)?;
        let decisions = Decisions::open(
            request.overrides,
            &out,
            &roster,
            &engine.assignment.rubric,
            &mut notes,
        )?;
        Ok(Self {
            engine,
            style: request.style,
            cases,
            download,
            roster,
            gradebook,
            decisions,
            out,
            spool: Scratch::new()?,
            notes,
        })
    }

    pub fn size(&self) -> usize {
        self.roster.students.len()
    }

    /// `keep` is a file of the instructor's that may be one we wrote earlier.
    pub fn grade(self, keep: Option<&Path>, on_progress: impl Fn() + Sync) -> Result<Overview> {
        let clusters = Mutex::new(Clusters::default());
        let records = parallel::try_map(&self.roster.students, |index, student| {
            let record = self.grade_student(index, student, &clusters);
            on_progress();
            record
        })?;
        let clusters = clusters.into_inner().expect("no grader panicked");
        self.decisions.confirm_groups(&clusters, &self.out)?;
        let mut overview = Overview::new(
            self.engine.assignment,
            &self.roster,
            records,
            clusters.into_sorted(&self.roster),
            self.notes.clone(),
        );
        self.publish(&mut overview)?;
        self.out.remove_leftovers(keep)?;
        Ok(overview)
    }

    /// Trouble with one submission is that student's alone. Trouble in writing ends the run.
    fn grade_student(
        &self,
        index: usize,
        student: &Student,
        clusters: &Mutex<Clusters>,
    ) -> Result<Record> {
        let source = self.unpack(student);
        for (name, bytes) in source.iter().flat_map(|source| &source.files) {
            self.out.write(&format!("sources/{}/{name}", file_stem(&student.id)), bytes)?;
        }
        let evaluated = source
            .map(Submission::Source)
            .and_then(|it| self.engine.evaluate(&it, &self.engine.build(&it)?, &self.cases));
        let (mut evaluation, trouble) = match evaluated {
            Ok(evaluation) => (Some(evaluation), None),
            Err(trouble) => (None, Some(trouble)),
        };
        let mistakes = evaluation.as_ref().map(clusters::mistakes).unwrap_or_default();
        let rows = self.decisions.for_student(&student.id, &mistakes);
        clusters.lock().expect("no grader panicked").add(index, mistakes);
        if !rows.is_empty() {
            let card = &mut evaluation
                .get_or_insert_with(|| self.engine.unevaluated(&self.cases))
                .scorecard;
            rows.iter().for_each(|row| card.set_line(&row.line, row.points, &row.comment));
        }
        let record = Record::new(student, evaluation.as_ref(), trouble, self.style);
        self.spool(index, &record, evaluation.map(Evaluation::for_student).as_ref())?;
        Ok(record)
    }

    fn unpack(&self, student: &Student) -> Result<Source> {
        if let Some(problem) = student.problem.as_ref().filter(|_| student.uploads.is_empty()) {
            return Err(problem.clone().into());
        }
        let assignment = self.engine.assignment;
        let mut unpacker = Unpacker::new(&assignment.languages);
        for upload in student.uploads.iter().filter(|upload| !upload.path.ends_with('/')) {
            unpacker.add(&upload.name, |most| self.download.read(&upload.path, most))?;
        }
        Source::find(unpacker.finish(), &assignment.languages, &assignment.clues)
    }

    fn spooled(&self, index: usize, kind: &str) -> PathBuf {
        self.spool.path().join(format!("{index}.{kind}"))
    }

    fn spool(&self, index: usize, record: &Record, evaluation: Option<&Evaluation>) -> Result<()> {
        // The reason itself is for the instructor: it may name a classmate, or quote a hidden case.
        let notice =
            record.reason.as_ref().map(|_| "your instructor will look at this submission.");
        let heading = format!("{}: {}", self.engine.assignment.name, record.name);
        let page = ResultPage { heading, notice, evaluation }.to_string();
        for (kind, text) in [("html", page), ("json", record.to_json(evaluation))] {
            let path = self.spooled(index, kind);
            std::fs::write(&path, text).cannot("write", &path)?;
        }
        Ok(())
    }

    fn publish(&self, overview: &mut Overview) -> Result<()> {
        let spooled = |index, kind| std::fs::read(self.spooled(index, kind));
        if let Some((gradebook, name, rows)) = &self.gradebook {
            let grades = overview
                .records
                .iter()
                .zip(rows)
                .filter_map(|(record, row)| Some(((*row)?, record.total?.to_string())));
            let filled = gradebook.fill(&grades.collect::<Vec<_>>())?;
            overview
                .notes
                .extend(filled.warnings.iter().map(|it| format!("Before you import: {it}.")));
            self.out.write(name, &filled.bytes)?;
        }
        for (index, record) in overview.records.iter().enumerate() {
            self.out.write(
                &feedback_name(&record.id),
                &spooled(index, "html").cannot("read", self.spool.path())?,
            )?;
        }
        self.out.write("grades.csv", &spreadsheet::grades(overview))?;
        self.out.write("index.html", ClassPage { class: overview }.to_string().as_bytes())?;
        self.out.write_with("results.json", |file| {
            let assignment = self.engine.assignment;
            let [name, hash] =
                [&assignment.name, &assignment.hash].map(|text| serde_json::json!(text));
            write!(
                file,
                "{{\"schema\":1,\"assignment\":{name},\"assignment_hash\":{hash},\"students\":["
            )?;
            for index in 0..overview.records.len() {
                file.write_all(if index == 0 { b"\n" } else { b",\n" })?;
                file.write_all(&spooled(index, "json")?)?;
            }
            writeln!(
                file,
                "\n],\"clusters\":{},\"strays\":{}}}",
                serde_json::to_string(&overview.clusters)?,
                serde_json::to_string(&overview.strays)?
            )
        })
    }
}

/// A student who has no row, or may have two, needs attention.
fn open_gradebook(
    path: &Path,
    request: &Request,
    engine: &Engine,
    roster: &mut Roster,
    notes: &mut Vec<String>,
) -> Result<(Gradebook, String, Vec<Option<usize>>)> {
    let assignment = engine.assignment;
    let gradebook =
        Gradebook::parse(&files::read(path, LARGEST_SHEET)?, request.column, &assignment.name);
    let gradebook = gradebook.map_err(|error| Trouble::from(error).within(path.display()))?;
    let counted = assignment
        .rubric
        .lines
        .iter()
        .filter(|line| !line.bonus && (request.style || !line.is_style()));
    let possible: crate::points::Points = counted.map(|line| line.points).sum();
    if let Some(maximum) = gradebook.maximum().filter(|&maximum| maximum != possible.to_f64()) {
        let column = gradebook.column();
        notes.push(format!("The column `{column}` has a maximum of {maximum}, but the rubric's is {possible}. Grades are not scaled."));
    }
    let places = gradebook.place(roster);
    for (student, place) in roster.students.iter_mut().zip(&places) {
        match place {
            Ok(row) => {
                student.late = student.late.or(gradebook.late(*row));
                student.name = gradebook.name(*row).unwrap_or_else(|| student.name.clone());
            }
            Err(why) => drop(student.problem.get_or_insert_with(|| why.clone())),
        }
    }
    let name = match files::extension(&files::name_of(path)) {
        extension if extension.is_empty() => "gradebook.csv".into(),
        extension => format!("gradebook.{extension}"),
    };
    Ok((gradebook, name, places.into_iter().map(|place| place.ok()).collect()))
}

pub fn feedback_name(id: &str) -> String {
    format!("feedback/{}.html", file_stem(id))
}

/// The id itself, unless some system could not store it under that name.
fn file_stem(id: &str) -> String {
    let is_unsafe = |c: char| c == '/' || files::is_unportable(c);
    let safe: String =
        id.replace(is_unsafe, "_").trim_matches(['.', ' ']).chars().take(60).collect();
    let is_device = cfg!(windows) && ["con", "prn", "aux", "nul"].contains(&&*id.to_lowercase());
    if safe == id && !id.is_empty() && !is_device {
        safe
    } else {
        format!("{safe}-{}", &crate::digest::Digest::default().with(id).hex()[..6])
    }
}
