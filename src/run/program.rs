//! A program that is ready to run, in a folder that is ours for as long as it lives.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use super::build::calls;
use super::layout::OwnFiles;
use crate::common::error::Result;
use crate::common::text;
use crate::model::assignment::Stimulus;
use crate::model::observation::{End, Limits, NOTE_VARIABLE, Notes, Observation};
use crate::system::process::{Connection, Guard, Job, Place, Scratch, shell_reported_crash};
use crate::system::{disk, process};

/// Where GNU coreutils keeps the library that unbuffers another program's C output.
const STDBUF_LIBRARIES: [&str; 3] = [
    "/usr/libexec/coreutils/libstdbuf.so",
    "/usr/lib/coreutils/libstdbuf.so",
    "/usr/lib/x86_64-linux-gnu/coreutils/libstdbuf.so",
];

pub struct Program {
    pub(super) argv: Vec<OsString>,
    pub(super) env: Vec<(&'static str, OsString)>,
    pub(super) guard: Guard,
    pub(super) folder: Option<Scratch>,
    pub(super) own: OwnFiles,
    /// Processor time in which it can at least start and do a little.
    pub shortest_try: Duration,
    pub compiler_warnings: String,
    pub python: Option<(u32, u32)>,
    /// Why its runs may not show what it does at home.
    pub(super) doubt: Option<String>,
    /// Whether a shell may stand between us and the program's own end.
    pub(super) behind_shell: bool,
    /// As `Job::may_fork`, of `argv`.
    pub(super) may_fork: bool,
    /// For a language that finds syntax errors only when it is run.
    pub(super) syntax_check: Option<Vec<OsString>>,
    /// The same for two programs only if they must behave the same. Known for source alone.
    pub identity: Option<String>,
    /// Its own path, as it sees that, and the name that it would have at home.
    pub(super) own_name: Option<(String, String)>,
    /// How each call, and `main` as `None`, is started. Without an entry, it is started plainly.
    pub(super) entries: BTreeMap<Option<String>, Entry>,
    /// Builds of the same source that serve calls.
    pub(super) callers: Vec<Program>,
}

pub(super) enum Entry {
    /// One of `callers`, or else this very program, with these arguments.
    Runs(Option<usize>, Vec<String>),
    /// With the compiler's reason.
    DoesNotBuild(String),
}

/// How input reaches a program.
#[derive(Clone, Copy)]
pub(super) enum Feed<'a> {
    AtOnce,
    LineByLine,
    Through(&'a Connection),
}

impl Program {
    pub fn run(&self, stimulus: &Stimulus, limits: Limits) -> Result<Observation> {
        self.run_with(&[], stimulus, limits)
    }

    /// With these variables set too.
    pub fn run_with(
        &self,
        env: &[(&'static str, &str)],
        stimulus: &Stimulus,
        limits: Limits,
    ) -> Result<Observation> {
        self.enter(env, stimulus, limits, Feed::AtOnce)
    }

    pub(super) fn set_for_all(&mut self, env: &[(&'static str, &str)]) {
        self.env.extend(env.iter().map(|&(name, value)| (name, value.into())));
        self.callers.iter_mut().for_each(|it| it.set_for_all(env));
    }

    pub fn is_sandboxed(&self) -> bool {
        matches!(self.guard, Guard::Sandbox { .. })
    }

    /// Types each line only when the program waits for it, and notes where that was.
    pub fn watch(&self, stimulus: &Stimulus, limits: Limits) -> Result<Observation> {
        self.enter(&[], stimulus, limits, Feed::LineByLine)
    }

    /// For a run on the user's own terminal. Its own files are in the folder that is given
    /// with it, and it works in ours.
    pub fn command(&self) -> Result<(std::process::Command, Scratch)> {
        let folder = Scratch::new()?;
        disk::write_tree(folder.path(), &self.own.files)?;
        let fill = |word: &OsString| process::in_folder(word, folder.path());
        let mut command = std::process::Command::new(fill(&self.argv[0]));
        command.args(self.argv[1..].iter().map(fill));
        command.envs(self.env.iter().map(|(name, value)| (name, fill(value))));
        command.env("DIFFTESTER_UNBUFFERED", "1");
        Ok((command, folder))
    }

    /// Gives such a command a case's arguments and seed, and a folder with its files to work in.
    pub fn direct(
        &self,
        command: &mut std::process::Command,
        stimulus: &Stimulus,
    ) -> Result<Scratch> {
        let (folder, fresh) = (Scratch::new()?, self.own.with(&stimulus.files));
        disk::write_tree(folder.path(), &fresh.files)?;
        disk::create_folder(&folder.path().join(fresh.start_in))?;
        command.args(&stimulus.args).current_dir(folder.path().join(fresh.start_in));
        command.envs(stimulus.seed.map(|seed| ("DIFFTESTER_SEED", seed.to_string())));
        Ok(folder)
    }

    /// The interpreter's own message, if the source is not even a program.
    pub fn syntax_error(&self) -> Result<Option<String>> {
        let Some(argv) = &self.syntax_check else {
            return Ok(None);
        };
        let run = self.start(argv, &[], &Stimulus::default(), Limits::TOOL, Feed::AtOnce)?;
        Ok((run.end == End::Exited(1) && !run.stdout.is_empty())
            .then(|| text::from_printed(&run.stdout)))
    }

    pub(super) fn enter(
        &self,
        env: &[(&'static str, &str)],
        stimulus: &Stimulus,
        limits: Limits,
        feed: Feed,
    ) -> Result<Observation> {
        match self.entries.get(&stimulus.call) {
            None => self.start(&self.argv, env, stimulus, limits, feed),
            Some(Entry::Runs(caller, arguments)) => {
                let program = caller.map_or(self, |index| &self.callers[index]);
                let arguments = arguments.iter().map(OsString::from);
                let argv: Vec<OsString> = program.argv.iter().cloned().chain(arguments).collect();
                let mut run = program.start(&argv, env, stimulus, limits, feed)?;
                // Java's traceback goes on into our own code, at lines that the student has not got.
                let lines = run.stderr.split_inclusive(|&byte| byte == b'\n');
                let is_ours =
                    |line: &[u8]| String::from_utf8_lossy(line).contains(calls::java::CLASS);
                run.stderr = lines
                    .filter(|it| !(it.starts_with(b"\tat ") && is_ours(it)))
                    .flatten()
                    .copied()
                    .collect();
                Ok(run)
            }
            Some(Entry::DoesNotBuild(why)) => Ok(Observation {
                end: End::Exited(2),
                notes: Notes { unfit: Some(why.clone()), ..Notes::default() },
                ..Observation::default()
            }),
        }
    }

    fn start(
        &self,
        argv: &[OsString],
        more_env: &[(&'static str, &str)],
        stimulus: &Stimulus,
        limits: Limits,
        feed: Feed,
    ) -> Result<Observation> {
        let args = stimulus.args.iter().map(OsString::from);
        let argv: Vec<OsString> = argv.iter().cloned().chain(args).collect();
        let mut env = self.env.clone();
        env.extend(more_env.iter().map(|&(name, value)| (name, value.into())));
        env.extend(stimulus.seed.map(|seed| ("DIFFTESTER_SEED", seed.to_string().into())));
        let note_sign = format!("\x1e{:016x}", fastrand::u64(..));
        env.push((NOTE_VARIABLE, note_sign.as_str().into()));
        env.extend(
            stimulus.expected_forms.as_ref().map(|forms| ("DIFFTESTER_FORMS", forms.into())),
        );
        env.extend(stimulus.skips_own_trials.then(|| ("DIFFTESTER_NO_TRIALS", "1".into())));
        let is_plain = matches!(feed, Feed::AtOnce);
        if !is_plain {
            // A prompt has to be out of the buffer before the read that it belongs to.
            env.push(("DIFFTESTER_UNBUFFERED", "1".into()));
            if let Some(library) = STDBUF_LIBRARIES.iter().find(|it| Path::new(it).exists()) {
                env.extend([("LD_PRELOAD", library.into()), ("_STDBUF_O", "0".into())]);
            }
        }
        let connection = if let Feed::Through(it) = feed { Some(it) } else { None };
        let job = Job {
            argv: &argv,
            env: &env,
            input: if connection.is_some() { &[] } else { stimulus.input.as_bytes() },
            place: Place::Fresh(&self.own.with(&stimulus.files)),
            limits,
            guard: &self.guard,
            watch_reads: matches!(feed, Feed::LineByLine),
            may_fork: self.may_fork && argv.starts_with(&self.argv),
            collect: &stimulus.writes,
            connection,
        };
        let mut run = job.run()?;
        if let End::Exited(code) = run.end
            && let Some(crash) = shell_reported_crash(code).filter(|_| self.behind_shell)
        {
            run.end = End::Crashed(crash);
        }
        run.take_notes(&note_sign);
        // A usage message names the program, and must not name our copy of it.
        if let Some((path, name)) = self.own_name.as_ref().filter(|_| is_plain) {
            run.stdout = process::replaced(run.stdout, path, name);
            run.stderr = process::replaced(run.stderr, path, name);
        }
        if let Some(folder) = &self.folder {
            run.stderr = process::without_folder(run.stderr, folder.path());
        }
        Ok(run)
    }
}
