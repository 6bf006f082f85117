//! The feedback columns of Moodle's worksheet and of Blackboard's upload.

use super::layout::{blackboard_id, bracketed};
use super::{Gradebook, GradebookError};
use crate::load::lms::Lms;
use crate::load::sheet::{Sheet, plain_heading};

const BLACKBOARD: [&str; 4] =
    ["Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format"];

impl Gradebook {
    pub fn require_comments(&self) -> Result<(), GradebookError> {
        self.add_comments(&mut self.sheet.clone(), std::iter::empty())
    }

    pub(super) fn add_comments<'a>(
        &self,
        sheet: &mut Sheet,
        comments: impl Iterator<Item = (usize, &'a String)>,
    ) -> Result<(), GradebookError> {
        let (column, format) = match self.layout.lms {
            Lms::Moodle => (moodle_column(sheet).ok_or(GradebookError::NoCommentColumn)?, None),
            Lms::Blackboard => {
                let first = self.blackboard_columns(sheet);
                (first + 2, Some(first + 3))
            }
            lms => return Err(GradebookError::TakesNoComments(lms)),
        };
        for (row, comment) in comments {
            sheet.set(row, column, &as_html(comment));
            format.inspect(|&column| sheet.set(row, column, "SMART_TEXT"));
        }
        Ok(())
    }

    /// They must follow the one grade column, so any other goes. Gives the first of the four.
    fn blackboard_columns(&self, sheet: &mut Sheet) -> usize {
        let ours = self.column.index;
        let is_feedback =
            |text: &str| BLACKBOARD.iter().any(|it| plain_heading(it) == plain_heading(text));
        let heading = |column: usize| sheet.header.get(column);
        let identity =
            |&it: &usize| blackboard_id(heading(it)).is_none() && !is_feedback(heading(it));
        let mut kept: Vec<usize> = (0..sheet.width()).filter(identity).chain([ours]).collect();
        let first = kept.len();
        if (1..=BLACKBOARD.len()).all(|after| is_feedback(heading(ours + after))) {
            kept.extend(ours + 1..=ours + BLACKBOARD.len());
        } else {
            kept.extend(BLACKBOARD.map(|heading| sheet.add_column(heading)));
        }
        sheet.keep_columns(&kept);
        first
    }
}

/// In another language it is the column after the two dates, whose headings end in brackets.
fn moodle_column(sheet: &Sheet) -> Option<usize> {
    let last = sheet.width() - 1;
    let follows_the_dates = sheet.column(&["identifier"]).is_none()
        && bracketed(sheet.header.get(last)).is_none()
        && bracketed(sheet.header.get(last.checked_sub(1)?)).is_some();
    sheet.column(&["feedbackcomments"]).or(follows_the_dates.then_some(last))
}

/// Both show a comment as HTML.
fn as_html(comment: &str) -> String {
    Vec::from_iter(comment.split('\n').map(line_as_html)).join("<br>")
}

/// Letters outside ASCII become entities, which any encoding holds. A browser keeps only a single
/// space between two words, so any other space becomes one that it cannot drop.
fn line_as_html(line: &str) -> String {
    let mut html = String::new();
    for (at, character) in line.char_indices() {
        match character {
            '&' => html += "&amp;",
            '<' => html += "&lt;",
            '>' => html += "&gt;",
            '"' => html += "&quot;",
            ' ' if !is_between_words(line, at) => html += "&nbsp;",
            ascii if ascii.is_ascii() => html.push(ascii),
            other => html += &format!("&#{};", u32::from(other)),
        }
    }
    html
}

fn is_between_words(line: &str, space: usize) -> bool {
    let is_ink = |character: char| character != ' ';
    line[..space].ends_with(is_ink) && line[space + 1..].starts_with(is_ink)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_space_that_a_browser_would_drop_is_kept() {
        assert_eq!(
            as_html("cases: 0 of 1\n  `a  <é>` \n b"),
            "cases: 0 of 1<br>&nbsp;&nbsp;`a&nbsp;&nbsp;&lt;&#233;&gt;`&nbsp;<br>&nbsp;b"
        );
    }
}
