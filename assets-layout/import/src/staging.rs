//! Builds the new folders beside the old ones, then swaps each in one step.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use rustix::fs::{CWD, RenameFlags, renameat_with};
use rustix::io::Errno;
use walkdir::WalkDir;

use crate::GAME_FOLDERS;
use crate::error::{Error, Result};
use crate::plan::usual_case;

const FOLDER: &str = ".import";
/// Where a folder waits while it is replaced, on file systems that cannot swap two.
const ASIDE: &str = ".replaced";

/// A locked scratch folder, which goes when this is dropped or, after a kill, at the next import.
pub struct Staging {
    destination: PathBuf,
    pub folder: PathBuf,
    _lock: File,
}

impl Staging {
    /// Takes the lock, and clears up after an import that was killed.
    pub fn begin(destination: &Path) -> Result<Self> {
        let folder = destination.join(FOLDER);
        let failed = Error::writing(destination);
        fs::create_dir_all(&folder).map_err(&failed)?;
        let lock = File::open(&folder).map_err(&failed)?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::Busy(destination.into()));
        }
        let staging = Self { destination: destination.into(), folder, _lock: lock };
        staging.restore_and_empty().map_err(&failed)?;
        Ok(staging)
    }

    /// Makes a file of what `fill` passes to its sink, or none if `fill` fails.
    pub fn write(
        &self,
        target: &Path,
        fill: impl FnOnce(&mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()>,
    ) -> Result<()> {
        let path = self.folder.join(target);
        let failed = Error::writing(&self.destination);
        let file = make_parent(&path).and_then(|()| File::create(&path)).map_err(&failed)?;
        let mut file = BufWriter::with_capacity(1 << 16, file);
        let filled = fill(&mut |bytes| file.write_all(bytes).map_err(&failed));
        if filled.is_err() {
            fs::remove_file(&path).map_err(&failed)?;
        }
        filled.and_then(|()| file.flush().map_err(&failed))
    }

    /// Adds the files of the old `game` folder that the new one lacks.
    pub fn keep_old_files(&self, game: &str) -> Result<()> {
        let old = self.installed(game);
        let new = self.folder.join(game);
        let files = |folder| WalkDir::new(folder).follow_links(true).into_iter();
        let imported: HashSet<_> =
            files(&new).flatten().map(walkdir::DirEntry::into_path).collect();
        let has_new_ships = imported.contains(&new.join("common/allsh.prm"));
        for entry in files(&old) {
            let entry = match entry {
                Err(error)
                    if error
                        .io_error()
                        .is_none_or(|error| error.kind() == io::ErrorKind::NotFound) =>
                {
                    continue;
                }
                entry => entry.map_err(|error| Error::Read(old.clone(), error.into()))?,
            };
            let names = entry.path().iter().skip(old.iter().count());
            let mut target = names
                .fold(new.clone(), |path, name| path.join(usual_case(&name.to_string_lossy())));
            if !entry.file_type().is_file() || imported.contains(&target) {
                continue;
            }
            if has_new_ships && target == new.join("pack.toml") {
                // It describes the data that was just replaced.
                target.set_extension("toml.replaced");
            } else {
                target.set_file_name(entry.file_name());
            }
            link_or_copy(entry.path(), &target).map_err(Error::writing(&self.destination))?;
        }
        Ok(())
    }

    /// The folders that this import replaces, the first game's last.
    pub fn games(&self) -> Vec<&'static str> {
        GAME_FOLDERS.into_iter().rev().filter(|game| self.folder.join(game).is_dir()).collect()
    }

    /// A game's folder in the destination, in whatever case it has there.
    pub fn installed(&self, game: &str) -> PathBuf {
        let usual = self.destination.join(game);
        let mut others = fs::read_dir(&self.destination).into_iter().flatten().flatten();
        let other = others.find(|entry| entry.file_name().eq_ignore_ascii_case(game));
        other.filter(|_| !usual.exists()).map_or(usual, |entry| entry.path())
    }

    /// Swaps every staged folder in, or none.
    pub fn commit(self) -> Result<()> {
        let failed = Error::writing(&self.destination);
        // The new files must be on the disk before any name points to them.
        let games = self.games();
        for entry in games.iter().flat_map(|game| WalkDir::new(self.folder.join(game))) {
            entry.map_err(io::Error::from).and_then(|entry| sync(entry.path())).map_err(&failed)?;
        }
        for (done, game) in games.iter().enumerate() {
            if let Err(error) = self.swap(game) {
                for swapped in &games[..done] {
                    self.swap(swapped).map_err(&failed)?;
                }
                return Err(failed(error));
            }
        }
        // Likewise the swap before the old files go. It has happened, so this cannot fail the import.
        let _ = sync(&self.destination);
        Ok(())
    }

    /// Trades a game's staged and installed folders, either of which may be absent.
    fn swap(&self, game: &str) -> io::Result<()> {
        let staged = self.folder.join(game);
        let installed = self.installed(game);
        match renameat_with(CWD, &staged, CWD, &installed, RenameFlags::EXCHANGE) {
            Err(_) if !staged.exists() => fs::rename(&installed, &staged),
            Err(_) if !installed.exists() => fs::rename(&staged, &installed),
            Err(Errno::INVAL | Errno::NOSYS) => {
                let aside = self.folder.join(format!("{game}{ASIDE}"));
                fs::rename(&installed, &aside)?;
                fs::rename(&staged, &installed)?;
                fs::rename(&aside, &staged)
            }
            swapped => Ok(swapped?),
        }
    }

    fn restore_and_empty(&self) -> io::Result<()> {
        for game in GAME_FOLDERS {
            let aside = self.folder.join(format!("{game}{ASIDE}"));
            let installed = self.installed(game);
            if aside.exists() && !installed.exists() {
                fs::rename(aside, installed)?;
            }
        }
        fs::read_dir(&self.folder)?.try_for_each(|entry| fs::remove_dir_all(entry?.path()))
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        if let Err(error) = self.restore_and_empty().and_then(|()| fs::remove_dir(&self.folder)) {
            log::warn!(
                "{} cannot be removed ({error}); the next import tries again",
                self.folder.display()
            );
        }
    }
}

fn link_or_copy(from: &Path, to: &Path) -> io::Result<()> {
    make_parent(to)?;
    fs::hard_link(fs::canonicalize(from)?, to).or_else(|_| {
        // Never over an existing file, which may be a link to one of the player's.
        io::copy(&mut File::open(from)?, &mut File::create_new(to)?).map(drop)
    })
}

fn sync(path: &Path) -> io::Result<()> {
    File::open(path)?.sync_all()
}

fn make_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}
