//! Where the files come from: a folder, or memory.

use crate::{Error, layout, read_at_most};
use std::borrow::Cow;
use std::collections::HashMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A file's contents; embedded files are not copied.
pub type Bytes = Cow<'static, [u8]>;

/// A tree of data files, cheap to clone and to send between threads.
///
/// Paths look like `wipeout/common/allsh.prm` and are matched without regard to case.
#[derive(Clone)]
pub struct Source(Arc<Storage>);

type Fetch = Box<dyn Fn() -> Bytes + Send + Sync>;

enum Storage {
    /// `game` stands for `wipeout/`, whatever its name; the sequels' folders are in `parent`.
    Folder {
        parent: PathBuf,
        game: PathBuf,
    },
    Memory {
        name: String,
        files: HashMap<String, Fetch>,
    },
}

impl Source {
    /// Opens the folder that holds `wipeout/`, or that folder itself.
    pub fn folder(path: &Path) -> Result<Self, Error> {
        let game = child(path, layout::GAME_FOLDER)
            .filter(|game| game.is_dir())
            .or_else(|| child(path, "common").map(|_| path.to_owned()))
            .ok_or_else(|| Error::NotData { path: path.display().to_string() })?;
        let parent = if game == path { path.join("..") } else { path.to_owned() };
        Ok(Self(Arc::new(Storage::Folder { parent, game })))
    }

    /// Serves files from memory. `name` stands for their folder in messages.
    pub fn memory<P: AsRef<str>, B: Into<Bytes>>(
        name: &str,
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Self {
        let fetch = |bytes: Bytes| move || bytes.clone();
        Self::on_demand(name, files.into_iter().map(|(path, bytes)| (path, fetch(bytes.into()))))
    }

    /// Serves files that are each made, or unpacked, when they are read.
    pub fn on_demand<P: AsRef<str>, F: Fn() -> Bytes + Send + Sync + 'static>(
        name: &str,
        files: impl IntoIterator<Item = (P, F)>,
    ) -> Self {
        let entry =
            |(path, fetch): (P, F)| (path.as_ref().to_ascii_lowercase(), Box::new(fetch) as Fetch);
        Self(Arc::new(Storage::Memory {
            name: name.to_owned(),
            files: files.into_iter().map(entry).collect(),
        }))
    }

    /// Whether the file exists.
    pub fn contains(&self, path: &str) -> bool {
        match &*self.0 {
            Storage::Folder { .. } => self.locate(path).is_some(),
            Storage::Memory { files, .. } => files.contains_key(&path.to_ascii_lowercase()),
        }
    }

    /// Reads a whole file, unless it is past the [limit](layout::size_limit) for its kind.
    pub fn read(&self, path: &str) -> Result<Bytes, Error> {
        let missing = || Error::Missing { path: self.describe(path) };
        if let Storage::Memory { files, .. } = &*self.0 {
            return files.get(&path.to_ascii_lowercase()).map(|fetch| fetch()).ok_or_else(missing);
        }
        let file = self.locate(path).ok_or_else(missing)?;
        let limit = layout::size_limit(path);
        match read_at_most(&file, limit) {
            Ok(bytes) => Ok(bytes.into()),
            Err(error) if error.kind() == ErrorKind::FileTooLarge => {
                Err(Error::TooLarge { path: self.describe(path), limit })
            }
            Err(cause) => Err(Error::Unreadable { path: self.describe(path), cause }),
        }
    }

    /// Where a file is on disk, if it exists and this source is a folder.
    pub fn locate(&self, path: &str) -> Option<PathBuf> {
        self.find(path).filter(|found| found.is_file())
    }

    /// Like [`Self::locate`], for a folder.
    pub fn locate_folder(&self, path: &str) -> Option<PathBuf> {
        self.find(path).filter(|found| found.is_dir())
    }

    /// The files below a folder, in order, if this source is in memory.
    pub fn paths_in_memory(&self, folder: &str) -> Vec<String> {
        let Storage::Memory { files, .. } = &*self.0 else { return Vec::new() };
        let below = files.keys().filter(|path| Path::new(path).starts_with(folder));
        let mut paths: Vec<_> = below.cloned().collect();
        paths.sort();
        paths
    }

    /// A file's name as messages give it.
    pub fn describe(&self, path: &str) -> String {
        let on_disk =
            self.locate(path).or_else(|| self.split(path).map(|(start, rest)| start.join(rest)));
        on_disk.map_or_else(|| format!("{path} of {self}"), |path| path.display().to_string())
    }

    fn find(&self, path: &str) -> Option<PathBuf> {
        let (start, rest) = self.split(path)?;
        rest.split('/').try_fold(start.to_owned(), |folder, name| child(&folder, name))
    }

    fn split<'a>(&'a self, path: &'a str) -> Option<(&'a Path, &'a str)> {
        let Storage::Folder { parent, game } = &*self.0 else { return None };
        Some(match path.split_once('/') {
            Some((first, rest)) if first.eq_ignore_ascii_case(layout::GAME_FOLDER) => (game, rest),
            _ => (parent, path),
        })
    }
}

impl std::fmt::Display for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &*self.0 {
            Storage::Folder { game, .. } => game.display().fmt(f),
            Storage::Memory { name, .. } => name.fmt(f),
        }
    }
}

impl std::fmt::Debug for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Source({self})")
    }
}

/// The entry of `folder` with this name in any case; an exact match wins.
fn child(folder: &Path, name: &str) -> Option<PathBuf> {
    let exact = folder.join(name);
    if exact.exists() {
        return Some(exact);
    }
    let entries = fs::read_dir(folder).ok()?.flatten();
    entries
        .filter(|entry| entry.file_name().eq_ignore_ascii_case(name))
        .map(|entry| entry.path())
        .min()
}
