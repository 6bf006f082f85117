//! Files on disk, read within limits and written whole.

use std::fs;
use std::io::{
    BufWriter, Cursor, Read, Write, {self},
};
use std::path::{Path, PathBuf};

use miette::Diagnostic;

use crate::common::error::Result;
use crate::common::files::{Files, MIB, folder_of};

/// How the name of a file starts until it is complete.
pub const PARTIAL_PREFIX: &str = ".difftester-partial-";

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum DiskError {
    #[error("cannot {action} {}: {error}", path.display())]
    #[diagnostic(help("{}", cure_for(error)))]
    Io { action: &'static str, path: PathBuf, error: io::Error },
    #[error("{} is past the size limit of {} MiB", path.display(), most.div_ceil(MIB))]
    #[diagnostic(help("check that it is the right file, and leave out what is not needed"))]
    TooLarge { path: PathBuf, most: u64 },
}

fn cure_for(error: &io::Error) -> &'static str {
    match error.kind() {
        io::ErrorKind::NotFound => "check the name, and the folder that you are in",
        io::ErrorKind::PermissionDenied => "check its permissions, or choose another place",
        io::ErrorKind::StorageFull => "free some disk space and try again",
        _ => "check the path and try again",
    }
}

pub trait IoContext<T> {
    /// `fs::read(path).cannot("read", path)`
    fn cannot(self, action: &'static str, path: &Path) -> Result<T>;
}

impl<T> IoContext<T> for io::Result<T> {
    fn cannot(self, action: &'static str, path: &Path) -> Result<T> {
        self.map_err(|error| DiskError::Io { action, path: path.into(), error }.into())
    }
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
        return Err(DiskError::TooLarge { path: name.into(), most }.into());
    }
    Ok(bytes)
}

pub fn write_tree<'a>(
    folder: &Path,
    files: impl IntoIterator<Item = (&'a String, &'a (impl AsRef<[u8]> + 'a))>,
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
    write_whole(path, &zipped(files, executables).cannot("write", path)?)
}

pub fn zipped(files: &Files, executables: &[&str]) -> io::Result<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let mode = if executables.contains(&name.as_str()) { 0o755 } else { 0o644 };
        archive
            .start_file(name, zip::write::SimpleFileOptions::default().unix_permissions(mode))?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// Changes whenever the file does. Empty when there is no such file.
pub fn stamp(path: &Path) -> String {
    let stamp = fs::metadata(path).map(|found| format!("{} {:?}", found.len(), found.modified()));
    stamp.unwrap_or_default()
}
