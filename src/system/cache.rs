//! Builds and runs, kept by a hash of all that went into them.
//!
//! The cache is only ever a shortcut. Entries are written whole and carry a checksum, and
//! one that cannot be read or written is simply made again.

use std::env;
use std::fs::{
    File, {self},
};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::Serialize;
use serde::de::DeserializeOwned;
use walkdir::WalkDir;

use crate::common::digest::Digest;
use crate::common::error::Result;
use crate::common::files::MIB;
use crate::system::disk;
use crate::system::disk::IoContext;

/// Goes up when what is kept, or how a program is built or run, changes within a version.
const SHAPE: &str = "6";
const DEFAULT_LIMIT: u64 = 1024 * MIB;
const CHECKSUM_LENGTH: usize = 64;

/// Where every key starts. The entries of one version are never read by another.
pub fn key(purpose: &str) -> Digest {
    Digest::default().with(env!("CARGO_PKG_VERSION")).with(SHAPE).with(purpose)
}

/// A subfolder of our own, since `DIFFTESTER_CACHE` may name a folder with other things in it.
pub fn folder() -> Option<PathBuf> {
    let chosen = env::var_os("DIFFTESTER_CACHE").filter(|it| !it.is_empty()).map(PathBuf::from);
    // Unit tests keep theirs beside their own binary.
    let usual = || match cfg!(test) {
        true => Some(env::current_exe().ok()?.parent()?.into()),
        false => Some(dirs::cache_dir()?.join("difftester")),
    };
    let chosen = chosen.or_else(usual)?;
    std::path::absolute(chosen.join("difftester-entries")).ok()
}

pub fn limit() -> u64 {
    let chosen = env::var("DIFFTESTER_CACHE_MIB").ok().and_then(|it| it.parse::<u64>().ok());
    chosen.map_or(DEFAULT_LIMIT, |mebibytes| mebibytes.saturating_mul(MIB))
}

pub fn get<T: DeserializeOwned>(key: &str) -> Option<T> {
    let path = folder()?.join(key);
    let bytes = fs::read(&path).ok()?;
    let (checksum, body) = bytes.split_at_checked(CHECKSUM_LENGTH)?;
    if checksum != checksum_of(key, body).as_bytes() {
        return None;
    }
    mark_used(&path);
    postcard::from_bytes(body).ok()
}

pub fn put(key: &str, value: &impl Serialize) {
    let (Some(folder), Ok(body)) = (folder(), postcard::to_stdvec(value)) else {
        return;
    };
    let entry = [checksum_of(key, &body).as_bytes(), &body].concat();
    if fs::create_dir_all(&folder).is_ok() && disk::write_whole(&folder.join(key), &entry).is_ok() {
        note_growth(entry.len() as u64);
    }
}

fn checksum_of(key: &str, body: &[u8]) -> String {
    Digest::default().with(key).with(body).hex()
}

/// Entries go in order of their last use, which is kept to the minute.
pub fn mark_used(path: &Path) {
    let age = fs::metadata(path).and_then(|found| found.modified());
    if age.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > Duration::from_secs(60))) {
        let file = File::options().write(true).open(path).or_else(|_| File::open(path));
        let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
    }
}

/// Measuring the cache is slow, so it is done about once for each 64th of the limit added.
pub fn note_growth(bytes: u64) {
    if fastrand::u64(..=limit() / 64) > bytes {
        return;
    }
    let mut entries = entries();
    let mut size: u64 = entries.iter().map(|entry| entry.bytes).sum();
    entries.sort_by_key(|entry| entry.used);
    for entry in entries {
        if size <= limit() - limit() / 8 {
            break;
        }
        let _ = fs::remove_file(&entry.path).or_else(|_| fs::remove_dir_all(&entry.path));
        size -= entry.bytes;
    }
}

struct Entry {
    path: PathBuf,
    bytes: u64,
    used: SystemTime,
}

fn entries() -> Vec<Entry> {
    let listing = folder().into_iter().flat_map(fs::read_dir).flatten().flatten();
    let measure = |entry: fs::DirEntry| {
        let (path, found) = (entry.path(), entry.metadata().ok()?);
        let bytes = if found.is_dir() {
            let inside = WalkDir::new(&path).into_iter().flatten();
            inside.flat_map(|it| it.metadata()).map(|it| it.len()).sum()
        } else {
            found.len()
        };
        Some(Entry { path, bytes, used: found.modified().ok()? })
    };
    listing.filter_map(measure).collect()
}

pub fn size() -> u64 {
    entries().iter().map(|entry| entry.bytes).sum()
}

pub fn clear() -> Result<()> {
    match folder().filter(|folder| folder.exists()) {
        Some(folder) => fs::remove_dir_all(&folder).cannot("remove", &folder),
        None => Ok(()),
    }
}
