//! Builds a program so that a case's `call` runs in place of its `main`.
//!
//! One build serves the calls of the visible cases. Those of hidden cases get a second, since a
//! program can read itself. A call that does not compile is left out, and fails alone.

mod c;
pub mod java;
mod own_names;

use std::collections::{BTreeMap, BTreeSet};

use self::own_names::OwnNames;
use super::python;
use super::{Builder, Built, Purpose};
use crate::common::digest::Digest;
use crate::common::error::Result;
use crate::model::language::Kind;
use crate::model::source::{Source, scan};
use crate::run::Program;
use crate::run::program::Entry;

/// The reason of each call that does not build, by its number.
type Blamed = BTreeMap<usize, String>;
type Entries = BTreeMap<Option<String>, Entry>;

/// The source with some calls added, which its first argument chooses among by number.
struct WithCalls {
    source: Source,
    /// Which call, if any, each part of a compiler's message is about.
    blame: Box<dyn Fn(&str) -> Blamed>,
}

pub(super) fn build(builder: &Builder, source: &Source, purpose: &Purpose) -> Result<Built> {
    // The assignment's own commands make a whole program, and know nothing of ours.
    let mut usual = source.clone();
    (usual.language.config.build, usual.language.config.run) = Default::default();
    let (mut callers, mut entries) = (Vec::new(), Entries::new());
    let own_names = &OwnNames::of(source, &purpose.defines);
    for (calls, is_hidden) in purpose.calls.iter().zip([false, true]).filter(|it| !it.0.is_empty())
    {
        let attempt =
            Attempt { builder, source: &usual, purpose, own_names, caller: callers.len() };
        match attempt.serve(calls, &mut entries)? {
            Built::Program(mut program) => {
                let is_ours = |line: &&str| !is_hidden && !line.contains("difftester_");
                let warnings = c::without_our_main(&program.compiler_warnings);
                program.compiler_warnings =
                    warnings.split_inclusive('\n').filter(is_ours).collect();
                callers.push(*program);
            }
            failed => return Ok(failed),
        }
    }
    let whole = purpose.needs_main.then(|| builder.build_source(source, purpose)).transpose()?;
    let mut program = match whole {
        Some(Built::Program(program)) => *program,
        unbuilt => {
            if let Some(Built::Failed(why)) = unbuilt {
                entries.insert(None, Entry::DoesNotBuild(why));
            }
            for entry in entries.values_mut() {
                if let Entry::Runs(caller, _) = entry {
                    *caller = caller.and_then(|it| it.checked_sub(1));
                }
            }
            callers.remove(0)
        }
    };
    program.doubt = program.doubt.or_else(|| callers.iter().find_map(|built| built.doubt.clone()));
    let identities = [&program].into_iter().chain(&callers).map(|it| it.identity.as_ref());
    let identities: Option<Vec<&String>> = identities.collect();
    program.identity = identities.map(|it| Digest::default().with_all(it).hex());
    Ok(Built::Program(Box::new(Program { callers, entries, ..program })))
}

struct Attempt<'a> {
    builder: &'a Builder,
    source: &'a Source,
    purpose: &'a Purpose,
    own_names: &'a OwnNames<'a>,
    caller: usize,
}

impl Attempt<'_> {
    fn serve(&self, calls: &BTreeSet<String>, entries: &mut Entries) -> Result<Built> {
        let mut calls: Vec<&str> = calls.iter().map(String::as_str).collect();
        if self.source.language.kind == Kind::Python {
            return self.serve_python(&calls, entries);
        }
        // Left to the compiler, a library's function of the same name would answer.
        calls.retain(|&call| {
            let Some(name) = self.own_names.first_missing(call) else { return true };
            let why = format!("error: name '{name}' is not defined");
            entries.insert(Some(call.into()), Entry::DoesNotBuild(why));
            false
        });
        let mut doubt = None;
        let mut is_sound = false;
        loop {
            let WithCalls { source, blame } = self.with(&calls);
            let said = match self.builder.build_source(&source, self.purpose)? {
                Built::Failed(said) if !calls.is_empty() => said,
                Built::Failed(said) => return self.own_fault(said),
                Built::Program(mut program) => {
                    program.doubt = program.doubt.or(doubt);
                    let entry =
                        |index: usize| Entry::Runs(Some(self.caller), vec![index.to_string()]);
                    entries.extend(
                        calls
                            .iter()
                            .enumerate()
                            .map(|(index, &it)| (Some(it.into()), entry(index))),
                    );
                    return Ok(Built::Program(program));
                }
            };
            if !std::mem::replace(&mut is_sound, true)
                && let Some(said) = self.complaint(&[])?
            {
                return self.own_fault(said);
            }
            let mut blamed = blame(&said);
            blamed.retain(|&index, _| index < calls.len());
            if blamed.is_empty() {
                for (index, call) in calls.iter().enumerate() {
                    blamed.extend(self.complaint(&[call])?.map(|said| (index, said)));
                }
            }
            if blamed.is_empty() {
                doubt = Some(
                    "The calls build with this program one at a time, but not together.".into(),
                );
                blamed.insert(0, "It does not build together with the other calls.".into());
            }
            for (index, why) in blamed.into_iter().rev() {
                entries.insert(Some(calls.remove(index).into()), Entry::DoesNotBuild(why));
            }
        }
    }

    /// Each run is given its own call, and no other.
    fn serve_python(&self, calls: &[&str], entries: &mut Entries) -> Result<Built> {
        let mut built = self.builder.build_source(self.source, self.purpose)?;
        if let Built::Program(program) = &mut built
            && let Some(ours) = &program.folder
        {
            let script = ours.path().join(python::EXTRAS).join("difftester_call.py");
            program.argv.insert(program.argv.len() - 1, script.into());
        }
        for &call in calls {
            let required = Vec::from_iter(self.own_names.used_by(call)).join(" ");
            entries.insert(
                Some(call.into()),
                Entry::Runs(Some(self.caller), vec![call.into(), required]),
            );
        }
        Ok(built)
    }

    fn with(&self, calls: &[&str]) -> WithCalls {
        match self.source.language.kind {
            Kind::Java => java::with_calls(self.source, calls, self.own_names),
            _ => c::with_calls(self.source, calls, self.own_names),
        }
    }

    fn complaint(&self, calls: &[&str]) -> Result<Option<String>> {
        Ok(match self.builder.build_source(&self.with(calls).source, self.purpose)? {
            Built::Failed(said) => Some(said),
            Built::Program(_) => None,
        })
    }

    /// In the words that the student gets at home, unless those are only about `main`.
    fn own_fault(&self, said: String) -> Result<Built> {
        Ok(match self.builder.build_source(self.source, self.purpose)? {
            Built::Failed(plain) if !c::lacks_main(&plain) => Built::Failed(plain),
            _ => Built::Failed(said),
        })
    }
}

/// A call need not end in its semicolon, and may end in a comment.
fn statements(call: &str) -> String {
    format!("{call}\n{}", if scan::tokens(call).last() == Some(";") { "" } else { ";" })
}
