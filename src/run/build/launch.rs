//! The command that starts each kind of submission.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::stage::Staged;
use super::{Builder, Product, java, program_name, python};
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

pub(super) const PATH_SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };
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
        if kind == Kind::Python {
            self.prepare_python(&mut program, tool.as_ref(), staged, &folder, scratch.path())?;
            program.may_fork = runs_in_place && python::may_fork(staged);
        }
        program.identity = Some(
            cache::key("program")
                .with(tool.as_ref().map_or("", |tool| &tool.identity))
                .with(self.protection.name())
                .with([u8::from(process::takes_shortcuts())])
                .with_all(python::MODULES.map(|it| it.1))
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
                .hex(),
        );
        program.own_name = made.contains_key(&program_name()).then(|| {
            let path = folder.join(program_name()).display().to_string();
            (path, format!("./{}", files::stem(&staged.source.main)))
        });
        if self.protection.refuses_moves() && habits::may_move_files(&staged.source.all_text()) {
            program.doubt = Some(
                "The program may move a file to another folder, which the sandbox refuses before Linux 5.19."
                    .into(),
            );
        }
        program.compiler_warnings = product.warnings;
        program.folder = Some(scratch);
        Ok(program)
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
        let mut env: Vec<_> = python::SETTINGS.map(|(name, value)| (name, value.into())).into();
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
            doubt: None,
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
            (Some(Tool::for_language(kind)?.sibling("java")?), java::arguments(staged, folder))
        }
        _ => (None, vec![folder.join(program_name()).into()]),
    })
}
