//! C and C++. Whenever a shortcut fails, the plain compiler has the last word.

use std::path::PathBuf;
use std::sync::Mutex;

use super::build_dir::{BuildDir, Outcome};
use super::compiler::Compiler;
use super::stage::{Staged, as_argument};
use super::{Builder, Product, Stamps, allowances, broken, headers, program_name, toolchain_key};
use crate::common::error::Result;
use crate::common::files::{
    Files, {self},
};
use crate::model::language::Kind;
use crate::model::observation::Limits;
use crate::run::toolchain::Tool;
use crate::system::disk::IoContext;
use crate::system::process::{IS_IN_A_PAGE, Protection, takes_shortcuts};
use crate::system::{cache, disk};

pub const FLUSH_SOURCE: &str = include_str!("inside/flush.c");
const FLUSH_OBJECT: &str = "difftester-flush.o";

pub fn flush_file(kind: Kind) -> &'static str {
    if kind == Kind::C { "difftester-flush.c" } else { "difftester-flush.cpp" }
}

const MOST_ALLOWANCES: usize = 4;
/// They cost next to nothing here, and explain a failed case later.
const WARNINGS: [&str; 2] = ["-Wall", "-Wempty-body"];

struct Native<'a> {
    staged: &'a Staged<'a>,
    compiler: Compiler,
    flags: Vec<String>,
    folder: BuildDir<'a>,
    objects: Vec<String>,
    product: Product,
}

pub fn compile(builder: &Builder, staged: &Staged, tool: &Tool) -> Result<Outcome<Product>> {
    let (kind, compiler) = (staged.language.kind, Compiler::identify(tool)?);
    let flags = [compiler.usual_flags(kind), staged.language.config.flags.clone()].concat();
    let main = String::from_utf8_lossy(&staged.files[&staged.main]);
    let wanted = kind == Kind::Cpp
        && !IS_IN_A_PAGE
        && takes_shortcuts()
        && !matches!(builder.protection, Protection::User { .. });
    let header =
        wanted.then(|| headers::precompiled(tool, &flags, &main, builder.workload)).flatten();
    let mut given = staged.spare.clone();
    given.extend(staged.files.clone());
    given.insert(FLUSH_OBJECT.into(), flush_object(kind, tool, &flags)?);
    let needed = header.iter().map(|header| PathBuf::from(&header.folder)).collect();
    let folder = BuildDir::new(&builder.protection, tool, staged.purpose.memory, &given, needed)?;
    let mut native = Native {
        staged,
        compiler,
        flags,
        folder,
        objects: Vec::new(),
        product: Product::default(),
    };
    for (index, unit) in staged.units.iter().enumerate() {
        if let Err(message) = native.add(unit, header.as_ref().filter(|_| index == 0))? {
            return Ok(Err(message));
        }
    }
    if let Err(message) = native.link(tool, &[])?
        && !native.links_with_spares(tool)?
    {
        return Ok(Err(message));
    }
    let files = native.folder.collect(|name| name == program_name())?.files;
    Ok(Ok(Product { files, ..native.product }))
}

impl Native<'_> {
    /// Compiles one file. A complaint is that of the plain compiler, with no flags of ours.
    fn add(&mut self, unit: &str, header: Option<&headers::Header>) -> Result<Outcome<()>> {
        let object = format!("difftester-{}.o", self.objects.len());
        let mut words = self.flags.clone();
        words.extend(
            [
                self.compiler.error_limit(),
                "-MD",
                "-MF",
                DEPENDENCY_FILE,
                "-c",
                &as_argument(unit),
                "-o",
                &object,
            ]
            .map(String::from),
        );
        words.extend(self.staged.header_folders().map(|folder| format!("-idirafter./{folder}")));
        // A helper may have a `main` of its own, to test itself.
        if !self.objects.is_empty() {
            words.push("-Umain".into());
            words.push(format!("-Dmain=difftester_unused_{}", self.objects.len()));
        }
        let attempt = |extra: &[String]| self.folder.run(&[&words[..], extra].concat());
        let mut quick = WARNINGS.map(String::from).to_vec();
        quick.extend(self.compiler.quicker_includes().map(String::from));
        quick.extend(header.iter().flat_map(|header| ["-include".into(), header.path()]));
        let first = attempt(&quick)?;
        if first.is_err()
            && let Err(complaint) = attempt(&[])?
        {
            let (mut extra, mut last) = (Vec::new(), Err(complaint.clone()));
            for _ in 0..MOST_ALLOWANCES {
                let Err(message) = &last else { break };
                let more =
                    allowances::for_complaint(message, self.staged.language, self.compiler, &extra);
                if more.is_empty() {
                    break;
                }
                extra.extend(more);
                last = attempt(&extra)?;
            }
            if last.is_err() {
                return Ok(Err(complaint));
            }
        }
        self.product.warnings += &first.unwrap_or_else(|said| said);
        self.product.dependencies.0.extend(header.iter().flat_map(|it| it.dependencies.0.clone()));
        add_dependencies(
            &self.folder.folder().join(DEPENDENCY_FILE),
            &mut self.product.dependencies,
        )?;
        self.objects.push(object);
        Ok(Ok(()))
    }

    /// An IDE builds every file of a project. We may have missed that one of them is needed.
    fn links_with_spares(&mut self, tool: &Tool) -> Result<bool> {
        let (staged, before) = (self.staged, self.objects.len());
        for name in staged.spare_units() {
            // One that does not build cannot be what makes the program work at home.
            let _ = self.add(name, None)?;
        }
        let first_wins = (!cfg!(target_os = "macos")).then_some("-Wl,--allow-multiple-definition");
        Ok(self.objects.len() > before && self.link(tool, first_wins.as_slice())?.is_ok())
    }

    fn link(&self, tool: &Tool, extra: &[&str]) -> Result<Outcome<String>> {
        let mut words = self.objects.clone();
        words
            .extend([FLUSH_OBJECT, "-o", &program_name()].iter().chain(extra).map(|&it| it.into()));
        words.push("-lm".into());
        words.extend(self.flags.clone());
        if cfg!(windows) {
            // A program that needs MinGW's DLLs starts only where they are on the PATH.
            let stack = Limits::stack_within(self.staged.purpose.memory);
            words.extend(["-static".into(), format!("-Wl,--stack,{stack}")]);
        } else {
            words.push("-pthread".into());
            words.extend(tool.own_libraries().map(|it| format!("-Wl,-rpath,{}", it.display())));
        }
        self.folder.run(&words)
    }
}

pub const DEPENDENCY_FILE: &str = "difftester.d";

/// Reads the make rule that `-MD` writes, in which a space in a name has a backslash before it.
pub fn add_dependencies(rule: &std::path::Path, dependencies: &mut Stamps) -> Result<()> {
    let rule = std::fs::read(rule).cannot("read", rule)?;
    let rule = String::from_utf8_lossy(&rule).replace("\\ ", "\0");
    let names = rule.split_whitespace().map(|name| name.replace('\0', " "));
    let outside =
        names.filter(|name| std::path::Path::new(name).is_absolute() && !name.ends_with(':'));
    outside.for_each(|name| dependencies.add(name));
    Ok(())
}

fn flush_object(kind: Kind, tool: &Tool, flags: &[String]) -> Result<Vec<u8>> {
    // One thread compiles it; the others wait and find it in the cache.
    static COMPILING: Mutex<()> = Mutex::new(());
    let _alone = COMPILING.lock();
    let name = flush_file(kind);
    let key = toolchain_key(name, tool, flags).with(FLUSH_SOURCE).hex();
    if let Some(object) = cache::get(&key) {
        return Ok(object);
    }
    let given = Files::from([(name.into(), FLUSH_SOURCE.into())]);
    let build_dir = BuildDir::new(&Protection::None, tool, 0, &given, Vec::new())?;
    let words = ["-w", "-c", name, "-o", FLUSH_OBJECT].map(String::from);
    build_dir.run(&[flags, &words].concat())?.map_err(|message| broken(tool, &message))?;
    let object = disk::read(&build_dir.folder().join(FLUSH_OBJECT), 16 * files::MIB)?;
    cache::put(&key, &object);
    Ok(object)
}
