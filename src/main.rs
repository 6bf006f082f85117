mod digest;
mod error;
mod files;
mod parallel;
mod pattern;
mod points;
mod process;
mod submission;
mod text;
fn main() {}
mod compare;
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(141),
        failure_persistence: None,
        ..Default::default()
    }
}
