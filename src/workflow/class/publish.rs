//! Writes every report of a class from what is stored and decided. No program is run.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufWriter, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::feedback::Feedback;
use super::gradebook;
use super::out_folder::OutFolder;
use super::store::Store;
use crate::common::error::Result;
use crate::common::files::Files;
use crate::common::parallel;
use crate::common::text::counted;
use crate::decide::Graded;
use crate::model::class::{Class, Lms};
use crate::report::class::{Overview, feedback_name, results, spreadsheet};
use crate::report::html::{ClassFigures, ClassPage, Example, MOST_EXAMPLES};
use crate::system::disk::IoContext;
use crate::system::process::Scratch;

const ZIP: &str = "feedback.zip";
/// Moodle dates a grade anew when it gets a feedback file, and then takes the worksheet for stale.
const MOODLE_ORDER: &str = "In Moodle, upload the grading worksheet first, and feedback.zip after \
    it. If feedback.zip went first, Moodle skips every grade as out of date. Then upload the \
    worksheet again, and tick \"Allow updating records that have been modified more recently in \
    Moodle than in the spreadsheet\".";
/// So many students' results are in memory at a time.
const BATCH: usize = 32;

#[derive(Clone, Copy)]
pub struct Publisher<'a> {
    pub class: &'a Class,
    pub students: &'a [Graded<'a>],
    pub store: &'a Store,
    pub out: &'a OutFolder,
}

/// The files that go back to an LMS, or into the instructor's records.
pub fn handed_back(class: &Class) -> Vec<&str> {
    let gradebook = class.settings.gradebook.iter().map(|it| it.name.as_str());
    gradebook.chain(has_zip(class).then_some(ZIP)).chain(["grades.csv"]).collect()
}

fn has_zip(class: &Class) -> bool {
    matches!(class.lms, Lms::Brightspace | Lms::Canvas | Lms::Moodle)
}

/// One for each of the largest groups.
pub fn examples(overview: &Overview, store: &Store) -> Result<BTreeMap<String, Example>> {
    let mut examples = BTreeMap::new();
    for group in
        overview.sections().iter().flat_map(|(_, groups)| groups.iter().take(MOST_EXAMPLES))
    {
        let Some(run) = overview.students[group.example].run() else { continue };
        examples
            .insert(group.mistake.id.clone(), Example::of(group.mistake, store.evaluation(run)?));
    }
    Ok(examples)
}

impl Publisher<'_> {
    /// Gives the warnings for the instructor, which start with `notes`.
    pub fn everything(self, notes: Vec<String>) -> Result<Vec<String>> {
        Ok(self.unless_stopped(notes, || false)?.unwrap_or_default())
    }

    /// What a decision on these students changes at once: their pages, and the grades.
    pub fn first_things(self, changed: &[usize]) -> Result<()> {
        self.out.write("grades.csv", &spreadsheet::grades(self.class, self.students))?;
        // Comments take every student's evaluation, so that gradebook comes with the rest.
        if self.class.settings.gradebook.as_ref().is_some_and(|it| !it.comments) {
            self.gradebook(&[])?;
        }
        changed.iter().take(BATCH).try_for_each(|&it| self.page(it).map(drop))
    }

    /// `None` if it was given up, for a newer decision.
    pub fn unless_stopped(
        self,
        mut notes: Vec<String>,
        is_stopped: impl Fn() -> bool,
    ) -> Result<Option<Vec<String>>> {
        let (class, scratch) = (self.class, Scratch::new()?);
        let place = scratch.path();
        let spool = |name| File::create_new(place.join(name)).cannot("write in", place);
        let (mut json, mut zip) =
            (BufWriter::new(spool("json")?), ZipWriter::new(BufWriter::new(spool("zip")?)));
        json.write_all(results::opening(class).as_bytes()).cannot("write in", place)?;
        let (mut comments, mut returned, mut separator) = (Vec::new(), 0, "\n");
        for batch in Vec::from_iter(0..self.students.len()).chunks(BATCH) {
            if is_stopped() {
                return Ok(None);
            }
            for feedback in parallel::try_map(batch, |_, &student| self.page(student))? {
                write!(json, "{separator}{}", feedback.entry).cannot("write in", place)?;
                separator = ",\n";
                returned += usize::from(!feedback.files.is_empty());
                add_to(&mut zip, &feedback.files).cannot("write in", place)?;
                comments.extend(self.has_comments().then_some(feedback.comment));
            }
        }
        self.out.write("grades.csv", &spreadsheet::grades(class, self.students))?;
        notes.append(&mut self.gradebook(&comments)?);
        if has_zip(class) {
            let zip = zip.finish().map_err(io::Error::from).and_then(|it| Ok(it.into_inner()?));
            notes.extend(self.write_zip(&mut zip.cannot("write in", place)?, returned));
        }
        if class.lms == Lms::Moodle {
            // The terminal shows only the first few notes.
            notes.insert(0, MOODLE_ORDER.into());
        }
        let mut overview = Overview::new(class, self.students.to_vec(), notes.clone());
        let json = json
            .write_all(results::closing(&overview).as_bytes())
            .and_then(|()| Ok(json.into_inner()?));
        self.out.write_from("results.json", &mut json.cannot("write in", place)?)?;
        overview.notes.splice(..0, self.out.warnings());
        let figures = ClassFigures {
            overview: &overview,
            examples: &examples(&overview, self.store)?,
            is_live: false,
        };
        self.out.write("index.html", ClassPage { figures }.to_string().as_bytes())?;
        Ok(Some([self.out.warnings(), notes].concat()))
    }

    fn has_comments(self) -> bool {
        self.class.settings.gradebook.as_ref().is_some_and(|it| it.comments)
    }

    fn gradebook(self, comments: &[String]) -> Result<Vec<String>> {
        let Some(settings) = &self.class.settings.gradebook else { return Ok(Vec::new()) };
        let filled = gradebook::fill(self.class, settings, self.students, comments, self.store)?;
        self.out.write(&settings.name, &filled.bytes)?;
        Ok(filled.warnings.iter().map(|it| format!("Before you import: {it}.")).collect())
    }

    /// The instructor may have a zip of that name from before difftester wrote one.
    fn write_zip(self, zip: &mut File, returned: usize) -> Option<String> {
        let graded = self.students.iter().filter(|it| it.total().is_some()).count();
        match self.out.write_from(ZIP, zip) {
            Err(error) => Some(format!("{ZIP} was not written: {}.", error.cause())),
            Ok(()) => (returned < graded).then(|| {
                let left_out = counted(graded - returned, "graded student");
                format!("{ZIP} leaves out {left_out}, with no file of theirs that feedback could go back as. Their pages are in feedback/.")
            }),
        }
    }

    /// Writes their page.
    fn page(self, index: usize) -> Result<Feedback> {
        let feedback = Feedback::of(self.students[index], self.class, self.store)?;
        self.out.write(&feedback_name(&self.students[index].entry.id), feedback.page.as_bytes())?;
        Ok(feedback)
    }
}

fn add_to(zip: &mut ZipWriter<BufWriter<File>>, files: &Files) -> io::Result<()> {
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(())
}
