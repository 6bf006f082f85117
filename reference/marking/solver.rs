//! The solver's answers are replayed, not compared: most starts have several.

use std::collections::BTreeSet;

use super::{Sheet, every, excused_if, fault, mentions, numbers, words};
use crate::model::checker::{CaseRuling, CaseToCheck, Request, Response};
use crate::model::evaluation::{Hint, HintKind};
use crate::reference::puzzle::{MOVES_IN_A_GAME, Move, Stacks};
use crate::reference::toothpicks_solver::parse_stacks;

/// A kind of start, and its share. The unsolvable ones are worth less than half together.
#[derive(Clone, Copy, PartialEq)]
enum Start {
    SolvedIn(usize),
    UnevenTotal,
    OutOfReach,
}

const KINDS: [Start; 5] = [
    Start::SolvedIn(1),
    Start::SolvedIn(2),
    Start::SolvedIn(3),
    Start::UnevenTotal,
    Start::OutOfReach,
];

type Replay<'a> = (&'a CaseToCheck<'a>, Start, Result<(), Box<Hint>>);

pub fn check(request: &Request) -> Response {
    let ran = request.cases.iter().filter(|case| case.ran());
    let starts =
        ran.filter_map(|case| Some((case, parse_stacks(case.input).filter(|it| !it.are_equal())?)));
    let replays: Vec<Replay> =
        starts.map(|(case, start)| (case, kind_of(start), replay(start, case.output))).collect();

    let mut sheet = Sheet::default();
    let all_right = !replays.is_empty() && replays.iter().all(|(.., outcome)| outcome.is_ok());
    for kind in KINDS {
        let of_kind = replays.iter().filter(|(_, other, _)| *other == kind);
        let marks = of_kind.map(|(case, _, outcome)| {
            outcome.clone().or_else(|hint| fault(hint.message, case.name))
        });
        sheet.add(
            "solver",
            1,
            every(marks, excused_if(all_right, "The cases that would show this were not run.")),
        );
    }
    if let Some(why) = doubt(&replays) {
        sheet.doubt(why);
    }
    // The rubric makes it wait for a full `solver`.
    sheet.add("bonus", 1, Ok(()));

    let ruling = |(case, _, outcome): &Replay| CaseRuling {
        name: case.name.into(),
        validator_notes: Default::default(),
        passed: Some(outcome.is_ok()),
        // After a crash or a limit, that there is no answer goes without saying.
        hints: outcome
            .clone()
            .err()
            .map(|hint| *hint)
            .filter(|hint| case.ended_normally() || hint.kind != HintKind::named("no-answer"))
            .into_iter()
            .collect(),
    };
    Response { cases: replays.iter().map(ruling).collect(), rubric: sheet.lines, version: None }
}

/// Whether a case that failed may hold the right answer, in words that the replay does not know.
fn doubt(replays: &[Replay]) -> Option<&'static str> {
    let is_solvable = |kind: &Start| matches!(kind, Start::SolvedIn(_));
    let said =
        |case: &CaseToCheck| -> Vec<Vec<String>> { case.output.lines().map(words).collect() };
    let solvable =
        replays.iter().filter(|(case, kind, _)| is_solvable(kind) && case.ended_normally());
    let said_of_solutions: BTreeSet<_> = solvable.flat_map(|(case, ..)| said(case)).collect();
    let is_unanswered = |(case, _, outcome): &&Replay| {
        case.ended_normally()
            && outcome.as_ref().is_err_and(|it| it.kind == HintKind::named("no-answer"))
    };
    let shows_equal_stacks = |case: &CaseToCheck| {
        let share = parse_stacks(case.input).map(|it| it.0.iter().sum::<i64>() / 3);
        numbers(case.output).windows(3).any(|three| three.iter().all(|it| Some(it.1) == share))
    };
    let has_words_of_its_own = |case: &CaseToCheck| {
        said(case).iter().any(|line| !line.is_empty() && !said_of_solutions.contains(line))
    };
    replays.iter().filter(is_unanswered).find_map(|(case, kind, _)| match is_solvable(kind) {
        true => shows_equal_stacks(case)
            .then_some("The solution could not be followed: it ends rightly, but no moves were found."),
        false => has_words_of_its_own(case)
            .then_some("The answer could not be followed: it may say in other words that there is no solution."),
    })
}

/// A slip in `solution` makes no other answer.
fn says_no_solution(line: &str) -> bool {
    let words = words(line);
    let denies =
        |pair: &[String]| pair[0] == "no" && strsim::osa_distance(&pair[1], "solution") <= 2;
    words.windows(2).any(denies) && !mentions(line, &["if "])
}

fn kind_of(start: Stacks) -> Start {
    match start.solution() {
        Some(moves) => Start::SolvedIn(moves.len()),
        None if start.0.iter().sum::<i64>() % 3 == 0 => Start::OutOfReach,
        None => Start::UnevenTotal,
    }
}

fn replay(start: Stacks, output: &str) -> Result<(), Box<Hint>> {
    let steps = printed_steps(start, output);
    let gives_up = output.lines().any(says_no_solution);
    let wrong =
        |kind: &str, message: String| Err(Box::new(Hint::new(HintKind::named(kind), message)));
    match (start.solution(), gives_up, steps.is_empty()) {
        (None, true, true) => return Ok(()),
        (Some(moves), true, _) => {
            let moves: Vec<String> = moves.iter().map(Move::to_string).collect();
            return wrong(
                "missed-solution",
                format!(
                    "Your program says that {start} has no solution, but this solves it: {}.",
                    moves.join(", ")
                ),
            );
        }
        (None, _, false) => {
            return wrong(
                "false-solution",
                format!("No three moves make {start} equal, but your program prints moves."),
            );
        }
        (_, false, true) => {
            return wrong(
                "no-answer",
                format!(
                    "For {start} your program prints neither moves, such as `1. From B to A, giving: 6 21 9`, nor `No solution is possible.`"
                ),
            );
        }
        (Some(_), false, false) => {}
    }
    let mut stacks = start;
    for (number, &(step, shown)) in (1..).zip(&steps) {
        if number > MOVES_IN_A_GAME {
            return wrong(
                "too-many-moves",
                format!(
                    "Your program prints {} moves for {start}. Print one solution, of at most three.",
                    steps.len()
                ),
            );
        }
        if !stacks.allow(step) {
            return wrong(
                "illegal-move",
                format!(
                    "Your move {number}, from {step}, is not legal with the stacks at {stacks}."
                ),
            );
        }
        stacks = stacks.after(step);
        if shown != Some(stacks) {
            let shown = shown.map_or("no three numbers".into(), |shown| shown.to_string());
            return wrong(
                "wrong-move",
                format!(
                    "Your move {number}, from {step}, gives {stacks}, but your program prints {shown}."
                ),
            );
        }
    }
    if stacks.are_equal() {
        Ok(())
    } else {
        wrong(
            "unfinished-solution",
            format!("Your moves take {start} to {stacks}, and those stacks are not equal."),
        )
    }
}

/// Each move that is printed, with the stacks that follow it on its line or just below.
fn printed_steps(start: Stacks, output: &str) -> Vec<(Move, Option<Stacks>)> {
    let mut steps: Vec<(Move, Option<Stacks>)> = Vec::new();
    // The instructions speak of a move too, so the answer starts at the prompt if there is one.
    let answer = output.split_once("Please enter").map_or(output, |(_, after)| after);
    for line in answer.lines().filter(|line| {
        !mentions(line, &["would move", "leaving us", "other words", "toothpicks to stack"])
    }) {
        let found = numbers(line);
        let stacks = found.last_chunk::<3>().map(|last| Stacks(last.clone().map(|(_, size)| size)));
        // Talk of a move, before the start is shown, is no move.
        if stacks == Some(start) && steps.iter().all(|(_, shown)| shown.is_none()) {
            steps.clear();
        }
        match (move_in(line), steps.last_mut()) {
            (Some(step), _) => steps.push((step, stacks)),
            (None, Some((_, shown @ None))) => *shown = stacks,
            _ => {}
        }
    }
    steps
}

fn move_in(line: &str) -> Option<Move> {
    let mut words = words(&line.replace("->", " to "));
    words.retain(|word| word != "stack");
    words.windows(3).find_map(|three| {
        Move::parse(&format!("{}{}", three[0], three[2])).filter(|_| three[1] == "to")
    })
}
