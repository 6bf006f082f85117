//! Signs that lost points may be no fault of the program. They are kept for now, and a person
//! has to confirm them.

use super::traceback::Traceback;
use crate::common::points::Points;
use crate::common::{files, text};
use crate::judge::hints::ending;
use crate::model::assignment::PreparedCase;
use crate::model::evaluation::Evaluation;
use crate::model::language::Kind;
use crate::model::observation::{End, Observation, Observations};
use crate::model::source::{Source, outline};

/// A beginner's slips of these are the student's own mistake, not a library that we lack.
const USUAL_HEADERS: &str = "stdio.h stdlib.h string.h math.h ctype.h time.h stdbool.h limits.h iostream iomanip string vector cmath cstdlib \
    cstdio cstring cctype ctime fstream sstream algorithm limits";

pub fn of_the_machine(seen: &Observations, source: Option<&Source>) -> Option<String> {
    if let Some(message) = &seen.build_error {
        return missing_header(message, source?).or_else(|| newer_java(message, source?));
    }
    let runs = seen.runs.iter().flatten();
    let mut failed = runs.filter(|run| !matches!(run.end, End::Exited(0) | End::Stopped(_)));
    let of_a_run = failed.find_map(|run| {
        of_standard_error(&text::from_printed(&run.stderr), seen.is_sandboxed, source)
    });
    of_a_run.map(String::from).or_else(|| seen.doubt.clone())
}

/// A student reads the doubt, and the run may be a hidden case's, so it quotes nothing.
fn of_standard_error(
    stderr: &str,
    is_sandboxed: bool,
    source: Option<&Source>,
) -> Option<&'static str> {
    if stderr.contains("error while loading shared libraries: ") {
        return Some("The program cannot start here, since a library that it needs is missing.");
    }
    let java = source.filter(|source| source.language.kind == Kind::Java);
    if stderr.starts_with("Error: Main method")
        && java.is_some_and(|source| outline::of_java(&source.text(&source.main)).has_a_new_main)
    {
        return Some(
            "The program is written for a newer Java than this machine has. Before Java 25, `main` has to be `public static void main(String[] args)`.",
        );
    }
    let traceback = Traceback::find(stderr)?;
    if ending::needs_a_display(traceback.error) {
        return Some("The program opens a window, and there is no display here.");
    }
    (is_sandboxed && traceback.is_a_refusal())
        .then_some("The sandbox refused something that the program tried.")
}

/// Top-level code of the reference may prepare what a call needs, or be a trial that was left in.
pub fn of_the_reference(cases: &[PreparedCase], seen: &Observations) -> Option<String> {
    let differs_by_the_trials = |(case, run): (&PreparedCase, &Option<Observation>)| {
        let without_trials = case.expected.off_screen.notes.without_trials.as_ref();
        run.as_ref().is_some_and(|run| without_trials == Some(&run.stdout))
    };
    cases.iter().zip(&seen.runs).any(differs_by_the_trials).then(|| {
        "The reference calls its own code at its top level, which changes what a call gives. Without those statements it would agree with this program.".into()
    })
}

/// We chose which program to grade, and which of its files to take.
pub fn of_the_choice(evaluation: &Evaluation, source: &Source) -> Option<String> {
    let code = if source.left_out.is_empty() { String::new() } else { source.all_text() };
    if let Some(name) = source.left_out.iter().find(|name| code.contains(name.as_str())) {
        return Some(format!(
            "The program names {name}, which was left out: it is a link, or is past the limits on data."
        ));
    }
    let mut lines = evaluation.scorecard.lines.iter().filter(|line| line.is_for_behaviour());
    (!source.rivals.is_empty() && lines.all(|line| line.earned <= Some(Points::ZERO))).then(|| {
        format!(
            "{} was taken for the program and earns nothing, but {} was handed in too.",
            source.main,
            text::some_of(&source.rivals)
        )
    })
}

fn missing_header(message: &str, source: &Source) -> Option<String> {
    let (_, complaint) = message.split_once("fatal error: ")?;
    let name = complaint
        .lines()
        .next()
        .filter(|it| it.contains("No such file") || it.contains("file not found"))?;
    let name = name.trim_start_matches('\'').split([':', '\'']).next()?;
    let is_a_slip = USUAL_HEADERS.split_whitespace().any(|usual| {
        let stem = |name: &str| files::stem(name).to_lowercase();
        strsim::osa_distance(&stem(usual), &stem(name)) <= 1 + usize::from(usual.len() > 7)
    });
    (!is_a_slip && source.all_text().contains(&format!("<{name}>"))).then(|| {
        format!(
            "The program needs <{}>, which this machine's compiler does not have.",
            text::excerpt(name)
        )
    })
}

fn newer_java(message: &str, source: &Source) -> Option<String> {
    (source.language.kind == Kind::Java).then_some(())?;
    let code = source.text(&source.main);
    let signs = ["preview feature", "not supported in -source", "or higher to enable"];
    if signs.iter().any(|sign| message.contains(sign))
        || outline::of_java(&code).is_compact && !code.contains("static void main")
        || code.contains("import module ")
        || code.contains("IO.") && message.contains("variable IO")
    {
        return Some("The program is written for a newer Java than this machine has.".into());
    }
    let package = message
        .split("error: package ")
        .skip(1)
        .filter_map(|it| Some(it.split_once(" does not exist")?.0));
    let mut libraries = package.filter(|name| {
        ["org.", "com.", "edu.", "javafx.", "acm."].iter().any(|it| name.starts_with(it))
    });
    libraries.next().map(|name| {
        format!(
            "The program needs the library {}, which is not installed here.",
            text::quoted(name)
        )
    })
}
