//! Points and feedback under fair scoring.

use crate::common::points::Points;
use crate::decide::{self, groups};
use crate::judge::answers::tests::{Exercise, labels, numbers, words};
use crate::judge::tests::Lab;
use crate::model::evaluation::{Answered, Evaluation, HintKind, Verdict};
use crate::model::observation::{Crash, End, Limit, Observation};
use crate::report::terminal::{self, Setting};

const ROWS: [&str; 4] = ["1|2|3", "2|4|5", "3|6|6", "7|14|14"];

fn doubling(config: &str) -> Exercise {
    Exercise::with(config, "Enter a number: Twice that is {x}.\n", "x half_right", &ROWS)
}

fn earned(evaluation: &Evaluation) -> Vec<f64> {
    evaluation.scorecard.lines.iter().map(|line| line.earned.unwrap().to_f64()).collect()
}

fn report(evaluation: Evaluation) -> String {
    let report = terminal::render(&decide::for_student(evaluation), &Setting::default());
    terminal::without_colour(&report).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn each_distinct_slip_costs_a_fifth_however_many_cases_show_it() {
    let programs = [
        ("Enter a number: Twice that is {x}.\n", 10.0),
        ("Enter a nubmer: Twice that is {x}.\n", 8.0),
        ("Enter a number: Twice that is {x}. \n", 8.0),
        ("Enter a number: Twice that is {x}.0.\n", 8.0),
        ("Number? Twice that is {x}.\n", 8.0),
        ("Enter a number: The double is {x}.\n", 8.0),
        ("Enter a number: Twice that is {x}.\nYou entered {in}\n", 8.0),
        ("Enter a nubmer: twice that is {x}.\n", 6.0),
        ("Hi!\nEnter a nubmer: twice that is {x}\n", 2.0),
        ("Hi!\nEnter a nubmer:  twice taht is {x}\nAll done\n", 0.0),
    ];
    for (program, left) in programs {
        let evaluation = doubling("").grade(program);
        assert_eq!(
            earned(&evaluation),
            [90.0, left],
            "{:?}",
            evaluation.scorecard.lines[1].reasons
        );
    }
}

#[test]
fn the_cases_share_the_answers_and_a_wrong_one_is_no_slip() {
    assert_eq!(
        earned(&doubling("").grade("Enter a number: Twice that is {half_right}.\n")),
        [45.0, 10.0]
    );
    let one_of_three = "Numbers: Minimum: {min}\nMaximum: {max}\nAverage: 99.00\n";
    assert_eq!(earned(&labels::range().grade(one_of_three)), [30.0, 10.0]);
    assert_eq!(
        earned(&labels::range().grade(&one_of_three.replace("Maximum", "Maximun"))),
        [30.0, 8.0]
    );
}

#[test]
fn presentation_counts_only_when_some_answer_is_right() {
    for program in
        ["", "Enter a number: Twice that is 0.\n", "Enter a number: Twice that is {in}.\n"]
    {
        assert_eq!(earned(&doubling("").grade(program)), [0.0, 0.0]);
    }
}

#[test]
fn either_can_be_a_line_over_some_cases_and_a_plain_line_goes_by_answers() {
    let exercise = doubling(
        "rubric = [{ id = 'small', points = 4, judge = 'answers', cases = ['c11', 'c12'] },
            { id = 'looks', points = 5, judge = 'presentation', cases = ['c13'] },
            { id = 'large', points = 3, cases = ['c12', 'c13'] },
            { id = 'all', points = 2 },
            { id = 'exact', points = 1, cases = ['c13'], compare = {} }]",
    );
    assert_eq!(
        earned(&exercise.grade("Enter a number: twice that is {half_right}.\n")),
        [2.0, 4.0, 3.0, 0.0, 0.0]
    );
}

#[test]
fn exact_scoring_keeps_its_grades_and_still_tells_the_answer() {
    let evaluation = Lab::doubling("").printing(&["N? twice 2\n", "N? twice 5\n"]);
    let answers: Vec<_> = evaluation.cases.iter().map(|it| it.answer).collect();
    assert_eq!(answers, [Some(Answered::Right), Some(Answered::Wrong), None]);
    assert_eq!(earned(&evaluation), [0.0]);
}

#[test]
fn the_student_hears_that_only_the_wording_differs() {
    let evaluation = doubling("").grade("Enter a nubmer: twice that is {x}.\n");
    assert!(evaluation.cases.iter().all(|it| it.verdict == Verdict::WrongOutput));
    assert!(
        report(evaluation)
            .starts_with("Your answers are right. Two things about the wording differ.")
    );
}

#[test]
fn a_wrong_answer_comes_before_the_wording() {
    let report = report(doubling("").grade("Number? Double: {half_right}\n"));
    assert!(report.starts_with("✗ c10: wrong answer"), "{report}");
    assert!(report.contains("In `Double: 3`, `3` should be `2`."), "{report}");
}

#[test]
fn an_unsure_student_is_told_the_words_and_one_decision_settles_those_who_print_alike() {
    let prime = words::prime();
    let mut evaluation = prime.grade("Enter a number: {yes}\n");
    assert_eq!(
        (earned(&evaluation), evaluation.scorecard.open_lines(true).count()),
        (vec![0.0, 0.0], 1)
    );
    assert!(report(evaluation.clone()).contains("To be sure, print `7 is prime.`"));
    let group = |program| groups::mistakes(&prime.grade(program)).remove(0).id;
    assert_eq!(group("Enter a number: {yes}\n"), group("Hi\nN? {yes}!\n"));
    assert_ne!(group("Enter a number: {yes}\n"), group("{bit}\n"));
    assert_eq!(evaluation.scorecard.lines[0].if_accepted, Some(Points::whole(90)));
    evaluation.scorecard.act("answers", crate::model::evaluation::Act::Set(Points::whole(90)), "");
    assert_eq!(
        (earned(&evaluation)[1] > 0.0, evaluation.scorecard.open_lines(true).count()),
        (true, 0)
    );
}

#[test]
fn the_same_answer_for_every_input_is_flagged() {
    let is_flagged = |evaluation: Evaluation| {
        evaluation.cases.iter().all(|it| it.hints.iter().any(|it| it.kind == HintKind::SameOutput))
    };
    assert!(is_flagged(numbers::sum().grade("The sum is 7\n")));
    assert!(is_flagged(words::prime().grade("Enter a number: {in} is prime.\n")));
    assert!(!is_flagged(numbers::sum().grade("The sum is {p}\n")));
}

#[test]
fn a_crash_after_the_answer_earns_half_and_an_endless_run_is_unsure() {
    let exercise = doubling("");
    let ending = |end: End| {
        let outputs = exercise.outputs("Enter a number: Twice that is {x}.\n");
        exercise
            .lab
            .seeing(outputs.iter().map(|it| Observation { end, ..Observation::of_output(it) }))
            .unwrap()
    };
    assert_eq!(earned(&ending(End::Crashed(Crash::Aborted))), [45.0, 0.0]);
    assert!(
        ending(End::Stopped(Limit::Cpu)).cases.iter().all(|it| it.answer == Some(Answered::Unsure))
    );
}

#[test]
fn nothing_of_a_hidden_case_reaches_the_student() {
    let rows = [
        "1|small|small",
        "2|small|small",
        "55|large|large",
        "7391|enormous|gigantic",
        "8264|huge|hueg!",
    ];
    let hidden = "case = [{ name = 'c13', hidden = true }, { name = 'c14', hidden = true }]";
    let exercise = Exercise::with(hidden, "{in} is {w}\n", "w own", &rows);
    let evaluation = decide::for_student(exercise.lab.printing(&[
        "7391 is gigantic",
        "8264 is HUGE",
        "1 is small",
        "2 is small",
        "55 is large",
    ]));
    assert_eq!(evaluation.cases[0].answer, Some(Answered::Unsure));
    let all = crate::report::json::render(&evaluation)
        + &crate::report::html::render(&evaluation)
        + &report(evaluation);
    assert!(all.contains("The answer in a hidden case is unsure. (case c13)"), "{all}");
    assert!(
        ["7391", "8264", "enormous", "gigantic", "huge", "HUGE"].iter().all(|it| !all.contains(it)),
        "{all}"
    );
}
