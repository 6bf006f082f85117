//! The Unix side: one thread feeds, reads and samples a program until it ends.

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod os;
mod pipes;
mod registry;

use std::fs::{
    Permissions, {self},
};
use std::io::{
    PipeReader, {self},
};
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;
use std::time::{Duration, Instant};
use std::{mem, thread};

use libc::{c_int, pid_t};
pub use os::{CAN_WATCH_READS, landlock_version, sandbox_layers, unprivileged_user};
pub use registry::stop_everything;
use walkdir::WalkDir;
use walkdir::os::unix::MetadataExt;

use self::pipes::{Pipes, poll, waiting_for};
use super::clock::Clock;
use super::{Guard, Job, SAMPLE_EVERY};
use crate::model::observation::{Crash, End, Limit, Limits, Load, Observation};

/// How long a program that is out of time gets to flush what it has printed.
const LAST_WORDS: Duration = Duration::from_millis(500);
const MOST_SCRATCH_FILES: usize = 4096;

/// What a run and its descendants are using now.
#[derive(Default)]
struct Usage {
    cpu: Duration,
    memory: u64,
    tasks: usize,
}

/// The status and the usage that wait4(2) gives.
type Ending = (c_int, libc::rusage);

pub fn run(job: &Job, folder: Option<&Path>) -> io::Result<Observation> {
    let (mut pipes, stdio) = Pipes::new(job)?;
    let mut child = registry::enrol(|| os::Child::spawn(job, folder, stdio))?;
    let pid = child.pid;
    let mut peak = Usage::default();
    let stopped = supervise(job, folder, &mut child, &mut pipes, &mut peak);
    // The leader is not yet reaped, so its number cannot have gone to another process.
    signal(-pid, libc::SIGKILL);
    let reaped = child.reap();
    registry::unlist(pid);
    if !child.is_all_gone() {
        registry::end_leftovers();
    }
    let (stopped, (status, usage)) = (stopped?, reaped?);
    peak.include(&usage);
    let stopped = stopped.or_else(|| fills_disk(job, folder).then_some(Limit::Disk));
    let end = stopped.map_or_else(|| end_of(ExitStatus::from_raw(status)), End::Stopped);
    let mut run = pipes.finish(end, peak.cpu, peak.memory);
    if let Some(root) = folder.map(Into::into).or_else(|| child.private_folder()) {
        super::written::collect(job, &root, &mut run);
    }
    Ok(run)
}

/// Returns when the program has ended, or with the limit that it has passed.
fn supervise(
    job: &Job,
    folder: Option<&Path>,
    child: &mut os::Child,
    pipes: &mut Pipes,
    peak: &mut Usage,
) -> io::Result<Option<Limit>> {
    let limits = &job.limits;
    let ended = child.exit_event()?;
    let mut clock = Clock::start(limits.wall);
    let mut next_sample = Instant::now() + SAMPLE_EVERY;
    loop {
        let [input, output, errors] = pipes.interests();
        let requests = waiting_for(child.requests(), libc::POLLIN);
        let end = waiting_for(Some(ended.as_raw_fd()), libc::POLLIN);
        let mut events = [end, requests, input, output, errors];
        poll(&mut events, next_sample.saturating_duration_since(Instant::now()))?;
        if clock.is_spoilt() {
            return Ok(Some(Limit::Wall(Load::Paused)));
        }
        if events[0].revents != 0 {
            return Ok(None);
        }
        if events[1].revents != 0 {
            child.answer_request(events[1].revents, || pipes.type_next_line());
        }
        pipes.pump();
        if pipes.is_flooded() {
            return Ok(Some(Limit::Output));
        }
        if Instant::now() < next_sample {
            continue;
        }
        let usage = child.usage(limits);
        peak.cpu = peak.cpu.max(usage.cpu);
        peak.memory = peak.memory.max(usage.memory);
        if usage.memory > limits.memory {
            return Ok(Some(Limit::Memory));
        }
        if matches!(job.guard, Guard::Sandbox { .. }) && usage.tasks > limits.tasks {
            return Ok(Some(Limit::Tasks));
        }
        if fills_disk(job, folder) {
            return Ok(Some(Limit::Disk));
        }
        let by_the_clock = || clock.has_run_out(|| child.waiting()).map(Limit::Wall);
        if let Some(limit) = (usage.cpu > limits.cpu).then_some(Limit::Cpu).or_else(by_the_clock) {
            // Programs that we built flush their output on this signal.
            signal(child.pid, libc::SIGXCPU);
            child.stop_answering();
            poll(&mut [end], LAST_WORDS)?;
            return Ok(Some(limit));
        }
        if job.watch_reads && child.is_waiting_for_events() {
            pipes.type_next_line();
        }
        next_sample = Instant::now() + SAMPLE_EVERY;
    }
}

/// A private folder has a size of its own. An ordinary one has to be measured.
fn fills_disk(job: &Job, folder: Option<&Path>) -> bool {
    let Some(folder) = folder.filter(|_| !matches!(job.guard, Guard::None)) else {
        return false;
    };
    let mut used = 0;
    for (count, entry) in WalkDir::new(folder).into_iter().enumerate() {
        match entry.and_then(|entry| entry.metadata()) {
            Ok(found) => used += found.blocks() * 512,
            Err(error)
                if error.io_error().map(io::Error::kind) == Some(io::ErrorKind::NotFound) => {}
            // What cannot be measured could hide any amount.
            Err(_) => return true,
        }
        if used > job.limits.disk || count > MOST_SCRATCH_FILES {
            return true;
        }
    }
    false
}

fn reap(pid: pid_t) -> io::Result<Ending> {
    // SAFETY: these are plain integers, for which zero is valid.
    let (mut status, mut usage): Ending = unsafe { mem::zeroed() };
    // SAFETY: both pointers are to live locals.
    retried(|| unsafe { libc::wait4(pid, &mut status, 0, &mut usage) })?;
    Ok((status, usage))
}

impl Usage {
    fn include(&mut self, theirs: &libc::rusage) {
        // SAFETY: `rusage` is plain integers, for which zero is valid.
        let mut ours: libc::rusage = unsafe { mem::zeroed() };
        // SAFETY: the pointer is to a live local.
        unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut ours) };
        let time = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
        self.cpu = self.cpu.max(time(theirs.ru_utime) + time(theirs.ru_stime));
        // A child starts with our own high-water mark, so only a higher one is its own.
        if theirs.ru_maxrss > ours.ru_maxrss {
            self.memory = self.memory.max(theirs.ru_maxrss as u64 * os::MAXRSS_UNIT);
        }
    }
}

fn end_of(status: ExitStatus) -> End {
    match status.signal() {
        Some(libc::SIGXCPU) => End::Stopped(Limit::Cpu),
        Some(libc::SIGXFSZ) => End::Stopped(Limit::Disk),
        Some(signal) => End::Crashed(crash_by(signal)),
        None => End::Exited(status.code().unwrap_or_default()),
    }
}

fn crash_by(signal: c_int) -> Crash {
    match signal {
        libc::SIGSEGV | libc::SIGBUS => Crash::BadMemoryAccess,
        libc::SIGFPE => Crash::Arithmetic,
        libc::SIGABRT => Crash::Aborted,
        libc::SIGILL | libc::SIGTRAP => Crash::IllegalInstruction,
        other => Crash::Signal(other),
    }
}

/// A shell exits with 128+N when signal N killed its command.
pub fn shell_reported_crash(code: i32) -> Option<Crash> {
    (129..160).contains(&code).then(|| crash_by(code - 128))
}

pub fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(mode))
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    set_mode(path, 0o755)
}

/// The soft and hard limits that the kernel keeps by itself, should we be slow or gone.
fn kernel_limits(limits: &Limits) -> [(c_int, [u64; 2]); 4] {
    let cpu = limits.cpu.as_secs() + 1;
    let mut allowed = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the pointer is to a live local.
    unsafe { libc::getrlimit(libc::RLIMIT_STACK, &mut allowed) };
    let stack = Limits::stack_within(limits.memory).min(allowed.rlim_max);
    [
        (libc::RLIMIT_CORE as _, [0, 0]),
        (libc::RLIMIT_CPU as _, [cpu, cpu + 1]),
        (libc::RLIMIT_FSIZE as _, [limits.disk; 2]),
        (libc::RLIMIT_STACK as _, [stack; 2]),
    ]
}

/// A descriptor that becomes readable when `pid` ends, where the kernel has none to give.
fn exit_event_by_thread(pid: pid_t) -> io::Result<OwnedFd> {
    let (reader, writer): (PipeReader, _) = io::pipe()?;
    thread::Builder::new().spawn(move || {
        // SAFETY: zero is a valid `siginfo_t`, and the pointer is to a live temporary.
        let _ = retried(|| unsafe {
            let options = libc::WEXITED | libc::WNOWAIT;
            libc::waitid(libc::P_PID, pid as libc::id_t, &mut mem::zeroed(), options)
        });
        drop(writer);
    })?;
    Ok(reader.into())
}

fn signal(target: pid_t, signal: c_int) {
    // SAFETY: takes no pointer. Callers name only children that they have not reaped.
    unsafe { libc::kill(target, signal) };
}

fn set_status_flags(fd: RawFd, flags: c_int) -> io::Result<()> {
    // SAFETY: takes no pointer.
    retried(|| unsafe { libc::fcntl(fd, libc::F_SETFL, flags) }).map(drop)
}

fn retried(mut call: impl FnMut() -> c_int) -> io::Result<c_int> {
    loop {
        match call() {
            -1 if io::Error::last_os_error().kind() == io::ErrorKind::Interrupted => {}
            -1 => return Err(io::Error::last_os_error()),
            result => return Ok(result),
        }
    }
}

pub fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| found.is_file() && found.permissions().mode() & 0o111 != 0)
}

pub fn folder_state(path: &Path) -> super::scratch::FolderState {
    use std::os::unix::fs::MetadataExt;
    let found = fs::symlink_metadata(path).ok()?;
    Some([found.mode().into(), found.uid().into(), found.ctime() as u64, found.ctime_nsec() as u64])
}
