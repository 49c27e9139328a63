//! All that the program can tell the game: what the player did, and the answers to its requests.

use std::sync::Arc;

use vr_commands::{Bitmap, LivePicture};
use vr_stage::Controllers;
use wipeout_race::Ghost;
use wipeout_settings::{Changes, Key, Step};

use super::Game;
use crate::input::{Button, Device};
use crate::menu::Page;
use crate::request::Request;
use crate::scenes::{LoadedCircuit, Scene};
use crate::{CircuitEntry, PackEntry, Save};

/// Something that has happened since the last update.
pub enum Input {
    /// How far a button, or one direction of a stick, is pressed. 1 is all the way.
    Button(Device, Button, f32),
    /// Lets go of all that the device held, and pauses if the player was using it.
    DeviceRemoved(Device),
    /// Which controllers the headset has.
    Controllers(Controllers),
    ToggleFullScreen,
    /// Something has come between the player and the game, so a race pauses.
    Interrupted,
    /// The headset is gone, and the program may be next. All that can be is stored.
    DisplayLost,
    /// What an editor changed in `vr.toml`.
    SettingsEdited(Box<Changes>),
    /// The stored save, before and after something else changed it.
    SaveEdited(Box<[Save; 2]>),
    /// Every pack that is installed.
    Packs(Arc<[PackEntry]>),
    /// The player's circuit files, whenever one has changed.
    CircuitFiles(Arc<[CircuitEntry]>),
    /// A sentence to show for a few seconds.
    Notice(String),
    /// The circuit that was asked for, or a sentence for the player.
    Circuit(Result<Arc<LoadedCircuit>, String>),
    Ghost(Arc<Ghost>),
    /// The titles of the tunes that can be chosen, in the order that `Music::Repeat` counts them.
    Tunes(Arc<[String]>),
    FilmPicture(Arc<Bitmap>),
    FilmEnded,
    /// From 0 to 1.
    ImportProgress(f32),
    /// Leads to the title, with this message. To play what was imported, start a new game.
    ImportEnded(String),
    /// This update is the last. Its requests keep the replay.
    Closing,
}

impl Game {
    pub(super) fn take(&mut self, input: &Input) {
        let context = &mut self.context;
        match (input, &mut self.scene) {
            (&Input::Button(device, button, value), _) => {
                context.devices.buttons.set(device, button, value)
            }
            (&Input::DeviceRemoved(device), _) => self.remove_device(device),
            (&Input::Controllers(controllers), _) => {
                context.devices.controllers = Some(controllers)
            }
            (Input::ToggleFullScreen, _) => {
                context.profile.change_settings(|settings| settings.step(Key::FullScreen, Step::Up))
            }
            (Input::Interrupted, _) => self.pause(),
            (Input::DisplayLost, _) => self.lose_display(),
            (Input::SettingsEdited(changes), _) => context.profile.settings.change(changes),
            (Input::SaveEdited(edit), _) => context.profile.follow_edit(edit, &context.assets.pack),
            (Input::Packs(packs), _) => context.catalogue.packs = packs.clone(),
            (Input::CircuitFiles(files), _) => context.catalogue.circuit_files = files.clone(),
            (Input::Notice(text), _) => context.notices.add(text.clone()),
            (Input::Circuit(loaded), Scene::Loading(loading)) => {
                let next = loading.finish(loaded.clone(), context);
                self.change_scene(next);
            }
            (Input::Ghost(ghost), Scene::Race(race)) => race.live.offer_ghost(ghost.clone()),
            (Input::Tunes(titles), _) => context.tunes = titles.clone(),
            (Input::FilmPicture(bitmap), Scene::Film(picture)) => {
                let serial = picture.as_ref().map_or(0, |picture| picture.serial + 1);
                *picture = Some(LivePicture { serial, bitmap: bitmap.clone() });
            }
            (Input::FilmEnded, Scene::Film(_)) => self.change_scene(Scene::title(&self.context)),
            (&Input::ImportProgress(share), _) => context.disc.share_imported = share,
            (Input::ImportEnded(message), scene) => {
                context.notices.add(message.clone());
                if scene.menu().is_some_and(|menu| *menu.page() == Page::Importing) {
                    self.change_scene(Scene::Title);
                }
            }
            (Input::Closing, _) => self.change_scene(Scene::Title),
            // The scene that wanted these has been left.
            (Input::Circuit(_) | Input::Ghost(_) | Input::FilmPicture(_) | Input::FilmEnded, _) => {
            }
        }
    }

    /// Buttons that are down when the focus comes or goes count only once pressed again.
    pub(super) fn follow_focus(&mut self, attended: bool) {
        self.was_ever_attended |= attended;
        let focused = attended || !self.was_ever_attended;
        let devices = &mut self.context.devices;
        let has_changed = devices.focused != focused;
        devices.focused = focused;
        if has_changed || !focused {
            devices.buttons.ignore_held();
        }
        if has_changed && !focused {
            self.pause();
        }
    }

    fn remove_device(&mut self, device: Device) {
        let was_in_use = self.context.devices.buttons.remove(device);
        if was_in_use {
            self.pause();
        }
    }

    fn lose_display(&mut self) {
        self.remove_device(Device::Headset);
        self.pause();
        self.context.outbox.ask(Request::Save);
    }

    /// Opens the pause menu if a race is running.
    fn pause(&mut self) {
        if let Scene::Race(race) = &mut self.scene
            && self.was_ever_attended
        {
            race.interrupt(&mut self.context.outbox);
        }
    }
}
