//! A call measures the student's own function, and what that returns is a value.

use crate::support::{Desk, available, needs, skip};

/// A fairly marked assignment with a case for each call, named `0`, `1` and so on, and its bundle.
fn lab(reference: &str, source: &str, calls: &[&str]) -> Desk {
    let desk = Desk::new();
    let case = |(name, call)| format!("[[case]]\nname = '{name}'\ncall = '''{call}'''\n");
    let cases: String = calls.iter().enumerate().map(case).collect();
    desk.write(
        "lab/assignment.toml",
        format!("reference = '{reference}'\nscoring = 'fair'\n{cases}"),
    );
    desk.write(&format!("lab/{reference}"), source);
    desk.run(&["export", "student", "lab", "--out", "lab.zip"]).exits(0);
    desk
}

/// The score, which has to be the same by the folder and by the bundle.
#[track_caller]
fn score(desk: &Desk, file: &str, source: &str) -> f64 {
    let by_the_folder = desk.write(file, source).check_contained(&["-a", "lab", file]).score().0;
    assert_eq!(desk.check(&["-a", "lab.zip", file]).score().0, by_the_folder, "{source}");
    by_the_folder
}

#[test]
fn in_cpp_no_library_answers_for_the_student() {
    needs!("g++");
    let right = "void swap(int &a, int &b) { int t = a; a = b; b = t; }\n\
        template <class T> T min(T a, T b) { return a < b ? a : b; }\n\
        int strlen(char *text) { return *text ? 1 + strlen(text + 1) : 0; }\n";
    let calls = [
        "int a = 3, b = 8; swap(a, b); cout << a << ' ' << b << endl;",
        "cout << min(string(\"pear\"), string(\"fig\")) << endl;",
        "cout << strlen(\"plums\") << endl;",
    ];
    let desk = lab("solution.cpp", right, &calls);
    let start =
        "#include <algorithm>\n#include <cstring>\n#include <iostream>\nusing namespace std;\n";
    assert_eq!(score(&desk, "m.cpp", &format!("{start}{right}")), 100.0);
    for wrong in [
        "int main() {}",
        "void swap(int &a, int &b);\nusing std::min;\nint f(int strlen) { return 0; }",
        "void swap(int *a, int *b) {}\ntemplate <class T> T min(T a, T b) { return a; }\nint strlen(char *s) { return 0; }",
    ] {
        assert_eq!(score(&desk, "m.cpp", &format!("{start}{wrong}")), 0.0, "{wrong}");
    }
    assert!(desk.submit("m.cpp", "int main() {}").first_hint("0").contains("needs `swap`"));
}

#[test]
fn in_c_neither_the_compiler_nor_the_library_answers() {
    needs!("gcc");
    let right = "int abs(int n) { return n < 0 ? -n : n; }\n";
    let desk =
        lab("solution.c", right, &[r#"printf("%d", abs(-5));"#, r#"printf("%d", abs(12));"#]);
    assert_eq!(score(&desk, "m.c", right), 100.0);
    for wrong in ["int abs(int n) { return 1; }", "#include <stdlib.h>", "int abs(int n);"] {
        assert_eq!(score(&desk, "m.c", wrong), 0.0, "{wrong}");
    }
}

#[test]
fn in_python_neither_a_builtin_nor_an_import_answers() {
    needs!("python3");
    let right = "import math\ndef max(a, b): return a if a > b else b\ndef gcd(a, b): return gcd(b, a % b) if b else a\n";
    let desk = lab("solution.py", right, &["max(4, 9)", "sum([gcd(12, 18), math.floor(0.5)])"]);
    let own = right.replace("import math\n", "def sum(a, b): return a + b\n");
    assert_eq!(score(&desk, "m.py", &own), 100.0);
    let late_import = "def max(a, b): return 0\ndef gcd(a, b): return 0\nfrom math import *";
    for wrong in ["pass", "from math import *", late_import] {
        assert_eq!(score(&desk, "m.py", wrong), 0.0, "{wrong}");
    }
}

#[test]
fn in_java_neither_a_librarys_class_nor_a_static_import_answers() {
    needs!("javac");
    let right = "public class Lab { static int max(int a, int b) { return a > b ? a : b; } }\n\
        class Stack { int size() { return 0; } }";
    let calls = ["System.out.println(max(4, 9));", "System.out.println(new Stack().size());"];
    let desk = lab("Lab.java", right, &calls);
    assert_eq!(score(&desk, "Lab.java", right), 100.0);
    assert_eq!(
        score(&desk, "Lab.java", "import static java.lang.Math.*;\npublic class Lab {}"),
        0.0
    );
}

#[test]
fn a_function_that_prints_its_result_and_exits_has_returned_nothing() {
    needs!("python3", "gcc", "javac");
    for (file, right, exits, calls) in [
        (
            "m.py",
            "def f(n): return 3 * n",
            "def f(n):\n print(3 * n)\n exit()",
            ["f(2)", "print(f(5))"],
        ),
        (
            "m.c",
            "int f(int n) { return 3 * n; }",
            "#include <stdio.h>\n#include <stdlib.h>\nint f(int n) { printf(\"%d\", 3 * n); exit(0); }",
            [r#"printf("%d", f(2));"#, r#"printf("%d", f(5));"#],
        ),
        (
            "M.java",
            "class M { static int f(int n) { return 3 * n; } }",
            "class M { static int f(int n) { System.out.println(3 * n); System.exit(0); return 0; } }",
            ["System.out.println(f(2));", "System.out.println(f(5));"],
        ),
    ] {
        let desk = lab(file, right, &calls);
        assert_eq!(score(&desk, file, exits), 0.0, "{file}");
        assert!(desk.submit(file, exits).first_hint("1").contains("returns nothing"));
    }
    // A function that only has to print may end the program when it is done.
    let desk = lab("m.py", "def bye(n): print('Bye', n + 1)", &["bye(1)", "bye(5)"]);
    assert_eq!(score(&desk, "m.py", "def bye(n):\n print('Bye', n + 1)\n exit()"), 100.0);
}

#[test]
fn the_students_own_trials_at_the_top_level_cost_nothing() {
    needs!("python3");
    let right = "class Seat:\n    taken = 0\n    def __init__(self): Seat.taken += 1\n\
        def squares(n): return [i * i for i in range(n)]\ndef square(n): return n * n\n";
    let desk = lab("solution.py", right, &["Seat(); Seat.taken", "Seat.taken", "square(7)"]);
    let with_a_table = right.replace("return n * n", "return TABLE[n]") + "TABLE = squares(10)\n";
    for source in [
        format!("{right}mine = Seat()\nprint(mine.taken)"),
        format!("{with_a_table}for _ in range(3): Seat()"),
    ] {
        assert_eq!(score(&desk, "m.py", &source), 100.0, "{source}");
    }
    desk.write("two/seats.py", format!("{right}Seat()\ninput()"));
    desk.write("two/main.py", "from seats import *\nSeat()");
    assert!(desk.check(&["-a", "lab", "two"]).passed());
    let wrong = right.replace("+= 1", "+= 2") + "Seat()";
    assert_eq!(desk.submit("m.py", &wrong).failed_cases(), ["0"]);

    let logs = "def log(text): open('log.txt', 'a').write(text)\n";
    desk.write("lab/solution.py", logs).write(
        "lab/assignment.toml",
        "reference = 'solution.py'\ncase = [{ name = 'a', call = 'log(\"red\")', writes = ['log.txt'] }]",
    );
    assert!(desk.submit("m.py", &format!("{logs}log('a test')")).passed());
}

#[test]
fn an_objects_text_counts_only_where_the_reference_defines_it() {
    needs!("python3");
    let right = "class Pet: pass\nclass Dog:\n    def __repr__(self): return 'Dog!'\n\
        def pets(): return [Pet()]\ndef dog(): return Dog()\ndef ages(): return [3, 4]\ndef half(): return 0.5\n";
    let desk = lab("solution.py", right, &["pets()", "dog()", "ages()", "half()"]);
    for (old, new, failed) in [
        ("class Pet: pass", "class Pet:\n    def __repr__(self): return 'a pet'", None),
        ("return 0.5", "return __import__('fractions').Fraction(1, 2)", None),
        ("'Dog!'", "'Cat!'", Some("1")),
        ("return [3, 4]", "return type('A', (), {'__repr__': lambda _: '[3, 4]'})()", Some("2")),
    ] {
        let report = desk.write("m.py", right.replace(old, new)).check(&["-a", "lab.zip", "m.py"]);
        assert_eq!(report.failed_cases(), Vec::from_iter(failed), "{new}");
    }
}

#[test]
fn numpys_numbers_are_the_values_that_they_equal() {
    needs!("python3");
    let imported = std::process::Command::new("python3").args(["-c", "import numpy"]).output();
    if !imported.unwrap().status.success() {
        return skip("NumPy is not installed");
    }
    let right = "def ends(s): return (min(s), max(s))\ndef is_big(s): return max(s) > 5\n";
    let desk =
        lab("solution.py", right, &["ends([5, 2, 8])", "print(ends([7, 6]))", "is_big([9])"]);
    let own = right.replace("min(", "np.min(").replace("max(", "np.max(");
    assert!(desk.submit("m.py", &format!("import numpy as np\n{own}")).passed());
}

#[test]
fn an_address_that_is_printed_is_the_same_in_every_run() {
    needs!("python3", "javac");
    let desk =
        lab("solution.py", "def best(s): return sorted(s)", &["print(best([7, 0, 4])); print(1)"]);
    let reports = [(); 2].map(|()| desk.submit("m.py", "def best(s): return map(int, s)").0);
    assert_eq!(reports[0], reports[1]);
    desk.run(&["check", "-a", "lab", "m.py"]).says("(address)>");

    desk.lab("", &[("a", "", "[1, 2]\n")]);
    let prints_an_array =
        "class M { public static void main(String[] a) { System.out.println(new int[2]); } }";
    desk.write("M.java", prints_an_array)
        .run(&["check", "-a", "lab", "M.java"])
        .says("[I@(address)");
}

#[test]
fn a_header_can_be_all_that_is_handed_in_and_can_be_the_reference() {
    needs!("g++", "gcc");
    let cell = "#ifndef CELL\n#define CELL\ntemplate <class T> struct Cell { T value; T twice() { return value + value; } };\n#endif\n";
    let calls = ["cout << Cell<int>{4}.twice();", "cout << Cell<string>{\"ab\"}.twice();"];
    let desk = lab("cell.hpp", cell, &calls);
    assert_eq!(score(&desk, "Cell.h", cell), 100.0);
    assert_eq!(score(&desk, "Cell.h", &cell.replace("value + value", "value")), 0.0);

    let desk = Desk::new();
    desk.lab("provide = ['main.c']", &[("a", "", "8")]);
    desk.write(
        "lab/main.c",
        "#include <stdio.h>\n#include \"twice.h\"\nint main() { printf(\"%d\", twice(4)); }",
    );
    desk.write("mine/twice.h", "static int twice(int new) { return 2 * new; }");
    assert!(desk.check_contained(&["-a", "lab", "mine"]).passed());
}

/// Java 25 brought compact source files, and a `main` that is not static.
fn has_java_25() -> bool {
    let said = std::process::Command::new("javac").arg("-version").output().unwrap().stdout;
    let said = String::from_utf8_lossy(&said);
    said.split([' ', '.', '-', '\n']).nth(1).and_then(|major| major.parse().ok()) >= Some(25)
}

#[test]
fn java_25s_ways_to_write_main_take_calls_or_else_need_a_newer_java() {
    if !available("javac") {
        return;
    }
    let right = "public class Sums { static int twice(int n) { return 2 * n; } }";
    let calls = ["System.out.println(twice(3));", "System.out.println(Sums.twice(21));"];
    let desk = lab("Sums.java", right, &calls);
    let instance = "public class Sums { int two = 2; int twice(int n) { return two * n; }\n void main() { System.out.println(6); } }";
    assert_eq!(score(&desk, "Sums.java", instance), 100.0);
    if has_java_25() {
        let compact = "record Box(int n) {}\nint twice(int n) { return 2 * new Box(n).n(); }\n";
        assert_eq!(
            score(&desk, "Sums.java", &format!("{compact}void main() {{ IO.println(0); }}")),
            100.0
        );
        assert_eq!(score(&desk, "Sums.java", "static int twice(int n) { return n + n; }"), 100.0);
    }
    let report = Desk::new().lab("", &[("a", "", "6")]).submit("Sums.java", instance);
    let doubt = report.list("rubric")[0]["doubt"].as_str().unwrap_or_default();
    assert!(
        if has_java_25() { report.passed() } else { doubt.contains("newer Java") },
        "{report:?}"
    );
}

#[test]
fn java_reads_utf8_whatever_the_systems_code_page() {
    needs!("javac");
    let desk = Desk::new();
    desk.lab("", &[("a", "Zoë\n", "3 UTF-8\n")]).write(
        "M.java",
        "class M { public static void main(String[] a) { String code = System.getProperty(\"stdin.encoding\");\n\
        System.out.println(new java.util.Scanner(System.in, code).nextLine().length() + \" \" + code); } }",
    );
    // This is where Java 25 on Windows finds the code page.
    let mut check = desk.command(&["check", "-a", "lab", "M.java"]);
    check.env("JAVA_TOOL_OPTIONS", "-Dstdin.encoding=windows-1252").assert().success();
}

#[test]
fn a_python_program_may_keep_the_standard_streams_and_leave_its_trials_in() {
    needs!("python3");
    let right = "items = []\ndef add(x):\n    items.append(x)\n    print(len(items))\n";
    let desk = lab("solution.py", right, &["add(1)", "add(1); add(2)"]);
    for program in [
        "from sys import stdout\nitems = []\ndef add(x):\n    items.append(x)\n    print(len(items), file=stdout)\n",
        &format!("{right}items.append(3)\n"),
        &format!("{right}len = 5\n"),
        &format!("import sys\ninput = sys.stdin.readline\n{right}while True:\n    input()\n"),
    ] {
        assert_eq!(score(&desk, "m.py", program), 100.0, "{program}");
    }
}

#[test]
fn a_trial_that_is_left_in_the_reference_is_put_to_a_person() {
    needs!("python3");
    let clean = "items = []\ndef add(x):\n    items.append(x)\n    return len(items)\n";
    let desk = lab("solution.py", &format!("{clean}add('trial')\n"), &["add(1)"]);
    desk.write("class/ann/m.py", clean).write("class/bo/m.py", "def add(x):\n    return 7\n");
    desk.run(&["grade", "-a", "lab", "class", "--out", "graded"]);
    let students = &desk.json("graded/results.json")["students"];
    assert!(students[0]["total"].is_null() && students[1]["total"] == 0, "{students}");
}

#[test]
fn in_c_a_program_may_use_the_names_of_headers_that_only_the_call_needs() {
    needs!("gcc");
    let right = "int square(int n) { return n * n; }\n";
    let desk = lab("solution.c", right, &[r#"printf("%d", square(3));"#]);
    let own = format!("int remove(int a[], int n) {{ return n - 1; }}\n{right}");
    assert_eq!(score(&desk, "m.c", &own), 100.0);
}

#[test]
fn a_java_call_finds_the_method_beside_a_tester_of_the_students_own() {
    needs!("javac");
    let right = "class Lab { static int square(int n) { return n * n; } }\n";
    let desk = lab("Lab.java", right, &["System.out.println(square(3));"]);
    let tester = "class Tester { public static void main(String[] a) { Lab.square(1); } }\n";
    assert_eq!(score(&desk, "Lab.java", &format!("{tester}{right}")), 100.0);
}
