//! Where order is free, the output is put into the expected order, and then compared as usual.
//! Nothing is added or dropped, so no wrong output can become right.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::ops::Range;

use super::Comparison;
use super::tokens::Leniency;
use crate::judge::prompts::end_of_prompts;
use crate::model::source::scan::offset_of;
use crate::model::transcript::Transcript;

/// Among more lines than this that have no twin, none is paired by likeness.
const MOST_UNPAIRED: usize = 300;

impl Comparison<'_> {
    /// `None` if the order counts, or is as expected already.
    pub fn reordered(self) -> Option<Transcript> {
        let (items, lines) = (
            self.rules.ignore_item_order == Some(true),
            self.rules.ignore_line_order == Some(true),
        );
        (items || lines).then_some(())?;
        let (leniency, mut actual) = (Leniency::of(self.rules), self.actual.clone());
        if items {
            actual.text = with_items_in_order(self.expected, &actual, leniency);
        }
        if lines {
            let moves = lines_in_order(self.expected, &actual, leniency);
            let shift = |at: usize| {
                let before = moves.iter().take_while(|(place, _)| place.end <= at);
                before.fold(at, |at, (place, other)| at + other.len() - place.len())
            };
            actual.input_positions.iter_mut().take(MOST_UNPAIRED).for_each(|at| *at = shift(*at));
            actual.input_positions.truncate(MOST_UNPAIRED);
            actual.text = moved(&actual.text, &moves);
        }
        actual.truncate(usize::MAX);
        (actual.text != self.actual.text).then_some(actual)
    }
}

/// Each place, in order, with the place whose text it gets.
type Moves = Vec<(Range<usize>, Range<usize>)>;

fn moved(text: &str, moves: &Moves) -> String {
    let (mut made, mut from) = (String::with_capacity(text.len()), 0);
    for (place, other) in moves {
        made.extend([&text[from..place.start], &text[other.clone()]]);
        from = place.end;
    }
    made + &text[from..]
}

/// What is printed on each line, after any prompt.
fn movable(output: &Transcript) -> Vec<&str> {
    let lines = output.lines().filter(|line| line.input_line.is_none()).map(|line| {
        // Only the first line is taken to have a prompt that was not declared.
        let prompts = if line.number == 1 { end_of_prompts(line.text) } else { 0 };
        let rest = &line.text[prompts..];
        if prompts > 0 { rest.strip_prefix(' ').unwrap_or(rest) } else { rest }
    });
    lines.filter(|it| !it.trim().is_empty()).collect()
}

fn place_of(piece: &str, text: &str) -> Range<usize> {
    offset_of(piece, text)..offset_of(piece, text) + piece.len()
}

fn lines_in_order(expected: &Transcript, actual: &Transcript, leniency: Leniency) -> Moves {
    let (wanted, printed) = (movable(expected), movable(actual));
    let mut twins: HashMap<u64, VecDeque<usize>> = HashMap::new();
    for (index, line) in printed.iter().enumerate() {
        twins.entry(leniency.outline(line)).or_default().push_back(index);
    }
    let twin = |line: &&str| {
        let alike = twins.get_mut(&leniency.outline(line))?;
        let mut first = alike.iter().take(MOST_UNPAIRED * 10);
        let at = first.position(|&it| leniency.same_line(line, printed[it]))?;
        alike.remove(at)
    };
    let mut pairs: Vec<Option<usize>> = wanted.iter().map(twin).collect();
    let left: BTreeSet<usize> = twins.into_values().flatten().collect();
    let open: Vec<usize> = (0..wanted.len()).filter(|&it| pairs[it].is_none()).collect();
    if left.len().max(open.len()) <= MOST_UNPAIRED {
        let words = |line: &str| {
            let words = line.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
            words.map(str::to_lowercase).collect::<BTreeSet<_>>()
        };
        // A shared word says more than a shared number, which may be the wrong one.
        let weight = |word: &String| if word.starts_with(char::is_alphabetic) { 2 } else { 1 };
        let theirs: Vec<_> = left.iter().map(|&it| (it, words(printed[it]))).collect();
        let mut likenesses = Vec::new();
        for index in open {
            let own = words(wanted[index]);
            let each = theirs
                .iter()
                .map(|(other, words)| (own.intersection(words).map(weight).sum::<i32>(), *other));
            likenesses
                .extend(each.filter(|it| it.0 > 0).map(|(shared, other)| (-shared, index, other)));
        }
        likenesses.sort_unstable();
        let mut left = left;
        for (_, index, other) in likenesses {
            if pairs[index].is_none() && left.remove(&other) {
                pairs[index] = Some(other);
            }
        }
    }
    let order: Vec<usize> = pairs.into_iter().flatten().collect();
    let place = |&index: &usize| place_of(printed[index], &actual.text);
    BTreeSet::from_iter(&order).into_iter().map(place).zip(order.iter().map(place)).collect()
}

fn with_items_in_order(expected: &Transcript, actual: &Transcript, leniency: Leniency) -> String {
    let key = |item: &&str| {
        let item = item.trim_matches(['"', '\'']);
        if leniency.case { item.to_lowercase() } else { item.into() }
    };
    let sorted = |items: &[&str]| {
        let mut keys: Vec<String> = items.iter().map(key).collect();
        keys.sort();
        keys
    };
    // The same items may be expected twice, in two orders.
    let mut lists: BTreeMap<Vec<String>, VecDeque<Vec<String>>> = BTreeMap::new();
    for items in movable(expected).into_iter().map(items_of) {
        lists.entry(sorted(&items)).or_default().push_back(items.iter().map(key).collect());
    }
    let mut moves = Moves::new();
    for items in movable(actual).into_iter().map(items_of) {
        let Some(order) = lists.get_mut(&sorted(&items)).and_then(VecDeque::pop_front) else {
            continue;
        };
        let mut by_key: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        items.iter().rev().for_each(|it| by_key.entry(key(it)).or_default().push(it));
        let in_order = order.iter().filter_map(|it| by_key.get_mut(it)?.pop());
        let place = |item: &str| place_of(item, &actual.text);
        moves.extend(items.iter().copied().map(place).zip(in_order.map(place)));
    }
    moved(&actual.text, &moves)
}

/// The items of the list on a line: between its brackets or after its label, and parted by
/// commas or, without those, by spaces.
fn items_of(line: &str) -> Vec<&str> {
    let line = line.trim().trim_end_matches('.');
    let is_one_list = line.ends_with([']', '}', ')']) && outer_commas(line).is_empty();
    let opening = line.find(['[', '{', '(']).filter(|_| is_one_list);
    let list = match opening {
        Some(at) => &line[at + 1..line.len() - 1],
        None if line.matches(": ").count() == 1 => line.split_once(": ").map_or(line, |it| it.1),
        None => line,
    };
    let commas = outer_commas(list);
    if commas.is_empty() {
        let words: Vec<&str> = list.split_whitespace().collect();
        let is_number = |it: &&str| it.parse::<f64>().is_ok();
        let first =
            words.iter().position(is_number).filter(|&at| words[at..].iter().all(is_number));
        return words[first.unwrap_or(0)..].into();
    }
    let starts = [0].into_iter().chain(commas.iter().map(|at| at + 1));
    let ends = commas.iter().copied().chain([list.len()]);
    let mut items: Vec<&str> =
        starts.zip(ends).map(|(start, end)| list[start..end].trim()).collect();
    // As in `The factors are 2, 3`.
    if opening.is_none() && items[1..].iter().all(|it| !it.contains(' ')) {
        items[0] = items[0].rsplit(' ').next().unwrap_or_default();
    }
    items
}

fn outer_commas(text: &str) -> Vec<usize> {
    let mut depth = 0;
    let is_outer = |&(_, character): &(usize, char)| {
        depth += i32::from("[{(".contains(character)) - i32::from("]})".contains(character));
        character == ',' && depth == 0
    };
    text.char_indices().filter(is_outer).map(|(at, _)| at).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn agrees(rules: &str, expected: &str, actual: &str) -> bool {
        let [expected, actual] = [expected, actual].map(|it| Transcript::new(it.into(), &[]));
        Comparison { expected: &expected, actual: &actual, rules: &toml::from_str(rules).unwrap() }
            .agrees()
    }

    #[test]
    fn items_move_whole_and_labels_stay() {
        for (expected, actual, is_right) in [
            ("{'a': 1, 'b': 2}", "{'b': 2, 'a': 1}", true),
            ("{'a': 1, 'b': 2}", "{'a': 2, 'b': 1}", false),
            ("Both: {(1, 2), (3, 4)}", "Both: {(3, 4), (1, 2)}", true),
            ("Both: {(1, 2), (3, 4)}", "Both: {(2, 1), (3, 4)}", false),
            ("(1, 2), (3, 4)", "(3, 4), (1, 2)", true),
            ("The factors are 2, 3, 5.", "The factors are 5, 2, 3.", true),
            ("Common: pear fig", "Common: fig pear", true),
            ("Common: pear fig", "Common: fig fig pear", false),
            ("Enter n: 1 2 3", "Enter n: 3 1 2", true),
        ] {
            assert_eq!(agrees("ignore_item_order = true", expected, actual), is_right, "{actual}");
        }
    }

    #[test]
    fn forbidden_text_fails_even_where_nothing_is_compared_unless_it_is_expected() {
        let rules = "only = ['Sum{any}']\nforbid = ['Error {number}']";
        assert!(!agrees(rules, "Sum 1", "An Error 5!\nSum 1"));
        assert!(agrees(rules, "Sum 1", "An Error!\nSum 1"));
        assert!(agrees(rules, "Error 1\nSum 1", "Error 5\nSum 1"));
    }

    proptest! {
        #![proptest_config(crate::common::seeded())]

        #[test]
        fn lines_agree_exactly_when_they_are_the_same_in_some_order(
            mut expected in prop::collection::vec("[ab]: [12é]", 1..5),
            mut actual in prop::collection::vec("[ab]: [12é]", 1..5),
        ) {
            let found = agrees("ignore_line_order = true", &expected.join("\n"), &actual.join("\n"));
            expected.sort();
            actual.sort();
            prop_assert_eq!(found, expected == actual);
        }

        #[test]
        fn reordering_keeps_every_character(expected in "[ab1é, :(){}\n?.]{0,30}", actual in "[ab1é, :(){}\n?.]{0,30}") {
            let rules = toml::from_str("ignore_line_order = true\nignore_item_order = true").unwrap();
            let prompts = [crate::common::pattern::Pattern::literal("?").into()];
            let [expected, actual] = [expected, actual].map(|it| Transcript::new(it, &prompts));
            let reordered = Comparison { expected: &expected, actual: &actual, rules: &rules }.reordered();
            let sorted = |it: &Transcript| {
                let mut characters: Vec<char> = it.text.chars().collect();
                characters.sort_unstable();
                characters
            };
            prop_assert_eq!(sorted(reordered.as_ref().unwrap_or(&actual)), sorted(&actual));
        }
    }
}
