//! Finds which of the reference's messages a student's clauses say.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use super::{Findings, Marking};
use crate::judge::answers::doubtful_words::{
    are_opposite, has_an_opposite, is_a_denial, is_no_value,
};
use crate::judge::answers::learn::whole_messages;
use crate::judge::answers::read::Clause;
use crate::judge::answers::read::tokens::{Class, Token, are_akin, is_a_typo_of};
use crate::model::assignment::key::{Form, Role, WordId};

/// With more different clauses than this, the later ones are not read.
const MOST_PHRASES: usize = 500;
/// With so many words of its own, a clause may have one of ours by chance.
const FEWEST_IN_A_SENTENCE: usize = 3;

/// The student's clauses that have the same words.
pub struct Phrase<'a> {
    /// Each with the index of its page.
    pub clauses: Vec<(usize, &'a Clause)>,
    /// Respelt as ours, where they are a typo away.
    pub words: Vec<String>,
    /// The messages in it, each with the index of its first word.
    pub says: Vec<(usize, usize)>,
    /// Whether it is only supposed to say them, since it comes in their cases.
    pub is_supposed: bool,
    /// Whether it comes only in some cases, and is no prompt.
    changes: bool,
    /// Those that the reference does not have.
    own_words: BTreeSet<String>,
    has_a_word_of_a_message: bool,
}

/// What the reference's pages show of a message. One that only hidden cases have shows nothing.
#[derive(Default)]
pub struct Meaning<'a> {
    needed: Vec<&'a str>,
    sentence: Vec<String>,
    /// How often each page expects it.
    counts: HashMap<usize, usize>,
    pub pattern: String,
    pub is_optional: bool,
}

pub struct Phrases<'a> {
    marking: &'a Marking<'a>,
    pub meanings: Vec<Meaning<'a>>,
    pub all: Vec<Phrase<'a>>,
}

fn denies(words: &[String]) -> bool {
    words.iter().any(|word| is_a_denial(word))
}

impl<'a> Phrase<'a> {
    pub fn on(&self, page: usize) -> &[(usize, &'a Clause)] {
        let start = self.clauses.partition_point(|(other, _)| *other < page);
        &self.clauses[start..self.clauses.partition_point(|(other, _)| *other <= page)]
    }

    /// Whether it could be a verdict, and is none that we know.
    pub fn is_unread(&self) -> bool {
        self.changes
            && self.says.is_empty()
            && (!self.own_words.is_empty() || self.has_a_word_of_a_message)
    }

    pub fn has(&self, message: usize) -> bool {
        self.says.iter().any(|(said, _)| *said == message)
    }

    fn messages(&self) -> Vec<usize> {
        self.says.iter().map(|(message, _)| *message).collect()
    }
}

impl Meaning<'_> {
    /// On how many of these phrases' pages it is expected, and on how many it is not.
    fn agreement<'p>(&self, phrases: impl IntoIterator<Item = &'p Phrase<'p>>) -> (usize, usize) {
        let pages = BTreeSet::from_iter(
            phrases.into_iter().flat_map(|phrase| &phrase.clauses).map(|(page, _)| page),
        );
        let agreeing = pages.iter().filter(|page| self.counts.contains_key(page)).count();
        (agreeing, pages.len() - agreeing)
    }
}

impl<'a> Phrases<'a> {
    pub fn of(marking: &'a Marking<'a>, findings: &[Findings]) -> Self {
        let mut phrases = Self { marking, meanings: meanings(marking), all: Vec::new() };
        phrases.gather(&marking.taken_tokens(findings));
        phrases.keep_what_is_meant(findings.iter().any(|found| found.has_a_spare_result));
        (0..phrases.meanings.len()).for_each(|message| phrases.recognise_by_one_word(message));
        phrases.suppose();
        phrases
    }

    fn gather(&mut self, taken: &[Vec<bool>]) {
        let program = self.marking.printed;
        let sentences =
            self.meanings.iter().flat_map(|meaning| &meaning.sentence).map(|word| WordId::of(word));
        let needed: HashSet<WordId> =
            sentences.chain(self.marking.key.messages.iter().flatten().copied()).collect();
        let mut indexes: HashMap<_, usize> = HashMap::new();
        for (index, page) in program.pages.iter().enumerate() {
            // A word that was typed may be a verdict too, as `rock` is in `rock wins`.
            let is_expected = |token: &Token| {
                self.meanings.iter().any(|meaning| {
                    meaning.needed.contains(&token.plain.as_str())
                        && meaning.counts.contains_key(&index)
                })
            };
            let is_read = |&token: &usize| match page.tokens[token].class {
                Class::Word => !taken[index][token],
                Class::Typed => !taken[index][token] && is_expected(&page.tokens[token]),
                Class::Number => false,
            };
            for clause in page.clauses.iter().filter(|clause| !program.is_opening(clause)) {
                let words = Vec::from_iter(
                    clause
                        .tokens
                        .clone()
                        .filter(is_read)
                        .map(|token| page.tokens[token].plain.as_str()),
                );
                if let Some(&known) = indexes.get(&(words.clone(), clause.leads_in)) {
                    self.all[known].clauses.push((index, clause));
                } else if !words.is_empty() && self.all.len() < MOST_PHRASES {
                    indexes.insert((words.clone(), clause.leads_in), self.all.len());
                    let words = self.respelt(&words, words.len() == clause.tokens.len());
                    self.all.push(Phrase {
                        clauses: vec![(index, clause)],
                        says: self.messages_in(&words),
                        is_supposed: false,
                        changes: !clause.leads_in,
                        own_words: words
                            .iter()
                            .filter(|word| !self.marking.our_words.contains(&WordId::of(word)))
                            .cloned()
                            .collect(),
                        has_a_word_of_a_message: words
                            .iter()
                            .any(|word| needed.contains(&WordId::of(word))),
                        words,
                    });
                }
            }
        }
        self.all
            .iter_mut()
            .for_each(|phrase| phrase.changes &= !program.is_in_each_equally(&phrase.clauses));
    }

    /// A word that is not ours is taken for the one of ours that it is a typo of. A lost or a spare
    /// space is mended too.
    fn respelt(&self, words: &[&str], are_adjacent: bool) -> Vec<String> {
        let needed = BTreeSet::from_iter(
            self.meanings.iter().flat_map(|meaning| meaning.needed.iter().copied()),
        );
        let is_ours = |word: &str| self.marking.our_words.contains(&WordId::of(word));
        if are_adjacent && words.len() == 2 && needed.contains(words.concat().as_str()) {
            return vec![words.concat()];
        }
        let mend = |&word: &&str| {
            let mut halves = word.char_indices().skip(2).take(40).map(|(at, _)| word.split_at(at));
            // `invalid` is not `in` and `valid`.
            let are_two = |(start, end): &(&str, &str)| {
                end.len() > 1
                    && is_ours(start)
                    && is_ours(end)
                    && !["in", "un", "im", "de"].contains(start)
            };
            let mut near = needed.iter().filter(|ours| is_a_typo_of(word, ours));
            match (halves.find(are_two), near.next(), near.next()) {
                _ if is_ours(word) => vec![word.to_owned()],
                (Some((start, end)), ..) => vec![start.into(), end.into()],
                (None, Some(&ours), None) => vec![ours.into()],
                _ => vec![word.into()],
            }
        };
        words.iter().flat_map(mend).collect()
    }

    /// Those of which it has every needed word, and which it does not turn round.
    fn messages_in(&self, words: &[String]) -> Vec<(usize, usize)> {
        let messages = &self.marking.key.messages;
        let mut ids = Vec::from_iter(words.iter().map(|word| WordId::of(word)));
        // At the start of a sentence it is the article, and not the grade.
        if words.len() >= FEWEST_IN_A_SENTENCE && words[0] == "A" {
            ids[0] = WordId::of("a");
        }
        let is_turned_round = |message: usize| {
            let Meaning { needed, sentence, .. } = &self.meanings[message];
            let others = |words: &[String]| {
                Vec::from_iter(
                    words.iter().filter(|word| !needed.contains(&word.as_str())).cloned(),
                )
            };
            are_opposite(&others(words), &others(sentence))
        };
        let found = whole_messages(messages, |word| ids.contains(word));
        let may_deny = |&message: &usize| {
            self.meanings[message].needed.is_empty() || denies(&self.meanings[message].sentence)
        };
        if denies(words) && !found.iter().any(may_deny) {
            return Vec::new();
        }
        let mut says = Vec::new();
        for message in found.into_iter().filter(|&message| !is_turned_round(message)) {
            let places = (0..ids.len()).filter(|&index| messages[message].contains(&ids[index]));
            // A single word may be said several times.
            says.extend(
                places
                    .take(if messages[message].len() == 1 { usize::MAX } else { 1 })
                    .map(|index| (message, index)),
            );
        }
        says.sort_by_key(|(_, index)| *index);
        says
    }

    /// Our words may also stand in a title or a prompt, or beside a word that turns them round.
    fn keep_what_is_meant(&mut self, has_spare_results: bool) {
        let program = self.marking.printed;
        let agrees = |phrase: &Phrase, is_enough: fn((usize, usize)) -> bool| {
            phrase
                .says
                .iter()
                .all(|(message, _)| is_enough(self.meanings[*message].agreement([phrase])))
        };
        let changing = Vec::from_iter(self.all.iter().filter(|phrase| phrase.changes));
        let has_own_verdicts = has_spare_results
            || changing.iter().any(|phrase| phrase.says.is_empty() && !phrase.own_words.is_empty());
        let has_our_verdicts = changing.iter().any(|phrase| !phrase.says.is_empty());
        let is_meant = |phrase: &Phrase| {
            let clause = phrase.clauses[0].1;
            if phrase.changes {
                // `prime true` and `prime false` both have our word, and so may any long sentence.
                let twins = Vec::from_iter(
                    changing.iter().filter(|other| other.messages() == phrase.messages()),
                );
                let is_ever_right = |phrase: &Phrase| agrees(phrase, |(agreeing, _)| agreeing > 0);
                let is_plain = phrase.own_words.len() < FEWEST_IN_A_SENTENCE
                    && twins.iter().all(|twin| twin.own_words == phrase.own_words);
                is_plain || twins.iter().all(|twin| is_ever_right(twin))
            } else if clause.leads_in {
                let names_a_value = |(page, clause): &(usize, &Clause)| {
                    program.pages[*page].tokens.get(clause.tokens.end).is_some_and(Token::is_value)
                };
                let is_a_label =
                    !program.is_everywhere(clause) || phrase.clauses.iter().all(names_a_value);
                program.varies
                    && !program.is_steady(clause)
                    && is_a_label
                    && agrees(phrase, |(agreeing, others)| agreeing > others)
            } else {
                // It is printed whatever the input. That is a title, unless it can only be the verdict.
                let is_the_verdict =
                    !has_own_verdicts && (phrase.own_words.is_empty() || !has_our_verdicts);
                is_the_verdict || agrees(phrase, |(_, others)| others == 0)
            }
        };
        let meant = Vec::from_iter(
            self.all.iter().map(|phrase| phrase.says.is_empty() || is_meant(phrase)),
        );
        self.all
            .iter_mut()
            .zip(meant)
            .filter(|(_, is_meant)| !is_meant)
            .for_each(|(phrase, _)| phrase.says.clear());
    }

    /// One word of a message is enough where the program uses it in just the cases that expect it.
    fn recognise_by_one_word(&mut self, message: usize) {
        let meaning = &self.meanings[message];
        // `The` and `ein` tell nothing beside longer words. A single letter is a grade.
        let has_long_words = meaning.needed.iter().any(|word| word.len() > 3 && !is_a_denial(word));
        let is_telling = |word: &&&str| {
            !is_a_denial(word)
                && **word != "a"
                && !(has_long_words && (2..=3).contains(&word.len()))
        };
        let is_anothers =
            |word: &str| self.meanings.iter().any(|other| other.needed.contains(&word));
        for &word in meaning.needed.iter().filter(is_telling) {
            let has_it = |phrase: &&mut Phrase| {
                (phrase.changes || !self.marking.printed.is_everywhere(phrase.clauses[0].1))
                    && phrase.words.iter().any(|own| {
                        own == word
                            || (are_akin(own, word) && !is_anothers(own) && !has_an_opposite(word))
                    })
                    && denies(&phrase.words) == denies(&meaning.sentence)
                    && !are_opposite(&phrase.words, &meaning.sentence)
            };
            if self.all.iter().any(|phrase| phrase.has(message)) {
                return;
            }
            let users = Vec::from_iter(self.all.iter_mut().filter(has_it));
            let (agreeing, others) = meaning.agreement(users.iter().map(|phrase| &**phrase));
            let fits = |phrase: &&mut Phrase| {
                meaning.agreement([&**phrase]).0 > 0 && (phrase.says.is_empty() || others == 0)
            };
            if agreeing >= others && users.iter().all(fits) {
                users.into_iter().for_each(|phrase| phrase.says.push((message, 0)));
            }
        }
    }

    /// Takes each message that is never said to be meant by the unread phrase that fits its cases best.
    fn suppose(&mut self) {
        let mut fits = Vec::new();
        let required = Vec::from_iter(
            self.meanings.iter().enumerate().filter(|(_, meaning)| !meaning.is_optional),
        );
        for &(message, meaning) in required
            .iter()
            .filter(|(message, _)| !self.all.iter().any(|phrase| phrase.has(*message)))
        {
            for (index, phrase) in
                self.all.iter().enumerate().filter(|(_, phrase)| phrase.is_unread())
            {
                let shared: usize = meaning
                    .counts
                    .iter()
                    .map(|(page, count)| phrase.on(*page).len().min(*count))
                    .sum();
                let apart =
                    meaning.counts.values().sum::<usize>() + phrase.clauses.len() - 2 * shared;
                if shared > 0 && apart <= shared * 2 {
                    // A sentence says more than the `Yes` or the `Oops` beside it.
                    fits.push((
                        apart * 100 / shared,
                        Reverse(phrase.words.len() > 1),
                        index,
                        message,
                    ));
                }
            }
        }
        fits.sort_unstable();
        // The only message, beside values that are there, has no opposite to be mistaken for.
        let has_values = self
            .marking
            .answers
            .iter()
            .copied()
            .flatten()
            .any(|answer| answer.earns() && !answer.form.is_a_message());
        let is_alone = has_values && required.len() == 1 && self.marking.printed.varies;
        let mut supposed = HashSet::new();
        for (percent_apart, _, index, message) in fits {
            let phrase = &mut self.all[index];
            if phrase.says.is_empty() && supposed.insert(message) {
                let is_no_number = phrase.words.iter().any(|word| is_no_value(word));
                let is_opposite = !denies(&phrase.words)
                    && are_opposite(&phrase.words, &self.meanings[message].sentence);
                phrase.says.push((message, 0));
                phrase.is_supposed = !is_alone || percent_apart > 50 || is_no_number || is_opposite;
            }
        }
    }
}

fn meanings<'a>(marking: &Marking<'a>) -> Vec<Meaning<'a>> {
    let mut meanings = Vec::from_iter(marking.key.messages.iter().map(|_| Meaning::default()));
    for (index, (page, answers)) in marking.expected.pages.iter().zip(marking.answers).enumerate() {
        for answer in answers.iter().filter(|answer| answer.role != Role::Free) {
            let Form::Message(message) = answer.form else { continue };
            let (meaning, tokens) =
                (&mut meanings[message], &page.tokens[page.tokens_in(&answer.place)]);
            *meaning.counts.entry(index).or_default() += 1;
            if let Some(first) = tokens.first().filter(|_| meaning.needed.is_empty()) {
                let clause = &page.clauses[first.clause];
                let needed = tokens
                    .iter()
                    .filter(|token| marking.key.messages[message].contains(&token.id()));
                meaning.needed = needed.map(|token| token.plain.as_str()).collect();
                meaning.sentence =
                    page.words(clause.tokens.clone()).map(|token| token.plain.clone()).collect();
                meaning.pattern = super::wording::as_a_pattern(page, clause);
                meaning.is_optional = !answer.earns();
            }
        }
    }
    meanings
}
