//! The source of right answers: a stored file, or the assignment's reference program.

use std::collections::BTreeMap;
use std::sync::{Mutex, OnceLock};

use jiff::Timestamp;
use miette::Diagnostic;

use crate::common::digest::Digest;
use crate::common::error::{Error, Result};
use crate::common::text;
use crate::judge::{Watched, ending_of};
use crate::load::package::{Helper, Package};
use crate::model::assignment::{Aspect, Case, LARGEST_OUTPUT, OffScreen, Stimulus};
use crate::model::observation::{End, Limits, Observation, Written};
use crate::model::source::definitions;
use crate::model::transcript::Transcript;
use crate::run::Program;
use crate::run::build::{Builder, Built, Purpose, Workload};
use crate::system::cache;

pub struct Reference<'a> {
    package: &'a Package,
    purpose: Purpose,
    /// Built only when it is first needed.
    program: OnceLock<Result<Program>>,
    watched: Mutex<BTreeMap<String, Option<Observation>>>,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum HelperError {
    #[error("a built-in program cannot be the {0}")]
    #[diagnostic(help("name a file"))]
    BuiltIn(&'static str),
    #[error("the {role} {name} does not build:\n{}", said.trim_end())]
    #[diagnostic(help("mend {name}"))]
    DoesNotBuild { role: &'static str, name: String, said: String },
    #[error("this needs the reference program, and {0} has none")]
    #[diagnostic(help(
        "a student's bundle leaves it out. In a folder of your own, add reference = \"solution.py\" to assignment.toml"
    ))]
    NoReference(String),
    #[error("the reference program failed: {}", text::clipped(.0.trim(), 2000))]
    #[diagnostic(help("mend the reference, or this input"))]
    ReferenceFailed(String),
    #[error("the reference does not write {0}, or writes more than 16 MiB there")]
    #[diagnostic(help("correct the name in `writes`, or mend the reference"))]
    NotWritten(String),
}

/// Builds one of the instructor's programs. That it does not build is no fault of a student.
pub fn build_helper(helper: &Helper, role: &'static str) -> Result<Program> {
    build_for(helper, role, &Purpose::tool())
}

fn build_for(helper: &Helper, role: &'static str, purpose: &Purpose) -> Result<Program> {
    let Helper::Program { name, program, .. } = helper else {
        return Err(Error::from(HelperError::BuiltIn(role)));
    };
    match Builder::trusting(Workload::OneProgram).build(program, purpose)? {
        Built::Program(program) => Ok(*program),
        Built::Failed(message) => {
            Err(Error::from(HelperError::DoesNotBuild { role, name: name.clone(), said: message }))
        }
    }
}

impl<'a> Reference<'a> {
    pub fn new(package: &'a Package) -> Self {
        let mut purpose = Purpose::of(&package.assignment);
        purpose.memory = purpose.memory.max(Limits::TOOL.memory);
        Self { package, purpose, program: OnceLock::new(), watched: Mutex::default() }
    }

    pub fn for_a_new_case(package: &'a Package, stimulus: &Stimulus) -> Self {
        let mut reference = Self::new(package);
        reference.purpose.calls = [stimulus.call.iter().cloned().collect(), Default::default()];
        if let Some(source) = package.reference_source() {
            let call = stimulus.call.as_deref().into_iter();
            reference.purpose.defines = definitions::asked_of_students(source, call);
        }
        reference.purpose.needs_main = stimulus.call.is_none();
        reference.purpose.is_seeded = stimulus.seed.is_some();
        reference
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.package.reference, Some(Helper::BuiltIn(_)))
    }

    pub fn helper(&self) -> Result<&'a Helper> {
        self.package.reference.as_ref().ok_or_else(|| {
            Error::from(HelperError::NoReference(self.package.assignment.name.clone()))
        })
    }

    pub fn program(&self) -> Result<&Program> {
        let built =
            self.program.get_or_init(|| build_for(self.helper()?, "reference", &self.purpose));
        built.as_ref().map_err(Clone::clone)
    }

    /// The screen is `None` when a checker alone decides.
    pub fn expected(&self, case: &Case) -> Result<(Option<String>, OffScreen)> {
        let (stimulus, mut known) = (&case.stimulus, case.stored.clone());
        let lines = &self.package.assignment.rubric.lines;
        let checks_memory = lines.iter().any(|line| line.judge == Some(Aspect::Memory));
        let has_notes = stimulus.call.is_some() || stimulus.seed.is_some() || checks_memory;
        let is_needed = case.expected.is_none() || case.lacks(&known).is_some() || has_notes;
        if !is_needed || stimulus.is_dialogue || self.package.reference.is_none() {
            return Ok((case.expected.clone(), known));
        }
        let mut run =
            if self.is_built_in() { self.run(&[], stimulus)? } else { self.known_run(stimulus)? };
        for name in stimulus.writes.iter().filter(|it| !case.stored.files.contains_key(*it)) {
            let Some(Written::Bytes(bytes)) = run.written.remove(name) else {
                return Err(HelperError::NotWritten(name.clone()).into());
            };
            known.files.insert(name.clone(), bytes);
        }
        if case.compares_stderr {
            known.stderr.get_or_insert_with(|| text::from_printed(&run.stderr));
        }
        if run.notes.tried_itself {
            let plain = self.known_run(&Stimulus { skips_own_trials: true, ..stimulus.clone() });
            let printed = plain.ok().map(|plain| plain.stdout);
            run.notes.without_trials = printed.filter(|printed| *printed != run.stdout);
        }
        let expected = case.expected.clone().unwrap_or_else(|| text::into_printed(run.stdout));
        if let (End::Exited(code), true) = (run.end, checks_memory) {
            run.notes.exit_code = Some(code);
        }
        Ok((Some(expected), OffScreen { notes: run.notes, ..known }))
    }

    fn known_run(&self, stimulus: &Stimulus) -> Result<Observation> {
        let identity = self.program()?.identity.as_ref();
        // Any program may read the clock. In every zone, an hour begins on a quarter of one of UTC.
        let quarter_hour = Timestamp::now().as_second() / (15 * 60);
        let key = identity.map(|identity| {
            stimulus
                .add_run_to(cache::key("answer").with(identity).with(quarter_hour.to_le_bytes()))
                .hex()
        });
        if let Some(known) = key.as_deref().and_then(cache::get) {
            return Ok(known);
        }
        let run = self.run(&[], stimulus)?;
        key.inspect(|key| cache::put(key, &run));
        Ok(run)
    }

    /// A run that is fed a line at a time, where that can be had.
    pub fn watch(&self, stimulus: &Stimulus) -> Option<Observation> {
        (!stimulus.is_dialogue).then_some(())?;
        let key = stimulus.add_to(Digest::default()).hex();
        if let Some(known) = self.watched.lock().ok()?.get(&key) {
            return known.clone();
        }
        let run = self.program().and_then(|program| program.watch(stimulus, self.limits())).ok();
        self.watched.lock().ok()?.insert(key, run.clone());
        run
    }

    /// `expected`, with the input placed where the reference is seen to read it.
    pub fn with_reads(&self, case: &Case, expected: &str) -> Option<Transcript> {
        Watched::reference(self.watch(&case.stimulus), expected).map(|it| it.transcript)
    }

    /// Asks the reference anew.
    pub fn answer(&self, stimulus: &Stimulus) -> Result<String> {
        self.run(&[], stimulus).map(|run| text::into_printed(run.stdout))
    }

    /// With these variables set. A run that does not end well is an error.
    pub fn run(&self, env: &[(&'static str, &str)], stimulus: &Stimulus) -> Result<Observation> {
        let failed = |how: &str| Error::from(HelperError::ReferenceFailed(how.into()));
        if let Helper::BuiltIn(built_in) = self.helper()? {
            let answer =
                built_in.answer(&stimulus.input).map_err(|error| failed(&error.to_string()))?;
            return Ok(Observation::of_output(&answer));
        }
        let (limits, program) = (self.limits(), self.program()?);
        let run = program.run_with(env, stimulus, limits)?;
        match ending_of(&run, &limits) {
            None => match &run.notes.unfit {
                Some(why) => Err(failed(&format!("the case does not fit it: {why}"))),
                None => Ok(run),
            },
            Some((_, hint)) => {
                let what = hint.message.replace("Your program", "it");
                Err(failed(&format!("{what}\n{}", text::from_printed(&run.stderr))))
            }
        }
    }

    /// Generous, so that `validate` can report a slow reference instead of failing on it.
    fn limits(&self) -> Limits {
        let stated = self.package.assignment.limits(None, 0);
        Limits::for_case(
            stated.cpu * 5,
            stated.memory.max(Limits::TOOL.memory),
            LARGEST_OUTPUT as usize,
        )
    }
}
