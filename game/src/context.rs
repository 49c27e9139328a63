//! What all scenes share, and their way of asking for things.

use std::collections::VecDeque;
use std::time::Duration;

use assets_layout::{Class, Common, Pack};
use vr_commands::{Canvas, Mode, Presentation};
use vr_stage::{Controllers, Pulse};
use wipeout_draw::CommonMeshes;
use wipeout_race::{LiveRace, Random, Walls};
use wipeout_settings::{InEffect, SettingsTable, StoredIn};
use wipeout_sound::{Effect, Listener, Music, Soundscape};

use crate::event::{Event, OtherData};
use crate::hud::Statistics;
use crate::input::{Device, Held, Input, MenuAction};
use crate::notices::Notices;
use crate::save::{Entry, Name, Progress, RecordKey, Records, Save, Table, Time, Unlocks};
use crate::ui::{Art, Controller, Painter, Screen};

const MOVE_PULSE: Pulse = pulse(0.2, 10);
const SELECT_PULSE: Pulse = pulse(0.5, 30);
const RECENTRE_PULSE: Pulse = pulse(0.6, 80);

pub const fn pulse(strength: f32, milliseconds: u64) -> Pulse {
    Pulse { strength, length: Duration::from_millis(milliseconds) }
}

pub struct Context {
    pub pack: Pack,
    pub common: Common,
    pub art: Art,
    pub meshes: CommonMeshes,
    pub save: Save,
    pub other_data: Option<OtherData>,
    pub disc: DiscOnOffer,

    pub input: Input,
    pub held: Held,
    pub focused: bool,
    pub controllers: Option<Controllers>,
    pub settings: InEffect,
    pub presentation: Presentation,
    pub display_rate: Option<f32>,
    pub statistics: Statistics,

    /// Seconds since this scene began.
    pub clock: f64,
    pub random: Random,
    pub next_race_seed: u64,
    pub demos_shown: u32,
    pub music_started: bool,

    pub sound: Soundscape,
    pub notices: Notices,
    pub events: VecDeque<Event>,
    pub pulse: Option<Pulse>,
}

#[derive(Default)]
pub struct DiscOnOffer {
    pub name: String,
    pub share_imported: f32,
    pub unanswered: bool,
}

/// The sound and the buzz that answer a press in a menu.
#[derive(Clone, Copy)]
pub enum Feedback {
    Move,
    Select,
}

impl Context {
    pub fn emit(&mut self, event: Event) {
        self.events.push_back(event);
    }

    pub fn notify(&mut self, text: String) {
        self.notices.add(text);
    }

    pub fn feedback(&mut self, feedback: Feedback) {
        let (effect, pulse) = match feedback {
            Feedback::Move => (Effect::MenuMove, MOVE_PULSE),
            Feedback::Select => (Effect::MenuSelect, SELECT_PULSE),
        };
        self.sound.play(effect);
        self.buzz(pulse);
    }

    /// Pulses in one frame merge to the strongest and the longest.
    pub fn buzz(&mut self, pulse: Pulse) {
        let earlier = self.pulse.unwrap_or(pulse);
        self.pulse = Some(Pulse {
            strength: pulse.strength.max(earlier.strength),
            length: pulse.length.max(earlier.length),
        });
    }

    pub fn recentre(&mut self) {
        self.emit(Event::Recentre);
        self.buzz(RECENTRE_PULSE);
    }

    pub fn play_music(&mut self, music: Music) {
        self.music_started = true;
        self.sound.choose_music(music);
    }

    /// Makes a race that has just advanced audible for this frame.
    pub fn hear(&mut self, live: &LiveRace) {
        let viewer = live.viewer();
        let listener = Listener::at(&viewer.camera, live.race(), self.presentation.head.rotation);
        self.sound.hear(live.race(), viewer.droids(), live.events(), &listener);
    }

    /// Takes this frame's presses, and tells whether one of them confirms.
    pub fn confirmed(&mut self) -> bool {
        std::iter::from_fn(|| self.input.take_press())
            .filter_map(MenuAction::of)
            .any(MenuAction::confirms)
    }

    pub fn race_seed(&mut self) -> u64 {
        let next = self.random.below(u32::MAX as usize) as u64;
        std::mem::replace(&mut self.next_race_seed, next)
    }

    pub fn change_save(&mut self, change: impl FnOnce(&mut Save)) {
        change(&mut self.save);
        self.emit(Event::Save);
    }

    pub fn change_progress(&mut self, change: impl FnOnce(&mut Progress)) {
        change(self.save.progress_mut(&self.pack.id));
        self.emit(Event::Save);
    }

    /// Has each change written to the file that holds its setting.
    pub fn change_settings(&mut self, change: impl FnOnce(&mut InEffect)) {
        let before = self.settings.values;
        change(&mut self.settings);
        let changes = self.settings.values.changes_since(&before);
        let for_save = changes.stored_in(StoredIn::Save);
        if !for_save.keys.is_empty() {
            self.change_save(|save| save.options.copy(for_save.keys, &for_save.values));
        }
        let for_file = changes.stored_in(StoredIn::SettingsFile);
        if !for_file.keys.is_empty() {
            self.emit(Event::ChangeSettings(for_file));
        }
    }

    pub fn unlocks(&self) -> Unlocks {
        self.save.packs.get(&self.pack.id).map(|progress| progress.unlocks).unwrap_or_default()
    }

    pub fn walls(&self) -> Walls {
        match self.settings.values.walls {
            wipeout_settings::Walls::Original => Walls::Original,
            wipeout_settings::Walls::Glancing => Walls::Glancing,
        }
    }

    pub fn record_key(&self, class: Class, circuit: usize, table: Table) -> RecordKey {
        RecordKey { class, circuit, table, walls: self.walls() }
    }

    /// The pack's own times together with the player's.
    pub fn records(&self, key: RecordKey) -> Records {
        let defaults = &self.pack.circuits[key.circuit].tuning(key.class).times;
        let names =
            if key.table == Table::Race { &defaults.race_names } else { &defaults.trial_names };
        let mut records = Records::default();
        records.enter_lap(Time::from_seconds(defaults.lap.into()));
        for (name, seconds) in names.iter().zip(defaults.races) {
            records
                .enter(Entry { name: Name::new(name), time: Time::from_seconds(seconds.into()) });
        }
        if let Some(own) =
            self.save.packs.get(&self.pack.id).and_then(|progress| progress.records(key))
        {
            records.merge(own);
        }
        records
    }

    pub fn installed_circuits(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.pack.circuits.len()).filter(|&circuit| self.pack.circuits[circuit].installed)
    }

    pub fn in_headset(&self) -> bool {
        self.presentation.mode != Mode::Flat
    }

    pub fn shows_hud(&self) -> bool {
        self.settings.values.hud_visible || !self.in_headset()
    }

    /// What the player last pressed a button on, or else is likely to hold.
    pub fn controller(&self) -> Controller {
        match self.input.device_in_use() {
            Some(Device::Keyboard) => Controller::Keyboard,
            Some(Device::Gamepad(_)) => Controller::Gamepad,
            None if !self.in_headset() => Controller::Keyboard,
            Some(Device::Headset) | None => {
                Controller::Headset(self.controllers.unwrap_or(Controllers::Frame))
            }
        }
    }

    pub fn screen(&self) -> Screen {
        Screen::new(&self.presentation, self.settings.values.ui_scale)
    }

    pub fn painter<'a>(&'a self, canvas: &'a mut Canvas) -> Painter<'a> {
        Painter::new(canvas, &self.art, self.screen())
    }
}
