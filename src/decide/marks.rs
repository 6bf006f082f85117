//! A class with its decisions applied.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::outcome::Decider;
use super::{Graded, Log, Outcome};
use crate::common::digest::Digest;
use crate::common::parallel;
use crate::common::text::some_of;
use crate::model::class::{Class, Entry, Lateness, Run};
use crate::model::decision::{Decision, Mend, Ruling, Subject, Topic, Who};

/// What each mended program earned, or why it could not be run, by its [`mend_key`].
pub type Mends = HashMap<String, Result<Arc<Run>, String>>;

#[derive(Clone)]
pub struct Marks {
    pub class: Arc<Class>,
    log: Log,
    mends: Mends,
    /// One that a decision does not touch stays the same allocation.
    pub outcomes: Vec<Arc<Outcome>>,
}

/// Changes with whatever could change a mended program's result.
pub fn mend_key(class: &Class, entry: &Entry, mend: &Mend) -> String {
    let inputs = (&class.assignment_hash, class.settings.style, &entry.work.files, &mend.edits);
    Digest::default().with(serde_json::json!(inputs).to_string()).hex()
}

impl Marks {
    pub fn new(class: Arc<Class>, log: Log) -> Self {
        let decider = Decider::new(&class, &log);
        let mends = Mends::new();
        let outcomes =
            parallel::map(&class.students, |_, it| Arc::new(decider.outcome(it, &mends)));
        Self { class, log, mends, outcomes }
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    pub fn graded(&self, student: usize) -> Graded<'_> {
        Graded { entry: &self.class.students[student], outcome: &self.outcomes[student] }
    }

    pub fn everyone(&self) -> Vec<Graded<'_>> {
        Graded::all(&self.class, &self.outcomes)
    }

    /// Gives the students that they bear on.
    pub fn add(&mut self, decisions: impl IntoIterator<Item = Decision>) -> Vec<usize> {
        let mut subjects = BTreeSet::new();
        for decision in decisions {
            let subject = decision.subject.clone();
            subjects.extend(self.log.add(decision).then_some(subject));
        }
        let touched: BTreeSet<usize> = subjects.iter().flat_map(|it| self.concerned(it)).collect();
        let touched = Vec::from_iter(touched);
        self.decide_anew(&touched);
        touched
    }

    pub fn add_mend(&mut self, student: usize, key: String, run: Result<Run, String>) {
        self.mends.insert(key, run.map(Arc::new));
        self.decide_anew(&[student]);
    }

    pub fn mends(&self) -> &Mends {
        &self.mends
    }

    /// The mends that stand, and have yet to be run.
    pub fn mends_to_run(&self) -> Vec<(usize, Mend)> {
        let to_run = |subject: &Subject| {
            let student = self.class.place_of(subject.who.id())?;
            let (entry, standing) = (&self.class.students[student], self.log.standing(subject)?);
            let Ruling::Mend(mend) = standing.ruling()? else { return None };
            let is_known = self.mends.contains_key(&mend_key(&self.class, entry, mend));
            (standing.is_about(&entry.work.digest) && !is_known).then(|| (student, mend.clone()))
        };
        self.log.subjects().filter(|it| it.about == Topic::Mend).filter_map(to_run).collect()
    }

    /// Whether any decision, standing or not, could have changed this line of this student's.
    pub fn has_a_decision_on(&self, student: usize, line: &str) -> bool {
        let student = self.graded(student);
        self.log.subjects().any(|Subject { who, about }| {
            let is_theirs = match who {
                Who::Student(id) => *id == student.entry.id,
                Who::Group(id) => student.is_in(id),
                Who::Class => false,
            };
            let is_on_no_one_line = matches!(
                about,
                Topic::Answers | Topic::Finding { .. } | Topic::Comment { .. } | Topic::Mend
            );
            is_theirs && (is_on_no_one_line || about.line() == Some(line))
        })
    }

    /// On decisions that reach nobody.
    pub fn notes(&self) -> Vec<String> {
        let standing: BTreeSet<&Who> = self.log.all_standing().map(|it| &it.subject.who).collect();
        let (mut students, mut groups) = (Vec::new(), Vec::new());
        for who in standing {
            match who {
                Who::Student(id) if self.class.place_of(id).is_none() => students.push(id),
                Who::Group(id) if !(0..self.outcomes.len()).any(|it| self.graded(it).is_in(id)) => {
                    groups.push(id)
                }
                _ => {}
            }
        }
        let note = |ids: Vec<&String>, why| {
            (!ids.is_empty()).then(|| {
                format!("The decisions on {} are kept, but not used: {why}.", some_of(&ids))
            })
        };
        let students = note(students, "the download has no such student");
        students.into_iter().chain(note(groups, "nobody makes that mistake now")).collect()
    }

    /// The students whose points a ruling on `subject` can change.
    pub fn concerned(&self, subject: &Subject) -> Vec<usize> {
        let such = |holds: &dyn Fn(Graded) -> bool| {
            (0..self.outcomes.len()).filter(|&it| holds(self.graded(it))).collect()
        };
        match (&subject.who, &subject.about) {
            (Who::Student(id), _) => Vec::from_iter(self.class.place_of(id)),
            (Who::Group(id), _) => such(&|it| it.is_in(id)),
            (Who::Class, Topic::Deduction { id }) => {
                let is_a_use = |it: &&Subject| {
                    matches!(&it.about, Topic::Comment { deduction, .. } if deduction == id)
                        && self.log.standing(it).is_some()
                };
                let users = self.log.subjects().filter(is_a_use);
                let mut users: Vec<usize> =
                    users.filter_map(|it| self.class.place_of(it.who.id())).collect();
                users.dedup();
                users
            }
            (Who::Class, _) => {
                such(&|it| it.entry.late != Lateness::OnTime || it.outcome.is_late == Some(true))
            }
        }
    }

    fn decide_anew(&mut self, students: &[usize]) {
        let decider = Decider::new(&self.class, &self.log);
        let anew = parallel::map(students, |_, &it| {
            decider.outcome(&self.class.students[it], &self.mends)
        });
        for (&student, outcome) in students.iter().zip(anew) {
            self.outcomes[student] = Arc::new(outcome);
        }
    }
}
