//! The browser's side: the page runs each job in a worker, while this program is paused.
//! `web/src/judge/worker.ts` is the other end, and the files in `/job` pass between the two.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use serde::Deserialize;
use serde_json::json;

use super::Job;
use super::capture::{Errors, Sink};
pub use super::not_unix::*;
use crate::model::observation::{End, Observation, PageLimit};

/// Room for the calls that are under way while it is paused.
const PAUSED_STACK: usize = 1 << 20;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    fn run_job(room: *mut u8, length: usize);
}

#[derive(Deserialize)]
struct Ran {
    end: End,
    milliseconds: u64,
    memory: u64,
    limit: Option<PageLimit>,
}

pub fn run(job: &Job, folder: Option<&Path>) -> io::Result<Observation> {
    let folder = folder.ok_or(io::ErrorKind::Unsupported)?;
    let text = |word: &std::ffi::OsStr| word.to_string_lossy().into_owned();
    let env = job.environment(folder);
    let asked = json!({
        "argv": Vec::from_iter(job.argv.iter().map(|it| text(it))),
        "env": BTreeMap::from_iter(env.iter().map(|(name, value)| (text(name), text(value)))),
        "folder": job.working_folder(folder),
        "limits": {
            "cpu": job.limits.cpu.as_millis() as u64,
            "wall": job.limits.wall.as_millis() as u64,
            "memory": job.limits.memory,
            "output": job.limits.output,
            "disk": job.limits.disk,
        },
    });
    fs::write("/job/job.json", asked.to_string())?;
    fs::write("/job/stdin", job.input)?;
    let mut room: Vec<u8> = Vec::with_capacity(PAUSED_STACK);
    // SAFETY: the page writes only within `room`, which outlives the call and is never read.
    unsafe { run_job(room.as_mut_ptr(), PAUSED_STACK) };
    let ran: Ran = serde_json::from_slice(&fs::read("/job/ran.json")?)?;
    let mut errors = Errors::default();
    errors.push(&fs::read("/job/stderr")?);
    let mut run = Observation {
        stdout: fs::read("/job/stdout")?,
        stderr: errors.into_bytes(),
        end: ran.end,
        cpu: Duration::from_millis(ran.milliseconds),
        memory: ran.memory,
        page_limit: ran.limit,
        ..Observation::default()
    };
    super::written::collect(job, folder, &mut run);
    Ok(run)
}

pub fn is_executable(path: &Path) -> bool {
    path.is_file()
}

pub fn stop_everything() {}
