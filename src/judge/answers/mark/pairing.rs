//! Chooses once, for all runs, which of the student's columns give which of the expected ones.

use std::collections::HashMap;
use std::ops::Range;

use crate::judge::answers::read::tokens::are_akin;
use crate::judge::answers::read::{Column, Origin};

/// Of a program's columns, so many are tried as answers.
pub const MOST_TRIED: usize = 200;

/// A column, with a number for each of its cells. On one page, equal values have equal numbers.
pub struct Coded<'a> {
    pub column: &'a Column,
    pub codes: Vec<usize>,
    /// For an expected column: whether it is an answer, and not only a repetition.
    pub earns: bool,
}

/// Expected columns, and the printed ones that give them, by their indexes.
#[derive(Clone, Default)]
pub struct Choice {
    pub wanted: Vec<usize>,
    pub own: Vec<usize>,
}

/// The columns of one form.
pub struct Sides<'a> {
    pub wanted: Vec<Coded<'a>>,
    pub own: Vec<Coded<'a>>,
    pub pages: usize,
}

/// Why two columns go together. The best reason comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    EqualAndNamed,
    EqualRepetition,
    Equal,
    Named,
    MostlyEqual,
}

impl Coded<'_> {
    fn indexes_on(&self, page: usize) -> Range<usize> {
        let start = self.column.cells.partition_point(|cell| cell.page < page);
        start..start + self.column.on(page).len()
    }

    pub fn on(&self, page: usize) -> &[usize] {
        &self.codes[self.indexes_on(page)]
    }

    fn label(&self) -> &[String] {
        &self.column.label.own
    }
}

impl Choice {
    /// Each expected column with each printed one.
    pub fn each(&self) -> impl Iterator<Item = (usize, usize)> {
        self.wanted.iter().flat_map(|&wanted| self.own.iter().map(move |&own| (wanted, own)))
    }
}

/// The cells that some columns have on a page, in the order of the text. Each is given by its
/// column and its index in that.
pub fn in_order<'s, 'a>(
    side: &'s [Coded<'a>],
    chosen: &[usize],
    page: usize,
) -> Vec<(&'s Coded<'a>, usize)> {
    let columns = chosen.iter().map(|&index| &side[index]);
    let mut cells = Vec::from_iter(
        columns.flat_map(|column| column.indexes_on(page).map(move |cell| (column, cell))),
    );
    cells.sort_by_key(|(column, cell)| column.column.cells[*cell].place.start);
    cells
}

fn has_word(words: &[String], word: &str) -> bool {
    words.iter().any(|other| are_akin(other, word))
}

impl Sides<'_> {
    pub fn choose(&self) -> Vec<Choice> {
        let mut choices = self.one_to_one();
        let wanted = (0..self.wanted.len())
            .filter(|index| !choices.iter().any(|choice| choice.wanted.contains(index)));
        let own = (0..self.own.len())
            .filter(|index| !choices.iter().any(|choice| choice.own.contains(index)));
        let (earning, repeated): (Vec<usize>, Vec<usize>) =
            wanted.partition(|&index| self.wanted[index].earns);
        if !earning.is_empty() {
            let own = Vec::from_iter(own.take(MOST_TRIED));
            choices.push(self.the_rest(earning, &repeated[..repeated.len().min(MOST_TRIED)], &own));
        }
        choices
    }

    pub fn is_right_on(&self, choice: &Choice, page: usize) -> bool {
        let codes = |side, chosen| {
            in_order(side, chosen, page).into_iter().map(|(column, cell)| column.codes[cell])
        };
        codes(&self.wanted, &choice.wanted).eq(codes(&self.own, &choice.own))
    }

    pub fn have_one_label(&self, wanted: usize, own: usize) -> bool {
        self.wanted[wanted].column.label.is_the_same_as(&self.own[own].column.label)
    }

    pub fn has_our_labels(&self, choice: &Choice) -> bool {
        let has_ours =
            |&own: &usize| choice.wanted.iter().any(|&wanted| self.have_one_label(wanted, own));
        !choice.own.is_empty() && choice.own.iter().all(has_ours)
    }

    /// Whether a label shows that the printed columns are the expected ones.
    pub fn is_named(&self, choice: &Choice) -> bool {
        choice
            .each()
            .any(|(wanted, own)| self.have_one_label(wanted, own) || self.is_named_as(own, wanted))
    }

    /// Whether the two have a word that no other result has, on either side.
    pub fn is_named_as(&self, own: usize, wanted: usize) -> bool {
        let is_elsewhere =
            |side: &[Coded], except: usize, counts: fn(&Coded) -> bool, word: &str| {
                let mut others = side
                    .iter()
                    .enumerate()
                    .take(MOST_TRIED)
                    .filter(|(index, other)| *index != except && counts(other));
                others.any(|(_, other)| has_word(other.label(), word))
            };
        self.wanted[wanted].column.label.around.iter().any(|word| {
            word.len() > 2
                && has_word(&self.own[own].column.label.around, word)
                && !is_elsewhere(&self.wanted, wanted, |other| other.earns, word)
                && !is_elsewhere(&self.own, own, |other| other.column.origin.is_a_result(), word)
        })
    }

    fn one_to_one(&self) -> Vec<Choice> {
        let mut candidates = Vec::new();
        for (wanted, ours) in self.wanted.iter().enumerate().take(MOST_TRIED) {
            // Of two that are as good, the later is the final word: an echo or a debug line comes first.
            let has_a_twin = self
                .wanted
                .iter()
                .take(MOST_TRIED)
                .filter(|other| other.earns && other.codes == ours.codes)
                .count()
                > 1;
            for (own, theirs) in self.own.iter().enumerate().take(MOST_TRIED) {
                let pages =
                    |column: &Column| Vec::from_iter(column.cells.iter().map(|cell| cell.page));
                if ours.codes.len() != theirs.codes.len()
                    || pages(ours.column) != pages(theirs.column)
                {
                    continue;
                }
                let unequal = ours.codes.iter().zip(&theirs.codes).filter(|(a, b)| a != b).count();
                let turn = if has_a_twin { own } else { usize::MAX - own };
                let fit = self.fit(wanted, own, unequal);
                candidates.extend(fit.map(|fit| {
                    (fit, !self.have_one_label(wanted, own), unequal, wanted, turn, own)
                }));
            }
        }
        candidates.sort_unstable();
        let mut choices: Vec<Choice> = Vec::new();
        for (.., wanted, _, own) in candidates {
            if !choices.iter().any(|choice| choice.wanted[0] == wanted || choice.own[0] == own) {
                choices.push(Choice { wanted: vec![wanted], own: vec![own] });
            }
        }
        // Values that no label tells apart are a list, and a list has its order.
        let is_a_crossed_list = |a: &Choice, b: &Choice| {
            self.wanted[a.wanted[0]].label() == self.wanted[b.wanted[0]].label()
                && self.own[a.own[0]].label() == self.own[b.own[0]].label()
                && self.are_crossed(a, b)
        };
        choices
            .iter()
            .filter(|choice| !choices.iter().any(|other| is_a_crossed_list(choice, other)))
            .cloned()
            .collect()
    }

    /// For columns with equally many values on each page, of which so many are `unequal`.
    fn fit(&self, wanted: usize, own: usize, unequal: usize) -> Option<Fit> {
        let has_its_label = self.have_one_label(wanted, own);
        if !self.wanted[wanted].earns {
            return (unequal == 0 && has_its_label).then_some(Fit::EqualRepetition);
        }
        let is_named = has_its_label || self.is_named_as(own, wanted);
        let fit = match (unequal, is_named) {
            (0, true) => Fit::EqualAndNamed,
            (0, false) => Fit::Equal,
            _ if !self.own[own].column.origin.is_a_result() => return None,
            (_, true) => Fit::Named,
            _ if unequal * 2 <= self.own[own].codes.len() => Fit::MostlyEqual,
            _ => return None,
        };
        let mut others = (0..self.wanted.len().min(MOST_TRIED)).filter(|&other| other != wanted);
        (has_its_label || !others.any(|other| self.is_given_as(own, other, wanted))).then_some(fit)
    }

    /// Whether the printed column has the very label of the `other` expected one, or has changed
    /// places with that one under their names.
    fn is_given_as(&self, own: usize, other: usize, wanted: usize) -> bool {
        let has_its_label = self.have_one_label(other, own)
            && self.wanted[other].label().iter().any(|word| word.len() > 2);
        let is_its_partner = |partner: usize| {
            partner != own
                && self.own[partner].codes == self.wanted[other].codes
                && self.is_named_as(partner, wanted)
        };
        has_its_label
            || (self.wanted[other].earns
                && self.is_named_as(own, other)
                && (0..self.own.len()).any(is_its_partner))
    }

    /// Whether the student gives the two in another order, on the first page that has both.
    pub fn are_crossed(&self, a: &Choice, b: &Choice) -> bool {
        // Whether the first comes first, and whether it is all there before the second starts.
        let order = |side: &[Coded], first: &[usize], second: &[usize], page: usize| {
            let cells = in_order(side, &[first, second].concat(), page);
            let mut turns =
                Vec::from_iter(cells.iter().map(|(column, _)| {
                    first.iter().any(|&index| std::ptr::eq(&side[index], *column))
                }));
            turns.dedup();
            (turns.len() > 1).then(|| (turns[0], turns.len() == 2))
        };
        let differs_on = |page| {
            Some(
                order(&self.wanted, &a.wanted, &b.wanted, page)?
                    != order(&self.own, &a.own, &b.own, page)?,
            )
        };
        a.wanted != b.wanted && (0..self.pages).find_map(differs_on) == Some(true)
    }

    /// The remaining answers are one sequence. It is given by the printed columns that together
    /// come closest to it.
    fn the_rest(&self, earning: Vec<usize>, repeated: &[usize], own: &[usize]) -> Choice {
        let is_like_ours = |&index: &usize| {
            let origin = self.own[index].column.origin;
            origin.is_a_result()
                || earning.iter().any(|&wanted| self.wanted[wanted].column.origin == origin)
        };
        let has_our_label =
            |&index: &usize| earning.iter().any(|&wanted| self.have_one_label(wanted, index));
        let results = Vec::from_iter(own.iter().copied().filter(is_like_ours));
        let labelled = results.iter().copied().filter(has_our_label).collect();
        let choice = self.grown(Choice { wanted: earning, own: labelled }, &[], &results);

        // What the reference only repeats may stand among the student's answers, and the other way
        // round. One case that this makes right could be chance.
        let wider = self.grown(choice.clone(), repeated, own);
        let [before, after] = [&choice, &wider]
            .map(|choice| (0..self.pages).filter(|&page| self.is_right_on(choice, page)).count());
        if after > before && (after == self.pages || (after > before + 1 && !choice.own.is_empty()))
        {
            return wider;
        }
        let stand_ins = self.stand_ins(&choice, own);
        let with_more = Choice { own: [&choice.own[..], &stand_ins].concat(), ..choice.clone() };
        // A menu's `3 = balance` has the label of the balance, and is none.
        let are_constants =
            stand_ins.iter().all(|&index| self.own[index].column.origin == Origin::Constant);
        let is_further = self.distance(&with_more) > self.distance(&choice);
        if are_constants && is_further && !choice.own.is_empty() { choice } else { with_more }
    }

    /// A faulty program may give a constant or its input for an answer. Only its label shows that,
    /// or that there is nothing else.
    fn stand_ins(&self, choice: &Choice, own: &[usize]) -> Vec<usize> {
        let count = |side: &[Coded], chosen: &[usize]| {
            chosen.iter().map(|&index| side[index].codes.len()).sum::<usize>()
        };
        if count(&self.own, &choice.own) >= count(&self.wanted, &choice.wanted) {
            return Vec::new();
        }
        let free = Vec::from_iter(own.iter().copied().filter(|index| !choice.own.contains(index)));
        let those = |test: &dyn Fn(usize) -> bool| {
            Vec::from_iter(free.iter().copied().filter(|index| test(*index)))
        };
        let labelled =
            those(&|index| choice.wanted.iter().any(|&wanted| self.have_one_label(wanted, index)));
        // The 6 of `Divisors of 6:` is part of a label.
        let is_one_thing = free.iter().all(|&index| {
            self.own[index].label() == self.own[free[0]].label()
                && !self.own[index].column.label.is_part_of_one
        });
        let is_named = |index: usize| {
            self.own[index].label().iter().any(|word| {
                word.len() > 3
                    && choice
                        .wanted
                        .iter()
                        .any(|&wanted| has_word(self.wanted[wanted].label(), word))
            })
        };
        if !labelled.is_empty() {
            labelled
        } else if is_one_thing
            && choice.own.is_empty()
            && (free.len() == 1 || free.iter().all(|&index| is_named(index)))
        {
            free
        } else {
            those(&|index| {
                self.own[index].column.origin == Origin::Constant
                    && is_named(index)
                    && !self.is_named(choice)
            })
        }
    }

    /// Adds the column that helps most, of either side, until none does.
    fn grown(&self, mut choice: Choice, wanted: &[usize], own: &[usize]) -> Choice {
        let mut balance = Balance::of(self, &choice);
        loop {
            let more_own = own
                .iter()
                .rev()
                .filter(|index| !choice.own.contains(index))
                .map(|&index| (index, -1));
            let more_wanted = wanted
                .iter()
                .filter(|index| !choice.wanted.contains(index))
                .map(|&index| (index, 1));
            let column = |index: usize, sign: isize| {
                if sign > 0 { &self.wanted[index] } else { &self.own[index] }
            };
            let mut distance_with = |(index, sign): (usize, isize)| {
                balance.add(column(index, sign), sign);
                let distance = balance.distance();
                balance.add(column(index, sign), -sign);
                (distance, index, sign)
            };
            let best = more_own
                .chain(more_wanted)
                .map(&mut distance_with)
                .min_by_key(|(distance, ..)| *distance);
            let Some((_, index, sign)) =
                best.filter(|(distance, ..)| *distance < balance.distance())
            else {
                return choice;
            };
            balance.add(column(index, sign), sign);
            if sign > 0 { &mut choice.wanted } else { &mut choice.own }.push(index);
        }
    }

    pub fn distance(&self, choice: &Choice) -> usize {
        Balance::of(self, choice).distance()
    }
}

/// How far the printed values are from the expected ones, whatever their order.
struct Balance {
    /// By page and code: how many more are expected than printed.
    counts: HashMap<(usize, usize), isize>,
    /// For each page, how many are missing and how many are too many.
    totals: Vec<[isize; 2]>,
}

impl Balance {
    fn of(sides: &Sides, choice: &Choice) -> Self {
        let mut balance = Self { counts: HashMap::new(), totals: vec![[0; 2]; sides.pages] };
        choice.wanted.iter().for_each(|&index| balance.add(&sides.wanted[index], 1));
        choice.own.iter().for_each(|&index| balance.add(&sides.own[index], -1));
        balance
    }

    /// `sign` is 1 for values that are expected, and -1 for those that are printed.
    fn add(&mut self, column: &Coded, sign: isize) {
        for (cell, &code) in column.column.cells.iter().zip(&column.codes) {
            let count = self.counts.entry((cell.page, code)).or_default();
            let [missing, surplus] = &mut self.totals[cell.page];
            *missing += (*count + sign).max(0) - (*count).max(0);
            *surplus += (-*count - sign).max(0) - (-*count).max(0);
            *count += sign;
        }
    }

    /// A wrong value is closer than none.
    fn distance(&self) -> usize {
        let on_a_page = |&[missing, surplus]: &[isize; 2]| {
            3 * missing.abs_diff(surplus) + 2 * missing.min(surplus).unsigned_abs()
        };
        self.totals.iter().map(on_a_page).sum()
    }
}
