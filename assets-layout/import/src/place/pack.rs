//! Writes packs, and keeps one whose place is needed.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use assets_layout::Bytes;
use assets_layout::layout::GAME_FOLDER;
use walkdir::WalkDir;

use super::files::{copy_link_or_file, is_there, numbered, write};
use super::installed::{LIST_FILE, LIST_HEADER, checksum};
use super::{Carried, Installed, InstalledPack, Staging, game_folder};
use crate::PACKS_FOLDER;
use crate::error::{Error, Result};

/// Contents by their paths from the folder that holds `wipeout/`.
pub type PackFiles = BTreeMap<String, Bytes>;

/// Writes a pack into `parent`, wholly or not at all, and returns sentences on what it replaced.
///
/// Its `wipeout/` takes the place of the pack that is there, but never of a disc. Files outside `wipeout/` are written
/// only where there is none.
pub fn write_pack(
    parent: &Path,
    files: impl IntoIterator<Item = (String, Bytes)>,
) -> Result<Vec<String>> {
    let mut staging = Staging::begin(parent)?;
    let place = game_folder(parent, GAME_FOLDER);
    let installed = Installed::at(&place)?;
    if let Installed::Disc = installed {
        return Err(Error::HoldsDisc(parent.into()));
    }
    let staged = staging.stage_folder(&place)?;
    for (path, bytes) in files {
        let target = parent.join(&path);
        let file = match Path::new(&path).strip_prefix(GAME_FOLDER) {
            Ok(inside) => staged.join(inside),
            Err(_) if is_there(&target) => continue,
            Err(_) => staging.stage(&target)?,
        };
        write(&file, &target, |sink| sink(&bytes))?;
    }
    list_files(&staged).map_err(Error::writing(&place))?;
    let mut notes = Vec::new();
    if let Installed::Pack(old) = &installed {
        notes.push(format!("It replaced the pack {} that was there.", old.id()));
    }
    notes.extend(Carried::begin(&place, &installed, &staged)?.finish(&mut staging)?);
    staging.commit()?;
    Ok(notes)
}

/// Records everything in a staged folder as the pack's own.
pub(crate) fn list_files(staged: &Path) -> io::Result<()> {
    let mut list = String::from(LIST_HEADER);
    for entry in WalkDir::new(staged).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(staged).map_err(io::Error::other)?;
            list += &format!("{:08x} {}\n", checksum(entry.path())?, path.display());
        }
    }
    fs::write(staged.join(LIST_FILE), list)
}

/// Stages a copy of a whole pack in an unused folder of `root`'s `packs/`, and returns that folder.
pub(crate) fn keep_among_packs(
    pack: &InstalledPack,
    root: &Path,
    staging: &mut Staging,
) -> Result<PathBuf> {
    let first = root.join(PACKS_FOLDER).join(pack.id());
    let home = numbered(&first).find(|home| !is_there(home)).expect("the names never end");
    let staged = staging.stage_folder(&home.join(GAME_FOLDER))?;
    copy_folder(&pack.folder, &staged).map_err(Error::writing(&home))?;
    Ok(home)
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    let from = fs::canonicalize(from)?;
    for entry in WalkDir::new(&from).min_depth(1) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(&from).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir(copy)?;
        } else if let Some(target) = outside_target(entry.path(), &from) {
            symlink(target, copy)?;
        } else {
            copy_link_or_file(entry.path(), &copy)?;
        }
    }
    Ok(())
}

/// Where a relative link leads, if that is out of `folder`: from elsewhere, the same link would not.
fn outside_target(link: &Path, folder: &Path) -> Option<PathBuf> {
    fs::read_link(link).ok().filter(|target| target.is_relative())?;
    fs::canonicalize(link).ok().filter(|target| !target.starts_with(folder))
}
