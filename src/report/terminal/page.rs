//! Lines for a terminal. Whatever text goes in, no escape of its own comes out.

use anstyle::{AnsiColor, Style};

use crate::common::text;

pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default();
pub const BOLD: Style = Style::new().bold();
pub const QUIET: Style = Style::new().dimmed();

pub struct Page {
    pub(super) width: usize,
    text: String,
}

/// Takes a text that may be shown on a terminal or in a browser.
pub trait Writer {
    fn heading(&mut self, text: &str);
    fn prose(&mut self, style: Style, indent: usize, prose: &str);
    fn entry(&mut self, style: Style, label: &str, hang: usize, prose: &str);
    fn lines(&mut self, lines: &[&str]);
    fn blank(&mut self) {}
}

impl Writer for Page {
    fn heading(&mut self, text: &str) {
        self.blank();
        self.prose(BOLD, 0, text);
    }

    fn prose(&mut self, style: Style, indent: usize, prose: &str) {
        self.prose(style, indent, prose);
    }

    fn entry(&mut self, style: Style, label: &str, hang: usize, prose: &str) {
        self.entry(style, label, hang, prose);
    }

    fn lines(&mut self, lines: &[&str]) {
        self.verbatim(lines.iter().copied());
    }

    fn blank(&mut self) {
        self.blank();
    }
}

pub(super) fn painted(style: Style, text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{style}{text}{style:#}") }
}

impl Page {
    pub fn new(width: Option<usize>) -> Self {
        Self { width: width.unwrap_or(80).clamp(40, 160), text: String::new() }
    }

    /// A line that is already safe, and styled.
    pub(super) fn styled(&mut self, line: &str) {
        self.text.push_str(line.trim_end_matches(' '));
        self.text.push('\n');
    }

    /// Never two in a row, nor one at the top.
    pub fn blank(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    pub fn prose(&mut self, style: Style, indent: usize, prose: &str) {
        for line in text::wrapped(&text::visible_lines(prose), self.width.min(100) - indent) {
            self.styled(&format!("{:indent$}{}", "", painted(style, &line)));
        }
    }

    pub fn plain(&mut self, indent: usize, prose: &str) {
        self.prose(Style::new(), indent, prose);
    }

    /// A label, and prose that hangs beside it.
    pub fn entry(&mut self, style: Style, label: &str, hang: usize, prose: &str) {
        let mut label = format!("  {}", text::visible(label));
        let lines = text::wrapped(
            &text::visible_lines(prose),
            self.width.min(100).saturating_sub(hang + 2).max(20),
        );
        for line in if lines.is_empty() { vec![String::new()] } else { lines } {
            let padding = (hang + 2).saturating_sub(text::width(&label)).max(1);
            self.styled(&format!(
                "{}{:padding$}{line}",
                painted(style, &std::mem::take(&mut label)),
                ""
            ));
        }
    }

    /// Lines whose layout matters, such as a compiler's.
    pub fn verbatim<'a>(&mut self, lines: impl IntoIterator<Item = &'a str>) {
        for line in lines {
            self.styled(&format!("    {}", text::visible_lines(&text::clipped(line, 240))));
        }
    }

    /// Never wrapped, so that it can be copied.
    pub fn command(&mut self, invitation: &str, command: &str) {
        let fits = invitation.len() + text::width(command) + 3 <= self.width;
        let gap = if fits { " " } else { "\n    " };
        self.styled(&format!("  {}{gap}{}", painted(QUIET, invitation), text::visible(command)));
    }

    pub fn finish(self) -> String {
        self.text
    }
}
