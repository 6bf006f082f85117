//! `--explore`: finding what no case finds, and shrinking it.

use crate::support::{Desk, edited, needs, project_text};

fn counterexample(desk: &Desk, arguments: &[&str]) -> String {
    let report = desk.run(&[&["check", "--format", "json"], arguments].concat()).exits(1).report();
    assert!(report.passed(), "{:?}", report.failed_cases());
    report.0["counterexample"]["input"].as_str().unwrap().into()
}

#[test]
fn a_rocket_that_is_wrong_only_at_sizes_no_case_uses_is_found_at_the_smallest() {
    needs!("python3");
    let source = edited(
        &project_text("examples/rocketship/rocketship.py"),
        &[("\"==\" * (2 * size)", "\"==\" * min(2 * size, 45)")],
    );
    let desk = Desk::new();
    desk.write("rocketship.py", source);
    for seed in ["1", "2"] {
        assert_eq!(
            counterexample(&desk, &["rocketship.py", "--explore", "30", "--seed", seed]),
            "23\n"
        );
    }
    desk.run(&["check", "rocketship.py", "--explore", "30", "--seed", "7"])
        .says("size: «23»")
        .says("--seed 7");
}

#[test]
fn a_game_that_is_wrong_in_one_of_the_31_is_found_in_31_tries() {
    needs!("g++");
    // Only BC, CB, AB ends with 9 4 11.
    let source = edited(
        &project_text("examples/toothpicks/prog1jdoe.cpp"),
        &[("setw(4) << stackA", "setw(4) << stackA + (stackA == 9 && stackB == 4)")],
    );
    let desk = Desk::new();
    desk.write("prog1jdoe.cpp", source);
    for seed in ["1", "2", "3"] {
        assert_eq!(
            counterexample(&desk, &["prog1jdoe.cpp", "--explore", "31", "--seed", seed]),
            "bc\ncb\nab\n"
        );
    }
}

#[test]
fn right_programs_survive_every_built_in_generator() {
    needs!("g++");
    for sample in
        ["toothpicks/prog1jdoe.cpp", "toothpicks-solver/prog1jdoe.cpp", "tables/tables.cpp"]
    {
        let path = crate::support::project_file(&format!("examples/{sample}"));
        Desk::new()
            .run(&["check", path.to_str().unwrap(), "--explore", "100", "--seed", "1"])
            .exits(0)
            .says("No mistake shows in 100");
    }
}

#[test]
fn an_instructors_description_or_generator_is_shrunk_within_what_is_valid() {
    needs!("python3");
    let solution = "n = int(input())\nprint(max(int(input()) for _ in range(n)))";
    let generator = "import random, sys\nrandom.seed(sys.argv[1])\nn = 1 + int(sys.argv[2]) // 50\nprint(n)\nfor _ in range(n): print(random.choice([-1, 5]))";
    for description in
        ["input = ['{n = 1..4}', { repeat = 'n', line = '{-9..9}' }]", "generator = 'make.py'"]
    {
        let desk = Desk::new();
        desk.lab(
            &format!("reference = 'solution.py'\n[explore]\n{description}"),
            &[("only", "1\n3", "3")],
        );
        desk.write("lab/solution.py", solution)
            .write("lab/make.py", generator)
            .write("a.py", solution.replace("max(", "max(0, *(").replace("(n))", "(n)))"));
        assert_eq!(
            counterexample(&desk, &["-a", "lab", "a.py", "--explore", "60", "--seed", "1"]),
            "1\n-1\n"
        );
    }
}
