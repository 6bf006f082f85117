//! The judge of the website: one JSON request in, one JSON reply out. `web/src/protocol.ts` has
//! the same shapes. The assignment and what the student dropped are files in `/given`.

mod dropped;
mod limits;
mod marks;
mod views;
mod work;

use std::io;
use std::path::Path;
use std::process::ExitCode;

use serde::Deserialize;
use serde_json::{Value, json};

use self::views::{Outcome, OutcomePage, Shown};
use self::work::{Edits, Work};
use crate::common::error::Result;
use crate::decide;
use crate::load::package::Package;
use crate::model::evaluation::Evaluation;
use crate::model::observation::PageLimit;
use crate::model::source::{Source, Submission};
use crate::report::{html, json};
use crate::run::BeyondThePage;
use crate::workflow::grader::{Grader, Options};
use crate::workflow::{pasted, show};

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "lowercase", rename_all_fields = "camelCase")]
enum Request {
    Show { case: Option<String> },
    Open { edits: Edits, expects_console: bool },
    Check { edits: Edits },
    Pack { edits: Edits },
    Compare { text: String, case: Option<String> },
}

pub fn main() -> ExitCode {
    let request = serde_json::from_reader(io::stdin().lock()).expect("the page wrote it");
    let reply = answer(request).unwrap_or_else(|error| {
        let outcome = match limits::behind(&error) {
            Some(limit) => Outcome { limits: vec![(Vec::new(), limit)], ..Outcome::default() },
            None => Outcome { error: Some(&error), ..Outcome::default() },
        };
        json!({ "html": outcome.to_string(), "failed": true })
    });
    print!("{reply}");
    ExitCode::SUCCESS
}

fn answer(request: Request) -> Result<Value> {
    let package = Package::open(Path::new("/given/assignment.zip"))?;
    let assignment = &package.assignment;
    Ok(match request {
        Request::Show { case } => {
            let visible = || assignment.cases.iter().filter(|it| !it.hidden);
            let sample = visible().find(|it| Some(&it.name) == case.as_ref());
            let (grader, mut shown) =
                (Grader::without_checker(&package, Options::plain()), Shown::default());
            show::write_all(&mut shown, &grader, sample, usize::MAX)?;
            json!({
                "html": shown.to_string(),
                "name": assignment.name,
                "title": assignment.full_title(),
                "cases": Vec::from_iter(visible().map(|it| &it.name)),
                "usualFile": assignment.clues.written_names().find(|it| !it.contains('{')),
            })
        }
        Request::Open { edits, expects_console } => {
            json!({ "dropped": dropped::identify(&package, &edits, expects_console)? })
        }
        Request::Pack { edits } => json!({ "name": Work::open(assignment, &edits)?.pack()? }),
        Request::Check { edits } => check(&package, Work::open(assignment, &edits)?.program()?)?,
        Request::Compare { text, case } => {
            let grader = Grader::new(&package, Options::plain())?;
            let (evaluation, compared_as) = pasted::judge(&grader, &text, case.as_deref())?;
            reply(&evaluation, Outcome { notes: vec![&compared_as], ..Outcome::default() })
        }
    })
}

fn check(package: &Package, source: Source) -> Result<Value> {
    limits::foreseen(&package.assignment, &source).map_or(Ok(()), Err)?;
    let grader = Grader::new(package, Options::plain())?;
    let (mut cases, mut limits) =
        (grader.prepare_cases(None)?, Vec::<(Vec<String>, PageLimit)>::new());
    // The cases that meet a limit are left out, and the rest are checked without them.
    let evaluation = loop {
        let error = match grader.grade(Submission::Source(source.clone()), &cases) {
            Ok((evaluation, _)) => break decide::for_student(evaluation),
            Err(error) => error,
        };
        let Some(BeyondThePage(beyond)) = error.downcast() else { return Err(error) };
        if beyond.len() == cases.len() {
            return Err(beyond[0].1.clone().into());
        }
        for (name, limit) in beyond {
            cases.retain(|it| it.case.name != *name);
            match limits.iter_mut().find(|it| it.1 == *limit) {
                Some((names, _)) => names.push(name.clone()),
                None => limits.push((vec![name.clone()], limit.clone())),
            }
        }
    };
    let (notes, is_c) = (limits::doubts(&evaluation, &source), source.language.is_c_family());
    Ok(reply(&evaluation, Outcome { limits, notes, is_c, ..Outcome::default() }))
}

fn reply(evaluation: &Evaluation, outcome: Outcome) -> Value {
    let result = html::ResultPage::of(evaluation).as_content().to_string();
    let outcome = Outcome { result, ..outcome };
    let shown = outcome.to_string();
    let page = OutcomePage {
        heading: &evaluation.assignment,
        outcome: Outcome { stands_alone: true, ..outcome },
    };
    json!({
        "html": shown,
        "page": page.to_string(),
        "json": json::render(evaluation),
        "marks": marks::of(evaluation),
    })
}
