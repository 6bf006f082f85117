//! A program and its descendants, as `/proc` shows them. See proc(5) for the fields.

use std::fs;
use std::path::Path;
use std::sync::{LazyLock, OnceLock};
use std::time::Duration;

use libc::{c_long, c_ulong, pid_t};

use crate::system::process::platform::Usage;

/// Children from before we began, such as a shell's `>(tee log)`. They are not ours to end.
static INHERITED: OnceLock<Vec<pid_t>> = OnceLock::new();

pub fn adopt_orphans() {
    INHERITED.get_or_init(|| {
        // SAFETY: neither takes a pointer. If SIGCHLD came to us ignored, no status would be kept.
        unsafe {
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as c_ulong);
            libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        }
        own_children()
    });
}

/// Orphans go to the first thread. Every run has a session of its own, so a process in
/// our session is not from a run.
pub fn adopted_children() -> Vec<pid_t> {
    let inherited = INHERITED.get().map_or(&[][..], Vec::as_slice);
    let mut children = own_children();
    // SAFETY: takes no pointer.
    children.retain(|&pid| {
        !inherited.contains(&pid) && unsafe { libc::getsid(pid) != libc::getsid(0) }
    });
    children
}

fn own_children() -> Vec<pid_t> {
    let us = std::process::id() as pid_t;
    children(us, &[us])
}

fn numbered_entries(folder: &str) -> Vec<pid_t> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let numbers = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    numbers.collect()
}

/// Empty if the process has gone. A process's name may hold any bytes.
fn read(path: String) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

fn children(pid: pid_t, threads: &[pid_t]) -> Vec<pid_t> {
    static LISTED: LazyLock<bool> =
        LazyLock::new(|| Path::new("/proc/thread-self/children").exists());
    if !*LISTED {
        let mut everyone = numbered_entries("/proc");
        everyone.retain(|&other| Member::read(other).is_some_and(|found| found.parent == pid));
        return everyone;
    }
    let lists = threads.iter().map(|id| read(format!("/proc/{pid}/task/{id}/children")));
    let lists: Vec<String> = lists.collect();
    let numbers = lists.iter().flat_map(|list| list.split_whitespace());
    numbers.flat_map(str::parse).collect()
}

struct Member {
    pid: pid_t,
    parent: pid_t,
    threads: Vec<pid_t>,
    cpu_ticks: u64,
    resident_pages: u64,
}

impl Member {
    fn read(pid: pid_t) -> Option<Self> {
        let stat = read(format!("/proc/{pid}/stat"));
        let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let threads = match field(20)? {
            1 => vec![pid],
            _ => numbered_entries(&format!("/proc/{pid}/task")),
        };
        // When the first thread has ended, only the others show the memory.
        let through_thread = || {
            let statm = read(format!("/proc/{pid}/task/{}/statm", threads.last()?));
            statm.split_whitespace().nth(1)?.parse().ok()
        };
        Some(Self {
            pid,
            parent: field(4)? as pid_t,
            cpu_ticks: (14..=17).filter_map(field).sum(),
            resident_pages: field(24)
                .filter(|&pages| pages > 0)
                .or_else(through_thread)
                .unwrap_or(0),
            threads,
        })
    }

    /// Its share of the pages that it has in common with others.
    fn proportional_bytes(&self) -> Option<u64> {
        let rollup = read(format!("/proc/{}/smaps_rollup", self.pid));
        let kibibytes = rollup.split_once("\nPss:")?.1.split_whitespace().next()?;
        Some(kibibytes.parse::<u64>().ok()? * 1024)
    }
}

fn members(root: pid_t) -> Vec<Member> {
    let (mut found, mut unvisited) = (Vec::new(), vec![root]);
    while let Some(pid) = unvisited.pop() {
        if let Some(member) = Member::read(pid) {
            unvisited.extend(children(pid, &member.threads));
            found.push(member);
        }
    }
    found
}

pub fn task_count(root: pid_t) -> usize {
    members(root).iter().map(|member| member.threads.len()).sum()
}

pub(in crate::system::process::platform) fn usage(
    root: pid_t,
    is_alone: bool,
    memory_limit: u64,
) -> Usage {
    // SAFETY: takes no pointer.
    let [page, ticks_per_second] =
        [libc::_SC_PAGESIZE, libc::_SC_CLK_TCK].map(|name| unsafe { libc::sysconf(name) } as u64);
    let members = if is_alone { Vec::from_iter(Member::read(root)) } else { members(root) };
    let resident = |member: &Member| member.resident_pages * page;
    let mut memory = members.iter().map(resident).sum();
    // The quick sum counts pages twice after a fork. The slow one is taken when it matters.
    if memory > memory_limit && members.len() > 1 {
        let share = |member: &Member| member.proportional_bytes().unwrap_or(resident(member));
        memory = members.iter().map(share).sum();
    }
    let ticks: u64 = members.iter().map(|member| member.cpu_ticks).sum();
    Usage {
        cpu: Duration::from_millis(ticks * 1000 / ticks_per_second),
        memory,
        tasks: members.iter().map(|member| member.threads.len()).sum(),
    }
}

/// How long the run has waited for a processor, and whether the machine is busy.
pub fn waiting(root: pid_t) -> (Duration, bool) {
    let mut kept_waiting = Duration::ZERO;
    for Member { pid, threads, .. } in members(root) {
        for id in threads {
            let schedstat = read(format!("/proc/{pid}/task/{id}/schedstat"));
            let nanos = schedstat.split(' ').nth(1).and_then(|n| n.parse().ok());
            kept_waiting = kept_waiting.max(Duration::from_nanos(nanos.unwrap_or(0)));
        }
    }
    let loadavg = read("/proc/loadavg".into());
    let runnable = loadavg.split([' ', '/']).nth(3).and_then(|n| n.parse().ok());
    // One of the runnable threads is this one.
    let crowded = runnable.is_some_and(|count: usize| count > crate::common::parallel::cores() + 1);
    (kept_waiting, crowded)
}

/// The system call in which the first thread is blocked.
pub fn current_call(pid: pid_t) -> Option<c_long> {
    read(format!("/proc/{pid}/syscall")).split(' ').next()?.parse().ok()
}
