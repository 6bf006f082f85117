//! Points in an instructor's own assignment, and style lines in the built-in ones.

use crate::support::{Desk, actor, check_source, edited, needs, project_text};

#[test]
fn with_no_rubric_thirds_add_up_and_are_never_rounded_up() {
    needs!("python3");
    let desk = Desk::new();
    desk.lab("", &[("a", "1", "2"), ("b", "2", "4"), ("c", "3", "6")]);
    assert_eq!(desk.submit("a.py", "print(2 * int(input()))").score(), (100.0, 100.0));
    assert_eq!(desk.submit("a.py", "print(2 ** int(input()))").score(), (66.66, 100.0));
}

#[test]
fn a_declared_line_looks_at_its_own_cases_and_its_own_part_of_the_output() {
    needs!("python3");
    let config = "[[rubric]]\nid = 'greeting'\npoints = 0.25\ncompare = { only = ['Hello{any}'] }\n\
        [[rubric]]\nid = 'sum'\npoints = 99.25\ncases = ['small-*']\ncompare = { only = ['Sum{any}'], ignore_case = true }\n\
        [[rubric]]\nid = 'large'\npoints = 0.5\ncases = ['large']\nrequires = { lines = ['sum'] }";
    let desk = Desk::new();
    desk.lab(
        config,
        &[
            ("small-1", "1", "Hello\nSum 2"),
            ("small-2", "2", "Hello\nSum 4"),
            ("large", "50", "Hello\nSum 100"),
        ],
    );
    let losses = |source: &str| {
        desk.submit("a.py", source)
            .losses()
            .iter()
            .map(|(id, _)| (*id).to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        desk.submit("a.py", "print('Hello\\nSUM', 2 * int(input()))\n1 / 0").score(),
        (99.5, 100.0)
    );
    assert_eq!(
        losses("n = int(input())\nprint('Hello\\nSum', 100 if n == 50 else 2)"),
        ["sum", "large"]
    );
    assert_eq!(losses("pass"), ["greeting", "sum", "large"]);
}

#[test]
fn a_style_penalty_applies_once_and_shows_the_source_line() {
    needs!("g++");
    let globals = "using namespace std;\nint firstTotal = 0;\nint secondTotal = 0;";
    let source = edited(
        &project_text("examples/toothpicks/prog1jdoe.cpp"),
        &[("using namespace std;", globals)],
    );
    assert_eq!(
        check_source("toothpicks", "prog1jdoe.cpp", &source).losses(),
        [("structures", 2.0)]
    );
    assert_eq!(
        check_source("toothpicks", "mine.cpp", &source).losses(),
        [("file-name", 5.0), ("structures", 2.0)]
    );
    Desk::new()
        .write("prog1jdoe.cpp", source)
        .run(&["check", "prog1jdoe.cpp"])
        .exits(0)
        .says("global-variable")
        .says("│ int firstTotal = 0;");
}

#[test]
fn a_finding_for_review_costs_nothing() {
    needs!("python3");
    let source = edited(&project_text("examples/rocketship/rocketship.py"), &[("half", "q")]);
    let report = check_source("rocketship", "rocketship.py", &source);
    assert_eq!(
        (report.score(), &report.list("findings")[0]["review"]),
        ((100.0, 100.0), &true.into())
    );
}

#[test]
fn without_source_style_is_not_assessed_and_the_total_says_so() {
    let (desk, difftester) = (Desk::new(), env!("CARGO_BIN_EXE_difftester"));
    let report = desk.check(&["-a", "toothpicks", "--", difftester, "run", "toothpicks"]);
    assert_eq!((report.score(), report.earned("layout")), ((50.0, 50.0), None));
    desk.run(&["check", "-a", "rocketship", "--", &actor()])
        .says("Score: 0 of 65")
        .says("The score leaves out file-name");
}

#[test]
fn one_case_gives_a_verdict_and_no_score() {
    let report = Desk::new().check(&["-a", "rocketship", "--case", "size-5", "--", &actor()]);
    assert_eq!((report.failed_cases(), report.earned("figure")), (vec!["size-5"], None));
}
