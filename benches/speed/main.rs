//! Times difftester and a baseline in turn on the same work, and prints ratios of medians.
//! `cargo bench` runs every row; `cargo bench -- WORD` runs those whose name holds WORD.

mod languages;
mod review;
mod timing;
#[cfg(unix)]
mod web;
mod workbench;

use std::cell::Cell;
use std::fs;
use std::time::Duration;

use timing::{compare, row, timed};
use workbench::{Bench, LOOP, cores, example};

const GAME: &str = "toothpicks/prog1jdoe.cpp";

type Measure = fn(&Bench);

fn main() {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    println!(
        "| Work | difftester | Baseline | Its time | Ratio | Target |\n|---|--:|---|--:|--:|--:|"
    );
    let rows: &[(&str, Measure)] = &[
        ("executable", executable),
        ("python", python),
        ("edit", edit),
        ("class-python", languages::python),
        ("class-java", languages::java),
        ("class-c", languages::c),
        ("class-cpp", class),
        ("scale", scale),
        ("review", review::review),
        ("similar", similar),
        #[cfg(unix)]
        ("web", web::web),
        ("sandbox", sandbox),
        ("diff", diff),
    ];
    for (_, measure) in rows.iter().filter(|(name, _)| name.contains(&wanted)) {
        measure(&Bench::new());
    }
}

fn executable(bench: &Bench) {
    bench.cases_of("toothpicks");
    bench.shell(&format!("g++ '{}' -o program", example(GAME).display()));
    let check = || timed(|| bench.difftester("check -a toothpicks program"));
    compare("`check`, one executable", "a shell loop with `diff`", 0.6, 31, check, || {
        timed(|| bench.shell(&format!("program=./program; {LOOP}")))
    });
    compare("`check`, one executable", "starting the processes", 1.5, 31, check, || {
        timed(|| bench.only_start(&[bench.path("program")]))
    });
}

fn python(bench: &Bench) {
    bench.cases_of("rocketship");
    fs::copy(example("rocketship/rocketship.py"), bench.path("rocketship.py")).unwrap();
    let command = [bench.python().into(), bench.path("rocketship.py")];
    let check = || timed(|| bench.difftester("check -a rocketship rocketship.py"));
    compare("`check`, one Python file", "starting the processes", 1.15, 31, check, || {
        timed(|| bench.only_start(&command))
    });
}

fn edit(bench: &Bench) {
    let (source, round) = (fs::read_to_string(example(GAME)).unwrap(), Cell::new(0));
    let check = || {
        round.set(round.get() + 1);
        bench.write(
            "prog1jdoe.cpp",
            source.replace("J. Doe", &format!("Edit {}", round.get()))
                + &format!("// {}\n", round.get()),
        );
        timed(|| bench.difftester("check -a toothpicks prog1jdoe.cpp"))
    };
    // The header is made at the second check, and under --watch at the first.
    check();
    compare("`check` after an edit to C++", "`g++` alone", 0.6, 15, check, || {
        timed(|| bench.shell("g++ prog1jdoe.cpp -o program"))
    });
}

/// Six hands, each with four lists of includes, and a mistake in every third program.
fn class(bench: &Bench) {
    let hands = ["arrays", "functions", "getline", "printf", "six_ifs"]
        .map(|hand| format!("../tests/programs/toothpicks/{hand}.cpp"));
    let hands: Vec<String> = hands
        .iter()
        .map(String::as_str)
        .chain([GAME])
        .map(|name| fs::read_to_string(example(name)).unwrap())
        .collect();
    for student in 0..100 {
        let extra = ["", "#include <cstdlib>\n", "#include <cmath>\n", "#include <string>\n"]
            [student / 6 % 4];
        let source = hands[student % 6]
            .replacen("#include", "\0", 1)
            .replacen(">\n", &format!(">\n{extra}"), 1)
            .replace('\0', "#include");
        let source = source.replace("Author: ", &format!("Author: {student} "));
        let source =
            if student / 6 % 3 == 0 { source.replace("Nope, sorry", "Nope sorry") } else { source };
        bench.write(&format!("class/s{student}/prog1s{student}.cpp"), source);
    }
    bench.cases_of("toothpicks");
    bench.difftester("new lab --from toothpicks");
    bench.write("one.sh", format!("program=$1.exe; g++ \"$1\" -o \"$program\"; {LOOP}"));
    let baseline = || {
        timed(|| {
            bench.shell(&format!(
                "ls class/*/*.cpp | xargs -n 1 -P {} sh one.sh; rm class/*/*.exe",
                cores()
            ))
        })
    };
    let grade = || timed(|| bench.difftester("grade -a lab class --out out"));
    let from_nothing = || {
        bench.shell("rm -rf cache out");
        grade()
    };
    let theirs = compare(
        "`grade`, 100 C++ programs, empty cache, sandboxed",
        "`xargs -P`: `g++`, then that loop",
        0.5,
        5,
        from_nothing,
        baseline,
    );
    let added = ["ab\nca\nbc\n", "bc\ncb\nab\n", "bc\nab\nca\n"].map(|game| {
        bench.write(&format!("lab/added-{}.in", game.replace('\n', "")), game);
        grade()
    });
    row(
        "`grade` again after a case is added",
        timing::median(added.into()),
        "the same",
        theirs,
        "0.2×",
    );
}

/// The programs are quick, so that any part of difftester that grows too fast shows.
fn scale(bench: &Bench) {
    bench.shell_class(300);
    bench.shell_class(3000);
    let peak = Cell::new(0);
    let grade = |size: usize| {
        bench.shell("rm -rf cache out");
        timed(|| {
            peak.set(
                peak.get().max(bench.peak_memory(&format!("grade -a lab class-{size} --out out"))),
            )
        })
    };
    compare(
        "`grade`, 3,000 shell programs",
        "300 of them",
        11.0,
        1,
        || grade(3000),
        || timing::median(vec![grade(300), grade(300), grade(300)]),
    );
    println!("| Peak memory of that `grade` | {} MiB | | | | 256 MiB |", peak.get() / 1024);
}

/// Six hands, with a third of each program's calls changed.
fn similar(bench: &Bench) {
    let hands = ["original", "hand1", "hand2", "hand3", "hand4", "hand5"]
        .map(|it| fs::read_to_string(example(&format!("../tests/alike/java/{it}.java"))).unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    for (size, student) in
        [300, 3000].into_iter().flat_map(|size| (0..size).map(move |it| (size, it)))
    {
        let mut changed = |line: &str| match line.strip_suffix(");").filter(|_| random.u8(..3) == 0)
        {
            Some(call) => format!("{call} + {});\n", random.u16(..200)),
            None => format!("{line}\n"),
        };
        let text: String = hands[student % hands.len()].lines().map(&mut changed).collect();
        bench.write(&format!("class-{size}/s{student}.java"), text);
    }
    let command = |size: usize| format!("similar class-{size} --out out");
    let run = |size| timed(|| bench.difftester(&command(size)));
    compare("`similar`, 3,000 Java programs", "300 of them", 15.0, 5, || run(3000), || run(300));
    let peak = bench.peak_memory(&(command(3000) + " --top 0")) / 1024;
    println!("| Its peak memory, with `--top 0` | {peak} MiB | | | | 512 MiB |");
}

fn sandbox(bench: &Bench) {
    const CASES: u32 = 200;
    for number in 0..CASES {
        bench.write(&format!("lab/{number}.in"), "");
        bench.write(&format!("lab/{number}.out"), "");
    }
    bench.shell("echo 'int main(void) { return 0; }' | gcc -x c - -o program");
    let [inside, outside] = timing::medians(
        11,
        [&|| timed(|| bench.difftester("check -a lab -j 1 --sandbox program")), &|| {
            timed(|| bench.difftester("check -a lab -j 1 program"))
        }],
    );
    println!(
        "| What the sandbox adds to a run | {:.2?} | | | | 3 ms |",
        inside.saturating_sub(outside) / CASES
    );
}

fn diff(bench: &Bench) {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut slowest = Duration::ZERO;
    for line_length in [2, 60, 1 << 20] {
        let mut noise = || {
            (1..1 << 20)
                .map(|at| if at % line_length == 0 { '\n' } else { rng.alphanumeric() })
                .collect::<String>()
        };
        bench.write("lab/only.in", "");
        bench.write("lab/only.out", noise());
        bench.write("printed", noise());
        slowest = slowest.max(timed(|| bench.difftester("check -a lab -- cat printed")));
    }
    println!("| A diff of two unrelated 1 MiB outputs, at worst | {slowest:.0?} | | | | 1 s |");
}
