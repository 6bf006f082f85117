//! What a page of `review` asks to have decided, and whether it can be.

use miette::Diagnostic;
use serde::{Deserialize, Serialize};

use super::Marks;
use super::overrides::{Names, OverrideError};
use crate::common::error::Result;
use crate::common::points::Points;
use crate::model::decision::{Decision, Ruling, Subject, Topic, Who};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Proposal {
    pub subject: Subject,
    pub ruling: Option<Ruling>,
    /// For accepted answers: whether their words go into the assignment's `[wording]` too.
    #[serde(default)]
    pub saves_wording: bool,
}

impl Proposal {
    pub fn new(subject: Subject, ruling: Option<Ruling>) -> Self {
        Self { subject, ruling, saves_wording: false }
    }
}

/// They are made together, and undone together.
#[derive(Deserialize)]
pub struct Proposals {
    pub proposals: Vec<Proposal>,
    /// How many decisions there were when the page was made.
    pub seen: usize,
    /// The digest of the code that it showed.
    pub source: Option<String>,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
enum ProposalError {
    #[error("that cannot be decided here")]
    #[diagnostic(help("reload the page"))]
    Misplaced,
    #[error("this student has handed in new code since the page was shown")]
    #[diagnostic(help("reload the page"))]
    NewCode,
    #[error("the comment has no text")]
    #[diagnostic(help("say what it is for, since the student will read it"))]
    NoText,
    #[error("{points} cannot be taken off")]
    #[diagnostic(help("give the points off as a number from 0 to {most}, without a minus"))]
    PointsOff { points: Points, most: Points },
    #[error("nothing is changed")]
    #[diagnostic(help("edit a file, or leave one out"))]
    NoEdit,
}

impl Marks {
    /// Leaves out those that would change nothing.
    pub fn drafts(&self, asked: &Proposals) -> Result<Vec<Decision>> {
        let mut drafts = Vec::new();
        for Proposal { subject, ruling, .. } in &asked.proposals {
            let (mut subject, mut source) = (subject.clone(), None);
            if let Some(ruling) = ruling {
                subject.who = self.known(subject.who)?;
                self.check(&subject, ruling, asked)?;
                source = asked.source.clone().filter(|_| subject.is_about_the_code());
            }
            let draft = Decision { source, ..Decision::draft(subject, ruling.clone(), Vec::new()) };
            drafts.extend(self.withdrawals_for(&draft, asked.seen));
            drafts.extend(self.completed(draft, asked.seen));
        }
        Ok(drafts)
    }

    /// With what it replaces and what its maker saw. `None` if it stands already.
    fn completed(&self, mut draft: Decision, known: usize) -> Option<Decision> {
        let log = self.log();
        let standing = log.standing(&draft.subject);
        let same = standing.iter().flat_map(|standing| &standing.decisions);
        let same = same.into_iter().find(|decision| decision.ruling == draft.ruling);
        let is_settled = standing.as_ref().is_some_and(|standing| {
            !standing.is_conflict()
                && standing.is_about(draft.source.as_deref().unwrap_or_default())
        });
        if matches!(draft.ruling, Some(Ruling::Points { .. })) {
            draft.saw = match same {
                // Keeping a decision, or choosing it in a conflict, must not change its effect.
                Some(same) if !is_settled => same.saw.clone(),
                _ => Some(log.adjustments_beside(&draft.subject, known, false)),
            };
        }
        let replaces_more = matches!(draft.subject.about, Topic::Points { .. })
            && draft.saw.iter().flatten().any(|seen| !same.is_some_and(|same| same.has_seen(seen)));
        let stands = match draft.ruling {
            Some(_) => same.is_some() && is_settled && !replaces_more,
            None => standing.is_none(),
        };
        draft.replaces = log.seen(&draft.subject, known);
        (!stands).then_some(draft)
    }

    /// To choose a decision takes its rivals back. To remove one removes its twins too.
    fn withdrawals_for(&self, draft: &Decision, known: usize) -> Vec<Decision> {
        let Some(standing) = self.log().standing(&draft.subject) else { return Vec::new() };
        let is_a_removal = draft.ruling.is_none();
        if is_a_removal && standing.is_conflict() {
            return Vec::new();
        }
        let withdrawal = |rival: &&Decision| {
            let replaces = self.log().seen(&rival.subject, known);
            (!replaces.is_empty()).then(|| Decision::draft(rival.subject.clone(), None, replaces))
        };
        standing.rivals.iter().filter_map(withdrawal).collect()
    }

    /// What would be, with the students that the drafts bear on.
    pub fn supposing(&self, drafts: Vec<Decision>) -> (Self, Vec<usize>) {
        let mut supposed = self.clone();
        // No time sorts after this one.
        let latest = |(index, draft)| Decision { id: format!("?{index}"), at: "?".into(), ..draft };
        let concerned = supposed.add(drafts.into_iter().enumerate().map(latest));
        (supposed, concerned)
    }

    fn known(&self, who: Who) -> Result<Who, OverrideError> {
        match &who {
            Who::Student(id) if self.class.place_of(id).is_none() => {
                let students = self.class.students.iter();
                Names::new(students.map(|entry| (entry.id.as_str(), entry.name.as_str())))
                    .student(id.trim())
            }
            _ => Ok(who),
        }
    }

    fn check(&self, subject: &Subject, ruling: &Ruling, asked: &Proposals) -> Result<()> {
        let require = |holds: bool, error: ProposalError| if holds { Ok(()) } else { Err(error) };
        let taken = |points: Points, most| {
            require(
                (Points::ZERO..=most).contains(&points),
                ProposalError::PointsOff { points, most },
            )
        };
        let worth = |line: &str| {
            self.class
                .blank
                .scorecard
                .line(line)
                .map(|it| it.possible)
                .ok_or(ProposalError::Misplaced)
        };
        require(subject.takes(ruling), ProposalError::Misplaced)?;
        let student = self.class.place_of(subject.who.id()).filter(|_| subject.is_about_the_code());
        let work = student.map(|it| &self.class.students[it].work);
        require(
            work.is_none_or(|it| asked.source.as_ref() == Some(&it.digest)),
            ProposalError::NewCode,
        )?;
        subject.about.line().map(worth).transpose()?;
        match (&subject.about, ruling) {
            (Topic::Points { line }, &Ruling::Points { points, .. }) => {
                let worth = worth(line)?;
                if !(Points::ZERO..=worth).contains(&points) {
                    return Err(
                        OverrideError::OutOfRange { points, line: line.clone(), worth }.into()
                    );
                }
            }
            (Topic::Comment { deduction, .. }, _) => {
                let used = Subject::of_class(Topic::Deduction { id: deduction.clone() });
                let is_new = asked.proposals.iter().any(|it| it.subject == used);
                require(is_new || self.log().standing(&used).is_some(), ProposalError::Misplaced)?;
            }
            (_, Ruling::Deduction(deduction)) => {
                require(!deduction.text.trim().is_empty(), ProposalError::NoText)?;
                taken(deduction.points, worth(&deduction.line)?)?;
            }
            (_, Ruling::Mend(mend)) => {
                let is_theirs = |name| work.is_some_and(|it| it.files.contains_key(name));
                require(mend.edits.keys().all(is_theirs), ProposalError::Misplaced)?;
                require(!mend.edits.is_empty(), ProposalError::NoEdit)?;
                taken(mend.penalty, self.class.possible())?;
            }
            _ => {}
        }
        Ok(())
    }
}
