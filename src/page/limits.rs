//! Where the website cannot do what `check` does, or may do it otherwise.

use crate::common::error::Error;
use crate::judge::python_needs::UnmetNeed;
use crate::model::assignment::Assignment;
use crate::model::evaluation::{Evaluation, HintKind, Verdict};
use crate::model::language::Kind;
use crate::model::observation::PageLimit;
use crate::model::source::{Source, scan};
use crate::run::toolchain::NotInstalled;

/// One that is known before anything runs.
pub fn foreseen(assignment: &Assignment, source: &Source) -> Option<PageLimit> {
    if assignment.has_interactor {
        return Some(PageLimit::Interactor);
    }
    let is_seeded = assignment.cases.iter().any(|case| case.stimulus.seed.is_some());
    let code = (is_seeded && source.language.kind == Kind::Cpp).then(|| source.all_text())?;
    // The standard fixes the engines, and leaves these to each library.
    let words: Vec<&str> = scan::tokens(&code).collect();
    let is_the_librarys = |at: &usize| match words[*at] {
        "shuffle" => words[at + 1..].iter().take(4).any(|it| *it == "begin"),
        word => word.ends_with("_distribution") || word == "random_shuffle",
    };
    (0..words.len()).find(is_the_librarys).map(|at| PageLimit::Random(words[at].into()))
}

/// The limit behind an error, if that is what it is.
pub fn behind(error: &Error) -> Option<PageLimit> {
    match (error.downcast(), error.downcast()) {
        (Some(NotInstalled { name, .. }), _) => Some(PageLimit::Tool(name.clone())),
        (_, Some(UnmetNeed::Library(name))) => Some(PageLimit::Lacks(name.clone())),
        _ => error.downcast().cloned(),
    }
}

/// Why this result, which is not a pass, may be another on the student's computer.
pub fn doubts(evaluation: &Evaluation, source: &Source) -> Vec<&'static str> {
    let (code, is_c) = (source.all_text(), source.language.is_c_family());
    let words: Vec<&str> = scan::tokens(&code).collect();
    let mut types = words.chunk_by(|a, b| *a == "long" && matches!(*b, "long" | "double"));
    let has_run = !evaluation.passed && evaluation.build_error.is_none();
    let mut hints = evaluation.cases.iter().flat_map(|it| &it.hints);
    let is_unordered =
        |word: &&str| if is_c { word.starts_with("unordered_") } else { *word == "set" };
    let refused = evaluation.build_error.as_deref().unwrap_or_default();
    let doubts = [
        (
            has_run && is_c && types.any(|it| it == ["long"]),
            "Your program uses `long`. Here it holds numbers up to about two billion, and on Linux and macOS far more. `long long` is the same everywhere.",
        ),
        (
            has_run && words.iter().any(is_unordered),
            "Your program uses a set or a map that keeps no order. Its items may come out in another order here than when you are graded. Sort them to be sure.",
        ),
        (
            has_run && hints.any(|it| it.kind == HintKind::CompilerWarning),
            "The compiler warned of your code. Such code can do one thing here and another when you are graded, so mend that first.",
        ),
        (
            source.language.kind == Kind::C
                && refused.contains("function definition is not allowed here"),
            "This page's compiler refuses a function inside another, which GCC allows. Look for a missing `}`, or move the function out.",
        ),
        (
            evaluation.cases.iter().any(|it| it.verdict == Verdict::Timeout),
            "A browser is slower than the grader, so it gives a case twice its time. A program that is slow, and does end, may still time out only here.",
        ),
    ];
    doubts.into_iter().filter_map(|(holds, doubt)| holds.then_some(doubt)).collect()
}
