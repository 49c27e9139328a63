//! Automatic MSAA and sliced loading, with the game taking its driver for a GPU.

use mock_runtime::World;
use test_support::as_a_gpu;

use crate::play::{Play, frame_world};

/// So slow a display that even a software renderer fits its frames. The game takes this as one step of 0.1 s.
const PERIOD_NS: i64 = 1_000_000_000;

fn on_a_gpu(arguments: &[&str]) -> Play {
    let mut world = World { period_ns: PERIOD_NS, step_ns: None, ..frame_world() };
    world.device.wandering_frames = 0;
    // Hundreds of frames are drawn, so they are made cheap.
    let settings = "cockpit = false\nhud_visible = false";
    let variables = [&as_a_gpu("Test GPU")[..], &[("WIPEOUT_VR_EYE_SIZE", "64")]].concat();
    let mut play = Play::start_with(world, arguments, settings, &variables);
    play.until_focused();
    play
}

fn samples_now(play: &Play) -> String {
    let log = play.log();
    log.rsplit_once("singlepass, msaa ").unwrap().1[..1].into()
}

#[test]
fn the_level_is_chosen_under_the_fade_and_lowered_only_under_another() {
    let mut play = on_a_gpu(&["--race", "1", "--autopilot"]);
    while !play.log().contains("so auto keeps it") {
        assert_eq!(play.picture().fade_alpha(), 1.0);
    }
    // Past the fly-over, whose cut is a fade.
    play.frames(80);
    assert_eq!(play.state().line("msaa"), "4");

    play.world.step_ns = Some(2 * PERIOD_NS);
    // Each missed frame counts for 0.1 s at most.
    play.frames(280);
    assert!(!play.log().contains("misses frames"));
    play.frames(40);
    assert!(play.log().contains("4x misses frames") && samples_now(&play) == "4");
    play.set("right/input/y/click", 1.0);
    assert_eq!(play.picture().fade_alpha(), 1.0);
    assert_eq!(samples_now(&play), "2");
    play.idle_until(|play| play.game.file("msaa-limit.json").exists());
}

#[test]
fn a_driver_that_draws_nothing_fails_the_self_test_and_gets_the_plainest_way() {
    let variables = [&as_a_gpu("Test GPU")[..], &[("GALLIUM_NOOP", "true")]].concat();
    let mut play = Play::start_with(frame_world(), &["--race", "1"], "", &variables);
    play.until_stereo();
    let log = play.log();
    for line in [
        "falling back from singlepass to twopass: its test scene came out wrong",
        "msaa: falling back from 4 to 2",
        "nothing is plainer, although its test scene came out wrong",
        "stereo mode: twopass, msaa 0",
    ] {
        assert!(log.contains(line), "{line}");
    }
}
