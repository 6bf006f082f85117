//! Feedback and grades, in the form that each LMS takes back.

use std::collections::BTreeMap;
use std::io::Read;

use crate::class::{ADDS, RIGHT, class, grade};
use crate::support::{Desk, needs};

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
