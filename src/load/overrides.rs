//! The instructor's last word: a table of `student,line,points,change,comment`.

use miette::Diagnostic;
use thiserror::Error;

use super::sheet::{
    Row, Sheet, SheetError, plain_heading, {self},
};
use crate::common::points::Points;
use crate::decide::overrides::Override;

const KNOWN: [&str; 4] = ["student", "line", "points", "change"];
const COMMENT: [&str; 2] = ["comment", "comments"];
const HEADER_CURE: &str = "start the file with the header `student,line,points,comment`";

#[derive(Debug, Error, Diagnostic)]
pub enum OverrideError {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Sheet(#[from] SheetError),

    #[error("the header in row {row} has no `{column}` column")]
    #[diagnostic(help("{HEADER_CURE}"))]
    MissingColumn { row: usize, column: &'static str },

    #[error("the header in row {row} has more than one `{column}` column")]
    #[diagnostic(help("keep only one"))]
    RepeatedColumn { row: usize, column: &'static str },

    #[error("row {row} has nothing under `{column}`")]
    #[diagnostic(help("fill it in, or delete the row"))]
    EmptyCell { row: usize, column: &'static str },

    #[error("row {row}: `{whole},{fraction}` could be one number or two cells")]
    #[diagnostic(help("write {whole}.{fraction}, or put the comment in double quotes"))]
    NumberOrTwoCells { row: usize, whole: String, fraction: String },

    #[error("row {row}: `{text}` could hold a decimal mark or a thousands separator")]
    #[diagnostic(help("write `{}` or `{text}0`", text.replace(['.', ','], "")))]
    AmbiguousSeparator { row: usize, text: String },

    #[error("row {row}: `{text}` is not a number of points")]
    #[diagnostic(help(
        "write it like 2.5 or 1/3; a spreadsheet turns 1/3 into a date unless the cell is \
         formatted as text"
    ))]
    NotPoints { row: usize, text: String },

    #[error("row {row} has both `points` and `change`")]
    #[diagnostic(help("empty one of them: `points` sets the line, and `change` adds to it"))]
    PointsAndChange { row: usize },
}

pub fn parse(bytes: &[u8]) -> Result<Vec<Override>, OverrideError> {
    let known = |row: &Row| {
        let has = |name: &&&str| row.texts().any(|text| plain_heading(text) == **name);
        KNOWN.iter().filter(has).count()
    };
    let sheet = Sheet::read(bytes, known, HEADER_CURE)?;
    let [student, line, points, change] = KNOWN.map(|name| only_column(&sheet, &[name]));
    let missing = |column| OverrideError::MissingColumn { row: sheet.header.number, column };
    let (student, line) = (student?.ok_or(missing("student"))?, line?.ok_or(missing("line"))?);
    let (points, change, comment) = (points?, change?, only_column(&sheet, &COMMENT)?);
    points.or(change).ok_or(missing("points"))?;

    let read = |row: &Row| {
        let empty = |column| OverrideError::EmptyCell { row: row.number, column };
        let filled = |column: Option<usize>| column.filter(|&it| !row.get(it).is_empty());
        filled(Some(student)).ok_or(empty("student"))?;
        filled(Some(line)).ok_or(empty("line"))?;
        let column = match (filled(points), filled(change)) {
            (Some(_), Some(_)) => Err(OverrideError::PointsAndChange { row: row.number }),
            (one, other) => one.or(other).ok_or(empty(points.map_or("change", |_| "points"))),
        }?;
        let word = row.get(column).to_lowercase();
        let accepts =
            ["reject", "accept"].iter().position(|ruling| *ruling == word).map(|index| index == 1);
        Ok(Override {
            accepts,
            row: row.number,
            student: row.get(student).to_owned(),
            line: row.get(line).to_owned(),
            points: if accepts.is_some() {
                Points::ZERO
            } else {
                read_points(&sheet, row, column)?
            },
            is_change: Some(column) == change,
            comment: comment.map_or("", |column| row.get(column)).to_owned(),
        })
    };
    sheet.rows.iter().map(read).collect()
}

fn only_column(sheet: &Sheet, names: &[&'static str]) -> Result<Option<usize>, OverrideError> {
    match sheet.columns(names)[..] {
        [] => Ok(None),
        [column] => Ok(Some(column)),
        _ => Err(OverrideError::RepeatedColumn { row: sheet.header.number, column: names[0] }),
    }
}

fn read_points(sheet: &Sheet, row: &Row, column: usize) -> Result<Points, OverrideError> {
    let (number, text, next) = (row.number, row.get(column), row.get(column + 1));
    // Typed by hand, `2,5` falls into two cells and would be 2 points with the comment "5".
    let maybe_split = sheet.delimiter == ','
        && sheet::is_digits(text.trim_start_matches(['-', '+', '−']))
        && sheet::is_digits(next)
        && !row.is_quoted(column + 1)
        && ["", COMMENT[0], COMMENT[1]].contains(&&*plain_heading(sheet.header.get(column + 1)));
    if maybe_split {
        return Err(OverrideError::NumberOrTwoCells {
            row: number,
            whole: text.to_owned(),
            fraction: next.to_owned(),
        });
    }
    let text = text.strip_prefix('+').filter(|it| !it.starts_with(['+', '-', '−'])).unwrap_or(text);
    let mark = sheet::decimal_mark(text).unwrap_or(sheet.usual_decimal_mark());
    let decimal = sheet::with_point(text, mark);
    if decimal.is_some() && text.contains(['.', ',']) && !text.contains(mark) {
        return Err(OverrideError::AmbiguousSeparator { row: number, text: text.to_owned() });
    }
    let parsed = decimal.as_deref().unwrap_or(text).parse::<Points>();
    parsed.map_err(|_| OverrideError::NotPoints { row: number, text: text.to_owned() })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(rows: &str) -> OverrideError {
        parse(format!("student,line,points,comment\n{rows}").as_bytes()).unwrap_err()
    }

    fn error(rows: &str) -> String {
        refusal(rows).to_string()
    }

    fn help(rows: &str) -> String {
        refusal(rows).help().unwrap().to_string()
    }

    #[test]
    fn a_european_spreadsheet_gives_the_same_override() {
        let saved = "Lab 1;;\r\n;;\r\n Points ;LINE;Student\r\n2,5;cases;zoe\u{308}\r\n";
        let expected = Override {
            accepts: None,
            row: 4,
            student: "zoë".to_owned(),
            line: "cases".to_owned(),
            points: "2.5".parse().unwrap(),
            is_change: false,
            comment: String::new(),
        };
        assert_eq!(parse(saved.as_bytes()).unwrap(), [expected]);
    }

    #[test]
    fn points_may_be_fractions_or_negative() {
        for (written, meant) in
            [("1/3", "1/3"), ("−1", "-1"), ("\"0,125\"", "0.125"), ("1.125", "1.125")]
        {
            let read = parse(format!("student,line,points\nines,a,{written}").as_bytes());
            assert_eq!(read.unwrap()[0].points, meant.parse().unwrap());
        }
    }

    #[test]
    fn a_header_alone_overrides_nothing() {
        assert_eq!(parse(b"student,line,points,comment\n").unwrap(), []);
    }

    #[test]
    fn an_unquoted_decimal_comma_is_never_read_as_a_comment() {
        assert!(help("ines,a,2,5").contains("write 2.5"));
        assert!(error("ines,a,2,5,good").contains("row 2 has more cells"));
    }

    #[test]
    fn a_possible_thousands_separator_is_refused() {
        assert!(help("ines,a,\"1,125\",").contains("write `1125` or `1,1250`"));
    }

    #[test]
    fn errors_name_the_row_and_the_value() {
        assert!(error("\nines,a,03-Jan,").starts_with("row 3: `03-Jan`"));
        assert!(error("ines,a,,").starts_with("row 2 has nothing under `points`"));
    }

    #[test]
    fn a_change_stands_beside_or_in_place_of_points_whose_plus_sign_means_nothing() {
        let read = |text: &str| {
            let rows = parse(text.as_bytes()).unwrap().into_iter();
            rows.map(|it| (it.points.to_string(), it.is_change)).collect::<Vec<_>>()
        };
        let both = read("student,line,points,change\nines,a,+2,\nolu,a,,-1.5\nzoe,a,,+2");
        assert_eq!(both, [("2".into(), false), ("-1.5".into(), true), ("2".into(), true)]);
        assert_eq!(read("Student;Line;Change\nines;a;+0,5"), [("0.5".into(), true)]);
        let error = parse(b"student,line,points,change\nines,a,2,5").unwrap_err();
        assert!(error.to_string().contains("both `points` and `change`"));
    }

    #[test]
    fn a_missing_or_doubled_column_is_named() {
        assert!(parse(b"student,points\n").unwrap_err().to_string().contains("no `line`"));
        let doubled = parse(b"student,line,points,Points\n").unwrap_err().to_string();
        assert!(doubled.contains("more than one `points`"));
    }
}
