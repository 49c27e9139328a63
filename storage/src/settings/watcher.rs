//! Keeps `vr.toml` and a running game in step: it saves the game's changes and notices an editor's.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use assets_layout::Stamp;
use wipeout_settings::{Changes, InEffect, KeySet, Settings, SettingsFile, SettingsTable};

use super::{FILE, Loaded, delete_once_file, log_notes, read, update};
use crate::{Answer, files};

/// The storage thread's view of `vr.toml`.
pub struct SettingsWatcher {
    folder: PathBuf,
    path: PathBuf,
    answers: Sender<Answer>,
    defaults: Settings,
    /// What the file should hold, and the keys that are still to be written.
    wanted: Changes,
    /// Keys that could not be written. They go with the next change.
    unsaved: KeySet,
    /// The file's values when it was last read or written.
    on_disk: Settings,
    /// Its values when an editor last saved it, or at launch: what an editor may still have open.
    in_editor: Settings,
    /// The file's faults that are already in the log.
    notes: Vec<String>,
    read_at: Option<Stamp>,
    seen_at: Option<Stamp>,
}

impl SettingsWatcher {
    /// Loads and mends `vr.toml`, uses up `vr.once.toml`, and applies `variables`.
    pub fn open(
        folder: &Path,
        defaults: Settings,
        variables: impl IntoIterator<Item = (OsString, OsString)>,
        answers: Sender<Answer>,
    ) -> (Self, InEffect) {
        let Loaded { in_effect, notes, in_file } = Loaded::read(folder, defaults, variables);
        log_notes(&notes);
        let overrides = in_effect.overrides();
        if !overrides.keys.is_empty() {
            log::info!("[vr] overridden for this launch: {overrides}");
        }
        delete_once_file(folder);
        let mut watcher = Self {
            folder: folder.into(),
            path: folder.join(FILE),
            answers,
            defaults,
            wanted: Changes { keys: KeySet::default(), values: in_file },
            unsaved: KeySet::default(),
            on_disk: in_file,
            in_editor: in_file,
            notes: Vec::new(),
            read_at: None,
            seen_at: None,
        };
        watcher.write();
        read(&watcher.path, &defaults, SettingsFile::read, &mut watcher.notes);
        (watcher, in_effect)
    }

    /// Takes the game's changes, which the next sync writes.
    pub fn change(&mut self, changes: &Changes) {
        self.wanted.values.copy(changes.keys, &changes.values);
        self.wanted.keys = self.wanted.keys.with(changes.keys);
        let _ = self.answers.send(Answer::SettingsReceived);
    }

    /// A file that has changed since the last look may be half written, so it waits for the next.
    pub fn sync_if_settled(&mut self) {
        let stamp = files::stamp(&self.path);
        if stamp == self.seen_at {
            self.sync_at(stamp);
        }
        self.seen_at = stamp;
    }

    /// Takes in an editor's changes, then writes the game's.
    pub fn sync(&mut self) {
        self.sync_at(files::stamp(&self.path));
    }

    fn sync_at(&mut self, stamp: Option<Stamp>) {
        if stamp.is_some() && stamp != self.read_at {
            self.read_at = stamp;
            self.take_edits();
        }
        if self.wanted.keys.is_empty() {
            return;
        }
        if stamp.is_none() {
            // A file that was deleted comes back with all that is in effect.
            self.wanted.keys =
                self.wanted.keys.with(self.wanted.values.differences(&self.defaults));
        }
        self.write();
    }

    fn write(&mut self) {
        let keys = std::mem::take(&mut self.wanted.keys).with(self.unsaved);
        match update(&self.folder, &self.defaults, &Changes { keys, ..self.wanted }) {
            Ok(()) => {
                self.on_disk.copy(keys, &self.wanted.values);
                self.unsaved = KeySet::default();
            }
            Err(error) => {
                if self.unsaved.is_empty() {
                    let path = self.path.display();
                    log::warn!("[vr] cannot save {path} ({error}); changes last until you quit");
                }
                self.unsaved = keys;
            }
        }
    }

    fn take_edits(&mut self) {
        let mut notes = Vec::new();
        let file = read(&self.path, &self.defaults, SettingsFile::read, &mut notes);
        if notes != self.notes {
            log_notes(&notes);
            self.notes = notes;
        }
        let edited = file.values.differences(&self.on_disk);
        if edited.is_empty() || file.given().keys.is_empty() {
            return;
        }
        // An editor that loaded the file before the game saved it writes all the old values back, beside its own edit.
        let own_edits = file.values.differences(&self.in_editor);
        let saved_by_game = self.on_disk.differences(&self.in_editor).without(own_edits);
        let is_stale = !own_edits.is_empty() && !edited.without(saved_by_game).is_empty();
        let undone = if is_stale { saved_by_game } else { KeySet::default() };
        self.on_disk = file.values;
        self.in_editor = file.values;

        self.wanted.keys = self.wanted.keys.with(undone);
        let taken = Changes { keys: edited.without(self.wanted.keys), values: file.values };
        self.wanted.values.copy(taken.keys, &taken.values);
        self.unsaved = self.unsaved.without(taken.keys);
        let _ = self.answers.send(Answer::SettingsEdited(taken));
        log::info!("[vr] {} was edited: {taken}", self.path.display());
        if !undone.is_empty() {
            let kept = Changes { keys: undone, ..self.wanted };
            log::info!("[vr] the editor had an older copy; keeping the game's {kept}");
        }
    }
}
