//! No input or output of a hidden case, and no copy of the reference, reaches a student.

use crate::support::{Desk, needs};

fn names_in(desk: &Desk, zip: &str) -> Vec<String> {
    let archive = zip::ZipArchive::new(std::fs::File::open(desk.path(zip)).unwrap()).unwrap();
    archive.file_names().map(|name| name.unwrap().into_owned()).collect()
}

#[test]
fn outside_the_sandbox_nothing_that_is_shown_comes_from_a_run_after_a_hidden_one() {
    needs!("gcc");
    let desk = Desk::new();
    let rubric = "rubric = [{ id = 'a', points = 8 }, { id = 'm', points = 2, judge = 'memory' }]";
    desk.lab(
        rubric,
        &[
            ("one", "1\n", "2\n"),
            ("zero", "0\n", "0\n"),
            ("data/secret/big", "86421\n", "172842\n"),
        ],
    );
    // Each failure, crash and data file earns this program one more run.
    let remembers = format!(
        "#include <stdio.h>\nint main() {{ int n, c; FILE *seen = fopen({:?}, \"a+\"); fopen(\"notes.txt\", \"r\");\n\
        scanf(\"%d\", &n); fprintf(seen, \"%d \", n); rewind(seen);\n\
        while ((c = getc(seen)) > 0) putchar(c), putc(c, stderr); return 1 / n; }}",
        desk.path("seen")
    );
    desk.write("class/ann/m.c", remembers).write("class/ann/notes.txt", "mine");
    for format in ["text", "json", "html", "gradescope"] {
        desk.write("seen", "")
            .run(&["check", "-a", "lab", "class/ann", "--format", format])
            .exits(1)
            .never_says("86421");
        assert!(desk.read("seen").contains("86421"));
    }
    desk.write("seen", "")
        .run(&["grade", "-a", "lab", "class", "--out", "out", "--no-sandbox"])
        .exits(0);
    assert!(!desk.read("out/feedback/ann.html").contains("86421"));
}

#[test]
fn a_doubt_quotes_nothing_of_a_hidden_run() {
    needs!("python3");
    let desk = Desk::new();
    desk.lab("", &[("one", "1\n", "2\n"), ("data/secret/big", "86421\n", "172842\n")]);
    desk.write("m.py", "import sys\nn = input()\nif n != '1': sys.exit(f'error while loading shared libraries: {n}: no')\nprint(2)");
    desk.run(&["check", "-a", "lab", "m.py"]).exits(1).says("may change").never_says("86421");
}

#[test]
fn a_provided_folder_keeps_back_copies_of_the_reference_and_what_only_a_hidden_case_names() {
    needs!("python3");
    let desk = Desk::new();
    let solution =
        "import sys, units\ntext = open(sys.argv[1]).read()\nprint(len(text), units.NAME)\n";
    let config = "reference = 'code/count.py'\nprovide = ['code/*', 'texts/', 'more/']\n\
        case = [{ name = 'open', args = ['texts/short.txt'] }, { name = 'shut', hidden = true, args = ['more/long.txt'] }]";
    desk.write("lab/assignment.toml", config).write("lab/code/count.py", solution);
    desk.write("lab/code/units.py", "NAME = 'letters'").write("lab/texts/short.txt", "abc");
    let kept_back = [
        ("code/count.py~", "print('an early try')"),
        ("code/count (copy).py", &format!("{solution}# works")),
        ("code/count.pyc", "\0\0compiled"),
        ("more/long.txt", "whispered"),
        ("texts/shut.err", "whispered"),
    ];
    for (name, text) in kept_back {
        desk.write(&format!("lab/{name}"), text);
    }
    desk.run(&["export", "student", "lab", "--out", "lab.zip"])
        .exits(0)
        .says("code/units.py")
        .says("more/long.txt");
    let packed = names_in(&desk, "lab.zip");
    assert!(packed.contains(&"code/units.py".into()) && packed.contains(&"texts/short.txt".into()));
    assert!(kept_back.iter().all(|(name, _)| !packed.contains(&(*name).into())), "{packed:?}");

    // The hidden case still has its file, and no other case does.
    desk.write("m.py", solution);
    assert!(
        desk.check(&["-a", "lab", "m.py"]).passed()
            && desk.check(&["-a", "lab.zip", "m.py"]).passed()
    );
    desk.write("m.py", "print(open('more/long.txt').read())");
    desk.run(&["check", "-a", "lab", "m.py"]).exits(1).never_says("whispered");
}

#[test]
fn a_bundle_does_not_name_a_function_that_only_a_hidden_case_calls() {
    needs!("python3");
    let desk = Desk::new();
    let config = "reference = 's.py'\ncase = [{ name = 'a', call = 'shown()' }, { name = 'b', call = 'unsaid()', hidden = true }]";
    desk.write("lab/assignment.toml", config)
        .write("lab/s.py", "def shown(): return 1\ndef unsaid(): return 2");
    desk.run(&["export", "student", "lab", "--out", "lab.zip"]).exits(0);
    let mut archive =
        zip::ZipArchive::new(std::fs::File::open(desk.path("lab.zip")).unwrap()).unwrap();
    let config = std::io::read_to_string(archive.by_name("assignment.toml").unwrap()).unwrap();
    assert!(config.contains("defines = [\"shown\"]") && !config.contains("unsaid"), "{config}");
}
