//! Decisions, in words for the instructor.

use crate::common::points::Points;
use crate::common::text::{clipped, listed};
use crate::decide::{Log, Stage};
use crate::model::decision::{Decision, Deduction, Ruling, Subject, Topic};

/// What it says, without whom it is about.
pub fn ruling(decision: &Decision, log: &Log) -> String {
    let about = &decision.subject.about;
    match &decision.ruling {
        Some(ruling) => ruling_on(about, ruling, log),
        None => format!("{}: taken back", topic(about, log)),
    }
}

/// `log` is needed only for the text of a deduction.
pub fn ruling_on(about: &Topic, ruling: &Ruling, log: &Log) -> String {
    let topic = topic(about, log);
    let with =
        |comment: &str| if comment.is_empty() { String::new() } else { format!(" ({comment})") };
    let said = match (about, ruling) {
        (Topic::Finding { .. } | Topic::Answers, Ruling::Yes) => "accepted".into(),
        (Topic::Finding { .. }, _) => "dismissed".into(),
        (_, Ruling::No) => "rejected".into(),
        (_, Ruling::Yes) => "stands as it is".into(),
        (Topic::Change { .. }, Ruling::Points { points, comment }) => {
            points.signed() + &with(comment)
        }
        (_, Ruling::Points { points, comment }) => format!("set to {points}{}", with(comment)),
        (_, Ruling::At { .. }) => return topic,
        (_, Ruling::Deduction(it)) => return format!("the deduction “{}”: {}", it.text, worth(it)),
        (_, Ruling::Mend(it)) => {
            let files = listed(&Vec::from_iter(it.edits.keys()));
            format!("changes {files}, with {} off{}", it.penalty, with(&it.comment))
        }
        (_, Ruling::Time { span }) => span.to_string(),
        (_, Ruling::Late(policy)) => policy.to_string(),
    };
    format!("{topic}: {said}")
}

fn topic(about: &Topic, log: &Log) -> String {
    // It may have been taken back.
    let text_of = |id: &String| {
        let subject = Subject::of_class(Topic::Deduction { id: id.clone() });
        let text = log.on(&subject).rev().find_map(|it| match &it.ruling {
            Some(Ruling::Deduction(it)) => Some(clipped(&it.text, 80)),
            _ => None,
        });
        text.unwrap_or_default()
    };
    match about {
        Topic::Mend => "the mend".into(),
        Topic::Finding { key } => {
            format!("a finding of `{}`", key.split(':').next().unwrap_or_default())
        }
        Topic::Answers => "the unsure answers".into(),
        Topic::Points { line } | Topic::Change { line, .. } | Topic::Confirm { line } => {
            format!("`{line}`")
        }
        Topic::Comment { deduction, line: 0, .. } => format!("“{}”", text_of(deduction)),
        Topic::Comment { deduction, file, line } => {
            format!("“{}” at {file}:{line}", text_of(deduction))
        }
        Topic::Problem { text } => format!("“{}”", clipped(text, 80)),
        Topic::LateBy => "late by".into(),
        Topic::Extension => "an extension".into(),
        Topic::LatePenalty => "the late penalty".into(),
        Topic::Deduction { id } => format!("the deduction “{}”", text_of(id)),
    }
}

pub fn worth(deduction: &Deduction) -> String {
    match deduction.points {
        points if points == Points::ZERO => "no points off".into(),
        points => format!("-{points} {}", deduction.line),
    }
}

/// Who made it, and when.
pub fn origin(decision: &Decision) -> String {
    let how = if decision.given.is_some() { ", through `grade`" } else { "" };
    let minute: String = decision.at.replace('T', " ").chars().take(16).collect();
    format!("{}{how}, {minute} UTC", decision.by)
}

/// Its name in an address, and its heading.
pub fn stage(stage: Stage) -> (&'static str, &'static str) {
    match stage {
        Stage::Attention => ("attention", "Needs attention"),
        Stage::Answers => ("answers", "Unsure answers"),
        Stage::Builds => ("builds", "Programs that do not build"),
        Stage::Findings => ("findings", "Findings for review"),
        Stage::Lines => ("lines", "Lines for a person"),
    }
}
