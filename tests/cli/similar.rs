//! `similar`, and its tab in `review`.

use serde_json::{Value, json};

use crate::served::Served;
use crate::shared::project_text;
use crate::support::{Desk, needs};

fn sample(name: &str) -> String {
    project_text(&format!("tests/alike/python/{name}.py"))
}

/// Ann's program, and five that were written apart from it.
fn class() -> Desk {
    let desk = Desk::new();
    desk.write("class/ann.py", sample("original"));
    for number in 1..=5 {
        desk.write(&format!("class/s{number}.py"), sample(&format!("hand{number}")));
    }
    desk
}

fn similar(desk: &Desk, more: &[&str]) -> crate::support::Ran {
    desk.run(&[&["similar", "class", "--out", "out"], more].concat()).exits(0)
}

fn pairs(desk: &Desk) -> Value {
    let found = desk.json("out/similar.json");
    assert_eq!(found["schema"], 1);
    found["pairs"].as_array().unwrap().iter().map(|it| json!([it["a"], it["b"]])).collect()
}

#[test]
fn a_copy_is_listed_with_its_evidence_however_its_file_was_saved() {
    let desk = class();
    let copy = format!("\u{feff}{}# <b>bold</b>\n", sample("copy5")).replace('\n', "\r\n");
    desk.write("class/bo.py", Vec::from_iter(copy.encode_utf16().flat_map(u16::to_le_bytes)));
    desk.write("class/cy.pdf", "%PDF").write("class/di.rs", "fn main() {}");
    similar(&desk, &[]).says("1 pair shares").says("ann and bo").says("Not compared: cy and di");
    assert_eq!(pairs(&desk), json!([["ann", "bo"]]));
    let page = desk.read("out/similar.html");
    assert!(page.contains("recieve") && page.contains("data-passage"));
    assert!(!page.contains("<b>bold") && !page.to_lowercase().contains("plagiar"));
}

#[test]
fn a_copy_among_several_programs_is_found_and_listed_once() {
    let desk = class();
    for (file, text) in [("a", "copy1"), ("b", "copy2"), ("c", "hand1")] {
        desk.write(&format!("class/bo/{file}.py"), sample(text));
    }
    similar(&desk, &[]);
    assert_eq!(pairs(&desk), json!([["ann", "bo"], ["bo", "s1"]]));
}

#[test]
fn top_limits_the_list_and_zero_gives_every_score_highest_first() {
    let desk = class();
    desk.write("class/bo.py", sample("copy2")).write("class/cy.py", sample("copy3"));
    similar(&desk, &[]).says("ann, bo and cy");
    assert!(desk.read("out/similar.html").contains("A group of 3"));
    similar(&desk, &["--top", "1"]).says("3 pairs");
    assert_eq!(
        desk.json("out/similar.json")["pairs"],
        json!([{ "a": "ann", "b": "bo", "score": 1.0 }])
    );
    similar(&desk, &["--top", "0"]);
    let found = desk.json("out/similar.json");
    let scores = Vec::from_iter(
        found["pairs"].as_array().unwrap().iter().map(|it| it["score"].as_f64().unwrap()),
    );
    assert_eq!(scores.len(), 8 * 7 / 2);
    assert!(scores.is_sorted_by(|a, b| a >= b));
}

#[test]
fn a_named_starter_counts_for_nothing_however_few_kept_it() {
    let desk = class();
    desk.write("class/bo.py", sample("original") + "print('done')\n");
    desk.write("handout/start.py", sample("original")).write("handout/notes.txt", "");
    similar(&desk, &[]);
    assert_eq!(pairs(&desk), json!([["ann", "bo"]]));
    for starter in ["handout", "handout/start.py"] {
        similar(&desk, &["--starter", starter]);
        assert_eq!(pairs(&desk), json!([]));
    }
    let run = desk.run(&["similar", "class", "--out", "out", "--starter", "handout/notes.txt"]);
    run.exits(2).says("has no source code");
}

#[test]
fn code_that_the_whole_class_shares_is_mentioned() {
    let desk = Desk::new();
    for student in 1..=4 {
        desk.write(&format!("class/s{student}.py"), sample("original"));
    }
    similar(&desk, &[]).says("Nearly all of the programs share");
    assert_eq!(pairs(&desk), json!([]));
}

#[test]
fn honest_ten_line_programs_list_nobody() {
    let desk = Desk::new();
    for student in 0..30 {
        let (name, add) = (["total", "sum", "s"][student % 3], ["+= x", "= NAME + x"][student % 2]);
        let check = ["x > 0", "x >= 1", "0 < x", "not x <= 0", "x"][student % 5];
        let text = format!(
            "n = int(input('How many? '))\nNAME = 0\ncount = 0\nfor i in range(n):\n    x = int(input())\n    \
             if {check}:\n        NAME {add}\n        count += 1\nprint('Sum', NAME)\nprint('Count', count)\n"
        );
        desk.write(&format!("class/s{student}.py"), text.replace("NAME", name));
    }
    similar(&desk, &[]).says("too short to tell");
    assert_eq!(pairs(&desk), json!([]));
    similar(&desk, &["--top", "0"]);
    assert_eq!(pairs(&desk).as_array().unwrap().len(), 30 * 29 / 2);
}

#[test]
fn a_groups_members_and_a_students_attempts_are_no_pairs() {
    let desk = Desk::new();
    let submission = |number: usize, ids: &[&str]| {
        let people: String =
            ids.iter().map(|id| format!("  - :name: {id}\n    :sid: {id}\n")).collect();
        format!(
            "submission_{number}:\n  :submitters:\n{people}  :created_at: 2026-02-0{number} 10:00:00 Z\n"
        )
    };
    let owners: [&[&str]; 5] = [&["ann", "bo"], &["cy"], &["cy"], &["di"], &["ed"]];
    let texts = ["original", "hand1", "hand1", "hand2", "copy2"];
    for (number, text) in (1..).zip(texts) {
        desk.write(&format!("class/submission_{number}/rocket.py"), sample(text));
    }
    let metadata: String = (1..).zip(owners).map(|(number, ids)| submission(number, ids)).collect();
    similar(desk.write("class/submission_metadata.yml", metadata), &[]).says("ann + bo and ed");
    assert_eq!(pairs(&desk), json!([["ann", "ed"], ["bo", "ed"]]));

    let desk = Desk::new();
    for folder in ["Owls-Ann Lee_7", "Owls-Bo Park_7"] {
        desk.write(&format!("class/{folder}_assignsubmission_file/rocket.py"), sample("original"));
    }
    similar(&desk, &["--top", "0"]);
    assert_eq!(pairs(&desk), json!([]));
}

#[test]
fn other_terms_are_compared_with_the_class_and_not_with_each_other() {
    let desk = class();
    desk.write("spring/old.py", sample("copy3")).write("spring/older.py", sample("copy4"));
    desk.write("spring/s1.py", sample("hand1"));
    similar(&desk, &["--also", "spring"]).says("own earlier work");
    assert_eq!(pairs(&desk), json!([["ann", "spring/old"], ["ann", "spring/older"]]));
    desk.run(&["similar", "class", "--out", "class/out"]).exits(2).says("inside the download");
    desk.run(&["similar", "class", "--out", "out", "--also", "autumn"]).exits(2).says("autumn");
}

#[test]
fn after_grade_a_shared_wrong_output_is_evidence_and_no_grade_or_feedback_changes() {
    needs!("python3");
    let desk = class();
    for (student, text) in [("ann", "original"), ("bo", "copy3")] {
        desk.write(&format!("class/{student}.py"), sample(text) + "\nprint('Liftoff')\n");
    }
    desk.run(&["grade", "-a", "rocketship", "class", "--out", "out", "--no-sandbox"]).exits(0);
    let handed_back =
        || ["grades.csv", "feedback/ann.html"].map(|it| desk.read(&format!("out/{it}")));
    let before = handed_back();
    similar(&desk, &[]);
    let tab = Served::start(&desk, "out", &[]).get("similar");
    let linked = r#"<a href="student?id=ann">ann</a> and <a href="student?id=bo">bo</a>"#;
    for (page, names) in [(desk.read("out/similar.html"), "ann and bo"), (tab, linked)] {
        assert!(page.contains(names) && page.contains("Wrong output"), "{page}");
    }
    assert_eq!(handed_back(), before);
}

#[cfg(unix)]
#[test]
fn choosing_a_passage_marks_it_in_both_programs() {
    needs!("chromium");
    let desk = class();
    similar(desk.write("class/bo.py", sample("copy3")), &[]);
    let mut browser = crate::chromium::Browser::new(375);
    browser.open(&format!("file://{}", desk.path("out/similar.html").display()));
    browser.click(".line .tag", "1");
    let marked = "[...document.querySelectorAll('.listing')].map((it) => !!it.querySelector('.chosen-passage'))";
    assert_eq!(browser.value(marked), json!([true, true]));
    assert!(!browser.is_too_wide());
}

#[cfg(unix)]
#[test]
fn a_pair_stays_as_it_was_folded_while_one_of_its_students_is_looked_at() {
    needs!("python3", "chromium");
    let desk = class();
    desk.write("class/bo.py", sample("copy3"));
    desk.run(&["grade", "-a", "rocketship", "class", "--out", "out", "--no-sandbox"]).exits(0);
    let (served, mut browser) =
        (Served::start(&desk, "out", &[]), crate::chromium::Browser::new(1366));
    let is_open = "document.querySelector('.pair').open";
    browser.open(&format!("{}similar", served.address)).click(".pair summary strong", "");
    browser.wait_for(is_open, |open| open == false);
    browser
        .click(".ring h2 a", "bo")
        .shows("h1", "bo")
        .click("nav a", "Similar")
        .shows(".pair", "");
    browser.wait_for(is_open, |open| open == false);
}
