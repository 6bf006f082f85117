//! A real browser, with a real mouse and keyboard, driven over its debugging pipe.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const OPTIONS: &str = "--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync";
/// Gives an element's middle, and notes whether a click there loads another page.
const AIM: &str = "it => {
    if (!it) return null;
    const page = (address) => address.split('#')[0];
    window.isLeaving = it.matches('a[href]:not([data-swap], [download])') && page(it.href) !== page(location.href);
    it.scrollIntoView({ block: 'center' });
    const { x, y, width, height } = it.getClientRects()[0];
    return [x + width / 2, y + height / 2];
}";

pub struct Browser {
    process: Child,
    answers: BufReader<ChildStdout>,
    session: Option<String>,
    calls: u64,
    _profile: TempDir,
}

/// A tab that is not being driven.
pub struct Tab(Option<String>);

impl Browser {
    pub fn new(width: u32) -> Self {
        let (profile, mut shell) = (TempDir::new().unwrap(), Command::new("sh"));
        // Chromium reads commands from descriptor 3, and answers on 4.
        shell.args(["-c", r#"exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#, "sh"]);
        shell.args(OPTIONS.split(' ')).arg(format!("--user-data-dir={}", profile.path().display()));
        let is_root = profile.path().metadata().unwrap().uid() == 0;
        shell.args(is_root.then_some("--no-sandbox"));
        let mut process = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Self { process, answers, session: None, calls: 0, _profile: profile };
        let tab = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let session = browser
            .call("Target.attachToTarget", json!({ "targetId": tab["targetId"], "flatten": true }));
        browser.session = session["sessionId"].as_str().map(Into::into);
        let screen =
            json!({ "width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false });
        browser.call("Emulation.setDeviceMetricsOverride", screen);
        browser
    }

    /// Opens a tab and goes on in it. Gives the tab that was left, for [`Self::switch_to`].
    pub fn new_tab(&mut self, address: &str) -> Tab {
        let left = Tab(self.session.take());
        let target = self.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": target["targetId"], "flatten": true });
        let attached = self.call("Target.attachToTarget", attach);
        self.session = attached["sessionId"].as_str().map(Into::into);
        self.open(address);
        left
    }

    /// Gives the tab that was left.
    pub fn switch_to(&mut self, tab: Tab) -> Tab {
        let left = Tab(std::mem::replace(&mut self.session, tab.0));
        self.call("Page.bringToFront", json!({}));
        left
    }

    /// Drags files or folders onto the page, and lets go.
    pub fn drop_files(&mut self, paths: &[&Path]) -> &mut Self {
        let data = json!({ "items": [], "files": paths, "dragOperationsMask": 1 });
        for kind in ["dragEnter", "dragOver", "drop"] {
            let event = json!({ "type": kind, "x": 100, "y": 20, "data": data });
            self.call("Input.dispatchDragEvent", event);
        }
        self
    }

    /// Gives `null` for an error, such as a page that is being left.
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut call = json!({ "id": self.calls, "method": method, "params": params });
        if let Some(session) = &self.session {
            call["sessionId"] = json!(session);
        }
        write!(self.process.stdin.as_ref().unwrap(), "{call}\0").unwrap();
        loop {
            let mut message = Vec::new();
            self.answers.read_until(0, &mut message).unwrap();
            assert_eq!(message.pop(), Some(0), "Chromium has ended");
            let mut message: Value = serde_json::from_slice(&message).unwrap();
            assert!(message["method"] != "Runtime.exceptionThrown", "{message}");
            if message["id"] == self.calls {
                return message["result"].take();
            }
        }
    }

    pub fn value(&mut self, script: &str) -> Value {
        let params = json!({ "expression": script, "returnByValue": true, "awaitPromise": true });
        self.call("Runtime.evaluate", params)["result"]["value"].take()
    }

    #[track_caller]
    pub fn wait_for(&mut self, script: &str, holds: impl Fn(&Value) -> bool) -> Value {
        let mut seen = Value::Null;
        for _ in 0..3000 {
            seen = self.value(&format!("document.readyState === 'complete' ? {script} : null"));
            if holds(&seen) {
                return seen;
            }
            std::thread::sleep(std::time::Duration::from_millis(40));
        }
        panic!(
            "gave up on `{script}`, which is {seen}, in:\n{}",
            self.value("document.body.innerText")
        );
    }

    pub fn open(&mut self, address: &str) -> &mut Self {
        self.call("Runtime.enable", json!({}));
        self.call("Page.navigate", json!({ "url": address }));
        self.shows("body", "")
    }

    /// Waits until one of the elements that are in sight has the text.
    #[track_caller]
    pub fn shows(&mut self, selector: &str, text: &str) -> &mut Self {
        self.wait_for(&format!("Boolean({})", find(selector, text)), |it| it == true);
        self
    }

    #[track_caller]
    pub fn click(&mut self, selector: &str, text: &str) -> &mut Self {
        let at = self.wait_for(&format!("({AIM})({})", find(selector, text)), Value::is_array);
        for kind in ["mousePressed", "mouseReleased"] {
            let event =
                json!({ "type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
        // Or else the next step could find its element in the page that is being left.
        self.wait_for("!window.isLeaving", |it| it == true);
        self
    }

    /// Gives a file to the website's first file input, and waits until it has been checked.
    pub fn give(&mut self, file: &Path) -> &mut Self {
        let input = "document.querySelector('input[type=file]')";
        self.wait_for("document.body.ariaBusy", |it| it == "false");
        self.value("performance.clearMeasures()");
        let found = self.call("Runtime.evaluate", json!({ "expression": input }));
        self.call(
            "DOM.setFileInputFiles",
            json!({ "objectId": found["result"]["objectId"], "files": [file] }),
        );
        // The page empties the input when it is done.
        self.wait_for(&format!("{input}.value"), |it| it == "");
        self
    }

    /// As fast as they can be sent. A key with a name is written as in `<Enter>`.
    pub fn keys(&mut self, mut keys: &str) -> &mut Self {
        let named = [
            ("Enter", 13),
            ("Tab", 9),
            ("Escape", 27),
            ("ArrowDown", 40),
            ("End", 35),
            ("Backspace", 8),
        ];
        while let Some(first) = keys.chars().next() {
            let name = named.iter().find(|(name, _)| keys.starts_with(&format!("<{name}>")));
            let mut event = match name {
                Some(("Enter", code)) => {
                    json!({ "key": "Enter", "windowsVirtualKeyCode": code, "text": "\r" })
                }
                Some((name, code)) => json!({ "key": name, "windowsVirtualKeyCode": code }),
                None => {
                    json!({ "key": first, "text": first, "modifiers": if first.is_uppercase() { 8 } else { 0 } })
                }
            };
            keys = &keys[name.map_or(first.len_utf8(), |it| it.0.len() + 2)..];
            for kind in ["keyDown", "keyUp"] {
                event["type"] = json!(kind);
                self.call("Input.dispatchKeyEvent", event.clone());
            }
        }
        self
    }

    /// Whether the page, or anything in it, has to be scrolled sideways.
    pub fn is_too_wide(&mut self) -> bool {
        let script = "[...document.querySelectorAll('html, main *')].some(it => it.clientWidth > 0 && it.scrollWidth > it.clientWidth + 1)";
        self.value(script) != false
    }
}

fn find(selector: &str, text: &str) -> String {
    let [selector, text] = [selector, text].map(|it| json!(it));
    format!(
        "[...document.querySelectorAll({selector})].find(it => it.checkVisibility() && it.innerText.includes({text}))"
    )
}

impl Drop for Browser {
    /// It ends when its pipe closes.
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        let _ = std::io::copy(&mut self.answers, &mut std::io::sink());
        let _ = self.process.wait();
    }
}
