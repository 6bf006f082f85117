//! The files of a graded folder that people open. A journal lists those that are ours, with
//! what we wrote in them, so that nobody's file or change is ever replaced.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Cursor, Read, Seek, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use miette::Diagnostic;

use super::store::{self, Lock, Store};
use crate::common::digest::Digest;
use crate::common::error::Result;
use crate::common::files;
use crate::system::disk::{self, IoContext, PARTIAL_PREFIX};

const JOURNAL: &str = "files";
const WRITING: &str = "writing";

pub struct OutFolder {
    store: Store,
    /// Each file's digests. It has two if a run was killed, and none if the first release wrote it.
    earlier: BTreeMap<String, Vec<String>>,
    current: Mutex<Current>,
    _lock: Lock,
}

struct Current {
    journal: File,
    /// By the name in lower case: where case does not tell names apart, two files may be one.
    written: BTreeMap<String, (String, String)>,
    changed: BTreeSet<String>,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum OutFolderError {
    #[error("{} is inside the download", .0.display())]
    #[diagnostic(help("give --out a folder outside it"))]
    InsideDownload(PathBuf),
    #[error("another difftester is writing to {}", .0.display())]
    #[diagnostic(help("wait for it, or choose another folder"))]
    Locked(PathBuf),
    #[error("{} is there already, and difftester did not make it", .0.display())]
    #[diagnostic(help("move it away, or give --out another folder"))]
    NotOurs(PathBuf),
}

/// Where `path` is or will be, through any links.
pub fn resolved(path: &Path) -> Result<PathBuf> {
    let mut whole = PathBuf::new();
    for part in std::path::absolute(path).cannot("use", path)?.components() {
        match part {
            Component::ParentDir => drop(whole.pop()),
            part => whole.push(part),
        }
        if whole.has_root() {
            whole = dunce::canonicalize(&whole).unwrap_or(whole);
        }
    }
    Ok(whole)
}

impl OutFolder {
    /// For `grade`. Refuses at once if any of the `planned` files is somebody else's.
    pub fn open(store: &Store, download: &Path, planned: &[String]) -> Result<(Self, Lock)> {
        let (root, download) = (&store.root, resolved(download)?);
        if root.starts_with(&download) {
            return Err(OutFolderError::InsideDownload(root.clone()).into());
        }
        let inside = planned.iter().map(|it| root.join(it)).chain([root.join("sources/any")]);
        if let Some(path) = inside.into_iter().find(|it| it.starts_with(&download)) {
            return Err(OutFolderError::NotOurs(path.with_file_name("")).into());
        }
        let earlier = read_journal(store);
        planned.iter().try_for_each(|name| ensure_ours(root, earlier.contains_key(name), name))?;
        let grading = store.try_lock("grading")?.ok_or(OutFolderError::Locked(root.clone()))?;
        Ok((Self::locked(store, store.lock(WRITING)?)?, grading))
    }

    /// For `review`. `None` while `grade` is at work.
    pub fn reopen(store: &Store) -> Result<Option<Self>> {
        store.try_lock(WRITING)?.map(|lock| Self::locked(store, lock)).transpose()
    }

    fn locked(store: &Store, lock: Lock) -> Result<Self> {
        let path = store.path(JOURNAL);
        let journal =
            File::options().append(true).create(true).open(&path).cannot("write", &path)?;
        store::remove_such(&store.path(""), |name| name.starts_with(PARTIAL_PREFIX));
        let current =
            Mutex::new(Current { journal, written: BTreeMap::new(), changed: BTreeSet::new() });
        Ok(Self { store: store.clone(), earlier: read_journal(store), current, _lock: lock })
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.write_from(name, &mut Cursor::new(bytes))
    }

    /// If somebody has changed that file, this one goes beside it.
    pub fn write_from(&self, name: &str, contents: &mut (impl Read + Seek)) -> Result<()> {
        let root = &self.store.root;
        let path = root.join(name);
        let new = Digests::of(contents).cannot("write", &path)?;
        let digest = new.of_the_text;
        let current = || self.current.lock().unwrap_or_else(PoisonError::into_inner);
        let is_written = current().written.contains_key(&name.to_lowercase());
        ensure_ours(root, is_written || self.earlier.contains_key(name), name)?;
        let present = File::open(&path).and_then(|mut file| Digests::of(&mut file)).ok();
        let is_same = present.as_ref().is_some_and(|present| present.exact == new.exact);
        if !is_written && !is_same && present.is_some_and(|it| self.is_changed(name, &it)) {
            current().changed.insert(name.into());
            return self.write_from(&beside(name), contents);
        }
        {
            let Current { journal, written, .. } = &mut *current();
            if self.earlier.get(name).is_none_or(|known| !known.contains(&digest)) {
                journal
                    .write_all(format!("\n{name}\t{digest}\n").as_bytes())
                    .cannot("write in", root)?;
            }
            written.insert(name.to_lowercase(), (name.into(), digest));
        }
        if is_same {
            return Ok(());
        }
        disk::create_folder(&root.join(files::folder_of(name)))?;
        disk::write_through(&self.store.path(""), &path, |file| {
            contents.rewind().and_then(|()| io::copy(contents, file)).map(drop)
        })
    }

    /// `present` is of what is in the file now. Other line ends, as Git may give it, are no change.
    fn is_changed(&self, name: &str, present: &Digests) -> bool {
        let modified =
            |name| fs::metadata(self.store.root.join(name)).and_then(|it| it.modified()).ok();
        match self.earlier.get(name).map_or(&[][..], Vec::as_slice) {
            // The first release kept no digests, and wrote results.json after the gradebook.
            [] => name.starts_with("gradebook.") && modified(name) > modified("results.json"),
            known => {
                !known.iter().any(|digest| [&present.exact, &present.of_the_text].contains(&digest))
            }
        }
    }

    /// As the last run wrote it, unless this one has replaced it.
    pub fn earlier_file(&self, name: &str) -> Option<Vec<u8>> {
        self.earlier.contains_key(name).then(|| fs::read(self.store.root.join(name)).ok())?
    }

    pub fn had_files_in(&self, folder: &str) -> bool {
        self.earlier.range(folder.to_owned()..).next().is_some_and(|it| it.0.starts_with(folder))
    }

    /// Where this run put that file, if it wrote it.
    pub fn written_as(&self, name: &str) -> Option<String> {
        let current = self.current.lock().unwrap_or_else(PoisonError::into_inner);
        let mut names = std::iter::successors(Some(name.to_owned()), |it| Some(beside(it)));
        names
            .find(|it| !current.changed.contains(it))
            .filter(|it| current.written.contains_key(&it.to_lowercase()))
    }

    /// A warning for each file that was left as somebody changed it.
    pub fn warnings(&self) -> Vec<String> {
        let changed = &self.current.lock().unwrap_or_else(PoisonError::into_inner).changed;
        let warning = |name: &String| {
            format!(
                "{name} has been changed since difftester wrote it, so it was left as it is and is out of \
                 date. The current one is {}. Move the changed file away to have one again.",
                beside(name)
            )
        };
        changed.iter().map(warning).collect()
    }

    /// What an earlier run wrote and this one did not is out of date, if `is_covered` by this one.
    /// A file that somebody changed stays.
    pub fn close(self, is_covered: impl Fn(&str) -> bool) -> Result<()> {
        let (root, current) =
            (&self.store.root, self.current.lock().unwrap_or_else(PoisonError::into_inner));
        let mut lines: Vec<String> =
            current.written.values().map(|(name, digest)| format!("{name}\t{digest}")).collect();
        let is_inside =
            |name: &str| Path::new(name).components().all(|it| matches!(it, Component::Normal(_)));
        for (name, digests) in self.earlier.iter().filter(|(name, _)| is_inside(name)) {
            let (path, written) = (root.join(name), current.written.get(&name.to_lowercase()));
            if written.is_some_and(|it| it.0 == *name) {
                continue;
            }
            let is_untouched = || {
                File::open(&path)
                    .and_then(|mut file| Digests::of(&mut file))
                    .is_ok_and(|it| !self.is_changed(name, &it))
            };
            if written.is_none()
                && is_covered(name)
                && !current.changed.contains(name)
                && is_untouched()
            {
                let _ = fs::remove_file(&path);
                let folders =
                    Path::new(name).ancestors().skip(1).filter(|it| !it.as_os_str().is_empty());
                folders.for_each(|folder| drop(fs::remove_dir(root.join(folder))));
            } else if !is_covered(name) || path.is_file() {
                // No file has this digest, so one that was found changed is never taken for ours.
                let unknown = ["changed".to_owned()];
                let digests = if digests.is_empty() { &unknown[..] } else { digests };
                lines.extend(digests.iter().map(|digest| format!("{name}\t{digest}")));
            }
        }
        drop(current);
        // Windows does not replace a file that is open.
        drop(self.current);
        disk::write_whole(&self.store.path(JOURNAL), lines.join("\n").as_bytes())
    }
}

/// `gradebook.new.csv`
fn beside(name: &str) -> String {
    match files::base_name(name).rsplit_once('.') {
        Some((stem, extension)) => format!("{}{stem}.new.{extension}", files::folder_of(name)),
        None => format!("{name}.new"),
    }
}

fn read_journal(store: &Store) -> BTreeMap<String, Vec<String>> {
    let mut known: BTreeMap<String, Vec<String>> = BTreeMap::new();
    let text = fs::read_to_string(store.path(JOURNAL)).unwrap_or_default();
    for mut fields in text.lines().filter(|it| !it.is_empty()).map(|it| it.split('\t')) {
        known
            .entry(fields.next().unwrap_or_default().into())
            .or_default()
            .extend(fields.map(Into::into));
    }
    known
}

struct Digests {
    exact: String,
    /// Without carriage returns.
    of_the_text: String,
}

impl Digests {
    fn of(contents: &mut (impl Read + Seek)) -> io::Result<Self> {
        const PIECE: usize = 1 << 16;
        contents.rewind()?;
        let (mut exact, mut of_the_text) = (Digest::default(), Digest::default());
        let (mut piece, mut text) = (Vec::new(), Vec::new());
        while contents.by_ref().take(PIECE as u64).read_to_end(&mut piece)? > 0 {
            exact = exact.with(&piece);
            piece.split(|&byte| byte == b'\r').for_each(|part| text.extend_from_slice(part));
            piece.clear();
            // A digest depends on where its pieces end, so those must not move with the line ends.
            if text.len() >= PIECE {
                of_the_text = of_the_text.with(&text[..PIECE]);
                text.drain(..PIECE);
            }
        }
        if !text.is_empty() {
            of_the_text = of_the_text.with(&text);
        }
        Ok(Self { exact: exact.hex()[..16].into(), of_the_text: of_the_text.hex()[..16].into() })
    }
}

pub fn leads_through_a_link(root: &Path, name: &str) -> bool {
    Path::new(name)
        .ancestors()
        .any(|part| !part.as_os_str().is_empty() && root.join(part).is_symlink())
}

fn ensure_ours(root: &Path, is_listed: bool, name: &str) -> Result<()> {
    let path = root.join(name);
    if leads_through_a_link(root, name) || (!is_listed && path.exists()) {
        return Err(OutFolderError::NotOurs(path).into());
    }
    Ok(())
}
