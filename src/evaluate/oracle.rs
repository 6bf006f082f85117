//! The source of right answers: a stored file, or the assignment's reference program.

use std::collections::BTreeMap;
use std::sync::{Mutex, OnceLock};

use super::judge::ending_of;
use crate::assignment::{Assignment, Case, Helper, LARGEST_OUTPUT};
use crate::compare::Transcript;
use crate::error::{Result, Trouble};
use crate::process::{Limits, Run};
use crate::submission::{Builder, Built, Precompile, Program, Stimulus, cache};
use crate::text;

pub struct Oracle<'a> {
    assignment: &'a Assignment,
    /// Built only when it is first needed.
    program: OnceLock<Result<Program>>,
    watched: Mutex<BTreeMap<String, Option<Watched>>>,
}

/// The reference's output, marked where it was seen to read.
#[derive(Clone)]
pub struct Watched {
    pub transcript: Transcript,
    pub reads_past_the_end: bool,
}

/// Builds one of the instructor's programs. That it does not build is our trouble.
pub fn build_helper(helper: &Helper, role: &str) -> Result<Program> {
    let Helper::Program { name, program, .. } = helper else {
        return Err(Trouble::new(
            format!("a built-in program cannot be the {role}"),
            "name a file",
        ));
    };
    match Builder::trusting(Precompile::WhenRepeated).build(program, Limits::TOOL.memory)? {
        Built::Program(program) => Ok(*program),
        Built::Failed(message) => Err(Trouble::new(
            format!("the {role} {name} does not build:\n{}", message.trim_end()),
            format!("mend {name}"),
        )),
    }
}

impl<'a> Oracle<'a> {
    pub fn new(assignment: &'a Assignment) -> Self {
        Self { assignment, program: OnceLock::new(), watched: Mutex::default() }
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.assignment.reference, Some(Helper::BuiltIn(_)))
    }

    pub fn reference(&self) -> Result<&'a Helper> {
        self.assignment.reference.as_ref().ok_or_else(|| {
            Trouble::new(
                format!("this needs the reference program, and {} has none", self.assignment.name),
                "a student's bundle leaves it out. In a folder of your own, add reference = \"solution.py\" to assignment.toml",
            )
        })
    }

    pub fn program(&self) -> Result<&Program> {
        let built = self.program.get_or_init(|| build_helper(self.reference()?, "reference"));
        built.as_ref().map_err(Clone::clone)
    }

    /// Empty when a checker alone decides.
    pub fn expected(&self, case: &Case) -> Result<String> {
        if let Some(stored) = &case.expected {
            return Ok(stored.clone());
        }
        match &self.assignment.reference {
            None => Ok(String::new()),
            Some(Helper::BuiltIn(_)) => self.answer(&case.stimulus),
            Some(Helper::Program { .. }) => {
                let identity = self.program()?.identity.as_ref();
                let key = identity.map(|identity| {
                    case.stimulus.add_to(cache::key("answer").with(identity)).hex()
                });
                if let Some(known) = key.as_deref().and_then(cache::get) {
                    return Ok(known);
                }
                let answer = self.answer(&case.stimulus)?;
                key.inspect(|key| cache::put(key, &answer));
                Ok(answer)
            }
        }
    }

    /// Asks the reference anew.
    pub fn answer(&self, stimulus: &Stimulus) -> Result<String> {
        let failed = |how: &str| {
            Trouble::new(
                format!("the reference program failed: {}", text::clipped(how.trim(), 2000)),
                "mend the reference, or this input",
            )
        };
        if let Helper::BuiltIn(built_in) = self.reference()? {
            return built_in.answer(&stimulus.input).map_err(|error| failed(&error.to_string()));
        }
        let (limits, program) = (self.limits(), self.program()?);
        let run = program.run(stimulus, limits)?;
        match ending_of(&run, &limits) {
            None => Ok(text::from_printed(&run.stdout)),
            Some((_, hint)) => {
                let what = hint.message.replace("Your program", "it");
                Err(failed(&format!("{what}\n{}", text::from_printed(&run.stderr))))
            }
        }
    }

    /// Generous, so that `validate` can report a slow reference instead of failing on it.
    fn limits(&self) -> Limits {
        let stated = self.assignment.limits(None, 0);
        Limits::for_case(
            stated.cpu * 5,
            stated.memory.max(Limits::TOOL.memory),
            LARGEST_OUTPUT as usize,
        )
    }

    pub fn watched(&self, case: &Case, expected: &str) -> Option<Watched> {
        let key = case.stimulus.add_to(cache::key("watched")).hex();
        if let Some(known) = self.watched.lock().ok()?.get(&key) {
            return known.clone();
        }
        let run: Option<Run> =
            self.program().and_then(|program| program.watch(&case.stimulus, self.limits())).ok();
        let watched = run.map(|run| Watched {
            transcript: Transcript::observed(&run.stdout, &run.reads.lines),
            reads_past_the_end: run.reads.past_the_end.is_some(),
        });
        let watched = watched.filter(|watched| watched.transcript.text == expected);
        self.watched.lock().ok()?.insert(key, watched.clone());
        watched
    }
}
