//! The copy of a submission that a compiler sees. Here we allow for what a beginner's IDE
//! allows: any encoding, a renamed Java file, an include in another letter case.

use std::collections::BTreeSet;
use std::path::Path;

use super::calls::java::CLASS;
use super::{Purpose, program_name};
use crate::common::files::{
    Files, {self},
};
use crate::common::text;
use crate::model::language::{Kind, Language};
use crate::model::source::{Source, declares_a_code_page, habits, outline, scan};
use crate::run::layout::OwnFiles;

/// Visual Studio writes these into a new project, and students hand in the rest.
const IDE_HEADERS: [&str; 2] = ["stdafx.h", "pch.h"];
const IDE_HEADER_TEXT: &str = "#include <stdio.h>\n";

pub struct Staged<'a> {
    pub source: &'a Source,
    pub language: &'a Language,
    pub purpose: &'a Purpose,
    pub files: Files,
    /// What else a C or C++ compiler may come to need.
    pub spare: Files,
    pub main: String,
    /// The files to compile, the main one first.
    pub units: Vec<String>,
    pub main_class: String,
}

impl<'a> Staged<'a> {
    pub fn new(source: &'a Source, purpose: &'a Purpose) -> Self {
        let language = &source.language;
        let mut staged = Self {
            source,
            language,
            purpose,
            spare: Files::new(),
            files: Files::new(),
            main: String::new(),
            units: Vec::new(),
            main_class: String::new(),
        };
        let texts = source.texts();
        for (name, text) in &texts {
            let mut staged_name = (*name).to_owned();
            let mut stem = files::stem(name).to_owned();
            if language.kind == Kind::Java {
                let outline = outline::of_java(text);
                let has_calls = outline
                    .nested_types
                    .iter()
                    .chain(&outline.top_level_types)
                    .any(|name| name == CLASS);
                let host = outline.host().map(|host| format!("{}{host}", outline.package));
                // With no public class to name it, the file's name may become a class's.
                stem = match outline.public_type.filter(|_| !outline.is_compact) {
                    Some(public) => public,
                    None => format!(
                        "{}{}",
                        if stem.starts_with(char::is_alphabetic) { "" } else { "_" },
                        stem.replace(|c| !scan::is_word_character(c), "_")
                    ),
                };
                if *name == source.main {
                    let class = if has_calls { host } else { outline.main_class };
                    let class =
                        class.filter(|_| !outline.is_compact).unwrap_or_else(|| stem.clone());
                    staged.main_class = if has_calls { format!("{class}${CLASS}") } else { class };
                }
            }
            if language.is_source(name) {
                // A compiler tells the language by the extension, in lower case.
                staged_name =
                    format!("{}{stem}.{}", files::folder_of(name), files::extension(name));
                staged.units.push(staged_name.clone());
            }
            let saved = &source.files[*name];
            let bytes = if language.kind == Kind::Python && declares_a_code_page(saved) {
                saved.clone()
            } else {
                text.clone().into_bytes()
            };
            staged.files.insert(staged_name, bytes);
        }
        staged.main.clone_from(&staged.units[0]);
        if language.is_c_family() {
            let code = source.all_text();
            let is_included =
                |name: &str| scan::quoted_includes(&code).any(|it| name.ends_with(it));
            let spare =
                staged.beside().filter(|(name, _)| language.may_use(name) || is_included(name));
            staged.spare = spare
                .map(|(name, bytes)| (name.into(), text::from_saved(bytes).into_bytes()))
                .collect();
            for (name, text) in &texts {
                scan::quoted_includes(text).for_each(|included| staged.provide(name, included));
            }
        }
        staged
    }

    /// What else was handed in, in or below the code's folder.
    fn beside(&self) -> impl Iterator<Item = (&'a str, &'a Vec<u8>)> + use<'a> {
        let source = self.source;
        source
            .others
            .iter()
            .filter_map(|(name, bytes)| Some((name.strip_prefix(&source.folder)?, bytes)))
    }

    /// For a command of the instructor's, which may read anything.
    pub fn with_all_beside(&self) -> Files {
        let others = self.beside().map(|(name, bytes)| (name.into(), bytes.clone()));
        others.chain(self.files.clone()).collect()
    }

    /// Where `#include <course.h>` looks once the system's own headers have failed it.
    pub fn header_folders(&self) -> impl Iterator<Item = &str> {
        let headers =
            self.files.keys().chain(self.spare.keys()).filter(|name| self.language.is_header(name));
        let is_meant = |name: &&String| {
            self.source.provided.contains(*name)
                || files::folder_of(name) == files::folder_of(&self.main)
        };
        BTreeSet::from_iter(headers.filter(is_meant).map(|name| files::folder_of(name))).into_iter()
    }

    /// Source files that seem unused, and are no program of their own.
    pub fn spare_units(&self) -> impl Iterator<Item = &str> {
        let units = self.spare.iter().filter(|(name, bytes)| {
            self.language.is_source(name) && !scan::defines_main(&text::from_saved(bytes))
        });
        units.map(|(name, _)| name.as_str())
    }

    /// What each run finds in its folder. With `has_code`, the program is run from there.
    pub fn own_files(&self, has_code: bool) -> OwnFiles {
        let source = self.source;
        let mut own = OwnFiles {
            start_in: format!("{}{}", source.folder, files::folder_of(&self.main)),
            ..OwnFiles::default()
        };
        for (name, bytes) in &source.others {
            if self.purpose.supplies(name) && !source.is_provided(name) {
                own.supplied.push(name.clone());
            } else if has_code || !self.language.may_use(name) {
                own.files.insert(name.clone(), bytes.clone());
            }
        }
        if !(source.others.is_empty() && self.purpose.case_files.is_empty()) {
            own.quoted = habits::quoted_names(&source.all_text())
                .filter(|it| it.contains('.') && !it.contains(".."))
                .take(200)
                .collect();
        }
        if has_code {
            own.files.extend(
                self.files
                    .iter()
                    .map(|(name, bytes)| (format!("{}{name}", source.folder), bytes.clone())),
            );
            own.main = Some(format!("{}{}", source.folder, self.main));
        }
        own
    }

    /// Makes `#include "included"` in the file `from` find what Windows would find.
    fn provide(&mut self, from: &str, included: &str) {
        let base = included.rsplit(['/', '\\']).next().unwrap_or(included);
        let same_file = |name: &String| files::base_name(name).eq_ignore_ascii_case(base);
        // A source file that is included is not compiled a second time.
        self.units.retain(|unit| *unit == self.main || !same_file(unit));
        let wanted = format!("{}{included}", files::folder_of(from));
        let stays_inside = !included.contains(':')
            && included.split(['/', '\\']).all(|part| !matches!(part, "" | "." | ".."));
        if !stays_inside || self.files.contains_key(&wanted) {
            return;
        }
        let text = match self.files.keys().find(|name| same_file(name)) {
            // Where case does not tell files apart, a second file would overwrite the first.
            Some(real)
                if !cfg!(target_os = "linux")
                    && real.eq_ignore_ascii_case(&wanted.replace('\\', "/")) =>
            {
                return;
            }
            Some(real) => {
                format!("#include \"{}{real}\"\n", "../".repeat(wanted.matches('/').count()))
            }
            None if IDE_HEADERS.contains(&included) => IDE_HEADER_TEXT.into(),
            None => return,
        };
        self.files.insert(wanted, text.into_bytes());
    }

    /// Fills the placeholders in a command from `assignment.toml`.
    pub fn expand(&self, words: &[String], units: &[String], folder: &Path) -> Vec<String> {
        let path = |name: &str| folder.join(name).display().to_string();
        let expand = |word: &String| match word.as_str() {
            "{sources}" => units.iter().map(|unit| path(unit)).collect(),
            word => vec![
                word.replace("{out}", &path(&program_name()))
                    .replace("{dir}", &folder.display().to_string())
                    .replace("{class}", &self.main_class)
                    .replace("{main}", &path(&self.main)),
            ],
        };
        words.iter().flat_map(expand).collect()
    }
}

/// A file's name that no compiler can take for an option or for a file of options.
pub fn as_argument(name: &str) -> String {
    if name.starts_with(['-', '@']) { format!("./{name}") } else { name.to_owned() }
}
