//! Medians, and the rows of the table.

use std::time::{Duration, Instant};

pub fn timed(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

/// The two take turns, so that a change in the machine's speed falls on both.
pub fn medians(rounds: usize, sides: [&dyn Fn() -> Duration; 2]) -> [Duration; 2] {
    let (first, second) = (0..rounds).map(|_| (sides[0](), sides[1]())).unzip();
    [median(first), median(second)]
}

/// Returns the baseline's median.
pub fn compare(
    work: &str,
    baseline: &str,
    target: f64,
    rounds: usize,
    ours: impl Fn() -> Duration,
    theirs: impl Fn() -> Duration,
) -> Duration {
    let [ours, theirs] = medians(rounds, [&ours, &theirs]);
    row(work, ours, baseline, theirs, &format!("{target}×"));
    theirs
}

pub fn row(work: &str, ours: Duration, baseline: &str, theirs: Duration, target: &str) {
    println!(
        "| {work} | {ours:.1?} | {baseline} | {theirs:.1?} | {:.2}× | {target} |",
        ours.div_duration_f64(theirs)
    );
}
