//! A plain sentence on why a case failed. A hint is true or absent.

mod characters;
pub mod ending;
mod line;
mod lines;

use serde::{Deserialize, Serialize};

pub(super) use self::lines::from_differences;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hint {
    pub kind: String,
    pub message: String,
    /// The same for every case, and every student, with this mistake.
    #[serde(skip)]
    pub cause: String,
    /// The line of the student's screen that it speaks of.
    #[serde(skip)]
    pub line: Option<usize>,
    /// Whether the difference goes on to the end of the expected output.
    #[serde(skip)]
    pub reaches_the_end: bool,
    /// Whether whatever goes wrong after this may be only its consequence.
    #[serde(skip)]
    pub derails: bool,
}

impl Hint {
    pub fn new(kind: &str, message: impl Into<String>) -> Self {
        Self {
            kind: kind.into(),
            message: message.into(),
            cause: kind.into(),
            line: None,
            reaches_the_end: false,
            derails: false,
        }
    }

    /// Tells this mistake from others of its kind.
    pub fn about(mut self, topic: &str) -> Self {
        self.cause = format!("{} {topic}", self.cause);
        self
    }

    /// A checker names the root of a failure. Its JSON has only a kind and a message.
    pub fn into_root_cause(mut self) -> Self {
        self.derails = true;
        if self.cause.is_empty() {
            self.cause = format!("{} {}", self.kind, shape(&self.message));
        }
        self
    }

    fn at(mut self, line: u32) -> Self {
        self.line = Some(line as usize);
        self
    }
}

/// Gives consequences the cause of the mistake that they follow from, so that it is said once.
pub fn trace_to_root(hints: &mut [Hint]) {
    let Some(root) = hints.iter().position(|hint| hint.derails) else { return };
    let (root, later) = hints[root..].split_first_mut().expect("the root is among them");
    for hint in
        later.iter_mut().filter(|hint| hint.derails || hint.line.is_none() || hint.reaches_the_end)
    {
        hint.cause.clone_from(&root.cause);
        root.line = root.line.or(hint.line);
    }
}

/// What stays the same in a line from case to case: its words, or the marks that draw it.
fn shape(line: &str) -> String {
    let words: Vec<&str> =
        line.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1).take(6).collect();
    if !words.is_empty() {
        return words.join(" ").to_lowercase();
    }
    let marks =
        line.chars().filter(|c| !c.is_whitespace() && !c.is_alphanumeric() && !"-.".contains(*c));
    marks.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}
