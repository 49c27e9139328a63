//! The storage thread's loop.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::race_so_far::RaceSoFar;
use super::recordings::Recordings;
use super::save::SaveFile;
use super::settings::SettingsWatcher;
use super::{Job, offered_discs};

const LOOK_EVERY: Duration = Duration::from_millis(100);

pub(super) struct Worker {
    pub folder: PathBuf,
    pub settings: SettingsWatcher,
    pub save: SaveFile,
    pub recordings: Recordings,
    pub race_so_far: RaceSoFar,
}

impl Worker {
    /// Works until every sender has been dropped.
    pub fn run(mut self, queue: &Receiver<Job>) {
        let mut next_look = Instant::now() + LOOK_EVERY;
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
                self.save.look_for_edits();
                self.keep_race_so_far();
                next_look = Instant::now() + LOOK_EVERY;
            }
        }
        self.keep_race_so_far();
        self.save.close();
        self.settings.sync();
    }

    fn keep_race_so_far(&mut self) {
        if let Some(replay) = self.race_so_far.take() {
            self.recordings.keep_last(&replay);
        }
    }

    fn work(&mut self, job: Job) {
        match job {
            Job::ChangeSettings(changes) => self.settings.change(&changes),
            Job::Save(save) => self.save.change(*save),
            Job::KeepReplay(replay) => {
                // An earlier part of the same race must not be written after it.
                self.race_so_far.take();
                self.recordings.keep_last(&replay);
            }
            Job::SaveReplay(replay, stem) => self.recordings.save_replay(&replay, &stem),
            Job::LoadGhost(key) => self.recordings.load_ghost(&key),
            Job::SaveGhost(key, ghost) => self.recordings.save_ghost(&key, &ghost),
            Job::StopOffering(image) => offered_discs::add(&self.folder, &image),
        }
    }
}
