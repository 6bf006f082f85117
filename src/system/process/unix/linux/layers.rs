//! Finds out, by trying each, which means of containment this kernel gives us.

use std::io;
use std::path::PathBuf;
use std::sync::LazyLock;

use super::private_tmp::{Contents, PrivateTmp};
use super::spawn::{in_child, wait_for};
use super::{confine, filter, ruleset};
use crate::common::files::MIB;
use crate::system::process::Layer;

pub fn sandbox_layers() -> &'static [Layer] {
    static LAYERS: LazyLock<[Layer; 3]> = LazyLock::new(|| {
        let layer = |name, required, tried: io::Result<()>, consequence| Layer {
            name,
            required,
            missing: tried
                .err()
                .map(|error| format!("{name} is not available ({error}): {consequence}")),
        };
        let filter = try_filter();
        // seccomp(2): EBUSY means that a filter above ours already has the one listener.
        let filter_cure = match filter.as_ref().map_err(io::Error::raw_os_error) {
            Err(Some(libc::EBUSY)) => {
                "another program above us holds the one listener. WSL2 does with mirrored networking: \
                choose NAT networking (networkingMode=NAT in .wslconfig), then run `wsl --shutdown`"
            }
            _ => "it needs Linux 5.5 on x86-64 or Arm64",
        };
        [
            layer(
                "Landlock",
                true,
                ruleset::version().map(drop),
                "it comes with Linux 5.13, when `landlock` is in the kernel's lsm= list",
            ),
            layer("seccomp notification", true, filter, filter_cure),
            layer(
                "a user namespace",
                false,
                try_private_tmp(),
                "so the disk limit is sampled, not exact, and a program cannot write to /tmp \
                 by that name. Allowing unprivileged user namespaces mends this",
            ),
        ]
    });
    &*LAYERS
}

pub fn landlock_version() -> Option<i64> {
    ruleset::version().ok()
}

fn try_filter() -> io::Result<()> {
    filter::ARCHITECTURE.ok_or(io::ErrorKind::Unsupported)?;
    let program = filter::watching();
    let first = confine::no_new_privileges();
    let mut steps = || first.make().and_then(|()| filter::install(&program).map(drop));
    // SAFETY: the steps are two system calls, on a program that is already assembled.
    unsafe { in_child(0, &mut steps) }.map(wait_for)
}

fn try_private_tmp() -> io::Result<()> {
    let no_files = crate::system::process::FreshFolder::default();
    let readable: Vec<PathBuf> =
        crate::system::process::scratch::root().into_iter().map(Into::into).collect();
    let private_tmp = PrivateTmp::new(&Contents::new(&readable, &[], &no_files, MIB)?)?;
    let joining = confine::joining(&private_tmp);
    // SAFETY: the steps are system calls that are already put together.
    unsafe { in_child(0, &mut || joining.iter().try_for_each(confine::Call::make)) }.map(wait_for)
}

/// Reads the file itself, because a static binary cannot load the system's name service.
pub fn unprivileged_user(name: &str) -> Result<(u32, u32), &'static str> {
    // SAFETY: takes no pointer and cannot fail.
    if unsafe { libc::geteuid() } != 0 {
        return Err("only root can do that");
    }
    let users = std::fs::read_to_string("/etc/passwd").unwrap_or_default();
    let ids = users.lines().find_map(|line| {
        let fields: Vec<&str> = line.split(':').collect();
        let id = |index: usize| fields.get(index)?.parse().ok();
        id(2).zip(id(3)).filter(|_| fields[0] == name)
    });
    ids.filter(|&(uid, _)| uid != 0).ok_or("/etc/passwd has no such unprivileged user")
}
