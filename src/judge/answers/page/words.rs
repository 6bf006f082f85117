//! The few English words that the judge knows. Without them it is stricter, not laxer.

use crate::model::assignment::key::WordId;

fn is_among(list: &str, word: &str) -> bool {
    // Several times as quick as splitting the text.
    list.as_bytes().split(|&it| it == b' ').any(|it| it == word.as_bytes())
}

/// Words that never tell one answer from another.
pub fn is_filler(word: &str) -> bool {
    is_among(
        "the an is are was were be been has have had do does did it its this that these those \
         there here you your we our my of to for by at as and with so also will would got",
        word,
    )
}

/// Words that tell answers apart only when nothing else does.
pub fn is_vague(word: &str) -> bool {
    word == "error"
        || is_among(
            "number numbers input value values entry integer string word entered given result answer \
         output too can in on from",
            word,
        )
}

pub fn is_courtesy(word: &str) -> bool {
    is_among(
        "sorry please try again thanks thank bye goodbye welcome hello hi congratulations \
         congrats oops",
        word,
    )
}

pub const YES_AND_NO: [&str; 4] = ["yes", "no", "true", "false"];

pub fn is_yes_or_no(word: &str) -> bool {
    YES_AND_NO.contains(&word)
}

/// Whether one label says the opposite of the other, as `Player 1 loses` does of `Player 1 wins`.
pub fn are_opposite(label: &[WordId], other: &[WordId]) -> bool {
    const PAIRS: &str = "win/lose beat/lose won/lost winner/loser min/max first/last before/after even/odd \
        above/below more/less positive/negative vowel/consonant upper/lower longest/shortest \
 larger/smaller bigger/smaller greater/less higher/lower older/younger oldest/youngest over/under";
    let has = |label: &[WordId], word: &str| label.contains(&WordId::of(usual(word)));
    let says = |label, word, opposite| has(label, word) && !has(label, opposite);
    let mut pairs = PAIRS.split(' ').filter_map(|it| it.split_once('/'));
    pairs.any(|(a, b)| {
        says(label, a, b) && says(other, b, a) || says(label, b, a) && says(other, a, b)
    })
}

/// `no` denies only a word that follows it.
pub fn is_denial(word: &str) -> bool {
    is_among("not never non neither nicht kein keine nao pas niet geen inte ikke nie не 不", word)
}

/// Whether a sentence that starts so asks for input.
pub fn is_request(words: &[&str]) -> bool {
    match words {
        [first, rest @ ..] if is_among("now next then ok okay", first) => is_request(rest),
        ["input" | "type" | "select" | "pick", second, ..] => {
            !is_among("is was must error invalid not out too of", second)
        }
        [first, ..] => is_among(
            "enter please give choose provide insert press write tell what how which ingrese \
             introduce introduzca digite entrez geben bitte",
            first,
        ),
        [] => false,
    }
}

/// How much of the start of a line is prompts, as far as its words and marks show.
pub fn end_of_prompts(line: &str) -> usize {
    let (mut end, mut start) = (0, 0);
    for piece in line.split_inclusive([':', '?', '>']).filter(|it| it.ends_with([':', '?', '>'])) {
        let lower = piece.to_lowercase();
        let sentence = lower.rsplit(['.', '!']).next().unwrap_or_default();
        start += piece.len();
        if !piece.ends_with(':')
            || is_request(&sentence.split_whitespace().take(3).collect::<Vec<_>>())
        {
            end = start;
        }
    }
    end
}

/// A label under which the input is shown again, or work in progress.
pub fn is_aside(word: &str) -> bool {
    is_among("entered typed gave received debug dbg trace testing checking", word)
}

/// Whether a label says only that something was taken in.
pub fn says_added(label: &[WordId]) -> bool {
    ["added", "adding", "saved", "stored"].iter().any(|it| label.contains(&WordId::of(it)))
}

/// A number beside one of these is a limit that a message states.
pub fn states_a_limit(word: &str) -> bool {
    is_among("between must least range only should", word)
}

/// Whether it is like `E` or `XIV`.
pub fn is_a_name(word: &str) -> bool {
    !word.contains(char::is_lowercase)
}

/// One spelling for the labels that are most often told apart, and most often reworded.
pub fn usual(word: &str) -> &str {
    match word {
        "minimum" | "smallest" | "lowest" => "min",
        "maximum" | "largest" | "biggest" | "highest" | "greatest" => "max",
        "avg" | "mean" => "average",
        _ if is_denial(word) => "not",
        _ => singular(word),
    }
}

pub fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|stem| stem.len() > 2 && !stem.ends_with('s')).unwrap_or(word)
}

/// The first letter must be right, since `un`, `in` and `de` reverse a word.
pub fn is_typo_of(printed: &str, word: &str) -> bool {
    let allowed = match word.len().max(printed.len()) {
        4 if printed.len() == word.len() => 1,
        ..5 => return false,
        5..9 => 1,
        9..40 => 2,
        _ => return false,
    };
    printed.chars().next() == word.chars().next()
        && printed.len().abs_diff(word.len()) <= allowed
        && strsim::osa_distance(printed, word) <= allowed
}
