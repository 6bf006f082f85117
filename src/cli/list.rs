use super::{Exit, output};
use crate::assignment::Assignment;
use crate::error::Result;
use crate::report::terminal::{BOLD, QUIET};

pub fn run() -> Result<Exit> {
    let all = Assignment::all_built_in()?;
    let hang = all.iter().map(|it| it.name.len() + 2).max().unwrap_or(0);
    let mut page = output::page();
    for assignment in &all {
        page.entry(BOLD, &assignment.name, hang, &assignment.title);
    }
    page.blank();
    page.prose(QUIET, 0, "`difftester show NAME` says what one expects.");
    output::print(&page.finish()).map(|()| Exit::Success)
}
