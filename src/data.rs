//! Chooses the game data: what `--data` names, else the imported disc, else the built-in pack.

use crate::user_folder;
use assets_layout::{Error, GameData, Source};
use std::path::{Path, PathBuf};

/// The value of `--data` that names the built-in pack.
const BUILTIN: &str = "builtin";

/// Opens the data to play, given the `--data` option.
pub fn open(option: Option<&Path>) -> Result<GameData, Error> {
    match option {
        Some(path) if path.as_os_str() == BUILTIN => builtin(),
        Some(path) => GameData::open(Source::folder(path)?),
        None => imported().unwrap_or_else(builtin),
    }
}

/// Opens the built-in pack.
pub fn builtin() -> Result<GameData, Error> {
    GameData::open(Source::on_demand("the built-in pack", builtin_pack::FILES.iter().copied()))
}

/// Opens the imported disc, if there is one.
pub fn imported() -> Option<Result<GameData, Error>> {
    Source::folder(&import_folder()).ok().map(GameData::open)
}

/// The folder into which the importer puts `wipeout/`.
pub fn import_folder() -> PathBuf {
    user_folder::path()
}
