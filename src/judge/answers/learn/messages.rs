//! Answers that are in words, such as `is not prime`. A message is the words that tell it from the others.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::Lesson;
use super::sayings::Saying;
use crate::judge::answers::doubtful_words::is_a_denial;
use crate::judge::answers::read::tokens::Token;
use crate::model::assignment::key::{Form, Role, WordId};

/// A denial adds no more words than this to what it denies: `not`, or `ne` and `pas`.
const MOST_DENYING_WORDS: usize = 2;

type Message = Vec<WordId>;

/// The sayings, with the words of each.
struct Vocabulary<'a> {
    sayings: &'a [Saying<'a>],
    words: Vec<BTreeSet<WordId>>,
    /// Words that every run has too.
    wording: HashSet<WordId>,
}

impl Lesson<'_> {
    pub(super) fn find_messages(&mut self) {
        let (program, sayings) = (self.program, self.sayings());
        let wording = program.pages.iter().take(1).flat_map(|page| {
            let fixed = page.clauses.iter().filter(|clause| {
                program.is_steady(clause) || (clause.leads_in && program.is_everywhere(clause))
            });
            fixed.flat_map(|clause| page.words(clause.tokens.clone())).map(Token::id)
        });
        let vocabulary = Vocabulary {
            sayings: &sayings,
            words: sayings.iter().map(Saying::ids).collect(),
            wording: wording.collect(),
        };
        self.messages = vocabulary.messages();
        for (saying, words) in sayings.iter().zip(&vocabulary.words) {
            let role = if self.confirms_a_command(saying) { Role::Repeats } else { Role::Earns };
            for message in whole_messages(&self.messages, |word| words.contains(word)) {
                self.add_message(saying, message, role);
            }
        }
    }

    /// From the first to the last of its words. A single word may be there several times.
    fn add_message(&mut self, saying: &Saying, message: usize, role: Role) {
        for &(index, clause) in &saying.clauses {
            let (page, needed) = (&self.program.pages[index], &self.messages[message]);
            let found = Vec::from_iter(
                page.words(clause.tokens.clone()).filter(|word| needed.contains(&word.id())),
            );
            for words in found.chunks(if needed.len() == 1 { 1 } else { usize::MAX }) {
                let place = words[0].place.start..words[words.len() - 1].place.end;
                self.add(index, place, Form::Message(message), role);
            }
        }
    }
}

/// The indexes of the messages that have all their words there, less those that are part of another:
/// `not prime` does not say `prime` too.
pub fn whole_messages(messages: &[Message], is_there: impl Fn(&WordId) -> bool) -> Vec<usize> {
    let found =
        Vec::from_iter((0..messages.len()).filter(|&index| messages[index].iter().all(&is_there)));
    let is_part_of = |part: &Message, whole: &Message| {
        part.len() < whole.len() && part.iter().all(|word| whole.contains(word))
    };
    let is_whole =
        |&part: &usize| !found.iter().any(|&whole| is_part_of(&messages[part], &messages[whole]));
    found.iter().copied().filter(is_whole).collect()
}

impl Vocabulary<'_> {
    fn messages(&self) -> Vec<Message> {
        let indexes = 0..self.sayings.len();
        let mut users: BTreeMap<WordId, Vec<usize>> = BTreeMap::new();
        for (index, words) in self.words.iter().enumerate() {
            words.iter().for_each(|word| users.entry(*word).or_default().push(index));
        }
        let denials = Vec::from_iter(
            indexes.clone().filter_map(|denial| Some((self.denied_by(denial)?, denial))),
        );
        let mut messages = Vec::new();
        for &(plain, denial) in &denials {
            let main = main_word(&self.sayings[plain], &self.sayings[denial]);
            messages.push(vec![main]);
            messages.push(
                (&self.words[denial] - &self.words[plain]).into_iter().chain([main]).collect(),
            );
        }
        for index in
            indexes.filter(|index| !denials.iter().any(|two| two.0 == *index || two.1 == *index))
        {
            let words = self.words[index].iter().copied();
            let own = Vec::from_iter(words.clone().filter(|word| users[word].len() == 1));
            if is_a_list(&self.sayings[index]) {
                messages.extend(words.map(|word| vec![word]));
            } else if !own.is_empty() {
                // The `day` of `Invalid day` says nothing by itself, if a prompt has it too.
                let is_all_wording = own.iter().all(|word| self.wording.contains(word));
                messages.push(if is_all_wording {
                    words.collect()
                } else {
                    self.telling(index, own)
                });
            } else {
                // `odd and positive` has no word of its own. The words that go together are each a message.
                let mut parts: BTreeMap<&[usize], Message> = BTreeMap::new();
                words
                    .filter(|word| users[word].len() < self.sayings.len())
                    .for_each(|word| parts.entry(&users[&word]).or_default().push(word));
                messages.extend(parts.into_values().map(|part| self.telling(index, part)));
            }
        }
        for words in &self.words {
            if whole_messages(&messages, |word| words.contains(word)).is_empty() {
                messages.push(words.iter().copied().collect());
            }
        }
        messages.iter_mut().for_each(|message| message.sort_unstable());
        Vec::from_iter(BTreeSet::from_iter(messages))
    }

    /// The saying to which this one only adds a word or two, as `is not prime` does to `is prime`.
    fn denied_by(&self, denial: usize) -> Option<usize> {
        let words = &self.words[denial];
        let is_within = |plain: &usize| {
            (1..=MOST_DENYING_WORDS).contains(&words.len().saturating_sub(self.words[*plain].len()))
                && self.words[*plain].is_subset(words)
        };
        let longest =
            (0..self.words.len()).filter(is_within).max_by_key(|&plain| self.words[plain].len());
        longest.filter(|_| !is_a_list(&self.sayings[denial]))
    }

    /// Of these words of a saying, those that a student's sentence has to have. Words of the prompts,
    /// and short ones such as `an`, are needed only if there are no others.
    fn telling(&self, saying: usize, mut words: Message) -> Message {
        let plain = |word: &WordId| {
            self.sayings[saying]
                .words
                .iter()
                .find(|token| token.id() == *word)
                .map_or("", |token| &token.plain)
        };
        let is_short = |word: &WordId| {
            plain(word) == "a"
                || plain(word).contains('\'')
                || (plain(word).is_ascii() && (2..=3).contains(&plain(word).len()))
        };
        let is_wording = |word: &WordId| self.wording.contains(word);
        for is_needless in [&is_wording as &dyn Fn(&WordId) -> bool, &is_short] {
            if words.iter().any(|word| !is_needless(word) && !is_a_denial(plain(word))) {
                words.retain(|word| !is_needless(word) || is_a_denial(plain(word)));
            }
        }
        words
    }
}

/// As `1 2 Fizz 4 Buzz Fizz` is.
fn is_a_list(saying: &Saying) -> bool {
    saying.ids().len() * 2 <= saying.words.len()
}

/// The word of `plain` that is nearest to where `denial` adds its own, and not too short to mean something.
fn main_word(plain: &Saying, denial: &Saying) -> WordId {
    let at = plain.words.iter().zip(&denial.words).take_while(|(a, b)| a.id() == b.id()).count();
    let (before, after) = plain.words.split_at(at);
    let mut nearest_first = after.iter().chain(before.iter().rev());
    let main = nearest_first.find(|word| word.plain.chars().count() > 3);
    main.unwrap_or(&plain.words[plain.words.len() - 1]).id()
}
