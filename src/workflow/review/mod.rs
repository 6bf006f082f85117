//! A graded folder, served so that a person can finish it.
//!
//! The disk has the truth. Each request first takes in what has changed there, so that a regrade,
//! or a file of decisions that is copied in, needs no restart.

mod deciding;
mod mends;
mod pages;
mod server;
mod strokes;
mod writer;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use miette::Diagnostic;

pub use self::server::Listener;
use self::strokes::Strokes;
use self::writer::Written;
use super::class::decision_files::{self, DecisionFiles, require_assignment};
use super::class::out_folder::resolved;
use super::class::published::Published;
use super::class::store::{Lock, Store};
use crate::common::error::{Error, Result, Within};
use crate::common::text::{counted, some_of};
use crate::decide::{Log, Marks, Share, mend_key};
use crate::model::class::Class;
use crate::model::decision::{Decision, Who};

pub struct Options {
    pub grader: String,
    pub share: Share,
    /// In place of the one that the class was graded with.
    pub assignment: Option<PathBuf>,
    /// More programs to compare the class with.
    pub also: Vec<PathBuf>,
    /// Code that counts for nothing in that comparison.
    pub starters: Vec<PathBuf>,
    pub accepts_lost_decisions: bool,
    pub sandbox: bool,
}

pub struct Review {
    store: Store,
    options: Options,
    strokes: Strokes,
    state: Mutex<State>,
    /// Tells of each change to the state.
    changed: Condvar,
    /// The body of the Similar tab, with the stamp of the class that it is of.
    similar: Mutex<Option<(String, Arc<str>)>>,
    _only_one: Lock,
}

struct State {
    marks: Marks,
    /// Of the stored class, when it was read.
    stamp: String,
    decisions: DecisionFiles,
    published: Published,
    /// Decisions on another assignment have come in.
    mix_up: Option<Error>,
    /// Goes up with each change to the marks.
    revision: u64,
    written: Written,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
enum ReviewError {
    #[error("{} is not a graded folder", .0.display())]
    #[diagnostic(help("give the folder that `difftester grade --out` wrote"))]
    NotGraded(PathBuf),
    #[error("{} was graded by an earlier difftester, which kept too little to review", .0.display())]
    #[diagnostic(help("run the same `difftester grade` once more. Its overrides are kept"))]
    GradedEarlier(PathBuf),
    #[error("{} is being reviewed already", .0.display())]
    #[diagnostic(help(
        "use the address that the other `difftester review` printed, or end it. A second grader takes a copy of the folder"
    ))]
    Taken(PathBuf),
}

fn class_of(store: &Store) -> Result<Arc<Class>> {
    let missing = || match store.root.join("results.json").is_file() && store.path("").is_dir() {
        true => ReviewError::GradedEarlier(store.root.clone()),
        false => ReviewError::NotGraded(store.root.clone()),
    };
    Ok(Arc::new(store.class()?.ok_or_else(missing)?))
}

impl State {
    /// A sync tool can put an older copy in the place of a file, after the page has said "Saved".
    fn write_back_what_is_gone(&mut self) -> Result<()> {
        let gone = self.decisions.take_gone();
        let gone = gone.iter().filter(|id| self.published.has(id));
        let gone: Vec<Decision> =
            gone.filter_map(|id| self.marks.log().find(id)).cloned().collect();
        self.decisions.append(&gone)
    }

    /// To be called before a grade, or the word "Saved", comes of the decisions.
    fn note_as_published(&mut self) -> Result<()> {
        self.published.add(self.marks.log())
    }
}

impl Review {
    /// Also gives what to say of lost decisions, if their loss was accepted.
    pub fn open(folder: &Path, options: Options) -> Result<(Self, Option<String>)> {
        let store = Store { root: resolved(folder)? };
        let (stamp, class) = (store.stamp(), class_of(&store)?);
        let _only_one = store.try_lock("reviewing")?.ok_or(ReviewError::Taken(folder.into()))?;
        let mut decisions = DecisionFiles::of(&store.root, &options.grader);
        let mut log = Log::default();
        log.extend(decisions.news()?);
        let marks = Marks::new(class, log);
        let (published, loss) =
            Published::open(&store, marks.log(), Some(&marks), options.accepts_lost_decisions)?;
        let strokes = Strokes::of(&store, &options.grader);
        let state = State {
            marks,
            stamp,
            decisions,
            published,
            mix_up: None,
            revision: 1,
            written: Written::default(),
        };
        let (state, (changed, similar)) = (Mutex::new(state), Default::default());
        let review = Self { store, options, strokes, state, changed, similar, _only_one };
        review.take_news(&mut review.state(), Vec::new());
        drop(review.current()?);
        Ok((review, loss))
    }

    /// Takes in another grader's decisions, and says what came of it.
    pub fn merge(&self, path: &Path) -> Result<String> {
        let (mut theirs, mut state) = (Log::default(), self.current()?);
        theirs.extend(decision_files::read_others(path)?);
        let names = theirs.all_standing().map(|standing| &standing.decisions[0].assignment);
        require_assignment(names, &state.marks.class.assignment).within(path.display())?;
        let new = theirs.all().iter().filter(|it| state.marks.log().find(&it.id).is_none());
        let new: Vec<Decision> = new.cloned().collect();
        state.decisions.append(&new)?;
        self.take(&mut state, new.clone());

        let log = state.marks.log();
        let mut said =
            format!("took in {} from {}", counted(new.len(), "new decision"), path.display());
        let conflicts =
            log.all_standing().filter(|standing| log.leads_a_conflict(standing)).count();
        if conflicts > 0 {
            said += &format!(". The queue shows {} to settle", counted(conflicts, "conflict"));
        }
        let touched: BTreeSet<&Who> = new.iter().map(|it| &it.subject.who).collect();
        let twice =
            touched.into_iter().filter(|it| **it != Who::Class && log.graders(it).len() > 1);
        let twice: Vec<&str> = twice.map(Who::id).collect();
        if !twice.is_empty() {
            said += &format!(
                ". More than one grader has marked {}: see that nothing is taken twice",
                some_of(&twice)
            );
        }
        Ok(said)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The state, with what has changed on the disk.
    fn current(&self) -> Result<MutexGuard<'_, State>> {
        let (mut state, stamp) = (self.state(), self.store.stamp());
        let is_regraded = stamp != state.stamp;
        if is_regraded {
            state.marks = Marks::new(class_of(&self.store)?, state.marks.log().clone());
            state.stamp = stamp;
        }
        let news = state.decisions.news()?;
        state.write_back_what_is_gone()?;
        if is_regraded || !news.is_empty() {
            self.take_news(&mut state, news);
        }
        state.mix_up.clone().map_or(Ok(state), Err)
    }

    /// As [`Self::take`], for decisions that may be about another assignment.
    fn take_news(&self, state: &mut State, news: Vec<Decision>) {
        self.take(state, news);
        let names =
            state.marks.log().all_standing().map(|standing| &standing.decisions[0].assignment);
        let mix_up = require_assignment(names, &state.marks.class.assignment).err();
        state.mix_up = mix_up.map(|mix_up| Error::from(mix_up).within(self.store.root.display()));
    }

    /// Applies decisions that are on the disk already.
    fn take(&self, state: &mut State, decisions: Vec<Decision>) {
        let marks = &mut state.marks;
        marks.add(decisions);
        for (student, mend) in marks.mends_to_run() {
            let key = mend_key(&marks.class, &marks.class.students[student], &mend);
            if let Some(run) = self.store.mend(&key) {
                marks.add_mend(student, key, Ok(run));
            }
        }
        state.revision += 1;
        self.changed.notify_all();
    }
}
