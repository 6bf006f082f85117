//! What is likely to be built, so that a slow preparation is made only if it will pay.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

#[derive(Clone, Copy)]
pub enum Workload {
    OneProgram,
    /// One program is about to be built again and again, with small changes.
    ManyEdits,
    /// Its size is known only later, once the download is read: see `expect_a_class_of`.
    Class,
}

static CLASS_SIZE: AtomicUsize = AtomicUsize::new(0);

pub fn expect_a_class_of(students: usize) {
    CLASS_SIZE.store(students, Relaxed);
}

/// 0 if no class is being graded.
fn class_size() -> usize {
    CLASS_SIZE.load(Relaxed)
}

/// Counts one more build that could use each of `things`. For each, gives how many of the students
/// still to come are likely to, if each has one such build.
pub fn count_and_forecast(things: &[String]) -> Vec<usize> {
    static SEEN: Mutex<(usize, BTreeMap<String, usize>)> = Mutex::new((0, BTreeMap::new()));
    let (programs, askers) = &mut *SEEN.lock().unwrap_or_else(|it| it.into_inner());
    *programs += 1;
    let likely = |thing: &String| {
        let count = askers.entry(thing.clone()).or_default();
        *count += 1;
        to_come(*count, *programs, class_size())
    };
    things.iter().map(likely).collect()
}

/// The one that asks now is left out of the rate, since it is why we look.
fn to_come(askers: usize, programs: usize, class_size: usize) -> usize {
    (askers - 1) * class_size.saturating_sub(programs) / (programs - 1).max(1)
}

#[cfg(test)]
mod tests {
    use super::to_come;

    #[test]
    fn the_rest_of_a_class_is_expected_to_ask_as_often_as_those_before() {
        assert_eq!(to_come(1, 1, 300), 0);
        assert_eq!(to_come(2, 2, 100), 98);
        assert_eq!(to_come(3, 11, 111), 20);
        assert_eq!(to_come(90, 120, 100), 0);
    }
}
