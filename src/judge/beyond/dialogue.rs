//! A run against an interactor: its ruling, and the conversation as the student sees it.

use crate::common::text::{counted, gist};
use crate::judge::compare::diff::plain_line;
use crate::judge::verdict::JudgedRun;
use crate::model::evaluation::{Diff, Hint, HintKind, Row, Verdict};

const MOST_ROWS: usize = 200;

pub fn rule(run: &mut JudgedRun) {
    run.is_ruled = true;
    let dialogue = run.dialogue.as_ref();
    run.validator_notes =
        dialogue.map(|dialogue| dialogue.validator_notes.clone()).unwrap_or_default();
    let accepts = dialogue.is_some_and(|it| it.accepts);
    // A program that is left alone by a rejection runs out of input, and may crash or loop for it.
    if !accepts && dialogue.is_some_and(|it| it.ended_first) && run.verdict != Verdict::MemoryLimit
    {
        run.ending = None;
        run.stderr.clear();
    }
    if run.ending.is_none() {
        run.verdict = if accepts { Verdict::Pass } else { Verdict::WrongOutput };
    }
}

pub fn explain(run: &JudgedRun) -> (Diff, Vec<Hint>) {
    let (said, message) = run.dialogue.as_ref().map_or(("", ""), |it| (&it.said, &it.message));
    let typed: Vec<&str> = said.lines().collect();
    let count = run.actual.lines().count();
    // What was printed with no wait for replies is best seen at its start, and all else at its end.
    let is_a_flood = count > MOST_ROWS + 20 * typed.len();
    let skipped = if is_a_flood { 0 } else { count.saturating_sub(MOST_ROWS) };
    let lines = run.actual.lines().skip(skipped).take(MOST_ROWS);
    let gap = (skipped > 0).then(|| Row::Gap(counted(skipped, "earlier line")));
    let rows = gap.into_iter().chain(lines.map(|it| Row::Same(plain_line(it, &typed)))).collect();
    let hint = match (&run.ending, message) {
        (Some(ending), _) if ending.kind == HintKind::Waiting => Hint {
            message: format!(
                "{} Each side may be waiting for the other: has it printed a whole line?",
                ending.message
            ),
            ..ending.clone()
        },
        (Some(ending), _) => ending.clone(),
        (None, "") => Hint::new(HintKind::Dialogue, "The conversation did not go as it should."),
        (None, message) => Hint::new(HintKind::Dialogue, message).about(&gist(message)),
    };
    let last = if is_a_flood { 1 } else { count };
    (Diff { rows, unplaced_input: Vec::new() }, vec![Hint { line: Some(last), ..hint }])
}
