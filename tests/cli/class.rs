//! `grade`, on a plain folder: groups, overrides, and what it may and may not write.

use serde_json::{Value, json};

use crate::support::{Desk, Ran, assert_fits_schema, eventually, needs, project_text, zipped};

pub const RIGHT: &str = "print('Twice', 2 * int(input()))";
pub const ADDS: &str = "print('Twice', 2 + int(input()))";
pub const SQUARES: &str = "print('Twice', int(input()) ** 2)";

pub fn class(students: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    desk.lab("", &[("two", "2", "Twice 4"), ("five", "5", "Twice 10")]);
    for (id, source) in students {
        desk.write(&format!("class/{id}/main.py"), source);
    }
    desk
}

pub fn grade(desk: &Desk, options: &[&str]) -> Ran {
    desk.run(&[&["grade", "-a", "lab", "class", "--out", "out", "--no-sandbox"], options].concat())
}

pub fn totals(desk: &Desk) -> Value {
    let results = desk.json("out/results.json");
    assert_fits_schema("results", &results);
    results["students"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| (it["id"].as_str().unwrap().to_owned(), it["total"].clone()))
        .collect()
}

#[test]
fn students_are_grouped_by_their_mistake_and_one_override_covers_a_group_at_every_regrade() {
    needs!("python3");
    let desk = class(&[
        ("ann", SQUARES),
        ("bo", ADDS),
        ("cy", &format!("{ADDS} # mine")),
        ("di", RIGHT),
        ("ed", ADDS),
    ]);
    grade(&desk, &[]).exits(0).says("5 of 5 students graded");
    let clusters = desk.json("out/results.json")["clusters"].clone();
    assert_eq!(
        json!([clusters[0]["students"], clusters[1]["students"], clusters[2]]),
        json!([["bo", "cy", "ed"], ["ann"], null])
    );

    let group = clusters[0]["id"].as_str().unwrap();
    desk.write("mine.csv", format!("student,line,points,comment\ned,cases,99.5,Seen in person\n{group},cases,75,<b>Unclear</b> handout\n"));
    grade(&desk, &["--overrides", "mine.csv"]).exits(0);
    assert_eq!(totals(&desk), json!({ "ann": 50, "bo": 75, "cy": 75, "di": 100, "ed": 99.5 }));
    let page = desk.read("out/feedback/bo.html");
    assert!(
        page.contains("Unclear")
            && !page.contains("<b>Unclear")
            && !page.contains("Seen in person")
    );

    desk.lab("", &[("a-new-case", "7", "Twice 14")]);
    grade(&desk, &[]).exits(0).says("applied again");
    assert_eq!(totals(&desk), json!({ "ann": 33.33, "bo": 75, "cy": 75, "di": 100, "ed": 99.5 }));
}

#[test]
fn a_faulty_override_names_its_row() {
    needs!("python3");
    let desk = class(&[("ann", RIGHT), ("bo", ADDS)]);
    for (row, cause) in [
        ("anne,cases,1,", "did you mean `ann`?"),
        ("ann,style,1,", "no rubric line"),
        ("ann,cases,101,", "out of range"),
        ("group-00000000,cases,1,", "no group"),
    ] {
        desk.write("mine.csv", format!("student,line,points,comment\nbo,cases,5,\n{row}\n"));
        grade(&desk, &["--overrides", "mine.csv"]).exits(2).says("row 3").says(cause);
        assert!(!desk.path("out/grades.csv").exists());
    }
}

#[test]
fn what_cannot_be_graded_needs_attention_until_it_is_overridden() {
    needs!("python3");
    let desk = class(&[("ann", RIGHT), ("two-programs", RIGHT), ("no-build", "print(")]);
    desk.write("class/two-programs/other.py", ADDS)
        .write("class/essay/work.pdf", "%PDF")
        .write("class/cut.zip", "PK\x03\x04");
    desk.write("class/escape.zip", zipped(&[("../../escaped.py", b"1")]))
        .write("class/bomb.zip", zipped(&[("a.py", &vec![b' '; 9 << 20])]));
    grade(&desk, &[]).exits(0).says("with no grade: 5");
    assert_eq!(
        totals(&desk),
        json!({ "ann": 100, "no-build": 0, "two-programs": null, "essay": null, "cut": null, "escape": null, "bomb": null })
    );
    assert!(
        desk.read("out/grades.csv").contains("essay,essay,needs-attention,,,\r\n")
            && !desk.path("escaped.py").exists()
    );
    grade(
        desk.write("mine.csv", "student,line,points,comment\nessay,cases,40,On paper"),
        &["--overrides", "mine.csv"],
    )
    .exits(0);
    assert_eq!(totals(&desk)["essay"], 40);
}

#[test]
fn style_that_cannot_be_assessed_needs_attention_unless_it_is_left_out() {
    needs!("python3", "rustc");
    let desk = Desk::new();
    desk.write("class/ann/rocketship.py", project_text("examples/rocketship/rocketship.py"));
    desk.write("class/bo/rocketship.rs", project_text("tests/programs/rocketship/rocketship.rs"));
    let command = ["grade", "-a", "rocketship", "class", "--out", "out", "--no-sandbox"];
    desk.run(&command).exits(0);
    assert_eq!(totals(&desk), json!({ "ann": 100, "bo": null }));
    desk.run(&[&command[..], &["--no-style"]].concat()).exits(0);
    assert_eq!(totals(&desk), json!({ "ann": 65, "bo": 65 }));
}

#[test]
fn names_stay_text_in_the_spreadsheet_and_hidden_cases_stay_out_of_feedback() {
    needs!("python3");
    let desk = class(&[("=1+1", RIGHT), ("zoë", ADDS)]);
    desk.lab("[[case]]\nname = 'quiet'\nhidden = true", &[("quiet", "31415", "Twice 62830")]);
    grade(&desk, &[]).exits(0);
    assert!(desk.read("out/grades.csv").starts_with(
        "\u{feff}student,name,status,late,cases,total\r\n'=1+1,'=1+1,graded,,100,100\r\n"
    ));
    let page = desk.read("out/feedback/zoë.html");
    assert!(!page.contains("3141") && !page.contains("62830") && !page.contains("=1+1"));
}

#[test]
fn it_writes_neither_into_the_download_nor_over_a_file_it_did_not_make() {
    needs!("python3");
    let desk = class(&[("ann", RIGHT), ("bo", ADDS)]);
    desk.run(&["grade", "-a", "lab", "class", "--out", "class/new/../out", "--no-sandbox"])
        .exits(2)
        .says("inside the download");
    grade(desk.write("out/grades.csv", "mine"), &[]).exits(2).says("did not make");
    assert_eq!(desk.read("out/grades.csv"), "mine");
    std::fs::rename(desk.path("out/grades.csv"), desk.path("out/notes.txt")).unwrap();
    grade(&desk, &[]).exits(0);
    std::fs::rename(desk.path("class/bo"), desk.path("class/cy")).unwrap();
    grade(&desk, &[]).exits(0);
    assert!(
        desk.path("out/notes.txt").exists()
            && !desk.path("out/feedback/bo.html").exists()
            && !desk.path("out/sources/bo").exists()
    );
}

#[test]
fn the_number_of_jobs_changes_nothing() {
    needs!("python3");
    let desk = class(&[
        ("ann", SQUARES),
        ("bo", ADDS),
        ("cy", "while True: print('again and again')"),
        ("di", RIGHT),
        ("ed", "1 / 0"),
    ]);
    let [one, many] = ["1", "5"].map(|jobs| {
        let mut command = desk.command(&[
            "grade",
            "-a",
            "lab",
            "class",
            "--out",
            jobs,
            "--jobs",
            jobs,
            "--no-sandbox",
        ]);
        command.env("DIFFTESTER_CACHE", desk.path(&format!("cache-{jobs}"))).assert().success();
        ["results.json", "index.html"].map(|file| desk.read(&format!("{jobs}/{file}")))
    });
    assert_eq!(one, many);
}

#[test]
fn after_a_kill_the_same_command_goes_on_from_where_it_was() {
    needs!("python3");
    let desk = class(&[]);
    let [log, started, go_on] = ["log", "started", "go-on"].map(|name| desk.path(name));
    desk.write("class/ann/main.py", format!("open({log:?}, 'a').write('x')\n{RIGHT}"));
    desk.write("class/bo/main.py", format!("import os, time\nopen({started:?}, 'w')\ntime.sleep(0 if os.path.exists({go_on:?}) else 20)\n{RIGHT}"));
    let mut command = desk.process(&[
        "grade",
        "-a",
        "lab",
        "class",
        "--out",
        "out",
        "--no-sandbox",
        "--jobs",
        "1",
    ]);
    let mut first = command.env("TMPDIR", desk.path("")).spawn().unwrap();
    eventually("the second student runs", || started.exists());
    first.kill().and_then(|()| first.wait()).unwrap();
    assert!(!desk.path("out/grades.csv").exists());
    grade(desk.write("go-on", ""), &[]).exits(0);
    assert_eq!((totals(&desk), desk.read("log")), (json!({ "ann": 100, "bo": 100 }), "xx".into()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_class_is_sandboxed_unless_told_otherwise() {
    needs!("python3");
    let desk = class(&[("ann", RIGHT)]);
    desk.write(
        "class/bo/main.py",
        format!("exec(open({:?}).read())", desk.path("class/ann/main.py")),
    );
    if crate::sandbox::has_sandbox() {
        grade(&desk, &[]).exits(0);
        assert_eq!(totals(&desk), json!({ "ann": 100, "bo": 100 }));
        desk.run(&["grade", "-a", "lab", "class", "--out", "out"]).exits(0);
        assert_eq!(totals(&desk), json!({ "ann": 100, "bo": 0 }));
    }
}
