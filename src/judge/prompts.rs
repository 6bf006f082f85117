//! Where a line's prompts end, for a line that is seen by itself. A pipe shows no typing, so a
//! prompt runs into whatever is printed next.

/// Whether a sentence that starts with these words asks for input.
pub fn is_request(words: &[&str]) -> bool {
    let is_among = |list: &str, word: &str| list.split_whitespace().any(|listed| listed == word);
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
    let marks = [':', '?', '>'];
    for piece in line.split_inclusive(marks).filter(|piece| piece.ends_with(marks)) {
        let lower = piece.to_lowercase();
        let sentence = lower.rsplit(['.', '!']).next().unwrap_or_default();
        start += piece.len();
        let first_words = Vec::from_iter(sentence.split_whitespace().take(3));
        if !piece.ends_with(':') || is_request(&first_words) {
            end = start;
        }
    }
    end
}
