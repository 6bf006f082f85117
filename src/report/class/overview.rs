//! The class in figures.

use std::collections::{BTreeMap, BTreeSet};

use crate::common::points::Points;
use crate::common::text::{clipped, counted};
use crate::decide::groups::{self, Group};
use crate::decide::{Graded, Log, Need, Stage};
use crate::model::class::Class;
use crate::model::evaluation::{Answered, LineScore};
use crate::report::review::words;

const BANDS: usize = 10;

pub struct Overview<'a> {
    pub class: &'a Class,
    pub students: Vec<Graded<'a>>,
    pub groups: Vec<Group<'a>>,
    pub notes: Vec<String>,
}

/// How many students managed something, out of how many.
pub struct Share {
    pub name: String,
    pub count: usize,
    pub of: usize,
    pub remark: String,
}

impl Share {
    pub fn percent(&self) -> usize {
        100 * self.count / self.of.max(1)
    }
}

impl<'a> Overview<'a> {
    pub fn new(class: &'a Class, students: Vec<Graded<'a>>, more_notes: Vec<String>) -> Self {
        let groups = groups::gather(students.iter().map(|it| it.mistakes()));
        let notes = cost_of_exactness(&students).into_iter().chain(unknown_lateness(&students));
        let notes = more_notes.into_iter().chain(notes).chain(class.notes.clone()).collect();
        Self { class, students, groups, notes }
    }

    pub fn lines(&self) -> Vec<Share> {
        let share = |(index, line): (usize, &LineScore)| {
            let earned: Vec<Points> =
                self.students.iter().filter_map(|it| it.outcome.card.lines[index].earned).collect();
            let mean = earned.iter().copied().sum::<Points>().share(1, earned.len()).to_f64();
            let remark = match earned.is_empty() {
                true => "not assessed".into(),
                false => format!("{:.1} / {}", (mean * 10.0).floor() / 10.0, line.possible),
            };
            let count = earned.iter().filter(|&&it| it == line.possible).count();
            Share { name: line.id.clone(), count, of: earned.len(), remark }
        };
        self.class.blank.scorecard.lines.iter().enumerate().map(share).collect()
    }

    /// The hardest first.
    pub fn cases(&self) -> Vec<Share> {
        let runs: Vec<_> = self.students.iter().filter_map(|it| it.run()).collect();
        let cases = self.class.blank.cases.iter().enumerate().map(|(index, case)| Share {
            name: case.name.clone(),
            count: runs.iter().filter(|it| it.passed[index]).count(),
            of: runs.len(),
            remark: if case.hidden { "hidden" } else { "" }.into(),
        });
        let mut cases: Vec<Share> = cases.collect();
        cases.sort_by_key(|case| case.count);
        cases
    }

    /// For each rule: how many students have a finding of it that nobody has looked at.
    pub fn findings_for_review(&self) -> BTreeMap<&'a str, Vec<Graded<'a>>> {
        let mut by_rule: BTreeMap<&str, Vec<Graded>> = BTreeMap::new();
        for &student in &self.students {
            let findings = student.outcome.card.findings.iter().filter(|it| it.review);
            for rule in findings.map(|it| it.rule.as_str()).collect::<BTreeSet<_>>() {
                by_rule.entry(rule).or_default().push(student);
            }
        }
        by_rule
    }

    fn totals(&self) -> impl Iterator<Item = Points> {
        self.students.iter().filter_map(|it| it.total())
    }

    fn such(&self, holds: impl Fn(Graded) -> bool) -> Vec<Graded<'a>> {
        self.students.iter().copied().filter(|&it| holds(it)).collect()
    }

    /// The same students as the queue of `review` has at that stage.
    pub fn waiting_in(&self, stage: Stage) -> Vec<Graded<'a>> {
        self.such(|student| student.waits_in(stage))
    }

    /// Those who have no grade for a reason that has to be read, under the queue's headings.
    pub fn held_up(&self) -> Vec<(&'static str, Vec<Graded<'a>>)> {
        let stages = [Stage::Attention, Stage::Answers].into_iter();
        let stages = stages.map(|stage| (words::stage(stage).1, self.waiting_in(stage)));
        stages.filter(|(_, students)| !students.is_empty()).collect()
    }

    /// What has been decided for a group, in words.
    pub fn rulings_on(&self, group: &Group) -> Vec<String> {
        let of_members =
            group.students.iter().flat_map(|&place| &self.students[place].outcome.of_groups);
        let own = of_members.filter(|(subject, _)| group.mistake.is_named(subject.who.id()));
        let own: BTreeMap<_, _> = own.map(|(subject, ruling)| (subject, ruling)).collect();
        let no_deductions = Log::default();
        let mut said = Vec::from_iter(
            own.into_iter()
                .map(|(subject, ruling)| words::ruling_on(&subject.about, ruling, &no_deductions)),
        );
        if said.is_empty() && group.mistake.answer == Some(Answered::Unsure) && !self.is_open(group)
        {
            said.push("student by student".into());
        }
        said
    }

    fn is_open(&self, group: &Group) -> bool {
        group.students.iter().any(|&place| self.students[place].waits_in(Stage::Answers))
    }

    /// Students who are easily overlooked, each kind under a sentence about it.
    pub fn standing_out(&self) -> Vec<(String, Vec<Graded<'a>>)> {
        let kinds = [
            ("Waiting for a person to mark their lines", self.waiting_in(Stage::Lines)),
            ("Waiting for a look at a program that does not build", self.waiting_in(Stage::Builds)),
            ("On 0", self.such(|it| it.total() == Some(Points::ZERO))),
            (
                "With earlier attempts, which were not graded",
                self.such(|it| it.entry.earlier_attempts > 0),
            ),
        ];
        let kinds = kinds.into_iter().filter(|(_, students)| !students.is_empty());
        kinds
            .map(|(what, all)| (format!("{what}: {}.", counted(all.len(), "student")), all))
            .collect()
    }

    /// When most of a class fails in one way, the assignment is the first thing to suspect.
    pub fn alarm(&self) -> Option<String> {
        let mut reasons: BTreeMap<&str, usize> = BTreeMap::new();
        let is_a_failure = |it: &Graded| {
            it.open_tasks().any(|task| (Need::Problem..=Need::Unassessed).contains(&task.need))
        };
        for student in
            self.such(|student| student.total().is_none()).into_iter().filter(is_a_failure)
        {
            *reasons.entry(student.outcome.reason.as_deref()?).or_default() += 1;
        }
        let costly = self.groups.iter().filter(|it| it.mistake.answer != Some(Answered::Right));
        let mistakes = costly.map(|it| (it.mistake.summary.as_str(), it.students.len()));
        let (what, count) = mistakes.take(1).chain(reasons).max_by_key(|&(_, count)| count)?;
        (count > 1 && count * 2 > self.students.len()).then(|| {
            format!("Most of the class, {count} of {}, fails in one way. Make sure that the assignment is right before you use these grades: {}", self.students.len(), clipped(what, 300))
        })
    }

    /// The groups under their headings. Under exact scoring there is one.
    pub fn sections(&self) -> Vec<(&'static str, Vec<&Group<'a>>)> {
        let is_fair = self.groups.iter().any(|group| group.mistake.answer.is_some());
        let mut sections: BTreeMap<(u8, &'static str), Vec<&Group>> = BTreeMap::new();
        for group in &self.groups {
            let place_and_heading = match group.mistake.answer {
                Some(Answered::Unsure) if self.is_open(group) => {
                    (0, "Unsure answers, which need your decision")
                }
                Some(Answered::Wrong) => (1, "Wrong answers"),
                None => (2, if is_fair { "Other mistakes" } else { "" }),
                Some(Answered::Unsure) => (3, "Answers that have been ruled on"),
                Some(Answered::Right) => (4, "Right answers, presented differently"),
            };
            sections.entry(place_and_heading).or_default().push(group);
        }
        sections.into_iter().map(|((_, heading), groups)| (heading, groups)).collect()
    }

    pub fn headline(&self) -> String {
        let mut totals: Vec<Points> = self.totals().collect();
        totals.sort();
        let students = counted(self.students.len(), "student");
        let Some(&upper) = totals.get(totals.len() / 2) else {
            return format!("0 of {students} graded.");
        };
        let median = (totals[(totals.len() - 1) / 2] + upper).share(1, 2);
        format!(
            "{} of {students} graded. Median {median} of {}.",
            totals.len(),
            self.class.possible()
        )
    }

    /// Tenths of the possible points, the highest first, and full marks apart.
    pub fn distribution(&self) -> Vec<Share> {
        let edges: Vec<Points> =
            (0..=BANDS).map(|it| self.class.possible().share(it, BANDS)).collect();
        let edge = |band: usize| edges[band];
        let count = |band: usize| {
            self.totals()
                .filter(|&total| total >= edge(band) && (band == BANDS || total < edge(band + 1)))
                .count()
        };
        let tallest = (0..=BANDS).map(count).max().unwrap_or(0);
        let share = |band: usize| {
            let name = if band == BANDS {
                "full marks".into()
            } else {
                format!("{} to under {}", edge(band), edge(band + 1))
            };
            Share { name, count: count(band), of: tallest, remark: String::new() }
        };
        (0..=BANDS).rev().map(share).collect()
    }
}

/// A penalty that cannot be applied must not look like a class that was on time.
fn unknown_lateness(students: &[Graded]) -> Option<String> {
    let is_unknown = |it: &&Graded| it.outcome.is_lateness_unchecked && it.entry.has_uploads;
    let count = students.iter().filter(is_unknown).count();
    (count > 0).then(|| {
        format!(
            "Late work has a penalty, but for {} it is not known when the work came in, and nothing is \
             taken. Give --due, or Moodle's worksheet, or enter the times in `difftester review`.",
            counted(count, "student")
        )
    })
}

fn cost_of_exactness(students: &[Graded]) -> Option<String> {
    let loses = |student: &&Graded| {
        let lost = student.run().into_iter().flat_map(|it| &it.lost_for_wording);
        lost.filter_map(|id| student.outcome.card.line(id)).any(|it| it.counts() && !it.is_full())
    };
    let count = students.iter().filter(loses).count();
    (count > 0).then(|| {
        format!(
            "{} lose{} points with right answers, for wording alone. To mark answers apart from \
             presentation, add this line at the top of assignment.toml:\nscoring = \"fair\"",
            counted(count, "student"),
            if count == 1 { "s" } else { "" }
        )
    })
}
