//! The reports on a whole class.

pub mod annotated;
mod comment_syntax;
pub mod hand_back;
mod overview;
pub mod results;
pub mod spreadsheet;

pub use self::overview::Overview;
use crate::common::files;
use crate::decide::Graded;

pub fn status(student: Graded) -> &'static str {
    if student.total().is_some() { "graded" } else { "needs-attention" }
}

pub fn lateness(student: Graded) -> &'static str {
    student.outcome.is_late.map_or("", |late| if late { "yes" } else { "no" })
}

pub fn feedback_name(id: &str) -> String {
    format!("feedback/{}.html", file_stem(id))
}

/// The id itself, unless some system could not store it under that name.
pub fn file_stem(id: &str) -> String {
    let is_unsafe = |c: char| c == '/' || files::is_unportable(c);
    let safe: String =
        id.replace(is_unsafe, "_").trim_matches(['.', ' ']).chars().take(60).collect();
    let is_device = cfg!(windows) && ["con", "prn", "aux", "nul"].contains(&&*id.to_lowercase());
    if safe == id && !id.is_empty() && !is_device {
        safe
    } else {
        format!("{safe}-{}", &crate::common::digest::Digest::default().with(id).hex()[..6])
    }
}
