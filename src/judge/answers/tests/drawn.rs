//! Figures, and texts in which nothing varies.

use super::Exercise;
use crate::judge::tests::Lab;

fn figure(rows: usize, row: impl Fn(usize) -> String) -> String {
    (1..=rows).map(|it| row(it) + "\n").collect()
}

#[test]
fn white_space_is_the_answer_in_a_figure() {
    for mark in ["#", "* ", "1 "] {
        let row = |n: usize| {
            let with = |indent: usize, end: &str| {
                figure(n, |i| {
                    format!("{}{}{end}", " ".repeat((n - i) * indent), mark.repeat(i).trim_end())
                })
            };
            format!("{n}|{}|{}|{}", with(1, ""), with(1, "  "), with(0, ""))
        };
        Exercise::new("Height: \n{all}", "all trailing flush", &[3, 4, 7].map(row)).expect(&[
            ("R", "{all}"),
            ("R", "How tall (1-8)? \n\n{trailing}\nDone!\n"),
            ("R", "=== PYRAMID ===\nEnter the height: {all}"),
            // Digits are read as numbers, whose indent may be only layout.
            (if mark == "1 " { "U" } else { "W" }, "Height: \n{flush}"),
            ("W", "Height: \n{all}{all}"),
            ("W", "Height: \n"),
        ]);
    }
}

#[test]
fn a_hollow_box_is_not_a_full_one() {
    let row = |n: usize| {
        let with = |inside: &str| {
            figure(n, |i| {
                format!("*{}*", if i == 1 || i == n { "*" } else { inside }.repeat(n - 2))
            })
        };
        format!("{n}|{}|{}|{}", with(" "), with("*"), with(" ").replace('*', "#"))
    };
    Exercise::new("Size: {all}", "all full other", &[3, 5, 6].map(row)).expect(&[
        ("R", "Enter the size\n{all}"),
        ("W", "{full}"),
        ("U", "{other}"),
    ]);
}

#[test]
fn the_bars_of_a_chart_are_answers() {
    let rows = ["3 1|***|*", "2 5|**|*****", "4 2|****|**"];
    Exercise::new("Cats: {a}\nDogs: {b}\n", "a b", &rows).expect(&[
        ("R", "cats {a}\ndogs {b}\n"),
        ("W", "Cats: {b}\nDogs: {a}\n"),
        ("W", "Cats: {a}*\nDogs: {b}\n"),
    ]);
}

const SONG: &str = "The kettle sings at seven\nThe toaster joins at eight\n\nAnd every cup and saucer\nIs dancing with a plate\n";

#[test]
fn a_song_earns_by_how_much_of_it_is_right() {
    let lab = Lab::new("scoring = 'fair'", &[("song", "", SONG)]);
    let score = |text: &str| lab.printing(&[text]).scorecard.score.earned.to_f64();
    assert_eq!(score(&SONG.replace("toaster", "toastor")), 98.0);
    assert_eq!(score(&SONG.replace("\n\n", "\n")), 98.0);
    assert_eq!(score(""), 0.0);
    assert_eq!(score("Hello, world!\n"), 0.0);
    let half = score(SONG.split("\n\n").next().unwrap());
    assert!((45.0..=55.0).contains(&half), "{half}");
    let one_word = score(&SONG.replace("seven", "noon"));
    assert!((90.0..98.0).contains(&one_word), "{one_word}");
}

#[test]
fn a_fixed_result_is_an_answer_although_nothing_varies() {
    Exercise::new("The first primes are 2 3 5 7 11\n", "", &[""])
        .expect(&[("R", "2, 3, 5, 7, 11\n"), ("W", "The first primes are 1 2 3 5 7\n")]);
    Exercise::new("The sum from 1 to 100 is 5050\n", "", &[""])
        .expect(&[("R", "Sum: 5050\n"), ("W", "The sum from 1 to 100 is 4950\n")]);
    Exercise::new("Side? The area is 49\n", "", &["7"]).expect(&[
        ("R", "Area: 49\n"),
        ("R", "A side of 7 gives 49\n"),
        ("W", "Side? The area is 14\n"),
    ]);
    Exercise::new("Number? 7 is prime\n", "", &["7"])
        .expect(&[("R", "Prime!\n"), ("U", "Number? 7 is not prime\n")]);
}

#[test]
fn a_triangle_of_numbers_needs_its_rows() {
    let row = |n| format!("{n}|{}", figure(n, |i| (1..=i).map(|it| format!("{it} ")).collect()));
    let rows = [3, 4, 6].map(row).map(|it| format!("{it}|{}", it[2..].replace('\n', "")));
    Exercise::new("{all}", "all flat", &rows).expect(&[("R", "Rows?\n{all}"), ("U", "{flat}")]);
}

#[test]
fn a_frame_around_the_input_is_a_figure() {
    let row = |word: &str| format!("{word}|{word:*>12}|{word:*<12}");
    Exercise::new("Word: {right}\n", "right left", &["python", "a b", "tea"].map(row)).expect(&[
        ("R", "Type it --> {right}\n"),
        ("R", "You entered: {in}\n{right}\n"),
        ("WUU", "Word: {left}\n"),
        ("W", "Word: {in}\n"),
    ]);
}
