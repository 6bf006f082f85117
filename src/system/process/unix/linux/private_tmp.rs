//! A `/tmp` of the run's own: in memory, of a fixed size, and seen by no other program.

use std::collections::BTreeSet;
use std::ffi::{CStr, CString, OsStr};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;
use std::{fs, io, mem, ptr};

use libc::c_int;

use super::checked;
use super::spawn::{c_string, in_child, wait_for};
use crate::common::files;
use crate::system::process::FreshFolder;

pub const NAMESPACES: [c_int; 2] = [libc::CLONE_NEWUSER, libc::CLONE_NEWNS];

pub struct PrivateTmp {
    /// In the order of `NAMESPACES`. A process enters by joining them.
    pub namespaces: [OwnedFd; 2],
    root: OwnedFd,
    /// The time of change that all in it was given. It is in the past, and the filter lets no
    /// program set one, so any change shows.
    made_at: i64,
    outline: Vec<(CString, u32)>,
}

/// What is to be in one.
pub struct Contents<'a> {
    mount_options: CString,
    /// Parents come before their children.
    folders: Vec<CString>,
    /// Each with its mode.
    files: Vec<(CString, &'a [u8], u32)>,
    /// What the program may read in the real `/tmp`: relative to it, and in full.
    windows: Vec<(CString, CString)>,
    /// Where each leads, and where it is.
    links: Vec<(CString, CString)>,
}

impl PrivateTmp {
    pub fn new(contents: &Contents) -> io::Result<Self> {
        // SAFETY: neither takes a pointer or can fail.
        let [uid_map, gid_map] =
            unsafe { [libc::geteuid(), libc::getegid()] }.map(|id| format!("{id} {id} 1"));
        let made_at = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as i64 - 1;
        let mut made = [None; 3];
        let mut steps = || {
            write_file(c"/proc/self/setgroups", b"deny", 0)?;
            write_file(c"/proc/self/uid_map", uid_map.as_bytes(), 0)?;
            write_file(c"/proc/self/gid_map", gid_map.as_bytes(), 0)?;
            contents.mount(made_at)?;
            made[0] = Some(open(c"/proc/self/ns/user", libc::O_RDONLY)?);
            made[1] = Some(open(c"/proc/self/ns/mnt", libc::O_RDONLY)?);
            made[2] = Some(open(c"/tmp", libc::O_PATH)?);
            Ok(())
        };
        let flags = libc::CLONE_FILES | NAMESPACES[0] | NAMESPACES[1];
        // SAFETY: the steps only make system calls, on strings that are already made.
        let helper = unsafe { in_child(flags, &mut steps) };
        // SAFETY: the child made these descriptors in our table, and nothing else owns them.
        let made = made.map(|it| it.map(|fd| unsafe { OwnedFd::from_raw_fd(fd) }));
        wait_for(helper?);
        let [Some(user), Some(mounts), Some(root)] = made else {
            return Err(io::ErrorKind::NotFound.into());
        };
        Ok(Self { namespaces: [user, mounts], root, made_at, outline: contents.outline() })
    }

    /// Our own path to what a program in it calls `path`, which starts with `/tmp`.
    pub fn seen_from_here(&self, path: impl AsRef<Path>) -> PathBuf {
        let relative = path.as_ref().strip_prefix("/tmp").unwrap_or(path.as_ref());
        Path::new(&format!("/proc/self/fd/{}/.", self.root.as_raw_fd())).join(relative)
    }

    /// Whether it is just as a new one with `contents` would be. A folder is looked at before
    /// what is in it, so nothing that a program put there is opened.
    pub fn has(&self, contents: &Contents) -> bool {
        let here = |path: &CStr| self.seen_from_here(OsStr::from_bytes(path.to_bytes()));
        let is_a_window = |path: &CStr| contents.windows.iter().any(|it| *it.1 == *path);
        let is_unchanged = |path: &CStr| self.time_of_change(path) == Some((self.made_at, 0));
        let mut files = contents.files.iter().filter(|it| !is_a_window(&it.0));
        self.outline == contents.outline()
            && contents.paths().filter(|it| !is_a_window(it)).all(is_unchanged)
            // Writing through `mmap` need not change a file's time.
            && files.all(|(path, bytes, _)| fs::read(here(path)).is_ok_and(|it| it == *bytes))
    }

    /// In seconds and nanoseconds. Going through `/proc` for each path would cost several times as much.
    fn time_of_change(&self, path: &CStr) -> Option<(i64, i64)> {
        let relative =
            CString::new([b".", path.to_bytes().strip_prefix(b"/tmp")?].concat()).ok()?;
        let (root, flags) = (self.root.as_raw_fd(), libc::AT_SYMLINK_NOFOLLOW);
        // SAFETY: `stat` is plain integers, for which zero is valid. The pointers are to live locals.
        unsafe {
            let mut found: libc::stat = mem::zeroed();
            checked(libc::fstatat(root, relative.as_ptr(), &mut found, flags)).ok()?;
            Some((found.st_mtime, found.st_mtime_nsec))
        }
    }
}

impl<'a> Contents<'a> {
    pub fn new(
        readable: &[PathBuf],
        real_links: &[PathBuf],
        given: &'a FreshFolder,
        size: u64,
    ) -> io::Result<Self> {
        let work = Path::new(crate::system::process::PRIVATE_FOLDER);
        let (mut files, mut windows) = (Vec::new(), Vec::new());
        let parents = given.files.keys().map(|name| files::folder_of(name)).chain([given.start_in]);
        let mut folders: BTreeSet<PathBuf> =
            parents.flat_map(|it| Path::new(it).ancestors()).map(|it| work.join(it)).collect();
        for (name, &bytes) in &given.files {
            let mode = if given.read_only == Some(name) { 0o444 } else { 0o644 };
            files.push((c_string(work.join(name))?, bytes, mode));
        }
        for path in readable {
            let Ok(relative) = path.strip_prefix("/tmp") else {
                continue;
            };
            let is_file = !path.is_dir();
            folders.extend(
                path.ancestors().take(relative.iter().count()).skip(is_file.into()).map(Into::into),
            );
            if is_file {
                files.push((c_string(path)?, &[], 0o644));
            }
            windows.push((c_string(relative)?, c_string(path)?));
        }
        let mut links = Vec::new();
        for link in real_links.iter().filter(|link| link.starts_with("/tmp")) {
            folders.extend(
                link.ancestors().skip(1).take_while(|&it| it != Path::new("/tmp")).map(Into::into),
            );
            links.push((c_string(link.read_link()?)?, c_string(link)?));
        }
        Ok(Self {
            mount_options: c_string(format!(
                "size={size},nr_inodes={}",
                4096 + 2 * given.files.len()
            ))?,
            folders: folders.into_iter().map(c_string).collect::<Result<_, _>>()?,
            files,
            windows,
            links,
        })
    }

    fn paths(&self) -> impl Iterator<Item = &CStr> {
        let named = self.folders.iter().chain(self.files.iter().map(|it| &it.0));
        [c"/tmp"].into_iter().chain(named.map(CString::as_c_str))
    }

    /// All that can differ between two runs of one program, but for the files' bytes.
    fn outline(&self) -> Vec<(CString, u32)> {
        let others = self.folders.iter().chain([&self.mount_options]).map(|it| (it.clone(), 0));
        others.chain(self.files.iter().map(|(path, _, mode)| (path.clone(), *mode))).collect()
    }

    /// Called in a child that has new namespaces.
    fn mount(&self, made_at: i64) -> io::Result<()> {
        /// `struct mount_attr`, with MOUNT_ATTR_RDONLY to be set.
        const READ_ONLY: [u64; 4] = [1, 0, 0, 0];
        let times = [libc::timespec { tv_sec: made_at as _, tv_nsec: 0 }; 2];
        let (tmp, tmpfs) = (c"/tmp".as_ptr(), c"tmpfs".as_ptr());
        // SAFETY: every pointer is null where that is allowed, or to a live string or array.
        unsafe {
            // Standing in the real /tmp keeps it within reach once it is covered.
            checked(libc::chdir(tmp))?;
            let flags = libc::MS_NOSUID | libc::MS_NODEV | libc::MS_NOATIME;
            checked(libc::mount(tmpfs, tmp, tmpfs, flags, self.mount_options.as_ptr().cast()))?;
            for folder in &self.folders {
                checked(libc::mkdir(folder.as_ptr(), 0o755))?;
            }
            for (path, bytes, mode) in &self.files {
                write_file(path, bytes, *mode)?;
            }
            for (target, link) in &self.links {
                checked(libc::symlink(target.as_ptr(), link.as_ptr()))?;
            }
            for path in self.paths() {
                checked(libc::utimensat(libc::AT_FDCWD, path.as_ptr(), times.as_ptr(), 0))?;
            }
            for (real, window) in &self.windows {
                let (real, window) = (real.as_ptr(), window.as_ptr());
                checked(libc::mount(real, window, ptr::null(), libc::MS_BIND, ptr::null()))?;
                let (change, size) = (READ_ONLY.as_ptr(), size_of_val(&READ_ONLY));
                checked(libc::syscall(
                    libc::SYS_mount_setattr,
                    libc::AT_FDCWD,
                    window,
                    0,
                    change,
                    size,
                ))?;
            }
        }
        Ok(())
    }
}

fn open(path: &CStr, flags: c_int) -> io::Result<RawFd> {
    // SAFETY: the pointer is to a live string.
    Ok(checked(unsafe { libc::open(path.as_ptr(), flags | libc::O_CLOEXEC) })? as RawFd)
}

fn write_file(path: &CStr, bytes: &[u8], mode: u32) -> io::Result<()> {
    let flags = libc::O_WRONLY | libc::O_CREAT | libc::O_CLOEXEC;
    // SAFETY: the pointers are to live data, and the descriptor closed is the one opened.
    let written = unsafe {
        let file = checked(libc::open(path.as_ptr(), flags, mode))? as c_int;
        let written =
            checked(libc::write(file, bytes.as_ptr().cast(), bytes.len()) as libc::c_long);
        libc::close(file);
        written?
    };
    if written as usize == bytes.len() {
        Ok(())
    } else {
        Err(io::Error::from_raw_os_error(libc::ENOSPC))
    }
}
