//! The thread that saves the game's changes and notices an editor's.

use std::path::PathBuf;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::disk::{self, Stamp};
use crate::keys::KeySet;
use crate::load::{listed, log_notes, read_file};
use crate::store::Exchange;
use crate::{Settings, SettingsFile};

const LOOK_EVERY: Duration = Duration::from_millis(100);

pub(crate) struct Keeper {
    path: PathBuf,
    defaults: Settings,
    exchange: Exchange,
    /// The file's values when it was last read or written.
    on_disk: Settings,
    /// Its values when an editor last saved it, or at launch: what an editor may still have open.
    in_editor: Settings,
    /// Changes that could not be written. They go with the next one.
    unsaved: KeySet,
    /// The file's faults that are already in the log.
    notes: Vec<String>,
    read_at: Option<Stamp>,
    seen_at: Option<Stamp>,
}

impl Keeper {
    /// Mends the file, then starts the thread.
    pub fn start(
        path: PathBuf,
        defaults: Settings,
        on_disk: Settings,
        exchange: Exchange,
    ) -> Option<JoinHandle<()>> {
        let (unsaved, notes) = (KeySet::default(), Vec::new());
        let mut keeper = Keeper {
            path,
            defaults,
            exchange,
            on_disk,
            in_editor: on_disk,
            unsaved,
            notes,
            read_at: None,
            seen_at: None,
        };
        keeper.save(KeySet::default(), &on_disk);
        read_file(&keeper.path, &defaults, SettingsFile::read, &mut keeper.notes);
        let thread = thread::Builder::new().name("settings".into()).spawn(move || keeper.run());
        thread.inspect_err(|error| log::error!("[vr] settings will not be saved: {error}")).ok()
    }

    fn run(mut self) {
        loop {
            thread::park_timeout(LOOK_EVERY);
            let is_closing = self.exchange.lock().is_closing;
            let stamp = Stamp::of(&self.path);
            // A file that has changed since the last look may be half written.
            let is_settled = std::mem::replace(&mut self.seen_at, stamp) == stamp;
            if !is_settled && !is_closing {
                continue;
            }
            if stamp.is_some() && std::mem::replace(&mut self.read_at, stamp) != stamp {
                self.take_edits();
            }
            let (changed, values) = {
                let mut shared = self.exchange.lock();
                (std::mem::take(&mut shared.to_save), shared.values)
            };
            if !changed.is_empty() {
                // A file that was deleted comes back with all that is in effect.
                let lost = if stamp.is_none() {
                    values.differences(&self.defaults)
                } else {
                    KeySet::default()
                };
                self.save(changed.with(lost), &values);
            }
            if is_closing {
                return;
            }
        }
    }

    fn save(&mut self, changed: KeySet, values: &Settings) {
        let keys = changed.with(self.unsaved);
        match disk::update(&self.path, &self.defaults, keys, values) {
            Ok(()) => {
                self.on_disk.copy(keys, values);
                self.unsaved = KeySet::default();
            }
            Err(error) => {
                if self.unsaved.is_empty() {
                    log::warn!(
                        "[vr] cannot save {} ({error}); changes last until you quit",
                        self.path.display()
                    );
                }
                self.unsaved = keys;
            }
        }
    }

    fn take_edits(&mut self) {
        let mut notes = Vec::new();
        let file = read_file(&self.path, &self.defaults, SettingsFile::read, &mut notes);
        if notes != self.notes {
            log_notes(&notes);
            self.notes = notes;
        }
        let edited = file.values.differences(&self.on_disk);
        if edited.is_empty() || file.given.is_empty() {
            return;
        }
        // An editor that loaded the file before the game saved it writes all the old values back, beside its own edit.
        let own_edits = file.values.differences(&self.in_editor);
        let saved_by_game = self.on_disk.differences(&self.in_editor).without(own_edits);
        let is_stale = !own_edits.is_empty() && !edited.without(saved_by_game).is_empty();
        let undone = if is_stale { saved_by_game } else { KeySet::default() };
        (self.on_disk, self.in_editor) = (file.values, file.values);

        let mut shared = self.exchange.lock();
        shared.to_save = shared.to_save.with(undone);
        let taken = edited.without(shared.to_save);
        shared.values.copy(taken, &file.values);
        let values = shared.values;
        drop(shared);
        self.unsaved = self.unsaved.without(taken);
        log::info!("[vr] {} was edited: {}", self.path.display(), listed(taken, &values));
        if !undone.is_empty() {
            log::info!(
                "[vr] the editor had an older copy; keeping the game's {}",
                listed(undone, &values)
            );
        }
    }
}
