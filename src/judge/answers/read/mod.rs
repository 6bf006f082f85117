//! Reads all the runs of one program together, the reference's or a student's alike. What is the
//! same in each run is wording. What changes is put into [`Column`]s.

mod columns;
pub mod drawings;
mod labels;
mod origins;
mod places;
pub mod stretches;
pub mod tokens;

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

pub use self::columns::{Cell, Column};
pub use self::labels::Label;
pub use self::origins::Origin;
use self::tokens::{Class, Token};
use crate::model::assignment::key::{Comma, Notation};

/// One run's output.
pub struct Page<'a> {
    pub text: &'a str,
    /// All that the run was given as text.
    pub input: &'a str,
    pub typed: Vec<Token>,
    pub tokens: Vec<Token>,
    pub clauses: Vec<Clause>,
}

/// It ends at a line break, a full stop, a colon or the like.
pub struct Clause {
    pub tokens: Range<usize>,
    /// Whether it ends as a prompt or a label does.
    pub leads_in: bool,
    /// Equal for clauses with the same words, whatever their values.
    pub template: u64,
}

pub struct Program<'a> {
    pub pages: Vec<Page<'a>>,
    /// Whether the cases expect different outputs. If not, nothing shows what is fixed.
    pub varies: bool,
    /// For each template, how often each page has it.
    counts: HashMap<u64, HashMap<usize, usize>>,
    /// The templates that each run prints equally often, although the cases differ.
    steady: HashSet<u64>,
    /// The templates of what is printed before any input: a greeting, a menu, the first prompt.
    /// Each is with whether it leads in.
    opening: HashSet<(u64, bool)>,
}

pub fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Whether this text between two tokens ends a prompt or a label. An arrow may join two values.
pub fn leads_in(gap: &str, is_between_values: bool) -> bool {
    let gap = gap.split('\n').next().unwrap_or_default();
    let is_a_smile = [":)", ":(", ":-", ":/"].iter().any(|smile| gap.contains(smile));
    if is_a_smile {
        false
    } else if is_between_values {
        gap.contains(": ") || gap.contains('?')
    } else {
        gap.contains([':', '：', '?', '？', '>'])
    }
}

impl<'a> Page<'a> {
    pub fn new(text: &'a str, input: &'a str, notation: Notation) -> Self {
        let comma = if input.contains('.') || notation.comma != Comma::Decimal {
            Comma::Parts
        } else {
            Comma::Decimal
        };
        let mut typed = tokens::split(input, Notation { comma, comparisons: false });
        typed.iter_mut().for_each(|token| token.plain.make_ascii_lowercase());
        Self { text, input, typed, tokens: tokens::split(text, notation), clauses: Vec::new() }
    }

    /// The text between a token and the one before it. There is a gap after the last one too.
    pub fn gap_before(&self, index: usize) -> &'a str {
        let start = index.checked_sub(1).map_or(0, |before| self.tokens[before].place.end);
        &self.text[start..self.tokens.get(index).map_or(self.text.len(), |token| token.place.start)]
    }

    pub fn place(&self, tokens: &Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].place.start..self.tokens[tokens.end - 1].place.end
    }

    pub fn tokens_in(&self, place: &Range<usize>) -> Range<usize> {
        let start = self.tokens.partition_point(|token| token.place.end <= place.start);
        start..start.max(self.tokens.partition_point(|token| token.place.start < place.end))
    }

    /// The place of each line, with its number.
    pub fn lines(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let places = self.text.split('\n').scan(0, |start, line| {
            let place = *start..*start + line.len();
            *start = place.end + 1;
            Some(place)
        });
        places.enumerate()
    }

    pub fn words(&self, tokens: Range<usize>) -> impl Iterator<Item = &Token> + Clone {
        self.tokens[tokens].iter().filter(|token| !token.is_value())
    }

    pub fn has_words(&self, clause: &Clause) -> bool {
        self.words(clause.tokens.clone()).next().is_some()
    }

    /// Whether a clause ends before this token, and if so whether it leads in to what follows.
    pub fn boundary_before(&self, index: usize) -> Option<bool> {
        let gap = self.gap_before(index);
        let is_number =
            |index: usize| self.tokens.get(index).is_some_and(|token| token.class == Class::Number);
        let is_between_values =
            index > 0 && is_number(index - 1) && is_number(index) && !gap.contains('\n');
        let leads_in = leads_in(gap, is_between_values);
        let is_glued_capital =
            || self.text[self.tokens[index].place.clone()].starts_with(char::is_uppercase);
        let stops = index == self.tokens.len()
            || gap.contains(['\n', '!', '。'])
            || (gap.contains(". ") && !self.is_an_item_number(index - 1))
            || (gap == "." && is_glued_capital());
        (leads_in || stops).then_some(leads_in)
    }

    /// As the `2` of `2. Withdraw` or `2) milk` is.
    pub fn is_an_item_number(&self, index: usize) -> bool {
        let (token, before, after) =
            (&self.tokens[index], self.gap_before(index), self.gap_before(index + 1));
        let starts_an_item = index == 0
            || before.contains(['\n', ':', '?', '>'])
            || before.ends_with("  ")
            || self.tokens[index - 1].class == Class::Typed;
        let is_small =
            token.plain.len() < 4 && token.plain.bytes().all(|byte| byte.is_ascii_digit());
        is_small
            && starts_an_item
            && (after.starts_with(". ") || after.starts_with(") "))
            && !after.contains('\n')
            && !before.ends_with('(')
    }

    fn find_clauses(&mut self) {
        let mut start = 0;
        for end in 1..=self.tokens.len() {
            self.tokens[end - 1].clause = self.clauses.len();
            let Some(leads_in) = self.boundary_before(end) else { continue };
            let words = (start..end).filter(|&index| !self.tokens[index].is_value());
            let template = hash_of(Vec::from_iter(words.map(|index| self.spelling(index))));
            self.clauses.push(Clause { tokens: start..end, leads_in, template });
            start = end;
        }
    }

    /// Only the start of a word after a number counts, since its ending goes by that number.
    fn spelling(&self, index: usize) -> &str {
        let word = &self.tokens[index].plain;
        let before = index.checked_sub(1).map(|before| &self.tokens[before]);
        let is_counted = before.is_some_and(|before| before.class == Class::Number)
            && self.gap_before(index) == " ";
        if is_counted { word.strip_suffix('s').unwrap_or(word) } else { word }
    }

    /// The tokens before and after this one on its line, as `""` where there is none.
    fn neighbours(&self, index: usize) -> [&str; 2] {
        [index.wrapping_sub(1), index + 1].map(|other| match self.tokens.get(other) {
            Some(token) if token.line != self.tokens[index].line => "",
            Some(token) if token.class == Class::Number => "0",
            Some(token) => token.plain.as_str(),
            None => "",
        })
    }
}

/// The place without the white space at its ends.
pub fn trimmed(text: &str, place: Range<usize>) -> Range<usize> {
    let start = place.end - text[place.clone()].trim_start().len();
    start..start + text[place].trim().len()
}

/// The indexes of consecutive chunks.
pub fn ranges_of<'t, T: 't>(
    chunks: impl Iterator<Item = &'t [T]>,
) -> impl Iterator<Item = Range<usize>> {
    chunks.scan(0, |next, chunk| Some(std::mem::replace(next, *next + chunk.len())..*next))
}

impl<'a> Program<'a> {
    pub fn new(mut pages: Vec<Page<'a>>, varies: bool) -> Self {
        find_typed_words(&mut pages);
        pages.iter_mut().for_each(Page::find_clauses);
        let mut counts: HashMap<u64, HashMap<usize, usize>> = HashMap::new();
        for (index, page) in pages.iter().enumerate() {
            for clause in &page.clauses {
                *counts.entry(clause.template).or_default().entry(index).or_default() += 1;
            }
        }
        let is_steady = |counts: &HashMap<usize, usize>| {
            varies
                && counts.len() == pages.len()
                && counts.values().all(|count| *count == counts[&0])
        };
        let steady = counts
            .iter()
            .filter(|(_, counts)| is_steady(counts))
            .map(|(template, _)| *template)
            .collect();
        let mut program = Self { pages, varies, counts, steady, opening: HashSet::new() };
        program.opening = program.find_opening();
        program
    }

    /// How often each page has it. A page without it has no entry.
    pub fn counts(&self, clause: &Clause) -> &HashMap<usize, usize> {
        &self.counts[&clause.template]
    }

    pub fn is_everywhere(&self, clause: &Clause) -> bool {
        self.counts(clause).len() == self.pages.len()
    }

    pub fn is_steady(&self, clause: &Clause) -> bool {
        self.steady.contains(&clause.template)
    }

    /// The same for some clauses, each with the index of its page, in order.
    pub fn is_in_each_equally(&self, clauses: &[(usize, &Clause)]) -> bool {
        let counts = Vec::from_iter(clauses.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len));
        self.varies
            && counts.len() == self.pages.len()
            && counts.iter().all(|count| *count == counts[0])
    }

    pub fn is_opening(&self, clause: &Clause) -> bool {
        self.opening.contains(&(clause.template, clause.leads_in))
    }

    /// The clauses with which every run starts, up to the last prompt among them. A menu with no
    /// mark at its end is known by coming back as a whole.
    fn find_opening(&self) -> HashSet<(u64, bool)> {
        let Some(first) = self.pages.first() else { return HashSet::new() };
        let is_shared = |&(index, clause): &(usize, &Clause)| {
            let text = |page: &Page<'a>, clause: &Clause| &page.text[page.place(&clause.tokens)];
            self.pages.iter().all(|page| {
                page.clauses.get(index).is_some_and(|own| text(page, own) == text(first, clause))
            })
        };
        let shared = Vec::from_iter(
            first.clauses.iter().enumerate().take_while(is_shared).map(|(_, clause)| clause),
        );
        let mut prompts = (0..shared.len()).filter(|&index| shared[index].leads_in);
        let last_prompt = if self.varies { prompts.next_back() } else { prompts.next() };
        let worded = Vec::from_iter(
            shared
                .iter()
                .enumerate()
                .filter(|(_, clause)| first.words(clause.tokens.clone()).next().is_some()),
        );
        let starts_with_words = worded.first().is_some_and(|(index, _)| {
            *index <= 1 && first.tokens.iter().take(2).any(|token| !token.is_value())
        });
        let comes_back = |clause: &Clause| {
            self.varies
                && starts_with_words
                && !self.is_steady(clause)
                && self.counts(clause) == self.counts(worded[0].1)
        };
        let opening = worded
            .iter()
            .filter(|(index, clause)| Some(*index) <= last_prompt || comes_back(clause));
        opening.map(|(_, clause)| (clause.template, clause.leads_in)).collect()
    }
}

/// A word that was typed is a value, unless a run in which it was not typed has it in the same words.
fn find_typed_words(pages: &mut [Page]) {
    let contexts = |page: &Page, index: usize| {
        let ([before, after], word) = (page.neighbours(index), page.tokens[index].plain.as_str());
        let is_a_word = |neighbour: &str| !["", "0"].contains(&neighbour);
        let pairs = [
            is_a_word(before).then(|| hash_of([before, word, "*"])),
            is_a_word(after).then(|| hash_of(["*", word, after])),
        ];
        pairs.into_iter().flatten().chain([hash_of([before, word, after])])
    };
    let with_numbers =
        pages.iter().filter(|page| page.typed.iter().any(|token| token.class == Class::Number));
    let is_all_text = with_numbers.count() * 2 < pages.len();
    let (mut wording, mut typed) = (HashSet::new(), Vec::new());
    for (page_index, page) in pages.iter().enumerate() {
        let letters = page.input.to_ascii_lowercase();
        let input: HashSet<&str> = page.typed.iter().map(|token| token.plain.as_str()).collect();
        for (index, token) in page.tokens.iter().enumerate().filter(|(_, token)| !token.is_value())
        {
            // As in a count of each letter, or a comparison of two words.
            let is_a_typed_letter = token.plain.len() == 1
                && is_all_text
                && letters.contains(&token.plain.to_ascii_lowercase());
            if is_a_typed_letter || input.contains(token.plain.to_ascii_lowercase().as_str()) {
                typed.push((page_index, index));
            } else {
                wording.extend(contexts(page, index));
            }
        }
    }
    typed.retain(|&(page, index)| {
        !contexts(&pages[page], index).any(|context| wording.contains(&context))
    });
    for (page, index) in typed {
        let token = &mut pages[page].tokens[index];
        token.class = Class::Typed;
        token.plain.make_ascii_lowercase();
    }
}
