//! How a Python program is started, and the modules of ours that run before it.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::launch::PATH_SEPARATOR;
use super::stage::Staged;
use super::{Builder, toolchain_key};
use crate::common::error::Result;
use crate::common::files;
use crate::run::Program;
use crate::run::toolchain::{self, Tool};
use crate::system::process::{self, IS_IN_A_PAGE, Protection};
use crate::system::{cache, disk};

/// Unbuffered, so that output before a hang counts; a fixed hash seed, so that sets keep
/// their order from run to run; UTF-8, whatever the system's code page.
pub const SETTINGS: [(&str, &str); 5] = [
    ("PYTHONUNBUFFERED", "1"),
    ("PYTHONHASHSEED", "0"),
    ("PYTHONUTF8", "1"),
    ("PYTHONIOENCODING", "utf-8"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
];

pub const EXTRAS: &str = ".difftester";
pub const MODULES: [(&str, &str); 3] = [
    ("sitecustomize.py", include_str!("inside/sitecustomize.py")),
    ("difftester_seed.py", include_str!("inside/difftester_seed.py")),
    ("difftester_call.py", include_str!("inside/difftester_call.py")),
];

const SYNTAX_CHECK: &str = "\
import os, sys
try:
    compile(open(sys.argv[1], 'rb').read(), os.path.basename(sys.argv[1]), 'exec')
except (SyntaxError, ValueError) as error:
    import traceback
    print(''.join(traceback.format_exception_only(type(error), error)), end='')
    sys.exit(1)
";

/// Prints the tag in a `.pyc` file's name, and then the file. Its header, by PEP 552, says that it
/// need not be checked against its source.
const COMPILE: &str = "\
import base64, importlib.util, marshal, sys
code = marshal.dumps(compile(sys.argv[2], sys.argv[1], 'exec'))
header = importlib.util.MAGIC_NUMBER + (1).to_bytes(12, 'little')
print(sys.implementation.cache_tag, base64.b64encode(header + code).decode())
";

pub fn may_fork(staged: &Staged) -> bool {
    let config = &staged.language.config;
    config.run.is_empty() && config.flags.is_empty() && process::takes_shortcuts()
}

impl Builder {
    /// The program is in `folder`, and our modules go into `ours`.
    pub(super) fn prepare_python(
        &self,
        program: &mut Program,
        python: Option<&Tool>,
        staged: &Staged,
        folder: &Path,
        ours: &Path,
    ) -> Result<()> {
        if staged.language.config.run.is_empty() {
            let check = ["-I", "-X", "utf8", "-c", SYNTAX_CHECK].map(OsString::from);
            let main = folder.join(&staged.main).into();
            program.syntax_check = Some([&program.argv[..1], &check, &[main]].concat());
        }
        let is_needed = [true, staged.purpose.is_seeded, staged.purpose.has_calls()];
        for ((name, text), _) in MODULES.iter().zip(is_needed).filter(|it| it.1) {
            disk::write_tree(ours, [(&format!("{EXTRAS}/{name}"), text)])?;
        }
        if let Some((name, bytes)) = python.and_then(|it| compiled(it, MODULES[0])) {
            disk::write_tree(ours, [(&format!("{EXTRAS}/__pycache__/{name}"), &bytes)])?;
        }
        let mut path: Vec<OsString> = vec![ours.join(EXTRAS).into()];
        path.extend(
            env::var_os("PYTHONPATH").filter(|_| matches!(self.protection, Protection::None)),
        );
        // An IDE lets a file in a subfolder import from its project's folder.
        path.extend(staged.main.contains('/').then(|| folder.into()));
        program.env.push(("PYTHONPATH", path.join(PATH_SEPARATOR.as_ref())));
        Ok(())
    }
}

/// The name and bytes of a module's `.pyc`. Compiling it in each run would add a sixth to a short one.
fn compiled(python: &Tool, (name, text): (&str, &str)) -> Option<(String, Vec<u8>)> {
    python.python.filter(|_| !IS_IN_A_PAGE)?;
    let key = toolchain_key("bytecode", python, &[]).with(text).hex();
    cache::get(&key).or_else(|| {
        let answer = toolchain::ask(&python.path, &["-I", "-S", "-c", COMPILE, name, text])?;
        let (tag, bytes) = answer.trim().split_once(' ')?;
        let made =
            (format!("{}.{tag}.pyc", files::stem(name)), BASE64_STANDARD.decode(bytes).ok()?);
        cache::put(&key, &made);
        Some(made)
    })
}
