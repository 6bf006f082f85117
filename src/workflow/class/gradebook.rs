//! The instructor's gradebook: matched to the class before grading, and filled in after it.

use std::collections::HashSet;
use std::path::PathBuf;

use super::store::Store;
use crate::common::error::{Result, Within};
use crate::common::files;
use crate::common::points::Points;
use crate::decide::Graded;
use crate::load::gradebook::{Filled, Gradebook, GradebookError};
use crate::load::lms::Roster;
use crate::model::class::{Class, GradebookSettings, Lateness};

pub struct Wanted {
    pub path: PathBuf,
    /// Whether `export` was read from `path` just now, and is not the folder's own copy.
    pub is_on_the_disk: bool,
    pub export: Vec<u8>,
    pub column: Option<String>,
    pub scale: bool,
    pub comments: bool,
}

pub struct Matched {
    export: Vec<u8>,
    pub settings: GradebookSettings,
    /// Each student's.
    pub rows: Vec<Option<usize>>,
    pub absent: Vec<String>,
}

impl Wanted {
    /// A student who has no row, or may have two, needs attention.
    pub fn match_to(
        self,
        roster: &mut Roster,
        assignment: &str,
        possible: Points,
    ) -> Result<Matched> {
        let Self { path, is_on_the_disk, export, column, scale, comments } = self;
        let gradebook =
            Gradebook::parse(&export, column.as_deref(), assignment).within(path.display())?;
        if comments {
            gradebook.require_comments().within(path.display())?;
        }
        let heading = gradebook.column();
        match maximum(&gradebook) {
            None if scale => return Err(GradebookError::NoMaximum(heading.into())).within(path.display()),
            Some(maximum) if !scale && maximum != possible => roster.notes.push(format!(
                "The column `{heading}` has a maximum of {maximum}, but the rubric's is {possible}. Grades are not scaled, unless you give --scale."
            )),
            _ => {}
        }
        let places = gradebook.place(roster);
        for (student, place) in roster.students.iter_mut().zip(&places) {
            match place {
                Ok(row) => {
                    if student.late == Lateness::Unknown {
                        student.late = gradebook.late(*row);
                    }
                    student.name = gradebook.name(*row).unwrap_or_else(|| student.name.clone());
                }
                Err(why) => drop(student.problem.get_or_insert_with(|| why.clone())),
            }
        }
        let name = match files::extension(&files::name_of(&path)) {
            extension if extension.is_empty() => "gradebook.csv".into(),
            extension => format!("gradebook.{extension}"),
        };
        let rows: Vec<Option<usize>> = places.into_iter().map(Result::ok).collect();
        let absent = gradebook.others(&HashSet::from_iter(rows.iter().flatten().copied()));
        // JSON holds only Unicode.
        let path =
            std::path::absolute(path).ok().filter(|path| is_on_the_disk && path.to_str().is_some());
        let settings =
            GradebookSettings { export: String::new(), name, path, column, scale, comments };
        Ok(Matched { export, settings, rows, absent })
    }
}

impl Matched {
    /// `review` fills it in again after each decision.
    pub fn keep(self, store: &Store) -> Result<GradebookSettings> {
        Ok(GradebookSettings { export: store.keep(&self.export)?, ..self.settings })
    }
}

fn maximum(gradebook: &Gradebook) -> Option<Points> {
    gradebook.maximum()?.to_string().parse().ok().filter(|it| *it > Points::ZERO)
}

/// `comments` has one for each student, if they were asked for.
pub fn fill(
    class: &Class,
    settings: &GradebookSettings,
    students: &[Graded],
    comments: &[String],
    store: &Store,
) -> Result<Filled> {
    let export = store.kept(&settings.export)?;
    let gradebook = Gradebook::parse(&export, settings.column.as_deref(), &class.assignment)?;
    let (maximum, possible) = (maximum(&gradebook).filter(|_| settings.scale), class.possible());
    let (mut grades, mut said) = (Vec::new(), Vec::new());
    for (index, student) in students.iter().enumerate() {
        let Some((row, total)) = student.entry.row.zip(student.total()) else { continue };
        let grade =
            maximum.map_or(total, |maximum| total.scaled(possible, maximum).to_hundredths());
        grades.push((row, grade.to_string()));
        said.extend(comments.get(index).cloned());
    }
    Ok(gradebook.fill(&grades, &said)?)
}
