//! Assignment folders of the user's own: loading them, their cases, checkers and faults.

use crate::support::{Desk, needs};

const DOUBLE: &str = "print(2 * int(input()))\n";

#[test]
fn one_line_that_names_a_reference_is_an_assignment() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("lab/assignment.toml", "reference = \"solution.py\"")
        .write("lab/solution.py", DOUBLE);
    desk.write("lab/two.in", "2\n").write("lab/three.in", "3");
    assert_eq!(desk.submit("a.py", "print(int(input()) + 2)").failed_cases(), ["three"]);
    desk.run_with_input(&["run", "lab"], "21\n").exits(0).says("42");
}

#[test]
fn bare_files_saved_by_powershell_are_an_assignment() {
    needs!("python3");
    let utf16 = |text: &str| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()
    };
    let desk = Desk::new();
    desk.write("lab/a.IN", utf16("2\r\n"))
        .write("lab/a.ans", utf16("4\r\n"))
        .write("lab/b.in", "\u{feff}5")
        .write("lab/b.Out", "10");
    assert_eq!(desk.submit("a.py", DOUBLE).score(), (100.0, 100.0));
}

#[test]
fn a_faulty_assignment_gets_its_cause_and_its_cure() {
    let faults = [
        ("\n[limits]\ntiem = 1", "line 3: unknown key `tiem`", "did you mean `time`?"),
        ("format = 2\nfuture = true", "format 2", "upgrade"),
        ("reference = \"gone.py\"", "gone.py", "check the name"),
        ("title = oops", "line 1", "quotes"),
        ("[limits]\ntime = -1", "out of range", "seconds"),
        ("[[case]]\nname = \"tow\"", "no tow.in", "did you mean `two`?"),
        ("total = 10\n[[rubric]]\nid = \"a\"\npoints = 9", "add up to 9", "correct"),
        ("[[rubric]]\nid = \"a\"\npoints = 9\ncases = [\"x*\"]", "names no case", "`*`"),
        (
            "[[rubric]]\nid = \"a\"\npoints = 9\nstyle = [{ rule = \"no-gotos\" }]",
            "line 4",
            "did you mean `no-goto`?",
        ),
        ("[compare]\nfree_text = [\"{name}\"]", "line 2", "{text}"),
    ];
    for (config, cause, cure) in faults {
        Desk::new()
            .lab(config, &[("two", "2", "4")])
            .run(&["show", "lab"])
            .exits(2)
            .says(cause)
            .says(cure);
    }
    Desk::new().write("lab/two.in", "2").run(&["show", "lab"]).exits(2).says("create two.out");
}

#[test]
fn a_name_that_is_both_built_in_and_a_folder_is_refused() {
    let desk = Desk::new();
    desk.write("tables/my-program.cpp", "").run(&["show", "tables"]).exits(0).says("are our");
    desk.write("tables/a.in", "").write("tables/a.out", "mine");
    desk.run(&["show", "tables"]).exits(2).says("builtin:tables").says("./tables");
    desk.run(&["show", "./tables"]).exits(0).says("mine");
    desk.run(&["show", "builtin:tables"]).exits(0).says("Congrats");
}

#[test]
fn a_case_may_have_arguments_files_and_rules_of_its_own() {
    needs!("python3");
    let desk = Desk::new();
    let config = "[[case]]\nname = 'loud'\nargs = ['a b.txt']\nfiles = ['data/a b.txt']\ncompare = { ignore_case = true }\n\
        [[case]]\nname = 'strict'\nargs = ['a b.txt']\nfiles = ['data/a b.txt']\ndescription = 'Mind the capitals.'";
    desk.lab(config, &[("loud", "", "HI"), ("strict", "1", "HI")]).write("lab/data/a b.txt", "hi");
    assert_eq!(
        desk.submit("a.py", "import sys\nprint(open(sys.argv[1]).read())").failed_cases(),
        ["strict"]
    );
    desk.run(&["check", "-a", "lab", "a.py"]).says("Mind the capitals.");
}

#[test]
fn a_language_may_be_given_flags_or_commands() {
    needs!("gcc");
    let source = "#include <stdio.h>\nint main(void) { puts(WORD); return 0; }";
    for table in [
        "flags = ['-std=c89', '-DWORD=\"hi\"']",
        "build = ['gcc', '-std=c99', '-Wall', '-Werror', '-DWORD=\"hi\"', '{sources}', '-o', '{out}']",
    ] {
        assert!(
            Desk::new()
                .lab(&format!("[language.c]\n{table}"), &[("only", "", "hi")])
                .submit("a.c", source)
                .passed(),
            "{table}"
        );
    }
}

#[test]
fn a_kattis_package_is_judged_by_its_validator() {
    needs!("python3");
    let validator = "import sys\nwanted = int(open(sys.argv[2]).read())\nright = sum(map(int, sys.stdin.read().split())) == wanted\n\
        open(sys.argv[3] + 'teammessage.txt', 'w').write('' if right else 'Bad sum.')\n\
        open(sys.argv[3] + 'judgemessage.txt', 'w').write('staff only')\nsys.exit(42 if right else 43)";
    let desk = Desk::new();
    desk.write("lab/data/sample/1.in", "5")
        .write("lab/data/sample/1.ans", "5")
        .write("lab/data/secret/1.in", "7")
        .write("lab/data/secret/1.ans", "7");
    desk.write("lab/output_validators/sum/check.py", validator);
    assert!(desk.submit("a.py", "print(int(input()) - 1, 1)").passed());
    let wrong = desk.submit("a.py", "print(0)");
    assert_eq!(
        (wrong.first_hint("sample/1"), wrong.case("secret/1")["input"].is_null()),
        ("Bad sum.", true)
    );
    desk.run(&["check", "-a", "lab", "a.py"]).never_says("staff only");
    desk.write("lab/output_validators/sum/check.py", "pass")
        .run(&["check", "-a", "lab", "a.py"])
        .exits(2)
        .says("42 or 43");
}

#[test]
fn a_kattis_package_without_a_validator_compares_words() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("lab/data/sample/1.in", "")
        .write("lab/data/sample/1.ans", "Yes 0.5")
        .write("lab/problem.yaml", "validator_flags: float_tolerance 0.01");
    assert!(desk.submit("a.py", "print('YES\\n  0.501')").passed());
    assert!(!desk.submit("a.py", "print('Yes 0.6')").passed());
}

#[test]
fn a_checker_that_fails_is_our_trouble() {
    needs!("python3");
    let answer = |json: &str| format!("print('''{json}''')");
    let checkers = [
        ("1 / 0".into(), "ZeroDivisionError"),
        (answer("not json"), "not the JSON"),
        (answer("{}"), "no points for the rubric line `a`"),
        (answer(r#"{"rubric": [{"id": "a", "earned": 6}]}"#), "worth 5"),
        (answer(r#"{"cases": [{"name": "other"}]}"#), "no case"),
        (answer(r#"{"version": 2}"#), "version 2"),
    ];
    for (checker, cause) in checkers {
        let desk = Desk::new();
        desk.lab(
            "checker = 'check.py'\n[[rubric]]\nid = 'a'\npoints = 5\nchecker = true",
            &[("two", "2", "4")],
        );
        desk.write("lab/check.py", checker)
            .write("a.py", DOUBLE)
            .run(&["check", "-a", "lab", "a.py"])
            .exits(2)
            .says(cause);
    }
}

#[test]
fn a_hidden_case_counts_and_shows_in_no_report() {
    needs!("python3");
    let desk = Desk::new();
    desk.lab(
        "[[case]]\nname = 'quiet'\nhidden = true",
        &[("open", "2", "4"), ("quiet", "3141592", "6283184")],
    );
    let leaky =
        "import sys\nn = int(input())\nprint(n, file=sys.stderr)\nprint(n + 2)\nassert n == 2, n";
    assert_eq!(desk.submit("a.py", leaky).score(), (50.0, 100.0));
    for format in ["text", "json", "junit", "html", "gradescope"] {
        desk.run(&["check", "-a", "lab", "--format", format, "a.py"])
            .exits(1)
            .never_says("314159")
            .never_says("6283184");
    }
    desk.run(&["show", "lab"]).says("1 hidden case").never_says("3141592");
}

#[test]
fn wherever_patterns_are_taken_one_or_several_will_do() {
    needs!("python3");
    let desk = Desk::new();
    let config = "prompts = 'N: '\ndetect.names = 'm.py'\n\
        [compare]\nfrom = ['Start', 'Begin']\nuntil = ['Stop', 'End']\noptional_lines = 'Wait'\n\
        line = [{ like = ['One', 'Two'], after = ['Start', 'One'], accept = '{word}!' }]";
    desk.lab(config, &[("a", "", "Hello\nStart\nOne\nTwo\nWait\nStop\nBye\n")]);
    assert!(desk.submit("m.py", "print('Hi\\nStart\\nUno!\\nDos!\\nEnd\\nSo long')").passed());
    assert!(!desk.submit("m.py", "print('Hi\\nStart\\nUno\\nDos!\\nEnd')").passed());
    desk.write("lab/assignment.toml", "compare.from = ['{nothing}']")
        .run(&["show", "lab"])
        .exits(2)
        .says("{nothing}");
}
