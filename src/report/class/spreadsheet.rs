//! Tables that are made to be opened in Excel.

use std::collections::BTreeSet;

use crate::common::points::Points;
use crate::common::text;
use crate::decide::Graded;
use crate::model::class::Class;
use crate::model::decision::{Decision, Ruling, Topic};

/// Without it Excel takes the file for the system's code page.
const BOM: &str = "\u{feff}";

/// A leading apostrophe keeps a spreadsheet from running a name as a formula.
fn inert(cell: &str) -> String {
    let cell = text::visible(cell);
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}

/// A kind of penalty has a column when somebody has one.
pub fn grades(class: &Class, students: &[Graded]) -> Vec<u8> {
    let number = |points: Option<Points>| points.map_or_else(String::new, |it| it.to_string());
    let penalties: BTreeSet<&str> =
        students.iter().flat_map(|it| &it.outcome.card.penalties).map(|it| it.id).collect();
    let mut header: Vec<String> = ["student", "name", "status", "late"].map(inert).into();
    header.extend(class.blank.scorecard.lines.iter().map(|line| inert(&line.id)));
    header.extend(penalties.iter().map(|id| format!("{id}-penalty")).chain(["total".into()]));
    let row = |&student: &Graded| {
        let (entry, card) = (student.entry, &student.outcome.card);
        let words = [&entry.id, &entry.name, super::status(student), super::lateness(student)];
        let taken = |id: &&str| {
            card.penalties.iter().find(|it| it.id == *id).map(|it| Points::ZERO - it.points)
        };
        let points = card.lines.iter().map(|it| it.earned).chain(penalties.iter().map(taken));
        words.map(inert).into_iter().chain(points.chain([student.total()]).map(number)).collect()
    };
    table([header].into_iter().chain(students.iter().map(row)).collect())
}

/// An overrides file that makes these decisions.
pub fn overrides(decisions: &[Decision]) -> Vec<u8> {
    let row = |decision: &Decision| {
        let Some(Ruling::Points { points, comment }) = &decision.ruling else { return None };
        let (about, mut cells) = (&decision.subject.about, [String::new(), String::new()]);
        cells[usize::from(matches!(about, Topic::Change { .. }))] = points.typed();
        let [set, change] = cells;
        Some(vec![
            inert(decision.subject.who.id()),
            about.line()?.into(),
            set,
            change,
            inert(comment),
        ])
    };
    let header = ["student", "line", "points", "change", "comment"].map(String::from).into();
    table([header].into_iter().chain(decisions.iter().filter_map(row)).collect())
}

fn table(rows: Vec<Vec<String>>) -> Vec<u8> {
    // Where Excel splits at semicolons, an unquoted one in a name would start a new cell.
    let has_semicolon = rows.iter().flatten().any(|cell| cell.contains(';'));
    let quoting =
        if has_semicolon { csv::QuoteStyle::NonNumeric } else { csv::QuoteStyle::Necessary };
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(quoting)
        .from_writer(Vec::from(BOM));
    for row in rows {
        writer.write_record(row).expect("every row is as long as the header");
    }
    writer.into_inner().expect("memory takes any text")
}
