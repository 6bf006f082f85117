mod model;

use std::sync::Arc;

use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::common::points::Points;
use crate::judge::tests::Lab;
use crate::model::class::{Class, Entry, Lateness, Lms, Run, Settings, Work};
use crate::model::decision::{Decision, Deduction, Ruling, Subject, Topic, Who};

const RUBRIC: &str =
    "[[rubric]]\nid = 'x'\npoints = 9\nper_case = true\n[[rubric]]\nid = 'y'\npoints = 6";

/// Ann has 15 of 15. Bob and Cy miss the same case, and have 6.
fn marks() -> Marks {
    let lab = Lab::doubling(RUBRIC);
    let entry = |(id, last): (&str, &str)| {
        let evaluation = lab.printing(&["N? Twice 2\n", "N? Twice 4\n", last]);
        let run = Run {
            evaluation: String::new(),
            program: Vec::new(),
            folder: String::new(),
            builds: true,
            mistakes: groups::mistakes(&evaluation),
            card: evaluation.scorecard,
            passed: Vec::new(),
            lost_for_wording: Vec::new(),
            unsure: None,
            questions: Vec::new(),
        };
        Entry {
            id: id.into(),
            name: id.into(),
            late: Lateness::Unknown,
            team: None,
            earlier_attempts: 0,
            problem: None,
            has_uploads: true,
            upload_fault: None,
            row: None,
            returns: Vec::new(),
            work: Work { digest: "code".into(), ..Work::default() },
            run: Ok(run),
            earlier_groups: Vec::new(),
            groups_left: Vec::new(),
        }
    };
    let students = [("ann", "N? Twice 6\n"), ("bob", "N? Twice 7\n"), ("cy", "N? Twice 7\n")];
    let class = Class {
        version: 1,
        assignment: "lab".into(),
        assignment_hash: String::new(),
        blank: lab.printing(&[]),
        descriptions: Vec::new(),
        settings: Settings {
            assignment_path: None,
            secrets: Vec::new(),
            comment_markers: Default::default(),
            style: true,
            due: None,
            calendar: Default::default(),
            gradebook: None,
        },
        lms: Lms::Plain,
        students: students.map(entry).into(),
        strays: Vec::new(),
        absent: Vec::new(),
        notes: Vec::new(),
    };
    Marks::new(Arc::new(class), Log::default())
}

fn store(marks: &mut Marks, grader: &str, drafts: Vec<Decision>) {
    let at = format!("{:04}", marks.log().all().len());
    let stored = |(index, draft)| Decision {
        id: format!("{grader}{at}.{index}"),
        by: grader.into(),
        at: at.clone(),
        ..draft
    };
    marks.add(drafts.into_iter().enumerate().map(stored).collect::<Vec<_>>());
}

fn decide(marks: &mut Marks, grader: &str, proposal: &Proposal) {
    let asked = Proposals {
        proposals: vec![proposal.clone()],
        seen: usize::MAX,
        source: Some("code".into()),
    };
    // A comment whose deduction is not there is refused, which changes nothing.
    let drafts = marks.drafts(&asked).unwrap_or_default();
    store(marks, grader, drafts);
}

fn set(student: &str, points: i64) -> Proposal {
    let ruling = Some(Ruling::Points { points: Points::whole(points), comment: String::new() });
    Proposal {
        saves_wording: false,
        subject: Subject::of_student(student, Topic::Points { line: "y".into() }),
        ruling,
    }
}

fn totals(marks: &Marks) -> Vec<Option<Points>> {
    marks.everyone().iter().map(|it| it.total()).collect()
}

/// All that a student would be told.
fn told(marks: &Marks) -> String {
    let accounts =
        |it: &Graded| Vec::from_iter(it.outcome.card.lines.iter().map(|line| line.account()));
    json!(Vec::from_iter(marks.everyone().iter().map(|it| (it.total(), accounts(it))))).to_string()
}

fn proposals() -> impl Strategy<Value = Vec<Proposal>> {
    let group = marks().graded(1).mistakes()[0].id.clone();
    let one = (0..6, 0..3_usize, 0..=6_i64, any::<bool>()).prop_map(
        move |(kind, student, number, is_x)| {
            let (line, id) = (if is_x { "x" } else { "y" }.to_owned(), format!("d{}", student % 2));
            let (student, points) = (["ann", "bob", "cy"][student], Points::whole(number));
            let change = Topic::Change { line: line.clone(), label: String::new() };
            let by = Some(Ruling::Points {
                points: Points::whole(2 * number - 6),
                comment: String::new(),
            });
            let (subject, ruling) = match kind {
                0 => return set(student, number),
                1 => (set(student, 0).subject, None),
                2 => (Subject::of_student(student, change), by),
                3 => (Subject { who: Who::Group(group.clone()), about: change }, by),
                4 => {
                    let deduction = Deduction { text: "no".into(), line, points };
                    (Subject::of_class(Topic::Deduction { id }), Some(Ruling::Deduction(deduction)))
                }
                _ => {
                    let about =
                        Topic::Comment { deduction: id, file: "a".into(), line: number as usize };
                    (Subject::of_student(student, about), Some(Ruling::At { quote: String::new() }))
                }
            };
            Proposal { saves_wording: false, subject, ruling }
        },
    );
    prop::collection::vec(one, 0..12)
}

fn after(grader: &str, proposals: &[Proposal]) -> Marks {
    let mut marks = marks();
    proposals.iter().for_each(|it| decide(&mut marks, grader, it));
    marks
}

#[test]
fn two_graders_who_disagree_withhold_the_grade_until_one_side_is_chosen() {
    let whole = |all: [Option<i64>; 3]| Vec::from(all.map(|it| it.map(Points::whole)));
    let mut merged = after("a", &[set("bob", 2), set("cy", 3)]);
    merged.add(after("b", &[set("bob", 5), set("cy", 3)]).log().all().to_vec());
    assert_eq!(totals(&merged), whole([Some(15), None, Some(9)]));
    decide(&mut merged, "a", &set("bob", 5));
    assert_eq!(totals(&merged), whole([Some(15), Some(11), Some(9)]));
}

#[test]
fn rewording_a_hint_moves_nobody_to_another_group() {
    let mut evaluation = Lab::doubling("").printing(&["N? Twice 3", "N? Twice’4", "N? Half 6"]);
    let ids = |evaluation: &Evaluation| {
        let mistakes = groups::mistakes(evaluation).into_iter();
        mistakes.map(|it| (it.id, it.released_id)).collect::<Vec<_>>()
    };
    let before = ids(&evaluation);
    for hint in evaluation.cases.iter_mut().flat_map(|case| &mut case.hints) {
        hint.message = "In other words: something else.".into();
    }
    assert_eq!((before.len(), ids(&evaluation)), (2, before));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, ..crate::common::seeded() })]

    #[test]
    fn decisions_give_the_same_marks_in_any_order_and_however_often_they_are_merged(ours in proposals(), theirs in proposals()) {
        let [ours, theirs] = [("a", ours), ("b", theirs)].map(|(by, it)| after(by, &it).log().all().to_vec());
        let (mut forwards, mut backwards) = (marks(), Log::default());
        for decision in [&ours[..], &theirs, &ours].concat() {
            forwards.add([decision]);
        }
        backwards.extend([ours, theirs].concat().into_iter().rev());
        prop_assert_eq!(told(&forwards), told(&Marks::new(forwards.class.clone(), backwards)));
    }

    #[test]
    fn each_undo_brings_back_what_was_before(proposals in proposals()) {
        let (mut marks, mut earlier, mut strokes) = (marks(), Vec::new(), Vec::new());
        for proposal in &proposals {
            let (before, known) = (told(&marks), marks.log().all().len());
            decide(&mut marks, "a", proposal);
            strokes.push(marks.log().all()[known..].iter().map(|decision| decision.id.clone()).collect());
            earlier.extend((marks.log().all().len() > known).then_some(before));
        }
        while let Some(before) = earlier.pop() {
            let drafts = marks.log().undo_last(&strokes).unwrap();
            store(&mut marks, "a", drafts);
            prop_assert_eq!(told(&marks), before);
        }
        prop_assert!(marks.log().undo_last(&strokes).is_err());
    }

    #[test]
    fn every_point_is_accounted_for(proposals in proposals()) {
        let marks = after("a", &proposals);
        for student in marks.everyone() {
            let lines = &student.outcome.card.lines;
            for line in lines {
                let changes: Points = line.steps.iter().map(|it| it.change).sum();
                let earned = line.possible + line.machine_change() + changes;
                prop_assert!(line.earned == Some(earned) && (Points::ZERO..=line.possible).contains(&earned));
            }
            prop_assert_eq!(student.total(), lines.iter().map(|it| it.earned).sum());
        }
    }
}

#[test]
fn rewording_a_rows_comment_changes_no_total() {
    let row = |comment: &str| {
        let (student, line) =
            ("ann".to_owned(), set("ann", 0).subject.about.line().unwrap().into());
        let row = overrides::Override {
            accepts: None,
            row: 2,
            student,
            line,
            points: Points::whole(2),
            is_change: true,
            comment: comment.into(),
        };
        row.unchecked("o.csv", Who::Student("ann".into()))
    };
    let mut marks = marks();
    let give = |marks: &mut Marks, comment| {
        let source = marks.class.students[0].work.digest.clone();
        let import =
            overrides::import(marks.log(), &[row(comment)], true, |_| Some(source.clone()));
        store(marks, "ines", import.drafts);
    };
    give(&mut marks, "first words");
    decide(&mut marks, "ines", &set("ann", 5));
    let before = totals(&marks);
    for comment in ["other words", "other words", "third words"] {
        give(&mut marks, comment);
        assert_eq!(totals(&marks), before, "{comment}");
    }
}
