//! Bytes to text, and text to something that is safe to show.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt::Write;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_width::UnicodeWidthChar;

/// A printed byte that is not UTF-8 is kept as this private-use character plus its value,
/// so that two different bad bytes never compare equal.
const RAW_BYTES: u32 = 0x10_FF00;

/// A file as an editor saved it: any BOM, UTF-16 or Windows-1252, any line ends.
pub fn from_saved(bytes: &[u8]) -> String {
    let (text, _) = encoding_of(bytes).decode_with_bom_removal(bytes);
    match (text.contains('\r'), text.contains('\n')) {
        (true, true) => text.replace("\r\n", "\n"),
        (true, false) => text.replace('\r', "\n"),
        (false, _) => text.into_owned(),
    }
}

pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding;
    }
    let zeros_from = |start| bytes.iter().skip(start).step_by(2).filter(|&&b| b == 0);
    let mostly_zero = |start| zeros_from(start).count() * 3 > bytes.len();
    if mostly_zero(1) {
        UTF_16LE
    } else if mostly_zero(0) {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

/// What a program printed, with CRLF as LF and nothing else lost.
pub fn from_printed(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        let raw = chunk.invalid().iter();
        text.extend(raw.filter_map(|&byte| char::from_u32(RAW_BYTES + u32::from(byte))));
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n");
    }
    text
}

/// What is typed ends with Enter, whether or not an editor saved it so.
pub fn ending_in_newline(mut input: String) -> String {
    if !input.is_empty() && !input.ends_with('\n') {
        input.push('\n');
    }
    input
}

pub fn raw_byte(character: char) -> Option<u8> {
    u8::try_from(u32::from(character).checked_sub(RAW_BYTES)?).ok()
}

/// The stand-in for a character that cannot be seen, or that a terminal would obey.
pub fn drawn(character: char) -> Option<Cow<'static, str>> {
    if let Some(byte) = raw_byte(character) {
        return Some(format!("<0x{byte:02X}>").into());
    }
    let unseen = character.is_control()
        || character.is_whitespace()
        || matches!(character, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{feff}')
        || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
        || matches!(character, '\u{fffe}' | '\u{ffff}');
    match character {
        ' ' => None,
        '\t' => Some("→".into()),
        '\r' => Some("<CR>".into()),
        '\n' => Some("<LF>".into()),
        '\0' => Some("<NUL>".into()),
        '\x1b' => Some("<ESC>".into()),
        _ if unseen => Some(format!("<U+{:04X}>", u32::from(character)).into()),
        _ => None,
    }
}

/// One line of somebody's text, with nothing left in it that a terminal would obey.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match drawn(character) {
            Some(stand_in) => shown.push_str(&stand_in),
            None => shown.push(character),
        }
    }
    shown
}

/// As [`visible`], for text whose line breaks and indentation are meant.
pub fn visible_lines(text: &str) -> String {
    let lines = text.lines().map(|line| visible(&line.replace('\t', "    ")));
    lines.collect::<Vec<_>>().join("\n")
}

/// The spaces with which `text` starts.
pub fn indent(text: &str) -> usize {
    text.len() - text.trim_start_matches(' ').len()
}

pub fn width(text: &str) -> usize {
    text.chars().map(|c| c.width().unwrap_or(0)).sum()
}

/// At most `most` characters, ending in `…` when some were dropped.
pub fn clipped(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// Somebody's text inside one of our sentences.
pub fn quoted(text: &str) -> String {
    format!("`{}`", visible(&clipped(text, 60)))
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "a", "a and b", "a, b and c"
pub fn listed<T: AsRef<str>>(items: &[T]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Breaks prose at spaces, keeping runs of spaces, which may be quoted output.
pub fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in unbreakable_pieces(paragraph, columns) {
            if !line.is_empty() && width(&line) + width(word.trim_end()) > columns {
                lines.push(line.trim_end().to_owned());
                line.clear();
            }
            line.push_str(word);
        }
        lines.push(line.trim_end().to_owned());
    }
    lines
}

/// Words, but a quotation in backticks stays whole if it fits: its spacing may be the point.
fn unbreakable_pieces(paragraph: &str, columns: usize) -> Vec<&str> {
    let mut is_quoted = false;
    let pieces = paragraph.split_inclusive(|character| {
        is_quoted ^= character == '`';
        character == ' ' && !is_quoted
    });
    pieces
        .flat_map(|piece| piece.split_inclusive(if width(piece) > columns { ' ' } else { '\n' }))
        .collect()
}

/// A word of a command that we suggest, safe to paste into a shell.
pub fn shell_word(word: &str) -> String {
    let plain =
        |c: char| c.is_alphanumeric() || "-_./:=+,@".contains(c) || (cfg!(windows) && c == '\\');
    if !word.is_empty() && word.chars().all(plain) {
        word.to_owned()
    } else if cfg!(windows) && !word.contains(['$', '`', '"', '%']) {
        format!("\"{}\"", visible(word))
    } else {
        let quote = if cfg!(windows) { "''" } else { r"'\''" };
        format!("'{}'", visible(word).replace('\'', quote))
    }
}

/// Orders `size-2` before `size-10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    fn padded(name: &str) -> String {
        let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        runs.fold(String::new(), |mut key, run| {
            let width = if run[0].is_ascii_digit() { 20 } else { 0 };
            let _ = write!(key, "{:0>width$}", String::from_utf8_lossy(run));
            key
        })
    }
    padded(a).cmp(&padded(b)).then_with(|| a.cmp(b))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let utf16: Vec<u8> = "é1\r\nab\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let saved = [
            "\u{feff}é1\r\nab\r\n".as_bytes(),
            b"\xe91\rab\r",
            &utf16,
            &[&[0xff, 0xfe], &utf16[..]].concat(),
        ];
        for bytes in saved {
            assert_eq!(from_saved(bytes), "é1\nab\n");
        }
    }

    #[test]
    fn different_bad_bytes_stay_different() {
        assert_eq!(visible(&from_printed(b"a\xff\xfe")), "a<0xFF><0xFE>");
    }

    #[test]
    fn numbers_in_names_sort_by_value() {
        assert_eq!(natural_order("size-2", "size-10"), Ordering::Less);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn shown_output_holds_no_control_character(bytes: Vec<u8>) {
            prop_assert!(!visible(&from_printed(&bytes)).contains(char::is_control));
        }
    }
}
