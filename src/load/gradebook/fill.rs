//! Writing the grades in, and saying what the LMS will do with them.

use std::collections::{BTreeMap, HashSet};

use super::layout::{END_OF_LINE, brightspace_imports};
use super::{Filled, Gradebook, GradebookError};
use crate::load::lms::Lms;
use crate::load::sheet::{
    Sheet, {self},
};

const EXCUSED: [&str; 3] = ["ex", "excused", "exempt"];
const NAMES_IN_A_WARNING: usize = 5;

impl Gradebook {
    /// Each grade is a row from [`Self::place`] and a decimal with a point, such as `87.5`.
    /// `comments` has one for each grade, or none.
    pub fn fill(
        &self,
        grades: &[(usize, String)],
        comments: &[String],
    ) -> Result<Filled, GradebookError> {
        let mut sheet = self.sheet.clone();
        let mut filled_rows = HashSet::new();
        let mut notices: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for (row, grade) in grades {
            let value = self.check(*row, grade, filled_rows.insert(row))?;
            let old = self.cell(*row, Some(self.column.index));
            let found = if EXCUSED.contains(&&*old.to_lowercase()) {
                vec!["an excusal was kept in place of the grade"]
            } else {
                sheet.set(*row, self.column.index, &grade.replace('.', &self.mark().to_string()));
                self.notices(*row, value)
            };
            for notice in found {
                notices.entry(notice).or_default().push(self.describe(*row));
            }
        }
        let notices = notices.iter().map(|(notice, people)| format!("{notice}: {}", list(people)));
        let warnings = notices.chain(self.file_warnings(grades)).collect();
        if !comments.is_empty() {
            self.add_comments(&mut sheet, grades.iter().map(|it| it.0).zip(comments))?;
        }
        Ok(Filled { bytes: self.for_import(sheet), warnings })
    }

    fn check(&self, row: usize, grade: &str, is_first: bool) -> Result<f64, GradebookError> {
        let found = self.sheet.rows.get(row).filter(|row| !self.layout.is_points_row(row));
        let number =
            found.ok_or_else(|| GradebookError::NoSuchRow { grade: grade.to_owned() })?.number;
        if !is_first {
            return Err(GradebookError::TwoGrades { row: number });
        }
        let decimal = sheet::with_point(grade, '.').filter(|decimal| decimal == grade);
        let value = decimal.and_then(|decimal| decimal.parse().ok());
        value.ok_or_else(|| GradebookError::NotDecimal { grade: grade.to_owned(), row: number })
    }

    fn notices(&self, row: usize, grade: f64) -> Vec<&'static str> {
        let lms = self.layout.lms;
        let old = self.number(self.cell(row, Some(self.column.index)));
        let above = self.maximum().is_some_and(|maximum| grade > maximum);
        let locked = self.moodle_cell(row, "gradecanbechanged").eq_ignore_ascii_case("no");
        let draft = self.moodle_cell(row, "status").starts_with("Draft");
        let above_maximum = match lms {
            Lms::Moodle => "Moodle will skip a grade above the maximum",
            Lms::Brightspace => {
                "Brightspace will cap a grade above the maximum, unless the item can exceed it"
            }
            _ => "the grade is above the column's maximum",
        };
        let notices = [
            (
                old.is_some_and(|old| old != grade),
                "a different grade was already there and is replaced",
            ),
            (above, above_maximum),
            (lms == Lms::Moodle && grade < 0.0, "Moodle will skip a negative grade"),
            (locked, "Moodle will skip a locked grade"),
            (draft, "the work is a draft that was never submitted"),
        ];
        notices.into_iter().filter_map(|(applies, notice)| applies.then_some(notice)).collect()
    }

    fn file_warnings(&self, grades: &[(usize, String)]) -> Vec<String> {
        let lms = self.layout.lms;
        let mut warnings = Vec::new();
        let has_fractions = grades.iter().any(|(_, grade)| grade.contains('.'));
        if has_fractions && self.decimal_mark.is_none() && self.mark() == ',' {
            warnings.push(
                "the gradebook has semicolons and no decimals, so grades were written with a \
                 decimal comma; check one when you import"
                    .to_owned(),
            );
        }
        if matches!(lms, Lms::Canvas | Lms::Moodle) && !self.sheet.is_utf8() {
            warnings.push(format!(
                "the gradebook is not in UTF-8, which {lms} expects; if the import fails, use the \
                 file just as {lms} exported it"
            ));
        }
        let shows = |display: &str| self.column().contains(&format!(" {display}]"));
        if lms == Lms::Blackboard && ["Percentage", "Letter"].into_iter().any(shows) {
            warnings.push(
                "the column does not show a score, and the grades are points; set its primary \
                 display to Score and download it again"
                    .to_owned(),
            );
        }
        warnings
    }

    fn for_import(&self, mut sheet: Sheet) -> Vec<u8> {
        let layout = &self.layout;
        // Importing this row can change an assignment's maximum.
        sheet.rows.retain(|row| !layout.is_points_row(row));
        if layout.lms != Lms::Brightspace {
            return sheet.to_bytes(&[]);
        }
        let end =
            sheet.column(END_OF_LINE).unwrap_or_else(|| sheet.add_column("End-of-Line Indicator"));
        for row in 0..sheet.rows.len() {
            sheet.set(row, end, "#");
        }
        let is_taken = |column: usize| {
            [Some(end), layout.username, layout.number].contains(&Some(column))
                || brightspace_imports(sheet.header.get(column))
        };
        sheet.to_bytes(&Vec::from_iter((0..sheet.width()).filter(|&column| !is_taken(column))))
    }
}

fn list(people: &[String]) -> String {
    match people.split_at_checked(NAMES_IN_A_WARNING) {
        Some((shown, rest)) if !rest.is_empty() => {
            format!("{} and {} more", shown.join(", "), rest.len())
        }
        _ => people.join(", "),
    }
}
