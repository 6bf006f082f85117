//! What is said at a place in a student's source: findings and comments alike.

use std::collections::BTreeSet;

use super::Graded;
use crate::common::points::Points;
use crate::model::decision::{Deduction, Topic};

/// One use of a deduction.
pub struct Comment {
    pub id: String,
    pub deduction: Deduction,
    pub file: String,
    pub line: usize,
    pub quote: String,
    pub is_repeated: bool,
}

pub struct Remark {
    pub about: Topic,
    pub file: String,
    /// 0 for the whole file.
    pub line: usize,
    /// The start of that line when the remark was made.
    pub quote: String,
    /// The style rule, or the rubric line.
    pub title: String,
    pub text: String,
    pub weight: Weight,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weight {
    Costs(Points),
    /// Its points were taken at another place.
    Repeated,
    Free,
    /// With what it costs if a person accepts it. They may have changed its line for it instead.
    ForReview {
        if_accepted: Points,
        is_line_changed: bool,
    },
    Dismissed,
}

impl Graded<'_> {
    pub fn remarks(self) -> Vec<Remark> {
        let (mut remarks, mut charged) = (Vec::new(), BTreeSet::new());
        let (findings, folder) =
            self.run().map_or((&[][..], ""), |it| (&it.card.findings, &it.folder));
        let findings = || findings.iter().zip(&self.outcome.findings);
        let standing = findings().filter(|(it, (_, ruled))| ruled.unwrap_or(!it.review));
        let broken: BTreeSet<_> = standing
            .filter_map(|(it, _)| it.charge.as_ref())
            .map(|it| (&it.line, it.rule))
            .collect();
        for (finding, (key, ruled)) in findings() {
            let line = finding.charge.as_ref().and_then(|it| self.outcome.card.line(&it.line));
            let rule = finding.charge.as_ref().map(|it| (&it.line, it.rule));
            let penalty =
                if line.is_some_and(|it| it.counts()) { finding.penalty() } else { Points::ZERO };
            let weight = match ruled {
                Some(false) => Weight::Dismissed,
                None if finding.review => Weight::ForReview {
                    if_accepted: if rule.is_some_and(|it| broken.contains(&it)) {
                        Points::ZERO
                    } else {
                        penalty
                    },
                    is_line_changed: line.is_some_and(|it| it.was_changed()),
                },
                _ if penalty == Points::ZERO => Weight::Free,
                _ if charged.insert(rule) => Weight::Costs(penalty),
                _ => Weight::Repeated,
            };
            remarks.push(Remark {
                about: Topic::Finding { key: key.clone() },
                file: format!("{folder}{}", finding.file),
                line: if finding.source.is_empty() && finding.line == 1 { 0 } else { finding.line },
                quote: finding.source.clone(),
                title: finding.rule.clone(),
                text: finding.message.clone(),
                weight,
            });
        }
        remarks.extend(self.outcome.comments.iter().map(Comment::remark));
        remarks
    }
}

impl Comment {
    fn remark(&self) -> Remark {
        let Self { id, deduction, file, line, quote, is_repeated } = self;
        let weight = match deduction.points {
            points if points == Points::ZERO => Weight::Free,
            _ if *is_repeated => Weight::Repeated,
            points => Weight::Costs(points),
        };
        Remark {
            about: Topic::Comment { deduction: id.clone(), file: file.clone(), line: *line },
            file: file.clone(),
            line: *line,
            quote: quote.clone(),
            title: if weight == Weight::Free { "comment" } else { &deduction.line }.into(),
            text: deduction.text.clone(),
            weight,
        }
    }
}
