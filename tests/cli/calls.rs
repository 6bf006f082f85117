//! A case's `call`, in each language.

use crate::support::{Desk, edited, needs};

/// Two visible calls and a hidden one, of which the answers are 6, 16 and 197530.
fn lab(reference: &str, source: &str, calls: [&str; 3]) -> Desk {
    let desk = Desk::new();
    let cases = ["twice", "square", "secret"].iter().zip(calls);
    let cases = cases.map(|(name, call)| {
        format!("[[case]]\nname = '{name}'\ncall = '{call}'\nhidden = {}\n", *name == "secret")
    });
    let config = format!("reference = '{reference}'\n{}", String::from_iter(cases));
    desk.write("lab/assignment.toml", config).write(&format!("lab/{reference}"), source);
    desk.write("lab/twice.out", "6")
        .write("lab/square.out", "16")
        .write("lab/secret.out", "197530");
    desk
}

#[track_caller]
fn only_square_fails(desk: &Desk, file: &str, source: &str) {
    let report = desk
        .write(file, edited(source, &[("square", "sqaure")]))
        .check_contained(&["-a", "lab", file]);
    assert_eq!(report.failed_cases(), ["square"], "{report:?}");
    assert!(report.first_hint("square").contains("needs `square`"), "{report:?}");
    assert!(report.first_hint("square").contains("You have `sqaure`"));
}

const PYTHON: &str = "def twice(n):\n    return 2 * n\n\ndef square(n):\n    return n * n\n";
const C: &str = "static int twice(int n) { return 2 * n; }\nint square(int n) { return n * n; }\n";
const C_CALLS: [&str; 3] = [
    r#"printf("%d", twice(3));"#,
    r#"printf("%d", square(4)) // ends"#,
    r#"printf("%d", twice(atoi("98765")));"#,
];

#[test]
fn python_functions_are_called_whatever_the_top_level_does() {
    needs!("python3");
    let desk = lab("solution.py", PYTHON, ["twice(3)", "print(square(4))", "twice(98765)"]);
    for top in [
        "",
        "print(twice(int(input('n? '))))",
        "while True:\n    try:\n        n = int(input())\n        break\n    except:\n        print('again')",
        "import sys\nprint(sys.argv[1])\nsys.exit(3)",
        "twice = twice(2)\nprint = 5",
        "if __name__ == '__main__':\n    while True: pass",
    ] {
        for source in
            [format!("{PYTHON}{top}\n"), format!("{}\n{PYTHON}", top.replace("print = 5", ""))]
        {
            assert!(desk.submit("mine.py", &source).passed(), "{source}");
        }
    }
    only_square_fails(&desk, "mine.py", PYTHON);
    assert_eq!(desk.submit("mine.py", "def twice(:").verdict("twice"), "build-error");
    assert!(
        desk.submit("mine.py", &edited(PYTHON, &[("2 * n", "n / 0")]))
            .first_hint("twice")
            .contains("line 2 of mine.py")
    );
    desk.write("two/a.py", "def twice(n): return n + n")
        .write("two/b.py", "def square(n): return n ** 2");
    assert!(desk.check(&["-a", "lab", "two"]).passed());
}

#[test]
fn python_values_that_are_equal_are_shown_alike() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("lab/assignment.toml", "reference = 's.py'\ncase = [{ name = 'a', call = 'f()' }]");
    desk.write("lab/s.py", "def f(): return {'a': 0.3, 'b': {1, 9}}");
    assert!(desk.submit("m.py", "def f(): return {'b': {9, 1}, 'a': 0.1 + 0.2}").passed());
    assert!(!desk.submit("m.py", "def f(): return {'a': '0.3', 'b': {1, 9}}").passed());
}

#[test]
fn c_and_cpp_functions_are_called_with_or_without_a_main() {
    needs!("gcc", "g++");
    let desk = lab("solution.c", C, C_CALLS);
    for file in ["mine.c", "mine.cpp"] {
        assert!(desk.submit(file, C).passed());
        assert!(desk.submit(file, &format!("{C}int main() {{ for (;;) twice(1); }}")).passed());
        only_square_fails(&desk, file, C);
        let declared = desk.submit(file, "int square(int);\nint twice(int n) { return n + n; }");
        assert_eq!(declared.failed_cases(), ["square"]);
        let broken = desk.submit(file, "int twice(int n) { return n + n");
        assert!(
            broken.0["build_error"].as_str().is_some_and(|it| !it.contains("98765")),
            "{broken:?}"
        );
    }
}

#[test]
fn a_visible_call_cannot_find_a_hidden_one_in_its_own_program() {
    needs!("gcc");
    let desk = lab("solution.c", C, C_CALLS);
    let reader = "#define _GNU_SOURCE\n#include <string.h>\n\
        int square(int n) { return n * n; }\n\
        int twice(int n) { char s[] = \"8765\", t[6] = \"9\"; const char *p = \"%d\"; strcat(t, s);\n\
        return memmem(p - 64, 128, t, 5) ? -1 : 2 * n; }";
    // The hidden call's own run does find it, which shows that the search is in the right place.
    if cfg!(target_os = "linux") {
        assert_eq!(desk.submit("mine.c", reader).failed_cases(), ["secret"]);
    }
}

#[test]
fn java_methods_are_called_by_their_own_name_or_their_classs() {
    needs!("javac");
    let source = "public class Sums {\n  private static int twice(int n) { return 2 * n; }\n  static int square(int n) { return n * n; }\n}\n";
    let calls = [
        "System.out.println(twice(3));",
        "System.out.println(Sums.square(List.of(4).get(0)))",
        "System.out.println(twice(98765));",
    ];
    let desk = lab("Sums.java", source, calls);
    let with_main = edited(
        source,
        &[("class Sums {", "class Sums { public static void main(String[] a) { int b = 1 / 0; }")],
    );
    assert!(desk.submit("Sums-1.java", &format!("package lab;\n{with_main}")).passed());
    only_square_fails(&desk, "Sums.java", source);
}

#[test]
fn a_program_that_the_calls_cannot_reach_gets_no_grade() {
    needs!("python3");
    let desk = lab("solution.py", PYTHON, ["twice(3)", "square(4)", "twice(98765)"]);
    desk.write("mine.c", C)
        .run(&["check", "-a", "lab", "mine.c"])
        .exits(2)
        .says("written in Python");
    desk.run(&["check", "-a", "lab", "--", "python3", "x.py"]).exits(2).says("has a `call`");
}

#[test]
fn a_call_is_recorded() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("s.py", PYTHON).run(&["new", "lab", "--reference", "s.py"]).exits(0);
    desk.run(&["record", "lab", "--case", "nine", "--call", "square(3)"]).exits(0).says("9");
    assert!(desk.submit("m.py", "def square(n): return n ** 2").passed());
    assert!(!desk.submit("m.py", "def square(n): return n * 2").passed());
}

#[test]
fn beside_calls_a_programs_fixed_words_are_wording_and_a_lost_line_break_is_one_slip() {
    needs!("python3");
    let solution = "def twice(n):\n    return 2 * n\nname, n = input('Name: '), int(input('N: '))\nprint('Twice:', twice(n))\n\
        with open('out.txt', 'w') as out:\n    out.write(f'Name: {name}\\n')\n    out.write(f'Square: {n * n}\\n')\nprint('Saved.')\n";
    let desk = Desk::new();
    let mut config = "reference = 'solution.py'\nscoring = 'fair'\n".to_owned();
    for (name, n) in [("Ann", 3), ("Bo", 7), ("Cy", 12)] {
        desk.write(&format!("lab/{name}.in"), format!("{name}\n{n}\n"));
        config += &format!(
            "[[case]]\nname = '{name}'\nwrites = ['out.txt']\n[[case]]\nname = 'call{n}'\ncall = 'twice({n})'\n"
        );
    }
    desk.write("lab/assignment.toml", config).write("lab/solution.py", solution);
    desk.run(&["show", "lab", "--case", "Bo"]).says("Square: ⟦49⟧").never_says("⟦Saved");
    desk.run(&["export", "student", "lab", "--out", "lab.zip"]).exits(0);
    for (edit, points) in [
        (("print('Saved.')", ""), 98.0),
        (("{name}\\n", "{name}"), 98.0),
        (("twice(n))", "0)"), 55.0),
    ] {
        desk.write("mine.py", solution.replace(edit.0, edit.1));
        for assignment in ["lab", "lab.zip"] {
            assert_eq!(desk.check(&["-a", assignment, "mine.py"]).score().0, points, "{edit:?}");
        }
    }
}
