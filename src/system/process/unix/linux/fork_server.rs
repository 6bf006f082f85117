//! Starts a sandboxed Python program by forking a Python that is already started.
//!
//! The server, `fork_server.py`, runs no student's code. Each child makes the calls of
//! `confine`. Whatever goes wrong before the script begins, the run is started plainly instead.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, Mutex};
use std::time::Duration;
use std::{fs, mem};

use libc::{c_int, pid_t};

use super::confine::{self, Call, Word};
use super::sandbox::Sandbox;
use super::spawn::{self, Started};
use super::{DeadMansSwitch, checked, filter, process_descriptor};
use crate::model::observation::Limits;
use crate::system::process::platform::{Ending, registry, retried, signal};
use crate::system::process::{Guard, Job, PRIVATE_FOLDER, Scratch};

const PATIENCE: Duration = Duration::from_secs(20);
/// As in `fork_server.py`.
const LARGEST_PLAN: usize = 1 << 16;
const FOR_EVER: Duration = Duration::from_secs(1 << 24);

/// Python would report an exception here and go on to its script, which nothing unconfined may.
const LOADER: &str = "\
import os
try:
    with open(os.path.join(os.path.dirname(__file__), 'server'), 'rb') as server:
        code = server.read()
    exec(code)
except BaseException:
    os._exit(1)
";
/// After so many, this machine is taken not to allow it.
const MOST_FAILURES: usize = 3;

/// The longest idle first.
static IDLE: Mutex<Vec<Server>> = Mutex::new(Vec::new());
static FAILURES: AtomicUsize = AtomicUsize::new(0);

pub struct Server {
    pid: pid_t,
    control: UnixStream,
    start: Start,
    _switch: DeadMansSwitch,
}

/// All that decides how Python starts.
#[derive(PartialEq)]
struct Start {
    command: Vec<OsString>,
    variables: BTreeMap<OsString, OsString>,
    memory: u64,
}

/// `None` if the job has to be started plainly. Nothing of it has run then.
pub fn start(
    job: &Job,
    sandbox: &Sandbox,
    stdio: &[OwnedFd; 3],
    switch: [RawFd; 2],
) -> Option<(Started, Server)> {
    let private = Path::new(PRIVATE_FOLDER);
    let is_fit =
        job.may_fork && sandbox.private_tmp.is_some() && FAILURES.load(Relaxed) < MOST_FAILURES;
    // The server is not confined, so its script must not be there for it to run.
    (is_fit && !private.exists()).then_some(())?;
    let is_read_later = |name: &OsString| {
        let names = ["HOME", "PYTHONPATH", "LD_PRELOAD", "_STDBUF_O"];
        names.iter().any(|it| name == it) || name.as_bytes().starts_with(b"DIFFTESTER_")
    };
    let (later, variables): (BTreeMap<_, _>, _) =
        job.environment(private).into_iter().partition(|(name, _)| is_read_later(name));
    let path = later.get(OsStr::new("PYTHONPATH")).filter(|it| !it.as_bytes().contains(&b':'))?;
    let (command, arguments) = job.argv.split_at_checked(2)?;
    let mut plan: Vec<Vec<u8>> =
        arguments.iter().map(|it| [b"a", it.as_bytes()].concat()).collect();
    plan.extend(
        later.iter().map(|(name, it)| [b"e", name.as_bytes(), b"=", it.as_bytes()].concat()),
    );
    let size: usize = plan.iter().map(Vec::len).sum();
    (size < LARGEST_PLAN / 2 && !plan.iter().any(|it| it.contains(&0))).then_some(())?;

    let start = Start { command: command.into(), variables, memory: job.limits.memory };
    let forked = Server::for_this(start, path)
        .and_then(|mut server| Ok((server.fork(job, sandbox, plan, stdio, switch)?, server)));
    FAILURES.fetch_add(forked.is_err().into(), Relaxed);
    forked.ok()
}

impl Server {
    fn for_this(start: Start, path: &OsString) -> io::Result<Self> {
        static FOLDER: LazyLock<Option<Scratch>> = LazyLock::new(|| {
            let folder = Scratch::new().ok()?;
            let write = |name, text| fs::write(folder.path().join(name), text).ok();
            write("sitecustomize.py", LOADER)?;
            write("server", include_str!("fork_server.py")).map(|()| folder)
        });
        if let Ok(mut idle) = IDLE.lock()
            && let Some(at) = idle.iter().rposition(|it| it.start == start)
        {
            return Ok(idle.remove(at));
        }
        let folder = FOLDER.as_ref().ok_or(io::ErrorKind::NotFound)?.path();
        let mut variables = start.variables.clone();
        variables.extend(["HOME", "PYTHONPATH"].map(|name| (name.into(), folder.into())));
        variables.insert("REAL_SITE_FOLDER".into(), path.clone());
        // Or else each child would look the same library functions up.
        variables.insert("LD_BIND_NOW".into(), "1".into());
        let (disk, memory) = (u64::MAX >> 1, start.memory);
        let limits = Limits { cpu: FOR_EVER, disk, memory, ..Limits::TOOL };
        let job = Job { limits, guard: &Guard::None, ..Job::tool(&start.command, folder) };
        let ((control, theirs), switch) = (socket_pair()?, DeadMansSwitch::new()?);
        let stdio = [theirs.try_clone()?.into(), theirs.try_clone()?.into(), theirs.into()];
        let pid = spawn::start(&job, variables, Some(folder), None, &stdio, switch.ends())?.pid;
        registry::list(pid);
        drop(stdio);
        let server = Self { pid, control, start, _switch: switch };
        // Anything else is what this Python prints as it starts, which each run has to print.
        match &receive(&server.control)?[..] {
            b"ready" => Ok(server),
            _ => Err(io::ErrorKind::InvalidData.into()),
        }
    }

    fn fork(
        &mut self,
        job: &Job,
        sandbox: &Sandbox,
        mut plan: Vec<Vec<u8>>,
        stdio: &[OwnedFd; 3],
        switch: [RawFd; 2],
    ) -> io::Result<Started> {
        let (mut channel, theirs) = socket_pair()?;
        let others = stdio.iter().chain(sandbox.descriptors()).map(AsRawFd::as_raw_fd);
        let sent = Vec::from_iter([theirs.as_raw_fd()].into_iter().chain(others));
        let mut calls = vec![Call::new(libc::SYS_setsid, []), confine::few_open_files()];
        let redirect = |(target, fd)| confine::on_descriptor(libc::SYS_dup3, fd, target);
        calls.extend((0..).zip(stdio).map(redirect));
        let working = spawn::c_string(job.working_folder(Path::new(PRIVATE_FOLDER)))?;
        calls.extend(confine::calls(job, &working, Some(sandbox)));
        plan.extend(calls.iter().map(|it| written(it, &sent).into()));
        plan.push(installing(filter::sandbox(job).ok_or(io::ErrorKind::Unsupported)?).into());
        channel.write_all(&plan.join(&0))?;

        send_descriptors(&self.control, &sent)?;
        drop(theirs);
        let (pid, listener) = (receive_number(&self.control)?, receive_number(&channel)?);
        let process = process_descriptor(pid)?;
        // SAFETY: neither takes a pointer, and a descriptor that is returned is new and ours alone.
        let listener = unsafe {
            for end in switch {
                checked(libc::fcntl(end, libc::F_SETOWN, -pid))?;
            }
            let ours = libc::syscall(libc::SYS_pidfd_getfd, process.as_raw_fd(), listener, 0);
            OwnedFd::from_raw_fd(checked(ours)? as RawFd)
        };
        channel.write_all(b"go")?;
        Ok(Started { pid, listener: Some(listener) })
    }

    /// How its child ended. The server is then free for another run.
    pub fn reap(mut self) -> io::Result<Ending> {
        self.control.write_all(b"r")?;
        let answer = receive(&self.control)?;
        let (usage, status) = answer.split_last_chunk().ok_or(io::ErrorKind::UnexpectedEof)?;
        let usage: [u8; size_of::<libc::rusage>()] = usage.try_into().map_err(io::Error::other)?;
        // SAFETY: `rusage` is plain integers, for which any bytes are valid.
        let usage =
            unsafe { mem::transmute::<[u8; size_of::<libc::rusage>()], libc::rusage>(usage) };
        let surplus = IDLE.lock().ok().and_then(|mut idle| {
            idle.push(self);
            (idle.len() > 2 * crate::common::parallel::cores()).then(|| idle.remove(0))
        });
        drop(surplus);
        Ok((c_int::from_ne_bytes(*status), usage))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        signal(-self.pid, libc::SIGKILL);
        spawn::wait_for(self.pid);
        registry::unlist(self.pid);
    }
}

/// A call as `make_call` in `fork_server.py` reads it.
fn written(call: &Call, sent: &[RawFd]) -> String {
    let words = call.words.iter().map(|word| match word {
        Word::Number(number) => format!(" {number}"),
        Word::Bytes(bytes) => format!(" b{}", in_hex(bytes)),
        Word::Descriptor(fd) => format!(" d{}", sent.iter().take_while(|it| *it != fd).count()),
    });
    format!("{}{}{}", if call.may_fail { '?' } else { '!' }, call.number, String::from_iter(words))
}

fn installing(filter: &[libc::sock_filter]) -> String {
    let steps = filter.iter().flat_map(|it| {
        it.code.to_ne_bytes().into_iter().chain([it.jt, it.jf]).chain(it.k.to_ne_bytes())
    });
    let (call, mode) = (libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER);
    format!("!{call} {mode} {} f{}", filter::flags(), in_hex(&Vec::from_iter(steps)))
}

fn in_hex(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|it| [it >> 4, it & 15]);
    digits.filter_map(|it| char::from_digit(it.into(), 16)).collect()
}

/// Ours and theirs. Each message is read whole, and an end that is closed reads as empty.
fn socket_pair() -> io::Result<(UnixStream, UnixStream)> {
    let (kind, mut ends) = (libc::SOCK_SEQPACKET | libc::SOCK_CLOEXEC, [0; 2]);
    // SAFETY: the pointer is to two `int`s, which become new descriptors that are ours alone.
    let [ours, theirs] = unsafe {
        checked(libc::socketpair(libc::AF_UNIX, kind, 0, ends.as_mut_ptr()))?;
        ends.map(|it| UnixStream::from_raw_fd(it))
    };
    ours.set_read_timeout(Some(PATIENCE))?;
    Ok((ours, theirs))
}

fn receive(mut socket: &UnixStream) -> io::Result<Vec<u8>> {
    let mut message = [0; 256];
    loop {
        match socket.read(&mut message) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            read => return Ok(message[..read?].into()),
        }
    }
}

fn receive_number(socket: &UnixStream) -> io::Result<c_int> {
    let number = String::from_utf8_lossy(&receive(socket)?).parse().ok();
    number.filter(|it| *it > 1).ok_or(io::ErrorKind::InvalidData.into())
}

/// See unix(7) on SCM_RIGHTS, and cmsg(3).
fn send_descriptors(socket: &UnixStream, descriptors: &[RawFd]) -> io::Result<()> {
    let (mut byte, bytes) = (0_u8, size_of_val(descriptors) as u32);
    let mut data = libc::iovec { iov_base: (&raw mut byte).cast(), iov_len: 1 };
    // SAFETY: zero is a valid `msghdr`. Its pointers are to live locals, and `room` is aligned for
    // a `cmsghdr` and is larger than the one that is written there.
    unsafe {
        let mut room = vec![0_u64; libc::CMSG_SPACE(bytes) as usize];
        let mut message: libc::msghdr = mem::zeroed();
        (message.msg_iov, message.msg_iovlen) = (&raw mut data, 1);
        (message.msg_control, message.msg_controllen) = (room.as_mut_ptr().cast(), room.len() as _);
        let header = libc::CMSG_FIRSTHDR(&message);
        ((*header).cmsg_level, (*header).cmsg_type) = (libc::SOL_SOCKET, libc::SCM_RIGHTS);
        (*header).cmsg_len = libc::CMSG_LEN(bytes) as _;
        libc::CMSG_DATA(header).copy_from(descriptors.as_ptr().cast(), bytes as usize);
        retried(|| libc::sendmsg(socket.as_raw_fd(), &message, libc::MSG_NOSIGNAL) as c_int)
            .map(drop)
    }
}
