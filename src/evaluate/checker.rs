//! What a checker is given, and what it answers. A built-in one gets these very values;
//! an instructor's gets them as JSON.

use serde::{Deserialize, Serialize};

use super::Verdict;
use crate::compare::Hint;
use crate::points::Points;
use crate::rubric::Reason;

pub const VERSION: u32 = 1;

#[derive(Serialize)]
pub struct Request<'a> {
    pub version: u32,
    pub cases: Vec<Evidence<'a>>,
    /// The lines that the checker is to score. Empty when only some cases were run.
    pub rubric: Vec<Stake<'a>>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Evidence<'a> {
    pub name: &'a str,
    pub input: &'a str,
    pub args: &'a [String],
    pub expected: &'a str,
    pub output: &'a str,
    /// Where the declared prompts end in `output`, in bytes of UTF-8.
    pub marks: &'a [usize],
    /// What plain comparison and the limits say.
    pub verdict: Verdict,
}

#[derive(Serialize)]
pub struct Stake<'a> {
    pub id: &'a str,
    pub points: Points,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Response {
    pub version: Option<u32>,
    pub cases: Vec<Ruling>,
    pub rubric: Vec<Award>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ruling {
    pub name: String,
    /// In place of plain comparison. A crash or a limit fails the case all the same.
    pub passed: Option<bool>,
    #[serde(default)]
    pub hints: Vec<Hint>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Award {
    pub id: String,
    pub earned: Points,
    #[serde(default)]
    pub reasons: Vec<Reason>,
}

impl Evidence<'_> {
    pub fn ran(&self) -> bool {
        self.verdict != Verdict::NotRun
    }

    pub fn ended_normally(&self) -> bool {
        matches!(self.verdict, Verdict::Pass | Verdict::WrongOutput)
    }
}
