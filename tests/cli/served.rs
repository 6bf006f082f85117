//! A running `review`, and requests to it as its pages make them.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::support::Desk;

/// It is killed when dropped, with no chance to save anything.
pub struct Served {
    process: Child,
    pub address: String,
}

/// What a student's page knew when it was shown.
pub struct Tab<'a> {
    served: &'a Served,
    student: String,
    pub html: String,
}

impl Served {
    pub fn start(desk: &Desk, folder: &str, more: &[&str]) -> Self {
        let mut command = desk.process(&[&["review", folder, "--no-open"], more].concat());
        command.args((!desk.has_sandbox()).then_some("--no-sandbox"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut address).unwrap();
        assert!(address.starts_with("http://127.0.0.1:"), "it printed `{address}`");
        Self { process, address: address.trim().into() }
    }

    /// With its port, and then the secret.
    pub fn host_and_secret(&self) -> (&str, &str) {
        self.address["http://".len()..].trim_end_matches('/').split_once('/').unwrap()
    }

    /// `head` is the first line and any headers. Gives the status and the body.
    pub fn send(&self, head: &str, body: &str) -> (u16, String) {
        let (mut stream, mut answer) =
            (TcpStream::connect(self.host_and_secret().0).unwrap(), Vec::new());
        let request =
            format!("{head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_end(&mut answer).unwrap();
        let answer = String::from_utf8_lossy(&answer);
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.into())
    }

    pub fn ask(&self, method: &str, route: &str, body: &str) -> (u16, String) {
        let (host, secret) = self.host_and_secret();
        self.send(&format!("{method} /{secret}/{route} HTTP/1.1\r\nHost: {host}"), body)
    }

    #[track_caller]
    pub fn get(&self, route: &str) -> String {
        let (status, body) = self.ask("GET", route, "");
        assert_eq!(status, 200, "{body}");
        body
    }

    /// Returns when the files show every decision.
    pub fn settle(&self) {
        self.get("file?id=grades.csv");
    }

    pub fn tab(&self, student: &str) -> Tab<'_> {
        Tab {
            served: self,
            student: student.into(),
            html: self.get(&format!("student?id={student}")),
        }
    }
}

impl Tab<'_> {
    pub fn try_to_decide(&self, about: Value, ruling: Value) -> (u16, String) {
        self.try_to_decide_for(json!({ "student": self.student }), about, ruling)
    }

    pub fn try_to_decide_for(&self, who: Value, about: Value, ruling: Value) -> (u16, String) {
        let subject = json!({ "who": who, "about": about });
        self.try_to_propose(json!({ "subject": subject, "ruling": ruling }))
    }

    pub fn try_to_propose(&self, proposal: Value) -> (u16, String) {
        let data = |name| {
            self.html.split(&format!("data-{name}=\"")).nth(1).unwrap().split('"').next().unwrap()
        };
        let seen: usize = data("seen").parse().unwrap();
        let body = json!({ "proposals": [proposal], "seen": seen, "source": data("source") });
        self.served.ask("POST", "decide", &body.to_string())
    }

    /// Sets the line `cases`, and gives what the page then says.
    #[track_caller]
    pub fn set(&self, points: &str) -> String {
        let about = json!({ "kind": "points", "line": "cases" });
        let (status, said) =
            self.try_to_decide(about, json!({ "kind": "points", "points": points }));
        assert_eq!(status, 200, "{said}");
        said
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}
