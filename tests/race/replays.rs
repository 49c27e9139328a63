//! Files from the first release, which must play in every later one or say why they cannot.

use crate::{assert_refused, in_tests, run, run_on};
use std::fs;
use std::os::unix::fs::symlink;
use wipeout_race::Ghost;

/// If this fails because the rules were changed on purpose, raise `RULES` and record the two races again.
#[test]
fn recorded_races_verify_and_print_their_times() {
    let verify = |name: &str| run(&[&"replay", &in_tests(name), &"--verify"]).unwrap();
    assert_eq!(
        verify("race/recorded/race.replay"),
        "SILVERSTREAM, Venom class, original walls, ANASTASIA CHEROVOSKI, race, place 7\n\
         lap 1  1:08.861\nlap 2  1:10.567\nlap 3  1:01.577\ntotal  3:21.005\n"
    );
    assert!(verify("race/recorded/trial.replay").ends_with("lap 3  0:45.647\ntotal  3:05.907\n"));
}

#[test]
fn a_stored_ghost_still_opens() {
    let ghost = Ghost::from_bytes(&fs::read(in_tests("race/recorded/lap.ghost")).unwrap()).unwrap();
    assert_eq!((ghost.lap_time(), ghost.ship_at(20.0).unwrap().pilot), (45.647324, 6));
}

#[test]
fn a_replay_that_cannot_be_played_says_why_before_any_window_opens() {
    let replay = in_tests("race/recorded/race.replay");
    let folder = tempfile::tempdir().unwrap();
    let other_data = folder.path().join("wipeout");
    fs::create_dir(&other_data).unwrap();
    for (name, source) in [("common", "common"), ("track09", "track13"), ("track13", "track13")] {
        symlink(in_tests("data/wipeout").join(source), other_data.join(name)).unwrap();
    }
    assert_refused(
        run_on(&other_data, &[&"replay", &replay]),
        &["race.replay", "other track data", "retail"],
    );
    assert_refused(
        run(&[&"replay", &in_tests("race/recorded/lap.ghost")]),
        &["lap.ghost", "not a replay"],
    );
    assert_refused(run(&[&"replay", &"absent.replay"]), &["absent.replay", "cannot be read"]);

    let copy = folder.path().join("copy.replay");
    for (bytes, complaint) in
        [(&fs::read(replay).unwrap()[..9000], "damaged"), (&vec![0; 3 << 20], "larger than")]
    {
        fs::write(&copy, bytes).unwrap();
        assert_refused(run(&[&"replay", &copy, &"--verify"]), &["copy.replay", complaint]);
    }
}
