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
