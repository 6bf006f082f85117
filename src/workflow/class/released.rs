//! Takes over a folder that release 098030f graded. That release kept the last overrides file and
//! its groups' members, and what they were about shows only in `sources/` and `results.json`.

use std::collections::BTreeMap;
use std::fs;

use serde::Deserialize;

use super::decision_files::require_assignment;
use super::{Earlier, Grading};
use crate::common::error::{Result, Within};
use crate::decide::overrides::{self, Given, Names};
use crate::load;
use crate::model::decision::Who;
use crate::report::class::file_stem;

const OVERRIDES: &str = "overrides.csv";
const GROUPS: &str = "groups.json";
/// In place of the digest of code that has been replaced since.
const EARLIER_CODE: &str = "earlier";

#[derive(Default, Deserialize)]
struct Results {
    assignment: String,
    assignment_hash: String,
    students: Vec<Student>,
}

#[derive(Deserialize)]
struct Student {
    id: String,
    result: Option<Marked>,
}

#[derive(Deserialize)]
struct Marked {
    rubric: Vec<Line>,
}

#[derive(Deserialize)]
struct Line {
    id: String,
    overridden: bool,
}

impl Grading<'_> {
    /// Records the kept overrides as decisions. Doing so twice changes nothing.
    pub(super) fn take_over_the_release(&mut self) -> Result<()> {
        let path = self.store.path(OVERRIDES);
        let Ok(bytes) = fs::read(&path) else { return Ok(()) };
        let mut rows = load::overrides::parse(&bytes).within(path.display())?;
        let results =
            self.out.earlier_file("results.json").and_then(|it| serde_json::from_slice(&it).ok());
        let results: Results = results.unwrap_or_default();
        let assignment = self.grader.assignment;
        let name = Some(&results.assignment).filter(|it| !it.is_empty() && !rows.is_empty());
        require_assignment(name.into_iter(), &assignment.name).within(self.store.root.display())?;

        let ids = results.students.iter().map(|student| student.id.as_str());
        let names = Names::new(
            ids.chain(self.roster.students.iter().map(|student| student.id.as_str()))
                .map(|id| (id, id)),
        );
        let mut given: Vec<Given> = Vec::new();
        for row in &mut rows {
            // One that no longer fits is kept, and a person is asked.
            let _ = row.fit_to(&assignment.rubric);
            let who =
                names.student_or_group(&row.student).unwrap_or(Who::Student(row.student.clone()));
            given.push(row.unchecked(OVERRIDES, who));
        }
        let import = overrides::import(&self.log, &given, false, |id| {
            Some(self.digest_if_unchanged(id).unwrap_or(EARLIER_CODE.into()))
        });
        let decisions = self.decisions.sign(import.drafts, &assignment.name, &assignment.hash);
        self.decisions.append(&decisions)?;
        for decision in decisions {
            self.log.add(decision);
        }

        let members =
            fs::read(self.store.path(GROUPS)).ok().and_then(|it| serde_json::from_slice(&it).ok());
        let members: BTreeMap<String, Vec<String>> = members.unwrap_or_default();
        let marked: BTreeMap<&str, &Marked> = results
            .students
            .iter()
            .filter_map(|it| Some((it.id.as_str(), it.result.as_ref()?)))
            .collect();
        for subject in given.iter().map(|it| &it.subject) {
            let group = subject.who.id();
            for id in members.get(group).into_iter().flatten() {
                let digest = self.digest_if_unchanged(id).unwrap_or_default();
                // The file has everyone who was ever a member. Those who still were got its points.
                let got_them =
                    |line: &Line| line.overridden && subject.about.line() == Some(&line.id);
                let is_settled = results.assignment_hash == assignment.hash
                    && marked.get(id.as_str()).is_some_and(|it| it.rubric.iter().any(got_them));
                let earlier = self
                    .earlier
                    .entry(id.clone())
                    .or_insert(Earlier { digest, ..Earlier::default() });
                earlier.groups.push(group.into());
                earlier.settled_groups.extend(is_settled.then(|| group.into()));
            }
        }
        Ok(())
    }

    /// Once the class is stored in today's form.
    pub(super) fn remove_the_releases_files(&self) {
        for name in [OVERRIDES, GROUPS] {
            let _ = fs::remove_file(self.store.path(name));
        }
    }

    fn digest_if_unchanged(&self, id: &str) -> Option<String> {
        let uploads = self.uploads(self.roster.students.iter().find(|it| it.id == id)?);
        let (source, folder) = (uploads.source().ok(), format!("sources/{}/", file_stem(id)));
        let was_there = |(name, bytes): (&String, &Vec<u8>)| {
            self.out.earlier_file(&format!("{folder}{name}")).as_ref() == Some(bytes)
        };
        let is_same = match &source {
            Some(source) => source.files.iter().all(was_there),
            None => !self.out.had_files_in(&folder),
        };
        is_same.then(|| uploads.digest(source.as_ref()))
    }
}
