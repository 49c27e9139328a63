//! Replays and ghosts.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use wipeout_race::{Ghost, Replay};
use wipeout_storage::{Answer, Job};

const GHOST: &[u8] = include_bytes!("../race/recorded/lap.ghost");
const REPLAY: &[u8] = include_bytes!("../race/recorded/race.replay");
const GHOST_FILE: &str = "ghosts/retail-circuit4-rapier-glancing.ghost";

fn ghost() -> Arc<Ghost> {
    Arc::new(Ghost::from_bytes(GHOST).unwrap())
}

/// One run of the program.
fn session(folder: &Path, jobs: impl IntoIterator<Item = Job>) -> Vec<Answer> {
    let (mut storage, _) = crate::open(folder);
    for job in jobs {
        storage.ask(job);
    }
    storage.close();
    std::iter::from_fn(|| storage.poll()).collect()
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
    vr_present::replace_file(&folder.path().join(GHOST_FILE), &GHOST[..999]).unwrap();
    let answers =
        session(folder.path(), [Job::LoadGhost(ghost().key().clone()), Job::SaveGhost(ghost())]);
    assert!(
        matches!(&answers[..], [Answer::Notice(text)] if text.starts_with(&format!("{GHOST_FILE} is damaged")))
    );
    let read = |suffix| fs::read(folder.path().join(format!("{GHOST_FILE}{suffix}"))).unwrap();
    assert!(read(".unusable-1") == GHOST[..999] && read("") == GHOST);
}

#[test]
fn saved_replays_never_replace_each_other() {
    let folder = tempfile::tempdir().unwrap();
    let replay = Replay::from_bytes(REPLAY).unwrap();
    for job in [Job::SaveReplay, Job::KeepReplay, Job::SaveReplay, Job::KeepReplay] {
        crate::open(folder.path()).0.ask(job(replay.clone()));
    }
    for name in ["circuit6-venom-1", "circuit6-venom-2", "last"] {
        assert!(fs::read(folder.path().join(format!("replays/{name}.replay"))).unwrap() == REPLAY);
    }
}

#[test]
fn a_replay_that_cannot_be_written_is_reported() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let answers =
        session(not_a_folder.path(), [Job::SaveReplay(Replay::from_bytes(REPLAY).unwrap())]);
    assert!(
        matches!(&answers[..], [_about_the_save, Answer::Notice(text)] if text.contains("was not saved"))
    );
}
