//! An assignment: a folder of cases, with rules for comparing and scoring them.

mod cases;
mod config;
mod folder;
mod kattis;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub use self::cases::Case;
use self::config::{Config, LimitsConfig};
pub use self::config::{FILE_NAME as CONFIG_FILE, LARGEST_OUTPUT};
use self::folder::Folder;
use crate::compare::{Prompt, Rules};
use crate::digest::Digest;
use crate::error::{Result, Trouble, did_you_mean};
use crate::explore::Template;
use crate::files::{self, Files, MIB};
use crate::process::{Limits, Scratch};
use crate::reference::{self, BuiltIn};
use crate::rubric::Rubric;
use crate::submission::{Clues, Languages, Submission};

/// How a built-in assignment, or one of its programs, is named without ambiguity.
pub const BUILT_IN_PREFIX: &str = "builtin:";

pub struct Assignment {
    pub name: String,
    pub title: String,
    pub description: String,
    /// Changes with anything that could change a grade.
    pub hash: String,
    pub cases: Vec<Case>,
    pub withheld_cases: usize,
    pub rules: Rules,
    pub prompts: Vec<Prompt>,
    pub rubric: Rubric,
    pub languages: Languages,
    pub clues: Clues,
    pub reference: Option<Helper>,
    pub judge: Option<Judge>,
    pub inputs: Option<Inputs>,
    /// Where the user keeps it. A built-in one is nowhere.
    pub location: Option<PathBuf>,
    /// `assignment.toml` and the files of the cases, as they are stored.
    pub files: Files,
    /// Its `assignment.toml`, or what a folder without one stands for.
    pub config_text: String,
    limits: LimitsConfig,
    _unzipped: Option<Scratch>,
}

/// A reference, checker or generator.
pub enum Helper {
    BuiltIn(&'static BuiltIn),
    Program { name: String, path: PathBuf, program: Box<Submission> },
}

pub enum Judge {
    Checker(Helper),
    /// A program that follows the Kattis convention, with its flags.
    Validator(Helper, Vec<String>),
}

/// The assignment's description of its valid input.
pub enum Inputs {
    Template(Template),
    Generator(Helper),
}

impl Assignment {
    /// A built-in name, a folder, or a zip.
    pub fn open(argument: &Path) -> Result<Self> {
        let typed = argument.to_string_lossy();
        if let Some(name) = typed.strip_prefix(BUILT_IN_PREFIX) {
            return Self::built_in(name);
        }
        let is_built_in = reference::find(&typed).is_some();
        if is_built_in && folder::holds_an_assignment(argument) {
            return Err(Trouble::new(
                format!("`{typed}` is both a built-in assignment and a folder here"),
                format!(
                    "write {BUILT_IN_PREFIX}{typed} for the built-in one, or ./{typed} for the folder"
                ),
            ));
        }
        if is_built_in || !argument.exists() {
            return Self::built_in(&typed);
        }
        let argument =
            if argument.ends_with(CONFIG_FILE) { &argument.with_file_name(".") } else { argument };
        let loaded = Folder::on_disk(argument).and_then(Self::load);
        loaded.map_err(|trouble| trouble.within(format_args!("in {}", argument.display())))
    }

    pub fn built_in(name: &str) -> Result<Self> {
        Self::load(Folder::embedded(built_in_named(name)?.name))
    }

    pub fn all_built_in() -> Result<Vec<Self>> {
        reference::ALL.iter().map(|it| Self::built_in(it.name)).collect()
    }

    fn load(mut folder: Folder) -> Result<Self> {
        let config_text = match folder.find(CONFIG_FILE) {
            Some(name) => folder.text(&name)?,
            None => kattis::implied_config(&mut folder)?.to_string(),
        };
        let config = Config::parse(&config_text)?;
        let languages = Languages::with(&config.language)?;
        let helper = |name: &Option<String>| {
            name.as_ref().map(|name| Helper::open(name, &folder, &languages)).transpose()
        };
        let reference = helper(&config.reference)?;
        let validator =
            helper(&config.validator)?.map(|it| Judge::Validator(it, config.validator_flags));
        let judge = helper(&config.checker)?.map(Judge::Checker).or(validator);
        let generator = helper(&config.explore.generator)?.map(Inputs::Generator);
        let has_answers = reference.is_some() || judge.is_some();
        let cases = cases::load(&mut folder, config.case, &config.compare, has_answers)?;
        let has_checker = matches!(judge, Some(Judge::Checker(_)));
        let rubric = Rubric::new(
            config.rubric,
            config.total,
            &cases,
            has_checker,
            config.withheld_cases > 0,
        );
        let mut assignment = Self {
            name: config.name.unwrap_or(folder.name),
            title: config.title,
            description: config.description,
            hash: String::new(),
            rubric: rubric.map_err(|trouble| trouble.within(CONFIG_FILE))?,
            cases,
            withheld_cases: config.withheld_cases,
            rules: config.compare,
            prompts: config.prompts,
            languages,
            clues: config.detect,
            reference,
            judge,
            inputs: config.explore.input.map(Inputs::Template).or(generator),
            location: folder.location,
            files: folder.used,
            config_text,
            limits: config.limits,
            _unzipped: folder.unzipped,
        };
        let digest = Digest::default().with_files(&assignment.files);
        let digest =
            assignment.helpers().try_fold(digest, |digest, helper| helper.add_to(digest))?;
        assignment.hash = digest.hex();
        Ok(assignment)
    }

    pub fn helpers(&self) -> impl Iterator<Item = &Helper> {
        let judge = self.judge.as_ref().map(Judge::helper);
        let generator = match &self.inputs {
            Some(Inputs::Generator(helper)) => Some(helper),
            _ => None,
        };
        [self.reference.as_ref(), judge, generator].into_iter().flatten()
    }

    /// What a submission must never read.
    pub fn secrets(&self) -> Vec<PathBuf> {
        let programs = self.helpers().filter_map(|helper| match helper {
            Helper::Program { path, .. } => Some(path.clone()),
            Helper::BuiltIn(_) => None,
        });
        programs.chain(self.location.clone()).collect()
    }

    /// `timeout` is the user's own choice of time. The output limit grows to fit `expected`.
    pub fn limits(&self, timeout: Option<Duration>, expected: usize) -> Limits {
        let bytes = |mebibytes: f64| (mebibytes * MIB as f64) as u64;
        let stated = bytes(self.limits.output) as usize;
        // Twice, for CRLF and for spacing that is forgiven.
        let output = stated.max(expected * 2).min(LARGEST_OUTPUT as usize);
        let time = timeout.unwrap_or_else(|| Duration::from_secs_f64(self.limits.time));
        Limits::for_case(time, bytes(self.limits.memory), output)
    }

    pub fn case(&self, name: &str) -> Result<&Case> {
        self.cases.iter().find(|case| case.name == name).ok_or_else(|| {
            let guess = did_you_mean(name, self.cases.iter().map(|case| case.name.as_str()));
            Trouble::new(
                format!("{} has no case `{name}`", self.name),
                format!("{guess}`difftester show` lists the cases"),
            )
        })
    }

    pub fn require_cases(&self) -> Result<()> {
        if self.cases.is_empty() {
            return Err(Trouble::new(
                format!("the assignment {} has no cases", self.name),
                "add a file NAME.in for each case, or make one with `difftester record`",
            ));
        }
        Ok(())
    }
}

impl Judge {
    pub fn helper(&self) -> &Helper {
        let (Self::Checker(helper) | Self::Validator(helper, _)) = self;
        helper
    }
}

impl Helper {
    fn open(name: &str, folder: &Folder, languages: &Languages) -> Result<Self> {
        if let Some(name) = name.strip_prefix(BUILT_IN_PREFIX) {
            return built_in_named(name).map(Self::BuiltIn);
        }
        let path = folder.path_of(name);
        let program = Box::new(Submission::open(&path, languages, &Clues::default())?);
        Ok(Self::Program { name: name.into(), path, program })
    }

    fn add_to(&self, digest: Digest) -> Result<Digest> {
        Ok(match self {
            Self::BuiltIn(_) => digest.with(env!("CARGO_PKG_VERSION")),
            Self::Program { program, path, .. } => match program.source() {
                Some(source) => digest.with_files(&source.files),
                None => digest.with(files::read(path, 1024 * MIB)?),
            },
        })
    }
}

fn built_in_named(name: &str) -> Result<&'static BuiltIn> {
    reference::find(name).ok_or_else(|| {
        let names = reference::ALL.iter().map(|it| it.name);
        let all = crate::text::listed(&names.clone().collect::<Vec<_>>());
        Trouble::new(
            format!("there is no assignment `{name}`: it is not built in, and is not a folder or zip here"),
            format!("{}The built-in ones are {all}", did_you_mean(name, names)),
        )
    })
}
