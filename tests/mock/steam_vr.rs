//! SteamVR's dashboard and refresh rate, with a stand-in for its tool.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use mock_runtime::{Goal, Waiting, World};
use tempfile::TempDir;

use crate::play::{Play, frame_world};

const HIDE: &str = "--hidedashboard";
const STEAM: [(&str, &str); 4] = [
    ("SteamAppId", "4242"),
    ("SteamGameId", "4242"),
    ("SteamOverlayGameId", "4242"),
    ("LD_PRELOAD", "libm.so.6"),
];

/// What outlasts a launch: the user folder, and what the stand-in has noted.
struct Frame(TempDir);

impl Frame {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Launches into a race as Steam does. After noting each call the tool runs `ending`; without one there is no tool.
    fn launch(&self, goal: Goal, rate: u32, ending: Option<&str>) -> Play {
        let world = World { goal, wants_frames: false, ..frame_world() };
        Play::start_after(world, &["--race", "1", "--autopilot"], "", |link, command| {
            let tool = link.install("linuxarm64").join("vrcmd");
            if let Some(ending) = ending {
                let folder = self.0.path().display();
                let script = format!(
                    "#!/bin/sh\nenv >'{folder}/variables'\necho \"$*\" >>'{folder}/calls'\n{ending}\n"
                );
                fs::write(&tool, script).unwrap();
                fs::set_permissions(&tool, fs::Permissions::from_mode(0o755)).unwrap();
            }
            command.envs(STEAM).env("XDG_DATA_HOME", self.0.path());
            command
                .env("WIPEOUT_VR_EYE_SIZE", "160")
                .env("WIPEOUT_VR_REFRESH_RATE", rate.to_string());
        })
    }

    fn calls(&self) -> Vec<String> {
        fs::read_to_string(self.file("calls"))
            .unwrap_or_default()
            .lines()
            .map(String::from)
            .collect()
    }
}

fn set_rate(rate: u32) -> String {
    format!("--set-settings-float steam.app.4242.preferredRefreshRate {rate}")
}

/// Keeps the frames going for longer than the game waits between two tries.
fn outwait_a_try(play: &mut Play) {
    let start = Instant::now();
    play.idle_until(|_| start.elapsed() > Duration::from_millis(2600));
}

fn assert_races(play: &mut Play) {
    play.world.goal = Goal::Focused;
    play.until_focused();
    play.pass(9.0);
    play.world.wants_frames = true;
    assert!(play.picture().has_world());
}

#[test]
fn a_session_behind_the_dashboard_reaches_a_race_with_no_press() {
    let frame = Frame::new();
    let mut play = frame.launch(Goal::Visible, 120, Some("true"));
    assert_eq!(play.turn(), Waiting::ToConnect);
    assert_eq!((frame.calls(), play.calls("xrCreateInstance")), (vec![set_rate(120)], 0));
    play.idle_until(|_| frame.calls().contains(&HIDE.into()));
    assert_races(&mut play);
    play.game.signal("USR1");
    let state = frame.file("WipEoutVR/vr-dumps/vr-state.txt");
    play.until(|_, _| state.exists());
    assert!(fs::read_to_string(state).unwrap().contains("scene=race paused=0"));
    assert!(play.log().contains("[vr] focus: "));

    let variables = fs::read_to_string(frame.file("variables")).unwrap();
    assert!(STEAM.iter().all(|(name, _)| !variables.contains(name)), "{variables}");
    assert!(
        variables
            .lines()
            .any(|line| line.starts_with("LD_LIBRARY_PATH=") && line.ends_with("/linuxarm64"))
    );

    // This dashboard is the player's own.
    let calls = frame.calls();
    play.world.goal = Goal::Visible;
    outwait_a_try(&mut play);
    assert_eq!(frame.calls(), calls);
}

#[test]
fn a_dashboard_that_stays_gets_three_tries() {
    let frame = Frame::new();
    let mut play = frame.launch(Goal::Visible, 120, Some("true"));
    play.idle_until(|_| frame.calls().len() == 4);
    outwait_a_try(&mut play);
    assert_eq!(frame.calls(), [&set_rate(120), HIDE, HIDE, HIDE]);
}

#[test]
fn each_rate_is_set_once_so_that_a_choice_made_in_steamvr_stands() {
    let frame = Frame::new();
    for rate in [120, 120, 90, 90] {
        frame.launch(Goal::Focused, rate, Some("true")).until_focused();
    }
    let rates: Vec<String> = frame.calls().into_iter().filter(|call| call != HIDE).collect();
    assert_eq!(rates, [set_rate(120), set_rate(90)]);
}

#[test]
fn a_tool_that_hangs_fails_or_is_absent_does_no_harm() {
    for (ending, logged) in [
        (Some("exec sleep 600"), "--hidedashboard: it did not finish in time"),
        (Some("exit 3"), "--hidedashboard: it failed"),
        (None, "has no such tool"),
    ] {
        let frame = Frame::new();
        let mut play = frame.launch(Goal::Visible, 120, ending);
        play.idle_until(|play| play.log().contains(logged));
        assert_races(&mut play);
        play.game.signal("INT");
        assert!(play.finish().success() && !play.log().contains("quits without it"));
        assert!(!frame.file("WipEoutVR/steamvr-rate.txt").exists(), "the rate counts as set");
    }
}
