//! The shape that `docs/architecture.md` draws: no circle, and a part that is pure.

use std::path::Path;

/// Each folder of `src/` may use only those before it.
const ORDER: [&str; 13] = [
    "common",
    "model",
    "judge",
    "alike",
    "decide",
    "report",
    "reference",
    "system",
    "load",
    "run",
    "workflow",
    "cli",
    "page",
];
const PURE: usize = 7;
const IMPURE_NAMES: [&str; 8] = [
    "fs::",
    "process::",
    "env::",
    "Instant::now",
    "SystemTime::",
    "std::fs",
    "std::net",
    "io::stdin",
];

/// Each file of a layer with its code, less its tests.
fn code_of(layer: &str) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = if layer == "reference" { root.join(layer) } else { root.join("src").join(layer) };
    let entries = walkdir::WalkDir::new(folder).into_iter();
    let entries =
        entries.filter_entry(|it| it.path().file_stem().is_some_and(|stem| stem != "tests"));
    let files =
        entries.map(Result::unwrap).filter(|it| it.path().extension().is_some_and(|it| it == "rs"));
    let read = |file: walkdir::DirEntry| {
        let text = std::fs::read_to_string(file.path()).unwrap();
        (file.path().display().to_string(), text.split("mod tests {").next().unwrap().to_owned())
    };
    files.map(read).collect()
}

#[test]
fn every_folder_has_its_place_and_uses_only_earlier_ones() {
    for entry in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let path = entry.unwrap().path();
        assert!(path.is_file() || ORDER.iter().any(|layer| path.ends_with(layer)), "{path:?}");
    }
    for (index, layer) in ORDER.iter().enumerate() {
        for (file, code) in code_of(layer) {
            let paths =
                code.split("crate::").skip(1).map(|rest| rest.split([';', '(']).next().unwrap());
            let roots = paths.flat_map(|path| match path.strip_prefix('{') {
                Some(several) => several.split([',', '}']).map(str::trim).collect(),
                None => vec![path],
            });
            for root in roots.filter_map(|path| path.split("::").next()) {
                assert!(!ORDER[index + 1..].contains(&root), "{file} uses {root}");
            }
        }
    }
}

/// WASI has files and a clock, so building for it does not show this.
#[test]
fn the_pure_part_names_no_process_file_or_clock() {
    for (file, code) in ORDER[..PURE].iter().flat_map(|layer| code_of(layer)) {
        for name in IMPURE_NAMES {
            assert!(!code.contains(name), "{file} uses {name}");
        }
    }
}
