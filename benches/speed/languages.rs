//! A cold, sandboxed class in each language, against the build and a `diff` loop.

use std::fs;

use crate::timing::{compare, timed};
use crate::workbench::{Bench, cores, example};

const CASES: usize = 20;
/// A typo in a prompt, a wrong bound, and a wrong format.
const MISTAKES: [(&str, &str); 3] = [("How many", "How mnay"), (">= 50", "> 60"), (".2f", ".1f")];

pub fn python(bench: &Bench) {
    class(bench, "Python", "marks.py", 100, [":", &format!("{} marks.py", bench.python())], 0.4, 5);
}

pub fn java(bench: &Bench) {
    class(
        bench,
        "Java",
        "Marks.java",
        30,
        ["javac -d made Marks.java", "java -cp made Marks"],
        0.6,
        3,
    );
}

pub fn c(bench: &Bench) {
    class(bench, "C", "marks.c", 100, ["gcc marks.c -o made", "./made"], 0.75, 15);
}

/// Every third program has a mistake, and no two files are the same.
fn class(
    bench: &Bench,
    language: &str,
    file: &str,
    size: usize,
    [build, run]: [&str; 2],
    target: f64,
    rounds: usize,
) {
    let source = fs::read_to_string(example(&format!("../benches/speed/marks/{file}"))).unwrap();
    for student in 0..size {
        let (right, wrong) = if student % 3 == 0 { MISTAKES[student / 3 % 3] } else { ("", "") };
        let own = source.replace("total", &format!("total{student}")).replace(right, wrong);
        bench.write(&format!("class/s{student}/{file}"), own);
    }
    bench.write(file, source);
    bench.difftester(&format!("new lab --reference {file}"));
    bench.shell(&format!("find lab -name '*.in' -delete -o -name '*.out' -delete; {build}"));
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..CASES {
        let marks: String = (0..=case % 5).map(|_| format!("{}\n", random.u8(30..=100))).collect();
        bench.write(&format!("lab/{case}.in"), format!("{}\n{marks}", case % 5 + 1));
        bench.shell(&format!("{run} < lab/{case}.in > lab/{case}.out"));
    }
    let each = format!(r#"{run} < "$case" | diff - "${{case%.in}}.out" || :"#);
    bench.write(
        "one.sh",
        format!("cd \"$1\"; {build}; for case in ../../lab/*.in; do {each}; done"),
    );
    let baseline = || {
        let time =
            timed(|| bench.shell(&format!("ls -d class/* | xargs -n 1 -P {} sh one.sh", cores())));
        bench.shell("rm -rf class/*/made");
        time
    };
    let grade = || {
        bench.shell("rm -rf cache out");
        timed(|| bench.difftester("grade -a lab class --out out"))
    };
    let work = format!("`grade`, {size} {language} programs");
    compare(&work, "`xargs -P`: the build, then that loop", target, rounds, grade, baseline);
}
