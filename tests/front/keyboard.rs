//! Real key and mouse events, through the X server into the real binary.

use std::fs;
use std::process::Command;

use test_support::{Display, Dump, Home, Running};
use wipeout_game::{Button, Column, FlightAction, Save};
use wipeout_settings::Percent;

use crate::eventually;

struct Desk {
    game: Running,
    display: Display,
}

impl Desk {
    fn start() -> Self {
        let home = Home::new();
        let display = Display::start();
        // Few pixels keep a software renderer quick.
        fs::write(home.folder().join("save.toml"), "version = 1\noptions.resolution = '240p'")
            .unwrap();
        let mut command = home.play(&display);
        command.arg("--flat");
        let desk = Self { game: Running::start(home, command, "dump_frame = 1"), display };
        desk.await_dump();
        desk.xdotool("search --name wip windowfocus --sync mousemove 5 5");
        // That skips the film, and does nothing if it is over already.
        desk.keys("Escape", "scene=title");
        desk
    }

    fn xdotool(&self, words: &str) {
        let status = Command::new("xdotool")
            .args(words.split(' '))
            .env("DISPLAY", &self.display.name)
            .status();
        assert!(
            status.expect("xdotool is installed; tools/test.sh does that").success(),
            "xdotool {words}"
        );
    }

    fn await_dump(&self) -> Dump {
        let state = self.game.home.folder().join("vr-dumps/vr-state.txt");
        eventually("a dump", || state.exists().then_some(()));
        let dump = self.game.home.dump();
        fs::remove_file(state).unwrap();
        dump
    }

    /// Takes dumps with F12 until one is `wanted`.
    fn until(&self, what: &str, wanted: impl Fn(&Dump) -> bool) -> Dump {
        eventually(what, || {
            self.xdotool("key F12");
            Some(self.await_dump()).filter(&wanted)
        })
    }

    fn keys(&self, keys: &str, leads_to: &str) -> Dump {
        self.xdotool(&format!("key {keys}"));
        self.until(leads_to, |dump| dump.state.contains(leads_to))
    }

    fn quit(mut self) -> Save {
        assert!(eventually("the game to quit", || self.game.exit_status()).success());
        Save::from_toml(&fs::read(self.game.home.folder().join("save.toml")).unwrap()).unwrap().0
    }
}

#[test]
fn keys_go_from_the_title_through_rebinding_and_a_race_to_quitting() {
    let game = Desk::start();
    game.keys("Return", "page MAIN MENU:");
    game.keys("Down x x Down Down Down Down Down Down x space", "page CONTROLS: THRUST");
    game.keys("Escape BackSpace Up x x s x x x", "page SELECT RACING CIRCUIT:");
    game.keys("Return", "scene=race");

    game.xdotool("keydown x");
    let speed = |dump: &Dump| dump.number("game", "speed");
    let after_go = game.until("go", |dump| dump.race_time() > 8.0);
    assert!(speed(&after_go) < 500.0, "the old key still thrusts");
    game.xdotool("keyup x keydown space");
    game.until("the new key to thrust", |dump| speed(dump) > 4000.0);
    game.xdotool("keyup space");

    game.keys("Escape", "paused=1").picture("vr-panel.bmp").keep("pause-in-the-binary");
    game.keys("Down Down Return Left Return", "page MAIN MENU:");
    game.xdotool("key Up Return Left Return");
    assert_eq!(
        game.quit().bindings.get(FlightAction::Thrust, Column::Keyboard).map(Button::name),
        Some("SPACE")
    );
}

#[test]
fn the_mouse_works_the_menus_and_alt_enter_only_fills_the_screen() {
    let game = Desk::start();
    // The window fills the display, and a unit is three pixels.
    let click = |x, y, leads_to: &str| {
        game.xdotool(&format!("mousemove {x} {y} click 1"));
        game.until(leads_to, |dump| dump.state.contains(leads_to));
    };
    click(100, 100, "page MAIN MENU:");
    click(640, 720 - 3 * 94, "page OPTIONS:");
    click(640, 720 - 3 * 82, "page AUDIO OPTIONS:");
    click(200, 360 - 3 * 64, ": SOUND EFFECTS VOLUME");
    click(40, 700, "page OPTIONS:");
    game.xdotool("click 3");
    game.keys("alt+Return", "page MAIN MENU: OPTIONS");
    game.xdotool("click 5 key Return Left Return");
    let options = game.quit().options;
    assert_eq!((options.effects_volume, options.full_screen), (Percent(50), true));
}
