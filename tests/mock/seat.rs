//! What moves the seat, and what does not.

use glam::{Quat, Vec3};
use mock_runtime::{Goal, Pose, Tracking, World};

use crate::picture::difference;
use crate::play::{Play, frame_world};

fn turned(yaw: f32, pitch: f32) -> Quat {
    Quat::from_rotation_y(yaw.to_radians()) * Quat::from_rotation_x(pitch.to_radians())
}

/// Degrees between the gaze and the middle of the menu.
fn menu_off_gaze(play: &mut Play) -> f32 {
    let Pose { position, orientation } = play.world.head;
    let menu = play.draw().sheet().unwrap().pose.position;
    (menu - position).angle_between(orientation * Vec3::NEG_Z).to_degrees()
}

fn hold_recentre(play: &mut Play) {
    play.set("left/input/view/click", 1.0);
    play.pass(1.2);
    play.set("left/input/view/click", 0.0);
    play.frame();
}

#[test]
fn a_glance_moves_the_seat_neither_at_a_load_nor_at_the_focus() {
    let mut play = Play::title(frame_world(), "");
    play.pass(1.0);
    play.world.head.orientation = turned(50.0, 0.0);
    // From the film to a championship's first race.
    for _ in 0..7 {
        play.press("right/input/a/click");
        play.pass(0.3);
    }
    play.until_stereo();
    for goal in [Goal::Visible, Goal::Synchronized, Goal::Focused] {
        play.world.goal = goal;
        play.pass(1.0);
    }
    let state = play.state();
    assert_eq!((state.number("recentre", "yaw"), state.recentres()), (0.0, 1));
}

#[test]
fn a_headset_that_is_put_on_gets_the_menu_in_front_once_the_head_is_steady() {
    let on_the_table =
        Pose { position: Vec3::new(0.5, -0.4, 0.3), orientation: turned(162.0, 0.0) };
    let mut play = Play::title(World { is_worn: false, head: on_the_table, ..frame_world() }, "");
    play.draw();
    play.pass(2.0);
    play.world.is_worn = true;
    for yaw in [140.0, 110.0, 80.0, 50.0, 20.0] {
        play.world.head = Pose { position: Vec3::ZERO, orientation: turned(yaw, -20.0) };
        play.pass(0.3);
    }
    assert_eq!(play.state().recentres(), 1, "the head was still on its way");
    play.world.head.orientation = Quat::IDENTITY;
    play.pass(0.7);
    assert!(menu_off_gaze(&mut play) < 0.1);
    assert!(play.picture().fade_alpha() > 0.5, "the menu jumped in full view");

    play.world.head.orientation = turned(40.0, 0.0);
    play.pass(2.0);
    assert_eq!(play.state().recentres(), 2);
}

#[test]
fn a_player_who_lies_back_and_recentres_sees_what_an_upright_one_does() {
    let mut play = Play::racing(frame_world(), &["--view", "chase"], "");
    play.press("right/input/menu/click");
    let upright = play.picture().eye(0);
    for (pitch, off_gaze) in [(20.0, 20.0), (45.0, 0.0), (89.0, 0.0), (100.0, 10.0), (-60.0, 60.0)]
    {
        play.world.head.orientation = turned(-130.0, pitch);
        hold_recentre(&mut play);
        assert!((menu_off_gaze(&mut play) - off_gaze).abs() < 0.1, "at {pitch} degrees");
        let yaw = play.state().number("recentre", "yaw").to_degrees();
        assert!((yaw + 130.0).abs() < 0.1, "at {pitch} degrees the seat faces {yaw}");
        assert_eq!(difference(&play.picture().eye(0), &upright, 8) < 0.01, off_gaze == 0.0);
    }
}

pub fn reclining_can_be_turned_off() {
    let mut play = Play::title(frame_world(), "");
    play.world.head.orientation = turned(30.0, 45.0);
    hold_recentre(&mut play);
    assert!(menu_off_gaze(&mut play) < 0.1);
    play.edit("reclining", "false");
    assert!((menu_off_gaze(&mut play) - 45.0).abs() < 0.1);
    hold_recentre(&mut play);
    assert!((menu_off_gaze(&mut play) - 45.0).abs() < 0.1);
}

#[test]
fn with_orientation_alone_one_can_recentre_and_race_and_is_told_once() {
    let head = Pose { position: Vec3::new(2.0, 0.0, 1.0), orientation: turned(90.0, 0.0) };
    let world = World { head, tracking: Tracking::OrientationOnly, ..frame_world() };
    let mut play = Play::racing(world, &["--autopilot"], "");
    play.world.head.orientation = turned(10.0, 0.0);
    hold_recentre(&mut play);
    play.pass(2.0);
    let held = play.state();
    assert!(!held.is_paused() && held.number("game", "speed") > 1000.0);
    assert!((held.number("recentre", "yaw").to_degrees() - 10.0).abs() < 0.1);

    play.world.tracking = Tracking::Full;
    assert!(
        play.state().eye(0).distance(held.eye(0)) < 1.0,
        "the view jumped when the position came"
    );
    play.world.tracking = Tracking::OrientationOnly;
    play.pass(2.0);
    assert!(!play.state().is_paused());
    assert_eq!(play.log().matches("leaning will not move the view").count(), 1);
}
