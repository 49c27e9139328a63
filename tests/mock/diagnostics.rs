//! Dumps, the probe and the timing lines. The table of keys runs the public ones.

use mock_runtime::{Goal, World};

use crate::keys::unattended_world;
use crate::picture::{difference, pixels};
use crate::play::{Play, frame_world};

/// Each number becomes `#`.
fn shape(text: &str) -> String {
    let mut shape = String::new();
    for letter in text.chars() {
        let is_digit = letter.is_ascii_digit() && !shape.ends_with("eye");
        if !(is_digit || letter == '-' && !shape.ends_with("vr") || letter == '.') {
            shape.push(letter);
        } else if !shape.ends_with('#') {
            shape.push('#');
        }
    }
    shape
}

fn dumped_files(play: &Play) -> Vec<String> {
    let files = play.game.file("vr-dumps").read_dir().unwrap();
    let mut names: Vec<_> =
        files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn dumped(play: &Play, name: &str) -> image::DynamicImage {
    image::open(play.game.file("vr-dumps").join(name)).unwrap()
}

#[test]
fn a_dump_holds_what_was_submitted_and_replaces_the_last() {
    let mut play = Play::racing(frame_world(), &["--view", "chase"], "");
    let state = play.state();
    let picture = play.picture();
    assert_eq!(
        dumped_files(&play),
        ["vr-eye0.bmp", "vr-eye1.bmp", "vr-hud.bmp", "vr-state.txt", "vr-view.png"]
    );
    for (eye, name) in ["vr-eye0.bmp", "vr-eye1.bmp"].into_iter().enumerate() {
        assert_eq!(dumped(&play, name).color(), image::ColorType::Rgb8);
        assert!(difference(&dumped(&play, name).to_rgba8(), &picture.eye(eye), 0) < 0.001);
    }
    assert!(
        dumped(&play, "vr-hud.bmp").as_rgba8() == Some(&pixels(picture.sheet().unwrap().image))
    );
    assert_eq!(dumped(&play, "vr-view.png").width(), 320);
    let lines = shape(&state.state);
    let mut lines = lines.lines();
    for expected in [
        "frame # (dump_frame #)",
        "mode stereo",
        "predicted_display_time_ns #",
        "settings world_scale=# head_translation=# follow_vehicle_rotation=# horizon_lock=# hud_distance=# hud_scale=# \
         force_mono=# diag_yaw_deg=#",
        "recentre yaw=# origin=#,#,# applied=# switches=#",
        "head pos=#,#,# quat=#,#,#,# yaw=#",
        "eye0 pose pos=#,#,# quat=#,#,#,# fov=#,#,#,#",
        "eye1 pose pos=#,#,# quat=#,#,#,# fov=#,#,#,#",
        "view # game_position=#,#,#",
        "  eye0 game position=#,#,#",
        "  eye1 game position=#,#,#",
        "hud pos=#,#,# quat=#,#,#,# size=#x# m (distance #, scale #%)",
        "fade_alpha #",
        "commands # triangles # sprites # draw_calls #",
        "timing record_ms=# replay_ms=# hud_ms=# eye_ms=#/#",
    ] {
        assert!(
            lines.any(|line| line == expected),
            "{expected} is missing or out of order in:\n{}",
            state.state
        );
    }

    play.edit("force_mono", "true");
    assert_eq!(play.state().line("mode"), "mono");
    assert_eq!(dumped_files(&play), ["vr-panel.bmp", "vr-state.txt", "vr-view.png"]);
    assert!(
        difference(
            &dumped(&play, "vr-panel.bmp").to_rgba8(),
            &pixels(play.picture().sheet().unwrap().image),
            0
        ) < 0.001
    );
    assert!(!play.log().contains("GL error"));
}

pub fn an_unattended_run_dumps_a_cockpit_frame() {
    let variables = [
        ("WIPEOUT_VR_FORCE_RENDER", "1"),
        ("WIPEOUT_VR_DIAG_ATTRACT_STEREO", "1"),
        ("WIPEOUT_VR_DIAG_ATTRACT_COCKPIT", "1"),
        ("WIPEOUT_VR_DUMP_FRAME", "30"),
    ];
    let world = World {
        goal: Goal::Synchronized,
        is_worn: false,
        step_ns: Some(100_000_000),
        ..unattended_world()
    };
    let mut play = Play::start_with(world, &["--frames", "32"], "", &variables);
    assert!(play.finish().success());
    let state = play.game.home.dump();
    assert!(state.state.starts_with("frame 30 (dump_frame 30)\nmode stereo\n"), "{}", state.state);
    assert!(
        state.eye(0).distance(state.point("game", "ship")) < 100.0,
        "the eye is not in the ship:\n{}",
        state.state
    );
    assert_eq!(dumped_files(&play).len(), 5);
}

pub fn the_probe_is_red_and_blue() {
    let mut play = Play::start(frame_world(), &[], "probe_seconds = 1");
    play.until_focused();
    play.pass(0.9);
    let picture = play.picture();
    for (eye, colour) in [[255, 0, 0, 255], [0, 0, 255, 255]].into_iter().enumerate() {
        assert!(picture.eye(eye).pixels().all(|pixel| pixel.0 == colour));
    }
    assert!(
        play.log().contains("SRGB8_ALPHA8, eye 160x160, Xlib binding")
            && !play.log().contains("data: ")
    );
    play.pass(0.2);
    assert!(!play.picture().is_stereo());
}

fn timing_lines(play: &Play) -> Vec<String> {
    play.log().lines().filter(|line| line.starts_with("[vr-perf]")).map(String::from).collect()
}

pub fn timing_lines_count_frames_and_misses() {
    let mut play = Play::title(frame_world(), "");
    play.world.period_ns = 20_000_000;
    play.world.step_ns = None;
    play.until(|play, _| play.calls("xrEndFrame") == 600);
    assert_eq!(timing_lines(&play), [""; 0]);
    play.edit("timing", "true");
    play.until(|play, _| timing_lines(play).len() == 1);
    // Three misses, and two steps that are only late.
    for step_ns in [40_000_000, 30_000_000, 40_000_000, 30_000_000, 40_000_000] {
        play.world.step_ns = Some(step_ns);
        play.frame();
    }
    play.world.step_ns = None;
    play.frames(500);
    let line = &timing_lines(&play)[1];
    assert!(line.starts_with("[vr-perf] fps=49.6 missed=3 "), "{line}");
    assert!(shape(line).contains(" cpu=#ms record=# replay=# hud=# eye=#/#ms gpu=n/a"), "{line}");
}

pub fn gpu_timing_adds_its_line() {
    let mut play = Play::racing(frame_world(), &[], "timing = on\ntiming_gpu = on");
    for _ in 0..10 {
        play.draw();
    }
    play.pass(4.0);
    let lines = timing_lines(&play);
    assert!(shape(&lines[0]).contains(" gpu=#ms"), "{lines:?}");
    assert_eq!(shape(&lines[1]), "[vr-perf] gpu eye=#/#ms face=# hud=# mono=# max=#ms n=#");
}

#[test]
#[ignore = "full: waits for 20 s"]
fn the_probe_gives_up_when_no_frame_is_wanted() {
    let mut play = Play::title(frame_world(), "probe_seconds = 1");
    play.idle_until(|play| play.log().contains("data: "));
    assert!(play.log().contains("giving up, because the runtime wanted no frame for 20 s"));
}
