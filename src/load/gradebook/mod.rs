//! The instructor's own export from the LMS, given back with one column filled in.

mod affixes;
mod column;
mod comments;
mod error;
mod fill;
mod layout;
mod place;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use column::Column;
pub use error::GradebookError;
use layout::Layout;
use unicode_normalization::UnicodeNormalization;

use super::lms::{Lms, Roster};
use super::sheet::{
    Sheet, {self},
};
use crate::model::class::Lateness;

#[derive(Debug)]
pub struct Gradebook {
    sheet: Sheet,
    layout: Layout,
    column: Column,
    /// `None` when no number in the file shows it.
    decimal_mark: Option<char>,
}

#[derive(Debug)]
pub struct Filled {
    /// Ready to import, in the file's own encoding and dialect.
    pub bytes: Vec<u8>,
    pub warnings: Vec<String>,
}

impl Gradebook {
    /// Without `column`, the `assignment`'s name may make the column obvious.
    pub fn parse(
        bytes: &[u8],
        column: Option<&str>,
        assignment: &str,
    ) -> Result<Self, GradebookError> {
        let cure = "give the gradebook as the LMS exports it, or a table with a `Username`, \
                    `ID`, `Email` or `Name` column and one for the grades";
        let sheet = Sheet::read(bytes, layout::known_headings, cure)?;
        let layout = Layout::of(&sheet)?;
        if layout.lms == Lms::Moodle && sheet.column(&["scale"]).is_some() {
            return Err(GradebookError::GradedOnScale);
        }
        let candidates = column::candidates(&sheet, &layout);
        let wanted = column.map(|name| name.nfc().collect::<String>());
        let assignment: String = assignment.nfc().collect();
        let column = column::choose(&sheet, &candidates, wanted.as_deref(), &assignment)?;
        let decimal_mark = std::iter::once(&column).chain(&candidates).find_map(|column| {
            let grades = sheet.rows.iter().map(|row| row.get(column.index));
            // Brightspace's heading has a point whatever the cells have.
            let maximum = column.maximum.as_deref().filter(|_| layout.lms != Lms::Brightspace);
            grades.chain(maximum).find_map(sheet::decimal_mark)
        });
        Ok(Self { sheet, layout, column, decimal_mark })
    }

    pub fn column(&self) -> &str {
        self.sheet.header.get(self.column.index)
    }

    pub fn maximum(&self) -> Option<f64> {
        self.number(self.column.maximum.as_deref()?)
    }

    /// For each student, their row or why they have none.
    pub fn place(&self, roster: &Roster) -> Vec<Result<usize, String>> {
        place::Index::new(self).place(&roster.students)
    }

    /// Only Moodle's worksheet tells, as in `Submitted for grading - 2 hours late`.
    pub fn late(&self, row: usize) -> Lateness {
        let status = self.moodle_cell(row, "status").to_lowercase();
        match status.split(" - ").find_map(|it| it.trim().strip_suffix(" late")) {
            Some(span) => Lateness::Late(span.parse().ok()),
            None if status.split(|c: char| !c.is_alphabetic()).any(|it| it == "late") => {
                Lateness::Late(None)
            }
            None if status.starts_with("submitted") => Lateness::OnTime,
            None => Lateness::Unknown,
        }
    }

    /// The people whose rows are not among `taken`.
    pub fn others(&self, taken: &HashSet<usize>) -> Vec<String> {
        let is_somebody = |row: &usize| {
            let cells = &self.sheet.rows[*row];
            let keys = [self.layout.internal_id, self.layout.username, self.layout.number];
            // Canvas has rows about posting and points, which no id marks.
            self.layout.lms != Lms::Canvas
                || keys.iter().flatten().any(|&it| !cells.get(it).is_empty())
        };
        let rows = (0..self.sheet.rows.len()).filter(|row| !taken.contains(row));
        rows.filter(is_somebody).map(|row| self.describe(row)).collect()
    }

    fn describe(&self, row: usize) -> String {
        let username = Some(self.cell(row, self.layout.username)).filter(|it| !it.is_empty());
        let known = self.name(row).or(username.map(Into::into));
        known.unwrap_or_else(|| format!("row {}", self.sheet.rows[row].number))
    }

    pub fn name(&self, row: usize) -> Option<String> {
        let (first, last) = self.layout.name_parts(self.sheet.rows.get(row)?);
        let words: Vec<&str> = first.split_whitespace().chain(last.split_whitespace()).collect();
        (!words.is_empty()).then(|| words.join(" "))
    }

    fn cell(&self, row: usize, column: Option<usize>) -> &str {
        let cell = self.sheet.rows.get(row).zip(column);
        cell.map_or("", |(row, column)| row.get(column))
    }

    fn moodle_cell(&self, row: usize, heading: &str) -> &str {
        let is_moodle = self.layout.lms == Lms::Moodle;
        self.cell(row, is_moodle.then(|| self.sheet.column(&[heading])).flatten())
    }

    fn mark(&self) -> char {
        self.decimal_mark.unwrap_or(self.sheet.usual_decimal_mark())
    }

    fn number(&self, text: &str) -> Option<f64> {
        let mark = sheet::decimal_mark(text).unwrap_or(self.mark());
        sheet::with_point(text, mark)?.parse().ok()
    }
}
