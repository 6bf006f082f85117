//! Answers marked apart from their presentation: in a class, a bundle and the author's commands.

use serde_json::{Value, json};

use crate::served::Served;
use crate::support::{Desk, needs};

const PARITY: [(&str, &str, &str); 4] = [
    ("a", "1\n", "Number: 1 is odd\n"),
    ("b", "4\n", "Number: 4 is even\n"),
    ("c", "7\n", "Number: 7 is odd\n"),
    ("d", "10\n", "Number: 10 is even\n"),
];

fn parity(prompt: &str, odd: &str, even: &str) -> String {
    format!("n = int(input('{prompt}'))\nprint(n, 'is', '{odd}' if n % 2 else '{even}')")
}

fn class(config: &str) -> Desk {
    let desk = Desk::new();
    desk.lab(config, &PARITY)
        .write("class/ann/a.py", parity("Number: ", "odd", "even"))
        .write("class/bo/a.py", parity("Nubmer: ", "odd", "even"))
        .write("class/cy/a.py", parity("Number: ", "even", "odd"))
        .write("class/di/a.py", parity("Number: ", "impar", "par"))
        .write("class/ed/a.py", parity("Number? ", "IMPAR", "PAR"));
    desk
}

fn totals(desk: &Desk) -> Vec<String> {
    let sheet = desk.read("out/grades.csv");
    let mut rows = sheet.lines().map(|row| row.split(',').collect::<Vec<_>>());
    let column = rows.next().unwrap().iter().position(|it| *it == "total").unwrap();
    rows.map(|row| row[column].to_owned()).collect()
}

const GRADE: [&str; 7] = ["grade", "-a", "lab", "class", "--out", "out", "--no-sandbox"];

#[test]
fn one_row_of_overrides_settles_all_who_word_an_answer_alike() {
    needs!("python3");
    let desk = class("scoring = 'fair'");
    let said = desk.run(&GRADE).exits(0).says("Unsure answers, with no grade: 2").stdout;
    assert_eq!(totals(&desk), ["100", "98", "0", "", ""]);
    let page = desk.read("out/index.html");
    let headings = ["Unsure answers", "Wrong answers", "Right answers, presented differently"];
    assert!(headings.map(|it| page.find(it).unwrap()).is_sorted());

    let row = said.split_whitespace().find(|word| word.ends_with(",answers,accept")).unwrap();
    desk.write("mine.csv", format!("student,line,points,comment\n{row},\n"));
    desk.run(&[&GRADE[..], &["--overrides", "mine.csv"]].concat())
        .exits(0)
        .never_says("Needs attention");
    assert_eq!(totals(&desk), ["100", "98", "0", "98", "96"]);
}

#[test]
fn under_exact_scoring_the_grades_stay_and_the_cost_is_told() {
    needs!("python3");
    let desk = class("");
    desk.run(&GRADE)
        .exits(0)
        .says("1 student loses points with right answers")
        .says("scoring = \"fair\"");
    assert_eq!(totals(&desk), ["100", "0", "0", "0", "0"]);
}

#[test]
fn a_bundle_judges_as_the_whole_assignment_does_and_shows_no_hidden_case() {
    needs!("python3");
    let desk = Desk::new();
    // The visible cases alone would not show that `odd` is an answer.
    let cases = [
        PARITY[0],
        PARITY[2],
        ("x", "8642\n", "Number: 8642 is even\n"),
        ("y", "-1\n", "Number: Unacceptable\n"),
    ];
    desk.lab(
        "scoring = 'fair'\ncase = [{ name = 'x', hidden = true }, { name = 'y', hidden = true }]",
        &cases,
    );
    desk.run(&["export", "student", "lab", "--out", "lab.zip", "--no-sandbox"]).exits(0);
    let answers = |assignment: &str| {
        let ran = desk.run(&["check", "-a", assignment, "--format", "json", "a.py"]);
        let report: Value = serde_json::from_str(&ran.stdout).unwrap();
        let visible =
            report["cases"].as_array().unwrap().iter().filter(|it| !it["input"].is_null());
        visible.map(|it| it["answer"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    for (odd, answer) in [("ODD!", "right"), ("even", "wrong"), ("impar", "unsure")] {
        desk.write("a.py", parity("N? ", odd, "even"));
        assert_eq!([answers("lab"), answers("lab.zip")], [[answer; 2]; 2], "{odd}");
    }
    let mut bundle =
        zip::ZipArchive::new(std::fs::File::open(desk.path("lab.zip")).unwrap()).unwrap();
    for index in 0..bundle.len() {
        let text = std::io::read_to_string(bundle.by_index(index).unwrap()).unwrap().to_lowercase();
        assert!(["8642", "even", "unacceptable"].iter().all(|it| !text.contains(it)), "{text}");
    }
}

#[test]
fn the_author_sees_the_answers_and_hears_when_the_cases_cannot_show_them() {
    let desk = Desk::new();
    desk.lab("scoring = 'fair'", &PARITY);
    desk.run(&["show", "lab"]).exits(0).says("1 is ⟦odd⟧").never_says("too alike");
    desk.run(&["validate", "lab"]).exits(0).says("4 is ⟦even⟧").never_says("too alike");

    let alike = [
        ("a", "1\n", "Next: 2\nSign: 1\n"),
        ("b", "2\n", "Next: 3\nSign: 1\n"),
        ("c", "5\n", "Next: 6\nSign: 1\n"),
    ];
    let desk = Desk::new();
    for command in ["show", "validate"] {
        desk.lab("scoring = 'fair'", &alike)
            .run(&[command, "lab"])
            .exits(0)
            .says("too alike")
            .says("`Sign: 1`");
        desk.lab("scoring = 'fair'\nanswers = [': {number}']", &alike)
            .run(&[command, "lab"])
            .says("Sign: ⟦1⟧")
            .never_says("too alike");
    }
    desk.lab("scoring = 'fair'\nanswers = ['Sing: {number}']", &alike)
        .run(&["validate", "lab"])
        .exits(1)
        .says("`Sing: {number}`");
}

#[test]
fn a_wrong_answer_is_quoted_as_the_screen_shows_it() {
    needs!("python3");
    let area = |sign: char| {
        format!("a = int(input('Width: '))\nb = int(input('Height: '))\nprint('Area:', a {sign} b)")
    };
    let desk = Desk::new();
    desk.write("lab/assignment.toml", "reference = 'solution.py'\nscoring = 'fair'")
        .write("lab/solution.py", area('*'))
        .write("lab/a.in", "3\n4\n")
        .write("lab/b.in", "5\n6\n")
        .write("lab/c.in", "7\n9\n")
        .write("mine.py", area('+'));
    desk.run(&["check", "-a", "lab", "mine.py"])
        .exits(1)
        .says("In `Area: 7`, `7` should be `12`.")
        .never_says("Height: Area");
}

#[test]
fn one_key_saves_a_wording_for_the_class_and_the_bundle_and_never_its_opposite() {
    needs!("python3");
    let desk = class("# Mine\nscoring = 'fair'");
    desk.write("class/fay/a.py", parity("Number: ", "par", "impar")).run(&GRADE).exits(0);
    let served = Served::start(&desk, "out", &["-a", "lab"]);
    let save_for = |student: &str| {
        let subject = json!({ "who": { "student": student }, "about": { "kind": "answers" } });
        served.tab(student).try_to_propose(
            json!({ "subject": subject, "ruling": { "kind": "yes" }, "saves_wording": true }),
        )
    };
    assert!(served.get("student?id=di").contains("is impar</code> mean <code>is odd</code>?"));
    assert_eq!(save_for("di").0, 200);
    assert!(save_for("fay").1.contains("already, so nothing was saved"));
    drop(served);

    assert!(desk.read("lab/assignment.toml").starts_with("# Mine"));
    desk.run(&GRADE).exits(0);
    assert_eq!(totals(&desk), ["100", "98", "0", "98", "96", "0"]);
    desk.run(&["export", "student", "lab", "--out", "lab.zip"]).exits(0);
    assert_eq!(desk.check(&["-a", "lab.zip", "class/di"]).score().0, 98.0);
}

#[test]
fn validate_tries_the_marker_on_rewordings_and_on_cheats() {
    let desk = Desk::new();
    desk.lab("scoring = 'fair'", &PARITY);
    desk.run(&["validate", "lab", "--no-sandbox"])
        .says("A typo or another prompt leaves the answers right")
        .never_says("earns");
    let mostly_odd = ["1", "3", "5", "7", "9", "2"]
        .map(|n| (n, format!("{n}\n"), if n == "2" { "even\n" } else { "odd\n" }));
    let desk = Desk::new();
    desk.lab(
        "scoring = 'fair'",
        &mostly_odd.each_ref().map(|(name, input, output)| (*name, input.as_str(), *output)),
    );
    desk.run(&["validate", "lab", "--no-sandbox"]).says("earns 83%");
}

#[test]
fn a_message_on_standard_error_is_unsure_and_is_told_where_it_went() {
    needs!("python3");
    let desk = Desk::new();
    let cases = [
        ("a", "2\n", "4\n"),
        ("b", "5\n", "10\n"),
        ("c", "x\n", "Not a number\n"),
        ("d", "7\n", "14\n"),
    ];
    let program =
        "import sys\nn = input()\nprint(int(n) * 2) if n.isdigit() else sys.exit('Not a number')";
    desk.lab("scoring = 'fair'", &cases).write("m.py", program);
    desk.run(&["check", "-a", "lab", "m.py"])
        .says("unsure")
        .says("on standard error, which is not compared")
        .says("All that your program printed went to standard error.");
}

#[test]
fn a_typo_in_a_prompt_is_one_slip_when_the_answer_comes_straight_after_it() {
    needs!("python3");
    let desk = Desk::new();
    let cases = [
        ("a", "0\n", "Level: E\n"),
        ("b", "50\n", "Level: 50%\n"),
        ("c", "100\n", "Level: F\n"),
        ("d", "33\n", "Level: 33%\n"),
        ("e", "-1\n75\n", "Level: Level: 75%\n"),
    ];
    let program = "while (n := int(input('Levels: '))) < 0: pass\n\
        print('E' if n < 2 else 'F' if n > 98 else f'{n}%')";
    desk.lab("scoring = 'fair'\nprompts = ['Level: ']", &cases).write("m.py", program);
    desk.run(&["check", "-a", "lab", "m.py"]).says("Score: 98 of 100");
}
