//! Precompiled headers, which save most of the time that a first C++ program takes to compile.
//!
//! One holds exactly some leading `#include` lines of the student's file, in their order,
//! so the compiler sees nothing that it would not have seen: a forgotten include still fails.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::native::{DEPENDENCY_FILE, add_dependencies};
use super::{Stamps, toolchain_key};
use crate::process::{End, Job};
use crate::submission::toolchain::Tool;
use crate::submission::{cache, scan};

const HEADER: &str = "leading-includes.h";
const COMPILED: &str = "leading-includes.h.gch";
const MOST_INCLUDES: usize = 24;

/// Making a header costs about three plain builds, so it waits for a sign that it will pay.
#[derive(Clone, Copy)]
pub enum Precompile {
    /// The same file is about to be built many times.
    AtOnce,
    WhenRepeated,
    /// Most of a class shares its first include, and many share all of them.
    ForAClass,
}

#[derive(Serialize, Deserialize)]
pub struct Header {
    pub folder: String,
    pub dependencies: Stamps,
    own_files: Stamps,
}

impl Header {
    pub fn path(&self) -> String {
        Path::new(&self.folder).join(HEADER).display().to_string()
    }
}

pub fn precompiled(
    tool: &Tool,
    flags: &[String],
    source: &str,
    when: Precompile,
) -> Option<Header> {
    let mut includes = scan::leading_includes(source);
    includes.truncate(MOST_INCLUDES);
    let key = |count: usize| toolchain_key("header", tool, flags).with_all(&includes[..count]);
    for count in (1..=includes.len()).rev() {
        let known = cache::get::<Header>(&key(count).hex());
        if let Some(header) =
            known.filter(|it| it.own_files.are_current() && it.dependencies.are_current())
        {
            cache::mark_used(Path::new(&header.folder));
            return Some(header);
        }
        let sightings_needed = match (when, count == includes.len()) {
            (Precompile::AtOnce, true) => 1,
            (Precompile::WhenRepeated, true) => 2,
            (Precompile::ForAClass, _) if count == 1 => 2,
            (Precompile::ForAClass, true) => 8,
            _ => continue,
        };
        let tally = key(count).with("sightings").hex();
        let sightings = cache::get(&tally).unwrap_or(0_u32).saturating_add(1);
        cache::put(&tally, &sightings);
        if sightings >= sightings_needed
            && let Some(header) = make_once(key(count).hex(), tool, flags, &includes[..count])
        {
            return Some(header);
        }
    }
    None
}

/// Other threads go on without the header meanwhile. One that failed is not tried again.
fn make_once(key: String, tool: &Tool, flags: &[String], includes: &[&str]) -> Option<Header> {
    static BEGUN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    BEGUN.lock().ok()?.insert(key.clone()).then_some(())?;
    // Made where it will stay, because clang records the place, and published when complete.
    let folder = cache::folder()?.join(format!("header-{:x}", fastrand::u64(..)));
    let Some(header) = make(&folder, tool, flags, includes) else {
        let _ = fs::remove_dir_all(&folder);
        return None;
    };
    cache::put(&key, &header);
    cache::note_growth(fs::metadata(folder.join(COMPILED)).ok()?.len());
    Some(header)
}

fn make(folder: &Path, tool: &Tool, flags: &[String], includes: &[&str]) -> Option<Header> {
    let lines: Vec<String> = includes.iter().map(|name| format!("#include <{name}>\n")).collect();
    fs::create_dir_all(folder).ok()?;
    fs::write(folder.join(HEADER), lines.concat()).ok()?;
    let mut argv = vec![OsString::from(&tool.path)];
    argv.extend(flags.iter().map(Into::into));
    argv.extend(
        ["-MD", "-MF", DEPENDENCY_FILE, "-x", "c++-header", HEADER, "-o", COMPILED].map(Into::into),
    );
    (Job::tool(&argv, folder).run().ok()?.end == End::Exited(0)).then_some(())?;
    let (mut dependencies, mut own_files) = (Stamps::default(), Stamps::default());
    add_dependencies(&folder.join(DEPENDENCY_FILE), &mut dependencies).ok()?;
    for name in [HEADER, COMPILED] {
        own_files.add(folder.join(name).to_str()?.into());
    }
    let folder = folder.to_str()?.into();
    Some(Header { folder, dependencies, own_files })
}
