//! The slips in one printed sentence.

use std::collections::BTreeSet;

use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::Slip;
use super::side::{Piece, Sentence};
use crate::common::text::quoted;
use crate::judge::compare::tokens::{Class, Leniency};
use crate::judge::numbers;

/// With more changes than this, a sentence is in other words.
const MOST_CHANGES: usize = 2;

/// A sentence in other words is one slip, whatever else differs in it. The space before it is
/// compared only `with_its_start`.
pub fn slips(
    wanted: Sentence,
    printed: Sentence,
    with_its_start: bool,
    leniency: Leniency,
) -> Vec<Slip> {
    let changes = capture_diff_slices(Algorithm::Myers, &wanted.folded(), &printed.folded());
    let changes_words = |it: &&DiffOp| {
        !matches!(it, DiffOp::Equal { .. }) && !wanted.part(it.old_range()).is_only_marks()
    };
    let is_rewritten = changes.iter().filter(changes_words).count() > MOST_CHANGES;
    let mut slips = Vec::new();
    for change in changes {
        let (ours, theirs) = (wanted.part(change.old_range()), printed.part(change.new_range()));
        if !matches!(change, DiffOp::Equal { .. }) {
            let Some(slip) = small_change(ours, theirs, wanted).filter(|_| !is_rewritten) else {
                return vec![Slip::of_wording(Some(wanted), Some(printed))];
            };
            slips.push(slip);
            continue;
        }
        let is_start = with_its_start && change.old_range().start + change.new_range().start == 0;
        for (nth, (piece, other)) in ours.pieces.iter().zip(theirs.pieces).enumerate() {
            if nth > 0 || is_start {
                slips.extend(spacing([piece.space, other.space], Some(piece.text), leniency));
            }
            slips.extend(spelling(piece, other, leniency));
        }
    }
    slips
}

/// `None` if it is other words.
fn small_change(ours: Sentence, theirs: Sentence, whole: Sentence) -> Option<Slip> {
    let (wanted, printed) = (ours.text(), theirs.text());
    let solid = |text: &str| text.to_lowercase().replace(' ', "");
    let marks = |text: &str| text.chars().filter(|c| !c.is_whitespace()).collect::<BTreeSet<_>>();
    let is_a_typo = (ours.pieces.len(), theirs.pieces.len()) == (1, 1)
        && strsim::osa_distance(&solid(wanted), &solid(printed)) <= wanted.len().div_ceil(4).min(2);
    if solid(wanted) == solid(printed) {
        Some(Slip::of_a_change("spacing", wanted, printed))
    } else if ours.is_only_marks() && theirs.is_only_marks() {
        let slip = Slip::of_a_change(
            &format!("marks {:?} {:?}", marks(wanted), marks(printed)),
            wanted,
            printed,
        );
        // One habit in many sentences is one slip, and so is all punctuation of one sentence.
        let names = [slip.names, vec![format!("marks in {}", whole.gist())]].concat();
        Some(Slip {
            names,
            message: format!("In {}, {}", quoted(whole.text()), slip.message),
            ..slip
        })
    } else {
        let slip = Slip::of_a_change(&format!("typo {}", solid(printed)), wanted, printed);
        is_a_typo.then_some(Slip { may_be_the_answer: ours.has_an_answer(), ..slip })
    }
}

/// `next` is the piece that follows the space, if there is one.
pub fn spacing(
    [wanted, printed]: [&str; 2],
    next: Option<&str>,
    leniency: Leniency,
) -> Option<Slip> {
    let breaks = |space: &str| space.matches('\n').count();
    let indent = |space: &str| space.rsplit('\n').next().map(str::len);
    let is_trailing = next.is_none() || (breaks(wanted) > 0 && indent(wanted) == indent(printed));
    if wanted == printed {
        None
    } else if breaks(wanted) != breaks(printed) {
        Some(Slip::of_line_breaks())
    } else if is_trailing {
        let message = "The spaces at the end of a line differ.".into();
        (!leniency.trailing && !leniency.amount).then(|| Slip::new("trailing", message))
    } else {
        let is_forgiven =
            leniency.amount && (breaks(wanted) > 0 || wanted.is_empty() == printed.is_empty());
        let message = format!("The space before {} differs.", quoted(next?));
        (!is_forgiven).then(|| Slip::new("spacing", message))
    }
}

/// For two pieces that are one word, or both numbers.
fn spelling(wanted: &Piece, printed: &Piece, leniency: Leniency) -> Option<Slip> {
    let name = match wanted.class {
        _ if leniency.same_line(wanted.text, printed.text) => return None,
        Class::Number if numbers::is_right(wanted.text, printed.text, None) => "number format",
        Class::Number => "another number",
        _ => "capitals",
    };
    Some(Slip {
        may_be_the_answer: name == "another number",
        ..Slip::of_a_change(name, wanted.text, printed.text)
    })
}
