//! Text with placeholders, such as `Author: {text}`. Everything else in it is literal,
//! so prompts and ASCII art need no escaping.

use std::fmt;

use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern {
    source: String,
    parts: Vec<Part>,
}

#[derive(Clone, Debug)]
enum Part {
    Literal(String),
    Any,
    Text,
    Word,
    Number,
    Numbers,
}

/// Where a match may have got to. Tracking all such places avoids backtracking.
enum Reach {
    At(Vec<usize>),
    From(usize),
}

impl Pattern {
    pub fn new(source: &str) -> Result<Self, String> {
        let mut parts = Vec::new();
        let mut rest = source;
        while let Some(first) = rest.chars().next() {
            let name = rest
                .strip_prefix('{')
                .and_then(|inner| Some(inner.split_once('}')?.0))
                .filter(|name| !name.is_empty() && name.chars().all(char::is_alphabetic));
            if let Some(name) = name {
                parts.push(Self::placeholder(name)?);
                rest = &rest[name.len() + 2..];
                continue;
            }
            match parts.last_mut() {
                Some(Part::Literal(literal)) => literal.push(first),
                _ => parts.push(Part::Literal(first.into())),
            }
            rest = rest.strip_prefix("{{").unwrap_or(&rest[first.len_utf8()..]);
        }
        let source = source.to_owned();
        Ok(Self { source, parts })
    }

    fn placeholder(name: &str) -> Result<Part, String> {
        match name {
            "any" => Ok(Part::Any),
            "text" => Ok(Part::Text),
            "word" => Ok(Part::Word),
            "number" => Ok(Part::Number),
            "numbers" => Ok(Part::Numbers),
            _ => Err(format!(
                "unknown placeholder `{{{name}}}`: use {{any}}, {{text}}, {{word}}, {{number}} \
                 or {{numbers}}, or write {{{{ for a plain brace"
            )),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.source
    }

    /// The same pattern with `change` applied to its literal text.
    pub fn map_literals(&self, change: impl Fn(&str) -> String) -> Self {
        let mut changed = self.clone();
        for part in &mut changed.parts {
            if let Part::Literal(literal) = part {
                *literal = change(literal);
            }
        }
        changed
    }

    pub fn matches(&self, text: &str) -> bool {
        if let Some(Part::Literal(start)) = self.parts.first()
            && !text.starts_with(start)
        {
            return false;
        }
        match self.reach(text, Reach::At(vec![0])) {
            Reach::At(ends) => ends.last() == Some(&text.len()),
            Reach::From(_) => true,
        }
    }

    /// The end of every occurrence in `text`, in order.
    pub fn ends_in(&self, text: &str) -> Vec<usize> {
        match self.reach(text, Reach::From(0)) {
            Reach::At(ends) => ends,
            Reach::From(_) => vec![text.len()],
        }
    }

    fn reach(&self, text: &str, start: Reach) -> Reach {
        let step = |reach, part: &Part| part.advance(text, reach);
        self.parts.iter().fold(start, step)
    }
}

impl Part {
    fn advance(&self, text: &str, reach: Reach) -> Reach {
        let first = match &reach {
            Reach::At(places) if places.is_empty() => return reach,
            Reach::At(places) => places[0],
            Reach::From(first) => *first,
        };
        let starts: Box<dyn Iterator<Item = usize>> = match reach {
            Reach::At(places) => Box::new(places.into_iter()),
            Reach::From(_) => Box::new(text[first..].char_indices().map(|(at, _)| first + at)),
        };
        let mut ends: Vec<usize> = Vec::new();
        match self {
            Self::Any => return Reach::From(first),
            Self::Text => {
                let mut characters = text[first..].char_indices();
                if let Some((at, found)) = characters.find(|(_, c)| !c.is_whitespace()) {
                    return Reach::From(first + at + found.len_utf8());
                }
            }
            Self::Literal(literal) => {
                let found = starts.filter(|&start| text[start..].starts_with(literal));
                ends.extend(found.map(|start| start + literal.len()));
            }
            Self::Word | Self::Number | Self::Numbers => {
                for start in starts {
                    // A start inside the run just taken could only reach the same ends.
                    if ends.last().is_none_or(|&end| start >= end) {
                        self.run_ends(text, start, &mut ends);
                    }
                }
            }
        }
        Reach::At(ends)
    }

    fn run_ends(&self, text: &str, start: usize, ends: &mut Vec<usize>) {
        let rest = &text[start..];
        match self {
            Self::Word => {
                let in_word = |(_, c): &(usize, char)| c.is_alphanumeric() || "_-".contains(*c);
                let word = rest.char_indices().take_while(in_word);
                ends.extend(word.map(|(at, c)| start + at + c.len_utf8()));
            }
            Self::Number => ends.extend(number_length(rest).map(|length| start + length)),
            _ => {
                let mut unread = rest.trim_start_matches([' ', '\t']);
                while let Some(length) = number_length(unread) {
                    ends.push(text.len() - unread.len() + length);
                    let after = &unread[length..];
                    unread = after.trim_start_matches([' ', '\t']);
                    if unread.len() == after.len() {
                        break;
                    }
                }
            }
        }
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
    type Error = String;

    fn try_from(source: String) -> Result<Self, String> {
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
    fn a_mistyped_placeholder_is_refused() {
        assert!(Pattern::new("{txt}").unwrap_err().contains("{text}"));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_stands_for_whatever_was_cut_out(a in "[^{]*", b in ".*", c in "[^{]*") {
            let (pattern, text) = (format!("{a}{{any}}{c}"), format!("{a}{b}{c}"));
            prop_assert!(matches(&pattern, &text));
        }
    }
}
