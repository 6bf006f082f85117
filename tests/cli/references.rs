//! The reference programs, against the sample runs of their specification.

use crate::support::Desk;

const OPENING: &str = "\
Program #1: Toothpicks
Class: CS 141
Author: Your name
Lab: Your lab
System: Your system

Welcome to the Toothpick Puzzle, where the goal is to get an equal
number of toothpicks in each stack, in three moves.

                 Stack:   A   B   C
  Number of Toothpicks:  11   7   6

A move consists of moving toothpicks from one stack to a second stack,
where the number of toothpicks moved is exactly the number that is in the
destination stack.  In other words, to move from stack B (7 toothpicks)
to stack C (6) as shown above, we would move 6 from B to C, leaving us
with 1 in B and 12 in stack C.

";

/// `screen` has what is typed between `«` and `»`.
#[track_caller]
fn assert_plays(assignment: &str, screen: &str) {
    let (mut input, mut output) = (String::new(), String::new());
    for piece in screen.split("»\n") {
        let (printed, typed) = piece.split_once('«').unwrap_or((piece, ""));
        output += printed;
        input += &format!("{typed}\n");
    }
    assert_eq!(Desk::new().run_with_input(&["run", assignment], input).exits(0).stdout, output);
}

fn table(numbers: &str) -> String {
    format!("\n                 Stack:   A   B   C\n  Number of Toothpicks:{numbers}\n\n")
}

fn game(turns: &[(u8, &str, String)], ending: &str) -> String {
    let turns: Vec<String> = turns
        .iter()
        .map(|(number, typed, reply)| {
            format!("{number}. Enter FROM and TO stack letters: «{typed}»\n{reply}")
        })
        .collect();
    format!(
        "{OPENING}Here we go...\n{}{}{ending}\nEnding program...\n",
        table("  11   7   6"),
        turns.concat()
    )
}

#[test]
fn toothpicks_plays_both_sample_runs_and_the_win() {
    let loss = "Nope, sorry, that's not it.  Try again.";
    let first = [
        (1, "B C", table("  11   1  12")),
        (2, "CA", table("  22   1   1")),
        (3, "ab", table("  21   2   1")),
    ];
    let refusal = "   Sorry, not enough toothpicks in A. Retry...\n\n".into();
    let second = [
        (1, "a c", table("   5   7  12")),
        (2, "ab", refusal),
        (2, "ca", table("  10   7   7")),
        (3, "ab", table("   3  14   7")),
    ];
    let win = [
        (1, "AB", table("   4  14   6")),
        (2, "BC", table("   4   8  12")),
        (3, "CA", table("   8   8   8")),
    ];
    assert_plays("toothpicks", &game(&first, loss));
    assert_plays("toothpicks", &game(&second, loss));
    assert_plays("toothpicks", &game(&win, "Congratulations!  You did it!  Great job!"));
}

#[test]
fn toothpicks_moves_between_equal_stacks_and_retries_nonsense() {
    let ran = Desk::new().run_with_input(&["run", "toothpicks"], "xy\naa\nac\nca\nbc\n");
    assert_eq!(ran.exits(0).says("  10   0  14").stdout.matches("1. Enter").count(), 3);
}

#[test]
fn the_solver_plays_its_sample_run() {
    let rest = "\
In this version you choose the number of toothpicks in each stack and then
the computer figures out the answer for you.

Please enter the starting number of toothpicks in each stack: «3 24 9»

                 Stack:   A   B   C
  Number of Toothpicks:   3  24   9

 1. From B to A, giving:  6  21   9
 2. From B to C, giving:  6  12  18
 3. From C to A, giving: 12  12  12

Ending program...
";
    assert_plays("toothpicks-solver", &format!("{OPENING}{rest}"));
    Desk::new()
        .run_with_input(&["run", "toothpicks-solver"], "1 1 2\n")
        .says("\nNo solution is possible.\n");
}

#[test]
fn tables_plays_its_sample_run() {
    let screen = "\
This program prints three tables for the rows and columns that you choose.

Enter number of rows from 1-9 (attempts 1/3): «0»
Invalid number of rows. Must be 1-9. Please try Again.
Enter number of rows from 1-9 (attempts 2/3): «2»
Enter number of columns from 1-9 (attempts 1/3): «3»

Table 1: Row#
  1  1  1
  2  2  2

Table 2: Column#
  1  2  3
  1  2  3

Table 3: Row# x Column#
  1  2  3
  2  4  6

Congrats
";
    assert_plays("tables", screen);
    Desk::new()
        .run_with_input(&["run", "tables"], "ten\n10\n0\n")
        .says("Again.\nExceeded Attempts.\n");
}

pub const ROCKET_2: &str = r"Enter rocket size: «2»
   /**\
  //**\\
 ///**\\\
*========*
|./\../\.|
|/\/\/\/\|
|\/\/\/\/|
|.\/..\/.|
*========*
|\/\/\/\/|
|.\/..\/.|
|./\../\.|
|/\/\/\/\|
*========*
   /**\
  //**\\
 ///**\\\
";

#[test]
fn the_rocket_is_drawn_at_both_sample_sizes() {
    assert_plays("rocketship", ROCKET_2);
    let cone = "     /**\\\n    //**\\\\\n   ///**\\\\\\\n  ////**\\\\\\\\\n /////**\\\\\\\\\\\n";
    let up = "|../\\..../\\..|\n|./\\/\\../\\/\\.|\n|/\\/\\/\\/\\/\\/\\|\n";
    let down = "|\\/\\/\\/\\/\\/\\/|\n|.\\/\\/..\\/\\/.|\n|..\\/....\\/..|\n";
    let rule = "*============*\n";
    assert_plays(
        "rocketship",
        &format!("Enter rocket size: «3»\n{cone}{rule}{up}{down}{rule}{down}{up}{rule}{cone}"),
    );
}

#[test]
fn input_that_is_not_graded_gets_an_error() {
    for (assignment, input) in [
        ("rocketship", "1\n"),
        ("rocketship", "10001\n"),
        ("rocketship", "big\n"),
        ("toothpicks", "ab\n"),
        ("toothpicks-solver", "1 -2 3\n"),
    ] {
        Desk::new().run_with_input(&["run", assignment], input).exits(2).says("error: ");
    }
}
