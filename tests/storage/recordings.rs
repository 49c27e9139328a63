//! Replays and ghosts.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use assets_layout::Class;
use wipeout_race::{Controls, Course, Ghost, GhostKey, LiveRace, Playback, Replay, Solo, Walls};
use wipeout_storage::{Answer, Job};

const GHOST: &[u8] = include_bytes!("../race/recorded/lap.ghost");
const REPLAY: &[u8] = include_bytes!("../race/recorded/race.replay");

fn ghost() -> Arc<Ghost> {
    Arc::new(Ghost::from_bytes(GHOST).unwrap())
}

fn course(circuit: usize) -> Arc<Course> {
    Course::without_scenery(test_support::test_data().road(circuit, Class::RAPIER).unwrap())
}

/// That of `GHOST`.
fn key() -> GhostKey {
    GhostKey::new(&course(3), Walls::Glancing)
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

fn finds_the_ghost(folder: &Path, key: GhostKey) -> bool {
    match &session(folder, [Job::LoadGhost(key)])[..] {
        [] => false,
        [Answer::Ghost(found)] if *found == ghost() => true,
        answers => panic!("{answers:?}"),
    }
}

#[test]
fn a_ghost_is_there_after_a_restart_for_its_own_road_alone() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        session(folder.path(), [Job::LoadGhost(key()), Job::SaveGhost(key(), ghost())]).is_empty()
    );
    assert!(!finds_the_ghost(folder.path(), GhostKey::new(&course(2), Walls::Glancing)));
    assert!(!finds_the_ghost(folder.path(), GhostKey::new(&course(3), Walls::Original)));
    assert!(finds_the_ghost(folder.path(), key()));
}

#[test]
fn a_ghost_of_the_first_release_is_found_under_any_pack_even_if_it_was_set_aside() {
    for name in [
        "retail-circuit4-rapier-glancing.ghost",
        "x-edited-circuit1-rapier-glancing.ghost.unusable-1",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("ghosts").join(name);
        vr_present::replace_file(&path, GHOST).unwrap();
        assert!(!finds_the_ghost(folder.path(), GhostKey::new(&course(2), Walls::Glancing)));
        assert!(finds_the_ghost(folder.path(), key()) && path.exists());
    }
}

#[test]
fn a_damaged_ghost_is_reported_and_kept_aside() {
    let folder = tempfile::tempdir().unwrap();
    let file = format!("ghosts/{}-glancing.ghost", key().road);
    vr_present::replace_file(&folder.path().join(&file), &GHOST[..999]).unwrap();
    let answers = session(folder.path(), [Job::LoadGhost(key()), Job::SaveGhost(key(), ghost())]);
    assert!(
        matches!(&answers[..], [Answer::Notice(text)] if text.starts_with(&format!("{file} is damaged")))
    );
    let read = |suffix| fs::read(folder.path().join(format!("{file}{suffix}"))).unwrap();
    assert!(read(".unusable-1") == GHOST[..999] && read("") == GHOST);
}

#[test]
fn saved_replays_never_replace_each_other() {
    let folder = tempfile::tempdir().unwrap();
    let replay = Replay::from_bytes(REPLAY).unwrap();
    for _ in 0..2 {
        session(
            folder.path(),
            [Job::SaveReplay(replay.clone(), "race".into()), Job::KeepReplay(replay.clone())],
        );
    }
    for name in ["race-1", "race-2", "last"] {
        let stored = fs::read(folder.path().join(format!("replays/{name}.replay"))).unwrap();
        assert!(Replay::from_bytes(&stored).unwrap() == replay);
    }
}

#[test]
fn the_race_so_far_is_written_while_the_game_runs() {
    let folder = tempfile::tempdir().unwrap();
    let (storage, _) = crate::open(folder.path());
    let mut live = LiveRace::new(course(1), Solo::default());
    for offer in 0..3 {
        live.advance(0.1, &Controls { throttle: 1.0, ..Controls::default() });
        let stored =
            || Replay::from_bytes(&fs::read(folder.path().join("replays/last.replay")).ok()?).ok();
        test_support::wait_until(|| {
            storage.keep_race_so_far(&live);
            stored() == Some(live.replay())
        });
        assert!(Playback::open(&stored().unwrap(), course(1)).is_ok(), "{offer}");
    }
}

#[test]
fn a_replay_that_cannot_be_written_is_reported() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let save = Job::SaveReplay(Replay::from_bytes(REPLAY).unwrap(), "race".into());
    let answers = session(not_a_folder.path(), [save]);
    assert!(
        matches!(&answers[..], [_about_the_save, Answer::Notice(text)] if text.contains("was not saved"))
    );
}
