//! The system calls that take a new process's rights away, as data. Our own child makes them, and
//! so does a forked Python, so the two are confined alike.

use std::ffi::CStr;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};

use libc::{c_int, c_long};

use super::checked;
use super::private_tmp::{NAMESPACES, PrivateTmp};
use super::sandbox::Sandbox;
use crate::system::process::platform::kernel_limits;
use crate::system::process::{Guard, Job};

const MOST_OPEN_FILES: u64 = 256;

pub struct Call {
    pub number: c_long,
    /// Those that are left out are 0.
    pub words: Vec<Word>,
    pub may_fail: bool,
}

pub enum Word {
    Number(c_long),
    /// Passed by their address. The kernel only reads them.
    Bytes(Vec<u8>),
    Descriptor(RawFd),
}

impl Call {
    pub fn new(number: c_long, words: impl Into<Vec<Word>>) -> Self {
        Self { number, words: words.into(), may_fail: false }
    }

    /// Allocates nothing, so it is safe in a child that shares our memory.
    pub fn make(&self) -> io::Result<()> {
        let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(|at| match self.words.get(at) {
            None => 0,
            Some(Word::Number(number)) => *number,
            Some(Word::Bytes(bytes)) => bytes.as_ptr() as c_long,
            Some(Word::Descriptor(fd)) => c_long::from(*fd),
        });
        // SAFETY: the calls of this file only read their bytes, which have the size that each wants.
        let result = checked(unsafe { libc::syscall(self.number, a, b, c, d, e) });
        result.map(drop).or_else(|error| if self.may_fail { Ok(()) } else { Err(error) })
    }
}

fn number(value: impl Into<c_long>) -> Word {
    Word::Number(value.into())
}

/// All but the filter, in order.
pub fn calls(job: &Job, folder: &CStr, sandbox: Option<&Sandbox>) -> Vec<Call> {
    let mut calls = sandbox.and_then(|it| it.private_tmp.as_ref()).map_or(Vec::new(), joining);
    calls.extend([
        // Orphans stay in the process tree, where they are counted, until the program ends.
        Call { may_fail: true, ..switch_on(libc::PR_SET_CHILD_SUBREAPER) },
        Call::new(libc::SYS_chdir, [Word::Bytes(folder.to_bytes_with_nul().into())]),
    ]);
    calls.extend(kernel_limits(&job.limits).map(|(resource, most)| lower_limit(resource, most)));
    if let &Guard::User { uid, gid } = job.guard {
        let tasks = job.limits.tasks as u64 * 8;
        // libc's wrappers for these would signal the threads of the parent.
        calls.extend([
            lower_limit(libc::RLIMIT_NPROC as _, [tasks; 2]),
            Call::new(libc::SYS_setgroups, []),
            Call::new(libc::SYS_setresgid, [gid; 3].map(number)),
            Call::new(libc::SYS_setresuid, [uid; 3].map(number)),
        ]);
    }
    if job.watch_reads || !matches!(job.guard, Guard::None) {
        calls.push(no_new_privileges());
    }
    if let Some(Sandbox { ruleset, .. }) = sandbox {
        // The header of version 3, then no capabilities. Root does not get them back at `execve`.
        let header = [0x2008_0522, 0].map(u32::to_ne_bytes).concat();
        calls.extend([
            Call::new(libc::SYS_capset, [header, vec![0; 24]].map(Word::Bytes)),
            on_descriptor(libc::SYS_landlock_restrict_self, ruleset, 0),
        ]);
    }
    calls
}

pub fn joining(private_tmp: &PrivateTmp) -> Vec<Call> {
    let namespaces = private_tmp.namespaces.iter().zip(NAMESPACES);
    namespaces.map(|(fd, kind)| on_descriptor(libc::SYS_setns, fd, kind)).collect()
}

pub fn on_descriptor(call: c_long, fd: &OwnedFd, word: c_int) -> Call {
    Call::new(call, [Word::Descriptor(fd.as_raw_fd()), number(word)])
}

pub fn no_new_privileges() -> Call {
    switch_on(libc::PR_SET_NO_NEW_PRIVS)
}

pub fn few_open_files() -> Call {
    lower_limit(libc::RLIMIT_NOFILE as _, [MOST_OPEN_FILES; 2])
}

fn switch_on(option: c_int) -> Call {
    Call::new(libc::SYS_prctl, [option, 1].map(number))
}

/// It fails only if the limit is lower already.
fn lower_limit(resource: c_int, soft_and_hard: [u64; 2]) -> Call {
    let limit = Word::Bytes(soft_and_hard.map(u64::to_ne_bytes).concat());
    Call { may_fail: true, ..Call::new(libc::SYS_prlimit64, [number(0), number(resource), limit]) }
}
