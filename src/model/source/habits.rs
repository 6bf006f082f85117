//! What a program's text suggests that it does. None of it decides a verdict.

use std::sync::LazyLock;

use regex::Regex;

macro_rules! sign {
    ($expression:expr) => {{
        static SIGN: LazyLock<Regex> =
            LazyLock::new(|| Regex::new($expression).expect("it is fixed"));
        &*SIGN
    }};
}

/// Whether it may use random numbers, the date or the time.
pub fn may_depend_on_chance(code: &str) -> bool {
    let names = [
        "rand(",
        "rand (",
        "random",
        "Random",
        "shuffle",
        "uuid",
        "UUID",
        "secrets",
        "getpid",
        "time(",
        "time (",
        "clock",
        "Clock",
        "datetime",
        "Date",
        "Calendar",
        "LocalTime",
        "Instant",
        "chrono",
        "currentTimeMillis",
        "nanoTime",
        "SystemTime",
        "time.time",
        "time_ns",
        "perf_counter",
    ];
    names.iter().any(|name| code.contains(name))
}

/// Whether it may draw random numbers that a `seed` does not reach.
pub fn may_draw_unseen(code: &str) -> bool {
    sign!(r"urandom|numpy|[enj]rand48|rand_[rs]|getrandom|uuid|UUID|SplittableRandom|RandomGenerator|Random::new|extends +Random").is_match(code)
}

/// Whether it may move or link a file. A program can ignore that this failed, and go on.
pub fn may_move_files(code: &str) -> bool {
    sign!(r"(?-u)\brename|os\.replace|ATOMIC_MOVE|\b(hard_?)?link(at|_to)? *\(|createLink")
        .is_match(code)
}

/// Whether it is written to read until its input ends.
pub fn looks_for_the_end_of_input(code: &str) -> bool {
    sign!(concat!(
        r"(?-u)\bEOF|\bfeof|\.eof\(|\.fail\(|hasNext|stdin\.read|in\s+sys\.stdin|fileinput|open\(0|readLine\(\)\)?\s*[!=]=",
        r"|(if|while|for)\s*\([ !(;]*(std::)?(cin|getline|fgets|fread|read)\b",
        r"|if\s*\([ !(]*f?scanf|while\s*\([ (]*f?scanf[ -:<-~]*\)\s*(==|>)",
    ))
    .is_match(code)
}

/// What stands between quotes, where that could be the name of a file.
pub fn quoted_names(code: &str) -> impl Iterator<Item = String> {
    let pieces = code.lines().flat_map(|line| line.split(['"', '\'']).skip(1));
    pieces.filter(|it| (1..200).contains(&it.len())).map(|it| it.replace("\\\\", "\\"))
}
