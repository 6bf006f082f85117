//! What a checker is given, and what it answers. A built-in one gets these very values;
//! an instructor's gets them as JSON.

use miette::Diagnostic;
use serde::{Deserialize, Deserializer, Serialize};

use crate::common::error::Error;
use crate::common::points::Points;
use crate::common::text;
use crate::model::evaluation::{Detail, Hint, HintKind, Reason, Verdict};
use crate::model::observation::ValidatorNotes;
use crate::model::sheet::MarkedPart;

pub const VERSION: u32 = 1;

#[derive(Serialize)]
pub struct Request<'a> {
    pub version: u32,
    pub cases: Vec<CaseToCheck<'a>>,
    /// The lines that the checker is to score. Empty when only some cases were run.
    pub rubric: Vec<LineToScore<'a>>,
}

#[derive(Clone, Copy, Serialize)]
pub struct CaseToCheck<'a> {
    pub name: &'a str,
    pub input: &'a str,
    pub args: &'a [String],
    pub expected: &'a str,
    pub output: &'a str,
    /// Where the declared prompts end in `output`, in bytes of UTF-8.
    #[serde(rename = "marks")]
    pub input_positions: &'a [usize],
    /// What plain comparison and the limits say.
    pub verdict: Verdict,
}

#[derive(Serialize)]
pub struct LineToScore<'a> {
    pub id: &'a str,
    pub points: Points,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Response {
    pub version: Option<u32>,
    pub cases: Vec<CaseRuling>,
    pub rubric: Vec<LinePoints>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CaseRuling {
    pub name: String,
    /// In place of plain comparison. A crash or a limit fails the case all the same.
    pub passed: Option<bool>,
    #[serde(default, deserialize_with = "hints_from_json")]
    pub hints: Vec<Hint>,
    #[serde(skip)]
    pub validator_notes: ValidatorNotes,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LinePoints {
    pub id: String,
    pub earned: Option<Points>,
    #[serde(default)]
    pub reasons: Vec<Reason>,
    /// In place of `earned`.
    #[serde(default)]
    pub parts: Vec<MarkedPart>,
    /// Why a person has to confirm these points.
    pub doubt: Option<String>,
}

impl CaseToCheck<'_> {
    pub fn ran(&self) -> bool {
        self.verdict != Verdict::NotRun
    }

    pub fn ended_normally(&self) -> bool {
        matches!(self.verdict, Verdict::Pass | Verdict::WrongOutput)
    }
}

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("the assignment's checker failed: {0}")]
#[diagnostic(help("this is no fault of the submission; the instructor has to mend the checker"))]
pub struct CheckerFailed(pub Fault);

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("{0}")]
    EndedBadly(String),
    #[error("a validator exits with 42 or 43, but {0}")]
    NoValidatorCode(String),
    #[error("its answer is not the JSON that is asked for: {0}")]
    BadJson(serde_json::Error),
    #[error("it speaks version {0}, and we speak {VERSION}")]
    OtherVersion(u32),
    #[error("it ruled on `{0}`, which is no case")]
    UnknownCase(String),
    #[error("it did not rule on `{0}`, which has no expected output")]
    UndecidedCase(String),
    #[error("it gave no points for the rubric line `{0}`")]
    UnscoredLine(String),
    #[error("it gave both `earned` and `parts` for the rubric line `{0}`")]
    ScoredTwice(String),
    #[error("for the case `{case}` it wrote {what}")]
    BadScore { case: String, what: String },
    #[error("it gave {earned} for `{line}`, which is worth {worth}")]
    PointsOutOfRange { line: String, earned: Points, worth: Points },
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        CheckerFailed(fault).into()
    }
}

/// The JSON has only a kind and a message, so the cause has to be told from those.
fn hints_from_json<'de, D: Deserializer<'de>>(json: D) -> Result<Vec<Hint>, D::Error> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Written {
        kind: String,
        message: String,
    }
    let hint = |Written { kind, message }| Hint {
        detail: message.split_once(": ").map(|(_, what)| Detail::FromChecker(what.into())),
        ..Hint::new(HintKind::named(&kind), &message).about(&text::gist(&message))
    };
    Ok(Vec::deserialize(json)?.into_iter().map(hint).collect())
}
