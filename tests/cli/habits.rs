//! The habits of a good command line.

use std::process::Stdio;

use crate::support::{Desk, Ran};

#[test]
fn every_command_that_takes_arguments_has_examples_in_its_help() {
    for command in
        ["check", "compare", "show", "run", "grade", "new", "record", "validate", "export"]
    {
        Desk::new()
            .run(&[command, "--help"])
            .exits(0)
            .says(&format!("Examples:\n  difftester {command} "));
    }
}

#[test]
fn a_mistyped_name_gets_a_suggestion() {
    let desk = Desk::new();
    desk.run(&["chek"]).exits(2).says("'check'");
    desk.run(&["show", "rokcetship"]).exits(2).says("did you mean `rocketship`?");
    desk.run(&["show", "tables", "--case", "row-zero"]).exits(2).says("did you mean `rows-zero`?");
}

#[test]
fn list_and_show_describe_the_built_in_assignments() {
    let desk = Desk::new();
    desk.run(&["list"]).exits(0).says("toothpicks-solver").says("tables").says("rocketship");
    desk.run(&["show", "toothpicks"])
        .says("letters: «ab»")
        .says("Blank lines are ignored")
        .says("equal-stacks")
        .says("Rubric: 95 points");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::new();
    desk.write("size", "5000\n");
    let mut command = desk.process(&["run", "rocketship"]);
    let mut child = command
        .stdin(std::fs::File::open(desk.path("size")).unwrap())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    assert_eq!(Ran::from(child.wait_with_output().unwrap()).exits(0).stderr, "");
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Desk::new().run(&["completions", shell]).exits(0).says("gradebook");
    }
}

#[test]
fn doctor_says_how_to_get_what_is_missing() {
    let desk = Desk::new();
    Ran::from(desk.command(&["doctor"]).env("PATH", desk.path("")).output().unwrap())
        .exits(0)
        .says("`javac` was not found: install a JDK")
        .says("Sandbox");
}

#[cfg(not(target_os = "linux"))]
#[test]
fn without_linux_the_sandbox_is_refused_and_not_skipped() {
    Desk::new()
        .run(&["check", "-a", "tables", "--sandbox", "--", &crate::support::actor()])
        .exits(2)
        .says("needs Linux");
}
