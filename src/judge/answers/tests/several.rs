//! Several answers in one case: sequences, tables and menus.

use super::Exercise;

#[test]
fn a_list_must_be_whole_and_in_order() {
    let rows = [
        "6|1 2 3 6|1, 2, 3, 6|1\n2\n3\n6|1 2 3|6 3 2 1",
        "7|1 7|1, 7|1\n7|1|7 1",
        "9|1 3 9|1, 3, 9|1\n3\n9|1 3|9 3 1",
        "10|1 2 5 10|1, 2, 5, 10|1\n2\n5\n10|1 2 5|10 5 2 1",
    ];
    for reference in ["Number: Divisors: {all}\n", "Number: \n{lines}\n"] {
        Exercise::new(reference, "all commas lines short back", &rows).expect(&[
            ("R", "The divisors of {in} are:\n{lines}\n"),
            ("R", "[{commas}]\n"),
            ("R", "Divisors: {all} \nDone.\n"),
            ("W", "Divisors: {short}\n"),
            ("W", "The divisors of {in} are {short}\n"),
            ("W", "Divisors: {back}\n"),
            ("W", "Divisors: 0 {all}\n"),
        ]);
    }
    // Without our label, the last line may be no part of the list.
    let one_more =
        |reference| Exercise::new(reference, "all commas lines", &rows).letters("{lines}\n{in}\n");
    assert_eq!(
        [one_more("Number: Divisors: {all}\n"), one_more("Number: \n{lines}\n")],
        ["UUUU", "WWWW"]
    );
}

#[test]
fn a_sorted_list_is_not_its_input() {
    let rows = ["3 1 2|1 2 3", "9 8|8 9", "5 7 1 7|1 5 7 7", "4 2 8 6 0|0 2 4 6 8"];
    Exercise::new("Sorted: {s}\n", "s", &rows).expect(&[
        ("R", "Before: {in}\nAfter: {s}\n"),
        ("R", "{in}\n{s}\n"),
        ("W", "Sorted: {in}\n"),
        ("U", "Before: {s}\nSorted: {in}\n"),
    ]);
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(line).collect()
}

#[test]
fn words_and_numbers_in_one_list() {
    let game = |count, fizz: &str, both: &str, end: &str| {
        lines(count, |n| match (n % 3, n % 5) {
            (0, 0) => format!("{both}{end}"),
            (0, _) => format!("{fizz}{end}"),
            (_, 0) => format!("Buzz{end}"),
            _ => format!("{n}{end}"),
        })
    };
    let row = |n| {
        let right = [
            game(n, "Fizz", "FizzBuzz", "\n"),
            game(n, "fizz", "Fizz Buzz", "\n"),
            game(n, "Fizz", "FizzBuzz", ", "),
        ];
        let wrong = [
            game(n, "Fizz", "Fizz", "\n"),
            game(n - 1, "Fizz", "FizzBuzz", "\n"),
            game(n, "Buzz", "FizzBuzz", "\n"),
        ];
        format!("{n}|{}|{}", right.join("|"), wrong.join("|"))
    };
    Exercise::new("Up to: {all}", "all spaced flat no15 short mixed", &[5, 16, 31].map(row))
        .expect(&[
            ("R", "FizzBuzz game\nHow far? {spaced}"),
            ("R", "{flat}\n"),
            ("RWW", "{no15}"),
            ("W", "{short}"),
            ("W", "{mixed}"),
            ("W", "0\n{all}"),
        ]);
}

#[test]
fn a_tables_layout_is_presentation_and_its_cells_are_not() {
    let row = |n: usize| {
        let ruled = lines(n, |i| format!("¦ {i:3} ¦ {:5} ¦ {:6} ¦\n", i * i, i * i * i));
        let tabs = lines(n, |i| format!("{i}\t{}\t{}\n", i * i, i * i * i));
        let wrong = lines(n, |i| format!("{i}\t{}\t{}\n", i * 2, i * i * i));
        format!(
            "{n}|{ruled}|{tabs}|{wrong}|{}",
            lines(n - 1, |i| format!("{i} {} {}\n", i * i, i * i * i))
        )
    };
    for reference in [
        "Rows: \n| n | square | cube |\n+-----+-----+\n{ruled}+-----+-----+\n",
        "Rows: n\tsquare\tcube\n{tabs}",
    ] {
        Exercise::new(reference, "ruled tabs wrong short", &[3, 5, 12].map(row)).expect(&[
            ("R", "Number Square Cube\n==========\n{tabs}"),
            ("R", "{ruled}"),
            ("W", "{wrong}"),
            ("W", "{short}"),
        ]);
    }
}

#[test]
fn a_times_table_has_one_answer_in_each_line() {
    let row = |n: usize| {
        let with = |sign: &str, off: usize| {
            lines(10, |i| format!("{n} {sign} {i} = {}\n", n * i + off * (i / 10)))
        };
        format!(
            "{n}|{}|{}|{}|{}",
            with("x", 0),
            with("times", 0),
            lines(10, |i| format!("{}\n", n * i)),
            with("x", 1)
        )
    };
    Exercise::new("Number: {all}", "all times bare last", &[3, 7, 12].map(row)).expect(&[
        ("R", "Table of {in}\n{times}"),
        ("R", "{bare}"),
        ("W", "{last}"),
    ]);
}

#[test]
fn a_menu_is_wording_however_often_it_is_shown() {
    const MENU: &str = "1. Deposit\n2. Withdraw\n3. Balance\n4. Quit\nChoice: ";
    const OWN: &str =
        "--- BANK ---\n[1] deposit [2] withdraw [3] show balance [4] exit\nWhat now? ";
    let row = |steps: &[(u8, i32)]| {
        let typed: String = steps
            .iter()
            .map(
                |(choice, sum)| {
                    if *choice == 3 { "3\n".into() } else { format!("{choice}\n{sum}\n") }
                },
            )
            .collect();
        let run = |menu: &str, says: [&str; 2], overdraws: bool| {
            let mut balance = 0;
            let step = |&(choice, sum): &(u8, i32)| match choice {
                2 if sum > balance && !overdraws => format!("{menu}Amount: {}\n", says[1]),
                3 => format!("{menu}{} {balance}\n", says[0]),
                _ => {
                    balance += if choice == 1 { sum } else { -sum };
                    format!("{menu}Amount: ")
                }
            };
            steps.iter().map(step).collect::<String>() + menu
        };
        let (ours, own) =
            (["Balance:", "Insufficient funds"], ["Your balance is", "Sorry, insufficient funds!"]);
        format!(
            "{typed}4|{}|{}|{}",
            run(MENU, ours, false),
            run(OWN, own, false),
            run(OWN, own, true)
        )
    };
    let rows = [
        &[(1, 50), (3, 0)][..],
        &[(1, 80), (2, 30), (3, 0), (1, 5), (3, 0)],
        &[(2, 10), (3, 0)],
        &[(1, 7), (2, 9)],
    ];
    Exercise::new("{ours}Goodbye\n", "ours own overdrawn", &rows.map(row)).expect(&[
        ("R", "{own}"),
        ("R", "Hi!\n{ours}"),
        ("RRWU", "{overdrawn}"),
    ]);
}

#[test]
fn a_refusal_of_bad_input_is_an_answer() {
    let rows = [
        "8 2|Result: 4|4.0|4",
        "9 0|Error: cannot divide by zero|Can't divide by zero!|0",
        "7 2|Result: 3.5|3.50|3",
        "1 0|Error: cannot divide by zero|Can't divide by zero!|0",
    ];
    Exercise::new("Two numbers: {says}\n", "says own careless", &rows).expect(&[
        ("R", "{own}\n"),
        ("RWWW", "Result: {careless}\n"),
        ("WRWR", "Error: cannot divide by zero\n"),
    ]);
}

#[test]
fn many_lines_are_each_an_answer() {
    let row = |n: usize| {
        let with = |wrong: usize| {
            lines(n, |i| format!("Year {i}: {}\n", 100 + 7 * i * n + usize::from(i == wrong)))
        };
        format!(
            "{n}|{}|{}|{}",
            with(0),
            with(0).replace("Year", "after year").replace(':', " ->"),
            with(n / 2)
        )
    };
    Exercise::new("Years: {all}", "all own wrong", &[4, 90, 1500].map(row))
        .expect(&[("R", "{own}"), ("W", "{wrong}")]);
}

#[test]
fn a_count_belongs_to_its_word() {
    let rows = [
        "red red fox|red: 2\nfox: 1|fox: 2\nred: 1",
        "up go go go|up: 1\ngo: 3|go: 1\nup: 3",
        "big old old cat|big: 1\nold: 2\ncat: 1|old: 1\nbig: 2\ncat: 1",
    ];
    Exercise::new("{all}\n", "all mixed", &rows)
        .expect(&[("R", "Counts\n{all}\n"), ("W", "{mixed}\n")]);
}

#[test]
fn a_grid_needs_its_rows_and_may_follow_its_input() {
    let rows = [
        "2 2\n1 2\n3 4|1 2\n3 4|1 3\n2 4|1 3 2 4",
        "2 3\n1 2 3\n4 5 6|1 2 3\n4 5 6|1 4\n2 5\n3 6|1 4 2 5 3 6",
        "2 2\n9 8\n0 7|9 8\n0 7|9 0\n8 7|9 0 8 7",
    ];
    Exercise::new("{t}\n", "m t flat", &rows)
        .expect(&[("R", "Original:\n{m}\nTransposed:\n{t}\n"), ("U", "{flat}\n")]);
}

#[test]
fn an_empty_list_is_an_answer() {
    let rows = ["1 2 4|2 4", "5 7 9|", "8 3 6|8 6", "2 2 1|2 2"];
    Exercise::new("Even numbers: {e}\n", "e", &rows)
        .expect(&[("R", "Evens: {e}\n"), ("W", "Evens: {in}\n")]);
}

#[test]
fn a_prompt_is_told_from_a_first_line_that_only_other_cases_have_again() {
    let rows = [
        "Ann\n90\nBo\n45\nCy\n20|Name: Mark: Name: Mark: Name: Mark: |Ann: 90 Pass\nBo: 45 Fail\nCy: 20 Fail",
        "Gus\n30\nHal\n95\nIvy\n60|Name: Mark: Name: Mark: Name: Mark: |Gus: 30 Fail\nHal: 95 Pass\nIvy: 60 Pass",
        "Jo\n66|Name: Mark: |Jo: 66 Pass",
    ];
    Exercise::new("{prompts}{report}\n", "prompts report", &rows)
        .expect(&[("R", "{report}\n"), ("R", "{prompts}\nReport\n{report}\n")]);
}
