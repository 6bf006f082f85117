//! The pages that need no server, in a real browser.

use serde_json::json;

use crate::chromium::Browser;
use crate::class::{RIGHT, class, grade};
use crate::support::needs;

const HOSTILE: &str =
    "print('</td><script>window.ran = 1</script><img src=x onerror=\"window.ran = 1\">' * 9)";
const NAMES: &str = "[...document.querySelectorAll('#students tbody tr:not([hidden]) a')].map(it => it.textContent)";

#[test]
fn the_class_page_sorts_and_searches_and_keeps_both_after_a_look_at_a_student() {
    needs!("python3", "chromium");
    let desk = class(&[("ed", RIGHT), ("bo #1", HOSTILE), ("Łukasz", "print('Twice 4')")]);
    grade(&desk, &[]).exits(0);
    let mut browser = Browser::new(1280);
    browser.open(&format!("file://{}", desk.path("out/index.html").display()));
    assert_eq!(browser.click("th button", "Total").value(NAMES), json!(["bo #1", "Łukasz", "ed"]));
    assert_eq!(browser.click("th button", "Total").value(NAMES), json!(["ed", "Łukasz", "bo #1"]));
    assert_eq!(browser.click("#search", "").keys("ed").value(NAMES), json!(["ed"]));
    assert_eq!(browser.keys("<Backspace><Backspace>lukasz").value(NAMES), json!(["Łukasz"]));
    browser
        .click("#students a", "Łukasz")
        .shows(".listing", "print('Twice 4')")
        .value("history.back()");
    assert_eq!(browser.shows("th[aria-sort=descending]", "Total").value(NAMES), json!(["Łukasz"]));
    assert_eq!(browser.value("[window.ran, document.images.length]"), json!([null, 0]));
}

#[test]
fn a_students_page_fits_a_phone_and_runs_no_script() {
    needs!("python3", "chromium");
    let desk = class(&[("bo", HOSTILE), ("cy", &format!("print({} 1", "'long', ".repeat(30)))]);
    grade(&desk, &[]).exits(0);
    let mut browser = Browser::new(375);
    for (id, shown) in [("bo", "<script>"), ("cy", "SyntaxError")] {
        // Not even one that is added here.
        desk.write(
            "page.html",
            desk.read(&format!("out/feedback/{id}.html")) + "<script>window.ran = 1</script>",
        );
        browser.open(&format!("file://{}", desk.path("page.html").display())).shows(".card", shown);
        assert_eq!((browser.is_too_wide(), browser.value("window.ran")), (false, json!(null)));
    }
}
