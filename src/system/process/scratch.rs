//! Temporary folders, all under one root so that an interrupt can remove them together.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use super::platform;
use crate::common::error::Result;
use crate::system::disk::IoContext;

static ROOT: OnceLock<Result<PathBuf>> = OnceLock::new();
/// Folders that nothing was done to. Removing one takes a fifth as long as a small program
/// runs, so they are handed out again.
static UNTOUCHED: Mutex<Vec<(PathBuf, FolderState)>> = Mutex::new(Vec::new());

/// What a program could change about a folder, besides what is in it.
pub type FolderState = Option<[u64; 4]>;

#[derive(Debug)]
pub struct Scratch {
    path: PathBuf,
    made: FolderState,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        if let Some((path, made)) = UNTOUCHED.lock().ok().and_then(|mut it| it.pop()) {
            return Ok(Self { path, made });
        }
        // Random, so that a program run as another user cannot guess a neighbour's folder.
        let path = root()?.join(format!("{:x}", fastrand::u64(..)));
        fs::create_dir(&path).cannot("create", &path)?;
        Ok(Self { made: platform::folder_state(&path), path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let is_as_new = self.made.is_some()
            && platform::folder_state(&self.path) == self.made
            && fs::read_dir(&self.path).is_ok_and(|mut it| it.next().is_none());
        match UNTOUCHED.lock() {
            Ok(mut untouched) if is_as_new => {
                untouched.push((std::mem::take(&mut self.path), self.made))
            }
            other => {
                drop(other);
                remove(&self.path);
            }
        }
    }
}

pub(super) fn root() -> Result<&'static Path> {
    let made = ROOT.get_or_init(|| {
        super::stop_on_interrupt();
        // Unit tests never reach `clean_up`, so what they leave stays beside their binary.
        let beside_tests = std::env::current_exe().ok().filter(|_| cfg!(test));
        let usual = || if super::IS_IN_A_PAGE { "/tmp".into() } else { std::env::temp_dir() };
        let temp = beside_tests.map_or_else(usual, |it| it.with_file_name(""));
        let temp = dunce::canonicalize(&temp).cannot("use the temporary folder", &temp)?;
        let root = tempfile::Builder::new().prefix("difftester-").tempdir_in(&temp);
        let root = root.cannot("create a folder in", &temp)?.keep();
        platform::set_mode(&root, 0o700).cannot("protect", &root)?;
        Ok(root)
    });
    made.as_deref().map_err(Clone::clone)
}

pub(super) fn remove_all() {
    if let Some(Ok(root)) = ROOT.get() {
        remove(root);
    }
}

fn remove(folder: &Path) {
    if fs::remove_dir_all(folder).is_ok() {
        return;
    }
    // A program may have made folders that their owner cannot list.
    let mut locked = vec![folder.to_owned()];
    while let Some(next) = locked.pop() {
        let _ = platform::set_mode(&next, 0o700);
        let entries = fs::read_dir(&next).into_iter().flatten().flatten();
        let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        locked.extend(folders.map(|entry| entry.path()));
    }
    let _ = fs::remove_dir_all(folder);
}
