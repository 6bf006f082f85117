//! Every decision ever made on a class, and which of them stand.
//!
//! Nothing is changed or removed, so two logs merge by taking the decisions of both, in any
//! order. A decision stands until another names it as replaced.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use miette::Diagnostic;

use super::adjustments;
use crate::model::decision::{Decision, Deduction, Ruling, Subject, Topic, Who};

#[derive(Clone, Default)]
pub struct Log {
    /// In the order in which they became known.
    all: Vec<Decision>,
    places: HashMap<String, usize>,
    subjects: BTreeMap<Subject, Vec<usize>>,
}

/// The decisions on one subject that nothing replaces.
pub struct Standing<'a> {
    pub subject: &'a Subject,
    /// The oldest first, and never none.
    pub decisions: Vec<&'a Decision>,
    /// Other adjustments of the same line, which were made without sight of these.
    pub rivals: Vec<&'a Decision>,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum UndoError {
    #[error("there is nothing of yours left to undo")]
    Nothing,
    #[error("that has been decided again since")]
    #[diagnostic(help("undo the later decision, in the history"))]
    Superseded,
}

impl<'a> Standing<'a> {
    pub fn is_conflict(&self) -> bool {
        let first = self.decisions[0];
        self.decisions.iter().any(|other| other.ruling != first.ruling)
            || !adjustments::are_one_change(first, &self.rivals)
    }

    /// Whether another grader made the same change, and theirs is the one that is counted.
    pub fn is_a_repeat(&self) -> bool {
        !self.is_conflict() && self.rivals.iter().any(|rival| rival.subject < *self.subject)
    }

    /// `None` if it was taken back, or is in conflict.
    pub fn ruling(&self) -> Option<&'a Ruling> {
        self.decisions[0].ruling.as_ref().filter(|_| !self.is_conflict())
    }

    pub fn is_about(&self, source: &str) -> bool {
        !self.subject.is_about_the_code()
            || self.decisions.iter().any(|it| it.source.as_deref() == Some(source))
    }
}

impl Extend<Decision> for Log {
    fn extend<T: IntoIterator<Item = Decision>>(&mut self, decisions: T) {
        for decision in decisions {
            self.add(decision);
        }
    }
}

impl Log {
    /// Whether it was new.
    pub fn add(&mut self, decision: Decision) -> bool {
        let is_new = !self.places.contains_key(&decision.id);
        if is_new {
            self.places.insert(decision.id.clone(), self.all.len());
            self.subjects.entry(decision.subject.clone()).or_default().push(self.all.len());
            self.all.push(decision);
        }
        is_new
    }

    pub fn all(&self) -> &[Decision] {
        &self.all
    }

    pub fn find(&self, id: &str) -> Option<&Decision> {
        self.places.get(id).map(|&place| &self.all[place])
    }

    /// For a decision that an undo brought back, the one that first said it.
    pub fn original<'a>(&'a self, decision: &'a Decision) -> &'a Decision {
        let brought_back_by = |copy: &&'a Decision| {
            let undone = self.find(copy.undoes.as_ref()?)?;
            let mut replaced = undone.replaces.iter().filter_map(|id| self.find(id));
            replaced.find(|earlier| earlier.ruling == copy.ruling)
        };
        // The bound is for a damaged file, in which decisions could name each other.
        let chain = std::iter::successors(Some(decision), brought_back_by).take(self.all.len());
        chain.last().unwrap_or(decision)
    }

    /// Those that were replaced too.
    pub fn on(&self, subject: &Subject) -> impl DoubleEndedIterator<Item = &Decision> + use<'_> {
        self.subjects.get(subject).into_iter().flatten().map(|&it| &self.all[it])
    }

    /// Of the decisions on `subject` that `counts`, those that no other one of them replaces.
    fn latest(
        &self,
        subject: &Subject,
        counts: impl Fn(usize, &Decision) -> bool,
    ) -> Vec<&Decision> {
        let places = self.subjects.get(subject).into_iter().flatten();
        let counted = places.filter(|&&it| counts(it, &self.all[it])).map(|&it| &self.all[it]);
        let mut latest: Vec<&Decision> = counted.collect();
        if latest.len() > 1 {
            let replaced: HashSet<&String> = latest.iter().flat_map(|it| &it.replaces).collect();
            latest.retain(|it| !replaced.contains(&it.id));
            latest.sort_by_key(|it| (&it.at, &it.id));
        }
        latest
    }

    /// Among the first `known` decisions.
    pub(super) fn unreplaced(&self, subject: &Subject, known: usize) -> Vec<&Decision> {
        self.latest(subject, |place, _| place < known)
    }

    /// What a decision on `subject` replaces, if its maker knew only the first `known`.
    pub fn seen(&self, subject: &Subject, known: usize) -> Vec<String> {
        self.unreplaced(subject, known).iter().map(|decision| decision.id.clone()).collect()
    }

    /// What overrides files and options last said of it, whatever was done in the browser.
    pub fn last_given(&self, subject: &Subject) -> Vec<&Decision> {
        self.latest(subject, |_, it| it.given.is_some())
    }

    pub fn subjects(&self) -> impl Iterator<Item = &Subject> {
        self.subjects.keys()
    }

    /// `None` unless a ruling stands, or a conflict.
    pub fn standing(&self, subject: &Subject) -> Option<Standing<'_>> {
        let (subject, _) = self.subjects.get_key_value(subject)?;
        let decisions = those_that_count(&self.unreplaced(subject, usize::MAX));
        let rivals = self.rivals_of(&decisions);
        (!decisions.is_empty()).then_some(Standing { subject, decisions, rivals })
    }

    /// True for just one of the rivals in a conflict, so that a person is asked about it once.
    pub fn leads_a_conflict(&self, standing: &Standing) -> bool {
        let mut earlier = standing.rivals.iter().filter(|rival| rival.subject < *standing.subject);
        standing.is_conflict()
            && !earlier
                .any(|rival| self.standing(&rival.subject).is_some_and(|other| other.is_conflict()))
    }

    pub fn ruling(&self, subject: &Subject) -> Option<&Ruling> {
        self.standing(subject)?.ruling()
    }

    pub fn all_standing(&self) -> impl Iterator<Item = Standing<'_>> {
        self.subjects().filter_map(|it| self.standing(it))
    }

    fn from(&self, who: Who) -> impl Iterator<Item = &Subject> {
        self.subjects.range(Subject { who, about: Topic::FIRST }..).map(|(subject, _)| subject)
    }

    pub(super) fn subjects_of(&self, who: &Who) -> impl Iterator<Item = &Subject> + use<'_> {
        let who = who.clone();
        self.from(who.clone()).take_while(move |subject| subject.who == who)
    }

    pub(super) fn subjects_of_groups(&self) -> impl Iterator<Item = &Subject> {
        let subjects = self.from(Who::Group(String::new()));
        subjects.take_while(|subject| matches!(subject.who, Who::Group(_)))
    }

    /// A change that two graders made alike is given once.
    pub fn standing_of(&self, who: &Who) -> Vec<Standing<'_>> {
        let all = self.subjects_of(who).filter_map(|subject| self.standing(subject));
        all.filter(|standing| !standing.is_a_repeat()).collect()
    }

    /// In the order in which they apply: a file's by their rows, then the browser's by their times.
    pub fn standing_of_groups(&self) -> Vec<Standing<'_>> {
        let all = self.subjects_of_groups().filter_map(|subject| self.standing(subject));
        let mut all: Vec<Standing> = all.filter(|standing| !standing.is_a_repeat()).collect();
        all.sort_by_key(|it| (it.decisions[0].given.unwrap_or(usize::MAX), &it.decisions[0].at));
        all
    }

    /// Each with its id, the oldest first, so that a new one moves no other. Of two in conflict,
    /// the earlier is given.
    pub fn deductions(&self) -> Vec<(&str, &Deduction)> {
        let mut standing = self.standing_of(&Who::Class);
        standing.sort_by_key(|it| self.on(it.subject).map(|it| &it.at).min());
        let named = standing.into_iter().filter_map(|it| {
            match (&it.subject.about, it.decisions.iter().find_map(|it| it.ruling.as_ref())?) {
                (Topic::Deduction { id }, Ruling::Deduction(deduction)) => {
                    Some((id.as_str(), deduction))
                }
                _ => None,
            }
        });
        named.collect()
    }

    /// The people whose decisions in the browser stand, on a student or a group.
    pub fn graders(&self, who: &Who) -> BTreeSet<&str> {
        let decisions = self.standing_of(who).into_iter().flat_map(|it| it.decisions);
        decisions.filter(|it| it.given.is_none()).map(|it| it.by.as_str()).collect()
    }

    /// Whether what the decision says is what stands, so that it can be undone.
    fn holds(&self, decision: &Decision) -> bool {
        match self.standing(&decision.subject) {
            Some(standing) => {
                !standing.is_conflict() && standing.ruling() == decision.ruling.as_ref()
            }
            None => decision.ruling.is_none(),
        }
    }

    pub fn can_undo(&self, decision: &Decision) -> bool {
        self.seen(&decision.subject, usize::MAX).contains(&decision.id)
    }

    /// Drafts that put back what the decision replaced.
    pub fn undo(&self, decision: &Decision) -> Result<Vec<Decision>, UndoError> {
        let Decision { subject, id, .. } = decision;
        let latest = self.seen(subject, usize::MAX);
        let replaces = match self.holds(decision) {
            true => latest,
            false if latest.contains(id) => vec![id.clone()],
            false => return Err(UndoError::Superseded),
        };
        let restore = |earlier: Option<&Decision>| Decision {
            source: earlier.and_then(|it| it.source.clone()),
            saw: earlier.and_then(|earlier| earlier.saw.clone()),
            undoes: Some(id.clone()),
            ..Decision::draft(
                subject.clone(),
                earlier.and_then(|it| it.ruling.clone()),
                replaces.clone(),
            )
        };
        let replaced = Vec::from_iter(decision.replaces.iter().filter_map(|id| self.find(id)));
        let earlier =
            Vec::from_iter(those_that_count(&replaced).into_iter().map(Some).map(restore));
        Ok(if earlier.is_empty() { vec![restore(None)] } else { earlier })
    }

    /// The same for the last of the `strokes` that is not undone. Each has the ids of decisions that
    /// were made together.
    pub fn undo_last(&self, strokes: &[Vec<String>]) -> Result<Vec<Decision>, UndoError> {
        let undone: HashSet<&String> =
            self.all.iter().filter_map(|decision| decision.undoes.as_ref()).collect();
        for stroke in strokes.iter().rev() {
            let left =
                stroke.iter().filter(|id| !undone.contains(id)).filter_map(|id| self.find(id));
            let drafts = left.map(|decision| self.undo(decision)).collect::<Result<Vec<_>, _>>()?;
            if !drafts.is_empty() {
                return Ok(drafts.concat());
            }
        }
        Err(UndoError::Nothing)
    }
}

/// Of the latest decisions on one subject. Taking a decision back opposes only somebody who changed
/// that same decision.
fn those_that_count<'a>(latest: &[&'a Decision]) -> Vec<&'a Decision> {
    let counts = |decision: &&Decision| {
        let changes_the_same = |other: &&Decision| {
            other.ruling.is_some() && other.replaces.iter().any(|id| decision.replaces.contains(id))
        };
        decision.ruling.is_some()
            || (decision.given.is_none() && latest.iter().any(changes_the_same))
    };
    latest.iter().copied().filter(counts).collect()
}
