//! Builds new files and folders beside the old ones, then swaps each in with one rename.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs::{self, File, Permissions, TryLockError};
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustix::fs::{CWD, RenameFlags, renameat_with};
use rustix::io::Errno;
use walkdir::WalkDir;

use super::files::{is_there, make_parent};
use crate::GAME_FOLDERS;
use crate::error::{Error, Result};

const FOLDER: &str = ".import";
/// In [`FOLDER`]: each swap's two paths, ended by NULs, so that the next run can clear up after a kill.
const JOURNAL: &str = "journal";
const STAGED_PREFIX: &str = ".staged-";
/// The extension under which a folder waits while it is replaced, on file systems that cannot swap two.
const ASIDE: &str = "replaced";

/// A set of changes that happen together or not at all. Its scratch files go when it is dropped or, after a kill,
/// when the next one begins in the same folder.
pub(crate) struct Staging {
    destination: PathBuf,
    /// A locked folder for anything temporary.
    pub scratch: PathBuf,
    /// The folders that had to be made to hold `scratch`, innermost first.
    made: Vec<PathBuf>,
    /// Places, with no link in them, in the order that they were staged.
    places: Vec<PathBuf>,
    staged: HashMap<PathBuf, PathBuf>,
    _lock: File,
}

impl Staging {
    /// Takes the lock, and clears up after a run that was killed.
    pub fn begin(destination: &Path) -> Result<Self> {
        let failed = Error::writing(destination);
        let scratch = std::path::absolute(destination.join(FOLDER)).map_err(&failed)?;
        let missing = scratch.ancestors().skip(1).take_while(|folder| !is_there(folder));
        let made = missing.map(Path::to_owned).collect();
        fs::create_dir_all(&scratch).map_err(&failed)?;
        let lock = File::open(&scratch).map_err(&failed)?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::Busy(destination.into()));
        }
        let staging = Self {
            destination: destination.into(),
            scratch,
            made,
            places: Vec::new(),
            staged: HashMap::new(),
            _lock: lock,
        };
        staging.clear_up().map_err(&failed)?;
        Ok(staging)
    }

    /// The path at which to build what will take `place`. If `place` is a link, what it leads to is replaced.
    ///
    /// The path is beside the place itself, so it is on the same file system, and relative links work from it.
    pub fn stage(&mut self, place: &Path) -> Result<PathBuf> {
        let real = resolve(place)?;
        if self.staged_path(&real).is_none() {
            // Folders that are still to be made come with what they hold.
            let outermost = real.ancestors().take_while(|path| !is_there(path)).last();
            self.add(outermost.unwrap_or(&real)).map_err(Error::writing(place))?;
        }
        let path = self.staged_path(&real).expect("it has been added");
        make_parent(&path).map_err(Error::writing(place))?;
        Ok(path)
    }

    /// Like [`Self::stage`], and makes an empty folder there. A file in its place is refused.
    pub fn stage_folder(&mut self, place: &Path) -> Result<PathBuf> {
        if place.exists() && !place.is_dir() {
            return Err(Error::NotAFolder(place.into()));
        }
        let path = self.stage(place)?;
        fs::create_dir(&path).map_err(Error::writing(place))?;
        Ok(path)
    }

    /// What has been staged for `place`, if anything has.
    pub fn find(&self, place: &Path) -> Option<PathBuf> {
        self.staged_path(&resolve(place).ok()?).filter(|path| is_there(path))
    }

    /// Swaps everything in, or nothing. What was staged first goes last, so a kill leaves it as it was until all
    /// that goes with it is in place.
    pub fn commit(self) -> Result<()> {
        let failed = Error::writing(&self.destination);
        let swaps: Vec<_> =
            self.places.iter().rev().map(|place| (&self.staged[place], place)).collect();
        // The new files must be on the disk before any name points to them.
        for (staged, _) in &swaps {
            sync_tree(staged).map_err(&failed)?;
        }
        if !swaps.is_empty() {
            sync(&self.scratch.join(JOURNAL)).map_err(&failed)?;
        }
        for (done, (staged, place)) in swaps.iter().enumerate() {
            if let Err(error) = swap(staged, place) {
                for (staged, place) in swaps[..done].iter().rev() {
                    swap(staged, place).map_err(&failed)?;
                }
                return Err(Error::writing(place)(error));
            }
        }
        let mut parents: Vec<_> = self.places.iter().filter_map(|place| place.parent()).collect();
        parents.dedup();
        for parent in parents {
            // Likewise the swaps before the old files go. They have happened, so this cannot fail the whole.
            let _ = sync(parent);
        }
        Ok(())
    }

    fn staged_path(&self, real: &Path) -> Option<PathBuf> {
        real.ancestors().find_map(|place| {
            let mut path = self.staged.get(place)?.clone();
            path.extend(real.strip_prefix(place).ok()?);
            Some(path)
        })
    }

    fn add(&mut self, place: &Path) -> io::Result<()> {
        let name = format!("{STAGED_PREFIX}{}-{}", std::process::id(), self.places.len());
        let staged = place.with_file_name(name);
        let record = [staged.as_os_str().as_bytes(), b"\0", place.as_os_str().as_bytes(), b"\0"];
        let mut journal =
            File::options().create(true).append(true).open(self.scratch.join(JOURNAL))?;
        journal.write_all(&record.concat())?;
        self.places.push(place.into());
        self.staged.insert(place.into(), staged);
        Ok(())
    }

    /// Puts back a folder that was left aside, and removes all that is staged or was swapped out.
    fn clear_up(&self) -> io::Result<()> {
        let journal = match fs::read(self.scratch.join(JOURNAL)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            journal => journal?,
        };
        let whole =
            journal.split_inclusive(|&byte| byte == 0).filter_map(|path| path.strip_suffix(b"\0"));
        let paths: Vec<_> = whole.map(|path| Path::new(OsStr::from_bytes(path))).collect();
        for &[staged, place] in paths.as_chunks().0 {
            let name = staged.file_name().unwrap_or_default();
            if name.as_bytes().starts_with(STAGED_PREFIX.as_bytes()) {
                restore(&staged.with_extension(ASIDE), place)?;
                remove(staged)?;
            }
        }
        // Release 0.1.0 set folders aside here.
        for game in GAME_FOLDERS {
            restore(&self.scratch.join(game).with_extension(ASIDE), &self.destination.join(game))?;
        }
        fs::read_dir(&self.scratch)?.try_for_each(|entry| remove(&entry?.path()))
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        if let Err(error) = self.clear_up().and_then(|()| fs::remove_dir(&self.scratch)) {
            log::warn!(
                "the scratch files in {} cannot be removed ({error}); the next run tries again",
                self.destination.display()
            );
        }
        for folder in &self.made {
            // This fails, as it should, for a folder that has been filled.
            let _ = fs::remove_dir(folder);
        }
    }
}

/// Where `place` is, or would be, with every link followed.
fn resolve(place: &Path) -> Result<PathBuf> {
    let place = std::path::absolute(place).map_err(Error::writing(place))?;
    let existing = place.ancestors().find(|path| is_there(path)).unwrap_or(&place);
    let mut real = fs::canonicalize(existing).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => Error::BrokenLink(existing.into()),
        _ => Error::writing(existing)(error),
    })?;
    real.extend(place.iter().skip(existing.iter().count()));
    Ok(real)
}

/// Trades two files or folders, either of which may be absent.
fn swap(staged: &Path, place: &Path) -> io::Result<()> {
    match renameat_with(CWD, staged, CWD, place, RenameFlags::EXCHANGE) {
        Err(_) if !is_there(staged) => fs::rename(place, staged),
        Err(_) if !is_there(place) => fs::rename(staged, place),
        Err(Errno::INVAL | Errno::NOSYS) => {
            let aside = staged.with_extension(ASIDE);
            fs::rename(place, &aside)?;
            fs::rename(staged, place)?;
            fs::rename(&aside, staged)
        }
        swapped => Ok(swapped?),
    }
}

/// Moves what was set aside back to its place if that is empty, and otherwise removes it.
fn restore(aside: &Path, place: &Path) -> io::Result<()> {
    if is_there(aside) && !is_there(place) { fs::rename(aside, place) } else { remove(aside) }
}

/// Never follows a link.
fn remove(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Err(_) => Ok(()),
        Ok(metadata) if metadata.is_dir() => fs::remove_dir_all(path).or_else(|_| {
            // Folders that were copied from a CD are read-only.
            let entries = WalkDir::new(path).into_iter().flatten();
            for folder in entries.filter(|entry| entry.file_type().is_dir()) {
                fs::set_permissions(folder.path(), Permissions::from_mode(0o700))?;
            }
            fs::remove_dir_all(path)
        }),
        Ok(_) => fs::remove_file(path),
    }
}

fn sync_tree(root: &Path) -> io::Result<()> {
    for entry in WalkDir::new(root) {
        let entry = entry?;
        let metadata = entry.metadata()?;
        // A file with another name is an old one, which may not even be readable.
        if metadata.is_dir() || (metadata.is_file() && metadata.nlink() == 1) {
            sync(entry.path())?;
        }
    }
    Ok(())
}

fn sync(path: &Path) -> io::Result<()> {
    File::open(path)?.sync_all()
}
