//! The decisions that `grade` is given: overrides files, and the options on late work.

use std::collections::BTreeSet;
use std::io::Write;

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

impl Grading<'_> {
    /// Checks all but the groups, which are known only after grading.
    pub(super) fn read_given(&self, request: &Request) -> Result<Vec<Given>> {
        let decided = self
            .log
            .subjects()
            .filter(|it| matches!(it.who, Who::Student(_)))
            .map(|it| it.who.id());
        let known = decided.chain(self.earlier.keys().map(String::as_str));
        let names = Names::new(known.chain(self.roster.students.iter().map(|it| it.id.as_str())));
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
        if let Some((rate, grace, cap)) = request.late_policy {
            let subject = Subject::of_class(Topic::LatePenalty);
            // One that is forgotten at a regrade must not cost anybody points.
            let last = self.log.last_given(&subject).into_iter().find_map(|it| match it.ruling {
                Some(Ruling::Late(policy)) => Some(policy),
                _ => None,
            });
            let grace = grace.or(last.map(|it| it.grace)).unwrap_or_default();
            option(
                subject,
                Ruling::Late(Policy { rate, grace, cap: cap.or(last.and_then(|it| it.cap)) }),
            );
        }
        for (student, span) in request.extensions {
            let who = names.student(student).within("--extension")?;
            option(Subject { who, about: Topic::Extension }, Ruling::Time { span: *span });
        }
        Ok(given)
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
        let import = overrides::import(&self.log, &self.given, self.has_overrides, source_of);

        let mut said = Vec::from_iter(self.tell_of_the_dropped(&import.dropped)?);
        let is_an_override =
            |it: &Decision| it.given.is_some() && it.subject.about.line().is_some();
        if !self.has_overrides
            && self.log.all_standing().flat_map(|it| it.decisions).any(is_an_override)
        {
            said.push("The overrides of the last run were applied again. To drop them, give --overrides a file with only its header.".into());
        }
        for decision in
            self.decisions.record(import.drafts, &class.assignment, &class.assignment_hash)?
        {
            self.log.add(decision);
        }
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
