//! One student's stored work and result, as people read them.

use super::store::Store;
use crate::common::error::Result;
use crate::common::files::{self, Files};
use crate::decide::{self, Graded, Weight};
use crate::model::class::Class;
use crate::model::evaluation::Evaluation;
use crate::report::class::{hand_back, results};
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
        Ok(Self {
            evaluation: Evaluation { scorecard: outcome.card.clone(), ..evaluation },
            texts,
            edits,
        })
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
        let page = ResultPage {
            heading: format!("{}: {}", class.assignment, student.entry.name),
            // The reason itself is for the instructor: it may name a classmate, or quote a hidden case.
            notice: student
                .total()
                .is_none()
                .then_some("your instructor will look at this submission."),
            evaluation: shown,
            listing: (!listing.files.is_empty()).then_some(&listing),
            edits: &edits,
        };
        let (page, summary) = (page.to_string(), hand_back::summary(&evaluation, &edits));
        let annotated = |place: usize| {
            let summary = if place == 0 { &summary[..] } else { &summary[..1] };
            hand_back::annotated(&listing.files[place], &texts[place].1, summary).into_bytes()
        };
        let mut files = Files::new();
        for (name, own) in student.entry.returns.iter().filter(|_| student.total().is_some()) {
            let contents = match texts.iter().position(|(name, _)| name == own) {
                _ if own.is_empty() => page.clone().into_bytes(),
                Some(place) => annotated(place),
                // Canvas shows it under the student's own name for it, so a zip must be a zip.
                None if files::extension(own) == "zip" => {
                    let sources = texts
                        .iter()
                        .enumerate()
                        .map(|(place, it)| (it.0.clone(), annotated(place)));
                    let inside =
                        sources.chain([("feedback.html".into(), page.clone().into_bytes())]);
                    disk::zipped(&inside.collect(), &[]).cannot("write", name.as_ref())?
                }
                None => continue,
            };
            files.insert(name.clone(), contents);
        }
        let entry = results::student(student, shown);
        Ok(Self { comment: hand_back::comment(&summary, &listing), page, entry, files })
    }
}
