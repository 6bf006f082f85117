//! A folder that is provided whole can hold more than students may have: an editor's copy of the
//! reference, or data that only a hidden case uses. Those files are provided to nobody.

use std::collections::BTreeSet;

use crate::common::files::{self, Files};
use crate::common::text;
use crate::model::assignment::{Assignment, Case};
use crate::model::source::Source;
use crate::model::source::scan::is_word_character;

/// What a build makes of a source file. The empty one is a program's on Unix.
const BUILT_ENDINGS: [&str; 7] = ["", "exe", "out", "o", "obj", "class", "pyc"];
/// Of the files of a case's own.
const CASE_ENDINGS: [&str; 6] = ["in", "out", "ans", "err", "writes", "files"];
/// Shorter lines, such as `else:` and `return 0;`, are in every program.
const SHORTEST_TELLING_LINE: usize = 10;

/// `files` has each provided file, by its path in the assignment.
pub fn withhold(assignment: &mut Assignment, files: &Files, reference: Option<&Source>) {
    let paths: BTreeSet<String> = assignment.provided.paths.iter().cloned().collect();
    if paths.is_empty() {
        return;
    }
    let own = reference.map(|source| own_files(source, assignment)).unwrap_or_default();
    let provided_code = paths.iter().filter(|path| assignment.languages.is_code(path));
    let mut code: String =
        provided_code.map(|path| text::from_saved(&files[path]) + "\n").collect();
    code.extend(reference.map(Source::all_text));
    for path in &paths {
        let is_a_hidden_cases = |case: &Case| case.hidden && is_kept_for(case, path);
        let is_in_a_folder = !assignment.provided.named.contains(path);
        let is_secret =
            is_a_copy(path, &files[path], &own) || assignment.cases.iter().any(is_a_hidden_cases);
        if is_secret && is_in_a_folder {
            assignment.provided.take_out(path);
            continue;
        }
        // Without a reference, nothing shows that programs do not open the file unasked.
        let may_be_hidden =
            (is_in_a_folder || reference.is_some()) && !assignment.languages.is_code(path);
        let is_named_by = |is_hidden: bool, name: &str| {
            assignment.cases.iter().any(|case| case.hidden == is_hidden && names(case, name))
        };
        // A program may add the ending to a name that is typed. A visible case has to show that,
        // since a word of the input can be a file's name by chance.
        let is_alike = |other: &&String| files::extension(other) == files::extension(path);
        let adds_the_ending =
            paths.iter().filter(is_alike).any(|other| is_named_by(false, files::stem(other)));
        let spellings = [Some(files::base_name(path)), adds_the_ending.then(|| files::stem(path))];
        let hidden_name = spellings.into_iter().flatten().find(|name| is_named_by(true, name));
        let is_only_hidden =
            hidden_name.is_some_and(|name| !is_named_by(false, name) && !mentions(&code, name));
        if may_be_hidden && is_only_hidden {
            assignment.provided.take_out(path);
            for case in assignment.cases.iter_mut().filter(|case| case.hidden) {
                case.stimulus.files.entry(path.clone()).or_insert_with(|| files[path].clone());
            }
        }
    }
}

/// The names and texts of the reference's files that are not themselves provided.
fn own_files(reference: &Source, assignment: &Assignment) -> Vec<(String, String)> {
    let texts = reference.texts().into_iter();
    let own = texts.filter(|(name, _)| !assignment.clues.is_provided(name));
    own.map(|(name, text)| (files::base_name(name).to_lowercase(), text)).collect()
}

/// By its name, as `solution.py~` and `solution.pyc` are, or by having four of every five lines
/// and the last one. A module of helpers that the reference has inline lacks the code that uses them.
fn is_a_copy(path: &str, bytes: &[u8], own: &[(String, String)]) -> bool {
    let name = files::base_name(path).to_lowercase();
    let text = text::from_saved(bytes);
    let lines: BTreeSet<&str> = text.lines().map(str::trim).collect();
    own.iter().any(|(own_name, own_text)| {
        let is_built_from_it = name.split(['.', '$']).next() == Some(files::stem(own_name))
            && BUILT_ENDINGS.contains(&files::extension(&name).as_str())
            && bytes.contains(&0);
        let own_lines =
            own_text.lines().map(str::trim).filter(|line| line.len() >= SHORTEST_TELLING_LINE);
        let has_the_last = own_lines.clone().next_back().is_some_and(|last| lines.contains(last));
        let telling: BTreeSet<&str> = own_lines.collect();
        let has_most_lines = has_the_last && 5 * (&telling & &lines).len() >= 4 * telling.len();
        let is_saved_beside_it = name
            .trim_start_matches(['.', '#', '~'])
            .strip_prefix(own_name)
            .is_some_and(|ending| ending.starts_with(['~', '#', '.']));
        is_saved_beside_it || is_built_from_it || has_most_lines
    })
}

/// Whether it is the case's `.out` or the like, or lies in its `.writes` folder.
fn is_kept_for(case: &Case, path: &str) -> bool {
    let is_named_for_it = |part: &str| {
        files::stem(part) == files::base_name(&case.name)
            && CASE_ENDINGS.contains(&files::extension(part).as_str())
    };
    let arguments = case.stimulus.args.join("\n");
    path.split('/').any(is_named_for_it) && !mentions(&arguments, files::base_name(path))
}

fn names(case: &Case, file: &str) -> bool {
    let stimulus = &case.stimulus;
    let mut texts = stimulus.args.iter().chain([&stimulus.input]).chain(&stimulus.call);
    texts.any(|text| mentions(&text.to_lowercase(), &file.to_lowercase()))
}

/// Whether `name` stands in the text as a word of its own.
fn mentions(text: &str, name: &str) -> bool {
    text.match_indices(name).any(|(start, _)| {
        !text[..start].ends_with(is_word_character)
            && !text[start + name.len()..].starts_with(is_word_character)
    })
}
