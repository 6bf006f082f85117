//! The website in Chromium, once its runtimes have been fetched and started.

#[path = "../../tests/cli/chromium.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod chromium;
#[path = "../../tests/cli/web_space.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod web_space;

use std::cell::RefCell;
use std::fs;
use std::time::Duration;

use self::chromium::Browser;
use self::web_space::WebSpace;
use crate::timing::{compare, median, row, timed};
use crate::workbench::{Bench, LOOP, example};

pub fn web(bench: &Bench) {
    let kit = example("../target/web-kit");
    if !kit.exists() {
        return eprintln!("The website is not measured: scripts/build-web makes its kit.");
    }
    bench.shell(&format!("ln -s '{}' kit", kit.display()));
    bench.difftester("export web rocketship toothpicks --kit kit --out site");
    let (space, browser) = (WebSpace::of(bench.path("site")), RefCell::new(Browser::new(1280)));
    // The whole check, and the compiler's part of it. No two files are alike, so none is built twice.
    let check = |name: &str, comment: &str| {
        let file = name.rsplit('/').next().unwrap();
        let source = fs::read_to_string(example(name)).unwrap();
        bench.write(file, format!("{source}{comment} {}\n", fastrand::u64(..)));
        let script = "(it => [it.duration, it.detail.compiler ?? 0])(performance.getEntriesByName('check')[0])";
        let times =
            browser.borrow_mut().give(&bench.path(file)).shows("#result", "Score").value(script);
        [0, 1].map(|it| Duration::from_secs_f64(times[it].as_f64().unwrap() / 1000.0))
    };

    bench.cases_of("rocketship");
    let python = bench.python();
    browser.borrow_mut().open(&format!("{}?a=rocketship", space.address));
    let rocket = || check("rocketship/rocketship.py", "#")[0];
    println!(
        "| The website's first check of Python, from a server on this machine | {:.1?} | | | | |",
        rocket()
    );
    let shell_loop = LOOP.replace(r#""$program""#, &format!("'{python}' rocketship.py"));
    compare("The website checks a rocket", "a shell loop with `diff`", 3.0, 15, rocket, || {
        timed(|| bench.shell(&shell_loop))
    });

    browser.borrow_mut().open(&format!("{}?a=toothpicks", space.address));
    println!("| Its first check of C++ | {:.1?} | | | | |", check(crate::GAME, "//")[0]);
    let (whole, compiling) = (0..7).map(|_| check(crate::GAME, "//").into()).unzip();
    row(
        "The website checks a C++ game",
        median(whole),
        "its own compile",
        median(compiling),
        "1.3×",
    );
}
