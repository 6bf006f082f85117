//! A folder in which a compiler runs, within limits and under the submission's guard.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Product;
use crate::common::error::Result;
use crate::common::files::{Files, MIB};
use crate::common::text;
use crate::model::observation::{End, Limit, Limits};
use crate::run::build::CompilerError;
use crate::run::toolchain;
use crate::run::toolchain::Tool;
use crate::system::container::Container;
use crate::system::disk;
use crate::system::process::{Guard, Job, Protection, Scratch};

/// The error is the compiler's complaint about the source, which is no failure of ours.
pub type Outcome<T> = std::result::Result<T, String>;

pub const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(15),
    wall: Duration::from_secs(30),
    memory: 1024 * MIB,
    ..Limits::TOOL
};
const MOST_PRODUCTS: usize = 4096;

pub struct BuildDir<'a> {
    folder: Scratch,
    tool: &'a Tool,
    guard: Guard,
    /// What the program may use when it runs. A large array makes its file as large.
    memory: u64,
}

impl<'a> BuildDir<'a> {
    pub fn new(
        protection: &Protection,
        tool: &'a Tool,
        memory: u64,
        given: &Files,
        needed: Vec<PathBuf>,
    ) -> Result<Self> {
        let folder = Scratch::new()?;
        disk::write_tree(folder.path(), given)?;
        let readable =
            || [toolchain::system_installation(), &tool.installation(), &needed].concat();
        let guard = protection.guard(readable, tool.is_shell());
        Ok(Self { folder, tool, guard, memory })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Gives what the compiler said.
    pub fn run(&self, arguments: &[impl AsRef<str>]) -> Result<Outcome<String>> {
        let arguments = arguments.iter().map(|word| OsString::from(word.as_ref()));
        let argv: Vec<OsString> =
            std::iter::once(self.tool.path.clone().into()).chain(arguments).collect();
        let job = Job {
            env: &[("CCACHE_DISABLE", "1".into())],
            limits: Limits {
                disk: LIMITS.disk + 3 * self.memory,
                memory: LIMITS.memory + self.memory,
                ..LIMITS
            },
            guard: &self.guard,
            ..Job::tool(&argv, self.folder())
        };
        let run = job.run()?;
        if let Some(limit) = run.page_limit {
            return Err(limit.into());
        }
        let said = text::from_printed(&[run.stderr, run.stdout].concat());
        let overran = |what: &str| {
            let said = text::clipped(&said, 2000);
            Ok(Err(format!(
                "The compiler was stopped: it {what}. Does a file include itself, or a device?\n{said}"
            )))
        };
        let compiler = self.tool.path.clone();
        match run.end {
            End::Exited(0) => Ok(Ok(said)),
            End::Crashed(crash) => Err(CompilerError::Crashed { compiler, crash }.into()),
            End::Exited(_) if said.lines().any(is_about_the_machine) => {
                Err(CompilerError::OutOfRoom { compiler, said }.into())
            }
            End::Exited(_) => Ok(Err(text::clipped(&said, 16_000).into_owned())),
            End::Stopped(Limit::Cpu | Limit::Wall(_) | Limit::ShortTry) => overran("took too long"),
            End::Stopped(Limit::Memory | Limit::Tasks) => overran("used too much memory"),
            End::Stopped(Limit::Output | Limit::Disk) => overran("wrote too much"),
        }
    }

    /// Runs the compiler once, and collects every file that was not `given`.
    pub fn make(&self, arguments: &[impl AsRef<str>], given: &Files) -> Result<Outcome<Product>> {
        match self.run(arguments)? {
            Ok(_) => self.collect(|name| !given.contains_key(name)).map(Ok),
            Err(message) => Ok(Err(message)),
        }
    }

    /// Links are not followed: the folder was in the hands of a stranger's build.
    pub fn collect(&self, wanted: impl Fn(&str) -> bool) -> Result<Product> {
        let made = Container::open(self.folder(), MOST_PRODUCTS)?;
        let mut product = Product::default();
        for name in made.file_names().filter(|name| wanted(name)) {
            product.files.insert(name.clone(), made.read(name, LIMITS.disk + 3 * self.memory)?);
        }
        Ok(product)
    }
}

/// A line of the compiler's own, as against one that quotes the source.
fn is_about_the_machine(line: &str) -> bool {
    let signs = ["No space left on device", "Disk quota exceeded", "Killed signal terminated"];
    !line.starts_with([' ', '\t']) && signs.iter().any(|sign| line.contains(sign))
}
