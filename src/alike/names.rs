//! Telling the names that a student chose, and so could change, from those of the library.

use std::collections::HashSet;

use crate::judge::style::syntax::functions::functions;
use crate::judge::style::syntax::variables::{Scope, variables};
use crate::judge::style::syntax::{Node, Source, nodes};

pub struct Names<'s> {
    pub own: HashSet<&'s str>,
    /// Those of them that can follow a dot.
    members: HashSet<&'s str>,
}

impl<'s> Names<'s> {
    pub fn of(program: &'s [Source]) -> Self {
        let variables = variables(program);
        let fields = variables.iter().filter(|it| matches!(it.scope, Scope::Field | Scope::Static));
        let members = functions(program).map(|it| it.name);
        let others = nodes(program).filter(|it| is_defined_here(*it));
        let members: HashSet<&str> =
            members.chain(fields.map(|it| it.name)).chain(others).map(Node::text).collect();
        let own = variables.iter().map(|it| it.name.text()).chain(members.iter().copied());
        Self { own: own.collect(), members }
    }

    /// A variable may well be called `length` or `end`, and `text.length()` is still the library's.
    pub fn is_own(&self, word: Node) -> bool {
        let Some(parent) = word.parent().filter(|_| word.kind().ends_with("identifier")) else {
            return false;
        };
        if parent.kind() == "keyword_argument" && word.role() == "name" {
            let called = parent.parent().and_then(|it| it.parent()?.field("function"));
            return called.is_some_and(|it| self.own.contains(it.text()));
        }
        let object = match word.role() {
            "field" | "attribute" | "name" => parent.field("object").or(parent.field("argument")),
            _ => None,
        };
        let Some(object) = object else { return self.own.contains(word.text()) };
        let root = object.subtree().take(16).find(|it| it.is_leaf());
        let is_the_librarys = |it: Node| it.kind() == "identifier" && !self.own.contains(it.text());
        self.members.contains(word.text()) && !root.is_some_and(is_the_librarys)
    }
}

/// The names of types, macros and the like, which are neither variables nor functions.
fn is_defined_here(name: Node) -> bool {
    let Some(parent) = name.parent().filter(|_| name.kind().ends_with("identifier")) else {
        return false;
    };
    match (parent.kind(), name.role()) {
        ("class_specifier" | "struct_specifier" | "enum_specifier", "name") => {
            parent.field("body").is_some()
        }
        (
            "class_declaration"
            | "class_definition"
            | "interface_declaration"
            | "record_declaration"
            | "enum_declaration"
            | "enum_constant"
            | "enumerator"
            | "alias_declaration"
            | "catch_formal_parameter"
            | "preproc_def"
            | "preproc_function_def",
            "name",
        )
        | ("type_definition", "declarator")
        | ("aliased_import", "alias")
        | ("lambda_expression", "parameters")
        | ("inferred_parameters" | "preproc_params", _) => true,
        _ => false,
    }
}
