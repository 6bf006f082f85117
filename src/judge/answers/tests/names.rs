//! Names and lines of several words, which are picked from the input.

use super::Exercise;

/// Of the 90 points for answers.
fn earned(exercise: &Exercise, program: &str) -> f64 {
    exercise.grade(program).scorecard.lines[0].earned.unwrap().to_f64()
}

#[test]
fn a_name_is_one_answer_however_many_words_it_has() {
    let rows = [
        "Ada Lovelace,9\nBob Ray,4|Ada Lovelace|Bob Ray|13",
        "Cy,1\nMary Ann Smith,7|Mary Ann Smith|Cy|8",
        "Ed van Wood,2\nCher,8\nGus Fring,5|Cher|Ed van Wood|15",
        "Jo Wray,3\nIan Holm,1\nJo March,6|Jo March|Jo Wray|10",
    ];
    for config in ["", "answers = ['Best: {text}', 'Total: {number}']"] {
        let best = Exercise::with(config, "Best: {best}\nTotal: {sum}\n", "best other sum", &rows);
        for (program, points) in [
            ("The best is {best}\nTotal = {sum}\n", 90.0),
            ("Best: {other}\nTotal: {sum}\n", 22.5),
            ("Total: {sum}\n", 22.5),
            ("Best: {best}\nTotal: 1{sum}\n", 22.5),
            ("Best: {other}\nTotal: 1{sum}\n", 0.0),
        ] {
            assert_eq!(earned(&best, program), points, "{config} {program}");
        }
    }
}

#[test]
fn a_name_too_many_costs_one_answer() {
    let rows = [
        "Al Fry,9\nBo Ray,4\nCy Orr,7|Al Fry\nCy Orr|Bo Ray",
        "Di May Lee,1\nEd Fox,7\nFay Ng,8|Ed Fox\nFay Ng|Di May Lee",
        "Gus Poe,6\nHal Roe,8\nIvy Day,2|Gus Poe\nHal Roe|Ivy Day",
    ];
    let passed = Exercise::new("Passed:\n{names}\n", "names other", &rows);
    assert_eq!(earned(&passed, "Passed:\n{names}\n{other}\n"), 22.5);
}

#[test]
fn words_that_were_rearranged_are_each_an_answer() {
    let rows =
        ["pear fig kiwi|fig kiwi|pear", "oak ash elm|ash elm|oak", "bee cat dog|bee cat|dog"];
    let sorted = Exercise::new("Sorted: {first} {last}\n", "first last", &rows);
    assert_eq!(earned(&sorted, "Sorted: {first}\n"), 30.0);
}

/// `marks` has the names of those who passed with their marks, and `all` has everybody's.
fn passed(reference: &str) -> Exercise {
    let classes: [&[(&str, u32)]; 4] = [
        &[("Ann Lee", 90), ("Cy Young", 49), ("Bob Ray", 70)],
        &[("Ed Wood", 30), ("Jean-Luc Picard", 80), ("John F. Kay", 60)],
        &[("Tom Hill", 55), ("Sue Fox", 45), ("Joe Bloggs", 20)],
        &[("Li Na", 65), ("Fay Wray", 10), ("Gus Fring", 50), ("Cher", 99)],
    ];
    let rows = classes.map(|class| {
        let lines = |least: u32, line: &str| {
            let chosen = class.iter().filter(|it| it.1 >= least);
            let filled = |it: &(&str, u32)| line.replace('@', it.0).replace('#', &it.1.to_string());
            chosen.map(filled).collect::<String>().trim_end_matches(['\n', ',', ' ']).to_owned()
        };
        let count = class.iter().filter(|it| it.1 >= 50).count().to_string();
        let shapes = ["@\n", "@, ", "@ #\n", "@ passed with #\n"].map(|it| lines(50, it));
        let failed: Vec<&str> = class.iter().filter(|it| it.1 < 50).map(|it| it.0).collect();
        let others = [lines(0, "@ #\n"), failed.join("\n"), count];
        [lines(0, "@\n#\n"), shapes.join("|"), others.join("|")].join("|")
    });
    Exercise::new(reference, "names commas marks told all failed count", &rows)
}

#[test]
fn names_that_were_selected_may_be_laid_out_in_any_way() {
    passed("Passed:\n{names}\n").expect(&[
        ("R", "Passed: {commas}\n"),
        ("R", "Passed:\n{marks}\n"),
        ("R", "{told}\n"),
        ("R", "Passed:\n{names}\nFailed:\n{failed}\n"),
        ("U", "Passed:\n{failed}\nFailed:\n{names}\n"),
        ("U", "Good:\n{failed}\nBad:\n{names}\n"),
        ("W", "Passed:\n{all}\n"),
    ]);
}

#[test]
fn a_selection_of_records_is_an_answer_beside_their_count() {
    passed("{marks}\nCount: {count}\n").expect(&[
        ("R", "{told}\nCount: {count}\n"),
        ("U", "You entered: {commas}\n{marks}\nCount: {count}\n"),
        ("W", "Count: {count}\n"),
        ("W", "{all}\nCount: {count}\n"),
    ]);
}

#[test]
fn a_hyphen_or_an_initial_does_not_divide_a_name() {
    let rows = [
        "Ed Wood,3\nJean-Luc Picard,8|Jean-Luc Picard|Luc Picard",
        "Amy Smith-Jones,7\nAmy Lee,2|Amy Smith-Jones|Amy Lee",
        "Al Wu,1\nBo Wu,2\nJohn F. Kay,9|John F. Kay|John",
    ];
    let best = Exercise::new("Best: {best}\n", "best other", &rows);
    assert_eq!(earned(&best, "{best} is the best\n"), 90.0);
    assert_eq!(earned(&best, "Best: {other}\n"), 0.0);
}

#[test]
fn lines_that_were_selected_after_a_prompt() {
    let rows = [
        "cat\nthe cat sat down\na dog barked\nmy cat sleeps|cat|the cat sat down\nmy cat sleeps|a dog barked",
        "red\nblue sky\nred roses grow here\nRed wine|red|red roses grow here|Red wine",
        "sun\nhot sun\nrain falls\nno sun today|sun|hot sun\nno sun today|rain falls",
    ];
    Exercise::new("Word: Line: Line: Line: {lines}\n", "word lines other", &rows).expect(&[
        ("R", "Word: Line: Line: Line: Lines with {word}\n{lines}\n"),
        ("W", "Word: Line: Line: Line: {lines}\n{other}\n"),
    ]);
}
