//! Which of our children are running cases. Any other child is a leftover, and is ended.

use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::{io, mem, ptr};

use libc::pid_t;

use super::{os, retried, signal};

static RUNNING: Mutex<Vec<pid_t>> = Mutex::new(Vec::new());
/// Shared while a child is started and listed; held alone by whoever ends leftovers.
static STARTING: RwLock<()> = RwLock::new(());

fn running() -> MutexGuard<'static, Vec<pid_t>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn enrol(spawn: impl FnOnce() -> io::Result<os::Child>) -> io::Result<os::Child> {
    let _starting = STARTING.read();
    let child = spawn()?;
    list(child.pid);
    Ok(child)
}

/// Only while `enrol` is at work.
pub fn list(pid: pid_t) {
    running().push(pid);
}

pub fn unlist(pid: pid_t) {
    running().retain(|&other| other != pid);
}

/// Once a run is reaped, what it left behind has become ours.
pub fn end_leftovers() {
    let adopted = os::adopted_children();
    if adopted.iter().any(|pid| !running().contains(pid)) {
        let _alone = STARTING.write();
        end_children_but(|pid| running().contains(pid));
    }
}

/// Keeps both locks for good, so that no run that we killed is reported as a crash.
pub fn stop_everything() {
    mem::forget(STARTING.write());
    let running = running();
    for &pid in running.iter() {
        signal(-pid, libc::SIGKILL);
    }
    if !running.is_empty() {
        end_children_but(|_| false);
    }
    mem::forget(running);
}

/// Each one that ends hands its own children to us, so this goes on until there are none.
fn end_children_but(spared: impl Fn(&pid_t) -> bool) {
    loop {
        let mut leftovers = os::adopted_children();
        leftovers.retain(|pid| !spared(pid));
        if leftovers.is_empty() {
            return;
        }
        for &pid in &leftovers {
            signal(pid, libc::SIGKILL);
        }
        for pid in leftovers {
            // SAFETY: a null status pointer is allowed.
            let _ = retried(|| unsafe { libc::waitpid(pid, ptr::null_mut(), 0) });
        }
    }
}
