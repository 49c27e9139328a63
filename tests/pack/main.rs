//! The built-in pack and other data folders, through the real binary.

mod check_circuit;
mod memory;
mod output;
mod replacing;

use std::fs;
use std::path::Path;
use std::process::Command;

use test_support::{Display, Home, rough};

/// Eight ships for a minute on the first circuit, with the player at full thrust.
const SCENARIO: &str =
    "circuit = 'altima'\nclass = 'venom'\nrace = 'single'\npilot = 0\nview = 'chase'\nrate = 120
frames = 7200\nrandom = 0.37\ninputs = [{ frame = 841, throttle = 1.0 }]
[print]\nfrom = 841\nevery = 60\nships = [0, 1, 2, 3, 4, 5, 6, 7]\n";

/// The binary, working in the player's folder.
fn game(home: &Home, arguments: &[&str]) -> Command {
    let mut command = home.command();
    command.current_dir(home.folder()).args(arguments);
    command
}

fn trace(home: &Home, data: &str) -> String {
    fs::write(home.folder().join("race.toml"), SCENARIO).unwrap();
    let output = game(home, &["simulate", "race.toml", "--data", data]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn refusal(mut command: Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

fn edit(path: &Path, from: &str, to: &str) {
    let text = fs::read_to_string(path).unwrap();
    assert!(text.contains(from));
    fs::write(path, text.replacen(from, to, 1)).unwrap();
}

#[test]
fn the_exported_pack_passes_the_check_and_races_as_the_built_in_one_does() {
    let home = Home::new();
    let display = Display::start();
    Home::run(&mut game(&home, &["export-pack", "my pack"]));
    Home::run(game(&home, &["check", "--data", "my pack"]).env("DISPLAY", &display.name));
    let builtin = trace(&home, "builtin");
    assert!(
        builtin.lines().count() > 100
            && builtin != trace(&home, test_support::path("data").to_str().unwrap())
    );
    assert!(trace(&home, "my pack") == builtin && trace(&home, "my pack/wipeout") == builtin);
}

#[test]
fn the_exported_descriptions_build_the_same_bytes_again() {
    let home = Home::new();
    Home::run(&mut game(&home, &["export-pack", "first"]));
    Home::run(&mut game(&home, &["build-pack", "first/descriptions", "second"]));
    let [first, second] =
        ["first", "second"].map(|name| rough::read_folder(&home.folder().join(name)));
    assert!(first.len() > 170 && first == second);
}

#[test]
fn an_edited_circuit_is_raced_under_an_id_of_its_own_and_survives_another_export() {
    let home = Home::new();
    Home::run(&mut game(&home, &["export-pack", "mine"]));
    let circuit = home.folder().join("mine/descriptions/circuits/coral-keys.toml");
    edit(&circuit, "width = 40", "width = 46");
    edit(&home.folder().join("mine/descriptions/league.toml"), "\ntunes = [", "\ntunes = [] # ");
    let own_tune = home.folder().join("mine/wipeout/music/track09.qoa");
    fs::write(&own_tune, "the player's").unwrap();
    Home::run(&mut game(&home, &["export-pack", "mine"]));
    Home::run(&mut game(&home, &["build-pack", "mine/descriptions", "mine"]));
    let built = rough::read_folder(&home.folder().join("mine"));
    let music: Vec<_> = built.keys().filter(|path| path.starts_with("wipeout/music/")).collect();
    assert_eq!(music, ["wipeout/music/track09.qoa"], "the tunes that were taken out are gone");
    let error = refusal(game(&home, &["export-pack", "mine"]));
    assert!(error.contains("holds the pack overglide-edited"), "{error}");
    assert!(
        String::from_utf8_lossy(&built["wipeout/pack.toml"]).contains("id = \"overglide-edited\"")
    );
    assert!(trace(&home, "mine") != trace(&home, "builtin"));

    edit(&circuit, "width = 46", "width = 4");
    let error = refusal(game(&home, &["build-pack", "mine/descriptions", "mine"]));
    assert!(
        error.contains("coral-keys.toml cannot be built (line 4: 4 is not from 24 to 60)"),
        "{error}"
    );
    assert!(rough::read_folder(&home.folder().join("mine")) == built);
}

#[test]
fn a_players_disc_is_never_written_over() {
    let home = Home::new();
    let file = home.folder().join("disc/WIPEOUT/COMMON/ALLSH.PRM");
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(&file, "mine").unwrap();
    for folder in ["disc", "disc/WIPEOUT"] {
        assert!(refusal(game(&home, &["export-pack", folder])).contains("choose another folder"));
    }
    assert_eq!(fs::read_dir(home.folder().join("disc")).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(file).unwrap(), "mine");
}

#[test]
fn data_with_every_quirk_races_and_draws() {
    let home = Home::new();
    let display = Display::start();
    rough::write_rough_copy(&test_support::path("data"), &home.folder().join("rough"));
    assert!(trace(&home, "rough") == trace(&home, test_support::path("data").to_str().unwrap()));
    let mut race = game(
        &home,
        &[
            "--data",
            "rough",
            "--preview",
            "--race",
            "1",
            "--autopilot",
            "--rate",
            "10",
            "--frames",
            "90",
        ],
    );
    Home::run(
        race.env("DISPLAY", &display.name)
            .env("SDL_VIDEODRIVER", "x11")
            .env("WIPEOUT_VR_DUMP_FRAME", "90"),
    );
    let eye = home.dump().picture("vr-eye0.bmp");
    assert!(
        eye.0.pixels().map(|pixel| pixel.0).collect::<std::collections::HashSet<_>>().len() > 500
    );
}
