//! Runs one program within limits, and leaves nothing of it behind.

// The one layer that talks to the operating system directly.
#![allow(unsafe_code)]

mod capture;
mod clock;
mod guard;
#[cfg(not(unix))]
mod not_unix;
#[cfg_attr(target_family = "wasm", path = "page.rs")]
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod platform;
mod scratch;
mod written;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once, OnceLock};
use std::time::Duration;

pub use guard::{Guard, Layer, Protection};
use miette::Diagnostic;
pub use platform::{
    CAN_WATCH_READS, is_executable, make_executable, sandbox_layers, shell_reported_crash,
};
pub use scratch::Scratch;

use crate::common::error::Result;
use crate::common::files;
use crate::common::text::listed;
use crate::model::observation::{End, Limit, Limits, Load, Observation};
use crate::system::disk;
use crate::system::disk::IoContext;

/// Whether this is the judge of the website, for which a browser runs the programs.
pub const IS_IN_A_PAGE: bool = cfg!(target_family = "wasm");
/// How often time, memory and disk use are looked at. The end of a program is an event.
const SAMPLE_EVERY: Duration = Duration::from_millis(10);
const MOST_TRIES: usize = 8;
/// Where a fresh folder is, inside the sandbox's private `/tmp`.
const PRIVATE_FOLDER: &str = "/tmp/work";
const INTERRUPTED: i32 = 130;

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum ProcessError {
    #[error("this machine is too busy to give the program its time")]
    #[diagnostic(help("close other programs or lower --jobs, then try again"))]
    TooBusy,
    #[error("cannot start {}: {error}", program.display())]
    #[diagnostic(help(
        "check that it is a program for this system and may be run; a script needs a first line such as #!/bin/sh"
    ))]
    CannotStart { program: OsString, error: io::Error },
    #[error("there is no sandbox here: {}", listed(missing))]
    #[diagnostic(help(
        "mend that; or, if you trust the programs, give `grade` --no-sandbox, or leave --sandbox off `check`"
    ))]
    NoSandbox { missing: Vec<&'static str> },
    #[error("cannot run programs as `{name}`: {why}")]
    #[diagnostic(help("start difftester as root on Linux, and name a user other than root"))]
    NoUser { name: String, why: &'static str },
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
    /// Whether it is Python and a script, of which the first two words may be started beforehand.
    /// Those two alone must run no code of a student's outside the fresh folder, and its
    /// PYTHONPATH must hold the same `sitecustomize.py` as every other job's.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub may_fork: bool,
    /// The files to bring back from its folder.
    pub collect: &'a [String],
    /// Its standard input and output, in place of `input` and of keeping what it prints.
    pub connection: Option<&'a Connection>,
}

/// A program's ends of two pipes. It gets the only copies, so they close when it ends.
pub struct Connection(Mutex<Option<(PipeReader, PipeWriter)>>);

impl Connection {
    /// Also gives our ends.
    pub fn new() -> io::Result<(Self, PipeWriter, PipeReader)> {
        let ((stdin, to_it), (from_it, stdout)) = (io::pipe()?, io::pipe()?);
        Ok((Self(Mutex::new(Some((stdin, stdout)))), to_it, from_it))
    }

    fn take(&self) -> Option<(PipeReader, PipeWriter)> {
        self.0.lock().ok()?.take()
    }
}

/// Where a job works.
#[derive(Clone, Copy)]
pub enum Place<'a> {
    Fresh(&'a FreshFolder<'a>),
    Folder(&'a Path),
}

/// A new folder, thrown away afterwards. In a job's arguments and variables, [`FRESH_FOLDER`]
/// stands for its path.
#[derive(Default)]
pub struct FreshFolder<'a> {
    pub files: BTreeMap<String, &'a [u8]>,
    /// The subfolder in which the program starts, with its slash.
    pub start_in: &'a str,
    /// The file that a sandboxed program may not change: its own code.
    pub read_only: Option<&'a str>,
}

pub const FRESH_FOLDER: &str = "{the fresh folder}";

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
            may_fork: false,
            collect: &[],
            connection: None,
        }
    }

    /// A job with a connection can be run only once, so its caller has to do the retrying.
    pub fn run(self) -> Result<Observation> {
        match self.connection {
            Some(_) => self.run_once(),
            None => with_fair_time(!self.watch_reads, || self.run_once()),
        }
    }

    fn run_once(&self) -> Result<Observation> {
        stop_on_interrupt();
        let (mut limits, scratch) = (self.limits, self.scratch()?);
        let folder = match self.place {
            Place::Folder(folder) => Some(folder),
            Place::Fresh(fresh) => {
                // What it is given does not count against what it may write.
                limits.disk += fresh.files.values().map(|it| it.len() as u64 + 4096).sum::<u64>();
                scratch.as_ref().map(Scratch::path)
            }
        };
        let root = folder.unwrap_or(Path::new(PRIVATE_FOLDER));
        let fill = |word: &OsString| in_folder(word, root);
        let argv: Vec<OsString> = self.argv.iter().map(fill).collect();
        let env: Vec<_> = self.env.iter().map(|(name, value)| (*name, fill(value))).collect();
        let mut run = platform::run(&Job { argv: &argv, env: &env, limits, ..*self }, folder)
            .map_err(|error| ProcessError::CannotStart { program: argv[0].clone(), error })?;
        run.end = self.limits.overstepped_by(&run).map_or(run.end, End::Stopped);
        run.stdout.truncate(self.limits.output);
        if let Place::Fresh(_) = self.place {
            let folder = self.working_folder(root);
            run.stderr = without_folder(run.stderr, &folder);
            // A script that prints its own name has the path of our copy.
            let script = argv.iter().map(Path::new).find(|it| it.parent() == Some(&folder));
            if let Some(script) = script.filter(|_| !self.watch_reads) {
                run.stdout =
                    replaced(run.stdout, &script.to_string_lossy(), &files::name_of(script));
            }
        }
        Ok(run)
    }

    /// The fresh folder, unless the sandbox makes one in memory.
    fn scratch(&self) -> Result<Option<Scratch>> {
        let (Place::Fresh(fresh), false) = (self.place, self.guard.has_private_folder()) else {
            return Ok(None);
        };
        let scratch = Scratch::new()?;
        disk::write_tree(scratch.path(), &fresh.files)?;
        if !fresh.start_in.is_empty() {
            disk::create_folder(&scratch.path().join(fresh.start_in))?;
        }
        if let (Some(name), Guard::Sandbox { .. }) = (fresh.read_only, self.guard) {
            let path = scratch.path().join(name);
            platform::set_mode(&path, 0o444).cannot("protect", &path)?;
        }
        Ok(Some(scratch))
    }

    fn working_folder(&self, root: &Path) -> PathBuf {
        let start_in = if let Place::Fresh(fresh) = self.place { fresh.start_in } else { "" };
        start_in.split_terminator('/').fold(root.into(), |path: PathBuf, part| path.join(part))
    }

    fn environment(&self, root: &Path) -> BTreeMap<OsString, OsString> {
        let mut env = self.guard.environment(&self.working_folder(root));
        env.extend(self.env.iter().map(|(name, value)| (name.into(), value.clone())));
        env
    }
}

/// Whether the shortcuts of `docs/performance.md` may be taken.
pub fn takes_shortcuts() -> bool {
    std::env::var_os("DIFFTESTER_PLAIN").is_none()
}

/// A run that the clock ended through no fault of its own is made again, with the same limits.
pub fn with_fair_time(counts: bool, run: impl Fn() -> Result<Observation>) -> Result<Observation> {
    let mut was_busy = false;
    for _ in 0..MOST_TRIES {
        let run = clock::with_the_machine(was_busy, &run)?;
        match run.end {
            End::Stopped(Limit::Wall(Load::Paused)) => {}
            End::Stopped(Limit::Wall(Load::Starved)) if was_busy => break,
            End::Stopped(Limit::Wall(Load::Busy | Load::Starved)) if !was_busy && counts => {
                was_busy = true
            }
            _ => return Ok(run),
        }
    }
    Err(ProcessError::TooBusy.into())
}

impl Limits {
    /// The final figures decide, so that a verdict does not depend on when a sample fell.
    fn overstepped_by(&self, run: &Observation) -> Option<Limit> {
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

/// `word`, with `folder` for [`FRESH_FOLDER`].
pub fn in_folder(word: &OsString, folder: &Path) -> OsString {
    word.to_str()
        .map_or(word.clone(), |it| it.replace(FRESH_FOLDER, &folder.to_string_lossy()).into())
}

/// A traceback should name the student's file, not our copy of it.
pub fn without_folder(stderr: Vec<u8>, folder: &Path) -> Vec<u8> {
    let ours = format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR);
    replaced(stderr, &ours, "")
}

pub fn replaced(printed: Vec<u8>, old: &str, new: &str) -> Vec<u8> {
    match str::from_utf8(&printed) {
        Ok(text) if text.contains(old) => text.replace(old, new).into(),
        _ => printed,
    }
}

static LAST_WORK: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Has Ctrl-C wait for `work`.
pub fn finish_on_interrupt(work: impl Fn() + Send + Sync + 'static) {
    let _ = LAST_WORK.set(Box::new(work));
    stop_on_interrupt();
}

/// From now on, Ctrl-C ends every program and removes the scratch folders.
pub fn stop_on_interrupt() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        // Without the handler the kernel still ends the programs; only folders stay.
        #[cfg(not(target_family = "wasm"))]
        let _ = ctrlc::set_handler(|| {
            LAST_WORK.get().inspect(|work| work());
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
