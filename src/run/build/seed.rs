//! Under a `seed`, a program's random numbers come from one generator of ours, whatever it seeds
//! them with. Our changes to the source keep every line at its number.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::common::files;
use crate::model::language::Kind;
use crate::model::source::{Source, outline, scan};

const C_FUNCTIONS: [&str; 10] = [
    "rand",
    "random",
    "srandom",
    "srand48",
    "drand48",
    "lrand48",
    "mrand48",
    "arc4random",
    "arc4random_uniform",
    "random_shuffle",
];
const JAVA_GENERATORS: [&str; 3] = ["Random", "SecureRandom", "ThreadLocalRandom"];
const JAVA_CLASS: &str = "difftester.Seeded";

/// `None` if nothing has to change.
pub fn rewritten(source: &Source) -> Option<Source> {
    let mut seeded = source.clone();
    match source.language.kind {
        Kind::C | Kind::Cpp => in_c(source, &mut seeded),
        Kind::Java => in_java(source, &mut seeded),
        _ => {}
    }
    (seeded.files != source.files).then_some(seeded)
}

fn in_c(source: &Source, seeded: &mut Source) {
    let code = source.all_text();
    let own = outline::defined_in_c(&code);
    let words: BTreeSet<&str> = scan::tokens(&code).filter(|it| !own.contains(*it)).collect();
    // One number from the generator can be turned into a die's face in several ways.
    let is_a_way =
        |it: &&str| *it == "RAND_MAX" || it.ends_with("_distribution") || it.ends_with("shuffle");
    let ways: String =
        words.iter().copied().filter(is_a_way).map(|it| format!(" with {it}")).collect();
    let ways =
        if draws_in_open_order(&code) { ways + " twice in one call's arguments" } else { ways };
    let mut settings = format!("#undef DIFFTESTER_WAYS\n#define DIFFTESTER_WAYS \"{ways}\"\n");
    for (name, mut text) in source.texts() {
        let is_random =
            |line: &&str| ["<random>", "<bits/stdc++.h>"].iter().any(|it| line.contains(it));
        let lines: Vec<String> = text
            .lines()
            .filter(|it| it.trim_start().starts_with('#'))
            .filter(is_random)
            .map(Into::into)
            .collect();
        for (index, line) in lines.iter().enumerate() {
            let header = format!("difftester-{}-{index}.h", seeded.files.len());
            text = text.replacen(line, &format!("#include \"{header}\""), 1);
            let contents = format!("{line}\n{settings}{}", include_str!("inside/engines.hpp"));
            seeded.files.insert(format!("{}{header}", files::folder_of(name)), contents.into());
        }
        if !lines.is_empty() {
            seeded.files.insert(name.into(), text.into());
        }
    }
    // `random` is also a header, and a favourite name for a variable.
    let tokens: Vec<&str> = scan::tokens(&code).collect();
    let calls_random = tokens.windows(3).any(|three| three == ["random", "(", ")"]);
    let is_used = |name: &&str| words.contains(name) && (*name != "random" || calls_random);
    let used: Vec<&str> = C_FUNCTIONS.into_iter().filter(is_used).collect();
    if !used.is_empty() {
        settings.extend(used.iter().map(|it| format!("#define DIFFTESTER_USES_{it}\n")));
        let text = format!(
            "{}\n\n#line 1 \"difftester_seed\"\n{settings}{}",
            seeded.text(&source.main),
            include_str!("inside/seed.c")
        );
        seeded.files.insert(source.main.clone(), text.into());
    }
}

/// As in `printf("%d %d", roll(), roll())`, where the compiler chooses which is first.
fn draws_in_open_order(code: &str) -> bool {
    let tokens: Vec<&str> = scan::tokens(code).collect();
    let (mut drawing, mut function, mut braces) = (BTreeSet::from(["rand"]), "", 0);
    for pair in tokens.windows(2) {
        braces += i32::from(pair[0] == "{") - i32::from(pair[0] == "}");
        match (pair[1], braces) {
            ("(", 0) => function = pair[0],
            ("(", _) if drawing.contains(pair[0]) => _ = drawing.insert(function),
            _ => {}
        }
    }
    tokens.split(|it| matches!(*it, ";" | "{" | "}")).any(|statement| {
        let mut depth = 0;
        let is_parting = |it: &&str| {
            // The last part of a `for` closes a bracket that it did not open.
            depth = (depth + i32::from(*it == "(") - i32::from(*it == ")")).max(0);
            *it == "," && depth > 0
        };
        let draws =
            |part: &&[&str]| part.windows(2).any(|it| it[1] == "(" && drawing.contains(it[0]));
        statement.split(is_parting).filter(draws).count() > 1
    })
}

fn in_java(source: &Source, seeded: &mut Source) {
    let own = outline::of_java(&source.all_text());
    let is_own =
        |name: &str| own.top_level_types.iter().chain(&own.nested_types).any(|it| it == name);
    for (name, mut text) in source.texts() {
        let tokens: Vec<&str> = scan::tokens(&text).collect();
        let mut places = Vec::new();
        for (index, &token) in tokens.iter().enumerate() {
            let mut first = index;
            while first >= 2 && tokens[first - 1] == "." {
                first -= 2;
            }
            // A class of the student's own may be called `Random`, and use `java.util.Random`.
            if is_own(token) && tokens[first] != "java" {
                continue;
            }
            let before = first.checked_sub(1).map_or("", |it| tokens[it]);
            let is_replaced = match (token, tokens.get(index + 1..index + 3).unwrap_or_default()) {
                ("Math", [".", "random"]) | ("Collections", [".", "shuffle"]) => true,
                ("Math", [":", ":"]) => tokens.get(index + 3) == Some(&"random"),
                ("Random", _) => before == "new",
                _ => JAVA_GENERATORS.contains(&token) && before != "import",
            };
            let end = scan::offset_of(token, &text) + token.len();
            places.extend(is_replaced.then(|| scan::offset_of(tokens[first], &text)..end));
        }
        let mut edits = Vec::from_iter(places.into_iter().map(|place| (place, JAVA_CLASS.into())));
        // A method that is imported by name hides the one of a class that is imported whole.
        for six in tokens.windows(6) {
            let method = match six {
                ["lang", ".", "Math", ".", "*", ";"] => "random",
                ["util", ".", "Collections", ".", "*", ";"] => "shuffle",
                _ => continue,
            };
            let end = scan::offset_of(six[5], &text) + 1;
            edits.push((end..end, format!(" import static {JAVA_CLASS}.{method};")));
        }
        if !edits.is_empty() {
            edits.sort_by_key(|(place, _)| Reverse(place.start));
            edits.into_iter().for_each(|(place, new)| text.replace_range(place, &new));
            seeded.files.insert(name.into(), text.into());
            seeded.files.insert(
                "difftester/Seeded.java".into(),
                include_bytes!("inside/Seeded.java").into(),
            );
        }
    }
}
