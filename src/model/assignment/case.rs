//! A case: what a program is given, and what is expected of it.

use std::sync::Arc;

use serde::Deserialize;

use crate::common::digest::Digest;
use crate::common::files::Files;
use crate::model::assignment::Rules;
use crate::model::observation::{Limits, Notes};
use crate::model::transcript::Transcript;

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub description: String,
    pub hidden: bool,
    pub stimulus: Stimulus,
    /// From a file. Without one, the reference is asked.
    pub expected: Option<String>,
    pub rules: Arc<Rules>,
    pub exit_code: Option<ExitCode>,
    pub compares_stderr: bool,
    /// From files. For what is lacking here, the reference is asked.
    pub stored: OffScreen,
    /// In place of the assignment's.
    pub validator_flags: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(untagged, expecting = "`exit_code` is a number from 0 to 255, or \"non-zero\"")]
pub enum ExitCode {
    Exactly(u8),
    Failure(NonZero),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum NonZero {
    #[serde(rename = "non-zero")]
    Any,
}

/// What a right program does besides printing on the screen.
#[derive(Clone, Default)]
pub struct OffScreen {
    pub stderr: Option<String>,
    pub files: Files,
    pub notes: Notes,
}

/// All that a program is given in one run.
#[derive(Clone, Debug, Default)]
pub struct Stimulus {
    pub input: String,
    pub args: Vec<String>,
    /// By their paths in the assignment.
    pub files: Files,
    /// Code that runs in place of the program's own `main`.
    pub call: Option<String>,
    pub seed: Option<u32>,
    /// The files to collect afterwards.
    pub writes: Vec<String>,
    /// The input is for an interactor, which talks with the program.
    pub is_dialogue: bool,
    /// For a call: how the expected output shows objects and libraries' numbers, so that an equal
    /// value is shown alike. The reference's own run has none.
    pub expected_forms: Option<String>,
    /// For a Python call: leave out the top-level statements that call the program's own code.
    pub skips_own_trials: bool,
}

/// A case with all that is needed to run and judge it.
#[derive(Clone)]
pub struct PreparedCase {
    pub case: Case,
    pub expected: Expected,
    pub limits: Limits,
}

/// What a right program does.
#[derive(Clone)]
pub struct Expected {
    pub output: Transcript,
    /// Whether a file or the reference gave it. If not, a checker has to decide.
    pub is_known: bool,
    pub off_screen: OffScreen,
}

impl Case {
    pub fn new(name: &str, stimulus: Stimulus, rules: Arc<Rules>) -> Self {
        Self {
            name: name.into(),
            description: String::new(),
            hidden: false,
            stimulus,
            expected: None,
            rules,
            exit_code: None,
            compares_stderr: false,
            stored: OffScreen::default(),
            validator_flags: None,
        }
    }

    /// Whether it compares text or data that is not on the screen.
    pub fn looks_off_screen(&self) -> bool {
        self.compares_stderr || !self.stimulus.writes.is_empty()
    }

    /// The first thing that it compares and `known` does not have, as a file's name.
    pub fn lacks(&self, known: &OffScreen) -> Option<String> {
        let file = self.stimulus.writes.iter().find(|it| !known.files.contains_key(*it));
        let stderr = self.compares_stderr && known.stderr.is_none();
        let stderr = stderr.then(|| format!("{}.err", self.name));
        stderr.or(file.map(|file| format!("{}.writes/{file}", self.name)))
    }
}

impl ExitCode {
    pub fn takes(self, code: i32) -> bool {
        match self {
            // Unix keeps the last byte, and Windows all of it.
            Self::Exactly(0) => code == 0,
            Self::Exactly(wanted) => code as u8 == wanted,
            Self::Failure(_) => code != 0,
        }
    }

    pub fn describe(self) -> String {
        match self {
            Self::Exactly(code) => format!("exit code {code}"),
            Self::Failure(_) => "an exit code other than 0".into(),
        }
    }
}

impl Stimulus {
    /// Adds what the assignment's author wrote. Answer keys in students' bundles name their cases
    /// by this, so it must stay the same in every release.
    pub fn add_to(&self, digest: Digest) -> Digest {
        let digest = digest.with(&self.input).with_all(&self.args).with_files(&self.files);
        digest.with(format!("{:?}", (&self.call, self.seed, &self.writes, self.is_dialogue)))
    }

    /// Adds all that can make a run differ.
    pub fn add_run_to(&self, digest: Digest) -> Digest {
        self.add_to(digest).with(format!("{:?}", (&self.expected_forms, self.skips_own_trials)))
    }
}

impl PreparedCase {
    /// For output that was pasted, of which nothing else is known.
    pub fn only_the_screen(mut self) -> Self {
        (self.case.exit_code, self.case.compares_stderr) = (None, false);
        self.expected.off_screen = OffScreen::default();
        self
    }

    pub fn typed_lines(&self) -> usize {
        self.case.stimulus.input.lines().count()
    }

    /// Where `actual` prompts for more input than there is, unless the expected output does
    /// too. What a program prints from there on is not held against it.
    pub fn end_of_input_in(&self, actual: &Transcript) -> Option<usize> {
        let typed_lines = self.typed_lines();
        let is_enough = self.expected.output.input_positions.len() <= typed_lines;
        actual.input_positions.get(typed_lines).copied().filter(|_| is_enough)
    }
}
