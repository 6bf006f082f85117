//! What the student dropped on the page, with the changes that they made in its editor.

use std::collections::BTreeMap;
use std::path::Path;

use crate::common::error::Result;
use crate::common::files::{self, Files};
use crate::common::text;
use crate::load::submission::{Handed, Unpacker, find_program};
use crate::model::assignment::{Assignment, CONFIG_FILE};
use crate::model::source::Source;
use crate::system::container::Container;
use crate::system::disk;

const FOLDER: &str = "/given/work";
const DOWNLOAD: &str = "/job/download";

/// The new text of each file, by its name among the work.
pub type Edits = BTreeMap<String, String>;

pub struct Work<'a> {
    assignment: &'a Assignment,
    handed: Handed,
}

/// Whether what was dropped is one zip that holds an assignment.
pub fn is_a_bundle() -> bool {
    let dropped = Container::open(Path::new(FOLDER), 1);
    let name = dropped.ok().and_then(|it| it.file_names().next().cloned());
    let zip = name.and_then(|it| Container::open(&Path::new(FOLDER).join(it), usize::MAX).ok());
    zip.is_some_and(|zip| {
        let wrapper = files::shared_folder(zip.file_names()).len();
        zip.file_names().any(|it| it[wrapper..].eq_ignore_ascii_case(CONFIG_FILE))
    })
}

impl<'a> Work<'a> {
    pub fn open(assignment: &'a Assignment, edits: &Edits) -> Result<Self> {
        let mut unpacker = Unpacker::new(&assignment.languages);
        let dropped = Container::open(Path::new(FOLDER), usize::MAX)?;
        for name in dropped.file_names() {
            unpacker.add(name, |most| dropped.read(name, most))?;
        }
        let mut handed = unpacker.finish();
        for (name, bytes) in &mut handed.code {
            if let Some(text) = edits.get(name) {
                *bytes = text::saved_like(text, bytes);
            }
        }
        Ok(Self { assignment, handed })
    }

    /// The code, for the editor.
    pub fn texts(&self) -> Vec<(&String, String)> {
        self.handed.code.iter().map(|(name, bytes)| (name, text::from_saved(bytes))).collect()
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
