//! Several decisions can bear on the points of one rubric line: a "set to", changes and deductions.
//!
//! Each "set to" and each change records the others that its grader saw. A "set to" takes the place
//! of those, and the rest are added to it. Two that did not see each other are rivals. None of this
//! looks at a clock.

use super::Log;
use crate::common::points::Points;
use crate::model::decision::{Adjustment, Decision, Ruling, Subject, Topic, Who};

impl Decision {
    /// `None` unless it sets or changes a line.
    fn as_adjustment(&self) -> Option<Adjustment> {
        let Some(Ruling::Points { points, .. }) = self.ruling else { return None };
        Some(Adjustment {
            subject: self.subject.clone(),
            points,
            after: self.saw.as_ref().map_or(0, Vec::len),
        })
    }

    pub(super) fn has_seen(&self, adjustment: &Adjustment) -> bool {
        self.saw.as_ref().is_some_and(|saw| saw.contains(adjustment))
    }

    /// Rows of overrides files apply in their order, and so do decisions that record nothing seen.
    fn is_ordered_with(&self, other: &Self) -> bool {
        (self.given.is_some() && other.given.is_some())
            || (self.saw.is_none() && other.saw.is_none())
    }

    fn is_a_rival_of(&self, other: &Self) -> bool {
        let (Some(ours), Some(theirs)) = (self.as_adjustment(), other.as_adjustment()) else {
            return false;
        };
        self.subject != other.subject
            && !self.is_ordered_with(other)
            && !self.has_seen(&theirs)
            && !other.has_seen(&ours)
    }

    /// Whether two graders, each unaware of the other, made the same change.
    pub(super) fn is_a_twin_of(&self, other: &Self) -> bool {
        let is_a_change = |decision: &Self| matches!(decision.subject.about, Topic::Change { .. });
        is_a_change(self) && is_a_change(other) && self.ruling == other.ruling
    }
}

/// Whether a decision and all of its rivals are one change, which each of their graders made once.
pub(super) fn are_one_change(decision: &Decision, rivals: &[&Decision]) -> bool {
    rivals.iter().all(|rival| {
        let is_by_another =
            |other: &&Decision| other.subject == rival.subject || other.is_a_rival_of(rival);
        rival.is_a_twin_of(decision) && rivals.iter().all(is_by_another)
    })
}

/// A deduction is known by its id alone, since its worth can be changed for the whole class.
fn of_a_deduction(id: &str) -> Adjustment {
    Adjustment {
        subject: Subject::of_class(Topic::Deduction { id: id.into() }),
        points: Points::ZERO,
        after: 0,
    }
}

impl Log {
    /// The decisions on the same line, of the same student or group, that compete with `decisions`.
    pub(super) fn rivals_of(&self, decisions: &[&Decision]) -> Vec<&Decision> {
        let Some(first) = decisions.iter().find(|decision| decision.as_adjustment().is_some())
        else {
            return Vec::new();
        };
        let Subject { who, about } = &first.subject;
        let on_the_line = self.subjects_of(who).filter(|other| other.about.line() == about.line());
        let mut rivals = Vec::new();
        for other in on_the_line.map(|subject| self.unreplaced(subject, usize::MAX)) {
            // Where two graders made one decision, it is enough that either saw the other.
            let others =
                Vec::from_iter(other.into_iter().filter(|decision| decision.ruling.is_some()));
            let mut ours = decisions.iter().filter(|decision| decision.ruling.is_some());
            if ours.all(|decision| others.iter().all(|other| decision.is_a_rival_of(other))) {
                rivals.extend(others.first());
            }
        }
        rivals
    }

    /// What bore on the subject's line for somebody who knew the first `known` decisions. For a
    /// student that is their own adjustments, and for a group those of every group. With
    /// `is_given`, it leaves out the rows of overrides files.
    pub(super) fn adjustments_beside(
        &self,
        subject: &Subject,
        known: usize,
        is_given: bool,
    ) -> Vec<Adjustment> {
        let line = subject.about.line();
        let subjects: Vec<&Subject> = match &subject.who {
            Who::Group(_) => self.subjects_of_groups().collect(),
            who => self.subjects_of(who).collect(),
        };
        let costs_on_the_line = |id: &str| {
            self.unreplaced(&of_a_deduction(id).subject, known).iter().any(|decision| {
                matches!(&decision.ruling, Some(Ruling::Deduction(deduction))
                    if Some(deduction.line.as_str()) == line && deduction.points != Points::ZERO)
            })
        };
        let mut seen = Vec::new();
        for other in subjects.into_iter().filter(|other| *other != subject) {
            for decision in self.unreplaced(other, known) {
                let adjustment = match &other.about {
                    _ if decision.ruling.is_none() || (is_given && decision.given.is_some()) => {
                        None
                    }
                    Topic::Comment { deduction, .. } => {
                        costs_on_the_line(deduction).then(|| of_a_deduction(deduction))
                    }
                    about => decision.as_adjustment().filter(|_| about.line() == line),
                };
                seen.extend(adjustment.filter(|adjustment| !seen.contains(adjustment)));
            }
        }
        seen
    }

    /// Puts each line's "set to" after all that it takes the place of, and before the rest.
    /// `rulings` are either one student's own, or those of their groups.
    pub(super) fn in_order<'a>(
        &self,
        rulings: Vec<(&'a Subject, &'a Ruling)>,
    ) -> Vec<(&'a Subject, &'a Ruling)> {
        let is_a_set = |index: &usize| matches!(rulings[*index].0.about, Topic::Points { .. });
        let sets: Vec<usize> = (0..rulings.len()).filter(is_a_set).collect();
        if sets.is_empty() {
            return rulings;
        }
        let decisions: Vec<Vec<&Decision>> =
            rulings.iter().map(|(subject, _)| self.unreplaced(subject, usize::MAX)).collect();
        let share_a_line =
            |a: usize, b: usize| rulings[a].0.about.line() == rulings[b].0.about.line();
        let has_seen = |set: usize, other: usize| {
            let adjustments = match &rulings[other].0.about {
                Topic::Comment { deduction, .. } => vec![of_a_deduction(deduction)],
                _ => decisions[other]
                    .iter()
                    .filter_map(|decision| decision.as_adjustment())
                    .collect(),
            };
            let is_seen =
                |adjustment| decisions[set].iter().any(|decision| decision.has_seen(adjustment));
            adjustments.iter().any(is_seen)
        };
        // Of the groups' sets of one line, the last that none of the others took the place of.
        let is_deciding = |set: &usize| {
            let on_the_line = sets.iter().filter(|other| share_a_line(*set, **other));
            let deciding =
                on_the_line.max_by_key(|&&one| !sets.iter().any(|&other| has_seen(other, one)));
            deciding == Some(set)
        };
        let deciding: Vec<usize> = sets.iter().copied().filter(is_deciding).collect();
        let is_replaced_by = |index: usize, set: usize| {
            let goes_first = index < set && decisions[set][0].is_ordered_with(decisions[index][0]);
            has_seen(set, index)
                || (share_a_line(index, set) && (goes_first || sets.contains(&index)))
        };
        let mut order = Vec::from_iter(0..rulings.len());
        order.sort_by_key(|&index| {
            if deciding.contains(&index) {
                Turn::Set
            } else if deciding.iter().any(|&set| is_replaced_by(index, set)) {
                Turn::Before
            } else {
                Turn::After
            }
        });
        order.into_iter().map(|index| rulings[index]).collect()
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    Before,
    Set,
    After,
}
