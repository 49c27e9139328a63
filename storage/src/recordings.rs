//! Replays and ghosts on disk.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;

use wipeout_game::save::walls_word;
use wipeout_race::{Ghost, GhostKey, MAX_RECORDING_BYTES, RecordingError, Replay};

use super::{Answer, files};

const LAST_REPLAY: &str = "replays/last.replay";

pub(super) struct Recordings {
    folder: PathBuf,
    answers: Sender<Answer>,
    /// The last replay is written every few seconds, and its failing is told only once.
    is_last_failing: bool,
}

impl Recordings {
    pub fn new(folder: &Path, answers: Sender<Answer>) -> Self {
        Self { folder: folder.into(), answers, is_last_failing: false }
    }

    /// Replaces `last.replay`.
    pub fn keep_last(&mut self, replay: &Replay) {
        let path = self.folder.join(LAST_REPLAY);
        self.is_last_failing = if self.is_last_failing {
            files::replace(&path, &replay.to_bytes()).is_err()
        } else {
            !self.write(&path, &replay.to_bytes())
        };
    }

    pub fn save_replay(&self, replay: &Replay, stem: &str) {
        let path = files::unused_path(|number| {
            self.folder.join(format!("replays/{stem}-{number}.replay"))
        });
        if self.write(&path, &replay.to_bytes()) {
            self.tell(format!("Saved as {}", self.name(&path)));
        }
    }

    /// Answers with the fastest ghost that is stored for this road, if there is one.
    pub fn load_ghost(&self, key: &GhostKey) {
        let paths = self.older_ghost_paths(key).into_iter().chain([self.ghost_path(key)]);
        let ghosts =
            paths.filter_map(|path| self.read_ghost(&path).ok()?).filter(|ghost| ghost.fits(key));
        if let Some(ghost) = ghosts.min_by(|a, b| a.lap_time().total_cmp(&b.lap_time())) {
            let _ = self.answers.send(Answer::Ghost(Arc::new(ghost)));
        }
    }

    /// Unless the stored one is faster.
    pub fn save_ghost(&self, key: &GhostKey, ghost: &Ghost) {
        let path = self.ghost_path(key);
        if let Ok(stored) = self.read_ghost(&path)
            && stored.is_none_or(|stored| ghost.lap_time() < stored.lap_time())
        {
            self.write(&path, &ghost.to_bytes());
        }
    }

    /// A file that cannot be used is moved aside, never overwritten. It is an error if it is still in the way.
    fn read_ghost(&self, path: &Path) -> io::Result<Option<Ghost>> {
        let cause = match files::read(path, MAX_RECORDING_BYTES as u64) {
            Ok(None) => return Ok(None),
            Ok(Some(bytes)) => match Ghost::from_bytes(&bytes) {
                Ok(ghost) => return Ok(Some(ghost)),
                Err(RecordingError::NewerFormat) => "needs a newer release",
                Err(_) => "is damaged",
            },
            Err(_) => "cannot be read",
        };
        if path.extension().is_some_and(|extension| extension != "ghost") {
            return Ok(None);
        }
        let aside =
            files::unused_path(|number| path.with_added_extension(format!("unusable-{number}")));
        let moved = fs::rename(path, aside);
        let cure = if moved.is_ok() {
            "it is kept aside and your next lap makes a new one"
        } else {
            "remove it"
        };
        self.tell(format!("{} {cause}; {cure}", self.name(path)));
        moved.map(|()| None)
    }

    fn ghost_path(&self, key: &GhostKey) -> PathBuf {
        self.folder.join(format!("ghosts/{}-{}.ghost", key.road, walls_word(key.walls)))
    }

    /// Release 0.1.0 wrote `PACK-circuitN-CLASS-WALLS.ghost`, and moved it aside when another road took that place.
    fn older_ghost_paths(&self, key: &GhostKey) -> Vec<PathBuf> {
        let Some(class) = key.disc_class else { return Vec::new() };
        let ending = format!("-{class}-{}.ghost", walls_word(key.walls));
        let entries = fs::read_dir(self.folder.join("ghosts")).into_iter().flatten().flatten();
        let older = entries.filter(|entry| entry.file_name().to_string_lossy().contains(&ending));
        older.map(|entry| entry.path()).collect()
    }

    /// Tells the player of a failure, and returns whether the file was written.
    fn write(&self, path: &Path, bytes: &[u8]) -> bool {
        let written = files::replace(path, bytes);
        if let Err(error) = &written {
            self.tell(format!(
                "{} was not saved ({}); check the disk",
                self.name(path),
                error.kind()
            ));
        }
        written.is_ok()
    }

    /// The path within the user folder, which is short enough for the screen.
    fn name<'a>(&self, path: &'a Path) -> std::path::Display<'a> {
        path.strip_prefix(&self.folder).unwrap_or(path).display()
    }

    fn tell(&self, notice: String) {
        log::warn!("In {}: {notice}", self.folder.display());
        let _ = self.answers.send(Answer::Notice(notice));
    }
}
