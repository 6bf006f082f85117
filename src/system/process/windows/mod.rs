//! The Windows side: a job object holds a run together, and threads move its bytes.

mod job_object;

use std::io::{
    Read, Write, {self},
};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use windows_sys::Win32::System::Threading::{CREATE_NO_WINDOW, CREATE_SUSPENDED};

pub use self::job_object::stop_everything;
use self::job_object::{JobObject, has_ended_within, idle_and_total_time};
use super::capture::{Errors, Output, Sink};
use super::clock::Clock;
pub use super::not_unix::*;
use super::{Job, SAMPLE_EVERY};
use crate::model::observation::{Crash, End, Limit, Load, Observation};

pub fn run(job: &Job, folder: Option<&Path>) -> io::Result<Observation> {
    let folder = folder.ok_or(io::ErrorKind::Unsupported)?;
    let mut command = Command::new(&job.argv[0]);
    command
        .args(&job.argv[1..])
        .current_dir(job.working_folder(folder))
        .env_clear()
        .envs(job.environment(folder));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    if let Some((stdin, stdout)) = job.connection.and_then(super::Connection::take) {
        command.stdin(stdin).stdout(stdout);
    }
    // Suspended, so that it can start nothing before it is in the job; and with a console of
    // its own, so that `cls` and `pause` do not reach the user's.
    command.creation_flags(CREATE_SUSPENDED | CREATE_NO_WINDOW);
    let (job_object, mut child) = JobObject::start(&mut command, job.limits.memory)?;
    // It holds copies of the connection's ends.
    drop(command);
    let (stdin, stdout, stderr) = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    let (stopped, (cpu, memory), output, errors) = thread::scope(|scope| {
        scope.spawn(move || stdin.map(|mut it| it.write_all(job.input)));
        let output = scope.spawn(|| drain(stdout, Output::new(job.limits.output), &job_object));
        let errors = scope.spawn(|| drain(stderr, Errors::default(), &job_object));
        let stopped = supervise(job, &job_object, &child);
        let usage = job_object.usage();
        // This closes the other end of every pipe, which lets the threads finish.
        job_object.terminate();
        (stopped, usage, output.join(), errors.join())
    });
    let (Ok(output), Ok(errors)) = (output, errors) else {
        return Err(io::Error::other("a reader panicked"));
    };
    let code = child.wait()?.code().unwrap_or_default();
    let stderr = errors.into_bytes();
    let end = stopped.map_or_else(|| end_of(code, &stderr), End::Stopped);
    let mut run =
        Observation { stdout: output.bytes, stderr, end, cpu, memory, ..Observation::default() };
    super::written::collect(job, folder, &mut run);
    Ok(run)
}

fn supervise(job: &Job, job_object: &JobObject, child: &std::process::Child) -> Option<Limit> {
    let (mut clock, (idle_before, total_before)) =
        (Clock::start(job.limits.wall), idle_and_total_time());
    let waiting = || {
        let (idle, total) = idle_and_total_time();
        (Duration::ZERO, idle.saturating_sub(idle_before) * 10 < total.saturating_sub(total_before))
    };
    loop {
        let has_ended = has_ended_within(child, SAMPLE_EVERY);
        if clock.is_spoilt() {
            return Some(Limit::Wall(Load::Paused));
        } else if has_ended {
            return None;
        }
        let (cpu, memory) = job_object.usage();
        if memory > job.limits.memory {
            return Some(Limit::Memory);
        } else if cpu > job.limits.cpu {
            return Some(Limit::Cpu);
        } else if let Some(load) = clock.has_run_out(waiting) {
            return Some(Limit::Wall(load));
        }
    }
}

fn drain<S: Sink>(pipe: Option<impl Read>, mut sink: S, job_object: &JobObject) -> S {
    let Some(mut pipe) = pipe else { return sink };
    let mut chunk = [0; 16 * 1024];
    while let Ok(count @ 1..) = pipe.read(&mut chunk) {
        sink.push(&chunk[..count]);
        if sink.is_over_limit() {
            job_object.terminate();
            break;
        }
    }
    sink
}

/// Windows reports a crash as an exit code: an NTSTATUS error.
fn end_of(code: i32, stderr: &[u8]) -> End {
    // MinGW's abort() exits with 3, which a program may also mean; its message tells them apart.
    let said = String::from_utf8_lossy(stderr);
    let aborted = ["terminate called", "Assertion failed", "terminate it in an unusual way"]
        .iter()
        .any(|it| said.contains(it));
    End::Crashed(match code.cast_unsigned() {
        0xC000_0005 | 0xC000_008C => Crash::BadMemoryAccess,
        0xC000_00FD => Crash::StackOverflow,
        0xC000_008E | 0xC000_0094 | 0xC000_0095 => Crash::Arithmetic,
        0xC000_001D | 0xC000_0096 => Crash::IllegalInstruction,
        0xC000_0409 | 0x4000_0015 => Crash::Aborted,
        3 if aborted => Crash::Aborted,
        other @ (0xC000_0000..0xC001_0000 | 0x8000_0003 | 0xE06D_7363) => Crash::Exception(other),
        _ => return End::Exited(code),
    })
}

pub fn is_executable(path: &Path) -> bool {
    let extension = crate::common::files::extension(&crate::common::files::name_of(path));
    ["exe", "com", "bat", "cmd"].contains(&extension.as_str()) && path.is_file()
}
