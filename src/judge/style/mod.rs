//! Rules about how a program is written, judged on its syntax tree.
//!
//! A false deduction is worse than a missed one, so a rule that is unsure asks for review.

mod breach;
mod definition;
mod error;
mod rule;
mod rules;
pub mod syntax;
#[cfg(test)]
mod tests;
mod unset;

use std::sync::OnceLock;

use breach::Breach;
pub use error::RuleError;
use rule::Rule;
pub use rule::{describe, rule_ids, validate};
use syntax::{Language, Source};

use crate::model::assignment::StyleRule;
use crate::model::evaluation::Finding;
use crate::model::language::Kind;

/// One rule broken all over a file should not bury the rest of the report.
const MAX_FINDINGS: usize = 20;

pub struct SourceFile<'a> {
    /// The student's own relative path, with `/`. Its extension gives the language.
    pub name: &'a str,
    pub text: &'a str,
}

pub struct Work<'a> {
    /// The main file comes first. Empty when there is no source.
    pub files: &'a [SourceFile<'a>],
    /// The name of the student's own zip, if they handed one in.
    pub archive: Option<&'a str>,
}

/// One student's work, parsed at most once however many rules look at it.
pub struct Inspection<'a> {
    work: &'a Work<'a>,
    program: OnceLock<Vec<Source>>,
}

impl<'a> Inspection<'a> {
    pub fn new(work: &'a Work<'a>) -> Self {
        Self { work, program: OnceLock::new() }
    }

    /// `None` means not assessed: there is no source, or the rule does not know its language.
    /// Source that does not parse breaks no rule that needs its tree; see [`Self::unreadable`].
    pub fn check(&self, config: &StyleRule) -> Option<Vec<Finding>> {
        let rule = Rule::find(config)?;
        if needs_tree(config) && self.program().iter().any(|source| source.broken_at.is_some()) {
            return Some(Vec::new());
        }
        let mut findings = (rule.definition.check)(self, &rule)?;
        for finding in &mut findings {
            finding.review |= rule.review;
        }
        Some(findings)
    }

    /// One finding for review, if a rule checked so far needed the tree and did not get it.
    pub fn unreadable(&self) -> Option<Finding> {
        Some(self.program.get()?.iter().find_map(syntax_error)?.into_finding("syntax"))
    }

    fn program(&self) -> &[Source] {
        self.program.get_or_init(|| parse_program(self.work.files))
    }

    /// `check` is given at least one file.
    fn in_program<'s>(
        &'s self,
        rule: &Rule,
        check: impl FnOnce(&'s [Source], &Rule) -> Vec<Breach<'s>>,
    ) -> Option<Vec<Finding>> {
        let program = self.program();
        if program.is_empty() {
            return None;
        }
        let mut breaches = check(program, rule);
        let file_order = |breach: &Breach| std::ptr::from_ref(breach.source);
        breaches.sort_by_key(|breach| (breach.review, file_order(breach), breach.row));
        breaches.dedup();
        let kept = breaches.into_iter().take(MAX_FINDINGS);
        Some(kept.map(|breach| breach.into_finding(rule.id())).collect())
    }

    fn in_each_file<'s>(
        &'s self,
        rule: &Rule,
        check: impl Fn(&'s Source, &Rule) -> Vec<Breach<'s>>,
    ) -> Option<Vec<Finding>> {
        self.in_program(rule, |program, rule| {
            program.iter().flat_map(|source| check(source, rule)).collect()
        })
    }
}

/// Whether the rule can judge only source that parses.
pub fn needs_tree(rule: &StyleRule) -> bool {
    rule.id() != rules::FILE_NAME.id
}

/// The tree of a file in a known language; it may hold errors. A lone `.h` file is read as C++.
pub fn parse(file_name: &str, text: &str) -> Option<tree_sitter::Tree> {
    Language::of(file_name, Kind::Cpp)?.parse(text)
}

/// The main file and the others that can be part of the same program.
pub fn parse_program(files: &[SourceFile]) -> Vec<Source> {
    let has_cpp = files.iter().any(|file| Language::of(file.name, Kind::C) == Some(Language::Cpp));
    let has_c = files.iter().any(|file| Language::of(file.name, Kind::Cpp) == Some(Language::C));
    let header = if has_c && !has_cpp { Kind::C } else { Kind::Cpp };
    let Some(main) = files.first().and_then(|file| Language::of(file.name, header)) else {
        return Vec::new();
    };
    let parse_file = |file: &SourceFile| {
        let language = Language::of(file.name, header).filter(|other| main.links_with(*other))?;
        Some(Source::new(file.name, language, file.text))
    };
    files.iter().filter_map(parse_file).collect()
}

fn syntax_error(source: &Source) -> Option<Breach<'_>> {
    let message = "The style checker could not follow the code near this line, so a person needs \
                   to check the style. Look for a missing bracket or other punctuation.";
    Some(Breach::on_row(source, source.broken_at?, message).doubtful())
}
