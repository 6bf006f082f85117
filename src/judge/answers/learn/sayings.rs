//! The clauses that only some of the reference's runs have, and that are no prompts.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::Lesson;
use crate::judge::answers::read::tokens::{Class, Token};
use crate::judge::answers::read::{Clause, Page, hash_of};
use crate::model::assignment::key::{Role, WordId};

/// With more different clauses than this, the later ones are not taken for verdicts.
const MOST_SAYINGS: usize = 200;
/// With so many lines of input, a run is a session of commands.
const SHORTEST_SESSION: usize = 4;
/// A prompt may be printed once for up to so many lines of input.
const MOST_LINES_A_PROMPT: usize = 3;

/// The clauses that have the same words.
#[derive(Default)]
pub struct Saying<'a> {
    pub words: Vec<&'a Token>,
    /// Each with the index of its page.
    pub clauses: Vec<(usize, &'a Clause)>,
    /// The templates of the clauses that come just before it.
    follows: HashSet<u64>,
    labels_an_answer: bool,
    is_pinned: bool,
    is_a_prompt: bool,
}

impl Saying<'_> {
    pub fn ids(&self) -> BTreeSet<WordId> {
        self.words.iter().map(|token| token.id()).collect()
    }
}

impl<'a> Lesson<'a> {
    pub(super) fn sayings(&self) -> Vec<Saying<'a>> {
        let mut all = self.changing_clauses();
        all.retain(|saying| {
            let is_wording = saying.is_a_prompt
                || self.program.is_in_each_equally(&saying.clauses)
                || self.comes_with_each_line(saying);
            saying.is_pinned || !is_wording
        });
        all.sort_by_key(|saying| (saying.clauses[0].0, saying.clauses[0].1.tokens.start));
        all.truncate(MOST_SAYINGS);
        // `Result: 4` says no more than its value. `Profit: 4` does, where `Loss: 4` can take its place.
        let labels = Vec::from_iter(
            all.iter().filter(|saying| saying.labels_an_answer && !self.is_a_singular(saying)),
        );
        let has_a_rival = |saying: &Saying| {
            let sharers = labels.iter().filter(|other| !other.follows.is_disjoint(&saying.follows));
            !self.is_a_singular(saying) && sharers.count() > 1
        };
        let adds_nothing = self.companions(&all);
        let tells = |(index, saying): (usize, &Saying)| {
            saying.is_pinned
                || if saying.labels_an_answer {
                    has_a_rival(saying)
                } else {
                    !adds_nothing.contains(&index)
                }
        };
        let telling = Vec::from_iter(all.iter().enumerate().map(tells));
        all.into_iter().zip(telling).filter_map(|(saying, tells)| tells.then_some(saying)).collect()
    }

    fn changing_clauses(&self) -> Vec<Saying<'a>> {
        let program = self.program;
        let mut sayings: BTreeMap<u64, Saying> = BTreeMap::new();
        // As the `x` of `2 x 2 x 3` is.
        let signs: HashSet<&str> =
            program.words_in_lists().into_iter().filter(|word| word.len() == 1).collect();
        for (index, page) in program.pages.iter().enumerate() {
            let earning = self.answers[index].iter().filter(|answer| answer.earns());
            let earning: HashSet<usize> =
                earning.flat_map(|answer| page.tokens_in(&answer.place)).collect();
            let mut previous = 0;
            for clause in &page.clauses {
                let free = clause
                    .tokens
                    .clone()
                    .filter(|&token| !self.taken[index][token])
                    .map(|token| &page.tokens[token]);
                let words =
                    Vec::from_iter(free.filter(|token| {
                        !token.is_value() && !signs.contains(token.plain.as_str())
                    }));
                if words.is_empty() {
                    continue;
                }
                // A text that was made from the input is no part of it.
                let is_whole = words.len() == page.words(clause.tokens.clone()).count();
                let template = if is_whole {
                    clause.template
                } else {
                    hash_of(Vec::from_iter(words.iter().map(|word| &word.plain)))
                };
                let follows = std::mem::replace(&mut previous, template);
                let has = |role| {
                    words.iter().any(|word| self.scopes[index].role(&word.place) == Some(role))
                };
                let is_fixed = match program.varies {
                    true => program.is_steady(clause) || program.is_opening(clause),
                    false => clause.leads_in || !earning.is_empty() || page.typed.is_empty(),
                };
                if !has(Role::Earns) && (is_fixed || has(Role::Free)) {
                    continue;
                }
                let leads_to_an_answer = clause.leads_in && earning.contains(&clause.tokens.end);
                let leads_to_a_value =
                    page.tokens.get(clause.tokens.end).is_some_and(Token::is_value);
                let saying = sayings.entry(template).or_default();
                saying.is_a_prompt |= clause.leads_in
                    && !leads_to_an_answer
                    && (!leads_to_a_value || program.is_everywhere(clause));
                saying.labels_an_answer |= leads_to_an_answer
                    || clause.tokens.clone().any(|token| earning.contains(&token));
                saying.is_pinned |= has(Role::Earns);
                saying.follows.insert(follows);
                saying.clauses.push((index, clause));
                if saying.words.is_empty() {
                    saying.words = words;
                }
            }
        }
        sayings.into_values().collect()
    }

    /// Of two clauses that always come together, the index of the one that adds nothing: the
    /// `Try again.` of `Bad age. Try again.`, or the `Sorry!` of `Sorry! Too late.`
    fn companions(&self, sayings: &[Saying]) -> HashSet<usize> {
        let places = |saying: &Saying, shift: usize| {
            let place = |&(page, clause): &(usize, &Clause)| {
                (page, self.program.pages[page].tokens[clause.tokens.start].clause + shift)
            };
            Vec::from_iter(saying.clauses.iter().map(place))
        };
        let plain = || sayings.iter().enumerate().filter(|(_, saying)| !saying.labels_an_answer);
        let by_places: HashMap<_, usize> =
            plain().map(|(index, saying)| (places(saying, 0), index)).collect();
        let of_two = plain().filter_map(|(first, saying)| {
            let second = *by_places.get(&places(saying, 1))?;
            let is_an_interjection = saying.words.len() == 1 && sayings[second].words.len() > 1;
            Some(if is_an_interjection { first } else { second })
        });
        of_two.collect()
    }

    /// A prompt need not end in a mark. It is printed once for each line of input, or for each few.
    fn comes_with_each_line(&self, saying: &Saying) -> bool {
        let (program, clause) = (self.program, saying.clauses[0].1);
        let keeps_step = |step: usize| {
            let rest = |(page, count): (&usize, &usize)| {
                program.pages[*page].input.lines().count().wrapping_sub(step * count)
            };
            BTreeSet::from_iter(program.counts(clause).iter().map(rest)).len() == 1
        };
        program.varies && program.is_everywhere(clause) && (1..=MOST_LINES_A_PROMPT).any(keeps_step)
    }

    /// As `There is 1 vowel` is. Its other words say nothing.
    fn is_a_singular(&self, saying: &Saying) -> bool {
        saying.clauses.iter().all(|(page, clause)| {
            let tokens = &self.program.pages[*page].tokens[clause.tokens.clone()];
            tokens.windows(2).any(|two| two[0].plain == "1" && two[1].class == Class::Word)
        })
    }

    /// Whether it is printed just as often as some command is typed, as `Added.` is.
    pub(super) fn confirms_a_command(&self, saying: &Saying) -> bool {
        let (pages, counts) = (&self.program.pages, self.program.counts(saying.clauses[0].1));
        let commands =
            |page: &Page<'a>| page.input.lines().filter_map(|line| line.split_whitespace().next());
        let is_its_command = |command: &str| {
            let typed =
                pages.iter().map(|page| commands(page).filter(|typed| *typed == command).count());
            typed.enumerate().all(|(page, count)| count == *counts.get(&page).unwrap_or(&0))
        };
        let lengths = BTreeSet::from_iter(pages.iter().map(|page| page.input.lines().count()));
        let is_a_session = lengths.len() > 1 && lengths.last() >= Some(&SHORTEST_SESSION);
        let candidates =
            BTreeSet::from_iter(commands(&pages[saying.clauses[0].0]).take(MOST_SAYINGS));
        is_a_session && counts.len() > 1 && candidates.into_iter().any(is_its_command)
    }
}
