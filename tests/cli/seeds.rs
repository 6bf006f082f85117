//! Random numbers under `seed`. Each program rolls eight dice.

use crate::support::{Desk, edited, needs};

/// `same` makes the same calls under another seed, `wrong` misuses them, and `other` makes others.
fn holds(file: &str, reference: &str, [same, wrong, other]: [(&str, &str); 3]) -> Desk {
    let desk = Desk::new();
    desk.write("lab/assignment.toml", format!("seed = 7\nreference = '{file}'"))
        .write("lab/a.in", "");
    desk.write(&format!("lab/{file}"), reference)
        .run(&["export", "student", "lab", "--out", "lab.zip"])
        .exits(0);
    for (edit, answer) in [(same, "right"), (wrong, "wrong"), (other, "unsure")] {
        let report =
            desk.write(file, edited(reference, &[edit])).check_contained(&["-a", "lab.zip", file]);
        assert_eq!(report.case("a")["answer"], answer, "{edit:?} {report:?}");
    }
    desk
}

/// What the program prints with no help of ours.
fn plainly(desk: &Desk, file: &str, source: &str) {
    let expected = desk.run(&["show", "lab", "--case", "a"]).exits(0).stdout;
    desk.write("plain/assignment.toml", format!("reference = '{file}'"))
        .write(&format!("plain/{file}"), source);
    let printed = desk.run(&["run", "plain"]).exits(0).stdout;
    assert!(printed.trim().len() >= 8 && expected.contains(printed.trim()), "{printed} {expected}");
}

#[test]
fn python() {
    needs!("python3");
    let source = "import random\npass\nprint(*(random.randint(1, 6) + 0 for _ in range(8)))";
    let desk = holds(
        "d.py",
        source,
        [
            ("pass", "random = random.SystemRandom()"),
            ("+ 0", "- 1"),
            ("randint(1, 6)", "choice([6, 5, 4, 3, 2, 1])"),
        ],
    );
    assert_eq!(
        desk.submit("d.py", &source.replace("+ 0", "+ (random.seed(1) or 0)")).case("a")["answer"],
        "unsure"
    );
    plainly(&desk, "d.py", &source.replace("pass", "random.seed(7)"));
}

#[test]
fn c() {
    needs!("gcc");
    let source = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n\
        int main() { srand(time(0)); for (int i = 0; i < 8; i++) printf(\"%d \", rand() % 6 + 1); }";
    let desk = holds(
        "d.c",
        source,
        [("time(0)", "1234"), ("6 + 1", "6"), ("rand() % 6", "rand() / (RAND_MAX / 6 + 1)")],
    );
    let in_pairs = "i++, i++) printf(\"%d %d \", rand() % 6 + 1, ";
    for edit in
        [("i++) printf", "i++, srand(time(0))) printf"), ("i++) printf(\"%d \", ", in_pairs)]
    {
        assert_ne!(desk.submit("d.c", &edited(source, &[edit])).case("a")["answer"], "wrong");
    }
    assert!(!desk.submit("d.c", &source.replace("i++)", "i++, srand(time(0)))")).passed());
    if cfg!(all(target_os = "linux", target_env = "gnu")) {
        plainly(&desk, "d.c", &source.replace("time(0)", "7"));
    }
}

#[test]
fn cpp() {
    needs!("g++");
    let source = "#include <ctime>\n#include <iostream>\n#include <random>\nint main() { std::random_device device; std::mt19937 engine(device());\n\
        for (int i = 0; i < 8; i++) std::cout << std::uniform_int_distribution<>(1, 6)(engine) << ' '; }";
    let edits = [
        ("mt19937 engine(device())", "default_random_engine engine(time(0))"),
        ("(engine)", "(engine) - 1"),
        ("std::uniform_int_distribution<>(1, 6)(engine)", "engine() % 6 + 1"),
    ];
    plainly(&holds("d.cpp", source, edits), "d.cpp", &source.replace("device())", "7)"));
}

#[test]
fn java() {
    needs!("javac");
    let source = "import java.util.Random;\npublic class D { public static void main(String[] a) { Random r = new Random();\n\
        for (int i = 0; i < 8; i++) System.out.print(r.nextInt(6) + 1 + \" \"); } }";
    let edits = [
        ("new Random()", "new java.util.Random(System.nanoTime())"),
        ("+ 1 ", ""),
        ("r.nextInt(6)", "(int) (Math.random() * 6)"),
    ];
    plainly(&holds("D.java", source, edits), "D.java", &source.replace("Random()", "Random(7)"));
}

/// `source` seeds itself where it has `SEED`. Under a `seed` it has to print what it prints by itself.
#[track_caller]
fn gives_the_librarys_numbers(file: &str, source: &str, seed: u32) {
    let desk = Desk::new();
    desk.write("plain/assignment.toml", format!("reference = '{file}'"));
    desk.write(&format!("plain/{file}"), source.replace("SEED", &seed.to_string()));
    let printed = desk.run(&["run", "plain"]).exits(0).stdout;
    let report = desk
        .lab(&format!("seed = {seed}"), &[("a", "", &printed)])
        .submit(file, &source.replace("SEED", "99"));
    assert!(printed.len() > 8 && report.passed(), "{printed} {report:?}");
}

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn each_of_glibcs_generators_gives_its_own_numbers_for_any_seed() {
    needs!("gcc");
    for (seeding, drawing) in [
        ("srand(SEED)", "rand()"),
        ("srand(SEED)", "random()"),
        ("srand48(SEED)", "drand48(); sum += lrand48()"),
        ("srand48(SEED)", "mrand48()"),
    ] {
        let source = format!(
            "#include <stdio.h>\n#include <stdlib.h>\n\
            int main() {{ {seeding}; for (int i = 0; i < 5; i++) {{ double sum = {drawing}; printf(\"%f \", sum); }} }}"
        );
        for seed in [0, 7, (1 << 31) - 1, 3_000_000_000] {
            gives_the_librarys_numbers("d.c", &source, seed);
        }
    }
}

#[test]
fn each_of_javas_ways_to_draw_gives_the_numbers_of_random() {
    needs!("javac");
    let source = "import java.util.Random;\nclass D { public static void main(String[] a) { Random r = new Random(SEEDL);\n\
        for (int i = 0; i < 9; i++) System.out.println(r.nextInt(0, 2) + \" \" + r.nextInt(1, 7) + \" \" + r.nextGaussian() + \" \" + r.nextLong()); } }";
    gives_the_librarys_numbers("D.java", source, 3_000_000_000);

    // The first of `new Random(7).nextDouble()`, by the algorithm in its documentation.
    let imports = "import static java.lang.Math.*;\nclass D { public static void main(String[] a) { System.out.printf(\"%.4f\", random()); } }";
    assert!(Desk::new().lab("seed = 7", &[("a", "", "0.7307")]).submit("D.java", imports).passed());
}

#[test]
fn a_device_that_is_drawn_from_directly_gives_the_engines_numbers() {
    needs!("g++");
    // The standard fixes the 10,000th number of `mt19937` for the seed 5489.
    let source = "#include <iostream>\n#include <random>\n\
        int main() { std::random_device device; for (int i = 1; i < 10000; i++) device(); std::cout << device(); }";
    assert!(
        Desk::new().lab("seed = 5489", &[("a", "", "4123659995")]).submit("d.cpp", source).passed()
    );
}

#[test]
fn a_program_that_cannot_be_built_with_the_seed_needs_a_person() {
    needs!("javac");
    let source = "class D { public static void main(String[] a) throws Exception {\n\
        System.out.print(java.security.SecureRandom.getInstance(\"SHA1PRNG\").nextLong()); } }";
    let report = Desk::new().lab("seed = 7", &[("a", "", "4")]).submit("D.java", source);
    assert!(
        report.list("rubric")[0]["doubt"].as_str().unwrap().contains("could not be made to repeat")
    );
}
