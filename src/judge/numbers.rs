//! How a number is written, and when a printed one is the expected one.

use std::sync::LazyLock;

use regex::Regex;

use super::compare::tokens::close_enough;
use crate::model::assignment::key::Comma;

const CURRENCIES: [char; 4] = ['$', '€', '£', '¥'];

/// The digits of a number, for each way to read a comma.
static DIGITS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
    let plain = r"(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?";
    [
        String::new(),
        r"[0-9]{1,3}(?:[,_'][0-9]{3})+(?:\.[0-9]+|\b)|".into(),
        r"[0-9]{1,3}(?:\.[0-9]{3})+(?:,[0-9]+|\b)|[0-9]+,[0-9]+|".into(),
        r"[0-9]{1,3}(?:[ \u{a0}\u{202f}][0-9]{3})+(?:[.,][0-9]+|\b)|[0-9]+,[0-9]+|".into(),
    ]
    .map(|grouped| Regex::new(&format!("^(?:{grouped}{plain})")).expect("it is fixed"))
});

/// The length of the number that starts at `at`, and its plain form, such as `-1200.5`.
pub fn read(text: &str, at: usize, comma: Comma) -> Option<(usize, String)> {
    let (before, rest) = text.split_at(at);
    // The hyphens of `1-9` and `--5` are no signs, and the last dot of `wait...5` is no point.
    let may_be_signed = !before.ends_with(|c: char| c.is_ascii_digit() || "-)".contains(c));
    let signed = rest.strip_prefix(['-', '−']).filter(|_| may_be_signed);
    let digits = signed.map_or(rest, |unsigned| unsigned.trim_start_matches(CURRENCIES));
    let may_be_a_fraction = !before.ends_with(|c: char| c.is_alphanumeric() || ".)".contains(c));
    digits
        .starts_with(|c: char| c.is_ascii_digit() || (c == '.' && may_be_a_fraction))
        .then_some(())?;
    let written = DIGITS[comma as usize].find(digits)?.as_str();
    let has_groups = written.contains(',')
        || written
            .rsplit_once('.')
            .is_some_and(|(whole, last)| last.len() == 3 && !whole.starts_with('0'));
    let plain = match comma {
        Comma::Parts => written.into(),
        Comma::Thousands => written.replace([',', '_', '\''], ""),
        Comma::Decimal if has_groups => written.replace('.', "").replace(',', "."),
        Comma::Decimal => written.into(),
        Comma::DecimalAfterSpaces => written.replace(char::is_whitespace, "").replace(',', "."),
    };
    let length = rest.len() - digits.len() + written.len();
    Some((length, if signed.is_some() { format!("-{plain}") } else { plain }))
}

/// Both are plain. More decimals are right if they round to the expected ones, and fewer are not.
pub fn is_right(expected: &str, printed: &str, tolerance: Option<f64>) -> bool {
    if expected == printed
        || tolerance.is_some_and(|tolerance| close_enough(expected, printed, tolerance))
    {
        return true;
    }
    let (Ok(wanted), Ok(value)) = (expected.parse::<f64>(), printed.parse::<f64>()) else {
        return false;
    };
    let (wanted_places, places) = (decimals(expected), decimals(printed));
    if wanted_places == 0 && wanted.abs() > 1e11 && !printed.contains(['e', 'E']) {
        // A float cannot tell long whole numbers apart.
        let whole =
            printed.split_once('.').filter(|(_, rest)| rest.bytes().all(|byte| byte == b'0'));
        return whole.is_some_and(|(whole, _)| whole == expected);
    }
    // `0.1 + 0.2` is printed in full by some languages.
    let noise = if wanted_places.max(places) > 9 { 1e-12 * wanted.abs().max(1.0) } else { 0.0 };
    let half_a_place = 0.5 * 10_f64.powi(-wanted_places) * (1.0 + 1e-9);
    let rounds = wanted_places > 0 && places > wanted_places;
    wanted.is_finite() && (wanted - value).abs() <= if rounds { half_a_place } else { noise }
}

/// The place of the last digit after the point.
pub fn decimals(number: &str) -> i32 {
    let (digits, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let written = digits.split_once('.').map_or(0, |(_, fraction)| fraction.len().min(300));
    (written as i32).saturating_sub(exponent.parse().unwrap_or(0)).clamp(0, 300)
}

/// The way in which the reference means a comma between digits.
pub fn comma_of(expected: &[&str]) -> Comma {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let words = expected.iter().flat_map(|text| text.split_whitespace());
    let halves = words.filter_map(|word| word.trim_end_matches([',', '.']).split_once(','));
    let after_commas: Vec<&str> = halves
        .filter(|(before, after)| {
            before.ends_with(|c: char| c.is_ascii_digit()) && digits(after) > 0
        })
        .map(|(_, after)| after)
        .collect();
    if after_commas.iter().all(|after| digits(after) == 3) {
        return Comma::Thousands;
    }
    let is_a_fraction = |after: &&str| !after.contains([',', '.', ')', ']']);
    if after_commas.iter().all(is_a_fraction) { Comma::Decimal } else { Comma::Parts }
}
