//! The distinct slips of presentation. One slip has one name, whichever case shows it.

mod sentence;
mod side;

use std::collections::HashSet;
use std::ops::Range;

use self::side::{Piece, Sentence, Side};
use crate::common::text::quoted;
use crate::judge::compare::Comparison;
use crate::judge::compare::align::align;
use crate::judge::compare::slots::Sides;
use crate::judge::compare::tokens::{Class, Leniency};

/// Of each stretch of differing lines, so many expected sentences are compared.
const MOST_SENTENCES: usize = 60;

pub struct Slip {
    /// A sentence in other words has two: that of the expected one, and its own.
    names: Vec<String>,
    pub message: String,
    /// Whether it could as well be part of a wrong answer.
    pub may_be_the_answer: bool,
    /// For a sentence in other words, where ours is in the expected output.
    pub reworded: Option<Range<usize>>,
}

impl Slip {
    fn new(name: &str, message: String) -> Self {
        Self { names: vec![name.into()], message, may_be_the_answer: false, reworded: None }
    }

    fn of_a_change(name: &str, wanted: &str, printed: &str) -> Self {
        Self::new(
            name,
            match (wanted, printed) {
                ("", _) => format!("{} is extra.", quoted(printed)),
                (_, "") => format!("{} is missing.", quoted(wanted)),
                _ => format!("{} should be {}.", quoted(printed), quoted(wanted)),
            },
        )
    }

    /// A sentence that is reworded is the same slip as that sentence left out.
    fn of_wording(wanted: Option<Sentence>, printed: Option<Sentence>) -> Self {
        let own = printed.map(Sentence::gist).filter(|it| !it.is_empty() || wanted.is_none());
        let names =
            [wanted.map(|it| format!("words {}", it.gist())), own.map(|it| format!("extra {it}"))];
        let reworded = wanted.map(Sentence::place);
        let [wanted, printed] = [wanted, printed].map(|it| it.map_or("", Sentence::text));
        let names = names.into_iter().flatten().collect();
        Self { names, reworded, may_be_the_answer: true, ..Self::of_a_change("", wanted, printed) }
    }

    fn of_line_breaks() -> Self {
        let message = "The line breaks or blank lines differ.".into();
        Self { may_be_the_answer: true, ..Self::new("line breaks", message) }
    }

    pub fn of_the_ending() -> Self {
        Self::new("ending", "After the answer it waits for more input.".into())
    }

    /// A program's own words for its verdicts are one slip, however many verdicts there are.
    pub fn count_as_own_verdicts(&mut self) {
        self.names.push("own verdicts".into());
    }
}

/// Tells which slips are new.
#[derive(Default)]
pub struct Seen<'a>(HashSet<&'a str>);

impl<'a> Seen<'a> {
    pub fn is_new(&mut self, slip: &'a Slip) -> bool {
        slip.names.iter().filter(|it| self.0.insert(it)).count() == slip.names.len()
    }
}

/// `answers` are their places in the expected output, and in the printed one.
pub fn find(comparison: Comparison, answers: [&[Range<usize>]; 2], input: &str) -> Vec<Slip> {
    let sides = Sides::new(comparison);
    let typed: HashSet<String> =
        input.split(|c: char| !c.is_alphabetic()).take(5000).map(str::to_lowercase).collect();
    let mut slips = Vec::new();
    for block in align(&sides).split(|step| !step.differs()).filter(|it| !it.is_empty()) {
        let wanted: Vec<&str> =
            block.iter().filter_map(|it| Some(it.expected()?.line.text)).collect();
        let printed: Vec<&str> = block.iter().filter_map(|it| Some(it.actual()?.text)).collect();
        let printed = split_after_prompts(printed, &wanted);
        let expected = Side::of(&comparison.expected.text, &wanted, answers[0], &typed);
        let actual = Side::of(&comparison.actual.text, &printed, answers[1], &typed);
        let found = differences(&expected, &actual, Leniency::of(comparison.rules));
        // Without a line break two words run together, and are still the same words.
        let is_only_breaks = found.is_empty() || wanted.concat() == printed.concat();
        slips.extend(if is_only_breaks { vec![Slip::of_line_breaks()] } else { found });
    }
    slips
}

/// A pipe shows no typing, so a prompt that is not ours runs into what follows it. Where a printed
/// line ends with what follows one of our prompts, that starts a line of its own.
fn split_after_prompts<'a>(mut printed: Vec<&'a str>, wanted: &[&str]) -> Vec<&'a str> {
    let has_no_break = |pair: &&[&str]| pair[0].as_bytes().as_ptr_range().end == pair[1].as_ptr();
    let replies = wanted.windows(2).filter(has_no_break).map(|pair| pair[1]);
    let mut next = 0;
    for reply in replies.filter(|reply| !reply.trim().is_empty()).take(MOST_SENTENCES) {
        let Some(skipped) = printed[next..].iter().position(|line| line.ends_with(reply)) else {
            continue;
        };
        let index = next + skipped;
        let (prompt, rest) = printed[index].split_at(printed[index].len() - reply.len());
        let parts =
            if prompt.trim().is_empty() { vec![printed[index]] } else { vec![prompt, rest] };
        next = index + parts.len();
        printed.splice(index..=index, parts);
    }
    printed
}

fn differences(expected: &Side, actual: &Side, leniency: Leniency) -> Vec<Slip> {
    let apart = [expected, actual].into_iter().flat_map(|it| it.sentences(&HashSet::new()));
    let prompts: HashSet<&str> = apart.map(Sentence::text).filter(|it| it.ends_with(':')).collect();
    let (mut wanted, mut printed) = (expected.sentences(&prompts), actual.sentences(&prompts));
    let is_cut = wanted.len() > MOST_SENTENCES || expected.is_cut() || actual.is_cut();
    wanted.truncate(MOST_SENTENCES);
    printed.truncate(MOST_SENTENCES * 3);
    let mut pairs = pair(&wanted, &printed);
    if is_cut {
        // Near the cut, sentences look missing or extra only because of it.
        pairs.truncate(pairs.len().min(wanted.len().div_ceil(2)));
    }
    let (mut slips, mut follows_a_pair) = (Vec::new(), true);
    // Sentences that are missing, or extra, one after the other are one slip.
    for run in
        pairs.chunk_by(|a, b| a.0.is_none() && b.0.is_none() || a.1.is_none() && b.1.is_none())
    {
        match run[0] {
            (Some(wanted), Some(printed)) => {
                slips.extend(sentence::slips(wanted, printed, follows_a_pair, leniency))
            }
            (wanted, printed) => slips.push(Slip::of_wording(wanted, printed)),
        }
        follows_a_pair = matches!(run[0], (Some(_), Some(_)));
    }
    if follows_a_pair && !is_cut && !pairs.is_empty() {
        slips.extend(sentence::spacing([expected.end, actual.end], None, leniency));
    }
    slips
}

type Pair<'a> = (Option<Sentence<'a>>, Option<Sentence<'a>>);

/// Each expected sentence with the printed one that is most like it, in order.
fn pair<'a>(wanted: &[Sentence<'a>], printed: &[Sentence<'a>]) -> Vec<Pair<'a>> {
    let pieces = |it: &Sentence| -> HashSet<String> {
        let is_only_marks = it.is_only_marks();
        let is_telling = |piece: &&Piece| piece.class != Class::Symbol || is_only_marks;
        it.pieces.iter().filter(is_telling).map(Piece::folded).collect()
    };
    let (ours, theirs): (Vec<_>, Vec<_>) =
        (wanted.iter().map(pieces).collect(), printed.iter().map(pieces).collect());
    let worth = |row: usize, column: usize| {
        let shared = ours[row].intersection(&theirs[column]).count();
        let likeness = 20 * shared / ours[row].len().max(theirs[column].len());
        match (wanted[row].has_an_answer(), printed[column].has_an_answer()) {
            (true, true) => likeness + 20,
            (false, false) => likeness + 2,
            _ => likeness,
        }
    };
    // `best[row][column]` is the most that all from those places on can be worth.
    let mut best = vec![vec![0; printed.len() + 1]; wanted.len() + 1];
    for row in (0..wanted.len()).rev() {
        for column in (0..printed.len()).rev() {
            let paired = worth(row, column) + best[row + 1][column + 1];
            best[row][column] = paired.max(best[row + 1][column]).max(best[row][column + 1]);
        }
    }
    let (mut pairs, mut row, mut column) = (Vec::new(), 0, 0);
    while row < wanted.len() || column < printed.len() {
        let pair = match (wanted.get(row).copied(), printed.get(column).copied()) {
            both @ (Some(_), Some(_))
                if best[row][column] == worth(row, column) + best[row + 1][column + 1] =>
            {
                both
            }
            (Some(ours), _) if best[row][column] == best[row + 1][column] => (Some(ours), None),
            (_, theirs) => (None, theirs),
        };
        (row, column) =
            (row + usize::from(pair.0.is_some()), column + usize::from(pair.1.is_some()));
        pairs.push(pair);
    }
    pairs
}
