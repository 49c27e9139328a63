//! Reading and replacing a settings file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use crate::keys::KeySet;
use crate::{Settings, SettingsFile};

/// The largest settings file that is read. A fresh one is about 5 KiB.
pub const MAX_FILE_BYTES: u64 = 256 << 10;

/// The file's bytes; none if it does not exist.
pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        // Opening a pipe would wait for ever.
        Ok(metadata) if !metadata.is_file() => {
            return Err(io::Error::other("it is not a file; move it away"));
        }
        _ => {}
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(io::Error::other(format!(
            "it is larger than {} KiB; shorten it",
            MAX_FILE_BYTES >> 10
        )));
    }
    Ok(bytes)
}

/// Mends the file as it is now, and gives the `changed` keys their `values`. Writes only if that alters it.
pub(crate) fn update(
    path: &Path,
    defaults: &Settings,
    changed: KeySet,
    values: &Settings,
) -> io::Result<()> {
    // A link stays a link, as people keep their settings in a repository.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Two copies of the game take turns. Where the file system has no locks, saving still beats not saving.
    let folder = File::open(folder)?;
    let _ = folder.lock();

    let old = read(path)?;
    let file = SettingsFile::read(&old, defaults);
    let needs_copy = file.needs_copy;
    let new = file.with_changes(changed, values);
    if new == old {
        return Ok(());
    }
    let permissions = fs::metadata(path).ok().map(|metadata| metadata.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other("it is read-only"));
    }
    if needs_copy {
        let copy = free_copy_name(path);
        replace(&copy, &old, permissions.clone())?;
        log::warn!(
            "[vr] {} is being mended; it is kept as it was in {}",
            path.display(),
            copy.display()
        );
    }
    replace(path, &new, permissions)?;
    folder.sync_all()
}

fn free_copy_name(path: &Path) -> PathBuf {
    let mut copy = path.with_added_extension("bak");
    let mut count = 1;
    while copy.exists() {
        count += 1;
        copy = path.with_added_extension(format!("bak{count}"));
    }
    copy
}

/// The draft has a fixed name, so that a power cut leaves one at most, which the next save takes over.
fn replace(path: &Path, bytes: &[u8], permissions: Option<fs::Permissions>) -> io::Result<()> {
    let draft = path.with_added_extension("new");
    let write = || {
        let mut file = File::create(&draft)?;
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&draft, path)
    };
    write().inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Changes whenever the file does.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stamp {
    inode: u64,
    length: u64,
    changed: (i64, i64),
}

impl Stamp {
    /// None while the file is missing or empty, as it is in the middle of some editors' saves.
    pub fn of(path: &Path) -> Option<Stamp> {
        let file = fs::metadata(path).ok().filter(|file| file.len() > 0)?;
        Some(Stamp {
            inode: file.ino(),
            length: file.len(),
            changed: (file.ctime(), file.ctime_nsec()),
        })
    }
}
