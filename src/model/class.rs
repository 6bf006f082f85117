//! A graded class before anyone's decisions: all that totals and lists are made from.
//! Evaluations and students' files are large, so it names them by their digests.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::calendar::Calendar;
use super::evaluation::{Answered, Evaluation, Question, Scorecard};
use super::late::Span;
use crate::common::points::Points;

/// Goes up whenever an older difftester could not read what a newer one stores.
pub const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Class {
    pub version: u32,
    pub assignment: String,
    pub assignment_hash: String,
    /// Stands in for a submission that could not be run. It has every case and rubric line.
    pub blank: Evaluation,
    /// Of each rubric line.
    pub descriptions: Vec<String>,
    pub settings: Settings,
    pub lms: Lms,
    /// Sorted by id.
    pub students: Vec<Entry>,
    /// Files that belong to nobody.
    pub strays: Vec<String>,
    /// The people in the gradebook who handed nothing in.
    pub absent: Vec<String>,
    pub notes: Vec<String>,
}

/// How `grade` was asked to work.
#[derive(Clone, Serialize, Deserialize)]
pub struct Settings {
    /// `None` for a built-in assignment.
    pub assignment_path: Option<PathBuf>,
    /// What a mended program must not read either.
    pub secrets: Vec<PathBuf>,
    /// What starts a comment in the assignment's languages, by a file's extension.
    #[serde(default)]
    pub comment_markers: BTreeMap<String, String>,
    pub style: bool,
    pub due: Option<String>,
    /// The days after `due`.
    #[serde(default)]
    pub calendar: Calendar,
    pub gradebook: Option<GradebookSettings>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GradebookSettings {
    /// The digest of the instructor's export, and the name under which it goes back.
    pub export: String,
    pub name: String,
    /// Where the export was read from.
    #[serde(default)]
    pub path: Option<PathBuf>,
    pub column: Option<String>,
    pub scale: bool,
    pub comments: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lms {
    Blackboard,
    Brightspace,
    Canvas,
    Moodle,
    Gradescope,
    Plain,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Lateness {
    #[default]
    Unknown,
    OnTime,
    /// Canvas does not say by how much.
    Late(Option<Span>),
}

#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub id: String,
    pub name: String,
    /// The same for those who handed in together.
    #[serde(default)]
    pub team: Option<String>,
    pub late: Lateness,
    pub earlier_attempts: usize,
    /// What is amiss in the download or the gradebook.
    pub problem: Option<String>,
    pub has_uploads: bool,
    /// Why their own files hold no program. Unlike other reasons, the student may read it.
    #[serde(default)]
    pub upload_fault: Option<String>,
    /// Their place in the gradebook.
    pub row: Option<usize>,
    /// The LMS's names for what it takes back, each with the student's own name for that file.
    pub returns: Vec<(String, String)>,
    pub work: Work,
    /// Or why there is none.
    pub run: Result<Run, String>,
    /// The groups that this very code was in before a case, or difftester, changed their ids.
    pub earlier_groups: Vec<String>,
    /// Those that it fell out of as it came into a new one, which may be the same mistake.
    #[serde(default)]
    pub groups_left: Vec<String>,
}

/// What was handed in.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Work {
    /// Changes when the student's code does.
    pub digest: String,
    /// The digest of each file.
    pub files: BTreeMap<String, String>,
    /// Those of them that are code.
    pub code: Vec<String>,
    pub archive: Option<String>,
}

/// One program's evaluation, in brief.
#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    /// The digest of the whole of it.
    pub evaluation: String,
    /// The files that the program is made of, the main one first, and the folder that findings
    /// name them from.
    pub program: Vec<String>,
    pub folder: String,
    pub builds: bool,
    pub card: Scorecard,
    pub mistakes: Vec<Mistake>,
    /// For each case.
    pub passed: Vec<bool>,
    /// The lines that fail a case whose answer is right.
    pub lost_for_wording: Vec<String>,
    /// What it prints that may or may not be the answer.
    pub unsure: Option<String>,
    #[serde(default)]
    pub questions: Vec<Question>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Mistake {
    /// Of the group of all who make it.
    pub id: String,
    /// The id that the first release gave that group. `None` for a mistake behind an earlier
    /// one, which that release did not see, and which forms no group by itself.
    pub released_id: Option<String>,
    pub summary: String,
    /// Under fair scoring: whether it is a wrong answer, an unsure one, or only wording.
    pub answer: Option<Answered>,
    /// The first case that shows it.
    pub case: usize,
}

impl Class {
    pub fn place_of(&self, id: &str) -> Option<usize> {
        self.students.binary_search_by(|it| it.id.as_str().cmp(id)).ok()
    }

    /// What names the assignment that it was graded with.
    pub fn assignment_at<'a>(&'a self, moved_to: Option<&'a Path>) -> &'a Path {
        moved_to.or(self.settings.assignment_path.as_deref()).unwrap_or(self.assignment.as_ref())
    }

    pub fn possible(&self) -> Points {
        let lines = self.blank.scorecard.lines.iter();
        let counted = lines.filter(|it| !it.bonus && (self.settings.style || !it.is_style));
        counted.map(|it| it.possible).sum()
    }
}

impl Lateness {
    pub fn marked(is_late: bool) -> Self {
        if is_late { Self::Late(None) } else { Self::OnTime }
    }

    pub fn by(span: Span) -> Self {
        if span.is_zero() { Self::OnTime } else { Self::Late(Some(span)) }
    }

    pub fn is_late(self) -> Option<bool> {
        (self != Self::Unknown).then_some(self != Self::OnTime)
    }
}

impl Mistake {
    pub fn ids(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.id).chain(&self.released_id)
    }

    pub fn is_named(&self, id: &str) -> bool {
        self.ids().any(|it| it == id)
    }
}

impl fmt::Display for Lms {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Plain => f.pad("plain folder"),
            named => f.pad(&format!("{named:?}")),
        }
    }
}
