//! A regrade goes on with the deadline and the gradebook of the last run, unless it is given others.
//! The rules on late work are decisions, and last as those do.

use std::path::{Path, PathBuf};

use miette::Diagnostic;
use serde::{Deserialize, Serialize};

use super::LARGEST_SHEET;
use super::gradebook::Wanted;
use super::store::Store;
use crate::common::error::{Result, Within};
use crate::load::lms::Due;
use crate::model::class::{Class, GradebookSettings};
use crate::system::disk;

/// Beside `class.json`, so that damage to either file loses no deadline.
const FILE: &str = "remembered.json";

#[derive(Default, Serialize, Deserialize)]
pub struct Remembered {
    assignment: String,
    due: Option<String>,
    gradebook: Option<GradebookSettings>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Forgettable {
    Due,
    Gradebook,
}

/// What the command line says of the gradebook.
#[derive(Clone, Copy)]
pub struct GradebookOptions<'a> {
    pub path: Option<&'a Path>,
    pub column: Option<&'a str>,
    pub scale: bool,
    pub comments: bool,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("--column, --scale and --comments are about a gradebook, and there is none")]
#[diagnostic(help("give your export from the LMS with --gradebook"))]
struct NoGradebook;

impl Remembered {
    pub fn of(class: &Class) -> Self {
        Self {
            assignment: class.assignment.clone(),
            due: class.settings.due.clone(),
            gradebook: class.settings.gradebook.clone(),
        }
    }

    /// Nothing is taken over from another assignment that was graded into this folder.
    pub fn read(
        store: &Store,
        last: Option<&Class>,
        assignment: &str,
        forget: &[Forgettable],
    ) -> Self {
        let of_its_own_file =
            || serde_json::from_slice(&std::fs::read(store.path(FILE)).ok()?).ok();
        let found = last.map(Self::of).or_else(of_its_own_file);
        let mut found = found.filter(|found| found.assignment == assignment).unwrap_or_default();
        found.due.take_if(|_| forget.contains(&Forgettable::Due));
        found.gradebook.take_if(|_| forget.contains(&Forgettable::Gradebook));
        found
    }

    pub fn save(&self, store: &Store) -> Result<()> {
        disk::write_whole(&store.path(FILE), serde_json::json!(self).to_string().as_bytes())
    }

    pub fn due(&self) -> Result<Option<Due>> {
        self.due.as_deref().map(Due::parse).transpose().within("the deadline of the last run")
    }

    pub fn gradebook(&self, given: GradebookOptions, store: &Store) -> Result<Option<Wanted>> {
        let last = self.gradebook.as_ref();
        // The instructor may have saved a newer export under the same name.
        let last_path = last.and_then(|last| last.path.as_deref()).filter(|path| path.is_file());
        let (path, export) = match (given.path.or(last_path), last) {
            (Some(path), _) => (path.to_owned(), disk::read(path, LARGEST_SHEET)?),
            (None, Some(last)) => {
                let path = last.path.clone().unwrap_or_else(|| PathBuf::from(&last.name));
                (path, store.kept(&last.export).within("the gradebook of the last run")?)
            }
            (None, None) if given.column.is_some() || given.scale || given.comments => {
                return Err(NoGradebook.into());
            }
            (None, None) => return Ok(None),
        };
        Ok(Some(Wanted {
            is_on_the_disk: given.path.or(last_path).is_some(),
            path,
            export,
            column: given.column.map(String::from).or_else(|| last?.column.clone()),
            scale: given.scale || last.is_some_and(|last| last.scale),
            comments: given.comments || last.is_some_and(|last| last.comments),
        }))
    }

    /// What this run takes from the last one, in a sentence.
    pub fn in_words(&self, is_due_given: bool, given: GradebookOptions) -> Option<String> {
        let mut options = Vec::new();
        options.extend(
            self.due.iter().filter(|_| !is_due_given).map(|due| format!("--due \"{due}\"")),
        );
        if let Some(last) = &self.gradebook {
            options.extend(given.path.is_none().then(|| "the gradebook".into()));
            let column = last.column.iter().filter(|_| given.column.is_none());
            options.extend(column.map(|column| format!("--column \"{column}\"")));
            options.extend((last.scale && !given.scale).then(|| "--scale".into()));
            options.extend((last.comments && !given.comments).then(|| "--comments".into()));
        }
        (!options.is_empty()).then(|| {
            format!(
                "Kept from the last run: {}. `--forget due` and `--forget gradebook` end that.",
                options.join(", ")
            )
        })
    }
}
