//! Where nothing varies, as in a song, credit goes by how much of the text is right.

use std::collections::HashSet;

use super::Marking;
use super::align::align;
use crate::judge::answers::read::Page;
use crate::judge::answers::read::tokens::{Class, Token};
use crate::judge::answers::{Fault, FaultKind, Mark, doubtful_words};
use crate::judge::numbers;

/// In a text of fewer words than this, a denial changes all of it.
const SHORTEST_SONG: usize = 10;

impl Marking<'_> {
    pub(super) fn as_one_text(&self, index: usize) -> Mark {
        let (ours, theirs) = (&self.expected.pages[index], &self.printed.pages[index]);
        let keeps_prompts =
            ours.typed.is_empty() || ours.clauses.iter().all(|clause| clause.leads_in);
        let (wanted, printed) = (told(ours, keeps_prompts), told(theirs, keeps_prompts));
        if wanted.is_empty() {
            return drawing(ours.text, theirs.text);
        }
        let known: HashSet<&str> = wanted.iter().map(|token| &*token.plain).collect();
        // A line of other words, such as a greeting, is no part of the text.
        let belongs = |line: &&[&Token]| {
            let is_ours =
                |token: &&&Token| known.contains(&*token.plain) || token.class == Class::Number;
            line.iter().filter(is_ours).count() * 2 >= line.len()
        };
        let printed = Vec::from_iter(
            printed.chunk_by(|a, b| a.line == b.line).filter(belongs).flatten().copied(),
        );
        let is_same = |ours: &Token, own: &Token| match (ours.class, own.class) {
            (Class::Number, Class::Number) => {
                numbers::is_right(&ours.plain, &own.plain, self.tolerances[index])
            }
            (Class::Number, _) | (_, Class::Number) => false,
            _ => {
                ours.plain.eq_ignore_ascii_case(&own.plain)
                    || (!known.contains(&*own.plain)
                        && ours.plain.len() > 2
                        && strsim::osa_distance(&ours.plain, &own.plain) == 1)
            }
        };
        // The numbers of a counting song are what the program is about, so they weigh more.
        let numbers = wanted.iter().filter(|token| token.class == Class::Number).count();
        let of_a_number = ((wanted.len() - numbers) as f64 / numbers.max(1) as f64).clamp(1.0, 5.0);
        let weight = |token: &Token| if token.class == Class::Number { of_a_number } else { 1.0 };
        let whole: f64 = wanted.iter().map(|token| weight(token)).sum();
        let plain = |tokens: &[&Token]| {
            Vec::from_iter(tokens.iter().map(|token| token.plain.to_ascii_lowercase()))
        };
        let (mut faults, mut lost) = (Vec::new(), 0.0);
        for (ours, own) in align(&plain(&wanted), &plain(&printed)) {
            let (ours, own) = (ours.map(|at| wanted[at]), own.map(|at| printed[at]));
            let kind = FaultKind::between(ours.is_some(), own.is_some());
            if ours.zip(own).is_some_and(|(ours, own)| is_same(ours, own)) {
                continue;
            }
            let denies = own.is_some_and(|token| doubtful_words::is_a_denial(&token.plain));
            lost += if denies && wanted.len() < SHORTEST_SONG {
                whole
            } else {
                ours.or(own).map_or(0.0, weight)
            };
            let [expected, printed] =
                [ours, own].map(|token| token.map(|token| token.place.clone()));
            faults.push(Fault { expected, printed, ..Fault::of_the_whole(kind) });
        }
        let credit = (1.0 - lost / whole).max(0.0);
        Mark { credit, credit_at_best: credit, faults, ..Mark::default() }
    }
}

fn told<'a>(page: &'a Page, keeps_prompts: bool) -> Vec<&'a Token> {
    let clauses = page.clauses.iter().filter(|clause| keeps_prompts || !clause.leads_in);
    clauses.flat_map(|clause| &page.tokens[clause.tokens.clone()]).collect()
}

/// A picture with no words earns by its rows.
fn drawing(expected: &str, printed: &str) -> Mark {
    let rows = |text: &str| {
        let lines = text
            .lines()
            .map(str::trim_end)
            .filter(|line| !line.is_empty() && !line.contains(char::is_alphanumeric));
        Vec::from_iter(lines.map(String::from))
    };
    let (wanted, own) = (rows(expected), rows(printed));
    let is_wrong = |(ours, theirs): &(Option<usize>, Option<usize>)| {
        ours.map(|at| &wanted[at]) != theirs.map(|at| &own[at])
    };
    let wrong = align(&wanted, &own).into_iter().filter(is_wrong).count();
    let credit = (1.0 - wrong as f64 / wanted.len().max(1) as f64).max(0.0);
    Mark { credit, credit_at_best: credit, ..Mark::whole(wrong == 0) }
}
