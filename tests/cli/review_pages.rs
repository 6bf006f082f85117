//! Finishing a class by hand, in a real browser.

use serde_json::json;

use crate::chromium::Browser;
use crate::class::{ADDS, RIGHT, class, grade, totals};
use crate::served::Served;
use crate::support::{Desk, needs};

const RUBRIC: &str = "
[[rubric]]
id = 'cases'
points = 80
per_case = true
[[rubric]]
id = 'names'
points = 10
style = [{ rule = 'meaningful-names', penalty = 4, review = true }]
[[rubric]]
id = 'design'
points = 10
judge = 'person'";
const TERSE: &str = "q = int(input())\nprint('Twice', 2 * q)\n";

fn reviewing(rubric: &str, students: &[(&str, &str)]) -> (Desk, Served, Browser) {
    let desk = class(students);
    grade(desk.write("lab/assignment.toml", rubric), &[]).exits(0);
    let (served, mut browser) = (Served::start(&desk, "out", &[]), Browser::new(1366));
    browser.open(&served.address);
    (desk, served, browser)
}

#[test]
fn by_keyboard_the_queue_is_emptied_and_a_deduction_is_reused() {
    needs!("python3", "chromium");
    let (desk, served, mut browser) =
        reviewing(RUBRIC, &[("ann", TERSE), ("bo", TERSE), ("cy", RIGHT)]);
    assert_eq!(totals(&desk), json!({ "ann": null, "bo": null, "cy": null }));
    browser
        .shows("#progress", "0 of 3")
        .keys("n")
        .shows("h1", "ann")
        .shows(".line + .remark.current", "The name q");
    // The comment's own letters are keys too, and come while the page is still waiting.
    browser.keys("a<ArrowDown><ArrowDown>cadd a function").shows(".comment-form", "");
    browser.keys("<Tab>3<Enter>").shows(".remark", "add a function");
    browser.keys("a").shows("#total", "93 / 100").shows("#progress", "1 of 3");
    browser.keys("nd1a").shows("#progress", "2 of 3").shows("#total", "97 / 100");
    browser.keys("u").shows("#progress", "1 of 3").keys("n").shows("h1", "cy");

    // The queue remembers its place, and comes round to those who were skipped.
    browser
        .keys("q")
        .shows("#next", "cy")
        .keys("n")
        .shows("h1", "cy")
        .keys("ana")
        .shows("#progress", "3 of 3");
    browser.keys("n").shows("h1", "Nobody is waiting");
    served.settle();
    assert_eq!(totals(&desk), json!({ "ann": 93, "bo": 97, "cy": 100 }));
    assert!(desk.read("out/feedback/ann.html").contains("add a function (main.py:2)"));
    assert!(!desk.read("out/feedback/bo.html").contains("meaningful-names"));
}

#[test]
fn by_mouse_a_deductions_worth_and_a_group_change_for_all_after_a_look_at_the_totals() {
    needs!("python3", "chromium");
    let (desk, served, mut browser) = reviewing("", &[("ann", RIGHT), ("bo", ADDS), ("cy", ADDS)]);
    browser.click("nav a", "Class").click("#students a", "ann").click(".gutter", "1");
    browser
        .keys("<b>No</b> prompt<Tab>2")
        .click(".comment-form button", "Save")
        .shows("#total", "98 / 100");
    browser
        .click(".neighbours a", "›")
        .shows("h1", "bo")
        .click(".deduction", "<b>No</b>")
        .shows("#total", "48 / 100");

    browser.click("#marks a", "2 students").shows(".screens", "Twice 7");
    browser.click("[name='0.ruling.points']", "").keys("10").click("button", "See what changes");
    browser
        .shows("dialog tr", "bo\t48\t58")
        .shows("dialog tr", "cy\t50\t60")
        .click("dialog button", "Cancel")
        .shows("body[aria-busy=false]", "");
    served.settle();
    assert_eq!(totals(&desk), json!({ "ann": 98, "bo": 48, "cy": 50 }));
    browser
        .click("button", "See what changes")
        .click("dialog button", "Apply")
        .shows("#members", "58");

    browser.click("nav a", "Rules").click(".worth .short", "").keys("<End><Backspace>5<Enter>");
    browser
        .shows("dialog", "2 totals would change")
        .click("dialog button", "Apply")
        .shows("#said", "Saved");
    served.settle();
    assert_eq!(totals(&desk), json!({ "ann": 95, "bo": 55, "cy": 60 }));

    browser
        .click("nav a", "History")
        .click("#decisions tr:nth-child(2) button", "Undo")
        .shows("#said", "Undone");
    browser.open(&format!("{}student?id=cy", served.address)).click("summary", "cases");
    browser
        .click("[aria-label=Points]", "")
        .keys("77.5<Tab>Seen in person<Enter>")
        .shows("#total", "77.5 / 100");
    served.settle();
    assert_eq!(totals(&desk), json!({ "ann": 95, "bo": 45, "cy": 77.5 }));
    assert!(desk.read("out/grades.csv").contains("77.5"));
}

#[test]
fn a_mended_copy_is_run_and_kept_for_its_penalty_and_the_student_sees_the_edit() {
    needs!("python3", "chromium");
    let broken = "\nnumber = int(input())\nif number > 0\n    print('Twice', 2 * number)\n";
    let (desk, served, mut browser) = reviewing("", &[("ann", broken), ("bo", RIGHT)]);
    browser.keys("n").shows("#total", "0 / 100").keys("m").shows("h1", "Mend");
    // The cursor starts at the end of the line that the error names.
    browser.keys(":<Tab>15<Tab>a colon<Enter>").shows("dialog tr", "ann\t0\t85").keys("<Enter>");
    browser.shows("#total", "85 / 100").shows(".penalty", "a colon");
    served.settle();
    assert_eq!(desk.read("out/sources/ann/main.py"), broken);
    grade(&desk, &[]).exits(0);
    assert_eq!(totals(&desk), json!({ "ann": 85, "bo": 100 }));
    browser.open(&format!("file://{}", desk.path("out/feedback/ann.html").display()));
    browser.shows(".removed", "if number > 0").shows(".added", "if number > 0:");
    browser.open(&format!("{}student?id=ann", served.address)).keys("u").shows("#total", "0 / 100");
}

#[test]
fn a_students_text_stays_text_a_phone_is_wide_enough_and_a_lost_server_is_told() {
    needs!("python3", "chromium");
    let hostile = "print('\"></textarea><img src=x onerror=\"window.ran = 1\">' * 9)";
    let (_desk, served, _) = reviewing(RUBRIC, &[("a&b='c", hostile)]);
    let mut browser = Browser::new(375);
    browser.open(&served.address).keys("n").shows("h1", "a&b='c").shows("#source", "<img src=x");
    assert!(!browser.is_too_wide());
    let source = browser
        .keys("m")
        .shows("h1", "Mend")
        .value("[document.querySelector('textarea').value, document.images.length]");
    assert_eq!(source, json!([hostile, 0]));
    browser.click("a", "Back").shows("#total", "so far");
    drop(served);
    browser.keys("a").shows("#said.failed", "does not answer");
}

#[test]
fn what_is_typed_stays_through_another_decision_another_student_and_a_reload() {
    needs!("python3", "chromium");
    let (desk, served, mut browser) = reviewing(RUBRIC, &[("ann", TERSE), ("bo", TERSE)]);
    let typed = "document.querySelector('.line[data-number=\"2\"] + .comment-form input')?.value";
    browser.keys("n").shows("h1", "ann").click(".gutter", "2").keys("half a thou");
    browser.click(".remark button", "Dismiss").shows("#said", "Saved");
    browser.wait_for(typed, |text| text == "half a thou");
    browser.click(".neighbours a", "›").shows("h1", "bo").shows("#said", "not saved yet");
    browser
        .click("nav a", "History")
        .shows("h1", "")
        .open(&format!("{}student?id=ann", served.address));
    browser.wait_for(typed, |text| text == "half a thou");
    browser
        .click(".comment-form input", "")
        .keys("<Escape>")
        .click(".gutter", "2")
        .keys("<End>ght<Enter>");
    browser
        .shows(".remark", "half a thought")
        .wait_for("document.querySelector('.comment-form')", |form| form.is_null());
    served.settle();
    assert!(desk.read("out/feedback/ann.html").contains("half a thought"));

    browser.click("nav a", "Rules").click("#late input", "").keys("10%/day");
    browser.click("#extension input", "").keys("ann<Tab>2d<Enter>").click("dialog button", "Apply");
    browser
        .shows(".ruling", "2 days")
        .wait_for("document.querySelector('#late input').value", |text| text == "10%/day");
}

#[test]
fn the_form_shows_a_lines_result_first_and_the_class_keeps_its_sort_and_search() {
    needs!("python3", "chromium");
    let (_desk, _served, mut browser) =
        reviewing("", &[("ann", RIGHT), ("bo", ADDS), ("cy", ADDS)]);
    browser.click("nav a", "Class").click("#students th", "Total").click("#search", "").keys("bo");
    browser
        .click("#students a", "bo")
        .click(".gutter", "1")
        .keys("Untidy<Tab>3,5<Enter>")
        .shows("#total", "46.5");
    browser.click("summary", "cases").click("[aria-label=Points]", "").keys("90");
    browser
        .shows("output", "That makes 90 / 100")
        .shows("#total", "46.5")
        .keys("<Enter>")
        .shows("#total", "90 / 100");
    browser.click("nav a", "Class").shows("th[aria-sort=ascending]", "Total");
    assert_eq!(
        browser.value("document.querySelectorAll('#students tbody tr:not([hidden])').length"),
        1
    );
}
