//! What the player has chosen and earned, and what of it is still to be stored.

use std::collections::BTreeSet;

use assets_layout::{DefaultTimes, Pack, Series};
use wipeout_race::Walls;
use wipeout_settings::{Changes, InEffect, Settings, SettingsTable, StoredIn};

use super::Outbox;
use crate::request::Request;
use crate::save::{Championship, Progress, RecordKey, Records, Save};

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
    pub fn new(mut save: Save, mut settings: InEffect, pack: &Pack) -> Self {
        settings.values.copy(Settings::keys_in(StoredIn::Save), &save.options);
        let pack_id = pack.id.clone();
        let is_save_changed = save.place_records(pack);
        Self { save, settings, pack_id, is_save_changed, for_settings_file: Vec::new() }
    }

    pub fn change_save(&mut self, change: impl FnOnce(&mut Save)) {
        change(&mut self.save);
        self.is_save_changed = true;
    }

    /// Follows an edit to the stored save, from `before` to `after`.
    pub fn follow_edit(&mut self, [before, after]: &[Save; 2], pack: &Pack) {
        self.change_save(|save| {
            save.apply_change(before, after);
            save.place_records(pack);
        });
        self.settings.values.copy(Settings::keys_in(StoredIn::Save), &self.save.options);
    }

    /// Of the pack in use.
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

    /// The ids of what has been won with this pack.
    pub fn unlocks(&self) -> &BTreeSet<String> {
        static NONE: BTreeSet<String> = BTreeSet::new();
        self.progress().map_or(&NONE, |progress| &progress.unlocks)
    }

    /// The championship that is under way in this series.
    pub fn championship(&self, series: &Series) -> Option<Championship> {
        self.progress()?.championships.get(&series.id).copied()
    }

    /// `None` ends it.
    pub fn keep_championship(&mut self, series: &Series, championship: Option<Championship>) {
        self.change_progress(|progress| match championship {
            Some(championship) => {
                _ = progress.championships.insert(series.id.clone(), championship)
            }
            None => _ = progress.championships.remove(&series.id),
        });
    }

    /// Those that the next race will have.
    pub fn walls(&self) -> Walls {
        match self.settings.values.walls {
            wipeout_settings::Walls::Original => Walls::Original,
            wipeout_settings::Walls::Glancing => Walls::Glancing,
        }
    }

    /// A track's own times together with the player's.
    pub fn records(&self, to_beat: &DefaultTimes, key: RecordKey) -> Records {
        let mut records = Records::to_beat(to_beat, key.table);
        if let Some(own) = self.save.records.get(&key) {
            records.merge(own);
        }
        records
    }

    fn progress(&self) -> Option<&Progress> {
        self.save.packs.get(&self.pack_id)
    }
}
