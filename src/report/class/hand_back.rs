//! A student's feedback as plain text.

use crate::common::text::visible;
use crate::decide::Weight;
use crate::model::evaluation::Evaluation;
use crate::report::html::Edits;
use crate::report::listing::Listing;
use crate::report::repeats::lines_without_repeats;

/// The score, and every point that was lost.
pub fn summary(evaluation: &Evaluation, edits: &Edits) -> Vec<String> {
    let card = &evaluation.scorecard;
    let mut lines = vec![format!("Score: {}. {}", card.score, crate::report::tally(evaluation))];
    lines.extend(crate::report::ruling(evaluation).map(String::from));
    lines.extend(crate::report::why_the_score_is_higher(evaluation).map(String::from));
    if let Some(message) = &evaluation.build_error {
        lines.extend(message.lines().take(6).map(|it| format!("  {it}")));
    }
    for line in &lines_without_repeats(card) {
        let Some(earned) = line.earned else { continue };
        lines.push(format!("{}: {earned} of {}", line.id, line.possible));
        lines.extend(line.account().iter().flat_map(|it| it.lines()).map(|it| format!("  {it}")));
    }
    lines.extend(
        card.penalties
            .iter()
            .map(|penalty| format!("{}: {}. {}", penalty.id, penalty.change(), penalty.reason)),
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
