//! What late work costs.

use serde_json::json;

use crate::class::{RIGHT, class, grade, totals};
use crate::served::Served;
use crate::support::{Desk, needs};

const DUE: [&str; 2] = ["--due", "2026-02-09 23:59"];

fn handed_in(names: &[&str]) -> Desk {
    let desk = class(&[]);
    for name in names {
        desk.write(&format!("class/{name}"), RIGHT);
    }
    desk
}

#[test]
fn nothing_is_taken_until_a_penalty_is_set_and_then_it_is_its_own_line() {
    needs!("python3");
    let desk = handed_in(&[
        "1-7 - A A - Feb 9, 2026 1159 PM/a.py",
        "2-7 - B B - Feb 10, 2026 1210 AM/a.py",
        "3-7 - C C - Feb 10, 2026 100 AM/a.py",
        "4-7 - D D - Feb 11, 2026 100 AM/a.py",
        "5-7 - E E - Feb 20, 2026 100 AM/a.py",
        "6-7 - F F - Feb 12, 2026 100 AM/a.py",
    ]);
    grade(&desk, &DUE).exits(0);
    assert_eq!(
        totals(&desk),
        json!({ "1": 100, "2": 100, "3": 100, "4": 100, "5": 100, "6": 100 })
    );

    let policy = [
        "--late-penalty",
        "10%/day",
        "--late-grace",
        "15m",
        "--late-cap",
        "35",
        "--extension",
        "6=2d",
    ];
    let expected = json!({ "1": 100, "2": 100, "3": 90, "4": 80, "5": 65, "6": 90 });
    grade(&desk, &[&DUE[..], &policy].concat()).exits(0);
    assert_eq!(totals(&desk), expected);
    let page = desk.read("out/feedback/4.html");
    assert!(
        page.contains(">late<") && page.contains(">-20<") && page.contains("100 / 100"),
        "{page}"
    );

    // An option that is forgotten at a regrade must not forgive the class.
    for options in [&[], &policy[..2]] {
        grade(&desk, options).exits(0).says("at most 35");
        assert_eq!(totals(&desk), expected);
    }
}

#[test]
fn lateness_of_unknown_length_needs_a_person_unless_the_penalty_is_flat() {
    needs!("python3");
    let desk = handed_in(&["ann_1_801_a.py", "bo_LATE_2_802_a.py"]);
    grade(&desk, &["--late-penalty", "5/day", "--late-cap", "5"]).exits(0);
    assert_eq!(totals(&desk), json!({ "1": 100, "2": 95 }));
    grade(&desk, &["--late-penalty", "2/hour", "--late-cap", "100%"]).exits(0).says("by how much");
    assert_eq!(totals(&desk), json!({ "1": 100, "2": null }));

    let served = Served::start(&desk, "out", &[]);
    served
        .tab("2")
        .try_to_decide(json!({ "kind": "late-by" }), json!({ "kind": "time", "span": "2h 1m" }));
    served.settle();
    assert_eq!(totals(&desk), json!({ "1": 100, "2": 94 }));
}

/// A Gradescope export, from each student's id and time.
fn handed_in_at(times: &[(&str, &str)]) -> Desk {
    let desk = class(&[]);
    let mut metadata = String::new();
    for (number, (id, time)) in times.iter().enumerate() {
        desk.write(&format!("class/submission_{number}/a.py"), RIGHT);
        metadata += &format!(
            "submission_{number}:\n  :submitters:\n  - :name: {id}\n    :sid: {id}\n  :created_at: {time}\n"
        );
    }
    desk.write("class/submission_metadata.yml", metadata);
    desk
}

/// New York's clocks go back in the night after this deadline.
const AUTUMN: [&str; 2] = ["--due", "2026-10-31 20:00 America/New_York"];

#[test]
fn the_day_on_which_the_clocks_go_back_is_one_day_of_25_hours() {
    needs!("python3");
    let desk = handed_in_at(&[
        ("ann", "2026-11-01 19:30:00 -05:00"),
        ("bo", "2026-11-01 20:01:00 -05:00"),
        ("cy", "2026-11-01 00:00:40 Z"),
    ]);
    let totals_with = |options: &[&str]| {
        grade(&desk, &[&AUTUMN, options].concat()).exits(0);
        totals(&desk)
    };
    assert_eq!(
        totals_with(&["--late-penalty", "10%/day"]),
        json!({ "ann": 90, "bo": 80, "cy": 100 })
    );
    assert!(desk.read("out/feedback/ann.html").contains("24 hours 30 minutes late"));
    assert_eq!(
        totals_with(&["--late-penalty", "1/hour"]),
        json!({ "ann": 75, "bo": 74, "cy": 100 })
    );
    assert_eq!(
        totals_with(&["--extension", "ann=1d", "--extension", "bo=1d"]),
        json!({ "ann": 100, "bo": 99, "cy": 100 })
    );
    assert_eq!(totals_with(&["--extension", "ann=24h"])["ann"], 99);
}

#[test]
fn the_day_on_which_the_clocks_go_forward_has_23_hours_even_with_no_zone_files() {
    needs!("python3");
    let desk = handed_in_at(&[
        ("ann", "2026-03-09 00:40:00 -04:00"),
        ("bo", "2026-03-08 23:59:00 -04:00"),
    ]);
    desk.write("no-zones/empty", "");
    desk.command(&["grade", "-a", "lab", "class", "--out", "out", "--no-sandbox"])
        .args(["--due", "2026-03-07 America/New_York", "--late-penalty", "10%/day"])
        .env("TZDIR", desk.path("no-zones"))
        .assert()
        .success();
    assert_eq!(totals(&desk), json!({ "ann": 80, "bo": 90 }));
}

#[test]
fn times_with_no_offset_are_read_in_the_deadlines_zone() {
    needs!("python3");
    let desk =
        handed_in(&["1-7 - A A - Nov 1, 2026 730 PM/a.py", "2-7 - B B - Oct 31, 2026 800 PM/a.py"]);
    for (penalty, total) in [("10/day", 90), ("1/hour", 75)] {
        grade(&desk, &[&AUTUMN[..], &["--late-penalty", penalty]].concat()).exits(0);
        assert_eq!(totals(&desk), json!({ "1": total, "2": 100 }));
    }
}

#[test]
fn a_class_that_was_stored_without_a_calendar_keeps_its_days_of_24_hours() {
    needs!("python3");
    let desk = handed_in_at(&[("ann", "2026-11-01 19:30:00 -05:00")]);
    grade(&desk, &["--due", "2026-10-31 20:00 -04:00", "--late-penalty", "10%/day"]).exits(0);
    let mut stored = desk.json("out/.difftester/class.json");
    let settings = stored["settings"].as_object_mut().unwrap();
    for newer_key in ["calendar", "comment_markers"] {
        settings.remove(newer_key).unwrap();
    }
    desk.write("out/.difftester/class.json", stored.to_string());
    std::fs::remove_file(desk.path("out/results.json")).unwrap();
    Served::start(&desk, "out", &[]).settle();
    assert_eq!(totals(&desk), json!({ "ann": 80 }));
}
