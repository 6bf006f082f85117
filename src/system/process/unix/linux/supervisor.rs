//! Answers the system calls that a filter cannot judge alone. See seccomp_unotify(2).
//! Only arguments held in registers are looked at, which a program cannot change meanwhile.

use std::mem;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};

use libc::{c_long, pid_t};

use super::{filter, process_tree};

/// Starts in one run, however short-lived each is.
const MOST_STARTS: usize = 20_000;

pub struct Supervisor {
    listener: OwnedFd,
    group: pid_t,
    most_tasks: usize,
    /// Never too low: it goes up at each start, and down only by counting.
    tasks: usize,
    starts: usize,
    /// Whether any of them was of a process, and not of a thread.
    pub has_forked: bool,
}

impl Supervisor {
    pub fn new(listener: OwnedFd, group: pid_t, most_tasks: usize) -> Self {
        Self { listener, group, most_tasks, tasks: 1, starts: 0, has_forked: false }
    }

    pub fn listener(&self) -> RawFd {
        self.listener.as_raw_fd()
    }

    pub fn answer(&mut self, on_read: impl FnOnce()) {
        // SAFETY: the kernel wants the struct zeroed, and fills it through a live pointer.
        let request = unsafe {
            let mut request: libc::seccomp_notif = mem::zeroed();
            if libc::ioctl(self.listener(), libc::SECCOMP_IOCTL_NOTIF_RECV, &mut request) != 0 {
                return;
            }
            request
        };
        let call = c_long::from(request.data.nr);
        let refusal = if filter::READS.contains(&call) {
            on_read();
            None
        } else if filter::SIGNALS.contains(&call) {
            (!self.is_in_run(request.data.args[0] as pid_t)).then_some(libc::EPERM)
        } else {
            let is_thread = request.data.args[0] & libc::CLONE_THREAD as u64 != 0;
            self.has_forked |= call != libc::SYS_clone || !is_thread;
            (!self.has_room_for_a_task()).then_some(libc::EAGAIN)
        };
        let go_on = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32;
        let mut response = libc::seccomp_notif_resp {
            id: request.id,
            val: 0,
            error: -refusal.unwrap_or(0),
            flags: if refusal.is_none() { go_on } else { 0 },
        };
        // SAFETY: the pointer is to a live local. It fails only if the caller has gone.
        unsafe { libc::ioctl(self.listener(), libc::SECCOMP_IOCTL_NOTIF_SEND, &mut response) };
    }

    /// A sandboxed process cannot leave its group, and no other can join it.
    fn is_in_run(&self, target: pid_t) -> bool {
        // SAFETY: takes no pointer.
        target == 0
            || target == -self.group
            || (target > 0 && unsafe { libc::getpgid(target) } == self.group)
    }

    fn has_room_for_a_task(&mut self) -> bool {
        if self.tasks >= self.most_tasks {
            self.tasks = process_tree::task_count(self.group);
        }
        self.starts += 1;
        // A little is held back for starts that were allowed but are not yet to be seen.
        let room = self.tasks + 2 < self.most_tasks && self.starts <= MOST_STARTS;
        self.tasks = if room { self.tasks + 1 } else { self.most_tasks };
        room
    }
}
