//! Reads several runs of one program side by side, which shows what in them is only wording.

mod claims;
mod extras;
mod faults;
pub mod numbers;
mod one_text;
mod order;
mod pairing;
mod reading;
mod respell;
pub mod row_numbers;
mod worded;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use self::extras::Shapes;
use self::pairing::Pairing;
use self::reading::Reading;
use super::page::messages::Finder;
use super::page::origins::{Origin, Survey};
use super::page::{self, Page, codes, derived, figures, words};
use super::{Attempt, Fault, FaultKind, Mark};
use crate::common::text::indent;
use crate::judge::compare::tokens::Leniency;
use crate::model::assignment::key::{Answer, Form, Key, Kind, Notation, Vocabulary, WordId};

type Attempts<'a> = &'a [(Attempt<'a>, &'a [Answer])];

/// What all of the runs show.
struct Program<'a> {
    vocabulary: &'a Vocabulary,
    pages: &'a [Page<'a>],
    survey: Survey,
    finder: Finder<'a>,
    /// The words of every case's answers and labels.
    known_words: HashSet<WordId>,
    own_words: HashSet<&'a str>,
    opening: HashSet<WordId>,
    frame: Option<codes::Frame<'a>>,
    /// Drawings that every run has.
    decorations: HashSet<&'a str>,
    /// Whether the cases differ in their answers at all, and in their answers in words.
    has_variety: bool,
    messages_vary: bool,
    starts_with_echo: bool,
    /// How many more spaces its prompt leaves before a figure than the reference's, if that shows.
    prompt_shift: Option<isize>,
}

/// `notation` is that of the program, which may not be the reference's.
pub fn mark(key: &Key, attempts: Attempts, mut notation: Notation) -> Vec<Mark> {
    let vocabulary = &key.vocabulary;
    let known_words = vocabulary.messages.iter().map(|it| &it.words).chain(&vocabulary.labels);
    let known_words: HashSet<WordId> = known_words.flatten().copied().collect();
    let outputs: Vec<&str> = attempts.iter().map(|it| it.0.output).collect();
    let is_one_list =
        attempts.iter().flat_map(|it| it.1).any(|it| it.is_in_list && it.kind() == Kind::Message);
    notation.words_in_lists |= is_one_list && page::tokens::notation(&outputs).words_in_lists;
    let (models, pages) = pages_of(attempts, vocabulary, notation, &known_words);
    let (mut survey, of_models) = (Survey::of(&pages), Survey::of(&models));
    if attempts.iter().flat_map(|it| it.1).any(|it| it.earns() && it.form == Form::Word) {
        if of_models.confirmations(&models).0.is_empty() {
            set_confirmations_apart(&mut survey, &pages, attempts);
        }
        survey.find_selection(&pages);
    }
    let mostly_echo = |pages: &[Page], survey: &Survey| {
        let echoing = pages
            .iter()
            .zip(&survey.origins)
            .filter(|(page, it)| claims::starts_with_echo(page, it));
        echoing.count() * 2 > pages.len()
    };
    let has_variety = models.iter().any(|it| it.text != models[0].text);
    let program = Program {
        vocabulary,
        pages: &pages,
        finder: Finder::new(&vocabulary.messages),
        own_words: derived::own_words(&pages),
        opening: page::opening(&pages),
        frame: (vocabulary.longest_code > 0).then(|| codes::Frame::of(&pages)),
        decorations: if has_variety { decorations(vocabulary, &pages) } else { HashSet::new() },
        messages_vary: attempts.iter().any(|it| !meanings(it.1).eq(meanings(attempts[0].1))),
        starts_with_echo: mostly_echo(&pages, &survey) && !mostly_echo(&models, &of_models),
        prompt_shift: prompt_shift(vocabulary, attempts, &pages),
        has_variety,
        known_words,
        survey,
    };
    let mut shapes = Vec::new();
    let mark = |(index, (attempt, answers)): (usize, &(Attempt, &[Answer]))| {
        let (model, leniency) = (&models[index], Leniency::of(&attempt.case.case.rules));
        let reading = Reading::new(&program, index, (model, &of_models), answers, leniency);
        let (mark, own_shapes) = Pairing::new(&reading, &reading.claims()).mark();
        shapes.push(own_shapes);
        match key.is_one_text && (!model.tokens.is_empty() || answers.is_empty()) {
            true => one_text::add_to(mark, answers.len(), model, &pages[index], leniency.tolerance),
            false => mark,
        }
    };
    let mut marks: Vec<Mark> = attempts.iter().enumerate().map(mark).collect();
    refuse_unasked_values(&mut marks, &shapes, attempts);
    refuse_inconsistent_words(&mut marks, attempts);
    refuse_silence(&mut marks, attempts, key.is_one_text);
    marks
}

/// The expected pages, and the printed ones.
fn pages_of<'a>(
    attempts: Attempts<'a>,
    vocabulary: &Vocabulary,
    notation: Notation,
    known_words: &HashSet<WordId>,
) -> (Vec<Page<'a>>, Vec<Page<'a>>) {
    let (mut models, mut pages) = (Vec::new(), Vec::new());
    for (Attempt { case, output }, answers) in attempts {
        let mut model =
            Page::new(&case.expected.output.text, &case.case.stimulus, vocabulary.notation);
        let codes = answers.iter().filter(|it| it.kind() == Kind::Code).map(|it| it.place.clone());
        model.forget(&codes.collect::<Vec<Range<usize>>>());
        let mut page = Page::new(output, &case.case.stimulus, notation);
        respell::respell(&mut page, &model, known_words);
        models.push(model);
        pages.push(page);
    }
    let reads: Vec<&[usize]> =
        attempts.iter().map(|it| &it.0.case.expected.output.input_positions[..]).collect();
    page::arrange(&mut models, &reads, vocabulary.notation);
    page::arrange(&mut pages, &vec![&[][..]; attempts.len()], notation);
    (models, pages)
}

fn decorations<'a>(vocabulary: &Vocabulary, pages: &'a [Page]) -> HashSet<&'a str> {
    let drawings = |page: &'a Page| -> HashSet<&'a str> {
        let rows = vocabulary.figure.map(|it| figures::rows_of(page, it)).unwrap_or_default();
        figures::blocks(page.text, &rows).map(|(drawing, _)| drawing).collect()
    };
    pages.iter().map(drawings).reduce(|all, next| &all & &next).unwrap_or_default()
}

/// A prompt's last space shifts the first row alike in every run, and a wrong indent does not.
fn prompt_shift(vocabulary: &Vocabulary, attempts: Attempts, pages: &[Page]) -> Option<isize> {
    let shift = |((attempt, answers), page): (&(Attempt, &[Answer]), &Page)| {
        let first = answers.iter().find(|it| it.kind() == Kind::Row)?;
        let wanted = attempt.case.expected.output.text.get(first.place.clone())?;
        let rows = figures::rows_of(page, vocabulary.figure?);
        let mut printed = rows.iter().map(|it| &page.text[it.place.clone()]);
        Some(
            indent(printed.find(|it| it.trim() == wanted.trim())?) as isize
                - indent(wanted) as isize,
        )
    };
    let shifts: Vec<isize> = attempts.iter().zip(pages).filter_map(shift).collect();
    (-1..=1).find(|own| shifts.iter().filter(|it| *it == own).count() * 2 > shifts.len())
}

/// One with a word of an answer's label is meant as that answer. So may one be where there is no
/// other list, since a filter can print as it reads.
fn set_confirmations_apart(survey: &mut Survey, pages: &[Page], attempts: Attempts) {
    let answers = attempts.iter().flat_map(|it| it.1).filter(|it| it.earns());
    let labels: HashSet<&WordId> = answers.flat_map(|it| &it.label).collect();
    let (runs, has_a_list) = survey.confirmations(pages);
    for (page, run) in runs {
        let label = pages[page].label_of(run);
        if !label.iter().any(|it| labels.contains(it)) && (has_a_list || words::says_added(label)) {
            survey.origins[page][run] = Origin::Confirmation;
        }
    }
}

fn meaning(form: Form) -> Option<(usize, bool)> {
    match form {
        Form::Message { index, is_denied } => Some((index, is_denied)),
        _ => None,
    }
}

fn meanings(answers: &[Answer]) -> impl Iterator<Item = (usize, bool)> {
    answers.iter().filter_map(|it| meaning(it.form))
}

fn refuse_unasked_values(marks: &mut [Mark], shapes: &[Shapes], attempts: Attempts) {
    let of_answers: HashSet<_> = shapes.iter().flat_map(|it| &it.of_answers).collect();
    for ((mark, own), (_, answers)) in marks.iter_mut().zip(shapes).zip(attempts) {
        if let Some((_, place)) = own.unasked.iter().find(|(shape, _)| of_answers.contains(shape)) {
            mark.faults.push(Fault {
                printed: Some(place.clone()),
                ..Fault::of_the_whole(FaultKind::OneTooMany)
            });
            mark.recount(Answer::earning(answers).count());
        }
    }
}

/// A student's own words for an answer must mean one answer, and be their only words for it.
fn refuse_inconsistent_words(marks: &mut [Mark], attempts: Attempts) {
    let mut uses: BTreeMap<String, BTreeMap<_, usize>> = BTreeMap::new();
    let mut said_our_way = BTreeSet::new();
    for (mark, (_, answers)) in marks.iter().zip(attempts) {
        said_our_way.extend(meanings(answers).filter(|_| mark.faults.is_empty()));
        for fault in &mark.faults {
            if let FaultKind::OwnWords(words) = &fault.kind {
                *uses
                    .entry(words.clone())
                    .or_default()
                    .entry(fault.form.and_then(meaning))
                    .or_default() += 1;
            }
        }
    }
    // Among our own words, wrongly used, an unknown one is another wrong answer.
    let misuses = |it: &Fault| it.kind == FaultKind::Differs && it.form.and_then(meaning).is_some();
    let misused = marks.iter().filter(|it| it.faults.iter().any(misuses)).count();
    let is_mostly_wrong = misused > marks.iter().filter(|it| it.faults.is_empty()).count();
    for (mark, (_, answers)) in marks.iter_mut().zip(attempts) {
        let mut is_changed = false;
        for fault in &mut mark.faults {
            let FaultKind::OwnWords(words) = &fault.kind else { continue };
            let (counts, own) = (&uses[words], fault.form.and_then(meaning));
            let mostly_means_another =
                counts.iter().any(|(other, &count)| *other != own && count >= counts[&own]);
            if is_mostly_wrong
                || mostly_means_another
                || own.is_some_and(|it| said_our_way.contains(&it))
            {
                (fault.kind, is_changed) = (FaultKind::Differs, true);
            }
        }
        if is_changed {
            mark.recount(Answer::earning(answers).count());
        }
    }
}

/// Where there is no answer to give, giving none is right only from a program that gives others.
fn refuse_silence(marks: &mut [Mark], attempts: Attempts, is_one_text: bool) {
    let asks_nothing = |answers: &[Answer]| !is_one_text && !answers.iter().any(Answer::earns);
    let mut others = marks.iter().zip(attempts).filter(|(_, it)| !asks_nothing(it.1)).peekable();
    let gives_others = others.peek().is_none() || others.any(|(it, _)| !it.said.is_empty());
    for (mark, (attempt, answers)) in marks.iter_mut().zip(attempts) {
        let is_silent = attempt.output.trim().is_empty()
            && !attempt.case.expected.output.text.trim().is_empty();
        if asks_nothing(answers)
            && mark.faults.is_empty()
            && (!gives_others || is_silent && attempts.len() == 1)
        {
            *mark = Mark::of(vec![Fault::of_the_whole(FaultKind::Missing)], 1);
        }
    }
}
