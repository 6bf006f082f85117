//! The system calls that a sandboxed program may make, as a seccomp program.
//!
//! It is a list of what is allowed: anything else, a call newer than this file included,
//! fails with ENOSYS, which libraries take as a sign to use an older way.

use std::io;
use std::os::fd::RawFd;
use std::sync::OnceLock;

use libc::*;

use super::bpf::Program;
use super::checked;
use crate::system::process::{Guard, Job};

/// AUDIT_ARCH_* from linux/audit.h.
pub const ARCHITECTURE: Option<u32> = if cfg!(target_arch = "x86_64") {
    Some(0xC000_003E)
} else if cfg!(target_arch = "aarch64") {
    Some(0xC000_00B7)
} else {
    None
};

pub const READS: &[c_long] = &[SYS_read, SYS_readv];
/// Each names its target in the first argument.
pub const SIGNALS: &[c_long] =
    &[SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo];

/// These act on the caller, on descriptors that it has, or on paths that Landlock judges.
#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_close, SYS_close_range, SYS_lseek, SYS_dup, SYS_dup3, SYS_pipe2, SYS_ftruncate, SYS_fsync,
    SYS_fdatasync, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_getdents64,
    SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask,
    SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_mknodat, SYS_flock,
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore,
    SYS_futex, SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_membarrier,
    SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_restart_syscall,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending, SYS_rt_sigsuspend,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_signalfd4, SYS_eventfd2,
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday,
    SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime, SYS_timer_gettime,
    SYS_timer_delete, SYS_timerfd_create, SYS_timerfd_settime, SYS_times, SYS_getrusage,
    SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_getpgid, SYS_getsid, SYS_capget,
    SYS_setresuid, SYS_setresgid, SYS_uname, SYS_sysinfo, SYS_getrandom, SYS_getcpu,
    SYS_getpriority, SYS_sched_yield, SYS_sched_getaffinity, SYS_sched_getparam,
    SYS_sched_getscheduler, SYS_sched_get_priority_max, SYS_sched_get_priority_min,
    SYS_sendto, SYS_recvfrom, SYS_recvmsg, SYS_shutdown, SYS_getsockname, SYS_getsockopt,
];

/// Landlock does not judge these. They report success and do nothing, so that copying a
/// file or linking a program still works.
const PRETENDED: &[c_long] = &[SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat];

/// Older calls, which differ from one processor to another.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
mod legacy {
    use libc::*;
    pub const HARMLESS: &[c_long] = &[
        SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_mkdir,
        SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat, SYS_link, SYS_symlink, SYS_pipe, SYS_dup2,
        SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_alarm, SYS_pause, SYS_time,
        SYS_getpgrp, SYS_getrlimit, SYS_setrlimit, SYS_arch_prctl, SYS_fadvise64, SYS_sendfile,
    ];
    pub const PRETENDED: &[c_long] = &[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes];
    pub const OPEN: &[c_long] = &[SYS_open];
    pub const STARTS: &[c_long] = &[SYS_fork, SYS_vfork];
    pub const WAITS: &[c_long] = &[SYS_poll, SYS_select, SYS_epoll_wait];
}

#[cfg(not(target_arch = "x86_64"))]
mod legacy {
    /// `renameat`, `sendfile`, `getrlimit`, `setrlimit` and `fadvise64`, as asm-generic/unistd.h
    /// numbers them for Arm64. The libc crate does not name them all there.
    pub const HARMLESS: &[libc::c_long] = &[38, 71, 163, 164, 223];
    pub const OPEN: &[libc::c_long] = &[];
    pub use self::{OPEN as PRETENDED, OPEN as STARTS, OPEN as WAITS};
}

const ALLOW: u32 = SECCOMP_RET_ALLOW;
const ASK: u32 = SECCOMP_RET_USER_NOTIF;
const PRETEND: u32 = SECCOMP_RET_ERRNO;
const REFUSE: u32 = SECCOMP_RET_ERRNO | EPERM as u32;
const UNKNOWN: u32 = SECCOMP_RET_ERRNO | ENOSYS as u32;
const WHOLE: u32 = u32::MAX;

pub fn waits_for_events(call: c_long) -> bool {
    [SYS_epoll_pwait, SYS_ppoll, SYS_pselect6].contains(&call) || legacy::WAITS.contains(&call)
}

/// Asks about reads of standard input, and forbids nothing.
pub fn watching() -> Vec<sock_filter> {
    let mut program = Program::default();
    program.by_argument(READS, (0, WHOLE), &[0], ASK, ALLOW);
    program.finish(ALLOW, ALLOW)
}

/// Waiting for our consent can be interrupted by a signal, and `dash` gives up on a `fork`
/// that is. So we are not asked about a shell's starts, and its tasks are bounded by sampling.
pub fn sandbox(job: &Job) -> Option<&'static [sock_filter]> {
    static MADE: [OnceLock<Vec<sock_filter>>; 4] = [const { OnceLock::new() }; 4];
    let &Guard::Sandbox { is_shell, .. } = job.guard else { return None };
    let made = &MADE[usize::from(job.watch_reads) * 2 + usize::from(is_shell)];
    Some(made.get_or_init(|| assemble(job.watch_reads, !is_shell)))
}

fn assemble(watch_reads: bool, ask_about_starts: bool) -> Vec<sock_filter> {
    let mut program = Program::default();
    if watch_reads {
        program.by_argument(READS, (0, WHOLE), &[0], ASK, ALLOW);
    }
    program.always(HARMLESS, ALLOW);
    program.always(legacy::HARMLESS, ALLOW);
    // Before its third version, Landlock lets a read-only open truncate.
    let truncating = [O_RDONLY | O_TRUNC, O_ACCMODE | O_TRUNC].map(|flags| flags as u32);
    let mode = (O_ACCMODE | O_TRUNC) as u32;
    program.by_argument(&[SYS_openat], (2, mode), &truncating, REFUSE, ALLOW);
    program.by_argument(legacy::OPEN, (1, mode), &truncating, REFUSE, ALLOW);
    program.always(PRETENDED, PRETEND);
    program.always(legacy::PRETENDED, PRETEND);
    // As on a file system without extended attributes, which copying functions expect.
    let attributes =
        [SYS_listxattr, SYS_llistxattr, SYS_flistxattr, SYS_getxattr, SYS_lgetxattr, SYS_fgetxattr];
    program.always(&attributes, SECCOMP_RET_ERRNO | EOPNOTSUPP as u32);
    program.always(SIGNALS, ASK);

    // No new namespace, and no way out of the process tree whose use is counted.
    let start = if ask_about_starts { ASK } else { ALLOW };
    let namespaces = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET;
    let escapes = namespaces | CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP | CLONE_PARENT;
    program.by_argument(&[SYS_clone], (0, escapes as u32), &[0], start, REFUSE);
    program.always(legacy::STARTS, start);
    program.by_argument(&[SYS_unshare], (0, WHOLE), &[CLONE_FILES as u32], ALLOW, REFUSE);
    program.always(&[SYS_setsid, SYS_setpgid, SYS_socket, SYS_ptrace], REFUSE);
    let about_self = [SYS_prlimit64, SYS_sched_setaffinity];
    program.by_argument(&about_self, (0, WHOLE), &[0], ALLOW, REFUSE);
    let names = [PR_SET_NAME, PR_GET_NAME].map(|option| option as u32);
    program.by_argument(&[SYS_prctl], (0, WHOLE), &names, ALLOW, REFUSE);

    // A connected pair reaches only its other end. A datagram pair could send elsewhere.
    let connected = [SOCK_STREAM, SOCK_SEQPACKET].map(|kind| kind as u32);
    program.by_argument(&[SYS_socketpair], (1, 0xF), &connected, ALLOW, REFUSE);
    // Left out: setting a descriptor's owner, which would signal it, and a file's attributes.
    let controls =
        [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK, F_SETLKW];
    program.by_argument(&[SYS_fcntl], (1, WHOLE), &controls.map(|it| it as u32), ALLOW, REFUSE);
    let queries = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|it| it as u32);
    program.by_argument(
        &[SYS_ioctl],
        (1, WHOLE),
        &queries,
        ALLOW,
        SECCOMP_RET_ERRNO | ENOTTY as u32,
    );
    program.finish(UNKNOWN, SECCOMP_RET_KILL_PROCESS)
}

/// The second, from Linux 5.19, keeps signals from interrupting a call that we hold.
pub fn flags() -> c_ulong {
    let both = SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV;
    // SAFETY: the pointer is null. The kernel finds that only after it has accepted the flags.
    let tried = checked(unsafe { syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, both, 0_usize) });
    let is_known = tried.is_err_and(|it| it.raw_os_error() == Some(EFAULT));
    if is_known { both } else { SECCOMP_FILTER_FLAG_NEW_LISTENER }
}

/// Puts the caller under `program`, and returns the descriptor on which it asks.
pub fn install(program: &[sock_filter]) -> io::Result<RawFd> {
    let whole = sock_fprog { len: program.len() as u16, filter: program.as_ptr().cast_mut() };
    // SAFETY: the kernel only reads the program, which is live for the call.
    Ok(checked(unsafe { syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags(), &whole) })? as RawFd)
}
