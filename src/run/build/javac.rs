//! Java. Nearly all of `javac`'s time is its start, so for a class it is kept running.
//! If that one fails in any way, a new `javac` has the last word.

use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use super::build_dir::{self, BuildDir, Outcome};
use super::stage::{Staged, as_argument};
use super::{Builder, LARGEST_CACHED, Product, Workload};
use crate::common::error::Result;
use crate::common::files::Files;
use crate::common::parallel;
use crate::model::observation::Limits;
use crate::run::toolchain::{self, Tool};
use crate::system::process::{self, Connection, FreshFolder, Job, Place, Protection};

const MACHINE: [&str; 5] = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Xmx512m",
    "-Duser.language=en",
];
const OPTIONS: [&str; 3] = ["-encoding", "UTF-8", "-proc:none"];
/// Which also ends one that is idle or stuck.
const LIFETIME: Duration = Duration::from_secs(120);
const SOURCE: (&str, &str) = ("Compiler.java", include_str!("inside/Compiler.java"));

/// Starting one costs as much as a dozen programs do, so jobs rather wait their turn.
static RUNNING: LazyLock<Vec<Mutex<Option<Running>>>> =
    LazyLock::new(|| (0..parallel::cores().div_ceil(8)).map(|_| Mutex::default()).collect());
static TURN: AtomicUsize = AtomicUsize::new(0);
/// Whether one has ended before its first answer, as under Java 8.
static IS_OF_NO_USE: AtomicBool = AtomicBool::new(false);

/// It ends when this is dropped, or when all of its programs together have used one build's time.
struct Running {
    requests: PipeWriter,
    answers: PipeReader,
}

pub fn compile(builder: &Builder, staged: &Staged, tool: &Tool) -> Result<Outcome<Product>> {
    let flags = &staged.language.config.flags;
    let is_worth_it = matches!(builder.workload, Workload::Class) && process::takes_shortcuts();
    let made = (flags.is_empty() && is_worth_it)
        .then(|| by_a_running_one(&builder.protection, staged, tool));
    if let Some(files) = made.flatten() {
        return Ok(Ok(Product { files, ..Product::default() }));
    }
    let mut words = MACHINE.map(|it| format!("-J{it}")).to_vec();
    words.extend(OPTIONS.into_iter().chain(["-d", "."]).map(String::from).chain(flags.clone()));
    words.extend(staged.units.iter().map(|it| as_argument(it)));
    BuildDir::new(&builder.protection, tool, staged.purpose.memory, &staged.files, Vec::new())?
        .make(&words, &staged.files)
}

fn by_a_running_one(protection: &Protection, staged: &Staged, tool: &Tool) -> Option<Files> {
    // The instructor's programs are built unprotected, and must not share one with the students'.
    (matches!(protection, Protection::Sandbox { .. }) && !IS_OF_NO_USE.load(Relaxed))
        .then_some(())?;
    let mut place = RUNNING[TURN.fetch_add(1, Relaxed) % RUNNING.len()].lock().ok()?;
    let idle = place.take();
    let is_new = idle.is_none();
    let mut running = idle.or_else(|| Running::start(protection, tool))?;
    let made = running.ask(staged).ok();
    IS_OF_NO_USE.fetch_or(is_new && made.is_none(), Relaxed);
    let made = made?;
    *place = Some(running);
    Some(made).filter(|it| !it.is_empty())
}

impl Running {
    fn start(protection: &Protection, javac: &Tool) -> Option<Self> {
        let java = javac.sibling("java").ok()?;
        let readable = || [toolchain::system_installation(), &java.installation()].concat();
        let guard = protection.guard(readable, java.is_shell());
        let words = MACHINE.into_iter().chain(["-Xlog:disable", SOURCE.0]).chain(OPTIONS);
        let argv: Vec<OsString> =
            [java.path.into()].into_iter().chain(words.map(Into::into)).collect();
        let (connection, requests, answers) = Connection::new().ok()?;
        let run = move || {
            let files = [(SOURCE.0.into(), SOURCE.1.as_bytes())].into();
            Job {
                place: Place::Fresh(&FreshFolder { files, ..FreshFolder::default() }),
                limits: Limits { wall: LIFETIME, ..build_dir::LIMITS },
                guard: &guard,
                connection: Some(&connection),
                ..Job::tool(&argv, "".as_ref())
            }
            .run()
        };
        std::thread::Builder::new().spawn(run).ok()?;
        Some(Self { requests, answers })
    }

    /// No files, if the program does not compile.
    fn ask(&mut self, staged: &Staged) -> io::Result<Files> {
        let count = |count: usize| (count as u32).to_be_bytes().to_vec();
        let piece = |bytes: &[u8]| [&count(bytes.len()), bytes].concat();
        let mut request = vec![count(staged.files.len())];
        request.extend(
            staged.files.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes].map(piece)),
        );
        request.push(count(staged.units.len()));
        request.extend(staged.units.iter().map(|it| piece(it.as_bytes())));
        self.requests.write_all(&request.concat())?;
        let mut made = Files::new();
        loop {
            let name = String::from_utf8(self.next_piece()?).map_err(io::Error::other)?;
            if name.is_empty() {
                return Ok(made);
            }
            // It is a stranger's build that names them.
            if name.split('/').any(|it| matches!(it, "" | "..")) {
                return Err(io::ErrorKind::InvalidData.into());
            }
            made.insert(name, self.next_piece()?);
        }
    }

    fn next_piece(&mut self) -> io::Result<Vec<u8>> {
        let mut length = [0; 4];
        self.answers.read_exact(&mut length)?;
        let length = Some(u32::from_be_bytes(length) as usize).filter(|it| *it <= LARGEST_CACHED);
        let mut piece = vec![0; length.ok_or(io::ErrorKind::InvalidData)?];
        self.answers.read_exact(&mut piece).map(|()| piece)
    }
}
