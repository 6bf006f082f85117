//! An autograder and diff tester for first programming courses. See `docs/architecture.md`.

mod assignment;
mod authoring;
mod class;
mod cli;
mod compare;
mod console;
mod digest;
mod error;
mod evaluate;
mod explore;
mod files;
mod parallel;
mod pattern;
mod points;
mod process;
#[path = "../reference/mod.rs"]
mod reference;
mod report;
mod rubric;
mod style;
mod submission;
mod text;

fn main() -> std::process::ExitCode {
    let exit = cli::main();
    process::clean_up();
    exit.into()
}

/// Property tests try the same inputs on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(141),
        failure_persistence: None,
        ..Default::default()
    }
}
