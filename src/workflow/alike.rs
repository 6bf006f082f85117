//! `similar`: a class's programs in, the page and the JSON out. Nothing is built or run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use miette::Diagnostic;

use super::class::MOST_ENTRIES;
use super::class::out_folder::{OutFolderError, resolved};
use super::class::store::Store;
use super::class::work::Uploads;
use super::reference::Reference;
use crate::alike::{Author, Comparison, Given, MOST_PROGRAMS, Program, strings_in};
use crate::common::error::{Result, Within};
use crate::common::{files, parallel, text};
use crate::load::lms;
use crate::load::package::Package;
use crate::load::submission::Unpacker;
use crate::model::assignment::Clues;
use crate::model::class::{Class, Entry};
use crate::model::language::Languages;
use crate::report::alike::{AlikePage, Findings};
use crate::system::container::Container;
use crate::system::disk::{self, IoContext};

pub const PAGE: &str = "similar.html";
const JSON: &str = "similar.json";
pub const USUAL_TOP: usize = 250;
/// More files than this are compared as one.
const MOST_APART: usize = 12;

/// The programs so far, and who has none.
pub struct Gathering<'a> {
    package: Option<&'a Package>,
    languages: Languages,
    clues: Clues,
    programs: Vec<Program>,
    /// The names and texts of the files that students started from.
    starters: Vec<(String, String)>,
    left_out: Vec<(String, String)>,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("there are more than {MOST_PROGRAMS} programs to compare")]
#[diagnostic(help("compare one part of the class, or one earlier term, at a time"))]
struct TooMany;

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("the starter {} has no source code", .0.display())]
#[diagnostic(help("give --starter the source file, folder or zip that students started from"))]
struct NoStarterCode(PathBuf);

impl<'a> Gathering<'a> {
    pub fn new(package: Option<&'a Package>) -> Result<Self> {
        let (languages, clues) = match package.map(|it| &it.assignment) {
            Some(assignment) => (assignment.languages.clone(), assignment.clues.clone()),
            None => (Languages::with(&BTreeMap::new())?, Clues::default()),
        };
        let starters = package.map(provided_code).unwrap_or_default();
        Ok(Self { package, languages, clues, programs: Vec::new(), starters, left_out: Vec::new() })
    }

    /// Each is a source file, a folder or a zip, whose code then counts for nothing.
    pub fn add_starters(&mut self, paths: &[PathBuf]) -> Result<()> {
        for path in paths {
            std::fs::metadata(path).cannot("read", path)?;
            let mut unpacker = Unpacker::new(&self.languages);
            if path.is_dir() {
                unpacker.add_folder(path)?;
            } else {
                let name = files::name_of(path);
                unpacker.add(&name, |most| disk::read(path, most)).within(path.display())?;
            }
            let code = unpacker.finish().code;
            if code.is_empty() {
                return Err(NoStarterCode(path.clone()).into());
            }
            self.starters
                .extend(code.into_iter().map(|(name, bytes)| (name, text::from_saved(&bytes))));
        }
        Ok(())
    }

    pub fn size(&self) -> usize {
        self.programs.len()
    }

    /// `graded` has the wrong outputs of those whose code is still the same.
    pub fn add_download(&mut self, path: &Path, graded: Option<&Class>) -> Result<()> {
        self.add(path, None, graded)
    }

    /// Earlier terms, or known solutions.
    pub fn add_others(&mut self, paths: &[PathBuf]) -> Result<()> {
        let paths = paths.iter().map(|it| resolved(it)).collect::<Result<Vec<_>>>()?;
        let mut origins = Vec::new();
        for (at, path) in paths.iter().enumerate().filter(|(at, it)| !paths[..*at].contains(it)) {
            let mut origin = files::name_of(path);
            if origins.contains(&origin) {
                origin = format!("{origin}-{}", at + 1);
            }
            self.add(path, Some(&origin), None)?;
            origins.push(origin);
        }
        Ok(())
    }

    pub fn add_graded(&mut self, class: &Class, store: &Store) -> Result<()> {
        self.make_room(class.students.len())?;
        for entry in &class.students {
            let names = entry.run.as_ref().map_or(&entry.work.code, |it| &it.program);
            let texts = names.iter().map(|it| Ok((it.clone(), store.text(&entry.work, it)?)));
            let program = Program {
                authors: vec![Author { id: entry.id.clone(), name: entry.name.clone() }],
                team: entry.team.clone(),
                origin: None,
                texts: texts.collect::<Result<_>>()?,
                mistakes: wrong_outputs(entry),
            };
            self.push(program, entry.run.is_ok());
        }
        Ok(self.make_room(0)?)
    }

    fn add(&mut self, path: &Path, origin: Option<&str>, graded: Option<&Class>) -> Result<()> {
        let download = Container::open(path, MOST_ENTRIES)?;
        let students = lms::roster(&download, None).within(path.display())?.students;
        self.make_room(students.len())?;
        let (languages, clues) = (&self.languages, &self.clues);
        let read = parallel::map(&students, |_, student| {
            let uploads = Uploads { languages, clues, download: &download, student };
            let source = uploads.source();
            let entry = graded.and_then(|it| Some(&it.students[it.place_of(&student.id)?]));
            let entry = entry.filter(|it| it.work.digest == uploads.digest(source.as_ref().ok()));
            let texts = match &source {
                Ok(source) => source.texts().into_iter().map(|it| (it.0.into(), it.1)).collect(),
                Err(_) => uploads.all_code(),
            };
            let program = Program {
                authors: vec![Author { id: student.id.clone(), name: student.name.clone() }],
                team: student.team.clone(),
                origin: origin.map(Into::into),
                texts,
                mistakes: entry.map(wrong_outputs).unwrap_or_default(),
            };
            (program, source.err())
        });
        for (program, error) in read {
            match error {
                Some(error) if program.texts.is_empty() => {
                    self.left_out.push((program.title(), error.cause()))
                }
                error => self.push(program, error.is_none()),
            }
        }
        Ok(self.make_room(0)?)
    }

    /// Of several programs, any may be the one that is shared, so each file stands alone.
    fn push(&mut self, mut program: Program, is_one_program: bool) {
        if is_one_program || !(2..=MOST_APART).contains(&program.texts.len()) {
            return self.programs.push(program);
        }
        let files = std::mem::take(&mut program.texts).into_iter();
        self.programs.extend(files.map(|file| Program { texts: vec![file], ..program.clone() }));
    }

    fn make_room(&self, more: usize) -> Result<(), TooMany> {
        if self.size() + more > MOST_PROGRAMS { Err(TooMany) } else { Ok(()) }
    }

    pub fn compare(mut self, on_progress: impl Fn() + Sync) -> Comparison {
        let provided = self.starters;
        let is_untouched = |text: &str| provided.iter().any(|it| it.1.lines().eq(text.lines()));
        self.programs.iter_mut().for_each(|it| it.texts.retain(|(_, text)| !is_untouched(text)));
        let given = match self.package {
            Some(package) => given_by(package, provided),
            None => Given::new(std::iter::empty(), provided),
        };
        let mut comparison = Comparison::of(self.programs, &given, on_progress);
        comparison.left_out.extend(self.left_out);
        comparison.left_out.sort();
        comparison
    }
}

/// A program that does not build has none.
fn wrong_outputs(entry: &Entry) -> Vec<(String, String)> {
    let mistakes = entry.run.iter().filter(|it| it.builds).flat_map(|it| &it.mistakes);
    mistakes.map(|it| (it.id.clone(), it.summary.clone())).collect()
}

fn provided_code(package: &Package) -> Vec<(String, String)> {
    let (provided, languages) = (&package.assignment.provided, &package.assignment.languages);
    let files = provided.by_language.values().chain([&provided.to_all]).flatten();
    let code = files.filter(|(name, _)| languages.is_code(name));
    code.map(|(name, bytes)| (name.clone(), text::from_saved(bytes))).collect()
}

/// A reference that would have to be built is read instead: its strings have the words.
fn given_by(package: &Package, provided: Vec<(String, String)>) -> Given {
    let reference = Reference::new(package);
    let outputs = package.assignment.cases.iter().filter_map(|case| {
        let built_in = || reference.is_built_in().then(|| reference.answer(&case.stimulus).ok())?;
        case.expected.clone().or_else(built_in)
    });
    let strings = package.reference_source().map(|it| strings_in(&it.texts())).unwrap_or_default();
    Given::new(outputs.chain(strings), provided)
}

/// That of a graded class, or a note that it is gone.
pub fn assignment_of(class: &Class, moved_to: Option<&Path>) -> (Option<Package>, Vec<String>) {
    match Package::open(class.assignment_at(moved_to)) {
        Ok(package) => (Some(package), Vec::new()),
        Err(error) => {
            let cure = "Give it with -a, so that its provided code and wording count for nothing";
            (None, vec![format!("The assignment cannot be opened: {}. {cure}.", error.cause())])
        }
    }
}

/// The class that `grade` has left in `out`, if any.
pub fn graded_in(out: &Path, read: &[&Path]) -> Result<Option<Class>> {
    let store = Store { root: resolved(out)? };
    for path in read {
        if store.root.starts_with(resolved(path)?) {
            return Err(OutFolderError::InsideDownload(out.into()).into());
        }
    }
    store.class()
}

pub fn write(findings: &Findings, out: &Path) -> Result<()> {
    disk::create_folder(out)?;
    disk::write_through(out, &out.join(JSON), |file| findings.write_json(file))?;
    disk::write_whole(&out.join(PAGE), AlikePage { findings }.to_string().as_bytes())
}
