//! Starts a class's Java programs sooner, with an archive of the library and a small heap.
//!
//! Such a run counts only if it was short, ended well, and cannot have shown how it was started.
//! Otherwise the usual start has the last word.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::build_dir::BuildDir;
use super::stage::Staged;
use super::{Builder, Purpose, demand, java, javac, toolchain_key};
use crate::common::error::Result;
use crate::common::files::MIB;
use crate::model::language::Kind;
use crate::model::observation::{End, Limits, Observation, Written};
use crate::model::source::Source;
use crate::run::toolchain::Tool;
use crate::system::process::{self, Protection, Scratch};
use crate::system::{cache, disk};

/// They come after the usual ones, and win. Only G1 can take ready-made objects from an archive.
const SETTINGS: [&str; 8] = [
    "-XX:-UseSerialGC",
    "-XX:+UseG1GC",
    "-XX:ParallelGCThreads=1",
    "-XX:ConcGCThreads=1",
    "-Xms32m",
    "-Xmn16m",
    "-Xmx64m",
    // Or else a program could catch it, and end well.
    "-XX:+ExitOnOutOfMemoryError",
];
/// Under this limit, whatever fits in the small heap fits in the usual one.
const LEAST_MEMORY: u64 = 256 * MIB;
const LONGEST_RUN: Duration = Duration::from_millis(400);

const ARCHIVE: &str = "classes.jsa";
const USUAL: (&str, &str) = ("Usual.java", include_str!("inside/Usual.java"));
/// Making the archive takes as long as it saves in about so many programs.
const SMALLEST_CLASS: usize = 10;
/// Objects get other hash codes, so some tables get another order. They are collected at other
/// times, other strings are interned from the start, and there is less room outside the heap too.
const COULD_TELL: &str =
    "Hash hash Collectors Properties Runtime. Management finalize Reference intern allocateDirect";

pub struct QuickJava {
    pub archive: PathBuf,
    /// After one run that did not count, this program's others are not tried.
    has_missed: AtomicBool,
}

impl QuickJava {
    /// `None` if the program has to be started in the usual way.
    pub fn run(
        &self,
        argv: &[OsString],
        limits: Limits,
        start: impl FnOnce(&[OsString], Limits) -> Result<Observation>,
    ) -> Option<Observation> {
        (limits.memory >= LEAST_MEMORY && !self.has_missed.load(Relaxed)).then_some(())?;
        let (before, after) = argv.split_at(argv.iter().position(|it| it == "-cp")?);
        let argv = [before, &settings(&self.archive), after].concat();
        let (cpu, wall) = (LONGEST_RUN.min(limits.cpu / 2), limits.wall / 2);
        let run = start(&argv, Limits { cpu, wall, ..limits }).ok().filter(counts);
        self.has_missed.fetch_or(run.is_none(), Relaxed);
        run
    }
}

fn settings(archive: &Path) -> Vec<OsString> {
    let mut option = OsString::from("-XX:SharedArchiveFile=");
    option.push(archive);
    SETTINGS.map(Into::into).into_iter().chain([option]).collect()
}

fn counts(run: &Observation) -> bool {
    let written = run.written.values().filter_map(|it| match it {
        Written::Bytes(bytes) => Some(bytes),
        _ => None,
    });
    let mut printed = [&run.stdout, &run.stderr].into_iter().chain(written);
    // An array, or an object with no `toString`, prints its hash code after one: `[I@1b6d3586`.
    let may_show_a_hash_code = printed.any(|it| it.contains(&b'@'));
    run.end == End::Exited(0) && !may_show_a_hash_code
}

impl Builder {
    /// While one thread makes the archive, the others go on without it.
    pub(super) fn quick_java(&self, staged: &Staged, code: &str) -> Option<QuickJava> {
        static IS_BEGUN: AtomicBool = AtomicBool::new(false);
        static FOLDER: OnceLock<Option<Scratch>> = OnceLock::new();
        let is_fit = staged.language.kind == Kind::Java
            && matches!(self.protection, Protection::Sandbox { .. })
            && process::takes_shortcuts()
            && demand::class_size() >= SMALLEST_CLASS
            && staged.language.config.run.is_empty()
            && !staged.source.others.keys().any(|it| it.ends_with(".class"))
            && !COULD_TELL.split(' ').any(|it| code.contains(it));
        is_fit.then_some(())?;
        if !IS_BEGUN.swap(true, Relaxed) {
            FOLDER.get_or_init(|| self.folder_with_archive(staged));
        }
        let archive = FOLDER.get()?.as_ref()?.path().join(ARCHIVE);
        Some(QuickJava { archive, has_missed: AtomicBool::new(false) })
    }

    /// A copy of our own, so that nothing done to the cache can reach a run.
    fn folder_with_archive(&self, staged: &Staged) -> Option<Scratch> {
        let javac = Tool::for_language(Kind::Java).ok()?;
        let key = toolchain_key("archive", &javac, &[]).with_all(SETTINGS).with(USUAL.1).hex();
        let make = || self.make_archive(staged, &javac).inspect(|it| cache::put(&key, it));
        let (bytes, folder) = (cache::get(&key).or_else(make)?, Scratch::new().ok()?);
        std::fs::write(folder.path().join(ARCHIVE), bytes).ok().map(|()| folder)
    }

    /// Of the classes that the JDK itself archives, and those that `Usual.java` needs beyond them.
    fn make_archive(&self, staged: &Staged, javac: &Tool) -> Option<Vec<u8>> {
        let mut source = Source::of_one_file(staged.language, USUAL.0, USUAL.1.into());
        source.language.config.flags.clear();
        let purpose = Purpose::tool();
        let made = javac::compile(self, &Staged::new(&source, &purpose), javac).ok()?.ok()?.files;
        let given = made.into_iter().map(|(name, bytes)| (format!("own/{name}"), bytes)).collect();
        let launcher = javac.sibling("java").ok()?;
        let folder = BuildDir::new(&self.protection, &launcher, 0, &given, Vec::new()).ok()?;
        let quick = settings(ARCHIVE.as_ref());
        let quick = Vec::from_iter(quick.iter().filter_map(|it| it.to_str()));
        let steps: [(&[&str], &[&str]); 3] = [
            (&[], &["-XX:DumpLoadedClassList=list", "-cp", "own", "Usual"]),
            (&quick, &["-Xshare:dump", "-XX:ExtraSharedClassListFile=list"]),
            // This fails if the archive is of no use.
            (&quick, &["-Xshare:on", "-cp", "own", "Usual"]),
        ];
        for (settings, words) in steps {
            folder.run(&[&java::SETTINGS, settings, words].concat()).ok()?.ok()?;
        }
        disk::read(&folder.folder().join(ARCHIVE), 64 * MIB).ok()
    }
}
