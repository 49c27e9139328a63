//! What the player has chosen and earned, and what of it is still to be stored.

use assets_layout::{Class, Pack};
use wipeout_race::Walls;
use wipeout_settings::{Changes, InEffect, Settings, SettingsTable, StoredIn};

use super::Outbox;
use crate::request::Request;
use crate::save::{Entry, Name, Progress, RecordKey, Records, Save, Table, Time, Unlocks};

/// The save and the settings. Change them through its methods, which see that they are stored.
pub struct Profile {
    pub save: Save,
    pub settings: InEffect,
    /// Progress is kept for each pack.
    pack_id: String,
    is_save_changed: bool,
    for_settings_file: Vec<Changes>,
}

impl Profile {
    pub fn new(save: Save, mut settings: InEffect, pack: &Pack) -> Self {
        settings.values.copy(Settings::keys_in(StoredIn::Save), &save.options);
        let pack_id = pack.id.clone();
        Self { save, settings, pack_id, is_save_changed: false, for_settings_file: Vec::new() }
    }

    pub fn change_save(&mut self, change: impl FnOnce(&mut Save)) {
        change(&mut self.save);
        self.is_save_changed = true;
    }

    pub fn change_progress(&mut self, change: impl FnOnce(&mut Progress)) {
        change(self.save.progress_mut(&self.pack_id));
        self.is_save_changed = true;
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
            self.for_settings_file.push(for_file);
        }
    }

    /// Asks for what has changed since the last call to be stored.
    pub fn store_changes(&mut self, outbox: &mut Outbox) {
        if std::mem::take(&mut self.is_save_changed) {
            outbox.ask(Request::Save);
        }
        for changes in self.for_settings_file.drain(..) {
            outbox.ask(Request::ChangeSettings(changes));
        }
    }

    pub fn unlocks(&self) -> Unlocks {
        self.progress().map(|progress| progress.unlocks).unwrap_or_default()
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
    pub fn records(&self, pack: &Pack, key: RecordKey) -> Records {
        let defaults = &pack.circuits[key.circuit].tuning(key.class).times;
        let names =
            if key.table == Table::Race { &defaults.race_names } else { &defaults.trial_names };
        let mut records = Records::default();
        records.enter_lap(Time::from_seconds(defaults.lap.into()));
        for (name, seconds) in names.iter().zip(defaults.races) {
            let time = Time::from_seconds(seconds.into());
            records.enter(Entry { name: Name::new(name), time });
        }
        if let Some(own) = self.progress().and_then(|progress| progress.records(key)) {
            records.merge(own);
        }
        records
    }

    fn progress(&self) -> Option<&Progress> {
        self.save.packs.get(&self.pack_id)
    }
}
