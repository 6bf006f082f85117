//! What a rule reports.

use serde::Serialize;

use super::syntax::{Node, Source};

const MAX_SOURCE_CHARS: usize = 200;
const MAX_NAME_CHARS: usize = 60;

#[derive(Serialize, Clone, Debug)]
pub struct Finding {
    pub rule: &'static str,
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// A person should look; nothing is deducted.
    pub review: bool,
    pub message: String,
    /// The start of that line, as the student wrote it. Empty when no line is at fault.
    pub source: String,
}

/// A finding that has not yet copied its line, since most may be dropped.
pub struct Breach<'s> {
    pub source: &'s Source,
    pub row: usize,
    pub review: bool,
    message: String,
}

impl PartialEq for Breach<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.source, other.source)
            && (self.row, &self.message) == (other.row, &other.message)
    }
}

impl<'s> Breach<'s> {
    pub fn on_row(source: &'s Source, row: usize, message: impl Into<String>) -> Self {
        Self { source, row, review: false, message: message.into() }
    }

    pub fn at(node: Node<'s>, message: impl Into<String>) -> Self {
        Self::on_row(node.source, node.row(), message)
    }

    pub fn doubtful(self) -> Self {
        self.doubtful_if(true)
    }

    pub fn doubtful_if(mut self, doubt: bool) -> Self {
        self.review |= doubt;
        self
    }

    pub fn into_finding(self, rule: &'static str) -> Finding {
        let row = self.row.min(self.source.line_count().saturating_sub(1));
        Finding {
            rule,
            file: self.source.name.clone(),
            line: row + 1,
            review: self.review,
            message: self.message,
            source: self.source.line(row).chars().take(MAX_SOURCE_CHARS).collect(),
        }
    }
}

/// A name of the student's, in backticks and short enough for a message.
pub fn quoted(name: &str) -> String {
    match name.char_indices().nth(MAX_NAME_CHARS) {
        Some((cut, _)) => format!("`{}…`", &name[..cut]),
        None => format!("`{name}`"),
    }
}

/// `1 space`, `4 spaces`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
