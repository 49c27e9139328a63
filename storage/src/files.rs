//! The one way each to read, replace, lock and name the player's files.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use assets_layout::Stamp;

/// The files themselves are replaced, so they cannot be locked.
const LOCK_FILE: &str = "save.lock";

/// A file of at most `limit` bytes; `None` if there is no such file.
pub fn read(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    match assets_layout::read_at_most(path, limit) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        bytes => bytes.map(Some),
    }
}

/// Replaces a file in one step, and keeps its permissions.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = follow_links(path);
    vr_present::replace_file(&path, bytes).inspect_err(|_| remove_drafts(&path))
}

/// A link must stay a link, as people keep their settings in a repository.
pub fn follow_links(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

/// A write that fails at its last steps leaves its draft, `.NAME.XXXXXX`, and a full disk fails again and again.
fn remove_drafts(path: &Path) {
    const RANDOM_LETTERS: usize = 6;
    let prefix = format!(".{}.", path.file_name().unwrap_or_default().display());
    let Some(Ok(entries)) = path.parent().map(fs::read_dir) else { return };
    for entry in entries.flatten() {
        let name = entry.file_name();
        if name
            .to_string_lossy()
            .strip_prefix(&prefix)
            .is_some_and(|end| end.len() == RANDOM_LETTERS)
        {
            // The write's own error is the one to report.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Makes other copies of the game wait until the result is dropped.
pub fn lock(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::options().create(true).append(true).open(folder.join(LOCK_FILE))?;
    // Where the file system has no locks, one copy at a time still saves safely.
    let _ = file.lock();
    Ok(file)
}

/// The first of `path(1)`, `path(2)` and so on that does not exist.
pub fn unused_path(path: impl Fn(u32) -> PathBuf) -> PathBuf {
    let mut number = 1;
    while path(number).exists() {
        number += 1;
    }
    path(number)
}

/// `None` while the file is missing or empty, as it is in the middle of some editors' saves.
pub fn stamp(path: &Path) -> Option<Stamp> {
    Stamp::of(path).filter(|stamp| stamp.length > 0 && path.exists())
}
