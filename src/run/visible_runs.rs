//! Outside the sandbox, a program can save a hidden case's input and print it in a later run. So
//! every run that a student may see is made before the first hidden one, and kept here.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use miette::Diagnostic;

use crate::common::error::Result;
use crate::model::observation::Observation;

#[derive(Default)]
pub struct VisibleRuns {
    runs: Mutex<BTreeMap<String, Observation>>,
    is_closed: AtomicBool,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error(
    "a visible case would have to be run after a hidden one, which is safe only in the sandbox"
)]
#[diagnostic(help("grade this program in the sandbox, or by hand"))]
struct TooLate;

impl VisibleRuns {
    /// To be called before any hidden case runs.
    pub fn close(&self) {
        self.is_closed.store(true, Relaxed);
    }

    pub(super) fn recall(
        &self,
        key: String,
        make: impl FnOnce() -> Result<Observation>,
    ) -> Result<Observation> {
        let runs = || self.runs.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(run) = runs().get(&key) {
            return Ok(run.clone());
        }
        if self.is_closed.load(Relaxed) {
            return Err(TooLate.into());
        }
        let run = make()?;
        runs().insert(key, run.clone());
        Ok(run)
    }
}
