//! The decisions that `grade` is given: overrides files, and the options on late work.

use std::collections::BTreeSet;
use std::io::Write;

use miette::Diagnostic;

use super::{Grading, LARGEST_SHEET, Request};
use crate::common::error::{Result, Within};
use crate::common::text::counted;
use crate::decide::overrides::{self, Given, Names};
use crate::load;
use crate::model::class::Class;
use crate::model::decision::{Decision, Ruling, Subject, Topic, Who};
use crate::model::late::Policy;
use crate::report::class::spreadsheet;
use crate::report::review::words;
use crate::system::disk::{self, IoContext};

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("--late-grace and --late-cap are about a penalty for late work, and there is none")]
#[diagnostic(help("give --late-penalty too, such as 10%/day"))]
struct NoPenalty;

impl Grading<'_> {
    /// Checks all but the groups, which are known only after grading.
    pub(super) fn read_given(&mut self, request: &Request) -> Result<()> {
        let decided = self
            .log
            .subjects()
            .filter(|it| matches!(it.who, Who::Student(_)))
            .map(|it| it.who.id());
        let known = decided.chain(self.earlier.keys().map(String::as_str));
        let present =
            self.roster.students.iter().map(|student| (student.id.as_str(), student.name.as_str()));
        let names = Names::new(known.map(|id| (id, id)).chain(present));
        let mut given = Vec::new();
        for path in request.overrides {
            let file = path.display().to_string();
            for row in load::overrides::parse(&disk::read(path, LARGEST_SHEET)?).within(&file)? {
                given.push(row.checked(&file, &names, &self.grader.assignment.rubric)?);
            }
        }
        overrides::refuse_contradictions(&given)?;
        let mut option =
            |subject, ruling| given.push(Given { place: String::new(), subject, ruling });
        for (student, span) in request.extensions {
            let who = names.student(student).within("--extension")?;
            option(Subject { who, about: Topic::Extension }, Ruling::Time { span: *span });
        }
        self.given = given;
        self.late_policy = self.late_policy(request)?;
        Ok(())
    }

    /// The rule on late work, if the options change it. What they leave out stays as it stands.
    fn late_policy(&self, request: &Request) -> Result<Option<Policy>> {
        if request.late_rate.is_none() && request.late_grace.is_none() && request.late_cap.is_none()
        {
            return Ok(None);
        }
        let subject = Subject::of_class(Topic::LatePenalty);
        let as_policy = |ruling: Option<&Ruling>| match ruling {
            Some(Ruling::Late(policy)) => Some(*policy),
            _ => None,
        };
        let last_given = self.log.last_given(&subject);
        let last_given = last_given.iter().find_map(|decision| as_policy(decision.ruling.as_ref()));
        let changed = |last: Option<Policy>| {
            Some(Policy {
                rate: request.late_rate.or(last.map(|last| last.rate))?,
                grace: request.late_grace.or(last.map(|last| last.grace)).unwrap_or_default(),
                cap: request.late_cap.or(last.and_then(|last| last.cap)),
            })
        };
        // The same command again must not undo what has been changed in the browser since.
        if request.late_rate.is_some() && changed(last_given) == last_given {
            return Ok(None);
        }
        let standing = as_policy(self.log.ruling(&subject));
        let policy = changed(standing.or(last_given)).ok_or(NoPenalty)?;
        Ok(Some(policy).filter(|policy| Some(*policy) != standing))
    }

    /// Gives what the instructor has to be told of it, this once.
    pub(super) fn record_given(&mut self, class: &Class) -> Result<Vec<String>> {
        // Those made in the browser while the programs ran.
        self.log.extend(self.decisions.news()?);
        let runs = class.students.iter().flat_map(|it| &it.run);
        let mut groups: BTreeSet<&str> =
            runs.flat_map(|it| &it.mistakes).flat_map(|it| it.ids()).map(String::as_str).collect();
        groups.extend(self.earlier.values().flat_map(|it| &it.groups).map(String::as_str));
        overrides::refuse_unknown_groups(&self.given, &self.log, &groups)?;
        let source_of = |id: &str| Some(class.students[class.place_of(id)?].work.digest.clone());
        let mut import = overrides::import(&self.log, &self.given, self.has_overrides, source_of);
        if let Some(policy) = self.late_policy {
            let subject = Subject::of_class(Topic::LatePenalty);
            // It also takes the place of what was given before, where the browser has replaced that.
            let mut replaces = self.log.seen(&subject, usize::MAX);
            replaces
                .extend(self.log.last_given(&subject).iter().map(|decision| decision.id.clone()));
            replaces.dedup();
            let draft = Decision::draft(subject, Some(Ruling::Late(policy)), replaces);
            import.drafts.push(Decision { given: Some(self.given.len()), ..draft });
        }

        let mut said = Vec::from_iter(self.tell_of_the_dropped(&import.dropped)?);
        let is_an_override =
            |it: &Decision| it.given.is_some() && it.subject.about.line().is_some();
        if !self.has_overrides
            && self.log.all_standing().flat_map(|it| it.decisions).any(is_an_override)
        {
            said.push("The overrides of the last run were applied again. To drop them, give --overrides a file with only its header.".into());
        }
        let decisions =
            self.decisions.sign(import.drafts, &class.assignment, &class.assignment_hash);
        self.decisions.append(&decisions)?;
        self.log.extend(decisions);
        if let Some(Ruling::Late(policy)) = self.log.ruling(&Subject::of_class(Topic::LatePenalty))
        {
            said.push(format!("Late work costs {policy}."));
        }
        Ok(said)
    }

    fn tell_of_the_dropped(&self, dropped: &[Decision]) -> Result<Option<String>> {
        if dropped.is_empty() {
            return Ok(None);
        }
        let (path, mut file) = self.decisions.create("dropped.csv")?;
        file.write_all(&spreadsheet::overrides(dropped)).cannot("write", &path)?;
        let name = |it: &Decision| {
            format!("\n  {}: {}", it.subject.who.id(), words::ruling(it, &self.log))
        };
        Ok(Some(format!(
            "{} of an earlier run {} not given this time, and no longer count{}:{}\nTo have {} back, add --overrides {}",
            counted(dropped.len(), "override"),
            if dropped.len() == 1 { "was" } else { "were" },
            if dropped.len() == 1 { "s" } else { "" },
            dropped.iter().map(name).collect::<String>(),
            if dropped.len() == 1 { "it" } else { "them" },
            crate::common::text::shell_word(&path.to_string_lossy())
        )))
    }
}
