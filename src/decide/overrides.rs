//! What `grade` is given, in overrides files and options, as decisions.

use std::collections::{BTreeMap, BTreeSet};

use miette::Diagnostic;

use super::{Log, groups};
use crate::common::error::{Result, Within};
use crate::common::points::Points;
use crate::common::text::did_you_mean;
use crate::model::assignment::Rubric;
use crate::model::decision::{Decision, Ruling, Subject, Topic, Who};

#[derive(Clone, Debug, PartialEq)]
pub struct Override {
    /// As a spreadsheet numbers it.
    pub row: usize,
    pub student: String,
    pub line: String,
    pub points: Points,
    /// Whether `points` are added to what the line earned.
    pub is_change: bool,
    /// In place of points: whether unsure answers are accepted.
    pub accepts: Option<bool>,
    pub comment: String,
}

pub struct Given {
    /// For errors.
    pub place: String,
    pub subject: Subject,
    pub ruling: Ruling,
}

/// The students that can be named: those in the class, and those who were.
pub struct Names {
    /// Both are keyed in lower case.
    ids: BTreeMap<String, String>,
    ids_by_name: BTreeMap<String, BTreeSet<String>>,
}

#[derive(Default)]
pub struct Import {
    pub drafts: Vec<Decision>,
    /// What earlier files said, and these do not.
    pub dropped: Vec<Decision>,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum OverrideError {
    #[error("there is no student `{student}`")]
    #[diagnostic(help(
        "{guess}Use an id from the first column of grades.csv, or a group's id from index.html"
    ))]
    UnknownStudent { student: String, guess: String },
    #[error("more than one student is called `{name}`")]
    #[diagnostic(help("give one of their ids: {}", ids.join(", ")))]
    SharedName { name: String, ids: Vec<String> },
    #[error("there is no group `{0}`")]
    #[diagnostic(help("copy a group's id from index.html"))]
    UnknownGroup(String),
    #[error("there is no rubric line `{line}`")]
    #[diagnostic(help("{}The lines are {}", did_you_mean(line, known.iter().map(String::as_str)), known.join(", ")))]
    UnknownLine { line: String, known: Vec<String> },
    #[error("{points} points is out of range for `{line}`")]
    #[diagnostic(help("give 0 to {worth}"))]
    OutOfRange { points: Points, line: String, worth: Points },
    #[error("it gives `{who}` other points than {other} does")]
    #[diagnostic(help("delete one of them. Two changes add up if their comments differ"))]
    Contradiction { who: String, other: String },
}

impl Names {
    /// Each with their id and their name. Where two ids differ only in letter case, the later is meant.
    pub fn new<'a>(students: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let mut names = Self { ids: BTreeMap::new(), ids_by_name: BTreeMap::new() };
        for (id, name) in students {
            names.ids.insert(id.to_lowercase(), id.into());
            names.ids_by_name.entry(name.to_lowercase()).or_default().insert(id.into());
        }
        names
    }

    /// By their id, or else by a name that nobody else has.
    pub fn student(&self, typed: &str) -> Result<Who, OverrideError> {
        let student = typed.to_lowercase();
        // grades.csv puts an apostrophe before an id that looks like a formula.
        if let Some(id) =
            self.ids.get(&student).or_else(|| self.ids.get(student.trim_start_matches('\'')))
        {
            return Ok(Who::Student(id.clone()));
        }
        let mut ids = Vec::from_iter(self.ids_by_name.get(&student).into_iter().flatten().cloned());
        match ids.len() {
            0 => {
                let guess = did_you_mean(&student, self.ids.values().map(String::as_str));
                Err(OverrideError::UnknownStudent { student, guess })
            }
            1 => Ok(Who::Student(ids.remove(0))),
            _ => Err(OverrideError::SharedName { name: typed.into(), ids }),
        }
    }

    pub fn student_or_group(&self, typed: &str) -> Result<Who, OverrideError> {
        let id = typed.to_lowercase();
        match groups::is_id(&id) && !self.ids.contains_key(&id) {
            true => Ok(Who::Group(id)),
            false => self.student(typed),
        }
    }
}

impl Override {
    /// Takes the line as it is written.
    pub fn unchecked(&self, file: &str, who: Who) -> Given {
        let (line, comment) = (self.line.clone(), self.comment.trim().to_owned());
        let (label, points) =
            (format!("row: {comment}"), Ruling::Points { points: self.points, comment });
        let (about, ruling) = match (self.accepts, self.is_change) {
            (Some(true), _) => (Topic::Answers, Ruling::Yes),
            (Some(false), _) => (Topic::Answers, Ruling::No),
            (None, true) => (Topic::Change { line, label }, points),
            (None, false) => (Topic::Points { line }, points),
        };
        let place = format!("{file}, row {}", self.row);
        Given { place, subject: Subject { who, about }, ruling }
    }

    pub fn checked(mut self, file: &str, names: &Names, rubric: &Rubric) -> Result<Given> {
        let who = self.fit_to(rubric).and_then(|()| names.student_or_group(&self.student));
        Ok(self.unchecked(file, who.within(format_args!("{file}, row {}", self.row))?))
    }

    /// Spells the line as the rubric does.
    pub fn fit_to(&mut self, rubric: &Rubric) -> Result<(), OverrideError> {
        let Some(line) = rubric.lines.iter().find(|it| it.id.eq_ignore_ascii_case(&self.line))
        else {
            let known = rubric.lines.iter().map(|line| line.id.clone()).collect();
            return Err(OverrideError::UnknownLine { line: self.line.clone(), known });
        };
        self.line.clone_from(&line.id);
        if !self.is_change && !(Points::ZERO..=line.points).contains(&self.points) {
            let (points, worth) = (self.points, line.points);
            return Err(OverrideError::OutOfRange { points, line: line.id.clone(), worth });
        }
        Ok(())
    }
}

pub fn refuse_contradictions(given: &[Given]) -> Result<()> {
    let points = |it: &Given| match it.ruling {
        Ruling::Points { points, .. } => Some(points),
        _ => None,
    };
    let mut firsts = BTreeMap::new();
    for this in given {
        let first = *firsts.entry(&this.subject).or_insert(this);
        if points(first) != points(this)
            || (this.subject.about == Topic::Answers && first.ruling != this.ruling)
        {
            let (who, other) = (this.subject.who.id().into(), first.place.clone());
            return Err(OverrideError::Contradiction { who, other }).within(&this.place);
        }
    }
    Ok(())
}

/// What is given replaces only what was given before, so the browser's decisions stay. The same
/// row again changes nothing, and so does not vouch for a student's new code. `is_whole` says
/// that these are all of the overrides, so that any other is dropped.
pub fn import(
    log: &Log,
    given: &[Given],
    is_whole: bool,
    source_of: impl Fn(&str) -> Option<String>,
) -> Import {
    let mut import = Import::default();
    let draft = |subject: &Subject, ruling: Option<&Ruling>, order| {
        let replaces = log.last_given(subject).iter().map(|it| it.id.clone()).collect();
        Decision {
            given: Some(order),
            ..Decision::draft(subject.clone(), ruling.cloned(), replaces)
        }
    };
    let stands = |it: &Decision| log.seen(&it.subject, usize::MAX).contains(&it.id);
    let mut wanted: BTreeMap<&Subject, (usize, &Ruling)> =
        given.iter().enumerate().map(|(order, it)| (&it.subject, (order, &it.ruling))).collect();
    if is_whole {
        keep_reworded_changes(log, &mut wanted);
    }
    for (&subject, &(order, ruling)) in &wanted {
        let last = log.last_given(subject);
        // After a merge there may be two, and giving one of them again is no choice between them.
        let is_same = last.iter().any(|it| it.ruling.as_ref() == Some(ruling));
        let has_moved = matches!(subject.who, Who::Group(_))
            && last.iter().all(|it| it.ruling.as_ref() == Some(ruling))
            && last.iter().any(|it| it.given != Some(order) && stands(it));
        if !is_same || has_moved {
            let source = subject.is_about_the_code().then(|| source_of(subject.who.id())).flatten();
            // A row that is only moved or reworded keeps its effect.
            let saw = match last.iter().find(|earlier| has_the_points_of(earlier, ruling)) {
                Some(earlier) => earlier.saw.clone(),
                None => {
                    subject.about.line().map(|_| log.adjustments_beside(subject, usize::MAX, true))
                }
            };
            import.drafts.push(Decision { source, saw, ..draft(subject, Some(ruling), order) });
        }
    }
    let is_left_out = |it: &&Subject| {
        is_whole
            && (it.about.line().is_some() || it.about == Topic::Answers)
            && !wanted.contains_key(it)
    };
    for subject in log.subjects().filter(is_left_out) {
        let mut last = log.last_given(subject);
        last.retain(|it| it.ruling.is_some());
        import.drafts.extend(last.first().map(|_| draft(subject, None, 0)));
        import.dropped.extend(last.into_iter().filter(|it| stands(it)).cloned());
    }
    import.dropped.sort_by_key(|it| it.given);
    import
}

fn has_the_points_of(decision: &Decision, ruling: &Ruling) -> bool {
    match (&decision.ruling, ruling) {
        (Some(Ruling::Points { points, .. }), Ruling::Points { points: wanted, .. }) => {
            points == wanted
        }
        _ => false,
    }
}

/// A change is known by its comment. One whose comment is reworded must stay the same change, or a
/// "set to" that took its place would have it added again.
fn keep_reworded_changes<'a>(
    log: &'a Log,
    wanted: &mut BTreeMap<&'a Subject, (usize, &'a Ruling)>,
) {
    let is_a_change = |subject: &Subject| matches!(subject.about, Topic::Change { .. });
    let is_given =
        |subject: &Subject| log.last_given(subject).iter().any(|last| last.ruling.is_some());
    for (subject, (order, ruling)) in wanted.clone() {
        if !is_a_change(subject) || is_given(subject) {
            continue;
        }
        let earlier = log.subjects_of(&subject.who).find(|other| {
            is_a_change(other)
                && other.about.line() == subject.about.line()
                && !wanted.contains_key(other)
                && log.last_given(other).iter().any(|last| has_the_points_of(last, ruling))
        });
        if let Some(earlier) = earlier {
            wanted.remove(subject);
            wanted.insert(earlier, (order, ruling));
        }
    }
}

/// A group that a ruling has named before may have no students any more.
pub fn refuse_unknown_groups(given: &[Given], log: &Log, known: &BTreeSet<&str>) -> Result<()> {
    let ruled: BTreeSet<&Who> = log.subjects().map(|it| &it.who).collect();
    for Given { place, subject: Subject { who, .. }, .. } in given {
        if matches!(who, Who::Group(id) if !known.contains(id.as_str()) && !ruled.contains(who)) {
            return Err(OverrideError::UnknownGroup(who.id().into())).within(place);
        }
    }
    Ok(())
}
