use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::load::lms::tests::class;

const CANVAS: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (21),Lab 2: Sums (22),Final Score
,,,,,Manual Posting,,
    Points Possible,,,,,100.00,20.00,(read only)
\"Marwick, Ines\",51,0071,imarwick,A,,19.50,97
\"Ångberg, Zoë\",52,72,zangberg,A,EX,,
\"Brandt, Olu\",53,73,obrandt,A,40.00,,
\"Brandt, Olu\",54,74,obrandt2,B,,,
";

const MOODLE: &str = "\
Identifier,Full name,Group,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade),Feedback comments
Participant 31,Ines O'Marwick,Owls,Submitted for grading - 2 hours late,,100.00,Yes,-,Well done
Participant 32,Olu Brandt,Owls,Submitted for grading,,100.00,No,-
Participant 33,Noé Vidal,Owls,No submission,,100.00,Yes,-,
";

fn book(text: &str) -> Gradebook {
    Gradebook::parse(text.as_bytes(), None, "lab1").unwrap()
}

fn fill(text: &str, grades: &[(usize, &str)]) -> (String, String) {
    let grades: Vec<_> = grades.iter().map(|&(row, grade)| (row, grade.to_owned())).collect();
    let filled = book(text).fill(&grades, &[]).unwrap();
    (String::from_utf8(filled.bytes).unwrap(), filled.warnings.join("\n"))
}

fn place(text: &str, path: &str) -> Result<usize, String> {
    book(text).place(&class(&[path], &[])).remove(0)
}

#[test]
fn canvas_loses_its_points_row_and_keeps_every_other_cell() {
    let (text, warnings) = fill(CANVAS, &[(2, "87.5"), (3, "50"), (4, "60")]);
    let expected = CANVAS
        .replace("    Points Possible,,,,,100.00,20.00,(read only)\n", "")
        .replace("imarwick,A,", "imarwick,A,87.5")
        .replace("40.00", "60");
    assert_eq!(text, expected);
    assert!(warnings.contains("excusal was kept in place of the grade: Zoë Ångberg"));
    assert!(warnings.contains("is replaced: Olu Brandt"));
}

#[test]
fn blackboard_keeps_its_heading_and_its_quotes() {
    let header =
        "\"Username\",\"Total [Total Pts: up to 50 Score] |1\",\"Sums [Total Pts: 50 Score] |2\"\n";
    let text = format!("{header}\"ines\",\"\",\"Needs Grading\"\n");
    assert_eq!(book(&text).maximum(), Some(50.0));
    assert_eq!(fill(&text, &[(0, "7.5")]).0, format!("{header}\"ines\",\"\",\"7.5\"\n"));
}

#[test]
fn brightspace_loses_its_name_columns_and_ends_each_row_with_a_hash() {
    let heading = "Lab 1 Points Grade <Numeric MaxPoints:80 Weight:10>";
    let text =
        format!("OrgDefinedId,Last Name,First Name,Email,{heading}\n#71,Marwick,Ines,i@x,\n");
    assert_eq!(place(&text, "4-7 - Ines Marwick - Feb 9, 2026 915 PM/a.py"), Ok(0));
    assert_eq!(place(&text, "71.py"), Ok(0));
    let (filled, warnings) = fill(&text, &[(0, "87.5")]);
    assert_eq!(filled, format!("OrgDefinedId,{heading},End-of-Line Indicator\n#71,87.5,#\n"));
    assert!(warnings.contains("will cap"));
    let nameless = place(&filled, "71-7 - Ines Marwick - Feb 9, 2026 915 PM/a.py");
    assert!(nameless.unwrap_err().contains("First Name and Last Name"));
}

#[test]
fn moodle_keeps_feedback_pads_rows_and_says_what_it_will_skip() {
    let (text, warnings) = fill(MOODLE, &[(0, "101"), (1, "5")]);
    assert!(
        text.contains("late,101,100.00,Yes,-,Well done\n") && text.contains(",5,100.00,No,-,\n")
    );
    assert!(warnings.contains("above the maximum: Ines") && warnings.contains("locked grade: Olu"));
    assert_eq!(
        [0, 1, 2].map(|row| book(MOODLE).late(row)),
        [Lateness::Late("2h".parse().ok()), Lateness::OnTime, Lateness::Unknown]
    );
}

#[test]
fn a_translated_moodle_worksheet_is_known_by_its_shape() {
    let text = "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)\n\
                Teilnehmer/in31,Ines Marwick,Abgegeben,,\"100,00\",-,-\n";
    assert_eq!(place(text, "Ines Marwick_31_assignsubmission_file/a.py"), Ok(0));
    assert_eq!(book(text).maximum(), Some(100.0));
    assert!(fill(text, &[(0, "87.5")]).0.contains("Abgegeben,\"87,5\",\"100,00\""));
}

#[test]
fn a_moodle_groups_number_is_never_taken_for_a_participants() {
    let place = |owner: &str| place(MOODLE, &format!("{owner}_assignsubmission_file/a.py"));
    assert_eq!(place("Ines OMarwick_31"), Ok(0));
    assert_eq!(place("Participant_32"), Ok(1));
    assert!(place("Owls_31").unwrap_err().contains("is a group"));
    assert!(place("Larks_31").unwrap_err().contains("Ines O'Marwick in the gradebook"));
    assert!(place("Olu Brandt_99").unwrap_err().contains("no row"));
}

#[test]
fn canvas_is_matched_by_id_and_never_by_a_namesake() {
    assert_eq!(place(CANVAS, "brandtolu_54_8_a.py"), Ok(5));
    assert_eq!(place(CANVAS, "brandtolu_54_8_1_a.py"), Ok(5));
    assert!(place(CANVAS, "marwickines_99_8_a.py").is_err());
    assert!(place(CANVAS, "team_51_54_8_a.py").is_err());
    assert!(place(CANVAS, "anon_51_8_a.py").is_err());
}

#[test]
fn one_lmss_number_means_nothing_in_anothers_gradebook() {
    assert_eq!(place(CANVAS, "Ines Marwick_52_assignsubmission_file/a.py"), Ok(2));
}

#[test]
fn a_plain_name_may_be_a_username_a_number_or_a_name() {
    for name in ["ZAngberg", "72", "52", "Zoe\u{308} Ångberg", "angberg_zoe"] {
        assert_eq!(place(CANVAS, &format!("{name}.py")), Ok(3), "{name}");
    }
    assert!(place(CANVAS, "Olu Brandt.py").unwrap_err().contains("rows 6 and 7"));
    assert!(place(CANVAS, "Points Possible.py").is_err());
}

#[test]
fn what_most_folder_names_share_is_no_part_of_a_username() {
    let rows = |text: &str, paths: &[&str]| -> Vec<_> {
        book(text).place(&class(paths, &[])).into_iter().map(Result::ok).collect()
    };
    for paths in [
        ["hw-2-imarwick/a.py", "hw-2-obrandt2/a.py", "starter/a.py"],
        ["HW2_imarwick.py", "hw2_obrandt2.py", "hw2_stranger.py"],
        ["imarwick_hw2.py", "obrandt2_hw2.py", "stranger_hw2.py"],
        ["hw-imarwick-main.zip", "hw-obrandt2-main.zip", "hw-stranger-main.zip"],
        ["hw2 Ines Marwick.py", "hw2 obrandt2.py", "hw2 stranger.py"],
    ] {
        assert_eq!(rows(CANVAS, &paths), [Some(2), Some(5), None], "{paths:?}");
    }
    let alike = "Username,ID,Lab 1\ns-ann,90001,\ns-bo,90002,\nbo,3,\n";
    assert_eq!(rows(alike, &["hw-s-ann.py", "hw-s-bo.py"]), [Some(0), None]);
    assert_eq!(rows(alike, &["hw-3.py", "hw-90002.py"]), [None, Some(1)]);
    assert_eq!(rows(alike, &["jim-bo.py", "s-ann.py"]), [None, Some(0)]);
}

#[test]
fn blackboards_username_column_may_be_translated() {
    let text = "Achternaam,Gebruikersnaam,Lab 1 [Totaal aantal punten: 10 Score] |7\nBrandt,olu,\n";
    assert_eq!(place(text, "Lab_olu_attempt_2026-02-09-21-15-03_a.py"), Ok(0));
}

#[test]
fn brightspace_gets_back_only_the_columns_that_it_imports() {
    let columns = [
        ("Username", true),
        ("Sections", false),
        ("Lab 1 Points Grade <Numeric MaxPoints:10>", true),
        ("Lab 1 Weighted Grade <Numeric MaxPoints:10>", false),
        ("Lab 1 Scheme Symbol", false),
        ("Talk Grade Symbol", true),
        ("Remark Text Grade <Text>", true),
        ("Labs Subtotal Numerator", false),
        ("Calculated Final Grade Denominator", false),
        ("Adjusted Final Grade Numerator", true),
        ("End-of-Line Indicator", true),
    ];
    let text = format!("{}\n#ines,A,,1,B,C,hi,2,3,4,#\n", columns.map(|it| it.0).join(","));
    let kept: Vec<_> = columns.iter().filter(|it| it.1).map(|it| it.0).collect();
    assert_eq!(fill(&text, &[(0, "9")]).0, format!("{}\n#ines,9,C,hi,4,#\n", kept.join(",")));
}

#[test]
fn two_students_never_share_a_row() {
    let places = book(CANVAS).place(&class(&["71.py", "imarwick.py", "obrandt.py"], &[]));
    assert!(places[0].is_err() && places[1].is_err());
    assert_eq!(places[2], Ok(4));
}

#[test]
fn gradescope_falls_back_on_a_name_only_when_nothing_contradicts_it() {
    for (submitter, expected) in [("sid: 74", Some(5)), ("sid: ''", Some(2)), ("sid: 52", None)] {
        let metadata = format!("s: {{submitters: [{{name: Ines Marwick, {submitter}}}]}}");
        let roster = class(&["s/a.py"], &[("submission_metadata.yml", &metadata)]);
        assert_eq!(book(CANVAS).place(&roster).remove(0).ok(), expected, "{submitter}");
    }
}

#[test]
fn the_column_is_chosen_only_when_it_is_obvious() {
    let choose = |column, assignment| Gradebook::parse(CANVAS.as_bytes(), column, assignment);
    for (column, assignment) in [(None, "sums"), (Some("22"), "lab1"), (Some("lab 2: sums"), "")] {
        let book = choose(column, assignment).unwrap();
        assert_eq!((book.column(), book.maximum()), ("Lab 2: Sums (22)", Some(20.0)));
    }
    for column in [None, Some("Lab"), Some("Final Score"), Some("ID")] {
        let error = choose(column, "lab").unwrap_err();
        let help = miette::Diagnostic::help(&error).unwrap().to_string();
        assert!(help.ends_with("--column:\n  Lab 1 (21)\n  Lab 2: Sums (22)"), "{help}");
    }
    assert!(Gradebook::parse(b"Username,Lab 2\n", None, "lab1").is_err());
}

#[test]
fn the_decimal_mark_follows_the_files_own_numbers() {
    assert!(fill("Name;Lab 1;Quiz\na;;1.5\n", &[(0, "2.5")]).0.ends_with("a;2.5;1.5\n"));
    assert!(fill("Name\tLab 1\tQuiz\na\t\t1,5\n", &[(0, "2.5")]).0.ends_with("a\t2,5\t1,5\n"));
    let (text, warnings) = fill("Name;Lab 1\na;\n", &[(0, "2.5")]);
    assert!(text.ends_with("a;2,5\n") && warnings.contains("decimal comma"));
}

#[test]
fn a_blank_doubled_or_misplaced_grade_is_refused() {
    let grade = |row, text: &str| (row, text.to_owned());
    for grades in
        [vec![grade(4, "")], vec![grade(1, "5")], vec![grade(9, "5")], vec![grade(2, "5"); 2]]
    {
        assert!(book(CANVAS).fill(&grades, &[]).is_err(), "{grades:?}");
    }
}

#[test]
fn moodles_maximum_is_found_past_a_row_without_one() {
    assert_eq!(book(&MOODLE.replacen("100.00", "", 1)).maximum(), Some(100.0));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn each_grade_lands_on_its_own_row_in_any_order(ids in Just(Vec::from_iter(1..30)).prop_shuffle()) {
        let table = |grade: fn(&u32) -> String| {
            let rows = ids.iter().map(|id| format!("\"Same, Name\",{id},A,{},7\n", grade(id)));
            format!("Student,ID,Section,Lab 1 (1),Lab 2 (2)\n{}", String::from_iter(rows))
        };
        let paths: Vec<String> = (1..30).step_by(2).map(|id| format!("samename_{id}_8_a.py")).collect();
        let roster = class(&Vec::from_iter(paths.iter().map(String::as_str)), &[]);
        let before = table(|_| "0".to_owned());
        let places = book(&before).place(&roster).into_iter().zip(&roster.students);
        let grades: Vec<_> = places.map(|(row, student)| (row.unwrap(), &*student.id)).collect();
        prop_assert_eq!(fill(&before, &grades).0, table(|id| (id % 2 * id).to_string()));
    }
}
