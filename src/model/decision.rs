//! What a person has decided. `docs/results.md` gives the form in which it is stored.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::late::{Policy, Span};
use crate::common::points::{Points, as_typed};

/// Goes up whenever an older difftester would misread a decision.
pub const VERSION: u32 = 2;

/// Never changed once it is written. A later one takes its place.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Decision {
    pub version: u32,
    pub id: String,
    pub by: String,
    /// In UTC, and sorted as text.
    pub at: String,
    pub assignment: String,
    pub assignment_hash: String,
    /// The digest of the code that it was about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    #[serde(flatten)]
    pub subject: Subject,
    /// `None` takes the earlier ones back.
    pub ruling: Option<Ruling>,
    /// The decisions on this subject that its maker had seen. Two that did not see each other,
    /// and differ, are a conflict.
    pub replaces: Vec<String>,
    /// For a "set to" or a change: the other adjustments of that line that its maker saw. Decisions
    /// that were stored without this apply in a fixed order instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub saw: Option<Vec<Adjustment>>,
    /// Its place among the overrides and options of `grade`, if it came from there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub given: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub undoes: Option<String>,
}

/// A "set to", a change or a deduction. It is named by what it says and not by a decision's id, which
/// is another each time that it is brought back or kept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adjustment {
    #[serde(flatten)]
    pub subject: Subject,
    #[serde(serialize_with = "as_typed")]
    pub points: Points,
    /// How many adjustments it saw itself. A line can be set to one value twice, to other effect.
    #[serde(default)]
    pub after: usize,
}

/// What there is at most one ruling on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Subject {
    pub who: Who,
    pub about: Topic,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Who {
    Class,
    Group(String),
    Student(String),
}

/// A student's are applied in this order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Topic {
    Mend,
    Finding {
        key: String,
    },
    /// Whether unsure answers are right.
    Answers,
    Points {
        line: String,
    },
    /// Changes under different labels add up.
    Change {
        line: String,
        label: String,
    },
    Comment {
        deduction: String,
        file: String,
        line: usize,
    },
    /// That a line stands as it is.
    Confirm {
        line: String,
    },
    /// That a problem with what was handed in need not withhold the grade.
    Problem {
        text: String,
    },
    LateBy,
    Extension,
    LatePenalty,
    Deduction {
        id: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Ruling {
    Yes,
    No,
    Points {
        #[serde(serialize_with = "as_typed")]
        points: Points,
        #[serde(default)]
        comment: String,
    },
    /// A comment's place, by which it is found again when lines have moved.
    At {
        quote: String,
    },
    Deduction(Deduction),
    Mend(Mend),
    Time {
        span: Span,
    },
    Late(Policy),
}

/// A comment that can be put on any student's source. It costs each of them once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deduction {
    pub text: String,
    pub line: String,
    #[serde(default, serialize_with = "as_typed")]
    pub points: Points,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mend {
    /// The new text of each file that is changed. `None` leaves the file out.
    pub edits: BTreeMap<String, Option<String>>,
    #[serde(default, serialize_with = "as_typed")]
    pub penalty: Points,
    #[serde(default)]
    pub comment: String,
}

impl Decision {
    /// Who, when and for which assignment are filled in as it is stored.
    pub fn draft(subject: Subject, ruling: Option<Ruling>, replaces: Vec<String>) -> Self {
        Self {
            version: VERSION,
            id: String::new(),
            by: String::new(),
            at: String::new(),
            assignment: String::new(),
            assignment_hash: String::new(),
            source: None,
            subject,
            ruling,
            replaces,
            saw: None,
            given: None,
            undoes: None,
        }
    }

    /// The oldest version that says all of it, so that an older difftester reads what it can.
    pub fn least_version(&self) -> u32 {
        if self.saw.as_ref().is_some_and(|saw| !saw.is_empty()) { 2 } else { 1 }
    }

    /// The rubric line whose points it changes.
    pub fn line(&self) -> Option<&str> {
        match &self.ruling {
            Some(Ruling::Deduction(deduction)) => Some(&deduction.line),
            _ => self.subject.about.line(),
        }
    }
}

impl Subject {
    pub fn of_student(id: &str, about: Topic) -> Self {
        Self { who: Who::Student(id.into()), about }
    }

    pub fn of_class(about: Topic) -> Self {
        Self { who: Who::Class, about }
    }

    /// Whether such a ruling can be made on it.
    pub fn takes(&self, ruling: &Ruling) -> bool {
        let (fits, is_for_groups_too) = match (&self.about, ruling) {
            (Topic::LatePenalty, Ruling::Late(_))
            | (Topic::Deduction { .. }, Ruling::Deduction(_)) => return self.who == Who::Class,
            (Topic::Answers, Ruling::Yes | Ruling::No)
            | (Topic::Points { .. } | Topic::Change { .. }, Ruling::Points { .. }) => (true, true),
            (Topic::Mend, Ruling::Mend(_))
            | (Topic::Finding { .. }, Ruling::Yes | Ruling::No)
            | (Topic::Comment { .. }, Ruling::At { .. })
            | (Topic::Confirm { .. } | Topic::Problem { .. }, Ruling::Yes)
            | (Topic::LateBy | Topic::Extension, Ruling::Time { .. }) => (true, false),
            _ => (false, false),
        };
        match self.who {
            Who::Class => false,
            Who::Group(_) => is_for_groups_too,
            Who::Student(_) => fits,
        }
    }

    /// Whether new code from the student puts it in question.
    pub fn is_about_the_code(&self) -> bool {
        matches!(self.who, Who::Student(_)) && self.about != Topic::Extension
    }
}

impl Who {
    pub fn id(&self) -> &str {
        match self {
            Self::Class => "",
            Self::Group(id) | Self::Student(id) => id,
        }
    }
}

impl Topic {
    /// The least of all, for searching a sorted map.
    pub const FIRST: Self = Self::Mend;

    pub fn line(&self) -> Option<&str> {
        match self {
            Self::Points { line } | Self::Change { line, .. } | Self::Confirm { line } => {
                Some(line)
            }
            _ => None,
        }
    }
}
