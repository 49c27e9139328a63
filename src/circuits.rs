//! The player's circuit files, as circuits of whichever pack is in use.

use std::path::PathBuf;

use anyhow::Result;
use assets_layout::{Class, GameData, Pack};
use circuit_files::{CircuitFile, State};
use wipeout_game::CircuitEntry;

use crate::user_folder;

/// Where the game looks for them.
pub fn folder() -> PathBuf {
    user_folder::path().join(disc_import::CIRCUITS_FOLDER)
}

/// Reads them all, for this pack's classes.
pub fn list(pack: &Pack) -> Vec<CircuitFile> {
    circuit_files::list(&folder(), &pack.classes)
}

/// The pack with this file's track as its circuit `index`. It is generated now, unless it has been cached.
pub fn add_to(data: &GameData, index: usize, file: &CircuitFile, class: Class) -> Result<GameData> {
    let files = file.files(class, &user_folder::cache().join("circuits"))?;
    let info = file.info().expect("only a file that is ready has a track");
    Ok(data.with_circuit(index, info.clone(), files))
}

/// What the game is told of a file.
pub fn entry(file: &CircuitFile) -> CircuitEntry {
    let circuit = match &file.state {
        State::Ready(info) => Some(Ok(info.clone())),
        State::Faulty(fault) => Some(Err(user_folder::shorten(fault))),
        State::Gone => None,
    };
    let file_name = file.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    CircuitEntry { file_name, revision: file.revision, circuit }
}
