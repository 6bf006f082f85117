//! Bytes to text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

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

/// Edited text goes back into the code page that [`from_saved`] took its file to be in. That was
/// a guess, and this undoes it. It gets its CRLF back too.
pub fn saved_like(text: &str, original: &[u8]) -> Vec<u8> {
    let had_crlf = original.windows(2).any(|it| it == b"\r\n") && !text.contains('\r');
    let text = text.replace('\n', if had_crlf { "\r\n" } else { "\n" });
    match WINDOWS_1252.encode(&text) {
        (bytes, _, false) if encoding_of(original) == WINDOWS_1252 => bytes.into_owned(),
        _ => text.into(),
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

/// The same without a copy where none is needed, since outputs can be large.
pub fn into_printed(bytes: Vec<u8>) -> String {
    match String::from_utf8(bytes) {
        Ok(text) if !text.contains('\r') => text,
        Ok(text) => from_printed(text.as_bytes()),
        Err(error) => from_printed(error.as_bytes()),
    }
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

#[cfg(test)]
mod tests {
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
}
