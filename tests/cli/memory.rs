//! Misuse of memory, and where a C or C++ program crashed.
#![cfg(target_os = "linux")]

use crate::support::{Desk, Report, needs};

const RUBRIC: &str =
    "rubric = [{ id = 'a', points = 8 }, { id = 'memory', points = 2, judge = 'memory' }]";

/// `body` starts at line 3.
fn run(file: &str, body: &str) -> Report {
    let headers = if file.ends_with(".c") {
        "#include <stdio.h>\n#include <stdlib.h>"
    } else {
        "#include <bits/stdc++.h>\nusing namespace std;"
    };
    let desk = Desk::new();
    desk.lab(RUBRIC, &[("a", "", "ok\n")]).write(file, format!("{headers}\n{body}"));
    desk.check_contained(&["-a", "lab", file])
}

#[test]
fn each_misuse_costs_the_line_and_names_its_place() {
    needs!("gcc", "g++");
    for (file, body, said) in [
        ("m.c", "malloc(8);", "never frees 1 block, 8 bytes in all. Some was allocated at line 3"),
        ("m.c", "static void *kept; kept = calloc(2, 3); puts(\"ok\"); exit(0);", "6 bytes"),
        (
            "m.c",
            "int *p = malloc(4); free(p); *p = 1;",
            "line 3 of m.c: it used memory after freeing it",
        ),
        (
            "m.c",
            "int a[2][2], i = 2; a[0][i] = 1;",
            "line 3 of m.c: it used a position that is outside",
        ),
        ("m.cpp", "new int[3];", "12 bytes"),
        (
            "m.cpp",
            "vector<int> v(3); v.pop_back(); v[2] = 1;",
            "line 3 of m.cpp: it used a position that is outside a vector",
        ),
    ] {
        let report = run(file, &format!("int main() {{ {body} puts(\"ok\"); }}"));
        assert_eq!((report.passed(), report.losses()), (true, vec![("memory", 2.0)]), "{body}");
        assert!(report.first_hint("a").contains(said), "{report:?}");
    }
}

#[test]
fn what_the_library_keeps_and_what_a_caught_exception_leaves_are_no_faults() {
    needs!("gcc", "g++");
    let cpp = "map<int, string> global;\n\
        void deep(int n) { char a[99] = {}; if (n == 0) throw runtime_error(a); deep(n - 1); puts(a); }\n\
        void wide() { char a[3000]; memset(a, 0, sizeof a); cout << a; }\n\
        int main() { ios::sync_with_stdio(false); global[1] = string(99, 'a'); try { deep(9); } catch (...) {}\n\
        wide(); vector<int> v(9); cout << \"ok\" << endl; exit(0); }";
    let c = "int main() { char *p = realloc(malloc(1), 99); free(p); fopen(\"f\", \"w\"); getchar(); puts(\"ok\"); }";
    assert_eq!([run("m.cpp", cpp).score(), run("m.c", c).score()], [(10.0, 10.0); 2]);
}

#[test]
fn a_program_that_does_nothing_earns_nothing_and_another_language_needs_a_person() {
    needs!("gcc", "python3");
    assert_eq!(run("m.c", "int main() {}").score(), (0.0, 10.0));
    let report = Desk::new().lab(RUBRIC, &[("a", "", "ok\n")]).submit("m.py", "print('ok')");
    assert_eq!((report.earned("a"), report.earned("memory")), (Some(8.0), None));
}

#[test]
fn a_case_that_never_ends_does_not_earn_its_share() {
    needs!("gcc");
    let desk = Desk::new();
    desk.lab(&format!("{RUBRIC}\nlimits.time = 0.2"), &[("a", "", "ok\n"), ("b", "x", "ok\n")]);
    let source = "#include <stdio.h>\nint main() { if (getchar() == 'x') for (;;); puts(\"ok\"); }";
    assert_eq!(desk.submit("m.c", source).earned("memory"), Some(1.0));
}

#[test]
fn a_crash_names_its_line_with_no_memory_line() {
    needs!("gcc", "g++");
    let desk = Desk::new();
    desk.lab("", &[("a", "1\n", "ok\n")]);
    for (file, source, cause) in [
        (
            "c.c",
            "#include <stdio.h>\nint main() { int *n = 0; scanf(\"%d\", n); }",
            "a pointer that is null",
        ),
        ("c.c", "int zero;\nint main() { return 7 / zero; }", "divided by zero"),
        (
            "c.cpp",
            "#include <string>\nint main() { return std::stoi(\"x\"); }",
            "text that is not one",
        ),
    ] {
        let report = desk.write(file, source).check_contained(&["-a", "lab", file]);
        let hint = report.first_hint("a");
        assert!(
            hint.contains(&format!("crashed at line 2 of {file}")) && hint.contains(cause),
            "{hint}"
        );
    }
}

#[test]
fn every_block_that_the_program_is_handed_has_to_be_freed() {
    needs!("gcc", "g++");
    for (file, takes, frees) in [
        (
            "m.c",
            "char *p = 0; size_t n = 0; getline(&p, &n, stdin); getline(&p, &n, stdin);",
            "free(p);",
        ),
        (
            "m.c",
            "int asprintf(char **, const char *, ...); char *p; asprintf(&p, \"%d\", 1);",
            "free(p);",
        ),
        ("m.c", "void *p = aligned_alloc(16, 32);", "free(p);"),
        ("m.c", "int n; char *p; sscanf(\"5 7% a]b\", \"%*d %d%% %m[]ab]\", &n, &p);", "free(p);"),
        ("m.cpp", "int *p = new (nothrow) int[2];", "delete[] p;"),
        ("m.cpp", "struct alignas(64) A {}; A *p = new A;", "delete p;"),
    ] {
        let score =
            |end| run(file, &format!("int main() {{ {takes} puts(\"ok\"); {end} }}")).score().0;
        assert_eq!([score(""), score(frees)], [8.0, 10.0], "{takes}");
    }
}

#[test]
fn a_program_cannot_write_the_note_on_its_own_leaks() {
    needs!("gcc");
    let forges = r#"int main() { const char *sign = getenv("DIFFTESTER_NOTE"); malloc(4); puts("ok");
        fprintf(stderr, "\036difftester leaks 0 0 0\n%s leaks 0 0 0\n", sign ? sign : ""); }"#;
    assert_eq!(run("m.c", forges).losses(), [("memory", 2.0)]);
}

#[test]
fn a_failure_code_excuses_a_leak_only_where_the_reference_fails_too() {
    needs!("gcc");
    let program = |end: &str| {
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\nint main() {{ int *n = malloc(4); scanf(\"%d\", n);\n\
            if (*n < 0) {{ puts(\"negative\"); exit(1); }} printf(\"%d\", 2 * *n); {end} }}"
        )
    };
    let desk = Desk::new();
    desk.write("lab/assignment.toml", format!("reference = 's.c'\n{RUBRIC}"))
        .write("lab/s.c", program("free(n);"));
    desk.write("lab/a.in", "4").write("lab/b.in", "-1");
    desk.run(&["export", "student", "lab", "--out", "lab.zip"]).exits(0);
    for assignment in ["lab", "lab.zip"] {
        let score =
            |end| desk.write("m.c", program(end)).check(&["-a", assignment, "m.c"]).score().0;
        assert_eq!([score("free(n);"), score("exit(1);")], [10.0, 8.0]);
    }
}
