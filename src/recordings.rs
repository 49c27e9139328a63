//! Replay and ghost files in the user folder. A thread of their own reads and writes them, in the order asked.

use crate::user_folder;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use wipeout_race::{Ghost, GhostKey, MAX_RECORDING_BYTES, RecordingError, Replay};

/// The files' keeper. Dropping it waits until all that was asked is written.
pub struct Recordings {
    jobs: Option<Sender<Job>>,
    answers: Receiver<Answer>,
    thread: Option<JoinHandle<()>>,
}

/// Work for the keeper.
pub enum Job {
    /// Replaces `replays/last.replay`.
    KeepLast(Replay),
    /// Writes a replay under a name of its own.
    Save(Replay),
    LoadGhost(GhostKey),
    /// Stores a ghost, unless the stored one is faster.
    SaveGhost(Arc<Ghost>),
}

/// What came of a job.
pub enum Answer {
    Ghost(Arc<Ghost>),
    /// A sentence for the player. It has been logged, with the full path.
    Notice(String),
}

impl Recordings {
    /// `folder` is the user folder.
    pub fn start(folder: PathBuf) -> Recordings {
        let (jobs, asked) = mpsc::channel();
        let (answer, answers) = mpsc::channel();
        let thread = thread::spawn(move || {
            let shelf = Shelf { folder, answer };
            asked.into_iter().for_each(|job| shelf.work(job));
        });
        Recordings { jobs: Some(jobs), answers, thread: Some(thread) }
    }

    pub fn ask(&self, job: Job) {
        if self.jobs.as_ref().is_none_or(|jobs| jobs.send(job).is_err()) {
            log::error!("Replays and ghosts are no longer being kept; restart the game");
        }
    }

    pub fn poll(&self) -> Option<Answer> {
        self.answers.try_recv().ok()
    }
}

impl Drop for Recordings {
    fn drop(&mut self) {
        self.jobs = None;
        // A panic on the thread has been logged already.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

struct Shelf {
    folder: PathBuf,
    answer: Sender<Answer>,
}

impl Shelf {
    fn work(&self, job: Job) {
        match job {
            Job::KeepLast(replay) => drop(self.write("replays/last.replay", &replay.to_bytes())),
            Job::Save(replay) => {
                let stem = format!("replays/circuit{}-{:?}", replay.circuit + 1, replay.class)
                    .to_lowercase();
                let name = self.unused_name(|number| format!("{stem}-{number}.replay"));
                if self.write(&name, &replay.to_bytes()) {
                    self.tell(format!("Saved as {name}"));
                }
            }
            Job::LoadGhost(key) => {
                if let Ok(Some(ghost)) = self.load_ghost(&key) {
                    let _ = self.answer.send(Answer::Ghost(Arc::new(ghost)));
                }
            }
            Job::SaveGhost(ghost) => {
                let stored = self.load_ghost(ghost.key());
                if stored.is_ok_and(|stored| {
                    stored.is_none_or(|stored| ghost.lap_time() < stored.lap_time())
                }) {
                    self.write(&ghost_name(ghost.key()), &ghost.to_bytes());
                }
            }
        }
    }

    /// A file that cannot be used is moved aside, never overwritten. It is an error if it is still in the way.
    fn load_ghost(&self, key: &GhostKey) -> io::Result<Option<Ghost>> {
        let name = ghost_name(key);
        let path = self.folder.join(&name);
        let cause =
            match read_at_most(&path, MAX_RECORDING_BYTES).map(|bytes| Ghost::from_bytes(&bytes)) {
                Ok(Ok(ghost)) if ghost.key() == key => return Ok(Some(ghost)),
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
                Ok(Ok(_)) => "is of another track",
                Ok(Err(RecordingError::NewerFormat)) => "needs a newer release",
                Ok(Err(_)) => "is damaged",
                Err(_) => "cannot be read",
            };
        let aside = self.unused_name(|number| format!("{name}.unusable-{number}"));
        let moved = fs::rename(&path, self.folder.join(aside));
        let cure = if moved.is_ok() {
            "it is kept aside and your next lap makes a new one"
        } else {
            "remove it"
        };
        self.tell(format!("{name} {cause}; {cure}"));
        moved.map(|()| None)
    }

    fn unused_name(&self, name: impl Fn(u32) -> String) -> String {
        (1..).map(name).find(|name| !self.folder.join(name).exists()).unwrap_or_default()
    }

    fn write(&self, name: &str, bytes: &[u8]) -> bool {
        let written = user_folder::replace(&self.folder.join(name), bytes);
        written
            .map_err(|error| {
                self.tell(format!("{name} was not saved ({}); check the disk", error.kind()))
            })
            .is_ok()
    }

    fn tell(&self, notice: String) {
        log::warn!("In {}: {notice}", self.folder.display());
        let _ = self.answer.send(Answer::Notice(notice));
    }
}

fn ghost_name(key: &GhostKey) -> String {
    format!(
        "ghosts/{}-circuit{}-{:?}-{:?}.ghost",
        key.pack_id,
        key.circuit + 1,
        key.class,
        key.walls
    )
    .to_lowercase()
}

/// Reads a whole file, but gives up on one that is larger than `limit` bytes.
pub fn read_at_most(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        return Err(io::Error::new(
            ErrorKind::FileTooLarge,
            format!("it is larger than {} MiB", limit >> 20),
        ));
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    const GHOST: &[u8] = include_bytes!("../tests/race/recorded/lap.ghost");
    const REPLAY: &[u8] = include_bytes!("../tests/race/recorded/race.replay");
    const GHOST_FILE: &str = "ghosts/retail-circuit4-rapier-glancing.ghost";

    fn ghost() -> Arc<Ghost> {
        Arc::new(Ghost::from_bytes(GHOST).unwrap())
    }

    /// One run of the program.
    fn session(folder: &Path, jobs: impl IntoIterator<Item = Job>) -> Vec<Answer> {
        let mut recordings = Recordings::start(folder.into());
        jobs.into_iter().for_each(|job| recordings.ask(job));
        recordings.jobs = None;
        recordings.answers.iter().collect()
    }

    #[test]
    fn a_ghost_is_there_after_a_restart() {
        let folder = tempfile::tempdir().unwrap();
        let load = || Job::LoadGhost(ghost().key().clone());
        assert!(session(folder.path(), [load(), Job::SaveGhost(ghost())]).is_empty());
        assert!(
            matches!(&session(folder.path(), [load()])[..], [Answer::Ghost(found)] if *found == ghost())
        );
    }

    #[test]
    fn a_damaged_ghost_is_reported_and_kept_aside() {
        let folder = tempfile::tempdir().unwrap();
        user_folder::replace(&folder.path().join(GHOST_FILE), &GHOST[..999]).unwrap();
        let answers = session(
            folder.path(),
            [Job::LoadGhost(ghost().key().clone()), Job::SaveGhost(ghost())],
        );
        assert!(
            matches!(&answers[..], [Answer::Notice(text)] if text.starts_with(&format!("{GHOST_FILE} is damaged")))
        );
        let read = |suffix| fs::read(folder.path().join(format!("{GHOST_FILE}{suffix}"))).unwrap();
        assert!(read(".unusable-1") == GHOST[..999] && read("") == GHOST);
    }

    #[test]
    fn saved_replays_never_replace_each_other() {
        let (folder, replay) = (tempfile::tempdir().unwrap(), Replay::from_bytes(REPLAY).unwrap());
        for job in [Job::Save, Job::KeepLast, Job::Save, Job::KeepLast] {
            Recordings::start(folder.path().into()).ask(job(replay.clone()));
        }
        for name in ["circuit6-venom-1", "circuit6-venom-2", "last"] {
            assert!(
                fs::read(folder.path().join(format!("replays/{name}.replay"))).unwrap() == REPLAY
            );
        }
    }

    #[test]
    fn a_replay_that_cannot_be_written_is_reported() {
        let not_a_folder = tempfile::NamedTempFile::new().unwrap();
        let answers =
            session(not_a_folder.path(), [Job::Save(Replay::from_bytes(REPLAY).unwrap())]);
        assert!(matches!(&answers[..], [Answer::Notice(text)] if text.contains("was not saved")));
    }
}
