//! The judge, on made-up observations. No program is run.

use proptest::prelude::*;

use super::*;
use crate::common::files::Files;
use crate::common::points::Points;
use crate::load::assignment::{
    Folder, {self},
};
use crate::model::assignment::Case;
use crate::model::checker::{CheckerFailed, Fault};
use crate::model::evaluation::{Act, HintKind, Row};
use crate::model::observation::{Crash, End, Limit, Reads};
use crate::report::html;

/// An assignment with its cases: each is a name, its input and its expected output.
pub struct Lab {
    pub assignment: Assignment,
    pub cases: Vec<PreparedCase>,
    /// What its checker answers.
    checker_json: &'static str,
    watched: Option<Observation>,
}

impl Programs for Lab {
    fn check(&self, _: &Request) -> Result<Response> {
        Ok(serde_json::from_str(self.checker_json).unwrap())
    }

    fn watch_submission(&self, _: &PreparedCase, _: Limits) -> Option<Observation> {
        self.watched.clone()
    }
}

impl Lab {
    pub fn new(config: &str, cases: &[(&str, &str, &str)]) -> Self {
        let mut files = Files::from([("assignment.toml".into(), config.into())]);
        for &(name, input, output) in cases {
            files.insert(format!("{name}.in"), input.into());
            files.insert(format!("{name}.out"), output.into());
        }
        let (assignment, _) = assignment::load(&mut Folder::in_memory("lab", files)).unwrap();
        let prepare = |case: &Case| {
            assignment.prepare(case, case.expected.clone(), case.stored.clone(), None)
        };
        let cases = assignment.cases.iter().map(prepare).collect();
        Self { assignment, cases, checker_json: "{}", watched: None }
    }

    /// Doubles 1, 2 and 3.
    pub fn doubling(config: &str) -> Self {
        let cases = [
            ("a", "1\n", "N? Twice 2\n"),
            ("b", "2\n", "N? Twice 4\n"),
            ("c", "3\n", "N? Twice 6\n"),
        ];
        Self::new(&format!("prompts = ['N? ']\n{config}"), &cases)
    }

    pub fn judge(&self) -> Judge<'_> {
        Judge { assignment: &self.assignment, cases: &self.cases, programs: self, style: true }
    }

    pub fn seeing(&self, runs: impl IntoIterator<Item = Observation>) -> Result<Evaluation> {
        self.judge().evaluate(Observations::of_runs(runs), None)
    }

    pub fn printing(&self, outputs: &[&str]) -> Evaluation {
        self.seeing(outputs.iter().map(|text| Observation::of_output(text))).unwrap()
    }
}

const RIGHT: [&str; 3] = ["N? Twice 2\n", "N? Twice 4\n", "N? Twice 6\n"];

fn kinds(case: &CaseResult) -> Vec<String> {
    case.hints.iter().map(|hint| hint.kind.to_string()).collect()
}

fn earned(evaluation: &Evaluation) -> Vec<String> {
    evaluation.scorecard.lines.iter().map(|line| line.earned.unwrap().to_string()).collect()
}

#[test]
fn how_a_run_ends_decides_before_what_it_printed() {
    let traceback = "Traceback (most recent call last):\n  File \"a.py\", line 2\n";
    let endings = [
        (End::Exited(0), String::new(), Verdict::Pass),
        (End::Exited(3), "a warning".into(), Verdict::Pass),
        (End::Exited(1), format!("{traceback}ValueError: x"), Verdict::Crash),
        (End::Exited(1), format!("{traceback}MemoryError"), Verdict::MemoryLimit),
        (End::Crashed(Crash::Aborted), String::new(), Verdict::Crash),
        (End::Stopped(Limit::Cpu), String::new(), Verdict::Timeout),
        (End::Stopped(Limit::Tasks), String::new(), Verdict::MemoryLimit),
        (End::Stopped(Limit::Disk), String::new(), Verdict::OutputLimit),
    ];
    for (end, stderr, verdict) in endings {
        let run = Observation { end, stderr: stderr.into(), ..Observation::of_output(RIGHT[0]) };
        assert_eq!(Lab::doubling("").seeing([run]).unwrap().cases[0].verdict, verdict, "{end:?}");
    }
}

#[test]
fn a_case_with_no_observation_was_not_run_and_earns_nothing() {
    let evaluation = Lab::doubling("").printing(&RIGHT[..2]);
    assert_eq!(
        (evaluation.cases[2].verdict, earned(&evaluation)),
        (Verdict::NotRun, vec!["66.66".into()])
    );
}

#[test]
fn a_program_that_does_not_build_keeps_its_style_points() {
    let lab = Lab::doubling(
        "[[rubric]]\nid = 'runs'\npoints = 8\n[[rubric]]\nid = 'style'\npoints = 2\nstyle = [{ rule = 'no-break', penalty = 1 }]",
    );
    let source = Source::of_one_file(
        lab.assignment.languages.of("a.c").unwrap(),
        "a.c",
        "int main() { for (;;) break; x(); }".into(),
    );
    let evaluation = lab
        .judge()
        .evaluate(
            Observations { build_error: Some("no x".into()), ..Observations::default() },
            Some(&source),
        )
        .unwrap();
    assert_eq!(earned(&evaluation), ["0", "1"]);
    assert!(evaluation.cases.iter().all(|case| case.verdict == Verdict::BuildError));
}

#[test]
fn a_line_is_all_or_nothing_unless_its_cases_share_it_and_may_wait_for_another() {
    let lab = Lab::doubling(
        "[[rubric]]\nid = 'all'\npoints = 3\n[[rubric]]\nid = 'each'\npoints = 3\nper_case = true\n\
         [[rubric]]\nid = 'first'\npoints = 1\ncases = ['a']\nrequires = { lines = ['each'], at_least = 2 }",
    );
    assert_eq!(earned(&lab.printing(&[RIGHT[0], RIGHT[1], ""])), ["0", "2", "1"]);
    assert_eq!(earned(&lab.printing(&[RIGHT[0], "", ""])), ["0", "1", "0"]);
}

#[test]
fn what_is_printed_after_the_input_has_run_out_is_neither_charged_nor_blamed() {
    let lab =
        Lab::doubling("[[rubric]]\nid = 'twice'\npoints = 1\ncompare = { only = ['Twice{any}'] }");
    let outputs = RIGHT.map(|right| format!("{right}N? Twice 0\n"));
    let evaluation = lab.printing(&outputs.each_ref().map(String::as_str));
    assert_eq!(earned(&evaluation), ["1"]);
    assert_eq!(kinds(&evaluation.cases[0]), ["needs-more-input"]);
}

#[test]
fn a_watched_run_explains_only_if_it_printed_the_same() {
    let mut lab = Lab::new("", &[("a", "1\n2\n", "Sum\n3\n")]);
    for (watched, first_hint) in [("Sum\n", "unread-input"), ("Other\n", "missing-lines")] {
        let reads = Some(Reads { lines: vec![0], past_the_end: None });
        lab.watched = Some(Observation { reads, ..Observation::of_output(watched) });
        assert_eq!(kinds(&lab.printing(&["Sum\n"]).cases[0])[0], first_hint);
    }
}

#[test]
fn a_checker_decides_a_case_that_ended_well_and_no_other() {
    let mut lab = Lab::doubling("");
    lab.checker_json = r#"{"cases": [{"name": "a", "passed": true}, {"name": "b", "passed": true},
        {"name": "c", "passed": false, "hints": [{"kind": "luck", "message": "By luck."}]}]}"#;
    let crash = Observation { end: End::Crashed(Crash::Aborted), ..Observation::default() };
    let evaluation =
        lab.seeing([Observation::default(), crash, Observation::of_output(RIGHT[2])]).unwrap();
    let verdicts: Vec<Verdict> = evaluation.cases.iter().map(|case| case.verdict).collect();
    assert_eq!(verdicts, [Verdict::Pass, Verdict::Crash, Verdict::WrongOutput]);
    assert_eq!(kinds(&evaluation.cases[2]), ["luck"]);
}

#[test]
fn a_checker_that_gives_too_much_is_an_error_and_no_grade() {
    let mut lab =
        Lab::doubling("checker = 'check.py'\n[[rubric]]\nid = 'x'\npoints = 1\nchecker = true");
    lab.checker_json = r#"{"rubric": [{"id": "x", "earned": 2}]}"#;
    let error = lab.seeing([]).unwrap_err();
    assert!(matches!(error.downcast(), Some(CheckerFailed(Fault::PointsOutOfRange { .. }))));
}

#[test]
fn a_paragraph_on_one_line_is_wrapped_differently_and_an_extra_line_is_extra() {
    let lab = Lab::new(
        "",
        &[("a", "", "The goal is to get an equal\nnumber in each stack.\n\nA B C\nGo on\n")],
    );
    let wrapped =
        lab.printing(&["The goal is to get an equal number in each stack.\nA  B  C\nGo on\n"]);
    assert!(wrapped.cases[0].hints[0].message.contains("wrapped differently"));
    let greeted = lab
        .printing(&["Hi!\nThe goal is to get an equal\nnumber in each stack.\n\nA B C\nGo on\n"]);
    assert_eq!(kinds(&greeted.cases[0]), ["extra-lines"]);
}

#[test]
fn a_line_that_a_pattern_passes_over_is_not_called_missing() {
    let lab = Lab::new("compare = { only = ['Total: {number}'] }", &[("a", "", "Hi\nTotal: 5\n")]);
    assert_eq!(kinds(&lab.printing(&["Hello\nTotal:5\n"]).cases[0]), ["missing-space"]);
}

#[test]
fn terminal_controls_are_named_for_what_they_do() {
    let lab = Lab::new("", &[("a", "", "1, 2.\n")]);
    for (printed, said) in [
        ("1, 2, \x08\x08.", "moves back"),
        ("\x1b[2J1, 2.", "clears the screen"),
        ("\x1b[31m1, 2.", "colour"),
        ("1, 2.\x07", "beeps"),
    ] {
        assert!(lab.printing(&[printed]).cases[0].hints[0].message.contains(said), "{printed:?}");
    }
}

#[test]
fn the_costliest_mistake_leads() {
    let lab = Lab::doubling(
        "rubric = [{ id = 'small', points = 1, cases = ['a'] }, { id = 'large', points = 9, cases = ['c'] }]",
    );
    let evaluation = lab.printing(&["N? twice 2", RIGHT[1], "N? Twice 7"]);
    assert_eq!(crate::report::causes::by_cause(&evaluation)[0].shown.name, "c");
}

#[test]
fn a_window_that_cannot_open_is_named_and_left_to_a_person() {
    let stderr = "Traceback (most recent call last):\n  File \"a.py\", line 2\n_tkinter.TclError: no display name and no $DISPLAY environment variable";
    let run = Observation { end: End::Exited(1), stderr: stderr.into(), ..Observation::default() };
    let evaluation = Lab::doubling("").seeing([run]).unwrap();
    assert!(evaluation.cases[0].hints[0].message.contains("tried to open a window"));
    assert_eq!(evaluation.scorecard.open_lines(true).count(), 1);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, ..crate::common::seeded() })]

    #[test]
    fn a_verdict_is_the_same_alone_and_among_any_other_cases(outputs in prop::array::uniform3("(N\\? )?Twice [246]\n?(debug\n){0,2}")) {
        let mut lab = Lab::doubling("");
        let together = lab.printing(&outputs.each_ref().map(String::as_str));
        for (index, case) in std::mem::take(&mut lab.cases).into_iter().enumerate() {
            lab.cases = vec![case];
            prop_assert_eq!(lab.printing(&[&outputs[index]]).cases[0].verdict, together.cases[index].verdict);
        }
    }

    #[test]
    fn no_hint_misses_a_line_that_is_there_and_each_has_its_place_in_the_diff(
        order in Just(vec![0, 1, 2, 3, 4]).prop_shuffle(),
        joins in prop::array::uniform5(prop::sample::select(vec!["\n", " ", "\n\n", "\nnoise\n"])),
        filler in 0..200_usize,
    ) {
        const LINES: [&str; 5] = ["Welcome to the shop", "Apples cost 3", "Pears are sold out", "Your total is 12", "Come again"];
        let lab = Lab::new("", &[("a", "", &format!("{}{}\n", "same\n".repeat(filler), LINES.join("\n")))]);
        let printed: String = order.iter().zip(joins).map(|(&index, join)| format!("{}{join}", LINES[index])).collect();
        let case = lab.printing(&[&format!("{}{printed}", "same\n".repeat(filler))]).cases.remove(0);
        for hint in &case.hints {
            prop_assert!(hint.kind != HintKind::MissingLines, "{}", hint.message);
            let mut shown = case.diff.rows.iter().filter_map(Row::yours);
            prop_assert!(shown.any(|line| Some(line.number) == hint.line), "{}", hint.message);
        }
    }

    #[test]
    fn observations_and_evaluations_survive_being_stored(
        outputs in prop::array::uniform3("(N\\? |Twice |[246]\n|é|\u{7}){0,5}"),
        points in 0..7_i64,
    ) {
        let lab = Lab::doubling(
            "case = [{ name = 'b', hidden = true }]\n[[rubric]]\nid = 'x'\npoints = '1/997'\nper_case = true\n\
             [[rubric]]\nid = 'y'\npoints = 7\nrequires = { lines = ['x'], at_least = '1/997' }",
        );
        let seen = Observations::of_runs(outputs.iter().map(|it| Observation::of_output(it)));
        let sent = serde_json::from_str(&serde_json::to_string(&seen).unwrap()).unwrap();
        let mut fresh = lab.judge().evaluate(seen, None).unwrap();
        let bytes = serde_json::to_vec(&lab.judge().evaluate(sent, None).unwrap()).unwrap();
        let mut read: Evaluation = serde_json::from_slice(&bytes).unwrap();
        prop_assert!(read.cases.iter().all(|case| case.input.is_some()));
        for evaluation in [&mut fresh, &mut read] {
            evaluation.scorecard.act("x", Act::Set(Points::whole(points).share(1, 6 * 997)), "");
        }
        prop_assert_eq!(fresh.scorecard.score.earned, read.scorecard.score.earned);
 prop_assert_eq!(html::render(&fresh), html::render(&read));
    }
}
