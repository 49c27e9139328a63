//! How a game begins.

use assets_layout::Class;
use wipeout_race::{Replay, View};
use wipeout_settings::InEffect;

use crate::Catalogue;

/// What the command line and the user folder decide about a new game.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub start: Start,
    /// Decides every grid, pickup and demo. The first race has this very seed.
    pub seed: u64,
    /// The name of a disc image to offer before the title.
    pub disc_offer: Option<String>,
    /// As much as is known yet.
    pub catalogue: Catalogue,
    /// What `vr.toml` and the overrides give. The game adds the save's options.
    pub settings: InEffect,
}

/// The first scene.
#[derive(Clone, Debug, Default)]
pub enum Start {
    /// Feed it with [`Input::FilmPicture`](crate::Input::FilmPicture).
    Film,
    #[default]
    Title,
    MainMenu,
    Race(QuickRace),
    /// The viewer, and after it the main menu.
    Replay {
        replay: Box<Replay>,
        circuit: usize,
        class: Class,
    },
}

/// A single race, without the menus. Circuits and pilots count from 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct QuickRace {
    pub circuit: usize,
    pub class: Class,
    pub pilot: usize,
    pub view: View,
    /// The ship flies itself, and sets no record.
    pub autopilot: bool,
}
