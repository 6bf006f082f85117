//! Why a gradebook cannot be read or filled in.

use miette::Diagnostic;
use thiserror::Error;

use crate::load::sheet::SheetError;

const OUR_FAULT: &str = "this is a fault in difftester; please report it";

#[derive(Debug, Error, Diagnostic)]
pub enum GradebookError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Sheet(#[from] SheetError),

    #[error("the gradebook has no {wanted} column to say whose each row is")]
    #[diagnostic(help("export it again with that column, and with English headings"))]
    NoStudentColumn { wanted: &'static str },

    #[error("this Moodle assignment is graded on a scale, not in points")]
    #[diagnostic(help("set its grade type to Point, then download the worksheet again"))]
    GradedOnScale,

    #[error("this worksheet has no `Feedback comments` column")]
    #[diagnostic(help(
        "turn on feedback comments in the assignment's settings, then download the worksheet again"
    ))]
    NoCommentColumn,

    #[error(
        "--comments needs Moodle's worksheet or Blackboard's export, and this was read as: {0}"
    )]
    #[diagnostic(help(
        "leave --comments out, and hand back feedback.zip or the pages in feedback/"
    ))]
    TakesNoComments(crate::load::lms::Lms),

    #[error("the gradebook does not say what the column `{0}` is out of")]
    #[diagnostic(help("leave --scale out, or export the gradebook with its points possible"))]
    NoMaximum(String),

    #[error("the gradebook has no column that takes points")]
    #[diagnostic(help(
        "create the assignment's column in the LMS, then export the gradebook again"
    ))]
    NoGradeColumn,

    #[error("the gradebook has no grade column `{name}`")]
    #[diagnostic(help("{}", choose_from(headings)))]
    UnknownColumn { name: String, headings: Vec<String> },

    #[error("more than one column of the gradebook is `{name}`")]
    #[diagnostic(help("{}", choose_from(headings)))]
    AmbiguousColumn { name: String, headings: Vec<String> },

    #[error("it is not obvious which column of the gradebook is for `{name}`")]
    #[diagnostic(help("{}", choose_from(headings)))]
    NoObviousColumn { name: String, headings: Vec<String> },

    #[error("the grade `{grade}` is for no student's row")]
    #[diagnostic(help("{OUR_FAULT}"))]
    NoSuchRow { grade: String },

    #[error("row {row} of the gradebook was given two grades")]
    #[diagnostic(help("{OUR_FAULT}"))]
    TwoGrades { row: usize },

    #[error("`{grade}`, for row {row} of the gradebook, is not a decimal")]
    #[diagnostic(help("{OUR_FAULT}"))]
    NotDecimal { grade: String, row: usize },
}

fn choose_from(headings: &[String]) -> String {
    format!("name one of these with --column:\n  {}", headings.join("\n  "))
}
