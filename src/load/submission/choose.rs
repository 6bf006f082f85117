//! Picks the program out of the files that were handed in.

use std::collections::{BTreeMap, BTreeSet};

use super::unpack::Handed;
use super::{SubmissionError, uses};
use crate::common::error::Result;
use crate::common::files::Files;
use crate::common::{files, text};
use crate::model::assignment::Clues;
use crate::model::language::{Kind, Language, Languages};
use crate::model::source::{Source, definitions, outline, scan};

/// Among more programs than this, nobody could say that one uses the others.
const MOST_COMPARED: usize = 12;

pub fn find_program(mut handed: Handed, languages: &Languages, clues: &Clues) -> Result<Source> {
    let (main, language, rivals) = choose_main(&handed, languages, clues)?;
    let mut source = plain_text(language, &main, handed.code[&main].clone())?;
    source.files = used_by(&main, language, &handed.code);
    if language.is_header(&main) {
        take_other_called_headers(&mut source, &handed.code, clues);
    }
    source.archive = handed.archive.filter(|zip| main.contains(&format!("{zip}/")));
    handed.code.retain(|name, _| !source.files.contains_key(name));
    handed.data.append(&mut handed.code);
    Ok(arranged(Source { others: handed.data, left_out: handed.left_out, rivals, ..source }))
}

/// Headers that each hold a piece of the work need not include each other.
fn take_other_called_headers(source: &mut Source, code: &Files, clues: &Clues) {
    let language = source.language.clone();
    for (name, bytes) in code.iter().filter(|(name, _)| language.is_header(name)) {
        let known = definitions::names_defined_in(language.kind, &source.all_text());
        let defined = definitions::names_defined_in(language.kind, &text::from_saved(bytes));
        if defined.is_disjoint(&known) && !defined.is_disjoint(&clues.called) {
            source.files.extend(used_by(name, &language, code));
        }
    }
}

/// Takes off the folders that enclose everything, and notes which folder holds the code.
pub(super) fn arranged(mut source: Source) -> Source {
    let wrapper = files::shared_folder(source.files.keys().chain(source.others.keys())).len();
    let code = files::shared_folder(source.files.keys());
    // A command such as `make` starts where its own file is.
    let build_files = source
        .others
        .keys()
        .filter(|name| is_build_file(name) && !source.language.config.build.is_empty());
    let above = build_files.map(|name| files::folder_of(name)).filter(|it| code.starts_with(it));
    let folder = above.max_by_key(|it| it.len()).unwrap_or(code).to_owned();
    let below = |files: Files, length: usize| {
        files.into_iter().map(|(name, bytes)| (name[length..].into(), bytes)).collect()
    };
    source.main.drain(..folder.len());
    (source.files, source.others) =
        (below(source.files, folder.len()), below(source.others, wrapper));
    source.folder = folder[wrapper..].into();
    source
}

pub(super) fn is_build_file(name: &str) -> bool {
    ["makefile", "gnumakefile", "cmakelists.txt"]
        .contains(&files::base_name(name).to_lowercase().as_str())
}

fn used_by(main: &str, language: &Language, code: &Files) -> Files {
    let names: Vec<&String> = code.keys().collect();
    uses::gather(main, code[main].clone(), language, &names, &|name| code.get(name).cloned(), true)
}

pub(super) fn plain_text(language: &Language, main: &str, bytes: Vec<u8>) -> Result<Source> {
    let documents: [&[u8]; 6] =
        [b"%PDF", b"{\\rtf", b"PK\x03\x04", b"\xD0\xCF\x11\xE0", b"\x7FELF", b"\x89PNG"];
    if documents.iter().any(|magic| bytes.starts_with(magic)) {
        return Err(SubmissionError::NotText(main.into()).into());
    }
    Ok(Source::of_one_file(language, main, bytes))
}

fn is_named_like_a_test(name: &str) -> bool {
    let stem = files::stem(name);
    ["test_", "Test"].iter().any(|start| stem.starts_with(start))
        || ["_test", "_tests", "Test", "Tests", "Tester"].iter().any(|end| stem.ends_with(end))
        || matches!(stem, "test" | "tests")
}

/// The main file, its language, and the other programs.
fn choose_main<'a>(
    handed: &Handed,
    languages: &'a Languages,
    clues: &Clues,
) -> Result<(String, &'a Language, Vec<String>)> {
    let has_own_source =
        handed.code.keys().any(|name| languages.of(name).is_some() && !clues.is_provided(name));
    let sources = handed.code.iter().filter_map(|(name, bytes)| {
        let as_a_header = || clues.language_of_header(name, languages).filter(|_| !has_own_source);
        Some((name.as_str(), (languages.of(name).or_else(as_a_header)?, text::from_saved(bytes))))
    });
    let sources: BTreeMap<&str, (&Language, String)> = sources.collect();
    // A unit test imports the program, and must not be taken for it.
    let is_asked_for = |name: &str| {
        clues.written_names().any(is_named_like_a_test)
            && (clues.fit_name(name) || clues.is_named_as_the_reference(name))
    };
    let is_test = |name: &str| is_named_like_a_test(name) && !is_asked_for(name);
    let mut imported = BTreeSet::new();
    for (name, (language, text)) in &sources {
        if language.kind == Kind::Python && !is_test(name) {
            let others = scan::references(Kind::Python, text).into_iter();
            imported.extend(others.filter(|other| *other != uses::module_name(name)));
        }
    }
    let is_program = |name: &str| match &sources[name] {
        (_, text) if text.trim().is_empty() => false,
        (language, _) if language.kind == Kind::Python => {
            !imported.contains(&uses::module_name(name))
        }
        (language, text) => language.kind == Kind::Added || scan::defines_main(text),
    };
    let mut candidates: Vec<&str> = sources.keys().copied().collect();
    narrow(&mut candidates, |name| !clues.is_provided(name));
    // Where the instructor's code calls the student's, the program needs no `main`.
    let called = |name: &str| {
        let (language, text) = &sources[name];
        let mut defined = outline::defined(language.kind, text);
        if language.is_header(name) {
            defined.extend(definitions::names_defined_in(language.kind, text));
        }
        defined.retain(|it| it != "main" && clues.called.contains(it));
        defined
    };
    let is_called = |name: &str| !clues.called.is_empty() && !called(name).is_empty();
    narrow(&mut candidates, |name| is_program(name) || is_called(name));
    let programs = candidates.clone();
    // What is in a file says more than its name, and each test only narrows the choice.
    narrow(&mut candidates, |name| {
        !is_test(name) || (sources[name].0.kind != Kind::Python && clues.fit_text(&sources[name].1))
    });
    narrow(&mut candidates, |name| clues.fit_text(&sources[name].1));
    narrow(&mut candidates, |name| clues.fit_name(name));
    narrow(&mut candidates, |name| clues.is_named_as_the_reference(name));
    if (2..=MOST_COMPARED).contains(&candidates.len()) {
        let used: Vec<(&str, Files)> = candidates
            .iter()
            .map(|&name| (name, used_by(name, sources[name].0, &handed.code)))
            .collect();
        narrow(&mut candidates, |name| {
            !used.iter().any(|(user, files)| *user != name && files.contains_key(name))
        });
    }
    narrow(&mut candidates, is_called);
    candidates.sort_by_key(|name| name.len());
    let defined: Vec<String> =
        candidates.iter().filter(|it| is_called(it)).flat_map(|it| called(it)).collect();
    // Files that each have a different piece of it are one program.
    if !defined.is_empty() && BTreeSet::from_iter(&defined).len() == defined.len() {
        candidates.truncate(1);
    }
    let Some(&first) = candidates.first() else {
        let (others, extensions) = (handed.others.clone(), languages.extensions());
        return Err(SubmissionError::NoSource { others, extensions }.into());
    };
    let differs = |name: &&str| sources[name].1 != sources[first].1;
    if candidates.iter().any(differs) {
        return Err(SubmissionError::SeveralPrograms(
            candidates.into_iter().take(5).map(Into::into).collect(),
        )
        .into());
    }
    let rivals = programs
        .into_iter()
        .filter(differs)
        .filter(|name| is_program(name) && !sources[name].1.contains("unittest"));
    Ok((first.into(), sources[first].0, rivals.map(|name| files::base_name(name).into()).collect()))
}

fn narrow(candidates: &mut Vec<&str>, test: impl Fn(&str) -> bool) {
    if candidates.iter().any(|name| test(name)) {
        candidates.retain(|name| test(name));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// A program in two files, and files that it does not use.
    const PROJECTS: [[(&str, &str); 5]; 3] = [
        [
            ("a.c", "int add(); int main() { add(); }"),
            ("sums.c", "int add() {}"),
            ("old.c", "int sub() { oops"),
            ("sums copy.c", "int add() {}"),
            ("n.h", "?"),
        ],
        [
            ("A.java", "class A { void main() { int test; B.go(); } }"),
            ("B.java", "class B {}"),
            ("Test.java", "import org.junit; class Test {"),
            ("B copy.java", "class B {}"),
            ("C.java", ""),
        ],
        [
            ("a.py", "import b"),
            ("b.py", "x = 1"),
            ("test_a.py", "import a"),
            ("empty.py", ""),
            ("words.txt", "a"),
        ],
    ];

    proptest! {
        #![proptest_config(crate::common::seeded())]

        #[test]
        fn the_program_is_the_same_whatever_else_is_handed_in_and_nothing_is_lost(
            project in prop::sample::select(&PROJECTS[..]),
            others in prop::collection::vec((2..5_usize, "(old/|x/y/)?"), 0..5),
            wrapper in "(work/)?",
        ) {
            let used = project[..2].iter().map(|&(name, text)| (format!("{wrapper}{name}"), text));
            let unused = others.iter().map(|(index, folder)| (format!("{wrapper}{folder}{}", project[*index].0), project[*index].1));
            let (handed, languages): (BTreeMap<String, &str>, _) = (used.chain(unused).collect(), Languages::default());
            let mut unpacker = crate::load::submission::Unpacker::new(&languages);
            handed.iter().for_each(|(name, &text)| unpacker.add(name, |_| Ok(text.into())).unwrap());
            let source = find_program(unpacker.finish(), &languages, &Clues::default()).unwrap();
            prop_assert_eq!(Vec::from_iter(source.files.keys()), [project[0].0, project[1].0]);
            prop_assert_eq!((source.main.as_str(), source.whole_tree().len()), (project[0].0, handed.len()));
        }
    }
}
