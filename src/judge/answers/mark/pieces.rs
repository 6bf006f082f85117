//! A page without its prompts.

use std::collections::BTreeSet;

use crate::judge::answers::read::tokens::{Token, is_a_typo_of};
use crate::judge::answers::read::{Clause, Page, Program};

/// With more different words than this, none is taken for a typo of another.
const MOST_WORDS: usize = 500;

/// A token outside the prompts, or the end of the page.
pub struct Piece<'a> {
    pub index: usize,
    /// The text between it and what comes before.
    pub gap: &'a str,
}

pub fn of<'a>(program: &Program<'a>, page: usize) -> Vec<Piece<'a>> {
    let page = &program.pages[page];
    let first_prompt =
        page.clauses.iter().find(|clause| clause.leads_in).map(|clause| clause.template);
    let is_a_prompt = |clause: &Clause| {
        let next = page
            .tokens
            .get(clause.tokens.end)
            .filter(|next| next.line == page.tokens[clause.tokens.start].line);
        let asks_again = next.is_some_and(|next| page.clauses[next.clause].leads_in);
        // A label is followed by its value.
        let is_a_label = next.is_some() && !asks_again && first_prompt != Some(clause.template);
        let is_always_asked = clause.leads_in && asks_again && program.is_everywhere(clause);
        page.has_words(clause) && !is_a_label && (program.is_opening(clause) || is_always_asked)
    };
    let prompts = Vec::from_iter(page.clauses.iter().map(is_a_prompt));
    let is_told = |index: usize| page.tokens.get(index).is_none_or(|token| !prompts[token.clause]);
    let piece = |index: usize| {
        let gap = page.gap_before(index);
        let gap = if index > 0 && !is_told(index - 1) { after_a_prompt(gap) } else { gap };
        Piece { index, gap: if index == page.tokens.len() { gap.trim_end() } else { gap } }
    };
    (0..=page.tokens.len()).filter(|&index| is_told(index)).map(piece).collect()
}

/// The mark that ends a prompt is the prompt's, and so is the space or the line break after it.
fn after_a_prompt(gap: &str) -> &str {
    let rest =
        gap.trim_start_matches([')', ']', ' ']).trim_start_matches([':', '?', '>', '.', '!']);
    rest.strip_prefix(' ').unwrap_or(rest).trim_start_matches('\n')
}

/// Whether the words and marks around the program's values are other than the reference's, typos aside.
pub fn is_reworded(expected: &Program, printed: &Program) -> bool {
    let ((our_words, our_marks), (own_words, own_marks)) =
        (wording_of(expected), wording_of(printed));
    let is_among = |word: &str, words: &BTreeSet<&str>| {
        let is_near = |other: &&str| is_a_typo_of(word, other) || is_a_typo_of(other, word);
        words.contains(word) || (words.len() <= MOST_WORDS && words.iter().any(is_near))
    };
    let kept = our_words.iter().filter(|word| is_among(word, &own_words)).count();
    kept * 2 < our_words.len()
        || own_words.iter().any(|word| !is_among(word, &our_words))
        || !own_marks.is_subset(&our_marks)
}

/// Of the clauses that have a value or lead in to one, or that only some runs print.
fn wording_of<'p>(program: &'p Program) -> (BTreeSet<&'p str>, BTreeSet<char>) {
    let (mut words, mut marks) = (BTreeSet::new(), BTreeSet::new());
    for (index, page) in program.pages.iter().enumerate() {
        let tells = |clause: &Clause| {
            has_a_value(page, clause) || (!clause.leads_in && !program.is_steady(clause))
        };
        let telling = Vec::from_iter(page.clauses.iter().map(tells));
        for Piece { index, gap } in of(program, index) {
            match page.tokens.get(index).filter(|token| telling[token.clause]) {
                Some(token) if token.is_value() => {
                    marks.extend(gap.chars().filter(|c| !":.-! ".contains(*c)))
                }
                word => words.extend(word.map(|word| word.plain.as_str())),
            }
        }
    }
    (words, marks)
}

fn has_a_value(page: &Page, clause: &Clause) -> bool {
    let length = clause.tokens.len() + usize::from(clause.leads_in);
    page.tokens[clause.tokens.start..].iter().take(length).any(Token::is_value)
}
