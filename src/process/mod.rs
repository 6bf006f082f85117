//! Runs one program within limits, and leaves nothing of it behind.

// The one layer that talks to the operating system directly.
#![allow(unsafe_code)]

mod capture;
mod guard;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod platform;
mod scratch;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::sync::Once;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use guard::{Guard, Layer, Protection};
pub use platform::{
    CAN_WATCH_READS, is_executable, make_executable, sandbox_layers, shell_reported_crash,
};
pub use scratch::Scratch;

use crate::error::{Result, Trouble};
use crate::files::{self, Files, MIB};

/// How often time, memory and disk use are looked at. The end of a program is an event.
const SAMPLE_EVERY: Duration = Duration::from_millis(10);
const INTERRUPTED: i32 = 130;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
    pub output: usize,
    pub disk: u64,
    /// Processes and threads, in the sandbox.
    pub tasks: usize,
}

impl Limits {
    /// For compilers, checkers and generators.
    pub const TOOL: Self = Self {
        cpu: Duration::from_secs(30),
        wall: Duration::from_secs(60),
        memory: 2048 * MIB,
        output: 4 * MIB as usize,
        disk: 256 * MIB,
        tasks: 512,
    };

    pub fn for_case(cpu: Duration, memory: u64, output: usize) -> Self {
        Self {
            cpu,
            wall: cpu * 2 + Duration::from_secs(1),
            memory,
            output,
            disk: 64 * MIB,
            tasks: 128,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Job<'a> {
    /// The first is the program's full path.
    pub argv: &'a [OsString],
    pub env: &'a [(&'static str, OsString)],
    pub input: &'a [u8],
    pub place: Place<'a>,
    pub limits: Limits,
    pub guard: &'a Guard,
    pub watch_reads: bool,
}

/// Where a job works.
#[derive(Clone, Copy)]
pub enum Place<'a> {
    /// A new folder with these files in it, thrown away afterwards.
    Fresh(&'a Files),
    Folder(&'a Path),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub stdout: Vec<u8>,
    /// Its start and its end, when it is long.
    pub stderr: Vec<u8>,
    pub end: End,
    pub cpu: Duration,
    pub memory: u64,
    pub reads: Reads,
    /// Set by a caller that kept only the start of `stdout`.
    pub is_trimmed: bool,
}

/// Where a watched program asked for input, as offsets into its output.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reads {
    pub lines: Vec<usize>,
    pub past_the_end: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum End {
    Exited(i32),
    Crashed(Crash),
    Stopped(Limit),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Crash {
    BadMemoryAccess,
    StackOverflow,
    Arithmetic,
    Aborted,
    IllegalInstruction,
    Signal(i32),
    Exception(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Limit {
    Memory,
    Tasks,
    Output,
    Disk,
    Cpu,
    Wall(Load),
}

/// The state of the machine when a wall-clock limit ran out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Load {
    Calm,
    Busy,
    /// The program spent most of its time waiting for a processor.
    Starved,
}

impl<'a> Job<'a> {
    /// A trusted program of ours or the instructor's.
    pub fn tool(argv: &'a [OsString], folder: &'a Path) -> Self {
        Self {
            argv,
            env: &[],
            input: &[],
            place: Place::Folder(folder),
            limits: Limits::TOOL,
            guard: &Guard::None,
            watch_reads: false,
        }
    }

    pub fn run(mut self) -> Result<Run> {
        let first = self.run_once()?;
        let was_busy = matches!(first.end, End::Stopped(Limit::Wall(Load::Busy | Load::Starved)));
        if self.watch_reads || !was_busy {
            return Ok(first);
        }
        self.limits.wall *= 3;
        let second = self.run_once()?;
        if second.end == End::Stopped(Limit::Wall(Load::Starved)) {
            return Err(Trouble::new(
                "this machine is too busy to give the program its time",
                "close other programs or lower --jobs, then try again",
            ));
        }
        Ok(second)
    }

    fn run_once(&self) -> Result<Run> {
        stop_on_interrupt();
        let fresh;
        let folder = match self.place {
            Place::Folder(folder) => Some(folder),
            Place::Fresh(_) if self.guard.has_private_folder() => None,
            Place::Fresh(given) => {
                fresh = Scratch::new()?;
                files::write_tree(fresh.path(), given)?;
                Some(fresh.path())
            }
        };
        let mut run = platform::run(self, folder).map_err(|error| {
            Trouble::new(
                format!("cannot start {}: {error}", self.argv[0].display()),
                "check that it is a program for this system and may be run; \
                 a script needs a first line such as #!/bin/sh",
            )
        })?;
        run.end = self.limits.overstepped_by(&run).map_or(run.end, End::Stopped);
        run.stdout.truncate(self.limits.output);
        Ok(run)
    }

    fn environment(&self, folder: &Path) -> BTreeMap<OsString, OsString> {
        let mut env = self.guard.environment(folder);
        let own = self.env.iter();
        env.extend(own.map(|(name, value)| (name.into(), value.clone())));
        env
    }
}

impl Limits {
    /// The final figures decide, so that a verdict does not depend on when a sample fell.
    fn overstepped_by(&self, run: &Run) -> Option<Limit> {
        if run.memory > self.memory {
            Some(Limit::Memory)
        } else if run.stdout.len() > self.output {
            Some(Limit::Output)
        } else {
            let stopped =
                matches!(run.end, End::Stopped(limit) if !matches!(limit, Limit::Wall(_)));
            (run.cpu > self.cpu && !stopped).then_some(Limit::Cpu)
        }
    }
}

/// From now on, Ctrl-C ends every program and removes the scratch folders.
pub fn stop_on_interrupt() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        // Without the handler the kernel still ends the programs; only folders stay.
        let _ = ctrlc::set_handler(|| {
            clean_up();
            std::process::exit(INTERRUPTED);
        });
    });
}

/// The last thing done before exiting. No run starts or reports after it.
pub fn clean_up() {
    platform::stop_everything();
    scratch::remove_all();
}
