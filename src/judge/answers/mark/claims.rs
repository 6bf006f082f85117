//! Everything in a student's output that could be meant as an answer.

use std::collections::HashSet;
use std::ops::Range;

use super::reading::Reading;
use crate::judge::answers::page::origins::Origin;
use crate::judge::answers::page::tokens::{Class, Token};
use crate::judge::answers::page::{Asks, Clause, Page, codes, figures, words};
use crate::model::assignment::key::{Kind, WordId};

pub type Slot = (WordId, usize);

#[derive(Clone)]
pub struct Claim {
    pub place: Range<usize>,
    pub says: Says,
    pub weight: Weight,
    pub label: Vec<WordId>,
    /// The same for claims that are side by side: a run of values, the rows of a figure.
    pub group: usize,
    /// The same for claims in lines of one shape.
    pub template: WordId,
    /// The ending of its clause, and which run of that it is in.
    pub slot: Option<Slot>,
}

#[derive(Clone, PartialEq)]
pub enum Says {
    Number(String),
    Word(String),
    /// With any words beside it that are not ours, and that the program does not always print.
    Message {
        index: usize,
        is_denied: bool,
        is_clear: bool,
        beside: String,
    },
    /// Words that are not ours. A name, such as `E` or `XIV`, has no small letters.
    OwnWords {
        words: String,
        is_a_name: bool,
    },
    /// With the tokens that are not the program's wording.
    Text(Range<usize>),
    Code,
    Row {
        follows_prompt: bool,
    },
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Weight {
    /// The input shown again, or work in progress.
    Aside,
    /// It does not change with the input, or only repeats it.
    Weak,
    /// The same, but it stands where its sentence has the result.
    WeakResult,
    Strong,
}

impl Claim {
    pub fn bare(place: Range<usize>, says: Says, weight: Weight, group: usize) -> Self {
        Self { place, says, weight, label: Vec::new(), group, template: WordId::of(""), slot: None }
    }

    pub fn kind(&self) -> Kind {
        match self.says {
            Says::Number(_) => Kind::Number,
            Says::Word(_) => Kind::Word,
            Says::Message { .. } | Says::OwnWords { .. } => Kind::Message,
            Says::Text(_) => Kind::Text,
            Says::Code => Kind::Code,
            Says::Row { .. } => Kind::Row,
        }
    }
}

impl Reading<'_> {
    pub fn claims(&self) -> Vec<Claim> {
        let mut claims = self.rows();
        let is_drawn = |at: usize| {
            let row = claims.get(claims.partition_point(|it| it.place.end <= at));
            row.is_some_and(|it| it.place.start <= at)
        };
        let mut others = [self.values(), self.messages(), self.texts(), self.codes()].concat();
        if self.wants(Kind::Row) {
            others.retain(|it| !is_drawn(it.place.start));
        }
        claims.extend(others);
        claims.sort_by_key(|it| it.place.start);
        claims
    }

    pub(super) fn is_a_confirmation(&self, claim: &Claim) -> bool {
        claim.kind() == Kind::Word && self.origins[claim.group] == Origin::Confirmation
    }

    pub(super) fn is_prompt(&self, clause: &Clause) -> bool {
        clause.asks == Asks::Yes
            || (clause.asks == Asks::Perhaps && self.program.survey.is_everywhere(clause.template))
    }

    /// Whether its words say that it is the input, or work in progress.
    pub(super) fn is_aside(&self, clause: &Clause) -> bool {
        let clauses = &self.page.clauses;
        let line = &clauses[clauses.partition_point(|it| it.line < clause.line)..];
        let mut so_far =
            line.iter().take_while(|it| it.tokens.start <= clause.tokens.start).take(8);
        let says_so =
            |it: &Token| words::is_aside(&it.plain) && !self.expected_labels.contains(&it.id());
        let is_marked =
            |it: &Clause| self.page.tokens[it.tokens.clone()].iter().take(12).any(says_so);
        // Only a heading marks what follows it.
        so_far.any(|it| is_marked(it) && (it.is_heading || it.tokens == clause.tokens))
    }

    fn values(&self) -> Vec<Claim> {
        let (page, wants_words, mut claims) = (self.page, self.wants(Kind::Word), Vec::new());
        let prompts_count = self.wanted.iter().any(|it| it.is_in_prompt);
        for clause in page.clauses.iter().filter(|it| prompts_count || it.asks != Asks::Yes) {
            for (nth, weight) in clause.runs.clone().zip(self.weights(clause)) {
                let run = &page.runs[nth];
                let header = self.header_of(nth);
                for (column, token) in page.tokens[run.tokens.clone()].iter().enumerate() {
                    let says = match token.class {
                        Class::Number => Says::Number(token.plain.clone()),
                        _ if wants_words => Says::Word(token.plain.clone()),
                        _ => continue,
                    };
                    let (place, label) = (
                        token.place.clone(),
                        header
                            .get(column)
                            .map_or_else(|| page.label_of(nth).into(), |&it| vec![it]),
                    );
                    let (template, slot) =
                        (clause.template, Some((clause.ending, nth - clause.runs.start)));
                    claims.push(Claim { place, says, weight, label, group: nth, template, slot });
                }
            }
        }
        // The input, shown again with no label, has the shape of a list of answers.
        if self.program.starts_with_echo && starts_with_echo(page, self.origins) {
            let echo = claims.iter_mut().filter(|it| it.weight == Weight::Strong);
            echo.take(page.typed.len()).for_each(|it| it.weight = Weight::Aside);
        }
        claims
    }

    /// The words above a row of bare values, if there is one for each.
    fn header_of(&self, run: usize) -> Vec<WordId> {
        let (page, run) = (self.page, &self.page.runs[run]);
        let above = run.clause.checked_sub(1).map(|it| &page.clauses[it]);
        let is_a_row = run.tokens.len() > 1 && run.tokens == page.clauses[run.clause].tokens;
        let above = above.filter(|it| is_a_row && it.runs.is_empty() && !it.is_heading);
        let words = above.into_iter().flat_map(|it| page.content(it.tokens.clone()));
        let header: Vec<WordId> = words.map(|(_, it)| it.id()).collect();
        if header.len() == run.tokens.len() { header } else { Vec::new() }
    }

    /// For each run of the clause.
    fn weights(&self, clause: &Clause) -> Vec<Weight> {
        let (page, runs) = (self.page, clause.runs.clone());
        if runs.is_empty() {
            return Vec::new();
        }
        let is_word =
            |at: usize, word: &str| clause.tokens.contains(&at) && page.tokens[at].plain == word;
        let first = &page.runs[runs.start].tokens;
        // `6 is the median`, but not `6 is less than 8`.
        let leads = first.start == clause.tokens.start
            && is_word(first.end, "is")
            && !is_word(first.end + 2, "than");
        let result = if leads { runs.start } else { runs.end - 1 };
        // `The sum of what you entered is 9` is an answer.
        let is_stated = leads || is_word(page.runs[result].tokens.start.wrapping_sub(1), "is");
        let is_computed = runs.clone().any(|it| self.origins[it] == Origin::Computed);
        let is_aside = self.is_aside(clause);
        let is_compared_with =
            |nth: usize| nth > runs.start && is_word(page.runs[nth].tokens.start - 1, "than");
        let weight = |nth: usize| match self.origins[nth] {
            _ if is_compared_with(nth) && !self.expected_words.contains(&WordId::of("than")) => {
                Weight::Aside
            }
            Origin::Confirmation => Weight::Aside,
            Origin::Computed if !is_aside || (nth == result && is_stated) => Weight::Strong,
            _ if is_aside => Weight::Aside,
            Origin::Fixed if self.program.opening.contains(&clause.template) => Weight::Weak,
            _ if nth == result && !is_computed && clause.asks == Asks::No && !clause.is_heading => {
                Weight::WeakResult
            }
            Origin::Fixed => Weight::Weak,
            _ => Weight::Aside,
        };
        runs.clone().map(weight).collect()
    }

    fn codes(&self) -> Vec<Claim> {
        let Some(frame) = &self.program.frame else { return Vec::new() };
        let found =
            frame.candidates(self.page, self.expected, self.program.vocabulary.longest_code);
        let claim = |chunk: codes::Chunk| {
            let near = self.page.tokens_in(&(0..chunk.start)).last().filter(|&it| {
                !self.page.text[self.page.tokens[it].place.start..chunk.start].contains('\n')
            });
            let is_aside = near.is_some_and(|it| self.is_aside(self.page.clause_at(it)));
            let weight = if is_aside { Weight::Aside } else { Weight::Strong };
            Claim::bare(chunk.place(), Says::Code, weight, chunk.line)
        };
        found.into_iter().map(claim).collect()
    }

    fn rows(&self) -> Vec<Claim> {
        let Some(figure) = self.program.vocabulary.figure else { return Vec::new() };
        let (text, mut claims) = (self.page.text, Vec::new());
        let drawn = self.wanted.iter().filter(|it| it.answer.kind() == Kind::Row);
        let symbols: HashSet<char> = drawn.flat_map(|it| it.text.chars()).collect();
        let mut rows = figures::rows_of(self.page, figure);
        rows.retain(|row| {
            let row = text[row.place.clone()].trim();
            let sets_text_apart = figures::is_rule(row) || row.chars().all(|c| ".!)".contains(c));
            let letters = row.chars().filter(|c| c.is_alphabetic()).collect::<HashSet<_>>().len();
            let is_a_title = letters > 2 && !symbols.iter().any(|c| c.is_alphabetic());
            !is_a_title && (!sets_text_apart || row.contains(|c| c != ' ' && symbols.contains(&c)))
        });
        for (nth, (drawing, block)) in figures::blocks(text, &rows).enumerate() {
            let weight = if self.program.decorations.contains(drawing) {
                Weight::Weak
            } else {
                Weight::Strong
            };
            claims.extend(block.iter().map(|row| {
                let says = Says::Row { follows_prompt: row.follows_prompt };
                Claim::bare(row.place.clone(), says, weight, nth)
            }));
        }
        claims
    }
}

/// Whether the first values are the whole input, and what follows does not carry them on.
pub fn starts_with_echo(page: &Page, origins: &[Origin]) -> bool {
    let computed = page.runs.iter().zip(origins).filter(|(_, it)| **it == Origin::Computed);
    let count = page.typed.len();
    let values: Vec<&Token> =
        computed.flat_map(|(run, _)| &page.tokens[run.tokens.clone()]).take(count + 2).collect();
    let last: Vec<f64> = values
        .iter()
        .skip(count.saturating_sub(1))
        .filter_map(|it| it.plain.parse().ok())
        .collect();
    let counts_on = matches!(last[..], [a, b, c] if a - b == b - c && a != b);
    let ends_its_line = |last: &Token| {
        page.text[last.place.end..].trim_start_matches(' ').starts_with(['\n', ':', '-', '='])
    };
    count > 0
        && values.len() > count
        && values.iter().zip(&page.typed).all(|(value, typed)| value.repeats(typed))
        && ends_its_line(values[count - 1])
        && !counts_on
}
