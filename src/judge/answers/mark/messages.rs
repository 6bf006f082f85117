//! Marks the verdicts in words. Our words in other cases are wrong. Other words in the same cases
//! are a question, since the opposite verdict would split the cases alike.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use super::align::align;
use super::phrases::Phrases;
use super::{Findings, Marking, wording};
use crate::judge::answers::{Doubt, FaultKind};
use crate::model::assignment::key::{Form, Role};
use crate::model::evaluation::Question;

/// A page is compared with so many others, to find the lines that only it has.
const MOST_OTHER_PAGES: usize = 20;

/// A message on a page, by its index in the key.
struct Said {
    message: usize,
    place: Range<usize>,
    line: usize,
    /// For words that are only supposed to mean it.
    question: Option<Question>,
}

fn messages_of(said: &[Said]) -> Vec<usize> {
    said.iter().map(|said| said.message).collect()
}

impl Marking<'_> {
    pub(super) fn mark_messages(&self, findings: &mut [Findings]) {
        if self.key.messages.is_empty() {
            return;
        }
        let phrases = Phrases::of(self, findings);
        let sure = phrases.all.iter().filter(|phrase| !phrase.is_supposed);
        let used: HashSet<usize> =
            sure.flat_map(|phrase| &phrase.says).map(|(message, _)| *message).collect();
        let expected = Vec::from_iter((0..findings.len()).map(|page| self.expected_messages(page)));
        let is_a_list =
            expected.iter().any(|said| BTreeSet::from_iter(messages_of(said)).len() < said.len());
        for (page, (found, mut wanted)) in findings.iter_mut().zip(expected).enumerate() {
            wanted.retain(|said| {
                !phrases.meanings[said.message].is_optional || used.contains(&said.message)
            });
            let mut printed = self.printed_messages(page, &phrases);
            found.places.extend(printed.iter().map(|said| said.place.clone()));
            // Saying it twice does no harm, and verdicts that are no list may come in any order.
            if !is_a_list {
                let turn =
                    |said: &Said| wanted.iter().position(|ours| ours.message == said.message);
                printed.sort_by_key(|said| (turn(said), said.message, said.question.is_some()));
                printed.dedup_by_key(|said| said.message);
            } else if printed.len() > wanted.len() {
                printed.dedup_by_key(|said| (said.message, said.line));
            }
            let unread = phrases
                .all
                .iter()
                .filter(|phrase| phrase.is_unread())
                .find_map(|phrase| phrase.on(page).first());
            let unread = unread.map(|(_, clause)| self.printed.pages[page].place(&clause.tokens));
            self.compare(page, [&wanted, &printed], unread, &used, found);
        }
    }

    /// `unread` is the place of words that could be a verdict. `used` are the messages that the
    /// program says in our words, in some case.
    fn compare(
        &self,
        page: usize,
        [wanted, printed]: [&[Said]; 2],
        unread: Option<Range<usize>>,
        used: &HashSet<usize>,
        found: &mut Findings,
    ) {
        let has_a_wrong_value = found.faults.iter().any(|fault| fault.is_certain());
        let has_a_question = printed.iter().any(|said| said.question.is_some());
        let may_say_it_otherwise = unread.is_some() || found.has_a_spare_result;
        let mut implied = std::collections::HashMap::new();
        for (ours, theirs) in align(&messages_of(wanted), &messages_of(printed)) {
            let (ours, theirs) =
                (ours.map(|index| &wanted[index]), theirs.map(|index| &printed[index]));
            let is_same = ours.map(|said| said.message) == theirs.map(|said| said.message);
            let kind = match (ours, theirs, theirs.and_then(|said| said.question.clone())) {
                (.., None) if is_same => continue,
                (.., Some(question)) if is_same => FaultKind::OwnWords(question),
                (.., Some(question)) => FaultKind::MisusedWords(question),
                (Some(_), Some(_), _) => FaultKind::Differs,
                // It may be the rest of the words that are in question.
                (None, ..) if has_a_question => FaultKind::Unsure(Doubt::Rival),
                (None, ..) => FaultKind::OneTooMany,
                (Some(ours), None, _) => {
                    let is_unsure = match (used.contains(&ours.message), has_a_wrong_value) {
                        (true, true) => false,
                        (true, false) | (false, true) => may_say_it_otherwise,
                        (false, false) => {
                            may_say_it_otherwise
                                || *implied
                                    .entry(ours.message)
                                    .or_insert_with(|| self.may_imply(page, ours))
                        }
                    };
                    if is_unsure { FaultKind::Unsure(Doubt::Words) } else { FaultKind::Missing }
                }
            };
            let form = Form::Message(ours.or(theirs).map_or(0, |said| said.message));
            let place = theirs.map(|said| &said.place).or(unread.as_ref());
            found.faults.push(self.fault(kind, page, ours.map(|said| &said.place), place, form));
        }
    }

    /// Whether a label, an empty list or a mark may stand for a message that is never said.
    fn may_imply(&self, page: usize, said: &Said) -> bool {
        let ours = &self.expected.pages[page];
        let clause = &ours.clauses[ours.tokens[ours.tokens_in(&said.place).start].clause];
        let mut beside = ours.tokens[clause.tokens.start..]
            .iter()
            .take(clause.tokens.len() + usize::from(clause.leads_in));
        let labels_a_value = beside.any(|token| {
            self.answer_at(page, token.place.start).is_some_and(|answer| answer.earns())
        });
        let values_on = |page: usize| {
            self.answers[page]
                .iter()
                .filter(|answer| answer.earns() && !answer.form.is_a_message())
                .count()
        };
        let counts = BTreeSet::from_iter((0..self.answers.len()).map(values_on));
        let is_an_empty_list = counts.len() > 2
            && counts.first() == Some(&values_on(page))
            && !self.printed.pages[page].tokens.is_empty();
        labels_a_value
            || is_an_empty_list
            || (self.is_reworded && self.has_a_line_just_for(said.message, page))
    }

    /// Whether the page has a line, values aside, that no case has which does not expect the message.
    fn has_a_line_just_for(&self, message: usize, page: usize) -> bool {
        let shapes = |page: usize| {
            let page = &self.printed.pages[page];
            let word = |index: usize| {
                page.tokens
                    .get(index)
                    .filter(|token| !token.is_value())
                    .map_or("", |token| &token.plain)
            };
            let shape = String::from_iter(
                (0..=page.tokens.len()).flat_map(|index| [page.gap_before(index), word(index)]),
            );
            HashSet::<String>::from_iter(
                shape.lines().map(|line| line.replace([' ', ',', '\t'], "")),
            )
        };
        let expects_it = |page: &usize| {
            self.answers[*page].iter().any(|answer| answer.form == Form::Message(message))
        };
        let others =
            (0..self.answers.len()).filter(|other| !expects_it(other)).take(MOST_OTHER_PAGES);
        others
            .fold(shapes(page), |own, other| &own - &shapes(other))
            .iter()
            .any(|shape| !shape.is_empty())
    }

    fn expected_messages(&self, page: usize) -> Vec<Said> {
        let ours = &self.expected.pages[page];
        let said = self.answers[page].iter().filter(|answer| answer.role != Role::Free).filter_map(
            |answer| {
                let Form::Message(message) = answer.form else { return None };
                let line = ours.tokens.get(ours.tokens_in(&answer.place).start)?.line;
                Some(Said { message, place: answer.place.clone(), line, question: None })
            },
        );
        said.collect()
    }

    fn printed_messages(&self, page: usize, phrases: &Phrases) -> Vec<Said> {
        let theirs = &self.printed.pages[page];
        let mut said = Vec::new();
        for phrase in phrases.all.iter().filter(|phrase| !phrase.says.is_empty()) {
            for (_, clause) in phrase.on(page) {
                let words = Vec::from_iter(theirs.words(clause.tokens.clone()));
                let ends = words.first().zip(words.last());
                let whole = ends.map_or(theirs.place(&clause.tokens), |(first, last)| {
                    first.place.start..last.place.end
                });
                let has_several = phrase.says.len() > 1 && words.len() == phrase.words.len();
                said.extend(phrase.says.iter().map(|&(message, nth)| Said {
                    message,
                    place: if has_several { words[nth].place.clone() } else { whole.clone() },
                    line: theirs.tokens[clause.tokens.start].line,
                    question: phrase.is_supposed.then(|| Question {
                        ours: phrases.meanings[message].pattern.clone(),
                        own: wording::as_a_pattern(theirs, clause),
                    }),
                }));
            }
        }
        said.sort_by_key(|said| said.place.start);
        said
    }
}
