//! A rule as an instructor writes it in `assignment.toml`.

use serde::Deserialize;

use super::finding::{counted, quoted};
use super::rules::constructs;
use crate::pattern::Pattern;
use crate::points::Points;

/// `repeated-statements` looks this far ahead from every statement, so it needs a ceiling.
const LARGEST_MIN: usize = 100;

#[derive(Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum RuleName {
    FileName,
    FunctionCase,
    MeaningfulNames,
    SectionComments,
    FunctionComment,
    GlobalVariable,
    SingleInputLoop,
    StackDisplayPlaces,
    Indentation,
    BlankLines,
    CommentedOutCode,
    HeaderComment,
    RubricComment,
    NoExit,
    NoGoto,
    NoContinue,
    NoBreak,
    SingleReturn,
    WhileLoops,
    NoPrintInMain,
    SingleInput,
    RepeatedStatements,
    SnakeCase,
    LineLength,
    ForbiddenConstruct,
}

/// The parameters of all rules lie side by side: with a tagged enum, a TOML error loses its line.
#[derive(Deserialize, Clone, Debug)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub rule: RuleName,
    #[serde(default)]
    pub penalty: Points,
    #[serde(default)]
    pub review: bool,
    pub(super) source: Option<Pattern>,
    pub(super) archive: Option<Pattern>,
    pub(super) allow: Option<Vec<String>>,
    pub(super) markers: Option<Vec<String>>,
    pub(super) mentions: Option<Vec<String>>,
    pub(super) constructs: Option<Vec<String>>,
    pub(super) text: Option<String>,
    pub(super) exempt_main: Option<bool>,
    pub(super) inside: Option<bool>,
    pub(super) between_functions: Option<usize>,
    max: Option<usize>,
    min: Option<usize>,
}

impl Rule {
    pub fn id(&self) -> &'static str {
        match self.rule {
            RuleName::FileName => "file-name",
            RuleName::FunctionCase => "function-case",
            RuleName::MeaningfulNames => "meaningful-names",
            RuleName::SectionComments => "section-comments",
            RuleName::FunctionComment => "function-comment",
            RuleName::GlobalVariable => "global-variable",
            RuleName::SingleInputLoop => "single-input-loop",
            RuleName::StackDisplayPlaces => "stack-display-places",
            RuleName::Indentation => "indentation",
            RuleName::BlankLines => "blank-lines",
            RuleName::CommentedOutCode => "commented-out-code",
            RuleName::HeaderComment => "header-comment",
            RuleName::RubricComment => "rubric-comment",
            RuleName::NoExit => "no-exit",
            RuleName::NoGoto => "no-goto",
            RuleName::NoContinue => "no-continue",
            RuleName::NoBreak => "no-break",
            RuleName::SingleReturn => "single-return",
            RuleName::WhileLoops => "while-loops",
            RuleName::NoPrintInMain => "no-print-in-main",
            RuleName::SingleInput => "single-input",
            RuleName::RepeatedStatements => "repeated-statements",
            RuleName::SnakeCase => "snake-case",
            RuleName::LineLength => "line-length",
            RuleName::ForbiddenConstruct => "forbidden-construct",
        }
    }

    pub(super) fn max(&self) -> usize {
        self.max.unwrap_or(match self.rule {
            RuleName::SectionComments => 30,
            RuleName::StackDisplayPlaces => 2,
            RuleName::BlankLines => 3,
            _ => 100,
        })
    }

    pub(super) fn min(&self) -> usize {
        self.min.unwrap_or(match self.rule {
            RuleName::CommentedOutCode => 5,
            RuleName::RepeatedStatements => 4,
            _ => 1,
        })
    }

    /// One sentence that tells a student what the rule asks.
    pub fn describe(&self) -> String {
        let (min, max) = (self.min(), self.max());
        let demand = match self.rule {
            RuleName::FileName => format!(
                "The source file is named `{}`{}",
                self.source.as_ref().map(Pattern::to_string).unwrap_or_default(),
                clause(self.archive.as_ref(), |name| format!(", and a zip around it `{name}`")),
            ),
            RuleName::FunctionCase => "Function names are in lowerCamelCase".into(),
            RuleName::MeaningfulNames => format!(
                "Names say what they stand for{}",
                clause(listed(&self.allow), |names| format!(" (accepted as they are: {names})")),
            ),
            RuleName::SectionComments => format!(
                "Every function has a comment in or above it, and goes at most {} without one",
                counted(max, "line"),
            ),
            RuleName::FunctionComment => format!(
                "Every function{} has a comment just above{} it",
                if self.exempt_main == Some(true) { " but `main`" } else { "" },
                if self.inside == Some(true) { " or just inside" } else { "" },
            ),
            RuleName::GlobalVariable => "There are no global variables, only constants".into(),
            RuleName::SingleInputLoop => "One loop, with any inside it, reads the input".into(),
            RuleName::StackDisplayPlaces => format!(
                "The code that prints {} is written in at most {}, besides one fixed example",
                listed(&self.markers).unwrap_or_default(),
                counted(max, "place"),
            ),
            RuleName::Indentation => format!(
                "Statements at one level line up, and each level is indented further{}",
                clause(self.min, |min| format!(", by at least {}", counted(min, "space"))),
            ),
            RuleName::BlankLines => format!(
                "The code has at most {} in a row{}",
                counted(max, "blank line"),
                clause(self.between_functions, |count| format!(", and {count} between functions")),
            ),
            RuleName::CommentedOutCode => {
                format!("No comment holds {} of old code or more", counted(min, "line"))
            }
            RuleName::HeaderComment => format!(
                "The main file starts with a header comment{}",
                clause(listed(&self.mentions), |words| format!(" that mentions {words}")),
            ),
            RuleName::RubricComment => format!(
                "A comment holds the text {}",
                quoted(self.text.as_deref().unwrap_or_default()),
            ),
            RuleName::NoExit => "The program never calls `exit` or the like".into(),
            RuleName::NoGoto => "There is no `goto`".into(),
            RuleName::NoContinue => "There is no `continue`".into(),
            RuleName::NoBreak => "There is no `break`, except to close a `switch` case".into(),
            RuleName::SingleReturn => "`main` returns only at its end".into(),
            RuleName::WhileLoops => "The output is drawn with `while` loops".into(),
            RuleName::NoPrintInMain => "`main` leaves all printing to other functions".into(),
            RuleName::SingleInput => "The program reads exactly one value".into(),
            RuleName::RepeatedStatements => {
                format!("No group of {} or more is written twice", counted(min, "statement"))
            }
            RuleName::SnakeCase => {
                "Functions and variables are in snake_case; constants may be in capitals".into()
            }
            RuleName::LineLength => format!("No line is over {}", counted(max, "character")),
            RuleName::ForbiddenConstruct => listed(&self.constructs).map_or_else(
                || "No construct is ruled out".into(),
                |names| format!("The program does not use {names}"),
            ),
        };
        demand + "."
    }

    /// The parameters that this rule needs, each with an example, and those it merely accepts.
    fn parameters(&self) -> (Option<(&'static str, &'static str)>, &'static [&'static str]) {
        match self.rule {
            RuleName::FileName => (Some(("source", r#""lab1{word}.cpp""#)), &["archive"]),
            RuleName::StackDisplayPlaces => (Some(("markers", r#"["Score:"]"#)), &["max"]),
            RuleName::RubricComment => (Some(("text", r#""Grading Rubric""#)), &[]),
            RuleName::ForbiddenConstruct => (Some(("constructs", r#"["for", "lambda"]"#)), &[]),
            RuleName::MeaningfulNames => (None, &["allow"]),
            RuleName::FunctionComment => (None, &["exempt_main", "inside"]),
            RuleName::BlankLines => (None, &["max", "between_functions"]),
            RuleName::HeaderComment => (None, &["mentions"]),
            RuleName::SectionComments | RuleName::LineLength => (None, &["max"]),
            RuleName::Indentation | RuleName::CommentedOutCode | RuleName::RepeatedStatements => {
                (None, &["min"])
            }
            _ => (None, &[]),
        }
    }

    fn given_parameters(&self) -> Vec<&'static str> {
        let all = [
            ("source", self.source.is_some()),
            ("archive", self.archive.is_some()),
            ("allow", self.allow.is_some()),
            ("markers", self.markers.is_some()),
            ("mentions", self.mentions.is_some()),
            ("constructs", self.constructs.is_some()),
            ("text", self.text.is_some()),
            ("exempt_main", self.exempt_main.is_some()),
            ("inside", self.inside.is_some()),
            ("between_functions", self.between_functions.is_some()),
            ("max", self.max.is_some()),
            ("min", self.min.is_some()),
        ];
        all.into_iter().filter_map(|(key, given)| given.then_some(key)).collect()
    }

    pub fn validate(&self) -> Result<(), String> {
        let id = self.id();
        let given = self.given_parameters();
        let (needed, optional) = self.parameters();
        let accepted: Vec<_> = needed.iter().map(|(key, _)| key).chain(optional).collect();
        if let Some(stray) = given.iter().find(|key| !accepted.contains(key)) {
            let keys: Vec<_> = accepted.iter().map(|key| quoted(key)).collect();
            let takes = if keys.is_empty() { "no parameters".into() } else { keys.join(" and ") };
            return Err(format!(
                "the style rule `{id}` has no parameter `{stray}`\n\
                 help: remove it; this rule takes {takes}"
            ));
        }
        if let Some((key, example)) = needed.filter(|(key, _)| !given.contains(key)) {
            return Err(format!(
                "the style rule `{id}` needs `{key}`\nhelp: add it, as in `{key} = {example}`"
            ));
        }
        self.validate_values()
    }

    fn validate_values(&self) -> Result<(), String> {
        let id = self.id();
        let mut texts = self.markers.iter().chain(&self.mentions).flatten().chain(&self.text);
        if texts.any(|text| text.trim().is_empty()) || self.markers.as_deref() == Some(&[]) {
            return Err(format!(
                "the style rule `{id}` has an empty text to look for\n\
                 help: write the text, or remove the rule"
            ));
        }
        if !(1..=LARGEST_MIN).contains(&self.min()) {
            return Err(format!(
                "`min` of the style rule `{id}` is out of range\n\
                 help: choose a number from 1 to {LARGEST_MIN}"
            ));
        }
        if self.max() == 0 {
            return Err(format!(
                "`max` of the style rule `{id}` is 0\nhelp: choose a number of 1 or more"
            ));
        }
        if self.between_functions.is_some_and(|count| count > self.max()) {
            return Err(format!(
                "the style rule `{id}` asks for more blank lines between functions than it allows\n\
                 help: lower `between_functions`, or raise `max`"
            ));
        }
        self.constructs.iter().flatten().try_for_each(|name| constructs::validate(name))
    }
}

fn clause<T>(parameter: Option<T>, words: impl FnOnce(T) -> String) -> String {
    parameter.map(words).unwrap_or_default()
}

fn listed(texts: &Option<Vec<String>>) -> Option<String> {
    let texts: Vec<_> = texts.iter().flatten().map(|text| quoted(text)).collect();
    (!texts.is_empty()).then(|| texts.join(", "))
}
