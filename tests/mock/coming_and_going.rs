//! A runtime or a headset that comes late, a process that stands still, and quitting past a runtime that hangs.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use mock_runtime::{Waiting, World};
use test_support::Display;

use crate::play::{Play, frame_world};

fn until_logged(play: &mut Play, text: &str) {
    let start = std::time::Instant::now();
    while !play.log().contains(text) {
        assert_eq!(play.game.exit_status(), None);
        assert!(start.elapsed().as_secs() < 120, "the log never had {text:?}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Lets the game look for a runtime until it has said `text`.
fn serve_until_logged(play: &mut Play, text: &str) {
    while !play.log().contains(text) {
        play.turn_unless(|log| log.contains(text));
        assert_eq!(play.game.exit_status(), None);
    }
}

#[test]
fn the_game_moves_into_a_runtime_that_starts_after_it_with_the_race_paused() {
    let mut play =
        Play::start_after(frame_world(), &["--race", "1"], "", |link, _| link.uninstall());
    until_logged(&mut play, "playing flat: no OpenXR runtime answers");
    let state = play.game.ask_for_dump();
    until_logged(&mut play, "dumped frame");
    assert!(state.exists() && !play.game.home.dump().is_paused());

    play.link.install("linux64");
    play.until_focused();
    assert!(play.picture().has_world() && play.state().is_paused());
    play.press("right/input/a/click");
    assert!(!play.state().is_paused());
    play.game.signal("INT");
    assert!(play.finish().success() && !play.game.file("vr-running").exists());
}

#[test]
fn the_game_waits_on_one_instance_for_a_headset_that_is_plugged_in_late() {
    let mut play = Play::start(World { is_plugged_in: false, ..frame_world() }, &[], "");
    serve_until_logged(&mut play, "playing flat: the OpenXR runtime has no headset");
    play.until(|play, _| play.calls("xrCreateInstance") == 3);
    let asked = play.calls("xrGetSystem");
    play.until(|play, _| play.calls("xrGetSystem") >= asked + 2);
    play.world.is_plugged_in = true;
    play.until_focused();
    assert!(play.draw().sheet().is_some());
    assert_eq!(play.calls("xrCreateInstance"), 3, "two at launch, and one to wait on");
}

/// A Wayland compositor without XWayland.
struct Weston(Child);

impl Drop for Weston {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn on_wayland_without_an_x_server_the_game_plays_flat_and_names_xwayland() {
    let folder = tempfile::tempdir().unwrap();
    // A headless Weston has no keyboard, and SDL 2.26 crashes without one. The game is not told of this screen.
    let screen = Display::start();
    let weston = Command::new("weston")
        .args(["--backend=x11-backend.so", "--use-pixman", "--socket=game", "--no-config"])
        .arg("--shell=kiosk-shell.so")
        .env("DISPLAY", &screen.name)
        .env("XDG_RUNTIME_DIR", folder.path())
        .stderr(Stdio::null())
        .spawn();
    let _weston = Weston(weston.expect("Weston is installed; tools/test.sh does that"));
    for _ in 0..1000 {
        if !folder.path().join("game").exists() {
            std::thread::sleep(Duration::from_millis(20));
        }
    }
    for (arguments, code) in [(&["--frames", "3"][..], 0), (&["--vr"], 1)] {
        let mut play =
            Play::start_after(frame_world(), arguments, "dump_frame = 2", |_, command| {
                command.env_remove("DISPLAY").env_remove("SDL_VIDEODRIVER");
                command.env("WAYLAND_DISPLAY", "game").env("XDG_RUNTIME_DIR", folder.path());
            });
        assert_eq!(play.finish().code(), Some(code));
        assert!(play.log().contains("VR needs X11 or XWayland"));
        assert_eq!(play.game.file("vr-dumps/vr-panel.bmp").exists(), code == 0);
    }
}

#[test]
fn a_race_that_has_stood_still_is_paused() {
    let mut play = Play::racing(frame_world(), &["--autopilot"], "");
    play.game.signal("STOP");
    play.game.signal("CONT");
    assert!(play.state().is_paused(), "after the process was stopped");

    play.press("right/input/a/click");
    for (seconds, is_paused) in [(1, false), (20, true)] {
        play.world.step_ns = Some(seconds * 1_000_000_000);
        play.frame();
        play.world.step_ns = Some(1);
        assert_eq!(play.state().is_paused(), is_paused, "after a frame of {seconds} s");
    }
}

#[test]
fn quitting_from_the_menu_does_not_wait_for_a_runtime_that_hangs() {
    let mut play = Play::title(frame_world(), "");
    // Past the film and the title.
    play.press("right/input/a/click");
    play.press("right/input/a/click");
    for _ in 0..3 {
        play.press("left/input/dpad_down/click");
    }
    play.press("right/input/a/click");
    play.press("left/input/dpad_left/click");
    assert_eq!(play.state().line("page"), "ARE YOU SURE YOU WANT TO QUIT: YES");
    play.set("right/input/a/click", 1.0);
    // The runtime never answers the call that this turn ends in.
    assert_ne!(play.turn(), Waiting::ForFrame);
    assert!(play.wait_without_turns().success());
    assert!(
        play.log().contains("the game quits without it") && !play.game.file("vr-running").exists()
    );
}
