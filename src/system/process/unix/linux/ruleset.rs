//! The files that a sandboxed program may touch. See landlock(7).

use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::{io, ptr};

use landlock::{
    ABI, Access, AccessFs, BitFlags, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope,
    path_beneath_rules,
};

use super::checked;

/// Rights of later versions are used where the kernel has them. The filter covers the rest.
const KNOWN: ABI = ABI::V6;

/// What any program needs of the system beside its libraries.
const SYSTEM_FILES: [&str; 19] = [
    "/etc/apache2/mime.types",
    "/etc/httpd/conf/mime.types",
    "/etc/httpd/mime.types",
    "/etc/mime.types",
    "/usr/local/etc/mime.types",
    "/etc/locale.alias",
    "/etc/os-release",
    "/etc/protocols",
    "/etc/services",
    "/etc/terminfo",
    "/etc/timezone",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
];

/// The kernel's Landlock version, or why there is none.
pub fn version() -> io::Result<i64> {
    const ASK_VERSION: u32 = 1;
    let no_attributes = ptr::null::<u8>();
    // SAFETY: with this flag the kernel reads nothing.
    checked(unsafe {
        libc::syscall(libc::SYS_landlock_create_ruleset, no_attributes, 0_usize, ASK_VERSION)
    })
}

fn scratch_rights(abi: ABI) -> BitFlags<AccessFs> {
    AccessFs::from_all(abi) & !(AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::MakeSock)
}

pub fn allowing(readable: &[PathBuf], writable: Option<&Path>) -> io::Result<OwnedFd> {
    let build = || {
        let read = AccessFs::from_read(KNOWN);
        let writable = writable.into_iter().chain([Path::new("/dev/null")]);
        Ruleset::default()
            .handle_access(AccessFs::from_all(KNOWN))?
            .scope(Scope::from_all(KNOWN))?
            .create()?
            .add_rules(path_beneath_rules(SYSTEM_FILES, read))?
            .add_rules(path_beneath_rules(readable, read))?
            .add_rules(path_beneath_rules(writable, scratch_rights(KNOWN)))
    };
    let ruleset: Option<OwnedFd> = build().map_err(io::Error::other)?.into();
    ruleset.ok_or_else(|| io::Error::other("Landlock is not enforced"))
}

/// Called in the child, since the private `/tmp` exists only there.
pub fn allow_private_tmp(ruleset: &OwnedFd) -> io::Result<()> {
    #[repr(C, packed)]
    struct PathBeneath(u64, i32);
    const PATH_BENEATH: u32 = 1;
    let ruleset = ruleset.as_raw_fd();
    let rights = scratch_rights(ABI::from(version()?.min(KNOWN as i64) as i32)).bits();
    // SAFETY: the struct has the layout of `landlock_path_beneath_attr`, and the
    // descriptor that is closed is the one opened here.
    unsafe {
        let tmp = checked(libc::open(c"/tmp".as_ptr(), libc::O_PATH | libc::O_CLOEXEC))? as i32;
        let rule = PathBeneath(rights, tmp);
        let added = checked(libc::syscall(
            libc::SYS_landlock_add_rule,
            ruleset,
            PATH_BENEATH,
            &raw const rule,
            0,
        ));
        libc::close(tmp);
        added.map(drop)
    }
}
