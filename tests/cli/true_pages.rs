//! Feedback, the class's page and Gradescope's results say what is so.

use serde_json::json;

use crate::class::{RIGHT, class, grade};
use crate::served::Served;
use crate::support::{Desk, needs};

/// Ann and Bo say it in other words, each in their own. Cy's program does not build.
fn unsure() -> Desk {
    let desk = Desk::new();
    let cases = [
        ("a", "3\n", "Half: 1\nodd\n"),
        ("b", "8\n", "Half: 4\neven\n"),
        ("c", "13\n", "Half: 6\nodd\n"),
        ("d", "20\n", "Half: 10\neven\n"),
    ];
    let program = |odd, even| {
        format!("n = int(input())\nprint('Half:', n // 2)\nprint('{odd}' if n % 2 else '{even}')")
    };
    desk.lab("scoring = 'fair'", &cases).write("class/cy/m.py", "print(");
    desk.write("class/ann/m.py", program("impar", "par"))
        .write("class/bo/m.py", program("pariton", "parillinen"));
    grade(&desk, &[])
        .exits(0)
        .says("Unsure answers, with no grade: 2")
        .never_says("Needs attention");
    desk
}

#[test]
fn an_unsure_answer_is_told_with_its_true_points_and_calls_for_a_person_on_gradescope() {
    needs!("python3");
    let desk = unsure();
    // Each case has two answers, and the first is right: half of half of 90.
    assert!(desk.read("out/feedback/ann.html").contains("earns 22.5 for now, and 90 if"));
    let tests = |student| {
        let ran = desk.run(&["check", "-a", "lab", student, "--format", "gradescope"]);
        serde_json::from_str::<serde_json::Value>(&ran.stdout).unwrap()["tests"].clone()
    };
    assert_eq!(tests("class/ann")[0]["name"], "Needs a person");
    assert_eq!(tests("class/cy")[0]["name"], "answers");
}

#[test]
fn once_answers_are_ruled_on_every_page_says_what_was_decided() {
    needs!("python3");
    let desk = unsure();
    let served = Served::start(&desk, "out", &[]);
    assert!(
        served.get("class").contains("Unsure answers: 2") && served.get("").contains("2 waiting")
    );
    let groups = desk.json("out/results.json")["clusters"].clone();
    let group = groups
        .as_array()
        .unwrap()
        .iter()
        .find(|group| group["students"] == json!(["ann"]))
        .unwrap();
    let answers = json!({ "kind": "answers" });
    served.tab("ann").try_to_decide_for(
        json!({ "group": group["id"] }),
        answers.clone(),
        json!({ "kind": "yes" }),
    );
    served.tab("bo").try_to_decide(answers, json!({ "kind": "no" }));
    served.settle();
    for (student, said) in [("ann", "and accepted them"), ("bo", "and did not accept them")] {
        let page = desk.read(&format!("out/feedback/{student}.html"));
        assert!(page.find(said).unwrap() < page.find("<section").unwrap());
        assert!(!page.contains("may mean") && !page.contains("unsure"), "{page}");
    }
    for page in [served.get("class"), desk.read("out/index.html")] {
        assert!(
            page.contains("Decided: the unsure answers: accepted")
                && page.contains("Decided: student by student")
        );
        assert!(!page.contains("need your decision") && !page.contains("Needs attention"));
    }
}

#[test]
fn a_damaged_zip_and_a_crash_are_each_named_once() {
    needs!("python3");
    let desk = class(&[("ann", "print(1 // 0)"), ("cy", RIGHT)]);
    desk.write(
        "lab/assignment.toml",
        "rubric = [{ id = 'a', points = 1 }, { id = 'b', points = 1 }, { id = 'c', points = 1 }]",
    );
    desk.write("class/bo.zip", "PK\x03\x04 and no more");
    desk.write(
        "mine.csv",
        "student,line,points,comment\nbo,a,0,Unreadable\nbo,b,0,Unreadable\nbo,c,0,Unreadable\n",
    );
    for options in [&[][..], &["--overrides", "mine.csv"]] {
        grade(&desk, options).exits(0);
        assert_eq!(desk.read("out/feedback/bo.html").matches("the zip is damaged").count(), 1);
    }
    assert_eq!(desk.read("out/feedback/bo.html").matches("Unreadable").count(), 1);
    let page = desk.read("out/feedback/ann.html");
    assert_eq!(
        page.split_once("id=\"points\"").unwrap().1.matches("Your program crashed").count(),
        1
    );
}

#[test]
fn a_comment_follows_its_line_through_a_mend_and_no_penalty_is_minus_zero() {
    needs!("python3");
    let desk =
        class(&[("ann", "number = int(input()\nprint('Twice', 2 * number)\n"), ("bo", "pass")]);
    grade(&desk, &["--late-penalty", "10%/day"]).exits(0);
    let served = Served::start(&desk, "out", &[]);
    let deduction =
        json!({ "kind": "deduction", "text": "Ask first.", "line": "cases", "points": "1" });
    served.tab("ann").try_to_decide_for(
        json!("class"),
        json!({ "kind": "deduction", "id": "d" }),
        deduction,
    );
    let about = json!({ "kind": "comment", "deduction": "d", "file": "main.py", "line": 1 });
    served
        .tab("ann")
        .try_to_decide(about, json!({ "kind": "at", "quote": "number = int(input()" }));
    let mended = "# One\n# Two\nnumber = int( input())\nprint('Twice', 2 * number)\n";
    served.tab("ann").try_to_decide(
        json!({ "kind": "mend" }),
        json!({ "kind": "mend", "edits": { "main.py": mended } }),
    );
    served
        .tab("bo")
        .try_to_decide(json!({ "kind": "late-by" }), json!({ "kind": "time", "span": "1d" }));
    served.settle();
    assert!(desk.read("out/feedback/ann.html").contains("Ask first. (main.py:3)"));
    for page in
        [served.tab("bo").html, desk.read("out/feedback/bo.html"), desk.read("out/grades.csv")]
    {
        assert!(
            page.contains("late") && !page.contains(">-0<") && !page.contains(",-0,"),
            "{page}"
        );
    }
}
