//! What `similar` shows: its page, which is also a tab of `review`, and its JSON.

use std::collections::HashMap;
use std::io::{self, Write};

use askama::Template;
use askama::filters::HtmlSafe;
use serde_json::json;

use super::html::{in_query, prose, shown};
use super::listing::Listing;
use crate::alike::{
    Comparison, Evidence, FEWEST_STATEMENTS, Pair, Program, QuirkKind, Ring, Score, Spread,
};
use crate::common::text::{counted, some_of};

/// Rows of one table.
const MOST_ROWS: usize = 300;
const MOST_QUIRKS: usize = 12;
const COLUMNS: u8 = 20;
const SCHEMA: u32 = 1;

#[derive(Template)]
#[template(path = "alike/similar.html")]
pub struct AlikePage<'a> {
    pub findings: &'a Findings<'a>,
}

#[derive(Template)]
#[template(path = "alike/findings.html")]
pub struct Findings<'a> {
    comparison: &'a Comparison,
    pub rings: Vec<Ring<'a>>,
    /// How many pairs are close, with those past `--top`.
    close: usize,
    /// What `similar.json` has.
    pairs: Vec<Pair>,
    is_everything: bool,
    pub notes: Vec<String>,
    /// Whether names lead to the pages of `review`.
    has_links: bool,
}

impl HtmlSafe for Findings<'_> {}

/// One program of a pair.
struct Side {
    /// Among the programs, as a list for `linked`.
    place: [usize; 1],
    listing: Listing,
    /// By file and row: the number of the passage, and whether this is its first line.
    marks: HashMap<(usize, usize), (usize, bool)>,
}

/// Of the chart of a spread.
struct Column {
    from: Score,
    pairs: usize,
    percent: f64,
    is_listed: bool,
}

impl<'a> Findings<'a> {
    /// A `top` of 0 asks for every score.
    pub fn new(comparison: &'a Comparison, top: usize, mut notes: Vec<String>) -> Self {
        let mut pairs = comparison.close_pairs();
        let (close, is_everything) = (pairs.len(), top == 0);
        pairs.truncate(if is_everything { usize::MAX } else { top });
        let rings = comparison.rings(&pairs);
        let high: usize = comparison.spreads().map(|it| it.at_least(it.bar)).sum();
        if high > close && comparison.too_short() < comparison.programs.len() {
            notes.push(format!(
                "Not listed: {} with a high score whose programs are too short to tell, or share only what many others have. `difftester similar --top 0` gives their scores.",
                counted(high - close, "pair")
            ));
        }
        let starter = comparison.longest_starter();
        if starter >= FEWEST_STATEMENTS {
            notes.push(format!(
                "Nearly all of the programs share up to {starter} statements, which are taken for starter code and count for nothing. If you handed out no such code, read one of the programs."
            ));
        }
        let (earlier, now): (Vec<&Program>, Vec<&Program>) =
            comparison.programs.iter().partition(|it| it.origin.is_some());
        let again =
            earlier.iter().filter(|it| now.iter().any(|other| it.is_an_attempt_beside(other)));
        let again = Vec::from_iter(again.map(|it| it.title()));
        if !again.is_empty() {
            notes.push(format!(
                "Taken for a student's own earlier work, and not paired with their work now, since the id and name are the same: {}.",
                some_of(&again)
            ));
        }
        let pairs = if is_everything { comparison.all_pairs() } else { pairs };
        Self { comparison, rings, close, pairs, is_everything, notes, has_links: false }
    }

    pub fn with_links(self) -> Self {
        Self { has_links: true, ..self }
    }

    /// The address of a program's page in `review`. One from an `--also` folder has none.
    fn link(&self, place: usize) -> Option<String> {
        let program = &self.comparison.programs[place];
        let author =
            program.authors.first().filter(|_| self.has_links && program.origin.is_none())?;
        Some(format!("student?id={}", in_query(&author.id)))
    }

    /// Each program's title, with its link.
    fn linked<'p>(
        &self,
        places: impl IntoIterator<Item = &'p usize>,
    ) -> Vec<(String, Option<String>)> {
        let titled = |&place: &usize| (self.comparison.programs[place].title(), self.link(place));
        places.into_iter().map(titled).collect()
    }

    pub fn headline(&self) -> String {
        let programs = self.comparison.programs.len();
        let (all, close) = (counted(programs, "program"), counted(self.close, "pair"));
        match self.close {
            _ if self.comparison.spreads().next().is_none() => {
                "There are no two programs in one language to compare.".into()
            }
            0 if self.comparison.too_short() == programs => format!(
                "The {all} are too short to tell: with fewer than {FEWEST_STATEMENTS} statements of their own, independent work comes out alike. Nobody is listed."
            ),
            0 => format!("Among {all}, no pair shares enough that is rare to be listed."),
            1 => format!("Among {all}, {close} shares much more than the class does."),
            many if many > self.pairs.len() => format!(
                "Among {all}, {close} share much more than the class does. The closest {} are listed.",
                self.pairs.len()
            ),
            _ => format!("Among {all}, {close} share much more than the class does."),
        }
    }

    pub fn names(&self, places: impl IntoIterator<Item = usize>) -> Vec<String> {
        places.into_iter().map(|it| self.comparison.programs[it].title()).collect()
    }

    fn sides(&self, pair: &Pair, evidence: &Evidence) -> [Side; 2] {
        [0, 1].map(|side| {
            let (program, mut marks) =
                (&self.comparison.programs[pair.sides()[side]], HashMap::new());
            for (number, passage) in (1..).zip(&evidence.passages) {
                let lines = passage[side]
                    .iter()
                    .flat_map(|(file, rows)| rows.clone().map(|row| (*file, row)));
                let lines = Vec::from_iter(lines.filter(|it| !marks.contains_key(it)));
                let first = lines.iter().min();
                marks.extend(lines.iter().map(|it| (*it, (number, Some(it) == first))));
            }
            Side {
                place: [pair.sides()[side]],
                listing: Listing::new(&program.texts, Vec::new()),
                marks,
            }
        })
    }

    /// A pair at a time, since a large class has millions.
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let ids = |it: &Program| Vec::from_iter(it.ids().map(|id| json!(id).to_string()));
        let ids = Vec::from_iter(self.comparison.programs.iter().map(ids));
        write!(out, "{{\n  \"schema\": {SCHEMA},\n  \"pairs\": [")?;
        let mut comma = "";
        for pair in &self.pairs {
            let ([a, b], score) = (pair.sides().map(|it| &ids[it]), pair.score.fraction());
            for (a, b) in a.iter().flat_map(|a| b.iter().map(move |b| (a, b))) {
                write!(out, "{comma}\n    {{ \"a\": {a}, \"b\": {b}, \"score\": {score:?} }}")?;
                comma = ",";
            }
        }
        writeln!(out, "\n  ]\n}}")
    }
}

impl Side {
    fn mark(&self, file: &usize, row: &usize) -> Option<(usize, bool)> {
        self.marks.get(&(*file, *row)).copied()
    }
}

/// A heading for each kind, its texts, and how many more there are.
fn quirks<'a>(evidence: &Evidence<'a>) -> Vec<(QuirkKind, Vec<&'a str>, usize)> {
    let kinds = evidence.quirks.chunk_by(|a, b| a.kind == b.kind);
    let of_a_kind = |all: &[&'a crate::alike::Quirk]| {
        let texts = all.iter().take(MOST_QUIRKS).map(|it| it.text.as_str()).collect();
        (all[0].kind, texts, all.len().saturating_sub(MOST_QUIRKS))
    };
    kinds.map(of_a_kind).collect()
}

fn heading(kind: &QuirkKind) -> &'static str {
    match kind {
        QuirkKind::WrongOutput => "Wrong output",
        QuirkKind::Comment => "Comments",
        QuirkKind::String => "Strings",
        QuirkKind::Word => "Words",
        QuirkKind::Name => "Names",
    }
}

/// Heights go by the logarithm, or a few pairs would not show beside thousands.
fn columns(spread: &Spread) -> Vec<Column> {
    let edge = |at: u8| Score::of(f64::from(at) / f64::from(COLUMNS));
    let from = |at| if at < COLUMNS { spread.at_least(edge(at)) } else { 0 };
    let counts = Vec::from_iter((0..COLUMNS).map(|at| from(at) - from(at + 1)));
    let height = |pairs: usize| (pairs as f64).ln_1p();
    let tallest = height(counts.iter().copied().max().unwrap_or(1));
    let column = |(at, pairs)| Column {
        from: edge(at),
        pairs,
        percent: (100.0 * height(pairs) / tallest).round(),
        is_listed: edge(at) >= spread.bar,
    };
    (0..).zip(counts).map(column).collect()
}
