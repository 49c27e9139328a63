//! The packs that can be played: the built-in one, the imported disc, and each folder in the user folder's `packs/`.

use std::fs;
use std::path::{Path, PathBuf};

use assets_layout::{Error, GameData, Source};
use disc_import::PACKS_FOLDER;
use wipeout_game::PackEntry;

use crate::user_folder;

/// The keys of the built-in pack and the disc, which are also values of `--data`.
pub const BUILTIN: &str = "builtin";
const DISC: &str = "disc";
const MOST_PACKS: usize = 1000;

/// Opens the data to play, given the `--data` option: a folder, or an installed pack.
pub fn open(option: Option<&Path>) -> Result<GameData, Error> {
    match (key_for(option), option) {
        (None, Some(folder)) => GameData::open(Source::folder(folder)?),
        (key, _) => open_installed(key.as_deref().unwrap_or(BUILTIN)),
    }
}

/// The key of the installed pack that `--data` stands for. Without the option, that is the pack last chosen, or else
/// the disc, or else the built-in one.
pub fn key_for(option: Option<&Path>) -> Option<String> {
    let Some(path) = option else {
        let chosen = wipeout_storage::save::chosen_pack(&user_folder::path());
        let wishes = chosen.into_iter().chain([DISC.to_owned()]);
        return wishes.chain([BUILTIN.to_owned()]).find(|key| is_installed(key));
    };
    let name = path.to_str()?;
    if name != BUILTIN && Source::folder(path).is_ok() {
        return None;
    }
    let keys = installed_keys();
    let has_name = |key: &&String| *key == name || **key == format!("{PACKS_FOLDER}/{name}");
    let has_id = |key: &&String| {
        open_installed(key).is_ok_and(|data| data.pack().id.eq_ignore_ascii_case(name))
    };
    keys.iter().find(has_name).or_else(|| keys.iter().find(has_id)).cloned()
}

/// The key of the pack in `folder`, if that is one of the places where the game looks.
pub fn key_of_folder(folder: &Path) -> Option<String> {
    let wanted = fs::canonicalize(folder).ok()?;
    let is_there = |key: &String| fs::canonicalize(folder_of(key)).is_ok_and(|real| real == wanted);
    installed_keys().into_iter().filter(|key| key != BUILTIN).find(is_there)
}

pub fn open_installed(key: &str) -> Result<GameData, Error> {
    if key == BUILTIN { builtin() } else { GameData::open(Source::folder(&folder_of(key))?) }
}

/// Opens the built-in pack.
pub fn builtin() -> Result<GameData, Error> {
    GameData::open(Source::on_demand("the built-in pack", builtin_pack::FILES.iter().copied()))
}

/// In the order of the menu, whether or not they can be played.
pub fn installed_keys() -> Vec<String> {
    let entries =
        fs::read_dir(user_folder::path().join(PACKS_FOLDER)).into_iter().flatten().flatten();
    let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
    let mut names: Vec<String> = names.filter(|name| !assets_layout::is_hidden(name)).collect();
    names.sort_by_cached_key(|name| name.to_lowercase());
    let disc = is_installed(DISC).then(|| DISC.to_owned());
    let folders = names.into_iter().map(|name| format!("{PACKS_FOLDER}/{name}"));
    [BUILTIN.to_owned()].into_iter().chain(disc).chain(folders).collect()
}

/// Reads every description, so call it away from the frame's thread.
pub fn list() -> Vec<PackEntry> {
    let keys = installed_keys();
    let mut packs: Vec<PackEntry> = keys.iter().take(MOST_PACKS).map(|key| entry(key)).collect();
    packs.extend(keys.get(MOST_PACKS).map(|key| PackEntry {
        key: key.clone(),
        name: format!("{} MORE", keys.len() - MOST_PACKS),
        summary: Err(format!(
            "Only {MOST_PACKS} packs are listed; take some out of {PACKS_FOLDER}/."
        )),
    }));
    packs
}

fn entry(key: &str) -> PackEntry {
    let place = match key {
        BUILTIN => "Built into the game".to_owned(),
        DISC => "Imported into wipeout/".to_owned(),
        folder => format!("In {folder}"),
    };
    let (name, summary) = match open_installed(key) {
        Ok(data) => {
            let pack = data.pack();
            let circuits = pack.circuits.iter().filter(|circuit| circuit.installed).count();
            let summary =
                format!("{place}. Circuits: {circuits}. Classes: {}.", pack.classes.len());
            (pack.name.clone(), Ok(summary))
        }
        Err(Error::NotData { .. }) => {
            let fault = format!(
                "{key} is not a folder with wipeout/ in it; unpack it there, or import it."
            );
            (key.to_owned(), Err(fault))
        }
        Err(error) => (key.to_owned(), Err(user_folder::shorten(&error.to_string()))),
    };
    PackEntry { key: key.to_owned(), name, summary }
}

fn is_installed(key: &str) -> bool {
    key == BUILTIN || Source::folder(&folder_of(key)).is_ok()
}

fn folder_of(key: &str) -> PathBuf {
    if key == DISC { user_folder::path() } else { user_folder::path().join(key) }
}
