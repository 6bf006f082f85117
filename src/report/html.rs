//! Self-contained pages. The templates escape all text; `shown` also draws what is unseen.

use std::collections::BTreeMap;

use askama::Template;
use askama::filters::HtmlSafe;

use super::listing::{EditLine, Listing};
use super::{causes, class};
use crate::common::text::counted;
use crate::decide::Graded;
use crate::model::class::Mistake;
use crate::model::evaluation::{CaseResult, Evaluation, Row, ScreenLine};
use crate::report::class::Overview;

/// A class's page shows an example of so many groups of each kind, and lists so many.
pub const MOST_EXAMPLES: usize = 20;
const MOST_GROUPS: usize = 200;
const MOST_NAMES: usize = 40;
const MOST_ATTENTION: usize = 200;

/// What a mend changed, by file.
pub type Edits = Vec<(String, Vec<EditLine>)>;

#[derive(Template)]
#[template(path = "result.html", blocks = ["content"])]
pub struct ResultPage<'a> {
    pub heading: String,
    /// Why there is no grade yet.
    pub notice: Option<&'a str>,
    /// Why what was handed in could not be run.
    pub upload_fault: Option<&'a str>,
    pub evaluation: Option<&'a Evaluation>,
    /// With the findings in it.
    pub listing: Option<&'a Listing>,
    pub edits: &'a Edits,
}

#[derive(Template)]
#[template(path = "class.html")]
pub struct ClassPage<'a> {
    pub figures: ClassFigures<'a>,
}

/// All that is said of a class, on its own page and in `review`.
#[derive(Template)]
#[template(path = "figures.html")]
pub struct ClassFigures<'a> {
    pub overview: &'a Overview<'a>,
    /// By a group's id.
    pub examples: &'a BTreeMap<String, Example>,
    /// Whether links lead to the pages of `review`.
    pub is_live: bool,
}

pub struct Example {
    pub case: CaseResult,
    pub build_error: Option<String>,
}

#[derive(Template)]
#[template(path = "screens.html")]
pub struct Screens<'a> {
    case: &'a CaseResult,
}

#[derive(Template)]
#[template(path = "failures.html")]
pub struct Failures<'a> {
    evaluation: &'a Evaluation,
}

/// One of our sentences, with what it quotes set as code.
#[derive(Template)]
#[template(
    ext = "html",
    source = "{% for (text, is_code) in pieces %}{% if is_code %}<code>{{ text }}</code>{% else %}{{ text }}{% endif %}{% endfor %}"
)]
pub struct Prose {
    pieces: Vec<(String, bool)>,
}

impl HtmlSafe for ClassFigures<'_> {}
impl HtmlSafe for Screens<'_> {}
impl HtmlSafe for Failures<'_> {}
impl HtmlSafe for Prose {}

pub fn shown(text: impl ToString) -> String {
    crate::common::text::visible_lines(&text.to_string())
}

pub fn prose(text: impl ToString) -> Prose {
    let text = shown(text);
    // With a backtick in what is quoted, there is no telling where the quotes end.
    let pieces = match text.matches('`').count().is_multiple_of(2) && !text.contains("``") {
        true => text
            .split('`')
            .zip([false, true].into_iter().cycle())
            .map(|(it, is_code)| (it.into(), is_code))
            .collect(),
        false => vec![(text, false)],
    };
    Prose { pieces }
}

pub fn screens(case: &CaseResult) -> Screens<'_> {
    Screens { case }
}

pub fn failures(evaluation: &Evaluation) -> Failures<'_> {
    Failures { evaluation }
}

/// For a value in the query of an address.
pub fn in_query(text: &str) -> String {
    let Ok(encoded) = askama::filters::urlencode_strict(text);
    encoded.0.to_string()
}

impl Example {
    pub fn of(mistake: &Mistake, mut evaluation: Evaluation) -> Self {
        Self {
            case: evaluation.cases.swap_remove(mistake.case),
            build_error: evaluation.build_error,
        }
    }
}

impl ClassFigures<'_> {
    fn link(&self, student: &Graded) -> String {
        if self.is_live {
            return format!("student?id={}", in_query(&student.entry.id));
        }
        let Ok(link) = askama::filters::urlencode(class::feedback_name(&student.entry.id));
        link.0.to_string()
    }

    fn members(&self, places: &[usize]) -> Vec<Graded<'_>> {
        places.iter().map(|&it| self.overview.students[it]).collect()
    }

    /// For each student, the groups that are too large to name everyone in them.
    fn large_groups(&self) -> Vec<String> {
        let mut ids = vec![String::new(); self.overview.students.len()];
        for group in self.overview.groups.iter().filter(|it| it.students.len() > MOST_NAMES) {
            group.students.iter().for_each(|&it| ids[it].extend([" ", &group.mistake.id]));
        }
        ids
    }
}

/// The line in runs that are, or are not, part of the difference.
fn runs(line: &ScreenLine) -> Vec<(String, bool)> {
    let cells: Vec<_> = line.cells().collect();
    let join = |run: &[(std::borrow::Cow<str>, bool)]| {
        (run.iter().map(|(cell, _)| cell.as_ref()).collect(), run[0].1)
    };
    cells.chunk_by(|a, b| a.1 == b.1).map(join).collect()
}

impl<'a> ResultPage<'a> {
    pub fn of(evaluation: &'a Evaluation) -> Self {
        static NO_EDITS: Edits = Edits::new();
        Self {
            heading: evaluation.assignment.clone(),
            notice: None,
            upload_fault: None,
            evaluation: Some(evaluation),
            listing: None,
            edits: &NO_EDITS,
        }
    }
}

pub fn render(evaluation: &Evaluation) -> String {
    ResultPage::of(evaluation).to_string()
}
