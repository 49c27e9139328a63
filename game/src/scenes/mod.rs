//! What is on the screen, and what leads from one scene to the next.

mod demo;
mod finish;
mod flying;
mod front;
mod loading;
mod race;
mod world;

pub use loading::{LoadedCircuit, Loading, Purpose};
pub use race::{Entrant, RaceScene};
pub use world::race_view;

use std::sync::Arc;

use vr_commands::{CommandList, LivePicture, Mode};
use wipeout_race::LiveRace;
use wipeout_settings::Settings;

use self::demo::Demo;
use crate::context::{Context, Devices, Profile};
use crate::menu::Menu;
use crate::watch::{Watch, Watching};

/// What the game is doing.
pub enum Scene {
    Film(Option<LivePicture>),
    Title,
    /// The main menu, or the offer to import a disc.
    Menus(Box<Menu>),
    Loading(Box<Loading>),
    Demo(Box<Demo>),
    Race(Box<RaceScene>),
    /// A replay from a file.
    Watch(Box<Watch>, Arc<LoadedCircuit>),
}

impl Scene {
    /// Gives the scene to change to.
    pub fn update(&mut self, seconds: f64, context: &mut Context) -> Option<Self> {
        match self {
            Self::Film(_) => front::update_film(context),
            Self::Title => front::update_title(context),
            Self::Menus(menu) => front::update_menus(menu, seconds as f32, context),
            Self::Loading(_) => None,
            Self::Demo(demo) => demo.update(seconds, context),
            Self::Race(race) => race.update(seconds, context),
            Self::Watch(watch, _) => {
                (watch.update(seconds, context) == Watching::Done).then(Self::main_menu)
            }
        }
    }

    pub fn record(&self, context: &Context, list: &mut CommandList) {
        match self {
            Self::Film(picture) => front::record_film(picture.as_ref(), context, list),
            Self::Title => front::record_title(context, list),
            Self::Menus(menu) => menu.record(context, list),
            Self::Loading(loading) => loading.record(context, list),
            Self::Demo(demo) => demo.record(context, list),
            Self::Race(race) => race.record(context, list),
            Self::Watch(watch, circuit) => watch.record(circuit, context, list),
        }
    }

    fn is_stereo(&self, settings: &Settings) -> bool {
        match self {
            _ if settings.force_mono => false,
            Self::Race(_) | Self::Watch(..) => true,
            Self::Demo(_) => settings.diag_attract_stereo,
            _ => false,
        }
    }

    /// How this scene is shown on the display in use.
    pub fn mode(&self, profile: &Profile, devices: &Devices) -> Mode {
        match devices.presentation.mode {
            Mode::Flat => Mode::Flat,
            _ if self.is_stereo(&profile.settings.values) => Mode::Stereo,
            _ => Mode::Mono,
        }
    }

    pub fn menu(&self) -> Option<&Menu> {
        match self {
            Self::Menus(menu) => Some(menu),
            Self::Race(race) => race.menu.as_ref().filter(|_| race.watch.is_none()),
            _ => None,
        }
    }

    pub fn watch(&self) -> Option<&Watch> {
        match self {
            Self::Race(race) => race.watch.as_deref(),
            Self::Watch(watch, _) => Some(watch),
            _ => None,
        }
    }

    pub fn live_race(&self) -> Option<&LiveRace> {
        match self {
            Self::Demo(demo) => Some(&demo.live),
            Self::Race(race) => Some(&race.live),
            _ => None,
        }
    }
}
