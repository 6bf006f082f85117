//! An uncaught error, as a language's runtime reports it on standard error.

use crate::common::files;
pub struct Traceback<'a> {
    pub error: &'a str,
    /// The student's own file and line.
    place: Option<(&'a str, usize)>,
}

impl<'a> Traceback<'a> {
    pub fn find(stderr: &'a str) -> Option<Self> {
        Self::python(stderr)
            .or_else(|| Self::java(stderr))
            .or_else(|| Self::rust(stderr))
            .or_else(|| Self::node(stderr))
            .or_else(|| Self::sanitizer(stderr))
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
        let error =
            frames.lines().find(|line| line.starts_with(|c: char| c.is_alphabetic() || c == '_'));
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

    /// A leak is reported after the program has ended, and so is no crash.
    pub fn sanitizer(stderr: &'a str) -> Option<Self> {
        if let Some((_, report)) = stderr.split_once("ERROR: AddressSanitizer: ") {
            // Later stacks say where the memory was allocated and freed.
            let is_frame = |line: &&str| line.trim_start().starts_with('#');
            let frames = report.lines().skip_while(|it| !is_frame(it)).take_while(is_frame);
            // The C library's files have relative paths, and the program's have whole ones.
            let is_whole = |path: &&str| path.starts_with('/') || !path.contains('/');
            let place = frames
                .filter_map(|frame| frame.rsplit(' ').next())
                .filter(is_whole)
                .find_map(place_in);
            return Some(Self {
                error: report.lines().next()?.split(" on ").next()?.split(':').next()?,
                place,
            });
        }
        // Unless told to stop there, UndefinedBehaviorSanitizer lets the program go on.
        let mut lines = stderr
            .lines()
            .rev()
            .filter(|line| !line.starts_with("SUMMARY") && !line.contains("note: "));
        let (place, error) = lines.next()?.split_once(": runtime error: ")?;
        Some(Self { error, place: Some(place_in(place)?) })
    }

    /// The errors with which Landlock and seccomp refuse.
    pub fn is_a_refusal(&self) -> bool {
        [
            "PermissionError",
            "Permission denied",
            "Operation not permitted",
            "Function not implemented",
            "AccessDenied",
            "Read-only file system",
            "cross-device link",
        ]
        .iter()
        .any(|sign| self.error.contains(sign))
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

    pub fn has_a_place(&self) -> bool {
        self.place.is_some()
    }

    pub fn place(&self) -> String {
        self.place.map_or_else(String::new, |(file, line)| format!(" at line {line} of {file}"))
    }
}

/// `path:line`, unless that is in a library or in our own code.
pub fn place_in(text: &str) -> Option<(&str, usize)> {
    let (path, after) = text.split_once(':')?;
    let libraries = ["/usr/", "libsanitizer", "compiler-rt", "/c++/"];
    let file = files::base_name(path);
    let is_own = !libraries.iter().any(|it| path.contains(it)) && !file.starts_with("difftester");
    Some((file, leading_number(after)?)).filter(|it| is_own && it.1 > 0)
}

fn leading_number(text: &str) -> Option<usize> {
    text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
