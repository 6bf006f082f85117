//! macOS, and any Unix but Linux: a process group, with no sandbox and no watching of reads.

use std::io;
use std::os::fd::{OwnedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use libc::{c_short, pid_t};

use super::{Ending, Usage, exit_event_by_thread, kernel_limits, reap};
use crate::model::observation::Limits;
use crate::system::process::{Job, Layer};

pub const CAN_WATCH_READS: bool = false;
pub const MAXRSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

pub struct Child {
    pub pid: pid_t,
}

impl Child {
    pub fn spawn(job: &Job, folder: Option<&Path>, stdio: [OwnedFd; 3]) -> io::Result<Self> {
        let folder = folder.ok_or(io::ErrorKind::Unsupported)?;
        let [stdin, stdout, stderr] = stdio;
        let limits = kernel_limits(&job.limits);
        let mut command = Command::new(&job.argv[0]);
        command.args(&job.argv[1..]).current_dir(job.working_folder(folder));
        command.env_clear().envs(job.environment(folder));
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        // SAFETY: the closure only makes system calls, which is allowed after a fork.
        unsafe {
            command.pre_exec(move || {
                libc::setsid();
                for (resource, [rlim_cur, rlim_max]) in limits {
                    // It fails only if the limit is lower already.
                    libc::setrlimit(resource as _, &libc::rlimit { rlim_cur, rlim_max });
                }
                Ok(())
            });
        }
        let pid = command.spawn()?.id() as pid_t;
        Ok(Self { pid })
    }

    pub(super) fn reap(&mut self) -> io::Result<Ending> {
        reap(self.pid)
    }

    pub fn exit_event(&self) -> io::Result<OwnedFd> {
        exit_event_by_thread(self.pid)
    }

    pub fn private_folder(&self) -> Option<PathBuf> {
        None
    }

    pub fn is_all_gone(&self) -> bool {
        false
    }

    pub fn requests(&self) -> Option<RawFd> {
        None
    }

    pub fn answer_request(&mut self, _events: c_short, _on_read: impl FnOnce()) {}

    pub fn stop_answering(&mut self) {}

    pub fn is_waiting_for_events(&mut self) -> bool {
        false
    }

    /// CPU time is left to the kernel's limit and to the figure reported at the end.
    pub(super) fn usage(&self, _limits: &Limits) -> Usage {
        Usage { memory: group_memory(self.pid), ..Usage::default() }
    }

    pub fn waiting(&self) -> (Duration, bool) {
        let mut last_minute = 0.0;
        // SAFETY: one value is asked for, and the pointer is to one live local.
        unsafe { libc::getloadavg(&mut last_minute, 1) };
        (Duration::ZERO, last_minute > crate::common::parallel::cores() as f64)
    }
}

#[cfg(target_os = "macos")]
fn group_memory(group: pid_t) -> u64 {
    let mut pids: [pid_t; 256] = [0; 256];
    // SAFETY: the size is that of the buffer, in bytes. Slots that are not filled stay zero.
    unsafe { libc::proc_listpgrppids(group, pids.as_mut_ptr().cast(), size_of_val(&pids) as _) };
    let footprint = |&pid: &pid_t| {
        // SAFETY: zero is valid for the struct, which is the one that this flavour fills.
        unsafe {
            let mut info: libc::rusage_info_v0 = std::mem::zeroed();
            libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V0, (&raw mut info).cast());
            info.ri_phys_footprint
        }
    };
    pids.iter().filter(|&&pid| pid > 0).map(footprint).sum()
}

/// Elsewhere, memory is judged by the peak that is reported at the end.
#[cfg(not(target_os = "macos"))]
fn group_memory(_group: pid_t) -> u64 {
    0
}

/// Only Linux hands orphans to the process that asks for them.
pub fn adopted_children() -> Vec<pid_t> {
    Vec::new()
}

pub fn sandbox_layers() -> &'static [Layer] {
    static LAYERS: LazyLock<[Layer; 1]> = LazyLock::new(|| [Layer::needs_linux()]);
    &*LAYERS
}

pub fn landlock_version() -> Option<i64> {
    None
}

pub fn unprivileged_user(_name: &str) -> Result<(u32, u32), &'static str> {
    Err("this is not Linux")
}
