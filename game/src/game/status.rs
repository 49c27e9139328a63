//! What the game is doing.

use wipeout_race::{LiveRace, Playback};
use wipeout_settings::{InEffect, PostEffect};

use super::Game;
use crate::input::Device;
use crate::menu::Menu;
use crate::save::Save;
use crate::scenes::Scene;
use crate::ui::ShortText;

/// The player's choices for the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Video {
    pub full_screen: bool,
    /// The height to draw at, if it is not the window's.
    pub lines: Option<u32>,
    pub crt: bool,
}

impl Game {
    pub fn save(&self) -> &Save {
        &self.context.profile.save
    }

    pub fn settings(&self) -> &InEffect {
        &self.context.profile.settings
    }

    pub fn video(&self) -> Video {
        let settings = &self.context.profile.settings.values;
        Video {
            full_screen: settings.full_screen,
            lines: settings.resolution.lines(),
            crt: settings.post_effect == PostEffect::Crt,
        }
    }

    /// One word, for diagnostics.
    pub fn scene_name(&self) -> &'static str {
        match self.scene {
            Scene::Film(_) => "film",
            Scene::Title => "title",
            Scene::Menus(_) => "menu",
            Scene::Loading(_) => "loading",
            Scene::Demo(_) => "demo",
            Scene::Race(_) if self.scene.watch().is_none() => "race",
            Scene::Race(_) | Scene::Watch(..) => "replay",
        }
    }

    /// Where the latest press came from.
    pub fn device_in_use(&self) -> Option<Device> {
        self.context.devices.buttons.device_in_use()
    }

    /// Once this is false the film can be dropped.
    pub fn is_playing_film(&self) -> bool {
        matches!(self.scene, Scene::Film(_))
    }

    /// The race or the demo on the screen.
    pub fn live_race(&self) -> Option<&LiveRace> {
        self.scene.live_race()
    }

    /// The replay that is being watched.
    pub fn playback(&self) -> Option<&Playback> {
        self.scene.watch().map(|watch| watch.playback())
    }

    pub fn is_paused(&self) -> bool {
        self.scene.menu().is_some_and(Menu::is_pause)
    }

    /// The open page's title and the entry under its cursor.
    pub fn page(&self) -> Option<(&'static str, ShortText)> {
        let page = self.scene.menu().map(|menu| (menu.page().title(), menu.entry(&self.context)));
        page.or(self.scene.watch().map(|watch| ("REPLAY", watch.entry(&self.context))))
    }

    /// The sentence being shown.
    pub fn notice(&self) -> Option<&str> {
        self.context.notices.showing()
    }
}
