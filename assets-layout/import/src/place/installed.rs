//! What a data folder holds already, and which of its files are a pack's own.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use assets_layout::layout::{GAME_FOLDER, PACK_FILE};
use assets_layout::{GameData, Source, has_extension, read_at_most};
use walkdir::WalkDir;

use super::PackFiles;
use super::files::is_there;
use crate::error::{Error, Result};
use crate::plan::is_data_folder;

/// In a pack's folder: the checksum and path of each file that was written as part of the pack.
pub(super) const LIST_FILE: &str = ".pack-files";
pub(super) const LIST_HEADER: &str = "# version 1: the pack's own files. Any other file here, or one that has changed, is kept when the pack is replaced.\n";
pub(super) const DESCRIPTION_FILE: &str = "pack.toml";
const MAX_LIST_BYTES: u64 = 16 << 20;
/// What a pack without a list is taken to own, besides its description and the tunes that this names.
const DATA_EXTENSIONS: [&str; 9] = ["cmp", "prm", "tex", "tim", "trf", "trs", "trv", "ttf", "vb"];
/// Stands for the id of a pack whose description cannot be read.
const UNKNOWN_ID: &str = "unnamed";

/// The contents of a `wipeout/` folder.
pub enum Installed {
    /// No game data, though there may be files of the player's.
    Nothing,
    /// Data without a description.
    Disc,
    Pack(InstalledPack),
}

/// A folder with a `pack.toml`, even a faulty one.
pub struct InstalledPack {
    pub(crate) folder: PathBuf,
    data: Option<GameData>,
    checksums: Option<HashMap<PathBuf, u32>>,
}

impl Installed {
    /// What `folder` itself holds. One that cannot be read is an error, and never taken for empty.
    pub fn at(folder: &Path) -> Result<Self> {
        if !folder.is_dir() {
            return Ok(Self::Nothing);
        }
        let names: io::Result<Vec<_>> = fs::read_dir(folder).and_then(|entries| {
            entries.map(|entry| Ok(entry?.file_name().to_ascii_lowercase())).collect()
        });
        let names = names.map_err(Error::reading(folder))?;
        if names.iter().any(|name| name == DESCRIPTION_FILE) {
            let data = Source::folder(folder).ok().filter(|source| source.contains(PACK_FILE));
            return Ok(Self::Pack(InstalledPack {
                folder: folder.into(),
                data: data.and_then(|source| GameData::open(source).ok()),
                checksums: read_list(&folder.join(LIST_FILE)),
            }));
        }
        let is_data =
            |name: &str| name != music::FOLDER && is_data_folder(name) && !name.contains('.');
        let has_data = names.iter().any(|name| is_data(&name.to_string_lossy()));
        Ok(if has_data { Self::Disc } else { Self::Nothing })
    }

    /// What the `wipeout/` in `parent` holds.
    pub fn under(parent: &Path) -> Result<Self> {
        Self::at(&game_folder(parent, GAME_FOLDER))
    }
}

impl InstalledPack {
    pub fn id(&self) -> &str {
        self.data.as_ref().map_or(UNKNOWN_ID, |data| &data.pack().id)
    }

    /// Whether each of its own files, apart from its description, is among `files` unchanged.
    pub fn is_part_of(&self, files: &PackFiles) -> bool {
        let entries = WalkDir::new(&self.folder).into_iter().flatten();
        entries.filter(|entry| entry.file_type().is_file()).all(|entry| {
            let path = entry.path().strip_prefix(&self.folder).unwrap_or(entry.path());
            let is_in_files = || {
                let new = files.get(&format!("{GAME_FOLDER}/{}", path.display()));
                new.is_some_and(|new| {
                    read_at_most(entry.path(), new.len() as u64).is_ok_and(|old| old == **new)
                })
            };
            path == DESCRIPTION_FILE || is_in_files() || !self.owns(path)
        })
    }

    /// Whether `newer` is a later edition of this pack: it has the same id, and every one of its roads.
    /// An id alone does not tell, since every edit of the built-in pack has the same one.
    pub(crate) fn is_succeeded_by(&self, newer: &GameData) -> bool {
        let roads = |data: &GameData| -> Vec<_> {
            let mut pack = data.pack_with_roads();
            pack.circuits.truncate(pack.own_circuits());
            pack.circuits
                .iter()
                .flat_map(|circuit| &circuit.tracks)
                .map(|track| track.road)
                .collect()
        };
        self.data.as_ref().filter(|old| old.pack().id == newer.pack().id).is_some_and(|old| {
            let new_roads = roads(newer);
            roads(old).iter().all(|road| road.is_some() && new_roads.contains(road))
        })
    }

    /// Whether the file at this path within the folder is as the pack brought it.
    pub(super) fn owns(&self, path: &Path) -> bool {
        if let Some(checksums) = &self.checksums {
            let is_unchanged =
                |listed: &u32| checksum(&self.folder.join(path)).ok() == Some(*listed);
            return checksums.get(path).is_some_and(is_unchanged);
        }
        let path = PathBuf::from(path.as_os_str().to_ascii_lowercase());
        let folder = path.parent().unwrap_or(&path).to_string_lossy();
        if folder == music::FOLDER {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let is_named = |data: &GameData| data.pack().tune_title(&stem).is_some();
            return has_extension(&path, &["qoa"]) && self.data.as_ref().is_some_and(is_named);
        }
        path == Path::new(DESCRIPTION_FILE)
            || (is_data_folder(&folder) && has_extension(&path, &DATA_EXTENSIONS))
    }
}

/// A game's folder in `parent`, in whatever case it has there.
pub(crate) fn game_folder(parent: &Path, game: &str) -> PathBuf {
    let usual = parent.join(game);
    let mut others = fs::read_dir(parent).into_iter().flatten().flatten();
    let other = others.find(|entry| entry.file_name().eq_ignore_ascii_case(game));
    other.filter(|_| !is_there(&usual)).map_or(usual, |entry| entry.path())
}

pub(super) fn checksum(path: &Path) -> io::Result<u32> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
    let mut hasher = crc32fast::Hasher::new();
    while let piece @ [_, ..] = file.fill_buf()? {
        hasher.update(piece);
        let length = piece.len();
        file.consume(length);
    }
    Ok(hasher.finalize())
}

/// A line that cannot be read only makes its file the player's.
fn read_list(path: &Path) -> Option<HashMap<PathBuf, u32>> {
    let bytes = read_at_most(path, MAX_LIST_BYTES).ok()?;
    let entry = |line: &str| {
        let (checksum, path) = line.split_once(' ')?;
        Some((path.into(), u32::from_str_radix(checksum, 16).ok()?))
    };
    Some(String::from_utf8_lossy(&bytes).lines().filter_map(entry).collect())
}
