//! The runs of statements that two programs share.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::ops::{Range, RangeInclusive};

use super::reading::Statement;

const FEWEST_TOKENS: usize = 8;
/// How many statements from a passage one may be, and still belong to it.
const REACH: usize = 2;
/// Of each program. The work grows with their product.
const MOST_STATEMENTS: usize = 2000;

/// In each of the two programs: its statements' files and rows.
pub type Passage = [Vec<(usize, RangeInclusive<usize>)>; 2];

/// The longest are taken first, and no statement twice. They come in the order of `a`.
pub fn shared([a, b]: [&[Statement]; 2], is_telling: impl Fn(&Statement) -> bool) -> Vec<Passage> {
    let [a, b] = [a, b].map(|it| &it[..it.len().min(MOST_STATEMENTS)]);
    let mut places: HashMap<u64, Vec<usize>> = HashMap::new();
    b.iter().enumerate().for_each(|(at, it)| places.entry(it.hash).or_default().push(at));
    let size = |run: &[Statement]| run.iter().map(|it| it.tokens).sum::<usize>();
    let mut runs = Vec::new();
    for (from, statement) in a.iter().enumerate() {
        let starts = places.get(&statement.hash).into_iter().flatten();
        for &to in starts.filter(|&&to| from == 0 || to == 0 || a[from - 1].hash != b[to - 1].hash)
        {
            let length =
                a[from..].iter().zip(&b[to..]).take_while(|(a, b)| a.hash == b.hash).count();
            let size = size(&a[from..from + length]);
            runs.extend((size >= FEWEST_TOKENS).then_some((
                Reverse(size),
                from.abs_diff(to),
                from,
                to,
                length,
            )));
        }
    }
    runs.sort_unstable();

    let (mut taken, mut found) = ([vec![false; a.len()], vec![false; b.len()]], Vec::new());
    for (_, _, from, to, length) in runs {
        let free =
            Vec::from_iter((0..length).filter(|it| !taken[0][from + it] && !taken[1][to + it]));
        for piece in free.chunk_by(|a, b| a + 1 == *b) {
            let [from, to] = [from, to].map(|it| it + piece[0]..it + piece[0] + piece.len());
            if size(&a[from.clone()]) >= FEWEST_TOKENS && a[from.clone()].iter().any(&is_telling) {
                taken[0][from.clone()].fill(true);
                taken[1][to.clone()].fill(true);
                found.push((from, to));
            }
        }
    }
    let mut passages = Vec::from_iter(
        found.into_iter().map(|runs| with_moved_neighbours(runs, [a, b], &mut taken)),
    );
    passages.sort();
    let rows = |statements: &[Statement], places: &[usize]| {
        let own = places.iter().map(|&at| &statements[at]).filter(|it| !it.is_provided);
        own.map(|it| (it.file, it.rows.clone())).collect()
    };
    passages.into_iter().map(|[from, to]| [rows(a, &from), rows(b, &to)]).collect()
}

/// Swapping two statements leaves pieces that are too small to be passages by themselves.
fn with_moved_neighbours(
    runs: (Range<usize>, Range<usize>),
    [a, b]: [&[Statement]; 2],
    taken: &mut [Vec<bool>; 2],
) -> [Vec<usize>; 2] {
    let mut places: [BTreeSet<usize>; 2] = [runs.0.collect(), runs.1.collect()];
    loop {
        let free = |side: usize| {
            let (first, last) = places[side].first().zip(places[side].last()).unwrap_or((&0, &0));
            let near = first.saturating_sub(REACH)..=last + REACH;
            Vec::from_iter(near.filter(|&it| taken[side].get(it) == Some(&false)))
        };
        let theirs = free(1);
        let twin =
            |from: usize| Some([from, *theirs.iter().find(|&&to| a[from].hash == b[to].hash)?]);
        let Some(twins) = free(0).into_iter().find_map(twin) else {
            return places.map(Vec::from_iter);
        };
        for (side, place) in twins.into_iter().enumerate() {
            taken[side][place] = places[side].insert(place);
        }
    }
}
