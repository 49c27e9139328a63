//! Bindings, focus and haptics.

use mock_runtime::{Device, Goal, Pose, Record, World, profile};

use crate::play::{Play, frame_world};

/// An input under `/user/hand/`, the value given to it, and the one pad code that must follow.
type Binding = (&'static str, f32, &'static str);

const STICKS_AND_TRIGGERS: [Binding; 10] = [
    ("left/input/thumbstick/x", -0.25, "LeftStick(Left) = 0.25"),
    ("left/input/thumbstick/x", 0.25, "LeftStick(Right) = 0.25"),
    ("left/input/thumbstick/y", 0.25, "LeftStick(Up) = 0.25"),
    ("left/input/thumbstick/y", -1.0, "LeftStick(Down) = 1"),
    ("right/input/thumbstick/x", -0.25, "RightStick(Left) = 0.25"),
    ("right/input/thumbstick/x", 0.25, "RightStick(Right) = 0.25"),
    ("right/input/thumbstick/y", 0.25, "RightStick(Up) = 0.25"),
    ("right/input/thumbstick/y", -1.0, "RightStick(Down) = 1"),
    ("left/input/trigger/value", 0.25, "LeftTrigger = 0.25"),
    ("right/input/trigger/value", 0.75, "RightTrigger = 0.75"),
];

const FRAME_BUTTONS: &[Binding] = &[
    ("right/input/a/click", 1.0, "A = 1"),
    ("right/input/b/click", 1.0, "B = 1"),
    ("right/input/x/click", 1.0, "X = 1"),
    ("right/input/y/click", 1.0, "Y = 1"),
    ("left/input/bumper/click", 1.0, "LeftShoulder = 1"),
    ("right/input/bumper/click", 1.0, "RightShoulder = 1"),
    ("right/input/menu/click", 1.0, "Start = 1"),
    ("left/input/view/click", 1.0, "Select = 1"),
    ("left/input/thumbstick/click", 1.0, "LeftStickPress = 1"),
    ("right/input/thumbstick/click", 1.0, "RightStickPress = 1"),
    ("left/input/dpad_up/click", 1.0, "Dpad(Up) = 1"),
    ("left/input/dpad_down/click", 1.0, "Dpad(Down) = 1"),
    ("left/input/dpad_left/click", 1.0, "Dpad(Left) = 1"),
    ("left/input/dpad_right/click", 1.0, "Dpad(Right) = 1"),
];

const INDEX_BUTTONS: &[Binding] = &[
    ("right/input/a/click", 1.0, "A = 1"),
    ("right/input/b/click", 1.0, "X = 1"),
    ("right/input/thumbstick/click", 1.0, "Y = 1"),
    ("left/input/squeeze/force", 0.4, "LeftShoulder = 1"),
    ("right/input/squeeze/force", 0.4, "RightShoulder = 1"),
    ("left/input/b/click", 1.0, "Start = 1"),
    ("left/input/a/click", 1.0, "Select = 1"),
    ("left/input/thumbstick/click", 1.0, "LeftStickPress = 1"),
];

const TOUCH_BUTTONS: &[Binding] = &[
    ("right/input/a/click", 1.0, "A = 1"),
    ("left/input/x/click", 1.0, "B = 1"),
    ("right/input/b/click", 1.0, "X = 1"),
    ("right/input/thumbstick/click", 1.0, "Y = 1"),
    ("left/input/squeeze/value", 0.55, "LeftShoulder = 1"),
    ("right/input/squeeze/value", 0.55, "RightShoulder = 1"),
    ("left/input/menu/click", 1.0, "Start = 1"),
    ("left/input/y/click", 1.0, "Select = 1"),
    ("left/input/thumbstick/click", 1.0, "LeftStickPress = 1"),
];

const GENERIC_BUTTONS: &[Binding] = &[
    ("right/input/primary/click", 1.0, "A = 1"),
    ("right/input/secondary/click", 1.0, "X = 1"),
    ("right/input/thumbstick/click", 1.0, "Y = 1"),
    ("left/input/squeeze/value", 0.55, "LeftShoulder = 1"),
    ("right/input/squeeze/value", 0.55, "RightShoulder = 1"),
    ("left/input/secondary/click", 1.0, "Start = 1"),
    ("left/input/primary/click", 1.0, "Select = 1"),
    ("left/input/thumbstick/click", 1.0, "LeftStickPress = 1"),
];

/// Takes other controllers in hand, with nothing drawn: only the log matters here.
fn take_up(play: &mut Play, profile: &str) {
    play.world.device.profile = profile.into();
    play.world.wants_frames = false;
    play.frames(2);
}

#[track_caller]
fn check(play: &mut Play, bindings: &[Binding]) {
    for (input, value, code) in bindings {
        assert_eq!(play.pad_changes(input, *value), [*code], "{input}");
        assert_eq!(
            play.pad_changes(input, 0.0),
            [format!("{} = 0", code.split(' ').next().unwrap())],
            "{input}"
        );
    }
}

#[test]
fn every_binding_reaches_its_pad_code() {
    let mut world = frame_world();
    let extensions = [
        "XR_KHR_generic_controller",
        "XR_EXT_hp_mixed_reality_controller",
        "XR_BD_controller_interaction",
    ];
    world.device.extensions.extend(extensions.map(String::from));
    let mut play = Play::title(world, "");
    for (profile, name, buttons) in [
        (profile::FRAME, "Frame", FRAME_BUTTONS),
        (profile::INDEX, "Index", INDEX_BUTTONS),
        (profile::TOUCH, "Touch", TOUCH_BUTTONS),
        (profile::REVERB_G2, "ReverbG2", TOUCH_BUTTONS),
        (profile::PICO_4, "Pico4", TOUCH_BUTTONS),
        (profile::GENERIC, "Generic", GENERIC_BUTTONS),
    ] {
        take_up(&mut play, profile);
        assert!(play.log().contains(&format!("[vr] controllers: {name}")));
        check(&mut play, &STICKS_AND_TRIGGERS);
        check(&mut play, buttons);
    }
    take_up(&mut play, profile::VIVE);
    check(
        &mut play,
        &[("left/input/trackpad/x", 0.25, "LeftStick(Right) = 0.25"), STICKS_AND_TRIGGERS[9]],
    );
    take_up(&mut play, profile::MIXED_REALITY);
    check(&mut play, &STICKS_AND_TRIGGERS);
    take_up(&mut play, profile::SIMPLE);
    check(&mut play, &[("right/input/select/click", 1.0, "RightTrigger = 1")]);
}

#[test]
fn grips_have_hysteresis_and_a_stick_never_holds_both_directions() {
    let mut play = Play::title(frame_world(), "");
    for (profile, input, on, off) in [
        (profile::INDEX, "left/input/squeeze/force", 0.4, 0.2),
        (profile::TOUCH, "left/input/squeeze/value", 0.55, 0.45),
    ] {
        take_up(&mut play, profile);
        let changes = [on - 0.01, on, off + 0.01, off, on - 0.01, 0.0]
            .map(|value| play.pad_changes(input, value).concat());
        assert_eq!(changes, ["", "LeftShoulder = 1", "", "LeftShoulder = 0", "", ""]);
    }
    play.pad_changes("left/input/thumbstick/x", 1.0);
    assert_eq!(
        play.pad_changes("left/input/thumbstick/x", -1.0),
        ["LeftStick(Right) = 0", "LeftStick(Left) = 1"]
    );
}

#[test]
fn the_frames_shoulders_work_under_their_new_name_and_keep_the_poses() {
    let mut world = frame_world();
    world.device.refused_bindings = vec!["bumper/click".into()];
    let mut play = Play::title(world, "");
    check(&mut play, &[("right/input/shoulder/click", 1.0, "RightShoulder = 1")]);
    assert!(!play.log().contains("refused the"), "{}", play.log());
}

#[test]
fn refused_bindings_cost_only_the_poses_or_that_profile() {
    let mut world = World::new(Device::plain(profile::TOUCH));
    world.device.refused_bindings = vec!["aim/pose".into(), "squeeze/force".into()];
    let mut play = Play::title(world, "");
    check(&mut play, &TOUCH_BUTTONS[..1]);
    assert!(play.log().contains("refused the poses of oculus/touch_controller"));
    assert!(play.log().contains("refused the bindings for valve/index_controller"));
    assert!(
        !play
            .records
            .iter()
            .any(|record| matches!(record, Record::Suggested(name) if name == profile::FRAME))
    );
}

#[test]
fn losing_the_focus_lets_go_and_a_button_still_held_stays_ignored() {
    let mut play = Play::racing(frame_world(), &[], "");
    play.world.hands = [Some(Pose::default()); 2];
    play.set("right/input/a/click", 1.0);
    play.set("right/input/trigger/value", 1.0);
    play.frames(2);

    play.world.goal = Goal::Visible;
    let seen = play.log().len();
    let from = play.records.len();
    play.frames(3);
    assert_eq!(play.pad_changes_since(seen), ["A = 0", "RightTrigger = 0"]);
    let stops =
        play.records[from..].iter().filter(|record| matches!(record, Record::PulseStopped { .. }));
    assert_eq!(stops.count(), 2);

    play.world.goal = Goal::Focused;
    play.pass(1.0);
    assert_eq!(play.pad_changes_since(seen).len(), 2);
    assert!(play.state().is_paused(), "the held button chose CONTINUE");
    play.pad_changes("right/input/a/click", 0.0);
    assert_eq!(play.pad_changes("right/input/a/click", 1.0), ["A = 1"]);
    assert!(!play.state().is_paused());
}

#[test]
fn menus_and_recentring_have_their_pulses_on_both_hands() {
    let mut play = Play::racing(frame_world(), &[], "haptics = 0.5");
    let half = |strength: f32, milliseconds| vec![(strength / 2.0, milliseconds)];
    assert_eq!(play.pulses(|play| play.press("right/input/menu/click")), half(0.5, 30));
    assert_eq!(play.pulses(|play| play.press("left/input/dpad_down/click")), half(0.2, 10));
    assert_eq!(play.pulses(|play| play.press("right/input/a/click")), half(0.5, 30));
    assert_eq!(play.pulses(|play| play.press("right/input/b/click")), half(0.5, 30));

    let before = play.state().recentres();
    play.set("left/input/view/click", 1.0);
    assert_eq!(play.pulses(|play| play.pass(0.9)), []);
    assert_eq!(play.pulses(|play| play.pass(1.8)), half(0.6, 80));
    assert_eq!(play.state().recentres(), before + 1);
    assert_eq!(play.pulses(|play| play.pass(3.0)), half(0.6, 80));
    assert_eq!(play.state().recentres(), before + 2);
}

#[test]
fn boosts_shots_and_impacts_have_their_pulses() {
    // Nobody steers, so the ship bounces along the walls and over whatever pads lie in its way.
    let mut play = Play::racing(frame_world(), &[], "haptics = 1");
    play.set("right/input/trigger/value", 1.0);
    let mut pulses = Vec::new();
    let has_kicked = (0..200).any(|_| {
        play.press("right/input/x/click");
        pulses.extend(play.pulses(|play| play.pass(2.0)));
        pulses.contains(&(0.4, 60))
    });
    assert!(has_kicked, "no boost pad or shot was felt: {pulses:?}");

    pulses.retain(|(_, milliseconds)| *milliseconds != 60);
    assert!(pulses.iter().any(|(strength, _)| *strength > 0.5), "no wall was hit: {pulses:?}");
    for (strength, milliseconds) in pulses {
        let force = (strength - 0.35) / 0.65;
        assert!(
            (0.0..=1.0).contains(&force)
                && (30.0 + 50.0 * force - milliseconds as f32).abs() <= 1.0
        );
    }
}
