//! The ids of the decisions that a graded folder has made grades from.
//!
//! A file in `decisions/` can be cut short, emptied or lost, and what is left still reads well. With
//! this list, that stops the grading instead of changing grades that students have been given.

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::Write;

use miette::Diagnostic;
use serde::{Deserialize, Serialize};

use super::store::Store;
use crate::common::error::Result;
use crate::common::text::{self, listed};
use crate::decide::{Log, Marks};
use crate::model::class::{Class, Entry};
use crate::model::decision::Who;
use crate::system::disk::{self, IoContext};

const FILE: &str = "published.jsonl";

pub struct Published {
    store: Store,
    records: Vec<Record>,
    ids: HashSet<String>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Record {
    id: String,
    who: Who,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error(
    "decisions that this folder's grades were made from are gone from its decisions folder. They were about {0}"
)]
#[diagnostic(help(
    "put their .jsonl files back whole, from a backup or a grader's copy, or wait for a sync tool to fetch them. \
     To go on without them, which can change those grades, give --accept-lost-decisions"
))]
struct Lost(String);

/// As much of `results.json` as shows where a person changed points.
#[derive(Deserialize)]
struct Results {
    students: Vec<Student>,
}

#[derive(Deserialize)]
struct Student {
    id: String,
    result: Option<Scored>,
}

#[derive(Deserialize)]
struct Scored {
    rubric: Vec<Line>,
}

#[derive(Deserialize)]
struct Line {
    id: String,
    overridden: bool,
}

impl Published {
    /// Fails if `marks` lacks some of them, unless that is accepted. Then it gives what to say.
    /// `marks` is the last graded class, if there is one.
    pub fn open(
        store: &Store,
        log: &Log,
        marks: Option<&Marks>,
        accepts_loss: bool,
    ) -> Result<(Self, Option<String>)> {
        let listed_before = fs::read(store.path(FILE)).ok().map(|bytes| text::from_saved(&bytes));
        // A line that cannot be read was cut short, or is a mark that Git left at a merge.
        let lines = listed_before.iter().flat_map(|text| text.lines());
        let records = lines.filter_map(|line| serde_json::from_str::<Record>(line).ok());
        let (kept, lost): (Vec<Record>, Vec<Record>) =
            records.partition(|record| log.find(&record.id).is_some());
        let class = marks.map(|marks| &*marks.class);
        let mut names: BTreeSet<String> =
            lost.iter().flat_map(|record| names_of(&record.who, class)).collect();
        if let (None, Some(marks)) = (&listed_before, marks) {
            names.extend(no_longer_overridden(store, marks));
        }
        let ids = kept.iter().map(|record| record.id.clone()).collect();
        let published = Self { store: store.clone(), records: kept, ids };
        if names.is_empty() {
            return Ok((published, None));
        }
        let names = listed(&Vec::from_iter(names));
        if !accepts_loss {
            return Err(Lost(names).into());
        }
        disk::write_whole(&store.path(FILE), as_lines(&published.records).as_bytes())?;
        Ok((published, Some(format!("Decisions about {names} are lost, and no longer count."))))
    }

    pub fn has(&self, id: &str) -> bool {
        self.ids.contains(id)
    }

    /// To be called before any grade is made from `log`.
    pub fn add(&mut self, log: &Log) -> Result<()> {
        let new = log.all().iter().filter(|decision| !self.has(&decision.id));
        let new =
            Vec::from_iter(new.map(|decision| Record {
                id: decision.id.clone(),
                who: decision.subject.who.clone(),
            }));
        let path = self.store.path(FILE);
        if new.is_empty() && path.exists() {
            return Ok(());
        }
        let file = File::options().append(true).create(true).open(&path);
        file.and_then(|mut file| file.write_all(as_lines(&new).as_bytes()))
            .cannot("write", &path)?;
        self.ids.extend(new.iter().map(|record| record.id.clone()));
        self.records.extend(new);
        Ok(())
    }
}

/// Each line has its break before it, so that one that was cut short spoils no other.
fn as_lines(records: &[Record]) -> String {
    records.iter().map(|record| format!("\n{}", serde_json::json!(record))).collect()
}

fn names_of(who: &Who, class: Option<&Class>) -> Vec<String> {
    let Who::Group(group) = who else {
        return vec![if *who == Who::Class { "the whole class" } else { who.id() }.into()];
    };
    let is_a_member = |entry: &&Entry| {
        let mut mistakes = entry.run.iter().flat_map(|run| &run.mistakes);
        entry.earlier_groups.contains(group) || mistakes.any(|mistake| mistake.is_named(group))
    };
    let members = class.iter().flat_map(|class| &class.students).filter(is_a_member);
    let members: Vec<String> = members.map(|entry| entry.id.clone()).collect();
    if members.is_empty() { vec![group.clone()] } else { members }
}

/// A folder with no list still shows, in its results, each line that a person had changed.
fn no_longer_overridden(store: &Store, marks: &Marks) -> Vec<String> {
    let bytes = fs::read(store.root.join("results.json")).unwrap_or_default();
    let Ok(results) = serde_json::from_slice::<Results>(&bytes) else { return Vec::new() };
    let has_lost_one = |student: &Student| {
        let Some(place) = marks.class.place_of(&student.id) else { return false };
        let mut changed =
            student.result.iter().flat_map(|result| &result.rubric).filter(|line| line.overridden);
        // A decision that was taken back, or is in conflict, is not lost.
        let is_decided = |line: &Line| marks.has_a_decision_on(place, &line.id);
        changed.any(|line| !is_decided(line))
    };
    results.students.into_iter().filter(has_lost_one).map(|student| student.id).collect()
}
