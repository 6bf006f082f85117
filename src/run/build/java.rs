//! How a Java program is started.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;

use super::launch::PATH_SEPARATOR;
use super::stage::Staged;
use crate::common::files::MIB;
use crate::system::process::FRESH_FOLDER;

const SETTINGS: [&str; 19] = [
    // Older Javas do not know them all.
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    // Most runs end before compiling the library's own start has paid.
    "-XX:Tier3InvocationThreshold=5000",
    "-XX:Tier3MinInvocationThreshold=2500",
    "-XX:Tier3CompileThreshold=20000",
    // The archive of the library's classes is used where it lies, and not copied.
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:ArchiveRelocationMode=0",
    "-XX:-UsePerfData",
    "-Xms8m",
    "-Xlog:disable",
    "-Dfile.encoding=UTF-8",
    // Newer Javas take the system's code page for these three, whatever `file.encoding` says.
    "-Dstdin.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Djava.io.tmpdir=.",
    "-Djava.awt.headless=true",
];
/// What the JVM needs beside its heap.
const JVM_OVERHEAD: u64 = 64 * MIB;

/// The classes are in `folder`.
pub fn arguments(staged: &Staged, folder: &Path) -> Vec<OsString> {
    let memory = staged.purpose.memory;
    let heap = memory.saturating_sub(JVM_OVERHEAD).max(16 * MIB) / MIB;
    let mut words = Vec::from(SETTINGS.map(OsString::from));
    // `getResource` finds data on the class path.
    let resources =
        staged.source.others.keys().filter_map(|name| Some(name.split_once("resources/")?.0));
    let resources: BTreeSet<String> =
        resources.map(|above| format!("{FRESH_FOLDER}/{above}resources")).collect();
    let class_path: Vec<OsString> = [folder.into(), ".".into()]
        .into_iter()
        .chain(resources.into_iter().map(Into::into))
        .collect();
    words.extend([
        format!("-Xmx{heap}m").into(),
        format!("-Xss{}m", (memory / 4 / MIB).clamp(1, 1024)).into(),
        "-cp".into(),
        class_path.join(PATH_SEPARATOR.as_ref()),
        (&staged.main_class).into(),
    ]);
    words
}
