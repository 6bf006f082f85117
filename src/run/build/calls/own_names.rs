//! Holds a call to the student's own definitions, where a library has some of the same names.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use crate::common::files;
use crate::model::language::Kind;
use crate::model::source::definitions::{self, Definition, Form};
use crate::model::source::{Source, scan};

pub struct OwnNames<'a> {
    kind: Kind,
    /// For each name that the student has to define, what their files say of it.
    found: BTreeMap<&'a str, Vec<Definition>>,
}

impl<'a> OwnNames<'a> {
    pub fn of(source: &Source, required: &'a BTreeSet<String>) -> Self {
        let kind = source.language.kind;
        let mut found: BTreeMap<&str, Vec<Definition>> =
            required.iter().map(|name| (name.as_str(), Vec::new())).collect();
        for (file, text) in source.texts() {
            let is_seen_by_calls = file == source.main || !source.language.is_source(file);
            let mut definitions = definitions::in_file(kind, &text);
            if kind == Kind::Java && super::java::is_compact(&text) {
                let name = files::stem(file).into();
                definitions.push(Definition { name, form: Form::Type, is_global: false });
            }
            for mut definition in definitions {
                definition.is_global &= is_seen_by_calls;
                if let Some(of_its_name) = found.get_mut(definition.name.as_str()) {
                    of_its_name.push(definition);
                }
            }
        }
        Self { kind, found }
    }

    pub fn required(&self) -> impl Iterator<Item = &str> {
        self.found.keys().copied()
    }

    /// Those that the call uses, and the student has to define.
    pub fn used_by<'c>(&self, call: &'c str) -> BTreeSet<&'c str> {
        let names = definitions::uses_in(self.kind, call).into_iter().map(|found| found.name);
        names.filter(|name| self.found.contains_key(name)).collect()
    }

    pub fn first_missing<'c>(&self, call: &'c str) -> Option<&'c str> {
        let is_only_declared = |found: &Definition| matches!(found.form, Form::Prototype { .. });
        self.used_by(call).into_iter().find(|name| self.found[name].iter().all(is_only_declared))
    }

    /// The statements of a C++ call, in a block where no overload of a library can be chosen.
    ///
    /// A declaration in a block hides every other of its name. A template cannot be declared there,
    /// so `using` hides those of `std`, and `(swap)(a, b)` keeps the arguments from bringing them back.
    pub fn confined_in_cpp(&self, call: &str) -> String {
        let mut declarations = String::new();
        let mut functions = BTreeSet::new();
        for name in self.used_by(call) {
            let global = Vec::from_iter(self.found[name].iter().filter(|found| found.is_global));
            let heads: Option<Vec<&String>> = global.iter().map(|found| head_of(found)).collect();
            match heads {
                _ if global.is_empty() => {}
                Some(heads) => heads.iter().for_each(|head| {
                    let _ = writeln!(declarations, "extern {head};");
                }),
                None => {
                    let _ = writeln!(declarations, "using ::{name};");
                    let is_a_function =
                        |found: &&Definition| matches!(found.form, Form::Function { .. });
                    functions.extend(global.iter().any(is_a_function).then_some(name));
                }
            }
        }
        let mut statements = call.to_owned();
        for found in definitions::uses_in(self.kind, call).iter().rev() {
            let start = scan::offset_of(found.name, call);
            let end = start + found.name.len();
            if functions.contains(found.name) && call[end..].trim_start().starts_with('(') {
                statements.replace_range(start..end, &format!("({})", found.name));
            }
        }
        format!("{declarations}{{ {statements} }}")
    }
}

fn head_of(definition: &Definition) -> Option<&String> {
    match &definition.form {
        Form::Function { head } | Form::Prototype { head } => head.as_ref(),
        Form::Type | Form::Other => None,
    }
}
