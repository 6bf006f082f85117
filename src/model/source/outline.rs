//! What a source file defines, by a quick look that survives any mistake in it.

use std::collections::BTreeSet;

use super::scan::{is_word_character, tokens};
use crate::model::language::Kind;

#[derive(Default)]
pub struct JavaOutline {
    /// With a dot at its end, or empty.
    pub package: String,
    pub top_level_types: Vec<String>,
    pub nested_types: Vec<String>,
    /// javac insists that the file has this name.
    pub public_type: Option<String>,
    /// With its package.
    pub main_class: Option<String>,
    /// Whether `main` stands outside any class, as Java 25 allows.
    pub is_compact: bool,
    /// Whether `main` belongs to an object, as Java 25 allows.
    pub has_an_instance_main: bool,
    /// Whether `main` is one that only Java 25 and later start.
    pub has_a_new_main: bool,
}

impl JavaOutline {
    /// The type that the file is about: the one with `main`, the public one, or the first.
    pub fn host(&self) -> Option<&str> {
        let with_main = self.main_class.as_deref().and_then(|it| it.rsplit('.').next());
        with_main
            .or(self.public_type.as_deref())
            .or(self.top_level_types.first().map(String::as_str))
    }
}

pub fn of_java(source: &str) -> JavaOutline {
    let tokens: Vec<&str> = tokens(source).collect();
    let mut outline = JavaOutline::default();
    let (mut current, mut depth, mut is_public) = ("", 0, false);
    for (index, pair) in tokens.windows(2).enumerate() {
        match (pair[0], depth) {
            ("{", _) => depth += 1,
            ("}", _) => depth -= 1,
            ("package", 0) => {
                let parts = tokens[index + 1..].iter().take_while(|&&token| token != ";");
                outline.package = parts.take(64).copied().chain(["."]).collect();
            }
            ("public", 0) => is_public = true,
            ("class" | "interface" | "enum" | "record", _)
                if pair[1].chars().all(is_word_character) =>
            {
                if depth > 0 {
                    outline.nested_types.push(pair[1].into());
                    continue;
                }
                current = pair[1];
                outline.top_level_types.push(current.into());
                if std::mem::take(&mut is_public) {
                    outline.public_type = Some(current.into());
                }
            }
            ("void", 0) if pair[1] == "main" => outline.is_compact = true,
            // A helper class may have a `main` of its own, to test itself.
            ("void", 1)
                if pair[1] == "main"
                    && (outline.main_class.is_none()
                        || outline.public_type.as_deref() == Some(current)) =>
            {
                outline.main_class = Some(format!("{}{current}", outline.package));
                let modifiers =
                    tokens[..index].rsplit(|token| matches!(*token, ";" | "{" | "}")).next();
                let has = |modifier| modifiers.is_some_and(|words| words.contains(&modifier));
                let has_no_parameter = tokens.get(index + 3) == Some(&")");
                outline.has_an_instance_main = !has("static");
                outline.has_a_new_main =
                    !has("private") && (!has("static") || !has("public") || has_no_parameter);
            }
            _ => {}
        }
    }
    outline
}

/// The top-level types that have a static method of this name.
pub fn java_owners_of<'a>(method: &str, source: &'a str) -> Vec<&'a str> {
    let tokens: Vec<&str> = tokens(source).collect();
    let (mut owners, mut current, mut depth, mut is_static) = (Vec::new(), "", 0, false);
    for pair in tokens.windows(2) {
        match (pair[0], depth) {
            ("{", _) => (depth, is_static) = (depth + 1, false),
            ("}", _) => depth -= 1,
            (";" | "=", _) => is_static = false,
            ("class" | "interface" | "enum" | "record", 0) => current = pair[1],
            ("static", 1) => is_static = true,
            (name, 1) if is_static && name == method && pair[1] == "(" => owners.push(current),
            _ => {}
        }
    }
    owners
}

/// The names that a file defines for others to use.
pub fn defined(kind: Kind, source: &str) -> BTreeSet<String> {
    match kind {
        Kind::Java => of_java(source).top_level_types.into_iter().collect(),
        Kind::Python => {
            let heads = source
                .lines()
                .filter_map(|it| it.strip_prefix("def ").or(it.strip_prefix("class ")));
            heads.filter_map(|it| tokens(it).next()).map(Into::into).collect()
        }
        _ => defined_in_c(source),
    }
}

/// The functions and variables that a C or C++ file defines for others. A method stands for
/// its class.
pub fn defined_in_c(source: &str) -> BTreeSet<String> {
    let lines = source.split_inclusive('\n');
    let code: String = lines.filter(|line| !line.trim_start().starts_with('#')).collect();
    let (mut defined, mut statement, mut depth) = (BTreeSet::new(), Vec::new(), 0_usize);
    for token in tokens(&code) {
        match (token, depth) {
            ("{", 0) if matches!(statement.first(), Some(&("namespace" | "extern"))) => {
                statement.clear()
            }
            ("{" | "=", 0) => {
                let is_shared = !statement.contains(&"static") && !statement.contains(&"=");
                let end = statement.iter().position(|it| matches!(*it, "(" | "["));
                let head = &statement[..end.unwrap_or(statement.len())];
                let name = match head {
                    [.., class, ":", ":", _] | [.., class, ":", ":", "~", _] => Some(class),
                    _ => head.last().filter(|_| end.is_some() || token == "="),
                };
                defined.extend(name.filter(|_| is_shared).map(|name| name.to_string()));
                statement.push("=");
                depth = usize::from(token == "{");
            }
            ("{", _) => depth += 1,
            ("}", 0 | 1) | (";", 0) => (depth, statement) = (0, Vec::new()),
            ("}", _) => depth -= 1,
            (_, 0) => statement.push(token),
            _ => {}
        }
    }
    defined
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_class_with_main_is_found_with_its_package() {
        let source = "package a.b; class Aid { static void main(String[] a) {} } public class Go { static void main(String[] a) {} }";
        let outline = of_java(source);
        assert_eq!(outline.main_class.as_deref(), Some("a.b.Go"));
        assert_eq!(outline.public_type.as_deref(), Some("Go"));
    }

    #[test]
    fn definitions_are_told_from_declarations_and_from_what_is_private() {
        let code = "#include <a>\nint said(int);\nstatic int own() {}\nint count = 0, other;\n\
            namespace n { int add(int a) { if (a) {} } }\nStack::~Stack() {}\nstruct Node { int x; };";
        assert_eq!(Vec::from_iter(defined_in_c(code)), ["Stack", "add", "count"]);
    }
}
