//! The replay viewer.

use test_support::player::{DATA, PAD, Player};
use vr_commands::Mode;
use wipeout_game::{Button, Request, Start};
use wipeout_race::{COCKPIT_POINT, Control, Controls, Course, LiveRace, Solo};

/// In the viewer, at the start of 40 s of a race.
fn watching() -> Player {
    let course = Course::without_scenery(DATA.road(1, Default::default()).unwrap());
    let mut live = LiveRace::new(course, Solo { control: Control::Autopilot, ..Solo::default() });
    (0..200).for_each(|_| live.advance(0.2, &Controls::default()));
    Player::at(Start::Replay {
        replay: live.replay().into(),
        circuit: 1,
        class: Default::default(),
    })
}

#[test]
fn a_finished_race_can_be_watched_and_saved_from_its_results() {
    let mut player = Player::racing();
    player.finish();
    let results = player.title();
    let laps = player.race().first_seat().lap_times().to_vec();
    player.choose(&["WATCH REPLAY"]);
    assert!(player.frame().staging.blackout, "one frame has raced the whole replay");
    player.wait(4.0);
    assert_eq!(player.game.scene_name(), "replay");
    player.change("TIME", Button::DPAD_RIGHT, 60);
    assert_eq!(player.playback().race().first_seat().lap_times(), laps);

    player.tap(Button::B);
    assert_eq!(player.title(), results);
    player.choose(&["SAVE REPLAY"]);
    assert!(player.requests.iter().any(|request| matches!(request, Request::SaveReplay(..))));
}

#[test]
fn a_replay_pauses_slows_and_seeks() {
    let mut player = watching();
    assert_eq!(player.replay_speed(), 1.0);
    player.change("SPEED", Button::DPAD_LEFT, 2);
    assert_eq!(player.replay_speed(), 0.25);
    player.tap(Button::A);
    assert_eq!(player.replay_speed(), 0.0);
    player.tap(Button::A);

    player.change("TIME", Button::DPAD_RIGHT, 4);
    player.tap(Button::DPAD_LEFT);
    assert!((16.0..17.0).contains(&player.playback().position()));
    player.set_button(PAD, Button::DPAD_RIGHT, 1.0);
    player.wait(2.0);
    player.set_button(PAD, Button::DPAD_RIGHT, 0.0);
    assert_eq!((player.playback().position().round(), player.replay_speed()), (40.0, 0.0));
    player.tap(Button::A);
    assert!(player.playback().position() < 0.1 && player.replay_speed() == 0.25);

    player.set_focus(false);
    assert_eq!(player.replay_speed(), 0.0);
    player.set_focus(true);
    player.tap(Button::B);
    assert_eq!(player.game.scene_name(), "menu");
}

#[test]
fn a_click_on_the_timeline_seeks() {
    let mut player = watching();
    player.point(70.0, 135.0 - 29.0);
    player.key(Button::MOUSE_LEFT);
    assert_eq!(player.playback().position().round(), 30.0);
}

#[test]
fn every_ship_can_be_ridden() {
    let mut player = watching();
    player.wait(15.0);
    player.change("VIEW", Button::DPAD_LEFT, 1);
    for pilot in [1, 2, 3, 4, 5, 6, 7, 0] {
        let cuts = player.frame().staging.cuts;
        player.change("SHIP", Button::DPAD_RIGHT, 1);
        let seat = player
            .playback()
            .race()
            .ship_of(pilot)
            .unwrap()
            .pose(player.playback().blend())
            .point(COCKPIT_POINT);
        assert!(
            player.camera().position.distance(seat) < 1.0 && player.frame().staging.cuts != cuts
        );
    }
}

#[test]
fn in_a_headset_the_trackside_stands_still_and_level_between_cuts() {
    let mut player = watching();
    player.put_on_headset();
    assert!(player.entries().contains(&"TURN".to_owned()), "it opens on the tabletop");
    player.change("VIEW", Button::DPAD_LEFT, 1);
    let mut moves = 0;
    for _ in 0..600 {
        let before = player.camera();
        let cuts = player.frame().staging.cuts;
        player.step(0.05);
        let camera = player.camera();
        let staging = player.frame().staging;
        let moved = (camera.position, camera.angles) != (before.position, before.angles);
        assert_eq!((moved, staging.mode), (staging.cuts != cuts, Mode::Stereo));
        assert_eq!((camera.angles.x, camera.angles.z), (0.0, 0.0));
        assert!(
            camera.position.distance(player.playback().race().first_seat().position()) < 32_000.0
        );
        moves += usize::from(moved);
    }
    assert!((3..9).contains(&moves), "{moves} cuts");
}

#[test]
fn the_pointer_chooses_a_row_of_the_panel() {
    let mut player = watching();
    player.point(100.0, 0.0);
    assert_eq!(player.entry(), "VIEW");
    player.point(0.0, 135.0 - 50.0);
    assert_eq!(player.entry(), "SPEED");
}
