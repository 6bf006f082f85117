//! Two graders decide, undo, merge and regrade at random. After each step the log has to give what a
//! model gives that keeps no log: just a number or two for each student and group.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::marks;
use crate::common::points::Points;
use crate::decide::{Log, Marks, Proposal, Proposals};
use crate::model::decision::{Decision, Deduction, Ruling, Subject, Topic, Who};

/// Bob and Cy, who are one group, each earned 6 of the 9 points of `x`, and nothing else.
const EARNED: i64 = 6;
const WORTH: i64 = 9;
const DEDUCTED: i64 = 2;
const BOB: usize = 0;
const CY: usize = 1;
const GROUP: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Adjust {
    SetTo(i64),
    ChangeBy(i64),
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Adjust {
        grader: usize,
        target: usize,
        how: Adjust,
    },
    /// The first grader puts the deduction on Bob, or takes it off.
    ToggleDeduction,
    Undo {
        grader: usize,
    },
    Merge,
    /// The log is read anew, in another order.
    Regrade {
        grader: usize,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Line {
    set: Option<i64>,
    /// Since the last "set to".
    change: i64,
    set_replaces_deduction: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Model {
    lines: [Line; 3],
    is_deducted: bool,
    /// What has been done to each line since the last merge, and not undone.
    unmerged: [Vec<Adjust>; 3],
    merged_lines: [Line; 3],
}

struct Grader {
    marks: Marks,
    model: Model,
    /// For each stroke since the last merge that is not undone: its ids, and the model before it.
    strokes: Vec<(Vec<String>, Model)>,
    /// The lines that they have touched since the last merge, even if they undid it.
    touched: BTreeSet<usize>,
}

impl Model {
    fn points(&self, student: usize) -> Option<Points> {
        let (own, group) = (self.lines[student], self.lines[GROUP]);
        let start = own.set.unwrap_or(group.set.unwrap_or(EARNED) + group.change);
        let pays = student == BOB && self.is_deducted && !own.set_replaces_deduction;
        Some(Points::whole((start + own.change - if pays { DEDUCTED } else { 0 }).clamp(0, WORTH)))
    }

    fn adjust(&mut self, target: usize, how: Adjust) {
        match how {
            Adjust::SetTo(points) => {
                let set_replaces_deduction = target == BOB && self.is_deducted;
                self.lines[target] = Line { set: Some(points), change: 0, set_replaces_deduction };
            }
            Adjust::ChangeBy(points) => self.lines[target].change += points,
        }
        self.unmerged[target].push(how);
    }
}

impl Grader {
    fn totals(&self) -> [Option<Points>; 2] {
        [BOB, CY].map(|student| self.marks.graded(student + 1).total())
    }

    /// Both graders have one name, and every clock is wrong. Gives the new ids.
    fn store(&mut self, drafts: Vec<Decision>, random: &mut fastrand::Rng) -> Vec<String> {
        let at = format!("{:04}", random.u32(..10_000));
        let signed = |draft| Decision { id: random.u64(..).to_string(), at: at.clone(), ..draft };
        let decisions: Vec<Decision> = drafts.into_iter().map(signed).collect();
        let ids = decisions.iter().map(|decision| decision.id.clone()).collect();
        self.marks.add(decisions);
        ids
    }

    fn decide(&mut self, proposals: Vec<Proposal>, after: Model, random: &mut fastrand::Rng) {
        let asked = Proposals { proposals, seen: usize::MAX, source: Some("code".into()) };
        let ids = self.store(self.marks.drafts(&asked).unwrap(), random);
        if !ids.is_empty() {
            self.strokes.push((ids, std::mem::replace(&mut self.model, after)));
        } else {
            // Saying what stands already must change nobody's points.
            assert_eq!(self.totals(), [after.points(BOB), after.points(CY)]);
        }
    }

    fn adjust(&mut self, target: usize, how: Adjust, random: &mut fastrand::Rng) {
        let who = match target {
            BOB => Who::Student("bob".into()),
            CY => Who::Student("cy".into()),
            _ => Who::Group(self.marks.graded(1).mistakes()[0].id.clone()),
        };
        let (about, points) = match how {
            Adjust::SetTo(points) => (Topic::Points { line: "x".into() }, points),
            Adjust::ChangeBy(points) => {
                (Topic::Change { line: "x".into(), label: random.u64(..).to_string() }, points)
            }
        };
        let ruling = Some(Ruling::Points { points: Points::whole(points), comment: String::new() });
        let mut after = self.model.clone();
        after.adjust(target, how);
        self.touched.insert(target);
        self.decide(
            vec![Proposal { saves_wording: false, subject: Subject { who, about }, ruling }],
            after,
            random,
        );
    }

    fn toggle_deduction(&mut self, random: &mut fastrand::Rng) {
        let deduction =
            Deduction { text: "no".into(), line: "x".into(), points: Points::whole(DEDUCTED) };
        let made = Proposal {
            saves_wording: false,
            subject: Subject::of_class(Topic::Deduction { id: "d".into() }),
            ruling: Some(Ruling::Deduction(deduction)),
        };
        let about = Topic::Comment { deduction: "d".into(), file: String::new(), line: 0 };
        let ruling = (!self.model.is_deducted).then(|| Ruling::At { quote: String::new() });
        let used =
            Proposal { saves_wording: false, subject: Subject::of_student("bob", about), ruling };
        let after = Model { is_deducted: !self.model.is_deducted, ..self.model.clone() };
        self.decide(vec![made, used], after, random);
    }

    fn undo(&mut self, random: &mut fastrand::Rng) {
        let ids = Vec::from_iter(self.strokes.iter().map(|(ids, _)| ids.clone()));
        let drafts = self.marks.log().undo_last(&ids);
        assert_eq!(drafts.is_ok(), !ids.is_empty());
        if let Some((_, before)) = self.strokes.pop() {
            self.store(drafts.unwrap(), random);
            self.model = before;
        }
    }

    fn regrade(&mut self, random: &mut fastrand::Rng) {
        let (mut decisions, mut log) = (self.marks.log().all().to_vec(), Log::default());
        random.shuffle(&mut decisions);
        log.extend(decisions);
        self.marks = Marks::new(self.marks.class.clone(), log);
    }
}

/// Gives whether every student still has a grade.
fn merge([first, second]: &mut [Grader; 2]) -> bool {
    let mut merged = Model { unmerged: Default::default(), ..first.model.clone() };
    let (mut must_ask, mut may_ask) = (BTreeSet::new(), BTreeSet::new());
    for target in [BOB, CY, GROUP] {
        let [ours, theirs] = [&*first, &*second].map(|grader| &grader.model.unmerged[target]);
        let [our_line, their_line] = [&*first, &*second].map(|grader| grader.model.lines[target]);
        let students = if target == GROUP { vec![BOB, CY] } else { vec![target] };
        let is_one_decision = ours.len() == 1 && ours == theirs;
        let have_both_decided = !ours.is_empty() && !theirs.is_empty();
        // One grader may have gone on from the very "set to" that the other has just made.
        let merged_set = first.model.merged_lines[target].set.map(Adjust::SetTo);
        let goes_on_from = |longer: &[Adjust], shorter: &[Adjust]| {
            let last_set = longer.iter().rfind(|step| matches!(step, Adjust::SetTo(_)));
            let last_set = last_set.or(merged_set.as_ref());
            last_set.is_some() && last_set == shorter.last()
        };
        let agree = (our_line.set, our_line.change) == (their_line.set, their_line.change)
            || goes_on_from(ours, theirs)
            || goes_on_from(theirs, ours);
        if have_both_decided && !agree {
            must_ask.extend(students.clone());
        }
        if first.touched.contains(&target) && second.touched.contains(&target) && !is_one_decision {
            may_ask.extend(students);
        }
        if ours.is_empty() {
            merged.lines[target] = their_line;
        } else if have_both_decided {
            if goes_on_from(theirs, ours) {
                merged.lines[target].change = their_line.change;
            }
            merged.lines[target].set_replaces_deduction |= their_line.set_replaces_deduction;
        }
    }
    merged.merged_lines = merged.lines;
    let ours = first.marks.log().all().to_vec();
    first.marks.add(second.marks.log().all().to_vec());
    second.marks.add(ours);
    assert_eq!(first.totals(), second.totals());
    for (student, total) in first.totals().into_iter().enumerate() {
        assert!(total.is_none() || !must_ask.contains(&student), "a conflict passed in silence");
        assert!(total.is_some() || may_ask.contains(&student), "a conflict where there is none");
    }
    for grader in [&mut *first, second] {
        (grader.model, grader.strokes, grader.touched) =
            (merged.clone(), Vec::new(), BTreeSet::new());
    }
    first.totals().iter().all(Option::is_some)
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let how =
        prop_oneof![(3..6_i64).prop_map(Adjust::SetTo), (-1..3_i64).prop_map(Adjust::ChangeBy)];
    let adjust = (0..2_usize, 0..3_usize, how);
    let step = prop_oneof![
        5 => adjust.prop_map(|(grader, target, how)| Step::Adjust { grader, target, how }),
        1 => Just(Step::ToggleDeduction),
        2 => (0..2_usize).prop_map(|grader| Step::Undo { grader }),
        3 => Just(Step::Merge),
        1 => (0..2_usize).prop_map(|grader| Step::Regrade { grader }),
    ];
    prop::collection::vec(step, 0..24)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, ..crate::common::seeded() })]

    #[test]
    fn the_log_gives_what_the_model_gives_or_asks_a_person(steps in steps(), seed: u64) {
        let (random, start) = (&mut fastrand::Rng::with_seed(seed), marks());
        let mut graders = [start.clone(), start].map(|marks| {
            Grader { marks, model: Model::default(), strokes: Vec::new(), touched: BTreeSet::new() }
        });
        for step in steps {
            match step {
                Step::Adjust { grader, target, how } => graders[grader].adjust(target, how, random),
                Step::ToggleDeduction => graders[0].toggle_deduction(random),
                Step::Undo { grader } => graders[grader].undo(random),
                Step::Regrade { grader } => graders[grader].regrade(random),
                Step::Merge if merge(&mut graders) => {}
                Step::Merge => break,
            }
            for grader in &graders {
                prop_assert_eq!(grader.totals(), [grader.model.points(BOB), grader.model.points(CY)]);
            }
        }
    }
}
