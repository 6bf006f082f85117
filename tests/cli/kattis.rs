//! Problem packages, by the Kattis problem package format.

use std::io::Write;

use crate::served::Served;
use crate::support::{Desk, needs};

const VERSION: &str = "problem_format_version: 2025-09\n";

fn package(problem: &str, files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    desk.write("lab/problem.yaml", format!("{VERSION}{problem}"));
    desk.write("lab/data/sample/1.in", "1\n").write("lab/data/sample/1.ans", "1000\n");
    files.iter().for_each(|(name, text)| _ = desk.write(&format!("lab/{name}"), text));
    desk
}

#[test]
fn a_case_inherits_its_groups_settings_and_has_its_own() {
    needs!("python3");
    let desk = package(
        "constants:\n  slack: 5\n",
        &[
            ("data/sample/1.out", "only for the statement"),
            (
                "data/secret/test_group.yaml",
                "output_validator_args: [float_absolute_tolerance, '{{slack}}']\nargs: [1004]",
            ),
            ("data/secret/g/near.in", ""),
            ("data/secret/g/near.ans", "1000"),
            ("data/secret/g/own.in", ""),
            ("data/secret/g/own.ans", "1000 x"),
            (
                "data/secret/g/own.yaml",
                "args: [1006]\noutput_validator_args: [float_relative_tolerance, 0.01]\nfull_feedback: true",
            ),
            ("data/secret/g/own.files/more/extra.in", "X"),
            (
                "include/python3/aid.py",
                "import os\nextra = open('more/extra.in').read() if os.path.exists('more') else ''",
            ),
        ],
    );
    let report = desk.submit("s.py", "import sys, aid\nprint((sys.argv + [1001])[1], aid.extra)");
    assert_eq!((report.failed_cases(), report.list("cases").len()), (vec!["sample/1"], 3));
    assert!(
        report.case("secret/g/near")["input"].is_null()
            && !report.case("secret/g/own")["input"].is_null()
    );
}

#[test]
fn limits_optimising_and_the_exit_code_are_a_contests() {
    needs!("gcc");
    let desk = package("limits:\n  time_limit: 3.5\n  memory: 100\n", &[]);
    desk.run(&["show", "lab"]).exits(0).says("3.5s of processor time and 100 MiB");
    let source =
        "#include <stdio.h>\nint main() { printf(\"%d\", 1000 * __OPTIMIZE__); return 0; }";
    assert!(desk.submit("s.c", source).passed());
    assert!(!desk.submit("s.c", &source.replace("return 0", "return 1")).passed());
}

#[test]
fn an_interactive_problem_talks_with_its_validator_in_either_version() {
    needs!("python3");
    let validator = "import sys\nprint(sys.argv[4])\nsys.exit(42 if input() == open(sys.argv[2]).read().strip() else 43)";
    for (problem, group) in [
        ("type: [pass-fail, interactive]", "output_validator_args: ['500']"),
        ("validation: custom interactive\nvalidator_flags: 500", ""),
    ] {
        let desk = package(
            problem,
            &[("output_validator/v.py", validator), ("data/sample/test_group.yaml", group)],
        );
        assert!(desk.submit("s.py", "print(int(input()) * 2)").passed());
        assert!(!desk.submit("s.py", "print(int(input()) * 3)").passed());
    }
}

#[test]
fn a_scoring_problems_groups_are_its_rubric() {
    needs!("python3");
    let mut files = vec![
        ("data/secret/a/test_group.yaml", "max_score: 30\nscore_aggregation: sum"),
        ("data/secret/b/test_group.yaml", "max_score: 70"),
    ];
    files.extend([
        ("data/secret/a/1.in", "1"),
        ("data/secret/a/1.ans", "1"),
        ("data/secret/a/2.in", "2"),
        ("data/secret/a/2.ans", "4"),
    ]);
    files.extend([
        ("data/secret/b/1.in", "0"),
        ("data/secret/b/1.ans", "0"),
        ("data/secret/b/2.in", "3"),
        ("data/secret/b/2.ans", "9"),
    ]);
    assert_eq!(
        package("type: scoring", &files).submit("s.py", "print(input())").score(),
        (15.0, 100.0)
    );
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    for (problem, file, said) in [
        ("type: multi-pass", ("x", ""), "the type `multi-pass`"),
        ("type: [submit-answer]", ("x", ""), "the type `submit-answer`"),
        ("type: interactive", ("x", ""), "needs an output validator"),
        ("", ("static_validator/v.py", ""), "a static validator"),
        ("", ("output_validator/build", ""), "the script output_validator/build"),
        ("constants: {n: 1}", ("include/c/a.h", "{{n}}"), "the constant {{n}}"),
        ("constants: {n: {value: 1}}", ("output_validator/v.py", "{{n}}"), "the constant {{n}}"),
        ("constants: {n: {tex: one}}", ("x", ""), "`n` has no `value`"),
        ("validation: custom", ("x", ""), "nothing in output_validators"),
        ("limits: {time_limit: 2s}", ("x", ""), "`time_limit` is `2s`"),
        ("", ("data/sample/1.yaml", "output_validator_args: [loose]"), "the flag `loose`"),
    ] {
        package(problem, &[file]).run(&["show", "lab"]).exits(2).says(said);
    }
}

/// A scoring package in which each case's answer is its input. `groups` has the text of each
/// folder's `test_group.yaml`.
fn scored(cases: &[(&str, u32)], groups: &[(&str, &str)]) -> Desk {
    let desk = package("type: scoring", &[("data/sample/1.ans", "1")]);
    for (name, number) in cases {
        desk.write(&format!("lab/data/secret/{name}.in"), format!("{number}\n"));
        desk.write(&format!("lab/data/secret/{name}.ans"), format!("{number}\n"));
    }
    for (folder, settings) in groups {
        desk.write(&format!("lab/data/secret/{folder}/test_group.yaml"), settings);
    }
    desk
}

/// The score of a program that is wrong for one input only.
fn score_failing(desk: &Desk, number: u32) -> (f64, f64) {
    desk.submit("s.py", &format!("n = int(input())\nprint(n + (n == {number}))")).score()
}

const THREE_GROUPS: [(&str, u32); 4] = [("a/1", 10), ("b/1", 20), ("c/1", 30), ("c/2", 31)];

#[test]
fn a_group_needs_all_that_its_required_groups_need() {
    needs!("python3");
    let desk = scored(
        &THREE_GROUPS,
        &[
            ("a", "max_score: 0\nrequire_pass: sample"),
            ("b", "max_score: 40\nrequire_pass: secret/a"),
            ("c", "max_score: 60\nrequire_pass: [secret/b]\nscore_aggregation: sum"),
        ],
    );
    for (failing, score) in [(1, 0.0), (10, 0.0), (20, 0.0), (30, 70.0), (99, 100.0)] {
        assert_eq!(score_failing(&desk, failing), (score, 100.0), "{failing}");
    }
}

#[test]
fn a_folder_with_no_settings_is_no_group_and_samples_earn_nothing() {
    needs!("python3");
    let desk = scored(&THREE_GROUPS, &[]);
    assert_eq!(score_failing(&desk, 10), (75.0, 100.0));
    assert_eq!(score_failing(&desk, 1), (100.0, 100.0));
    desk.write("lab/data/secret/.old.in", "").write("lab/data/secret/a/1 copy.in", "");
    desk.run(&["validate", "lab", "--no-sandbox"]).exits(0).says("Left out");
}

#[test]
fn secret_can_be_pass_fail_or_the_least_of_its_groups() {
    needs!("python3");
    for (aggregation, most) in [("pass-fail", 100.0), ("min", 20.0)] {
        let secret = format!("score_aggregation: {aggregation}");
        let groups = [
            ("a", "max_score: 20"),
            ("b", "max_score: 30"),
            ("c", "max_score: 50"),
            (".", &secret),
        ];
        let desk = scored(&THREE_GROUPS, &groups);
        assert_eq!(score_failing(&desk, 1), (most, most));
        assert_eq!(score_failing(&desk, 31), (0.0, most));
    }
}

#[test]
fn a_validators_partial_scores_count() {
    needs!("python3");
    let validator = "import sys\nfile, score = input().split()\nopen(sys.argv[3] + file, 'w').write(score)\nsys.exit(42)";
    let groups = [
        ("a", "max_score: 40\nscore_aggregation: min"),
        ("c", "max_score: 60\nscore_aggregation: sum"),
    ];
    let desk = scored(&[("a/1", 1), ("a/2", 2), ("c/1", 3), ("c/2", 4)], &groups);
    desk.write("lab/output_validator/v.py", validator);
    // 40 times the lesser of 1/4 and 2/4, and 30 times each of 3/4 and 4/4.
    assert_eq!(
        desk.submit("s.py", "print('score_multiplier.txt', int(input()) / 4)").score(),
        (62.5, 100.0)
    );
    assert_eq!(desk.submit("s.py", "print('score.txt', input())").score(), (8.0, 100.0));
    desk.write("s.py", "print('score.txt 31')");
    desk.run(&["check", "-a", "lab", "s.py"]).exits(2).says("from 0 to 30");
}

#[test]
fn a_legacy_packages_groups_are_scored_as_by_the_default_grader() {
    needs!("python3");
    let desk = scored(&THREE_GROUPS, &[]);
    desk.write("lab/problem.yaml", "type: scoring");
    desk.run(&["show", "lab"]).exits(2).says("`ignore_sample`");
    for (folder, settings) in [
        (".", "on_reject: continue\ngrader_flags: ignore_sample"),
        ("secret", "on_reject: continue\ngrader_flags: first_error accept_if_any_accepted"),
        ("secret/a", "on_reject: break\naccept_score: 20\ngrader_flags: min"),
        ("secret/b", "on_reject: break\naccept_score: 30\ngrader_flags: min"),
        ("secret/c", "on_reject: continue\naccept_score: 25\ngrader_flags: always_accept"),
    ] {
        desk.write(&format!("lab/data/{folder}/testdata.yaml"), settings);
    }
    for (failing, score) in [(1, 100.0), (10, 80.0), (31, 75.0)] {
        assert_eq!(score_failing(&desk, failing), (score, 100.0), "{failing}");
    }
}

#[test]
fn scoring_that_cannot_be_followed_is_refused_by_name() {
    let cases = [("a/1", 10), ("b/1", 20)];
    for (folder, settings, said) in [
        ("b", "", "data/secret/b has no `max_score`"),
        ("b", "max_score: 70", "add up to 110"),
        ("b", "max_score: 60\nrequire_pass: a", "names `a`"),
        ("b", "max_score: 60\nrequire_pass: secret/b", "require itself"),
        ("b", "scoring: {score: 60}", "the key `scoring`"),
        ("b/deep", "max_score: 60", "a group inside"),
        (".", "", "secret/b/1 is in none"),
    ] {
        scored(&cases, &[("a", "max_score: 40"), (folder, settings)])
            .run(&["show", "lab"])
            .exits(2)
            .says(said);
    }
}

#[test]
fn a_constant_may_be_a_map_of_its_forms() {
    needs!("python3");
    let settings = "args: ['{{n}}', '{{n.value}}', '{{n.word}}', '{{m.value}}', '{{other}}']";
    let desk = package(
        "constants: {n: {value: 5, word: five}, m: 6}",
        &[("data/sample/test_group.yaml", settings), ("data/sample/1.ans", "5 5 five 6 {{other}}")],
    );
    assert!(desk.submit("s.py", "import sys\nprint(*sys.argv[1:])").passed());
}

/// Group `b` shares the case of group `a` file by file, and `c` shares its whole folder.
const LINKS: [(&str, &str); 3] =
    [("b/same.in", "../a/x/1.in"), ("b/same.ans", "../c/shared/1.ans"), ("c/shared", "../a/x")];

fn with_groups_to_link() -> Desk {
    let groups = [
        ("a", "max_score: 10"),
        ("b", "max_score: 20"),
        ("c", "max_score: 30"),
        ("d", "max_score: 40"),
    ];
    scored(&[("a/x/1", 10), ("b/1", 20), ("c/1", 30), ("d/1", 40)], &groups)
}

/// Packs `lab` as `lab.zip`, with these links below `data/secret`.
fn zip_with_links(desk: &Desk, links: &[(&str, &str)]) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(desk.path("lab.zip")).unwrap());
    let options = zip::write::SimpleFileOptions::default();
    for entry in walkdir::WalkDir::new(desk.path("lab")).into_iter().map(Result::unwrap) {
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(desk.path("")).unwrap().to_str().unwrap();
            zip.start_file(name.replace('\\', "/"), options).unwrap();
            zip.write_all(&std::fs::read(entry.path()).unwrap()).unwrap();
        }
    }
    for (name, target) in links {
        zip.add_symlink(format!("lab/data/secret/{name}"), target, options).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
fn links_in_a_zip_are_followed_unless_they_leave_it_or_never_end() {
    needs!("python3");
    let desk = with_groups_to_link();
    zip_with_links(&desk, &LINKS);
    desk.write("s.py", "n = int(input())\nprint(n + (n == 10))");
    assert_eq!(desk.check(&["-a", "lab.zip", "s.py"]).score(), (40.0, 100.0));
    desk.run(&["validate", "lab.zip", "--no-sandbox"]).exits(0);
    for target in ["../../../../../s.py", "/s.py", "missing.in", "bad.in", ".."] {
        zip_with_links(&desk, &[("b/bad.in", target)]);
        desk.run(&["show", "lab.zip"]).exits(2).says("the link lab/data/secret/b/bad.in");
    }
}

#[cfg(unix)]
#[test]
fn links_in_a_folder_are_followed_in_the_same_way() {
    needs!("python3");
    let desk = with_groups_to_link();
    let link = |name: &str, target: &str| {
        std::os::unix::fs::symlink(target, desk.path(&format!("lab/data/secret/{name}"))).unwrap();
    };
    LINKS.iter().for_each(|(name, target)| link(name, target));
    assert_eq!(score_failing(&desk, 10), (40.0, 100.0));
    link("b/bad.in", "../../../../s.py");
    desk.run(&["show", "lab"]).exits(2).says("the link data/secret/b/bad.in");
}

#[test]
fn with_no_time_limit_the_slowest_accepted_submission_sets_it() {
    needs!("python3");
    let slow = "import time\nwhile time.process_time() < 0.45: pass\nprint({{answer}})";
    let files =
        [("submissions/accepted/slow.py", slow), ("submissions/accepted/quick.py", "print(1000)")];
    // Ten times 0.45 s is more than one step of 4 s, and less than two.
    let limits = "limits: {time_resolution: 4, time_multipliers: {ac_to_time_limit: 10}}";
    let desk = package(&format!("constants: {{answer: 1000}}\n{limits}"), &files);
    desk.run(&["show", "lab"]).exits(0).says("8s of processor time");
    desk.run(&["export", "student", "lab", "--out", "bundle.zip"]).exits(0);
    desk.run(&["show", "bundle.zip"]).exits(0).says("8s of processor time");

    let desk = package("", &[("submissions/accepted/only.kt", "fun main() {}")]);
    desk.run(&["show", "lab"]).exits(2).says("only.kt").says("set `time_limit`");
    package("", &[]).run(&["validate", "lab", "--no-sandbox"]).says("no time limit");
}

#[test]
fn a_validator_may_be_a_python_module_and_there_may_be_only_one() {
    needs!("python3");
    let files = [
        ("output_validator/__init__.py", "VERSION = 1"),
        ("output_validator/__main__.py", "import sys, codes\nsys.exit(codes.ACCEPTED)"),
        ("output_validator/codes.py", "ACCEPTED = 42"),
    ];
    assert!(package("", &files).submit("s.py", "print(0)").passed());
    let files =
        [("output_validators/a/v.py", "exit(42)"), ("output_validators/b/test.py", "exit(43)")];
    package("validation: custom", &files)
        .run(&["show", "lab"])
        .exits(2)
        .says("more than one output validator");
}

#[test]
fn the_message_for_judges_reaches_staff_and_no_student() {
    needs!("python3");
    let validator = "import sys\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write('It is ' + 'one thousand')\nsys.exit(43)";
    for problem in ["", "type: interactive"] {
        let desk = package(problem, &[("output_validator/v.py", validator)]);
        desk.write("class/ann_1_801_s.py", "print(7)");
        for format in ["text", "json", "html", "junit", "gradescope"] {
            let run = desk.run(&["check", "-a", "lab", "class/ann_1_801_s.py", "--format", format]);
            assert!(run.code < 2, "{}", run.stderr);
            run.never_says("one thousand");
        }
        desk.run(&["grade", "-a", "lab", "class", "--out", "out", "--no-sandbox"]).exits(0);
        let mut zip =
            zip::ZipArchive::new(std::fs::File::open(desk.path("out/feedback.zip")).unwrap())
                .unwrap();
        let returned = std::io::read_to_string(zip.by_index(0).unwrap()).unwrap();
        for text in [returned, desk.read("out/feedback/1.html"), desk.read("out/results.json")] {
            assert!(!text.contains("one thousand"), "{text}");
        }
        assert!(desk.read("out/index.html").contains("It is one thousand"));
        assert!(
            Served::start(&desk, "out", &[]).get("student?id=1").contains("It is one thousand")
        );
    }
}
