//! Quick looks at source text, to tell which files make a program. Nothing here is graded.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::common::files;
use crate::model::language::Kind;

/// Words and single marks, without comments or literals, for languages that look like C.
pub fn tokens(source: &str) -> impl Iterator<Item = &str> {
    let mut rest = source;
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start();
            let first = rest.chars().next()?;
            if let Some(length) = comment_length(rest).or_else(|| literal_length(rest)) {
                rest = &rest[length..];
                continue;
            }
            // C++ parts the digits of a number with apostrophes.
            let is_inside = |c| is_word_character(c) || (c == '\'' && first.is_ascii_digit());
            let word = rest.find(|c| !is_inside(c)).unwrap_or(rest.len());
            let token;
            (token, rest) = rest.split_at(word.max(first.len_utf8()));
            return Some(token);
        }
    })
}

/// Where a token of `source` starts.
pub fn offset_of(token: &str, source: &str) -> usize {
    token.as_ptr().addr() - source.as_ptr().addr()
}

pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn comment_length(text: &str) -> Option<usize> {
    let end = match text.get(..2)? {
        "//" => text.find('\n'),
        "/*" => text[2..].find("*/").map(|at| at + 4),
        _ => return None,
    };
    Some(end.unwrap_or(text.len()))
}

/// A literal that is not closed ends with its line.
fn literal_length(text: &str) -> Option<usize> {
    if let Some((closing, opening_length)) = opening_of_a_raw_literal(text) {
        let inside = text[opening_length..].find(&closing);
        return Some(inside.map_or(text.len(), |at| opening_length + at + closing.len()));
    }
    let quote = text.chars().next().filter(|c| "\"'".contains(*c))?;
    let mut escaped = true;
    let end = text.find(|c| {
        let closes = c == '\n' || (c == quote && !escaped);
        escaped = c == '\\' && !escaped;
        closes
    });
    Some(end.map_or(text.len(), |at| at + 1))
}

/// What closes it, and the length of its opening: C++'s `R"x(…)x"`, or a text block's `"""`.
fn opening_of_a_raw_literal(text: &str) -> Option<(String, usize)> {
    if text.starts_with("\"\"\"") {
        return Some(("\"\"\"".into(), 3));
    }
    let rest = text.strip_prefix("R\"")?;
    let (tag, after) = rest.split_at(rest.find(|c| !is_word_character(c))?);
    after.starts_with('(').then(|| (format!("){tag}\""), tag.len() + 3))
}

/// The stretches of words in its string literals, each with whether a value is printed after it.
pub fn fixed_words_in_strings(source: &str) -> Vec<(String, bool)> {
    const PLACEHOLDER: &str = r"%[-+ #0-9.*]*[hlLz]*[a-zA-Z]|\{[^}]*\}";
    static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        let not_fixed = format!(r"\\.|{PLACEHOLDER}|[^\p{{L}} ]");
        // A placeholder, or the literal's end and then a further thing to print.
        let value = format!(r#"^[^\p{{L}}\\"'%{{]*(?:{PLACEHOLDER}|["']\s*(?:[,+]|<<))"#);
        let no_value = r#"^[^"']*["']\s*(?:[,+]|<<)\s*(?:end|flush|file|std::(?:endl|flush)|["'])"#;
        [&not_fixed, &value, no_value].map(|pattern| Regex::new(pattern).expect("it is fixed"))
    });
    let [not_fixed, value, no_value] = &*PATTERNS;
    let (mut found, mut rest) = (Vec::new(), source);
    while let Some(first) = rest.chars().next() {
        let python_comment = rest.starts_with("# ").then(|| rest.find('\n').unwrap_or(rest.len()));
        let literal = literal_length(rest);
        let pieces = literal.into_iter().flat_map(|length| not_fixed.split(&rest[..length]));
        found.extend(pieces.map(str::trim).filter(|words| words.len() > 1).map(|words| {
            let after = &source[offset_of(words, source) + words.len()..];
            let has_a_placeholder =
                after.split(['"', '\'']).next().is_some_and(|inside| inside.contains(['%', '{']));
            (
                words.into(),
                value.is_match(after) && (has_a_placeholder || !no_value.is_match(after)),
            )
        }));
        rest = &rest
            [literal.or(comment_length(rest)).or(python_comment).unwrap_or(first.len_utf8())..];
    }
    found
}

pub fn defines_main(source: &str) -> bool {
    let mut last = ["", ""];
    tokens(source).any(|token| {
        let found = token == "(" && last[1] == "main" && last[0] != ".";
        last = [last[1], token];
        found
    })
}

pub fn quoted_includes(source: &str) -> impl Iterator<Item = &str> {
    source.lines().filter_map(|line| {
        let operand = include_operand(line)?.strip_prefix('"')?;
        Some(operand.split_once('"')?.0)
    })
}

fn include_operand(text: &str) -> Option<&str> {
    let directive = text.trim_start().strip_prefix('#')?;
    let operand = directive.trim_start_matches([' ', '\t']).strip_prefix("include")?;
    Some(operand.trim_start_matches([' ', '\t']))
}

/// The `#include <…>` lines before which the compiler sees nothing but comments.
pub fn leading_includes(source: &str) -> Vec<&str> {
    let mut headers = Vec::new();
    let mut rest = source.trim_ascii_start();
    loop {
        if let Some(length) = comment_length(rest) {
            // A backslash may splice lines, and so move the comment's end.
            let spliced = |line: &str| line.trim_end().ends_with('\\') || line.contains("??/");
            if rest[..length].lines().any(spliced) {
                return headers;
            }
            rest = rest[length..].trim_ascii_start();
            continue;
        }
        let operand = include_operand(rest).and_then(|it| it.strip_prefix('<')?.split_once('>'));
        let plain =
            |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || "_.".contains(c));
        match operand {
            Some((name, after)) if plain(name) || name == "bits/stdc++.h" => {
                headers.push(name);
                let tail = after.lines().next().unwrap_or_default().trim();
                if !tail.is_empty() && !tail.starts_with("//") {
                    return headers;
                }
                rest = after.trim_ascii_start();
            }
            _ => return headers,
        }
    }
}

/// In lower case, the names by which `source` may refer to other files and folders.
pub fn references(kind: Kind, source: &str) -> BTreeSet<String> {
    let words = |text| str::split(text, |c| !is_word_character(c));
    let found: Vec<&str> = match kind {
        Kind::C | Kind::Cpp => {
            let parts = quoted_includes(source).flat_map(|path| path.split(['/', '\\']));
            parts.map(files::stem).collect()
        }
        Kind::Python => {
            let statements = source.lines().map(|line| line.split('#').next().unwrap_or(line));
            let imports = statements.filter(|line| words(line).any(|word| word == "import"));
            imports.flat_map(words).collect()
        }
        Kind::Rust => {
            let pairs = tokens(source).zip(tokens(source).skip(1));
            pairs.filter(|&(keyword, _)| keyword == "mod").map(|(_, name)| name).collect()
        }
        Kind::Java | Kind::Added => words(source).collect(),
    };
    found.into_iter().filter(|it| !it.is_empty()).map(str::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn main_in_a_comment_or_a_string_is_not_main() {
        assert!(defines_main("char c = '\"';\nint main ()"));
        assert!(!defines_main("// int main()\n/* main() */ char *s = \"main(\";"));
    }

    #[test]
    fn the_words_of_a_string_are_known_to_name_a_value_or_not() {
        let code = r#"print("Got:", f(n)); input("Size? "); printf("Sum is %d\n", n); cout << "Bye" << endl;"#;
        let expected = [("Got", true), ("Size", false), ("Sum is", true), ("Bye", false)];
        assert_eq!(
            fixed_words_in_strings(code),
            expected.map(|(words, names)| (words.into(), names))
        );
    }

    #[test]
    fn leading_includes_stop_at_anything_that_could_change_them() {
        let leading = leading_includes;
        assert_eq!(
            leading("/* a */\n#include <a> // b\n # include<b.h>\nint x;\n#include <c>"),
            ["a", "b.h"]
        );
        assert_eq!(leading("#include <a>\n#define NDEBUG\n#include <cassert>"), ["a"]);
        assert!(leading("// art \\\n#include <a>").is_empty());
        assert!(leading("#include <../../etc/passwd>").is_empty());
    }

    proptest! {
        #![proptest_config(crate::common::seeded())]

        #[test]
        fn tokens_are_pieces_of_the_source(source in r#"[a-cé"'\\/*\n #<>(){}]*"#) {
            prop_assert!(tokens(&source).all(|token| !token.is_empty() && source.contains(token)));
        }
    }
}
