//! Students, grouped by the mistake they made.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use crate::common::digest::Digest;
use crate::model::class::Mistake;
use crate::model::evaluation::{
    Answered, CaseResult, Evaluation, Hint, HintKind, Question, Verdict,
};

const PREFIX: &str = "group-";
/// An id is the prefix, then so many digits for the cause, then some for what was printed.
const CAUSE_DIGITS: usize = 5;
const DETAIL_DIGITS: usize = 3;
const MOST_LATER_MISTAKES: usize = 20;

pub struct Group<'a> {
    /// As the first of its students made it, and that student's place in the class.
    pub mistake: &'a Mistake,
    pub example: usize,
    pub students: Vec<usize>,
    /// Other mistakes that just these students made.
    pub also: Vec<&'a str>,
}

pub fn is_id(name: &str) -> bool {
    name.strip_prefix(PREFIX).is_some_and(|digits| digits.len() == CAUSE_DIGITS + DETAIL_DIGITS)
}

pub(super) fn id_of(cause: &str, detail: &str) -> String {
    let [cause, detail] = [cause, detail].map(|text| Digest::default().with(text).hex());
    format!("{PREFIX}{}{}", &cause[..CAUSE_DIGITS], &detail[..DETAIL_DIGITS])
}

pub fn mistakes(evaluation: &Evaluation) -> Vec<Mistake> {
    let (mut found, mut later) = (Vec::new(), Vec::new());
    let mut causes = BTreeSet::new();
    // A cause that shows again, in a later case, is the same mistake with other numbers.
    let mut first_cases = BTreeMap::new();
    let has_failed = |(_, case): &(usize, &CaseResult)| {
        !matches!(case.verdict, Verdict::Pass | Verdict::NotRun)
            || case.hints.iter().any(|it| it.kind == HintKind::Memory)
    };
    for (index, case) in evaluation.cases.iter().enumerate().filter(has_failed) {
        let summary = match case.verdict {
            Verdict::BuildError => "The program does not build.".into(),
            verdict => format!("The case failed: {}.", verdict.in_words()),
        };
        let plain = [Hint::new(HintKind::named(case.verdict.name()), summary)];
        let hints = if case.hints.is_empty() { &plain[..] } else { &case.hints };
        for hint in hints.iter().filter(|hint| causes.insert(hint.cause.clone())) {
            first_cases.entry(hint.cause.clone()).or_insert(index);
            let mut mistake = mistake(hint, case.fair_answer(), index);
            if hint.kind == HintKind::UnsureAnswer && !evaluation.questions.is_empty() {
                mistake.summary = Question::in_words(&evaluation.questions);
            }
            found.push(mistake);
        }
        for hint in &case.later_mistakes {
            let answer =
                case.fair_answer().map(|it| if hint.derails { it } else { Answered::Right });
            if *first_cases.entry(hint.cause.clone()).or_insert(index) == index {
                later.push(Mistake { released_id: None, ..mistake(hint, answer, index) });
            }
        }
    }
    let mut ids: BTreeSet<String> = found.iter().map(|it| it.id.clone()).collect();
    found
        .extend(later.into_iter().filter(|it| ids.insert(it.id.clone())).take(MOST_LATER_MISTAKES));
    found
}

fn mistake(hint: &Hint, answer: Option<Answered>, case: usize) -> Mistake {
    // Two wrong formulas have one cause, but are two mistakes.
    let is_a_value = hint.derails
        && matches!(
            hint.kind,
            HintKind::WrongNumber | HintKind::DifferentText | HintKind::WrongAnswer
        );
    let detail = hint.detail.as_ref().filter(|_| is_a_value);
    let answer = answer.filter(|_| hint.kind != HintKind::Memory);
    // A slip beside a right answer is not the same mistake as a wrong answer of its kind.
    let wording = if answer == Some(Answered::Right) { " wording" } else { "" };
    Mistake {
        id: id_of(&format!("{}{wording}", json!(hint.cause)), &json!(detail).to_string()),
        released_id: Some(super::released_ids::of(&hint.cause, detail)),
        summary: hint.message.clone(),
        answer: answer.map(|answer| match answer {
            Answered::Unsure if hint.kind != HintKind::UnsureAnswer => Answered::Right,
            answer => answer,
        }),
        case,
    }
}

/// Of the groups that unchanged code `was_in`, those that it stays in under their old ids: an
/// added case changes what a mistake first prints, and so its id.
pub fn carried<'a>(was_in: impl Iterator<Item = &'a String>, now: &[Mistake]) -> Vec<String> {
    let cause = |id: &str| id.get(..PREFIX.len() + CAUSE_DIGITS).map(str::to_owned);
    let stays = |id: &&String| {
        let mut ids = now.iter().flat_map(Mistake::ids);
        !now.iter().any(|it| it.is_named(id)) && ids.any(|own| cause(own) == cause(id))
    };
    was_in.filter(stays).cloned().collect()
}

/// Largest first. Mistakes that the very same students made are one group.
pub fn gather<'a>(students: impl Iterator<Item = &'a [Mistake]>) -> Vec<Group<'a>> {
    let mut members: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    let mut examples = BTreeMap::new();
    for (student, mistakes) in students.enumerate() {
        for (position, mistake) in mistakes.iter().enumerate() {
            members.entry(&mistake.id).or_default().push(student);
            if mistake.released_id.is_some() {
                examples.entry(mistake.id.as_str()).or_insert((student, position, mistake));
            }
        }
    }
    let group = |(id, (example, position, mistake))| {
        let mut students = members.remove(id).unwrap_or_default();
        students.dedup();
        (Group { mistake, example, students, also: Vec::new() }, position)
    };
    let mut all: Vec<(Group, usize)> = examples.into_iter().map(group).collect();
    all.sort_by(|(a, a_position), (b, b_position)| {
        let by_size = b.students.len().cmp(&a.students.len()).then(a.students.cmp(&b.students));
        let rest = |it: &Group, position| (it.mistake.answer, it.example, position);
        by_size.then(rest(a, a_position).cmp(&rest(b, b_position)))
    });
    let mut sorted: Vec<Group> = Vec::new();
    for (group, _) in all {
        let is_alike = |last: &&mut Group| {
            last.students == group.students && last.mistake.answer == group.mistake.answer
        };
        match sorted.last_mut().filter(is_alike) {
            Some(last) => last.also.push(&group.mistake.summary),
            None => sorted.push(group),
        }
    }
    sorted
}
