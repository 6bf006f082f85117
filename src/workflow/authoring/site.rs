//! The website: the kit's files, and a student's bundle of each assignment.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use miette::Diagnostic;
use serde::{Deserialize, Serialize};

use crate::common::digest::Digest;
use crate::common::error::{Result, Within};
use crate::common::files::{self, Files, MIB};
use crate::load::package::{Helper, Package};
use crate::model::assignment::Aspect;
use crate::model::language::Kind;
use crate::report::json;
use crate::system::container::Container;
use crate::system::disk::{self, IoContext};

const KIT_FILE: &str = "kit.json";
const SITE_FILE: &str = "site.json";
const MOST_FILES: usize = 1000;
const LARGEST_FILE: u64 = 128 * MIB;

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum SiteError {
    #[error("{0}")]
    #[diagnostic(help(
        "give --kit the difftester-web-kit.zip of this release; or run scripts/build-web in a clone, and give it target/web-kit"
    ))]
    NoKit(String),
    #[error("{} holds other things than a site of ours, and they would be published with it", .0.display())]
    #[diagnostic(help("give --out a new or an empty folder"))]
    NotOurs(PathBuf),
    #[error("two of the assignments are called `{0}`")]
    #[diagnostic(help("give one of them another `name` in its assignment.toml"))]
    SameName(String),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Runtime {
    #[value(skip)]
    Judge,
    Python,
    /// C and C++
    #[value(alias = "cpp")]
    C,
}

/// Both a kit and a site are described so. `web/src/site.ts` reads it.
#[derive(Serialize, Deserialize)]
struct Contents {
    version: String,
    /// The files that every site has.
    page: Vec<String>,
    /// The size of each of their files.
    runtimes: BTreeMap<Runtime, BTreeMap<String, u64>>,
    #[serde(default)]
    assignments: Vec<Listed>,
}

#[derive(Serialize, Deserialize)]
struct Listed {
    name: String,
    title: String,
    file: String,
}

pub struct Site {
    kit: Container,
    /// The folder of the kit's files, within it.
    wrapper: String,
    contents: Contents,
    bundles: Files,
}

impl Contents {
    fn files(&self) -> impl Iterator<Item = &String> {
        let runtimes = self.runtimes.values().flat_map(BTreeMap::keys);
        self.page.iter().chain(runtimes).chain(self.assignments.iter().map(|it| &it.file))
    }
}

impl Site {
    pub fn new(kit: Option<&Path>, without: &[Runtime]) -> Result<Self> {
        let no_kit = |why: String| SiteError::NoKit(why);
        let path = kit.ok_or_else(|| {
            no_kit("a website needs the kit, which holds the page and its runtimes".into())
        })?;
        let not_a_kit = || no_kit(format!("{} is not a web kit", path.display()));
        let kit = Container::open(path, MOST_FILES).map_err(|_| not_a_kit())?;
        let wrapper = files::shared_folder(kit.file_names()).to_owned();
        let described = kit.read(&format!("{wrapper}{KIT_FILE}"), MIB).ok();
        let mut contents: Contents =
            described.and_then(|it| serde_json::from_slice(&it).ok()).ok_or_else(not_a_kit)?;
        // Another version's judge might give other points than `grade` will.
        let ours = env!("CARGO_PKG_VERSION");
        if contents.version != ours {
            return Err(no_kit(format!(
                "the kit is of difftester {}, and this is {ours}",
                contents.version
            ))
            .into());
        }
        contents.runtimes.retain(|it, _| !without.contains(it));
        Ok(Self { kit, wrapper, contents, bundles: Files::new() })
    }

    /// Gives what students will not be able to check there.
    pub fn add(&mut self, package: &Package, bundle: &Files) -> Result<Vec<String>> {
        let assignment = &package.assignment;
        let name = assignment.name.clone();
        if self.contents.assignments.iter().any(|it| it.name == name) {
            return Err(SiteError::SameName(name).into());
        }
        // A new name for new contents, so that no browser keeps the old ones.
        let stem = name.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let file =
            format!("assignments/{stem}-{}.zip", &Digest::default().with_files(bundle).hex()[..8]);
        self.bundles
            .insert(file.clone(), disk::zipped(bundle, &[]).cannot("pack", Path::new(&file))?);
        self.contents.assignments.push(Listed { name, title: assignment.full_title(), file });
        Ok(self.limits(package))
    }

    fn limits(&self, package: &Package) -> Vec<String> {
        let assignment = &package.assignment;
        let cannot_run = |helper: &Option<Helper>| {
            let Some(Helper::Program { program, .. }) = helper else { return false };
            let runtime = program.source().and_then(|it| match it.language.kind {
                _ if !(it.language.config.build.is_empty()
                    && it.language.config.run.is_empty()) =>
                {
                    None
                }
                Kind::Python => Some(Runtime::Python),
                kind => kind.is_c_family().then_some(Runtime::C),
            });
            !runtime.is_some_and(|it| self.contents.runtimes.contains_key(&it))
        };
        let has_memory_line =
            assignment.rubric.lines.iter().any(|it| it.judge == Some(Aspect::Memory));
        let limits = [
            (
                assignment.has_interactor,
                "the page cannot run an interactor, so it will only show what is expected",
            ),
            (
                cannot_run(&package.checker),
                "the page cannot run this checker, so it will only show what is expected",
            ),
            (
                cannot_run(&package.reference),
                "the page cannot run programs like the reference; students can paste their output",
            ),
            (
                has_memory_line,
                "the page cannot check memory, so its score will leave that line out",
            ),
        ];
        limits.iter().filter(|it| it.0).map(|it| format!("{}: {}", assignment.name, it.1)).collect()
    }

    /// Replaces an earlier site. Gives the size in bytes.
    pub fn write(mut self, out: &Path) -> Result<u64> {
        let earlier = fs::read(out.join(SITE_FILE))
            .ok()
            .and_then(|it| serde_json::from_slice::<Contents>(&it).ok());
        // A clone of the repository that publishes it is as good as empty.
        let is_visible = |it: &fs::DirEntry| !it.file_name().to_string_lossy().starts_with('.');
        if earlier.is_none()
            && fs::read_dir(out).is_ok_and(|it| it.flatten().any(|it| is_visible(&it)))
        {
            return Err(SiteError::NotOurs(out.into()).into());
        }
        let mut all = std::mem::take(&mut self.bundles);
        for name in self.contents.files().filter(|it| !it.starts_with("assignments/")) {
            let bytes = self.kit.read(&format!("{}{name}", self.wrapper), LARGEST_FILE);
            all.insert(name.clone(), bytes.within("in the kit")?);
        }
        all.insert(SITE_FILE.into(), json::pretty(&self.contents).into());
        disk::create_folder(out)?;
        disk::write_tree(out, &all)?;
        // Only what is really there, so that a damaged list cannot lead elsewhere.
        let there = Container::open(out, usize::MAX)?;
        let is_stale = |name: &&String| {
            !all.contains_key(*name)
                && earlier.iter().flat_map(Contents::files).any(|it| it == *name)
        };
        for path in there.file_names().filter(is_stale).map(|name| out.join(name)) {
            fs::remove_file(&path).cannot("remove", &path)?;
        }
        Ok(all.values().map(|it| it.len() as u64).sum())
    }
}
