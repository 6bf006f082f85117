//! What a person can say to each thing that is put to them.

use serde::Serialize;
use serde_json::json;

use super::words;
use crate::common::points::Points;
use crate::decide::{Graded, Log, Need, Proposal, Remark, Standing, Task, Weight};
use crate::model::decision::{Decision, Ruling, Subject, Topic, Who};

/// A button.
pub struct Choice {
    pub label: String,
    pub key: &'static str,
    /// As JSON.
    pub proposals: String,
    pub is_chosen: bool,
    /// Whether it bears on others, so that their totals are shown first.
    pub is_previewed: bool,
}

impl Choice {
    pub fn new(
        label: impl Into<String>,
        key: &'static str,
        subject: &Subject,
        ruling: Option<Ruling>,
    ) -> Self {
        let is_previewed = !matches!(subject.who, Who::Student(_));
        let proposals = json!([Proposal::new(subject.clone(), ruling)]).to_string();
        Self { label: label.into(), key, proposals, is_chosen: false, is_previewed }
    }

    pub fn removing(label: &str, subject: &Subject) -> Self {
        Self::new(label, "", subject, None)
    }

    /// `w`, for answers that are unsure only in their words.
    pub fn saving_the_wording(subject: &Subject, student: Graded) -> Option<Self> {
        student.run().filter(|run| !run.questions.is_empty())?;
        let proposal =
            Proposal { saves_wording: true, ..Proposal::new(subject.clone(), Some(Ruling::Yes)) };
        let choice = Self::new("Accept, and save to the assignment", "w", subject, None);
        Some(Self { proposals: json!([proposal]).to_string(), ..choice })
    }

    /// `a` and `d`.
    pub fn yes_or_no(labels: [&str; 2], subject: &Subject, chosen: Option<bool>) -> Vec<Self> {
        let choice = |label, key, ruling, is_yes| Self {
            is_chosen: chosen == Some(is_yes),
            ..Self::new(label, key, subject, Some(ruling))
        };
        vec![choice(labels[0], "a", Ruling::Yes, true), choice(labels[1], "d", Ruling::No, false)]
    }
}

/// What a form starts from. Its fields fill in the ruling.
pub fn blank(subject: impl Serialize, kind: &str) -> String {
    json!([{ "subject": subject, "ruling": { "kind": kind } }]).to_string()
}

/// One for each side of a conflict.
pub fn sides(standing: &Standing, log: &Log) -> Vec<Choice> {
    let side = |decision: &&Decision| {
        let origin = words::origin(log.original(decision));
        let label = format!("{} — {origin}", words::ruling(decision, log)).replace('`', "");
        let choice = Choice::new(label, "", &decision.subject, decision.ruling.clone());
        // Other decisions may bear on the same line, so the points that result are shown first.
        let is_on_points = matches!(decision.ruling, Some(Ruling::Points { .. }));
        Choice { is_previewed: choice.is_previewed || is_on_points, ..choice }
    };
    standing.decisions.iter().chain(&standing.rivals).map(side).collect()
}

pub fn for_task(task: &Task, student: Graded, log: &Log) -> Vec<Choice> {
    let (subject, card) = (&task.subject, &student.outcome.card);
    let (standing, yes) = (log.standing(subject), Some(Ruling::Yes));
    let ruling = standing.as_ref().and_then(Standing::ruling);
    match task.need {
        Need::Answers => {
            let chosen = ruling.filter(|_| task.is_done).map(|it| *it == Ruling::Yes);
            let mut choices = Choice::yes_or_no(["Accept", "Reject"], subject, chosen);
            choices.extend(Choice::saving_the_wording(subject, student));
            choices
        }
        _ if task.is_done => {
            Vec::from_iter(ruling.map(|_| Choice::removing("Open again", subject)))
        }
        Need::Conflict => standing.map(|it| sides(&it, log)).unwrap_or_default(),
        // A mend is the whole of the old file, and would hide the new one.
        Need::Outdated if subject.about != Topic::Mend => {
            vec![
                Choice::new("Keep it", "a", subject, ruling.cloned()),
                Choice::new("Drop it", "d", subject, None),
            ]
        }
        Need::Outdated | Need::Misfit => vec![Choice::new("Drop it", "d", subject, None)],
        Need::Problem => vec![Choice::new("Grade it as it is", "a", subject, yes)],
        Need::Build => vec![Choice::new("Leave it as it is", "a", subject, yes)],
        Need::Doubt => vec![Choice::new("Let the points stand", "a", subject, yes)],
        Need::Person => {
            let line = subject.about.line().and_then(|it| card.line(it));
            let give = line.map(|it| {
                let points = it.possible + it.steps.iter().map(|step| step.change).sum();
                Choice::new(format!("Give {points} of {}", it.possible), "a", subject, yes)
            });
            Vec::from_iter(give)
        }
        Need::Failure => {
            let zero = card.unassessed().map(|line| Proposal {
                saves_wording: false,
                subject: Subject::of_student(
                    &student.entry.id,
                    Topic::Points { line: line.id.clone() },
                ),
                ruling: Some(Ruling::Points {
                    points: Points::ZERO,
                    comment: "nothing could be run".into(),
                }),
            });
            let proposals = json!(Vec::from_iter(zero)).to_string();
            vec![Choice { proposals, ..Choice::new("Give 0", "z", subject, None) }]
        }
        Need::Unassessed | Need::Lateness | Need::Finding => Vec::new(),
    }
}

pub fn for_remark(remark: &Remark, subject: &Subject) -> Vec<Choice> {
    let chosen = match remark.weight {
        Weight::ForReview { .. } => None,
        weight => Some(weight != Weight::Dismissed),
    };
    let accept = match remark.weight {
        Weight::ForReview { if_accepted, .. } if if_accepted > Points::ZERO => {
            format!("Accept, -{if_accepted}")
        }
        _ => "Accept".into(),
    };
    match remark.about {
        Topic::Finding { .. } => Choice::yes_or_no([&accept, "Dismiss"], subject, chosen),
        _ => vec![Choice::new("Remove", "d", subject, None)],
    }
}
