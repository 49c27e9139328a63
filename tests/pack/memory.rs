//! How much memory a build takes.

use std::fs;
use std::process::Command;

use test_support::{Home, program};

use crate::{edit, game};

#[test]
#[ignore = "full: renders an hour and a half of music"]
fn eleven_tunes_of_the_greatest_length_build_in_300_megabytes() {
    let home = Home::new();
    Home::run(&mut game(&home, &["export-pack", "mine"]));
    let at = |name| home.folder().join("mine/descriptions").join(name);
    let plays = "9".repeat(48);
    let part = format!("{{ voice = 'hat', level = 1, steps = 'x...', plays = '{plays}' }}");
    let tune = format!("title = 'Long'\ntempo = 90\nkey = 30\nchords = [0]\nparts = [{part}]");
    fs::write(at("tunes/long.toml"), tune).unwrap();
    edit(&at("league.toml"), "\ntunes = [", &format!("\ntunes = {:?} # ", ["long"; 11]));

    let mut build = Command::new("prlimit");
    build.arg("--data=300000000").arg(program());
    Home::run(build.current_dir(home.folder()).args(["build-pack", "mine/descriptions", "mine"]));
    let last = fs::metadata(home.folder().join("mine/wipeout/music/track11.qoa")).unwrap();
    assert!(last.len() > 18_000_000);
}
