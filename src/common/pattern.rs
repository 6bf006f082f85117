//! Text with placeholders, such as `Author: {text}`. Everything else in it is literal,
//! so prompts and ASCII art need no escaping.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use regex::{Captures, Regex};
use serde::Deserialize;

/// As little as will do, but the `:` of `(hh:mm)` does not end `Enter {text}: `.
const FREE_TEXT: &str = r"(?:\([^()\n]*\)|.)*?";
const BRACKETED: &str = r"\([^()\n]*\)";
const NUMBER: &str = r"-?[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?";

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern {
    source: String,
    parts: Vec<Part>,
    compiled: Arc<Compiled>,
}

/// Each is compiled when first needed, since most never are.
#[derive(Debug, Default)]
struct Compiled {
    /// One for each way of being [`Loose`].
    whole: [OnceLock<Option<Regex>>; 4],
    anywhere: OnceLock<Option<Regex>>,
}

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Literal(String),
    Any,
    Text,
    Word,
    Number,
    Numbers,
}

/// What a match overlooks.
#[derive(Clone, Copy, Default)]
pub struct Loose {
    pub case: bool,
    pub spaces: bool,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "unknown placeholder `{{{0}}}`: use {{any}}, {{text}}, {{word}}, {{number}} or {{numbers}}, \
     or write {{{{ for a plain brace"
)]
pub struct UnknownPlaceholder(String);

impl Pattern {
    pub fn new(source: &str) -> Result<Self, UnknownPlaceholder> {
        let mut parts = Vec::new();
        let mut rest = source;
        while let Some(first) = rest.chars().next() {
            let name = rest
                .strip_prefix('{')
                .and_then(|inner| Some(inner.split_once('}')?.0))
                .filter(|name| !name.is_empty() && name.chars().all(char::is_alphabetic));
            if let Some(name) = name {
                parts.push(Part::placeholder(name)?);
                rest = &rest[name.len() + 2..];
                continue;
            }
            match parts.last_mut() {
                Some(Part::Literal(literal)) => literal.push(first),
                _ => parts.push(Part::Literal(first.into())),
            }
            rest = rest.strip_prefix("{{").unwrap_or(&rest[first.len_utf8()..]);
        }
        Ok(Self { source: source.into(), parts, compiled: Arc::default() })
    }

    /// Text in which only `*` is special, and stands for `{any}`.
    pub fn with_stars(text: &str) -> Self {
        Self::new(&text.replace('{', "{{").replace('*', "{any}")).expect("its braces are escaped")
    }

    pub fn literal(text: &str) -> Self {
        Self::new(&text.replace('{', "{{")).expect("its braces are escaped")
    }

    pub fn as_str(&self) -> &str {
        &self.source
    }

    /// Compiling the expression costs more than all of its uses, so it is the last resort.
    pub fn matches(&self, text: &str) -> bool {
        let is_all_free = self.parts.iter().all(|it| matches!(it, Part::Literal(_) | Part::Any));
        self.has_its_literals(text) && (is_all_free || self.matches_loosely(text, Loose::default()))
    }

    /// Whether `text` would match if every placeholder were `{any}`.
    fn has_its_literals(&self, text: &str) -> bool {
        let last = self.parts.len().saturating_sub(1);
        let rest = self.parts.iter().enumerate().try_fold(text, |rest, (at, part)| match part {
            Part::Literal(literal) if at == 0 => rest.strip_prefix(literal),
            Part::Literal(literal) if at == last => rest.ends_with(literal).then_some(""),
            Part::Literal(literal) => Some(rest.split_once(literal)?.1),
            _ => Some(if at == last { "" } else { rest }),
        });
        rest == Some("")
    }

    pub fn matches_loosely(&self, text: &str, loose: Loose) -> bool {
        let slot = &self.compiled.whole[usize::from(loose.case) * 2 + usize::from(loose.spaces)];
        let regex =
            slot.get_or_init(|| Regex::new(&format!("(?s)^{}$", self.expression(loose))).ok());
        let text = loose.plain(text);
        let found = regex.as_ref().filter(|it| it.is_match(&text));
        found.is_some_and(|regex| {
            regex.captures_len() == 1
                || regex.captures(&text).is_some_and(|it| has_whole_numbers(&it, &text))
        })
    }

    /// The end of every occurrence in `text`, in order. Each is as short as it can be, and
    /// no placeholder runs past the end of its line.
    pub fn ends_in(&self, text: &str) -> Vec<usize> {
        if let [Part::Literal(whole)] = &self.parts[..] {
            return text.match_indices(whole).map(|(start, _)| start + whole.len()).collect();
        }
        let regex = self
            .compiled
            .anywhere
            .get_or_init(|| Regex::new(&self.expression(Loose::default())).ok());
        let found = regex.iter().flat_map(|regex| regex.find_iter(text));
        found.filter(|it| !it.is_empty()).map(|it| it.end()).collect()
    }

    /// What the placeholders stand for in every occurrence, or all of it if there are none.
    pub fn values_in(&self, text: &str) -> Vec<Range<usize>> {
        let is_literal = |part: &Part| matches!(part, Part::Literal(_));
        let pieces = self.parts.iter().zip(self.pieces(Loose::default()));
        let group = |(part, piece): (&Part, String)| match is_literal(part) && self.parts.len() > 1
        {
            true => piece,
            false => format!("({piece})"),
        };
        let Ok(regex) = Regex::new(&pieces.map(group).collect::<String>()) else {
            return Vec::new();
        };
        let groups = |found: Captures| {
            found.iter().skip(1).flatten().map(|it| it.range()).collect::<Vec<_>>()
        };
        regex.captures_iter(text).flat_map(groups).filter(|it| !it.is_empty()).collect()
    }

    fn expression(&self, loose: Loose) -> String {
        self.pieces(loose).concat()
    }

    fn pieces(&self, loose: Loose) -> Vec<String> {
        let expression = |(index, part): (usize, &Part)| {
            // With nothing after it to stop at, free text takes the rest of its line.
            let rest = if index + 1 == self.parts.len() { ".*" } else { FREE_TEXT };
            match part {
                Part::Literal(literal) => regex::escape(&loose.plain(literal)),
                Part::Any => rest.into(),
                Part::Text => format!(r"{FREE_TEXT}(?:{BRACKETED}|\S){rest}"),
                Part::Word => r"[\p{Alphabetic}\p{N}_-]+".into(),
                Part::Number => format!("({NUMBER})"),
                Part::Numbers => format!(r"[ \t]*(?:{NUMBER}[ \t]+)*({NUMBER})"),
            }
        };
        self.parts.iter().enumerate().map(expression).collect()
    }
}

/// `{number}.{any}` does not take `1.5`, although a regular expression could stop at the `1`.
fn has_whole_numbers(found: &Captures, text: &str) -> bool {
    let mut numbers = found.iter().skip(1).flatten();
    numbers.all(|number| number_length(&text[number.start()..]) == Some(number.len()))
}

impl Part {
    fn placeholder(name: &str) -> Result<Self, UnknownPlaceholder> {
        match name {
            "any" => Ok(Self::Any),
            "text" => Ok(Self::Text),
            "word" => Ok(Self::Word),
            "number" => Ok(Self::Number),
            "numbers" => Ok(Self::Numbers),
            _ => Err(UnknownPlaceholder(name.into())),
        }
    }
}

impl Loose {
    fn plain(self, text: &str) -> Cow<'_, str> {
        let text = if self.case { text.to_lowercase().into() } else { Cow::from(text) };
        if self.spaces { text.replace([' ', '\t', '\n'], "").into() } else { text }
    }
}

/// The length of the number, such as `-12` or `2.5e-3`, with which `text` starts.
pub fn number_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let digits_from = |start: usize| {
        let digits = bytes.get(start..)?.iter();
        let count = digits.take_while(|byte| byte.is_ascii_digit()).count();
        (count > 0).then_some(start + count)
    };
    let mut end = digits_from(usize::from(bytes.first() == Some(&b'-')))?;
    if bytes.get(end) == Some(&b'.') {
        end = digits_from(end + 1).unwrap_or(end);
    }
    if matches!(bytes.get(end), Some(b'e' | b'E')) {
        let sign = matches!(bytes.get(end + 1), Some(b'+' | b'-'));
        end = digits_from(end + 1 + usize::from(sign)).unwrap_or(end);
    }
    Some(end)
}

impl TryFrom<String> for Pattern {
    type Error = UnknownPlaceholder;

    fn try_from(source: String) -> Result<Self, UnknownPlaceholder> {
        Self::new(&source)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn matches(pattern: &str, text: &str) -> bool {
        Pattern::new(pattern).unwrap().matches(text)
    }

    #[test]
    fn each_placeholder_takes_only_its_kind_of_text() {
        assert!(matches("Author:{text}", "Author: Zoë"));
        assert!(!matches("Author:{text}", "Author:  "));
        assert!(matches("lab{word}.c", "lab1_x.c"));
        assert!(!matches("lab{word}.c", "lab.c") && !matches("lab{word}.c", "lab 1.c"));
        assert!(matches("{number}. Go", "12. Go") && !matches("{number}. Go", "x. Go"));
        assert!(matches("{numbers}", "  1\t-2 3") && !matches("{numbers}", "1-2"));
        assert!(matches("a{any}", "a") && matches("{{any}", "{any}"));
    }

    #[test]
    fn every_occurrence_is_found() {
        let prompt = Pattern::new("{number}?").unwrap();
        assert_eq!(prompt.ends_in("1? 22? x?"), [2, 6]);
    }

    #[test]
    fn an_occurrence_is_short_and_stays_in_its_line() {
        let ends = |text| Pattern::new("Enter {text}:").unwrap().ends_in(text);
        assert_eq!(ends("Enter n: Square: 4\nCube: 8"), [8]);
        assert_eq!(ends("Enter it\nSquare: 4"), [0; 0]);
        assert_eq!(ends("Enter a (h:m): Enter b: "), [14, 23]);
    }

    #[test]
    fn a_number_is_never_taken_in_part() {
        assert!(matches("{number}.{any}", "1. Go") && !matches("{number}.{any}", "1.5 cm"));
    }

    #[test]
    fn a_mistyped_placeholder_is_refused() {
        assert!(Pattern::new("{txt}").unwrap_err().to_string().contains("{text}"));
    }

    proptest! {
        #![proptest_config(crate::common::seeded())]

        #[test]
        fn any_stands_for_whatever_was_cut_out(a in "[^{]*", b in ".*", c in "[^{]*") {
            let (pattern, text) = (format!("{a}{{any}}{c}"), format!("{a}{b}{c}"));
            prop_assert!(matches(&pattern, &text));
        }

        #[test]
        fn a_match_without_the_expression_agrees_with_it(
            pattern in r"(a|b|\(|1|\{any\}|\{text\}|\{number\}){0,5}",
            texts in prop::collection::vec("[ab()1\n]{0,6}", 40),
        ) {
            let pattern = Pattern::new(&pattern).unwrap();
            for text in texts {
                let by_expression = pattern.matches_loosely(&text, Loose::default());
                prop_assert_eq!(pattern.matches(&text), by_expression, "{} on {:?}", pattern, text);
            }
        }
    }
}
