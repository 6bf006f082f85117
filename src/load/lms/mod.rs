//! Who handed in what, told from the listing of a class's download.

mod blackboard;
mod brightspace;
mod canvas;
mod due;
mod entry;
mod error;
mod gradescope;
mod moodle;
mod plain;
#[cfg(test)]
pub(super) mod tests;
mod yaml;

use std::collections::{HashMap, HashSet};

pub use due::Due;
use entry::Entry;
pub use error::LmsError;

use crate::common::text::counted;
use crate::model::class::Lateness;
pub use crate::model::class::Lms;

/// Bounds the search through folders that each hold only the next.
const MAX_WRAPPERS: usize = 16;
const FEEDBACK_PAGE: &str = "feedback.html";

pub trait Listing {
    /// Every file, and each empty folder with a trailing `/`: relative, `/`-separated and sorted.
    fn paths(&self) -> &[String];
    fn read(&self, path: &str) -> Result<Vec<u8>, String>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Upload {
    /// In the listing.
    pub path: String,
    /// The student's own relative name for it.
    pub name: String,
}

/// What the download offers for finding a student in a gradebook.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    Username(String),
    /// `doubtful` when the number could instead be the end of a group's name.
    CanvasUser {
        id: String,
        doubtful: bool,
    },
    /// Moodle's participant number, or a group's: the download does not say which.
    Participant(String),
    /// Either may be empty.
    Contact {
        number: String,
        email: String,
    },
    /// A file's or folder's name, which could be any of the others.
    Label(String),
    NameOnly,
    Anonymous,
}

#[derive(Clone, Debug)]
pub struct Student {
    /// Unique in the roster, even where letter case is ignored.
    pub id: String,
    pub name: String,
    /// The same for those who handed in together.
    pub team: Option<String>,
    /// Those of the latest attempt.
    pub uploads: Vec<Upload>,
    pub earlier_attempts: usize,
    pub late: Lateness,
    /// As `Entry::returns` of a graded class.
    pub returns: Vec<(String, String)>,
    /// Why a person must look at this one.
    pub problem: Option<String>,
    pub key: Key,
}

impl Student {
    fn new(id: &str, name: &str, key: Key) -> Self {
        Self {
            id: id.to_owned(),
            name: if name.is_empty() { id } else { name }.to_owned(),
            team: None,
            uploads: Vec::new(),
            earlier_attempts: 0,
            late: Lateness::Unknown,
            returns: Vec::new(),
            problem: None,
            key,
        }
    }

    /// The first problem found is kept, since later ones tend to follow from it.
    fn flag(&mut self, problem: impl Into<String>) {
        self.problem.get_or_insert(problem.into());
    }
}

#[derive(Clone, Debug)]
pub struct Roster {
    pub lms: Lms,
    /// Sorted by id.
    pub students: Vec<Student>,
    /// Files that belong to nobody.
    pub strays: Vec<String>,
    /// What the instructor should know about the download as a whole.
    pub notes: Vec<String>,
}

impl Roster {
    fn new(lms: Lms, students: Vec<Student>, strays: Vec<String>) -> Self {
        Self { lms, students, strays, notes: Vec::new() }
    }
}

pub fn roster(download: &dyn Listing, due: Option<&Due>) -> Result<Roster, LmsError> {
    let mut entries = entry::top_level(download.paths());
    let mut outside = Vec::new();
    let mut plain = None;
    for _ in 0..MAX_WRAPPERS {
        if let Some(lms) = recognise(&entries) {
            return finish(read(lms, &entries, download, due)?, outside, due);
        }
        let Some(folder) = lone_folder(&entries) else {
            break;
        };
        // Even so, a download from an LMS may turn up further in.
        if plain.is_none() && !plain::is_wrapper(folder) {
            plain = Some((plain::read(&entries), outside.clone()));
        }
        let paperwork = entries.iter().filter(|entry| entry.is_paperwork());
        outside.extend(paperwork.flat_map(Entry::files));
        entries = folder.children();
    }
    let (roster, outside) = plain.unwrap_or_else(|| (plain::read(&entries), outside));
    finish(roster, outside, due)
}

fn lone_folder<'e, 'a>(entries: &'e [Entry<'a>]) -> Option<&'e Entry<'a>> {
    let mut work = entries.iter().filter(|entry| !entry.is_paperwork());
    work.next().filter(|entry| entry.is_folder && work.next().is_none())
}

/// At least half of the entries must agree: one student's oddly named file decides nothing.
fn recognise(entries: &[Entry]) -> Option<Lms> {
    let mostly = |claims: fn(&str) -> bool| {
        let (ours, others): (Vec<_>, Vec<_>) =
            entries.iter().partition(|entry| claims(&entry.name));
        let against = others.iter().filter(|entry| !entry.is_paperwork()).count();
        ours.len() >= against.max(1)
    };
    if entries.iter().any(gradescope::is_metadata) {
        Some(Lms::Gradescope)
    } else if mostly(blackboard::claims) && blackboard::is_more_than_dated_names(entries) {
        Some(Lms::Blackboard)
    } else if mostly(moodle::claims) {
        Some(Lms::Moodle)
    } else if mostly(brightspace::claims) {
        Some(Lms::Brightspace)
    } else if mostly(canvas::claims) && canvas::ids_tell_people_apart(entries) {
        Some(Lms::Canvas)
    } else {
        None
    }
}

fn read(
    lms: Lms,
    entries: &[Entry],
    download: &dyn Listing,
    due: Option<&Due>,
) -> Result<Roster, LmsError> {
    Ok(match lms {
        Lms::Blackboard => blackboard::read(entries, download, due),
        Lms::Brightspace => brightspace::read(entries, due),
        Lms::Canvas => canvas::read(entries),
        Lms::Moodle => moodle::read(entries),
        Lms::Gradescope => gradescope::read(entries, download, due)?,
        Lms::Plain => plain::read(entries),
    })
}

fn finish(mut roster: Roster, outside: Vec<String>, due: Option<&Due>) -> Result<Roster, LmsError> {
    if roster.students.is_empty() {
        return Err(LmsError::NoSubmissions);
    }
    separate_shared_ids(&mut roster.students);
    roster.students.iter_mut().for_each(check_uploads);
    roster.students.sort_by(|a, b| a.id.cmp(&b.id));
    roster.strays.extend(outside);
    roster.strays.sort();
    roster.notes.extend(due.and_then(|due| unused_deadline(&roster, due)));
    Ok(roster)
}

/// Without this note, a class in which nobody is marked late would seem to be on time.
fn unused_deadline(roster: &Roster, due: &Due) -> Option<String> {
    let why = match roster.lms {
        Lms::Plain => "a plain folder does not say when work was handed in",
        Lms::Canvas => "Canvas's download has no times. Its own LATE marks are shown",
        Lms::Moodle if due.has_zone() => {
            let note = "--due only says where each day ends. Moodle's download has no times, so \
                        lateness is read from the grading worksheet, given as --gradebook.";
            return Some(note.into());
        }
        Lms::Moodle => {
            "Moodle's download has no times. Lateness is read from the grading worksheet, given \
             as --gradebook"
        }
        Lms::Blackboard | Lms::Brightspace | Lms::Gradescope => {
            let untimed =
                roster.students.iter().filter(|student| student.late == Lateness::Unknown);
            let (first, count) = (untimed.clone().next()?, untimed.count());
            return Some(format!(
                "--due was not applied to {} with no time that can be read, such as `{}`.",
                counted(count, "submission"),
                first.id
            ));
        }
    };
    Some(format!("--due had no effect: {why}."))
}

/// Ids become file names, and Windows and macOS ignore letter case in those.
fn separate_shared_ids(students: &mut [Student]) {
    let mut holders: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, student) in students.iter().enumerate() {
        holders.entry(student.id.to_lowercase()).or_default().push(index);
    }
    for (shared, sharers) in holders.iter().filter(|(_, sharers)| sharers.len() > 1) {
        let problem = format!(
            "{} entries claim the id `{}`, among them `{}` and `{}`",
            sharers.len(),
            students[sharers[0]].id,
            students[sharers[0]].name,
            students[sharers[1]].name
        );
        let mut suffix = 1;
        for (position, &index) in sharers.iter().enumerate() {
            let student = &mut students[index];
            student.flag(&problem);
            // Moodle gives each member of a group the group's number.
            student.team.get_or_insert(shared.clone());
            if position > 0 {
                student.id = loop {
                    suffix += 1;
                    let id = format!("{}-{suffix}", student.id);
                    if !holders.contains_key(&id.to_lowercase()) {
                        break id;
                    }
                };
            }
        }
    }
}

fn check_uploads(student: &mut Student) {
    let mut names = HashSet::new();
    if let Some(twin) = student.uploads.iter().find(|upload| !names.insert(&upload.name)) {
        student.flag(format!("two files are both named `{}`", twin.name));
    } else if student.uploads.is_empty() {
        student.flag("no file was handed in");
    }
}
