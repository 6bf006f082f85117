//! Where nothing varies, as in a song, credit goes by how much of the text is right.

use std::collections::HashSet;

use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::numbers;
use crate::judge::answers::page::tokens::{Class, Token};
use crate::judge::answers::page::{Asks, Clause, Page, words};
use crate::judge::answers::{Fault, FaultKind, Mark};

/// Between the parts that are equal from the start and from the end, this much is compared.
const MOST_TOKENS: usize = 6000;

/// `of_rows` is the mark for so many `rows` of figures, each of which weighs as a line of text.
pub fn add_to(
    mut of_rows: Mark,
    rows: usize,
    expected: &Page,
    page: &Page,
    tolerance: Option<f64>,
) -> Mark {
    let (faults, credit) = mark(expected, page, tolerance);
    let share = rows as f64 / expected.text.lines().count().max(rows).max(1) as f64;
    let credit = of_rows.credit * share + credit * (1.0 - share);
    of_rows.faults.extend(faults);
    Mark { credit, credit_at_best: credit, ..of_rows }
}

/// The faults, and the share that is right.
fn mark(expected: &Page, page: &Page, tolerance: Option<f64>) -> (Vec<Fault>, f64) {
    let is_all_prompts =
        !expected.clauses.is_empty() && expected.clauses.iter().all(|it| it.asks != Asks::No);
    let (wanted, mut printed) = (told(expected, is_all_prompts), told(page, is_all_prompts));
    let known: HashSet<&str> = wanted.iter().map(|it| &*it.plain).collect();
    // A line of other words, such as a greeting, is no part of the text.
    let lines = printed.chunk_by(|a, b| !page.text[a.place.end..b.place.start].contains('\n'));
    let belongs = |line: &&[&Token]| {
        let is_ours = |it: &&&Token| known.contains(&*it.plain) || it.class == Class::Number;
        wanted.is_empty() || line.iter().filter(is_ours).count() * 2 >= line.len()
    };
    printed = lines.filter(belongs).flatten().copied().collect();
    let is_same = |a: &Token, b: &Token| match a.class {
        Class::Number => {
            b.class == Class::Number && numbers::is_right(&a.plain, &b.plain, tolerance)
        }
        _ => {
            a.plain == b.plain
                || (!known.contains(&*b.plain)
                    && b.class != Class::Number
                    && a.plain.len() > 2
                    && strsim::osa_distance(&a.plain, &b.plain) == 1)
        }
    };
    let (mut faults, mut lost) = (Vec::new(), [0_usize; 2]);
    for (missing, extra) in differences(&wanted, &printed) {
        for nth in 0..missing.len().max(extra.len()) {
            let (a, b) = (missing.get(nth), extra.get(nth));
            let kind = match (a, b) {
                (Some(a), Some(b)) if is_same(a, b) => continue,
                (Some(_), Some(_)) => FaultKind::Differs,
                (Some(_), None) => FaultKind::Missing,
                _ => FaultKind::OneTooMany,
            };
            lost[usize::from(a.or(b).is_some_and(|it| it.class == Class::Number))] += 1;
            if b.is_some_and(|it| words::is_denial(&it.plain)) && wanted.len() < 10 {
                lost[0] = wanted.len();
            }
            let place = |it: Option<&&Token>| it.map(|it| it.place.clone());
            faults.push(Fault {
                expected: place(a),
                printed: place(b),
                ..Fault::of_the_whole(kind)
            });
        }
    }
    // The numbers of a counting song are what the program is about, so they weigh more.
    let numbers = wanted.iter().filter(|it| it.class == Class::Number).count();
    let weight = ((wanted.len() - numbers) as f64 / numbers.max(1) as f64).clamp(1.0, 5.0);
    let weighed = |words: usize, numbers: usize| words as f64 + numbers as f64 * weight;
    let whole = weighed(wanted.len() - numbers, numbers).max(1.0);
    (faults, (1.0 - weighed(lost[0], lost[1]) / whole).max(0.0))
}

fn told<'a>(page: &'a Page, with_prompts: bool) -> Vec<&'a Token> {
    let is_prompt = |it: &Clause| it.asks != Asks::No && !page.typed.is_empty();
    let clauses = page.clauses.iter().filter(|it| with_prompts || !is_prompt(it));
    clauses.flat_map(|it| &page.tokens[it.tokens.clone()]).collect()
}

type Tokens<'a> = &'a [&'a Token];

fn differences<'a>(wanted: Tokens<'a>, printed: Tokens<'a>) -> Vec<(Tokens<'a>, Tokens<'a>)> {
    let are_equal = |(a, b): &(&&Token, &&Token)| a.plain == b.plain;
    let start = wanted.iter().zip(printed).take_while(are_equal).count();
    let (wanted, printed) = (&wanted[start..], &printed[start..]);
    let end = wanted.iter().rev().zip(printed.iter().rev()).take_while(are_equal).count();
    let (wanted, printed) = (&wanted[..wanted.len() - end], &printed[..printed.len() - end]);
    let plain = |tokens: Tokens<'a>| {
        tokens.iter().take(MOST_TOKENS).map(|it| &*it.plain).collect::<Vec<_>>()
    };
    let (ours, theirs) = (plain(wanted), plain(printed));
    let changes = capture_diff_slices(Algorithm::Myers, &ours, &theirs).into_iter();
    let changes = changes.filter(|it| !matches!(it, DiffOp::Equal { .. }));
    let rest = (&wanted[ours.len()..], &printed[theirs.len()..]);
    changes.map(|it| (&wanted[it.old_range()], &printed[it.new_range()])).chain([rest]).collect()
}
