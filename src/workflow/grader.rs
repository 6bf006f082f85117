//! Takes one submission through the stages: build, run, judge.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use super::own_trials::{self, Sitting};
use super::reference::{Reference, build_helper};
use super::stand_in::StandIns;
use crate::common::error::{Result, Within};
use crate::common::{files, parallel};
use crate::judge::{Judge, NEEDS_SOURCE, Programs};
use crate::load::package::{Helper, Package};
use crate::load::submission;
use crate::model::assignment::{Assignment, Case, PreparedCase, Stimulus};
use crate::model::checker::{Request, Response};
use crate::model::evaluation::{Evaluation, Verdict};
use crate::model::language::{Kind, Language};
use crate::model::observation::{End, Limits, Observation, Observations};
use crate::model::source::{Source, Submission, habits};
use crate::model::transcript::Transcript;
use crate::run;
use crate::run::build::{Builder, Built, Checked, Purpose, Workload};
use crate::run::checker::{Checker, Validator};
use crate::run::{Interactor, Program, RunCache, VisibleRuns};
use crate::system::cache;
use crate::system::process::{CAN_WATCH_READS, Protection};

pub struct Options {
    pub builder: Builder,
    pub timeout: Option<Duration>,
    pub style: bool,
    /// Whether the runs of a program are kept for the next time it is graded.
    pub reuse_runs: bool,
}

/// One in which a program can read neither the assignment's secrets, the cache nor `more_secrets`.
pub fn sandbox(package: &Package, more_secrets: Vec<PathBuf>) -> Result<Protection> {
    Protection::sandbox([package.secrets(), more_secrets, Vec::from_iter(cache::folder())].concat())
}

impl Options {
    pub fn plain() -> Self {
        Self {
            builder: Builder::trusting(Workload::OneProgram),
            timeout: None,
            style: true,
            reuse_runs: false,
        }
    }
}

pub struct Grader<'a> {
    pub package: &'a Package,
    pub assignment: &'a Assignment,
    pub reference: Reference<'a>,
    pub options: Options,
    checker: Checker,
    purpose: Purpose,
    stand_ins: StandIns,
}

/// What the judge may have run while it looks at one submission.
struct WithSubmission<'a> {
    grader: &'a Grader<'a>,
    runs: &'a RunCache<'a>,
    source: Option<&'a Source>,
    /// Built only when it is first needed.
    checked: OnceLock<Result<Checked, String>>,
}

impl Programs for Grader<'_> {
    fn check(&self, request: &Request) -> Result<Response> {
        self.checker.ask(request)
    }

    /// A case on which the reference fails is reported when that case is run.
    fn all_cases(&self) -> Vec<PreparedCase> {
        parallel::map(&self.assignment.cases, |_, case| self.prepare(case).ok())
            .into_iter()
            .flatten()
            .collect()
    }
}

impl Programs for WithSubmission<'_> {
    fn check(&self, request: &Request) -> Result<Response> {
        self.grader.check(request)
    }

    fn all_cases(&self) -> Vec<PreparedCase> {
        self.grader.all_cases()
    }

    fn watch_submission(&self, case: &PreparedCase, limits: Limits) -> Option<Observation> {
        CAN_WATCH_READS.then(|| self.runs.watch(case, limits).ok())?
    }

    fn check_memory(&self, case: &PreparedCase) -> Result<Observation, String> {
        let Grader { options, purpose, .. } = self.grader;
        let source = self.source.ok_or(NEEDS_SOURCE)?;
        let checked = self.checked.get_or_init(|| options.builder.build_checked(source, purpose));
        let mut runs = self.grader.runs_of(&checked.as_ref()?.0, false);
        runs.visible_runs = self.runs.visible_runs;
        // The error's own words could quote a hidden case.
        runs.run(case, Checked::limits(case.limits))
            .map_err(|_| "the checked build could not be run".into())
    }

    fn watch_reference(&self, stimulus: &Stimulus) -> Option<Observation> {
        self.grader.reference.watch(stimulus)
    }
}

impl<'a> Grader<'a> {
    pub fn new(package: &'a Package, options: Options) -> Result<Self> {
        let checker = match (&package.checker, &package.validator_flags) {
            (None, _) => Checker::None,
            (Some(helper), Some(flags)) => {
                let Assignment { cases, has_interactor, .. } = &package.assignment;
                let own = cases
                    .iter()
                    .filter_map(|it| Some((it.name.clone(), it.validator_flags.clone()?)));
                let program =
                    build_helper(helper, if *has_interactor { "interactor" } else { "validator" })?;
                let validator =
                    Validator { program, flags: flags.clone(), flags_of_cases: own.collect() };
                if *has_interactor {
                    Checker::Interactor(validator)
                } else {
                    Checker::Validator(validator)
                }
            }
            (Some(Helper::BuiltIn(built_in)), None) => Checker::BuiltIn(built_in.checker),
            (Some(helper), None) => Checker::Program(build_helper(helper, "checker")?),
        };
        Ok(Self { checker, ..Self::without_checker(package, options) })
    }

    /// Enough to show what is expected.
    pub fn without_checker(package: &'a Package, options: Options) -> Self {
        Self {
            package,
            assignment: &package.assignment,
            reference: Reference::new(package),
            options,
            checker: Checker::None,
            purpose: Purpose::of(&package.assignment),
            stand_ins: StandIns::default(),
        }
    }

    pub fn prepare(&self, case: &Case) -> Result<PreparedCase> {
        let (expected, off_screen) =
            self.reference.expected(case).within(format_args!("case {}", case.name))?;
        Ok(self.assignment.prepare(case, expected, off_screen, self.options.timeout))
    }

    pub fn runs_of<'r>(&'r self, program: &'r Program, is_kept: bool) -> RunCache<'r> {
        let interactor =
            if let Checker::Interactor(it) = &self.checker { Some(Interactor(it)) } else { None };
        RunCache::open(program, interactor, is_kept)
    }

    /// The one case that is named, or all of them.
    pub fn prepare_cases(&self, only: Option<&str>) -> Result<Vec<PreparedCase>> {
        self.assignment.require_cases()?;
        match only {
            Some(name) => Ok(vec![self.prepare(self.assignment.case(name)?)?]),
            None if self.reference.is_built_in() => {
                self.assignment.cases.iter().map(|case| self.prepare(case)).collect()
            }
            None => parallel::try_map(&self.assignment.cases, |_, case| self.prepare(case)),
        }
    }

    pub fn build(&self, submission: &Submission) -> Result<Built> {
        self.options.builder.build(submission, &self.purpose)
    }

    /// The whole road that a submission takes. Also gives what was built.
    pub fn grade(
        &self,
        mut submission: Submission,
        cases: &[PreparedCase],
    ) -> Result<(Evaluation, Built)> {
        if let Submission::Source(source) = &mut submission {
            submission::complete(source, self.assignment);
            decode(source, cases);
        }
        let built = self.build(&submission)?;
        // What an earlier run left behind, such as a file of scores, must not cost anything.
        let bare = submission.source().and_then(without_leftovers).map(Submission::Source);
        let mut bare_built = None;

        let visible_runs = self.must_show_first(cases).then(VisibleRuns::default);
        let visible_runs = visible_runs.as_ref();
        if let Some(runs) = visible_runs {
            let visible = Vec::from_iter(cases.iter().filter(|case| !case.case.hidden).cloned());
            self.evaluate_with(&submission, &built, &visible, visible_runs)?;
            if let Some(bare) = &bare {
                let built = bare_built.insert(self.build(bare)?);
                // A failure here is met again below, where it only rules this program out.
                let _ = self.evaluate_with(bare, built, &visible, visible_runs);
            }
            runs.close();
        }

        let evaluation = self.evaluate_with(&submission, &built, cases, visible_runs)?;
        if let Some(bare) = bare.filter(|_| !evaluation.passed) {
            let built = bare_built.map_or_else(|| self.build(&bare), Ok)?;
            let other = self.evaluate_with(&bare, &built, cases, visible_runs).ok();
            if let Some(better) = other.filter(|other| other.is_better_than(&evaluation)) {
                return Ok((better, built));
            }
        }
        Ok((evaluation, built))
    }

    /// Whether every run of a visible case has to be over before a hidden case starts.
    fn must_show_first(&self, cases: &[PreparedCase]) -> bool {
        !matches!(self.options.builder.protection, Protection::Sandbox { .. })
            && cases.iter().any(|case| case.case.hidden)
            && cases.iter().any(|case| !case.case.hidden)
    }

    /// Fails if even a program that is certainly right cannot run in this language here.
    pub fn try_language(&self, language: &Language) -> Result<()> {
        self.stand_ins.try_once(
            language,
            &self.options.builder,
            &Purpose::plain(self.purpose.memory),
            self.assignment.limits(None, 0),
        )
    }

    pub fn judge<'j>(&'j self, cases: &'j [PreparedCase]) -> Judge<'j> {
        Judge { assignment: self.assignment, cases, programs: self, style: self.options.style }
    }

    pub fn evaluate(
        &self,
        submission: &Submission,
        built: &Built,
        cases: &[PreparedCase],
    ) -> Result<Evaluation> {
        self.evaluate_with(submission, built, cases, None)
    }

    fn evaluate_with(
        &self,
        submission: &Submission,
        built: &Built,
        cases: &[PreparedCase],
        visible_runs: Option<&VisibleRuns>,
    ) -> Result<Evaluation> {
        match built {
            Built::Program(program) => {
                let mut runs = self.runs_of(program, self.keeps_runs_of(submission.source()));
                runs.visible_runs = visible_runs;
                self.evaluate_runs(runs, submission.source(), cases)
            }
            Built::Failed(message) => {
                let seen =
                    Observations { build_error: Some(message.clone()), ..Observations::default() };
                self.judge(cases).evaluate(seen, submission.source())
            }
        }
    }

    pub fn evaluate_program(
        &self,
        program: &Program,
        source: Option<&Source>,
        cases: &[PreparedCase],
    ) -> Result<Evaluation> {
        self.evaluate_runs(self.runs_of(program, self.keeps_runs_of(source)), source, cases)
    }

    /// A program that plainly draws lots or reads the clock gets new runs at every regrade.
    fn keeps_runs_of(&self, source: Option<&Source>) -> bool {
        self.options.reuse_runs
            && !source.is_some_and(|source| habits::may_depend_on_chance(&source.all_text()))
    }

    fn evaluate_runs(
        &self,
        runs: RunCache,
        source: Option<&Source>,
        cases: &[PreparedCase],
    ) -> Result<Evaluation> {
        let observations = run::observe(&runs, cases)?;
        let never_started = |run: &Observation| run.stdout.is_empty() && run.end != End::Exited(0);
        if let Some(source) =
            source.filter(|_| observations.runs.iter().flatten().all(never_started))
        {
            self.try_language(&source.language)?;
        }
        let programs =
            WithSubmission { grader: self, runs: &runs, source, checked: OnceLock::new() };
        let judge = Judge { programs: &programs, ..self.judge(cases) };
        let second_tries = own_trials::second_tries(judge, &runs, &observations)?;
        let evaluate =
            |Sitting { cases, seen }| Judge { cases: &cases, ..judge }.evaluate(seen, source);
        let best = second_tries.into_iter().map(evaluate).reduce(|best, other| {
            let (best, other) = (best?, other?);
            Ok(if other.is_better_than(&best) { other } else { best })
        });
        let evaluation = best.unwrap_or_else(|| judge.evaluate(observations, source));
        drop(programs);
        runs.save();
        evaluation
    }

    /// The verdicts alone, for trying many programs or many inputs.
    pub fn verdicts(&self, program: &Program, cases: &[PreparedCase]) -> Result<Vec<Verdict>> {
        let runs = self.runs_of(program, false);
        let seen =
            run::run_cases(cases, program.shortest_try, |case, limits| runs.run(case, limits))?;
        self.judge(cases).verdicts(seen.into_iter().map(Some).collect())
    }

    /// Judges output that was printed somewhere else.
    pub fn evaluate_outputs(
        &self,
        cases: &[PreparedCase],
        outputs: Vec<Transcript>,
    ) -> Result<Evaluation> {
        let runs = outputs.into_iter().map(Transcript::into_observation);
        self.judge(cases).evaluate(Observations::of_runs(runs), None)
    }
}

/// Reads source in a national code page as the one in which the cases' text is found.
pub fn decode(source: &mut Source, cases: &[PreparedCase]) {
    let texts =
        cases.iter().flat_map(|it| [it.expected.output.text.as_str(), &it.case.stimulus.input]);
    source.decode_to_match(texts);
}

/// The program without the other files, if any of those could change what it does.
fn without_leftovers(source: &Source) -> Option<Source> {
    let code = (!source.others.is_empty()).then(|| source.all_text())?;
    let matters = |name: &String| {
        code.contains(files::base_name(name))
            || (source.language.kind == Kind::Python && source.language.is_source(name))
    };
    source.others.keys().filter(|it| !source.is_provided(it)).any(matters).then(|| {
        let mut bare = source.clone();
        bare.others.retain(|name, _| source.is_provided(name));
        bare
    })
}
