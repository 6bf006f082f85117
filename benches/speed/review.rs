//! How soon `review` answers, with a large class.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Instant;

use serde_json::{Value, json};

use crate::timing::{median, timed};
use crate::workbench::Bench;

const RUBRIC: &str = "\n[[rubric]]\nid = 'cases'\npoints = 90\nper_case = true\n[[rubric]]\nid = 'design'\npoints = 10\njudge = 'person'";

/// A body makes it a POST.
fn ask(address: &str, route: &str, body: &str) -> String {
    let (host, secret) = address.trim()["http://".len()..].split_once('/').unwrap();
    let (mut stream, mut answer) = (TcpStream::connect(host).unwrap(), String::new());
    let method = if body.is_empty() { "GET" } else { "POST" };
    let head = format!("{method} /{secret}{route} HTTP/1.1\r\nHost: {host}\r\nConnection: close");
    stream
        .write_all(format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).as_bytes())
        .unwrap();
    stream.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 200"), "{answer}");
    answer
}

pub fn review(bench: &Bench) {
    bench.shell_class(3000);
    let config = std::fs::read_to_string(bench.path("lab/assignment.toml")).unwrap();
    bench.write("lab/assignment.toml", config + RUBRIC);
    let rows: String = (0..3000).map(|it| format!("s{it},\n")).collect();
    bench.write("book.csv", format!("Username,Lab\n{rows}"));
    bench.difftester("grade -a lab class-3000 --out out --gradebook book.csv");

    let (started, mut server, mut address) =
        (Instant::now(), bench.start("review out --no-open"), String::new());
    BufReader::new(server.stdout.take().unwrap()).read_line(&mut address).unwrap();
    ask(&address, "", "");
    println!(
        "| `review` of 3,000, from its start to the first page | {:.0?} | | | | 200 ms |",
        started.elapsed()
    );

    // With the page that is shown after it, as in the browser.
    let decide = |student: usize, subject: Value, ruling: Value| {
        let route = format!("student?id=s{student}");
        let page = ask(&address, &route, "");
        let data = |name| {
            page.split(&format!("data-{name}=\"")).nth(1).unwrap().split('"').next().unwrap()
        };
        let seen: usize = data("seen").parse().unwrap();
        let body = json!({ "proposals": [{ "subject": subject, "ruling": ruling }], "seen": seen, "source": data("source") });
        timed(|| drop((ask(&address, "decide", &body.to_string()), ask(&address, &route, ""))))
    };
    let decision = |round: usize| {
        let (class, own) = (json!("class"), json!({ "student": format!("s{round}") }));
        let (who, about, ruling) = match round % 10 {
            0 => (
                class,
                json!({ "kind": "deduction", "id": "d" }),
                json!({ "kind": "deduction", "text": "No", "line": "design", "points": round / 10 % 10 }),
            ),
            1..=4 => (
                own,
                json!({ "kind": "comment", "deduction": "d", "file": "main.sh", "line": 1 }),
                json!({ "kind": "at", "quote": "" }),
            ),
            _ => (own, json!({ "kind": "confirm", "line": "design" }), json!({ "kind": "yes" })),
        };
        decide(round, json!({ "who": who, "about": about }), ruling)
    };
    let times = Vec::from_iter((0..200).map(decision));
    println!(
        "| A decision there and its page, the median of 200 | {:.0?} | | | | 200 ms |",
        median(times.clone())
    );
    println!("| The slowest of them | {:.0?} | | | | 200 ms |", times.iter().max().unwrap());
    server.kill().and_then(|()| server.wait()).unwrap();
}
