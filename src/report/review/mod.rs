//! The pages of `review`. Each button and form carries the decisions that it proposes, so the
//! script knows no rule of grading: it sends them, and shows the page anew.

mod choices;
pub mod pages;
pub mod student;
pub mod words;

use super::html::in_query;
use crate::decide::{Graded, Queue};
use crate::model::class::Class;
use crate::model::evaluation::LineScore;

pub const STYLE: &str = concat!(
    include_str!("../../../templates/page.css"),
    include_str!("../../../templates/controls.css"),
    include_str!("../../../templates/review/review.css")
);
pub const SCRIPTS: [(&str, &str); 7] = [
    ("passages.js", include_str!("../../../templates/alike/passages.js")),
    ("students.js", include_str!("../../../templates/students.js")),
    ("review.js", include_str!("../../../templates/review/review.js")),
    ("server.js", include_str!("../../../templates/review/server.js")),
    ("marking.js", include_str!("../../../templates/review/marking.js")),
    ("memory.js", include_str!("../../../templates/review/memory.js")),
    ("mending.js", include_str!("../../../templates/review/mending.js")),
];

/// What is around every page.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub queue: Queue<'a>,
    pub grader: &'a str,
    /// Why the files are behind the decisions.
    pub trouble: Option<&'a str>,
}

impl<'a> Frame<'a> {
    fn class(self) -> &'a Class {
        &self.queue.marks.class
    }

    fn student(self, place: usize) -> Graded<'a> {
        self.queue.marks.graded(place)
    }

    /// Keeps to the same part of the queue.
    fn link(self, page: &str, place: usize) -> String {
        let only = self.queue.only.map(|it| format!("&only={}", words::stage(it).0));
        format!("{page}?id={}{}", in_query(&self.student(place).entry.id), only.unwrap_or_default())
    }

    /// Those that points can be taken from, the likeliest first.
    fn lines(self) -> Vec<&'a LineScore> {
        let Class { blank, settings, .. } = self.class();
        let mut lines = Vec::from_iter(
            blank.scorecard.lines.iter().filter(|it| settings.style || !it.is_style),
        );
        lines.sort_by_key(|it| (!it.is_for_a_person, !it.is_style));
        lines
    }
}

/// "38", or the points so far.
fn total(student: Graded) -> String {
    let so_far = student.outcome.card.score.earned;
    student.total().map_or(format!("no grade ({so_far} so far)"), |it| it.to_string())
}
