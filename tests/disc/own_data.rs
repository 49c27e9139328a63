//! What only an owner of the disc can check. `WIPEOUT_VR_TEST_DATA` names the data folder.

use std::path::PathBuf;

use assets_layout::layout::PILOTS;
use assets_layout::{Class, GameData, Source};
use test_support::{Display, Home};
use wipeout_draw::CommonMeshes;
use wipeout_race::{Control, Controls, Course, Race, Solo, TICKS_PER_SECOND};

/// About three times what the longest circuit needs.
const LAP_LIMIT_SECONDS: u32 = 300;

fn folder() -> PathBuf {
    std::env::var_os("WIPEOUT_VR_TEST_DATA")
        .map_or_else(|| test_support::path("data"), PathBuf::from)
}

fn data() -> GameData {
    Source::folder(&folder()).and_then(GameData::open).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
#[ignore = "full: for the data that WIPEOUT_VR_TEST_DATA names"]
fn every_file_loads_and_every_circuit_can_be_lapped() {
    let data = data();
    let survey = data.survey();
    for warning in &survey.warnings {
        println!("warning: {warning}");
    }
    let mut faults = survey.errors;
    for (index, circuit) in
        data.pack().circuits.iter().enumerate().filter(|(_, circuit)| circuit.installed)
    {
        for class in [Class::VENOM, Class::RAPIER] {
            let name = format!("{}, {class:?}", circuit.name);
            match data.road(index, class).map(Course::without_scenery).map(lap_seconds) {
                Ok(Some(seconds)) => println!("{name}: a lap in {seconds:.1} s"),
                Ok(None) => faults.push(format!("{name}: no lap in {LAP_LIMIT_SECONDS} s")),
                Err(error) => faults.push(format!("{name}: {error}")),
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn lap_seconds(course: std::sync::Arc<Course>) -> Option<f32> {
    let mut race =
        Race::new(course, Solo { control: Control::Autopilot, ..Solo::default() }.setup());
    (0..LAP_LIMIT_SECONDS * TICKS_PER_SECOND).find_map(|_| {
        race.tick(&[Controls::default()]);
        race.first_seat().lap_times().first().copied()
    })
}

#[test]
#[ignore = "full: for the data that WIPEOUT_VR_TEST_DATA names"]
fn every_ship_takes_a_cockpit() {
    let display = Display::start();
    for pilot in 0..PILOTS {
        let home = Home::new();
        let mut game = home.command();
        game.env("DISPLAY", &display.name)
            .envs([("WIPEOUT_VR_DUMP_FRAME", "70"), ("WIPEOUT_VR_EYE_SIZE", "512")]);
        game.args([
            "--preview",
            "--race",
            "1",
            "--autopilot",
            "--rate",
            "10",
            "--frames",
            "70",
            "--pilot",
            &pilot.to_string(),
        ]);
        Home::run(game.arg("--data").arg(folder()));
        let picture = home.dump().picture("vr-view.png").keep(&format!("own-cockpit-{pilot}"));
        println!("{}: {}", data().pack().pilots[pilot], picture.display());
    }
    assert_eq!(CommonMeshes::new(&data().common().unwrap()).0.cockpits_fitted(), PILOTS);
}
