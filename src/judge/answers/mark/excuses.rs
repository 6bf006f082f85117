//! The reasons for which values that do not agree may be the right ones all the same.

use std::collections::{BTreeSet, HashSet};

use super::pair::{Likeness, Pair, Step};
use super::pairing::{self, Choice};
use crate::judge::answers::Doubt;
use crate::judge::answers::read::tokens::Class;
use crate::judge::answers::read::{Cell, Page};
use crate::judge::numbers;
use crate::model::assignment::key::Form;

/// On a page with more values than this, no other grouping of their digits is looked for.
const MOST_REGROUPED: usize = 100;

impl<'a> Pair<'a> {
    /// For each page. `choices` are those of all the columns of this form.
    pub fn excuses(&self, choices: &[Choice]) -> Vec<Option<Doubt>> {
        let pages = 0..self.steps.len();
        let (sides, is_reworded) = (self.sides, self.marking.is_reworded);
        let right_pages = Vec::from_iter(
            pages.clone().filter(|&page| self.is_right_on(page) && !self.choice.own.is_empty()),
        );
        let is_mostly_right = right_pages.len() * 2 > pages.len();
        // The columns are shown to be the answers by their label, or by a case in which they are right.
        let longest_right =
            right_pages.iter().map(|&page| self.steps[page].len()).max().unwrap_or(0);
        let has_a_label = self.choice.each().any(|(wanted, own)| sides.have_one_label(wanted, own));
        let differs_only_in_order =
            !sides.has_our_labels(self.choice) && sides.distance(self.choice) == 0;
        let has_another_scale =
            self.form == Form::Number && self.has_another_scale(choices.len() > 1);
        let has_own_words =
            self.form == Form::Number && self.choice.own.is_empty() && self.has_changing_words();
        let excuse = |page: usize| {
            let is_proven = has_a_label || longest_right >= self.steps[page].len().clamp(1, 2);
            let is_elsewhere = is_reworded
                && (!is_proven || differs_only_in_order)
                && self.has_every_value(page, choices);
            let is_in_another_form = match self.form {
                Form::Number => {
                    has_another_scale
                        || (has_own_words && self.results_on(page, choices).is_empty())
                        || self.omits_zeros(page)
                        || (!is_mostly_right && self.regroups_digits(page))
                }
                Form::Text => {
                    let has_more_lines = self.faulty_on(page).any(|step| step.wanted.is_none());
                    (is_reworded || has_more_lines) && !is_mostly_right && self.has_the_pieces(page)
                }
                Form::Row => !is_proven && self.only_adds_a_border(page),
                Form::Bar => {
                    (is_reworded && self.choice.own.is_empty())
                        || (differs_only_in_order && self.has_own_words_on(page))
                }
                Form::Word | Form::Message(_) => false,
            };
            [(is_elsewhere, Doubt::Place), (is_in_another_form, Doubt::Form)]
                .into_iter()
                .find_map(|(holds, doubt)| holds.then_some(doubt))
        };
        pages.map(|page| (!self.is_right_on(page)).then(|| excuse(page)).flatten()).collect()
    }

    fn faulty_on(&self, page: usize) -> impl Iterator<Item = &Step<'a>> {
        self.steps[page].iter().filter(|step| step.likeness == Likeness::Other)
    }

    /// The codes of its own values, and of the results that answer nothing else.
    fn results_on(&self, page: usize, choices: &[Choice]) -> HashSet<usize> {
        let is_spare = |index: &usize| !choices.iter().any(|choice| choice.own.contains(index));
        let spare = (0..self.sides.own.len())
            .filter(is_spare)
            .filter(|&index| self.sides.own[index].column.origin.is_a_result());
        spare
            .chain(self.choice.own.iter().copied())
            .flat_map(|index| self.sides.own[index].on(page))
            .copied()
            .collect()
    }

    fn has_every_value(&self, page: usize, choices: &[Choice]) -> bool {
        let printed = self.results_on(page, choices);
        let wanted = pairing::in_order(&self.sides.wanted, &self.choice.wanted, page);
        let lacks_a_repeat =
            self.faulty_on(page).all(|step| step.own.is_none()) && !self.choice.own.is_empty();
        let is_there = wanted.iter().all(|(column, index)| printed.contains(&column.codes[*index]));
        is_there && !lacks_a_repeat && !self.sides.is_right_on(self.choice, page)
    }

    /// Beside other answers, `0 dimes` may go without saying.
    fn omits_zeros(&self, page: usize) -> bool {
        let is_zero = |cell: &Cell| cell.value.parse::<f64>() == Ok(0.0);
        let is_omitted = |step: &Step| step.own.is_none() && step.wanted.is_some_and(is_zero);
        let answers = self.marking.answers[page].iter().filter(|answer| answer.earns()).count();
        self.marking.is_reworded
            && self.faulty_on(page).all(is_omitted)
            && self.faulty_on(page).count() < answers
    }

    fn has_own_words_on(&self, page: usize) -> bool {
        let page = &self.marking.printed.pages[page];
        let bars =
            BTreeSet::from_iter(self.own().flat_map(|column| &column.cells).map(|cell| cell.line));
        let mut labels = page.words(0..page.tokens.len()).filter(|word| bars.contains(&word.line));
        labels.any(|word| !self.marking.our_words.contains(&word.id()))
    }

    /// Numbers may be given in words, as `True` is for 1.
    fn has_changing_words(&self) -> bool {
        let program = self.marking.printed;
        program.varies
            && program.pages.iter().any(|page| {
                let mut changing = page.clauses.iter().filter(|clause| {
                    !clause.leads_in && !program.is_steady(clause) && !program.is_opening(clause)
                });
                changing.any(|clause| {
                    page.words(clause.tokens.clone())
                        .any(|word| !self.marking.our_words.contains(&word.id()))
                })
            })
    }

    /// Whether every value is the expected one as a percentage, as a deduction, or before rounding.
    fn has_another_scale(&self, has_other_answers: bool) -> bool {
        let read = |step: &Step<'a>| {
            step.both()
                .and_then(|(wanted, own)| Some((wanted, own, own.value.parse::<f64>().ok()?)))
        };
        let Some(values) = self.steps.iter().flatten().map(read).collect::<Option<Vec<_>>>() else {
            return false;
        };
        let is_always = |factor: f64| {
            values.iter().all(|(wanted, _, printed)| {
                let half_a_place = 0.5 * 10_f64.powi(-numbers::decimals(&wanted.value)) + 1e-9;
                wanted
                    .value
                    .parse::<f64>()
                    .is_ok_and(|number| (printed * factor - number).abs() <= half_a_place)
            })
        };
        // The hyphen of `Tea-2.50` may be no sign.
        let follows_a_word = |own: &Cell| {
            self.marking.printed.pages[own.page].text[..own.place.start]
                .ends_with(char::is_alphabetic)
        };
        let has_hyphens = values.iter().all(|(_, own, _)| follows_a_word(own));
        let fractions: HashSet<u64> = values
            .iter()
            .map(|(.., printed)| (printed.fract().abs() * 1000.0).round() as u64)
            .collect();
        let factors = [
            (100.0, true),
            (0.01, true),
            (-1.0, has_other_answers || has_hyphens),
            (1.0, fractions.len() > 1),
        ];
        (self.marking.is_reworded || has_hyphens)
            && factors.into_iter().any(|(factor, is_likely)| is_likely && is_always(factor))
    }

    /// As `10.07` does for `10:07`, or `1 0 1` for `101`.
    fn regroups_digits(&self, page: usize) -> bool {
        let groups = |page: &Page| {
            let runs = page.runs_of_values().take(MOST_REGROUPED).map(|run| {
                let digits = page.text[page.place(&run)]
                    .replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "");
                (page.place(&run), digits, run.len())
            });
            Vec::from_iter(runs)
        };
        let (ours, theirs) =
            (groups(&self.marking.expected.pages[page]), groups(&self.marking.printed.pages[page]));
        let is_regrouped = |wanted: &Cell| {
            let group = ours.iter().find(|(place, ..)| place.contains(&wanted.place.start));
            group.is_some_and(|(_, digits, count)| {
                theirs.iter().any(|own| own.1 == *digits && own.2 != *count)
            })
        };
        let mut wanted = self.faulty_on(page).filter_map(|step| step.wanted).peekable();
        wanted.peek().is_some() && wanted.all(is_regrouped)
    }

    /// Whether the words of each expected text are all there in their order, with others around them.
    fn has_the_pieces(&self, page: usize) -> bool {
        let (ours, theirs) =
            (&self.marking.expected.pages[page], &self.marking.printed.pages[page]);
        let texts = self.steps[page].iter().filter_map(|step| step.wanted);
        let pieces =
            Vec::from_iter(texts.flat_map(|cell| &ours.tokens[ours.tokens_in(&cell.place)]));
        let mut printed = theirs.tokens.iter().map(|token| &theirs.text[token.place.clone()]);
        pieces.iter().any(|token| token.class != Class::Typed)
            && pieces.iter().all(|token| printed.any(|own| own == &ours.text[token.place.clone()]))
    }

    /// Whether its only fault is rows of characters that the figure does not have.
    fn only_adds_a_border(&self, page: usize) -> bool {
        let expected = String::from_iter(
            self.steps[page].iter().filter_map(|step| Some(step.wanted?.value.replace(' ', ""))),
        );
        let is_foreign = |cell: &Cell| !cell.value.contains(|c| expected.contains(c));
        self.faulty_on(page).all(|step| step.wanted.is_none() && step.own.is_some_and(is_foreign))
    }
}
