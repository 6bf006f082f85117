//! How far a program is trusted, and what it may see when it is not.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::{env, fs};

use super::{platform, scratch};
use crate::common::error::Result;
use crate::system::disk::IoContext;
use crate::system::process::ProcessError;

/// All that a contained program sees of our environment.
const KEPT_VARIABLES: [&str; 2] = ["PATH", "TZ"];

/// One of the kernel's means of containing a program.
pub struct Layer {
    pub name: &'static str,
    pub required: bool,
    /// When it is missing: what is lost without it, and how to get it.
    pub missing: Option<String>,
}

/// What the user chose for submissions.
#[derive(Clone, Debug)]
pub enum Protection {
    None,
    Sandbox { secrets: Vec<PathBuf> },
    User { uid: u32, gid: u32 },
}

/// That choice, worked out for one program.
#[derive(Debug)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub enum Guard {
    None,
    Sandbox {
        /// No other guard has the same.
        id: u64,
        readable: Vec<PathBuf>,
        /// Those beside a secret. A link grants nothing: it is judged by where it leads.
        links: Vec<PathBuf>,
        is_shell: bool,
    },
    User {
        uid: u32,
        gid: u32,
    },
}

impl Protection {
    /// `secrets` stay unreadable even inside a folder that a language needs.
    pub fn sandbox(mut secrets: Vec<PathBuf>) -> Result<Self> {
        let layers = platform::sandbox_layers().iter();
        let missing: Vec<&str> = layers
            .filter(|layer| layer.required)
            .filter_map(|layer| layer.missing.as_deref())
            .collect();
        if !missing.is_empty() {
            return Err(ProcessError::NoSandbox { missing }.into());
        }
        secrets.push(scratch::root()?.to_owned());
        // Any copy of difftester would print the built-in answers.
        secrets.extend(env::current_exe());
        let path = env::var_os("PATH").unwrap_or_default();
        secrets.extend(env::split_paths(&path).map(|folder| folder.join("difftester")));
        let secrets = secrets.iter().flat_map(dunce::canonicalize).collect();
        Ok(Self::Sandbox { secrets })
    }

    pub fn user(name: &str) -> Result<Self> {
        let (uid, gid) = platform::unprivileged_user(name)
            .map_err(|why| ProcessError::NoUser { name: name.into(), why })?;
        let root = scratch::root()?;
        platform::set_mode(root, 0o711).cannot("open up", root)?;
        Ok(Self::User { uid, gid })
    }

    /// What is weaker for want of an optional layer.
    pub fn weaknesses(&self) -> Vec<&'static str> {
        let Self::Sandbox { .. } = self else {
            return Vec::new();
        };
        let layers = platform::sandbox_layers().iter();
        layers.filter_map(|layer| layer.missing.as_deref()).collect()
    }

    /// The first version of Landlock lets no file be moved or linked into another folder.
    pub fn refuses_moves(&self) -> bool {
        matches!(self, Self::Sandbox { .. }) && platform::landlock_version() == Some(1)
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Sandbox { .. } => "sandbox",
            Self::User { .. } => "user",
        }
    }

    /// `needed` is what the program may read beside the system's libraries.
    pub fn guard(&self, needed: impl FnOnce() -> Vec<PathBuf>, is_shell: bool) -> Guard {
        match self {
            Self::None => Guard::None,
            &Self::User { uid, gid } => Guard::User { uid, gid },
            Self::Sandbox { secrets } => {
                let mut roots: Vec<PathBuf> =
                    needed().iter().flat_map(dunce::canonicalize).collect();
                roots.sort();
                roots.dedup_by(|later, kept| {
                    later.starts_with(kept) && !secrets.iter().any(|it| later.starts_with(it))
                });
                let (mut readable, mut links) = (Vec::new(), Vec::new());
                for root in roots {
                    carve(root, secrets, &mut readable, &mut links);
                }
                static MADE: AtomicU64 = AtomicU64::new(0);
                Guard::Sandbox { id: MADE.fetch_add(1, Relaxed), readable, links, is_shell }
            }
        }
    }
}

/// The kernel can only be told what is allowed, so a folder that holds a secret is
/// replaced by everything else in it.
fn carve(
    path: PathBuf,
    secrets: &[PathBuf],
    readable: &mut Vec<PathBuf>,
    links: &mut Vec<PathBuf>,
) {
    if secrets.contains(&path) {
        return;
    }
    if !secrets.iter().any(|secret| secret.starts_with(&path)) {
        return readable.push(path);
    }
    for entry in fs::read_dir(&path).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| !kind.is_symlink()) {
            carve(entry.path(), secrets, readable, links);
        } else {
            links.push(entry.path());
        }
    }
}

impl Guard {
    pub(super) fn has_private_folder(&self) -> bool {
        let all_there = || platform::sandbox_layers().iter().all(|it| it.missing.is_none());
        matches!(self, Self::Sandbox { .. }) && all_there()
    }

    pub(super) fn environment(&self, folder: &Path) -> BTreeMap<OsString, OsString> {
        let mut variables: BTreeMap<OsString, OsString> = BTreeMap::new();
        if let Self::None = self {
            variables.extend(env::vars_os());
            variables.retain(|name, _| !name.to_string_lossy().starts_with("LC_"));
        } else {
            let kept = KEPT_VARIABLES.iter();
            variables.extend(kept.filter_map(|name| Some((name.into(), env::var_os(name)?))));
            variables.insert("HOME".into(), folder.into());
            // Without these, asking for the user's name reads the list of all users.
            variables.extend(["USER", "LOGNAME"].map(|name| (name.into(), "student".into())));
        }
        // The same everywhere, so that `clear` and decimal marks cannot change a verdict.
        let locale = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };
        variables.insert("LANG".into(), locale.into());
        variables.insert("TERM".into(), "dumb".into());
        variables.insert("TMPDIR".into(), folder.into());
        variables.insert("PWD".into(), folder.into());
        variables
    }
}

#[cfg(not(target_os = "linux"))]
impl Layer {
    pub(super) fn needs_linux() -> Self {
        let system = env::consts::OS;
        Self {
            name: "Linux",
            required: true,
            missing: Some(format!("it needs Linux's Landlock and seccomp, and this is {system}")),
        }
    }
}
