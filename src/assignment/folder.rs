//! An assignment's files, whether in the binary, in a folder or in a zip.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::config::{FILE_NAME, LARGEST_OUTPUT};
use crate::error::{IoContext, Result, Trouble};
use crate::files::{self, Container, Files, MIB};
use crate::process::Scratch;
use crate::submission::is_tool_folder;
use crate::{reference, text};

const MOST_FILES: usize = 50_000;
const MOST_BYTES: u64 = 512 * MIB;

pub struct Folder {
    pub name: String,
    pub names: BTreeSet<String>,
    /// Every file that was read.
    pub used: Files,
    pub location: Option<PathBuf>,
    pub unzipped: Option<Scratch>,
    root: Option<PathBuf>,
    bytes_read: u64,
}

/// A student's own folder may well be called after the assignment.
pub fn holds_an_assignment(folder: &Path) -> bool {
    let mut names = std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| files::name_of(&entry.path()));
    names.any(|name| name.eq_ignore_ascii_case(FILE_NAME) || files::extension(&name) == "in")
        || folder.join("data/sample").is_dir()
}

impl Folder {
    pub fn embedded(name: &str) -> Self {
        let used = reference::files_of(name);
        Self {
            name: name.into(),
            names: used.keys().cloned().collect(),
            used,
            location: None,
            unzipped: None,
            root: None,
            bytes_read: 0,
        }
    }

    pub fn on_disk(path: &Path) -> Result<Self> {
        let location = dunce::canonicalize(path).cannot("read", path)?;
        let mut name = files::name_of(&location);
        let unzipped = if location.is_dir() {
            None
        } else if files::extension(&name) == "zip" {
            name = files::stem(&name).into();
            Some(unzip(&location)?)
        } else {
            return Err(Trouble::new(
                "this is a file, not an assignment",
                "give a built-in name, an assignment's folder or its zip",
            ));
        };
        let root = unzipped.as_ref().map_or(location.as_path(), Scratch::path).to_owned();
        let listing = Container::folder(&root, MOST_FILES, |folder| !is_tool_folder(folder))?;
        Ok(Self {
            name,
            names: listing.file_names().cloned().collect(),
            used: Files::new(),
            location: Some(location),
            unzipped,
            root: Some(root),
            bytes_read: 0,
        })
    }

    /// The stored name of a file, which may be in another letter case.
    pub fn find(&self, name: &str) -> Option<String> {
        let in_any_case = || self.names.iter().find(|stored| stored.eq_ignore_ascii_case(name));
        self.names.get(name).or_else(in_any_case).cloned()
    }

    pub fn path_of(&self, name: &str) -> PathBuf {
        self.root.as_deref().unwrap_or(Path::new("")).join(name)
    }

    pub fn bytes(&mut self, name: &str) -> Result<&[u8]> {
        if !self.used.contains_key(name) {
            let bytes = files::read(&self.path_of(name), LARGEST_OUTPUT)?;
            self.bytes_read += bytes.len() as u64;
            if self.bytes_read > MOST_BYTES {
                return Err(too_large());
            }
            self.used.insert(name.into(), bytes);
        }
        Ok(&self.used[name])
    }

    pub fn text(&mut self, name: &str) -> Result<String> {
        self.bytes(name).map(text::from_saved)
    }
}

fn unzip(path: &Path) -> Result<Scratch> {
    let zip = Container::open(path, MOST_FILES)?;
    let (mut contents, mut total) = (Files::new(), 0);
    for name in zip.file_names() {
        let bytes = zip.read(name, 4 * LARGEST_OUTPUT)?;
        total += bytes.len() as u64;
        if total > MOST_BYTES {
            return Err(too_large());
        }
        // On Windows a colon would name a drive or a stream.
        contents.insert(name.replace(':', "_"), bytes);
    }
    // The folders of a Kattis problem are part of the names of its cases.
    let is_bare = contents.keys().all(|name| name.starts_with("data/"));
    let folder = Scratch::new()?;
    files::write_tree(
        folder.path(),
        &if is_bare { contents } else { files::without_wrapper(contents) },
    )?;
    Ok(folder)
}

fn too_large() -> Trouble {
    Trouble::new(
        format!("the assignment is past the limit of {} MiB", MOST_BYTES / MIB),
        "use fewer or smaller cases",
    )
}
