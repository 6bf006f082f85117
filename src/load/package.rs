//! An assignment on this machine, with the instructor's programs that go with it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use miette::Diagnostic;

use super::assignment::{
    BUILT_IN_PREFIX, Folder, FolderError, MOST_BYTES, PROBLEM_FILE, Timing, built_in_named, {self},
};
use super::links::{self, RealNames};
use crate::common::digest::Digest;
use crate::common::error::{Result, Within};
use crate::common::files::{Files, MIB};
use crate::common::{files, text};
use crate::load::submission;
use crate::load::submission::is_tool_folder;
use crate::model::assignment::{Assignment, CONFIG_FILE, Clues, LARGEST_OUTPUT, Template};
use crate::model::language::Languages;
use crate::model::source::{Source, Submission, definitions};
use crate::reference;
use crate::reference::BuiltIn;
use crate::system::container::Container;
use crate::system::disk;
use crate::system::disk::IoContext;
use crate::system::process::Scratch;

const MOST_FILES: usize = 50_000;

pub struct Package {
    pub assignment: Assignment,
    pub reference: Option<Helper>,
    pub checker: Option<Helper>,
    /// Given when the checker follows the Kattis convention, as an interactor does too.
    pub validator_flags: Option<Vec<String>>,
    pub inputs: Option<Inputs>,
    /// Where the user keeps it. A built-in one is nowhere.
    pub location: Option<PathBuf>,
    /// `assignment.toml` and the files of the cases, as they are stored.
    pub files: Files,
    /// Its `assignment.toml`, or what a folder without one stands for.
    pub config_text: String,
    /// The folder that its files are read from.
    pub root: PathBuf,
    /// For a Kattis package whose time limit has yet to be worked out.
    pub timing: Option<Timing>,
    /// Holds `root`, for a zip or for a package with links.
    _copy: Option<Scratch>,
}

/// A reference, checker or generator.
pub enum Helper {
    BuiltIn(&'static BuiltIn),
    Program { name: String, path: PathBuf, program: Box<Submission> },
}

/// The assignment's description of its valid input.
pub enum Inputs {
    Template(Template),
    Generator(Helper),
}

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum PackageError {
    #[error("`{0}` is both a built-in assignment and a folder here")]
    #[diagnostic(help("write {BUILT_IN_PREFIX}{0} for the built-in one, or ./{0} for the folder"))]
    Ambiguous(String),
    #[error("this is a file, not an assignment")]
    #[diagnostic(help("give a built-in name, an assignment's folder or its zip"))]
    PlainFile,
}

impl Package {
    /// A built-in name, a folder, or a zip.
    pub fn open(argument: &Path) -> Result<Self> {
        let typed = argument.to_string_lossy();
        if let Some(name) = typed.strip_prefix(BUILT_IN_PREFIX) {
            return Self::built_in(name);
        }
        let is_built_in = reference::find(&typed).is_some();
        if is_built_in && holds_an_assignment(argument) {
            return Err(PackageError::Ambiguous(typed.into()).into());
        }
        if is_built_in || !argument.exists() {
            return Self::built_in(&typed);
        }
        let argument =
            if argument.ends_with(CONFIG_FILE) { &argument.with_file_name(".") } else { argument };
        Self::on_disk(argument).within(format_args!("in {}", argument.display()))
    }

    pub fn built_in(name: &str) -> Result<Self> {
        Self::load(Folder::built_in(name)?, Path::new(""))
    }

    #[cfg(test)]
    pub fn in_memory(files: Files) -> Result<Self> {
        Self::load(Folder::in_memory("lab", files), Path::new(""))
    }

    pub fn all_built_in() -> Result<Vec<Self>> {
        reference::ALL.iter().map(|it| Self::built_in(it.name)).collect()
    }

    fn on_disk(path: &Path) -> Result<Self> {
        let location = dunce::canonicalize(path).cannot("read", path)?;
        let name = files::name_of(&location);
        let (name, copy) = match files::extension(&name).as_str() {
            _ if location.is_dir() => (name.as_str(), copy_without_links(&location)?),
            "zip" | "kpp" => (files::stem(&name), Some(unzip(&location)?)),
            _ => return Err(PackageError::PlainFile.into()),
        };
        let root = copy.as_ref().map_or(location.as_path(), Scratch::path).to_owned();
        // A folder that tools make is large and of no use, unless the assignment names it.
        let config = std::fs::read(root.join(CONFIG_FILE)).unwrap_or_default();
        let config = text::from_saved(&config);
        let named: BTreeSet<&str> = config.split(['"', '\'', '/', '\\']).collect();
        let enter = |folder: &str| !is_tool_folder(folder) || named.contains(folder);
        let listing = Container::folder(&root, MOST_FILES, enter)?;
        let inside = root.clone();
        let read = move |name: &str| disk::read(&inside.join(name), LARGEST_OUTPUT);
        let folder = Folder::new(name, listing.file_names().cloned().collect(), Box::new(read));
        Ok(Self { location: Some(location), _copy: copy, ..Self::load(folder, &root)? })
    }

    fn load(mut folder: Folder, root: &Path) -> Result<Self> {
        let (assignment, config) = assignment::load(&mut folder)?;
        let timing = Timing::of(&mut folder)?;
        let open = |name: Option<String>, clues: &Clues| {
            name.map(|name| Helper::open(&name, root, &assignment.languages, clues)).transpose()
        };
        let helper = |name| open(name, &Clues::default());
        let mut of_its_parts = Clues::default();
        of_its_parts.provided.clone_from(&assignment.clues.provided);
        of_its_parts.called.clone_from(&assignment.clues.called);
        of_its_parts.caller_language.clone_from(&assignment.clues.caller_language);
        let validator = config.validator.or(config.interactor);
        let mut package = Self {
            reference: open(config.reference, &of_its_parts)?,
            validator_flags: validator.is_some().then_some(config.validator_flags),
            checker: helper(config.checker.or(validator))?,
            inputs: helper(config.explore.generator)?
                .map(Inputs::Generator)
                .or(config.explore.input.map(Inputs::Template)),
            location: None,
            files: folder.used,
            config_text: config.text,
            root: root.into(),
            timing,
            _copy: None,
            assignment,
        };
        let reference = package.reference_source().cloned();
        assignment::withhold(&mut package.assignment, &package.files, reference.as_ref());
        if let Some(Helper::Program { program, .. }) = &mut package.reference
            && let Submission::Source(source) = &mut **program
        {
            let assignment = &mut package.assignment;
            assignment.clues.reference_name = Some(files::base_name(&source.main).into());
            assignment.call_language.get_or_insert(source.language.name.clone());
            assignment.clues.caller_language.get_or_insert(source.language.name.clone());
            submission::complete(source, assignment);
            if assignment.defines.is_empty() {
                assignment.defines = definitions::asked_of_students(source, assignment.calls());
            }
        }
        // The programs can change a grade too.
        let digest = Digest::default().with_files(&package.files);
        let digest = package.helpers().try_fold(digest, |digest, helper| helper.add_to(digest))?;
        package.assignment.hash = digest.hex();
        Ok(package)
    }

    /// `config_text` gets it too, since bundles are made from that.
    pub fn set_time_limit(&mut self, seconds: f64) {
        self.assignment.limits.time = seconds;
        let mut config: toml::Table = self.config_text.parse().expect("it was parsed on loading");
        let limits = config.entry("limits").or_insert(toml::Table::new().into());
        if let Some(limits) = limits.as_table_mut() {
            limits.insert("time".into(), seconds.into());
        }
        self.config_text = config.to_string();
    }

    pub fn reference_source(&self) -> Option<&Source> {
        match &self.reference {
            Some(Helper::Program { program, .. }) => program.source(),
            _ => None,
        }
    }

    pub fn helpers(&self) -> impl Iterator<Item = &Helper> {
        let generator = match &self.inputs {
            Some(Inputs::Generator(helper)) => Some(helper),
            _ => None,
        };
        [self.reference.as_ref(), self.checker.as_ref(), generator].into_iter().flatten()
    }

    /// What a submission must never read.
    pub fn secrets(&self) -> Vec<PathBuf> {
        let programs = self.helpers().filter_map(|helper| match helper {
            Helper::Program { path, .. } => Some(path.clone()),
            Helper::BuiltIn(_) => None,
        });
        programs.chain(self.location.clone()).collect()
    }
}

impl Helper {
    fn open(name: &str, root: &Path, languages: &Languages, clues: &Clues) -> Result<Self> {
        if let Some(name) = name.strip_prefix(BUILT_IN_PREFIX) {
            return Ok(Self::BuiltIn(built_in_named(name)?));
        }
        let path = root.join(name);
        let mut program = Box::new(submission::open(&path, languages, clues)?);
        // The data beside it belongs to the cases. Only a build may need what else it names.
        if let Submission::Source(source) = &mut *program
            && path.is_file()
            && source.language.config.build.is_empty()
            && source.archive.is_none()
        {
            source.others.clear();
        }
        Ok(Self::Program { name: name.into(), path, program })
    }

    fn add_to(&self, digest: Digest) -> Result<Digest> {
        Ok(match self {
            Self::BuiltIn(_) => digest.with(env!("CARGO_PKG_VERSION")),
            Self::Program { program, path, .. } => match program.source() {
                Some(source) => digest.with_files(source.files.iter().chain(&source.others)),
                None => digest.with(disk::read(path, 1024 * MIB)?),
            },
        })
    }
}

/// A student's own folder may well be called after the assignment.
fn holds_an_assignment(folder: &Path) -> bool {
    let mut names = std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| files::name_of(&entry.path()));
    names.any(|name| name.eq_ignore_ascii_case(CONFIG_FILE) || files::extension(&name) == "in")
        || folder.join("data/sample").is_dir()
}

fn unzip(path: &Path) -> Result<Scratch> {
    let zip = Container::open(path, MOST_FILES)?;
    let real_names = links::in_zip(&zip, MOST_FILES)?;
    let contents = read_all(real_names, |name| zip.read(name, 4 * LARGEST_OUTPUT))?;
    // The folders of a Kattis problem are part of the names of its cases.
    let is_bare = contents.keys().all(|name| name.starts_with("data/"));
    in_scratch(&if is_bare { contents } else { files::without_wrapper(contents) })
}

/// A Kattis package may share files and folders through links, which a listing does not follow.
/// `None` for any other folder, which is read where it is.
fn copy_without_links(folder: &Path) -> Result<Option<Scratch>> {
    if !folder.join(PROBLEM_FILE).exists() || folder.join(CONFIG_FILE).exists() {
        return Ok(None);
    }
    let listing = Container::folder(folder, MOST_FILES, |name| !is_tool_folder(name))?;
    let Some(real_names) = links::in_package(folder, &listing)? else { return Ok(None) };
    let contents = read_all(real_names, |name| disk::read(&folder.join(name), 4 * LARGEST_OUTPUT))?;
    in_scratch(&contents).map(Some)
}

fn read_all(real_names: RealNames, read: impl Fn(&str) -> Result<Vec<u8>>) -> Result<Files> {
    let mut contents = Files::new();
    let mut total = 0;
    for (name, real_name) in real_names {
        let bytes = read(&real_name)?;
        total += bytes.len() as u64;
        if total > MOST_BYTES {
            return Err(FolderError::TooLarge.into());
        }
        // On Windows a colon would name a drive or a stream.
        contents.insert(name.replace(':', "_"), bytes);
    }
    Ok(contents)
}

fn in_scratch(contents: &Files) -> Result<Scratch> {
    let folder = Scratch::new()?;
    disk::write_tree(folder.path(), contents)?;
    Ok(folder)
}
