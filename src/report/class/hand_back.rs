//! A student's feedback as plain text: alone, or as comments in their own source.

use crate::common::text::visible;
use crate::decide::{Remark, Weight};
use crate::model::evaluation::Evaluation;
use crate::model::language::Kind;
use crate::report::html::Edits;
use crate::report::listing::{ListedFile, Listing};

const WIDTH: usize = 96;

/// The score, and every point that was lost.
pub fn summary(evaluation: &Evaluation, edits: &Edits) -> Vec<String> {
    let card = &evaluation.scorecard;
    let mut lines = vec![format!("Score: {}. {}", card.score, crate::report::tally(evaluation))];
    lines.extend(crate::report::why_the_score_is_higher(evaluation).map(String::from));
    if let Some(message) = &evaluation.build_error {
        lines.extend(message.lines().take(6).map(|it| format!("  {it}")));
    }
    for line in &card.lines {
        let Some(earned) = line.earned else { continue };
        lines.push(format!("{}: {earned} of {}", line.id, line.possible));
        lines.extend(line.account().iter().flat_map(|it| it.lines()).map(|it| format!("  {it}")));
    }
    lines.extend(
        card.penalties.iter().map(|it| format!("{}: -{}. {}", it.id, it.points, it.reason)),
    );
    for (file, changes) in edits {
        let what = if changes.is_empty() { "left out" } else { "changed" };
        lines.push(format!("Your instructor {what} {file}, and graded the result."));
        lines.extend(
            changes.iter().map(|it| format!("  {} {:>3} | {}", it.sign, it.number, it.text)),
        );
    }
    lines.iter().map(|it| visible(it)).collect()
}

fn in_words(remark: &Remark) -> String {
    format!("{} ({}): {}", remark.title, remark.weight.in_words(), remark.text)
}

/// For a gradebook's comment column. What cost points is in the summary already.
pub fn comment(summary: &[String], listing: &Listing) -> String {
    let mut remarks = listing.remarks();
    remarks.retain(|(.., it)| it.weight == Weight::Free);
    let placed = remarks.into_iter().map(|(file, line, remark)| match line {
        0 => visible(&remark.text),
        line => visible(&format!("{file}:{line}: {}", remark.text)),
    });
    summary.iter().cloned().chain(placed).collect::<Vec<_>>().join("\n")
}

/// The file as it was graded, which still runs, under `summary`. `text` is all of it.
pub fn annotated(file: &ListedFile, text: &str, summary: &[String]) -> String {
    let is_hashed = matches!(Kind::of_file(&file.name, Kind::C), Some(Kind::Python) | None);
    let marker = if is_hashed { "#" } else { "//" };
    let mut result = String::new();
    let say = |result: &mut String, indent: &str, what: &str| {
        // Java reads `\u` even in a comment, and in C a last backslash would swallow a line.
        for line in folded(&what.replace("\\u", "\\ u")) {
            let end = if line.trim_end().ends_with('\\') { " ." } else { "" };
            result.extend([indent, marker, " >> ", &line, end, "\n"]);
        }
    };
    let general = file.remarks.iter().map(in_words);
    summary.iter().cloned().chain(general).for_each(|it| say(&mut result, "", &it));
    let mut waiting: Vec<(usize, &Remark)> = Vec::new();
    for (index, own) in text.lines().enumerate() {
        result.extend([own, "\n"]);
        let line = file.lines.get(index);
        waiting.extend(line.iter().flat_map(|it| &it.remarks).map(|it| (index, it)));
        if line.is_some_and(|it| it.runs_on) && index + 1 < file.lines.len() {
            continue;
        }
        let indent = &own[..own.len() - own.trim_start_matches([' ', '\t']).len()];
        for (at, remark) in waiting.drain(..) {
            let above =
                if at == index { "^".into() } else { format!("{} lines up:", index + 1 - at) };
            say(&mut result, indent, &format!("{above} {}", in_words(remark)));
        }
    }
    result
}

/// Breaks at spaces, and keeps the spaces within a line, which may be what is wrong.
fn folded(text: &str) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in visible(text).split_inclusive(' ') {
        match lines.last_mut().filter(|it| it.len() + word.len() <= WIDTH || it.trim().is_empty()) {
            Some(line) => *line += word,
            None => lines.push(format!("    {word}")),
        }
    }
    lines.iter().map(|it| it.trim_end().into()).collect()
}
