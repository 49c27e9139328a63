//! What the program tells the game: input, and the answers to its events.

use std::sync::Arc;

use vr_commands::{Bitmap, LivePicture};
use vr_stage::Controllers;
use wipeout_race::Ghost;
use wipeout_settings::{Changes, Key, Step};

use super::Game;
use crate::hud::FrameCost;
use crate::input::{Button, Device};
use crate::menu::Page;
use crate::scenes::{LoadedCircuit, Scene};

impl Game {
    pub fn set_button(&mut self, device: Device, button: Button, value: f32) {
        self.context.input.set(device, button, value);
    }

    /// Lets go of all that the device held, and pauses if the player was using it.
    pub fn remove_device(&mut self, device: Device) {
        if self.context.input.remove(device) {
            self.pause();
        }
    }

    /// Without the focus a race stays paused. Buttons that are down at a change count only once pressed again.
    pub fn set_focus(&mut self, focused: bool) {
        if std::mem::replace(&mut self.context.focused, focused) != focused {
            self.context.input.ignore_held();
            if !focused {
                self.pause();
            }
        }
    }

    /// Opens the pause menu if a race is running.
    pub fn pause(&mut self) {
        if let Scene::Race(race) = &mut self.scene {
            race.interrupt(&mut self.context);
        }
    }

    /// Decides what prompts call the buttons.
    pub fn set_controllers(&mut self, controllers: Controllers) {
        self.context.controllers = Some(controllers);
    }

    pub fn toggle_full_screen(&mut self) {
        self.context.change_settings(|settings| settings.step(Key::FullScreen, Step::Up));
    }

    /// Takes what an editor changed in `vr.toml`.
    pub fn settings_edited(&mut self, changes: &Changes) {
        self.context.settings.change(changes);
    }

    /// An error is a sentence for the player.
    pub fn circuit_loaded(&mut self, loaded: Result<LoadedCircuit, String>) {
        if let Scene::Loading(loading) = &self.scene {
            let next = loading.finish(loaded, &mut self.context);
            self.change_scene(next);
        }
    }

    pub fn ghost_loaded(&mut self, ghost: Arc<Ghost>) {
        if let Scene::Race(race) = &mut self.scene {
            race.live.offer_ghost(ghost);
        }
    }

    pub fn film_picture(&mut self, bitmap: Bitmap) {
        if let Scene::Film(picture) = &mut self.scene {
            let serial = picture.as_ref().map_or(0, |picture| picture.serial + 1);
            *picture = Some(LivePicture { serial, bitmap: Arc::new(bitmap) });
        }
    }

    pub fn film_ended(&mut self) {
        if self.is_playing_film() {
            self.change_scene(Scene::title(&self.context));
        }
    }

    /// From 0 to 1.
    pub fn import_progress(&mut self, share: f32) {
        self.context.disc.share_imported = share;
    }

    /// Goes on to the title with this message. To play what was imported, start a new game.
    pub fn import_ended(&mut self, message: String) {
        self.notify(message);
        if self.scene.menu().is_some_and(|menu| *menu.page() == Page::Importing) {
            self.change_scene(Scene::Title);
        }
    }

    /// Shows a sentence for a few seconds.
    pub fn notify(&mut self, text: String) {
        self.context.notify(text);
    }

    /// For the DRAW STATS option.
    pub fn set_frame_cost(&mut self, cost: FrameCost) {
        self.context.statistics.cost = cost;
    }

    /// The headset's real refresh rate, for the VR settings page.
    pub fn set_display_rate(&mut self, hertz: f32) {
        self.context.display_rate = Some(hertz);
    }
}
