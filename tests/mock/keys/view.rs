//! The checks of keys that turn the seat or change how the world is drawn.

use std::f32::consts::PI;

use glam::{Quat, UVec2, Vec2, Vec3};
use image::{Rgba, RgbaImage, imageops};
use mock_runtime::Pose;

use super::{brightness, changes_the_eyes, swerve};
use crate::picture::{Picture, pixel};
use crate::play::{Play, frame_world};

/// Radians. Positions in a dump are exact to about a tenth of this.
const LEVEL: f32 = 0.003;
/// How much the rear view shows, from top to bottom.
const REAR_VIEW_DEGREES: f32 = 26.0;

pub fn the_horizon_lock_levels_the_seat(play: &mut Play) {
    swerve(play);
    let free = seat_pitch(play);
    play.edit("horizon_lock", "true");
    let locked = seat_pitch(play);
    assert!(free.abs() > 10.0 * LEVEL && locked.abs() < LEVEL, "{free} and {locked}");
}

pub fn smoothed_pitch_lags_behind_the_ships(play: &mut Play) {
    let before = seat_pitch(play);
    play.edit("pitch_smoothing", "1");
    swerve(play);
    let smoothed = seat_pitch(play);
    play.edit("pitch_smoothing", "0");
    let exact = seat_pitch(play);
    let share_followed = (smoothed - before) / (exact - before);
    assert!((0.2..0.8).contains(&share_followed), "from {before} to {smoothed}, not {exact}");
}

pub fn the_seat_rolls_only_when_it_follows(play: &mut Play) {
    play.edit("cockpit", "false");
    swerve(play);
    let level = seat_roll(play);
    play.edit("follow_vehicle_rotation", "true");
    let following = seat_roll(play);
    assert!(level.abs() < LEVEL && following > 10.0 * LEVEL, "{level} and {following}");
}

pub fn banking_rolls_the_cabin_and_perhaps_the_seat(play: &mut Play) {
    swerve(play);
    assert!(seat_roll(play).abs() < LEVEL);
    changes_the_eyes(play, "cockpit_bank", "cockpit");
    play.edit("cockpit_bank", "cockpit");
    assert!(seat_roll(play).abs() < LEVEL, "the seat rolls with the cabin");
    play.edit("cockpit_bank", "follow");
    assert!(seat_roll(play) > 10.0 * LEVEL, "the seat stays level");
}

pub fn a_hand_is_drawn_where_it_is_held(play: &mut Play) {
    let position = Vec3::new(0.1, -0.1, -0.35);
    play.world.hands[1] = Some(Pose { position, ..Pose::default() });
    let (with, without) = changes_the_eyes(play, "cockpit_hands", "false");
    let picture = play.picture();
    let view = &picture.views()[0];
    let held = pixel(view, position - view.pose.position);
    let (first, last) = changed_area(&without, &with);
    // The arm goes from the hand to the bottom of the view.
    let fingertips = Vec2::new((first.x + last.x) as f32 / 2.0, first.y as f32);
    let reach = 0.15 * with.width() as f32;
    assert!(fingertips.distance(held) < reach, "it is held at {held}, and drawn at {fingertips}");
}

pub fn the_glass_tints_only_the_outside(play: &mut Play) {
    let (tinted, clear) = changes_the_eyes(play, "cockpit_glass", "false");
    let mut untouched = 0;
    for (tinted, clear) in tinted.pixels().zip(clear.pixels()) {
        let [red, green, blue] = [0, 1, 2].map(|at| i32::from(tinted[at]) - i32::from(clear[at]));
        let is_faint = [red, green, blue].iter().all(|change| change.abs() <= 16);
        assert!(is_faint && blue >= 0, "{clear:?} becomes {tinted:?}, which is no faint blue");
        untouched += usize::from(tinted == clear);
    }
    // The cabin takes up the lower part of the view.
    let share_untouched = untouched as f32 / clear.pixels().len() as f32;
    assert!((0.2..0.7).contains(&share_untouched), "{share_untouched}");
}

pub fn the_rear_view_shows_what_is_behind() {
    let mut play = Play::racing(frame_world(), &[], "");
    play.edit("eye_size", "480");
    // Turned across the road, with a wall close ahead.
    play.set("left/input/thumbstick/x", 1.0);
    play.pass(1.0);
    play.set("left/input/thumbstick/x", 0.0);
    play.pass(3.0);
    play.draw();
    let (without, with) = changes_the_eyes(&mut play, "cockpit_rear_view", "true");
    let display = changed_part(&without, &with);
    assert!(display.width() < with.width() / 4 && display.height() < with.height() / 8);

    play.edit("cockpit", "false");
    let [ahead, behind] = [0.0, PI].map(|yaw| {
        play.world.head.orientation = Quat::from_rotation_y(yaw);
        unlikeness(&display, &as_in_a_mirror(&play.picture(), &display))
    });
    assert!(behind < 0.7 * ahead, "it differs by {behind} from behind and by {ahead} from ahead");
}

pub fn msaa_softens_edges(play: &mut Play) {
    let (jagged, smooth) = changes_the_eyes(play, "msaa", "4");
    let softening = harshness(&smooth) / harshness(&jagged);
    let gain = brightness(&smooth) as f32 / brightness(&jagged) as f32;
    assert!(softening < 0.9 && (gain - 1.0).abs() < 0.01, "{softening} and {gain}");
    play.edit("msaa", "4");
    assert_eq!(play.state().line("msaa"), "4");
}

/// How far the seat's nose is up, found by leaning forward in it.
fn seat_pitch(play: &mut Play) -> f32 {
    let upright = play.state().eye(0);
    let head = play.world.head;
    play.world.head.position += Vec3::NEG_Z * 0.3;
    let forward = play.state().eye(0) - upright;
    play.world.head = head;
    -forward.normalize().y.asin()
}

/// How far the right eye is below the left.
fn seat_roll(play: &mut Play) -> f32 {
    let state = play.state();
    (state.eye(1) - state.eye(0)).normalize().y.asin()
}

/// The sum of the squared steps from each pixel to the one below it.
fn harshness(image: &RgbaImage) -> f32 {
    let below = image.pixels().skip(image.width() as usize);
    let steps = image.pixels().zip(below).map(|(a, b)| f32::from(a[1].abs_diff(b[1])));
    steps.map(|step| step * step).sum()
}

/// The smallest rectangle of `after` that holds all that differs from `before`.
fn changed_part(before: &RgbaImage, after: &RgbaImage) -> RgbaImage {
    let (first, last) = changed_area(before, after);
    let size = last - first + 1;
    imageops::crop_imm(after, first.x, first.y, size.x, size.y).to_image()
}

/// The first and last corners of that rectangle.
fn changed_area(before: &RgbaImage, after: &RgbaImage) -> (UVec2, UVec2) {
    let mut first = UVec2::MAX;
    let mut last = UVec2::ZERO;
    for (x, y, pixel) in after.enumerate_pixels() {
        if (0..3).any(|channel| pixel[channel].abs_diff(before[(x, y)][channel]) > 16) {
            first = first.min(UVec2::new(x, y));
            last = last.max(UVec2::new(x, y));
        }
    }
    (first, last)
}

/// The middle of the left eye's view, mirrored, and as large as `display`.
fn as_in_a_mirror(picture: &Picture, display: &RgbaImage) -> RgbaImage {
    let view = &picture.views()[0];
    let aspect = display.width() as f32 / display.height() as f32;
    let half_size = Vec2::new(-aspect, 1.0) * (REAR_VIEW_DEGREES / 2.0).to_radians().tan();
    let [first, last] = [half_size, -half_size]
        .map(|corner| pixel(view, view.pose.orientation * corner.extend(-1.0)).as_uvec2());
    let size = last - first;
    let middle = imageops::crop_imm(&picture.eye(0), first.x, first.y, size.x, size.y).to_image();
    imageops::flip_horizontal(&imageops::thumbnail(&middle, display.width(), display.height()))
}

/// The median difference of two pictures' levels, which the display's frame does not sway.
fn unlikeness(a: &RgbaImage, b: &RgbaImage) -> f32 {
    let distance = |(a, b): (&Rgba<u8>, &Rgba<u8>)| -> u32 {
        (0..3).map(|channel| u32::from(a[channel].abs_diff(b[channel]))).sum()
    };
    let mut distances: Vec<_> = a.pixels().zip(b.pixels()).map(distance).collect();
    distances.sort_unstable();
    distances[distances.len() / 2] as f32
}
