//! The one result that every report renders. Its JSON is a fixed interface.

use std::time::Duration;

use serde::{Serialize, Serializer};

use crate::assignment::{Assignment, Case};
use crate::compare::{Diff, Hint};
use crate::rubric::Scorecard;

const SCHEMA: u32 = 1;

/// The first that applies is the verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

#[derive(Clone, Serialize)]
pub struct Evaluation {
    pub schema: u32,
    pub assignment: String,
    pub assignment_hash: String,
    pub passed: bool,
    pub cases: Vec<CaseResult>,
    #[serde(flatten)]
    pub scorecard: Scorecard,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub build_error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Counterexample>,
    /// Cases that count in the grade but are not in this copy of the assignment.
    #[serde(skip)]
    pub withheld_cases: usize,
}

#[derive(Clone, Serialize)]
pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    pub input: Option<String>,
    pub hints: Vec<Hint>,
    #[serde(skip)]
    pub hidden: bool,
    #[serde(skip)]
    pub description: String,
    #[serde(skip)]
    pub args: Vec<String>,
    #[serde(skip)]
    pub diff: Diff,
    #[serde(skip)]
    pub stderr: String,
    /// Smaller for a case that is simpler to follow.
    #[serde(skip)]
    pub size: usize,
    #[serde(skip)]
    pub cpu: Duration,
    #[serde(skip)]
    pub memory: u64,
}

#[derive(Clone, Serialize)]
pub struct Counterexample {
    pub input: String,
    pub seed: u64,
    #[serde(skip)]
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

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl CaseResult {
    pub(super) fn new(case: &Case, verdict: Verdict) -> Self {
        Self {
            name: case.name.clone(),
            verdict,
            input: Some(case.stimulus.input.clone()),
            hints: Vec::new(),
            hidden: case.hidden,
            description: case.description.clone(),
            args: case.stimulus.args.clone(),
            diff: Diff::default(),
            stderr: String::new(),
            size: case.stimulus.input.len(),
            cpu: Duration::ZERO,
            memory: 0,
        }
    }

    /// The verdict in words, unless it is only the consequence of something else.
    pub fn headline(&self) -> &'static str {
        match self.hints.first() {
            Some(hint) if hint.kind == "needs-more-input" || hint.kind == "new-scanner" => {
                "ran out of input"
            }
            Some(hint) if hint.derails && self.verdict != Verdict::Crash => {
                Verdict::WrongOutput.in_words()
            }
            _ => self.verdict.in_words(),
        }
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Pass
    }
}

impl Evaluation {
    pub(super) fn new(
        assignment: &Assignment,
        cases: Vec<CaseResult>,
        scorecard: Scorecard,
    ) -> Self {
        Self {
            schema: SCHEMA,
            assignment: assignment.name.clone(),
            assignment_hash: assignment.hash.clone(),
            passed: cases.iter().all(CaseResult::passed),
            cases,
            scorecard,
            build_error: None,
            counterexample: None,
            withheld_cases: assignment.withheld_cases,
        }
    }

    pub fn passed_count(&self) -> usize {
        self.cases.iter().filter(|case| case.passed()).count()
    }

    /// Of a hidden case only the name and the verdict stay: a hint, a reason or a
    /// traceback could each quote its input.
    pub fn for_student(mut self) -> Self {
        let mut hidden = Vec::new();
        for case in self.cases.iter_mut().filter(|case| case.hidden) {
            (case.input, case.diff, case.size) = (None, Diff::default(), 0);
            case.hints.clear();
            case.args.clear();
            case.stderr.clear();
            hidden.push(case.name.clone());
        }
        if !hidden.is_empty() {
            self.scorecard.change_reasons(|reason| {
                if reason.case.as_ref().is_some_and(|case| hidden.contains(case)) {
                    reason.message = "A hidden case shows a mistake here.".into();
                }
            });
        }
        self
    }
}
