//! Long play leaves memory, GL objects and the log flat, and a steady frame allocates nothing.

use mock_runtime::Pose;

use crate::play::{Play, frame_world};

/// Enough to draw in each of a swapchain's images, which takes a framebuffer the first time.
const WARM_UP_TOURS: usize = 3;
const SELECT: &str = "right/input/a/click";
const DOWN: &str = "left/input/dpad_down/click";

/// From a race, through the menus, to a race on this circuit, which is then flown with a frame drawn now and then.
fn play_a_round(play: &mut Play, circuit: usize, race_seconds: u32) {
    let leave =
        ["right/input/menu/click", DOWN, DOWN, SELECT, "left/input/dpad_left/click", SELECT];
    let choose = [SELECT, SELECT, DOWN, SELECT, SELECT, SELECT];
    for input in leave.into_iter().chain(choose).chain(vec![DOWN; circuit]).chain([SELECT]) {
        play.press(input);
        if input == SELECT {
            play.draw();
        }
    }
    play.until_stereo();
    // The fade has a swapchain too.
    for _ in 0..3 {
        play.pass(0.15);
        play.draw();
    }
    play.set("right/input/trigger/value", 1.0);
    for _ in 0..race_seconds / 10 {
        play.pass(10.0);
        play.draw();
    }
    play.set("right/input/trigger/value", 0.0);
    play.records.clear();
}

fn soak(circuits: usize, tours: usize, race_seconds: u32) {
    let mut play = Play::racing(frame_world(), &[], "");
    let tour = |play: &mut Play| {
        for circuit in 0..circuits {
            play_a_round(play, circuit, race_seconds);
        }
        play.game.resident_kilobytes()
    };
    let gl_objects = |play: &mut Play| {
        let state = play.state();
        assert!(state.race_time() > 0.0 && !state.is_paused(), "{}", state.state);
        state.line("gl_objects").to_owned()
    };
    for _ in 0..WARM_UP_TOURS {
        tour(&mut play);
    }
    // A dump takes tens of megabytes itself, so there is none between the readings.
    let objects_before = gl_objects(&mut play);
    let kilobytes: Vec<_> = (0..tours).map(|_| tour(&mut play)).collect();
    println!("{objects_before} GL objects; kilobytes: {kilobytes:?}");
    assert!(kilobytes[tours - 1] < kilobytes[0] + 16_000, "{kilobytes:?}");
    assert_eq!(gl_objects(&mut play), objects_before);
    // The tests ask for these, and a player's log has none.
    let asked_for = ["[vr] pad: ", "loaded road ", "[vr] dumped"];
    let is_asked_for = |line: &&str| asked_for.iter().any(|start| line.starts_with(start));
    assert!(play.log().lines().filter(|line| !is_asked_for(line)).count() < 40);
}

#[test]
fn a_few_races_leave_nothing_behind() {
    soak(1, 4, 10);
}

#[test]
#[ignore = "full: two simulated hours"]
fn two_hours_leave_nothing_behind() {
    soak(6, 20, 60);
}

#[test]
fn ten_seconds_of_racing_allocate_nothing() {
    let mut play =
        Play::racing(frame_world(), &["--autopilot", "--data", "builtin"], "timing = on");
    play.world.hands = [Some(Pose::default()); 2];
    play.world.wants_frames = true;
    play.pass(13.0);
    let log = play.log();
    let second_window = log.lines().filter(|line| line.starts_with("[vr-perf]")).nth(1).unwrap();
    let first_window = log.lines().find(|line| line.starts_with("[vr-perf]")).unwrap();
    assert!(!first_window.ends_with(" allocations=0"), "not even the launch is counted");
    assert!(second_window.ends_with(" allocations=0"), "{second_window}");
}
