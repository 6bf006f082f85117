//! The three tables themselves: their sizes, that they differ, and their values.

use super::dialogue::{Dialogue, table_row};
use crate::reference::marking::{Mark, Sheet, every, excused_if, fault, require};

type Grid = Vec<Vec<i64>>;

/// Titles and gaps are optional, so rows are dealt out by count when the count is right.
fn grids(text: &str, rows: usize) -> Vec<Grid> {
    let lines: Vec<Option<Vec<i64>>> = text.lines().map(table_row).collect();
    let all: Grid = lines.iter().flatten().cloned().collect();
    let blocks: Vec<Grid> = lines
        .split(Option::is_none)
        .filter(|block| !block.is_empty())
        .map(|block| block.iter().flatten().cloned().collect())
        .collect();
    if blocks.len() != 3 && all.len() == 3 * rows {
        all.chunks(rows).map(Into::into).collect()
    } else {
        blocks
    }
}

pub fn mark(sheet: &mut Sheet, dialogues: &[Dialogue]) {
    let printed = |dialogue: &Dialogue<'_>| {
        let (rows, columns) = dialogue.size()?;
        // The model comes from the expected output, which an instructor may have replaced.
        let model = grids(dialogue.case.expected, rows);
        let mut ours = grids(dialogue.last_reply(), rows);
        if !dialogue.case.ended_normally() {
            ours.truncate(3);
        }
        // A valid last attempt that is thrown away is a fault of the counting, not of the tables.
        let was_dropped = ours.is_empty() && dialogue.exchanges.len() > 2;
        let fits =
            model.first().is_some_and(|first| (first.len(), first[0].len()) == (rows, columns));
        (fits && !was_dropped).then_some((ours, model, rows, columns))
    };
    let runs: Vec<_> = dialogues
        .iter()
        .filter_map(|dialogue| Some((dialogue.case.name, printed(dialogue)?)))
        .collect();
    let none = || excused_if(false, "No case got as far as the tables.");

    let sizes = runs.iter().map(|&(case, (ref ours, _, rows, columns))| {
        let is_right =
            |grid: &Grid| grid.len() == rows && grid.iter().all(|row| row.len() == columns);
        require(ours.len() == 3 && ours.iter().all(is_right), case, || {
            format!("There should be three tables, each of {rows} by {columns} numbers.")
        })
    });
    // At one row and one column, three right tables are all the same.
    let differ = [(0, 1), (0, 2), (1, 2)].into_iter().map(|(a, b)| {
        let case = runs.first().map_or("", |(case, _)| case);
        require(runs.iter().any(|(_, (ours, ..))| ours.get(a) != ours.get(b)), case, || {
            format!("Tables {} and {} are the same.", a + 1, b + 1)
        })
    });
    sheet.add("tables", 14, every(sizes, none()).and_then(|()| differ.collect::<Mark>()));

    let has_bars = |dialogue: &&Dialogue| {
        dialogue
            .last_reply()
            .lines()
            .any(|line| table_row(line).is_some() && line.contains(['|', ',']))
    };
    let only_numbers = dialogues.iter().find(has_bars).map_or(Ok(()), |it| {
        fault("The rows of a table should hold only numbers and spaces.", it.case.name)
    });
    for index in 0..3 {
        let values = runs.iter().map(|(case, (ours, model, ..))| {
            // A table of the wrong size is judged where it overlaps the right one.
            let same_row = |(a, b): (&Vec<i64>, &Vec<i64>)| a.iter().zip(b).all(|(x, y)| x == y);
            let is_right = ours
                .get(index)
                .zip(model.get(index))
                .is_some_and(|(a, b)| a.iter().zip(b).all(same_row));
            let is_empty = ours.is_empty() && runs.iter().any(|(_, (other, ..))| !other.is_empty());
            require(is_right || is_empty, case, || {
                format!("Table {} does not hold the expected values.", index + 1)
            })
        });
        sheet.add("tables", 2, every(values, none()).and(only_numbers.clone()));
    }
}
