//! What shows only in several outputs of one program: its prompts, and the words that were typed.

use std::collections::{HashMap, HashSet};

use super::tokens::{Class, Token};
use super::{Asks, Clause, Page, words};
use crate::model::assignment::key::{Notation, WordId};

/// Divides the outputs of one program. `reads` are the known input positions of each.
pub fn arrange(pages: &mut [Page], reads: &[&[usize]], notation: Notation) {
    let shared = shared_start(pages);
    let varies = pages.iter().any(|it| it.text != pages[0].text);
    let stops = |page: &Page, at: usize| page.gap_before(at).contains([':', '?', '>', '：']);
    let all_stop = |&at: &usize| pages.iter().all(|it| it.tokens.is_empty() || stops(it, at));
    let preamble = (1..=shared).rfind(all_stop).filter(|_| varies).unwrap_or(0);
    pages.iter_mut().for_each(|it| it.preamble = preamble.min(it.tokens.len()));
    mark_typed_words(pages);
    let shapes: HashSet<WordId> = pages.iter().flat_map(Page::shapes_of_lines).collect();
    let found: Vec<Vec<usize>> =
        pages.iter().map(|it| it.prompts_before_like_lines(&shapes)).collect();
    // A prompt that one page shows in the shared start is in them all.
    let in_all: HashSet<usize> =
        found.iter().flatten().copied().filter(|&it| it < shared).collect();
    for ((page, reads), found) in pages.iter_mut().zip(reads).zip(found) {
        let found =
            found.iter().chain(&in_all).filter_map(|&it| Some(page.tokens.get(it)?.place.end));
        let mut reads: Vec<usize> = reads.iter().copied().chain(found).collect();
        reads.sort_unstable();
        page.divide(&reads, notation);
        // A prompt with no mark at its end runs into the answer. It ends where the outputs part.
        let runs_on = |it: &Clause| {
            it.asks == Asks::Perhaps && it.sentence.start < shared && shared < it.sentence.end
        };
        let open = page.clauses.iter().find(|it| runs_on(it));
        if open.is_some_and(|it| !page.gap_before(it.sentence.end).contains(['?', '>'])) {
            reads.push(page.tokens[shared - 1].place.end);
            reads.sort_unstable();
            page.divide(&reads, notation);
        }
    }
}

/// How many tokens all of the pages start with.
fn shared_start(pages: &[Page]) -> usize {
    let shared = |page: &Page| {
        page.tokens.iter().zip(&pages[0].tokens).take_while(|(a, b)| a.plain == b.plain).count()
    };
    pages.iter().filter(|it| !it.tokens.is_empty()).map(shared).min().unwrap_or(0)
}

/// For each token: whether it is in the preamble, or follows the same word as there.
fn in_prompts(page: &Page) -> Vec<bool> {
    let pair = |at: usize| {
        Some((&page.tokens.get(at.checked_sub(1)?)?.plain, &page.tokens.get(at)?.plain))
    };
    let pairs: HashSet<_> = (0..page.preamble).filter_map(pair).collect();
    let is_known = |at: usize| pair(at).is_some_and(|it| pairs.contains(&it));
    let is_repeated = |at: usize| {
        is_known(at) && (is_known(at - 1) || is_known(at + 1))
            || is_known(at + 1) && is_known(at + 2)
    };
    (0..page.tokens.len()).map(|at| at < page.preamble || is_repeated(at)).collect()
}

/// A word is the program's own if it is also printed, outside its prompts, when nobody has typed it.
fn mark_typed_words(pages: &mut [Page]) {
    let typed_in =
        |page: &Page| page.typed.iter().map(|it| it.plain.clone()).collect::<HashSet<_>>();
    let prompts: Vec<Vec<bool>> = pages.iter().map(in_prompts).collect();
    let mut own: HashSet<String> = HashSet::new();
    let mut typed_cases: HashMap<String, usize> = HashMap::new();
    for (page, prompts) in pages.iter().zip(&prompts) {
        let typed = typed_in(page);
        let said =
            page.tokens.iter().zip(prompts).filter(|(_, is_prompt)| !**is_prompt).map(|(it, _)| it);
        own.extend(
            said.filter(|it| !it.is_value() && !typed.contains(&it.plain))
                .map(|it| it.plain.clone()),
        );
        typed.into_iter().for_each(|word| *typed_cases.entry(word).or_default() += 1);
    }
    let count = pages.len();
    let is_always_typed = |token: &Token| count > 1 && typed_cases[&token.plain] == count;
    for (page, prompts) in pages.iter_mut().zip(prompts) {
        let typed = typed_in(page);
        let is_typed = |token: &Token| token.class != Class::Number && typed.contains(&token.plain);
        let is_plainly_typed = |token: &Token| {
            is_typed(token)
                && !own.contains(&token.plain)
                && !(is_always_typed(token) && words::is_filler(&token.plain))
        };
        for index in (0..page.tokens.len()).filter(|&it| !prompts[it]) {
            // `the` among typed words is one of them, although the program has a `the` too.
            let is_beside = |other: usize, gap: usize| {
                page.tokens.get(other).is_some_and(is_plainly_typed)
                    && page.gap_before(gap).trim_matches([' ', ',']).is_empty()
            };
            let is_enclosed = || {
                let (before, after) = (page.gap_before(index), page.gap_before(index + 1));
                let opens = index == 0
                    || before.contains([':', '\n', '"', '\''])
                    || is_beside(index - 1, index);
                opens && (after.contains(['\n', '"', '\'']) || is_beside(index + 1, index + 1))
            };
            let token = &page.tokens[index];
            if is_plainly_typed(token)
                || (is_typed(token) && words::is_filler(&token.plain) && is_enclosed())
            {
                page.tokens[index].class = Class::Typed;
            }
        }
    }
}

/// The templates of the shared start, up to its last prompt or heading.
pub fn opening(pages: &[Page]) -> HashSet<WordId> {
    let (Some(page), shared) = (pages.first(), shared_start(pages)) else {
        return HashSet::new();
    };
    let clauses = &page.clauses[..page.clauses.partition_point(|it| it.tokens.end <= shared)];
    let asks = |it: &Clause| it.asks != Asks::No;
    let last = match pages.iter().any(|it| it.tokens.len() > shared) {
        true => clauses.iter().rposition(|it| asks(it) || (it.is_heading && it.runs.is_empty())),
        false => clauses.iter().position(asks),
    };
    // A result that happens to be the same in every case is not part of a menu.
    let is_text = |it: &&Clause| page.tokens[it.tokens.end - 1].class == Class::Word;
    clauses[..last.map_or(0, |it| it + 1)].iter().filter(is_text).map(|it| it.template).collect()
}
