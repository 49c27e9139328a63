//! Output that is cut short, or cannot be written.

use std::fs::{self, File};
use std::io;

use test_support::{Home, checkout};

use crate::{SCENARIO, game};

#[test]
fn every_command_ends_quietly_when_its_reader_has_gone() {
    let home = Home::new();
    fs::write(home.folder().join("race.toml"), SCENARIO).unwrap();
    let data = test_support::path("data");
    let data = data.to_str().unwrap();
    let replay = checkout().join("tests/race/recorded/race.replay");
    for arguments in [
        &["--help"][..],
        &["check", "--data", data],
        &["export-pack", "mine"],
        &["import", data],
        &["simulate", "race.toml"],
        &["replay", "--verify", replay.to_str().unwrap(), "--data", data],
    ] {
        let (reader, unread) = io::pipe().unwrap();
        drop(reader);
        let output = game(&home, arguments).stdout(unread).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && !errors.contains("pipe"), "{arguments:?}: {output:?}");
    }
    assert!(home.folder().join("mine/descriptions/league.toml").exists());
}

#[test]
fn output_that_is_lost_is_an_error() {
    let home = Home::new();
    let mut command = game(&home, &["export-pack", "mine"]);
    command.stdout(File::create("/dev/full").unwrap());
    assert!(crate::refusal(command).starts_with("wipeout-vr: the output cannot be written"));
}
