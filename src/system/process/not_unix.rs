//! What neither Windows nor a browser has: modes, users, signals and a sandbox.

use std::io;
use std::path::Path;
use std::sync::LazyLock;

use super::Layer;
use super::scratch::FolderState;
use crate::model::observation::Crash;

pub const CAN_WATCH_READS: bool = false;

pub fn shell_reported_crash(_code: i32) -> Option<Crash> {
    None
}

/// A user's temporary folder is theirs alone already.
pub fn set_mode(_path: &Path, _mode: u32) -> io::Result<()> {
    Ok(())
}

pub fn make_executable(_path: &Path) -> io::Result<()> {
    Ok(())
}

pub fn sandbox_layers() -> &'static [Layer] {
    static LAYERS: LazyLock<[Layer; 1]> = LazyLock::new(|| [Layer::needs_linux()]);
    &*LAYERS
}

pub fn landlock_version() -> Option<i64> {
    None
}

pub fn unprivileged_user(_name: &str) -> Result<(u32, u32), &'static str> {
    Err("this is not Linux")
}

/// Unknown, so a folder is never used twice.
pub fn folder_state(_path: &Path) -> FolderState {
    None
}
