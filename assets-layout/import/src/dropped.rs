//! Finds whatever looks like a disc in the user folder.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use assets_layout::{has_extension, is_hidden};
use walkdir::{DirEntry, WalkDir};

use crate::disc::beside::Beside;
use crate::disc::{Disc, Store, sheet};
use crate::error::Error;
use crate::source::kind::{Kind, image_rank};
use crate::{CIRCUITS_FOLDER, GAME_FOLDERS, PACKS_FOLDER};

/// The game's other folders. Whatever they hold is never a disc to import.
const OWN_FOLDERS: [&str; 7] =
    [PACKS_FOLDER, CIRCUITS_FOLDER, music::FOLDER, "cache", "ghosts", "replays", "vr-dumps"];
/// Files with these names are meant to be discs, whatever they hold.
const DISC_EXTENSIONS: [&str; 14] = [
    "001", "7z", "cdi", "chd", "cso", "ecm", "img", "iso", "mdf", "nrg", "pbp", "rar", "tar", "zip",
];
/// Files that only a disc has.
const DISC_FILES: [&str; 3] = ["allsh.prm", "system.cnf", "track.trs"];
/// A smaller file is a disc only if its name says so.
const LEAST_DISC_BYTES: u64 = 1 << 20;
/// The search is made at every launch, so it looks only this far into a folder.
const MAX_DEPTH: usize = 4;
const MAX_ENTRIES: usize = 2_000;

/// A file or folder that looks like a disc.
#[derive(Debug)]
pub struct Dropped {
    pub path: PathBuf,
    /// The other files that it stands for: those that a sheet names, and other sheets for them.
    pub parts: Vec<PathBuf>,
    /// Why it cannot be imported, if that shows without trying.
    pub refusal: Option<Error>,
}

/// Each disc that is directly in `folder`, once, with the kinds that hold the most first.
pub fn dropped_in(folder: &Path) -> Vec<Dropped> {
    let beside = Beside::in_folder(folder);
    let mut files: Vec<_> = beside.files.iter().map(PathBuf::as_path).collect();
    files.sort_by_key(|file| image_rank(file).unwrap_or(usize::MAX));
    let mut dropped = Vec::<Dropped>::new();
    // Sheets come first. This has the place in `dropped` of the one that names each file.
    let mut named = HashMap::<&Path, usize>::new();
    for file in files {
        if !has_extension(file, &sheet::EXTENSIONS) {
            dropped.extend(if named.contains_key(file) { None } else { judge_file(file) });
        } else if !sheet::is_an_album(file) {
            let parts = sheet::named_by(file, &beside);
            if let Some(&earlier) = parts.first().and_then(|data| named.get(data)) {
                dropped[earlier].parts.push(file.into());
                continue;
            }
            named.extend(parts.iter().map(|&part| (part, dropped.len())));
            let parts = parts.into_iter().map(Path::to_owned).collect();
            dropped.push(Dropped { path: file.into(), parts, refusal: None });
        }
    }
    let entries = WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name();
    let folders =
        entries.into_iter().flatten().filter(|entry| !is_own(entry) && entry.path().is_dir());
    for path in folders.map(DirEntry::into_path).filter(|path| holds_a_disc(path)) {
        dropped.push(Dropped { path, parts: Vec::new(), refusal: None });
    }
    dropped
}

fn judge_file(file: &Path) -> Option<Dropped> {
    let is_large = fs::metadata(file).is_ok_and(|metadata| metadata.len() >= LEAST_DISC_BYTES);
    let is_named_so =
        has_extension(file, &DISC_EXTENSIONS) || (is_large && image_rank(file).is_some());
    if !is_named_so && !is_large && image_rank(file).is_none() {
        return None;
    }
    let refusal = match Kind::of(file) {
        Ok(Kind::Zip | Kind::SevenZip | Kind::Chd | Kind::Ecm) => None,
        Ok(Kind::Unsupported(format)) => Some(Error::Packed(file.into(), format)),
        Ok(_) if Disc::bare(&Store::File(file.into())).is_some() => None,
        // Importing it says what is wrong with it.
        Ok(_) if has_extension(file, &["7z", "chd", "zip"]) => None,
        _ if !is_named_so => return None,
        Ok(_) => Some(Error::Unrecognised(file.into())),
        Err(error) => Some(error),
    };
    Some(Dropped { path: file.into(), parts: Vec::new(), refusal })
}

fn is_own(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_ascii_lowercase();
    is_hidden(&name) || GAME_FOLDERS.contains(&&*name) || OWN_FOLDERS.contains(&&*name)
}

/// Whether a folder holds a disc's files or an image. A pack there is taken for one that is being worked on.
fn holds_a_disc(folder: &Path) -> bool {
    let walk = WalkDir::new(folder).max_depth(MAX_DEPTH).into_iter();
    let visible = walk.filter_entry(|entry| !is_hidden(&entry.file_name().to_string_lossy()));
    let mut has_disc = false;
    for entry in visible.flatten().take(MAX_ENTRIES) {
        let is_called = |name: &&str| entry.file_name().eq_ignore_ascii_case(name);
        if is_called(&"pack.toml") {
            return false;
        }
        let is_image = || {
            image_rank(entry.path()).is_some()
                && judge_file(entry.path()).is_some_and(|image| image.refusal.is_none())
        };
        has_disc = has_disc || DISC_FILES.iter().any(is_called) || is_image();
    }
    has_disc
}
