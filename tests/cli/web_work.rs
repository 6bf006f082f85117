//! The website never loses what a student typed, and never shows what is no longer so.

use serde_json::{Value, json};

use crate::chromium::Browser;
use crate::support::{eventually, needs, project_file, zipped};
use crate::web::{Site, site};
use crate::web_space::WebSpace;

const RIGHT: &str = "print(2 * int(input()))";
const MAIN: &str = "import sums\nprint(sums.twice(int(input())))";
const RIGHT_SUMS: &str = "def twice(n): return 2 * n";
const WRONG_SUMS: &str = "def twice(n): return 3 * n";
/// For tests that need no verdict, and are faster with nothing to run.
const NO_PYTHON: &[&str] = &["--without", "python"];

/// Holds back the page's questions of one kind until `release()`, which waits for their replies.
const HOLD: &str = "command => {
    const post = Worker.prototype.postMessage;
    window.held = [];
    Worker.prototype.postMessage = function (question, ports) {
        if (question.request.command !== command) return post.call(this, question, ports);
        held.push(() => new Promise(replied => {
            const relay = new MessageChannel();
            relay.port1.onmessage = ({ data }) => {
                ports[0].postMessage(data);
                if (!data.progress) setTimeout(replied, 100);
            };
            post.call(this, question, [relay.port2]);
        }));
    };
    window.release = () => {
        Worker.prototype.postMessage = post;
        return Promise.all(held.map(send => send()));
    };
}";
/// Makes a tab like one that the browser has put to sleep: it hears nothing of other tabs.
const DEAF: &str = "window.BroadcastChannel = class { postMessage() {} };
    addEventListener('visibilitychange', event => event.stopImmediatePropagation(), true);";
const FULL_DATABASE: &str =
    "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); };";
const FULL_LOCAL_STORAGE: &str =
    "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); };";
const EDITOR_TEXT: &str = "document.querySelector('#editor').checkVisibility()
    ? [...document.querySelectorAll('.cm-line')].map(line => line.textContent).join('\\n') : ''";

macro_rules! site_or_skip {
    ($names:expr, $options:expr) => {{
        needs!("chromium");
        let Some(mut site) = site($names, $options, 1280) else { return };
        site.browser.ready();
        site
    }};
}

impl Browser {
    #[track_caller]
    fn has(&mut self, script: &str, expected: impl Into<Value>) -> &mut Self {
        let expected = expected.into();
        self.wait_for(&format!("({script})"), |value| *value == expected);
        self
    }

    #[track_caller]
    fn ready(&mut self) -> &mut Self {
        self.has("!window.isOldPage && document.body.ariaBusy", "false")
    }

    fn leave_for(&mut self, address: &str) -> &mut Self {
        self.value("window.isOldPage = true");
        self.open(address)
    }

    fn reload(&mut self) -> &mut Self {
        self.value("window.isOldPage = true");
        self.call("Page.reload", json!({}));
        self.ready()
    }

    /// Runs the script at the start of each page that this tab loads from now on.
    fn prepare_pages(&mut self, script: &str) -> &mut Self {
        self.call("Page.enable", json!({}));
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": script }));
        self
    }

    fn insert(&mut self, text: &str) -> &mut Self {
        self.call("Input.insertText", json!({ "text": text }));
        self
    }

    fn start_typing(&mut self, code: &str) -> &mut Self {
        self.click("#type", "").insert(code).has_code(code)
    }

    fn append(&mut self, to_line: &str, keys: &str) -> &mut Self {
        self.click(".cm-line", to_line).keys("<End>").keys(keys)
    }

    #[track_caller]
    fn has_code(&mut self, code: &str) -> &mut Self {
        self.has(EDITOR_TEXT, code)
    }

    fn pick(&mut self, menu: &str, value: &str) -> &mut Self {
        let menu = format!("document.getElementById('{menu}')");
        self.has(&format!("[...{menu}.options].some(option => option.value === '{value}')"), true);
        self.value(&format!("{menu}.value = '{value}', {menu}.dispatchEvent(new Event('change'))"));
        self
    }

    fn hold(&mut self, command: &str) -> &mut Self {
        self.value(&format!("({HOLD})('{command}')"));
        self
    }

    fn release(&mut self) -> &mut Self {
        self.has("held.length", 1).value("release()");
        self
    }

    /// Runs a request on the page's store, which the script knows as `store`.
    fn in_store(&mut self, request: &str) -> Value {
        self.value(&format!(
            "new Promise(done => {{
                const opening = indexedDB.open('difftester');
                opening.onupgradeneeded = () => opening.result.createObjectStore('kept');
                opening.onsuccess = () => {{
                    const store = opening.result.transaction('kept', 'readwrite').objectStore('kept');
                    const request = {request};
                    store.transaction.oncomplete = () => done(request.result);
                }};
            }})"
        ))
    }

    fn asks_before_leaving(&mut self) -> bool {
        self.value("!dispatchEvent(new Event('beforeunload', { cancelable: true }))") == true
    }
}

impl Site {
    fn give(&mut self, name: &str, contents: impl AsRef<[u8]>) -> &mut Browser {
        self.browser.give(&self.desk.write(name, contents).path(name))
    }

    fn drop_file(&mut self, name: &str, contents: impl AsRef<[u8]>) -> &mut Browser {
        self.browser.drop_files(&[&self.desk.write(name, contents).path(name)])
    }

    fn give_two_files(&mut self, sums: &str) -> &mut Browser {
        let files = [("work/main.py", MAIN.as_bytes()), ("work/sums.py", sums.as_bytes())];
        self.give("mine.zip", zipped(&files))
    }

    fn allow_downloads(&mut self) -> &mut Browser {
        let behaviour = json!({ "behavior": "allow", "downloadPath": self.desk.path("saved") });
        self.browser.call("Page.setDownloadBehavior", behaviour);
        &mut self.browser
    }

    fn downloaded(&self, name: &str) -> String {
        let name = format!("saved/{name}");
        let has_arrived = || self.desk.path(&name).metadata().is_ok_and(|file| file.len() > 0);
        eventually("the file is saved", has_arrived);
        self.desk.read(&name)
    }

    /// A student's bundle of an assignment whose only case prints `output`.
    fn bundle(&self, name: &str, output: &str) -> Vec<u8> {
        let folder = format!("bundles/{name}");
        self.desk.write(&format!("{folder}/assignment.toml"), "");
        self.desk.write(&format!("{folder}/only.in"), "2\n");
        self.desk.write(&format!("{folder}/only.out"), output);
        self.desk.run(&["export", "student", &folder, "--out", "bundle.zip"]).exits(0);
        std::fs::read(self.desk.path("bundle.zip")).unwrap()
    }

    fn give_bundle(&mut self, name: &str, output: &str) -> &mut Browser {
        self.give("given.zip", self.bundle(name, output)).shows("#shown", output)
    }

    fn publish_again(&self) {
        let kit = project_file("target/web-kit");
        let export = ["export", "web", "lab", "--out", "site", "--kit", kit.to_str().unwrap()];
        self.desk.run(&export).exits(0);
    }
}

#[test]
fn a_download_that_arrives_after_a_switch_leaves_the_other_assignments_work_alone() {
    let mut site = site_or_skip!(&["tables"], NO_PYTHON);
    site.choose("tables").start_typing("# for tables");
    site.choose("lab");
    site.give("main.py", "# for lab").append("for lab", "!");
    site.allow_downloads().hold("pack").click("#download", "");
    site.choose("tables").release();

    assert_eq!(site.downloaded("main.py"), "# for lab!");
    site.browser.reload().has_code("# for tables");
    site.choose("lab").has_code("# for lab!");
}

#[test]
fn a_check_or_a_drop_that_ends_after_a_switch_stays_with_its_own_assignment() {
    let mut site = site_or_skip!(&["tables"], NO_PYTHON);
    site.browser.start_typing("# for lab").hold("check").click("#check", "");
    site.choose("tables").start_typing("# for tables").release();
    site.browser.has("result.innerText", "").has_code("# for tables");

    site.browser.hold("open");
    site.drop_file("other.py", "# dropped on tables").has("held.length", 1);
    site.choose("lab").release().has_code("# for lab");
    site.choose("tables").has_code("# dropped on tables");
    site.browser.reload();
    site.choose("lab").has_code("# for lab");
}

#[test]
fn a_drop_during_a_check_gets_its_own_result_and_keeps_what_was_typed() {
    let mut site = site_or_skip!(&[], &[]);
    site.browser.start_typing("print(0)").hold("check").click("#check", "").has("held.length", 1);
    site.drop_file("right.py", RIGHT).has("held.length", 2);
    site.browser.value("held.reverse(), release()");
    site.browser.shows("#result", "100 of 100").has_code(RIGHT);

    site.browser.reload().click("#program-versions summary", "Another version");
    site.browser.click("button", "Restore").has_code("print(0)").has("result.innerText", "");
}

#[test]
fn a_check_in_an_older_tab_leaves_newer_edits_alone() {
    let mut site = site_or_skip!(&[], NO_PYTHON);
    site.browser.prepare_pages(DEAF).reload().start_typing("# old");
    let older = site.browser.new_tab(&site.space.address);
    site.browser.has_code("# old").append("old", " and new");

    site.browser.switch_to(older);
    site.browser.click("#check", "").shows("#result", "cannot check");
    site.browser.reload().has_code("# old and new");
}

#[test]
fn a_tab_follows_what_is_typed_in_another() {
    let mut site = site_or_skip!(&[], NO_PYTHON);
    site.browser.start_typing("# one");
    let first = site.browser.new_tab(&site.space.address);
    site.browser.has_code("# one").append("one", " two");
    let second = site.browser.switch_to(first);
    site.browser.has_code("# one two").append("two", " three");
    site.browser.switch_to(second);
    site.browser.has_code("# one two three").has("window['program-versions'].hidden", true);
}

#[test]
fn edits_made_in_two_tabs_that_missed_each_other_are_both_kept() {
    let mut site = site_or_skip!(&[], NO_PYTHON);
    site.browser.prepare_pages(DEAF).reload().start_typing("# both");
    let first = site.browser.new_tab(&site.space.address);
    site.browser.has_code("# both").append("both", " second");
    site.browser.switch_to(first);
    site.browser.append("both", " first").shows("#program-versions", "Another version");

    site.browser.reload().has_code("# both first").click("#program-versions summary", "");
    site.browser.click("button", "Restore").has_code("# both second");
    site.browser.click("button", "Restore").has_code("# both first");
}

#[test]
fn typed_code_is_downloaded_whatever_it_is_called() {
    let mut site = site_or_skip!(&[], NO_PYTHON);
    site.allow_downloads().start_typing(RIGHT);
    for (typed, saved) in [("lab6", "lab6.py"), ("lab6.txt", "lab6.txt"), ("a.pdf", "a.pdf")] {
        site.browser.click("#name", "").value("document.activeElement.select()");
        site.browser.insert(typed).click("#download", "");
        assert_eq!(site.downloaded(saved), RIGHT);
    }
    site.browser.click("#check", "").shows("#result", "no source file, only a.pdf");
}

#[test]
fn typing_beside_a_large_file_stores_only_the_typing() {
    let mut site = site_or_skip!(&[], NO_PYTHON);
    site.desk.write("mine/main.py", "# mine").write("mine/film.bin", vec![7; 20 << 20]);
    site.browser.drop_files(&[&site.desk.path("mine")]).shows("#result", "cannot check");
    site.browser.value(
        "{
            const size = value => value?.byteLength ?? value?.length
                ?? (value instanceof Object ? [...(value.values?.() ?? Object.values(value))].reduce((sum, part) => sum + size(part), 0) : 0);
            const put = IDBObjectStore.prototype.put;
            window.written = 0;
            IDBObjectStore.prototype.put = function (value, key) { written += size(value); return put.call(this, value, key); };
        }",
    );
    site.browser.append("mine", " and twenty more keys").has("localStorage.length", 0);
    let written = site.browser.value("written").as_u64().unwrap();
    assert!((1..100_000).contains(&written), "{written} bytes were stored");
    site.browser.reload().has_code("# mine and twenty more keys");

    // Neither a program that was removed nor its large file stays behind.
    site.browser.value("window.confirm = () => true");
    site.browser.click("#remove", "").click("button", "Delete");
    eventually("the files are deleted", || {
        !site.browser.in_store("store.getAllKeys()").to_string().contains(" given ")
    });
    site.browser.reload().has_code("").has("window['program-versions'].hidden", true);
}

#[test]
fn the_last_key_survives_a_tab_that_is_closed_before_the_database_has_it() {
    let mut site = site_or_skip!(&[], NO_PYTHON);
    // A transaction that never ends keeps every later one waiting.
    site.browser.value(
        "new Promise(started => indexedDB.open('difftester').onsuccess = ({ target }) => {
            const store = target.result.transaction('kept', 'readwrite').objectStore('kept');
            const again = () => { store.count().onsuccess = again; started(); };
            again();
        })",
    );
    site.browser.start_typing("# code").keys("!").click("nav a", "Pasted");
    site.browser.click("#console", "").insert("printed");
    site.browser.leave_for("about:blank").leave_for(&site.space.address).ready();
    site.browser.has_code("# code!").has("document.getElementById('console').value", "printed");
}

#[test]
fn full_storage_loses_nothing_without_a_warning() {
    let mut site = site_or_skip!(&["tables"], NO_PYTHON);
    site.browser.value(FULL_DATABASE);
    site.browser.start_typing("# kept");
    assert!(!site.browser.asks_before_leaving());
    site.browser.reload().has_code("# kept").has("localStorage.length", 0);

    site.browser.value(&format!(
        "window.put = IDBObjectStore.prototype.put; {FULL_DATABASE} {FULL_LOCAL_STORAGE}"
    ));
    site.browser.append("kept", " too").shows("#not-kept", "Download your program");
    site.choose("tables").has_code("");
    assert!(site.browser.asks_before_leaving());
    site.choose("lab").has_code("# kept too");

    site.browser.value("IDBObjectStore.prototype.put = put");
    site.browser.append("kept", "!").has("window['not-kept'].hidden", true);
    eventually("the key is stored", || !site.browser.asks_before_leaving());
    site.browser.reload().has_code("# kept too!");
}

#[test]
fn the_runtimes_make_room_for_a_students_files() {
    let mut site = site_or_skip!(&[], NO_PYTHON);
    // Chromium remembers how much room an origin has, so the quota is set for one not yet visited.
    let space = WebSpace::of(site.desk.path("site"));
    let origin = site.browser.value(&format!("new URL('{}').origin", space.address));
    let quota = json!({ "origin": origin, "quotaSize": 6_000_000 });
    site.browser.call("Storage.overrideQuotaForOrigin", quota);
    site.browser.leave_for(&space.address).ready().has("sample.length", 3);
    assert!(site.browser.in_store("store.getAllKeys()").to_string().contains("runtime judge"));

    // Random bytes, because the browser compresses what it stores.
    let noise: Vec<u8> = std::iter::repeat_with(|| fastrand::u8(..)).take(4_000_000).collect();
    site.desk.write("mine/main.py", "# mine").write("mine/film.bin", noise);
    site.browser.drop_files(&[&site.desk.path("mine")]).shows("#result", "cannot check");
    assert!(!site.browser.in_store("store.getAllKeys()").to_string().contains("runtime judge"));
    site.browser.has("window['not-kept'].hidden", true).reload().has_code("# mine");
}

#[test]
fn edits_are_kept_when_there_is_no_room_for_the_files_that_were_dropped() {
    let mut site = site_or_skip!(&[], NO_PYTHON);
    site.browser.value(FULL_DATABASE);
    site.give_two_files(RIGHT_SUMS).shows("#not-kept", "").append("import", " # edited");
    site.browser.reload().shows("#files-lost", "only the files that you edited");
    site.allow_downloads().click("#download", "");
    assert_eq!(site.downloaded("main.py"), MAIN.replace("sums\n", "sums # edited\n"));
}

#[test]
fn every_dropped_bundle_is_kept_beside_the_sites_copy() {
    let mut site = site_or_skip!(&[], NO_PYTHON);
    site.give_bundle("first", "first answer");
    site.give_bundle("second", "second answer");
    site.give_bundle("lab", "corrected answer");

    site.browser.reload().shows("#shown", "corrected answer");
    site.choose("first").shows("#shown", "first answer");
    site.choose("second").shows("#shown", "second answer");
    site.choose("lab").click("button", "Use the site's copy").has("sample.length", 3);
    site.browser.click("button", "Use the copy that you").shows("#shown", "corrected answer");

    site.desk.write("lab/five.out", "published later").write("lab/two.out", "published later");
    site.publish_again();
    site.browser.reload().shows("#shown", "published later").shows("button", "Use the copy that");
}

#[test]
fn a_drop_that_is_no_program_leaves_the_program_alone() {
    let mut site = site_or_skip!(&[], NO_PYTHON);
    site.give("main.py", RIGHT);
    site.give("report.pdf", "%PDF-1.7").shows("#dropped", "only report.pdf").has_code(RIGHT);
    site.give("main.py", "%PDF-1.7").shows("#dropped", "is a document").has_code(RIGHT);
    site.give("notes.txt", "Ask about loops.").shows("#dropped", "only notes.txt").has_code(RIGHT);
    site.browser.click("#check", "").has("dropped.innerText", "");

    site.browser.click("nav a", "Pasted").click("#console", "").insert("typed by hand");
    site.browser.click("nav a", "Your program");
    site.give("console.txt", "5\n10\n").shows("#compared", "Compared as five");
    site.browser.click("button", "Restore");
    site.browser.has("document.getElementById('console').value", "typed by hand");
    site.browser.reload().click("nav a", "Your program").has_code(RIGHT);
}

#[test]
fn a_corrected_file_replaces_the_file_of_its_name_and_a_missing_one_is_added() {
    let mut site = site_or_skip!(&[], &[]);
    site.give_two_files(WRONG_SUMS).shows("#result", "Score: 0 of").append("import", " # edited");
    site.give("sums.py", RIGHT_SUMS).shows("#result", "100 of 100");
    site.browser.reload().has_code(&MAIN.replace("sums\n", "sums # edited\n"));
    site.browser.pick("files", "mine.zip/work/sums.py").has_code(RIGHT_SUMS);
    site.give("sums (1).py", WRONG_SUMS).shows("#result", "Score: 0 of").has("files.length", 2);

    site.give("sums.py", "from factors import twice").has("files.length", 2);
    site.give("factors.py", "def twice(n): return n * int(open('factor.txt').read())");
    site.give("factor.txt", "2").shows("#result", "100 of 100").has("files.length", 3);

    site.give("another.py", RIGHT).has("files.length", 1).shows("#program-versions", "sums.py");
}

#[test]
fn a_score_goes_when_the_assignment_changes() {
    let mut site = site_or_skip!(&[], &[]);
    site.give("main.py", RIGHT).shows("#result", "100 of 100");
    site.browser.has("said.textContent", "Score: 100 of 100. 2 of 2 cases passed.");
    site.browser.in_store("store.count()");
    site.desk.write("lab/two.out", "5");
    site.publish_again();
    site.browser.reload().shows(".doing", "The assignment has changed").has("result.innerText", "");

    site.browser.click("#check", "").shows("#result", "1 of 2 cases");
    site.give_bundle("lab", "another answer").click("nav a", "Your program");
    site.browser.has_code(RIGHT).has("result.innerText", "");
}

#[test]
fn a_comparison_follows_the_chosen_case_and_is_read_out() {
    let mut site = site_or_skip!(&[], NO_PYTHON);
    site.browser.click("nav a", "Pasted").click("#console", "").insert("10").pick("case", "five");
    site.browser.shows("#compared", "1 of 1 case passed").pick("case", "two");
    site.browser.shows("#compared", "0 of 1 case passed");
    let said = site.browser.value("said.textContent").to_string();
    assert!(said.contains("0 of 1 case passed") && said.contains("two:"), "{said}");

    site.browser.hold("compare").click("#compare", "").click("#console", "").keys("0").release();
    site.browser.shows(".doing", "Changed since this check");
}

#[test]
fn a_downloaded_result_names_the_cases_that_could_not_run() {
    let mut site = site_or_skip!(&[], &[]);
    let program = "import threading\nn = int(input())\n\
        if n == 5: threading.Thread(target=print).start()\nprint(2 * n)";
    site.give("main.py", program).shows(".limit", "In five");
    site.allow_downloads().click("button", "Download this result");
    let page = site.downloaded("result.html");
    assert!(page.contains("cannot run 1 case") && page.contains("In five"), "{page}");
    assert!(!page.contains("Score:") && !page.contains("#pasted"), "{page}");
    site.browser.has("said.textContent.includes('cannot run 1 case')", true);
}

#[test]
fn the_assignment_that_is_shown_is_the_one_in_the_address() {
    let mut site = site_or_skip!(&["tables"], NO_PYTHON);
    let shown = "[location.search, assignment.value]";
    site.browser.start_typing("# for lab").click("nav a", "expected");
    site.choose("tables").has(shown, json!(["?a=tables", "tables"]));
    site.browser.value("history.go(-2)");
    site.browser.has(shown, json!(["?a=lab", "lab"])).has_code("# for lab");
    site.browser.value("history.go(2)");
    site.browser.has(shown, json!(["?a=tables", "tables"])).shows("#shown", "Rubric");

    site.browser.leave_for(&format!("{}?a=<b>lab9", site.space.address)).ready();
    site.browser.shows("#unknown", "no assignment called “<b>lab9”");
    site.browser.has("location.search === `?a=${assignment.value}`", true);
}

#[test]
fn every_fetch_that_fails_can_be_tried_again() {
    let mut site = site_or_skip!(&[], &[]);
    site.browser.start_typing(RIGHT).click("nav a", "expected").shows("#shown", "Rubric");
    site.browser.call("Network.enable", json!({}));
    site.browser.call("Network.setCacheDisabled", json!({ "cacheDisabled": true }));
    let aside = site.desk.path("aside");
    for missing in ["site.json", "assignments", "judge.js", "runtimes"] {
        let path = site.desk.path(&format!("site/{missing}"));
        site.browser.in_store("store.delete(IDBKeyRange.bound('runtime ', 'runtime!'))");
        std::fs::rename(&path, &aside).unwrap();
        site.browser.value("window.isOldPage = true, location.reload()");
        site.browser.has("window.isOldPage", Value::Null).shows("button", "Try again");
        std::fs::rename(&aside, &path).unwrap();
        site.browser.click("button", "Try again").shows("#shown", "Rubric").has("sample.length", 3);
    }

    let python = site.desk.path("site/runtimes/python");
    std::fs::rename(&python, &aside).unwrap();
    site.browser.click("nav a", "Your program").click("#check", "").shows("button", "Try again");
    std::fs::rename(&aside, &python).unwrap();
    site.browser.click("button", "Try again").shows("#result", "100 of 100");
}

#[test]
fn scripts_are_asked_for_by_version_so_that_no_older_one_is_used() {
    let mut site = site_or_skip!(&[], &[]);
    site.give("main.py", RIGHT).shows("#result", "100 of 100");
    let requests = site.space.requests().join("\n");
    for script in ["app.js", "judge.js", "python.js"] {
        assert!(requests.contains(&format!("/{script}?v=")), "{requests}");
    }
}

#[test]
fn work_that_release_14f954f_stored_opens_whole() {
    let mut site = site_or_skip!(&["tables"], &[]);
    let zip = zipped(&[("main.py", MAIN.as_bytes()), ("sums.py", WRONG_SUMS.as_bytes())]);
    let given = json!({
        "files": [["mine.zip/main.py", MAIN], ["mine.zip/sums.py", WRONG_SUMS]],
        "edits": { "mine.zip/sums.py": RIGHT_SUMS },
        "reply": { "html": "<p>The last result</p>" },
        "isOutdated": true,
        "isUnsaved": true,
    });
    let typed = json!({ "files": [["lab6", ""]], "edits": { "lab6": RIGHT }, "naming": "chosen" });
    let bundle = site.bundle("extra", "extra answer");
    let records = [
        (
            "work of lab",
            format!("{{ ...{given}, uploads: new Map([['mine.zip', new Uint8Array({zip:?})]]) }}"),
        ),
        (
            "work of extra",
            format!("{{ ...{typed}, uploads: new Map([['lab6', new Uint8Array()]]) }}"),
        ),
        ("work of tables", "undefined".into()),
        ("console of lab", "'5\\n10'".into()),
        ("bundle", format!("{{ name: 'extra', title: 'Extra', zip: new Uint8Array({bundle:?}) }}")),
        ("assignment", "'extra'".into()),
    ];
    for (key, value) in records {
        site.browser.in_store(&format!("store.put({value}, `${{location.pathname}} {key}`)"));
    }

    site.browser.leave_for(&site.space.address).ready().has_code(RIGHT);
    site.allow_downloads().click("#download", "");
    assert_eq!(site.downloaded("lab6"), RIGHT);
    site.browser.click("nav a", "expected").shows("#shown", "extra answer");
    site.browser.click("nav a", "Your program");
    site.choose("tables").shows("#start", "Drop your program");
    site.choose("lab")
        .has_code(MAIN)
        .shows("#result", "The last result")
        .append("import", " # new");

    site.browser.reload().has_code(&MAIN.replace("sums\n", "sums # new\n"));
    site.browser.has("document.getElementById('console').value", "5\n10");
    site.browser.has("window['program-versions'].hidden", true);
    site.browser.click("#check", "").shows("#result", "100 of 100");
    let keys = site.browser.in_store("store.getAllKeys()").to_string();
    assert!(!keys.contains("work of lab") && !keys.contains("console of lab"), "{keys}");
    site.choose("extra").has_code(RIGHT);
}
