//! Why a download or a deadline cannot be read.

use miette::Diagnostic;
use thiserror::Error;

#[derive(Debug, Error, Diagnostic)]
pub enum LmsError {
    #[error("the download holds no submissions")]
    #[diagnostic(help(
        "give the LMS's zip, or a folder with a file, folder or zip for each student"
    ))]
    NoSubmissions,

    #[error("`{path}` cannot be read: {reason}")]
    #[diagnostic(help("export the submissions from Gradescope again"))]
    UnreadableMetadata { path: String, reason: String },

    #[error("`{text}` is not a deadline that can be read in only one way")]
    #[diagnostic(help(
        "write year-month-day and a 24-hour time, such as \"2026-02-09 23:59\" \
         or \"2026-02-09 23:59 America/New_York\""
    ))]
    UnclearDeadline { text: String },

    #[error("there is no time zone `{name}`")]
    #[diagnostic(help(
        "{guess}Name a region and a city, such as America/New_York or Europe/Berlin"
    ))]
    UnknownZone { name: String, guess: String },
}
