//! Every setting of `vr.toml` has its effect.

mod table;
mod view;

use glam::Vec3;
use mock_runtime::World;
use wipeout_settings::{Key, Settings, SettingsTable, StoredIn};

use self::Check::{Alone, InChase, InCockpit, Paused};
use self::table::check;
use crate::picture::{Picture, difference, pixels};
use crate::play::{Play, frame_world};

type Script = fn(&mut Play);

/// Most keys are edited in the file of a running game, whose time stands still between the pictures compared.
enum Check {
    InCockpit(Script),
    InChase(Script),
    /// For pictures that must be equal: a running race creeps on by a nanosecond a frame.
    Paused(Script),
    Alone(fn()),
}

fn keys() -> impl Iterator<Item = Key> {
    Settings::keys_in(StoredIn::SettingsFile).iter()
}

pub fn unattended_world() -> World {
    World { wants_frames: false, step_ns: Some(50_000_000), ..frame_world() }
}

/// Runs the chosen checks in one race, putting everything back after each.
fn share_a_race(mut play: Play, chosen: fn(Check) -> Option<Script>) {
    let world = play.world.clone();
    let file = play.settings_text();
    for (key, check) in keys().filter_map(|key| Some((key, chosen(check(key))?))) {
        println!("{key:?}");
        check(&mut play);
        play.world = world.clone();
        play.write_settings(&file);
        play.pass(1.0);
    }
}

#[test]
fn keys_in_the_cockpit() {
    share_a_race(Play::racing(frame_world(), &[], ""), |check| {
        if let InCockpit(check) = check { Some(check) } else { None }
    });
}

#[test]
fn keys_in_the_chase_view() {
    share_a_race(Play::racing(frame_world(), &["--view", "chase"], ""), |check| {
        if let InChase(check) = check { Some(check) } else { None }
    });
}

#[test]
fn keys_over_a_paused_race() {
    let mut play = Play::racing(frame_world(), &["--view", "chase"], "");
    play.press("right/input/menu/click");
    share_a_race(play, |check| if let Paused(check) = check { Some(check) } else { None });
}

#[test]
fn keys_with_a_launch_of_their_own() {
    for key in keys() {
        if let Alone(check) = check(key) {
            println!("{key:?}");
            check();
        }
    }
}

fn after(play: &mut Play, key: &str, value: &str) -> Picture {
    play.edit(key, value);
    play.picture()
}

/// The left eye without and with the value. Taking the value back must bring the first picture back.
#[track_caller]
fn changes_the_eyes(
    play: &mut Play,
    key: &str,
    value: &str,
) -> (image::RgbaImage, image::RgbaImage) {
    let file = play.settings_text();
    let before = play.picture().eye(0);
    let changed = after(play, key, value).eye(0);
    play.write_settings(&file);
    let effect = difference(&before, &changed, 2);
    let drift = difference(&before, &play.picture().eye(0), 2);
    assert!(
        effect > 0.002 && drift < effect / 10.0,
        "{key} changes {effect} of the picture, and time {drift}"
    );
    (before, changed)
}

#[track_caller]
fn in_a_turn(play: &mut Play, key: &str, value: &str) -> (image::RgbaImage, image::RgbaImage) {
    swerve(play);
    changes_the_eyes(play, key, value)
}

/// Banks and lifts the nose for half a second, drawing the frames so that the view's filters run.
fn swerve(play: &mut Play) {
    play.set("left/input/thumbstick/x", 1.0);
    play.set("left/input/thumbstick/y", -1.0);
    play.world.wants_frames = true;
    play.pass(0.5);
    play.world.wants_frames = false;
}

fn seat_moves(play: &mut Play, key: &str) -> Vec3 {
    let before = play.state().eye(0);
    play.edit(key, "25");
    let shift = play.state().eye(0) - before;
    assert!((shift.length() - 22.0).abs() < 0.2, "{shift}");
    shift
}

#[track_caller]
fn sheet_is(picture: &Picture, distance: f32, width: f32) {
    let sheet = picture.sheet().unwrap();
    assert!(
        sheet.pose.position.abs_diff_eq(Vec3::NEG_Z * distance, 1e-3),
        "{}",
        sheet.pose.position
    );
    assert!((sheet.width - width).abs() < 1e-3, "{}", sheet.width);
}

fn hud_pixels(picture: &Picture) -> usize {
    picture.sheet().map_or(0, |hud| pixels(hud.image).pixels().filter(|pixel| pixel[3] > 0).count())
}

fn brightness(image: &image::RgbaImage) -> u32 {
    image.pixels().map(|pixel| u32::from(pixel[1])).sum()
}
