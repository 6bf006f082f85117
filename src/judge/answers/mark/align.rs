//! Puts two sequences side by side.

use std::hash::Hash;
use std::ops::Range;

use similar::{Algorithm, capture_diff_slices};

/// Between the parts that are equal from the start and from the end, so many items are aligned.
const MOST_ALIGNED: usize = 3000;
/// So few items, on both sides alike, are taken to be each in the other's place.
const MOST_IN_PLACE: usize = 8;

/// The indexes of the items that stand for each other. One that the other side lacks stands alone.
pub fn align<T: Ord + Hash>(wanted: &[T], own: &[T]) -> Vec<(Option<usize>, Option<usize>)> {
    let are_equal = |(a, b): &(&T, &T)| a == b;
    let start = wanted.iter().zip(own).take_while(are_equal).count();
    let from_the_end = wanted[start..].iter().rev().zip(own[start..].iter().rev());
    let end = from_the_end.take_while(are_equal).count();
    let (ours, theirs) = (start..wanted.len() - end, start..own.len() - end);

    let mut blocks = vec![(0..start, 0..start)];
    let is_in_place = ours.len() == theirs.len() && ours.len() <= MOST_IN_PLACE;
    if is_in_place || ours.len().max(theirs.len()) > MOST_ALIGNED {
        blocks.push((ours.clone(), theirs.clone()));
    } else {
        let moved = |range: Range<usize>| range.start + start..range.end + start;
        let changes =
            capture_diff_slices(Algorithm::Myers, &wanted[ours.clone()], &own[theirs.clone()]);
        blocks.extend(
            changes.iter().map(|change| (moved(change.old_range()), moved(change.new_range()))),
        );
    }
    blocks.push((ours.end..wanted.len(), theirs.end..own.len()));
    let side_by_side = |(mut ours, mut theirs): (Range<usize>, Range<usize>)| {
        std::iter::from_fn(move || {
            Some((ours.next(), theirs.next())).filter(|step| *step != (None, None))
        })
    };
    blocks.into_iter().flat_map(side_by_side).collect()
}
