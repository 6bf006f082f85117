//! An assignment: its cases, with rules for comparing and scoring them.

mod case;
mod choices;
mod clues;
pub mod key;
mod part;
mod provided;
mod rubric;
mod rules;
mod style_rule;
mod template;
mod token_rules;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use miette::Diagnostic;
use serde::Deserialize;

pub use self::case::{Case, ExitCode, Expected, OffScreen, PreparedCase, Stimulus};
pub use self::choices::{Choices, simpler_than};
pub use self::clues::Clues;
use self::key::Key;
pub use self::part::{Check, Names, Part, Region, Regions};
pub use self::provided::Provided;
pub use self::rubric::{Aspect, Gate, Rubric, RubricLine, TestGroup};
pub use self::rules::{LineRule, Rules, alternatives};
pub use self::style_rule::StyleRule;
pub use self::template::Template;
pub use self::token_rules::TokenRules;
use crate::common::files::MIB;
use crate::common::pattern::Pattern;
use crate::common::text::did_you_mean;
use crate::model::language::Languages;
use crate::model::observation::Limits;
use crate::model::source::scan::is_word_character;
use crate::model::transcript::{Prompt, Transcript};

pub const CONFIG_FILE: &str = "assignment.toml";
pub const LARGEST_OUTPUT: u64 = 16 * MIB;

/// For some of the reference's words, others that are accepted for them.
pub type Wording = BTreeMap<String, Vec<Pattern>>;

pub struct Assignment {
    pub name: String,
    pub title: String,
    pub description: String,
    /// Changes with anything that could change a grade.
    pub hash: String,
    pub cases: Vec<Case>,
    pub withheld_cases: usize,
    pub rules: Rules,
    pub prompts: Vec<Prompt>,
    /// The `answers` that the instructor pinned.
    pub pins: Vec<Pattern>,
    pub wording: Wording,
    /// The words that provided code and the calls print, and whether they print a value after them.
    pub driver_strings: BTreeMap<String, bool>,
    /// Learned when it is first needed, unless a bundle brings it.
    pub key: OnceLock<Key>,
    pub rubric: Rubric,
    pub languages: Languages,
    pub clues: Clues,
    pub limits: StatedLimits,
    pub provided: Provided,
    pub seed: Option<u32>,
    pub has_interactor: bool,
    /// The name of the language in which the calls are written, if that is known.
    pub call_language: Option<String>,
    /// The functions and types that the calls use, and that each student has to define.
    pub defines: BTreeSet<String>,
    /// Whether data files have Windows line ends on purpose.
    pub keeps_crlf: bool,
    /// What an imported package says, and is not followed.
    pub unfollowed: Vec<String>,
}

/// The `[limits]` table, in seconds and MiB.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StatedLimits {
    pub time: f64,
    pub memory: f64,
    pub output: f64,
}

impl Default for StatedLimits {
    fn default() -> Self {
        Self { time: 2.0, memory: 512.0, output: 1.0 }
    }
}

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum NoSuchCase {
    #[error("{assignment} has no case `{name}`")]
    #[diagnostic(help("{guess}`difftester show` lists the cases"))]
    Named { assignment: String, name: String, guess: String },
    #[error("the assignment {0} has no cases")]
    #[diagnostic(help("add a file NAME.in for each case, or make one with `difftester record`"))]
    AtAll(String),
}

impl Assignment {
    /// Its name, and then its title if it has one.
    pub fn full_title(&self) -> String {
        format!("{}: {}", self.name, self.title).trim_end_matches(": ").into()
    }

    /// `timeout` is the user's own choice of time. The output limit grows to fit `expected`.
    pub fn limits(&self, timeout: Option<Duration>, expected: usize) -> Limits {
        let bytes = |mebibytes: f64| (mebibytes * MIB as f64) as u64;
        let stated = bytes(self.limits.output) as usize;
        // Twice, for CRLF and for spacing that is forgiven.
        let output = stated.max(expected * 2).min(LARGEST_OUTPUT as usize);
        let time = timeout.unwrap_or_else(|| Duration::from_secs_f64(self.limits.time));
        Limits::for_case(time, bytes(self.limits.memory), output)
    }

    /// `expected` is `None` where only a checker knows what is right.
    pub fn prepare(
        &self,
        case: &Case,
        expected: Option<String>,
        off_screen: OffScreen,
        timeout: Option<Duration>,
    ) -> PreparedCase {
        let is_known = expected.is_some();
        let output = Transcript::new(expected.unwrap_or_default(), &self.prompts);
        let largest = off_screen.files.values().map(Vec::len).fold(output.text.len(), usize::max);
        let (expected, limits) =
            (Expected { output, is_known, off_screen }, self.limits(timeout, largest));
        let mut case = case.clone();
        if case.stimulus.call.is_some() {
            case.stimulus.expected_forms = Some(forms_in(&expected.output.text));
        }
        PreparedCase { case, expected, limits }
    }

    /// A case that is in no folder: generated, or pasted from a console.
    pub fn improvise(&self, name: &str, input: String) -> Case {
        let (seed, is_dialogue) = (self.seed, self.has_interactor);
        let stimulus = Stimulus { input, seed, is_dialogue, ..Stimulus::default() };
        Case::new(name, stimulus, Arc::new(self.rules.clone()))
    }

    pub fn calls(&self) -> impl Iterator<Item = &str> {
        self.cases.iter().filter_map(|case| case.stimulus.call.as_deref())
    }

    /// Every pattern that picks out expected lines, of a case or of a rubric line.
    pub fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        let of_lines = self.rubric.lines.iter().filter_map(|line| line.compare.as_ref());
        let of_cases = self
            .cases
            .iter()
            .map(|case| &*case.rules)
            .filter(|it| it.patterns().count() > self.rules.patterns().count());
        let of_regions = self.rubric.regions.values().flat_map(|region| &region.like);
        let rules = [&self.rules].into_iter().chain(of_lines).chain(of_cases);
        rules.flat_map(Rules::patterns).chain(of_regions)
    }

    pub fn case(&self, name: &str) -> Result<&Case, NoSuchCase> {
        self.cases.iter().find(|case| case.name == name).ok_or_else(|| NoSuchCase::Named {
            assignment: self.name.clone(),
            name: name.into(),
            guess: did_you_mean(name, self.cases.iter().map(|case| case.name.as_str())),
        })
    }

    pub fn require_cases(&self) -> Result<(), NoSuchCase> {
        if self.cases.is_empty() { Err(NoSuchCase::AtAll(self.name.clone())) } else { Ok(()) }
    }
}

/// The words by which `difftester_call.py` knows how an expected output shows its values: `<Point`
/// for a class with no text of its own, and the start of the text of each library's number.
fn forms_in(expected: &str) -> String {
    let before_object = expected.match_indices(" object>").filter_map(|(end, _)| {
        let name = expected[..end].rsplit(|letter| !is_word_character(letter)).next()?;
        Some(format!("<{name}"))
    });
    let numbers =
        ["np.", "Fraction(", "Decimal("].into_iter().filter(|form| expected.contains(form));
    let forms: BTreeSet<String> = before_object.chain(numbers.map(String::from)).collect();
    Vec::from_iter(forms).join(" ")
}
