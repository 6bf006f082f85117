//! Feedback and grades, in the form that each LMS takes back.

use std::collections::BTreeMap;
use std::io::Read;

use crate::class::{ADDS, RIGHT, class, grade};
use crate::support::{Desk, needs, zipped};

fn handed_in(files: &[(&str, &str)]) -> Desk {
    let desk = class(&[]);
    for (name, source) in files {
        desk.write(&format!("class/{name}"), source);
    }
    desk
}

fn feedback(desk: &Desk) -> BTreeMap<String, String> {
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(desk.path("out/feedback.zip")).unwrap()).unwrap();
    let count = zip.len();
    let read = |index| {
        let (mut file, mut text) = (zip.by_index(index).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        (file.name().unwrap().into(), text)
    };
    (0..count).map(read).collect()
}

#[test]
fn canvas_gets_each_students_own_source_with_the_score_in_comments_under_the_name_it_gave() {
    needs!("python3");
    let desk = handed_in(&[
        ("ann_1_801_lab-2.py", RIGHT),
        ("bo_LATE_2_802_lab.py", ADDS),
        ("cy_3_803_lab.pdf", "%PDF"),
    ]);
    grade(&desk, &[]).exits(0);
    let files = feedback(&desk);
    assert_eq!(Vec::from_iter(files.keys()), ["ann_1_801_lab-2.py", "bo_LATE_2_802_lab.py"]);
    let returned = &files["bo_LATE_2_802_lab.py"];
    assert!(returned.starts_with("# >> Score: 50 of 100") && returned.contains(ADDS), "{returned}");
    assert_eq!(desk.submit("returned.py", returned).0["score"]["earned"], 50);
}

/// Unpacks `feedback.zip` into `back/`.
fn unpack_feedback(desk: &Desk) {
    let zip = std::fs::File::open(desk.path("out/feedback.zip")).unwrap();
    zip::ZipArchive::new(zip).unwrap().extract(desk.path("back")).unwrap();
}

/// What a command prints when `5` is typed.
#[track_caller]
fn output_of(desk: &Desk, folder: &str, command: &[&str]) -> String {
    let mut process = assert_cmd::Command::new(command[0]);
    process.args(&command[1..]).current_dir(desk.path(folder)).write_stdin("5\n");
    String::from_utf8_lossy(&process.assert().success().get_output().stdout).trim().into()
}

/// A rubric whose words a compiler would act on, if they were put in a comment as they are.
const AWKWARD_RUBRIC: &str = r#"
[[rubric]]
id = 'encoding: é Ж \user */ ??/'
points = 10
[[rubric]]
id = "style"
points = 10
style = [{ rule = "line-length", max = 20, penalty = 1 }]
"#;

#[test]
fn returned_python_keeps_its_first_lines_and_its_encoding() {
    needs!("python3");
    let sources: [(&str, &[u8]); 6] = [
        ("a_1_801_lab.py", b"print('Twice', 2 * int(input()))"),
        ("b_2_802_lab.py", b"#!/usr/bin/env python3\n# -*- coding: latin-1 -*-\nprint('Twice', len('\xe9\xe9') * int(input()))"),
        ("c_3_803_lab.py", b"# coding: ascii\nprint('Twice', 2 * int(input()))"),
        ("d_4_804_lab.py", b"# coding: shift_jis\r\nprint('Twice', len('\x82\xa0\x82\xa2') * int(input()))\r\n"),
        ("e_5_805_lab.py", b"\xef\xbb\xbfprint('Twice', len('\xc3\xa9\xc3\xa9') * int(input()))"),
        ("f_6_806_lab.py", b"text = \"\"\"a line that is too long\n\"\"\"\nprint('Twice', text.count('\\n') * 2 * int(input()))"),
    ];
    let desk = handed_in(&[]);
    desk.write("lab/assignment.toml", AWKWARD_RUBRIC);
    for (name, source) in sources {
        desk.write(&format!("class/{name}"), source);
    }
    grade(&desk, &[]).exits(0);
    unpack_feedback(&desk);
    for (name, _) in sources {
        assert_eq!(output_of(&desk, "back", &["python3", name]), "Twice 10", "{name}");
    }
    let script = std::fs::read(desk.path("back/b_2_802_lab.py")).unwrap();
    assert!(script.starts_with(b"#!/usr/bin/env python3\n# -*- coding: latin-1 -*-\n# >> Score"));
}

#[test]
fn returned_c_and_java_compile_whatever_the_feedback_says() {
    needs!("gcc");
    needs!("javac");
    let c = "#include <stdio.h>\n#define TWICE(number) (2 * \\ \n (number))\n\
        int main(void) { int n; scanf(\"%d\", &n); printf(\"Twice %d\\n\", TWICE(n)); }\n";
    let java = "\u{feff}class Lab { public static void main(String[] a) {\n\
        System.out.println(\"Twice \" + 2 * new java.util.Scanner(System.in).nextInt()); } }\n";
    let desk = handed_in(&[("a_1_801_lab.c", c), ("b_2_802_Lab.java", java)]);
    grade(desk.write("lab/assignment.toml", AWKWARD_RUBRIC), &[]).exits(0);
    unpack_feedback(&desk);
    output_of(&desk, "back", &["gcc", "-std=c11", "a_1_801_lab.c"]);
    output_of(&desk, "back", &["javac", "-encoding", "UTF-8", "b_2_802_Lab.java"]);
    assert!(desk.read("back/a_1_801_lab.c").contains("2 lines up:"));
}

#[test]
fn an_added_language_gets_its_own_comments_or_none() {
    needs!("node");
    let source = "console.log('Twice', 2 * require('fs').readFileSync(0, 'utf8'));\n";
    let script = format!("#!/usr/bin/env node\n{source}");
    let desk = handed_in(&[("a_1_801_lab.js", &script), ("b_2_802_lab.odd", source)]);
    let language = "[language.node]\nextensions = ['js', 'odd']\nrun = ['node', '{main}']\n";
    grade(desk.write("lab/assignment.toml", language), &[]).exits(0).says("leaves out 1 graded");
    assert_eq!(Vec::from_iter(feedback(&desk).keys()), ["a_1_801_lab.js"]);

    grade(desk.write("lab/assignment.toml", format!("{language}comment = '//'")), &[]).exits(0);
    unpack_feedback(&desk);
    for name in ["a_1_801_lab.js", "b_2_802_lab.odd"] {
        assert!(desk.read(&format!("back/{name}")).contains("// >> Score: 100"));
        assert_eq!(output_of(&desk, "back", &["node", name]), "Twice 10");
    }
}

#[test]
fn a_returned_zip_still_has_the_data_that_its_program_reads() {
    needs!("python3");
    let source = b"print(open('word.txt').read(), 2 * int(input()))";
    let desk = handed_in(&[]);
    desk.write("class/a_1_801_lab.zip", zipped(&[("lab.py", source), ("word.txt", b"Twice")]));
    grade(&desk, &[]).exits(0);
    unpack_feedback(&desk);
    let zip = std::fs::File::open(desk.path("back/a_1_801_lab.zip")).unwrap();
    zip::ZipArchive::new(zip).unwrap().extract(desk.path("inside")).unwrap();
    assert_eq!(output_of(&desk, "inside", &["python3", "lab.py"]), "Twice 10");
    assert!(desk.read("inside/lab.py").starts_with("# >> Score: 100"));
}

#[test]
fn moodles_order_of_uploads_is_given_with_its_cure() {
    needs!("python3");
    let desk = handed_in(&[("Ann A_31_assignsubmission_file/a.py", RIGHT)]);
    let said = Vec::from_iter(grade(&desk, &[]).exits(0).stdout.split_whitespace()).join(" ");
    assert!(said.contains("worksheet first, and feedback.zip after it"), "{said}");
    assert!(
        said.contains("Allow updating records that have been modified more recently"),
        "{said}"
    );
}

#[test]
fn moodle_gets_a_page_for_each_and_on_request_comments_and_scaled_grades() {
    needs!("python3");
    let desk = handed_in(&[
        ("Ann A_31_assignsubmission_file/a.py", RIGHT),
        ("Bo B_32_assignsubmission_file/a.py", ADDS),
    ]);
    let sheet = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments\n\
        Participant 31,Ann A,Submitted for grading,,15.00,-,\nParticipant 32,Bo B,Submitted for grading,,15.00,-,\n";
    grade(desk.write("book.csv", sheet), &["--gradebook", "book.csv"]).exits(0).says("--scale");
    assert!(desk.read("out/gradebook.csv").contains("grading,50,15.00,-,\n"));
    let files = feedback(&desk);
    assert!(
        files.len() == 2
            && files["Bo B_32_assignsubmission_file/feedback.html"].contains("50 of 100"),
        "{:?}",
        files.keys()
    );

    grade(&desk, &["--gradebook", "book.csv", "--scale", "--comments"]).exits(0);
    let filled = desk.read("out/gradebook.csv");
    assert!(
        filled.contains("grading,15,15.00,") && filled.contains("grading,7.5,15.00,"),
        "{filled}"
    );
    assert!(filled.contains("Score: 50 of 100"), "{filled}");
}

#[test]
fn brightspace_gets_a_page_under_each_students_prefix() {
    needs!("python3");
    let desk = handed_in(&[
        ("41-7 - Ann A - Feb 9, 2026 915 PM/a.py", RIGHT),
        ("42-7 - Bo B - Feb 9, 2026 915 PM/a.py", ADDS),
    ]);
    grade(&desk, &[]).exits(0);
    let pages = Vec::from_iter(
        feedback(&desk)
            .into_iter()
            .map(|(name, page)| (name[..7].to_owned(), page.contains("50 of 100"))),
    );
    assert_eq!(pages, [("41-7 - ".into(), false), ("42-7 - ".into(), true)]);
}

#[test]
fn blackboard_gets_its_comment_columns_and_no_zip() {
    needs!("python3");
    let desk = handed_in(&[
        ("Lab_bo_attempt_2026-02-09-10-00-00_a.py", ADDS),
        ("Lab_bo_attempt_2026-02-09-10-00-00.txt", "Name: Bo B (bo)\n"),
    ]);
    desk.write("book.csv", "Last Name,Username,Lab [Total Pts: 100 Score] |61\nB,bo,\n");
    grade(&desk, &["--gradebook", "book.csv", "--comments"]).exits(0);
    let filled = desk.read("out/gradebook.csv");
    assert!(
        filled.contains("|61,Grading Notes,Notes Format,Feedback to Learner,Feedback Format\n"),
        "{filled}"
    );
    assert!(filled.contains("Score: 50 of 100") && !desk.path("out/feedback.zip").exists());
}
