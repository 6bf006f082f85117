//! The one place that reads tables as people really save them, and writes them back alike.

mod encoding;
mod error;
mod number;
mod split;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use encoding::TextFormat;
pub use error::SheetError;
pub use number::{decimal_mark, is_digits, with_point};
pub use split::Row;
use split::{Cell, Split, split};

/// How many rows of titles and notes may stand above the header.
const HEADER_SEARCH_ROWS: usize = 30;

#[derive(Clone, Debug)]
pub struct Sheet {
    pub header: Row,
    /// Those below the header, without the empty ones.
    pub rows: Vec<Row>,
    pub delimiter: char,
    format: TextFormat,
}

/// A heading without what people vary: `First Name`, `first_name` and `FirstName` are one.
pub fn plain_heading(heading: &str) -> String {
    let letters = heading.chars().filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

impl Sheet {
    /// The header is the row, under any delimiter, in which `known` counts the most headings.
    /// `cure` says what to do when there is no such row.
    pub fn read(
        bytes: &[u8],
        known: impl Fn(&Row) -> usize,
        cure: &'static str,
    ) -> Result<Self, SheetError> {
        let (format, text) = TextFormat::decode(bytes)?;
        let (delimiters, text) = match declared_delimiter(&text) {
            Some((delimiter, rest)) => (vec![delimiter], rest),
            None => (vec![',', ';', '\t', '|'], text.as_str()),
        };
        let readings = delimiters.into_iter().filter_map(|delimiter| {
            let table = split(text, delimiter);
            let top = table.rows.iter().take(HEADER_SEARCH_ROWS);
            let (score, at) = top.map(|row| Reverse(known(row))).zip(0..).min()?;
            (score.0 > 0).then_some((score, at, delimiter, table))
        });
        let Some((_, at, delimiter, table)) = readings.min_by_key(|reading| reading.0) else {
            return Err(match text.lines().find(|line| !line.trim().is_empty()) {
                Some(line) => SheetError::NoHeader { start: line.chars().take(60).collect(), cure },
                None => SheetError::Empty { cure },
            });
        };
        let Split { mut rows, unclosed_quote } = table;
        if let Some(row) = unclosed_quote {
            return Err(SheetError::UnclosedQuote { row });
        }
        let header = rows.remove(at);
        rows.drain(..at);
        // Joining two files repeats the header.
        rows.retain(|row| !row.texts().eq(header.texts()));
        let sheet = Self { header, rows, delimiter, format };
        sheet.refuse_long_rows()?;
        Ok(sheet)
    }

    /// A cell too many means that the others may stand under the wrong headings.
    fn refuse_long_rows(&self) -> Result<(), SheetError> {
        for row in &self.rows {
            if let Some(extra) = row.texts().skip(self.width()).find(|text| !text.is_empty()) {
                return Err(SheetError::LongRow {
                    row: row.number,
                    extra: extra.to_owned(),
                    delimiter: self.delimiter,
                });
            }
        }
        Ok(())
    }

    pub fn width(&self) -> usize {
        self.header.cells.len()
    }

    /// The columns whose [`plain_heading`] is one of `names`.
    pub fn columns(&self, names: &[&str]) -> Vec<usize> {
        let named = |&column: &usize| names.contains(&&*plain_heading(self.header.get(column)));
        (0..self.width()).filter(named).collect()
    }

    pub fn column(&self, names: &[&str]) -> Option<usize> {
        self.columns(names).first().copied()
    }

    /// Spreadsheets separate with semicolons just where the comma is the decimal mark.
    pub fn usual_decimal_mark(&self) -> char {
        if self.delimiter == ';' { ',' } else { '.' }
    }

    pub fn is_utf8(&self) -> bool {
        self.format.is_utf8()
    }

    /// Quotes the new value if the old one was quoted.
    pub fn set(&mut self, row: usize, column: usize, text: &str) {
        let row = &mut self.rows[row];
        let quoted = row.is_quoted(column) || text.contains([self.delimiter, '"', '\r', '\n']);
        let raw =
            if quoted { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.to_owned() };
        if row.cells.len() <= column {
            row.cells.resize(column + 1, Cell::default());
        }
        row.cells[column] = Cell { raw, text: text.to_owned() };
    }

    /// `heading` must need no quotes.
    pub fn add_column(&mut self, heading: &str) -> usize {
        self.header.cells.push(Cell { raw: heading.to_owned(), text: heading.to_owned() });
        self.width() - 1
    }

    /// Leaves just these, in this order.
    pub fn keep_columns(&mut self, columns: &[usize]) {
        for row in std::iter::once(&mut self.header).chain(&mut self.rows) {
            let cell = |&column: &usize| row.cells.get(column).cloned().unwrap_or_default();
            row.cells = columns.iter().map(cell).collect();
        }
    }

    /// The header and the rows, all of one width, without the `omitted` columns. Titles, `sep=`
    /// and empty rows and columns are left out too, since no importer expects them.
    pub fn to_bytes(&self, omitted: &[usize]) -> Vec<u8> {
        let rows = || std::iter::once(&self.header).chain(&self.rows);
        let columns: Vec<usize> = (0..self.width())
            .filter(|column| !omitted.contains(column))
            .filter(|&column| rows().any(|row| !row.get(column).is_empty()))
            .collect();
        let mut text = String::new();
        for row in rows() {
            let raw = |&column: &usize| row.cells.get(column).map_or("", |cell| &cell.raw);
            let cells: Vec<&str> = columns.iter().map(raw).collect();
            text += &cells.join(&self.delimiter.to_string());
            text += row.line_end;
        }
        self.format.encode(&text)
    }
}

/// Excel obeys a first line such as `sep=;` and does not count it as a row.
fn declared_delimiter(text: &str) -> Option<(char, &str)> {
    let (line, rest) = text.split_at(text.find(['\r', '\n'])?);
    let line = line.trim_matches('"').to_ascii_lowercase();
    let delimiter = line.strip_prefix("sep=")?.chars().next()?;
    Some((delimiter, rest.strip_prefix("\r\n").unwrap_or(&rest[1..])))
}
