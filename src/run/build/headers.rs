//! Precompiled headers, which save most of the time that a first C++ program takes to compile.
//!
//! One holds only standard headers that the student's file includes before anything else, so
//! the compiler sees nothing that it would not have seen: a forgotten include still fails.
//! The standard lets those come in any order, so students who order them differently share one.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::native::{DEPENDENCY_FILE, add_dependencies};
use super::{Stamps, Workload, demand, toolchain_key};
use crate::model::observation::End;
use crate::model::source::scan;
use crate::run::toolchain::Tool;
use crate::system::cache;
use crate::system::process::Job;

const HEADER: &str = "leading-includes.h";
const COMPILED: &str = "leading-includes.h.gch";
/// Most of the time goes on these, and most of a class includes the same few.
const STREAMS: &str = "iostream iomanip sstream fstream bits/stdc++.h";
const OTHER_SLOW: &str = "string vector array map set unordered_map unordered_set list deque queue stack \
    algorithm numeric functional memory random chrono thread regex cmath math.h";
/// Standard too, but not worth telling two students apart for.
const QUICK: &str = "cstdio cstdlib cstring cctype ctime climits cfloat cstdint cassert limits utility \
    stdexcept stdio.h stdlib.h string.h ctype.h time.h limits.h assert.h";

/// Making a header costs about three plain builds. One of the streams saves most of a build,
/// and a fuller one saves a little more.
const USES_OF_STREAMS: usize = 4;
const USES_OF_MORE: usize = 12;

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
    workload: Workload,
) -> Option<Header> {
    let is_among = |names: &str, name: &str| names.split_whitespace().any(|known| known == name);
    let mut leading = scan::leading_includes(source);
    let is_standard =
        |name: &&&str| [STREAMS, OTHER_SLOW, QUICK].iter().any(|it| is_among(it, name));
    leading.truncate(leading.iter().take_while(is_standard).count());
    let included =
        |names: &'static str| names.split_whitespace().filter(|name| leading.contains(name));
    let streams: Vec<&str> = included(STREAMS).collect();
    // Every stream brings <string> with it.
    let others = included(OTHER_SLOW).filter(|&name| name != "string" || streams.is_empty());
    let all: Vec<&str> = streams.iter().copied().chain(others).collect();
    // The fullest first, each with the uses that pay for it.
    let mut choices = vec![(streams.clone(), USES_OF_STREAMS)];
    if all != streams {
        choices.insert(0, (all, if streams.is_empty() { USES_OF_STREAMS } else { USES_OF_MORE }));
    }
    choices.retain(|(includes, _)| !includes.is_empty());
    let key = |includes: &[&str]| toolchain_key("header", tool, flags).with_all(includes).hex();
    let keys = Vec::from_iter(choices.iter().map(|it| key(&it.0)));
    let likely_uses = demand::count_and_forecast(&keys);
    choices.iter().enumerate().find_map(|(at, (includes, uses_needed))| {
        let known = cache::get::<Header>(&keys[at]);
        if let Some(header) =
            known.filter(|it| it.own_files.are_current() && it.dependencies.are_current())
        {
            cache::mark_used(Path::new(&header.folder));
            return Some(header);
        }
        let will_pay = match workload {
            Workload::ManyEdits => at == 0,
            Workload::OneProgram => at == 0 && was_asked_for_before(&keys[at]),
            Workload::Class => likely_uses[at] >= *uses_needed,
        };
        will_pay.then(|| make_once(keys[at].clone(), tool, flags, includes))?
    })
}

fn was_asked_for_before(header: &str) -> bool {
    let key = cache::key("asked for").with(header).hex();
    let was = cache::get::<bool>(&key).is_some();
    cache::put(&key, &true);
    was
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
