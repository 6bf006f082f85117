//! One number is the answer.

use super::Exercise;

pub fn sum() -> Exercise {
    let rows = [
        "3 4|3|4|7|12",
        "10 25|10|25|35|250",
        "-5 2|-5|2|-3|-10",
        "0 9|0|9|9|0",
        "60 41|60|41|101|2460",
    ];
    Exercise::new("Enter two numbers separated by a space: The sum is {s}\n", "a b s p", &rows)
}

#[test]
fn wording_is_not_the_answer() {
    sum().expect(&[
        ("R", "{s}"),
        ("R", "Enter two numbers seperated by a space: The sum is {s} \n"),
        ("R", "Give me 2 numbers (1-100)> total={s}\n"),
        ("R", "*** Welcome to Lab 2 ***\nFirst? Second? \n\nTHE SUM IS: {s}.\nBye!\n"),
        ("R", "Number 1: Number 2: The smu is {s}\nPress Enter to exit..."),
        ("R", "Ann Lee, CS 101, section 3\nEnter two numbers: Sum: {s}\n"),
        ("R", "\x1b[32mThe sum is {s}\x1b[0m\n"),
        ("R", "La suma es {s}\n"),
        ("R", "Сумма равна {s}\n"),
        ("R", "DEBUG: a={a} b={b}\nThe sum is {s}\n"),
        ("R", "here\nloop done\nThe sum is {s}\n"),
        ("R", "The sum is {s}\nThe product is {p}\n"),
    ]);
}

#[test]
fn the_input_may_be_repeated_and_earns_nothing() {
    sum().expect(&[
        ("R", "You entered {a} and {b}\nThe sum is {s}\n"),
        ("R", "{a} + {b} = {s}\n"),
        ("R", "{in}\n{s}\n"),
        ("R", "The sum of {a} and {b} is {s}.\n"),
        ("R", "{s} is the sum of {a} and {b}\n"),
        ("W", "You entered {a} and {b}\nThe sum is {p}\n"),
        ("W", "{a} + {b} = {p}\n"),
        ("W", "You entered {a} and {b}\n"),
        ("W", "{in}\n"),
    ]);
}

#[test]
fn a_number_is_right_by_its_value() {
    sum().expect(&[
        ("R", "The sum is {s}.0\n"),
        ("R", "The sum is {s}.000000\n"),
        ("W", "The sum is {s}.4\n"),
        ("W", "The sum is 16{s}\n"),
        ("W", "The sum is {s}0\n"),
        ("W", "The sum is {p}\n"),
        ("W", "The sum is\n"),
        ("W", ""),
    ]);
    let rows = [
        "1|3.14|3.14159|3.1|3|3.15",
        "2|12.57|12.566371|12.6|12|12.56",
        "3|28.27|28.274334|28.3|28|28.28",
    ];
    let area = Exercise::new("Radius: Area: {x}\n", "x long short whole off", &rows);
    area.expect(&[
        ("R", "Area: {long}\n"),
        ("R", "The area is {x}00 cm^2\n"),
        ("W", "Area: {short}\n"),
        ("W", "Area: {whole}\n"),
        ("W", "Area: {off}\n"),
        ("W", "Area: -{x}\n"),
    ]);
    let tolerant =
        Exercise::with("compare.float_tolerance = 0.02", "Area: {x}\n", "x long short", &rows);
    tolerant.expect(&[("R", "It is {short}\n")]);
}

#[test]
fn money_and_thousands_are_written_in_many_ways() {
    let rows = [
        "100 12|1200.00|1,200.00|1200",
        "5 2.5|12.50|12.50|12.5",
        "9000 3|27000.00|27,000.00|27000",
    ];
    Exercise::new("Hours and rate? Pay: ${x}\n", "x grouped plain", &rows).expect(&[
        ("R", "You earn $ {grouped}\n"),
        ("R", "pay = {plain} dollars\n"),
        ("W", "Pay: -${x}\n"),
    ]);
}

#[test]
fn a_debug_line_that_could_be_the_answer_leaves_it_unsure() {
    sum().expect(&[
        ("U", "{p}\nThe sum is {s}\n"),
        ("R", "{s}\nThe sum is {s}\n"),
        ("U", "sum so far {p}\nThe sum is {s}\n"),
    ]);
}

#[test]
fn a_constant_is_right_only_where_it_is_the_answer() {
    sum().expect(&[
        ("RWWWW", "Enter two numbers: The sum is 7\n"),
        ("WRWWW", "35\n"),
        ("U", "Sum: 7 35 -3 9 101\n"),
    ]);
}

#[test]
fn an_answer_that_is_one_of_the_inputs_is_not_earned_by_echoing_them() {
    let rows = [
        "4 9 2|4|9|2|9|2",
        "7 1 3|7|1|3|7|1",
        "5 6 8|5|6|8|8|5",
        "-1 -4 0|-1|-4|0|0|-4",
        "3 3 1|3|3|1|3|1",
    ];
    Exercise::new("Enter 3 numbers > {max} is the largest\n", "a b c max min", &rows).expect(&[
        ("R", "The largest is {max}\n"),
        ("R", "You typed {a}, {b}, {c}\n{max} is the biggest\n"),
        ("R", "The largest of {a}, {b} and {c} is {max}.\n"),
        ("R", "{in}\n{max}\n"),
        ("W", "You typed {a}, {b}, {c}\n{min} is the largest\n"),
        ("W", "The largest of {a}, {b} and {c} is {min}.\n"),
        ("W", "You entered {a} {b} {c}\n"),
        ("W", "{a}\n{b}\n{c}\n"),
        ("W", "{a} is the largest\n{b} is the largest\n{c} is the largest\n"),
        ("WRWWR", "Enter 3 numbers > {a} is the largest\n"),
        ("WRWWR", "Largest: {a}\n"),
    ]);
}

#[test]
fn an_echo_in_the_reference_may_be_left_out() {
    let rows = ["0|32.0", "100|212.0", "-40|-40.0", "37|98.6"];
    Exercise::new("Celsius? {in} C is {f} F\n", "f", &rows).expect(&[
        ("R", "{f}\n"),
        ("R", "That is {f} degrees Fahrenheit\n"),
        ("WWRW", "Celsius? {in} C is {in} F\n"),
    ]);
}

#[test]
fn a_count_of_something_in_a_text() {
    let rows = ["hello world|3", "rhythm|0", "the number is odd|5", "a e i o u 42|5", "sum|1"];
    Exercise::new("Type a string > The number of vowels is {n}.\n", "n", &rows).expect(&[
        ("R", "Type a string > There are {n} vowels in \"{in}\"\n"),
        ("R", "{in}\nVowels: {n}\n"),
        ("R", "Type a string > The number of vowles is {n}\n"),
        ("W", "{in}\nVowels: 1{n}\n"),
    ]);
}

#[test]
fn a_label_that_changes_is_part_of_the_answer() {
    let rows =
        ["5 9|profit|loss|4", "9 2|loss|profit|7", "1 30|profit|loss|29", "12 6|loss|profit|6"];
    Exercise::new("You made a {w} of {n}\n", "w other n", &rows).expect(&[
        ("R", "{w}: {n}\n"),
        ("W", "You made a {other} of {n}\n"),
        ("U", "{n}\n"),
    ]);
}

#[test]
fn pinned_answers_are_the_only_ones() {
    let rows = ["1|5|10", "2|6|20", "3|8|30"];
    let pinned = Exercise::with(
        "answers = ['Total: {number}']",
        "Steps: {s}\nTotal: {t}\nTax: 4\n",
        "s t",
        &rows,
    );
    pinned.expect(&[
        ("R", "Total: {t}\n"),
        ("R", "Steps: 99\nTotal: {t}\n"),
        ("W", "Steps: {s}\nTotal: 1{t}\n"),
    ]);
    let fixed = Exercise::with("answers = ['Tax: {number}']", "Total: {t}\nTax: 4\n", "s t", &rows);
    fixed.expect(&[("R", "tax = 4\n"), ("W", "Total: {t}\nTax: 5\n")]);
}

#[test]
fn in_the_expected_sentence_each_value_has_its_place() {
    Exercise::new("{in} miles is {km} km\n", "km", &["10|16.09", "1|1.61", "26|41.84"])
        .expect(&[("R", "{km} km is {in} miles\n"), ("U", "{km} miles is {in} km\n")]);
    Exercise::new("{max} is larger\n", "max min", &["3 8|8|3", "9 1|9|1", "4 6|6|4"]).expect(&[
        ("U", "{max} is larger than {min}\n"),
        ("U", "{min} is larger than {max}\n"),
        ("U", "{max} is smaller\n"),
    ]);
}

#[test]
fn a_clock_and_a_decimal_comma() {
    let rows = [
        "13:05|1:05|PM|p.m.|1:00",
        "00:30|12:30|AM|a.m.|12:30",
        "12:00|12:00|PM|p.m.|0:00",
        "09:45|9:45|AM|a.m.|21:45",
    ];
    Exercise::new("Time: {t} {half}\n", "t half dotted off", &rows).expect(&[
        ("U", "It is {t} {dotted}\n"),
        ("RWRW", "Time: {t} PM\n"),
        ("U", "Time: {t}\n"),
        ("URWW", "Now: {off} {half}\n"),
    ]);
    Exercise::new("Fläche: {x}\n", "x dot", &["2|12,57|12.566", "1|3,14|3.1416", "3|28,27|28.27"])
        .expect(&[("R", "Flache = {dot}\n"), ("W", "Fläche: 1{x}\n")]);
}

#[test]
fn a_sign_that_stands_apart_is_part_of_its_number() {
    let rows = ["1 5 3 1|-2x + 7|-2x - 7", "0 -1 1 2|3x - 1|3x + 1", "0 4 2 14|5x + 4|5x - 4"];
    Exercise::new("y = {y}\n", "y flipped", &rows)
        .expect(&[("R", "Line: {y}\n"), ("W", "y = {flipped}\n")]);
}
