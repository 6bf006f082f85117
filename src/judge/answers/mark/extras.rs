//! Claims that no answer was paired with: harmless, one too many, or a rival to the answer.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::claims::{Claim, Says, Slot, Weight};
use super::pairing::{Fit, Pairing};
use super::reading::Wanted;
use crate::judge::answers::{Fault, FaultKind};
use crate::model::assignment::key::{Form, Kind, WordId};

/// An extra claim is held against so many answers.
const MOST_COMPARED: usize = 50;

/// A template, and a place in it.
type Shape = (WordId, Option<Slot>);

/// A value is one too many if other runs give their answer in its shape, and this one has none.
#[derive(Default)]
pub struct Shapes {
    pub of_answers: HashSet<Shape>,
    pub unasked: Vec<(Shape, Range<usize>)>,
}

/// What the paired claims have in common with the rest.
struct Extras<'a> {
    pairing: &'a Pairing<'a>,
    groups: HashSet<(Kind, usize)>,
    /// Of the numbers that were given as answers.
    slots: HashSet<Shape>,
    /// For the template of each paired claim: whether it is that of a list.
    templates: HashMap<(Kind, WordId), bool>,
    /// One pair of each kind and template.
    samples: Vec<(&'a Wanted<'a>, usize)>,
    /// How many unpaired claims each template has.
    unpaired: HashMap<WordId, usize>,
    /// The kinds of which the expected output has a list, and those of which it has any answer.
    listed: HashSet<Kind>,
    earning: HashSet<Kind>,
}

impl Pairing<'_> {
    pub(super) fn faults_of_extras(&self, pairs: &[Option<usize>]) -> (Vec<Fault>, Shapes) {
        let wanted = &self.reading.wanted;
        let mut extras = Extras {
            pairing: self,
            groups: HashSet::new(),
            slots: HashSet::new(),
            templates: HashMap::new(),
            samples: Vec::new(),
            unpaired: HashMap::new(),
            listed: wanted
                .iter()
                .filter(|it| it.answer.is_in_list)
                .map(|it| it.answer.kind())
                .collect(),
            earning: wanted
                .iter()
                .filter(|it| it.answer.earns())
                .map(|it| it.answer.kind())
                .collect(),
        };
        let paired = wanted.iter().zip(pairs).filter_map(|(it, index)| Some((it, (*index)?)));
        for (wanted, index) in paired.filter(|(it, _)| it.answer.earns()) {
            let claim = &self.claims[index];
            extras.groups.insert((claim.kind(), claim.group));
            extras
                .slots
                .extend((claim.kind() == Kind::Number).then_some((claim.template, claim.slot)));
            let is_new = extras
                .templates
                .insert((claim.kind(), claim.template), wanted.answer.is_in_list)
                .is_none();
            extras.samples.extend(
                (is_new && extras.samples.len() < MOST_COMPARED).then_some((wanted, index)),
            );
        }
        let used: HashSet<usize> = pairs.iter().flatten().copied().collect();
        let unused = self.claims.iter().enumerate().filter(|(it, _)| !used.contains(it));
        for (_, claim) in unused.clone().filter(|(_, it)| it.weight == Weight::Strong) {
            *extras.unpaired.entry(claim.template).or_default() += 1;
        }
        let (mut faults, mut unasked) = (Vec::new(), Vec::new());
        for (index, claim) in unused {
            let place = claim.place.clone();
            if let Some(kind) = extras.fault_of(index) {
                faults.push(Fault { printed: Some(place), ..Fault::of_the_whole(kind) });
            } else if claim.kind() == Kind::Number
                && claim.weight >= Weight::WeakResult
                && !extras.earning.contains(&Kind::Number)
            {
                unasked.push(((claim.template, claim.slot), place));
            }
        }
        (faults, Shapes { of_answers: extras.slots, unasked })
    }
}

impl Extras<'_> {
    fn answers(&self) -> impl Iterator<Item = &Wanted<'_>> {
        self.pairing.reading.wanted.iter().take(MOST_COMPARED * 2)
    }

    fn is_said_again(&self, claim: &Claim) -> bool {
        self.answers().any(|it| it.answer.earns() && self.pairing.is_same(it, claim))
    }

    fn was_typed(&self, claim: &Claim) -> bool {
        let (Says::Number(value) | Says::Word(value)) = &claim.says else { return false };
        self.pairing.reading.page.typed.iter().take(200).any(|it| it.plain == *value)
    }

    fn is_one_of_several(&self, claim: &Claim) -> bool {
        self.unpaired.get(&claim.template) > Some(&1)
    }

    fn fault_of(&self, index: usize) -> Option<FaultKind> {
        let (claim, program) = (&self.pairing.claims[index], self.pairing.reading.program);
        let in_list = self.templates.get(&(claim.kind(), claim.template)).copied();
        let is_beside_an_answer = self.groups.contains(&(claim.kind(), claim.group));
        let is_too_many = match claim.says {
            Says::OwnWords { .. } => false,
            Says::Message { index, is_denied, .. } => {
                self.is_another_message(claim, index, is_denied)
            }
            Says::Code => return self.fault_of_code(claim),
            _ if claim.weight != Weight::Aside && is_beside_an_answer => {
                let is_repeated = claim.kind() == Kind::Number && self.is_said_again(claim);
                in_list == Some(true) || !is_repeated || self.is_one_of_several(claim)
            }
            _ if claim.weight == Weight::WeakResult => return self.fault_of_copy(index, in_list),
            // The number of a row, where those numbers are the answers.
            Says::Number(_) if claim.weight == Weight::Weak => {
                in_list == Some(true) && self.slots.contains(&(claim.template, claim.slot))
            }
            _ if claim.weight != Weight::Strong => false,
            Says::Row { .. } => program.has_variety || in_list.is_none(),
            _ => return self.fault_of_value(index, in_list),
        };
        is_too_many.then_some(FaultKind::OneTooMany)
    }

    fn is_another_message(&self, claim: &Claim, index: usize, is_denied: bool) -> bool {
        if self.answers().any(|it| self.pairing.is_same(it, claim)) {
            return self.listed.contains(&Kind::Message);
        }
        let is_its_denial = |it: &Wanted| matches!(it.answer.form, Form::Message { index: own, .. } if own == index);
        let message = &self.pairing.reading.program.vocabulary.messages[index];
        message.is_expected[usize::from(is_denied)] || self.answers().any(is_its_denial)
    }

    /// A copy of the input, or a constant, is harmless unless it is called the answer.
    fn fault_of_copy(&self, index: usize, in_list: Option<bool>) -> Option<FaultKind> {
        let claim = &self.pairing.claims[index];
        let has_its_label = |(it, _): &(&Wanted, usize)| {
            it.answer.kind() == claim.kind() && it.answer.label == claim.label
        };
        match in_list {
            _ if claim.kind() == Kind::Text => None,
            Some(true) if self.pairing.reading.page.is_in_a_numbered_row(&claim.place) => {
                Some(FaultKind::OneTooMany)
            }
            // The answer itself was only one of several copies.
            Some(_) if claim.label.is_empty() => {
                let is_a_copy = |&(_, own): &(&Wanted, usize)| {
                    self.pairing.claims[own].weight != Weight::Strong
                };
                (self.samples.iter().all(is_a_copy) && !self.is_said_again(claim))
                    .then_some(FaultKind::OneTooMany)
            }
            None if claim.label.is_empty() => None,
            Some(true) => Some(FaultKind::OneTooMany),
            _ if self.is_said_again(claim) => None,
            Some(false) => Some(FaultKind::OneTooMany),
            None => self.samples.iter().any(has_its_label).then_some(FaultKind::Rival),
        }
    }

    fn fault_of_code(&self, claim: &Claim) -> Option<FaultKind> {
        let reading = self.pairing.reading;
        let length = reading.page.text[claim.place.clone()].chars().count();
        let could_be_one =
            claim.weight == Weight::Strong && length <= reading.program.vocabulary.longest_code;
        let has_other_answers = self.earning.iter().any(|&it| it != Kind::Code);
        match self.earning.contains(&Kind::Code) {
            _ if !could_be_one || has_other_answers => None,
            true if self.listed.contains(&Kind::Code) || self.is_one_of_several(claim) => {
                Some(FaultKind::OneTooMany)
            }
            true => (!self.is_said_again(claim)).then_some(FaultKind::Rival),
            false => Some(FaultKind::OneTooMany),
        }
    }

    /// `in_list` is given if an answer was found in a line of its shape.
    fn fault_of_value(&self, index: usize, in_list: Option<bool>) -> Option<FaultKind> {
        let (claim, program) = (&self.pairing.claims[index], self.pairing.reading.program);
        let (is_bare, was_typed) = (claim.label.is_empty(), self.was_typed(claim));
        // With one output to go by, an echo of the input cannot be told from a result.
        let may_be_an_echo = was_typed && !program.has_variety;
        let is_too_many = match in_list {
            Some(true) if may_be_an_echo && !is_bare => return None,
            Some(true) => true,
            _ if self.is_one_of_several(claim) && in_list.is_some() => true,
            _ if self.is_said_again(claim) || may_be_an_echo => return None,
            Some(false) if !is_bare && !self.shares_a_line(claim) => true,
            _ if is_bare => false,
            // It has the label of an answer that this case does not have.
            _ => {
                program.vocabulary.labels.contains(&claim.label)
                    && self.answers().all(|it| it.answer.label != claim.label)
            }
        };
        // Where the answer is a list of typed words, another such list could be it.
        let is_a_list = claim.kind() == Kind::Word && self.listed.contains(&Kind::Word) && !is_bare;
        let could_be_it = !was_typed || is_a_list;
        match is_too_many {
            true => Some(FaultKind::OneTooMany),
            false => (could_be_it && self.is_a_rival(index)).then_some(FaultKind::Rival),
        }
    }

    fn is_a_rival(&self, index: usize) -> bool {
        let (pairing, claim) = (self.pairing, &self.pairing.claims[index]);
        let is_named =
            |wanted: &Wanted, claim| matches!(pairing.fit(wanted, claim), Fit::Only | Fit::Shared);
        let before = &pairing.reading.page.text[..claim.place.start];
        let is_a_variable = before.trim_end_matches(' ').ends_with('=') && claim.label.len() == 1;
        let could_be_it = |&(wanted, own): &(&Wanted, usize)| {
            let are_unlabelled =
                pairing.claims[own].label.is_empty() && wanted.answer.label.is_empty();
            let is_plainly_given = are_unlabelled || is_named(wanted, own);
            match is_a_variable {
                true => pairing.fit(wanted, index) == Fit::Only,
                false => claim.label.is_empty() || !is_plainly_given || is_named(wanted, index),
            }
        };
        self.samples.iter().filter(|(it, _)| it.answer.kind() == claim.kind()).any(could_be_it)
    }

    fn shares_a_line(&self, claim: &Claim) -> bool {
        self.samples.iter().any(|&(_, own)| {
            let (a, b) = (self.pairing.claims[own].place.start, claim.place.start);
            !self.pairing.reading.page.text[a.min(b)..a.max(b)].contains('\n')
        })
    }
}
