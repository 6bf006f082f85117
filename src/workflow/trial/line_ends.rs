//! Data files with Windows line ends. Python and Java drop the carriage return as they read a line.
//! On Linux and macOS, C, C++ and Rust keep it, so there a right program compares or prints other text.

use super::Trial;
use crate::common::text;
use crate::judge;
use crate::model::assignment::Assignment;
use crate::model::language::Kind;
use crate::workflow::grader::Grader;

pub fn examine(trial: &mut Trial, grader: &Grader) {
    trial.expect("The data files read the same in every language", Vec::from_iter(fault(grader)));
}

pub fn keeps_carriage_returns(kind: Kind) -> bool {
    !matches!(kind, Kind::Python | Kind::Java)
}

/// With its cure. A reference that keeps carriage returns has met them as its students will.
pub fn fault(grader: &Grader) -> Option<String> {
    let reference = grader.package.reference_source();
    let has_met_them = reference.is_some_and(|source| keeps_carriage_returns(source.language.kind));
    let is_for_one_language = grader.assignment.calls().next().is_some() && reference.is_some();
    if grader.assignment.keeps_crlf || has_met_them || is_for_one_language {
        return None;
    }
    let names = with_windows_line_ends(grader.assignment);
    (!names.is_empty()).then(|| {
        format!(
            "There are Windows line ends (CRLF) in {}. A right program in C, C++ or Rust would read a carriage return \
             at the end of each line, which Python and Java drop. Save the data with LF line ends. If handling CRLF is \
             part of the task, put `crlf = true` in assignment.toml.",
            text::some_of(&names)
        )
    })
}

fn with_windows_line_ends(assignment: &Assignment) -> Vec<&String> {
    let of_cases = assignment.cases.iter().flat_map(|case| &case.stimulus.files);
    let data = of_cases.chain(assignment.provided.all()).filter(|(name, bytes)| {
        !assignment.languages.is_code(name)
            && judge::is_text(bytes)
            && bytes.windows(2).any(|pair| pair == b"\r\n")
    });
    let mut names: Vec<&String> = data.map(|(name, _)| name).collect();
    names.sort();
    names.dedup();
    names
}
