//! Keeps the folder's files level with the decisions, on a thread of its own.
//!
//! The grades and the pages of those concerned come first, and a request waits a moment for them.
//! What takes the whole class comes after, and starts again if a newer decision arrives.

use std::collections::BTreeMap;
use std::sync::{Arc, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use miette::Diagnostic;

use super::{Review, State};
use crate::common::error::{Error, Result};
use crate::decide::{Graded, Outcome};
use crate::workflow::class::out_folder::OutFolder;
use crate::workflow::class::publish::{self, Publisher};

const A_MOMENT: Duration = Duration::from_millis(100);
/// How often the disk is looked at, and a failed write is tried again.
const EVERY: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_secs(120);

#[derive(Default)]
pub struct Written {
    /// The revision that the grades show, and that which all files do.
    grades: u64,
    all: u64,
    pub trouble: Option<Error>,
    pub warnings: Vec<String>,
    /// Where each file to hand back is. It is beside its place if somebody changed the one there.
    pub files: BTreeMap<String, String>,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
enum WriterError {
    #[error("`difftester grade` is at work in this folder")]
    #[diagnostic(help("they follow when it ends"))]
    Regrading,
    #[error("the files are still being written")]
    #[diagnostic(help("try again in a moment"))]
    Behind,
}

impl Review {
    pub(super) fn keep_writing(&self) -> ! {
        let mut shown: Vec<Arc<Outcome>> = Vec::new();
        loop {
            let trouble = self.write(&mut shown).err();
            let is_troubled = trouble.is_some();
            let mut state = self.state();
            state.written.trouble = trouble;
            self.changed.notify_all();
            if is_troubled {
                drop(state);
                thread::sleep(EVERY);
            } else {
                drop(
                    self.changed
                        .wait_timeout_while(state, EVERY, |it| it.written.all == it.revision),
                );
            }
        }
    }

    /// `shown` has the outcomes that students' pages were last written from.
    fn write(&self, shown: &mut Vec<Arc<Outcome>>) -> Result<()> {
        self.run_standing_mends()?;
        if self.current().map(|it| it.written.all == it.revision)? {
            return Ok(());
        }
        let out = OutFolder::reopen(&self.store)?.ok_or(WriterError::Regrading)?;
        let mut state = self.state();
        // `grade` ends by removing what it does not know of, such as a mend that was run meanwhile.
        if state.written.trouble.as_ref().is_some_and(|it| it.downcast::<WriterError>().is_some()) {
            state.stamp.clear();
        }
        drop(state);
        let mut state = self.current()?;
        state.note_as_published()?;
        let (class, outcomes) = (state.marks.class.clone(), state.marks.outcomes.clone());
        let (notes, revision) = (state.marks.notes(), state.revision);
        drop(state);

        let students = Graded::all(&class, &outcomes);
        let publisher =
            Publisher { class: &class, students: &students, store: &self.store, out: &out };
        let is_changed =
            |&it: &usize| shown.get(it).is_none_or(|old| !Arc::ptr_eq(old, &outcomes[it]));
        publisher.first_things(&Vec::from_iter((0..outcomes.len()).filter(is_changed)))?;
        shown.clone_from(&outcomes);
        self.state().written.grades = revision;
        self.changed.notify_all();

        let Some(warnings) =
            publisher.unless_stopped(notes, || self.state().revision != revision)?
        else {
            return out.close(|_| false);
        };
        let names = publish::handed_back(&class).into_iter();
        let files = names.filter_map(|name| Some((name.into(), out.written_as(name)?))).collect();
        out.close(|name| !name.starts_with("sources/"))?;
        self.state().written =
            Written { grades: revision, all: revision, trouble: None, warnings, files };
        Ok(())
    }

    pub(super) fn wait_for_the_grades(&self, state: MutexGuard<State>) {
        let revision = state.revision;
        let is_behind =
            |it: &mut State| it.written.grades < revision && it.written.trouble.is_none();
        drop(self.changed.wait_timeout_while(state, A_MOMENT, is_behind));
    }

    /// The state, once every file shows it.
    pub(super) fn all_written(&self) -> Result<MutexGuard<'_, State>> {
        let is_behind =
            |it: &mut State| it.written.all < it.revision && it.written.trouble.is_none();
        let waited = self.changed.wait_timeout_while(self.current()?, LONGEST_WAIT, is_behind);
        let (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        match state.written.all == state.revision {
            true => Ok(state),
            false => Err(state.written.trouble.clone().unwrap_or(WriterError::Behind.into())),
        }
    }
}
