//! A folder or a zip, listed first and read on demand. No name in it can lead outside it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use miette::Diagnostic;
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::common::error::{Error, Result, Within};
use crate::common::files::{base_name, extension};
use crate::system::disk::{DiskError, IoContext, read_at_most};

trait Seekable: Read + Seek + Send {}
impl<T: Read + Seek + Send> Seekable for T {}

pub struct Container {
    /// Sorted. An empty folder is listed with a slash at its end.
    names: Vec<String>,
    entries: BTreeMap<String, Entry>,
    archive: Option<Mutex<ZipArchive<Box<dyn Seekable>>>>,
}

enum Entry {
    Folder,
    OnDisk(PathBuf),
    Zipped(usize),
    /// Only where it leads can be read.
    ZippedLink(usize),
    /// Listed, so that only its owner is refused, but never read.
    Refused(&'static str),
}

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum ContainerError {
    #[error("the zip is damaged, locked with a password, or not a zip ({0})")]
    #[diagnostic(help("make the zip again, or download it again"))]
    Damaged(String),
    #[error("there are more than {0} files, which is the limit")]
    #[diagnostic(help(
        "check that it is the right folder or zip, and leave out what is not needed"
    ))]
    TooManyFiles(usize),
    #[error("{name} {why}")]
    #[diagnostic(help("put the file itself in the folder or zip"))]
    Refused { name: String, why: &'static str },
}

const IS_A_LINK: &str = "is a link to another file, not a file";

pub fn is_zip(name: &str, start: &[u8]) -> bool {
    // Office documents and jars are zips inside, but nobody means them to be unpacked.
    let packaged = ["docx", "xlsx", "pptx", "odt", "ods", "pages", "jar", "whl"];
    let extension = extension(name);
    extension == "zip" || (start.starts_with(b"PK\x03\x04") && !packaged.contains(&&*extension))
}

fn is_litter(part: &str) -> bool {
    let litter = ["__MACOSX", ".DS_Store", ".git", "Thumbs.db", "desktop.ini"];
    part.starts_with("._") || litter.contains(&part)
}

impl Container {
    pub fn open(path: &Path, most_entries: usize) -> Result<Self> {
        if path.is_dir() {
            return Self::folder(path, most_entries, |_| true);
        }
        let file = File::open(path).cannot("read", path)?;
        Self::zip(Box::new(BufReader::new(file)), most_entries).within(path.display())
    }

    pub fn from_zip_bytes(bytes: Vec<u8>, most_entries: usize) -> Result<Self> {
        Self::zip(Box::new(Cursor::new(bytes)), most_entries)
    }

    /// `enter` says which subfolders, by name, are worth a look.
    pub fn folder(root: &Path, most_entries: usize, enter: impl Fn(&str) -> bool) -> Result<Self> {
        let inside = dunce::canonicalize(root).cannot("read", root)?;
        let walk = WalkDir::new(&inside).min_depth(1).into_iter();
        let wanted = walk.filter_entry(|entry| {
            let name = entry.file_name().to_string_lossy();
            !is_litter(&name) && (!entry.file_type().is_dir() || enter(&name))
        });
        let mut entries = BTreeMap::new();
        for found in wanted {
            let (path, entry) = match found {
                Ok(found) if found.file_type().is_dir() => (found.into_path(), Entry::Folder),
                Ok(found) if found.file_type().is_file() => {
                    (found.path().to_owned(), Entry::OnDisk(found.into_path()))
                }
                Ok(found) => (found.into_path(), Entry::Refused(IS_A_LINK)),
                Err(error) => match error.path().filter(|path| *path != inside) {
                    Some(path) => (path.join("*"), Entry::Refused("cannot be read")),
                    None => return Err(std::io::Error::from(error)).cannot("read", root),
                },
            };
            let parts = path.strip_prefix(&inside).unwrap_or(&path).iter();
            let parts: Vec<_> = parts.map(|part| part.to_string_lossy()).collect();
            insert(&mut entries, parts.join("/"), entry);
            if entries.len() > most_entries {
                return Err(ContainerError::TooManyFiles(most_entries)).within(root.display());
            }
        }
        Ok(Self::new(entries, None))
    }

    fn zip(source: Box<dyn Seekable>, most_entries: usize) -> Result<Self> {
        let archive = ZipArchive::new(source).map_err(damaged)?;
        if archive.len() > most_entries {
            return Err(ContainerError::TooManyFiles(most_entries).into());
        }
        let mut entries = BTreeMap::new();
        for index in 0..archive.len() {
            let file = archive.by_index_data(index).map_err(damaged)?;
            // Some writers store UTF-8 names without saying so, and some use backslashes.
            let name = match str::from_utf8(file.name_raw()) {
                Ok(name) => name.replace('\\', "/"),
                Err(_) => file.name().map_err(damaged)?.replace('\\', "/"),
            };
            let mut parts: Vec<&str> = name.split('/').collect();
            let drive = parts[0].len() == 2 && parts[0].ends_with(':');
            let escapes = drive || name.starts_with('/') || parts.contains(&"..");
            parts.retain(|part| !matches!(*part, "" | "." | ".."));
            if parts.is_empty() || parts.iter().any(|part| is_litter(part)) {
                continue;
            }
            let entry = if name.ends_with('/') {
                Entry::Folder
            } else if escapes {
                Entry::Refused("has a path that leads out of the archive")
            } else if file.is_symlink() {
                Entry::ZippedLink(index)
            } else {
                Entry::Zipped(index)
            };
            insert(&mut entries, parts.join("/"), entry);
        }
        Ok(Self::new(entries, Some(Mutex::new(archive))))
    }

    fn new(
        entries: BTreeMap<String, Entry>,
        archive: Option<Mutex<ZipArchive<Box<dyn Seekable>>>>,
    ) -> Self {
        let mut names: Vec<String> = Vec::new();
        for name in entries.keys() {
            names.pop_if(|last| last.ends_with('/') && name.starts_with(last.as_str()));
            names.push(name.clone());
        }
        Self { names, entries, archive }
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn file_names(&self) -> impl Iterator<Item = &String> {
        self.names.iter().filter(|name| !name.ends_with('/'))
    }

    pub fn read(&self, name: &str, most: u64) -> Result<Vec<u8>> {
        let refused = |why| Err(ContainerError::Refused { name: name.into(), why }.into());
        match (self.entries.get(name), &self.archive) {
            (Some(Entry::OnDisk(path)), _) => {
                let file = File::open(path).cannot("read", path)?;
                read_at_most(file, most, Path::new(name))
            }
            (Some(Entry::Zipped(index)), Some(archive)) => {
                let mut archive = archive.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
                let file = archive.by_index(*index).map_err(damaged)?;
                if file.size() > most {
                    return Err(DiskError::TooLarge { path: name.into(), most }.into());
                }
                // The stated size may be a lie, so the reading is bounded as well.
                read_at_most(file, most, Path::new(base_name(name)))
                    .map_err(|error| damaged(error.cause()))
            }
            (Some(Entry::Refused(why)), _) => refused(*why),
            (Some(Entry::ZippedLink(_)), _) => refused(IS_A_LINK),
            _ => refused("is missing"),
        }
    }

    /// The path that a link in a zip holds, unchecked. `None` for any other name.
    pub fn link_target(&self, name: &str) -> Result<Option<String>> {
        const LONGEST_PATH: u64 = 4096;
        let (Some(Entry::ZippedLink(index)), Some(archive)) =
            (self.entries.get(name), &self.archive)
        else {
            return Ok(None);
        };
        let mut archive = archive.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let link = archive.by_index(*index).map_err(damaged)?;
        let target = read_at_most(link, LONGEST_PATH, Path::new(name))?;
        Ok(Some(String::from_utf8_lossy(&target).into()))
    }
}

fn insert(entries: &mut BTreeMap<String, Entry>, mut name: String, entry: Entry) {
    if matches!(entry, Entry::Folder) {
        name.push('/');
    }
    entries.insert(name, entry);
}

fn damaged(error: impl std::fmt::Display) -> Error {
    ContainerError::Damaged(error.to_string()).into()
}
