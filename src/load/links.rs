//! Symbolic links in an assignment, each read as the file or folder that it leads to.

use std::collections::BTreeMap;
use std::path::Path;

use miette::Diagnostic;
use walkdir::WalkDir;

use crate::common::error::Result;
use crate::common::files::folder_of;
use crate::system::container::{Container, ContainerError};

/// Linux gives up on a path after so many links.
const MOST_HOPS: usize = 40;
/// What is read of a Kattis package, besides the files at its top.
const READ_FOLDERS: [&str; 5] =
    ["data", "include", "output_validator", "output_validators", "submissions/accepted"];

/// Each file's name, with the name of the real file that it stands for.
pub type RealNames = BTreeMap<String, String>;

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("the link {0} leads out of the assignment, to nothing, or in a circle")]
#[diagnostic(help("put the file itself in its place"))]
struct BadLink(String);

/// Where a zip has a link to a folder, each file of that folder is listed under the link too.
pub fn in_zip(zip: &Container, most_files: usize) -> Result<RealNames> {
    let mut real_names = RealNames::new();
    let mut waiting = Vec::from_iter(zip.file_names().map(|name| (name.clone(), 0)));
    while let Some((name, depth)) = waiting.pop() {
        let real = resolved(zip, &name)?.filter(|_| depth <= MOST_HOPS);
        let real = real.ok_or_else(|| BadLink(name.clone()))?;
        if zip.names().binary_search(&real).is_ok() {
            real_names.insert(name, real);
            continue;
        }
        let folder = format!("{real}/");
        if name.starts_with(&folder) || !zip.names().iter().any(|other| other.starts_with(&folder))
        {
            return Err(BadLink(name).into());
        }
        let inside = zip.file_names().filter_map(|other| other.strip_prefix(&folder));
        waiting.extend(inside.map(|rest| (format!("{name}/{rest}"), depth + 1)));
        if real_names.len() + waiting.len() > most_files {
            return Err(ContainerError::TooManyFiles(most_files).into());
        }
    }
    Ok(real_names)
}

/// `name` with every link in it followed. `None` if it leaves the zip, or never ends.
fn resolved(zip: &Container, name: &str) -> Result<Option<String>> {
    let mut ahead = Vec::from_iter(name.rsplit('/').map(String::from));
    let mut reached: Vec<String> = Vec::new();
    let mut hops = 0;
    while let Some(part) = ahead.pop() {
        match part.as_str() {
            "" | "." => continue,
            ".." if reached.pop().is_none() => return Ok(None),
            ".." => continue,
            _ => reached.push(part),
        }
        let Some(target) = zip.link_target(&reached.join("/"))? else { continue };
        hops += 1;
        if hops > MOST_HOPS || target.starts_with('/') {
            return Ok(None);
        }
        reached.pop();
        ahead.extend(target.rsplit('/').map(String::from));
    }
    Ok(Some(reached.join("/")))
}

/// What is read of the Kattis package in `root`, which must be a canonical path. `None` if no
/// link is among that.
pub fn in_package(root: &Path, listing: &Container) -> Result<Option<RealNames>> {
    let name_of = |path: &Path| Some(path.strip_prefix(root).ok()?.to_str()?.replace('\\', "/"));
    let is_read = |name: &str| {
        let is_on_the_way = |folder: &&str| {
            Path::new(name).starts_with(folder) || Path::new(folder).starts_with(name)
        };
        let is_needed_at_the_top = folder_of(name).is_empty() && root.join(name).is_file();
        is_needed_at_the_top || READ_FOLDERS.iter().any(is_on_the_way)
    };
    if !listing.file_names().any(|name| root.join(name).is_symlink() && is_read(name)) {
        return Ok(None);
    }
    let mut real_names = RealNames::new();
    let walk = WalkDir::new(root).min_depth(1).follow_links(true).into_iter();
    for found in walk.filter_entry(|found| name_of(found.path()).is_some_and(|name| is_read(&name)))
    {
        let path = match &found {
            Ok(found) => found.path(),
            Err(error) => error.path().unwrap_or(root),
        };
        let Some(name) = name_of(path).filter(|name| is_read(name)) else { continue };
        let real = dunce::canonicalize(path).ok().and_then(|real| name_of(&real));
        let real = real.filter(|_| found.is_ok()).ok_or_else(|| BadLink(name.clone()))?;
        if path.is_file() {
            real_names.insert(name, real);
        }
    }
    Ok(Some(real_names))
}
