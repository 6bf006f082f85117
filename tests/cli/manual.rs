//! The commands in the manual, run as they are written.

use crate::support::{Desk, project_text};

/// Each page's `console` blocks run in order, in a copy of `examples/`.
#[cfg(target_os = "linux")]
#[test]
fn every_transcript_in_the_manual_is_true() {
    use crate::support::{needs, project_file};
    needs!("python3", "g++");
    if !crate::sandbox::has_sandbox() {
        return;
    }
    let pages = std::fs::read_dir(project_file("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut commands = 0;
    for page in pages
        .chain([project_file("README.md")])
        .filter(|page| page.extension().is_some_and(|it| it == "md"))
    {
        let desk = Desk::new();
        std::process::Command::new("cp")
            .arg("-r")
            .arg(project_file("examples"))
            .arg(desk.path(""))
            .status()
            .unwrap();
        let text = std::fs::read_to_string(&page).unwrap();
        let blocks = text.split("```console").skip(1).map(|rest| rest.split_once("```").unwrap().0);
        for step in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
            let mut shell = std::process::Command::new("sh");
            let script =
                format!("difftester() {{ \"$DIFFTESTER\" \"$@\"; }}\nexec 2>&1\n{command}");
            shell
                .args(["-c", &script])
                .current_dir(desk.path(""))
                .env("DIFFTESTER", env!("CARGO_BIN_EXE_difftester"));
            let output = shell
                .env("DIFFTESTER_CACHE", desk.path(".cache"))
                .env_remove("COLUMNS")
                .output()
                .unwrap();
            let printed = String::from_utf8(output.stdout).unwrap();
            assert!(
                output.status.code() < Some(2) && fits(shown, &printed),
                "{}: {command}\nprints:\n{printed}",
                page.display()
            );
            commands += 1;
        }
    }
    assert!(commands > 10);
}

/// A line of `...` stands for any number of lines.
#[cfg(target_os = "linux")]
fn fits(shown: &str, printed: &str) -> bool {
    fn lines_fit(shown: &[&str], printed: &[&str]) -> bool {
        match shown.split_first() {
            None => printed.is_empty(),
            Some((&"...", rest)) => {
                (0..=printed.len()).any(|skipped| lines_fit(rest, &printed[skipped..]))
            }
            Some((line, rest)) => printed.first() == Some(line) && lines_fit(rest, &printed[1..]),
        }
    }
    let [shown, printed]: [Vec<&str>; 2] =
        [shown, printed].map(|text| text.trim_end().lines().collect());
    lines_fit(&shown, &printed)
}

/// An unknown key's error lists the known ones, so the manual is checked against the loader.
#[test]
fn every_key_of_assignment_toml_is_documented() {
    let manual = project_text("docs/assignment-toml.md") + &project_text("docs/style-rules.md");
    let tables = [
        "",
        "[limits]",
        "[compare]",
        "[[compare.line]]",
        "[[case]]",
        "[[rubric]]",
        "[rubric.requires]",
        "[[rubric.style]]",
        "[explore]",
        "[language.c]",
        "[detect]",
    ];
    for table in tables {
        let parent = if table.contains("rubric.") { "[[rubric]]" } else { "" };
        let ran = Desk::new()
            .lab(&format!("{parent}\n{table}\nzzz = 1"), &[])
            .run(&["show", "lab"])
            .exits(2);
        for key in ran.stderr.split_once("Known here: ").unwrap().1.trim().split(", ") {
            assert!(
                manual.contains(&format!("`{key}`")) || manual.contains(&format!("[{key}")),
                "{table} {key}"
            );
        }
    }
}
