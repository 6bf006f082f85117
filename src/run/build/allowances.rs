//! Flags for another try at a C or C++ file, when the complaint is about something that
//! builds on a student's own machine: in an IDE, or under an older or a newer compiler.

use super::compiler::Compiler;
use crate::model::language::{Kind, Language};

/// GCC 12 only warns of these. Later versions, or clang, refuse them.
const ONCE_WARNINGS: [&str; 13] = [
    "implicit-function-declaration",
    "implicit-int",
    "int-conversion",
    "incompatible-pointer-types",
    "incompatible-function-pointer-types",
    "return-mismatch",
    "return-type",
    "declaration-missing-parameter-type",
    "c++11-narrowing",
    "register",
    "parentheses",
    "non-pod-varargs",
    "template-body",
];
/// Visual Studio takes `void main()`. This renames it, and declares a real `main` that calls it.
const VOID_MAIN: &str =
    "-Dmain(...)=difftester_main(); int main() { difftester_main(); } void difftester_main()";
const OF_AN_OLD_STANDARD: [&str; 5] =
    ["is ambiguous", "C++17 does not allow", "random_shuffle", "auto_ptr", "gets"];
const OF_A_PLAIN_SLIP: [&str; 4] =
    ["expected ‘;’", "expected ';'", "at end of input", "missing terminating"];

/// What to add to `tried`, the flags of the last try. Empty when nothing would help.
pub fn for_complaint(
    message: &str,
    language: &Language,
    compiler: Compiler,
    tried: &[String],
) -> Vec<String> {
    let own = &language.config.flags;
    let errors = message.lines().filter(|line| line.contains("error: "));
    let errors: String = errors.map(|line| format!("{line}\n")).collect();
    let is_strict =
        own.iter().any(|flag| flag.starts_with("-Werror") || flag == "-pedantic-errors");
    let is_refused = |name: &&&str| {
        !is_strict && [']', ','].iter().any(|end| errors.contains(&format!("-W{name}{end}")))
    };
    let mut flags: Vec<String> =
        ONCE_WARNINGS.iter().filter(is_refused).map(|name| format!("-Wno-error={name}")).collect();
    if (errors.contains("must return") && errors.contains("main"))
        || errors.contains("-Wmain-return-type")
    {
        flags.push(VOID_MAIN.into());
    }
    // Until GCC 13, nearly every header brought this one with it.
    if language.kind == Kind::Cpp
        && ["int8_t", "int16_t", "int32_t", "int64_t"].iter().any(|it| errors.contains(it))
    {
        flags.push("-includecstdint".into());
    }
    flags.retain(|flag| !tried.contains(flag));
    let first = errors.lines().next().unwrap_or_default();
    let may_change_standard = !own.iter().chain(tried).any(|flag| flag.starts_with("-std="));
    if !flags.is_empty() || !may_change_standard {
        return flags;
    }
    match language.kind {
        // GCC 12 knows C23 by name, but not yet its `bool`.
        Kind::C => vec![compiler.newest_standard(Kind::C).into(), "-includestdbool.h".into()],
        _ if OF_AN_OLD_STANDARD.iter().any(|sign| first.contains(sign)) => {
            vec![if first.contains("gets") { "-std=gnu++11" } else { "-std=gnu++14" }.into()]
        }
        _ if OF_A_PLAIN_SLIP.iter().any(|sign| first.contains(sign))
            && !message.to_lowercase().contains("c++2") =>
        {
            Vec::new()
        }
        _ => vec![compiler.newest_standard(Kind::Cpp).into()],
    }
}
