//! A call that does not fit the program, and the value that one gives.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::common::text::{clipped, quoted};
use crate::judge::answers::{Attempt, Mark};
use crate::judge::compare::tokens::{Class, Leniency};
use crate::judge::verdict::JudgedRun;
use crate::model::assignment::PreparedCase;
use crate::model::evaluation::{Hint, HintKind};
use crate::model::source::{Source, scan};

/// How the compilers, the linkers and Python say that there is no such name.
static MISSING: LazyLock<Regex> = LazyLock::new(|| {
    let before = concat!(
        "implicit declaration of function|undeclared (?:identifier|function)|no member named|unknown type name",
        "|undefined reference to|undefined symbol:|error: name|has no attribute|cannot import name|No module named",
        "|symbol: +(?:method|class|variable)",
    );
    let after = "was not declared|undeclared|does not name a type|has not been declared";
    let pattern = format!(r"(?:{before}) [`'‘]?([\w:]+)|[`'‘](\w+)['’] (?:{after})");
    Regex::new(&pattern).expect("it is fixed")
});
/// What may be the name of a function or of a type.
static HEAD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(\w+) *\(|(?:class|struct) +(\w+)").expect("it is fixed"));
const PRINTING: [&str; 8] =
    ["print", "println", "printf", "puts", "putchar", "cout", "fprintf", "fputs"];

pub fn unfit(why: &str, is_a_call: bool, source: Option<&Source>) -> Hint {
    let found = MISSING.captures(why).and_then(|it| it.get(1).or(it.get(2)));
    let name = found.and_then(|it| it.as_str().rsplit(':').next()).unwrap_or_default();
    let mut errors = why.lines().filter_map(|it| Some(it.split_once("error: ")?.1));
    let error = clipped(errors.next().unwrap_or(why).trim(), 240).into_owned();
    let message = match name {
        "main" if !is_a_call => "This case runs your whole program, and it has no `main`.".into(),
        _ if !is_a_call => {
            format!("This case runs your whole program, which does not build: {error}")
        }
        _ if why.contains("'NoneType' object") => {
            format!("The call got `None` from your code. Is a `return` missing? ({error})")
        }
        "" => format!(
            "The call does not fit your code. Compare its arguments with your parameters: {error}"
        ),
        name => match source.and_then(|it| nearest(name, it)) {
            Some(own) => format!(
                "This case needs `{name}`, and your code does not define it. You have `{own}`: is that misspelt?"
            ),
            None => format!(
                "This case needs `{name}`, and your code does not define it in a form that the call can use."
            ),
        },
    };
    let topic = if name.is_empty() { &error } else { name };
    Hint::new(HintKind::MissingFunction, message).about(topic).into_root_cause()
}

fn nearest(name: &str, source: &Source) -> Option<String> {
    let plain = |word: &str| word.to_lowercase().replace('_', "");
    let texts = source.own_texts();
    let heads = texts.iter().flat_map(|(_, text)| HEAD.captures_iter(text));
    let words = heads.filter_map(|it| it.get(1).or(it.get(2))).map(|it| it.as_str());
    let words: BTreeSet<&str> = words.filter(|it| *it != name).collect();
    let distances =
        words.into_iter().map(|it| (strsim::osa_distance(&plain(it), &plain(name)), it));
    distances.min().filter(|it| it.0 <= name.len().clamp(4, 8) / 4).map(|it| it.1.into())
}

/// What the screen cannot show: a function that prints its result looks there like one that returns
/// it, and an object can be written like a list.
pub fn wrong_value(case: &PreparedCase, run: &JudgedRun) -> Option<Hint> {
    let (call, wanted) = (case.case.stimulus.call.as_deref()?, &case.expected.off_screen.notes);
    let wanted_type = wanted.value.as_deref().filter(|name| *name != "NoneType");
    let needs_a_result = wanted_type.is_some() || (wanted.returned && prints(call));
    let has_exited = !run.notes.returned && run.ending.is_none() && run.notes.unfit.is_none();
    let is_of_another_kind = wanted.is_object.is_some() && wanted.is_object != run.notes.is_object;
    let message = match (wanted_type, run.notes.value.as_deref()) {
        _ if needs_a_result && has_exited => {
            "Your function ends the whole program, and so returns nothing. Use `return` in place of `exit`.".into()
        }
        (Some(wanted_type), Some("NoneType")) => {
            let value = quoted(case.expected.output.text.lines().last().unwrap_or(wanted_type));
            format!(
                "Your function returns nothing, and should return {value}. Printing a result is not returning it: use `return`."
            )
        }
        (Some(wanted_type), Some(own_type)) if is_of_another_kind => format!(
            "Your function returns a value of the type {}, and should return one of the type {}.",
            quoted(own_type),
            quoted(wanted_type)
        ),
        _ => return None,
    };
    let hint = Hint::new(HintKind::ReturnValue, message).into_root_cause();
    Some(match run.notes.value.as_deref() {
        Some("NoneType") => hint,
        other => hint.about(other.unwrap_or("exit")),
    })
}

fn prints(call: &str) -> bool {
    scan::tokens(call).any(|word| PRINTING.contains(&word))
}

/// What the call itself shows is a value, and has no wording of the student's to forgive.
pub fn amended(mark: Mark, Attempt { case, output }: Attempt, run: &JudgedRun) -> Mark {
    let Some(call) = &case.case.stimulus.call else { return mark };
    let expected: Vec<&str> = case.expected.output.text.lines().collect();
    // `None` is shown only where nothing is printed, so a debug line hides it.
    if case.expected.off_screen.notes.value.as_deref() == Some("NoneType")
        && expected == ["None"]
        && !call.contains("print")
    {
        return Mark::whole(run.notes.value.as_deref() == Some("NoneType"));
    }
    let has_value =
        case.expected.off_screen.notes.value.as_ref().is_some_and(|it| it != "NoneType");
    let same = |wanted: &str, printed: &str| {
        is_same_value(wanted, printed, Leniency::of(&case.case.rules))
    };
    let mut printed = output.lines().rev();
    // The last line is certainly the call's, so a debug line cannot stand in for it.
    let is_last_right =
        expected.last().is_none_or(|it| printed.next().is_some_and(|own| same(it, own)));
    let are_all_there =
        is_last_right && expected.iter().rev().skip(1).all(|it| printed.any(|own| same(it, own)));
    let prints = prints(call);
    if !is_last_right && (has_value || prints) {
        return if mark.credit_at_best < 1.0 && !has_value { mark } else { Mark::whole(false) };
    }
    match expected.len() {
        1 if has_value || prints => Mark::whole(true),
        _ if prints && !are_all_there && mark.faults.is_empty() => Mark::whole(false),
        _ => mark,
    }
}

/// `3.0` is as good as `3`, but not inside a string.
pub(super) fn is_same_value(wanted: &str, printed: &str, leniency: Leniency) -> bool {
    let leniency =
        Leniency { tolerance: leniency.tolerance.or(Some(0.0)), trailing: true, ..leniency };
    let is_text =
        leniency.tokens(wanted).any(|it| it.class == Class::Symbol && "'\"".contains(it.text));
    wanted == printed || (!is_text && leniency.same_line(wanted, printed))
}
