//! Generated tracks on disk. An entry is a checksum, then each file's path and contents, each after its length.

use assets_layout::{ClassInfo, read_at_most};
use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

/// About a hundred tracks. Those that were raced longest ago make room.
const MOST_BYTES: u64 = 256 << 20;
/// Only files with this ending are ever deleted.
const SUFFIX: &str = ".track";

/// A track's files, each with its path.
type Files = Vec<(String, Vec<u8>)>;

/// A digest of all that decides a track's files.
#[derive(Clone, Copy)]
pub struct Key(u128);

impl Key {
    pub fn of(contents: &[u8], class: &ClassInfo) -> Self {
        let mut digest = Xxh3::new();
        digest.update(format!("{} {class:?}\n", env!("GENERATOR_DIGEST")).as_bytes());
        digest.update(contents);
        Self(digest.digest128())
    }

    /// It depends on the key too, so that an entry under another's name is refused.
    fn checksum(self, body: &[u8]) -> [u8; 8] {
        xxh3_64_with_seed(body, self.0 as u64).to_le_bytes()
    }
}

pub struct Cache<'a> {
    folder: &'a Path,
    most_bytes: u64,
}

impl<'a> Cache<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, most_bytes: MOST_BYTES }
    }

    /// The files under a key, unless they are missing or damaged.
    pub fn read(&self, key: Key) -> Option<Files> {
        let path = self.path(key);
        let entry = read_at_most(&path, self.most_bytes).ok()?;
        let (checksum, mut body) = entry.split_first_chunk()?;
        if *checksum != key.checksum(body) {
            return None;
        }
        let mut files = Files::new();
        while !body.is_empty() {
            let name = str::from_utf8(take_field(&mut body)?).ok()?;
            files.push((name.to_owned(), take_field(&mut body)?.to_vec()));
        }
        // If its use cannot be noted, it merely makes room sooner.
        let _ = File::open(path).and_then(|file| file.set_modified(SystemTime::now()));
        Some(files)
    }

    /// Adds an entry in one step. It is not flushed to the disk, since its checksum tells if it was lost.
    pub fn write(&self, key: Key, files: &Files) -> io::Result<()> {
        let mut body = Vec::new();
        for field in files.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]) {
            body.extend((field.len() as u32).to_le_bytes());
            body.extend(field);
        }
        let checksum = key.checksum(&body);
        fs::create_dir_all(self.folder)?;
        self.shrink_to(self.most_bytes.saturating_sub((checksum.len() + body.len()) as u64))?;
        // A draft that a crash leaves behind goes as any old entry does.
        let mut draft = tempfile::Builder::new().suffix(SUFFIX).tempfile_in(self.folder)?;
        draft.write_all(&checksum)?;
        draft.write_all(&body)?;
        draft.persist(self.path(key))?;
        Ok(())
    }

    fn shrink_to(&self, bytes: u64) -> io::Result<()> {
        let entry = |entry: fs::DirEntry| {
            let metadata = entry.metadata().ok()?;
            let is_ours = metadata.is_file() && entry.file_name().to_str()?.ends_with(SUFFIX);
            is_ours.then_some((metadata.modified().ok()?, metadata.len(), entry.path()))
        };
        let mut entries: Vec<_> = fs::read_dir(self.folder)?.flatten().filter_map(entry).collect();
        entries.sort_by_key(|(used, ..)| Reverse(*used));
        let mut total = 0;
        for (_, length, path) in entries {
            total += length;
            if total > bytes {
                // Another copy of the game may have been quicker.
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }

    fn path(&self, key: Key) -> PathBuf {
        self.folder.join(format!("{:032x}{SUFFIX}", key.0))
    }
}

fn take_field<'a>(body: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = body.split_off(..4)?.try_into().ok()?;
    body.split_off(..u32::from_le_bytes(length) as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    #[test]
    fn the_entry_that_was_used_longest_ago_makes_room_and_nothing_else_does() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache { folder: folder.path(), most_bytes: 2500 };
        let files = vec![("a".to_owned(), vec![7; 1000])];
        fs::write(folder.path().join("mine.toml"), [0; 3000]).unwrap();
        for number in [1, 2] {
            cache.write(Key(number), &files).unwrap();
            let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(number as u64);
            File::open(cache.path(Key(number))).unwrap().set_modified(long_ago).unwrap();
        }
        assert_eq!(cache.read(Key(1)).as_ref(), Some(&files));
        cache.write(Key(3), &files).unwrap();
        assert_eq!([1, 2, 3].map(|number| cache.read(Key(number)).is_some()), [true, false, true]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }
}
