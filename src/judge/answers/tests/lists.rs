//! Lists, with their numbers, their menus and the lines that confirm each item.

use super::Exercise;

/// Each word is an item that is added, or after a `-` one that is removed.
const WITH_REMOVALS: [&str; 4] =
    ["milk eggs bread -eggs", "walk_dog read_book", "tea jam rice soap -tea", "pens"];
const ONLY_ADDED: [&str; 3] = ["milk eggs", "tea jam rice", "ham figs oil salt"];

fn to_do_list(reference: &str, sessions: &[&str], prompt: &str) -> Exercise {
    let row = |session: &&str| {
        let (mut typed, mut asked, mut confirmed) = (String::new(), String::new(), String::new());
        let mut items: Vec<String> = Vec::new();
        for step in session.split(' ').map(|it| it.replace('_', " ")) {
            let (command, done, item) = match step.strip_prefix('-') {
                Some(item) => ("2", "Removed", item),
                None => ("1", "Added", &*step),
            };
            items.retain(|it| it != item);
            items.extend((command == "1").then(|| item.into()));
            typed += &format!("{command}\n{item}\n");
            asked += &format!("{prompt}Item: ");
            confirmed += &format!("{prompt}Item: {done}: {item}\n");
        }
        let numbered = items.iter().zip(1..).map(|(it, nth)| format!("{nth}. {it}\n")).collect();
        let bullets = items.iter().map(|it| format!("* {it}\n")).collect();
        let backwards = items.iter().rev().map(|it| format!("* {it}\n")).collect();
        let [asked, confirmed] = [asked, confirmed].map(|it| it + prompt);
        [typed + "3", asked, confirmed, numbered, bullets, backwards].join("|")
    };
    let rows = Vec::from_iter(sessions.iter().map(row));
    Exercise::new(reference, "asked confirmed numbered bullets backwards", &rows)
}

#[test]
fn the_numbers_of_a_list_and_a_confirmation_of_each_command_are_no_answers() {
    let references = ["{asked}Your list:\n{numbered}", "{asked}{numbered}", "{asked}{bullets}"];
    for sessions in [&WITH_REMOVALS[..], &ONLY_ADDED] {
        for reference in references {
            to_do_list(reference, sessions, "Command: ").expect(&[
                ("R", "{asked}{bullets}"),
                ("R", "{asked}Items:\n{numbered}"),
                ("R", "{confirmed}{numbered}"),
                ("R", "{confirmed}{bullets}"),
                ("R", "{confirmed}Items:\n{bullets}"),
            ]);
        }
    }
}

#[test]
fn confirmations_do_not_stand_in_for_a_list_that_is_wrong_or_missing() {
    to_do_list("{asked}{numbered}", &ONLY_ADDED, "Command: ")
        .expect(&[("U", "{confirmed}Items:\n{backwards}"), ("U", "{confirmed}")]);
}

#[test]
fn a_numbered_menu_on_one_line_is_wording() {
    const MENU: &str = "1. Add  2. Remove  3. Show\nChoice: ";
    to_do_list(&format!("{{asked}}{{numbered}}{MENU}"), &ONLY_ADDED, MENU)
        .expect(&[("R", "{confirmed}{numbered}"), ("R", "{numbered}")]);
}

#[test]
fn a_queue_that_is_served_to_its_end_is_no_confirmation() {
    let row = |names: &[&str]| {
        let each = |line: &str| String::from_iter(names.iter().map(|it| line.replace('@', it)));
        let asked = each("Command: Name: ") + &each("Menu\nCommand: Serving @\n");
        [each("join\n@\n") + &each("next\n"), each("Serving @\n"), asked].join("|")
    };
    let rows = [&["Ann", "Bob"][..], &["Cy", "Dee", "Eve"], &["Fay", "Gus"]].map(row);
    Exercise::new("{served}", "served asked", &rows).expect(&[("R", "{asked}")]);
}

const NUMBERED: [&str; 3] = [
    "red fox\nblue sky|1. red fox\n2. blue sky|0. red fox\n1. blue sky|15",
    "one cat\nsix dogs\ntall tree|1. one cat\n2. six dogs\n3. tall tree|0. one cat\n1. six dogs\n2. tall tree|24",
    "hot sun\nwet rain|1. hot sun\n2. wet rain|0. hot sun\n1. wet rain|15",
];

#[test]
fn numbers_are_answers_where_numbering_the_input_is_the_task() {
    Exercise::new("{numbered}\n", "numbered from_zero", &NUMBERED).expect(&[
        ("R", "Lines\n{numbered}\n"),
        ("W", "{in}\n"),
        ("W", "{from_zero}\n"),
    ]);
}

#[test]
fn a_numbered_list_of_the_input_is_an_answer_beside_a_total() {
    Exercise::new("{numbered}\nCharacters: {total}\n", "numbered from_zero total", &NUMBERED)
        .expect(&[
            ("R", "{numbered}\nThat is {total} characters\n"),
            ("W", "Characters: {total}\n"),
        ]);
}

#[test]
fn a_filter_may_print_as_it_reads() {
    let row = |guests: &[(&str, &str)]| {
        let each = |line: &str, otherwise: &str| {
            let own = |&(kind, name): &(&str, &str)| match kind {
                "vip" => line.replace('@', name),
                _ => otherwise.replace('@', name),
            };
            String::from_iter(guests.iter().map(own))
        };
        let asked = each("Kind: Who? Welcome @\n", "Kind: Who? ");
        [each("vip\n@\n", "other\n@\n"), each("@\n", ""), asked].join("|")
    };
    let rows = [
        &[("vip", "Ann"), ("other", "Bob"), ("vip", "Cy")][..],
        &[("other", "Dee"), ("vip", "Eve"), ("vip", "Fay"), ("other", "Gus")],
        &[("vip", "Hal"), ("other", "Ivy"), ("other", "Jo")],
    ];
    Exercise::new("{names}", "names asked", &rows.map(row)).expect(&[("R", "{asked}")]);
}

#[test]
fn a_numbered_list_may_be_on_one_line_but_may_not_go_on() {
    let rows = [
        "Ann\nBob\nCy\nDee\n2|1. Ann\n2. Bob|1. Ann 2. Bob|3. Cy\n4. Dee|2",
        "Ed\nFay\nGus\nHal\n1|1. Ed|1. Ed|2. Fay\n3. Gus\n4. Hal|3",
        "Ivy\nJo\nKim\nLee\n3|1. Ivy\n2. Jo\n3. Kim|1. Ivy 2. Jo 3. Kim|4. Lee|1",
    ];
    Exercise::new("Seats: {seated}\nWaiting: {count}\n", "seated in_line rest count", &rows)
        .expect(&[
            ("R", "Seats: {in_line}\nWaiting: {count}\n"),
            ("R", "Seats: {seated}\n{count}\n"),
            ("W", "Seats: {seated}\n{rest}\nWaiting: {count}\n"),
        ]);
}

#[test]
fn a_list_of_numbers_may_be_numbered() {
    let row = |count: usize| {
        let list = |line: &dyn Fn(usize) -> String| String::from_iter((1..=count).map(line));
        let squares = list(&|it| format!("{}\n", it * it + 10));
        let numbered = list(&|it| format!("{it}. {}\n", it * it + 10));
        let table = list(&|it| format!("{}\t{}\n", it - 1, it * it + 10));
        let wrong = list(&|it| format!("{it}. {}\n", it * it + 11));
        let beside = list(&|it| format!("{} {}\n", it * 7, it * it + 10));
        [count.to_string(), squares, numbered, table, wrong, beside].join("|")
    };
    Exercise::new("Rows: {plain}", "plain numbered table wrong beside", &[1, 3, 4].map(row))
        .expect(&[
            ("R", "Rows: {numbered}"),
            ("R", "{table}"),
            ("W", "Rows: {wrong}"),
            ("U", "Rows: {beside}"),
        ]);
}

#[test]
fn a_first_column_that_counts_up_is_no_row_number_in_a_table() {
    let row = |size: usize| {
        let table = |from: usize, mark: fn(usize) -> String| {
            let cells = |row| String::from_iter((from..=size).map(|it| format!("{} ", row + it)));
            String::from_iter((1..=size).map(|row| format!("{}{}\n", mark(row), cells(row))))
        };
        let (plain, from_zero) = (table(1, |_| String::new()), table(0, |_| String::new()));
        [size.to_string(), plain, from_zero, table(1, |it| format!("{it}) "))].join("|")
    };
    Exercise::new("Size: {sums}", "sums from_zero numbered", &[3, 4, 5].map(row))
        .expect(&[("R", "Size: {numbered}"), ("W", "Size: {from_zero}")]);
}

#[test]
fn rows_that_the_solution_numbers_keep_their_numbers() {
    let row = |rolls: &str| {
        let count = |face: usize| rolls.matches(&face.to_string()).count();
        let list = |from: usize, mark: &str| {
            String::from_iter((0..4).map(|it| format!("{}{mark} {}\n", it + from, count(it + 1))))
        };
        [rolls.into(), list(1, ":"), list(1, "."), list(0, ".")].join("|")
    };
    let rows = ["1 2 2 4", "3 3 3 4 1", "4 4 1 1 1 2"].map(row);
    Exercise::new("Rolls: {counts}", "counts dots dots_from_zero", &rows)
        .expect(&[("R", "Rolls: {dots}"), ("U", "Rolls: {dots_from_zero}")]);
}

#[test]
fn a_menus_next_number_is_not_the_value_of_the_choice_before_it() {
    let rows = ["1\n50\n2\n3|150", "2\n3|100", "1\n7\n2\n3|107"];
    Exercise::new("Choice: Balance: {sum}\n", "sum", &rows).expect(&[
        ("R", "1. Deposit 2. Balance 3. Quit\nChoice: Balance: {sum}\n"),
        ("W", "1. Deposit 2. Balance 3. Quit\nChoice: Balance: 9{sum}\n"),
    ]);
}
