//! What the game asks of the program around it.

use std::sync::Arc;

use assets_layout::Class;
use vr_stage::Pulse;
use wipeout_race::{Ghost, GhostKey, Replay};
use wipeout_settings::Changes;

/// Taken with [`Game::next_event`](crate::Game::next_event) after each update.
pub enum Event {
    /// Answer with [`Game::circuit_loaded`](crate::Game::circuit_loaded). Only one load is asked for at a time.
    LoadCircuit {
        circuit: usize,
        class: Class,
    },
    /// [`Game::save`](crate::Game::save) has changed.
    Save,
    /// For `vr.toml`. They are in effect already.
    ChangeSettings(Changes),
    /// At most one a frame, and already scaled by the `haptics` setting.
    Haptic(Pulse),
    Recentre,
    /// Answer with [`Game::ghost_loaded`](crate::Game::ghost_loaded) if there is one.
    LoadGhost(GhostKey),
    SaveGhost(Arc<Ghost>),
    /// The last race, finished or not.
    KeepReplay(Replay),
    /// The player wants this race in a file of its own.
    SaveReplay(Replay),
    Import(ImportRequest),
    /// Start a new game on [`Launch::other_data`](crate::Launch::other_data).
    SwitchData,
    Quit,
}

/// The player's answer about the disc image on offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportRequest {
    /// Report back with [`Game::import_progress`](crate::Game::import_progress) and
    /// [`Game::import_ended`](crate::Game::import_ended).
    Accept,
    Decline,
    Cancel,
}

/// The data that the game is not running on, and could.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OtherData {
    Disc,
    BuiltInPack,
}
