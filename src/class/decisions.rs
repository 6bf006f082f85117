//! The instructor's overrides: checked, applied, and remembered for the next regrade.

use std::collections::BTreeMap;
use std::path::Path;

use super::clusters::{self, Cluster, Clusters};
use super::lms::Roster;
use super::out_folder::OutFolder;
use super::overrides::{self, Override};
use crate::error::{Result, Trouble, did_you_mean};
use crate::files;
use crate::points::Points;
use crate::rubric::Rubric;

const KEPT_OVERRIDES: &str = "overrides.csv";
const KEPT_GROUPS: &str = "groups.json";

#[derive(Default)]
pub struct Decisions {
    file: Option<(String, Vec<u8>)>,
    for_groups: Vec<Override>,
    for_students: BTreeMap<String, Vec<Override>>,
    /// Who was in each named group before. A changed case can change a group's id.
    earlier_members: BTreeMap<String, Vec<String>>,
    student_ids: Vec<String>,
}

impl Decisions {
    pub fn open(
        given: Option<&Path>,
        out: &OutFolder,
        roster: &Roster,
        rubric: &Rubric,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let (name, bytes) = match (given, out.recall(KEPT_OVERRIDES)) {
            (Some(path), _) => {
                (path.display().to_string(), files::read(path, super::LARGEST_SHEET)?)
            }
            (None, Some(kept)) => ("the overrides kept from the last run".into(), kept),
            (None, None) => return Ok(Self::default()),
        };
        let rows = overrides::parse(&bytes).map_err(|error| Trouble::from(error).within(&name))?;
        if given.is_none() && !rows.is_empty() {
            notes.push("The overrides of the last run were applied again. To drop them, give --overrides a file with only its header.".into());
        }
        let mut decisions = Self {
            earlier_members: out
                .recall(KEPT_GROUPS)
                .and_then(|it| serde_json::from_slice(&it).ok())
                .unwrap_or_default(),
            student_ids: roster.students.iter().map(|student| student.id.clone()).collect(),
            ..Self::default()
        };
        let ids: BTreeMap<String, &String> = roster
            .students
            .iter()
            .map(|student| (student.id.to_lowercase(), &student.id))
            .collect();
        for mut row in rows {
            let placed = |trouble: Trouble, row: &Override| {
                trouble.within(format_args!("{name}, row {}", row.row))
            };
            check_line(&mut row, rubric).map_err(|trouble| placed(trouble, &row))?;
            row.student = row.student.to_lowercase();
            // grades.csv puts an apostrophe before an id that looks like a formula.
            match ids.get(&row.student).or_else(|| ids.get(row.student.trim_start_matches('\''))) {
                Some(&id) => decisions.for_students.entry(id.clone()).or_default().push(row),
                None if clusters::is_group(&row.student) => decisions.for_groups.push(row),
                None => {
                    let guess = did_you_mean(&row.student, ids.values().map(|id| id.as_str()));
                    let cure = format!(
                        "{guess}Use an id from the first column of grades.csv, or a group's id from index.html"
                    );
                    return Err(placed(
                        Trouble::new(format!("there is no student `{}`", row.student), cure),
                        &row,
                    ));
                }
            }
        }
        decisions.file = Some((name, bytes));
        Ok(decisions)
    }

    /// In the order in which they apply: a student's own row has the last word.
    pub fn for_student(&self, id: &str, mistakes: &[Cluster]) -> Vec<&Override> {
        let is_member = |row: &&Override| {
            let was_member = self
                .earlier_members
                .get(&row.student)
                .is_some_and(|members| members.iter().any(|it| it == id));
            mistakes.iter().any(|it| {
                it.id == row.student
                    || (was_member && clusters::have_one_cause(&it.id, &row.student))
            })
        };
        self.for_groups
            .iter()
            .filter(is_member)
            .chain(self.for_students.get(id).into_iter().flatten())
            .collect()
    }

    /// Groups are known only after grading. When all is well, the overrides are remembered.
    pub fn confirm_groups(&self, clusters: &Clusters, out: &OutFolder) -> Result<()> {
        let Some((name, bytes)) = &self.file else { return Ok(()) };
        let mut members = self.earlier_members.clone();
        for row in &self.for_groups {
            if let Some(now) = clusters.members(&row.student) {
                let known = members.entry(row.student.clone()).or_default();
                known.extend(now.iter().map(|&index| self.student_ids[index].clone()));
                known.sort();
                known.dedup();
            } else if !members.contains_key(&row.student) {
                return Err(Trouble::new(
                    format!("{name}, row {}: there is no group `{}`", row.row, row.student),
                    "copy a group's id from index.html",
                ));
            }
        }
        out.remember(KEPT_GROUPS, crate::report::json(&members).as_bytes())?;
        out.remember(KEPT_OVERRIDES, bytes)
    }
}

fn check_line(row: &mut Override, rubric: &Rubric) -> Result<()> {
    let ids: Vec<&str> = rubric.lines.iter().map(|line| line.id.as_str()).collect();
    let line =
        rubric.lines.iter().find(|line| line.id.eq_ignore_ascii_case(&row.line)).ok_or_else(
            || {
                let guess = did_you_mean(&row.line, ids.iter().copied());
                Trouble::new(
                    format!("there is no rubric line `{}`", row.line),
                    format!("{guess}The lines are {}", ids.join(", ")),
                )
            },
        )?;
    if !(Points::ZERO..=line.points).contains(&row.points) {
        return Err(Trouble::new(
            format!("{} points is out of range for `{}`", row.points, line.id),
            format!("give 0 to {}", line.points),
        ));
    }
    row.line.clone_from(&line.id);
    Ok(())
}
