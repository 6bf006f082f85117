//! One student's stored work and result, as people read them.

use super::store::Store;
use crate::common::error::Result;
use crate::common::files::{self, Files};
use crate::common::text;
use crate::decide::{self, Graded, Weight};
use crate::model::class::Class;
use crate::model::evaluation::Evaluation;
use crate::report::class::{annotated, hand_back, results};
use crate::report::html::{Edits, ResultPage};
use crate::report::listing::{self, Listing, Texts};
use crate::system::disk::{self, IoContext};

/// All that is shown of one student's work.
pub struct Shown {
    pub evaluation: Evaluation,
    pub texts: Texts,
    pub edits: Edits,
}

/// What one student gets back.
pub struct Feedback {
    pub page: String,
    /// For `results.json`.
    pub entry: String,
    pub comment: String,
    /// For the zip.
    pub files: Files,
}

/// What one student's files in `feedback.zip` are made from.
struct Returned<'a> {
    student: Graded<'a>,
    class: &'a Class,
    store: &'a Store,
    listing: &'a Listing,
    summary: &'a [String],
    page: &'a str,
}

impl Shown {
    /// Whole, and with the decisions applied.
    pub fn of(student: Graded, class: &Class, store: &Store) -> Result<Self> {
        let Graded { entry, outcome } = student;
        let evaluation =
            student.run().map_or(Ok(class.blank.clone()), |it| store.evaluation(it))?;
        let original = |name: &String| store.text(&entry.work, name);
        let (mut texts, mut edits) = (Texts::new(), Edits::new());
        let mended = outcome.mend.as_ref().map(|(mend, _)| &mend.edits);
        for name in student.run().map_or(&entry.work.code, |it| &it.program) {
            let edited = mended.and_then(|it| it.get(name)?.clone());
            texts.push((name.clone(), edited.map_or_else(|| original(name), Ok)?));
        }
        for (name, after) in mended.into_iter().flatten() {
            edits.push((name.clone(), listing::edit(&original(name)?, after.as_deref())));
        }
        let mut evaluation = Evaluation { scorecard: outcome.card.clone(), ..evaluation };
        evaluation.scorecard.move_places(|place| {
            let text = texts.iter().find(|(name, _)| *name == place.file).map(|(_, text)| text);
            let lines = Vec::from_iter(text.into_iter().flat_map(|text| text.lines()));
            if let Some(index) = listing::line_now(&lines, place.line, &place.quote) {
                place.line = index + 1;
            }
        });
        if let Some(ruling) = outcome.answers {
            evaluation = decide::with_ruling(evaluation, ruling);
        }
        Ok(Self { evaluation, texts, edits })
    }
}

impl Feedback {
    pub fn of(student: Graded, class: &Class, store: &Store) -> Result<Self> {
        let Shown { evaluation, texts, edits } = Shown::of(student, class, store)?;
        let evaluation = decide::for_student(evaluation);
        let mut remarks = student.remarks();
        remarks.retain(|it| it.weight != Weight::Dismissed);
        let listing = Listing::new(&texts, remarks);
        let shown = student.outcome.has_points.then_some(&evaluation);
        let upload_fault = student.entry.upload_fault.as_ref().filter(|_| student.run().is_none());
        let upload_fault =
            upload_fault.map(|fault| format!("What you handed in could not be run: {fault}."));
        let page = ResultPage {
            heading: format!("{}: {}", class.assignment, student.entry.name),
            // The reason itself is for the instructor: it may name a classmate, or quote a hidden case.
            notice: student
                .total()
                .is_none()
                .then_some("your instructor will look at this submission."),
            upload_fault: upload_fault.as_deref(),
            evaluation: shown,
            listing: (!listing.files.is_empty()).then_some(&listing),
            edits: &edits,
        };
        let page = page.to_string();
        let mut summary = hand_back::summary(&evaluation, &edits);
        summary.splice(1..1, upload_fault.as_deref().map(text::visible));
        let returned =
            Returned { student, class, store, listing: &listing, summary: &summary, page: &page };
        let files = if student.total().is_some() { returned.files()? } else { Files::new() };
        let entry = results::student(student, shown);
        Ok(Self { comment: hand_back::comment(&summary, &listing), page, entry, files })
    }
}

impl Returned<'_> {
    fn files(&self) -> Result<Files> {
        let mut returned = Files::new();
        for (name, own_name) in &self.student.entry.returns {
            // Canvas shows a file under the student's own name for it, so a zip must be a zip.
            let contents = if own_name.is_empty() {
                Some(self.page.into())
            } else if files::extension(own_name) == "zip" {
                Some(self.zip(name)?)
            } else {
                self.annotated(own_name)?
            };
            returned.extend(contents.map(|contents| (name.clone(), contents)));
        }
        Ok(returned)
    }

    /// The page, and all of the work: a program may need its data or its Makefile to run.
    fn zip(&self, name: &str) -> Result<Vec<u8>> {
        let mut inside = Files::new();
        for file in self.student.entry.work.files.keys() {
            let contents = match self.annotated(file)? {
                Some(annotated) => Some(annotated),
                None => self.as_graded(file)?,
            };
            inside.extend(contents.map(|contents| (file.clone(), contents)));
        }
        inside.insert("feedback.html".into(), self.page.into());
        let scripts = inside.iter().filter(|(_, contents)| contents.starts_with(b"#!"));
        let scripts = Vec::from_iter(scripts.map(|(file, _)| file.as_str()));
        disk::zipped(&inside, &scripts).cannot("write", name.as_ref())
    }

    /// `None` for a file that is no part of the program, or that cannot take comments.
    fn annotated(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let listed = &self.listing.files;
        let Some(place) = listed.iter().position(|file| file.name == name) else { return Ok(None) };
        let Some(saved) = self.as_graded(name)? else { return Ok(None) };
        // The main file has the whole summary, and the others only the score.
        let summary = if place == 0 { self.summary } else { &self.summary[..1] };
        Ok(annotated::source(&listed[place], &saved, summary, &self.class.settings.comment_markers))
    }

    /// The file with any mend made in it. `None` if the mend leaves it out.
    fn as_graded(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let Some(digest) = self.student.entry.work.files.get(name) else { return Ok(None) };
        let original = self.store.kept(digest)?;
        let edit = self.student.outcome.mend.as_ref().and_then(|(mend, _)| mend.edits.get(name));
        Ok(match edit {
            Some(edited) => edited.as_ref().map(|edited| text::saved_like(edited, &original)),
            None => Some(original),
        })
    }
}
