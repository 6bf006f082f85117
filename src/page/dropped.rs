//! What the files that a student drops are, and what they do to the program in the page.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use miette::Diagnostic;
use regex::Regex;
use serde::Serialize;

use super::work::{self, Edits, Texts, Work};
use crate::common::error::Result;
use crate::common::text::listed;
use crate::common::{files, text};
use crate::load::package::Package;
use crate::load::submission::{Handed, find_program};
use crate::model::assignment::{Assignment, CONFIG_FILE};
use crate::system::container::Container;
use crate::workflow::grader::{Grader, Options};
use crate::workflow::pasted;

const FOLDER: &str = "/given/dropped";

/// The number that a browser or a file manager gives to a second copy, as in `sums (1).py`.
static COPY_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r" ?\(\d+\)(\.[^.]+)$").expect("the pattern is fixed"));

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Dropped {
    /// Zips that each hold an assignment.
    Bundles,
    /// What a program printed.
    Console { text: String },
    /// A whole program, which takes the place of the one in the page.
    Program { files: Texts },
    /// Files for the program in the page. `paths` has the path in it of each dropped file.
    Parts { files: Texts, paths: Paths },
}

type Paths = BTreeMap<String, String>;

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("your program has more than one file of this name: {}", listed(.0))]
#[diagnostic(help("drop the whole folder, or change the file in the editor"))]
struct SameName(Vec<String>);

/// Fails if the files are of no use, so that the page leaves the student's program as it is.
pub fn identify(package: &Package, edits: &Edits, expects_console: bool) -> Result<Dropped> {
    let assignment = &package.assignment;
    let container = Container::open(Path::new(FOLDER), usize::MAX)?;
    let names: Vec<&String> = container.file_names().collect();
    if !names.is_empty() && names.iter().all(|name| is_a_bundle(name)) {
        return Ok(Dropped::Bundles);
    }
    let dropped = work::unpack(assignment, &[FOLDER])?;
    let console = only_text(&dropped);
    if let Some(text) = console.clone().filter(|_| expects_console) {
        return Ok(Dropped::Console { text });
    }
    if are_loose_files(&dropped, &names) {
        let current = Work::open(assignment, edits)?.handed;
        if let Some(parts) = as_parts(assignment, &dropped, current)? {
            return Ok(parts);
        }
    }
    if let Some(text) = console.filter(|text| fits_a_case(package, text)) {
        return Ok(Dropped::Console { text });
    }
    let files = work::texts(&dropped.code);
    find_program(dropped, &assignment.languages, &assignment.clues)?;
    Ok(Dropped::Program { files })
}

fn is_a_bundle(name: &str) -> bool {
    Container::open(&Path::new(FOLDER).join(name), usize::MAX).is_ok_and(|zip| {
        let wrapper = files::shared_folder(zip.file_names()).len();
        zip.file_names().any(|entry| entry[wrapper..].eq_ignore_ascii_case(CONFIG_FILE))
    })
}

/// The text of the dropped file, if there is only one and it is neither code nor binary.
fn only_text(dropped: &Handed) -> Option<String> {
    if !dropped.code.is_empty() || dropped.data.len() != 1 {
        return None;
    }
    let text = text::from_saved(dropped.data.values().next()?);
    (!text.contains('\0')).then_some(text)
}

fn fits_a_case(package: &Package, console: &str) -> bool {
    pasted::read(&Grader::without_checker(package, Options::plain()), console, None).is_ok()
}

/// A folder or a zip is a whole program: a file that it lacks was deleted on purpose.
fn are_loose_files(dropped: &Handed, dropped_names: &[&String]) -> bool {
    let mut unpacked_names = dropped.code.keys().chain(dropped.data.keys());
    unpacked_names.all(|name| !name.contains('/') && dropped_names.contains(&name))
}

/// Loose files belong to the current program if one of them has the name of one of its files, or
/// if the program needs one of them. Gives `None` if they have nothing to do with it.
fn as_parts(
    assignment: &Assignment,
    dropped: &Handed,
    mut current: Handed,
) -> Result<Option<Dropped>> {
    if current.code.is_empty() {
        return Ok(None);
    }
    let mut paths = Paths::new();
    for name in dropped.code.keys().chain(dropped.data.keys()) {
        paths.insert(name.clone(), path_for(name, &current)?);
    }
    let is_only_data = dropped.code.is_empty();
    let is_known_by_name = if is_only_data {
        paths.values().any(|path| is_data_of(&current, path))
    } else {
        paths.values().any(|path| current.code.contains_key(path))
    };
    let old_code: Vec<String> = current.code.keys().cloned().collect();
    let new_code = dropped.code.iter().map(|(name, bytes)| (paths[name].clone(), bytes.clone()));
    let new_code: files::Files = new_code.collect();
    let texts = work::texts(&new_code);
    current.code.extend(new_code);
    let merged = find_program(current, &assignment.languages, &assignment.clues);
    let belongs = if is_known_by_name {
        merged.map(|_| true)?
    } else {
        merged.is_ok_and(|program| {
            let uses = |path: &String| {
                program.files.keys().any(|used| files::base_name(used) == files::base_name(path))
            };
            old_code.iter().any(uses) && dropped.code.keys().any(uses)
        })
    };
    Ok(belongs.then_some(Dropped::Parts { files: texts, paths }))
}

/// The path of the program's file that has this name, or else a new path beside its code.
fn path_for(name: &str, current: &Handed) -> Result<String> {
    for wanted in [name, &COPY_NUMBER.replace(name, "$1")] {
        let paths = current.code.keys().chain(current.data.keys());
        let same: Vec<String> =
            paths.filter(|path| files::base_name(path) == wanted).cloned().collect();
        match same.as_slice() {
            [] => {}
            [path] => return Ok(path.clone()),
            _ => return Err(SameName(same).into()),
        }
    }
    Ok(format!("{}{name}", files::shared_folder(current.code.keys())))
}

/// Whether the program has this data file already, or names it in its code.
fn is_data_of(program: &Handed, path: &str) -> bool {
    let name = files::base_name(path);
    let quoted = [format!("{name}\""), format!("{name}'")];
    let mut sources = program.code.values().map(|bytes| text::from_saved(bytes));
    program.data.contains_key(path)
        || sources.any(|source| quoted.iter().any(|name| source.contains(name)))
}
