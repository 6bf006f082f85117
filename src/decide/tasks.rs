//! What a person still has to do for one student, and what they have done.

use std::collections::BTreeMap;

use super::Graded;
use crate::common::text::listed;
use crate::model::class::Class;
use crate::model::decision::{Ruling, Subject, Topic};
use crate::model::evaluation::{Answered, LineScore};

const DOES_NOT_BUILD: &str = "The program does not build.";

/// In the order in which a person best meets them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Conflict,
    /// A decision was about code that has been replaced.
    Outdated,
    /// A decision cannot be applied.
    Misfit,
    /// Something is amiss in the download or the gradebook.
    Problem,
    /// Nothing could be run.
    Failure,
    /// It earns nothing for its output, which a small mend may change.
    Build,
    Answers,
    Doubt,
    Unassessed,
    Lateness,
    Finding,
    Person,
}

pub struct Task {
    pub need: Need,
    pub subject: Subject,
    pub text: String,
    pub is_done: bool,
}

impl Need {
    pub fn withholds_the_grade(self) -> bool {
        !matches!(self, Self::Build | Self::Finding)
    }
}

/// Those that come from the submission, and not from a decision. `rulings` are the student's own.
pub(super) fn of(class: &Class, graded: Graded, rulings: &BTreeMap<&Topic, &Ruling>) -> Vec<Task> {
    let Graded { entry, outcome } = graded;
    let mut tasks = Vec::new();
    let mut add = |need, about: Topic, text: &str, is_settled: bool| {
        let is_done = is_settled || (need != Need::Doubt && rulings.contains_key(&about));
        let subject = Subject::of_student(&entry.id, about);
        if !outcome.tasks.iter().any(|it| it.subject == subject) {
            tasks.push(Task { need, subject, text: text.into(), is_done });
        }
    };
    let open: Vec<&LineScore> = outcome.card.open_lines(class.settings.style).collect();
    let is_open = |line: &LineScore| open.iter().any(|it| it.id == line.id);
    if let Some(text) = entry.problem.as_ref().filter(|_| entry.has_uploads) {
        add(Need::Problem, Topic::Problem { text: text.clone() }, text, false);
    }
    let is_mended = outcome.mend.is_some();
    match &entry.run {
        Err(why) => {
            let about = Topic::Confirm { line: String::new() };
            add(Need::Failure, about, why, is_mended || open.is_empty());
        }
        Ok(run) if !run.builds => {
            add(
                Need::Build,
                Topic::Problem { text: DOES_NOT_BUILD.into() },
                DOES_NOT_BUILD,
                is_mended,
            );
        }
        Ok(_) => {}
    }
    let Some(run) = graded.run() else { return tasks };
    let mut unsure = run.card.lines.iter().filter(|it| it.if_accepted.is_some()).peekable();
    if unsure.peek().is_some() {
        let text = run.unsure.as_deref().unwrap_or("An answer is unsure.");
        add(Need::Answers, Topic::Answers, text, !unsure.any(is_open));
    }
    let was_open: Vec<&LineScore> = run.card.open_lines(class.settings.style).collect();
    for (line, now) in run.card.lines.iter().zip(&outcome.card.lines) {
        let is_asked =
            is_open(line) || (now.counts() && was_open.iter().any(|it| it.id == line.id));
        let (id, confirm) = (&line.id, Topic::Confirm { line: line.id.clone() });
        match &line.doubt {
            _ if !is_asked || line.if_accepted.is_some() => {}
            _ if line.is_for_a_person => {
                add(
                    Need::Person,
                    confirm,
                    &format!("`{id}` is for a person to mark."),
                    !is_open(line),
                );
            }
            Some(doubt) if now.earned.is_some() => add(Need::Doubt, confirm, doubt, !is_open(line)),
            _ => {
                let why = line.reasons.first().map(ToString::to_string).unwrap_or_default();
                add(Need::Unassessed, Topic::Points { line: id.clone() }, &why, !is_open(line));
            }
        }
    }
    for (finding, (key, ruled)) in run.card.findings.iter().zip(&outcome.findings) {
        let line = finding.charge.as_ref().and_then(|it| outcome.card.line(&it.line));
        if finding.review && line.is_none_or(LineScore::counts) {
            add(
                Need::Finding,
                Topic::Finding { key: key.clone() },
                &finding.message,
                ruled.is_some(),
            );
        }
    }
    tasks
}

/// Why they have no grade, with the cure.
pub(super) fn reason(graded: Graded) -> Option<String> {
    let task = graded.open_tasks().find(|it| it.need.withholds_the_grade())?;
    let (text, card) = (&task.text, &graded.outcome.card);
    let alike = graded.open_tasks().filter(|it| it.need == task.need);
    let lines: Vec<&str> = alike.filter_map(|it| it.subject.about.line()).collect();
    let is_style = lines.first().and_then(|it| card.line(it)).is_some_and(|it| it.is_style);
    let options = if is_style { "--overrides or --no-style" } else { "--overrides" };
    Some(match task.need {
        Need::Conflict | Need::Misfit | Need::Lateness => {
            format!("{text} Settle this in `difftester review`")
        }
        Need::Outdated => format!(
            "{text} Keep it or drop it in `difftester review`, or reword or delete its row of --overrides"
        ),
        Need::Answers => format!("{text} {}", how_to_accept(graded)),
        Need::Person => {
            format!("Mark {} in `difftester review`, or with --overrides", listed(&lines))
        }
        Need::Doubt | Need::Unassessed => {
            format!(
                "{}. {text} Settle this in `difftester review`, or with {options}",
                listed(&lines)
            )
        }
        Need::Problem | Need::Failure | Need::Build | Need::Finding => text.clone(),
    })
}

fn how_to_accept(graded: Graded) -> String {
    let group = graded.mistakes().iter().find(|it| it.answer == Some(Answered::Unsure));
    let who = group.map_or(&graded.entry.id, |it| &it.id);
    let line = graded.outcome.card.open_lines(false).find(|line| line.if_accepted.is_some());
    format!(
        "To accept it from all who print alike, use `difftester review`, or put in --overrides: {who},{},accept",
        line.map_or("answers", |line| &line.id)
    )
}
