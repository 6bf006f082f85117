//! The pages beside a student's.

use std::collections::{BTreeMap, BTreeSet};

use askama::Template;
use serde_json::json;

use super::choices::{self, Choice, blank};
use super::{Frame, total, words};
use crate::common::points::Points;
use crate::common::text::{clipped, counted};
use crate::decide::{Graded, Marks, Queue, Stage, Standing};
use crate::model::class::Mistake;
use crate::model::decision::{Decision, Deduction, Mend, Ruling, Subject, Topic, Who};
use crate::model::evaluation::{Answered, Evaluation};
use crate::model::late::Policy;
use crate::report::html::{
    ClassFigures, Edits, Example, failures, in_query, prose, screens, shown,
};
use crate::report::listing::Texts;

/// Rows of one table.
const MOST_ROWS: usize = 300;

#[derive(Template)]
#[template(path = "review/queue.html")]
pub struct QueuePage<'a> {
    pub frame: Frame<'a>,
    /// The student who was last looked at.
    pub place: usize,
    /// What can be downloaded.
    pub files: Vec<&'a str>,
    pub warnings: &'a [String],
}

#[derive(Template)]
#[template(path = "review/class.html")]
pub struct ClassPage<'a> {
    pub frame: Frame<'a>,
    pub figures: ClassFigures<'a>,
}

#[derive(Template)]
#[template(path = "review/similar.html")]
pub struct SimilarPage<'a> {
    pub frame: Frame<'a>,
    /// As HTML.
    pub findings: &'a str,
}

#[derive(Template)]
#[template(path = "review/group.html")]
pub struct GroupPage<'a> {
    pub frame: Frame<'a>,
    pub mistake: &'a Mistake,
    /// Whose it is, and what it shows.
    pub example: (usize, &'a Example),
    pub members: &'a [usize],
    /// For a change that is made on this page.
    pub new_id: &'a str,
}

#[derive(Template)]
#[template(path = "review/rules.html")]
pub struct RulesPage<'a> {
    pub frame: Frame<'a>,
}

#[derive(Template)]
#[template(path = "review/history.html")]
pub struct HistoryPage<'a> {
    pub frame: Frame<'a>,
    /// Only the decisions on this student.
    pub student: Option<usize>,
    /// How many of the newest to leave out.
    pub skipped: usize,
}

#[derive(Template)]
#[template(path = "review/mend.html")]
pub struct MendPage<'a> {
    pub frame: Frame<'a>,
    pub place: usize,
    /// As they were handed in.
    pub texts: &'a Texts,
    pub evaluation: &'a Evaluation,
}

/// Whose totals would change. It goes into a dialog.
#[derive(Template)]
#[template(path = "review/preview.html")]
pub struct Preview<'a> {
    pub before: &'a Marks,
    pub after: &'a Marks,
    pub concerned: &'a [usize],
    pub drafts: &'a [Decision],
    /// What a mended program did.
    pub mended: Option<(&'a Evaluation, &'a Edits)>,
}

#[derive(Template)]
#[template(path = "review/error.html")]
pub struct ErrorPage {
    pub message: String,
}

/// A ruling with the button that takes it back, or a conflict with its sides.
struct Listed<'a> {
    who: &'a Who,
    text: String,
    choices: Vec<Choice>,
}

impl<'a> Frame<'a> {
    fn listed(self, standing: &Standing<'a>) -> Listed<'a> {
        let (log, who) = (self.queue.marks.log(), &standing.subject.who);
        if standing.is_conflict() {
            let text = "Two decisions disagree. Choose the one that stands.".into();
            return Listed { who, text, choices: choices::sides(standing, log) };
        }
        let choices = vec![Choice::removing("Take back", standing.subject)];
        Listed { who, text: words::ruling(standing.decisions[0], log), choices }
    }

    /// A name for it, and its page.
    fn named(self, who: &Who) -> (String, String) {
        match (who, self.class().place_of(who.id())) {
            (Who::Class, _) => ("Everyone".into(), "rules".into()),
            (Who::Student(_), Some(place)) => {
                (self.student(place).entry.name.clone(), self.link("student", place))
            }
            (Who::Student(id), None) => (id.clone(), "history".into()),
            (Who::Group(id), _) => (id.clone(), format!("group?id={}", in_query(id))),
        }
    }

    /// Those that are about more than one student.
    fn conflicts(self) -> Vec<Listed<'a>> {
        let log = self.queue.marks.log();
        let shared = log.standing_of(&Who::Class).into_iter().chain(log.standing_of_groups());
        let conflicts = shared.filter(|standing| log.leads_a_conflict(standing));
        conflicts.map(|conflict| self.listed(&conflict)).collect()
    }
}

impl<'a> QueuePage<'a> {
    /// Each that anybody needs, with its heading.
    fn stages(&self) -> Vec<(&'static str, Frame<'a>)> {
        let only =
            |stage| Frame { queue: Queue { only: Some(stage), ..self.frame.queue }, ..self.frame };
        let stages = Stage::ALL.into_iter().map(|it| (words::stage(it).1, only(it)));
        stages.filter(|(_, frame)| frame.queue.students().next().is_some()).collect()
    }

    fn waits_for(&self, place: usize) -> String {
        let open: Vec<_> = self.frame.student(place).open_tasks().collect();
        let more =
            if open.len() > 1 { format!(" And {} more.", open.len() - 1) } else { String::new() };
        open.first().map(|it| format!("{}{more}", clipped(&it.text, 160))).unwrap_or_default()
    }

    fn without_a_grade(&self) -> usize {
        self.frame.queue.marks.everyone().iter().filter(|it| it.total().is_none()).count()
    }
}

impl GroupPage<'_> {
    fn who(&self) -> Who {
        Who::Group(self.mistake.id.clone())
    }

    fn answers(&self) -> Vec<Choice> {
        let subject = Subject { who: self.who(), about: Topic::Answers };
        let chosen = self.frame.queue.marks.log().ruling(&subject).map(|it| *it == Ruling::Yes);
        match self.mistake.answer {
            Some(Answered::Unsure) => {
                let mut choices =
                    Choice::yes_or_no(["Accept it from all", "Reject it"], &subject, chosen);
                choices.extend(Choice::saving_the_wording(
                    &subject,
                    self.frame.student(self.example.0),
                ));
                choices
            }
            _ => Vec::new(),
        }
    }

    fn new_points(&self) -> String {
        let about = Topic::Change { line: String::new(), label: self.new_id.into() };
        blank(Subject { who: self.who(), about }, "points")
    }

    /// The line on which the example lost most, by the machine's marking.
    fn likeliest_line(&self) -> &str {
        let lines =
            self.frame.student(self.example.0).run().into_iter().flat_map(|it| &it.card.lines);
        let lost = lines.filter(|it| it.is_for_behaviour()).min_by_key(|it| it.machine_change());
        lost.map_or("", |it| &it.id)
    }

    fn rulings(&self) -> Vec<Listed<'_>> {
        let log = self.frame.queue.marks.log();
        let standing = log.standing_of_groups();
        let own = standing.iter().filter(|it| self.mistake.is_named(it.subject.who.id()));
        own.filter(|standing| !standing.is_conflict() || log.leads_a_conflict(standing))
            .map(|it| self.frame.listed(it))
            .collect()
    }
}

impl<'a> RulesPage<'a> {
    /// Each with its subject, and how many students have it.
    fn deductions(&self) -> Vec<(Subject, &'a Deduction, usize)> {
        let marks = self.frame.queue.marks;
        let mut users: BTreeMap<&str, usize> = BTreeMap::new();
        for comment in
            marks.outcomes.iter().flat_map(|it| &it.comments).filter(|it| !it.is_repeated)
        {
            *users.entry(&comment.id).or_default() += 1;
        }
        let listed = |(id, deduction): (&str, _)| {
            (
                Subject::of_class(Topic::Deduction { id: id.into() }),
                deduction,
                users.get(id).copied().unwrap_or(0),
            )
        };
        marks.log().deductions().into_iter().map(listed).collect()
    }

    fn policy(&self) -> Option<&'a Policy> {
        match self.frame.queue.marks.log().ruling(&Subject::of_class(Topic::LatePenalty))? {
            Ruling::Late(policy) => Some(policy),
            _ => None,
        }
    }

    /// The rate, the grace period and the cap.
    fn policy_as_typed(&self) -> (String, String, String) {
        let typed = |it: &Policy| {
            let cap = it.cap.map(|it| it.to_string()).unwrap_or_default();
            (it.rate.to_string(), it.grace.to_string(), cap)
        };
        self.policy().map(typed).unwrap_or_default()
    }

    fn extensions(&self) -> Vec<Listed<'a>> {
        let log = self.frame.queue.marks.log();
        let subjects = log.subjects().filter(|it| it.about == Topic::Extension);
        subjects.filter_map(|it| log.standing(it)).map(|it| self.frame.listed(&it)).collect()
    }

    fn of_groups(&self) -> Vec<Listed<'a>> {
        let standing = self.frame.queue.marks.log().standing_of_groups();
        standing.iter().filter(|it| !it.is_conflict()).map(|it| self.frame.listed(it)).collect()
    }
}

impl<'a> HistoryPage<'a> {
    /// The newest first.
    fn decisions(&self) -> Vec<&'a Decision> {
        let bears_on = |student: Graded, who: &Who| match who {
            Who::Class => false,
            Who::Group(id) => student.is_in(id),
            Who::Student(id) => *id == student.entry.id,
        };
        let mut all = Vec::from_iter(self.frame.queue.marks.log().all().iter().rev());
        all.retain(|it| {
            self.student.is_none_or(|place| bears_on(self.frame.student(place), &it.subject.who))
        });
        all.sort_by(|a, b| b.at.cmp(&a.at));
        all.split_off(self.skipped.min(all.len()))
    }

    fn older(&self) -> String {
        let page =
            self.student.map_or("history?".into(), |it| self.frame.link("history", it) + "&");
        format!("{page}skip={}", self.skipped + MOST_ROWS)
    }
}

impl MendPage<'_> {
    fn mend(&self) -> Option<&Mend> {
        self.frame.student(self.place).outcome.mend.as_ref().map(|it| &it.0)
    }

    /// That of their own mend, or else of the last one that was made, so that a class pays alike.
    fn likeliest_penalty(&self) -> Points {
        let last =
            self.frame.queue.marks.log().all().iter().rev().find_map(|it| match &it.ruling {
                Some(Ruling::Mend(mend)) => Some(mend),
                _ => None,
            });
        self.mend().or(last).map_or(Points::ZERO, |it| it.penalty)
    }

    /// What the mend made of a file: `Some(None)` if it left it out.
    fn edit(&self, name: &str) -> Option<Option<&str>> {
        self.mend()?.edits.get(name).map(Option::as_deref)
    }

    fn subject(&self) -> Subject {
        Subject::of_student(&self.frame.student(self.place).entry.id, Topic::Mend)
    }

    fn dropping(&self) -> Choice {
        Choice::removing("Drop the mend", &self.subject())
    }

    fn proposals(&self) -> String {
        json!([{ "subject": self.subject(), "ruling": { "kind": "mend", "edits": {} } }])
            .to_string()
    }
}

impl Preview<'_> {
    /// Each with their total before and after.
    fn changes(&self) -> Vec<(&str, String, String)> {
        let row = |&place: &usize| {
            let [before, after] = [self.before, self.after].map(|it| it.graded(place));
            (before.entry.name.as_str(), total(before), total(after))
        };
        self.concerned.iter().map(row).filter(|(_, before, after)| before != after).collect()
    }

    /// Their points on such a line show only when it has been marked.
    fn unmarked(&self) -> usize {
        let lines: BTreeSet<&str> = self.drafts.iter().filter_map(Decision::line).collect();
        let is_unmarked = |&&place: &&usize| {
            self.after.outcomes[place].card.unassessed().any(|it| lines.contains(it.id.as_str()))
        };
        self.concerned.iter().filter(is_unmarked).count()
    }
}

/// What a student's line and total would be, for the form that sets or changes the line.
pub fn result_of(student: Graded, line: &str) -> String {
    match student.outcome.card.line(line).and_then(|line| line.earned.zip(Some(line.possible))) {
        Some((earned, possible)) => {
            format!("That makes {earned} / {possible}. Total: {}.", total(student))
        }
        None => "That shows once the line is marked.".into(),
    }
}
