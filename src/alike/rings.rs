//! Close pairs, joined into groups, with what a person needs to judge them.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::reading::{Reading, Statement};
use super::{Comparison, Pair, Passage, Quirk, QuirkKind, Spread, passages};

/// The pairs that are set side by side on one page, and their lines in all.
const MOST_SHOWN: usize = 100;
const MOST_LINES: usize = 50_000;

/// Programs that close pairs connect.
pub struct Ring<'a> {
    pub places: BTreeSet<usize>,
    /// The closest pairs that connect them all, highest first.
    pub links: Vec<(Pair, Option<Evidence<'a>>)>,
    pub other_pairs: Vec<Pair>,
}

pub struct Evidence<'a> {
    pub spread: &'a Spread,
    pub passages: Vec<Passage>,
    /// Those that both have, and nobody outside the ring.
    pub quirks: Vec<&'a Quirk>,
}

impl Comparison {
    /// `pairs` come highest first, and so do the rings.
    pub fn rings(&self, pairs: &[Pair]) -> Vec<Ring<'_>> {
        let mut ring_of = Vec::from_iter(0..self.programs.len());
        let join = |pair: &Pair| {
            let [a, b] = pair.sides().map(|it| ring_of[it]);
            if a != b {
                ring_of.iter_mut().filter(|it| **it == b).for_each(|it| *it = a);
            }
            a != b
        };
        let is_a_link = Vec::from_iter(pairs.iter().map(join));
        let (mut rings, mut order) = (Vec::<Ring>::new(), HashMap::new());
        for (&pair, is_a_link) in pairs.iter().zip(is_a_link) {
            let at = *order.entry(ring_of[pair.sides()[0]]).or_insert(rings.len());
            if at == rings.len() {
                let (places, links, other_pairs) = Default::default();
                rings.push(Ring { places, links, other_pairs });
            }
            rings[at].places.extend(pair.sides());
            match is_a_link {
                true => rings[at].links.push((pair, None)),
                false => rings[at].other_pairs.push(pair),
            }
        }
        self.add_evidence(&mut rings);
        rings
    }

    fn add_evidence<'a>(&'a self, rings: &mut [Ring<'a>]) {
        let everyone = holders(self.readings.iter().filter(|_| !rings.is_empty()));
        let (mut shown, mut lines) = (0, 0);
        for Ring { places, links, .. } in rings {
            let inside = holders(places.iter().map(|&it| &self.readings[it]));
            let outside = |hash: u64| everyone[&hash] - inside[&hash];
            for (pair, evidence) in links {
                if shown == MOST_SHOWN || lines > MOST_LINES {
                    return;
                }
                let texts = pair.sides().into_iter().flat_map(|it| &self.programs[it].texts);
                (shown, lines) =
                    (shown + 1, lines + texts.map(|it| it.1.lines().count()).sum::<usize>());
                let (spread, [a, b]) =
                    (&self.pool_of(*pair).spread, pair.sides().map(|it| &self.readings[it]));
                let others = spread.programs - places.len();
                let is_telling = |it: &Statement| !it.is_provided && outside(it.hash) * 2 <= others;
                let passages = passages::shared([&a.statements, &b.statements], is_telling);
                let theirs: HashSet<u64> = b.quirks.iter().map(Quirk::hash).collect();
                let is_rare = |it: &&Quirk| theirs.contains(&it.hash()) && outside(it.hash()) == 0;
                let quirks = without_repeats(a.quirks.iter().filter(is_rare).collect());
                *evidence = Some(Evidence { spread, passages, quirks });
            }
        }
    }
}

/// How many of the programs have each statement and each quirk.
fn holders<'a>(readings: impl Iterator<Item = &'a Reading>) -> HashMap<u64, usize> {
    let mut counts = HashMap::new();
    for Reading { statements, quirks, .. } in readings {
        let all = statements.iter().map(|it| it.hash).chain(quirks.iter().map(Quirk::hash));
        all.collect::<HashSet<u64>>()
            .into_iter()
            .for_each(|it| *counts.entry(it).or_default() += 1);
    }
    counts
}

/// A word adds nothing to a whole comment or string that holds it.
fn without_repeats(mut quirks: Vec<&Quirk>) -> Vec<&Quirk> {
    let texts =
        quirks.iter().filter(|it| matches!(it.kind, QuirkKind::Comment | QuirkKind::String));
    let said: HashSet<String> = texts.flat_map(|it| super::given::words_of(&it.text)).collect();
    quirks.retain(|it| it.kind != QuirkKind::Word || !said.contains(&it.text));
    quirks
}
