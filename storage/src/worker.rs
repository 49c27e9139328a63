//! The storage thread's loop.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::recordings::Recordings;
use super::save::SaveFile;
use super::settings::SettingsWatcher;
use super::{Job, offered_discs};

const LOOK_AT_SETTINGS_EVERY: Duration = Duration::from_millis(100);

pub(super) struct Worker {
    pub folder: PathBuf,
    pub settings: SettingsWatcher,
    pub save: SaveFile,
    pub recordings: Recordings,
}

impl Worker {
    /// Works until every sender has been dropped.
    pub fn run(mut self, queue: &Receiver<Job>) {
        let mut next_look = Instant::now() + LOOK_AT_SETTINGS_EVERY;
        loop {
            self.save.write_if_changed();
            match queue.recv_timeout(next_look.saturating_duration_since(Instant::now())) {
                Ok(first) => self.work(first),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            // Of several saves in the queue, only the last needs writing.
            for job in queue.try_iter() {
                self.work(job);
            }
            if Instant::now() >= next_look {
                self.settings.sync_if_settled();
                next_look = Instant::now() + LOOK_AT_SETTINGS_EVERY;
            }
        }
        self.save.close();
        self.settings.sync();
    }

    fn work(&mut self, job: Job) {
        match job {
            Job::ChangeSettings(changes) => self.settings.change(&changes),
            Job::Save(save) => self.save.change(*save),
            Job::KeepReplay(replay) => self.recordings.keep_last(&replay),
            Job::SaveReplay(replay) => self.recordings.save_replay(&replay),
            Job::LoadGhost(key) => self.recordings.load_ghost(&key),
            Job::SaveGhost(ghost) => self.recordings.save_ghost(&ghost),
            Job::StopOffering(image) => offered_discs::add(&self.folder, &image),
        }
    }
}
