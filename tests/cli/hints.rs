//! Hints that come from how a program ran. Those that come from its text are unit tested.

use crate::support::{Desk, check_source, edited, needs, project_text};

const ASK_TWICE: &str =
    "a = int(input('First: '))\nb = int(input('Second: '))\nprint('Sum', a + b)\n";

fn sums(config: &str) -> Desk {
    let desk = Desk::new();
    desk.write("lab/assignment.toml", format!("reference = 'solution.py'\n{config}"))
        .write("lab/solution.py", ASK_TWICE)
        .write("lab/only.in", "3\n4\n");
    desk
}

fn toothpicks(edits: &[(&str, &str)]) -> String {
    edited(&project_text("examples/toothpicks/prog1jdoe.cpp"), edits)
}

#[test]
fn asking_for_more_input_is_said_so_and_reading_all_of_it_at_once_is_not() {
    needs!("python3");
    let desk = sums("");
    let greedy = desk.submit("a.py", &format!("{ASK_TWICE}input('Press Enter')"));
    assert_eq!(greedy.hint_kinds("only"), ["needs-more-input"]);
    assert!(greedy.first_hint("only").contains("line 4 of a.py"));
    let at_once =
        desk.submit("a.py", "import sys\nsys.stdin.read()\nprint('First: Second: Sum 8')");
    assert_eq!(at_once.hint_kinds("only"), ["wrong-number"]);
}

#[test]
fn a_refused_move_leads_and_the_flood_that_follows_it_does_not() {
    needs!("g++");
    let source = toothpicks(&[("source < destination", "source <= destination")]);
    let report = check_source("toothpicks", "a.cpp", &source);
    let kinds = report.hint_kinds("equal-stacks");
    assert_eq!(
        (report.verdict("equal-stacks"), kinds[0], kinds[kinds.len() - 1]),
        ("output-limit", "refused-move", "needs-more-input")
    );
    let ran = Desk::new().write("prog1jdoe.cpp", source).run(&["check", "prog1jdoe.cpp"]);
    assert!(
        ran.stdout.matches('✗').count() == 1 && ran.stdout.lines().count() < 50,
        "{}",
        ran.stdout
    );
}

#[test]
fn each_mistake_in_the_game_has_its_own_hint_and_no_other() {
    needs!("python3");
    let game = "s = [11, 7, 6]\nn = 1\nwhile n < 4:\n    print('Stack: A B C\\nSizes:', *s)\n    m = input(f'{n}. Your move? ').upper().replace(' ', '')\n    \
        f, t = 'ABC'.find(m[0]), 'ABC'.find(m[1])\n    if s[f] < s[t]:\n        print('Illegal')\n        continue\n    \
        s[f] -= s[t]\n    s[t] *= 2\n    n += 1\nprint('Sizes:', *s)\n";
    let kinds =
        ["wrong-move", "illegal-move", "lost-move", "input-case", "input-spacing", "refused-move"];
    let mistakes = [
        (("s[t] *= 2", "s[t] *= 3"), "move-a-to-b", Some("wrong-move")),
        (("s[f] < s[t]", "False"), "illegal-b-to-a", Some("illegal-move")),
        (("print('Illegal')", "print('Illegal'); n += 1"), "illegal-b-to-a", Some("lost-move")),
        ((".upper()", ""), "winning-game", Some("input-case")),
        ((".replace(' ', '')", ""), "one-space-win", Some("input-spacing")),
        (("Illegal", "No!"), "illegal-b-to-a", None),
    ];
    for (edit, case, wanted) in mistakes {
        let report = check_source("toothpicks", "a.py", &edited(game, &[edit]));
        let found: Vec<&str> =
            report.hint_kinds(case).into_iter().filter(|kind| kinds.contains(kind)).collect();
        assert_eq!(found, Vec::from_iter(wanted), "{edit:?}");
    }
}

#[test]
fn each_kind_of_wrong_solution_has_its_own_hint() {
    let answers = [
        ("one-move", "1. From C to A, giving: 2 2 2", None),
        ("one-move", "No solution is possible.", Some("missed-solution")),
        ("one-move", "Hmm.", Some("no-answer")),
        ("one-move", "1. From A to C, giving: 2 2 2", Some("illegal-move")),
        ("one-move", "1. From C to A, giving: 2 2 3", Some("wrong-move")),
        ("one-move", "1. From B to A, giving: 2 1 3", Some("unfinished-solution")),
        (
            "one-move",
            "B to A 2 1 3\nA to B 1 2 3\nB to A 2 1 3\nC to B 2 2 2",
            Some("too-many-moves"),
        ),
        ("empty-stack", "1. From B to C, giving: 2 2 2", Some("false-solution")),
    ];
    for (case, answer, kind) in answers {
        let say = format!("say={answer}");
        let report = Desk::new().check(&[
            "-a",
            "toothpicks-solver",
            "--case",
            case,
            "--",
            &crate::support::actor(),
            &say,
        ]);
        assert_eq!(
            (report.passed(), report.hint_kinds(case)),
            (kind.is_none(), Vec::from_iter(kind))
        );
    }
}

#[test]
fn one_typo_that_breaks_every_case_takes_at_most_40_lines() {
    needs!("g++", "python3");
    let rocket = edited(
        &project_text("examples/rocketship/rocketship.py"),
        &[("Enter rocket", "Entre rocket")],
    );
    let tables =
        edited(&project_text("examples/tables/tables.cpp"), &[("Enter number", "Entre number")]);
    for (file, source, count) in [
        ("prog1jdoe.cpp", toothpicks(&[("Enter FROM", "Entre FROM")]), 35),
        ("rocketship.py", rocket, 8),
        ("tables.cpp", tables, 23),
    ] {
        let ran = Desk::new()
            .write(file, source)
            .run(&["check", file])
            .exits(1)
            .says("`Entre`")
            .says(&format!("{count} more cases"))
            .says("--case");
        assert!(ran.stdout.lines().count() <= 40, "{}", ran.stdout);
    }
}

#[test]
fn a_crash_gives_the_students_own_line() {
    needs!("python3", "javac", "rustc");
    let programs = [
        ("a.py", "import statistics\nstatistics.mean([])", "line 2 of a.py"),
        (
            "A.java",
            "class A {\n public static void main(String[] a) {\n Integer.parseInt(\"x\"); } }",
            "line 3 of A.java",
        ),
        (
            "a.rs",
            "fn main() {\n let v: Vec<u8> = Vec::new();\n println!(\"{}\", v[0]); }",
            "line 3 of a.rs",
        ),
    ];
    for (file, source, place) in programs {
        let report = sums("").submit(file, source);
        assert!(
            report.hint_kinds("only") == ["crash"] && report.first_hint("only").contains(place),
            "{report:?}"
        );
    }
}

#[test]
fn what_was_printed_before_a_crash_or_a_hang_is_still_shown() {
    needs!("gcc", "g++", "python3");
    let desk = Desk::new();
    desk.lab("[limits]\ntime = 0.3", &[("only", "", "all done")]);
    let programs = [
        (
            "a.c",
            "#include <stdio.h>\nint main() { printf(\"half way\"); *(volatile int *)0 = 1; }",
            "segmentation fault",
        ),
        (
            "b.cpp",
            "#include <iostream>\nint main() { std::ios::sync_with_stdio(false); std::cout << \"half way\"; for (volatile int i = 0;;) i = 1; }",
            "still working",
        ),
        ("c.py", "print('half way', end='')\nwhile True: pass", "still working"),
    ];
    for (file, source, ending) in programs {
        desk.write(file, source)
            .run(&["check", "-a", "lab", file])
            .exits(1)
            .says("way")
            .says(ending);
    }
}

#[test]
fn a_new_scanner_for_each_read_is_named_and_one_read_too_many_is_not() {
    needs!("python3", "javac");
    let program = |body: &str| {
        format!(
            "import java.util.Scanner;\nclass A {{ public static void main(String[] x) {{ {body} }} }}"
        )
    };
    let fresh = "System.out.print(\"First: \"); int a = new Scanner(System.in).nextInt(); System.out.print(\"Second: \"); \
        int b = new Scanner(System.in).nextInt(); System.out.println(\"Sum \" + (a + b));";
    assert_eq!(sums("").submit("A.java", &program(fresh)).hint_kinds("only"), ["new-scanner"]);
    let greedy = sums("").submit(
        "A.java",
        &program("Scanner s = new Scanner(System.in); s.next(); s.next(); s.next();"),
    );
    assert!(
        greedy.hint_kinds("only").contains(&"needs-more-input")
            && !greedy.hint_kinds("only").contains(&"new-scanner")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn stopping_before_the_end_of_the_input_is_said_so_and_stopping_after_it_is_not() {
    needs!("python3");
    assert_eq!(sums("").submit("a.py", "input('First: ')").hint_kinds("only")[0], "unread-input");
    assert_eq!(
        sums("").submit("a.py", "input('First: ')\ninput('Second: ')").hint_kinds("only"),
        ["missing-lines"]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn typing_is_placed_after_a_prompt_that_nobody_declared() {
    needs!("python3", "gcc", "node");
    let desk = sums("[language.node]\nextensions = ['js']\nrun = ['node', '{main}']");
    let programs = [
        ("a.py", ASK_TWICE.replace("Second: ", "And then? ")),
        ("a.c", "#include <stdio.h>\nint main() { int a; printf(\"First: \"); scanf(\"%d\", &a); printf(\"And then? \"); scanf(\"%d\", &a); puts(\"Sum 7\"); }".into()),
        ("a.sh", "#!/bin/sh\nprintf 'First: '; read a; printf 'And then? '; read b; echo Sum 7".into()),
        ("a.js", "const said = ['And then? ', 'Sum 7\\n'];\nprocess.stdout.write('First: ');\nrequire('readline').createInterface({ input: process.stdin }).on('line', () => process.stdout.write(said.shift()));".into()),
    ];
    for (file, source) in programs {
        desk.write(file, source)
            .run(&["check", "-a", "lab", file])
            .exits(1)
            .says("First: «3»")
            .says("Second: «4»")
            .says("then? «4»");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_guess_at_a_prompt_does_not_overrule_a_second_look() {
    needs!("python3");
    let desk = Desk::new();
    let config = "prompts = ['How many? ', 'Number: ']";
    desk.lab(config, &[("a", "2\n4\n9\n", "How many? Number: Number: Sum: 13\n")]);
    let program =
        "n = int(input())\nprint('Number:', sum(int(input('number:')) for _ in range(n)))\n";
    let said = desk.write("main.py", program).run(&["check", "-a", "lab", "main.py"]).stdout;
    assert!(said.contains("missing at the start: `How many? `"), "{said}");
}

#[test]
fn the_wrong_move_leads_the_wording_and_its_diff_shows_it() {
    needs!("g++");
    let edits = [
        ("source < destination", "source <= destination"),
        ("    displayHeader();\n", "    cout << \"Hi!\\n\";\n    displayHeader();\n"),
    ];
    let ran = Desk::new()
        .write("prog1jdoe.cpp", toothpicks(&edits))
        .run(&["check", "prog1jdoe.cpp"])
        .says("`Hi!` is extra");
    let first = ran.stdout.split('✗').nth(1).unwrap();
    assert!(
        first.contains("the two stacks are equal") && first.contains("not enough"),
        "{}",
        ran.stdout
    );
}

#[test]
fn what_the_compiler_saw_is_shown_when_a_case_fails_and_only_then() {
    needs!("gcc", "g++");
    let desk = Desk::new();
    desk.lab("", &[("only", "", "right")]);
    for (file, body, said) in [
        (
            "a.c",
            "int total;\ntotal += 1; printf(\"%d\", total);",
            "line 4 of a.c: `total` is used before",
        ),
        ("a.cpp", "int sum;\nfor (int i = 0; i < 3; i++) sum += i;\nprintf(\"%d\", sum);", "`sum`"),
        ("b.c", "int n = 1;\nif (n = 2) puts(\"two\");", "line 4 of b.c: a condition has `=`"),
    ] {
        let report = desk.submit(file, &format!("#include <stdio.h>\nint main() {{\n{body}\n}}"));
        let hints = report.case("only")["hints"].as_array().unwrap();
        assert!(
            hints.iter().any(|it| it["kind"] == "compiler-warning"
                && it["message"].as_str().unwrap().contains(said)),
            "{report:?}"
        );
    }
    let lucky =
        desk.submit("c.c", "#include <stdio.h>\nint main() { int n; if (n = 1) puts(\"right\"); }");
    assert!(lucky.passed() && lucky.hint_kinds("only").is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn a_sanitizer_that_stops_the_program_is_a_crash_with_its_cause_and_line() {
    needs!("gcc");
    let desk = Desk::new();
    desk.lab("language.c.flags = ['-g', '-fsanitize=address']", &[("only", "", "1")]);
    let report = desk.submit(
        "a.c",
        "#include <stdlib.h>\nint main() { int *p = malloc(4); free(p);\nreturn *p; }",
    );
    assert_eq!(report.verdict("only"), "crash");
    assert!(
        report.first_hint("only").contains("line 3 of a.c: it used memory after freeing it"),
        "{report:?}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn never_reading_and_reading_for_ever_are_said_so() {
    needs!("python3", "gcc");
    let deaf = sums("").submit("a.py", "print('First: Second: Sum 5')");
    assert!(deaf.first_hint("only").contains("never reads its input"), "{deaf:?}");
    let desk = Desk::new();
    desk.lab("limits.time = 0.4", &[("only", "3\n", "3")]);
    for (rest, kind) in
        [("while (scanf(\"%d\", &n) != 1) {}", "needs-more-input"), ("for (;;) {}", "endless-loop")]
    {
        let source = format!(
            "#include <stdio.h>\nint main() {{ int n; scanf(\"%d\", &n); printf(\"%d\\n\", n); {rest} }}"
        );
        assert_eq!(desk.submit("a.c", &source).hint_kinds("only"), [kind]);
    }
}
