//! The answer is in words or characters.

use super::Exercise;

pub fn prime() -> Exercise {
    let rows = [
        "7||not |yes|prime|1",
        "8|not ||no|composite|0",
        "2||not |yes|prime|1",
        "15|not ||no|composite|0",
        "1|not ||no|composite|0",
    ];
    Exercise::new("Enter a number: {in} is {not}prime.\n", "not opposite yes word bit", &rows)
}

#[test]
fn a_denial_is_another_answer() {
    prime().expect(&[
        ("R", "{not}prime\n"),
        ("R", "Prime checker\nNumber? The number {in} is {not}a prime number!\n"),
        ("R", "Enter a number to see if it is prime: {in} is {not}PRIME\n"),
        ("R", "{in} is {not}priem\n"),
        ("W", "{in} is {opposite}prime.\n"),
        ("W", "{in} is prime.\n{in} is not prime.\n"),
        ("W", "{in} is {not}prime.\n{in} is {opposite}prime.\n"),
        ("W", "{in}\n"),
        ("RWRWW", "Enter a number: {in} is prime.\n"),
        ("WRWRR", "It isn't prime\n"),
    ]);
}

#[test]
fn own_words_that_are_used_consistently_are_unsure() {
    prime().expect(&[
        ("U", "{yes}\n"),
        ("U", "Is it prime? {yes}\n"),
        ("U", "prime = {bit}\n"),
        ("RURUU", "{in} is {word}\n"),
        ("W", "maybe\n"),
    ]);
}

#[test]
fn grades_are_told_apart_by_one_letter() {
    let rows = [
        "95|got an A|A|B",
        "85|got a B|B|C",
        "75|got a C|C|D",
        "65|got a D|D|A",
        "20|failed|F|D",
        "91|got an A|A|B",
        "5|failed|F|D",
    ];
    Exercise::new("Score: You {says}.\n", "says letter other", &rows).expect(&[
        ("R", "Your score please: you {says}!\n"),
        ("RRRRURU", "Grade: {letter}\n"),
        ("RRRRURU", "You have a {letter} grade\n"),
        ("W", "You got a {other}.\n"),
        ("W", "A B C D failed\n"),
        ("W", "You {says}.\nYou got a {other}.\n"),
    ]);
}

#[test]
fn a_typo_that_makes_another_answer_is_wrong() {
    let rows = [
        "5|increasing|decreasing|increasng",
        "6|decreasing|increasing|decraesing",
        "7|increasing|decreasing|increasng",
    ];
    Exercise::new("It is {w}\n", "w other typo", &rows)
        .expect(&[("R", "It is {typo}\n"), ("W", "It is {other}\n")]);
    let rows = ["1|valid|invalid", "2|invalid|valid", "3|valid|invalid"];
    Exercise::new("The date is {w}\n", "w other", &rows)
        .expect(&[("R", "{w} date\n"), ("W", "The date is {other}\n")]);
}

#[test]
fn one_of_many_names() {
    let rows = [
        "1|Monday|Tuesday",
        "2|Tuesday|Wednesday",
        "4|Thursday|Tuesday",
        "7|Sunday|Monday",
        "9|Invalid day|Tuesday",
    ];
    Exercise::new("Day number: {w}\n", "w other", &rows).expect(&[
        ("R", "Which day? Day {in} is {w}.\n"),
        ("WUWWW", "{other}\n"),
        ("WWWRW", "{w}\nSunday\n"),
    ]);
    let rows = [
        "3 3 3|equilateral|isosceles",
        "3 3 4|isosceles|scalene",
        "3 4 5|scalene|equilateral",
        "1 1 9|not a triangle|isosceles",
    ];
    Exercise::new("Sides: That is {w}\n", "w other", &rows)
        .expect(&[("R", "{in}: {w}\n"), ("W", "That is {other}\n")]);
}

#[test]
fn yes_and_no_and_true_and_false() {
    let rows = ["level|YES|NO|True", "hello|NO|YES|False", "noon|YES|NO|True", "no|NO|YES|False"];
    Exercise::new("{w}\n", "w other own", &rows).expect(&[
        ("R", "Word: Palindrome? {w}\n"),
        ("W", "{other}\n"),
        ("W", "YES NO\n"),
        ("U", "{own}\n"),
    ]);
}

#[test]
fn a_ciphers_case_and_punctuation_are_the_answer() {
    let rows = [
        "Hello, World|Khoor, Zruog|khoor, zruog|Khoor Zruog",
        "Abc xyz!|Def abc!|def abc!|Def abc",
        "Go, Team|Jr, Whdp|jr, whdp|Jr Whdp",
    ];
    Exercise::new("plaintext: ciphertext: {c}\n", "c lower bare", &rows).expect(&[
        ("R", "{c}\n"),
        ("R", "Enter your text: You typed: {in}\nEncrypted message: {c}\n"),
        ("W", "plaintext: ciphertext: {lower}\n"),
        ("W", "plaintext: ciphertext: {bare}\n"),
        ("W", "plaintext: ciphertext: {in}\n"),
        ("W", "plaintext: ciphertext: {c}x\n"),
    ]);
}

#[test]
fn cases_that_only_show_a_usage_message_do_not_hide_a_cipher() {
    let usage = "Usage: ./caesar key\n";
    let lab = crate::judge::tests::Lab::new(
        "scoring = 'fair'",
        &[
            ("a", "Hello, world!\n", "ciphertext: Ifmmp, xpsme!\n"),
            ("b", "xyz\n", "ciphertext: yza\n"),
            ("c", "", usage),
            ("d", "\n", usage),
        ],
    );
    let answer = |text| {
        lab.printing(&[text, "ciphertext: yza", usage, usage]).cases[0]
            .answer
            .map(|it| format!("{it:?}"))
    };
    assert_eq!(answer("ciphertext: Ifmmp xpsme").as_deref(), Some("Wrong"));
    assert_eq!(answer("Ciphertext:  Ifmmp, xpsme!").as_deref(), Some("Right"));
}

#[test]
fn a_text_in_capitals_or_backwards() {
    let rows =
        ["good day|GOOD DAY|yad doog", "Cat|CAT|taC", "one two three|ONE TWO THREE|eerht owt eno"];
    Exercise::new("Text: {up}\n", "up back", &rows)
        .expect(&[("R", "In capitals it is {up}\n"), ("W", "Text: {in}\n")]);
    Exercise::new("Text: Reversed: {back}\n", "up back", &rows).expect(&[
        ("R", "{in} backwards is \"{back}\"\n"),
        ("W", "Reversed: {in}\n"),
        ("W", "Reversed: {up}\n"),
    ]);
}

#[test]
fn a_greeting_has_to_hold_the_name() {
    Exercise::new("Name? Hello, {in}!\n", "", &["Ann", "Bob Lee", "Zoë"]).expect(&[
        ("R", "Who are you? Hi {in}\n"),
        ("W", "Name? Hello, World!\n"),
        ("W", "Name? Hello, !\n"),
    ]);
}

#[test]
fn a_word_chosen_from_the_input() {
    let rows =
        ["a small elephant|elephant|small", "quickly we ran|quickly|ran", "go around it|around|go"];
    Exercise::new("Sentence: Longest word: {w}\n", "w other", &rows).expect(&[
        ("R", "The longest is '{w}'\n"),
        ("W", "Longest word: {other}\n"),
        ("W", "You typed: {in}\nLongest word: {other}\n"),
        ("U", "{in}\n"),
    ]);
}

#[test]
fn a_single_character_of_any_sort() {
    let rows =
        ["red fox|K|L", "blue|+|,", "12 345|7|8", "ab|?|>", "x y z|.|/", "hello| |!", "tree|>|k"];
    Exercise::new("Enter a line > Its check mark is {c}\n", "c other", &rows).expect(&[
        ("R", "Enter a line > Its chek mark is {c}\n"),
        ("R", "Type something: Mark: {c}"),
        ("R", "Enter a line > {in}\nThe mark is {c}\n\n"),
        ("W", "Enter a line > Its check mark is {other}\n"),
        ("W", "Line? mark={other}\n"),
        ("W", "Enter a line > Its check mark is {c}{other}\n"),
        ("W", "Enter a line > "),
        ("RWWWWWW", "Line: Its check mark is K\n"),
    ]);
}

#[test]
fn hexadecimal_and_roman_numerals() {
    let rows = ["31|1F|1f|F1", "255|FF|ff|FE", "16|10|10|01", "171|AB|ab|BA", "42|2A|2a|A2"];
    Exercise::new("Decimal: Hex: {h}\n", "h lower other", &rows)
        .expect(&[("R", "{in} in hex is {lower}\n"), ("W", "Hex: {other}\n")]);
    let rows = ["4|IV|IIII", "9|IX|VIIII", "14|XIV|XVI", "1990|MCMXC|MCMXL", "6|VI|IV"];
    Exercise::new("Number: Roman: {r}\n", "r other", &rows)
        .expect(&[("R", "{in} = {r}\n"), ("W", "Roman: {other}\n")]);
}

#[test]
fn punctuation_that_is_to_be_removed_is_the_answer() {
    Exercise::new(
        "Clean: {c}\n",
        "c",
        &["Hi, there!|Hi there", "What? No way.|What No way", "Go, go.|Go go"],
    )
    .expect(&[("R", "Result: {c}\n"), ("W", "Clean: {in}\n")]);
}

#[test]
fn a_denial_in_another_language_or_in_other_words() {
    let rows = ["7|||nao ", "8|não |nao |", "2|||nao ", "9|não |nao |"];
    Exercise::new("{in} {not}é primo\n", "not plain opposite", &rows)
        .expect(&[("R", "{in} {plain}e primo\n"), ("W", "{in} {opposite}é primo\n")]);
    let rows =
        ["30|can|may", "12|cannot|are too young to", "18|can|may", "17|cannot|are too young to"];
    Exercise::new("You {can} vote.\n", "can own", &rows).expect(&[("U", "You {own} vote.\n")]);
}

#[test]
fn a_prompt_that_lists_the_choices_is_wording_and_their_order_in_the_answer_is_not() {
    let rows = [
        "rock\npaper|paper|rock",
        "rock\nscissors|rock|scissors",
        "paper\nscissors|scissors|paper",
        "paper\nrock|paper|rock",
    ];
    Exercise::new("Rock, paper or scissors? And you? {a} beats {b}\n", "a b", &rows).expect(&[
        ("R", "{a} beats {b}\n"),
        ("W", "Rock, paper or scissors? And you? {b} beats {a}\n"),
    ]);
    Exercise::new("{team} team wins\n", "team", &["3 1|Home", "0 2|Away", "4 0|Home"])
        .expect(&[("R", "{team} wins!\n"), ("U", "{team} team loses\n")]);
}

#[test]
fn a_text_that_comes_out_unchanged_needs_no_prompt() {
    let rows = ["Twitter|Twttr", "CS50|CS50", "What is it|Wht s t", "50|50"];
    Exercise::new("Input: Output: {t}\n", "t", &rows)
        .expect(&[("R", "{t}\n"), ("R", "Hi!\nText? Result: {t}\n")]);
}
