//! What `review` says was saved is what happens, and it lasts.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::class::{ADDS, SQUARES, class, grade, totals};
use crate::served::Served;
use crate::support::{Desk, needs};

/// Ann and Bo each have 50 of 100, for different mistakes.
fn graded() -> Desk {
    let desk = class(&[("ann", ADDS), ("bo", SQUARES)]);
    grade(&desk, &[]).exits(0);
    desk
}

fn files_in(desk: &Desk, folder: &str) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(desk.path(folder)).into_iter().map(Result::unwrap);
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect()
}

/// From Ann's page as it is now.
#[track_caller]
fn decide(served: &Served, who: Value, about: Value, ruling: Value) {
    let (status, said) = served.tab("ann").try_to_decide_for(who, about, ruling);
    assert_eq!(status, 200, "{said}");
}

fn change(served: &Served, who: &Value, label: &str, points: &str) {
    let about = json!({ "kind": "change", "line": "cases", "label": label });
    decide(served, who.clone(), about, json!({ "kind": "points", "points": points }));
}

fn deduct(served: &Served, id: &str, points: &str) {
    let deduction = json!({ "kind": "deduction", "text": id, "line": "cases", "points": points });
    decide(served, json!("class"), json!({ "kind": "deduction", "id": id }), deduction);
    let about = json!({ "kind": "comment", "deduction": id, "file": "main.py", "line": 1 });
    decide(served, json!({ "student": "ann" }), about, json!({ "kind": "at", "quote": "print" }));
}

fn ann_has(desk: &Desk, served: &Served) -> Value {
    served.settle();
    totals(desk)["ann"].clone()
}

#[test]
fn set_to_takes_the_place_of_what_its_grader_saw_and_of_nothing_later() {
    needs!("python3");
    let desk = graded();
    let served = Served::start(&desk, "out", &[]);
    deduct(&served, "first", "3,5");
    change(&served, &json!({ "student": "ann" }), "a", "-1");
    assert_eq!(ann_has(&desk, &served), 45.5);
    assert!(served.tab("ann").set("90").contains("set to 90"));
    assert_eq!(ann_has(&desk, &served), 90);
    deduct(&served, "second", "2");
    assert_eq!(ann_has(&desk, &served), 88);
    served.tab("ann").set("90");
    assert_eq!(ann_has(&desk, &served), 90);
    served.ask("POST", "undo", "{}");
    assert_eq!(ann_has(&desk, &served), 88);
    drop(served);
    grade(&desk, &[]).exits(0);
    assert_eq!(totals(&desk)["ann"], 88);
}

#[test]
fn a_row_that_sets_a_line_takes_the_place_of_a_deduction_too() {
    needs!("python3");
    let desk = graded();
    deduct(&Served::start(&desk, "out", &[]), "first", "3.5");
    desk.write("mine.csv", "student,line,points\nann,cases,90\n");
    grade(&desk, &["--overrides", "mine.csv"]).exits(0);
    assert_eq!(totals(&desk)["ann"], 90);
}

#[test]
fn two_graders_changes_of_one_line_are_a_conflict_unless_they_are_the_same() {
    needs!("python3");
    for (is_a_group, theirs, total) in [
        (true, "5", json!(55)),
        (true, "7", json!(null)),
        (false, "5", json!(55)),
        (false, "7", json!(null)),
    ] {
        let desk = graded();
        desk.copy_folder(&desk.path("out"), "copy");
        let groups = desk.json("out/results.json")["clusters"].clone();
        let group =
            groups.as_array().unwrap().iter().find(|group| group["students"] == json!(["ann"]));
        let who = if is_a_group {
            json!({ "group": group.unwrap()["id"] })
        } else {
            json!({ "student": "ann" })
        };
        let other = Served::start(&desk, "copy", &["--as", "olu"]);
        change(&other, &who, "a", "1");
        other.ask("POST", "undo", "{}");
        change(&other, &who, "b", theirs);
        change(&Served::start(&desk, "out", &[]), &who, "c", "5");

        let merged = Served::start(&desk, "out", &["--merge", "copy"]);
        assert_eq!(ann_has(&desk, &merged), total, "{who} {theirs}");
        if total.is_null() {
            change(&merged, &who, "b", theirs);
            assert_eq!(ann_has(&desk, &merged), 57);
        }
    }
}

#[test]
fn undo_takes_back_what_this_grader_last_did_here_whatever_the_clocks_and_names() {
    needs!("python3");
    let desk = graded();
    desk.copy_folder(&desk.path("out"), "copy");
    Served::start(&desk, "out", &[]).tab("ann").set("60");
    Served::start(&desk, "copy", &[]).tab("bo").set("70");
    let early = &files_in(&desk, "out/decisions")[0];
    fs::write(early, fs::read_to_string(early).unwrap().replace("\"at\":\"20", "\"at\":\"29"))
        .unwrap();

    let served = Served::start(&desk, "out", &["--merge", "copy"]);
    served.tab("ann").set("65");
    for expected in [60, 50, 50] {
        served.ask("POST", "undo", "{}");
        served.settle();
        assert_eq!(totals(&desk), json!({ "ann": expected, "bo": 70 }));
    }
}

#[test]
fn a_folder_refuses_to_go_on_without_decisions_that_it_has_published() {
    needs!("python3");
    let desk = graded();
    let served = Served::start(&desk, "out", &[]);
    served.tab("ann").set("60");
    served.tab("bo").set("70");
    served.settle();
    drop(served);
    let file = &files_in(&desk, "out/decisions")[0];
    let whole = fs::read(file).unwrap();
    for (left, named) in [(&whole[..whole.len() - 30], "about bo"), (&[][..], "about ann and bo")] {
        fs::write(file, left).unwrap();
        grade(&desk, &[]).exits(2).says(named).says("--accept-lost-decisions");
        desk.run(&["review", "out", "--no-open"]).exits(2).says(named);
        assert_eq!(totals(&desk), json!({ "ann": 60, "bo": 70 }));
    }
    fs::write(file, &whole).unwrap();
    grade(&desk, &[]).exits(0);
    fs::remove_file(file).unwrap();
    grade(&desk, &[]).exits(2);
    grade(&desk, &["--accept-lost-decisions"]).exits(0).says("ann and bo are lost");
    grade(&desk, &[]).exits(0).never_says("lost");
    assert_eq!(totals(&desk), json!({ "ann": 50, "bo": 50 }));
}

#[cfg(unix)]
#[test]
fn a_decision_outlasts_a_sync_tool_that_puts_a_copy_in_its_files_place() {
    needs!("python3");
    let desk = graded();
    let served = Served::start(&desk, "out", &[]);
    served.tab("ann").set("60");
    let file = &files_in(&desk, "out/decisions")[0];
    let put_in_its_place = |bytes: &[u8]| {
        let modified = fs::metadata(file).unwrap().modified().unwrap();
        desk.write("synced", bytes);
        fs::File::options()
            .write(true)
            .open(desk.path("synced"))
            .unwrap()
            .set_modified(modified)
            .unwrap();
        fs::rename(desk.path("synced"), file).unwrap();
    };
    let first = fs::read(file).unwrap();
    put_in_its_place(&first);
    served.tab("bo").set("70");
    assert!(fs::read(file).unwrap().len() > first.len());
    put_in_its_place(&first);
    served.settle();
    drop(served);
    grade(&desk, &[]).exits(0);
    assert_eq!(totals(&desk), json!({ "ann": 60, "bo": 70 }));
}

#[test]
fn a_folder_whose_line_ends_were_changed_on_its_way_opens() {
    needs!("python3");
    for line_end in ["\r\n", "\n"] {
        let desk = class(&[
            ("ann", &format!("# Mine\n{ADDS}\n")),
            ("bo", &format!("# Mine\r\n{SQUARES}\r\n")),
        ]);
        grade(&desk, &[]).exits(0);
        Served::start(&desk, "out", &[]).tab("ann").set("60");
        for file in files_in(&desk, "out") {
            let text = fs::read_to_string(&file).unwrap();
            fs::write(file, text.replace("\r\n", "\n").replace('\n', line_end)).unwrap();
        }
        let served = Served::start(&desk, "out", &[]);
        served.tab("ann").set("65");
        served.tab("bo").set("75");
        served.settle();
        drop(served);
        grade(&desk, &[]).exits(0).never_says("has been changed");
        assert_eq!(totals(&desk), json!({ "ann": 65, "bo": 75 }));
        assert!(
            !files_in(&desk, "out").iter().any(|file| file.to_string_lossy().contains(".new."))
        );
    }
}

#[test]
fn a_regrade_remembers_the_deadline_the_late_rules_and_the_gradebook() {
    needs!("python3");
    let desk = class(&[]);
    desk.write("class/1-7 - Ann Lee - Feb 10, 2026 1210 AM/a.py", crate::class::RIGHT);
    desk.write("export.csv", "Username,First Name,Last Name,Quiz,Essay Points Grade <Numeric MaxPoints:10>,Other Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n#ann,Ann,Lee,,,,#\n");
    let in_the_gradebook =
        |points: &str| desk.read("out/gradebook.csv").contains(&format!(",{points},"));
    grade(
        &desk,
        &["--due", "2026-02-09", "--gradebook", "export.csv", "--column", "Essay", "--scale"],
    )
    .exits(0);
    grade(&desk, &[]).exits(0).says("Kept from the last run");
    grade(&desk, &["--late-grace", "0"]).exits(2).says("--late-penalty");
    grade(&desk, &["--late-penalty", "20%/day", "--late-grace", "1h"]).exits(0);
    assert!(totals(&desk)["1"] == 100 && in_the_gradebook("10"));
    grade(&desk, &["--late-grace", "0"]).exits(0);
    assert!(totals(&desk)["1"] == 80 && in_the_gradebook("8"));

    fs::remove_file(desk.path("export.csv")).unwrap();
    grade(desk.write("out/.difftester/class.json", "{"), &[]).exits(0);
    assert!(totals(&desk)["1"] == 80 && in_the_gradebook("8"));
    grade(&desk, &["--extension", "ann lee=1d"]).exits(0);
    assert_eq!(totals(&desk)["1"], 100);

    grade(&desk, &["--forget", "due,gradebook"]).exits(0).says("it is not known when");
    assert!(!desk.path("out/gradebook.csv").exists());
    let settings =
        desk.read("out/.difftester/class.json") + &desk.read("out/.difftester/remembered.json");
    assert!(!settings.contains("sandbox"));
}
