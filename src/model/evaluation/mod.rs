//! What the judge makes of one submission. Every decision and report starts from this.

mod diff;
mod finding;
mod hint;
mod line_score;
mod scorecard;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use self::diff::{Diff, Elsewhere, Picture, Row, ScreenLine};
pub use self::finding::{Charge, Finding};
pub use self::hint::{Cause, Detail, Hint, HintKind};
pub use self::line_score::{Act, LineScore, Place, Reason, Why};
pub use self::scorecard::{Penalty, Scorecard};
use crate::common::text::quoted;
use crate::model::assignment::{Assignment, Case};

/// The first that applies is the verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    BuildError,
    NotRun,
    MemoryLimit,
    OutputLimit,
    Timeout,
    Crash,
    WrongOutput,
    Pass,
}

/// What a case's answers are, however they are presented.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answered {
    Wrong,
    Unsure,
    Right,
}

/// What a person has made of answers that were unsure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnswersRuling {
    Accepted,
    Rejected,
    /// They set or changed the points, and did not say yes or no.
    GivenPoints,
}

impl AnswersRuling {
    pub fn on_one_answer(self) -> &'static str {
        match self {
            Self::Accepted => "Your instructor accepted this answer.",
            Self::Rejected => "Your instructor did not accept this answer.",
            Self::GivenPoints => "Your instructor read this answer, and gave the points for it.",
        }
    }

    /// For the points that the machine held back. A step follows where any were given.
    pub fn as_a_reason(self) -> &'static str {
        match self {
            Self::Accepted | Self::GivenPoints => {
                "Held back until your instructor had read the answer."
            }
            Self::Rejected => self.on_one_answer(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Evaluation {
    pub assignment: String,
    pub assignment_hash: String,
    pub passed: bool,
    pub cases: Vec<CaseResult>,
    pub scorecard: Scorecard,
    pub build_error: Option<String>,
    pub counterexample: Option<Counterexample>,
    /// Cases that count in the grade but are not in this copy of the assignment.
    pub withheld_cases: usize,
    /// How many things about the wording differ, when every answer is right and only they count.
    pub slips: Option<usize>,
    /// What has to be known to settle the unsure answers, if that is all about their words.
    #[serde(default)]
    pub questions: Vec<Question>,
}

/// Does `own` mean `ours`? Both are patterns, as `[wording]` takes them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Question {
    pub ours: String,
    pub own: String,
}

impl Question {
    pub fn in_words(all: &[Self]) -> String {
        let asked = all
            .iter()
            .map(|Self { ours, own }| format!("Does {} mean {}?", quoted(own), quoted(ours)));
        Vec::from_iter(asked).join(" ")
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    /// `None` where nothing ran.
    pub answer: Option<Answered>,
    /// On an answer that is unsure.
    #[serde(skip)]
    pub ruling: Option<AnswersRuling>,
    /// Whether its points go by `answer`.
    pub is_fair: bool,
    pub input: Option<String>,
    pub hints: Vec<Hint>,
    /// Mistakes past the one at which the hints stop. They may be its consequences, so they are
    /// never shown, and only put the student in a group that others have formed.
    pub later_mistakes: Vec<Hint>,
    pub hidden: bool,
    pub description: String,
    pub args: Vec<String>,
    #[serde(default)]
    pub call: Option<String>,
    pub diff: Diff,
    /// What differs in standard error and in files.
    #[serde(default)]
    pub elsewhere: Vec<Elsewhere>,
    /// Empty where it is compared.
    pub stderr: String,
    /// A Kattis validator's `judgemessage.txt`. No student may see it, even for a visible case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub judge_message: Option<String>,
    /// Smaller for a case that is simpler to follow.
    pub size: usize,
    pub cpu: Duration,
    pub memory: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Counterexample {
    pub input: String,
    pub seed: u64,
    pub case: CaseResult,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        self.spellings().0
    }

    pub fn in_words(self) -> &'static str {
        self.spellings().1
    }

    fn spellings(self) -> (&'static str, &'static str) {
        match self {
            Self::BuildError => ("build-error", "does not build"),
            Self::NotRun => ("not-run", "not run"),
            Self::MemoryLimit => ("memory-limit", "too much memory"),
            Self::OutputLimit => ("output-limit", "too much output"),
            Self::Timeout => ("timeout", "timed out"),
            Self::Crash => ("crash", "crashed"),
            Self::WrongOutput => ("wrong-output", "wrong output"),
            Self::Pass => ("pass", "passed"),
        }
    }
}

impl CaseResult {
    pub fn new(case: &Case, verdict: Verdict) -> Self {
        Self {
            name: case.name.clone(),
            verdict,
            answer: None,
            ruling: None,
            is_fair: false,
            input: Some(case.stimulus.input.clone()),
            hints: Vec::new(),
            later_mistakes: Vec::new(),
            hidden: case.hidden,
            description: case.description.clone(),
            args: case.stimulus.args.clone(),
            call: case.stimulus.call.clone(),
            diff: Diff::default(),
            elsewhere: Vec::new(),
            stderr: String::new(),
            judge_message: None,
            size: case.stimulus.input.len(),
            cpu: Duration::ZERO,
            memory: 0,
        }
    }

    /// The verdict in words, unless it is only the consequence of something else.
    pub fn headline(&self) -> &'static str {
        match self.hints.first() {
            _ if self.fair_answer() >= Some(Answered::Unsure) => self.outcome(),
            Some(hint) if matches!(hint.kind, HintKind::NeedsMoreInput | HintKind::NewScanner) => {
                "ran out of input"
            }
            Some(hint) if hint.kind == HintKind::MissingFunction => "cannot be called",
            Some(hint) if hint.kind == HintKind::MissingFile => "missing file",
            Some(hint) if hint.kind == HintKind::WrongExitCode => "wrong exit code",
            Some(hint) if hint.derails && self.verdict != Verdict::Crash => {
                if self.is_fair {
                    "wrong answer"
                } else {
                    Verdict::WrongOutput.in_words()
                }
            }
            _ => self.outcome(),
        }
    }

    /// In words that are safe to show of a hidden case.
    pub fn outcome(&self) -> &'static str {
        match (self.fair_answer(), self.verdict) {
            (Some(Answered::Right), Verdict::WrongOutput) => "right answer, presented differently",
            (Some(Answered::Right), Verdict::Crash) => "right answer, then a crash",
            (Some(Answered::Unsure), _) => match self.ruling {
                None => "unsure answer",
                Some(AnswersRuling::Accepted) => "answer accepted",
                Some(AnswersRuling::Rejected) => "answer not accepted",
                Some(AnswersRuling::GivenPoints) => "answer marked by your instructor",
            },
            (Some(Answered::Wrong), Verdict::WrongOutput) => "wrong answer",
            (_, verdict) => verdict.in_words(),
        }
    }

    /// The answer, where points go by it.
    pub fn fair_answer(&self) -> Option<Answered> {
        self.answer.filter(|_| self.is_fair)
    }

    /// The same, once a person's ruling on it is counted.
    pub fn final_answer(&self) -> Option<Answered> {
        match self.ruling {
            Some(AnswersRuling::Accepted) => Some(Answered::Right),
            Some(AnswersRuling::Rejected) => Some(Answered::Wrong),
            Some(AnswersRuling::GivenPoints) | None => self.fair_answer(),
        }
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Pass
    }
}

impl Evaluation {
    pub fn new(assignment: &Assignment, cases: Vec<CaseResult>, scorecard: Scorecard) -> Self {
        Self {
            assignment: assignment.name.clone(),
            assignment_hash: assignment.hash.clone(),
            passed: cases.iter().all(CaseResult::passed),
            cases,
            scorecard,
            build_error: None,
            counterexample: None,
            withheld_cases: assignment.withheld_cases,
            slips: None,
            questions: Vec::new(),
        }
    }

    pub fn is_better_than(&self, other: &Self) -> bool {
        (self.scorecard.score.earned, self.passed_count())
            > (other.scorecard.score.earned, other.passed_count())
    }

    pub fn passed_count(&self) -> usize {
        self.cases.iter().filter(|case| case.passed()).count()
    }
}
