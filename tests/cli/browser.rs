//! The pages, in a real browser.

use crate::class::{class, grade};
use crate::support::{Desk, needs};

/// Loads the page with `script` after it, and returns what the script left in the title.
fn title_after(desk: &Desk, page: &str, script: &str) -> String {
    desk.write("page.html", format!("{}<script>{script}</script>", desk.read(page)));
    let mut chromium = std::process::Command::new("chromium");
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
    ]);
    chromium.args([
        "--disable-component-update",
        "--disable-sync",
        "--dump-dom",
        "--window-size=500,800",
    ]);
    #[cfg(target_os = "linux")]
    chromium.args(crate::sandbox::is_root().then_some("--no-sandbox"));
    let output = chromium
        .arg(format!("--user-data-dir={}", desk.path("profile").display()))
        .arg(desk.path("page.html"))
        .output();
    let dom = String::from_utf8(output.unwrap().stdout).unwrap();
    dom.split_once("<title>").unwrap().1.split_once("</title>").unwrap().0.into()
}

#[test]
fn the_class_page_sorts_searches_fits_a_phone_and_runs_no_students_script() {
    needs!("python3", "chromium");
    let hostile =
        "print('</td><script>window.ran = 1</script><img src=x onerror=\"window.ran = 1\">' * 9)";
    let desk = class(&[
        ("ann", "print('Twice', 2 * int(input()))"),
        ("bo #1", hostile),
        ("Zoë", "print('Twice 4')"),
    ]);
    grade(&desk, &[]).exits(0);
    let script = "
        const shown = () => [...document.querySelectorAll('#students tbody tr:not([hidden]) td:first-child')].map(it => it.textContent).join();
        const total = [...document.querySelectorAll('#students button')].find(it => it.textContent === 'Total');
        const seen = [];
        for (const _ of [1, 2]) { total.click(); seen.push(shown()); }
        seen.push(document.querySelector('#students tbody tr:last-child a').getAttribute('href'));
        search.value = 'zoe';
        search.dispatchEvent(new Event('input'));
        seen.push(shown(), window.ran === undefined, document.images.length, document.documentElement.scrollWidth <= innerWidth);
        document.title = seen.join('|');";
    assert_eq!(
        title_after(&desk, "out/index.html", script),
        "bo #1,Zoë,ann|ann,Zoë,bo #1|feedback/bo%20%231.html|Zoë|true|0|true"
    );
    // A student's page allows no script at all, not even the one added here.
    assert_eq!(
        title_after(&desk, "out/feedback/bo #1.html", "document.title = 'ran'"),
        "lab: bo #1"
    );
}
