//! What the player does.

use std::process::{Child, Command, Stdio};

use glam::{Quat, Vec3};
use image::imageops::{FilterType, resize};
use test_support::{Dump, Picture, as_a_gpu};

use crate::player::Press::{Back, Click, Down, Left, Pause, Select};
use crate::player::{Player, wait_for};
use crate::remote::{HEAD_POSITION, LEFT, RIGHT, Remote, STICK_X, TRIGGER};

fn is_clear(dump: &Dump) -> bool {
    dump.line("fade_alpha") == "0.0000"
}

fn is_racing(dump: &Dump) -> bool {
    dump.state.contains("race_time=") && dump.race_time() > 0.0 && is_clear(dump)
}

/// Small enough to hide how two programs filter, and what moves between two frames of a ship at rest.
fn blurred(picture: &Picture) -> Picture {
    Picture(resize(&picture.0, 48, 54, FilterType::Triangle))
}

pub fn fly() {
    let mut player = Player::start(&["--race", "1", "--view", "chase"]);
    let start = player.until("the start", is_racing);
    let place = start.point("game", "ship");
    let ahead = start.picture("vr-eye0.bmp");
    assert!(start.number("game", "speed") < 500.0);

    player.remote.turn_head(Quat::from_rotation_y(1.0));
    let turned =
        player.until("the head's turn", |dump| (dump.number("head", "yaw") - 1.0).abs() < 0.01);
    assert!(blurred(&turned.picture("vr-eye0.bmp")).agreement(&blurred(&ahead), 16) < 0.7);
    player.remote.turn_head(Quat::IDENTITY);

    player.remote.axis(RIGHT + TRIGGER, 1.0);
    let flown = player.until("thrust", |dump| dump.point("game", "ship").distance(place) > 1000.0);
    player.remote.axis(RIGHT + TRIGGER, 0.0);
    player.remote.axis(LEFT + STICK_X, -1.0);
    // The camera trails the ship, so the line between its eyes turns with it. In the game's axes, left is about -y.
    let across = |dump: &Dump| (dump.eye(1) - dump.eye(0)).normalize();
    player.until("a turn to the left", |dump| across(&flown).cross(across(dump)).y < -0.5);
    player.remote.axis(LEFT + STICK_X, 0.0);

    player.go(&[Pause], "PAUSED: CONTINUE");
    check_compositor(&mut player);
    for (settings, mode, samples) in [
        ("multiview\nmsaa = 4", "multiview", "4"),
        ("singlepass\nsubmit_depth = on", "singlepass", "0"),
    ] {
        // Only Zink has multiview with samples.
        let mode = if samples == "4" && std::env::var("RIG_GL").unwrap() != "zink" {
            "singlepass"
        } else {
            mode
        };
        std::fs::write(
            player.game.file("vr.toml"),
            format!("mirror = off\nstereo_mode = {settings}"),
        )
        .unwrap();
        player.until(settings, |dump| {
            (dump.line("stereo_mode"), dump.line("msaa")) == (mode, samples)
        });
        check_compositor(&mut player);
    }

    let recentres = player.dump().recentres();
    assert!(Command::new("monado-ctl").arg("-c").stdout(Stdio::null()).status().unwrap().success());
    player.until("a recentre", |dump| dump.recentres() == recentres + 1);
    player.quit();
}

/// Monado's own picture of a paused race must be the game's two eyes with the HUD over them.
fn check_compositor(player: &mut Player) {
    let paused = player.dump();
    let view = paused.picture("vr-view.png").0;
    for (eye, shown) in player.composited().iter().enumerate() {
        shown.keep(&format!("monado-{}-eye{eye}", std::env::var("RIG_GL").unwrap()));
        let width = view.width() / 2;
        let height = view.height();
        let composed = Picture(
            image::imageops::crop_imm(&view, eye as u32 * width, 0, width, height).to_image(),
        );
        let world = paused.picture(&format!("vr-eye{eye}.bmp"));
        let agreement = blurred(shown).agreement(&blurred(&composed), 12);
        assert!(agreement > 0.98, "eye {eye}: {agreement}");
        // The pause dims the world, so whatever is bright is the HUD.
        let bright = |picture: &Picture| picture.find(|[red, ..]| red > 210).len();
        assert!(
            bright(&world) == 0 && bright(shown) > 200,
            "eye {eye}: {} bright pixels",
            bright(shown)
        );
        assert!(
            blurred(shown).find(|[red, green, blue, _]| red.max(green).max(blue) > 20).len() > 1000,
            "it is black"
        );
    }
}

/// One pass that resolves on the tile, as the Steam Frame takes it, against two passes with the one-view shaders.
pub fn compare_ways() {
    // `rpstores` paints what a pass has dropped red, in a pass that resolves again: so any resolve on the tile is red.
    let paints_dropped = std::env::var("ZINK_DEBUG").is_ok_and(|flags| flags.contains("rpstores"));
    let (msaa, samples) = if paints_dropped { ("off", "0") } else { ("4", "4") };
    let variables = [&as_a_gpu("zink (Test GPU)")[..], &[("WIPEOUT_VR_MSAA", msaa)]].concat();
    let mut player = Player::start_with(&["--race", "1"], &variables);
    player.until("the fade's end", is_clear);
    player.go(&[Pause], "PAUSED: CONTINUE");
    let [single, two] = [("auto", "singlepass"), ("twopass", "twopass")].map(|(asked, used)| {
        let settings = format!("mirror = off\nstereo_mode = {asked}");
        std::fs::write(player.game.file("vr.toml"), settings).unwrap();
        let dump = player
            .until(asked, |dump| (dump.line("stereo_mode"), dump.line("msaa")) == (used, samples));
        let eyes = ["vr-eye0.bmp", "vr-eye1.bmp"].map(|name| dump.picture(name));
        check_compositor(&mut player);
        // A dump's frame has passes of its own, so the frames between dumps are compared too.
        // This press changes nothing, and takes a few of them.
        player.press(Left);
        (eyes, player.composited())
    });
    // Lavapipe rounds a position differently once a shader picks the viewport, which shifts a few pixels by a level.
    for (what, single, two) in [("dump", single.0, two.0), ("compositor", single.1, two.1)] {
        let agreement = [0, 1].map(|side| single[side].agreement(&two[side], 1));
        assert!(agreement.iter().all(|&share| share > 0.9999), "{what}: {agreement:?}");
    }
    assert!(!player.game.log().contains("falling back"));
    player.quit();
}

pub fn play_through() {
    let mut player = Player::start(&[]);
    player.until("the title, after the film", |dump| dump.line("game").starts_with("scene=title"));
    player.go(&[Select], "MAIN MENU: START GAME");
    player.go(&[Select, Select, Down], "SELECT RACE TYPE: SINGLE RACE");
    for press in [Select; 4] {
        player.press(press);
    }
    let start =
        player.until("the race", |dump| dump.state.contains("race_time=") && is_clear(dump));
    assert_eq!((start.line("mode"), start.is_paused()), ("stereo", false));

    player.go(&[Pause], "PAUSED: CONTINUE");
    player.go(&[Down, Down, Select, Left], "ARE YOU SURE YOU WANT TO QUIT: YES");
    player.go(&[Select], "MAIN MENU: START GAME");
    assert_eq!(player.dump().line("mode"), "mono");
    player.go(&[Down, Down, Down, Select, Left], "ARE YOU SURE YOU WANT TO QUIT: YES");
    player.remote.button(RIGHT + crate::remote::BUTTON_A, true);
    player.finish();
}

pub fn change_settings() {
    let mut player = Player::start(&["--race", "1"]);
    // Pointing at the floor, so that the pad leads.
    player.remote.pose(RIGHT, Quat::from_rotation_x(-1.5), HEAD_POSITION);
    player.until("the fade's end", is_clear);
    player.press(Pause);
    while player.dump().line("page") != "PAUSED: VR SETTINGS" {
        player.press(Down);
    }
    player.go(&[Select, Down, Select], "Comfort: Vignette");
    let is_saved = |player: &Player, line: &str| {
        wait_for(line, || {
            std::fs::read_to_string(player.game.file("vr.toml"))
                .unwrap()
                .contains(line)
                .then_some(())
        })
    };

    player.go(&[Down, Down, Select], "Comfort: Horizon lock");
    assert_eq!(player.dump().number("settings", "horizon_lock"), 1.0);
    is_saved(&player, "\nhorizon_lock = true\n");

    // The menu hangs 2 m ahead. Sweep down its right half, where a click raises a value.
    let found = (0..40).any(|step| {
        let height = 0.2 - 0.02 * step as f32;
        player.remote.pose(RIGHT, Quat::IDENTITY, HEAD_POSITION + Vec3::new(0.4, height, -0.3));
        player.dump().line("page") == "Comfort: World scale"
    });
    assert!(found, "the pointer never reached the row");
    player.press(Click);
    let after = player.dump();
    assert_eq!(after.number("settings", "world_scale"), 92.0);
    assert!((after.eye(0).distance(after.eye(1)) - 0.063 * 92.0).abs() < 0.05);
    is_saved(&player, "\nworld_scale = 92\n");
    player.go(&[Back], "VR SETTINGS: Comfort");
    player.quit();
}

/// A second Monado service, which ends with the test.
struct Service(Child);

impl Drop for Service {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub fn kill_the_runtime() {
    let mut player = Player::start(&["--race", "1", "--autopilot"]);
    let before = player.until("the race", is_racing);
    let service = std::env::var("RIG_SERVICE_PID").unwrap();
    assert!(Command::new("kill").args(["-KILL", &service]).status().unwrap().success());
    player.until_logged("until the runtime is back", 1);
    wait_for("the race to be saved", || {
        player.game.file("replays/last.replay").exists().then_some(())
    });

    let quiet = Stdio::null;
    let _service = Service(
        Command::new(crate::RIG).arg("service").stdout(quiet()).stderr(quiet()).spawn().unwrap(),
    );
    player.until_logged("[vr] controllers: Index", 2);
    player.remote = wait_for("Monado", Remote::connect);
    let paused = player.until("the fade's end", is_clear);
    assert!(paused.is_paused() && paused.race_time() >= before.race_time());
    assert!(
        blurred(&player.composited()[0]).find(|pixel| pixel[1] > 20).len() > 500,
        "the compositor shows nothing"
    );
    player.press(Select);
    player.until("the race to go on", |dump| dump.race_time() > paused.race_time() + 0.5);
    player.quit();
}
