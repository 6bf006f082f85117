//! Finds compilers and interpreters, and says where each is installed.

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::env::{self};
use std::ffi::OsString;
use std::fs::{self};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};

use miette::Diagnostic;

use crate::common::error::Result;
use crate::common::files;
use crate::model::language::Kind;
use crate::model::observation::End;
use crate::system::executable::is_script;
use crate::system::process::{IS_IN_A_PAGE, Job};
use crate::system::{cache, disk};

#[derive(Clone, Debug)]
pub struct Tool {
    pub path: PathBuf,
    /// Changes whenever the tool does.
    pub identity: String,
    /// The major and minor version, if it is Python.
    pub python: Option<(u32, u32)>,
    /// The folders that hold its `bin`, `lib` and so on.
    prefixes: Vec<PathBuf>,
}

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("`{name}` is not installed, or does not start")]
#[diagnostic(help("{cure}"))]
pub struct NotInstalled {
    pub name: String,
    cure: &'static str,
}

/// The programs that will do for a language, best first, and how to get one.
pub fn requirement(kind: Kind) -> (&'static [&'static str], &'static str) {
    let per_system = |linux, macos, windows| match env::consts::OS {
        "windows" => windows,
        "macos" => macos,
        _ => linux,
    };
    let native = |apt| {
        per_system(
            apt,
            "run `xcode-select --install`",
            "install MinGW-w64 (from MSYS2, say) and put its bin folder on the PATH",
        )
    };
    match kind {
        Kind::C => (&["gcc", "cc", "clang"], native("install gcc, as with `sudo apt install gcc`")),
        Kind::Cpp => {
            (&["g++", "c++", "clang++"], native("install g++, as with `sudo apt install g++`"))
        }
        Kind::Python if cfg!(windows) => {
            (&["py", "python", "python3"], "install Python 3 from python.org")
        }
        Kind::Python => {
            (&["python3", "python"], "install Python 3, from python.org or your package manager")
        }
        Kind::Java => (
            &["javac"],
            per_system(
                "install a JDK, as with `sudo apt install default-jdk`",
                "install a JDK",
                "install a JDK and put its bin folder on the PATH",
            ),
        ),
        Kind::Rust => (&["rustc"], "install Rust with rustup"),
        Kind::Added => (&[], "install it, or put its folder on the PATH"),
    }
}

impl Tool {
    pub fn for_language(kind: Kind) -> Result<Self> {
        let (names, cure) = requirement(kind);
        Self::first_of(names, cure)
    }

    /// A program that a command names: by its path, or on the PATH.
    pub fn named(name: &str) -> Result<Self> {
        Self::first_of(&[name], requirement(Kind::Added).1)
    }

    fn first_of(names: &[&str], cure: &'static str) -> Result<Self> {
        static FOUND: Mutex<BTreeMap<String, Tool>> = Mutex::new(BTreeMap::new());
        let mut found = FOUND.lock().expect("no search panicked");
        if let Some(tool) = found.get(&names.join(" ")) {
            return Ok(tool.clone());
        }
        let tool = names
            .iter()
            .find_map(|name| Self::behind(locate(name)?))
            .ok_or_else(|| NotInstalled { name: names[0].into(), cure })?;
        found.insert(names.join(" "), tool.clone());
        Ok(tool)
    }

    /// Looks through a launcher or a version manager's shim, which is slow to start and
    /// needs the user's own files, to the real program.
    fn behind(path: PathBuf) -> Option<Self> {
        let name = files::name_of(&path);
        let name = name.strip_suffix(EXE_SUFFIX).unwrap_or(&name);
        if name == "py"
            || name.trim_end_matches(|c: char| c == '.' || c.is_ascii_digit()) == "python"
        {
            let places = python_places(&path)?;
            let mut tool = Self::at(places.first()?.into());
            let (major, minor) = places.get(1)?.split_once(' ')?;
            tool.python = major.parse().ok().zip(minor.parse().ok());
            tool.prefixes.extend(places[2..].iter().map(PathBuf::from));
            Some(tool)
        } else if name == "rustc" {
            let sysroot = PathBuf::from(ask(&path, &["--print", "sysroot"])?.trim());
            let real = sysroot.join(format!("bin/rustc{EXE_SUFFIX}"));
            Some(Self::at(if real.exists() { real } else { path }))
        } else if matches!(name, "java" | "javac") && is_script(&path) {
            let settings = ask(&locate("java")?, &["-XshowSettings:properties", "-version"])?;
            let home =
                settings.lines().find_map(|line| line.trim().strip_prefix("java.home = "))?;
            let real = Path::new(home).join("bin").join(name);
            Some(Self::at(if real.exists() { real } else { path }))
        } else {
            Some(Self::at(path))
        }
    }

    fn at(path: PathBuf) -> Self {
        let real = dunce::canonicalize(&path).unwrap_or_else(|_| path.clone());
        let prefix_of = |program: &Path| {
            let folder =
                program.parent().filter(|it| it.ends_with("bin") || it.ends_with("shims"))?;
            // What else is in a home folder is its owner's, not a language's.
            folder
                .parent()
                .filter(|prefix| Some(*prefix) != env::home_dir().as_deref())
                .map(Path::to_owned)
        };
        let prefixes = [&path, &real].into_iter().filter_map(|it| prefix_of(it)).collect();
        let identity = format!("{} {} {}", path.display(), real.display(), disk::stamp(&real));
        Self { path, identity, python: None, prefixes }
    }

    /// A wrapper script can stay the same while the compiler behind it changes.
    pub fn with_version(mut self) -> Self {
        if is_script(&self.path) || cfg!(target_os = "macos") {
            self.identity += &ask(&self.path, &["--version"]).unwrap_or_default();
        }
        self
    }

    /// The program of that name that was installed with this one.
    pub fn sibling(&self, name: &str) -> Result<Self> {
        let real = dunce::canonicalize(&self.path).unwrap_or_default();
        let beside = real.with_file_name(format!("{name}{EXE_SUFFIX}"));
        if beside.exists() { Ok(Self::at(beside)) } else { Self::named(name) }
    }

    pub fn is_shell(&self) -> bool {
        let shells = ["sh", "dash", "bash", "zsh", "ksh", "busybox"];
        shells.contains(&&*files::name_of(&self.path)) || is_script(&self.path)
    }

    /// Where a compiler that is not the system's keeps the libraries that its programs need.
    pub fn own_libraries(&self) -> impl Iterator<Item = PathBuf> {
        let own = self
            .prefixes
            .iter()
            .filter(|prefix| !["/", "/usr"].map(Path::new).contains(&prefix.as_path()));
        let folders = own.flat_map(|prefix| ["lib64", "lib"].map(|name| prefix.join(name)));
        folders.filter(|folder| {
            ["libstdc++.so.6", "libc++.so.1"].iter().any(|it| folder.join(it).exists())
        })
    }

    /// What it has to read in order to run.
    pub fn installation(&self) -> Vec<PathBuf> {
        let parts = self.prefixes.iter().flat_map(|prefix| parts_of(prefix));
        parts.chain([self.path.clone()]).collect()
    }
}

/// The parts of an installation, and not whatever else is kept beside them.
fn parts_of(prefix: &Path) -> Vec<PathBuf> {
    let parts =
        ["bin", "lib", "lib32", "lib64", "libexec", "include", "conf", "release", "pyvenv.cfg"];
    entries_of(prefix, |name| parts.contains(&name) || name.contains("-linux-"))
}

fn entries_of(folder: &Path, wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let entries = entries.filter(|entry| wanted(&entry.file_name().to_string_lossy()));
    entries.map(|entry| entry.path()).collect()
}

/// The system's own programs and libraries, and the settings of its languages.
pub fn system_installation() -> &'static [PathBuf] {
    static PARTS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let settings = ["java", "python", "perl", "ld.so.conf", "clang"];
        let mut parts =
            entries_of(Path::new("/etc"), |name| settings.iter().any(|it| name.starts_with(it)));
        parts.extend(
            ["/", "/usr", "/usr/local"].iter().flat_map(|prefix| parts_of(Path::new(prefix))),
        );
        let whole = [
            "/usr/share",
            "/etc/ssl/openssl.cnf",
            "/nix/store",
            "/home/linuxbrew/.linuxbrew/Cellar",
        ];
        parts.extend(whole.map(PathBuf::from));
        let user_libraries = python_user_base().map(|base| base.join("lib")).unwrap_or_default();
        parts.extend(entries_of(&user_libraries, |name| name.starts_with("python")));
        parts
    });
    &PARTS
}

/// Where `pip install --user` puts packages on Linux.
pub fn python_user_base() -> Option<PathBuf> {
    env::var_os("PYTHONUSERBASE")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".local")))
}

pub fn locate(name: &str) -> Option<PathBuf> {
    let folders: Vec<PathBuf> = if name.contains(std::path::is_separator) {
        vec![PathBuf::new()]
    } else if IS_IN_A_PAGE {
        vec!["/bin".into()]
    } else {
        env::split_paths(&env::var_os("PATH")?).collect()
    };
    let spellings = [format!("{name}{EXE_SUFFIX}"), name.to_owned()];
    let mut places = folders.iter().flat_map(|folder| spellings.iter().map(|it| folder.join(it)));
    std::path::absolute(places.find(|path| crate::system::process::is_executable(path))?).ok()
}

/// What a tool prints, on either stream, when it succeeds.
pub fn ask(program: &Path, arguments: &[&str]) -> Option<String> {
    let arguments = arguments.iter().map(OsString::from);
    let argv: Vec<OsString> = std::iter::once(program.into()).chain(arguments).collect();
    let run = Job::tool(&argv, &env::current_dir().ok()?).run().ok()?;
    let said = if run.stdout.is_empty() { run.stderr } else { run.stdout };
    (run.end == End::Exited(0)).then(|| crate::common::text::from_printed(&said))
}

/// The real interpreter, its version, then its prefixes. The answer is kept for as long as nothing
/// that a version manager looks at has changed.
fn python_places(launcher: &Path) -> Option<Vec<String>> {
    let manager = launcher.parent().filter(|it| it.ends_with("shims")).and_then(Path::parent);
    let prefixes = ["PATH", "PYENV_", "ASDF_", "MISE_", "PY_PYTHON", "PYTHONHOME"];
    let variables =
        env::vars_os().map(|(name, value)| format!("{}={}", name.display(), value.display()));
    let variables = variables.filter(|it| prefixes.iter().any(|prefix| it.starts_with(prefix)));
    let mut choosers = vec![launcher.to_owned()];
    if let Some(manager) = manager {
        choosers.extend(["version", "versions", "installs"].map(|name| manager.join(name)));
        for folder in env::current_dir().ok()?.ancestors().chain(env::home_dir().as_deref()) {
            let names = [
                ".python-version",
                ".tool-versions",
                "mise.toml",
                ".mise.toml",
                ".config/mise/config.toml",
            ];
            choosers
                .extend(names.map(|name| folder.join(name)).into_iter().filter(|it| it.exists()));
        }
    }
    let stamps = choosers.iter().map(|path| format!("{} {}", path.display(), disk::stamp(path)));
    let key = cache::key("python").with_all(variables).with_all(stamps).hex();
    // What any other wrapper script depends on cannot be known.
    let predictable = manager.is_some() || !is_script(launcher);
    let known = cache::get::<Vec<String>>(&key)
        .filter(|places| predictable && Path::new(&places[0]).exists());
    known.or_else(|| {
        let question = "import sys; print(sys.executable, '%d %d' % sys.version_info[:2], sys.prefix, sys.base_prefix, sep='\\n')";
        let answer = ask(launcher, &["-I", "-X", "utf8", "-c", question])?;
        let places: Vec<String> = answer.lines().map(Into::into).collect();
        Path::new(places.first()?).exists().then(|| cache::put(&key, &places))?;
        Some(places)
    })
}
