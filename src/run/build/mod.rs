//! Builds a submission, away from the student's own folder.

mod allowances;
mod build_dir;
pub(super) mod calls;
mod compiler;
mod demand;
mod headers;
mod java;
mod javac;
mod launch;
mod memory;
mod native;
mod purpose;
mod python;
mod seed;
mod stage;

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use miette::Diagnostic;
use serde::{Deserialize, Serialize};

use self::build_dir::{BuildDir, Outcome};
pub use self::demand::{Workload, expect_a_class_of};
pub use self::memory::Checked;
pub use self::purpose::Purpose;
use self::stage::Staged;
use super::Program;
use super::toolchain::Tool;
use crate::common::error::{Error, Result};
use crate::common::files::{self, Files, MIB};
use crate::common::text;
use crate::model::language::Kind;
use crate::model::observation::Crash;
use crate::model::source::{Source, Submission};
use crate::system::process::{self, Protection};
use crate::system::{cache, disk};

const LARGEST_CACHED: usize = 32 * MIB as usize;
/// These change what a compiler finds, and so what it makes.
const SEARCH_VARIABLES: [&str; 6] =
    ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "SDKROOT", "CLASSPATH"];

#[derive(Clone)]
pub struct Builder {
    pub protection: Protection,
    pub workload: Workload,
}

pub enum Built {
    Program(Box<Program>),
    /// With the compiler's own message.
    Failed(String),
}

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum CompilerError {
    #[error("{} cannot build even a correct program:\n{}", compiler.display(), text::clipped(said.trim(), 600))]
    #[diagnostic(help(
        "check the compiler's installation, the free disk space, and any `flags` in assignment.toml"
    ))]
    Broken { compiler: PathBuf, said: String },
    #[error("{} crashed ({crash:?})", compiler.display())]
    #[diagnostic(help("check the free memory and disk space, then try again"))]
    Crashed { compiler: PathBuf, crash: Crash },
    #[error("{} failed:\n{}", compiler.display(), text::clipped(said, 600))]
    #[diagnostic(help("check the free memory and disk space, then try again"))]
    OutOfRoom { compiler: PathBuf, said: String },
    #[error("the assignment builds with {0}, which the sandbox keeps from the compiler")]
    #[diagnostic(help(
        "move those files under /usr/local/include or /usr/local/lib, or do without the sandbox"
    ))]
    HiddenPath(String),
}

/// What a build made, and the files outside the submission that it depends on.
#[derive(Default, Serialize, Deserialize)]
struct Product {
    files: Files,
    dependencies: Stamps,
    warnings: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Stamps(BTreeMap<String, String>);

impl Stamps {
    fn add(&mut self, path: String) {
        self.0.entry(path).or_insert_with_key(|path| disk::stamp(Path::new(path)));
    }

    fn are_current(&self) -> bool {
        self.0.iter().all(|(path, stamp)| disk::stamp(Path::new(path)) == *stamp)
    }
}

fn program_name() -> String {
    format!("difftester-program{EXE_SUFFIX}")
}

fn toolchain_key(purpose: &str, tool: &Tool, flags: &[String]) -> crate::common::digest::Digest {
    let variables = SEARCH_VARIABLES.map(|name| std::env::var(name).unwrap_or_default());
    cache::key(purpose).with(&tool.identity).with_all(variables).with_all(flags)
}

impl Builder {
    /// For the instructor's own programs.
    pub fn trusting(workload: Workload) -> Self {
        Self { protection: Protection::None, workload }
    }

    pub fn build(&self, submission: &Submission, purpose: &Purpose) -> Result<Built> {
        purpose.refuse_unfit(submission.source().map(|it| it.language.kind))?;
        let program = match submission {
            Submission::Source(source) if source.language.is_header(&source.main) => {
                return self.build(&Submission::Source(with_a_source_file(source)), purpose);
            }
            Submission::Source(source) if purpose.has_calls() => {
                return calls::build(self, source, purpose);
            }
            Submission::Source(source) => return self.build_source(source, purpose),
            Submission::Executable(path) => self.launch_executable(path)?,
            Submission::Command(words) => self.launch_command(words)?,
        };
        Ok(Built::Program(Box::new(program)))
    }

    /// If only our changes for a seed do not build, the program runs without them, and in doubt.
    fn build_source(&self, source: &Source, purpose: &Purpose) -> Result<Built> {
        let seeded = purpose.is_seeded.then(|| seed::rewritten(source)).flatten();
        match seeded.map(|it| self.build_as_it_is(&it, purpose)).transpose()? {
            Some(built @ Built::Program(_)) => Ok(built),
            None => self.build_as_it_is(source, purpose),
            Some(Built::Failed(_)) => {
                let mut built = self.build_as_it_is(source, purpose)?;
                if let Built::Program(program) = &mut built {
                    program.doubt = Some(
                        "The program's random numbers could not be made to repeat, so its output cannot be checked."
                            .into(),
                    );
                }
                Ok(built)
            }
        }
    }

    fn build_as_it_is(&self, source: &Source, purpose: &Purpose) -> Result<Built> {
        let staged = Staged::new(source, purpose);
        let language = &source.language;
        let product = if !language.config.build.is_empty() {
            // What a command of the instructor's reads is unknown, so it is not cached.
            let tool = Tool::named(&language.config.build[0]);
            let product = self.compile_by_command(&staged, tool?)?;
            self.refuse_hidden_paths(&staged, &product)?;
            product
        } else if matches!(language.kind, Kind::Python | Kind::Added) {
            Ok(Product::default())
        } else {
            self.compile_or_reuse(&staged)?
        };
        Ok(match product {
            Ok(product) => Built::Program(Box::new(self.launch_source(&staged, product)?)),
            Err(message) => Built::Failed(message),
        })
    }

    fn compile_or_reuse(&self, staged: &Staged) -> Result<Outcome<Product>> {
        let language = staged.language;
        let tool = Tool::for_language(language.kind)?.with_version();
        let key = toolchain_key("build", &tool, &language.config.flags)
            .with(self.protection.name())
            .with([u8::from(process::takes_shortcuts())])
            .with(native::FLUSH_SOURCE)
            .with(&staged.main)
            .with(staged.purpose.memory.to_le_bytes())
            .with_files(staged.files.iter().chain(&staged.spare))
            .hex();
        if let Some(product) =
            cache::get::<Product>(&key).filter(|it| it.dependencies.are_current())
        {
            return Ok(Ok(product));
        }
        let product = self.compile(staged, &tool)?;
        self.refuse_hidden_paths(staged, &product)?;
        match &product {
            Ok(product) if product.files.values().any(|it| it.len() > LARGEST_CACHED) => {}
            Ok(product) => cache::put(&key, product),
            Err(_) => self.check_compiler(staged, &tool)?,
        }
        Ok(product)
    }

    fn compile(&self, staged: &Staged, tool: &Tool) -> Result<Outcome<Product>> {
        match staged.language.kind {
            Kind::Java => javac::compile(self, staged, tool),
            Kind::Rust => self.compile_rust(staged, tool),
            _ => native::compile(self, staged, tool),
        }
    }

    fn compile_rust(&self, staged: &Staged, tool: &Tool) -> Result<Outcome<Product>> {
        let flags = staged.language.config.flags.iter().map(String::as_str);
        let (program, main) = (program_name(), stage::as_argument(&staged.main));
        let usual =
            ["--crate-name=program", "-Cstrip=symbols", "--color=never", &main, "-o", &program];
        let has_edition = flags.clone().any(|flag| flag.starts_with("--edition"));
        let edition = (!has_edition).then_some("--edition=2021");
        let arguments: Vec<&str> = usual.into_iter().chain(edition).chain(flags).collect();
        let linker = Tool::for_language(Kind::C).iter().flat_map(Tool::installation).collect();
        BuildDir::new(&self.protection, tool, staged.purpose.memory, &staged.files, linker)?
            .make(&arguments, &staged.files)
    }

    fn compile_by_command(&self, staged: &Staged, tool: Tool) -> Result<Outcome<Product>> {
        let (mut given, mut units) = (staged.with_all_beside(), staged.units.clone());
        if staged.language.is_c_family() {
            let name = native::flush_file(staged.language.kind);
            given.insert(name.into(), native::FLUSH_SOURCE.into());
            units.push(name.into());
        }
        let build_dir =
            BuildDir::new(&self.protection, &tool, staged.purpose.memory, &given, Vec::new())?;
        let words = staged.expand(&staged.language.config.build[1..], &units, Path::new("."));
        build_dir.make(&words, &given)
    }

    /// The assignment's flags may name a folder that the sandbox keeps from the compiler.
    fn refuse_hidden_paths(&self, staged: &Staged, product: &Outcome<Product>) -> Result<()> {
        let (Err(said), Protection::Sandbox { .. }) = (product, &self.protection) else {
            return Ok(());
        };
        let config = &staged.language.config;
        let mut paths = config
            .flags
            .iter()
            .chain(&config.build)
            .filter_map(|word| Some(&word[word.find('/')?..]));
        let is_denied = |path: &&str| {
            path.len() > 1
                && said
                    .lines()
                    .any(|line| line.contains(path) && line.contains("Permission denied"))
        };
        paths
            .find(is_denied)
            .map_or(Ok(()), |path| Err(CompilerError::HiddenPath(path.into()).into()))
    }

    /// A compiler that rejects a program which is certainly right is our failure.
    fn check_compiler(&self, staged: &Staged, tool: &Tool) -> Result<()> {
        let (name, text) = match staged.language.kind {
            Kind::C => ("sound.c", "#include <stdio.h>\nint main(void) { return 0; }\n"),
            Kind::Cpp => ("sound.cpp", "#include <cstdio>\nint main() { return 0; }\n"),
            Kind::Java => ("Sound.java", "class Sound {}\n"),
            _ => ("sound.rs", "fn main() {}\n"),
        };
        let mut sound = Source::of_one_file(staged.language, name, text.into());
        sound.language.config.flags.retain(|flag| !flag.starts_with("-Dmain="));
        self.compile(&Staged::new(&sound, staged.purpose), tool)?
            .map(drop)
            .map_err(|message| broken(tool, &message))
    }
}

/// A compiler makes nothing of a header by itself.
fn with_a_source_file(header: &Source) -> Source {
    let extension = if header.language.kind == Kind::C { "c" } else { "cpp" };
    let mut source = header.clone();
    source.main = format!("{}difftester-header.{extension}", files::folder_of(&header.main));
    let text = format!("#include \"{}\"\n", files::base_name(&header.main));
    source.files.insert(source.main.clone(), text.into());
    source
}

fn broken(tool: &Tool, message: &str) -> Error {
    CompilerError::Broken { compiler: tool.path.clone(), said: message.into() }.into()
}
