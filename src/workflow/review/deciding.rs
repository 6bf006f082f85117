//! What a page can ask to have done.

use std::sync::MutexGuard;

use serde::{Deserialize, Serialize};

use super::{Review, State};
use crate::common::error::Result;
use crate::decide::{Graded, Marks, Proposal, Proposals, UndoError};
use crate::model::assignment::CONFIG_FILE;
use crate::model::decision::{Decision, Ruling, Who};
use crate::report::review::pages::{self, Preview};
use crate::report::review::words;
use crate::workflow::authoring;
use crate::workflow::class::feedback::Shown;

#[derive(Deserialize)]
pub struct Undo {
    /// Without one, what this grader last did.
    id: Option<String>,
}

#[derive(Serialize)]
pub struct Saved {
    said: String,
    /// The student that it was about.
    student: Option<String>,
}

impl Review {
    pub(super) fn decide(&self, asked: &Proposals) -> Result<Saved> {
        self.run_proposed_mends(asked)?;
        let state = self.current()?;
        let drafts = state.marks.drafts(asked)?;
        let Some(saving) = asked.proposals.iter().find(|proposal| proposal.saves_wording) else {
            return self.record(state, drafts);
        };
        self.save_wording(&state.marks, &saving.subject.who)?;
        let saved = self.record(state, drafts)?;
        let said = format!(
            "{} The wording is in {CONFIG_FILE}, where an undo leaves it. Run `difftester grade` again to apply it to everyone.",
            saved.said
        );
        Ok(Saved { said, ..saved })
    }

    fn save_wording(&self, marks: &Marks, who: &Who) -> Result<()> {
        let is_meant = |student: &Graded| match who {
            Who::Group(id) => student.is_in(id),
            _ => student.entry.id == who.id(),
        };
        let student = marks.everyone().into_iter().find(is_meant);
        let questions = student.and_then(Graded::run).map_or(&[][..], |run| &run.questions);
        authoring::save_wording(
            marks.class.assignment_at(self.options.assignment.as_deref()),
            questions,
        )
    }

    pub(super) fn undo(&self, undo: &Undo) -> Result<Saved> {
        let state = self.current()?;
        let log = state.marks.log();
        let drafts = match &undo.id {
            Some(id) => log.undo(log.find(id).ok_or(UndoError::Nothing)?)?,
            None => log.undo_last(&self.strokes.all())?,
        };
        self.record(state, drafts)
    }

    pub(super) fn preview(&self, asked: &Proposals) -> Result<String> {
        self.run_proposed_mends(asked)?;
        let state = self.current()?;
        let (before, drafts) = (&state.marks, state.marks.drafts(asked)?);
        let (after, concerned) = before.supposing(drafts.clone());
        let is_a_mend = drafts.iter().any(|it| matches!(it.ruling, Some(Ruling::Mend(_))));
        let mended = concerned.first().filter(|_| is_a_mend);
        let mended =
            mended.map(|&it| Shown::of(after.graded(it), &after.class, &self.store)).transpose()?;
        let mended = mended.as_ref().map(|it| (&it.evaluation, &it.edits));
        Ok(Preview { before, after: &after, concerned: &concerned, drafts: &drafts, mended }
            .to_string())
    }

    /// For one proposal on a student's line.
    pub(super) fn result_of(&self, asked: &Proposals) -> Result<String> {
        let state = self.current()?;
        let (after, _) = state.marks.supposing(state.marks.drafts(asked)?);
        let said = asked.proposals.first().and_then(|Proposal { subject, .. }| {
            let student = after.graded(after.class.place_of(subject.who.id())?);
            Some(pages::result_of(student, subject.about.line()?))
        });
        Ok(said.unwrap_or_default())
    }

    fn record(&self, mut state: MutexGuard<State>, drafts: Vec<Decision>) -> Result<Saved> {
        let class = state.marks.class.clone();
        let decisions = state.decisions.sign(drafts, &class.assignment, &class.assignment_hash);
        let Some(last) = decisions.last().cloned() else {
            return Ok(Saved { said: "That stands already.".into(), student: None });
        };
        if last.undoes.is_none() {
            self.strokes.add(&decisions)?;
        }
        state.decisions.append(&decisions)?;
        self.take(&mut state, decisions.clone());
        // The decisions are saved whatever comes of this. The writer tries again, and tells of a failure.
        let _ = state.note_as_published();
        let log = state.marks.log();
        let is_opposed =
            |it: &Decision| log.standing(&it.subject).is_some_and(|it| it.is_conflict());
        let undone = last.undoes.as_ref().and_then(|id| log.find(id));
        let what = match decisions.len() {
            1 | 2 => words::ruling(undone.unwrap_or(&last), log).replace('`', ""),
            count => format!("{count} decisions"),
        };
        let said = match (undone, decisions.iter().any(is_opposed)) {
            (None, false) => format!("Saved: {what}."),
            (None, true) => "Saved, but it conflicts with a decision that this page did not show. Choose between them.".into(),
            (Some(_), false) => format!("Undone and saved: {what}."),
            (Some(_), true) => "Undone and saved. The conflict is open again.".into(),
        };
        self.wait_for_the_grades(state);
        let student =
            matches!(last.subject.who, Who::Student(_)).then(|| last.subject.who.id().into());
        Ok(Saved { said, student })
    }
}
