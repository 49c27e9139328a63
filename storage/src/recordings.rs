//! Replays and ghosts on disk.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;

use wipeout_game::save::{class_word, walls_word};
use wipeout_race::{Ghost, GhostKey, MAX_RECORDING_BYTES, RecordingError, Replay};

use super::{Answer, files};

const LAST_REPLAY: &str = "replays/last.replay";

pub(super) struct Recordings {
    folder: PathBuf,
    answers: Sender<Answer>,
}

impl Recordings {
    pub fn new(folder: &Path, answers: Sender<Answer>) -> Self {
        Self { folder: folder.into(), answers }
    }

    pub fn keep_last(&self, replay: &Replay) {
        self.write(&self.folder.join(LAST_REPLAY), &replay.to_bytes());
    }

    pub fn save_replay(&self, replay: &Replay) {
        let stem = format!("replays/circuit{}-{}", replay.circuit + 1, class_word(replay.class));
        let path = files::unused_path(|number| self.folder.join(format!("{stem}-{number}.replay")));
        if self.write(&path, &replay.to_bytes()) {
            self.tell(format!("Saved as {}", self.name(&path)));
        }
    }

    pub fn load_ghost(&self, key: &GhostKey) {
        if let Ok(Some(ghost)) = self.read_ghost(key) {
            let _ = self.answers.send(Answer::Ghost(Arc::new(ghost)));
        }
    }

    pub fn save_ghost(&self, ghost: &Ghost) {
        if let Ok(stored) = self.read_ghost(ghost.key())
            && stored.is_none_or(|stored| ghost.lap_time() < stored.lap_time())
        {
            self.write(&self.ghost_path(ghost.key()), &ghost.to_bytes());
        }
    }

    /// A file that cannot be used is moved aside, never overwritten. It is an error if it is still in the way.
    fn read_ghost(&self, key: &GhostKey) -> io::Result<Option<Ghost>> {
        let path = self.ghost_path(key);
        let cause = match files::read(&path, MAX_RECORDING_BYTES as u64) {
            Ok(None) => return Ok(None),
            Ok(Some(bytes)) => match Ghost::from_bytes(&bytes) {
                Ok(ghost) if ghost.key() == key => return Ok(Some(ghost)),
                Ok(_) => "is of another track",
                Err(RecordingError::NewerFormat) => "needs a newer release",
                Err(_) => "is damaged",
            },
            Err(_) => "cannot be read",
        };
        let aside =
            files::unused_path(|number| path.with_added_extension(format!("unusable-{number}")));
        let moved = fs::rename(&path, aside);
        let cure = if moved.is_ok() {
            "it is kept aside and your next lap makes a new one"
        } else {
            "remove it"
        };
        self.tell(format!("{} {cause}; {cure}", self.name(&path)));
        moved.map(|()| None)
    }

    fn ghost_path(&self, key: &GhostKey) -> PathBuf {
        let pack = key.pack_id.to_lowercase();
        let circuit = key.circuit + 1;
        let class = class_word(key.class);
        let walls = walls_word(key.walls);
        self.folder.join(format!("ghosts/{pack}-circuit{circuit}-{class}-{walls}.ghost"))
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
