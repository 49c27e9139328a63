//! What the game asks of the program around it.

use std::sync::Arc;

use assets_layout::Class;
use vr_stage::Pulse;
use wipeout_race::{Ghost, GhostKey, Replay};
use wipeout_settings::Changes;
use wipeout_sound::Mix;

/// What an update leaves for the program to do. Keep one from frame to frame, so that nothing is allocated.
#[derive(Default)]
pub struct Requests {
    /// In the order that they were made. The game only adds to it.
    pub list: Vec<Request>,
    /// This frame's sound.
    pub sound: Mix,
}

/// One thing for the program to do. Any answer comes back as an [`Input`](crate::Input).
pub enum Request {
    /// Answer with `Input::Circuit`. Only one load is asked for at a time.
    LoadCircuit {
        circuit: usize,
        class: Class,
    },
    /// [`Game::save`](crate::Game::save) has changed.
    Save,
    /// For `vr.toml`. They are in effect already.
    ChangeSettings(Changes),
    /// At most one a frame, and already scaled by the `haptics` setting.
    Pulse(Pulse),
    Recentre,
    /// Answer with `Input::Ghost` if there is one.
    LoadGhost(GhostKey),
    SaveGhost(GhostKey, Arc<Ghost>),
    /// The last race, finished or not.
    KeepReplay(Replay),
    /// The same for [`Game::live_race`](crate::Game::live_race), every few seconds, in case the program is killed.
    KeepRaceSoFar,
    /// The player wants this race in a file of its own, whose name begins like this.
    SaveReplay(Replay, String),
    Import(ImportRequest),
    /// Answer with `Input::Packs`.
    ListPacks,
    /// Start a new game on the pack with this key, and remember it.
    SwitchPack(String),
    Quit,
}

/// The player's answer about the disc image on offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportRequest {
    /// Report back with `Input::ImportProgress` and `Input::ImportEnded`.
    Accept,
    Decline,
    Cancel,
}
