//! The score: each lost point with its reason, and each finding with its source line.

use super::page::{BAD, BOLD, Page, QUIET, WARNING, painted};
use crate::common::text::{
    counted, {self},
};
use crate::model::evaluation::{Evaluation, Finding, LineScore};

const MOST_REASONS: usize = 3;

pub fn write(page: &mut Page, evaluation: &Evaluation) {
    let card = &evaluation.scorecard;
    if card.unassessed().count() == card.lines.len() {
        return;
    }
    page.prose(BOLD, 0, &format!("Score: {}", card.score));
    // With one line, or no program, the reasons have all been given above.
    let lost: Vec<_> =
        card.lines.iter().filter(|line| line.earned.is_some() && !line.is_full()).collect();
    let lost =
        if card.lines.len() > 1 && evaluation.build_error.is_none() { &lost[..] } else { &[] };
    let points = |line: &LineScore| {
        format!("{} {}/{}", line.id, line.earned.unwrap_or_default(), line.possible)
    };
    let hang = lost.iter().map(|line| text::width(&points(line)) + 2).max().unwrap_or(0).min(24);
    for (index, line) in lost.iter().enumerate() {
        let mut reasons: Vec<String> =
            line.reasons.iter().take(MOST_REASONS).map(ToString::to_string).collect();
        if line.reasons.len() > MOST_REASONS {
            reasons.push(format!(
                "And {}.",
                counted(line.reasons.len() - MOST_REASONS, "more reason")
            ));
        }
        if line.is_style && !line.broken_rules.is_empty() && line.counts() {
            reasons = vec![format!("{}, below.", line.broken_rules.join(", "))];
        }
        if index > 0
            && reasons.len() == 1
            && lost[index - 1].reasons.first().is_some_and(|above| above.to_string() == reasons[0])
        {
            reasons = vec!["Likewise.".into()];
        }
        page.entry(BAD, &points(line), hang, &reasons.join("\n"));
    }
    crate::report::caveats(evaluation).iter().for_each(|caveat| page.prose(QUIET, 2, caveat));
    if evaluation.build_error.is_none()
        && card.lines.iter().any(|line| line.is_style && line.counts())
    {
        write_findings(page, &card.findings, evaluation.passed);
    }
}

/// While cases fail, those matter more: only the first finding of each rule is shown.
fn write_findings(page: &mut Page, findings: &[Finding], in_full: bool) {
    let mut left_out = 0;
    for of_rule in findings.chunk_by(|a, b| a.rule == b.rule) {
        let most = if in_full { 3 } else { usize::from(!of_rule[0].review) };
        left_out += of_rule.len().saturating_sub(most);
        for finding in of_rule.iter().take(most) {
            let Finding { rule, file, line, message, source, review, .. } = finding;
            let rule =
                if *review { format!("{rule} (for review, no points off)") } else { rule.clone() };
            if in_full {
                page.blank();
            }
            page.prose(WARNING, 2, &format!("{file}:{line}: {rule}: {message}"));
            if !source.trim().is_empty() {
                let source = text::visible_lines(&text::clipped(source, page.width - 14));
                page.styled(&format!("  {} {source}", painted(QUIET, &format!("{line:>6} │"))));
            }
        }
    }
    if left_out > 0 {
        page.prose(
            QUIET,
            2,
            &format!("--format html shows {}.", counted(left_out, "more style finding")),
        );
    }
}
