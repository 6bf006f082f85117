//! Right and wrong each need evidence, and a person's ruling supplies what is lacking.

use super::{Exercise, words};
use crate::judge::tests::Lab;
use crate::model::evaluation::{Evaluation, Question};

fn points(evaluation: &Evaluation) -> f64 {
    evaluation.scorecard.score.earned.to_f64()
}

const PRIMES: [&str; 5] = [
    "7||yes|yes|True",
    "8|not |no|no|False",
    "2||yes|yes|True",
    "15|not |no|no|False",
    "1|not |no|yes|False",
];

fn primes(config: &str) -> Exercise {
    Exercise::with(config, "Number: {in} is {not}prime\n", "not own faulty flag", &PRIMES)
}

#[test]
fn own_words_are_one_question_whose_ruling_decides_each_case() {
    let question = |own: &str, ours: &str| Question { own: own.into(), ours: ours.into() };
    let asked = [question("no", "is not prime"), question("yes", "is prime")];
    // The faulty program takes 1 for a prime, so it has four cases of five right.
    for (program, if_accepted) in [("Number: {own}\n", 90.0), ("Number: {faulty}\n", 72.0)] {
        let evaluation = primes("").grade(program);
        assert_eq!(evaluation.questions, asked);
        assert_eq!(evaluation.scorecard.lines[0].if_accepted.unwrap().to_f64(), if_accepted);
    }
}

#[test]
fn accepted_wording_is_marked_as_ours_and_costs_one_slip() {
    let exercise = primes(
        "wording = { 'is prime' = ['yes', 'Prime: True'], 'is not prime' = ['no', 'Prime: False'] }",
    );
    exercise.expect(&[
        ("R", "{own}!\n"),
        ("R", "prime : {flag}\n"),
        ("RRRRW", "{faulty}\n"),
        ("R", "{own}\nno problem\n"),
    ]);
    assert_eq!(points(&exercise.grade("Number: {own}\n")), 98.0);
}

#[test]
fn a_pattern_that_fits_anything_stands_only_where_our_words_are_expected() {
    let rows = [
        "1|one|one",
        "2|two|two",
        "x|Usage: spell DIGIT|Give me a digit",
        "3|three|three",
        "y|Usage: spell DIGIT|two",
    ];
    Exercise::with("wording = { 'Usage: spell DIGIT' = '{text}' }", "{ours}\n", "ours own", &rows)
        .expect(&[("RRRRW", "{own}\n")]);
}

#[test]
fn an_opposite_label_is_unsure_in_any_of_its_forms() {
    let rows = ["3 9 4|9", "7 1 2|7", "5 6 8|8"];
    Exercise::new("Hottest: {x}\n", "x", &rows).expect(&[
        ("U", "Coldest: {x}\n"),
        ("U", "The lowest is {x}\n"),
        ("R", "Checking balance: {x}\n"),
    ]);
    Exercise::new("Player {n} wins\n", "n", &["3 1|1", "0 2|2", "4 0|1"])
        .expect(&[("U", "Player {n} lost\n")]);
}

#[test]
fn two_verdicts_that_run_together_are_both_said() {
    let rows =
        ["2000|Leap Year|Not Leap Year", "1900|Not Leap Year|", "2024|Leap Year|Not Leap Year"];
    Exercise::new("{verdict}\n", "verdict first", &rows).expect(&[("WRW", "{first}{verdict}\n")]);
    words::prime().expect(&[("R", "Enter a number{in} is {not}prime\n")]);
}

#[test]
fn where_form_is_all_that_the_reference_changes_form_is_the_answer() {
    for rows in [
        ["3.14159|3.14", "2.71828|2.72", "99.9876|99.99"],
        ["007|7", "0420|420", "00031|31"],
        ["a b c|a\nb\nc", "up we go|up\nwe\ngo", "to be|to\nbe"],
    ] {
        Exercise::new("{x}\n", "x", &rows).expect(&[("W", "{in}\n"), ("R", "Type it: {x}\n")]);
    }
}

#[test]
fn a_mistake_costs_more_than_a_typo() {
    let game = |count: usize, both: &str| {
        let word = |n: usize| match (n % 3, n % 5) {
            (0, 0) => format!("{both}\n"),
            (0, _) => "Fizz\n".into(),
            (_, 0) => "Buzz\n".into(),
            _ => format!("{n}\n"),
        };
        String::from_iter((1..=count).map(word))
    };
    let rows = [5, 15, 20]
        .map(|count| format!("{count}|{}|{}", game(count, "FizzBuzz"), game(count, "Fizz")));
    let evaluation = Exercise::new("{right}", "right faulty", &rows).grade("{faulty}");
    // One case is right. The others earn half of 30 points times 14 of 15, and 19 of 20.
    assert_eq!(evaluation.scorecard.lines[0].earned.unwrap().to_f64(), 30.0 + 14.0 + 14.25);
}

#[test]
fn a_prompt_that_runs_into_each_answer_is_one_slip() {
    let rows = ["1|L", "50|M", "99|H", "3|L"];
    assert_eq!(points(&Exercise::new("Level: {x}\n", "x", &rows).grade("Levels: {x}\n")), 98.0);
    let rows = ["0|No eggs", "5|5 singles", "24|2 boxes", "36|3 boxes"];
    assert_eq!(points(&Exercise::new("{x}\n", "x", &rows).grade("Eggs bought: {x}\n")), 98.0);
}

#[test]
fn what_a_driver_prints_is_never_forgiven() {
    let tests =
        |result: &str| String::from_iter((1..=4).map(|number| format!("Test {number} {result}\n")));
    let mut lab = Lab::new("scoring = 'fair'", &[("all", "", &tests("passed"))]);
    lab.assignment.driver_strings = [("Test", true), ("passed", false), ("failed", false)]
        .map(|(words, names)| (words.into(), names))
        .into();
    assert_eq!(points(&lab.printing(&[&tests("failed")])), 0.0);
    assert_eq!(points(&lab.printing(&[&format!("debugging\n{}", tests("passed"))])), 98.0);
}

#[test]
fn what_a_driver_prints_after_its_label_is_a_value() {
    let mut exercise = Exercise::new("Got: {x}\n", "x", &["3|6", "4|8", "5|10"]);
    exercise.expect(&[("U", "{x}\nGot: None\n")]);
    exercise.lab.assignment.driver_strings = [("Got".into(), true)].into();
    exercise.expect(&[
        ("R", "debug\nGot: {x}.0\n"),
        ("W", "{x}\nGot: None\n"),
        ("W", "Got: [{x}]\n"),
        ("W", "Got: twice is {x}\n"),
    ]);
}

#[test]
fn the_sign_of_a_grade_is_part_of_it() {
    let rows = ["95|A|A", "88|B+|B", "83|B|B", "20|F|F", "87|B+|B"];
    Exercise::new("Grade: {x}\n", "x plain", &rows)
        .expect(&[("R", "You got {x}.\n"), ("RWRRW", "Grade: {plain}\n")]);
}

#[test]
fn of_two_answers_at_least_one_needs_a_label_that_we_know() {
    let rows = ["12 18|6|36", "7 13|1|91", "4 10|2|20"];
    Exercise::new("GCD: {low}\nLCM: {high}\n", "low high", &rows).expect(&[
        ("U", "Multiple: {low}\nDivisor: {high}\n"),
        ("R", "gcd = {low}\nMultiple: {high}\n"),
        ("R", "{low} {high}\n"),
    ]);
}

#[test]
fn a_fixed_number_in_a_heading_does_not_complete_a_list() {
    let rows = ["12|2 3 4 6 12", "7|7", "10|2 5 10", "9|3 9", "16|2 4 8 16"];
    let divisors = Exercise::new("Number: Divisors: 1 {rest}\n", "rest", &rows);
    assert!(!divisors.letters("num? checking 1 to {in}\n[{rest}]\ndone\n").contains('R'));
}

#[test]
fn a_row_too_many_is_seen_when_it_runs_on_from_the_prompt() {
    let rows = ["2|4|6|8", "7|14|21|28", "5|10|15|20", "9|18|27|36"];
    let reference = "Table? {in} x 1 = {in}\n{in} x 2 = {b}\n{in} x 3 = {c}\n{in} x 4 = {d}\n";
    let table = Exercise::new(reference, "b c d", &rows);
    let from_zero = "pick a number 0*{in}=0\n1*{in}={in}\n2*{in}={b}\n3*{in}={c}\n4*{in}={d}\n";
    assert!(!table.letters(from_zero).contains('R'));
}

#[test]
fn a_number_in_our_prompts_does_not_excuse_a_second_result() {
    let rows = ["rock paper|2|1", "paper rock|1|2", "rock scissors|1|2", "paper scissors|2|1"];
    let reference = "Player 1, your move: Player 2, your move: Player {winner} wins!\n";
    let game = Exercise::new(reference, "winner loser", &rows);
    assert!(!game.letters("choose: choose: congrats p{loser}, sorry p{winner}\n").contains('R'));
}
