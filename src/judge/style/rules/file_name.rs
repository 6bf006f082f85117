//! `file-name`: the one rule that reads no code, and so knows every language.

use super::clause;
use crate::common::files::base_name;
use crate::common::pattern::Pattern;
use crate::common::text::quoted;
use crate::judge::style::definition::{Definition, Parameters, Required};
use crate::judge::style::{Finding, Rule, Work};
use crate::model::assignment::alternatives;

pub const FILE_NAME: Definition = Definition {
    id: "file-name",
    parameters: Parameters {
        required: Some(Required { key: "source", example: r#""lab1{word}.cpp""# }),
        optional: &["archive"],
        ..Parameters::NONE
    },
    describe: |rule| {
        format!(
            "The source file is named {}{}",
            alternatives(&rule.source),
            clause(rule.archive.first(), |_| format!(
                ", and a zip around it {}",
                alternatives(&rule.archive)
            )),
        )
    },
    check: |inspection, rule| check(inspection.work, rule),
};

fn check(work: &Work, rule: &Rule) -> Option<Vec<Finding>> {
    let (main, others) = work.files.split_first()?;
    let misnamed = |what: &str, path: &str, patterns: &[Pattern]| {
        let name = base_name(path);
        (!patterns.is_empty() && !fits(patterns, name)).then(|| Finding {
            rule: rule.id().to_owned(),
            file: path.to_owned(),
            line: 1,
            review: without_copy_number(name).is_some_and(|name| fits(patterns, &name)),
            message: format!(
                "Your {what} is named {}. Rename it to fit {}.",
                quoted(name),
                alternatives(patterns)
            ),
            source: String::new(),
            charge: None,
        })
    };
    let source = misnamed("source file", main.name, &rule.source).map(|mut finding| {
        // Which file is the main one was our guess.
        finding.review |= others.iter().any(|file| fits(&rule.source, base_name(file.name)));
        finding
    });
    let archive = work.archive.and_then(|path| misnamed("zip file", path, &rule.archive));
    let mut findings: Vec<_> = source.into_iter().chain(archive).collect();
    findings.sort_by_key(|finding| finding.review);
    Some(findings)
}

fn fits(patterns: &[Pattern], name: &str) -> bool {
    patterns.iter().any(|pattern| pattern.matches(name))
}

/// A browser saves a second `lab.py` as `lab (1).py`, which may not be the student's doing.
fn without_copy_number(name: &str) -> Option<String> {
    let (stem, rest) = name.rsplit_once('(')?;
    let (number, extension) = rest.split_once(')')?;
    number.parse::<u32>().ok().map(|_| format!("{}{extension}", stem.trim_end()))
}
