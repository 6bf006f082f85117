//! Which C or C++ compiler this is, and the flags that make it agree with the others.

use serde::{Deserialize, Serialize};

use super::build_dir::BuildDir;
use super::toolchain_key;
use crate::common::error::Result;
use crate::common::files::Files;
use crate::model::language::Kind;
use crate::run::toolchain::Tool;
use crate::system::cache;
use crate::system::process::Protection;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Compiler {
    is_clang: bool,
    version: u32,
}

impl Compiler {
    /// By its own macros, since `g++` may be a name for clang.
    pub fn identify(tool: &Tool) -> Result<Self> {
        let key = toolchain_key("compiler", tool, &[]).hex();
        if let Some(known) = cache::get(&key) {
            return Ok(known);
        }
        let empty = Files::from([("empty.c".into(), Vec::new())]);
        let folder = BuildDir::new(&Protection::None, tool, 0, &empty, Vec::new())?;
        // One that cannot even do this is found out, and named, by the first real build.
        let Ok(macros) = folder.run(&["-dM", "-E", "empty.c"])? else { return Ok(Self::default()) };
        let value = |name: &str| {
            macros.lines().find_map(|line| line.strip_prefix(name)?.trim().parse().ok())
        };
        let clang = value("#define __clang_major__ ");
        let found = Self {
            is_clang: clang.is_some(),
            version: clang.or(value("#define __GNUC__ ")).unwrap_or(0),
        };
        cache::put(&key, &found);
        Ok(found)
    }

    /// The assignment's own flags come later, and win.
    pub fn usual_flags(self, kind: Kind) -> Vec<String> {
        let standard = if kind == Kind::C { "-std=gnu17" } else { "-std=gnu++17" };
        // On Arm, `char` is unsigned and `a * b + c` is rounded once.
        let mut flags = vec![standard, "-pipe", "-fsigned-char", "-ffp-contract=off"];
        // Otherwise a function that ends without its `return` crashes, even if nobody uses its value.
        match (kind, self.is_clang) {
            (Kind::Cpp, true) => flags.push("-fno-strict-return"),
            (Kind::Cpp, false) if self.version >= 13 => flags.push("-fno-unreachable-traps"),
            _ => {}
        }
        flags.into_iter().map(Into::into).collect()
    }

    /// GCC otherwise follows the links in each header's path, only to shorten its messages.
    pub fn quicker_includes(self) -> Option<&'static str> {
        (!self.is_clang && self.version >= 5).then_some("-fno-canonical-system-headers")
    }

    pub fn error_limit(self) -> &'static str {
        if self.is_clang { "-ferror-limit=10" } else { "-fmax-errors=10" }
    }

    pub fn newest_standard(self, kind: Kind) -> &'static str {
        match (kind, self.version >= if self.is_clang { 13 } else { 11 }) {
            (Kind::C, _) => "-std=gnu2x",
            (_, true) => "-std=gnu++2b",
            (_, false) => "-std=gnu++2a",
        }
    }
}
