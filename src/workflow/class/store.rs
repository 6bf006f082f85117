//! `.difftester/` in a graded folder: what `grade` found, from which everything else is made.
//!
//! Evaluations and students' files are kept under their digests, and `class.json` names them. It
//! is replaced last, so a reader sees one whole run of `grade` or another, never a mix.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use miette::Diagnostic;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::common::digest::Digest;
use crate::common::error::Result;
use crate::common::files::{self, MIB};
use crate::common::text;
use crate::decide::Marks;
use crate::model::class::{Class, Run, VERSION, Work};
use crate::model::evaluation::Evaluation;
use crate::system::disk::{self, IoContext};

pub const STATE: &str = ".difftester";
const CLASS: &str = "class.json";
const KEPT: &str = "kept";
const MENDS: &str = "mends";

#[derive(Clone)]
pub struct Store {
    /// The graded folder.
    pub root: PathBuf,
}

/// Held until it is dropped, or the process ends in any way.
pub struct Lock(#[allow(dead_code, reason = "closing it is what unlocks")] File);

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum StoreError {
    #[error("{} was graded by a newer difftester", .0.display())]
    #[diagnostic(help("upgrade difftester"))]
    TooNew(PathBuf),
    #[error("{} is damaged", .0.display())]
    #[diagnostic(help("run `difftester grade` into this folder again. Decisions are kept"))]
    Damaged(PathBuf),
}

fn digest(bytes: &[u8]) -> String {
    Digest::default().with(bytes).hex()[..32].into()
}

impl Store {
    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(STATE).join(name)
    }

    /// `None` if another holds it. Some file systems have no locks, and there it is always had.
    pub fn try_lock(&self, name: &str) -> Result<Option<Lock>> {
        let file = self.lock_file(name)?;
        Ok((!matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock))).then_some(Lock(file)))
    }

    pub fn lock(&self, name: &str) -> Result<Lock> {
        let file = self.lock_file(name)?;
        let _ = file.lock();
        Ok(Lock(file))
    }

    fn lock_file(&self, name: &str) -> Result<File> {
        let path = self.path(&format!("{name}.lock"));
        disk::create_folder(&self.path(""))?;
        File::options().write(true).create(true).truncate(false).open(&path).cannot("write", &path)
    }

    /// Changes with each run of `grade`.
    pub fn stamp(&self) -> String {
        disk::stamp(&self.path(CLASS))
    }

    /// `None` in a new folder, or in one that the first release graded.
    pub fn class(&self) -> Result<Option<Class>> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let path = self.path(CLASS);
        if !path.exists() {
            return Ok(None);
        }
        let bytes = fs::read(&path).cannot("read", &path)?;
        match serde_json::from_slice::<Class>(&bytes) {
            Ok(class) if class.version <= VERSION => Ok(Some(class)),
            // A newer version may have another shape.
            _ if serde_json::from_slice::<Header>(&bytes).is_ok_and(|it| it.version > VERSION) => {
                Err(StoreError::TooNew(self.root.clone()).into())
            }
            _ => Err(StoreError::Damaged(path).into()),
        }
    }

    pub fn save_class(&self, class: &Class) -> Result<()> {
        // A file with line ends of both kinds could not be put back as it was.
        disk::write_whole(&self.path(".gitattributes"), b"* -text\npublished.jsonl merge=union\n")?;
        disk::write_through(&self.path(""), &self.path(CLASS), |file| {
            Ok(serde_json::to_writer(file, class)?)
        })
    }

    /// Gives the digest by which to ask for it.
    pub fn keep(&self, bytes: &[u8]) -> Result<String> {
        let digest = digest(bytes);
        let path = self.path(KEPT).join(&digest);
        if fs::read(&path).ok().as_deref() != Some(bytes) {
            disk::create_folder(&self.path(KEPT))?;
            disk::write_whole(&path, bytes)?;
        }
        Ok(digest)
    }

    /// Only what has that digest is given, so neither a path nor a link can lead elsewhere.
    pub fn kept(&self, wanted: &str) -> Result<Vec<u8>> {
        let path = self.path(KEPT).join(files::base_name(wanted));
        let Ok(bytes) = disk::read(&path, 1024 * MIB) else {
            return Err(StoreError::Damaged(path).into());
        };
        if digest(&bytes) == wanted {
            return Ok(bytes);
        }
        // Git and FTP can change the line ends of a folder that they carry to another system.
        let lines =
            bytes.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
        let lines: Vec<&[u8]> = lines.collect();
        let mut as_they_were = [&b"\n"[..], b"\r\n"].into_iter().map(|end| lines.join(end));
        Ok(as_they_were.find(|bytes| digest(bytes) == wanted).ok_or(StoreError::Damaged(path))?)
    }

    pub fn text(&self, work: &Work, name: &str) -> Result<String> {
        Ok(text::from_saved(&self.kept(work.files.get(name).map_or("", String::as_str))?))
    }

    pub fn evaluation(&self, run: &Run) -> Result<Evaluation> {
        parse(&self.kept(&run.evaluation)?).ok_or(StoreError::Damaged(self.path(KEPT)).into())
    }

    pub fn save_mend(&self, key: &str, run: &Run) -> Result<()> {
        disk::create_folder(&self.path(MENDS))?;
        disk::write_whole(
            &self.path(MENDS).join(key),
            serde_json::json!(run).to_string().as_bytes(),
        )
    }

    pub fn mend(&self, key: &str) -> Option<Run> {
        parse(&fs::read(self.path(MENDS).join(key)).ok()?)
            .filter(|run| self.evaluation(run).is_ok())
    }

    /// Removes what earlier runs kept, and `marks` does not need.
    pub fn tidy(&self, marks: &Marks) {
        let Class { students, settings, .. } = &*marks.class;
        let runs = students.iter().flat_map(|it| &it.run);
        let runs = runs.chain(marks.mends().values().flatten().map(|it| &**it));
        let mut needed: BTreeSet<&String> = runs.map(|it| &it.evaluation).collect();
        needed.extend(students.iter().flat_map(|it| it.work.files.values()));
        needed.extend(settings.gradebook.iter().map(|it| &it.export).chain(marks.mends().keys()));
        for folder in [KEPT, MENDS] {
            remove_such(&self.path(folder), |name| !needed.contains(&name));
        }
    }
}

pub fn remove_such(folder: &Path, is_unwanted: impl Fn(String) -> bool) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if !folder.is_symlink() && is_unwanted(files::name_of(&entry.path())) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    serde_json::from_slice(bytes).ok()
}
