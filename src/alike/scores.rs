//! How much each pair shares, with every feature weighed by how rare it is in the class.

use std::collections::HashMap;
use std::fmt;

use crate::common::parallel;

const WHOLE: u16 = 10_000;
/// In place of a score, for two programs that are no pair.
const NO_PAIR: Score = Score(u16::MAX);
/// A listed pair shares as much as this many features that nobody else has. One token that is
/// written unusually makes about six.
const LEAST_IN_COMMON: f64 = 40.0;
/// With fewer statements, honest programs come out the same.
pub const FEWEST_STATEMENTS: usize = 15;
/// Below this many, the bar rises towards that for the fewest.
const AMPLE_STATEMENTS: usize = 35;
const SHORTEST_BAR: f64 = 0.95;
const LOWEST_BAR: f64 = 0.5;
/// How far the bar is from the class's usual score towards 1.
const RISE: f64 = 0.4;
/// For a class so small that even what all of it shares has to count, since that may be a copy.
const SMALL_CLASS_BAR: f64 = 0.7;
/// The weight of a feature that nearly all programs have. It is too small to move a score, and is
/// not zero, so that two programs with nothing else still have one.
const STARTER_WEIGHT: i64 = 1;
/// The step in which all other weights go.
const HUNDREDTH: i64 = 100_000;

/// From 0 to 1, in ten-thousandths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(u16);

pub struct Scores {
    /// Each program's scores with the later ones.
    rows: Vec<Vec<Score>>,
    /// Of all of each program's features.
    weights: Vec<f64>,
    /// Whether there are too few programs for any feature to be taken for a starter's.
    is_small_class: bool,
}

/// How the scores of one language's pairs are spread.
pub struct Spread {
    pub language: &'static str,
    pub programs: usize,
    /// The lowest score that is listed, of programs that are long enough.
    pub bar: Score,
    /// For each score and one more, how many pairs have a lower one.
    below: Vec<usize>,
}

/// Who has a feature or, where that is the shorter list, who lacks it.
struct Holders {
    weight: i64,
    is_common: bool,
    listed: Vec<u32>,
}

impl Score {
    pub const ZERO: Self = Self(0);

    pub fn of(fraction: f64) -> Self {
        Self((fraction * f64::from(WHOLE)).round().min(f64::from(WHOLE)) as u16)
    }

    pub fn fraction(self) -> f64 {
        f64::from(self.0) / f64::from(WHOLE)
    }
}

/// Cut, so that only the same code reads 1.00.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{:02}", self.0 / WHOLE, self.0 % WHOLE / 100)
    }
}

/// Whole numbers, so that no sum depends on its order. What only a pair has weighs the most.
fn weight(holders: usize, programs: usize) -> i64 {
    let hundredths = (100.0 * ((programs + 1) as f64 / holders.max(2) as f64).ln()).round() as i64;
    hundredths.max(1) * HUNDREDTH
}

impl Scores {
    /// A feature that `nearly_all` programs have, or more, counts for nothing.
    pub fn of(
        programs: &[&[u64]],
        nearly_all: usize,
        is_a_pair: impl Fn(usize, usize) -> bool + Sync,
    ) -> Self {
        let count = programs.len();
        let mut index: HashMap<u64, Holders> = HashMap::new();
        for (place, features) in (0..).zip(programs) {
            for &feature in *features {
                let none = || Holders { weight: 0, is_common: false, listed: Vec::new() };
                index.entry(feature).or_insert_with(none).listed.push(place);
            }
        }
        for feature in index.values_mut() {
            let holders = feature.listed.len();
            feature.weight =
                if holders >= nearly_all { STARTER_WEIGHT } else { weight(holders, count) };
            feature.is_common = holders * 2 > count;
            if feature.is_common {
                let mut holders = feature.listed.iter().peekable();
                feature.listed = (0..count as u32)
                    .filter(|place| holders.next_if_eq(&place).is_none())
                    .collect();
            }
        }
        let weights = parallel::map(programs, |_, features| {
            features.iter().map(|it| index[it].weight).sum::<i64>() as f64
        });
        let rows = parallel::map(programs, |place, features| {
            let (mut common, mut shared) = (0, vec![0; count]);
            for Holders { weight, is_common, listed } in features.iter().map(|it| &index[it]) {
                let change = if *is_common { -weight } else { *weight };
                common -= change.min(0);
                let later = &listed[listed.partition_point(|&it| it as usize <= place)..];
                later.iter().for_each(|&other| shared[other as usize] += change);
            }
            let score = |other: usize| {
                let shared = (common + shared[other]) as f64;
                // Whatever is shared, it must not be rounded away.
                let least = Score(u16::from(shared > 0.0));
                Score::of(shared / (weights[place] * weights[other]).sqrt()).max(least)
            };
            let later = place + 1..count;
            later.map(|it| if is_a_pair(place, it) { score(it) } else { NO_PAIR }).collect()
        });
        Self { rows, weights, is_small_class: count < nearly_all }
    }

    pub fn all(&self) -> impl Iterator<Item = ([usize; 2], Score)> {
        let row = |place: usize| {
            (place + 1..).zip(&self.rows[place]).map(move |(other, score)| ([place, other], *score))
        };
        (0..self.rows.len()).flat_map(row).filter(|it| it.1 != NO_PAIR)
    }

    /// Among programs that are nearly all the same, one small choice gives a high score.
    pub fn has_enough_in_common(&self, [a, b]: [usize; 2]) -> bool {
        let shared =
            self.rows[a][b - a - 1].fraction() * (self.weights[a] * self.weights[b]).sqrt();
        shared >= LEAST_IN_COMMON * weight(2, self.rows.len()) as f64
    }
}

impl Spread {
    /// `None` if there is no pair.
    pub fn of(language: &'static str, scores: &Scores) -> Option<Self> {
        scores.all().next()?;
        let mut below = vec![0; usize::from(WHOLE) + 2];
        scores.all().for_each(|(_, score)| below[usize::from(score.0) + 1] += 1);
        (1..below.len()).for_each(|at| below[at] += below[at - 1]);
        let spread = Self { language, programs: scores.rows.len(), bar: Score::ZERO, below };
        // The lower quartile is an honest pair's score even where most of the class shared.
        let usual = spread.at_rank(spread.pairs() / 4).fraction();
        let bar = match scores.is_small_class {
            true => SMALL_CLASS_BAR,
            false => LOWEST_BAR.max(usual + RISE * (1.0 - usual)),
        };
        Some(Self { bar: Score::of((bar * 100.0).floor() / 100.0), ..spread })
    }

    /// `None` for a program that is too short to tell.
    pub fn bar_for(&self, statements: usize) -> Option<Score> {
        let lacking = AMPLE_STATEMENTS.saturating_sub(statements) as f64;
        let shortness = lacking / (AMPLE_STATEMENTS - FEWEST_STATEMENTS) as f64;
        let bar = self.bar.fraction();
        (shortness <= 1.0).then(|| Score::of(bar + shortness * (SHORTEST_BAR - bar).max(0.0)))
    }

    pub fn pairs(&self) -> usize {
        self.below[self.below.len() - 1]
    }

    pub fn median(&self) -> Score {
        self.at_rank(self.pairs() / 2)
    }

    pub fn at_least(&self, score: Score) -> usize {
        self.pairs() - self.below[usize::from(score.0)]
    }

    fn at_rank(&self, rank: usize) -> Score {
        Score((self.below.partition_point(|&it| it <= rank) - 1) as u16)
    }
}
