//! The pieces of HTML that the page shows. The templates escape all text.

use anstyle::Style;
use askama::Template;

use crate::common::error::Error;
use crate::common::text::{counted, some_of};
use crate::model::observation::PageLimit;
use crate::report::html::{prose, shown};
use crate::report::terminal::{QUIET, Writer};

#[derive(Default, Template)]
#[template(path = "web/outcome.html")]
pub struct Outcome<'a> {
    /// Made by another template.
    pub result: String,
    pub error: Option<&'a Error>,
    /// Each with the cases that met it, or with none if nothing could be checked.
    pub limits: Vec<(Vec<String>, PageLimit)>,
    pub notes: Vec<&'a str>,
    pub is_c: bool,
    /// Whether it is read outside the website, where a link to a tab leads nowhere.
    pub stands_alone: bool,
}

/// A result to download. It says all that the website does.
#[derive(Template)]
#[template(path = "web/outcome_page.html")]
pub struct OutcomePage<'a> {
    pub heading: &'a str,
    pub outcome: Outcome<'a>,
}

/// What `show` prints.
#[derive(Default, Template)]
#[template(path = "web/shown.html")]
pub struct Shown {
    blocks: Vec<Block>,
}

enum Block {
    Heading(String),
    Prose {
        is_quiet: bool,
        text: String,
    },
    /// With its label, or with none in a plain list.
    Entry(Option<String>, String),
    Lines(String),
}

impl Writer for Shown {
    fn heading(&mut self, text: &str) {
        self.blocks.push(Block::Heading(text.into()));
    }

    fn prose(&mut self, style: Style, _indent: usize, prose: &str) {
        self.blocks.push(Block::Prose { is_quiet: style == QUIET, text: prose.into() });
    }

    fn entry(&mut self, _style: Style, label: &str, _hang: usize, prose: &str) {
        let label = (!matches!(label, "-" | "!")).then(|| label.into());
        self.blocks.push(Block::Entry(label, prose.into()));
    }

    fn lines(&mut self, lines: &[&str]) {
        self.blocks.extend((!lines.is_empty()).then(|| Block::Lines(lines.join("\n"))));
    }
}
