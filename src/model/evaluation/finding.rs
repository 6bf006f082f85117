//! What a rule reports.

use serde::{Deserialize, Serialize};

use crate::common::digest::Digest;
use crate::common::points::{Points, exact};

#[derive(Serialize, Deserialize, Clone, Debug)]
pub struct Finding {
    pub rule: String,
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// A person should look; nothing is deducted until they accept it.
    pub review: bool,
    pub message: String,
    /// The start of that line, as the student wrote it. Empty when no line is at fault.
    pub source: String,
    /// `None` where no rubric line asked for it.
    pub charge: Option<Charge>,
}

/// What a broken rule costs, and where.
#[derive(Serialize, Deserialize, Clone, Debug)]
pub struct Charge {
    pub line: String,
    /// Which of that line's rules it is. A line may have one rule twice, with other settings.
    pub rule: usize,
    #[serde(with = "exact")]
    pub penalty: Points,
}

impl Finding {
    pub fn penalty(&self) -> Points {
        self.charge.as_ref().map_or(Points::ZERO, |it| it.penalty)
    }

    /// A name for each, which stays when lines move or a message is reworded.
    pub fn keys(findings: &[Self]) -> Vec<String> {
        let mut keys: Vec<String> = Vec::new();
        for Self { rule, file, source, .. } in findings {
            let place = Digest::default().with(file).with(source.trim()).hex();
            let stem = format!("{rule}:{}:", &place[..8]);
            let earlier = keys.iter().filter(|it| it.starts_with(&stem)).count();
            keys.push(format!("{stem}{earlier}"));
        }
        keys
    }
}
