//! The toothpick puzzle: what its two programs share.

use std::io;

use super::Console;

pub const START: Stacks = Stacks([11, 7, 6]);
pub const MOVES_IN_A_GAME: usize = 3;

pub const HEADER: &str = "\
Program #1: Toothpicks
Class: CS 141
Author: Your name
Lab: Your lab
System: Your system";

pub const GOAL: &str = "\
Welcome to the Toothpick Puzzle, where the goal is to get an equal
number of toothpicks in each stack, in three moves.";

pub const RULES: &str = "\
A move consists of moving toothpicks from one stack to a second stack,
where the number of toothpicks moved is exactly the number that is in the
destination stack.  In other words, to move from stack B (7 toothpicks)
to stack C (6) as shown above, we would move 6 from B to C, leaving us
with 1 in B and 12 in stack C.";

pub const TABLE_HEADING: &str = "                 Stack:   A   B   C";
pub const GOODBYE: &str = "Ending program...";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stacks(pub [i64; 3]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    pub from: usize,
    pub to: usize,
}

impl Move {
    /// AB, AC, BA, BC, CA, CB
    pub fn all() -> impl Iterator<Item = Self> {
        (0..3)
            .flat_map(|from| (0..3).filter(move |&to| to != from).map(move |to| Self { from, to }))
    }

    /// Two different stack letters, in either case, with any spaces around them.
    pub fn parse(text: &str) -> Option<Self> {
        let letters: String = text.split_whitespace().collect::<String>().to_uppercase();
        Self::all().find(|it| letters.chars().eq([letter(it.from), letter(it.to)]))
    }
}

pub fn letter(stack: usize) -> char {
    ['A', 'B', 'C'][stack]
}

impl Stacks {
    pub fn allow(self, Move { from, to }: Move) -> bool {
        self.0[from] >= self.0[to]
    }

    /// The destination doubles, at the source's expense.
    pub fn after(mut self, Move { from, to }: Move) -> Self {
        self.0[from] = self.0[from].saturating_sub(self.0[to]);
        self.0[to] = self.0[to].saturating_mul(2);
        self
    }

    pub fn are_equal(self) -> bool {
        self.0 == [self.0[0]; 3]
    }

    /// Every way to make `count` legal moves, in the order of [`Move::all`].
    pub fn games(self, count: usize) -> Vec<Vec<Move>> {
        if count == 0 {
            return vec![Vec::new()];
        }
        let continued = |first: Move| {
            self.after(first)
                .games(count - 1)
                .into_iter()
                .map(move |rest| [vec![first], rest].concat())
        };
        Move::all().filter(|&first| self.allow(first)).flat_map(continued).collect()
    }

    /// The shortest way to equal stacks, and the first of those.
    pub fn solution(self) -> Option<Vec<Move>> {
        let wins = |game: &Vec<Move>| game.iter().copied().fold(self, Self::after).are_equal();
        (0..=MOVES_IN_A_GAME).find_map(|count| self.games(count).into_iter().find(wins))
    }

    pub fn table_row(self) -> String {
        let [a, b, c] = self.0;
        format!("  Number of Toothpicks:{a:4}{b:4}{c:4}")
    }

    pub fn show(self, console: &mut Console) -> io::Result<()> {
        console.say(format!("\n{TABLE_HEADING}\n{}\n", self.table_row()))
    }
}

impl std::fmt::Display for Stacks {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [a, b, c] = self.0;
        write!(f, "{a} {b} {c}")
    }
}

impl std::fmt::Display for Move {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} to {}", letter(self.from), letter(self.to))
    }
}

pub fn introduce(console: &mut Console) -> io::Result<()> {
    console.say(format!("{HEADER}\n\n{GOAL}"))?;
    START.show(console)?;
    console.say(format!("{RULES}\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_31_games_and_one_of_them_wins() {
        let games = START.games(3);
        let wins =
            games.iter().filter(|game| game.iter().copied().fold(START, Stacks::after).are_equal());
        let wins: Vec<Vec<String>> =
            wins.map(|game| game.iter().map(Move::to_string).collect()).collect();
        assert_eq!(games.len(), 31);
        assert_eq!(wins, [["A to B", "B to C", "C to A"]]);
    }
}
