//! Which programs of a class are alike, and what they share. It says nothing of why.

mod given;
mod names;
mod passages;
mod reading;
mod rings;
mod scores;
mod starter;
#[cfg(test)]
mod tests;
mod tokens;

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

pub use self::given::{Given, strings_in};
pub use self::passages::Passage;
use self::reading::Reading;
pub use self::reading::{Quirk, QuirkKind};
pub use self::rings::{Evidence, Ring};
use self::scores::Scores;
pub use self::scores::{FEWEST_STATEMENTS, Score, Spread};
use crate::common::parallel;
use crate::judge::style::syntax::Language;

/// Each pair's score is kept, in two bytes.
pub const MOST_PROGRAMS: usize = 15_000;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Author {
    pub id: String,
    pub name: String,
}

/// What a student or a group handed in.
#[derive(Clone)]
pub struct Program {
    pub authors: Vec<Author>,
    /// The same for those who handed in together.
    pub team: Option<String>,
    /// The name of the `--also` folder that it is from.
    pub origin: Option<String>,
    /// Each file's name and text, the main one first.
    pub texts: Vec<(String, String)>,
    /// Each wrong output's id and description.
    pub mistakes: Vec<(String, String)>,
}

/// Two places among the programs, the earlier first.
#[derive(Clone, Copy)]
pub struct Pair {
    pub places: [u32; 2],
    pub score: Score,
}

pub struct Comparison {
    pub programs: Vec<Program>,
    readings: Vec<Reading>,
    /// How many statements of each program are not from a starter.
    own_lengths: Vec<usize>,
    pools: Vec<Pool>,
    /// Who could not be compared, each with the reason.
    pub left_out: Vec<(String, String)>,
}

/// The programs in one language. C and C++ count as one.
struct Pool {
    places: Vec<u32>,
    scores: Scores,
    spread: Spread,
}

impl Program {
    /// As `similar.json` has them.
    pub fn ids(&self) -> impl Iterator<Item = String> {
        self.authors.iter().map(|it| self.with_origin(&it.id))
    }

    pub fn title(&self) -> String {
        let names: Vec<&str> = self.authors.iter().map(|it| it.name.as_str()).collect();
        self.with_origin(&names.join(" + "))
    }

    fn with_origin(&self, name: &str) -> String {
        self.origin.as_ref().map_or(name.into(), |origin| format!("{origin}/{name}"))
    }

    fn is_of_the_team_of(&self, other: &Self) -> bool {
        self.team.is_some() && (&self.team, &self.origin) == (&other.team, &other.origin)
    }

    /// Whether one is a student's work from another term, and the other their work now.
    pub fn is_an_attempt_beside(&self, other: &Self) -> bool {
        self.origin.is_some() != other.origin.is_some() && self.shares_an_author_with(other)
    }

    fn shares_an_author_with(&self, other: &Self) -> bool {
        self.authors.iter().any(|it| other.authors.contains(it))
    }

    fn can_pair_with(&self, other: &Self) -> bool {
        (self.origin.is_none() || other.origin.is_none())
            && !self.is_of_the_team_of(other)
            && !self.shares_an_author_with(other)
    }
}

impl Pair {
    pub fn sides(self) -> [usize; 2] {
        self.places.map(|it| it as usize)
    }
}

impl Comparison {
    pub fn of(programs: Vec<Program>, given: &Given, on_progress: impl Fn() + Sync) -> Self {
        let programs = with_teams_as_one(programs);
        let read = parallel::map(&programs, |_, program| {
            on_progress();
            Reading::of(program, given)
        });
        let (mut kept, mut readings, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
        for (program, reading) in programs.into_iter().zip(read) {
            match reading {
                Ok(reading) => {
                    kept.push(program);
                    readings.push(reading);
                }
                Err(why) => left_out.push((program.title(), why.to_string())),
            }
        }
        let families =
            [("C and C++", Language::C), ("Python", Language::Python), ("Java", Language::Java)];
        let mut own_lengths = Vec::from_iter(readings.iter().map(Reading::length));
        let mut pools = Vec::new();
        for (name, language) in families {
            let members = (0..).zip(&readings);
            let (places, members): (Vec<u32>, Vec<&Reading>) =
                members.filter(|(_, reading)| reading.language.links_with(language)).unzip();
            let nearly_all = starter::nearly_all(&members);
            for (&place, length) in places.iter().zip(starter::own_lengths(&members, nearly_all)) {
                own_lengths[place as usize] = length;
            }
            let features = Vec::from_iter(members.iter().map(|reading| &reading.features[..]));
            let program = |member: usize| &kept[places[member] as usize];
            let scores =
                Scores::of(&features, nearly_all, |a, b| program(a).can_pair_with(program(b)));
            pools.extend(Spread::of(name, &scores).map(|spread| Pool { places, scores, spread }));
        }
        Self { programs: kept, readings, own_lengths, pools, left_out }
    }

    /// The most statements that any program has in passages that nearly all have.
    pub fn longest_starter(&self) -> usize {
        let lengths = self.readings.iter().zip(&self.own_lengths);
        lengths.map(|(reading, own)| reading.length() - own).max().unwrap_or(0)
    }

    pub fn spreads(&self) -> impl Iterator<Item = &Spread> {
        self.pools.iter().map(|it| &it.spread)
    }

    pub fn too_short(&self) -> usize {
        self.own_lengths.iter().filter(|&&length| length < FEWEST_STATEMENTS).count()
    }

    /// Every pair that shares anything, highest first.
    pub fn all_pairs(&self) -> Vec<Pair> {
        self.pairs(|_, _, _| true)
    }

    /// Those that are worth a person's time, highest first.
    pub fn close_pairs(&self) -> Vec<Pair> {
        self.pairs(|pool, members, pair| {
            let [a, b] = pair.sides().map(|place| self.own_lengths[place]);
            pool.spread.bar_for(a.min(b)).is_some_and(|bar| pair.score >= bar)
                && pool.scores.has_enough_in_common(members)
        })
    }

    fn pairs(&self, is_wanted: impl Fn(&Pool, [usize; 2], Pair) -> bool) -> Vec<Pair> {
        let mut pairs = Vec::new();
        for pool in &self.pools {
            for (members, score) in pool.scores.all().filter(|it| it.1 > Score::ZERO) {
                let pair = Pair { places: members.map(|it| pool.places[it]), score };
                pairs.extend(is_wanted(pool, members, pair).then_some(pair));
            }
        }
        pairs.sort_unstable_by_key(|it| (std::cmp::Reverse(it.score), it.places));
        // Where a student handed in several programs, the closest stands for them all.
        let mut counts = BTreeMap::<_, usize>::new();
        let owners = Vec::from_iter(self.programs.iter().map(|it| (&it.origin, &it.authors)));
        owners.iter().for_each(|it| *counts.entry(it).or_default() += 1);
        let (has_several, mut seen) =
            (Vec::from_iter(owners.iter().map(|it| counts[it] > 1)), BTreeSet::new());
        pairs.retain(|pair| {
            let [a, b] = pair.sides();
            !(has_several[a] || has_several[b])
                || seen.insert((owners[a].min(owners[b]), owners[a].max(owners[b])))
        });
        pairs
    }

    fn pool_of(&self, pair: Pair) -> &Pool {
        let is_in = |pool: &&Pool| pool.places.binary_search(&pair.places[0]).is_ok();
        self.pools.iter().find(is_in).expect("every pair comes from a pool")
    }
}

/// A group's copies of its one program would make all that is in it seem common.
fn with_teams_as_one(programs: Vec<Program>) -> Vec<Program> {
    let (mut merged, mut places) = (Vec::<Program>::new(), BTreeMap::new());
    for program in programs {
        let key = (program.origin.clone(), program.team.clone(), hash_of(&program.texts));
        let place = *places.entry(key).or_insert(merged.len());
        match merged.get_mut(place).filter(|it| it.is_of_the_team_of(&program)) {
            Some(first) => first.authors.extend(program.authors),
            None => merged.push(program),
        }
    }
    merged
}

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
