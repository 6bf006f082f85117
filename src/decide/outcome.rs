//! Applies the decisions that bear on one student.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::remarks::Comment;
use super::tasks::{self, Need, Task};
use super::{Log, Mends, Stage, Standing, mend_key};
use crate::common::points::Points;
use crate::model::class::{Class, Entry, Lateness, Mistake, Run};
use crate::model::decision::{Deduction, Mend, Ruling, Subject, Topic, Who};
use crate::model::evaluation::{Act, Answered, AnswersRuling, Finding, Place, Scorecard, Why};
use crate::model::late::Span;

pub struct Outcome {
    pub card: Scorecard,
    /// Whether there is anything to show: a result, or points that a person gave.
    pub has_points: bool,
    pub mend: Option<(Mend, Arc<Run>)>,
    /// For each finding of the run: its key, and whether a person accepted it.
    pub findings: Vec<(String, Option<bool>)>,
    pub comments: Vec<Comment>,
    /// What a person made of their unsure answers, once none is open.
    pub answers: Option<AnswersRuling>,
    /// The rulings on their groups that were applied.
    pub of_groups: Vec<(Subject, Ruling)>,
    /// After any extension.
    pub is_late: Option<bool>,
    /// Whether late work has a penalty, and nobody knows when this came in.
    pub is_lateness_unchecked: bool,
    pub tasks: Vec<Task>,
    /// Why they need attention. There is a total exactly when there is no reason.
    pub reason: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Graded<'a> {
    pub entry: &'a Entry,
    pub outcome: &'a Outcome,
}

pub(super) struct Decider<'a> {
    class: &'a Class,
    log: &'a Log,
    of_groups: Vec<Standing<'a>>,
    of_the_class: BTreeMap<&'a Topic, Standing<'a>>,
}

/// One student's outcome, while it is being made.
struct Deciding<'a> {
    decider: &'a Decider<'a>,
    entry: &'a Entry,
    /// Their own that hold, in the order of their topics.
    rulings: BTreeMap<&'a Topic, &'a Ruling>,
    /// The same, with their subjects.
    own: Vec<(&'a Subject, &'a Ruling)>,
    outcome: Outcome,
}

impl<'a> Graded<'a> {
    pub fn all(class: &'a Class, outcomes: &'a [Arc<Outcome>]) -> Vec<Self> {
        class
            .students
            .iter()
            .zip(outcomes)
            .map(|(entry, outcome)| Self { entry, outcome })
            .collect()
    }

    /// The one that counts.
    pub fn run(self) -> Option<&'a Run> {
        self.outcome.mend.as_ref().map(|(_, run)| &**run).or(self.entry.run.as_ref().ok())
    }

    pub fn mistakes(self) -> &'a [Mistake] {
        self.run().map_or(&[], |it| &it.mistakes)
    }

    pub fn is_in(self, group: &str) -> bool {
        let was_in = || self.entry.earlier_groups.iter().any(|it| it == group);
        self.mistakes().iter().any(|it| it.is_named(group))
            || (self.outcome.mend.is_none() && was_in())
    }

    pub fn total(self) -> Option<Points> {
        self.outcome.reason.is_none().then_some(self.outcome.card.score.earned)
    }

    pub fn open_tasks(self) -> impl Iterator<Item = &'a Task> {
        self.outcome.tasks.iter().filter(|it| !it.is_done)
    }

    pub fn waits_in(self, stage: Stage) -> bool {
        self.open_tasks().any(|task| Stage::of(task.need) == stage)
    }
}

impl<'a> Decider<'a> {
    pub fn new(class: &'a Class, log: &'a Log) -> Self {
        let of_the_class = log.standing_of(&Who::Class).into_iter();
        let of_the_class = of_the_class.map(|it| (&it.subject.about, it)).collect();
        Self { class, log, of_groups: log.standing_of_groups(), of_the_class }
    }

    pub fn outcome(&self, entry: &Entry, mends: &Mends) -> Outcome {
        let outcome = Outcome {
            card: entry.run.as_ref().map_or(&self.class.blank.scorecard, |it| &it.card).clone(),
            has_points: entry.run.is_ok(),
            mend: None,
            findings: Vec::new(),
            comments: Vec::new(),
            answers: None,
            of_groups: Vec::new(),
            is_late: None,
            is_lateness_unchecked: false,
            tasks: Vec::new(),
            reason: None,
        };
        let mut deciding =
            Deciding { decider: self, entry, rulings: BTreeMap::new(), own: Vec::new(), outcome };
        for standing in self.log.standing_of(&Who::Student(entry.id.clone())) {
            let ruling = deciding.admit(&standing);
            deciding.own.extend(ruling.map(|ruling| (standing.subject, ruling)));
            deciding.rulings.extend(ruling.map(|it| (&standing.subject.about, it)));
        }
        deciding.mend(mends);
        deciding.findings();
        deciding.answers();
        deciding.lines();
        deciding.answers_settled_by_points();
        deciding.groups_left();
        deciding.penalties();
        let Deciding { mut outcome, rulings, .. } = deciding;
        outcome.has_points |= outcome.card.lines.iter().any(|it| it.earned.is_some());
        let mut more = tasks::of(self.class, Graded { entry, outcome: &outcome }, &rulings);
        outcome.tasks.append(&mut more);
        outcome.tasks.sort_by_key(|it| it.need);
        outcome.reason = tasks::reason(Graded { entry, outcome: &outcome });
        outcome
    }
}

impl<'a> Deciding<'a> {
    fn graded(&self) -> Graded<'_> {
        Graded { entry: self.entry, outcome: &self.outcome }
    }

    fn ask(&mut self, need: Need, subject: &Subject, text: impl Into<String>) {
        if !self.outcome.tasks.iter().any(|it| it.subject == *subject) {
            let (subject, text) = (subject.clone(), text.into());
            self.outcome.tasks.push(Task { need, subject, text, is_done: false });
        }
    }

    fn own(&self, about: Topic) -> Subject {
        Subject::of_student(&self.entry.id, about)
    }

    /// The ruling, if it can be applied. Otherwise a person is asked.
    fn admit(&mut self, standing: &Standing<'a>) -> Option<&'a Ruling> {
        let (subject, about) = (standing.subject, &standing.subject.about);
        // Without these the question that they answered is simply open again.
        let lapses = matches!(
            about,
            Topic::Answers | Topic::Confirm { .. } | Topic::Problem { .. } | Topic::LateBy
        );
        let is_current = standing.is_about(&self.entry.work.digest);
        let is_moot = matches!(about, Topic::Comment { deduction, .. } if self.deduction(deduction).is_none());
        let line = about.line().and_then(|it| self.outcome.card.line(it));
        let is_left_out = line.is_some_and(|it| it.is_style) && !self.decider.class.settings.style;
        if is_moot || is_left_out || (lapses && !is_current) {
            return None;
        }
        let Some(ruling) = standing.ruling() else {
            if self.decider.log.leads_a_conflict(standing) {
                self.ask(Need::Conflict, subject, "Two decisions on one thing disagree.");
            }
            return None;
        };
        let (line, points) = match (about, ruling) {
            (Topic::Points { line }, Ruling::Points { points, .. }) => (Some(line), *points),
            (Topic::Change { line, .. }, _) => (Some(line), Points::ZERO),
            (_, Ruling::Deduction(it)) if it.points != Points::ZERO => {
                (Some(&it.line), Points::ZERO)
            }
            _ => (None, Points::ZERO),
        };
        let fits =
            |id: &&String| self.outcome.card.line(id).is_some_and(|it| points <= it.possible);
        if let Some(line) = line.filter(|it| !fits(it)) {
            let text = format!("A decision on `{line}` no longer fits the rubric.");
            self.ask(Need::Misfit, subject, text);
        } else if !is_current {
            self.ask(
                Need::Outdated,
                subject,
                "New code was handed in after a decision on the old.",
            );
        } else {
            return Some(ruling);
        }
        None
    }

    fn deduction(&self, id: &str) -> Option<&'a Standing<'a>> {
        self.decider.of_the_class.get(&Topic::Deduction { id: id.into() })
    }

    fn mend(&mut self, mends: &Mends) {
        let Some(Ruling::Mend(mend)) = self.rulings.get(&Topic::Mend) else { return };
        match mends.get(&mend_key(self.decider.class, self.entry, mend)) {
            Some(Ok(run)) => {
                self.outcome.card = run.card.clone();
                self.outcome.mend = Some((mend.clone(), run.clone()));
            }
            other => {
                let why = other.and_then(|it| it.as_ref().err()).map_or("it is being run", |it| it);
                let text = format!("The mended program has no result: {why}.");
                self.ask(Need::Misfit, &self.own(Topic::Mend), text);
            }
        }
    }

    fn findings(&mut self) {
        let findings = &self.outcome.card.findings;
        let ruled = |key: String| {
            let ruling = self.rulings.get(&Topic::Finding { key: key.clone() });
            (key, ruling.map(|it| **it == Ruling::Yes))
        };
        let handed_in = self.entry.run.as_ref().map_or(&[][..], |it| &it.card.findings);
        let keys = match self.outcome.mend {
            Some(_) => Finding::keys_after_a_mend(findings, handed_in),
            None => Finding::keys(findings),
        };
        self.outcome.findings = keys.into_iter().map(ruled).collect();
        if self.outcome.findings.iter().any(|(_, ruled)| ruled.is_some()) {
            let all = findings.iter().zip(&self.outcome.findings);
            let kept = all.filter(|(_, (_, ruled))| *ruled != Some(false));
            let kept = kept.map(|(it, (_, ruled))| Finding {
                review: it.review && ruled.is_none(),
                ..it.clone()
            });
            self.outcome.card.keep_findings(kept.collect());
        }
    }

    /// In the order in which they apply.
    fn of_their_groups(&mut self) -> Vec<(&'a Subject, &'a Ruling)> {
        let mut theirs: Vec<&Standing> = self.decider.of_groups.iter().collect();
        theirs.retain(|it| self.graded().is_in(it.subject.who.id()));
        theirs.into_iter().filter_map(|it| Some((it.subject, self.admit(it)?))).collect()
    }

    fn answers(&mut self) {
        let mut of_groups = self.of_their_groups();
        of_groups.retain(|(subject, _)| subject.about == Topic::Answers);
        let unsure =
            self.graded().mistakes().iter().filter(|it| it.answer == Some(Answered::Unsure));
        let is_ruled = |mistake: &Mistake| {
            of_groups.iter().any(|(subject, _)| {
                let group = subject.who.id();
                mistake.is_named(group)
                    || self.entry.earlier_groups.iter().any(|earlier| earlier == group)
            })
        };
        // A ruling on one way of being unsure does not accept another.
        let covers_all = unsure.into_iter().all(is_ruled);
        let agreed = of_groups
            .first()
            .map(|it| it.1)
            .filter(|first| covers_all && of_groups.iter().all(|(_, ruling)| ruling == first));
        let Some(ruling) = self.rulings.get(&Topic::Answers).copied().or(agreed) else { return };
        let (act, said) = match ruling {
            Ruling::Yes => (Act::AcceptAnswers, AnswersRuling::Accepted),
            _ => (Act::Confirm, AnswersRuling::Rejected),
        };
        self.outcome.answers = Some(said);
        let lines = self.outcome.card.lines.iter().filter(|it| it.if_accepted.is_some());
        for line in lines.map(|it| it.id.clone()).collect::<Vec<_>>() {
            self.outcome.card.act(&line, act, "Your instructor accepted the answer.");
        }
    }

    /// Setting or changing the points of a line settles its unsure answers too.
    fn answers_settled_by_points(&mut self) {
        let mut unsure =
            self.outcome.card.lines.iter().filter(|line| line.if_accepted.is_some()).peekable();
        if unsure.peek().is_some() && unsure.all(|line| line.doubt.is_none()) {
            self.outcome.answers.get_or_insert(AnswersRuling::GivenPoints);
        }
    }

    /// A student's own rulings come after their groups', and so have the last word.
    fn lines(&mut self) {
        let log = self.decider.log;
        let of_groups = log.in_order(self.of_their_groups());
        self.outcome.of_groups =
            of_groups.iter().map(|&(subject, ruling)| (subject.clone(), ruling.clone())).collect();
        let of_groups = of_groups.into_iter().map(|(it, ruling)| {
            let is_unsure =
                |of: &Mistake| of.answer == Some(Answered::Unsure) && of.is_named(it.who.id());
            (&it.about, ruling, self.graded().mistakes().iter().any(is_unsure))
        });
        let own = log
            .in_order(self.own.clone())
            .into_iter()
            .map(|(subject, ruling)| (&subject.about, ruling, false));
        for (about, ruling, is_on_the_doubt) in of_groups.chain(own).collect::<Vec<_>>() {
            let card = &mut self.outcome.card;
            match (about, ruling) {
                (Topic::Points { line }, Ruling::Points { points, comment }) => {
                    card.act(line, Act::Set(*points), by_the_instructor("Set", comment));
                }
                (Topic::Change { line, .. }, Ruling::Points { points, comment }) => {
                    card.act(line, Act::Add(*points), by_the_instructor("Changed", comment));
                    if is_on_the_doubt && card.line(line).is_some_and(|it| it.if_accepted.is_some())
                    {
                        card.act(line, Act::Confirm, "");
                    }
                }
                (Topic::Confirm { line }, _) => card.act(line, Act::Confirm, ""),
                (Topic::Comment { deduction, file, line }, Ruling::At { quote }) => {
                    let admitted = self.deduction(deduction).and_then(|it| self.admit(it));
                    if let Some(Ruling::Deduction(meant)) = admitted {
                        self.comment(deduction, meant, (file, *line), quote);
                    }
                }
                _ => {}
            }
        }
    }

    /// After a change to the assignment, the same mistake may have become another group.
    fn groups_left(&mut self) {
        if self.entry.groups_left.is_empty() || self.outcome.mend.is_some() {
            return;
        }
        let ruled_now = self.of_their_groups();
        for Standing { subject, .. } in &self.decider.of_groups {
            let (group, Some(line)) = (subject.who.id(), subject.about.line()) else { continue };
            let is_settled = ruled_now.iter().any(|it| it.0.about.line() == Some(line))
                || self
                    .rulings
                    .keys()
                    .any(|it| matches!(it, Topic::Points { line: own } if own == line));
            if is_settled || !self.entry.groups_left.iter().any(|it| it == group) {
                continue;
            }
            let text = format!(
                "The ruling on `{line}` for {group} no longer reaches this student, whose mistake now reads differently. If it still holds, rule on their new group."
            );
            let about = Topic::Problem { text: text.clone() };
            if !self.rulings.contains_key(&about) {
                self.ask(Need::Problem, &self.own(about), text);
            }
        }
    }

    fn comment(
        &mut self,
        id: &str,
        deduction: &Deduction,
        (file, line): (&str, usize),
        quote: &str,
    ) {
        let is_repeated = self.outcome.comments.iter().any(|it| it.id == id);
        if !is_repeated && deduction.points != Points::ZERO {
            let place = (line > 0).then(|| Place { file: file.into(), line, quote: quote.into() });
            let act = Act::Add(Points::ZERO - deduction.points);
            self.outcome.card.act(
                &deduction.line,
                act,
                Why { text: deduction.text.clone(), place },
            );
        }
        let (id, file, quote, deduction) =
            (id.into(), file.into(), quote.into(), deduction.clone());
        self.outcome.comments.push(Comment { id, deduction, file, line, quote, is_repeated });
    }

    fn penalties(&mut self) {
        if let Some((mend, _)) = self.outcome.mend.as_ref().filter(|it| it.0.penalty > Points::ZERO)
        {
            let reason = by_the_instructor("Your program was mended", &mend.comment);
            self.outcome.card.penalise("mended", mend.penalty, reason);
        }
        let span_of = |topic| match self.rulings.get(&topic) {
            Some(Ruling::Time { span }) => Some(*span),
            _ => None,
        };
        let extension = span_of(Topic::Extension).unwrap_or_default();
        let calendar = &self.decider.class.settings.calendar;
        let by_the_download = calendar.recount(self.entry.late);
        let late = match span_of(Topic::LateBy).map_or(by_the_download, Lateness::by) {
            Lateness::Late(Some(span)) => Lateness::by(calendar.past_extension(span, extension)),
            other => other,
        };
        self.outcome.is_late = late.is_late();
        self.outcome.is_lateness_unchecked = late == Lateness::Unknown
            && self.decider.of_the_class.contains_key(&Topic::LatePenalty);
        if let Lateness::Late(span) = late {
            self.late_penalty(span, extension);
        }
    }

    fn late_penalty(&mut self, span: Option<Span>, extension: Span) {
        let policy = self.decider.of_the_class.get(&Topic::LatePenalty);
        let Some(Ruling::Late(policy)) = policy.and_then(|it| self.admit(it)) else { return };
        let possible = self.decider.class.possible();
        let flat =
            policy.flat_cost(possible).filter(|it| extension.is_zero() || *it == Points::ZERO);
        let calendar = self.decider.class.settings.calendar.extended_by(extension);
        let Some(cost) = span.map(|span| policy.cost(span, possible, &calendar)).or(flat) else {
            let text = "It is late, and the download does not say by how much.";
            return self.ask(Need::Lateness, &self.own(Topic::LateBy), text);
        };
        let mut when = span.map_or("late".into(), |it| format!("{it} late"));
        if !extension.is_zero() {
            when += &format!(", after an extension of {extension}");
        }
        if cost > Points::ZERO {
            let reason = format!("Handed in {when}. That costs {policy}.");
            self.outcome.card.penalise("late", cost, reason);
        }
    }
}

fn by_the_instructor(what: &str, comment: &str) -> String {
    match comment.trim() {
        "" => format!("{what} by your instructor."),
        comment => format!("{what} by your instructor: {comment}"),
    }
}
