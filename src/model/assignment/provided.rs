//! The instructor's files that are put beside every program.

use std::collections::{BTreeMap, BTreeSet};

use crate::common::files::Files;
use crate::model::language::Language;

#[derive(Default)]
pub struct Provided {
    /// By the names that they have beside the program.
    pub to_all: Files,
    /// In place of those, by the language's name.
    pub by_language: BTreeMap<String, Files>,
    /// Where they are in the assignment.
    pub paths: Vec<String>,
    /// Those of the paths that `provide` names one by one, and not by their folder.
    pub named: BTreeSet<String>,
    /// For each name beside the program, its path in the assignment.
    pub origins: BTreeSet<(String, String)>,
}

impl Provided {
    pub fn to(&self, language: &Language) -> &Files {
        self.by_language.get(&language.name).unwrap_or(&self.to_all)
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.all().map(|(name, _)| name)
    }

    /// For whatever language.
    pub fn all(&self) -> impl Iterator<Item = (&String, &Vec<u8>)> {
        self.by_language.values().chain([&self.to_all]).flatten()
    }

    pub fn take_out(&mut self, path: &str) {
        self.paths.retain(|other| other != path);
        for (name, _) in self.origins.iter().filter(|(_, origin)| origin == path) {
            for files in self.by_language.values_mut().chain([&mut self.to_all]) {
                files.remove(name);
            }
        }
    }
}
