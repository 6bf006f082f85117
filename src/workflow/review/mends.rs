//! Runs mended programs. Nothing else in `review` needs the assignment, or runs anything.

use std::sync::{Mutex, PoisonError};

use miette::Diagnostic;

use super::Review;
use crate::common::error::Result;
use crate::decide::{Proposals, mend_key};
use crate::model::class::{Class, Run};
use crate::model::decision::{Mend, Ruling};
use crate::run::build::{Builder, Workload};
use crate::system::process::Protection;
use crate::workflow::class::work;
use crate::workflow::grader::{self, Grader};
use crate::workflow::time_limit::open_with_time_limit;

#[derive(Debug, thiserror::Error, Diagnostic)]
enum MendError {
    #[error("the assignment, which a mended program needs, cannot be opened: {0}")]
    #[diagnostic(help("start `difftester review` with -a and the assignment's folder"))]
    NoAssignment(String),
    #[error("the assignment has changed since the class was graded")]
    #[diagnostic(help("grade the class again, so that everyone meets the same cases"))]
    OtherAssignment,
    #[error("the mended program cannot be run: {0}")]
    NoResult(String),
}

impl Review {
    /// So that no mend is kept that has no result.
    pub(super) fn run_proposed_mends(&self, asked: &Proposals) -> Result<()> {
        if !asked.proposals.iter().any(|it| matches!(it.ruling, Some(Ruling::Mend(_)))) {
            return Ok(());
        }
        let (class, drafts) =
            self.current().and_then(|it| Ok((it.marks.class.clone(), it.marks.drafts(asked)?)))?;
        for draft in drafts {
            if let (Some(Ruling::Mend(mend)), Some(student)) =
                (&draft.ruling, class.place_of(draft.subject.who.id()))
            {
                let run = self.run_mend(&class, student, mend)?;
                self.keep_mend(&class, student, mend, Ok(run));
            }
        }
        Ok(())
    }

    /// Those that another grader made, or that an undo has brought back.
    pub(super) fn run_standing_mends(&self) -> Result<()> {
        let (class, mends) =
            self.current().map(|it| (it.marks.class.clone(), it.marks.mends_to_run()))?;
        for (student, mend) in mends {
            let run = self.run_mend(&class, student, &mend).map_err(|it| it.in_one_sentence());
            self.keep_mend(&class, student, &mend, run);
            self.take(&mut self.state(), Vec::new());
        }
        Ok(())
    }

    /// The class may have been graded again while it ran.
    fn keep_mend(&self, class: &Class, student: usize, mend: &Mend, run: Result<Run, String>) {
        let marks = &mut self.state().marks;
        if std::ptr::eq(&*marks.class, class) {
            marks.add_mend(student, mend_key(class, &class.students[student], mend), run);
        }
    }

    fn run_mend(&self, class: &Class, student: usize, mend: &Mend) -> Result<Run> {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let (entry, settings) = (&class.students[student], &class.settings);
        let key = mend_key(class, entry, mend);
        if let Some(run) = self.store.mend(&key) {
            return Ok(run);
        }
        let package = open_with_time_limit(class.assignment_at(self.options.assignment.as_deref()));
        let package = package.map_err(|it| MendError::NoAssignment(it.cause()))?;
        if package.assignment.hash != class.assignment_hash {
            return Err(MendError::OtherAssignment.into());
        }
        let secrets = settings.secrets.iter().chain([&self.store.root]).cloned().collect();
        let protection = if self.options.sandbox {
            grader::sandbox(&package, secrets)?
        } else {
            Protection::None
        };
        let builder = Builder { protection, workload: Workload::OneProgram };
        let options =
            grader::Options { builder, timeout: None, style: settings.style, reuse_runs: true };
        let grader = Grader::new(&package, options)?;
        let run = work::grade_mended(
            &grader,
            &grader.prepare_cases(None)?,
            (&entry.work, mend),
            &self.store,
        )?;
        let run = run.map_err(MendError::NoResult)?;
        self.store.save_mend(&key, &run).map(|()| run)
    }
}
