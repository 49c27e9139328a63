//! Carries what must outlast a folder's replacement into the staged folder.

use std::collections::HashMap;
use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::files::{copy_link_or_file, have_same_bytes, is_there, unused_aside};
use super::installed::{DESCRIPTION_FILE, LIST_FILE};
use super::{Installed, Staging};
use crate::error::{Error, Result};
use crate::report::first_few;

/// What became of an old folder's contents.
///
/// A pack's own files go. A disc's go only where a new one takes their place. All else is the player's, and stays.
pub(crate) struct Carried<'a> {
    old: &'a Path,
    installed: &'a Installed,
    /// How many of the game's files gave way.
    pub replaced: usize,
    /// The new names of the player's files that were in the way.
    set_aside: Vec<PathBuf>,
    /// The player's links, each with the staged file or folder that has its name.
    links: Vec<(PathBuf, PathBuf)>,
}

impl<'a> Carried<'a> {
    /// Carries over all but the links that are in the way of new files, so that those can still be checked.
    pub fn begin(old: &'a Path, installed: &'a Installed, staged: &Path) -> Result<Self> {
        let mut carried =
            Self { old, installed, replaced: 0, set_aside: Vec::new(), links: Vec::new() };
        if old.is_dir() {
            carried.carry_folder(Path::new(""), staged).map_err(Error::writing(old))?;
        }
        Ok(carried)
    }

    /// Puts those links back, and returns sentences on what the player should know.
    ///
    /// What a link leads to may belong to anything, so nothing there is replaced or removed. Files that a linked
    /// folder lacks are added to it.
    pub fn finish(self, staging: &mut Staging) -> Result<Vec<String>> {
        let mut unwritten = Vec::new();
        for (link, staged) in &self.links {
            let failed = Error::writing(link);
            for entry in WalkDir::new(staged).sort_by_file_name() {
                let entry = entry.map_err(|error| failed(error.into()))?;
                let mut place = link.clone();
                place.extend(entry.path().iter().skip(staged.iter().count()));
                if entry.file_type().is_dir() || have_same_bytes(entry.path(), &place) {
                    continue;
                }
                if link.is_dir() && !is_there(&place) {
                    copy_link_or_file(entry.path(), &staging.stage(&place)?).map_err(&failed)?;
                } else {
                    unwritten.push(place);
                }
            }
            let removed =
                if staged.is_dir() { fs::remove_dir_all(staged) } else { fs::remove_file(staged) };
            removed.map_err(&failed)?;
            let name = link.file_name().unwrap_or_default();
            copy_link_or_file(link, &staged.with_file_name(name)).map_err(&failed)?;
        }
        let named = |paths: &[PathBuf]| {
            first_few(paths.iter().map(|path| path.display().to_string()), "files").join(", ")
        };
        let mut notes = Vec::new();
        if !self.set_aside.is_empty() {
            notes.push(format!(
                "Your own files that were in the way are kept as {}.",
                named(&self.set_aside)
            ));
        }
        if !unwritten.is_empty() {
            notes.push(format!(
                "Your links are left as they are, so the old {} stay; remove the links to get the new.",
                named(&unwritten)
            ));
        }
        Ok(notes)
    }

    /// `folder` is a path within the old folder, and `staged` is its counterpart. Names match in any case.
    fn carry_folder(&mut self, folder: &Path, staged: &Path) -> io::Result<()> {
        let old_folder = self.old.join(folder);
        let mut new = HashMap::new();
        for entry in fs::read_dir(staged)? {
            let entry = entry?;
            new.insert(entry.file_name().to_ascii_lowercase(), entry.path());
        }
        let mut entries = fs::read_dir(&old_folder)?.collect::<io::Result<Vec<_>>>()?;
        // Of names that differ only in case, the game reads the one in lower case, so that one is matched first.
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.file_name()));
        for entry in entries {
            let name = entry.file_name();
            let path = folder.join(&name);
            let kind = entry.file_type()?;
            match new.remove(&name.to_ascii_lowercase()) {
                _ if path == Path::new(LIST_FILE) => {}
                // It would make a pack of the disc, and has been kept along with the pack that it describes.
                None if path.as_os_str().eq_ignore_ascii_case(DESCRIPTION_FILE) => {}
                Some(successor) if kind.is_symlink() => self.links.push((entry.path(), successor)),
                Some(successor) if kind.is_dir() && successor.is_dir() => {
                    self.carry_folder(&path, &successor)?
                }
                Some(successor) if kind.is_file() && self.gives_way(&path, &successor) => {
                    self.replaced += 1
                }
                Some(_) => {
                    let is_taken = |aside: &Path| {
                        is_there(aside)
                            || is_there(&staged.join(aside.file_name().unwrap_or_default()))
                    };
                    let aside = unused_aside(&entry.path(), is_taken);
                    self.keep(&path, kind, &staged.join(aside.file_name().unwrap_or_default()))?;
                    self.set_aside.push(aside);
                }
                None if kind.is_file() && self.is_the_packs(&path) => self.replaced += 1,
                None => self.keep(&path, kind, &staged.join(name))?,
            }
        }
        // The owner must be able to write, for the folder to be swapped. Not every file system keeps these.
        let mode = fs::metadata(&old_folder)?.permissions().mode() | 0o700;
        let _ = fs::set_permissions(staged, Permissions::from_mode(mode));
        Ok(())
    }

    fn keep(&mut self, path: &Path, kind: fs::FileType, copy: &Path) -> io::Result<()> {
        if !kind.is_dir() {
            return copy_link_or_file(&self.old.join(path), copy);
        }
        let replaced_before = self.replaced;
        fs::create_dir(copy)?;
        self.carry_folder(path, copy)?;
        let held_only_the_packs =
            self.replaced > replaced_before && fs::read_dir(copy)?.next().is_none();
        if held_only_the_packs { fs::remove_dir(copy) } else { Ok(()) }
    }

    fn gives_way(&self, path: &Path, successor: &Path) -> bool {
        matches!(self.installed, Installed::Disc)
            || self.is_the_packs(path)
            || have_same_bytes(&self.old.join(path), successor)
    }

    fn is_the_packs(&self, path: &Path) -> bool {
        matches!(self.installed, Installed::Pack(pack) if pack.owns(path))
    }
}
