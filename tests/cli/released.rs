//! What users stored with a release opens whole, with the same grades.

use serde_json::Value;

use crate::served::Served;
use crate::support::{Desk, needs, project_file};

const GRADE: [&str; 7] = ["grade", "-a", "lab", "class", "--no-sandbox", "--out", "graded"];

fn release(commit: &str) -> Desk {
    let desk = Desk::new();
    desk.copy_folder(&project_file("tests/released").join(commit), "");
    desk
}

/// A later release may add keys, and reword messages, doubts and reasons, and nothing else.
#[track_caller]
fn assert_keeps(released: &Value, now: &Value, place: &str) {
    match (released, now) {
        (Value::Object(released), Value::Object(now)) => {
            for (key, value) in
                released.iter().filter(|(key, _)| !["message", "doubt"].contains(&key.as_str()))
            {
                assert_keeps(value, &now[key], &format!("{place}.{key}"));
            }
            let has_a_doubt =
                |line: &serde_json::Map<_, _>| line.get("doubt").is_some_and(Value::is_string);
            assert_eq!(has_a_doubt(released), has_a_doubt(now), "{place}");
        }
        (Value::Array(released), Value::Array(now)) if place.ends_with(".reasons") => {
            assert_eq!(released.is_empty(), now.is_empty(), "{place}");
        }
        (Value::Array(released), Value::Array(now)) if released.len() == now.len() => {
            released.iter().zip(now).for_each(|(old, new)| assert_keeps(old, new, place));
        }
        _ => assert_eq!(released, now, "{place}"),
    }
}

#[test]
fn an_assignment_folder_and_a_student_bundle_give_the_same_results() {
    needs!("python3");
    let desk = release("098030f");
    for (assignment, name) in [("lab", "lab"), ("bundle.zip", "bundle")] {
        for student in ["ann", "bo", "gus", "jo"] {
            let now = desk.check(&["-a", assignment, &format!("class/{student}")]);
            assert_keeps(&desk.json(&format!("checked/{name}-{student}.json")), &now.0, student);
        }
    }
}

#[test]
fn a_graded_folder_keeps_its_overrides_at_every_regrade() {
    needs!("python3");
    let desk = release("098030f");
    let (grades, students) =
        (desk.read("graded/grades.csv"), desk.json("graded/results.json")["students"].clone());
    for _ in 0..2 {
        desk.run(&GRADE).exits(0).says("applied again");
        assert_eq!(desk.read("graded/grades.csv"), grades);
        assert_keeps(&students, &desk.json("graded/results.json")["students"], "students");
    }
}

#[test]
fn an_overrides_file_names_the_same_groups_in_a_new_folder() {
    needs!("python3");
    let desk = release("098030f");
    desk.run(&[&GRADE[..6], &["anew", "--overrides", "overrides.csv"]].concat()).exits(0);
    assert_eq!(desk.read("anew/grades.csv"), desk.read("graded/grades.csv"));
}

#[test]
fn a_group_whose_mistake_is_now_described_otherwise_keeps_its_members_until_they_change() {
    needs!("python3");
    let desk = release("098030f");
    let grades = desk.read("graded/grades.csv");
    for file in ["graded/.difftester/groups.json", "graded/.difftester/overrides.csv"] {
        desk.write(file, desk.read(file).replace("group-700f70c8", "group-00000000"));
    }
    for _ in 0..2 {
        desk.run(&GRADE).exits(0);
        assert_eq!(desk.read("graded/grades.csv"), grades);
    }
    desk.write("class/bo/till.py", "print('Something else')").run(&GRADE).exits(0);
    let bo = &desk.json("graded/results.json")["students"][1];
    let change = &bo["result"]["rubric"][0];
    assert_eq!((&bo["id"], &change["id"]), (&"bo".into(), &"change".into()));
    assert_eq!((&change["earned"], &change["overridden"]), (&0.into(), &false.into()));
}

#[test]
fn a_fairly_marked_bundle_with_a_call_gives_the_same_marks() {
    needs!("python3");
    let desk = release("14f954f");
    // Bo and Di have one of two answers in four cases of 12 points. Each of those now earns 3.
    for (number, student, for_answers) in
        [(0, "ann", 60), (1, "bo", 24), (3, "di", 24), (8, "ida", 60)]
    {
        let now = desk.check(&["-a", "bundle.zip", &format!("class/submission_{number}")]).0;
        let released = desk.json(&format!("checked/{student}.json"));
        assert_keeps(&released["cases"], &now["cases"], student);
        assert_keeps(&released["rubric"][1], &now["rubric"][1], student);
        assert_eq!(now["rubric"][0]["earned"], for_answers, "{student}");
    }
}

#[test]
fn every_kind_of_decision_holds_in_review_and_at_a_regrade() {
    needs!("python3");
    let desk = release("14f954f");
    let published =
        || ["grades.csv", "gradebook.csv"].map(|name| desk.read(&format!("graded/{name}")));
    let released = published();

    Served::start(&desk, "graded", &["-a", "lab"]).settle();
    assert_eq!(published(), released);
    // Di, Ed and Lu have one of two answers in five cases of 10 points, and so lose 12.5 more.
    let changes = [
        ("40.33", "27.83"),
        ("80.33", "67.83"),
        ("44.33", "31.83"),
        ("84.33", "71.83"),
        (",35,", ",22.5,"),
        (",73", ",60.5"),
    ];
    let regraded =
        released.map(|text| changes.iter().fold(text, |text, (old, new)| text.replace(old, new)));
    for _ in 0..2 {
        desk.run(&GRADE).exits(0);
        assert_eq!(published(), regraded);
    }
}

#[test]
fn a_released_folder_notices_that_its_decisions_are_gone() {
    needs!("python3");
    let desk = release("14f954f");
    std::fs::remove_dir_all(desk.path("graded/decisions")).unwrap();
    desk.run(&GRADE).exits(2).says("ann, bo, cy");
}
