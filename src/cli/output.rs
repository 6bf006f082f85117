//! Standard output and standard error: colour, width, formats and closed pipes.

use std::io::{self, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};

use crate::error::{Result, Trouble};
use crate::evaluate::Evaluation;
use crate::report::terminal::{BAD, BOLD, Page, Setting};
use crate::report::{self, terminal};
use crate::text::visible_lines;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
    Junit,
    Html,
    Gradescope,
}

impl Format {
    pub fn render(self, evaluation: &Evaluation, setting: &Setting) -> String {
        match self {
            Self::Text => terminal::render(evaluation, setting),
            Self::Json => report::json(evaluation),
            Self::Junit => report::junit::render(evaluation),
            Self::Html => report::html::render(evaluation),
            Self::Gradescope => report::gradescope::render(evaluation),
        }
    }
}

pub fn choose_colour(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
        clap::ColorChoice::Always => anstream::ColorChoice::Always,
        clap::ColorChoice::Never => anstream::ColorChoice::Never,
    }
    .write_global();
}

pub fn width() -> Option<usize> {
    let measured = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
    measured.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok())
}

pub fn page() -> Page {
    Page::new(width())
}

/// On standard error, when that is a terminal.
pub fn progress(count: usize, things: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}, {eta} left")
        .expect("the template is fixed");
    let bar = ProgressBar::new(count as u64).with_style(style).with_message(things);
    bar.tick();
    bar
}

/// A reader that has gone, as `head` does, is no trouble.
pub fn written(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Trouble::io("write to", Path::new("standard output"), &error))
        }
        _ => Ok(()),
    }
}

pub fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    written(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()))
}

/// For the person at the terminal, whatever is reading standard output.
pub fn note(message: &str) {
    let _ = writeln!(anstream::stderr(), "{BOLD}note:{BOLD:#} {}", visible_lines(message));
}

pub fn complain(trouble: &Trouble) {
    let mut stderr = anstream::stderr().lock();
    let _ = writeln!(stderr, "{BAD}error:{BAD:#} {}", visible_lines(&trouble.cause));
    if let Some(cure) = &trouble.cure {
        let _ = writeln!(stderr, "{BOLD}help:{BOLD:#} {}", visible_lines(cure));
    }
}
