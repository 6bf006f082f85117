//! The files that a sandboxed program may touch. See landlock(7).

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{env, io, ptr};

use landlock::{ABI, Access, AccessFs, BitFlags, Ruleset, RulesetAttr, Scope};

use super::checked;

/// Rights of later versions are used where the kernel has them. The filter covers the rest.
const KNOWN: ABI = ABI::V6;

const MOST_KEPT_OPEN: usize = 64;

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
    /// What every run may read is opened once. Opening it all costs as much as a small program.
    static OPENED: Mutex<BTreeMap<OsString, Option<Arc<Opened>>>> = Mutex::new(BTreeMap::new());
    let empty = Ruleset::default().handle_access(AccessFs::from_all(KNOWN));
    let empty = empty.and_then(|it| it.scope(Scope::from_all(KNOWN))?.create());
    let ruleset: Option<OwnedFd> = empty.map_err(io::Error::other)?.into();
    let ruleset = ruleset.ok_or_else(|| io::Error::other("Landlock is not enforced"))?;
    let (abi, temporary) = (abi()?, env::temp_dir());
    let allow = |path: &Path, rights: BitFlags<AccessFs>| {
        let mut opened = OPENED.lock().unwrap_or_else(PoisonError::into_inner);
        let found = opened.get(path.as_os_str()).cloned().unwrap_or_else(|| {
            let found = Opened::at(path).map(Arc::new);
            let system = ["/bin", "/dev", "/etc", "/lib", "/proc", "/sys", "/usr"];
            let is_lasting = system.iter().any(|it| path.starts_with(it))
                && !path.starts_with(&temporary)
                && rights == AccessFs::from_read(abi);
            if is_lasting && opened.len() < MOST_KEPT_OPEN {
                opened.insert(path.into(), found.clone());
            }
            found
        });
        drop(opened);
        found.map_or(Ok(()), |it| {
            let rights = if it.is_folder { rights } else { rights & AccessFs::from_file(abi) };
            add_rule(&ruleset, it.file.as_raw_fd(), rights)
        })
    };
    let mut read = SYSTEM_FILES.iter().map(Path::new).chain(readable.iter().map(|it| &**it));
    read.try_for_each(|it| allow(it, AccessFs::from_read(abi)))?;
    writable
        .into_iter()
        .chain([Path::new("/dev/null")])
        .try_for_each(|it| allow(it, scratch_rights(abi)))?;
    Ok(ruleset)
}

struct Opened {
    file: File,
    is_folder: bool,
}

impl Opened {
    /// What is not there needs no rule.
    fn at(path: &Path) -> Option<Self> {
        let file = File::options().read(true).custom_flags(libc::O_PATH).open(path).ok()?;
        Some(Self { is_folder: file.metadata().ok()?.is_dir(), file })
    }
}

fn abi() -> io::Result<ABI> {
    Ok(ABI::from(version()?.min(KNOWN as i64) as i32))
}

fn add_rule(ruleset: &OwnedFd, beneath: RawFd, rights: BitFlags<AccessFs>) -> io::Result<()> {
    #[repr(C, packed)]
    struct PathBeneath(u64, i32);
    const PATH_BENEATH: u32 = 1;
    let (ruleset, rule) = (ruleset.as_raw_fd(), PathBeneath(rights.bits(), beneath));
    // SAFETY: the struct has the layout of `landlock_path_beneath_attr`, and is live for the call.
    checked(unsafe {
        libc::syscall(libc::SYS_landlock_add_rule, ruleset, PATH_BENEATH, &raw const rule, 0)
    })
    .map(drop)
}
