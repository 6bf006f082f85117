//! The command that starts each kind of submission.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::stage::Staged;
use super::{Builder, Product, program_name};
use crate::common::error::Result;
use crate::common::files::{
    MIB, {self},
};
use crate::model::language::Kind;
use crate::model::source::habits;
use crate::run::layout::OwnFiles;
use crate::run::toolchain::Tool;
use crate::run::{Program, toolchain};
use crate::system::disk::IoContext;
use crate::system::process::{
    FRESH_FOLDER, Protection, Scratch, {self},
};
use crate::system::{cache, disk, executable};

/// Unbuffered, so that output before a hang counts; a fixed hash seed, so that sets keep
/// their order from run to run; UTF-8, whatever the system's code page.
const PYTHON_SETTINGS: [(&str, &str); 5] = [
    ("PYTHONUNBUFFERED", "1"),
    ("PYTHONHASHSEED", "0"),
    ("PYTHONUTF8", "1"),
    ("PYTHONIOENCODING", "utf-8"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
];

/// A fork collects garbage at other moments, and reads from the globals how the script ended.
const COULD_TELL_A_FORK: [&str; 4] = ["__del__", "gc", "weakref", "globals"];

const PATH_SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };
pub(super) const PYTHON_EXTRAS: &str = ".difftester";
const PYTHON_MODULES: [(&str, &str); 3] = [
    ("sitecustomize.py", include_str!("inside/sitecustomize.py")),
    ("difftester_seed.py", include_str!("inside/difftester_seed.py")),
    ("difftester_call.py", include_str!("inside/difftester_call.py")),
];

const PYTHON_SYNTAX_CHECK: &str = "\
import os, sys
try:
    compile(open(sys.argv[1], 'rb').read(), os.path.basename(sys.argv[1]), 'exec')
except (SyntaxError, ValueError) as error:
    import traceback
    print(''.join(traceback.format_exception_only(type(error), error)), end='')
    sys.exit(1)
";

const JAVA_SETTINGS: [&str; 16] = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    // Most runs end before compiling the library's own start has paid.
    "-XX:Tier3InvocationThreshold=5000",
    "-XX:Tier3MinInvocationThreshold=2500",
    "-XX:Tier3CompileThreshold=20000",
    // The archive of the library's classes is used where it lies, and not copied.
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:ArchiveRelocationMode=0",
    "-XX:-UsePerfData",
    "-Xms8m",
    "-Xlog:disable",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Djava.io.tmpdir=.",
    "-Djava.awt.headless=true",
];
/// What the JVM needs beside its heap.
const JVM_OVERHEAD: u64 = 64 * MIB;
const LARGEST_EXECUTABLE: u64 = 1024 * MIB;

impl Builder {
    /// Runs from a copy of its own, so that nothing done to the cache can reach it.
    pub(super) fn launch_source(&self, staged: &Staged, product: Product) -> Result<Program> {
        let (scratch, made) = (Scratch::new()?, &product.files);
        let (kind, config) = (staged.language.kind, &staged.language.config);
        // A script looks for its data beside itself, so it runs from each case's folder,
        // unless a case has a file of the same name.
        let runs_in_place = made.is_empty() && !staged.purpose.supplies(&staged.main);
        if !runs_in_place && (made.is_empty() || !config.run.is_empty()) {
            disk::write_tree(scratch.path(), &staged.with_all_beside())?;
        }
        disk::write_tree(scratch.path(), made)?;
        for path in made.keys().map(|name| scratch.path().join(name)) {
            process::make_executable(&path).cannot("prepare", &path)?;
        }
        let in_place = Path::new(FRESH_FOLDER).join(staged.source.folder.trim_end_matches('/'));
        let folder =
            if runs_in_place { in_place.components().collect() } else { scratch.path().to_owned() };
        let (tool, arguments) = command(staged, &folder)?;
        let mut needed = vec![scratch.path().into()];
        if kind.is_c_family() {
            needed.extend(Tool::for_language(kind).iter().flat_map(Tool::own_libraries));
        }
        let mut program = self.program(tool.as_ref(), arguments, needed);
        program.own = staged.own_files(runs_in_place);
        let code = staged.source.all_text();
        if kind == Kind::Python {
            self.prepare_python(&mut program, staged, &folder, scratch.path())?;
            let is_usual = runs_in_place && config.run.is_empty() && config.flags.is_empty();
            let mut words = code.split(|it: char| !it.is_alphanumeric() && it != '_');
            program.may_fork = is_usual
                && process::takes_shortcuts()
                && !words.any(|it| COULD_TELL_A_FORK.contains(&it));
        }
        // What such a program printed once says nothing of the next time.
        program.identity = (!habits::may_depend_on_chance(&code)).then(|| {
            cache::key("program")
                .with(tool.as_ref().map_or("", |tool| &tool.identity))
                .with(self.protection.name())
                .with([u8::from(program.may_fork)])
                .with_all(PYTHON_MODULES.map(|it| it.1))
                .with(staged.purpose.memory.to_le_bytes())
                .with_all(
                    config
                        .run
                        .iter()
                        .chain(&config.flags)
                        .chain([&staged.main])
                        .chain(&program.own.supplied),
                )
                .with_files(staged.files.iter().chain(&program.own.files).chain(made))
                .hex()
        });
        program.own_name = made.contains_key(&program_name()).then(|| {
            let path = folder.join(program_name()).display().to_string();
            (path, format!("./{}", files::stem(&staged.source.main)))
        });
        program.compiler_warnings = product.warnings;
        program.folder = Some(scratch);
        Ok(program)
    }

    fn prepare_python(
        &self,
        program: &mut Program,
        staged: &Staged,
        folder: &Path,
        ours: &Path,
    ) -> Result<()> {
        if staged.language.config.run.is_empty() {
            let check = ["-I", "-X", "utf8", "-c", PYTHON_SYNTAX_CHECK].map(OsString::from);
            let main = folder.join(&staged.main).into();
            program.syntax_check = Some([&program.argv[..1], &check, &[main]].concat());
        }
        let is_needed = [true, staged.purpose.is_seeded, staged.purpose.has_calls()];
        for ((name, text), _) in PYTHON_MODULES.iter().zip(is_needed).filter(|it| it.1) {
            disk::write_tree(ours, [(&format!("{PYTHON_EXTRAS}/{name}"), text)])?;
        }
        let mut path: Vec<OsString> = vec![ours.join(PYTHON_EXTRAS).into()];
        path.extend(
            env::var_os("PYTHONPATH").filter(|_| matches!(self.protection, Protection::None)),
        );
        // An IDE lets a file in a subfolder import from its project's folder.
        path.extend(staged.main.contains('/').then(|| folder.into()));
        program.env.push(("PYTHONPATH", path.join(PATH_SEPARATOR.as_ref())));
        Ok(())
    }

    pub(super) fn launch_executable(&self, path: &Path) -> Result<Program> {
        let shebang = executable::shebang(path);
        let trusted = matches!(self.protection, Protection::None);
        let (mut path, mut folder) = (path.to_owned(), None);
        if !trusted || (shebang.is_none() && !process::is_executable(&path)) {
            let scratch = Scratch::new()?;
            let copy = scratch.path().join(files::name_of(&path));
            std::fs::write(&copy, disk::read(&path, LARGEST_EXECUTABLE)?).cannot("write", &copy)?;
            process::make_executable(&copy).cannot("prepare", &copy)?;
            (path, folder) = (copy, Some(scratch));
        }
        let needed = folder.iter().map(|it| it.path().into()).collect();
        // A script goes straight to its interpreter, past any slow shim and any CRLF.
        let tool = shebang.as_ref().map(|words| Tool::named(&words[0])).transpose()?;
        let options = shebang.iter().flat_map(|words| &words[1..]).map(OsString::from);
        let mut program =
            self.program(tool.as_ref(), options.chain([path.into()]).collect(), needed);
        program.folder = folder;
        Ok(program)
    }

    /// Cases run in folders of their own, so words that name a file here get its full path.
    pub(super) fn launch_command(&self, words: &[OsString]) -> Result<Program> {
        let tool = Tool::named(&words[0].to_string_lossy())?;
        let (mut arguments, mut needed) = (Vec::new(), Vec::new());
        for word in &words[1..] {
            // A bare word such as `run` or `test` is not meant as the folder of that name.
            let path = Path::new(word);
            let is_path = path.is_file()
                || (path.is_dir() && word.to_string_lossy().contains(['.', '/', '\\']));
            match std::path::absolute(path) {
                Ok(whole) if is_path => {
                    needed.push(whole.clone());
                    arguments.push(whole.into());
                }
                _ => arguments.push(word.clone()),
            }
        }
        let mut program = self.program(Some(&tool), arguments, needed);
        if let (None, Ok(here)) = (env::var_os("CLASSPATH"), env::current_dir()) {
            program.env.push(("CLASSPATH", here.into()));
        }
        Ok(program)
    }

    /// With no `tool`, the first argument is the program itself.
    fn program(
        &self,
        tool: Option<&Tool>,
        arguments: Vec<OsString>,
        needed: Vec<PathBuf>,
    ) -> Program {
        let readable = || {
            let installation = tool.map(Tool::installation).unwrap_or_default();
            [toolchain::system_installation(), &installation, &needed].concat()
        };
        let is_java = tool.is_some_and(|tool| tool.path.file_stem().is_some_and(|it| it == "java"));
        let behind_shell = tool.is_some_and(Tool::is_shell);
        let mut env: Vec<_> = PYTHON_SETTINGS.map(|(name, value)| (name, value.into())).into();
        env.push(("RUST_BACKTRACE", "0".into()));
        if let Protection::Sandbox { .. } = self.protection {
            env.extend(toolchain::python_user_base().map(|base| ("PYTHONUSERBASE", base.into())));
        }
        Program {
            argv: tool.map(|tool| tool.path.clone().into()).into_iter().chain(arguments).collect(),
            env,
            guard: self.protection.guard(readable, behind_shell),
            folder: None,
            own: OwnFiles::default(),
            shortest_try: Duration::from_millis(if is_java { 500 } else { 100 }),
            compiler_warnings: String::new(),
            python: tool.and_then(|tool| tool.python),
            behind_shell,
            may_fork: false,
            syntax_check: None,
            identity: None,
            own_name: None,
            entries: BTreeMap::new(),
            callers: Vec::new(),
        }
    }
}

/// The interpreter, if there is one, and its arguments. The program is in `folder`.
fn command(staged: &Staged, folder: &Path) -> Result<(Option<Tool>, Vec<OsString>)> {
    let (kind, config) = (staged.language.kind, &staged.language.config);
    Ok(match kind {
        _ if !config.run.is_empty() => {
            let mut words = staged.expand(&config.run, &staged.units, folder);
            let tool =
                (!Path::new(&words[0]).starts_with(folder)).then(|| Tool::named(&words.remove(0)));
            (tool.transpose()?, words.into_iter().map(Into::into).collect())
        }
        Kind::Python => {
            let flags = config.flags.iter().map(Into::into);
            (
                Some(Tool::for_language(kind)?),
                flags.chain([folder.join(&staged.main).into()]).collect(),
            )
        }
        Kind::Java => {
            let memory = staged.purpose.memory;
            let heap = memory.saturating_sub(JVM_OVERHEAD).max(16 * MIB) / MIB;
            // Java 8 does not know -Xlog.
            let mut words = vec!["-XX:+IgnoreUnrecognizedVMOptions".into()];
            words.extend(JAVA_SETTINGS.map(OsString::from));
            // `getResource` finds data on the class path.
            let resources = staged
                .source
                .others
                .keys()
                .filter_map(|name| Some(name.split_once("resources/")?.0));
            let resources: BTreeSet<String> =
                resources.map(|above| format!("{FRESH_FOLDER}/{above}resources")).collect();
            let class_path: Vec<OsString> = [folder.into(), ".".into()]
                .into_iter()
                .chain(resources.into_iter().map(Into::into))
                .collect();
            words.extend([
                format!("-Xmx{heap}m").into(),
                format!("-Xss{}m", (memory / 4 / MIB).clamp(1, 1024)).into(),
                "-cp".into(),
                class_path.join(PATH_SEPARATOR.as_ref()),
                (&staged.main_class).into(),
            ]);
            (Some(Tool::for_language(kind)?.sibling("java")?), words)
        }
        _ => (None, vec![folder.join(program_name()).into()]),
    })
}
