//! Finding and building what a student hands in.

use crate::support::{Desk, needs, project_text, zipped};

const CPP: &str = "#include <iostream>\nint main() { std::cout << \"hello\\n\"; }\n";
const PYTHON: &str = "print('hello')\n";
const JAVA: &str =
    "public class Main { public static void main(String[] a) { System.out.println(\"hello\"); } }";

fn hello() -> Desk {
    let desk = Desk::new();
    desk.lab("", &[("only", "", "hello\n")]);
    desk
}

#[test]
fn a_compile_error_shows_the_compilers_message() {
    needs!("g++", "python3");
    for (file, source, message) in [
        ("a.cpp", "int main() {\n  oops;\n}", "a.cpp:2"),
        ("a.py", "print('a')\nif x\n", "\"a.py\", line 2"),
    ] {
        let desk = hello();
        assert_eq!(desk.submit(file, source).verdict("only"), "build-error");
        desk.run(&["check", "-a", "lab", file]).exits(1).says(message);
    }
}

#[test]
fn nothing_is_written_beside_the_students_files() {
    needs!("g++", "python3");
    let desk = hello();
    desk.write("work/a.cpp", CPP).write("work/b.py", "import c").write("work/c.py", PYTHON);
    assert!(
        desk.check(&["-a", "lab", "work/a.cpp"]).passed()
            && desk.check(&["-a", "lab", "work/b.py"]).passed()
    );
    assert_eq!(std::fs::read_dir(desk.path("work")).unwrap().count(), 3);
}

#[test]
fn what_a_beginners_ide_accepts_builds() {
    needs!("g++", "gcc");
    let sources = [
        ("void.cpp", CPP.replace("int main", "void main")),
        ("studio.cpp", format!("#include \"stdafx.h\"\n{CPP}")),
        ("pause.cpp", format!("#include <cstdlib>\n{}", CPP.replace("; }", "; system(\"pause\"); }"))),
        ("-odd name.CPP", CPP.into()),
        ("maths.c", "#include <math.h>\n#include <stdio.h>\nint main(int n, char **v) { if (sqrt(n)) puts(\"hello\"); }".into()),
    ];
    for (file, source) in sources {
        assert!(
            hello().write(file, source).check(&["-a", "lab", &format!("./{file}")]).passed(),
            "{file}"
        );
    }
}

#[test]
fn source_builds_however_it_was_saved() {
    needs!("g++", "python3", "javac");
    for (file, source) in [
        ("a.cpp", format!("// é\n{CPP}")),
        ("a.py", format!("# é\n{PYTHON}")),
        ("Main.java", format!("// é\n{JAVA}")),
    ] {
        let windows = format!("\u{feff}{}", source.replace('\n', "\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let latin: Vec<u8> = source.chars().map(|character| character as u8).collect();
        for bytes in [windows.into_bytes(), utf16, latin] {
            assert!(hello().write(file, bytes).check(&["-a", "lab", file]).passed(), "{file}");
        }
    }
}

#[test]
fn a_program_in_several_files_is_gathered_and_its_neighbours_are_left() {
    needs!("g++");
    let desk = hello();
    desk.write("work/main.cpp", "#include \"Greet.h\"\nint main() { greet(); }")
        .write("work/greet.h", "#pragma once\nvoid greet();");
    desk.write("work/greet.cpp", CPP.replace("int main", "#include \"greet.h\"\nvoid greet"));
    assert!(desk.check(&["-a", "lab", "work"]).passed());
    desk.write("work/last-week.cpp", "int main() { broken }");
    assert!(desk.check(&["-a", "lab", "work/main.cpp"]).passed());
    desk.run(&["check", "-a", "lab", "work"])
        .exits(2)
        .says("more than one program")
        .says("last-week.cpp");
}

#[test]
fn a_renamed_java_file_in_a_package_runs_under_a_small_memory_limit() {
    needs!("javac");
    let desk = Desk::new();
    desk.lab("[limits]\nmemory = 256", &[("only", "", "hello\n")]);
    assert!(desk.submit("Main-2.java", &format!("package week.three;\n{JAVA}")).passed());
}

#[test]
fn source_is_found_in_nested_zips_among_an_ides_litter() {
    needs!("python3");
    let source = project_text("examples/rocketship/rocketship.py");
    let litter = [
        "__MACOSX/work/._rocketship.py",
        "work/._a.py",
        "work/.DS_Store",
        "work/.idea/x.py",
        "work/venv/lib/pip.py",
    ]
    .map(|name| (name, &b"junk("[..]));
    let inner = zipped(&[&litter[..], &[("work\\rocketship.py", source.as_bytes())]].concat());
    let desk = Desk::new();
    desk.write("hand-in.zip", zipped(&[("folder/inner.zip", &inner)]));
    assert_eq!(desk.check(&["hand-in.zip"]).score(), (100.0, 100.0));
}

#[test]
fn what_cannot_be_checked_gets_its_cause_and_its_cure() {
    let desk = hello();
    let deep = (0..5).fold(zipped(&[("a.py", b"")]), |inner, _| zipped(&[("inner.zip", &inner)]));
    desk.write("cut.zip", &zipped(&[("a.py", b"1")])[..40])
        .write("essay.pdf", "%PDF")
        .write("essay.cpp", "%PDF-1.7")
        .write("deep.zip", deep);
    desk.write("huge.zip", zipped(&[("a.py", &vec![b' '; 3 << 20])]))
        .write("escape.zip", zipped(&[("../a.py", b"1")]));
    let causes = [
        ("nowhere.py", "cannot read nowhere.py"),
        ("cut.zip", "damaged"),
        ("essay.pdf", "no source file"),
        ("essay.cpp", "a document"),
        ("deep.zip", "inside one another"),
        ("huge.zip", "limit of 2 MiB"),
        ("escape.zip", "leads out"),
    ];
    for (file, cause) in causes {
        desk.run(&["check", "-a", "lab", file]).exits(2).says(cause).says("help: ");
    }
}

#[cfg(unix)]
#[test]
fn a_missing_or_broken_compiler_is_our_trouble() {
    use std::os::unix::fs::PermissionsExt;
    let desk = hello();
    desk.write("a.cpp", CPP).write("bin/README", "");
    let check = || {
        crate::support::Ran::from(
            desk.command(&["check", "-a", "lab", "a.cpp"])
                .env("PATH", desk.path("bin"))
                .output()
                .unwrap(),
        )
    };
    check().exits(2).says("`g++` is not installed").says("help: ");
    desk.write("bin/g++", "#!/bin/sh\necho 'no licence' >&2\nexit 1\n");
    std::fs::set_permissions(desk.path("bin/g++"), PermissionsExt::from_mode(0o755)).unwrap();
    check().exits(2).says("cannot build even a correct program");
}

#[cfg(unix)]
#[test]
fn gxx_may_be_clang() {
    needs!("clang++");
    let desk = hello();
    let path = std::env::var_os("PATH").unwrap();
    let clang = std::env::split_paths(&path)
        .map(|folder| folder.join("clang++"))
        .find(|it| it.exists())
        .unwrap();
    desk.write("bin/README", "");
    std::os::unix::fs::symlink(clang, desk.path("bin/g++")).unwrap();
    let path = format!("{}:{}", desk.path("bin").display(), path.display());
    let verdict = |source: &str| {
        let output = desk
            .write("a.cpp", source)
            .command(&["check", "-a", "lab", "--format", "json", "a.cpp"])
            .env("PATH", &path)
            .output();
        crate::support::Ran::from(output.unwrap()).report().verdict("only").to_owned()
    };
    // The second build makes a precompiled header, and the third uses it.
    for round in 0..3 {
        assert_eq!(verdict(&format!("{CPP}#ifndef __clang__\n#error\n#endif\n// {round}")), "pass");
    }
    assert_eq!(verdict(&CPP.replace("int main", "void main")), "pass");
    assert_eq!(verdict(&CPP.replace("std::cout", "cout")), "build-error");
}

#[cfg(unix)]
#[test]
fn a_shell_that_reports_a_signal_has_crashed() {
    let desk = hello();
    assert_eq!(
        desk.submit("run.sh", "#!/bin/sh\necho hello\nsh -c 'kill -SEGV $$'\nexit $?\n")
            .verdict("only"),
        "crash"
    );
    assert_eq!(desk.submit("run.sh", "#!/bin/sh\necho hello\nexit 3\n").verdict("only"), "pass");
}

#[test]
fn a_command_may_name_files_in_the_current_folder() {
    needs!("python3");
    assert!(hello().write("a.py", PYTHON).check(&["-a", "lab", "--", "python3", "a.py"]).passed());
}

#[test]
fn the_assignment_is_told_from_the_name_or_the_contents_or_is_asked_for() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("week3.py", project_text("examples/rocketship/rocketship.py"))
        .write("my_tables.py", PYTHON)
        .write("prog1jdoe.py", PYTHON);
    desk.run(&["check", "week3.py"]).says("checking this as rocketship");
    desk.run(&["check", "my_tables.py"]).says("checking this as tables");
    desk.run(&["check", "prog1jdoe.py"]).exits(2).says("-a toothpicks, -a toothpicks-solver");
}

#[test]
fn a_unit_test_or_a_bundle_beside_the_program_is_not_taken_for_it() {
    needs!("python3");
    let desk = hello();
    desk.write("work/greet.py", PYTHON)
        .write("work/test_greet.py", "import greet\nprint('tested')");
    desk.write(
        "work/lab.zip",
        zipped(&[("assignment.toml", b""), ("checker/check.py", b"print(1)")]),
    );
    assert!(desk.check(&["-a", "lab", "work"]).passed());
}

#[test]
fn only_the_zip_that_holds_the_program_has_its_name_graded() {
    needs!("g++");
    let (desk, source) = (Desk::new(), project_text("examples/toothpicks/prog1jdoe.cpp"));
    desk.write("work/prog1jdoe.cpp", &source)
        .write("work/notes.zip", zipped(&[("notes.txt", b"")]));
    desk.write("mine.zip", zipped(&[("prog1jdoe.cpp", source.as_bytes())]));
    assert_eq!(desk.check(&["work"]).losses(), []);
    assert_eq!(desk.check(&["mine.zip"]).losses(), [("file-name", 5.0)]);
}
