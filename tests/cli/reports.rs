//! What each format shows.

use crate::support::{Desk, Ran, actor};

fn report(expected: &str, printed: &str, options: &[&str]) -> Ran {
    let desk = Desk::new();
    desk.lab("", &[("only", "", expected)]).write("printed.txt", printed);
    let show = format!("show={}", desk.path("printed.txt").display());
    desk.run(&[&["check", "-a", "lab"], options, &["--", &actor(), &show]].concat())
}

#[test]
fn windows_line_ends_and_a_missing_final_newline_pass() {
    assert!(report("a\nb\n", "a\r\nb", &[]).exits(0).stdout.ends_with("\n1 of 1 case passed.\n"));
}

#[test]
fn an_unseen_character_is_drawn_and_named() {
    let table = [
        ("42 ", "42·", "trailing space"),
        ("4\t2", "4→2", "tab"),
        ("4\u{a0}2", "4<U+00A0>2", "no-break space"),
        ("’42’", "’42’", "curly quote"),
    ];
    for ((printed, drawn, name), expected) in table.into_iter().zip(["42", "4 2", "4 2", "'42'"]) {
        report(expected, printed, &[])
            .exits(1)
            .says(drawn)
            .says(name)
            .says("expected")
            .says("yours")
            .says("^");
    }
}

#[test]
fn debug_lines_around_the_right_output_are_called_extra() {
    report("one\ntwo\n", "begin 1\none\ntwo\nend 2\n", &[])
        .exits(1)
        .says("Line 1 is extra")
        .says("Line 4 is extra");
}

#[test]
fn output_stays_text_in_every_format() {
    let printed = "\\n %0A <script>x</script> \x1b[2J ]]>";
    for format in ["text", "json", "junit", "html", "gradescope"] {
        let ran = report("other", printed, &["--format", format])
            .exits(1)
            .says("%0A")
            .says("\\n")
            .never_says("\x1b");
        assert_eq!(
            ran.stdout.contains("<script>x"),
            !["junit", "html"].contains(&format),
            "{format}"
        );
    }
    report("other", printed, &["--color", "always"]).never_says("\x1b[2J");
}

#[test]
fn colour_is_only_an_addition() {
    let [plain, coloured] =
        ["never", "always"].map(|when| report("a b\nc", "a  b\nc", &["--color", when]).stdout);
    assert_ne!(plain, coloured);
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
    assert_eq!(report("a b\nc", "a  b\nc", &[]).stdout, plain);
}

#[test]
fn the_first_difference_is_on_screen_however_long_the_line_or_the_output() {
    let (wide, tall) = ("word ".repeat(20_000), "a line\n".repeat(20_000));
    for padding in [wide, tall] {
        let ran =
            report(&format!("{padding}right {padding}"), &format!("{padding}wrong {padding}"), &[])
                .exits(1);
        let on_screen = |word: &str| {
            ran.stdout.lines().any(|line| line.contains(word) && line.contains(['│', '≠']))
        };
        assert!(
            on_screen("right") && on_screen("wrong") && ran.stdout.lines().count() < 30,
            "{}",
            ran.stdout
        );
        assert!(ran.stdout.lines().all(|line| line.chars().count() <= 80), "{}", ran.stdout);
    }
}

#[test]
fn junit_has_a_test_for_each_case() {
    report("a", "b", &["--format", "junit"])
        .says("tests=\"1\"")
        .says("failures=\"1\"")
        .says("type=\"wrong-output\"");
}
