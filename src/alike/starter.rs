//! Code that nearly all of a class has, which is taken for a starter that nobody named.

use std::collections::{HashMap, HashSet};

use super::hash_of;
use super::reading::Reading;

/// "Nearly all" leaves out at most one program in so many.
const ONE_IN: usize = 5;
/// What fewer programs share may as well be copied.
const FEWEST_HOLDERS: usize = 4;
/// A program that adds so many statements to what three share is no copy of them. The most
/// disguised copies in the tests add five.
const ADDED_STATEMENTS: usize = 8;
/// Independent programs share short runs of statements. Only so many in a row are from a starter.
const SHORTEST_PASSAGE: usize = 10;

/// How many of these programs must have some code for it to count for nothing.
pub fn nearly_all(readings: &[&Reading]) -> usize {
    let programs = readings.len();
    if programs <= FEWEST_HOLDERS && several_add_code_of_their_own(readings) {
        return 3;
    }
    (programs - programs / ONE_IN).max(FEWEST_HOLDERS)
}

/// Tells three students who kept a starter, and have their own work too, from three copies of one
/// program. Beside three copies, only a fourth program can have much else.
fn several_add_code_of_their_own(readings: &[&Reading]) -> bool {
    let holders = count_holders(readings, 1);
    let adds_code = |reading: &Reading| {
        let added = passages(reading, 1).filter(|statement| holders[statement] < 3);
        added.count() >= ADDED_STATEMENTS
    };
    readings.iter().filter(|reading| adds_code(reading)).count() >= 2
}

/// For each program, how many of its statements are neither provided nor in a passage that
/// `nearly_all` programs have.
pub fn own_lengths(readings: &[&Reading], nearly_all: usize) -> Vec<usize> {
    let holders = count_holders(readings, SHORTEST_PASSAGE);
    let mut lengths = Vec::new();
    for reading in readings {
        let mut is_own =
            Vec::from_iter(reading.statements.iter().map(|statement| !statement.is_provided));
        for (start, passage) in passages(reading, SHORTEST_PASSAGE).enumerate() {
            if holders[&passage] >= nearly_all {
                is_own[start..start + SHORTEST_PASSAGE].fill(false);
            }
        }
        lengths.push(is_own.into_iter().filter(|is_own| *is_own).count());
    }
    lengths
}

/// The hash of each run of `length` statements, in order.
fn passages(reading: &Reading, length: usize) -> impl Iterator<Item = u64> {
    let runs = reading.statements.windows(length);
    runs.map(|run| hash_of(Vec::from_iter(run.iter().map(|statement| statement.hash))))
}

/// How many of the programs have each run of `length` statements.
fn count_holders(readings: &[&Reading], length: usize) -> HashMap<u64, usize> {
    let mut holders = HashMap::new();
    for reading in readings {
        for passage in passages(reading, length).collect::<HashSet<u64>>() {
            *holders.entry(passage).or_default() += 1;
        }
    }
    holders
}
