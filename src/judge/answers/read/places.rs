//! A place is where a program prints a value: it is known by the words around it.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use super::tokens::Class;
use super::{Page, Program};

/// A program's later places are taken together as one list. Each may be several columns.
const MOST_PLACES: usize = 40;
/// So much of a word that follows a number is the same whatever that number.
const STEM: usize = 4;

/// Values of one line with no word between them.
#[derive(Clone)]
pub struct Run {
    pub page: usize,
    pub tokens: Vec<usize>,
    /// Those of the whole run, of which `tokens` may be only some.
    pub whole: Range<usize>,
}

/// The runs that have the same words before them, and the same word after them.
pub struct Place {
    pub class: Class,
    neighbours: [Option<String>; 2],
    pub runs: Vec<Run>,
}

/// All that tells the runs of one place from those of another.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Setting {
    /// The words before it in its clause, the nearest first.
    before: Vec<String>,
    after: Option<String>,
    /// Without words before it: the template of the label, prompt or title that it comes under.
    heading: u64,
    part: Part,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Part {
    #[default]
    Plain,
    /// The 1 of `x1`.
    EndOfAName,
    /// The 2 of `2. milk`.
    ItemNumber,
    /// The 3 of `3: 9`, and of `3: 9 = 27`.
    Label,
    /// Their 9, and the 27.
    AfterAValue,
}

impl Page<'_> {
    /// Numbers and typed words that follow each other in a line, with no label's end between them.
    pub fn runs_of_values(&self) -> impl Iterator<Item = Range<usize>> {
        let goes_on = |index: usize| {
            let (last, next, gap) =
                (&self.tokens[index - 1], &self.tokens[index], self.gap_before(index));
            let ends_a_label = last.clause != next.clause && self.clauses[last.clause].leads_in;
            let is_an_arrow = gap.contains("->") || gap.contains("=>");
            let is_parted = (ends_a_label || gap.contains('=')) && !is_an_arrow;
            let has_an_item_number =
                self.is_an_item_number(index - 1) || self.is_an_item_number(index);
            next.is_value() && last.line == next.line && !is_parted && !has_an_item_number
        };
        let mut next = 0;
        std::iter::from_fn(move || {
            let start = (next..self.tokens.len()).find(|&index| self.tokens[index].is_value())?;
            next = (start + 1..self.tokens.len())
                .find(|&index| !goes_on(index))
                .unwrap_or(self.tokens.len());
            Some(start..next)
        })
    }

    /// Enough of a word to know it by, whatever its ending.
    fn stem(&self, index: usize) -> String {
        let word = &self.tokens[index].plain;
        let singular = word.strip_suffix('s').filter(|rest| rest.len() > 2).unwrap_or(word);
        let follows_a_number = index > 0 && self.tokens[index - 1].class == Class::Number;
        singular.chars().take(if follows_a_number { STEM } else { usize::MAX }).collect()
    }

    fn setting_of(&self, run: &Range<usize>, heading: u64, list_words: &HashSet<&str>) -> Setting {
        let (first, last) = (&self.tokens[run.start], &self.tokens[run.end - 1]);
        let (clause, last_clause) = (&self.clauses[first.clause], &self.clauses[last.clause]);
        let is_a_name = |index: &usize| {
            !self.tokens[*index].is_value()
                && !list_words.contains(self.tokens[*index].plain.as_str())
        };
        let before = Vec::from_iter(
            (clause.tokens.start..run.start)
                .rev()
                .take_while(is_a_name)
                .map(|index| self.stem(index)),
        );
        let after =
            Some(run.end).filter(|index| last_clause.tokens.contains(index)).filter(is_a_name);
        // A value at the end of a prompt or of a label, as in `Steps from 6:`, does not count.
        let follows_a_value = self.tokens[..run.start].last().is_some_and(|previous| {
            let ends_a_label =
                previous.clause != first.clause && self.has_words(&self.clauses[previous.clause]);
            previous.is_value() && previous.line == first.line && !ends_a_label
        });
        let parts = [
            (self.is_an_item_number(run.start), Part::ItemNumber),
            (!before.is_empty() && self.gap_before(run.start).is_empty(), Part::EndOfAName),
            (last_clause.leads_in && last_clause.tokens.end == run.end, Part::Label),
            (follows_a_value, Part::AfterAValue),
        ];
        let part =
            parts.into_iter().find_map(|(holds, part)| holds.then_some(part)).unwrap_or_default();
        Setting {
            heading: if before.is_empty() { heading } else { 0 },
            before,
            after: after.map(|index| self.stem(index)),
            part,
        }
    }
}

impl Setting {
    fn neighbours(&self) -> [Option<String>; 2] {
        let heading =
            (self.heading != 0 && self.part == Part::Plain).then(|| self.heading.to_string());
        let word = self.before.first().map(|word| {
            if self.part == Part::EndOfAName { format!("{word}#") } else { word.clone() }
        });
        [word.or(heading), self.after.clone()]
    }
}

impl Program<'_> {
    pub(super) fn places(&self, is_taken: impl Fn(usize, usize) -> bool) -> Vec<Place> {
        let list_words = self.words_in_lists();
        let (mut places, mut indexes) = (Vec::new(), HashMap::new());
        for (page_index, page) in self.pages.iter().enumerate() {
            let (headings, mut setting) = (self.headings(page), Setting::default());
            for run in page.runs_of_values() {
                let clause = page.tokens[run.start].clause;
                let earlier = &page.tokens[page.clauses[clause].tokens.start..run.start];
                let goes_on_a_list = matches!(earlier, [.., value, word] if value.is_value() && list_words.contains(word.plain.as_str()));
                if !goes_on_a_list {
                    setting = page.setting_of(&run, headings[clause], &list_words);
                }
                for class in [Class::Number, Class::Typed] {
                    let tokens = Vec::from_iter(run.clone().filter(|&index| {
                        page.tokens[index].class == class && !is_taken(page_index, index)
                    }));
                    if tokens.is_empty() {
                        continue;
                    }
                    let is_one_too_many = places.len() >= MOST_PLACES
                        && !indexes.contains_key(&(class, setting.clone()));
                    let setting =
                        if is_one_too_many { Setting::default() } else { setting.clone() };
                    let index = *indexes.entry((class, setting.clone())).or_insert(places.len());
                    if index == places.len() {
                        places.push(Place {
                            class,
                            neighbours: setting.neighbours(),
                            runs: Vec::new(),
                        });
                    }
                    places[index].runs.push(Run { page: page_index, tokens, whole: run.clone() });
                }
            }
        }
        merged(places)
    }

    /// For each clause, the template of the last label, prompt or title before it.
    fn headings(&self, page: &Page) -> Vec<u64> {
        let each = page.clauses.iter().scan(0, |heading, clause| {
            let is_a_title = self.is_steady(clause) && self.counts(clause)[&0] == 1;
            let next = if page.has_words(clause) && (clause.leads_in || is_a_title) {
                clause.template
            } else {
                *heading
            };
            Some(std::mem::replace(heading, next))
        });
        each.collect()
    }

    /// Words that stand among the numbers of a list and name nothing: the `Fizz` of `1 2 Fizz 4`,
    /// the `x` of `2 x 2 x 3`, and the `and` of `Al and Bo and Cy`.
    pub fn words_in_lists(&self) -> HashSet<&str> {
        let mut found = HashSet::new();
        for (page, clause) in
            self.pages.iter().flat_map(|page| page.clauses.iter().map(move |clause| (page, clause)))
        {
            let tokens = &page.tokens[clause.tokens.clone()];
            let is_number = |index: usize| tokens[index].class == Class::Number;
            let between = (2..tokens.len()).filter(|&index| {
                tokens[index - 2].is_value()
                    && tokens[index].class == tokens[index - 2].class
                    && !tokens[index - 1].is_value()
            });
            let between = Vec::from_iter(between.map(|index| tokens[index - 1].plain.as_str()));
            if between.len() > 1 && between.iter().all(|word| *word == between[0]) {
                found.insert(between[0]);
            }
            let words = page.words(clause.tokens.clone()).map(|token| token.plain.as_str());
            let distinct = BTreeSet::from_iter(words.clone());
            let has_bare_numbers =
                (1..tokens.len()).any(|index| is_number(index - 1) && is_number(index));
            if has_bare_numbers && distinct.len() * 2 <= words.count() {
                found.extend(distinct);
            }
        }
        found
    }
}

/// `is 1 vowel` and `are 3 vowels` are one place: they share a word, and no run has both.
fn merged(places: Vec<Place>) -> Vec<Place> {
    let mut merged: Vec<Place> = Vec::new();
    for place in places {
        let pages: HashSet<usize> = place.runs.iter().map(|run| run.page).collect();
        let is_the_same = |other: &&mut Place| {
            let shares_a_word = place
                .neighbours
                .iter()
                .zip(&other.neighbours)
                .any(|(own, theirs)| own.is_some() && own == theirs);
            other.class == place.class
                && shares_a_word
                && !other.runs.iter().any(|run| pages.contains(&run.page))
        };
        match merged.iter_mut().find(is_the_same) {
            Some(other) => {
                other.runs.extend(place.runs);
                other.runs.sort_by_key(|run| run.page);
            }
            None => merged.push(place),
        }
    }
    merged
}
