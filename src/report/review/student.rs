//! One student on one screen.

use askama::Template;
use serde_json::json;

use super::choices::{self, Choice, blank};
use super::{Frame, words};
use crate::common::digest::Digest;
use crate::common::text::{counted, listed};
use crate::decide::{Graded, Log, Need, Remark, Task, Weight};
use crate::model::class::Lateness;
use crate::model::decision::{Deduction, Ruling, Subject, Topic, Who};
use crate::model::evaluation::{Answered, CaseResult, Evaluation};
use crate::report::html::{Edits, failures, in_query, prose, shown};
use crate::report::listing::{Line, Listing};

const DEDUCTION_KEYS: &str = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ";

#[derive(Template)]
#[template(path = "review/student.html")]
pub struct StudentPage<'a> {
    pub frame: Frame<'a>,
    pub place: usize,
    pub evaluation: &'a Evaluation,
    pub listing: &'a Listing,
    pub edits: &'a Edits,
    /// For a deduction that is made on this page.
    pub new_id: &'a str,
}

/// Something that `j` and `k` stop at.
struct Item {
    /// The same after a decision on it.
    id: String,
    is_open: bool,
    choices: Vec<Choice>,
}

struct ListedDeduction<'a> {
    id: &'a str,
    key: &'a str,
    deduction: &'a Deduction,
    is_used: bool,
}

impl<'a> StudentPage<'a> {
    fn student(&self) -> Graded<'a> {
        self.frame.student(self.place)
    }

    fn log(&self) -> &'a Log {
        self.frame.queue.marks.log()
    }

    fn own(&self, about: Topic) -> Subject {
        Subject::of_student(&self.student().entry.id, about)
    }

    fn next(&self) -> Option<usize> {
        self.frame.queue.next_from(self.place + 1).filter(|&it| it != self.place)
    }

    /// In the whole class.
    fn neighbours(&self) -> (Option<usize>, Option<usize>) {
        (
            self.place.checked_sub(1),
            Some(self.place + 1).filter(|&it| it < self.frame.class().students.len()),
        )
    }

    /// What is known of them, beside their name.
    fn facts(&self) -> String {
        let entry = self.student().entry;
        let graders = Vec::from_iter(self.log().graders(&Who::Student(entry.id.clone())));
        let facts = [
            (entry.id != entry.name).then(|| entry.id.clone()),
            (self.student().outcome.is_late == Some(true)).then(|| "late".into()),
            (entry.earlier_attempts > 0)
                .then(|| counted(entry.earlier_attempts, "earlier attempt")),
            (!graders.is_empty()).then(|| format!("marked by {}", listed(&graders))),
        ];
        facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    /// Findings are at their lines instead.
    fn tasks(&self) -> Vec<(&'a Task, Item)> {
        let tasks = self.student().outcome.tasks.iter().filter(|it| it.need != Need::Finding);
        let item = |task: &Task| Item {
            id: id_of(&json!([task.subject, task.need <= Need::Misfit])),
            is_open: !task.is_done && self.frame.queue.covers(task.need),
            choices: choices::for_task(task, self.student(), self.log()),
        };
        tasks.map(|it| (it, item(it))).collect()
    }

    fn open_findings(&self) -> usize {
        self.student().open_tasks().filter(|it| it.need == Need::Finding).count()
    }

    /// What more there is to say: the decision in question, or what a line is for.
    fn detail(&self, task: &Task) -> Option<String> {
        match task.need {
            Need::Outdated | Need::Misfit => {
                let decision = self.log().standing(&task.subject)?.decisions[0];
                Some(format!(
                    "{} ({})",
                    words::ruling(decision, self.log()),
                    words::origin(decision)
                ))
            }
            Need::Person => Some(self.description(task.subject.about.line()?).into()),
            _ => None,
        }
    }

    fn description(&self, line: &str) -> &'a str {
        let class = self.frame.class();
        let mut described = class.blank.scorecard.lines.iter().zip(&class.descriptions);
        described.find(|(it, _)| it.id == line).map_or("", |it| it.1)
    }

    fn item(&self, remark: &Remark) -> Item {
        let subject = self.own(remark.about.clone());
        let asks = |it: &Task| it.need == Need::Finding && it.subject == subject;
        Item {
            id: id_of(&json!(subject)),
            is_open: self.frame.queue.covers(Need::Finding)
                && self.student().open_tasks().any(asks),
            choices: choices::for_remark(remark, &subject),
        }
    }

    fn deductions(&self) -> Vec<ListedDeduction<'a>> {
        let listed =
            self.log().deductions().into_iter().enumerate().map(|(index, (id, deduction))| {
                let is_used = self.student().outcome.comments.iter().any(|it| it.id == id);
                ListedDeduction {
                    id,
                    key: DEDUCTION_KEYS.get(index..=index).unwrap_or_default(),
                    deduction,
                    is_used,
                }
            });
        listed.collect()
    }

    /// Puts it on the whole program. The script narrows that to the line that is chosen.
    fn use_of(&self, id: &str) -> serde_json::Value {
        let subject =
            self.own(Topic::Comment { deduction: id.into(), file: String::new(), line: 0 });
        json!({ "subject": subject, "ruling": Ruling::At { quote: String::new() } })
    }

    fn new_comment(&self) -> String {
        let subject = Subject::of_class(Topic::Deduction { id: self.new_id.into() });
        json!([{ "subject": subject, "ruling": { "kind": "deduction" } }, self.use_of(self.new_id)])
            .to_string()
    }

    /// The form can make it a change instead.
    fn new_points(&self, line: &str) -> String {
        let about = json!({ "kind": "points", "line": line, "label": self.new_id });
        json!([{ "subject": { "who": self.own(Topic::Mend).who, "about": about }, "ruling": { "kind": "points" } }]).to_string()
    }

    /// Their own rulings of which `holds`, each with a button that removes it.
    fn rulings(&self, holds: impl Fn(&Topic) -> bool) -> Vec<(String, Choice)> {
        let standing = self.log().standing_of(&Who::Student(self.student().entry.id.clone()));
        let standing = standing.iter().filter(|it| holds(&it.subject.about) && !it.is_conflict());
        standing
            .map(|it| {
                (words::ruling(it.decisions[0], self.log()), Choice::removing("Remove", it.subject))
            })
            .collect()
    }

    fn rulings_on_line(&self, line: &str) -> Vec<(String, Choice)> {
        self.rulings(|it| it.line() == Some(line) && !matches!(it, Topic::Confirm { .. }))
    }

    fn rulings_on_time(&self) -> Vec<(String, Choice)> {
        self.rulings(|it| matches!(it, Topic::LateBy | Topic::Extension))
    }

    fn asks_for_points(&self, line: &str) -> bool {
        self.student()
            .open_tasks()
            .any(|it| it.need == Need::Unassessed && it.subject.about.line() == Some(line))
    }

    /// For a new comment: that of the last one.
    fn likeliest_line(&self) -> &str {
        self.log().deductions().last().map_or("", |it| &it.1.line)
    }

    fn lateness(&self) -> String {
        match self.frame.queue.marks.class.settings.calendar.recount(self.student().entry.late) {
            Lateness::Unknown => "The download does not say when it came in.".into(),
            Lateness::OnTime => "By the download it was on time.".into(),
            Lateness::Late(None) => "By the download it was late.".into(),
            Lateness::Late(Some(span)) => format!("By the download it was {span} late."),
        }
    }

    /// The groups that they are in, each with its size. An unsure one comes first.
    fn groups(&self) -> Vec<(&'a str, &'a str, usize)> {
        let mut mistakes =
            Vec::from_iter(self.student().mistakes().iter().filter(|it| it.released_id.is_some()));
        mistakes.sort_by_key(|it| it.answer != Some(Answered::Unsure));
        let everyone = self.frame.queue.marks.everyone();
        let size = |id: &str| everyone.iter().filter(|it| it.is_in(id)).count();
        mistakes
            .iter()
            .take(8)
            .map(|it| (it.id.as_str(), it.summary.as_str(), size(&it.id)))
            .collect()
    }
}

fn is_done(task: &Task) -> bool {
    task.is_done
}

/// Enough of a line to find it again.
fn quote(line: &Line) -> String {
    line.text.trim().chars().take(60).collect()
}

fn id_of(what: &serde_json::Value) -> String {
    format!("item-{}", &Digest::default().with(what.to_string()).hex()[..12])
}
