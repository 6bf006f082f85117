//! Gathers what each page shows.

use std::fs;
use std::sync::{Arc, PoisonError};

use miette::Diagnostic;
use serde::Deserialize;

use super::Review;
use crate::common::error::{Error, Result};
use crate::common::files::MIB;
use crate::decide::{Marks, Queue, Stage};
use crate::report::alike::Findings;
use crate::report::class::Overview;
use crate::report::html::{ClassFigures, Example};
use crate::report::listing::{Listing, Texts};
use crate::report::review::Frame;
use crate::report::review::pages::{
    ClassPage, GroupPage, HistoryPage, MendPage, QueuePage, RulesPage, SimilarPage,
};
use crate::report::review::student::StudentPage;
use crate::system::disk;
use crate::workflow::alike::{self, Gathering};
use crate::workflow::class::feedback::{Feedback, Shown};
use crate::workflow::class::out_folder::leads_through_a_link;
use crate::workflow::class::publish;

/// Holds the id of the student who was last looked at.
const PLACE: &str = "place";
/// A larger file cannot be mended in the browser.
const LARGEST_TO_MEND: usize = 1 << 20;

/// The query of an address.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Wanted {
    pub id: String,
    only: Option<Stage>,
    skip: usize,
    /// The student to take a group's example from.
    from: String,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("there is no such {0}")]
#[diagnostic(help("the class may have been graded again. Start from the queue"))]
pub struct NotFound(pub &'static str);

impl Review {
    pub(super) fn page(&self, name: &str, wanted: &Wanted) -> Result<String> {
        let findings = if name == "similar" { self.similar()? } else { Arc::default() };
        let (state, store) = (self.current()?, &self.store);
        let (marks, class) = (&state.marks, &*state.marks.class);
        let trouble = state.written.trouble.as_ref().map(Error::in_one_sentence);
        let queue = Queue { marks, share: self.options.share, only: wanted.only };
        let frame = Frame { queue, grader: &self.options.grader, trouble: trouble.as_deref() };
        let student = class.place_of(&wanted.id).ok_or(NotFound("student"));
        Ok(match name {
            "" => {
                let last = fs::read_to_string(store.path(PLACE)).unwrap_or_default();
                let (place, files) =
                    (class.place_of(&last).unwrap_or(0), publish::handed_back(class));
                QueuePage { frame, place, files, warnings: &state.written.warnings }.to_string()
            }
            "student" => self.student_page(frame, student?)?,
            "mend" => self.mend_page(frame, student?)?,
            "feedback" => Feedback::of(marks.graded(student?), class, store)?.page,
            "group" => self.group_page(frame, marks, wanted)?,
            "similar" => SimilarPage { frame, findings: &findings }.to_string(),
            "rules" => RulesPage { frame }.to_string(),
            "history" => {
                HistoryPage { frame, student: student.ok(), skipped: wanted.skip }.to_string()
            }
            "class" => {
                let overview =
                    Overview::new(class, marks.everyone(), state.written.warnings.clone());
                let examples = publish::examples(&overview, store)?;
                ClassPage {
                    frame,
                    figures: ClassFigures {
                        overview: &overview,
                        examples: &examples,
                        is_live: true,
                    },
                }
                .to_string()
            }
            _ => return Err(NotFound("page").into()),
        })
    }

    /// One of the files to hand back, with every decision so far in it.
    pub(super) fn download(&self, name: &str) -> Result<Vec<u8>> {
        let (name, root) = (self.all_written()?.written.files.get(name).cloned(), &self.store.root);
        let name = name.filter(|it| !leads_through_a_link(root, it)).ok_or(NotFound("file"))?;
        disk::read(&root.join(name), 4096 * MIB)
    }

    /// Made once for each grading, and without holding up the other pages.
    fn similar(&self) -> Result<Arc<str>> {
        let mut kept = self.similar.lock().unwrap_or_else(PoisonError::into_inner);
        let (stamp, class) = self.current().map(|it| (it.stamp.clone(), it.marks.class.clone()))?;
        if let Some((_, findings)) = kept.as_ref().filter(|it| it.0 == stamp) {
            return Ok(findings.clone());
        }
        let (package, notes) = alike::assignment_of(&class, self.options.assignment.as_deref());
        let mut gathering = Gathering::new(package.as_ref())?;
        gathering.add_starters(&self.options.starters)?;
        gathering.add_graded(&class, &self.store)?;
        gathering.add_others(&self.options.also)?;
        let findings = Findings::new(&gathering.compare(|| ()), alike::USUAL_TOP, notes)
            .with_links()
            .to_string();
        Ok(kept.insert((stamp, findings.into())).1.clone())
    }

    fn student_page(&self, frame: Frame, place: usize) -> Result<String> {
        let marks = frame.queue.marks;
        let student = marks.graded(place);
        let Shown { evaluation, texts, edits } = Shown::of(student, &marks.class, &self.store)?;
        let listing = Listing::new(&texts, student.remarks());
        // A page is worth showing even where the place cannot be kept.
        let _ = disk::write_whole(&self.store.path(PLACE), student.entry.id.as_bytes());
        Ok(StudentPage {
            frame,
            place,
            evaluation: &evaluation,
            listing: &listing,
            edits: &edits,
            new_id: &new_id(),
        }
        .to_string())
    }

    fn mend_page(&self, frame: Frame, place: usize) -> Result<String> {
        let marks = frame.queue.marks;
        let student = marks.graded(place);
        let (work, program) =
            (&student.entry.work, student.entry.run.as_ref().map_or(&[][..], |it| &it.program));
        let names = program.iter().chain(work.code.iter().filter(|it| !program.contains(it)));
        let texts = names.map(|name| Ok((name.clone(), self.store.text(work, name)?)));
        let mut texts: Texts = texts.collect::<Result<_>>()?;
        texts.retain(|(_, text)| text.len() <= LARGEST_TO_MEND);
        let evaluation = Shown::of(student, &marks.class, &self.store)?.evaluation;
        Ok(MendPage { frame, place, texts: &texts, evaluation: &evaluation }.to_string())
    }

    fn group_page(&self, frame: Frame, marks: &Marks, wanted: &Wanted) -> Result<String> {
        let members = Vec::from_iter(
            (0..marks.outcomes.len()).filter(|&it| marks.graded(it).is_in(&wanted.id)),
        );
        let mut places =
            marks.class.place_of(&wanted.from).into_iter().chain(members.iter().copied());
        let shown = places.find_map(|place| {
            let run = marks.graded(place).run()?;
            Some((place, run, run.mistakes.iter().find(|it| it.is_named(&wanted.id))?))
        });
        let (place, run, mistake) = shown.ok_or(NotFound("group"))?;
        // An id of the first release has other members than today's for the same mistake.
        if mistake.id != wanted.id {
            return self.group_page(
                frame,
                marks,
                &Wanted { id: mistake.id.clone(), ..Wanted::default() },
            );
        }
        let example = Example::of(mistake, self.store.evaluation(run)?);
        Ok(GroupPage {
            frame,
            mistake,
            example: (place, &example),
            members: &members,
            new_id: &new_id(),
        }
        .to_string())
    }
}

/// For a deduction or a change that is made on one page.
fn new_id() -> String {
    format!("{:08x}", fastrand::u32(..))
}
