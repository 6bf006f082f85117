//! Hints on how a run ended: crashes and limits, in words.

use super::Hint;
use crate::files::MIB;
use crate::process::{Crash, Limit, Limits};
use crate::text::{clipped, counted};

/// Errors that beginners meet, by a piece of their message.
const MEANINGS: [(&[&str], &str); 12] = [
    (&["ZeroDivisionError", "/ by zero", "divide by zero"], "it divided by zero"),
    (
        &["IndexError", "IndexOutOfBounds", "index out of bounds", "out_of_range"],
        "it used a position that is outside a list, array or string",
    ),
    (&["NameError", "UnboundLocalError"], "it used a name that has no value"),
    (
        &[
            "invalid literal for",
            "could not convert string",
            "NumberFormatException",
            "InputMismatchException",
            "ParseIntError",
            "invalid_argument",
        ],
        "it tried to read a number from text that is not one",
    ),
    (
        &["'int' and 'str'", "'str' and 'int'", "'str' object cannot be interpreted"],
        "it used text as a number. Note that input() gives text, and int() makes a number of it",
    ),
    (&["TypeError"], "it used a value of the wrong type"),
    (&["NullPointerException"], "it used a variable that is null"),
    (
        &["RecursionError", "StackOverflowError", "overflowed its stack"],
        "its function calls went too deep",
    ),
    (&["ModuleNotFoundError"], "it imports a module that is not there"),
    (&["bad_alloc", "length_error"], "it asked for more memory than there is"),
    (&["EOFError", "NoSuchElementException"], "it read when there was nothing left"),
    (&["stack smashing"], "it wrote past the end of an array"),
];

/// An uncaught error, as a language's runtime reports it on standard error.
pub struct Traceback<'a> {
    error: &'a str,
    /// The student's own file and line.
    place: Option<(&'a str, usize)>,
}

impl<'a> Traceback<'a> {
    pub fn find(stderr: &'a str) -> Option<Self> {
        Self::python(stderr)
            .or_else(|| Self::java(stderr))
            .or_else(|| Self::rust(stderr))
            .or_else(|| Self::node(stderr))
    }

    fn python(stderr: &'a str) -> Option<Self> {
        let is_syntax = |line: &str| {
            ["SyntaxError: ", "IndentationError: ", "TabError: "]
                .iter()
                .any(|it| line.starts_with(it))
        };
        let frames = match stderr.rsplit_once("Traceback (most recent call last):") {
            Some((_, frames)) => frames,
            None if stderr.starts_with("  File \"") && stderr.lines().any(is_syntax) => stderr,
            None => return None,
        };
        let place = frames.lines().rev().find_map(|line| {
            let (file, rest) = line.strip_prefix("  File \"")?.split_once("\", line ")?;
            let is_library =
                file.starts_with('<') || file.to_lowercase().replace('\\', "/").contains("/lib/");
            Some((file, leading_number(rest)?)).filter(|_| !is_library)
        });
        let error = frames.lines().find(|line| line.starts_with(char::is_alphabetic));
        Some(Self { error: error.unwrap_or_default(), place })
    }

    fn java(stderr: &'a str) -> Option<Self> {
        let (_, rest) = stderr.split_once("Exception in thread \"")?.1.split_once("\" ")?;
        let place = rest.lines().find_map(|line| {
            let frame = line.trim_start().strip_prefix("at ")?;
            let is_library = ["java.", "jdk.", "sun."].iter().any(|it| frame.starts_with(it));
            let (file, number) = frame.split_once('(')?.1.split_once(':')?;
            Some((file, leading_number(number)?)).filter(|_| !is_library)
        });
        Some(Self { error: rest.lines().next()?, place })
    }

    fn rust(stderr: &'a str) -> Option<Self> {
        let (before, rest) = stderr.split_once(" panicked at ")?;
        before.lines().last()?.contains("thread '").then_some(())?;
        let place = rest
            .split_once(".rs:")
            .and_then(|(file, after)| Some((&rest[..file.len() + 3], leading_number(after)?)));
        Some(Self {
            error: rest.lines().nth(1).unwrap_or_default(),
            place: place.filter(|(file, _)| !file.contains("library/")),
        })
    }

    fn node(stderr: &'a str) -> Option<Self> {
        stderr.lines().last()?.starts_with("Node.js v").then_some(())?;
        Some(Self {
            error: stderr.lines().find(|line| line.contains("Error: ")).unwrap_or_default(),
            place: None,
        })
    }

    pub fn is_out_of_memory(&self) -> bool {
        self.error.starts_with("MemoryError")
            || self.error.starts_with("java.lang.OutOfMemoryError")
    }

    /// `NoSuchElementException` is also thrown by iterators, so its origin is checked.
    pub fn is_out_of_input(&self, stderr: &str) -> bool {
        self.error.starts_with("EOFError")
            || (self.error.starts_with("java.util.NoSuchElementException")
                && stderr.contains("java.util.Scanner"))
    }

    pub fn place(&self) -> String {
        self.place.map_or_else(String::new, |(file, line)| format!(" at line {line} of {file}"))
    }

    pub fn hint(&self) -> Hint {
        let meaning =
            meaning_of(self.error).map_or_else(String::new, |meaning| format!(": {meaning}"));
        let message = format!(
            "Your program crashed{}{meaning} ({}).",
            self.place(),
            clipped(self.error, 120)
        );
        Hint::new("crash", message).about(self.error.split(':').next().unwrap_or_default())
    }
}

fn leading_number(text: &str) -> Option<usize> {
    text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

fn meaning_of(error: &str) -> Option<&'static str> {
    let found = MEANINGS.iter().find(|(signs, _)| signs.iter().any(|sign| error.contains(sign)));
    found.map(|&(_, meaning)| meaning)
}

pub fn crashed(crash: Crash, stderr: &str) -> Hint {
    let what = match crash {
        Crash::BadMemoryAccess => "a segmentation fault. It used memory that is not its own: look for an index outside an array, a pointer that was never set, or recursion that never ends".into(),
        Crash::StackOverflow => "its function calls went too deep (a stack overflow)".into(),
        Crash::Arithmetic => "it did arithmetic that has no answer, such as dividing a whole number by zero".into(),
        Crash::Aborted => meaning_of(stderr).unwrap_or("it aborted, as it does after a failed assert or an exception that nothing catches").into(),
        Crash::IllegalInstruction => "it ran into an illegal instruction, as it can when a function ends without its `return`".into(),
        Crash::Signal(number) => format!("signal {number} killed it"),
        Crash::Exception(code) => format!("Windows stopped it with the code 0x{code:08X}"),
    };
    Hint::new("crash", format!("Your program crashed: {what}.")).about(&format!("{crash:?}"))
}

pub fn stopped(limit: Limit, limits: &Limits) -> Hint {
    let (kind, message) = match limit {
        Limit::Output => (
            "endless-loop",
            format!(
                "Your program kept printing, and was stopped after {} KiB. Look for a loop that never ends.",
                limits.output / 1024
            ),
        ),
        Limit::Cpu => (
            "endless-loop",
            format!(
                "Your program was still working after {:?}, and was stopped. Look for a loop that never ends, or one that does far too much.",
                limits.cpu
            ),
        ),
        Limit::Wall(_) => (
            "waiting",
            format!(
                "Your program was asleep or waiting for something, and was stopped after {:?}.",
                limits.wall
            ),
        ),
        Limit::Memory => (
            "memory-limit",
            format!(
                "Your program used more than {} MiB of memory. Look for a list or string that grows without end.",
                limits.memory / MIB
            ),
        ),
        Limit::Tasks => (
            "process-limit",
            format!("Your program started more than {} processes or threads.", limits.tasks),
        ),
        Limit::Disk => (
            "disk-limit",
            format!("Your program wrote more than {} MiB to files.", limits.disk / MIB),
        ),
    };
    Hint::new(kind, message)
}

pub fn needs_more_input(lines: usize, place: &str) -> Hint {
    let lines = counted(lines, "line");
    Hint::new(
        "needs-more-input",
        format!("Your program asked for more input{place} after the {lines} that this case types."),
    )
}

pub fn unread_input(read: usize, lines: usize) -> Hint {
    let lines = counted(lines, "line");
    let message = format!(
        "Your program stopped before reading all of its input: it read {read} of the {lines} that this case types."
    );
    Hint::new("unread-input", message).into_root_cause()
}

pub fn new_scanner() -> Hint {
    Hint::new(
        "new-scanner",
        "Your program makes a new Scanner for each read. That works at a keyboard, but from a pipe the first \
         Scanner takes all of the input. Make one Scanner, and use it everywhere.",
    ).into_root_cause()
}

pub fn exit_code(code: i32) -> Hint {
    Hint::new(
        "exit-code",
        format!(
            "Your program ended with exit code {code}. That costs nothing, but 0 is the code for success."
        ),
    )
}
