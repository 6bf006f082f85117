//! The students that need a person, in the order of their ids.

use std::ops::Range;
use std::str::FromStr;

use serde::Deserialize;

use super::{Marks, Need, Task};

/// One of several equal parts of a class, counted from 1.
#[derive(Clone, Copy, PartialEq)]
pub struct Share {
    pub part: usize,
    pub of: usize,
}

/// A kind of work that can be done for the whole class in one go.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Attention,
    Answers,
    Builds,
    Findings,
    Lines,
}

#[derive(Clone, Copy)]
pub struct Queue<'a> {
    pub marks: &'a Marks,
    pub share: Share,
    pub only: Option<Stage>,
}

impl Default for Share {
    fn default() -> Self {
        Self { part: 1, of: 1 }
    }
}

impl FromStr for Share {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse::<u16>().ok().map(usize::from);
        let parsed = text.split_once('/').and_then(|(part, of)| number(part).zip(number(of)));
        let share = parsed.filter(|&(part, of)| (1..=of).contains(&part));
        share
            .map(|(part, of)| Self { part, of })
            .ok_or("write it as 2/3, for the second of three parts")
    }
}

impl Share {
    pub fn places(self, students: usize) -> Range<usize> {
        students * (self.part - 1) / self.of..students * self.part / self.of
    }
}

impl Stage {
    pub const ALL: [Self; 5] =
        [Self::Attention, Self::Answers, Self::Builds, Self::Findings, Self::Lines];

    pub fn of(need: Need) -> Self {
        match need {
            Need::Answers => Self::Answers,
            Need::Build => Self::Builds,
            Need::Finding => Self::Findings,
            Need::Person => Self::Lines,
            _ => Self::Attention,
        }
    }
}

impl<'a> Queue<'a> {
    pub fn covers(self, need: Need) -> bool {
        self.only.is_none_or(|it| it == Stage::of(need))
    }

    pub fn tasks(self, student: usize) -> impl Iterator<Item = &'a Task> {
        self.marks.outcomes[student].tasks.iter().filter(move |it| self.covers(it.need))
    }

    /// Those who are done too.
    pub fn students(self) -> impl DoubleEndedIterator<Item = usize> {
        let places = self.share.places(self.marks.outcomes.len());
        places.filter(move |&it| self.tasks(it).next().is_some())
    }

    pub fn waiting(self) -> impl Iterator<Item = usize> {
        self.students().filter(move |&it| self.tasks(it).any(|task| !task.is_done))
    }

    /// How many students are done, and out of how many.
    pub fn progress(self) -> (usize, usize) {
        let all = self.students().count();
        (all - self.waiting().count(), all)
    }

    /// The first who waits at or after that place. Those who were skipped come round again.
    pub fn next_from(self, place: usize) -> Option<usize> {
        self.waiting().find(|&it| it >= place).or_else(|| self.waiting().next())
    }

    /// Done or not, for a second look.
    pub fn before(self, place: usize) -> Option<usize> {
        self.students().rfind(|&it| it < place)
    }
}
