//! What the student dropped on the page, with the changes that they made in its editor.

use std::collections::BTreeMap;
use std::path::Path;

use crate::common::error::Result;
use crate::common::files::{self, Files};
use crate::common::text;
use crate::load::submission::{Handed, Unpacker, find_program};
use crate::model::assignment::Assignment;
use crate::model::source::Source;
use crate::system::container::Container;
use crate::system::disk;

/// The program as it was first given, then the files that were dropped on it later. A later file
/// takes the place of an earlier one with the same path, even inside a zip.
const FOLDERS: [&str; 2] = ["/given/work", "/given/added"];
const DOWNLOAD: &str = "/job/download";

/// The new text of each file, by its name among the work.
pub type Edits = BTreeMap<String, String>;
/// The name and the text of each source file, for the editor.
pub type Texts = Vec<(String, String)>;

pub struct Work<'a> {
    assignment: &'a Assignment,
    pub handed: Handed,
}

pub fn unpack(assignment: &Assignment, folders: &[&str]) -> Result<Handed> {
    let mut unpacker = Unpacker::new(&assignment.languages);
    for folder in folders {
        let container = Container::open(Path::new(folder), usize::MAX)?;
        for name in container.file_names() {
            unpacker.add(name, |most| container.read(name, most))?;
        }
    }
    Ok(unpacker.finish())
}

pub fn texts(code: &Files) -> Texts {
    code.iter().map(|(name, bytes)| (name.clone(), text::from_saved(bytes))).collect()
}

impl<'a> Work<'a> {
    /// Every edit is part of the work, even one with no file behind it or with no language's name.
    pub fn open(assignment: &'a Assignment, edits: &Edits) -> Result<Self> {
        let mut handed = unpack(assignment, &FOLDERS)?;
        for (name, text) in edits {
            if !assignment.languages.is_code(name) {
                handed.others.push(name.clone());
            }
            handed.data.remove(name);
            let bytes = handed.code.entry(name.clone()).or_default();
            *bytes = text::saved_like(text, bytes);
        }
        Ok(Self { assignment, handed })
    }

    pub fn program(self) -> Result<Source> {
        find_program(self.handed, &self.assignment.languages, &self.assignment.clues)
    }

    /// Writes it as one file to hand in, and gives that file's name.
    pub fn pack(self) -> Result<String> {
        let Handed { code, data, archive, .. } = self.handed;
        let all: Files = files::without_wrapper(code.into_iter().chain(data).collect());
        match all.first_key_value().filter(|_| all.len() == 1 && archive.is_none()) {
            Some((name, bytes)) => {
                disk::write_whole(Path::new(DOWNLOAD), bytes).map(|()| name.clone())
            }
            None => disk::write_zip(Path::new(DOWNLOAD), &all, &[])
                .map(|()| archive.unwrap_or(format!("{}.zip", self.assignment.name))),
        }
    }
}
