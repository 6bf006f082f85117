use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

struct Download {
    paths: Vec<String>,
    texts: BTreeMap<String, String>,
}

impl Listing for Download {
    fn paths(&self) -> &[String] {
        &self.paths
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.texts.get(path).map(|text| text.clone().into_bytes()).ok_or("damaged".to_owned())
    }
}

/// The files in `paths` cannot be read.
fn try_class(paths: &[&str], texts: &[(&str, &str)]) -> Result<Roster, LmsError> {
    let texts: BTreeMap<String, String> =
        texts.iter().map(|&(path, text)| (path.into(), text.into())).collect();
    let mut paths: Vec<String> =
        paths.iter().map(|&path| path.into()).chain(texts.keys().cloned()).collect();
    paths.sort();
    paths.dedup();
    roster(&Download { paths, texts }, Some(&Due::parse("2026-02-09 23:59 -05:00").unwrap()))
}

pub fn class(paths: &[&str], texts: &[(&str, &str)]) -> Roster {
    try_class(paths, texts).unwrap()
}

/// A line for each student: the id, `late`, `!` for a problem, and the files.
fn summary(roster: &Roster) -> Vec<String> {
    let line = |student: &Student| {
        let mut words = vec![student.id.as_str()];
        words.extend((student.late.is_late() == Some(true)).then_some("late"));
        words.extend(student.problem.as_ref().map(|_| "!"));
        words.extend(student.uploads.iter().map(|upload| upload.name.as_str()));
        words.join(" ")
    };
    roster.students.iter().map(line).collect()
}

#[test]
fn blackboard_takes_the_username_and_file_names_from_the_latest_receipt() {
    let receipt = "Name: Ines (Nessa) Marwick (i_marwick)\r\n\r\nComments:\r\nFiles:\r\n\
        \tOriginal filename: fake.py\r\n\tFilename: fake\r\n\r\nFiles:\r\n\
        \tOriginal filename: my #1.py\r\n\
        \tFilename: Lab_1_i_marwick_attempt_2026-02-10-00-00-00_my 1.py\r\n";
    let roster = class(
        &[
            "Lab_1_i_marwick_attempt_2026-02-09-21-15-03.txt",
            "Lab_1_i_marwick_attempt_2026-02-09-21-15-03_old.py",
            "Lab_1_i_marwick_attempt_2026-02-10-00-00-00_my 1.py",
            "Lab_1_o_brandt_attempt_2026-02-09-23-59-59.txt",
            "Lab_1_o_brandt_attempt_2026-02-09-23-59-59_a.txt",
            "handout.pdf",
        ],
        &[("Lab_1_i_marwick_attempt_2026-02-10-00-00-00.txt", receipt)],
    );
    assert_eq!(summary(&roster), ["i_marwick late my #1.py", "o_brandt ! a.txt"]);
    assert_eq!(roster.students[0].name, "Ines (Nessa) Marwick");
    assert_eq!(roster.strays, ["handout.pdf"]);
}

#[test]
fn blackboard_doubts_a_receipt_that_disagrees_with_the_download() {
    let lists_a_file = "Name: O (olu)\nFiles:\n\tOriginal filename: a.py\n\tFilename: gone\n";
    for (receipt, problem) in [
        ("Name: Ines (ines)\n", "someone else"),
        (lists_a_file, "lists `a.py`"),
        ("Name: O (olu)\nSubmission Field:\nprint(1)\n", "typed text"),
        ("", "names no student"),
    ] {
        let roster = class(&[], &[("Lab_olu_attempt_2026-02-09-21-15-03.txt", receipt)]);
        assert_eq!(summary(&roster), ["olu !"]);
        assert!(roster.students[0].problem.as_ref().unwrap().contains(problem));
    }
}

#[test]
fn brightspace_orders_attempts_by_the_twelve_hour_clock() {
    let roster = class(
        &[
            "1-7 - Ines Marwick - Feb 9, 2026 1205 AM/night.py",
            "1-7 - Ines Marwick - Feb 9, 2026 1205 PM/noon.py",
            "1-7 - Ines Marwick - February 9, 2026 9:15\u{202f}PM/src/evening.py",
            "2-7 - Olu Brandt - Reyes - Feb 10, 2026 1205 AM - lab - one.py",
            "2-7 - Olu Brandt - Reyes - Feb 10, 2026 1205 AM - b.py",
            "3-7 - Noé Vidal - 9 févr. 2026 2115/a.py",
            "index.html",
        ],
        &[],
    );
    assert_eq!(summary(&roster), ["1 src/evening.py", "2 late b.py lab - one.py", "3 ! a.py"]);
    assert_eq!(roster.students[1].name, "Olu Brandt - Reyes");
}

#[test]
fn brightspace_dates_are_read_in_any_order_that_has_one_meaning() {
    for (before, after) in [
        (" - 9 February, 2026 1159 PM", " - 10 February, 2026 1200 AM"),
        ("- Feb 9, 2026 1159 PM", "- Feb 10, 2026 1200 AM"),
        ("- 09 Feb 2026 2359", " - 10 Feb 2026 0000"),
        (" - Feb. 9, 2026 11:59p.m.", " - Sept 1, 2026 1_05 a.m."),
        (" - 2026-02-09 1159 PM", " - 2026-02-10 905"),
    ] {
        let paths = [
            format!("1-7 - Ines Lee-Marwick{before} - a- b.py"),
            format!("2-7 - Olu Brandt{before}/old.py"),
            format!("2-7 - Olu Brandt{after}/new.py"),
        ];
        let roster = class(&paths.each_ref().map(String::as_str), &[]);
        assert_eq!(summary(&roster), ["1 a- b.py", "2 late new.py"], "{before}");
        assert_eq!(roster.students[0].name, "Ines Lee-Marwick");
    }
    assert_eq!(summary(&class(&["1-7 - Ines - 02-09-2026 915 PM/a.py"], &[])), ["1 ! a.py"]);
}

#[test]
fn blackboard_is_read_in_any_language() {
    for (word, person, files, original, stored) in [
        ("poging", "Naam: Olu B (o_b)", "Bestanden:", "Oorspronkelijke naam: ", "Bestandsnaam: "),
        ("tentative", "Nom : Olu B (o_b)", "Fichiers :", "Nom d'origine : ", "Nom : "),
        ("尝试", "姓名：Olu B（o_b）", "文件：", "原始文件名：", "文件名："),
    ] {
        let start = format!("Lab 1_o_b_{word}_2026-02-10-08-00-00");
        let receipt = format!(
            "{person}\n\nFiles:\n\tOriginal filename: typed.py\n\tFilename: typed\n\n\
             {files}\n\t{original}sum #2.py\n\t{stored}{start}_sum 2.py\n"
        );
        let roster = class(&[&format!("{start}_sum 2.py")], &[(&format!("{start}.txt"), &receipt)]);
        assert_eq!(summary(&roster), ["o_b late sum #2.py"], "{word}");
        assert_eq!(roster.students[0].name, "Olu B");
    }
}

#[test]
fn a_deadline_that_cannot_be_applied_is_noted() {
    for path in ["ines.py", "marwickines_51_88_a.py", "Ines_3_assignsubmission_file/a.py"] {
        assert!(class(&[path], &[]).notes[0].starts_with("--due had no effect"), "{path}");
        let download = Download { paths: vec![path.into()], texts: BTreeMap::new() };
        assert!(roster(&download, None).unwrap().notes.is_empty());
    }
    let untimed = class(&["s/a.py"], &[("submission_metadata.yml", "s: {submitters: [{sid: 7}]}")]);
    assert!(untimed.notes[0].contains("1 submission with no time"));
    assert!(class(&["1-7 - Ines - Feb 9, 2026 915 PM/a.py"], &[]).notes.is_empty());
}

#[test]
fn canvas_restores_the_students_own_file_names() {
    for (stored, original) in [
        ("Main-2.java", "Main.java"),
        ("src-1.tar.gz", "src.tar.gz"),
        ("Makefile-7", "Makefile"),
        ("a-3f2b8c1e-0d4a-4b7e-9c55-1a2b3c4d5e6f.py", "a.py"),
        ("lab-8.py", "lab-8.py"),
        ("lab-12.py", "lab-12.py"),
        ("1_2_a.py", "1_2_a.py"),
        ("..", "unnamed"),
    ] {
        let roster = class(&[&format!("ångbergzoë_LATE_51_88_{stored}")], &[]);
        assert_eq!(summary(&roster), [format!("51 late {original}")]);
    }
}

#[test]
fn canvas_tells_numbered_parts_typed_text_and_anonymous_work() {
    let paths = [
        "a_1_8_part-1.py",
        "a_1_9_part-2.py",
        "b_2_text.html",
        "LATE_anon_x9K_7_c.py",
        "team_4_LATE_5_6_d.py",
    ];
    let roster = class(&paths, &[]);
    assert_eq!(summary(&roster), ["1 part-1.py part-2.py", "2 !", "5 late d.py", "x9K late c.py"]);
    assert_eq!(roster.students[3].key, Key::Anonymous);
}

#[test]
fn moodle_is_read_as_folders_or_flat() {
    let roster = class(
        &[
            "A_1_assignsubmission_file/src/a.py",
            "A_1_assignsubmission_onlinetext/onlinetext.html",
            "B_2_assignsubmission_file_/b.py",
            "C_3_assignsubmission_file_my_c.py",
            "D_4_assignsubmission_onlinetext_onlinetext.html",
            "Default group_assignsubmission_file/e.py",
            "F_6_assignsubmission_file/",
        ],
        &[],
    );
    let expected = ["1 src/a.py", "2 b.py", "3 my_c.py", "4 !", "6 !", "Default group e.py"];
    assert_eq!(summary(&roster), expected);
}

#[test]
fn gradescope_lists_each_member_once_with_their_latest_submission() {
    let metadata = "---
submission_1:
  :submitters:
  - :name: Ines Marwick
    :sid: 0071
  - :name: Olu Brandt
    :sid:
    :email: olu@example.invalid
  :created_at: &1 2026-02-10 04:59:59.123456000 Z
  :results: {tests: [{extra: [[{a: b}]]}]}
...
submission_2:
  :submitters:
  - :name: Ines Marwick
    :sid: '0071'
  :created_at: 2026-02-09 21:00:00.000000000 -08:00
submission_3:
  :submitters:
  - :sid: '73'
  :created_at: *1
";
    let paths = ["x/submission_1/a.py", "x/submission_2/b.py", "x/submission_9/c.py"];
    let roster = class(&paths, &[("x/submission_metadata.yml", metadata)]);
    let expected = ["0071 late b.py", "73 !", "olu@example.invalid a.py", "submission_9 ! c.py"];
    assert_eq!(summary(&roster), expected);
    assert_eq!(roster.students[1].late, Lateness::OnTime);
}

#[test]
fn a_plain_folder_has_a_file_folder_or_archive_for_each_student() {
    let paths =
        ["a.b.py", "c/x/c.py", "d.tar.gz", "e/", "f.cpp", "f.h", "g.zip", "g/g.py", "README.md"];
    let roster = class(&paths, &[]);
    let expected = ["a.b a.b.py", "c x/c.py", "d d.tar.gz", "e !", "f f.cpp f.h", "g ! g.py g.zip"];
    assert_eq!(summary(&roster), expected);
    assert_eq!(roster.strays, ["README.md"]);
}

#[test]
fn a_wrapper_is_told_from_a_class_of_one() {
    let cases: [(&[&str], &[&str]); 8] = [
        (&["x/y/ines.py", "x/y/olu.py", "grades.csv"], &["ines", "olu"]),
        (&["x/ines/main.py", "x/olu/main.py"], &["ines", "olu"]),
        (&["submissions/ines.py"], &["ines"]),
        (&["spring/ines/main.py"], &["ines"]),
        (&["ines/sum.py"], &["ines"]),
        (&["ines/main.py", "ines/board.py"], &["ines"]),
        (&["ines/lab1/main.py"], &["ines"]),
        (&["x/marwickines_51_88_main.py"], &["51"]),
    ];
    for (paths, expected) in cases {
        let ids: Vec<String> =
            class(paths, &[]).students.into_iter().map(|student| student.id).collect();
        assert_eq!(ids, expected, "{paths:?}");
    }
}

#[test]
fn names_that_only_resemble_an_lms_stay_plain() {
    assert_eq!(class(&["a.py", "b.py", "c_1_2_c.py"], &[]).lms, Lms::Plain);
    assert_eq!(class(&["a_2026_11_30_x.py", "b_2026_11_30_x.py"], &[]).lms, Lms::Plain);
    assert_eq!(class(&["lab_ines_saved_2026-02-09-21-15-03_a.py"], &[]).lms, Lms::Plain);
}

#[test]
fn entries_that_claim_one_id_both_need_attention() {
    let roster = class(&["Ines.py", "ines.py", "ines-2.py"], &[]);
    assert_eq!(summary(&roster), ["Ines ! Ines.py", "ines-2 ines-2.py", "ines-3 ! ines.py"]);
}

#[test]
fn a_download_without_submissions_is_refused() {
    assert!(try_class(&["index.html"], &[]).unwrap_err().to_string().contains("no submissions"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_listing_gives_unique_ids_and_safe_names(
        paths in prop::collection::vec(
            "(a|A|é|_|1|-1|\\.\\.|x/|_1_2_|_LATE|_assignsubmission_file|_attempt_2026-02-09-21-15-03|1-2 - a - Feb 9, 2026 915 PM| - |\\.txt){1,5}",
            1..6,
        )
    ) {
        let paths: Vec<&str> = paths.iter().map(String::as_str).collect();
        let mut ids = HashSet::new();
        for student in try_class(&paths, &[]).map_or(Vec::new(), |roster| roster.students) {
            prop_assert!(!student.id.is_empty() && ids.insert(student.id.to_lowercase()));
            prop_assert!(student.problem.is_some() || !student.uploads.is_empty());
            for upload in student.uploads {
                prop_assert!(upload.name.split('/').all(|part| !["", ".", ".."].contains(&part)));
            }
        }
    }
}
