//! Small helpers that every stage may use. None touches a process, a file or a clock.

pub mod digest;
pub mod error;
pub mod files;
pub mod one_or_several;
pub mod parallel;
pub mod pattern;
pub mod points;
pub mod text;

/// Property tests try the same inputs on every run.
#[cfg(test)]
pub fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(141),
        failure_persistence: None,
        ..Default::default()
    }
}
