//! Any OpenXR call can fail, once or for good.

use mock_runtime::{Device, Failure, Record, Waiting, World, profile};

use crate::play::{Play, frame_world};

const FIRST_FRAMES: usize = 4;

/// The names of a healthy run's calls, through start-up and the first frames.
fn healthy_calls() -> Vec<String> {
    let mut play = Play::start(frame_world(), &[], "");
    play.frames(FIRST_FRAMES);
    let name =
        |record: &Record| if let Record::Call(name) = record { Some(name.clone()) } else { None };
    play.records.iter().filter_map(name).collect()
}

/// The game must recover from one failure, and after lasting ones say why it plays flat or waits. Then it must quit cleanly.
fn survive(failure: Failure, call: &str) {
    println!("{failure:?} {call}");
    let is_for_good = matches!(failure, Failure::From(_));
    let (Failure::Once(number) | Failure::From(number)) = failure else { unreachable!() };
    let mut play = Play::start(World { failure: Some(failure), ..frame_world() }, &[], "");
    let has_settled = |log: &str| {
        is_for_good && (log.contains("playing flat: ") || log.contains("until the runtime is back"))
    };
    let mut good_frames = 0;
    while good_frames < FIRST_FRAMES && !has_settled(&play.log()) {
        let waiting = play.turn_unless(has_settled);
        assert_eq!(play.game.exit_status(), None);
        let has_failed = play.calls("") as u64 >= number;
        good_frames =
            if has_failed && waiting == Some(Waiting::ForFrame) { good_frames + 1 } else { 0 };
    }
    if !has_settled(&play.log()) {
        play.until_focused();
        assert!(!play.draw().layers.is_empty() && !play.log().contains("playing flat"));
    }
    // Not a signal, whose watchdog would hide a hang.
    std::fs::write(play.game.file("vr.toml"), "quit_after_seconds = 0.1").unwrap();
    assert!(play.finish().success());
}

#[test]
fn failing_a_call_of_each_stage_ends_well() {
    let calls = healthy_calls();
    let first = |name: &str| calls.iter().position(|call| call == name).unwrap() as u64 + 1;
    for call in [
        "xrCreateInstance",
        "xrCreateSession",
        "xrCreateSwapchain",
        "xrSuggestInteractionProfileBindings",
        "xrWaitSwapchainImage",
    ] {
        survive(Failure::Once(first(call)), call);
    }
    for call in ["xrGetSystem", "xrAttachSessionActionSets", "xrSyncActions"] {
        survive(Failure::From(first(call)), call);
    }
}

#[test]
#[ignore = "full: starts the game once for each of some 300 calls"]
fn failing_any_call_once_ends_well() {
    for (number, call) in (1..).zip(healthy_calls()) {
        survive(Failure::Once(number), &call);
    }
}

#[test]
#[ignore = "full: starts the game once for each of some 300 calls"]
fn failing_any_call_for_good_ends_well() {
    for (number, call) in (1..).zip(healthy_calls()) {
        survive(Failure::From(number), &call);
    }
}

/// The `openxr` crate checks this answer with a debug assertion, which is the one panic that a test can provoke.
#[test]
#[cfg_attr(not(debug_assertions), ignore = "needs debug assertions")]
fn a_panic_is_logged_ends_the_session_and_makes_one_launch_safe() {
    let mut play = Play::racing(frame_world(), &[], "");
    play.world.failure = Some(Failure::NonsenseFrom("xrPollEvent".into()));
    play.turn();
    play.world.failure = None;
    assert_eq!(play.finish().code(), Some(1));
    assert!(play.log().contains("panicked at") && play.log().contains("TIMEOUT_EXPIRED"));
    assert_eq!((play.calls("xrEndSession"), play.calls("xrDestroyInstance")), (1, 1));
    assert!(play.game.file("replays/last.replay").exists());

    let home = play.game.file("..");
    for is_safe in [true, false] {
        let mut next = Play::start_with(
            frame_world(),
            &["--frames", "1"],
            "",
            &[("XDG_DATA_HOME", home.to_str().unwrap())],
        );
        assert!(next.finish().success());
        assert_eq!(
            ["safe mode", "stereo mode: twopass"].map(|text| next.log().contains(text)),
            [is_safe; 2]
        );
    }
}

#[test]
fn a_user_folder_that_cannot_be_written_still_lets_one_race() {
    let variables = [("XDG_DATA_HOME", "/dev/null"), ("WIPEOUT_VR_EYE_SIZE", "160")];
    let mut play = Play::start_with(frame_world(), &["--race", "1"], "", &variables);
    play.until_focused();
    assert!(play.picture().has_world() && play.log().contains("cannot save"));
    play.game.signal("INT");
    assert!(play.finish().success());
}

#[test]
fn a_runtime_that_cannot_serve_is_an_error_that_says_why() {
    let plain = Device::plain(profile::INDEX);
    for (device, why) in [
        (Device { extensions: vec![], ..plain.clone() }, "has no OpenGL support"),
        (Device { min_gl_version: (5, 0), ..plain.clone() }, "needs OpenGL 5.0"),
        (Device { formats: vec![0x8D62], ..plain }, "offers no RGBA image format"),
    ] {
        let mut play = Play::start(World::new(device), &["--vr"], "");
        assert_eq!(play.finish().code(), Some(1));
        assert!(play.log().contains(why), "{}", play.log());
    }
}
