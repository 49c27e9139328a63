//! The player's files in the user folder. From the first frame on, one thread reads and writes them all.

mod files;
pub mod offered_discs;
mod race_so_far;
mod recordings;
pub mod save;
pub mod settings;
mod worker;

use std::collections::VecDeque;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use wipeout_game::Save;
use wipeout_race::{Ghost, GhostKey, LiveRace, Replay};
use wipeout_settings::{Changes, InEffect, KeySet, Settings};

use self::race_so_far::RaceSoFar;
use self::recordings::Recordings;
use self::save::SaveFile;
use self::settings::SettingsWatcher;
use self::worker::Worker;

/// Work for the storage thread.
pub enum Job {
    /// Writes these values into `vr.toml`.
    ChangeSettings(Changes),
    /// Writes whatever has changed in the save since the last one. What others have written to the file stays.
    Save(Box<Save>),
    /// Replaces `replays/last.replay`.
    KeepReplay(Replay),
    /// Writes a replay under a name of its own, which begins like this.
    SaveReplay(Replay, String),
    LoadGhost(GhostKey),
    /// Stores a ghost, unless the stored one is faster.
    SaveGhost(GhostKey, Arc<Ghost>),
    /// Notes that this disc image has been imported or declined.
    StopOffering(PathBuf),
}

/// News from the storage thread.
#[derive(Debug)]
pub enum Answer {
    /// What an editor changed in `vr.toml`.
    SettingsEdited(Changes),
    /// The thread has reached the oldest [`Job::ChangeSettings`] that it had not yet answered.
    SettingsReceived,
    /// The save before and after an editor, or another copy of the game, changed it.
    SaveEdited(Box<[Save; 2]>),
    Ghost(Arc<Ghost>),
    /// A sentence for the player, which is in the log already.
    Notice(String),
}

/// What the files held at launch.
pub struct Stored {
    /// From `vr.toml` and the overrides.
    pub settings: InEffect,
    pub save: Save,
}

/// The frame's end of the storage thread. Only opening and closing it wait for the disk.
pub struct Storage {
    jobs: Option<Sender<Job>>,
    answers: Receiver<Answer>,
    /// The keys of each change that the thread has not reached. An edit that crosses one on its way is out of date.
    unreceived: VecDeque<KeySet>,
    race_so_far: RaceSoFar,
    thread: Option<JoinHandle<()>>,
}

impl Storage {
    /// Reads the settings and the save, and starts the thread. Faults are logged or answered, never fatal.
    pub fn open(
        folder: &Path,
        defaults: Settings,
        variables: impl IntoIterator<Item = (OsString, OsString)>,
    ) -> (Self, Stored) {
        let (jobs, queue) = mpsc::channel();
        let (answer, answers) = mpsc::channel();
        let (settings_watcher, settings) =
            SettingsWatcher::open(folder, defaults, variables, answer.clone());
        let (save_file, save) = SaveFile::open(folder, answer.clone());
        let race_so_far = RaceSoFar::default();
        let worker = Worker {
            race_so_far: race_so_far.clone(),
            folder: folder.into(),
            settings: settings_watcher,
            save: save_file,
            recordings: Recordings::new(folder, answer),
        };
        let thread =
            thread::Builder::new().name("storage".into()).spawn(move || worker.run(&queue));
        let thread = thread.inspect_err(|error| log::error!("Nothing will be saved: {error}")).ok();
        let storage =
            Self { jobs: Some(jobs), answers, unreceived: VecDeque::new(), race_so_far, thread };
        (storage, Stored { settings, save })
    }

    /// Returns at once.
    pub fn ask(&mut self, job: Job) {
        if let Job::ChangeSettings(changes) = &job {
            self.unreceived.push_back(changes.keys);
        }
        if self.jobs.as_ref().is_none_or(|jobs| jobs.send(job).is_err()) {
            log::error!(
                "Settings, records and replays are no longer being saved; restart the game"
            );
        }
    }

    /// Has `replays/last.replay` replaced with this race so far. It neither waits nor allocates.
    pub fn keep_race_so_far(&self, race: &LiveRace) {
        self.race_so_far.offer(race);
    }

    /// Lets another thread ask. Closing waits until the sender has been dropped.
    pub fn sender(&self) -> Option<Sender<Job>> {
        self.jobs.clone()
    }

    /// The next answer, if there is one. It neither waits nor allocates.
    pub fn poll(&mut self) -> Option<Answer> {
        loop {
            match self.answers.try_recv().ok()? {
                Answer::SettingsReceived => _ = self.unreceived.pop_front(),
                Answer::SettingsEdited(edits) => {
                    let keys =
                        self.unreceived.iter().fold(edits.keys, |keys, newer| keys.without(*newer));
                    return Some(Answer::SettingsEdited(Changes { keys, ..edits }));
                }
                answer => return Some(answer),
            }
        }
    }

    /// Waits until all that was asked is done, as dropping does. The last answers can still be polled.
    pub fn close(&mut self) {
        self.jobs = None;
        if let Some(thread) = self.thread.take() {
            // A panic there is already in the log.
            let _ = thread.join();
        }
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        self.close();
    }
}
