//! In a CSV file the commas are no presentation: they say which value is in which column.

use std::collections::BTreeSet;

use super::Difference;
use crate::common::files;
use crate::common::text::{counted, quoted};
use crate::judge::answers::Mark;
use crate::model::evaluation::{Answered, Hint, HintKind};

pub fn amend(difference: &mut Difference, name: &str, expected: &str, written: &str) {
    let delimiter = match files::extension(name).as_str() {
        "csv" if !expected.contains(',') && expected.contains(';') => b';',
        "csv" => b',',
        "tsv" => b'\t',
        _ => return,
    };
    let [wanted, own] = [expected, written].map(|text| {
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(text.as_bytes());
        reader.into_records().flatten().collect::<Vec<_>>()
    });
    let widths: BTreeSet<usize> = wanted.iter().map(csv::StringRecord::len).collect();
    let is_stray = |&c: &char| "[](){}'".contains(c) && !expected.contains(c);
    let odd =
        own.iter().find(|row| !widths.contains(&row.len()) && !row.as_slice().trim().is_empty());
    if let Some((row, width)) = odd.zip(widths.last()) {
        let fields = quoted(&Vec::from_iter(row).join(&char::from(delimiter).to_string()));
        let message = format!(
            "In {name}: the row {fields} has {}, and should have {width}.",
            counted(row.len(), "column")
        );
        (difference.mark, difference.hints) =
            (Mark::whole(false), vec![Hint::new(HintKind::WrongFile, message).about("columns")]);
    } else if let Some(stray) =
        written.chars().find(is_stray).filter(|_| difference.mark.answered() != Answered::Wrong)
    {
        let message = format!(
            "In {name}: another program would take `{stray}` for part of a value. Write the values alone."
        );
        (difference.mark, difference.hints) =
            (Mark::whole(false), vec![Hint::new(HintKind::WrongFile, message).about("brackets")]);
    }
}
