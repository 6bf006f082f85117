//! The only words that the marker knows. They can make an answer unsure, and never right or wrong.

use super::read::tokens::are_akin;

const DENIALS: &str = "not no never non neither false nicht kein keine nein nao pas niet geen inte ikke \
    nie degil ne nem не нет 不";

/// Each line has the words for one side, a slash, and the words for the other.
const OPPOSITES: &str = "\
    min minimum smallest smaller lowest lower low least less fewest fewer shortest shorter coldest colder \
    youngest younger cheapest slowest lightest worst bottom below under < menor minimo kleinste petit / \
    max maximum largest larger biggest bigger highest higher high greatest greater most more longest longer \
    hottest hotter warmest oldest older dearest fastest heaviest best top above over > mayor maior maximo grosste grand
    win wins won winner winning beats beat / lose loses lost loser losing
    first start before / last end after
    even / odd
    positive positives / negative negatives
    vowel vowels / consonant consonants
    upper uppercase / lowercase
    profit gain / loss deficit
    pass passed passes passing / fail failed fails failing
    valid correct accepted granted / invalid incorrect wrong rejected denied
    ascending increasing increase / descending decreasing decrease
    quotient / remainder
    deposit deposited / withdraw withdrew withdrawn withdrawal";

/// What a program prints where it has no value to print.
pub fn is_no_value(word: &str) -> bool {
    ["inf", "infinity", "nan", "none", "null", "undefined"].contains(&word)
}

pub fn is_a_denial(word: &str) -> bool {
    DENIALS.split_whitespace().any(|denial| denial == word)
}

/// Another form of such a word may mean its opposite: `Go higher` answers what is `Too low`.
pub fn has_an_opposite(word: &str) -> bool {
    OPPOSITES.split_whitespace().any(|listed| listed == word)
}

/// Whether one says the opposite of the other, as `Player 1 lost` does of `Player 1 wins`.
pub fn are_opposite(words: &[String], others: &[String]) -> bool {
    let has = |words: &[String], side: &str| {
        side.split_whitespace().any(|listed| {
            words.iter().any(|word| {
                word == listed || (word.len() > 5 && listed.len() > 5 && are_akin(word, listed))
            })
        })
    };
    let takes = |words, side, other_side| has(words, side) && !has(words, other_side);
    OPPOSITES.lines().filter_map(|line| line.split_once('/')).any(|(one, other)| {
        (takes(words, one, other) && takes(others, other, one))
            || (takes(words, other, one) && takes(others, one, other))
    })
}
