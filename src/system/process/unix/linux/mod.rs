//! Linux: every descendant is accounted for, reads can be watched, and there is a sandbox.

mod bpf;
mod confine;
mod filter;
mod fork_server;
mod layers;
mod private_tmp;
mod process_tree;
mod ruleset;
mod sandbox;
mod spawn;
mod supervisor;

use std::io::{
    PipeReader, PipeWriter, {self},
};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::Duration;

pub use layers::{landlock_version, sandbox_layers, unprivileged_user};
use libc::{c_int, c_long, c_short, pid_t};
pub use process_tree::adopted_children;

use self::sandbox::Sandbox;
use self::supervisor::Supervisor;
use super::{Ending, Usage, exit_event_by_thread, reap, set_status_flags};
use crate::model::observation::Limits;
use crate::system::process::{Guard, Job, PRIVATE_FOLDER};

pub const CAN_WATCH_READS: bool = filter::ARCHITECTURE.is_some();
pub const MAXRSS_UNIT: u64 = 1024;

pub struct Child {
    pub pid: pid_t,
    supervisor: Option<Supervisor>,
    /// Whether the supervisor is asked about every start.
    is_asked: bool,
    /// Samples in a row that found it waiting for events.
    idle_samples: usize,
    sandbox: Option<Sandbox>,
    /// Its parent, if that is not us.
    server: Option<fork_server::Server>,
    _switch: DeadMansSwitch,
}

impl Child {
    pub fn spawn(job: &Job, folder: Option<&Path>, stdio: [OwnedFd; 3]) -> io::Result<Self> {
        process_tree::adopt_orphans();
        if matches!(job.guard, Guard::Sandbox { .. }) {
            allow_many_descriptors();
        }
        let switch = DeadMansSwitch::new()?;
        let sandbox = Sandbox::of(job, folder)?;
        let fork = |sandbox| fork_server::start(job, sandbox, &stdio, switch.ends());
        let (forked, server) = sandbox.as_ref().and_then(fork).unzip();
        let plainly = || {
            let variables = job.environment(folder.unwrap_or(Path::new(PRIVATE_FOLDER)));
            spawn::start(job, variables, folder, sandbox.as_ref(), &stdio, switch.ends())
        };
        let spawn::Started { pid, listener } = forked.map_or_else(plainly, Ok)?;
        Ok(Self {
            pid,
            supervisor: listener.map(|listener| Supervisor::new(listener, pid, job.limits.tasks)),
            is_asked: matches!(job.guard, Guard::Sandbox { is_shell: false, .. }),
            idle_samples: 0,
            sandbox,
            server,
            _switch: switch,
        })
    }

    pub fn exit_event(&self) -> io::Result<OwnedFd> {
        process_descriptor(self.pid).or_else(|_| exit_event_by_thread(self.pid))
    }

    pub(super) fn reap(&mut self) -> io::Result<Ending> {
        self.server.take().map_or_else(|| reap(self.pid), fork_server::Server::reap)
    }

    pub fn private_folder(&self) -> Option<PathBuf> {
        self.sandbox.as_ref()?.seen_from_here(PRIVATE_FOLDER)
    }

    /// Whether it is certain that no process of the run is left. None can leave a sandbox's group.
    pub fn is_all_gone(&self) -> bool {
        // SAFETY: takes no pointer, and 0 is no signal.
        let asked = || checked(unsafe { libc::kill(-self.pid, 0) });
        self.sandbox.is_some() && asked().is_err_and(|it| it.raw_os_error() == Some(libc::ESRCH))
    }

    pub fn requests(&self) -> Option<RawFd> {
        self.supervisor.as_ref().map(Supervisor::listener)
    }

    pub fn answer_request(&mut self, events: c_short, on_read: impl FnOnce()) {
        match &mut self.supervisor {
            Some(supervisor) if events & libc::POLLIN != 0 => supervisor.answer(on_read),
            _ => self.stop_answering(),
        }
    }

    /// Calls that need our consent fail from now on, instead of waiting.
    pub fn stop_answering(&mut self) {
        self.supervisor = None;
    }

    /// Node and its like do not read until told that there is something to read.
    pub fn is_waiting_for_events(&mut self) -> bool {
        let waiting = process_tree::current_call(self.pid).is_some_and(filter::waits_for_events);
        self.idle_samples = if waiting { self.idle_samples + 1 } else { 0 };
        self.idle_samples % 3 == 2
    }

    pub(super) fn usage(&self, limits: &Limits) -> Usage {
        // Looking for the children of each of Java's threads is much of a sample's cost.
        let is_alone = self.is_asked && self.supervisor.as_ref().is_some_and(|it| !it.has_forked);
        process_tree::usage(self.pid, is_alone, limits.memory)
    }

    pub fn waiting(&self) -> (Duration, bool) {
        process_tree::waiting(self.pid)
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if self.is_all_gone()
            && let Some(sandbox) = self.sandbox.take()
        {
            sandbox.keep();
        }
    }
}

/// Each sandboxed job holds about fifteen, so on many cores the usual 1,024 are too few.
fn allow_many_descriptors() {
    static RAISED: Once = Once::new();
    RAISED.call_once(|| {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: the pointer is to a live local.
        unsafe {
            if libc::getrlimit(libc::RLIMIT_NOFILE, &mut limit) == 0 {
                limit.rlim_cur = limit.rlim_cur.max(limit.rlim_max.min(16_384));
                libc::setrlimit(libc::RLIMIT_NOFILE, &limit);
            }
        }
    });
}

/// A pipe of which we hold both ends, each set to send SIGKILL to the run's process group
/// when the other closes. However we die, the kernel closes one end first and ends the run.
struct DeadMansSwitch(PipeReader, PipeWriter);

impl DeadMansSwitch {
    fn new() -> io::Result<Self> {
        const F_SETSIG: c_int = 10;
        let (reader, writer) = io::pipe()?;
        let switch = Self(reader, writer);
        for end in switch.ends() {
            // SAFETY: takes no pointer.
            unsafe { libc::fcntl(end, F_SETSIG, libc::SIGKILL) };
            set_status_flags(end, libc::O_ASYNC)?;
        }
        Ok(switch)
    }

    fn ends(&self) -> [RawFd; 2] {
        [self.0.as_raw_fd(), self.1.as_raw_fd()]
    }
}

fn process_descriptor(pid: pid_t) -> io::Result<OwnedFd> {
    // SAFETY: takes no pointer, and a descriptor that it returns is new and ours alone.
    unsafe {
        Ok(OwnedFd::from_raw_fd(checked(libc::syscall(libc::SYS_pidfd_open, pid, 0))? as RawFd))
    }
}

/// A system call's result. Allocates nothing, so it is safe in a child that shares our memory.
fn checked(result: impl Into<c_long>) -> io::Result<c_long> {
    match result.into() {
        -1 => Err(io::Error::last_os_error()),
        value => Ok(value),
    }
}
