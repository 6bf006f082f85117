//! What a comparison forgives: the `[compare]` table of `assignment.toml`.

use serde::Deserialize;

use super::TokenRules;
use crate::common::one_or_several::one_or_several;
use crate::common::pattern::Pattern;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    pub ignore_case: Option<bool>,
    pub ignore_trailing_spaces: Option<bool>,
    pub ignore_sentence_spacing: Option<bool>,
    pub ignore_space_amount: Option<bool>,
    pub ignore_blank_lines: Option<bool>,
    pub ignore_line_breaks: Option<bool>,
    pub ignore_line_order: Option<bool>,
    pub ignore_item_order: Option<bool>,
    #[serde(deserialize_with = "one_or_several")]
    pub forbid: Vec<Pattern>,
    pub float_tolerance: Option<f64>,
    pub pixel_tolerance: Option<u8>,
    /// It decides, and the other rules only shape the diff.
    pub kattis: Option<TokenRules>,
    #[serde(deserialize_with = "one_or_several")]
    pub free_text: Vec<Pattern>,
    #[serde(deserialize_with = "one_or_several")]
    pub optional_lines: Vec<Pattern>,
    pub line: Vec<LineRule>,
    #[serde(deserialize_with = "one_or_several")]
    pub only: Vec<Pattern>,
    #[serde(deserialize_with = "one_or_several")]
    pub from: Vec<Pattern>,
    #[serde(deserialize_with = "one_or_several")]
    pub until: Vec<Pattern>,
}

/// Forgiveness for the expected lines that are `like` a pattern.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LineRule {
    #[serde(deserialize_with = "one_or_several")]
    pub like: Vec<Pattern>,
    #[serde(default, deserialize_with = "one_or_several")]
    pub after: Vec<Pattern>,
    #[serde(default)]
    pub optional: bool,
    #[serde(default, deserialize_with = "one_or_several")]
    pub accept: Vec<Pattern>,
    #[serde(default, deserialize_with = "one_or_several")]
    pub may_be_followed_by: Vec<Pattern>,
    #[serde(default)]
    pub any_text: bool,
    #[serde(default, deserialize_with = "one_or_several")]
    pub except: Vec<Pattern>,
    #[serde(default)]
    pub ignore_indent: bool,
    #[serde(default)]
    pub ignore_space_amount: bool,
}

impl Rules {
    /// These rules, changed by those of one case or one rubric line.
    pub fn overlaid(&self, over: &Self) -> Self {
        let replaced =
            |own: &[Pattern], over: &[Pattern]| if over.is_empty() { own } else { over }.to_vec();
        Self {
            ignore_case: over.ignore_case.or(self.ignore_case),
            ignore_trailing_spaces: over.ignore_trailing_spaces.or(self.ignore_trailing_spaces),
            ignore_sentence_spacing: over.ignore_sentence_spacing.or(self.ignore_sentence_spacing),
            ignore_space_amount: over.ignore_space_amount.or(self.ignore_space_amount),
            ignore_blank_lines: over.ignore_blank_lines.or(self.ignore_blank_lines),
            ignore_line_breaks: over.ignore_line_breaks.or(self.ignore_line_breaks),
            ignore_line_order: over.ignore_line_order.or(self.ignore_line_order),
            ignore_item_order: over.ignore_item_order.or(self.ignore_item_order),
            forbid: [&over.forbid[..], &self.forbid].concat(),
            pixel_tolerance: over.pixel_tolerance.or(self.pixel_tolerance),
            kattis: over.kattis.or(self.kattis),
            float_tolerance: over.float_tolerance.or(self.float_tolerance),
            free_text: [&over.free_text[..], &self.free_text].concat(),
            optional_lines: [&over.optional_lines[..], &self.optional_lines].concat(),
            line: [&over.line[..], &self.line].concat(),
            only: replaced(&self.only, &over.only),
            from: replaced(&self.from, &over.from),
            until: replaced(&self.until, &over.until),
        }
    }

    /// For a file or standard error. What picks out a part of the screen would pick nothing there.
    pub fn off_screen(&self) -> Self {
        Self { only: Vec::new(), from: Vec::new(), until: Vec::new(), ..self.clone() }
    }

    pub fn ignores_line_breaks(&self) -> bool {
        self.ignore_line_breaks == Some(true)
    }

    pub fn ignores_blank_lines(&self) -> bool {
        self.ignore_blank_lines == Some(true) || self.ignores_line_breaks()
    }

    /// Those that pick out expected lines.
    pub fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        let of_lines = self.line.iter().flat_map(|rule| rule.like.iter().chain(&rule.after));
        let lists = [&self.only, &self.free_text, &self.optional_lines].into_iter().flatten();
        lists.chain(&self.from).chain(&self.until).chain(of_lines)
    }

    pub fn has_line_rules(&self) -> bool {
        !(self.line.is_empty() && self.free_text.is_empty() && self.optional_lines.is_empty())
            || self.selects_a_part()
    }

    pub fn selects_a_part(&self) -> bool {
        !self.only.is_empty() || !self.from.is_empty() || !self.until.is_empty()
    }

    /// What is forgiven, a sentence each, for students.
    pub fn describe(&self) -> Vec<String> {
        let flags = [
            (self.ignore_case, "Letter case is ignored."),
            (self.ignore_trailing_spaces, "Spaces at the end of a line are ignored."),
            (self.ignore_sentence_spacing, "One or two spaces between sentences are the same."),
            (self.ignore_space_amount, "Any amount of space is as good as any other."),
            (self.ignore_blank_lines, "Blank lines are ignored."),
            (self.ignore_line_breaks, "Line breaks and amounts of space are ignored."),
            (self.ignore_line_order, "Lines may come in any order."),
            (self.ignore_item_order, "The items of a list on one line may come in any order."),
        ];
        let flags = flags.iter().filter(|(flag, _)| *flag == Some(true));
        let mut said: Vec<String> = flags.map(|&(_, sentence)| sentence.into()).collect();
        said.extend(self.float_tolerance.map(|tolerance| {
            format!("A number with a fraction may be off by {tolerance}, times its size if that is above 1.")
        }));
        said.extend(
            self.free_text.iter().map(|it| format!("In `{it}`, what is in braces is your own.")),
        );
        said.extend(
            self.pixel_tolerance.map(|it| format!("A pixel's colours may be off by {it}.")),
        );
        said.extend(
            self.forbid
                .iter()
                .map(|it| format!("But `{it}` must not be printed where it is not expected.")),
        );
        said.extend(self.optional_lines.iter().map(|it| format!("`{it}` may be left out.")));
        said.extend(self.line.iter().map(LineRule::describe));
        if !self.only.is_empty() {
            said.push(format!("Only lines like {} are compared.", alternatives(&self.only)));
        }
        if !self.from.is_empty() {
            said.push(format!("Nothing before {} is compared.", alternatives(&self.from)));
        }
        if !self.until.is_empty() {
            said.push(format!("Nothing from {} on is compared.", alternatives(&self.until)));
        }
        said
    }
}

impl LineRule {
    fn describe(&self) -> String {
        let allowances = [
            (self.any_text, "be any text of your own".into()),
            (self.optional, "be left out".into()),
            (self.ignore_indent, "have any indent".into()),
            (self.ignore_space_amount, "have any spacing".into()),
            (!self.accept.is_empty(), format!("be {}", alternatives(&self.accept))),
            (
                !self.may_be_followed_by.is_empty(),
                format!("be followed by {}", alternatives(&self.may_be_followed_by)),
            ),
        ];
        let allowed: Vec<String> =
            allowances.into_iter().filter_map(|(on, what)| on.then_some(what)).collect();
        let after = match self.after.is_empty() {
            true => String::new(),
            false => format!(" after {}", alternatives(&self.after)),
        };
        format!("{}{after} may {}.", alternatives(&self.like), allowed.join(", or "))
    }
}

pub fn alternatives(patterns: &[Pattern]) -> String {
    let name = |pattern: &Pattern| match pattern.as_str() {
        "" => "a blank line".into(),
        text => format!("`{text}`"),
    };
    patterns.iter().map(name).collect::<Vec<_>>().join(" or ")
}
