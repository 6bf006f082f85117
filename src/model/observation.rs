//! What running gives the judge: all that a run did, as plain data.

use std::collections::BTreeMap;
use std::time::Duration;

use miette::Diagnostic;
use serde::{Deserialize, Serialize};

use crate::common::files::MIB;

/// Holds the text that starts a note: a line on standard error from our code inside the program.
/// That text is new for each run, so nothing that a program prints is taken for a note.
pub const NOTE_VARIABLE: &str = "DIFFTESTER_NOTE";

/// All that was seen of one submission.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Observations {
    /// The compiler's own message, if the program does not build.
    pub build_error: Option<String>,
    pub compiler_warnings: String,
    /// One for each case, or `None` where that case was not run.
    pub runs: Vec<Option<Observation>>,
    pub is_sandboxed: bool,
    /// The major and minor version of the Python that ran it.
    pub python: Option<(u32, u32)>,
    /// Why these runs may not show what the program does at home.
    pub doubt: Option<String>,
}

/// One run of one program.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Observation {
    pub stdout: Vec<u8>,
    /// Its start and its end, when it is long.
    pub stderr: Vec<u8>,
    pub end: End,
    pub cpu: Duration,
    pub memory: u64,
    /// Known only when the run was watched.
    pub reads: Option<Reads>,
    /// Those of the files that were asked for which are there.
    #[serde(default)]
    pub written: BTreeMap<String, Written>,
    /// The names of some other files that it made, if any were asked for.
    #[serde(default)]
    pub other_files: Vec<String>,
    #[serde(default)]
    pub notes: Notes,
    #[serde(default)]
    pub dialogue: Option<Dialogue>,
    /// Only a browser sets it. Such a run says nothing about the program, and is never judged.
    #[serde(skip)]
    pub page_limit: Option<PageLimit>,
}

/// What a program did that works on a computer, and not in a web page.
#[derive(Clone, Debug, PartialEq, Deserialize, thiserror::Error, Diagnostic)]
#[serde(rename_all = "kebab-case")]
pub enum PageLimit {
    #[error("your program throws an exception, and this page's C++ cannot catch one")]
    Exception,
    #[error(
        "your program's calls go deeper than a browser allows. If that is a recursion that never ends, it is a mistake anywhere"
    )]
    Depth,
    #[error(
        "your program needs threads, other programs or a network, which a web page does not have"
    )]
    System,
    #[error(
        "your program calls `{0}` without the `#include` or the declaration that says what it takes and returns. Adding that mends it"
    )]
    Undeclared(String),
    #[error("your program uses `{0}`, which this page does not have")]
    Lacks(String),
    #[error("this page's C++ library makes other random numbers with `{0}` than the grader's does")]
    Random(String),
    #[error(
        "the assignment talks with your program through an interactor, which a web page cannot run"
    )]
    Interactor,
    #[error("your program needs `{0}`, which this page cannot run")]
    Tool(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Written {
    Bytes(Vec<u8>),
    TooLarge,
    /// A link, a folder or a device.
    NotAFile,
}

/// What is known of a run besides its output, most of it from our code inside the program.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Notes {
    /// The random calls in words, then `#` and a digest of them all.
    pub draws: Option<String>,
    /// The type of the value of a Python call that is an expression.
    pub value: Option<String>,
    /// Whether that value is an object, as against a number, a string or a plain collection.
    pub is_object: Option<bool>,
    /// Whether a call came to its end, and did not exit on the way.
    pub returned: bool,
    /// Whether top-level statements that call the program's own code ran before a Python call.
    pub tried_itself: bool,
    /// What the reference prints without those statements, if that differs.
    #[serde(skip)]
    pub without_trials: Option<Vec<u8>>,
    /// Why the call, or `main`, does not fit the program, in the compiler's or Python's words.
    pub unfit: Option<String>,
    /// The count and the bytes of what was never freed, 1 if `exit` was given a failure code or
    /// else 0, and where the first block was allocated.
    pub leaks: Option<String>,
    /// The reference's, where a rubric line checks memory.
    pub exit_code: Option<i32>,
}

/// The interactor's side of a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dialogue {
    pub said: String,
    pub accepts: bool,
    /// For the student.
    pub message: String,
    pub validator_notes: ValidatorNotes,
    /// Whether it left before the program did, whose own end is then only a consequence.
    pub ended_first: bool,
}

/// What a Kattis validator left in its feedback folder, besides its message for the student.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ValidatorNotes {
    /// For staff only: it often quotes the answer.
    pub judge_message: Option<String>,
    /// The text of `score.txt`.
    pub score: Option<String>,
    /// The text of `score_multiplier.txt`.
    pub score_multiplier: Option<String>,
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
    /// It had only part of its time, since the program timed out on every case that had all of it.
    ShortTry,
}

/// The state of the machine when a wall-clock limit ran out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Load {
    Calm,
    Busy,
    /// The program spent most of its time waiting for a processor.
    Starved,
    /// difftester itself was stopped for a while.
    Paused,
}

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

    /// A little under the memory limit, so that endless recursion is a crash, which says
    /// more than too much memory does.
    pub fn stack_within(memory: u64) -> u64 {
        (memory - memory / 8).clamp(8 * MIB, 1024 * MIB)
    }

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

impl Observations {
    pub fn of_runs(runs: impl IntoIterator<Item = Observation>) -> Self {
        Self { runs: runs.into_iter().map(Some).collect(), ..Self::default() }
    }
}

impl Observation {
    /// A run that printed this and ended well.
    pub fn of_output(text: &str) -> Self {
        Self { stdout: text.into(), ..Self::default() }
    }

    /// Moves the lines that start with `sign` from standard error to the notes.
    pub fn take_notes(&mut self, sign: &str) {
        let mut kept = Vec::new();
        for line in self.stderr.split_inclusive(|&byte| byte == b'\n') {
            let start = line.windows(sign.len()).position(|piece| piece == sign.as_bytes());
            kept.extend(&line[..start.unwrap_or(line.len())]);
            if let Some(start) = start {
                self.notes.add(String::from_utf8_lossy(&line[start + sign.len()..]).trim());
            }
        }
        self.stderr = kept;
    }

    pub fn did_the_same_as(&self, other: &Self) -> bool {
        self.stdout == other.stdout
            && self.stderr == other.stderr
            && self.end == other.end
            && self.written == other.written
    }

    pub fn timed_out(&self) -> bool {
        matches!(self.end, End::Stopped(Limit::Cpu | Limit::Wall(_)))
    }
}

impl Notes {
    fn add(&mut self, note: &str) {
        let (kind, text) = note.split_once(' ').unwrap_or((note, ""));
        let append = |place: &mut Option<String>| {
            *place = Some(place.take().map_or(text.into(), |earlier| format!("{earlier}, {text}")));
        };
        match kind {
            "draws" => append(&mut self.draws),
            "unfit" => append(&mut self.unfit),
            "leaks" => append(&mut self.leaks),
            "value" | "object" => {
                self.value = Some(text.into());
                self.is_object = Some(kind == "object");
            }
            "returned" => self.returned = true,
            "tried-itself" => self.tried_itself = true,
            _ => {}
        }
    }
}

impl Default for End {
    fn default() -> Self {
        Self::Exited(0)
    }
}
