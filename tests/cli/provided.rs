//! The instructor's files beside the student's.

use crate::support::{Desk, needs, project_file};

#[test]
fn the_students_copies_are_replaced_and_their_own_main_is_not_run() {
    needs!("gcc");
    let desk = Desk::new();
    desk.copy_folder(&project_file("examples/brackets"), "lab");
    let own = desk.read("lab/programs/right.c");
    desk.write("all/src/stack.c", &own)
        .write("all/src/stack.h", "broken")
        .write("all/src/Main.c", "int main() { return 0; }");
    desk.write("tester.c", format!("{own}\nint main() {{ push('a'); }}"));
    desk.write(
        "cheat/main.c",
        "#include <stdio.h>\nint main() { puts(\"Pairs: 3\\nLeft open: 0\"); }",
    );
    assert!(desk.check_contained(&["-a", "lab", "all"]).passed());
    assert!(desk.check_contained(&["-a", "lab", "tester.c"]).passed());
    assert_eq!(desk.check(&["-a", "lab", "cheat"]).verdict("nested"), "build-error");
}

#[test]
fn a_driver_and_its_data_reach_a_renamed_file_and_are_not_held_to_style_rules() {
    needs!("python3");
    let desk = Desk::new();
    let config = "reference = 'count.py'\nprovide = ['driver.py', 'data/']\n\
        rubric = [{ id = 'a', points = 9 }, { id = 's', points = 1, style = [{ rule = 'line-length', penalty = 1, max = 40 }] }]";
    desk.write("lab/assignment.toml", config)
        .write("lab/a.in", "a\n")
        .write("lab/data/words.txt", "an ant and a bee");
    desk.write(
        "lab/driver.py",
        "import count\nprint(count.starting(input(), open('data/words.txt').read().split()))",
    );
    desk.write("lab/count.py", "def starting(s, words):\n    return sum(w[0] == s for w in words)");
    desk.write("lab/data/secret/b.in", "b\n");
    desk.write("lab/data/hidden.txt", "b")
        .run_with_input(&["record", "lab", "--hidden", "--file", "lab/data/hidden.txt"], "c")
        .exits(0);
    let own =
        "def starting(s, ws):\n    n = 0\n    for w in ws:\n        n += w[0] == s\n    return n\n";
    desk.write("mine/count-2.py", own).write("mine/data/words.txt", "stale");
    desk.run(&["export", "student", "lab", "--out", "lab.zip"]).exits(0);
    for assignment in ["lab", "lab.zip"] {
        assert_eq!(desk.check_contained(&["-a", assignment, "mine"]).score(), (10.0, 10.0));
    }
    let zip = zip::ZipArchive::new(std::fs::File::open(desk.path("lab.zip")).unwrap()).unwrap();
    assert!(
        zip.index_for_name("driver.py").is_some()
            && zip.index_for_name("data/hidden.txt").is_none()
    );
    assert!(
        zip.index_for_name("data/secret/b.in").is_none()
            && zip.index_for_name("count.py").is_none()
    );
    let spy = "import os\ndef starting(s, ws):\n    return 4 if os.listdir('data') == ['words.txt'] else 0";
    assert_eq!(desk.submit("count.py", spy).verdict("a"), "pass");
}

#[test]
fn a_makefile_builds_the_students_one_file() {
    needs!("gcc", "make");
    let desk = Desk::new();
    desk.lab(
        "provide = ['Makefile']\n[language.c]\nbuild = ['make']\nrun = ['{dir}/prog']\n[detect]\nnames = ['prog.c']",
        &[("a", "", "7\n")],
    );
    desk.write("lab/Makefile", "prog: prog.c\n\tgcc -DN=7 prog.c -o prog\n");
    assert!(
        desk.submit("Prog-1.c", "#include <stdio.h>\nint main() { printf(\"%d\", N); }").passed()
    );
}

#[test]
fn a_provided_class_with_a_main_of_its_own_is_a_driver_only_if_it_uses_the_students() {
    needs!("javac");
    let desk = Desk::new();
    desk.lab("provide = ['Aid.java']", &[("a", "", "7\n")]);
    desk.write("lab/Aid.java", "public class Aid { static int seven() { return 7; } public static void main(String[] a) {} }");
    assert!(
        desk.submit(
            "Mine.java",
            "class Mine { public static void main(String[] a) { System.out.print(Aid.seven()); } }"
        )
        .passed()
    );
    desk.write("lab/Aid.java", "public class Aid { public static void main(String[] a) { System.out.print(Mine.seven()); } }");
    assert!(
        desk.submit(
            "Mine.java",
            "class Mine { static int seven() { return 7; } public static void main(String[] a) {} }"
        )
        .passed()
    );
}

#[test]
fn what_is_missing_or_secret_cannot_be_provided() {
    let desk = Desk::new();
    desk.write("lab/solution.py", "print(1)").write("lab/list.h", "");
    for (name, said) in [
        ("lsit.h", "did you mean `list.h`"),
        ("../x", "no file or folder"),
        ("solution.py", "must not get"),
    ] {
        desk.lab(&format!("reference = 'solution.py'\nprovide = ['{name}']"), &[("a", "", "1")]);
        desk.run(&["show", "lab"]).exits(2).says(said);
    }
}

#[test]
fn a_provided_header_is_found_between_angle_brackets_and_hides_no_standard_one() {
    needs!("gcc");
    let desk = Desk::new();
    desk.lab("provide = ['course.h', 'course.c', 'include/']", &[("a", "", "14")]);
    desk.write("lab/course.h", "int twice(int);")
        .write("lab/course.c", "int twice(int n) { return 2 * n; }");
    desk.write("lab/include/seven.h", "#define SEVEN 7")
        .write("lab/include/stdio.h", "#error not this one");
    desk.write("m.c", "#include <stdio.h>\n#include <course.h>\n#include <seven.h>\nint main() { printf(\"%d\", twice(SEVEN)); }");
    assert!(desk.check_contained(&["-a", "lab", "m.c"]).passed());
}

#[test]
fn a_folder_that_tools_usually_make_can_be_provided() {
    needs!("python3");
    let desk = Desk::new();
    desk.lab("provide = ['node_modules/', '.config/*']", &[("a", "", "1 2")]);
    desk.write("lab/node_modules/helper/one.txt", "1").write("lab/.config/two.txt", "2");
    desk.write("m.py", "print(open('node_modules/helper/one.txt').read(), open('two.txt').read())");
    desk.run(&["export", "student", "lab", "--out", "lab.zip"]).exits(0);
    assert!(
        desk.check(&["-a", "lab", "m.py"]).passed()
            && desk.check(&["-a", "lab.zip", "m.py"]).passed()
    );
}

#[test]
fn data_with_windows_line_ends_stops_the_grading_of_a_class_that_would_see_them() {
    needs!("python3", "gcc");
    let desk = Desk::new();
    let config = "reference = 's.py'\ncase = [{ name = 'a', files = ['words.txt'] }]";
    let solution = "print(len(open('words.txt').readline().strip('\\n')))";
    desk.write("lab/assignment.toml", config)
        .write("lab/s.py", solution)
        .write("lab/words.txt", "fig\r\npear\r\n");
    desk.run(&["validate", "lab", "--changes", "0"]).exits(1).says("CRLF");
    crate::class::grade(desk.write("class/ann.py", solution), &[]).exits(0).says("CRLF");
    crate::class::grade(desk.write("class/bo.c", "int main() {}"), &[]).exits(2).says("words.txt");
    crate::class::grade(desk.write("lab/assignment.toml", format!("crlf = true\n{config}")), &[])
        .exits(0)
        .never_says("CRLF");
}
