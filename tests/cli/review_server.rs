//! `review` as a server: whom it lets in, and that no decision is lost.

use serde_json::json;

use crate::class::{ADDS, RIGHT, SQUARES, class, grade, totals};
use crate::served::Served;
use crate::support::{Desk, needs};

/// Ann has 100, and the others 50.
fn graded() -> Desk {
    let desk = class(&[("ann", RIGHT), ("bo", ADDS), ("cy", SQUARES)]);
    grade(&desk, &[]).exits(0);
    desk
}

#[test]
fn every_route_wants_the_secret_and_our_own_host_and_origin() {
    needs!("python3");
    let desk = graded();
    desk.write("outside.txt", "private");
    let served = Served::start(&desk, "out", &[]);
    let (host, secret) = served.host_and_secret();
    let port = host.split_once(':').unwrap().1;
    for request in
        ["GET ", "GET student?id=bo", "GET review.js", "GET file?id=grades.csv", "POST undo"]
    {
        let (method, route) = request.split_once(' ').unwrap();
        let status = |secret: &str, headers: &str| {
            served.send(&format!("{method} /{secret}/{route} HTTP/1.1\r\n{headers}"), "{}").0
        };
        assert_ne!(status(secret, &format!("Host: {host}\r\nOrigin: http://{host}")), 403);
        for wrong in ["", &secret[1..], &"0".repeat(secret.len())] {
            assert_eq!(status(wrong, &format!("Host: {host}")), 403, "{request}");
        }
        for headers in [
            format!("Host: grades.example:{port}"),
            format!("Host: 127.0.0.1.example:{port}"),
            format!("Host: {host}\r\nOrigin: http://grades.example"),
            format!("Host: {host}\r\nOrigin: http://127.0.0.1:1"),
            format!("Host: {host}\r\nOrigin: null"),
        ] {
            assert_eq!(status(secret, &headers), 403, "{request} with {headers}");
        }
    }
    for route in [
        "../outside.txt",
        "file?id=../outside.txt",
        "file?id=.difftester/class.json",
        "feedback?id=../index",
    ] {
        assert_eq!(served.ask("GET", route, "").0, 404, "{route}");
    }
}

#[test]
fn a_decision_outlives_a_killed_server_a_torn_line_and_a_regrade_meanwhile() {
    needs!("python3");
    let desk = graded();
    Served::start(&desk, "out", &["--as", "ines"]).tab("bo").set("70");
    let file =
        std::fs::read_dir(desk.path("out/decisions")).unwrap().next().unwrap().unwrap().path();
    let stored = std::fs::read_to_string(&file).unwrap();
    let decision: serde_json::Value = serde_json::from_str(&stored).unwrap();
    assert_eq!(
        json!([decision["version"], decision["by"], decision["assignment"]]),
        json!([1, "ines", "lab"])
    );
    assert!(decision["at"].is_string() && decision["source"].is_string());
    std::fs::write(file, format!("{stored}{}", &stored[..40])).unwrap();

    let served = Served::start(&desk, "out", &[]);
    let before_the_regrade = served.tab("cy");
    desk.write("class/di/main.py", RIGHT).write("mine.csv", "student,line,points\nann,cases,90");
    grade(&desk, &["--overrides", "mine.csv"]).exits(0);
    before_the_regrade.set("60");
    served.settle();
    assert_eq!(totals(&desk), json!({ "ann": 90, "bo": 70, "cy": 60, "di": 100 }));

    desk.write("mine.csv", "student,line,points\n");
    grade(&desk, &["--overrides", "mine.csv"]).exits(0);
    assert_eq!(totals(&desk), json!({ "ann": 100, "bo": 70, "cy": 60, "di": 100 }));
    desk.run(&["review", "out", "--no-open"]).exits(2).says("is being reviewed already");
}

#[test]
fn two_tabs_lose_nothing_and_what_they_disagree_on_is_shown() {
    needs!("python3");
    let desk = graded();
    let served = Served::start(&desk, "out", &[]);
    let [first, second, third] = ["bo", "bo", "cy"].map(|it| served.tab(it));
    first.set("70");
    third.set("55");
    assert!(second.set("80").contains("conflicts"));
    served.settle();
    assert_eq!(totals(&desk), json!({ "ann": 100, "bo": null, "cy": 55 }));
    let third = served.tab("bo");
    assert!(third.html.contains("set to 70") && third.html.contains("set to 80"));
    third.set("80");
    served.settle();
    assert_eq!(totals(&desk)["bo"], 80);
}

#[test]
fn graders_split_a_class_and_merge_their_work() {
    needs!("python3");
    let desk = graded();
    desk.copy_folder(&desk.path("out"), "copy");
    let olu = Served::start(&desk, "copy", &["--as", "olu"]);
    olu.tab("bo").set("60");
    olu.tab("cy").set("65");
    let ines = Served::start(&desk, "out", &["--as", "ines"]);
    ines.tab("ann").set("99");
    ines.tab("bo").set("61");
    drop(ines);

    let merged = Served::start(
        &desk,
        "out",
        &["--merge", "copy", "--merge", "copy/decisions", "--share", "2/3"],
    );
    merged.settle();
    assert_eq!(totals(&desk), json!({ "ann": 99, "bo": null, "cy": 65 }));
    assert!(merged.get("").contains("1 student to look at"));
}

#[test]
fn what_cannot_be_decided_is_refused_with_its_reason_and_changes_nothing() {
    needs!("python3");
    let desk = graded();
    let served = Served::start(&desk, "out", &[]);
    let tab = served.tab("bo");
    let set = |line: &str, points: &str| {
        tab.try_to_decide(
            json!({ "kind": "points", "line": line }),
            json!({ "kind": "points", "points": points }),
        )
    };
    for (line, points, cause) in [
        ("cases", "101", "100"),
        ("cases", "-1", "100"),
        ("cases", "lots", "lots"),
        ("style", "1", "reload"),
    ] {
        let (status, said) = set(line, points);
        assert!(status == 422 && said.contains(cause), "{said}");
    }
    desk.write("class/bo/main.py", SQUARES);
    grade(&desk, &[]).exits(0);
    assert!(set("cases", "70").1.contains("new code"));
    assert!(!desk.path("out/decisions").exists());
    desk.run(&["review", "class"]).exits(2).says("is not a graded folder");
}
