//! A student's own source with their feedback as comments, in a form that still runs.

use std::collections::BTreeMap;

use encoding_rs::WINDOWS_1252;

use super::comment_syntax::CommentSyntax;
use crate::common::files;
use crate::common::text::{self, visible};
use crate::decide::Remark;
use crate::judge::style;
use crate::report::listing::ListedFile;

const WIDTH: usize = 96;
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// `saved` is the file as it was graded. `None` if no comment is known to be safe in its language.
pub fn source(
    file: &ListedFile,
    saved: &[u8],
    summary: &[String],
    markers: &BTreeMap<String, String>,
) -> Option<Vec<u8>> {
    let text = text::from_saved(saved);
    // `from_saved` reads any code page as this one, and writing it back restores every byte.
    let is_in_a_code_page = text::encoding_of(saved) == WINDOWS_1252;
    let syntax = CommentSyntax::of(&file.name, &text, !is_in_a_code_page, markers)?;
    let mut annotated = with_comments(file, &text, summary, &syntax);
    let first_line = saved.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    if first_line.ends_with(b"\r\n") {
        annotated = annotated.replace('\n', "\r\n");
    }
    if is_in_a_code_page {
        return Some(WINDOWS_1252.encode(&annotated).0.into_owned());
    }
    // Visual C++ needs the mark to read UTF-8. Java and a `#!` line do not work after one.
    let can_have_mark = files::extension(&file.name) != "java" && !text.starts_with("#!");
    if can_have_mark && saved.starts_with(BYTE_ORDER_MARK.as_bytes()) {
        annotated.insert_str(0, BYTE_ORDER_MARK);
    }
    Some(annotated.into_bytes())
}

/// Each remark goes under its line or, where that is not known to be safe, under the summary.
fn with_comments(
    file: &ListedFile,
    text: &str,
    summary: &[String],
    syntax: &CommentSyntax,
) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let is_parsed = style::parse(&file.name, text).is_some();
    let mut heading = summary.to_vec();
    heading.extend(file.remarks.iter().map(in_words));
    let mut under_line: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    for (index, line) in file.lines.iter().enumerate() {
        for remark in &line.remarks {
            // Without a parser, any line could be inside a string.
            let can_be_placed = is_parsed && index >= syntax.fixed_lines;
            let Some(place) = next_safe_line(file, index).filter(|_| can_be_placed) else {
                heading.push(format!("Line {} of your file: {}", index + 1, in_words(remark)));
                continue;
            };
            let pointer = if place == index {
                "^".into()
            } else {
                format!("{} lines up:", place + 1 - index)
            };
            under_line.entry(place).or_default().push(format!("{pointer} {}", in_words(remark)));
        }
    }

    let (fixed, rest) = lines.split_at(syntax.fixed_lines);
    let mut result: String = fixed.iter().map(|line| format!("{line}\n")).collect();
    result += &comments(syntax, "", &heading);
    for (index, line) in (fixed.len()..).zip(rest) {
        result.extend([line, "\n"]);
        if let Some(remarks) = under_line.get(&index) {
            let indent = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
            result += &comments(syntax, indent, remarks);
        }
    }
    result
}

/// The first line from `start` on that no string, comment or backslash joins to the next.
fn next_safe_line(file: &ListedFile, start: usize) -> Option<usize> {
    (start..file.lines.len()).find(|&index| {
        let line = &file.lines[index];
        // GCC and Clang allow spaces after the backslash.
        !line.runs_on && !line.text.trim_end().ends_with('\\')
    })
}

fn in_words(remark: &Remark) -> String {
    format!("{} ({}): {}", remark.title, remark.weight.in_words(), remark.text)
}

fn comments(syntax: &CommentSyntax, indent: &str, texts: &[String]) -> String {
    texts.iter().flat_map(|text| folded(text)).map(|line| syntax.line(indent, &line)).collect()
}

/// Breaks at spaces, and keeps the spaces within a line, which may be what is wrong.
fn folded(text: &str) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in visible(text).split_inclusive(' ') {
        match lines
            .last_mut()
            .filter(|line| line.len() + word.len() <= WIDTH || line.trim().is_empty())
        {
            Some(line) => *line += word,
            None => lines.push(format!("    {word}")),
        }
    }
    lines.iter().map(|line| line.trim_end().into()).collect()
}
