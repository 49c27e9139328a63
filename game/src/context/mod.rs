//! What outlasts a scene, in parts. Scenes and pages take the whole; what they call takes the parts that it uses.

mod assets;
mod devices;
mod outbox;
mod profile;

pub use assets::{Assets, Graphics};
pub use devices::Devices;
pub use outbox::{Feedback, Outbox, pulse};
pub use profile::Profile;

use std::sync::Arc;

use assets_layout::CircuitInfo;
use vr_commands::Canvas;
use wipeout_race::Random;

use crate::Catalogue;
use crate::championship::Season;
use crate::hud::Statistics;
use crate::notices::Notices;
use crate::ui::{Painter, Screen};

/// All of the game but its scene.
pub struct Context {
    pub assets: Assets,
    pub profile: Profile,
    pub devices: Devices,
    pub outbox: Outbox,
    pub notices: Notices,
    pub seeds: Seeds,
    pub statistics: Statistics,
    pub catalogue: Catalogue,
    pub disc: DiscOnOffer,
    /// The titles of the tunes that can be chosen.
    pub tunes: Arc<[String]>,
    /// Seconds since this scene began.
    pub clock: f64,
}

/// The disc image that was found at launch.
#[derive(Default)]
pub struct DiscOnOffer {
    pub name: String,
    pub share_imported: f32,
    pub unanswered: bool,
}

/// All that is left to chance outside a race.
pub struct Seeds {
    pub random: Random,
    pub demos_shown: u32,
    next_race: u64,
}

impl Seeds {
    /// The first race has this very seed.
    pub fn new(seed: u64) -> Self {
        Self { random: Random::Seeded(!seed), demos_shown: 0, next_race: seed }
    }

    /// Each call gives the next race's.
    pub fn race_seed(&mut self) -> u64 {
        let next = self.random.below(u32::MAX as usize) as u64;
        std::mem::replace(&mut self.next_race, next)
    }
}

impl Context {
    /// Every circuit that can be raced, with its number: the pack's, and then the player's files.
    pub fn circuits(&self) -> impl Iterator<Item = (usize, &CircuitInfo)> + Clone {
        let count = self.assets.pack.circuits.len() + self.catalogue.circuit_files.len();
        (0..count).filter_map(|circuit| Some((circuit, self.circuit(circuit)?)))
    }

    /// `None` if it cannot be raced now.
    pub fn circuit(&self, circuit: usize) -> Option<&CircuitInfo> {
        match self.assets.pack.circuits.get(circuit) {
            Some(info) => info.installed.then_some(info),
            None => self.circuit_file(circuit)?.info(),
        }
    }

    /// The file that a circuit comes from, if it is one of the player's.
    pub fn circuit_file(&self, circuit: usize) -> Option<&crate::CircuitEntry> {
        self.catalogue.circuit_files.get(circuit.checked_sub(self.assets.pack.circuits.len())?)
    }

    /// One of the pack's series, as far as the player has opened it.
    pub fn season(&self, series: usize) -> Season<'_> {
        let pack = &self.assets.pack;
        Season { pack, series: &pack.series[series], unlocks: self.profile.unlocks() }
    }

    /// Only a headset can do without one.
    pub fn shows_hud(&self) -> bool {
        self.profile.settings.values.hud_visible || !self.devices.in_headset()
    }

    pub fn screen(&self) -> Screen {
        Screen::new(&self.devices.presentation, self.profile.settings.values.ui_scale)
    }

    pub fn painter<'a>(&'a self, canvas: &'a mut Canvas) -> Painter<'a> {
        Painter::new(canvas, &self.assets.art, self.screen())
    }
}
