//! Standby, stopping, quitting, losses and tracking.

use glam::{Quat, Vec3};
use mock_runtime::{Failure, Goal, Health, Pose, Record, Tracking, Waiting, World};
use wipeout_race::{Course, Playback, Replay};

use crate::play::{Play, frame_world};

/// Flies under power, disturbs the world, mends it, and checks that the race stood still, paused, and goes on.
fn interrupt(disturb: impl Fn(&mut Play)) -> Play {
    let mut play = Play::racing(frame_world(), &["--autopilot"], "");
    let before = play.state();
    assert!(!before.is_paused());
    disturb(&mut play);
    play.world = World { wants_frames: false, ..frame_world() };
    play.until_focused();
    play.pass(1.0);
    let after = play.state();
    assert!(after.is_paused());
    assert!(
        after.race_time() - before.race_time() < 0.25,
        "{} then {}",
        before.race_time(),
        after.race_time()
    );
    assert!(play.picture().has_world(), "nothing is drawn any more");
    play.press("right/input/a/click");
    play.pass(1.0);
    assert!(play.state().race_time() > after.race_time() + 0.9);
    play
}

#[test]
fn standby_keeps_the_frames_going_without_layers() {
    interrupt(|play| {
        play.world.goal = Goal::Synchronized;
        play.frames(2);
        play.pass(3.0);
        play.world.wants_frames = true;
        assert!((0..5).all(|_| play.frame().layers.is_empty()));
    });
}

#[test]
fn taking_the_headset_off_pauses() {
    let play = interrupt(|play| {
        play.world.is_worn = false;
        play.pass(3.0);
    });
    assert!(play.log().contains("[vr] the headset is off"));
}

#[test]
fn a_stopped_session_idles_without_spinning_and_starts_again() {
    let play = interrupt(|play| {
        play.world.goal = Goal::Stopped;
        play.until(|_, waiting| waiting == Waiting::Idle);
        let start = std::time::Instant::now();
        assert!((0..20).all(|_| play.turn() == Waiting::Idle));
        // A busy machine can only make this longer.
        assert!(start.elapsed().as_millis() >= 100, "it polls without sleeping");
    });
    assert_eq!(
        (play.calls("xrBeginSession"), play.calls("xrEndSession"), play.calls("xrCreateSession")),
        (2, 1, 1)
    );
}

#[test]
fn each_kind_of_loss_is_waited_out_and_rebuilt() {
    let play = interrupt(|play| {
        for health in [
            Health::SessionLossPending,
            Health::SessionLost,
            Health::InstanceLossPending,
            Health::InstanceLost,
        ] {
            play.world.health = health;
            play.until(|_, waiting| waiting == Waiting::Gone);
            play.until(|_, waiting| waiting == Waiting::ToConnect);
            play.world.health = Health::Well;
            play.until_focused();
        }
    });
    assert_eq!(play.log().matches("[vr] session created: ").count(), 5);
}

#[test]
fn a_runtime_that_dies_mid_frame_costs_nothing() {
    interrupt(|play| {
        for call in ["xrReleaseSwapchainImage", "xrEndFrame"] {
            play.world.failure = Some(Failure::DeathIn(call.into()));
            play.world.wants_frames = true;
            play.until(|_, waiting| waiting == Waiting::Gone);
            play.world.failure = None;
            play.world.health = Health::InstanceLost;
            let attempts = play.calls("xrCreateInstance");
            play.until(|play, _| play.calls("xrCreateInstance") > attempts);
            play.world.health = Health::Well;
            play.until_focused();
        }
    });
}

#[test]
fn the_runtime_or_a_signal_ends_the_game_cleanly_and_keeps_the_race() {
    // Under nohup the game would inherit an ignored hang-up. It inherits the default in place of a handler.
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Default::default()).unwrap();
    for signal in [None, Some("INT"), Some("TERM"), Some("HUP")] {
        let mut play = Play::racing(frame_world(), &["--autopilot"], "");
        match signal {
            Some(signal) => play.game.signal(signal),
            None => play.world.goal = Goal::Exited,
        }
        assert!(play.finish().success(), "{signal:?}");
        assert_eq!(
            (play.calls("xrEndSession"), play.calls("xrDestroyInstance")),
            (1, 1),
            "{signal:?}"
        );
        assert!(play.game.file("replays/last.replay").exists(), "{signal:?}");
        assert!(!play.game.file("vr-running").exists(), "{signal:?}");
    }
}

#[test]
fn a_signal_ends_the_game_while_the_runtime_is_idle_gone_or_stuck() {
    for (goal, health) in [(Goal::Stopped, Health::Well), (Goal::Focused, Health::InstanceLost)] {
        let mut play = Play::title(frame_world(), "");
        play.world.goal = goal;
        play.world.health = health;
        play.until(|_, waiting| waiting != Waiting::ForFrame);
        play.game.signal("INT");
        assert!(play.finish().success(), "{goal:?} {health:?}");
    }
    let mut play = Play::title(frame_world(), "");
    play.game.signal("INT");
    assert!(play.wait_without_turns().success());
}

#[test]
fn a_stalled_runtime_or_a_kill_loses_only_the_last_seconds_of_the_replay() {
    for signal in ["TERM", "ABRT", "KILL"] {
        let mut play = Play::racing(frame_world(), &["--autopilot"], "");
        play.pass(10.0);
        let seconds_stored = |play: &Play| {
            let replay =
                Replay::from_bytes(&std::fs::read(play.game.file("replays/last.replay")).ok()?);
            let road = test_support::test_data().road(0, Default::default()).unwrap();
            Some(
                Playback::open(&replay.unwrap(), Course::without_scenery(road)).unwrap().duration(),
            )
        };
        let raced = wipeout_race::COUNTDOWN_SECONDS + 10.0;
        test_support::wait_until(|| {
            seconds_stored(&play).is_some_and(|stored| stored > raced - 3.0)
        });
        // The runtime gives no more turns, so the frame's thread is stuck in it.
        play.game.signal(signal);
        let is_clean =
            play.wait_without_turns().success() && !play.game.file("vr-running").exists();
        assert_eq!(is_clean, signal == "TERM");
        assert!(seconds_stored(&play).unwrap() > raced - 3.0);
    }
}

#[test]
fn a_kill_on_the_results_page_loses_no_record() {
    let mut play = Play::start_after(
        World { wants_frames: false, ..frame_world() },
        &["--race", "2"],
        "",
        |_, command| {
            let (_, home) = command.get_envs().find(|(name, _)| *name == "XDG_DATA_HOME").unwrap();
            let save = std::path::Path::new(home.unwrap()).join("WipEoutVR/save.toml");
            std::fs::write(save, "options.walls = glancing").unwrap();
        },
    );
    play.until_focused();
    play.pass(wipeout_race::COUNTDOWN_SECONDS as f32);
    // With these walls, thrust alone gets round.
    play.set("right/input/trigger/value", 1.0);
    while !play.state().state.contains("\npage ") {
        play.pass(20.0);
        assert!(play.state().race_time() < 600.0);
    }
    let save = || std::fs::read_to_string(play.game.file("save.toml")).unwrap();
    test_support::wait_until(|| save().contains("race.glancing.times = [[\""));
    play.game.signal("KILL");
    assert!(save().contains("KARBONIS V, VENOM"), "{}", save());
}

#[test]
fn lost_tracking_holds_the_last_pose_then_pauses_and_never_recentres() {
    let mut play = Play::racing(frame_world(), &["--autopilot"], "");
    play.world.head =
        Pose { position: Vec3::new(0.1, 0.0, 0.2), orientation: Quat::from_rotation_y(0.3) };
    let last = play.picture().head();
    let recentres = play.state().recentres();

    play.world.tracking = Tracking::Lost;
    play.world.head = Pose::default();
    play.pass(0.3);
    assert_eq!(play.picture().head(), last);
    assert!(!play.state().is_paused());

    play.pass(0.4);
    assert_eq!(play.picture().head(), last);
    assert!(play.state().is_paused());

    play.world.tracking = Tracking::Full;
    play.frames(2);
    assert_eq!(play.state().recentres(), recentres);
}

#[test]
fn a_space_change_recentres_once_from_its_time_and_the_focus_does_not() {
    let mut play = Play::racing(frame_world(), &[], "");
    let before = play.state().recentres();
    play.world.space_changes_at = Some(play.frame().display_time + 1_000_000_000);
    play.pass(0.8);
    assert_eq!(play.state().recentres(), before);

    play.world.head =
        Pose { position: Vec3::new(1.0, 2.0, 3.0), orientation: Quat::from_rotation_y(0.5) };
    play.pass(1.0);
    let state = play.state();
    assert_eq!(state.recentres(), before + 1);
    assert!(state.point("recentre", "origin").abs_diff_eq(play.world.head.position, 1e-3));

    for goal in [Goal::Visible, Goal::Focused] {
        play.world.goal = goal;
        play.frames(5);
    }
    assert_eq!(play.state().recentres(), before + 1);
}

#[test]
fn a_doubled_display_period_leaves_the_games_speed_alone() {
    let mut play = Play::racing(frame_world(), &["--autopilot"], "");
    for (period_ns, frames, rate) in [(8_333_333, 120, 120), (16_666_667, 60, 60)] {
        let before = play.state().race_time();
        play.world.period_ns = period_ns;
        play.world.step_ns = None;
        play.world.wants_frames = false;
        play.frames(frames);
        play.world.step_ns = Some(1);
        let passed = play.state().race_time() - before;
        assert!((passed - 1.0).abs() < 0.02, "{passed} s at {rate} Hz");
        assert_eq!(play.log().matches(&format!("[vr] display: {rate} Hz")).count(), 1);
    }
    assert_eq!(
        play.log().matches("[vr] display: ").count(),
        2,
        "the wandering at start-up was logged"
    );
}

#[test]
fn a_refusal_of_the_rate_is_final_and_a_rate_not_held_gets_advice_once() {
    let mut play = Play::title(frame_world(), "");
    play.edit("refresh_rate", "90");
    play.world.step_ns = Some(12_500_000);
    play.world.wants_frames = false;
    play.frames(19 * 80);
    assert!(!play.log().contains("is not held"));
    play.frames(40 * 80);
    let log = play.log();
    assert!(
        log.contains(
            "[vr] refresh rate: the runtime offers 72, 90, 120, 144 Hz but refused 120 Hz"
        )
    );
    assert_eq!(
        log.matches("[vr] refresh rate: 120 Hz is not held (80 and 80 fps").count(),
        1,
        "{log}"
    );
    assert!(log.contains("72 Hz would hold"));
    assert_eq!(
        play.records.iter().filter(|record| matches!(record, Record::RefreshRequest(_))).count(),
        1
    );
}

#[test]
fn sound_stops_with_the_session_and_comes_back() {
    let mut play = Play::racing(frame_world(), &["--autopilot"], "");
    play.until_sound(true);
    play.world.goal = Goal::Stopped;
    play.until_sound(false);
    play.world.goal = Goal::Focused;
    play.until_sound(true);
}
