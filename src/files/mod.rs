//! Folders and zips as plain values, read within limits and written whole.

mod container;

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufWriter, Cursor, Read, Write};
use std::path::Path;

pub use container::{Container, is_zip};

use crate::error::{IoContext, Result, Trouble};

pub const MIB: u64 = 1 << 20;
/// How the name of a file starts until it is complete.
pub const PARTIAL_PREFIX: &str = ".difftester-partial-";

/// Contents by relative, `/`-separated name.
pub type Files = BTreeMap<String, Vec<u8>>;

pub fn base_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// The folder part of a name, with its slash: `a/b/` of `a/b/c`.
pub fn folder_of(name: &str) -> &str {
    &name[..name.len() - base_name(name).len()]
}

pub fn stem(name: &str) -> &str {
    let base = base_name(name);
    base.rsplit_once('.').map_or(base, |(stem, _)| stem)
}

/// In lower case, without the dot.
pub fn extension(name: &str) -> String {
    let split = base_name(name).rsplit_once('.');
    split.map_or_else(String::new, |(_, extension)| extension.to_lowercase())
}

/// Whether some system refuses this character in a file's name.
pub fn is_unportable(character: char) -> bool {
    character.is_control() || r#"\:*?"<>|"#.contains(character)
}

pub fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into_owned()
}

/// Takes off the folders that enclose every one of the files.
pub fn without_wrapper(files: Files) -> Files {
    let mut shared = files.keys().next().map_or("", |name| folder_of(name));
    while !files.keys().all(|name| name.starts_with(shared)) {
        shared = folder_of(&shared[..shared.len() - 1]);
    }
    let length = shared.len();
    let unwrap = |(name, bytes): (String, _)| (name[length..].to_owned(), bytes);
    files.into_iter().map(unwrap).collect()
}

pub fn read(path: &Path, most: u64) -> Result<Vec<u8>> {
    let file = fs::File::open(path).cannot("read", path)?;
    read_at_most(file, most, path)
}

pub fn read_at_most(source: impl Read, most: u64, name: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut source = source.take(most + 1);
    source.read_to_end(&mut bytes).cannot("read", name)?;
    if bytes.len() as u64 > most {
        return Err(too_large(name, most));
    }
    Ok(bytes)
}

fn too_large(name: &Path, most: u64) -> Trouble {
    let limit = most.div_ceil(MIB);
    Trouble::new(
        format!("{} is past the size limit of {limit} MiB", name.display()),
        "check that it is the right file, and leave out what is not needed",
    )
}

pub fn write_tree<'a>(
    folder: &Path,
    files: impl IntoIterator<Item = (&'a String, &'a Vec<u8>)>,
) -> Result<()> {
    for (name, bytes) in files {
        let path = folder.join(name);
        if name.contains('/') {
            create_folder(&folder.join(folder_of(name)))?;
        }
        fs::write(&path, bytes).cannot("write", &path)?;
    }
    Ok(())
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).cannot("create", path)
}

/// Whenever we are killed, `path` is either as it was or complete.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    write_through(path.parent().unwrap_or(path), path, |file| file.write_all(bytes))
}

/// As [`write_whole`], with the unfinished file in `staging`, on the same file system.
pub fn write_through(
    staging: &Path,
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<fs::File>) -> io::Result<()>,
) -> Result<()> {
    let partial = staging.join(format!("{PARTIAL_PREFIX}{:x}", fastrand::u64(..)));
    let written = fs::File::create_new(&partial)
        .map(BufWriter::new)
        .and_then(|mut file| fill(&mut file).and_then(|()| file.flush()))
        .and_then(|()| fs::rename(&partial, path));
    if written.is_err() {
        let _ = fs::remove_file(&partial);
    }
    written.cannot("write", path)
}

pub fn write_zip(path: &Path, files: &Files, executables: &[&str]) -> Result<()> {
    let pack = || -> io::Result<Vec<u8>> {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            let runs = executables.contains(&name.as_str());
            let mode = if runs { 0o755 } else { 0o644 };
            let options = zip::write::SimpleFileOptions::default().unix_permissions(mode);
            archive.start_file(name, options)?;
            archive.write_all(bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    };
    write_whole(path, &pack().cannot("write", path)?)
}

/// Changes whenever the file does. Empty when there is no such file.
pub fn stamp(path: &Path) -> String {
    let stamp = fs::metadata(path).map(|found| format!("{} {:?}", found.len(), found.modified()));
    stamp.unwrap_or_default()
}
