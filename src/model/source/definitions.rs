//! The functions and types that a program defines, and those that a call uses.
//!
//! A library can have a function of the same name, such as `swap` or `abs`. These are what keep it
//! from answering a call in the student's place.

use std::collections::BTreeSet;

use super::scan::{self, is_word_character, offset_of};
use super::{Source, outline};
use crate::model::language::Kind;

/// Words that are followed by a bracket in a C or C++ declaration, and are not its name.
const NOT_A_NAME: [&str; 5] = ["__attribute__", "__declspec", "decltype", "alignas", "requires"];
const TYPE_KEYWORDS: [&str; 4] = ["class", "struct", "union", "enum"];

#[derive(Debug, PartialEq)]
pub struct Definition {
    pub name: String,
    pub form: Form,
    /// Whether `::name` finds it in C++. It does not find a macro, a friend or a namespace's member.
    pub is_global: bool,
}

#[derive(Debug, PartialEq)]
pub enum Form {
    /// With the text before its body, if C++ allows that text as a declaration inside a block.
    Function {
        head: Option<String>,
    },
    /// A function's head with no body. It defines nothing.
    Prototype {
        head: Option<String>,
    },
    Type,
    /// A variable, a macro, or whatever else is named outside any function.
    Other,
}

impl Definition {
    fn new(name: &str, form: Form) -> Self {
        Self { name: name.into(), form, is_global: false }
    }
}

pub fn in_file(kind: Kind, text: &str) -> Vec<Definition> {
    match kind {
        Kind::C | Kind::Cpp => in_c(text),
        Kind::Java => in_java(text),
        Kind::Python => text.lines().filter_map(in_python_line).collect(),
        Kind::Rust | Kind::Added => Vec::new(),
    }
}

/// The names of its functions and types.
pub fn names_defined_in(kind: Kind, text: &str) -> BTreeSet<String> {
    let is_defined = |found: &Definition| matches!(found.form, Form::Function { .. } | Form::Type);
    in_file(kind, text).into_iter().filter(is_defined).map(|found| found.name).collect()
}

/// The functions and types of the reference's own files that these calls use.
pub fn asked_of_students<'a>(
    reference: &Source,
    calls: impl Iterator<Item = &'a str>,
) -> BTreeSet<String> {
    let kind = reference.language.kind;
    let uses: Vec<Use> = calls.flat_map(|call| uses_in(kind, call)).collect();
    let is_used = |definition: &Definition| {
        let mut of_its_name = uses.iter().filter(|found| found.name == definition.name);
        match definition.form {
            Form::Function { .. } => of_its_name.any(|found| found.is_called),
            Form::Type => of_its_name.next().is_some(),
            Form::Prototype { .. } | Form::Other => false,
        }
    };
    let texts = reference.own_texts();
    let definitions = texts.iter().flat_map(|(_, text)| in_file(kind, text));
    let names = definitions.filter(is_used).map(|definition| definition.name);
    // In C and C++ we rename `main` ourselves.
    names.filter(|name| !(kind.is_c_family() && name == "main")).collect()
}

/// A word that stands by itself in a call, and not after `.`, `->` or `::`.
pub struct Use<'a> {
    /// A slice of the call.
    pub name: &'a str,
    /// Whether arguments, or a template's arguments, follow it.
    pub is_called: bool,
}

pub fn uses_in(kind: Kind, call: &str) -> Vec<Use<'_>> {
    // In Python `//` divides, and starts no comment.
    let pieces = if kind == Kind::Python { call.split("//").collect() } else { vec![call] };
    let tokens: Vec<&str> = pieces.into_iter().flat_map(scan::tokens).collect();
    let mut uses = Vec::new();
    for (index, &name) in tokens.iter().enumerate() {
        let is_a_member = match tokens[..index] {
            [.., "."] => true,
            [.., ":", ":"] | [.., "-", ">"] => kind.is_c_family(),
            _ => false,
        };
        if is_word(name) && !is_a_member {
            uses.push(Use { name, is_called: matches!(tokens.get(index + 1), Some(&("(" | "<"))) });
        }
    }
    uses
}

fn is_word(token: &str) -> bool {
    token.starts_with(is_word_character)
}

fn in_python_line(line: &str) -> Option<Definition> {
    (!line.starts_with([' ', '\t', '#'])).then_some(())?;
    match scan::tokens(line).take(3).collect::<Vec<_>>()[..] {
        ["def", name, ..] | ["async", "def", name] | [name, "=", "lambda"] => {
            Some(Definition::new(name, Form::Function { head: None }))
        }
        ["class", name, ..] => Some(Definition::new(name, Form::Type)),
        _ => None,
    }
}

fn in_java(text: &str) -> Vec<Definition> {
    let outline = outline::of_java(text);
    let types = outline.top_level_types.iter().chain(&outline.nested_types);
    let mut found: Vec<Definition> = types.map(|name| Definition::new(name, Form::Type)).collect();
    let tokens: Vec<&str> = scan::tokens(text).collect();
    // For each bracket that is open, the index of the word before it.
    let mut names = Vec::new();
    for (index, pair) in tokens.windows(2).enumerate() {
        match pair {
            ["(", _] => names.push(index.saturating_sub(1)),
            [")", next] => {
                let Some(name) = names.pop().filter(|&name| name > 0) else { continue };
                let before = tokens[name - 1];
                let follows_a_type = matches!(before, ">" | "]") || is_word(before);
                let is_a_statement = ["if", "for", "while", "switch"].contains(&tokens[name]);
                let has_a_body = matches!(*next, "{" | "throws");
                if follows_a_type && has_a_body && before != "new" && !is_a_statement {
                    found.push(Definition::new(tokens[name], Form::Function { head: None }));
                }
            }
            _ => {}
        }
    }
    found
}

fn in_c(text: &str) -> Vec<Definition> {
    let (code, mut found) = without_directives(text);
    let tokens: Vec<&str> = scan::tokens(&code).collect();
    let count = |brace: &str| tokens.iter().filter(|token| **token == brace).count();
    if count("{") != count("}") {
        // Both branches of an `#if` can open one body. Nothing can then be called missing.
        let words = tokens.iter().filter(|token| is_word(token));
        return words.map(|word| Definition::new(word, Form::Other)).collect();
    }
    // For each `namespace` or `extern` block that is open, whether it has a name.
    let mut blocks: Vec<bool> = Vec::new();
    let mut statement: Vec<&str> = Vec::new();
    let macros: BTreeSet<String> = found.iter().map(|defined| defined.name.clone()).collect();
    let (mut rest, mut brackets) = (tokens.iter().copied(), 0);
    while let Some(token) = rest.next() {
        brackets += i32::from(token == "(") - i32::from(token == ")");
        match (token, &statement[..]) {
            // A macro that starts a statement may define any name that it is given.
            (")", [first, "(", arguments @ ..]) if brackets == 0 && macros.contains(*first) => {
                let names = arguments.iter().filter(|argument| is_word(argument));
                found.extend(names.map(|name| Definition::new(name, Form::Other)));
            }
            _ if brackets > 0 => {
                statement.push(token);
                continue;
            }
            ("{", ["extern"] | ["namespace"]) => blocks.push(false),
            ("{", ["namespace", ..] | ["inline", "namespace", ..]) => blocks.push(true),
            ("}", _) => drop(blocks.pop()),
            ("{", _) => {
                found.extend(friends_in_body(&mut rest));
                statement.push(token);
                // A type's body, or an initialiser, is followed by more of its statement.
                let is_a_body = function_name(&statement).is_some()
                    || statement.contains(&"operator")
                    || statement.ends_with(&[")", "{"]);
                if !is_a_body {
                    continue;
                }
                found.extend(declared_by(&statement, &code, &blocks));
            }
            (";", _) => {
                statement.push(token);
                found.extend(declared_by(&statement, &code, &blocks));
            }
            _ => {
                statement.push(token);
                continue;
            }
        }
        statement.clear();
    }
    found
}

/// The text less its directives, and the macros that those define.
fn without_directives(text: &str) -> (String, Vec<Definition>) {
    let (mut code, mut macros) = (String::new(), Vec::new());
    let mut is_continued = false;
    for line in text.split_inclusive('\n') {
        if !is_continued && !line.trim_start().starts_with('#') {
            code += line;
            continue;
        }
        if let ["#", "define", name] = scan::tokens(line).take(3).collect::<Vec<_>>()[..] {
            macros.push(Definition::new(name, Form::Other));
        }
        is_continued = line.trim_end().ends_with('\\');
    }
    (code, macros)
}

/// Reads to the brace that closes a body. A class's friend is no member, though it is defined there.
fn friends_in_body<'a>(tokens: &mut impl Iterator<Item = &'a str>) -> Vec<Definition> {
    let (mut friends, mut depth) = (Vec::new(), 1);
    let (mut previous, mut is_in_a_friend) = ("", false);
    for token in tokens {
        match token {
            "{" => depth += 1,
            "}" if depth == 1 => break,
            "}" => depth -= 1,
            "friend" | ";" => is_in_a_friend = token == "friend",
            "(" if std::mem::take(&mut is_in_a_friend) => {
                friends.push(Definition::new(previous, Form::Other));
            }
            _ => {}
        }
        previous = token;
    }
    friends
}

/// The indexes of a statement's tokens that are outside its brackets, up to any initialiser.
fn outermost(statement: &[&str]) -> Vec<usize> {
    let (mut indexes, mut brackets, mut angles) = (Vec::new(), 0_usize, 0_usize);
    for (index, &token) in statement.iter().enumerate() {
        match token {
            "(" | "[" => brackets += 1,
            ")" | "]" => brackets = brackets.saturating_sub(1),
            // Here `<` and `>` may compare.
            _ if brackets > 0 => {}
            "<" => angles += 1,
            ">" => angles = angles.saturating_sub(1),
            "=" if angles == 0 => break,
            _ if angles == 0 => indexes.push(index),
            _ => {}
        }
    }
    indexes
}

/// The index of the name in a function's head.
fn function_name(statement: &[&str]) -> Option<usize> {
    (statement[0] != "typedef").then_some(())?;
    outermost(statement).into_iter().find(|&index| {
        let has_parameters = match statement[index + 1..] {
            // As in `int (*handler)(int)`.
            ["(", "*", ..] | ["(", _, ")", "(", ..] => false,
            ["(", ..] => true,
            _ => false,
        };
        has_parameters && is_word(statement[index]) && !NOT_A_NAME.contains(&statement[index])
    })
}

/// `statement` ends with its semicolon, or with the brace that opens a function's body.
fn declared_by(statement: &[&str], code: &str, blocks: &[bool]) -> Vec<Definition> {
    let is_global = !blocks.contains(&true);
    let definition =
        |index: usize, form| Definition { name: statement[index].into(), form, is_global };
    let takes_another_name = statement[0] == "using" && !statement.contains(&"=");
    if takes_another_name || statement.contains(&"operator") {
        return Vec::new();
    }
    if let Some(name) = function_name(statement) {
        let head = blocks.is_empty().then(|| as_a_declaration(statement, code)).flatten();
        return match statement {
            _ if statement[..name].ends_with(&[":"]) => Vec::new(),
            [.., "{"] => vec![definition(name, Form::Function { head })],
            [.., ")" | "noexcept", ";"] => vec![definition(name, Form::Prototype { head })],
            // Old C declares the parameters' types between the bracket and the body.
            _ => vec![definition(name, Form::Other)],
        };
    }
    let is_an_alias = ["typedef", "using"].contains(&statement[0]);
    let form = |index: usize| {
        let follows_a_keyword = index > 0 && TYPE_KEYWORDS.contains(&statement[index - 1]);
        let is_last = matches!(statement.get(index + 1), Some(&(";" | "=")));
        let has_a_body = statement.contains(&"{");
        if (follows_a_keyword && has_a_body) || (is_an_alias && is_last) {
            Some(Form::Type)
        } else {
            let is_declared = matches!(statement[index + 1], ";" | "=" | "," | "[" | "{");
            is_declared.then_some(Form::Other)
        }
    };
    let words = outermost(statement).into_iter().filter(|&index| is_word(statement[index]));
    let in_brackets = statement.windows(4).enumerate().find_map(|(index, four)| match four {
        ["(", "*", ..] => Some(index + 2),
        ["(", _, ")", "("] => Some(index + 1),
        _ => None,
    });
    let in_brackets = in_brackets.map(|index| definition(index, Form::Other));
    words.filter_map(|index| Some(definition(index, form(index)?))).chain(in_brackets).collect()
}

/// The text of a function's head, unless it has a word that a declaration in a block may not.
fn as_a_declaration(statement: &[&str], code: &str) -> Option<String> {
    let (end, head) = statement.split_last()?;
    let start = head.iter().position(|word| !["static", "inline", "extern"].contains(word))?;
    let barred = ["template", "constexpr", "consteval", "auto", "static", "inline", "try"];
    let is_allowed = !head[start..].iter().any(|word| barred.contains(word));
    is_allowed.then(|| code[offset_of(head[start], code)..offset_of(end, code)].into())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn defined(kind: Kind, text: &str) -> Vec<String> {
        let mut found = in_file(kind, text);
        found.retain(|definition| !matches!(definition.form, Form::Prototype { .. }));
        found.into_iter().map(|definition| definition.name).collect()
    }

    #[test]
    fn each_way_to_define_a_name_in_cpp_is_found() {
        for text in [
            "static inline int max(int a, int b) { return a; }",
            "template <class T, int N = 3> std::pair<T, T> max(T a) { return {}; }",
            "std::function<int(int)> max(int a) { return 0; }",
            "#define max(a, b) \\\n ((a) > (b) ? (a) : (b))",
            "auto max = [](int a, int b) { return a; };",
            "namespace mine { int max(int a) { return a; } }",
            "extern \"C\" { int max(int a) { return a; } }",
            "struct A { friend A max(A a, A b) { return a; } };",
            "template <class T> class max : public Base<T> { int size() { return 0; } };",
            "typedef struct { int a; } max;",
            "bool operator<(A a, A b) { return true; }\nint max(a, b) int a, b; { return a; }",
            "int (*max)(int, int) = larger;",
            "int (max)(int a) { return a; }",
            "const int MOD = 1'000'000'007;\nint max(int a) { return a; }",
            "auto art = R\"(5\" /* nail)\";\nint max(int a) { return a; }",
            "int max(int a, vector<int> more = {}) { return a; }",
            "template <class T> requires (sizeof(T) > 1) T max(T a) { return a; }",
            "#define MAKE(name, op) int name(int a) { return a op 0; }\nMAKE(max, >)\nint f() {}",
            "#define MAKE(name) int name() { return 0; }\nMAKE(min)\nint max(int a) { return a; }",
            "#ifdef A\nint f() {\n#else\nint g() {\n#endif\n}\nint max(int a) { return a; }",
        ] {
            assert!(defined(Kind::Cpp, text).contains(&"max".into()), "{text}");
        }
    }

    #[test]
    fn a_name_that_is_only_declared_borrowed_or_local_is_not_defined() {
        for text in [
            "int max(int a, int b);",
            "using std::max;",
            "int clamp(int max) { return max; }",
            "int main() { int max = 0; }",
            "struct A { int max() { return 0; } };",
            "int A::max() { return 0; }",
            "int most = max(1, 2);",
            "// int max(int a) { return a; }",
        ] {
            assert!(!defined(Kind::Cpp, text).contains(&"max".into()), "{text}");
        }
    }

    #[test]
    fn java_methods_are_told_from_calls() {
        let text = "class A { int[] first() throws E { if (max(1)) { new B() {}; } else if (x) {} } \
            List<A> second(int a) { return min(a); } }";
        assert_eq!(defined(Kind::Java, text), ["A", "first", "second"]);
    }

    proptest! {
        #![proptest_config(crate::common::seeded())]

        #[test]
        fn whatever_the_text_each_definition_is_named_in_it(
            text in "(int |f|\\(|\\)|\\*|\\{|\\}|;|=|<|:|struct |typedef |friend |namespace |\n#define |é){0,24}",
            kind in prop::sample::select(vec![Kind::Cpp, Kind::Java, Kind::Python]),
        ) {
            prop_assert!(in_file(kind, &text).iter().all(|found| text.contains(&found.name)));
        }
    }
}
