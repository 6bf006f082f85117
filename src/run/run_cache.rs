//! The runs of one program, kept so that a regrade, or a resumed one, runs only what is new.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use jiff::ZonedDateTime;

use crate::common::digest::Digest;
use crate::common::error::Result;
use crate::model::assignment::{PreparedCase, Stimulus};
use crate::model::observation::{End, Limit, Limits, Observation, Written};
use crate::run::{Interactor, Program, VisibleRuns};
use crate::system::cache;

/// A larger run is made again, which keeps a whole class within the cache.
const LARGEST_KEPT: usize = 256 * 1024;

pub struct RunCache<'a> {
    pub program: &'a Program,
    interactor: Option<Interactor<'a>>,
    /// Where the runs of visible cases have to come from, if they must precede the hidden ones.
    pub visible_runs: Option<&'a VisibleRuns>,
    key: Option<String>,
    runs: Mutex<BTreeMap<String, Observation>>,
    has_grown: AtomicBool,
}

impl<'a> RunCache<'a> {
    pub fn open(program: &'a Program, interactor: Option<Interactor<'a>>, is_kept: bool) -> Self {
        let identity = program.identity.as_ref().filter(|_| is_kept);
        // Any program may read the date, so its runs last for the day.
        let key = identity.map(|identity| {
            cache::key("runs").with(identity).with(ZonedDateTime::now().date().to_string()).hex()
        });
        let runs = key.as_deref().and_then(cache::get).unwrap_or_default();
        Self {
            program,
            interactor,
            visible_runs: None,
            key,
            runs: Mutex::new(runs),
            has_grown: AtomicBool::new(false),
        }
    }

    /// The run that counts. Of a flood, only the start is kept.
    pub fn run(&self, case: &PreparedCase, limits: Limits) -> Result<Observation> {
        // A run that cannot be made again later gets no short try.
        let is_final = self.visible_runs.is_some() && !case.case.hidden;
        let limits = if is_final && limits.cpu < case.limits.cpu { case.limits } else { limits };
        self.before_hidden_runs("run", case, || self.run_or_reuse(case, limits))
    }

    fn before_hidden_runs(
        &self,
        purpose: &str,
        case: &PreparedCase,
        make: impl FnOnce() -> Result<Observation>,
    ) -> Result<Observation> {
        let Some(visible_runs) = self.visible_runs.filter(|_| !case.case.hidden) else {
            return make();
        };
        let key =
            Digest::default().with(purpose).with(&case.case.name).with_all(&self.program.identity);
        visible_runs.recall(case.case.stimulus.add_run_to(key).hex(), make)
    }

    fn run_or_reuse(&self, case: &PreparedCase, limits: Limits) -> Result<Observation> {
        if let Some(interactor) = self.interactor {
            return interactor.talk_with(self.program, case, limits);
        }
        let (stimulus, kept) =
            (&case.case.stimulus, case.expected.output.text.len() * 4 + 16 * 1024);
        // If the reference prints something else now, so may the program.
        let purpose = format!("run for {}", case.expected.output.text);
        // A run that ends within less than its time would have ended the same with all of it.
        let mut run = self.recall(&purpose, stimulus, case.limits, || {
            let mut run = self.program.run(stimulus, limits)?;
            if run.end == End::Stopped(Limit::Output) {
                run.stdout = run.stdout[..kept.min(run.stdout.len())].to_vec();
            }
            Ok(run)
        })?;
        run.stdout.shrink_to_fit();
        Ok(run)
    }

    pub fn watch(&self, case: &PreparedCase, limits: Limits) -> Result<Observation> {
        let stimulus = &case.case.stimulus;
        self.before_hidden_runs("watch", case, || {
            self.recall("watch", stimulus, limits, || self.program.watch(stimulus, limits))
        })
    }

    fn recall(
        &self,
        purpose: &str,
        stimulus: &Stimulus,
        limits: Limits,
        make: impl FnOnce() -> Result<Observation>,
    ) -> Result<Observation> {
        if self.key.is_none() {
            return make();
        }
        let key =
            stimulus.add_run_to(Digest::default().with(purpose).with(format!("{limits:?}"))).hex();
        let runs = || self.runs.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        if let Some(run) = runs().get(&key) {
            return Ok(run.clone());
        }
        let run = make()?;
        // A crash may be the machine's, as when a module is missing, and so may a timeout.
        let is_the_programs_own =
            matches!(run.end, End::Exited(0) | End::Stopped(Limit::Output | Limit::Memory));
        let written =
            run.written.values().map(|it| if let Written::Bytes(it) = it { it.len() } else { 0 });
        if is_the_programs_own && run.stdout.len() + written.sum::<usize>() <= LARGEST_KEPT {
            runs().insert(key, run.clone());
            self.has_grown.store(true, Relaxed);
        }
        Ok(run)
    }

    pub fn save(self) {
        if let (Some(key), Ok(runs), true) =
            (self.key, self.runs.into_inner(), self.has_grown.into_inner())
        {
            cache::put(&key, &runs);
        }
    }
}
