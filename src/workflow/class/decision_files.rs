//! `decisions/` in a graded folder: a line of JSON for each decision.
//!
//! Each run of difftester appends to a new file of its own. No two ever write one file, so
//! nothing needs a lock, and graders' folders merge by copying files.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use miette::Diagnostic;
use serde::Deserialize;

use crate::common::error::{Result, Within};
use crate::common::files::{self, MIB};
use crate::common::text;
use crate::model::decision::{Decision, VERSION};
use crate::report::class::file_stem;
use crate::system::disk::{self, IoContext};

pub const FOLDER: &str = "decisions";
const LARGEST_FILE: u64 = 256 * MIB;

pub struct DecisionFiles {
    folder: PathBuf,
    pub grader: String,
    known: HashMap<PathBuf, KnownFile>,
    /// The file that this run appends to.
    own: Option<PathBuf>,
    /// The ids that a file has lost since it was read.
    gone: Vec<String>,
}

/// A file as it was last read or written.
#[derive(Default)]
struct KnownFile {
    stamp: String,
    ids: Vec<String>,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum DecisionError {
    #[error("this is not a decision: {0}")]
    #[diagnostic(help("mend or delete that line, or put the file back from a copy"))]
    Damaged(String),
    #[error("a newer difftester wrote this decision")]
    #[diagnostic(help("upgrade difftester"))]
    TooNew,
    #[error("its decisions are about the assignment `{theirs}`, and this is `{ours}`")]
    #[diagnostic(help(
        "give each assignment a folder of its own. If it was only renamed, put `name = \"{theirs}\"` in its assignment.toml"
    ))]
    OtherAssignment { theirs: String, ours: String },
    #[error("there are no decisions here")]
    #[diagnostic(help(
        "give another grader's graded folder, its decisions folder, or a .jsonl file from that"
    ))]
    NoneThere,
}

impl DecisionFiles {
    pub fn of(root: &Path, grader: &str) -> Self {
        Self {
            folder: root.join(FOLDER),
            grader: grader.into(),
            known: HashMap::new(),
            own: None,
            gone: Vec::new(),
        }
    }

    /// Those of every file that is new, or has changed, since the last call.
    pub fn news(&mut self) -> Result<Vec<Decision>> {
        let paths = files_in(&self.folder)?;
        let (mut decisions, mut changed) = (Vec::new(), Vec::new());
        for path in &paths {
            let stamp = disk::stamp(path);
            if self.known.get(path).is_none_or(|known| known.stamp != stamp) {
                let found = read(path)?;
                changed.push((path.clone(), KnownFile { stamp, ids: ids_of(&found) }));
                decisions.extend(found);
            }
        }
        let vanished = self.known.extract_if(|path, _| !paths.contains(path));
        let mut earlier: Vec<KnownFile> = vanished.map(|(_, known)| known).collect();
        for (path, known) in changed {
            // Somebody else has touched it, so it may end in half a line.
            self.own.take_if(|own| *own == path);
            earlier.extend(self.known.insert(path, known));
        }
        if !earlier.is_empty() {
            let present: HashSet<&String> =
                self.known.values().flat_map(|known| &known.ids).collect();
            let ids = earlier.into_iter().flat_map(|known| known.ids);
            self.gone.extend(ids.filter(|id| !present.contains(id)));
        }
        Ok(decisions)
    }

    /// The ids that [`Self::news`] has found to be in no file any more.
    pub fn take_gone(&mut self) -> Vec<String> {
        std::mem::take(&mut self.gone)
    }

    /// Says who made the drafts, when, and for which assignment.
    pub fn sign(&self, drafts: Vec<Decision>, assignment: &str, hash: &str) -> Vec<Decision> {
        let at = format!("{:.3}", Timestamp::now());
        let signed = |draft: Decision| Decision {
            version: draft.least_version(),
            id: format!("{:016x}", fastrand::u64(..)),
            by: self.grader.clone(),
            at: at.clone(),
            assignment: assignment.into(),
            assignment_hash: hash.into(),
            ..draft
        };
        drafts.into_iter().map(signed).collect()
    }

    /// Returns once they are on the disk.
    pub fn append(&mut self, decisions: &[Decision]) -> Result<()> {
        if decisions.is_empty() {
            return Ok(());
        }
        // The file is opened anew each time, since a sync tool may have put a copy in its place.
        // After a failed write it may end in half a line, so it is not used again.
        let is_as_we_left_it = |path: &PathBuf| {
            self.known.get(path).is_some_and(|known| known.stamp == disk::stamp(path))
        };
        let own = self.own.take().filter(is_as_we_left_it);
        let own = own
            .and_then(|path| Some((path.clone(), File::options().append(true).open(path).ok()?)));
        let (path, mut file) = own.map_or_else(|| self.create("jsonl"), Ok)?;
        let line =
            |it| serde_json::to_string(it).expect("a decision has only text for keys") + "\n";
        let text: String = decisions.iter().map(line).collect();
        let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_all());
        let length = written.and_then(|()| file.metadata()).cannot("write", &path)?.len();
        drop(file);
        let known = self.known.entry(path.clone()).or_default();
        known.ids.extend(ids_of(decisions));
        // If it was replaced just now, the old stamp has it read again, and the loss is then found.
        let stamp = disk::stamp(&path);
        if fs::metadata(&path).is_ok_and(|found| found.len() == length) {
            known.stamp = stamp;
            self.own = Some(path);
        } else {
            known.stamp.clear();
        }
        Ok(())
    }

    /// A file of a name that no other run, here or elsewhere, has used.
    pub fn create(&self, ending: &str) -> Result<(PathBuf, File)> {
        disk::create_folder(&self.folder)?;
        let (day, grader) = (Timestamp::now().strftime("%F"), file_stem(&self.grader));
        let path = self.folder.join(format!("{day}-{grader}-{:08x}.{ending}", fastrand::u32(..)));
        let file =
            File::options().append(true).create_new(true).open(&path).cannot("write", &path)?;
        // So that the name outlasts a power cut too. Windows cannot open a folder, nor needs to.
        for folder in self.folder.ancestors().take(2) {
            let _ = File::open(folder).and_then(|it| it.sync_all());
        }
        Ok((path, file))
    }
}

/// Another grader's, from their graded folder, its `decisions`, or one file.
pub fn read_others(path: &Path) -> Result<Vec<Decision>> {
    fs::metadata(path).cannot("read", path)?;
    let paths = match path.is_dir() {
        true => [files_in(path)?, files_in(&path.join(FOLDER))?].concat(),
        false => vec![path.into()],
    };
    let decisions = paths.iter().map(|it| read(it)).collect::<Result<Vec<_>>>()?.concat();
    if decisions.is_empty() {
        Err(DecisionError::NoneThere).within(path.display())
    } else {
        Ok(decisions)
    }
}

pub fn require_assignment<'a>(
    mut names: impl Iterator<Item = &'a String>,
    ours: &str,
) -> Result<(), DecisionError> {
    match names.find(|it| *it != ours) {
        Some(theirs) => {
            Err(DecisionError::OtherAssignment { theirs: theirs.clone(), ours: ours.into() })
        }
        None => Ok(()),
    }
}

fn ids_of(decisions: &[Decision]) -> Vec<String> {
    decisions.iter().map(|decision| decision.id.clone()).collect()
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder
        .is_dir()
        .then(|| fs::read_dir(folder))
        .transpose()
        .cannot("read", folder)?
        .into_iter()
        .flatten()
    {
        let path = entry.cannot("read", folder)?.path();
        // macOS leaves `._` files beside those that it copies.
        let name = files::name_of(&path);
        paths
            .extend((files::extension(&name) == "jsonl" && !name.starts_with('.')).then_some(path));
    }
    paths.sort();
    Ok(paths)
}

fn read(path: &Path) -> Result<Vec<Decision>> {
    let bytes = disk::read(path, LARGEST_FILE)?;
    // A write that was cut off may end inside a character, and that is no sign of a code page.
    let text = match str::from_utf8(&bytes) {
        Err(error) if error.error_len().is_none() => {
            text::from_saved(&bytes[..error.valid_up_to()])
        }
        _ => text::from_saved(&bytes),
    };
    let mut decisions = Vec::new();
    for (index, line) in text.split_inclusive('\n').enumerate().filter(|it| !it.1.trim().is_empty())
    {
        match parse(line) {
            Ok(decision) => decisions.push(decision),
            // It was never reported as saved, or is being written now.
            Err(_) if is_cut_off(line) => {}
            Err(error) => {
                return Err(error).within(format_args!("{}, line {}", path.display(), index + 1));
            }
        }
    }
    Ok(decisions)
}

fn is_cut_off(line: &str) -> bool {
    let parsed = serde_json::from_str::<serde_json::Value>(line.trim_end_matches('\0'));
    !line.ends_with('\n') && parsed.is_err_and(|it| it.is_eof())
}

fn parse(line: &str) -> Result<Decision, DecisionError> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    match serde_json::from_str::<Decision>(line) {
        Ok(it) if it.version > VERSION => Err(DecisionError::TooNew),
        Ok(it) if it.ruling.iter().all(|ruling| it.subject.takes(ruling)) => Ok(it),
        Ok(_) => Err(DecisionError::Damaged("its ruling does not fit what it is about".into())),
        Err(_) if serde_json::from_str::<Header>(line).is_ok_and(|it| it.version > VERSION) => {
            Err(DecisionError::TooNew)
        }
        Err(error) => Err(DecisionError::Damaged(error.to_string())),
    }
}
