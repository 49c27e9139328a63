//! Reading a file that a player could have put there.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

/// Changes whenever a file does.
#[derive(Clone, Copy, PartialEq)]
pub struct Stamp {
    inode: u64,
    pub length: u64,
    changed: (i64, i64),
}

impl Stamp {
    /// `None` if nothing is there. A link that leads nowhere has one.
    pub fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).or_else(|_| fs::symlink_metadata(path)).ok()?;
        let changed = (file.ctime(), file.ctime_nsec());
        Some(Self { inode: file.ino(), length: file.len(), changed })
    }
}

/// Reads a whole file of at most `limit` bytes. A larger one is [`ErrorKind::FileTooLarge`].
///
/// A folder, pipe or device is refused without being opened, since opening a pipe waits for a writer.
pub fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder"));
    }
    if !metadata.is_file() {
        return Err(io::Error::new(ErrorKind::InvalidInput, "it is not an ordinary file"));
    }
    if metadata.len() > limit {
        return Err(too_large(limit));
    }
    // The file may hold more than its stated length, or grow while it is read.
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)?.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(too_large(limit));
    }
    Ok(bytes)
}

/// Whether a path ends in one of these, in any case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}

/// Whether a search should pass over this name. That covers what a Mac adds to folders and archives.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

fn too_large(limit: u64) -> io::Error {
    let size = match limit.trailing_zeros() {
        20.. => format!("{} MiB", limit >> 20),
        10.. => format!("{} KiB", limit >> 10),
        _ => format!("{limit} bytes"),
    };
    io::Error::new(ErrorKind::FileTooLarge, format!("it is larger than {size}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::process::Command;

    #[test]
    fn a_file_may_reach_its_limit_but_not_pass_it() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for (limit, size) in [(1000, "1000 bytes"), (64 << 10, "64 KiB"), (2 << 20, "2 MiB")] {
            file.as_file().set_len(limit).unwrap();
            assert_eq!(read_at_most(file.path(), limit).unwrap().len() as u64, limit);
            file.as_file().set_len(limit + 1).unwrap();
            let error = read_at_most(file.path(), limit).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::FileTooLarge);
            assert_eq!(error.to_string(), format!("it is larger than {size}"));
        }
    }

    #[test]
    fn a_folder_a_pipe_and_a_missing_file_are_told_apart() {
        let folder = tempfile::tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let kind = |path: &Path| read_at_most(path, 1).unwrap_err().kind();
        assert_eq!(kind(folder.path()), ErrorKind::IsADirectory);
        assert_eq!(kind(&pipe), ErrorKind::InvalidInput);
        assert_eq!(kind(&folder.path().join("missing")), ErrorKind::NotFound);
    }
}
