//! Decisions from one `grade` to the next: none is lost, and none is applied where it was not meant.

use serde_json::json;

use crate::class::{ADDS, RIGHT, SQUARES, class, grade, totals};
use crate::support::{Desk, Ran, needs};

fn with_rows(desk: &Desk, rows: &str) -> Ran {
    desk.write("mine.csv", format!("student,line,points,change,comment\n{rows}"));
    grade(desk, &["--overrides", "mine.csv"])
}

fn group_of(desk: &Desk, students: &[&str]) -> String {
    let results = desk.json("out/results.json");
    let group =
        results["clusters"].as_array().unwrap().iter().find(|it| it["students"] == json!(students));
    group.unwrap_or_else(|| panic!("{:#}", results["clusters"]))["id"].as_str().unwrap().into()
}

#[test]
fn an_override_that_a_second_file_drops_is_named_and_can_be_had_back() {
    needs!("python3");
    let desk = class(&[("ann", ADDS), ("bo", ADDS)]);
    with_rows(&desk, "ann,cases,70,,Seen").exits(0);
    let ran = with_rows(&desk, "bo,cases,,5,").exits(0).says("ann: `cases`: set to 70");
    assert_eq!(totals(&desk), json!({ "ann": 50, "bo": 55 }));
    let said = ran.stdout + &ran.stderr;
    let dropped = said.split_whitespace().find(|it| it.ends_with("dropped.csv")).unwrap();
    grade(&desk, &["--overrides", "mine.csv", "--overrides", dropped]).exits(0);
    assert_eq!(totals(&desk), json!({ "ann": 70, "bo": 55 }));

    desk.write("other.csv", "student,line,points\nann,cases,71");
    grade(&desk, &["--overrides", "other.csv", "--overrides", dropped]).exits(2).says("other.csv");
}

#[test]
fn another_assignment_is_refused_where_decisions_stand() {
    needs!("python3");
    let desk = class(&[("ann", RIGHT)]);
    with_rows(&desk, "ann,cases,40,,").exits(0);
    grade(desk.write("lab/assignment.toml", "name = 'lab2'"), &[]).exits(2).says("`lab`");
    assert_eq!(totals(&desk), json!({ "ann": 40 }));
}

#[test]
fn new_code_puts_a_decision_in_question_and_a_student_who_left_stops_nobody() {
    needs!("python3");
    let desk = class(&[("ann", ADDS), ("bo", ADDS), ("cy", ADDS)]);
    let rows = "ann,cases,60,,\nbo,cases,61,,\ncy,cases,62,,";
    with_rows(&desk, rows).exits(0);
    desk.write("class/ann/main.py", RIGHT);
    std::fs::remove_dir_all(desk.path("class/bo")).unwrap();
    with_rows(&desk, rows).exits(0).says("New code").says("no such student");
    assert_eq!(totals(&desk), json!({ "ann": null, "cy": 62 }));
    with_rows(&desk, "cy,cases,62,,").exits(0);
    assert_eq!(totals(&desk), json!({ "ann": 100, "cy": 62 }));
}

#[test]
fn a_file_that_somebody_changed_is_left_and_the_new_one_goes_beside_it() {
    needs!("python3");
    let desk = class(&[("ann", RIGHT), ("bo", "")]);
    desk.write("book.csv", "Username,Lab\nann,\nbo,\n");
    grade(&desk, &["--gradebook", "book.csv"]).exits(0);
    desk.write("out/gradebook.csv", "Username,Lab\nann,100\nbo,33\n");
    grade(&desk, &["--gradebook", "book.csv"]).exits(0).says("gradebook.new.csv");
    assert!(desk.read("out/gradebook.new.csv").contains("ann,100"));
    grade(&desk, &[]).exits(0);
    assert_eq!(desk.read("out/gradebook.csv"), "Username,Lab\nann,100\nbo,33\n");
}

#[test]
fn a_groups_change_adds_to_what_each_earned_even_behind_an_earlier_mistake() {
    needs!("python3");
    let program = |first: &str, factor: &str| {
        format!("n = int(input())\nprint('{first}')\nprint('Twice', {factor})\nprint('Good by')")
    };
    let desk = class(&[
        ("ann", &program("Hello", "2 * n")),
        ("bo", &program("Helo", "2 * n")),
        ("cy", &program("Hello", "2 + n")),
    ]);
    desk.lab(
        "scoring = 'fair'",
        &[("two", "2", "Hello\nTwice 4\nGood bye"), ("five", "5", "Hello\nTwice 10\nGood bye")],
    );
    grade(&desk, &[]).exits(0);
    let (before, group) = (totals(&desk), group_of(&desk, &["ann", "bo", "cy"]));
    with_rows(&desk, &format!("{group},presentation,,0.5,Our typo")).exits(0);
    for id in ["ann", "bo", "cy"] {
        assert_eq!(totals(&desk)[id].as_f64(), before[id].as_f64().map(|it| it + 0.5), "{id}");
    }
    assert!(before["ann"].as_f64() > before["bo"].as_f64());
}

#[test]
fn an_overridden_line_keeps_its_reasons_and_shows_the_difference() {
    needs!("python3");
    let desk = class(&[("ann", SQUARES)]);
    with_rows(&desk, "ann,cases,80,,Nearly").exits(0);
    let page = desk.read("out/feedback/ann.html");
    assert!(
        ["<b>-50</b>", "<b>+30</b>", "Nearly", "80 / 100"].iter().all(|it| page.contains(it)),
        "{page}"
    );
}

#[test]
fn a_style_line_that_was_set_by_hand_is_left_out_with_the_others() {
    needs!("python3");
    let desk = class(&[("ann", RIGHT)]);
    let rubric = "[[rubric]]\nid = 'cases'\npoints = 80\n[[rubric]]\nid = 'style'\npoints = 20\nstyle = [{ rule = 'header-comment', penalty = 5 }]";
    with_rows(desk.write("lab/assignment.toml", rubric), "ann,style,18,,").exits(0);
    assert_eq!(totals(&desk), json!({ "ann": 98 }));
    grade(&desk, &["--no-style"]).exits(0);
    assert_eq!(totals(&desk), json!({ "ann": 80 }));
}

#[test]
fn a_groups_ruling_is_not_lost_in_silence_when_the_assignment_is_reworded() {
    needs!("python3");
    let desk = class(&[("ann", ADDS), ("bo", ADDS)]);
    grade(&desk, &[]).exits(0);
    let row = format!("{},cases,,20,", group_of(&desk, &["ann", "bo"]));
    with_rows(&desk, &row).exits(0);
    desk.lab("", &[("two", "2", "Double 4"), ("five", "5", "Double 10")]);
    for _ in 0..2 {
        grade(&desk, &[]).exits(0).says("no longer reaches");
        assert_eq!(totals(&desk), json!({ "ann": null, "bo": null }));
    }
    with_rows(&desk, &format!("{row}\n{},cases,,20,", group_of(&desk, &["ann", "bo"]))).exits(0);
    assert_eq!(totals(&desk), json!({ "ann": 20, "bo": 20 }));
}

#[test]
fn giving_one_side_of_a_merged_conflict_again_does_not_settle_it() {
    needs!("python3");
    let (ours, theirs) = (class(&[("ann", ADDS)]), class(&[("ann", ADDS)]));
    with_rows(&ours, "ann,cases,,6,Seen").exits(0);
    with_rows(&theirs, "ann,cases,,8,Seen").exits(0);
    ours.copy_folder(&theirs.path("out/decisions"), "out/decisions");
    with_rows(&ours, "ann,cases,,6,Seen").exits(0).says("disagree");
    assert_eq!(totals(&ours), json!({ "ann": null }));
}
