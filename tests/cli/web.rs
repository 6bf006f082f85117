//! The website, in Chromium. It has to agree with `check`, or say that it cannot run something.

use std::path::Path;

use serde_json::{Value, json};

use crate::chromium::Browser;
use crate::support::{Desk, edited, needs, project_file, project_text, skip, zipped};
use crate::web_space::WebSpace;

const ROCKET: &str = "examples/rocketship/rocketship.py";
const GAME: &str = "examples/toothpicks/prog1jdoe.cpp";

pub struct Site {
    pub browser: Browser,
    pub space: WebSpace,
    pub desk: Desk,
}

/// Of the built-in assignments and examples that are named, and of `lab`, which doubles a number.
pub fn site(names: &[&str], options: &[&str], width: u32) -> Option<Site> {
    let kit = project_file("target/web-kit");
    if !kit.exists() {
        skip("there is no web kit; scripts/build-web makes it");
        return None;
    }
    let desk = Desk::new();
    desk.lab("[limits]\ntime = 1.5\nmemory = 64", &[("two", "2\n", "4"), ("five", "5\n", "10")]);
    let paths: Vec<String> = names.iter().map(|it| assignment(it)).collect();
    let mut export = vec!["export", "web", "lab", "--out", "site", "--kit", kit.to_str().unwrap()];
    export.extend(paths.iter().map(String::as_str).chain(options.iter().copied()));
    desk.run(&export).exits(0);
    let (space, mut browser) = (WebSpace::of(desk.path("site")), Browser::new(width));
    browser.open(&space.address);
    Some(Site { browser, space, desk })
}

fn assignment(name: &str) -> String {
    let folder = project_file(&format!("examples/{name}"));
    if folder.join("assignment.toml").exists() {
        folder.to_str().unwrap().into()
    } else {
        name.into()
    }
}

/// All of a result that makes the grade.
fn grade_of(report: &Value) -> Value {
    let each = |list: &str, keys: &[&str]| {
        let items = report[list].as_array().unwrap().iter();
        Vec::from_iter(items.map(|item| Vec::from_iter(keys.iter().map(|key| item[key].clone()))))
    };
    json!([
        report["score"],
        each("cases", &["name", "verdict", "answer"]),
        each("rubric", &["id", "earned"]),
        report["findings"]
    ])
}

impl Site {
    pub fn choose(&mut self, name: &str) -> &mut Browser {
        self.browser.wait_for("document.body.ariaBusy", |it| it == "false");
        self.browser.value(&format!(
            "assignment.value = '{name}', assignment.dispatchEvent(new Event('change'))"
        ));
        self.browser.wait_for("document.body.ariaBusy", |busy| busy == "false");
        &mut self.browser
    }

    fn report(&mut self) -> Value {
        let said = self.browser.value("[result.dataset.json, results.innerText]");
        serde_json::from_str(said[0].as_str().unwrap()).unwrap_or_else(|_| panic!("{}", said[1]))
    }

    /// Gives the page's result.
    #[track_caller]
    fn agrees(&mut self, name: &str, file: &Path) -> Value {
        self.choose(name).give(file);
        self.desk.run(&["export", "student", &assignment(name), "--out", "bundle.zip"]).exits(0);
        let (page, native) =
            (self.report(), self.desk.check(&["-a", "bundle.zip", file.to_str().unwrap()]));
        assert_eq!(grade_of(&page), grade_of(&native.0), "{}\n{page:#}", file.display());
        page
    }

    #[track_caller]
    fn agrees_on(&mut self, name: &str, file: &str, source: &str) -> Value {
        let path = self.desk.write(file, source).path(file);
        self.agrees(name, &path)
    }

    fn agrees_on_the_example(&mut self, name: &str) {
        for entry in std::fs::read_dir(project_file(&format!("examples/{name}/programs"))).unwrap()
        {
            let path = entry.unwrap().path();
            assert_eq!(self.agrees(name, &path)["passed"], path.file_stem().unwrap() == "right");
        }
    }

    #[track_caller]
    fn cannot_run(&mut self, file: &str, source: &str, why: &str) {
        let path = self.desk.write(file, source).path(file);
        self.choose("lab").give(&path).shows(".limit", why).shows(".limit", "difftester check");
        assert_eq!(self.browser.value("/✗|Score:/.test(result.innerText)"), false);
    }
}

#[test]
fn python_gets_the_verdicts_and_scores_of_check() {
    needs!("chromium", "python3");
    let Some(mut site) =
        site(&["rocketship", "search", "tidy", "dice", "flag", "quadratic", "change"], &[], 1280)
    else {
        return;
    };
    site.agrees("rocketship", &project_file(ROCKET));
    site.agrees("rocketship", &project_file("examples/mistakes/rocketship.py"));
    site.browser.shows("#result", "90 of 100").shows("#result", "== is missing");
    ["search", "tidy", "dice", "flag"].into_iter().for_each(|it| site.agrees_on_the_example(it));
    site.agrees("change", &project_file("examples/mistakes/change.py"));
    let solution = project_text("examples/quadratic/solution.py");
    site.agrees_on("quadratic", "mine.py", &solution);
    site.agrees_on("quadratic", "mine.py", "print('x = 1')");

    let fresh = "import builtins, math, os\nassert not hasattr(builtins, 'x') and math.pi > 3 and not os.path.exists('x')\n\
        builtins.x = math.pi = 0\nopen('x', 'w').write('x')\nprint(2 * int(input()))";
    for (source, verdict) in [
        ("print('so far')\nwhile True:\n    try: pass\n    except: pass", "timeout"),
        (fresh, "pass"),
        (
            "import atexit, os, time\nos.system('cls')\ntime.sleep(0.3)\natexit.register(print, 2 * int(input()), end='')\nexit()",
            "pass",
        ),
        ("while True: print('x' * 999)", "output-limit"),
        ("a = []\nfor n in range(9999): a.append('x' * 99999 + str(n))", "memory-limit"),
        ("def f(): f()\nf()", "crash"),
        ("input()\ninput()", "crash"),
        ("print(2", "build-error"),
    ] {
        assert_eq!(
            site.agrees_on("lab", "main.py", source)["cases"][0]["verdict"],
            verdict,
            "{source}"
        );
    }
    site.cannot_run("main.py", "import numpy", "numpy");
    site.cannot_run(
        "main.py",
        "import threading\nthreading.Thread(target=print).start()",
        "threads",
    );
    site.cannot_run(
        "Main.java",
        "class Main { public static void main(String[] a) {} }",
        "paste its output",
    );
}

#[test]
fn c_and_cpp_get_the_verdicts_and_scores_of_check() {
    needs!("chromium", "gcc", "g++");
    let Some(mut site) = site(&["toothpicks", "tables", "brackets", "twice"], &[], 1280) else {
        return;
    };
    site.agrees("toothpicks", &project_file(GAME));
    site.agrees_on(
        "toothpicks",
        "prog1jdoe.cpp",
        &edited(&project_text(GAME), &[("Nope, sorry", "Nope sorry")]),
    );
    site.agrees("tables", &project_file("examples/tables/tables.cpp"));
    site.agrees("tables", &project_file("tests/programs/tables/for_loops.c"));
    ["brackets", "twice"].into_iter().for_each(|it| site.agrees_on_the_example(it));

    let program = |body: &str| {
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nint n;\nint main() {{ scanf(\"%d\", &n); {body} }}"
        )
    };
    for (source, verdict) in [
        (program("printf(\"so far\"); for (;;);"), "timeout"),
        (program("static int runs; system(\"pause\"); printf(\"%d\", 2 * n + runs++);"), "pass"),
        (program("printf(\"%d\", 2 * n);").replace("int main", "void main"), "pass"),
        (program("char rest[9]; fflush(stdin); printf(\"%d\", gets(rest) ? 2 * n : 0);"), "pass"),
        (program("printf(\"%d\", 0 < n < 100 ? 2 * n : 0);"), "pass"),
        (
            "int tens(const void *a, const void *b) { return *(int *)a / 10 - *(int *)b / 10; }\n"
                .to_owned()
                + &program(
                    "int v[] = {31, 22, 11, 23, 12, 24, 13}; qsort(v, 7, sizeof *v, tens); printf(\"%d\", v[0] + v[3] == 33 && v[6] == 31 ? 2 * n : 0);",
                ),
            "pass",
        ),
        (program("for (;;) putchar('x');"), "output-limit"),
        (program("for (n = 0; n < 999; n++) memset(malloc(1 << 20), 1, 1 << 20);"), "memory-limit"),
        (program("printf(\"%d\", 7 / (n / 9));"), "crash"),
        (program("n = 1"), "build-error"),
        ("int twice(int n) { return 2 * n; }".into(), "build-error"),
    ] {
        assert_eq!(
            site.agrees_on("lab", "main.c", &source)["cases"][0]["verdict"],
            verdict,
            "{source}"
        );
    }
    site.browser.shows(".differences", "differ");
    let units = "#include <iostream>\n#include <sstream>\nint main() { int n; double t; char u; std::cin >> n;\n\
        std::istringstream(\"2e1F\") >> t >> u; std::cout << (u == 'F' ? n * t / 10 : 0); }";
    assert_eq!(site.agrees_on("lab", "main.cpp", units)["passed"], true);
    site.cannot_run("main.cpp", "int main(int n, char **) { int a[n] = {0}; }", "values[n]");
    let throwing = "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); try { if (n == 5) throw n; } catch (int) {} printf(\"%d\", 2 * n); }";
    site.cannot_run("main.cpp", throwing, "In five, your program throws");
    assert_eq!(site.report()["cases"][0]["verdict"], "pass");
    site.cannot_run("main.c", "#include <unistd.h>\nint main() { fork(); }", "fork");

    // A seed, calls and a written file.
    let dice = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint roll(int n) { return rand() % n; }\n\
        int main() { srand(time(0)); fprintf(fopen(\"rolls.txt\", \"w\"), \"%d\\n\", roll(1000)); }";
    let config = "reference = 'solution.c'\nseed = 7\n[[case]]\nname = 'file'\nwrites = ['rolls.txt']\n[[case]]\nname = 'call'\ncall = 'printf(\"%d\", roll(600))'";
    site.desk
        .write("rolls/assignment.toml", config)
        .write("rolls/solution.c", dice)
        .write("rolls/file.in", "");
    site.desk.run(&["export", "student", "rolls", "--out", "rolls.zip"]).exits(0);
    site.browser.give(&site.desk.path("rolls.zip")).shows("#shown", "rolls.txt");
    assert_eq!(site.agrees_on("rolls", "mine.c", dice)["passed"], true);
    let report = site.agrees_on(
        "rolls",
        "mine.c",
        &edited(dice, &[("roll(int", "cast(int"), ("roll(1", "cast(1")]),
    );
    assert!(report.to_string().contains("missing-function"), "{report:#}");
}

#[test]
fn a_student_mends_a_zip_in_the_page_and_finds_it_again_with_nothing_fetched_twice() {
    needs!("chromium");
    let Some(mut site) = site(&[], &[], 375) else { return };
    let files: [(&str, &[u8]); 2] = [
        ("work/main.py", b"import sums\r\nprint(sums.twice(int(input())))\r\n"),
        ("work/sums.py", b"def twice(n):\r\n    return 2 * m"),
    ];
    site.desk.write("mine.zip", zipped(&files));
    site.browser
        .give(&site.desk.path("mine.zip"))
        .shows("#result", "0 of 100")
        .shows(".note.error", "at line 2 of sums.py");
    assert_eq!(site.browser.value("document.documentElement.scrollWidth <= innerWidth"), true);
    site.browser.click(".cm-line", "return").keys("<End><Backspace>n").shows(".doing", "Changed");
    site.browser.keys("<Escape>").click("button", "Check").shows("#result", "100 of 100");

    // A read waits for the write of the result, which a reload at once would cut off.
    site.browser.value(
        "new Promise(done => indexedDB.open('difftester').onsuccess = it => \
         it.target.result.transaction('kept').objectStore('kept').count().onsuccess = () => done(true))",
    );
    site.space.requests();
    site.browser.call("Page.reload", json!({}));
    site.browser.wait_for("performance.getEntriesByName('check').length", |it| it == 0);
    site.browser.shows("#result", "100 of 100").click("button", "Check");
    site.browser.wait_for("performance.getEntriesByName('check').length", |it| it == 1);
    assert_eq!(site.report()["passed"], true);
    let requests = site.space.requests();
    assert!(
        requests.iter().all(|it| it.starts_with("GET ") && !it.contains("runtimes/")),
        "{requests:?}"
    );

    let downloads = json!({ "behavior": "allow", "downloadPath": site.desk.path("saved") });
    site.browser.call("Page.setDownloadBehavior", downloads);
    site.browser.click("#download", "Download");
    crate::support::eventually("the zip is saved", || site.desk.path("saved/mine.zip").exists());
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(site.desk.path("saved/mine.zip")).unwrap())
            .unwrap();
    assert_eq!(
        std::io::read_to_string(zip.by_name("sums.py").unwrap()).unwrap(),
        "def twice(n):\r\n    return 2 * n"
    );
}

#[test]
fn what_is_expected_and_pasted_output_need_no_runtime() {
    needs!("chromium");
    let Some(mut site) = site(&["tables"], &["--without", "python"], 1280) else { return };
    site.choose("tables").click("nav a", "expected").shows("#shown", "Rubric");
    site.browser.click("nav a", "Pasted").click("#console", "");
    let pasted = edited(
        &project_text("examples/tables/console.txt"),
        &[("Congrats", "<img src=x onerror=alert(1)>")],
    );
    site.browser.call("Input.insertText", json!({ "text": pasted }));
    site.browser
        .click("#compare", "")
        .shows("#compared", "Compared as")
        .shows("#compared", "<img src=x");
    site.desk.write("console.txt", &pasted);
    let native =
        site.desk.run(&["compare", "-a", "tables", "--format", "json", "console.txt"]).report();
    let page: Value =
        serde_json::from_str(site.browser.value("compared.dataset.json").as_str().unwrap())
            .unwrap();
    assert_eq!(page["cases"], native.0["cases"]);

    site.cannot_run("main.py", "print(4)", "python3");
    let requests = site.space.requests();
    assert!(
        !requests.iter().any(|it| it.contains("runtimes/") && !it.contains("runtimes/judge")),
        "{requests:?}"
    );
}
