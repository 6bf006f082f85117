//! Starts a program the way `posix_spawn` does, in our own memory, with our own steps
//! before `execve`. A `fork` would copy page tables, and cost more than a small program.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::ffi::{CString, OsStr, OsString, c_void};
use std::mem::{self, MaybeUninit};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::Duration;
use std::{io, ptr, thread};

use libc::{c_char, c_int, pid_t};
use walkdir::WalkDir;

use super::confine::{self, Call};
use super::sandbox::Sandbox;
use super::{checked, filter};
use crate::system::process::platform::retried;
use crate::system::process::{Guard, Job, PRIVATE_FOLDER};

const STACK_BYTES: usize = 64 * 1024;

pub struct Started {
    pub pid: pid_t,
    /// On which its filter asks for our consent.
    pub listener: Option<OwnedFd>,
}

/// All that the child needs, made beforehand because it may not allocate.
struct Plan<'a> {
    argv: &'a [*const c_char],
    envp: &'a [*const c_char],
    stdio: [RawFd; 3],
    switch: [RawFd; 2],
    confining: Vec<Call>,
    filter: Option<&'a [libc::sock_filter]>,
    /// It has to wait until our descriptors are closed.
    last: Option<Call>,
    /// Set by the child, which shares our descriptors until it has made this.
    listener: Option<RawFd>,
}

pub fn start(
    job: &Job,
    variables: BTreeMap<OsString, OsString>,
    folder: Option<&Path>,
    sandbox: Option<&Sandbox>,
    stdio: &[OwnedFd; 3],
    switch: [RawFd; 2],
) -> io::Result<Started> {
    let root = folder.unwrap_or(Path::new(PRIVATE_FOLDER));
    let variables = variables.into_iter().map(|(name, value)| [name, value].join(OsStr::new("=")));
    let variables: Vec<CString> = variables.map(c_string).collect::<Result<_, _>>()?;
    let arguments: Vec<CString> = job.argv.iter().map(c_string).collect::<Result<_, _>>()?;
    let (argv, envp) = (null_ended(&arguments), null_ended(&variables));
    if let &Guard::User { uid, gid } = job.guard {
        for entry in WalkDir::new(root) {
            std::os::unix::fs::lchown(entry?.path(), Some(uid), Some(gid))?;
        }
    }
    let working = c_string(job.working_folder(root))?;
    let watching = job.watch_reads.then(filter::watching);
    let mut plan = Plan {
        argv: &argv,
        envp: &envp,
        stdio: stdio.each_ref().map(AsRawFd::as_raw_fd),
        switch,
        confining: confine::calls(job, &working, sandbox),
        filter: filter::sandbox(job).or(watching.as_deref()),
        last: sandbox.map(|_| confine::few_open_files()),
        listener: None,
    };
    let flags = if plan.filter.is_some() { libc::CLONE_FILES } else { 0 };
    // A program that we have just written is busy until every child that was started
    // meanwhile has closed its copy of our descriptor.
    let mut tries = 0;
    loop {
        // SAFETY: `become_program` only makes system calls, on what the plan holds.
        let started = unsafe { in_child(flags, &mut || plan.become_program().map(drop)) };
        // SAFETY: the child made this descriptor in our table, and nothing else owns it.
        let listener = plan.listener.take().map(|fd| unsafe { OwnedFd::from_raw_fd(fd) });
        match started {
            Err(error) if error.raw_os_error() == Some(libc::ETXTBSY) && tries < 1000 => {
                thread::sleep(Duration::from_millis(1));
                tries += 1;
            }
            started => return Ok(Started { pid: started?, listener }),
        }
    }
}

impl Plan<'_> {
    fn become_program(&mut self) -> io::Result<Infallible> {
        // SAFETY: these are system calls alone, with pointers into `self` or to live locals.
        unsafe {
            let group = checked(libc::setsid())? as pid_t;
            for end in self.switch {
                checked(libc::fcntl(end, libc::F_SETOWN, -group))?;
            }
            self.confining.iter().try_for_each(Call::make)?;
            if let Some(program) = self.filter {
                self.listener = Some(filter::install(program)?);
                checked(libc::unshare(libc::CLONE_FILES))?;
            }
            for (target, source) in (0..).zip(self.stdio) {
                checked(libc::dup2(source, target))?;
            }
            // Descriptors that we inherited are not the program's to have.
            libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0);
            self.last.iter().try_for_each(Call::make)?;
            for signal in [libc::SIGPIPE, libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
                libc::signal(signal, libc::SIG_DFL);
            }
            libc::pthread_sigmask(libc::SIG_SETMASK, &mem::zeroed(), ptr::null_mut());
            libc::execve(self.argv[0], self.argv.as_ptr(), self.envp.as_ptr());
        }
        Err(io::Error::last_os_error())
    }
}

/// Runs `steps` in a new process that shares our memory, while this thread waits for it to
/// call `execve` or to return.
///
/// # Safety
///
/// `steps` may not allocate, take a lock or panic: other threads go on using that memory.
pub unsafe fn in_child(
    flags: c_int,
    steps: &mut dyn FnMut() -> io::Result<()>,
) -> io::Result<pid_t> {
    struct ChildSteps<'a> {
        steps: &'a mut dyn FnMut() -> io::Result<()>,
        outcome: io::Result<()>,
    }
    extern "C" fn child(child_steps: *mut c_void) -> c_int {
        // SAFETY: it points at the `ChildSteps` below, whose thread is suspended meanwhile.
        let child_steps = unsafe { &mut *child_steps.cast::<ChildSteps>() };
        child_steps.outcome = (child_steps.steps)();
        0
    }
    let outcome = Ok(());
    let mut child_steps = ChildSteps { steps, outcome };
    let mut stack = [const { MaybeUninit::<u128>::uninit() }; STACK_BYTES / size_of::<u128>()];
    let flags = flags | libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: the stack and the child_steps outlive the child's use of them, thanks to CLONE_VFORK.
    // Signals are blocked so that none of our handlers runs in the child.
    let started = unsafe {
        let (mut all, mut before) = mem::zeroed();
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_SETMASK, &all, &mut before);
        let top = stack.as_mut_ptr_range().end.cast();
        let started = checked(libc::clone(child, top, flags, (&raw mut child_steps).cast()));
        libc::pthread_sigmask(libc::SIG_SETMASK, &before, ptr::null_mut());
        started
    };
    let pid = started? as pid_t;
    child_steps.outcome.inspect_err(|_| wait_for(pid)).map(|()| pid)
}

pub fn wait_for(pid: pid_t) {
    // SAFETY: a null status pointer is allowed.
    let _ = retried(|| unsafe { libc::waitpid(pid, ptr::null_mut(), 0) });
}

pub fn c_string(text: impl AsRef<OsStr>) -> io::Result<CString> {
    Ok(CString::new(text.as_ref().as_bytes())?)
}

fn null_ended(strings: &[CString]) -> Vec<*const c_char> {
    let pointers = strings.iter().map(|string| string.as_ptr());
    pointers.chain([ptr::null()]).collect()
}
