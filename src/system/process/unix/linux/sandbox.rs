//! What is made for a sandboxed run before it starts: its rules for files, and its private `/tmp`.
//!
//! Making these costs as much as running a small program. So a program's next run gets the same
//! ones, if every process of the last run has ended and none has changed anything.

use std::cell::Cell;
use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use super::private_tmp::{Contents, PrivateTmp};
use super::ruleset;
use crate::system::process::{Guard, Job, Place, takes_shortcuts};

thread_local! {
    static LAST: Cell<Option<Sandbox>> = const { Cell::new(None) };
}

pub struct Sandbox {
    /// The `id` of the guard that it was made for.
    guard: u64,
    pub ruleset: OwnedFd,
    pub private_tmp: Option<PrivateTmp>,
}

impl Sandbox {
    /// With no `folder`, the job works in a private one.
    pub fn of(job: &Job, folder: Option<&Path>) -> io::Result<Option<Self>> {
        let Guard::Sandbox { id, readable, links, .. } = job.guard else { return Ok(None) };
        let private_tmp = match (folder, job.place) {
            (None, Place::Fresh(files)) => {
                let contents = Contents::new(readable, links, files, job.limits.disk)?;
                let is_as_new = |it: &Self| {
                    it.guard == *id && it.private_tmp.as_ref().is_some_and(|it| it.has(&contents))
                };
                if let Some(last) = LAST.take().filter(is_as_new) {
                    return Ok(Some(last));
                }
                Some(PrivateTmp::new(&contents)?)
            }
            _ => None,
        };
        let writable = private_tmp.as_ref().map(|it| it.seen_from_here("/tmp"));
        let ruleset = ruleset::allowing(readable, folder.or(writable.as_deref()))?;
        Ok(Some(Self { guard: *id, ruleset, private_tmp }))
    }

    /// Only once every process of its run has gone.
    pub fn keep(self) {
        if self.private_tmp.is_some() && takes_shortcuts() {
            LAST.set(Some(self));
        }
    }

    /// Those that a process needs in order to enter it.
    pub fn descriptors(&self) -> impl Iterator<Item = &OwnedFd> {
        self.private_tmp.iter().flat_map(|it| &it.namespaces).chain([&self.ruleset])
    }

    pub fn seen_from_here(&self, path: &str) -> Option<PathBuf> {
        Some(self.private_tmp.as_ref()?.seen_from_here(path))
    }
}
