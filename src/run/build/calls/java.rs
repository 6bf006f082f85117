//! In Java the calls go into a class inside the main one, where they see its methods by name.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::{OwnNames, WithCalls, statements};
use crate::common::files;
use crate::model::language::Kind;
use crate::model::observation::NOTE_VARIABLE;
use crate::model::source::{Source, definitions, outline, scan};

pub const CLASS: &str = "DifftesterCalls";

/// Whether its methods stand outside any class, as Java 25 allows.
pub(super) fn is_compact(text: &str) -> bool {
    let outline = outline::of_java(text);
    outline.is_compact || (outline.top_level_types.is_empty() && text.contains('{'))
}

pub(super) fn with_calls(source: &Source, calls: &[&str], own_names: &OwnNames) -> WithCalls {
    let own = source.text(&source.main);
    let outline = outline::of_java(&own);
    let is_compact = is_compact(&own);
    let (imports_at, end_of_host) = places(&own);
    let end = if is_compact { own.len() } else { end_of_host };
    // On a line that is there, so that the others keep their numbers.
    let mut text = format!("{} import java.util.*; {}", &own[..imports_at], &own[imports_at..end]);
    text += match (is_compact, outline.is_compact) {
        (true, true) => "\n",
        // Java refuses a compact file that has no `main`.
        (true, false) => "\nvoid main() {}\n",
        (false, _) => ";",
    };
    // Where Java would make an object to call `main` on, the calls are made on such an object.
    let is_on_an_object = is_compact || outline.has_an_instance_main;
    let host = if is_compact { Some(files::stem(&source.main)) } else { outline.host() };
    let modifier = if is_on_an_object { "" } else { "static " };
    let _ = writeln!(text, "{modifier}class {CLASS}Made {{");
    let (mut first_lines, mut choice) = (Vec::new(), String::new());
    for (index, call) in calls.iter().enumerate() {
        let call = with_owners(call, source, host, own_names);
        let call = match host.filter(|_| is_on_an_object) {
            Some(host) => without_host(&call, host),
            None => call,
        };
        first_lines.push(text.lines().count() + 1);
        let _ = writeln!(text, "void call{index}$() throws Throwable {{ {} }}", statements(&call));
        let _ = write!(choice, "case \"{index}\": calls.call{index}$(); break; ");
    }
    first_lines.push(text.lines().count() + 1);
    // The class of a compact file has no name that code could use. What its fields print as they
    // are made, such as a prompt, is no part of a call's output.
    let making = if is_on_an_object {
        format!(
            "java.lang.reflect.Constructor<?> host = {CLASS}.class.getEnclosingClass().getDeclaredConstructor(); \
             host.setAccessible(true); boolean[] isMade = {{ false }}; \
             java.lang.System.setOut(new java.io.PrintStream(new java.io.FilterOutputStream(java.lang.System.out) {{ \
             public void write(int octet) throws java.io.IOException {{ if (isMade[0]) out.write(octet); }} \
             }}, true, \"UTF-8\")); {CLASS}Made calls = \
             ({CLASS}Made) {CLASS}Made.class.getDeclaredConstructors()[0].newInstance(host.newInstance()); \
             isMade[0] = true;"
        )
    } else {
        format!("{CLASS}Made calls = new {CLASS}Made();")
    };
    let _ = write!(
        text,
        "}} static class {CLASS} {{ public static void main(java.lang.String[] words) throws Throwable {{ \
         java.io.PrintStream notes = java.lang.System.err; {making} switch (words[0]) {{ {choice}}} \
         java.lang.String sign = java.lang.System.getenv(\"{NOTE_VARIABLE}\"); \
         if (sign != null) notes.println(sign + \" returned\"); }} }} {}",
        &own[end..]
    );
    let mut source = source.clone();
    source.files.insert(source.main.clone(), text.into_bytes());
    let blame = move |said: &str| {
        let mut blamed = BTreeMap::new();
        let lines: Vec<&str> = said.lines().collect();
        for (at, line) in lines.iter().enumerate() {
            let Some((place, error)) = line.split_once(": error: ") else { continue };
            let number: usize =
                place.rsplit(':').next().and_then(|it| it.parse().ok()).unwrap_or(0);
            let Some(index) = first_lines.iter().rposition(|&first| first <= number) else {
                continue;
            };
            let details = lines[at + 1..].iter().skip(2).take_while(|it| it.starts_with("  "));
            let details = details.map(|it| it.trim()).filter(|it| !it.contains(CLASS));
            let why: Vec<&str> = [error].into_iter().chain(details).take(4).collect();
            blamed.entry(index).or_insert(format!("error: {}", why.join("; ")));
        }
        blamed
    };
    WithCalls { source, blame: Box::new(blame) }
}

/// `square(4)` becomes `Sums.square(4)` where `main` is in another class, such as the student's tester.
fn with_owners(call: &str, source: &Source, host: Option<&str>, own_names: &OwnNames) -> String {
    let (code, required) = (source.all_text(), own_names.used_by(call));
    let mut qualified = call.to_owned();
    for found in definitions::uses_in(Kind::Java, call).iter().rev() {
        let owners = outline::java_owners_of(found.name, &code);
        let is_in_reach = host.is_some_and(|host| owners.contains(&host));
        if let Some(owner) =
            owners.first().filter(|_| required.contains(found.name) && !is_in_reach)
        {
            qualified.insert_str(scan::offset_of(found.name, call), &format!("{owner}."));
        }
    }
    qualified
}

/// `Sums.square(4)` becomes `square(4)`, which finds a method whether or not it is static.
fn without_host(call: &str, host: &str) -> String {
    let tokens: Vec<&str> = scan::tokens(call).collect();
    let mut shortened = call.to_owned();
    for four in tokens.windows(4).rev() {
        if let [class, ".", method, "("] = *four
            && class == host
        {
            shortened
                .replace_range(scan::offset_of(class, call)..scan::offset_of(method, call), "");
        }
    }
    shortened
}

/// Where imports may go, and the closing brace of the type that the file is named for.
fn places(text: &str) -> (usize, usize) {
    let outline = outline::of_java(text);
    let mut tokens = scan::tokens(text);
    let end_of_package =
        (!outline.package.is_empty()).then(|| tokens.find(|it| *it == ";")).flatten();
    let (mut depth, mut is_inside, mut end) = (0, false, text.len());
    for token in tokens {
        match (token, depth) {
            ("{", _) => depth += 1,
            ("}", 1) if is_inside => {
                end = scan::offset_of(token, text);
                break;
            }
            ("}", _) => depth -= 1,
            (_, 0) => is_inside |= Some(token) == outline.host(),
            _ => {}
        }
    }
    (end_of_package.map_or(0, |it| scan::offset_of(it, text) + 1).min(end), end)
}
