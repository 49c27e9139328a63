//! What outlasts a scene, in parts. Scenes and pages take the whole; what they call takes the parts that it uses.

mod assets;
mod devices;
mod outbox;
mod profile;

pub use assets::{Assets, Graphics};
pub use devices::Devices;
pub use outbox::{Feedback, Outbox, pulse};
pub use profile::Profile;

use vr_commands::Canvas;
use wipeout_race::Random;

use crate::hud::Statistics;
use crate::notices::Notices;
use crate::request::OtherData;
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
    pub other_data: Option<OtherData>,
    pub disc: DiscOnOffer,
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

    pub fn race_seed(&mut self) -> u64 {
        let next = self.random.below(u32::MAX as usize) as u64;
        std::mem::replace(&mut self.next_race, next)
    }
}

impl Context {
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
