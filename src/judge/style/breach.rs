//! A place in the code that breaks a rule.

use super::Finding;
use super::syntax::{Node, Source};

const MAX_SOURCE_CHARS: usize = 200;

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

    pub fn into_finding(self, rule: &str) -> Finding {
        let row = self.row.min(self.source.line_count().saturating_sub(1));
        Finding {
            rule: rule.to_owned(),
            file: self.source.name.clone(),
            line: row + 1,
            review: self.review,
            message: self.message,
            source: self.source.line(row).chars().take(MAX_SOURCE_CHARS).collect(),
            charge: None,
        }
    }
}
