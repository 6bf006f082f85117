//! Places typed input where neither a declared prompt nor a watched run could. For display only.

use similar::{Algorithm, DiffTag};

use crate::model::transcript::Transcript;

const MOST_LINES: usize = 300;
const MOST_IN_A_LINE: usize = 20;
const LONGEST_PROMPT: usize = 200;
const MOST_BYTES_TO_DIFF: usize = 2000;

/// Places input after what is nearly one of the expected prompts: alone at the start of a line
/// and, while some input has no place, beside other input.
pub fn guess_input_positions(expected: &Transcript, actual: &mut Transcript) {
    guess(expected, actual, expected.input_positions.len());
}

/// Only the first of those, which is the surer.
pub fn guess_lone_input_positions(expected: &Transcript, actual: &mut Transcript) {
    guess(expected, actual, 0);
}

fn guess(expected: &Transcript, actual: &mut Transcript, wanted: usize) {
    let mut prompts: Vec<&str> =
        expected.prompts().filter(|it| (4..LONGEST_PROMPT).contains(&it.len())).collect();
    prompts.sort_unstable();
    prompts.dedup();
    prompts.truncate(8);
    let known = &actual.input_positions;
    let (mut start, mut found, mut beside_others) = (0, Vec::new(), Vec::new());
    for line in actual.text.split_inclusive('\n').take(MOST_LINES) {
        let end = start + line.trim_end_matches('\n').len();
        let mut from = start;
        for _ in 0..MOST_IN_A_LINE {
            let next = known.get(known.partition_point(|&it| it <= from)).filter(|&&it| it <= end);
            let text = &actual.text[from..*next.unwrap_or(&end)];
            let best = prompts.iter().filter_map(|prompt| near_prefix(prompt, text)).min();
            let is_new = |length: &usize| next.is_none() || !text[*length..].trim().is_empty();
            let guess = best.map(|it| it.1).filter(is_new).map(|length| from + length);
            let is_alone = from == start && next.is_none() && !known.contains(&start);
            if is_alone { &mut found } else { &mut beside_others }.extend(guess);
            let Some(place) = guess.or(next.copied()) else { break };
            from = place;
        }
        start += line.len();
    }
    let missing = wanted.saturating_sub(known.len() + found.len());
    actual.input_positions.extend(found.into_iter().chain(beside_others.into_iter().take(missing)));
    actual.input_positions.sort_unstable();
}

/// The edit distance and the length of the start of `line` that is most like `prompt`.
fn near_prefix(prompt: &str, line: &str) -> Option<(usize, usize)> {
    let last = prompt.trim_end().chars().last()?;
    let spaces = prompt.len() - prompt.trim_end().len();
    let allowed = prompt.len() / 4;
    let ends = line
        .char_indices()
        .take(prompt.len() + allowed)
        .filter(|&(_, c)| c == last || ":?>".contains(c));
    let scored = ends.map(|(at, c)| {
        let end = at + c.len_utf8();
        let end = end + line[end..].bytes().take(spaces).take_while(|&byte| byte == b' ').count();
        (strsim::levenshtein(&prompt.to_lowercase(), &line[..end].to_lowercase()), end)
    });
    scored.min().filter(|&(distance, _)| distance <= allowed)
}

/// Gives `expected` the input positions of `actual`, at the places that correspond.
pub fn carry_input_positions(actual: &Transcript, expected: &mut Transcript) {
    let (from, to) = (actual.text.as_bytes(), expected.text.as_bytes());
    let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    let [from, to] =
        [from, to].map(|text| &text[shared..text.len().min(shared + MOST_BYTES_TO_DIFF)]);
    let needs_diff = actual.input_positions.last().is_some_and(|&position| position > shared);
    let operations = if needs_diff {
        similar::capture_diff_slices(Algorithm::Myers, from, to)
    } else {
        Vec::new()
    };
    let carry = |&position: &usize| {
        let Some(position) = position.checked_sub(shared).filter(|&beyond| beyond > 0) else {
            return Some(position);
        };
        let holder = operations.iter().find(|it| it.old_range().contains(&(position - 1)))?;
        let place = match holder.tag() {
            DiffTag::Equal => holder.new_range().start + position - holder.old_range().start,
            _ => holder.new_range().end,
        };
        Some(shared + place)
    };
    let carried = actual.input_positions.iter().map_while(carry);
    expected.input_positions =
        carried.map(|position| expected.text.floor_char_boundary(position)).collect();
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A `|` is where input is known to be typed.
    fn screen(marked: &str) -> Transcript {
        let places = marked.match_indices('|').enumerate().map(|(nth, (at, _))| at - nth);
        Transcript {
            text: marked.replace('|', ""),
            input_positions: places.collect(),
            observed: false,
        }
    }

    #[test]
    fn a_misspelt_prompt_gets_its_input_though_it_shares_a_line_with_another() {
        let expected = screen("How many? |Number: |Sum: 3\n");
        for (printed, wanted) in [
            ("How mnay? Number: |Sum: 3\n", "How mnay? |Number: |Sum: 3\n"),
            ("How many? |Numbr: Sum: 3\n", "How many? |Numbr: |Sum: 3\n"),
            ("How mnay? Numbr: Sum: 3\n", "How mnay? |Numbr: |Sum: 3\n"),
            ("How mnay? Number: |Numbers: 3\n", "How mnay? |Number: |Numbers: 3\n"),
            ("How many?  |Sum: 3\n", "How many?  |Sum: 3\n"),
            ("Go on: Number: |Sum: 3\n", "Go on: Number: |Sum: 3\n"),
        ] {
            let mut actual = screen(printed);
            guess_input_positions(&expected, &mut actual);
            assert_eq!(actual.input_positions, screen(wanted).input_positions, "{printed}");
        }
    }
}
