use proptest::prelude::*;

use super::*;
use crate::common::seeded;
use crate::shared::project_text;

const SETS: [(&str, &str); 4] = [("c", "c"), ("cpp", "cpp"), ("python", "py"), ("java", "java")];

fn program(file: &str, text: &str) -> Program {
    let (id, texts) = (file.split('.').next().unwrap(), vec![(file.into(), text.into())]);
    let authors = vec![Author { id: id.into(), name: id.into() }];
    Program { authors, team: None, origin: None, texts, mistakes: Vec::new() }
}

fn sample((folder, extension): (&str, &str), name: &str) -> Program {
    let file = format!("{name}.{extension}");
    program(&file, &project_text(&format!("tests/alike/{folder}/{file}")))
}

/// The original, five independent programs, and these copies.
fn class(set: (&str, &str), copies: &[usize]) -> Vec<Program> {
    let names = ["original".into()].into_iter().chain((1..=5).map(|it| format!("hand{it}")));
    let names = names.chain(copies.iter().map(|it| format!("copy{it}")));
    names.map(|name: String| sample(set, &name)).collect()
}

fn compared(programs: Vec<Program>) -> Comparison {
    Comparison::of(programs, &Given::default(), || ())
}

fn named(comparison: &Comparison, pairs: &[Pair]) -> Vec<[String; 2]> {
    pairs.iter().map(|pair| pair.sides().map(|it| comparison.programs[it].title())).collect()
}

fn plain(file: &str, text: &str) -> Vec<u64> {
    let reading = Reading::of(&program(file, text), &Given::default()).unwrap();
    reading.statements.iter().map(|it| it.hash).collect()
}

#[test]
fn each_step_of_disguise_leaves_the_copy_as_the_only_pair_listed() {
    for (set, step) in SETS.into_iter().flat_map(|set| (1..=5).map(move |step| (set, step))) {
        let comparison = compared(class(set, &[step]));
        let expected = [["original".to_owned(), format!("copy{step}")]];
        assert_eq!(named(&comparison, &comparison.close_pairs()), expected, "{set:?}");
        assert_eq!(named(&comparison, &comparison.all_pairs()[..1]), expected, "{set:?}");
    }
}

#[test]
fn all_copies_of_one_program_rank_above_all_independent_pairs_and_form_one_ring() {
    for set in SETS {
        let comparison = compared(class(set, &[1, 2, 3, 4, 5]));
        let ranked = named(&comparison, &comparison.all_pairs());
        assert!(ranked[..15].iter().flatten().all(|it| !it.starts_with("hand")), "{ranked:?}");
        let rings = comparison.rings(&comparison.close_pairs());
        assert_eq!(
            Vec::from_iter(rings.iter().map(|it| &it.places)),
            [&[0, 6, 7, 8, 9, 10].into()]
        );
        assert_eq!(rings[0].links.len(), 5);
    }
}

#[test]
fn independent_programs_list_nobody_even_two_at_a_time() {
    for set in SETS {
        assert!(compared(class(set, &[])).close_pairs().is_empty(), "{set:?}");
        for (a, b) in (1..=5).flat_map(|a| (1..a).map(move |b| (a, b))) {
            let two = [a, b].map(|it| sample(set, &format!("hand{it}")));
            assert!(compared(two.into()).close_pairs().is_empty(), "{set:?} {a} {b}");
        }
    }
}

#[test]
fn a_short_program_needs_a_higher_score_and_the_shortest_has_none() {
    let comparison = compared(class(SETS[0], &[]));
    let bar = |statements| comparison.spreads().next().unwrap().bar_for(statements);
    let expected = [None, Some(0.95), Some(0.725), Some(0.5), Some(0.5)];
    assert_eq!([14, 15, 25, 35, 500].map(bar), expected.map(|it| it.map(Score::of)));
}

#[test]
fn names_comments_and_layout_count_for_nothing() {
    for set in SETS {
        assert_eq!(compared(class(set, &[2])).all_pairs()[0].score, Score::of(1.0), "{set:?}");
    }
}

#[test]
fn a_misspelling_is_shown_only_while_nobody_else_has_it() {
    let shows_it = |programs| {
        let comparison = compared(programs);
        let rings = comparison.rings(&comparison.close_pairs());
        let evidence = rings[0].links[0].1.as_ref().unwrap();
        assert!(!evidence.passages.is_empty());
        evidence.quirks.iter().any(|it| it.text.contains("recieve"))
    };
    assert!(SETS.into_iter().all(|set| shows_it(class(set, &[5]))));
    let mut programs = class(SETS[2], &[5]);
    programs[1].texts[0].1 += "\n# recieve\n";
    assert!(!shows_it(programs));
}

#[test]
fn the_ways_to_write_one_loop_or_condition_have_one_plain_form() {
    let in_c = |body: &str| plain("a.c", &format!("int f(int n) {{ {body} }}"));
    assert_eq!(
        in_c("for (int i = 0; i < n * 2; i++) { if (i == 3) puts(\"a\"); }"),
        in_c("int k = 0; while (2 * n > k) { if (!(3 != k)) { puts(\"a\"); } k = k + 1; }")
    );
    assert_ne!(in_c("puts(\"a\");"), in_c("puts(\"b\");"));
    assert_ne!(in_c("return abs(n);"), in_c("return sqrt(n);"));
    assert_eq!(
        plain("a.py", "n = 3\nfor i in range(n, 0, -1):\n    print(f'{i}', end='')\n"),
        plain("a.py", "end = 3\nk = end\nwhile k > 0:\n  print(f\"{k}\", end=\"\")\n  k -= 1\n")
    );
    let in_java =
        |name: &str| format!("class A {{ int f(String s) {{ int {name} = s.length(); }} }}");
    assert_eq!(plain("A.java", &in_java("length")), plain("A.java", &in_java("size")));
}

#[test]
fn a_copy_that_does_not_compile_is_found() {
    let mut programs = class(SETS[0], &[2]);
    programs[6].texts[0].1 = programs[6].texts[0].1.replacen(");", ")", 2);
    let comparison = compared(programs);
    assert_eq!(named(&comparison, &comparison.close_pairs()), [["original", "copy2"]]);
}

#[test]
fn code_that_everyone_was_handed_lists_nobody() {
    let starter = project_text("tests/alike/python/original.py");
    let with_ending = |(number, ending): (usize, &str)| {
        program(&format!("s{number}.py"), &format!("{starter}\n{ending}\n"))
    };
    let endings = ["print(1)", "print(1)", "x = 2", "y = [3]", "pass", "z = 'a'", "exit()"];
    let class = || Vec::from_iter(endings.into_iter().enumerate().map(with_ending));
    assert!(compared(class()).close_pairs().is_empty());

    // Two of many who kept it: only the assignment can tell that it was provided.
    let two =
        || class().into_iter().skip(2).take(2).chain(self::class(SETS[2], &[]).into_iter().skip(1));
    assert_eq!(compared(two().collect()).close_pairs().len(), 1);
    let given = Given::new([].into_iter(), vec![("starter.py".into(), starter.clone())]);
    assert!(Comparison::of(two().collect(), &given, || ()).close_pairs().is_empty());
}

/// The programs, each after a starter that is longer than any of them.
fn after_a_starter(mut programs: Vec<Program>) -> Vec<Program> {
    let function = |number: usize| {
        format!(
            "def step{number}(rows):\n    if len(rows) > {number}0:\n        print('step {number}', rows[{number}1])\n    return rows[{number}2:]\n"
        )
    };
    let starter: String = (1..60).map(function).collect();
    programs.iter_mut().for_each(|program| program.texts[0].1.insert_str(0, &starter));
    programs
}

#[test]
fn in_a_small_class_a_starter_lists_nobody_and_hides_no_copy() {
    let python = |names: &[&str]| Vec::from_iter(names.iter().map(|name| sample(SETS[2], name)));
    let honest = ["original", "hand1", "hand2", "hand3", "hand4", "hand5"];
    for size in 3..=6 {
        let everyone = after_a_starter(python(&honest[..size]));
        assert!(compared(everyone).close_pairs().is_empty(), "{size}");

        let mut all_but_one = after_a_starter(python(&honest[..size - 1]));
        all_but_one.push(sample(SETS[2], honest[size - 1]));
        assert!(size == 3 || compared(all_but_one).close_pairs().is_empty(), "{size}");

        for copy in ["copy1", "copy3", "copy5"] {
            let class = after_a_starter(python(&[&honest[..size - 1], &[copy]].concat()));
            let comparison = compared(class);
            assert_eq!(
                named(&comparison, &comparison.close_pairs()),
                [["original", copy]],
                "{size}"
            );
        }
    }
}

#[test]
fn copies_are_listed_even_where_they_are_most_of_a_small_class() {
    let classes: [(&[&str], usize); 7] = [
        (&["original", "copy3"], 2),
        (&["original", "copy5", "hand1"], 2),
        (&["original", "copy5", "hand1", "hand2"], 2),
        (&["original", "copy2", "copy3"], 3),
        (&["original", "copy1", "copy3", "hand1"], 3),
        (&["original", "copy4", "copy5", "hand1"], 3),
        (&["original", "copy1", "copy2", "copy3", "hand1", "hand2"], 4),
    ];
    for set in SETS {
        for (names, copies) in classes {
            let comparison = compared(names.iter().map(|name| sample(set, name)).collect());
            let listed = comparison.close_pairs().into_iter().flat_map(Pair::sides);
            assert_eq!(BTreeSet::from_iter(listed), (0..copies).collect(), "{set:?} {names:?}");
        }
    }
}

#[test]
fn demanded_text_is_no_evidence_and_a_misspelling_of_it_is() {
    let given = Given::new(["Enter the number of rows: 3\n".to_owned()].into_iter(), Vec::new());
    assert!(given.demands("\\nEnter the NUMBER of rows: %5.2lf{}"));
    assert!(!given.demands("Enter the nubmer of rows: ") && !given.demands("***"));
}

#[test]
fn code_nested_too_deep_for_recursion_is_read() {
    let text = format!("x = {}1{}\n", "[".repeat(20_000), "]".repeat(20_000));
    let twins = ["a.py", "b.py"].map(|it| program(it, &text));
    assert_eq!(compared(twins.into()).all_pairs()[0].score, Score::of(1.0));
}

proptest! {
    #![proptest_config(seeded())]

    /// Against the manual's formula, worked out pair by pair.
    #[test]
    fn a_score_is_the_shared_weight_over_the_mean_weight(
        sets in prop::collection::vec(prop::collection::btree_set(0..12u64, 1..12), 2..9)
    ) {
        let features = Vec::from_iter(sets.iter().map(|it| Vec::from_iter(it.iter().copied())));
        let scores = Scores::of(&Vec::from_iter(features.iter().map(|program| &program[..])), usize::MAX, |_, _| true);
        let weight = |feature: &u64| {
            let holders = sets.iter().filter(|it| it.contains(feature)).count().max(2);
            (100.0 * ((sets.len() + 1) as f64 / holders as f64).ln()).round()
        };
        prop_assert_eq!(scores.all().count(), sets.len() * (sets.len() - 1) / 2);
        for ([a, b], score) in scores.all() {
            let shared: f64 = sets[a].intersection(&sets[b]).map(weight).sum();
            let [a, b] = [a, b].map(|it| sets[it].iter().map(weight).sum::<f64>());
            prop_assert!((score.fraction() - shared / (a * b).sqrt()).abs() < 0.0001);
        }
    }

    #[test]
    fn any_text_is_read_without_a_panic(
        text in r"(for |while |range|if |int |[a-c]|[-+=<(){}:;,.'\x22#/*\n ]|é){0,60}",
        set in 0..4usize,
    ) {
        let twins = ["a", "b"].map(|it| program(&format!("{it}.{}", SETS[set].1), &text));
        let comparison = compared(twins.into());
        let pairs = comparison.all_pairs();
        prop_assert!(pairs.iter().all(|it| it.score == Score::of(1.0)));
        prop_assert_eq!(comparison.rings(&pairs).len() * 2 + comparison.left_out.len(), 2);
    }
}
