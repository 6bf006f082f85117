//! Where a program's values come from, as far as its outputs for several inputs show.

use std::collections::{BTreeSet, HashMap};

use super::tokens::{Class, Token};
use super::words;
use super::{Asks, Clause, Page};
use crate::model::assignment::key::WordId;

/// So few lines of one shape are each a thing of their own. More are a list.
const MOST_SINGLE_LINES: usize = 3;
/// So many words are tried as the command that a line confirms.
const MOST_COMMANDS: usize = 4;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Origin {
    Computed,
    /// The same whatever the input, or the number of a row.
    Fixed,
    Echo,
    /// An echo of what followed a command: `Added: milk`. Only a student's output has these.
    Confirmation,
}

pub struct Survey {
    /// How often each page has each template.
    counts: HashMap<WordId, HashMap<usize, usize>>,
    pages: usize,
    /// For each page, for each of its runs.
    pub origins: Vec<Vec<Origin>>,
    pub is_list: Vec<Vec<bool>>,
}

/// The runs that stand in one place of one template, by page and index.
struct Slot<'a> {
    pages: &'a [Page<'a>],
    runs: Vec<(usize, usize)>,
}

impl Survey {
    pub fn of(pages: &[Page]) -> Self {
        let mut survey = Self {
            counts: HashMap::new(),
            pages: pages.len(),
            origins: pages.iter().map(|it| vec![Origin::Fixed; it.runs.len()]).collect(),
            is_list: pages.iter().map(|it| vec![false; it.runs.len()]).collect(),
        };
        for (index, page) in pages.iter().enumerate() {
            for clause in &page.clauses {
                *survey.counts.entry(clause.template).or_default().entry(index).or_default() += 1;
            }
        }
        for (template, slot) in survey.slots(pages) {
            let origin = slot.origin();
            let is_list = slot.values().any(|it| it.len() > 1)
                || survey.counts[&template].values().any(|&count| count > 1);
            for &(page, run) in &slot.runs {
                (survey.origins[page][run], survey.is_list[page][run]) = (origin, is_list);
            }
        }
        survey
    }

    /// The runs, by page and index, of words that look chosen but only confirm a command. Also
    /// whether any other words look chosen.
    pub fn confirmations(&self, pages: &[Page]) -> (Vec<(usize, usize)>, bool) {
        let looks_chosen = |slot: &Slot| self.has_typed_words(slot, Origin::Computed);
        let slots = self.slots(pages).into_iter().map(|it| it.1).filter(looks_chosen);
        let (own, others): (Vec<Slot>, Vec<Slot>) = slots.partition(Slot::confirms_a_command);
        (own.into_iter().flat_map(|it| it.runs).collect(), !others.is_empty())
    }

    /// For a program that has to choose words. If none look chosen, then those in lines that do not
    /// keep step with the input's are no echo: `Ann passed with 90`.
    pub fn find_selection(&mut self, pages: &[Page]) {
        let slots = self.slots(pages);
        let slots = || slots.iter().map(|it| &it.1);
        let lines: Vec<usize> = pages.iter().map(|it| it.input.lines().count()).collect();
        let echoes = slots().filter(|it| self.has_typed_words(it, Origin::Echo));
        let selections: Vec<&Slot> = echoes.filter(|it| !it.keeps_step_with(&lines)).collect();
        let has_results = slots().any(|it| self.has_typed_words(it, Origin::Computed));
        if let ([only], false) = (&selections[..], has_results) {
            only.runs.iter().for_each(|&(page, run)| self.origins[page][run] = Origin::Computed);
        }
    }

    fn has_typed_words(&self, slot: &Slot, origin: Origin) -> bool {
        let first = &slot.runs[0];
        self.origins[first.0][first.1] == origin && slot.tokens(first)[0].class == Class::Typed
    }

    fn slots<'a>(&self, pages: &'a [Page<'a>]) -> Vec<(WordId, Slot<'a>)> {
        let are_single: HashMap<WordId, bool> = (self.counts.iter())
            .map(|(&it, counts)| (it, self.is_steady(it) && counts[&0] <= MOST_SINGLE_LINES))
            .collect();
        let mut slots: HashMap<_, Vec<(usize, usize)>> = HashMap::new();
        for (index, page) in pages.iter().enumerate() {
            let mut seen: HashMap<WordId, usize> = HashMap::new();
            for clause in page.clauses.iter().filter(|it| it.asks != Asks::Yes) {
                let nth = seen.entry(clause.template).or_default();
                *nth += usize::from(are_single[&clause.template]);
                for (place, run) in clause.runs.clone().enumerate() {
                    slots.entry((clause.template, *nth, place)).or_default().push((index, run));
                }
            }
        }
        slots.into_iter().map(|((template, ..), runs)| (template, Slot { pages, runs })).collect()
    }

    pub fn pages_with(&self, template: WordId) -> BTreeSet<usize> {
        self.counts[&template].keys().copied().collect()
    }

    pub fn is_everywhere(&self, template: WordId) -> bool {
        self.counts[&template].len() == self.pages
    }

    /// Whether every page has it, and equally often.
    pub fn is_steady(&self, template: WordId) -> bool {
        let counts = &self.counts[&template];
        self.is_everywhere(template) && counts.values().all(|it| *it == counts[&0])
    }

    pub fn is_widespread(&self, template: WordId) -> bool {
        self.counts[&template].len() > 1 || self.pages == 1
    }
}

impl Slot<'_> {
    fn tokens(&self, &(page, run): &(usize, usize)) -> &[Token] {
        &self.pages[page].tokens[self.pages[page].runs[run].tokens.clone()]
    }

    fn values(&self) -> impl Iterator<Item = &[Token]> {
        self.runs.iter().map(|it| self.tokens(it))
    }

    fn origin(&self) -> Origin {
        let by_page: Vec<&[(usize, usize)]> = self.runs.chunk_by(|a, b| a.0 == b.0).collect();
        let (page, run, clause) = self.sample();
        let words = || page.tokens[clause.tokens.clone()].iter().filter(|it| !it.is_value());
        let has_words = words().next().is_some();
        let is_last = page.runs[run].tokens.end == clause.tokens.end;
        let leads_to_another = run + 1 < clause.runs.end;
        let is_repeated = self.runs.len() > by_page.len();
        let first = self.tokens(&self.runs[0]);
        let is_constant = self.values().all(|it| are_same(it, first));
        let is_echo = || match by_page[..] {
            // One for each line of input. With no words or values after it, it may be a selection.
            _ if is_repeated => {
                let is_subject = leads_to_another || (has_words && !is_last);
                by_page
                    .iter()
                    .all(|it| (is_subject || self.is_all_input(it)) && self.follows_the_input(it))
            }
            [only] => {
                let is_called_input = words().any(|it| words::is_aside(&it.plain));
                let is_subject = !is_last || page.typed.len() == 1 || is_called_input;
                let is_telling =
                    self.pages.len() > 1 || leads_to_another || page.typed.len() == first.len();
                (is_subject && is_telling && self.follows_the_input(only)) || self.is_spread_input()
            }
            _ => self.keeps_its_place(),
        };
        let states_a_limit = is_constant && words().any(|it| words::states_a_limit(&it.plain));
        let numbers_the_rows = || {
            (leads_to_another || clause.is_heading)
                && is_repeated
                && by_page.iter().all(|it| self.counts_up(it))
        };
        if is_constant && by_page.len() > 1 && (has_words || !is_repeated) {
            Origin::Fixed
        } else if is_echo() {
            Origin::Echo
        } else if states_a_limit || numbers_the_rows() {
            Origin::Fixed
        } else {
            Origin::Computed
        }
    }

    /// Whether it has a fixed number of runs, or one more for every so many `lines` of input.
    fn keeps_step_with(&self, lines: &[usize]) -> bool {
        let by_page = self.runs.chunk_by(|a, b| a.0 == b.0);
        let sizes: BTreeSet<[i64; 2]> =
            by_page.map(|it| [it.len() as i64, lines[it[0].0] as i64]).collect();
        let (Some([x0, y0]), Some([x1, y1])) = (sizes.first(), sizes.last()) else { return true };
        let is_in_line = |[x, y]: &[i64; 2]| (x - x0) * (y1 - y0) == (y - y0) * (x1 - x0);
        x0 == x1 || (y0 < y1 && sizes.iter().all(is_in_line))
    }

    /// Whether it shows, between prompts, what follows a word such as `add` each time that is typed.
    fn confirms_a_command(&self) -> bool {
        let shown = || self.runs.iter().map(|run| (run.0, &self.tokens(run)[0].plain));
        let is_confirmed = |command: &Token| {
            let pages = self.pages.iter().enumerate();
            let pairs = pages.flat_map(|(at, page)| page.typed.windows(2).map(move |it| (at, it)));
            let own = pairs.filter(|(_, it)| it[0].plain == command.plain);
            own.map(|(at, it)| (at, &it[1].plain)).eq(shown())
        };
        let first = &self.tokens(&self.runs[0])[0];
        let before_the_first = self.sample().0.typed.windows(2).filter(|it| it[1].repeats(first));
        let mut neighbours = self.runs.windows(2).filter(|it| it[0].0 == it[1].0).peekable();
        neighbours.peek().is_some()
            && neighbours.all(|it| self.has_a_prompt_between(it))
            && before_the_first.take(MOST_COMMANDS).any(|it| is_confirmed(&it[0]))
    }

    /// Between two runs of one page: a clause with no value that is not the second's heading.
    fn has_a_prompt_between(&self, runs: &[(usize, usize)]) -> bool {
        let page = &self.pages[runs[0].0];
        let [first, second] = [0, 1].map(|it| page.runs[runs[it].1].clause);
        let end = second - usize::from(!page.clauses[second].heading.is_empty());
        (first + 1..end).any(|it| page.clauses[it].runs.is_empty())
    }

    fn sample(&self) -> (&Page<'_>, usize, &Clause) {
        let (page, run) = (&self.pages[self.runs[0].0], self.runs[0].1);
        (page, run, &page.clauses[page.runs[run].clause])
    }

    /// Whether its clause holds just the input, among words: `5 is more than 3`.
    fn is_spread_input(&self) -> bool {
        let (page, _, clause) = self.sample();
        let values = page.tokens[clause.tokens.clone()].iter().filter(|it| it.is_value());
        clause.runs.len() > 1
            && values.clone().count() == page.typed.len()
            && values.zip(&page.typed).all(|(value, typed)| value.repeats(typed))
    }

    /// Whether it is always the same part of the input, counted from the start or the end.
    fn keeps_its_place(&self) -> bool {
        let holds = |offset: usize, from_end: bool| {
            self.runs.iter().all(|run| {
                let (typed, values) = (&self.pages[run.0].typed, self.tokens(run));
                let start = if from_end {
                    typed.len().checked_sub(offset + values.len())
                } else {
                    Some(offset)
                };
                start
                    .and_then(|it| typed.get(it..it + values.len()))
                    .is_some_and(|it| are_same(values, it))
            })
        };
        (0..16).any(|offset| holds(offset, false) || holds(offset, true))
    }

    /// In order, where a value may be shown again.
    fn follows_the_input(&self, runs: &[(usize, usize)]) -> bool {
        let mut typed = &self.pages[runs[0].0].typed[..];
        runs.iter().flat_map(|it| self.tokens(it)).all(|value| {
            let at = typed.iter().position(|it| value.repeats(it));
            at.map(|at| typed = &typed[at..]).is_some()
        })
    }

    /// But for its sizes before it, or an end mark after it.
    fn is_all_input(&self, runs: &[(usize, usize)]) -> bool {
        let page = &self.pages[runs[0].0];
        let clause = &page.clauses[page.runs[runs[0].1].clause];
        let is_labelled =
            !page.label_of(runs[0].1).is_empty() || page.numbers_a_row(clause.tokens.start);
        let count = runs.iter().flat_map(|it| self.tokens(it)).count();
        is_labelled && count + if count > 2 { 2 } else { 1 } >= page.typed.len()
    }

    /// A numbered list that is shown again starts again.
    fn counts_up(&self, runs: &[(usize, usize)]) -> bool {
        let page = &self.pages[runs[0].0];
        let is_from = |list: &[(usize, usize)], start: usize| {
            list.iter()
                .zip(start..)
                .all(|(run, nth)| matches!(self.tokens(run), [it] if it.plain == nth.to_string()))
        };
        let starts_again = |a: &(usize, usize), b: &(usize, usize)| {
            let number = page.runs[b.1].tokens.start;
            page.tokens[number].plain == "1"
                && page.numbers_a_row(number)
                && self.has_a_prompt_between(&[*a, *b])
        };
        is_from(runs, 0) || runs.chunk_by(|a, b| !starts_again(a, b)).all(|it| is_from(it, 1))
    }
}

fn are_same(values: &[Token], others: &[Token]) -> bool {
    values.len() == others.len() && values.iter().zip(others).all(|(a, b)| a.repeats(b))
}
