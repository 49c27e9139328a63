//! A scripted player. Frames come slowly and unevenly, so it waits for what it expects and never for a time.

use std::process::Command;
use std::time::{Duration, Instant};

use test_support::{Dump, Home, Picture, Running};

use crate::remote::{BUTTON_A, BUTTON_B, LEFT, RIGHT, Remote, STICK_X, STICK_Y, TRIGGER};

const PATIENCE: Duration = Duration::from_secs(180);

/// What a press of the Index controllers does.
#[derive(Clone, Copy)]
pub enum Press {
    Select,
    Back,
    Pause,
    Down,
    Left,
    Click,
}

pub struct Player {
    pub game: Running,
    pub remote: Remote,
}

#[track_caller]
pub fn wait_for<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = found() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

impl Player {
    /// Returns once the session has the focus.
    pub fn start(arguments: &[&str]) -> Player {
        Player::start_with(arguments, &[])
    }

    pub fn start_with(arguments: &[&str], variables: &[(&str, &str)]) -> Player {
        let home = Home::new();
        let mut command = home.command();
        command.envs(variables.iter().copied());
        command
            .arg("--data")
            .arg(test_support::path("data"))
            .args(["--vr", "--seed", "1"])
            .args(arguments);
        let game = Running::start(home, command, "mirror = off");
        let mut player = Player { game, remote: wait_for("Monado", Remote::connect) };
        player.until_logged("[vr] controllers: Index", 1);
        let log = player.game.log();
        assert!(
            log.contains("session state: FOCUSED")
                && log.contains("Core Validation Layer is initialized")
        );
        assert!(log.contains(&format!("graphics: {}", std::env::var("RIG_GL").unwrap())));
        player
    }

    #[track_caller]
    pub fn until_logged(&mut self, text: &str, times: usize) {
        wait_for(text, || {
            assert_eq!(self.game.exit_status(), None);
            (self.game.log().matches(text).count() >= times).then_some(())
        });
    }

    /// Holds the control until the game has seen it, and lets go in the same way.
    pub fn press(&mut self, press: Press) {
        for value in [1.0, 0.0] {
            let seen = self.game.log().matches("[vr] pad: ").count();
            match press {
                Press::Select => self.remote.button(RIGHT + BUTTON_A, value > 0.0),
                Press::Back => self.remote.button(RIGHT + BUTTON_B, value > 0.0),
                Press::Pause => self.remote.button(LEFT + BUTTON_B, value > 0.0),
                Press::Down => self.remote.axis(LEFT + STICK_Y, -value),
                Press::Left => self.remote.axis(LEFT + STICK_X, -value),
                Press::Click => self.remote.axis(RIGHT + TRIGGER, value),
            }
            self.until_logged("[vr] pad: ", seen + 1);
        }
    }

    /// Presses each, then checks the open page's title and entry.
    #[track_caller]
    pub fn go(&mut self, presses: &[Press], page: &str) {
        for press in presses {
            self.press(*press);
        }
        assert_eq!(self.dump().line("page"), page);
    }

    pub fn dump(&mut self) -> Dump {
        let state = self.game.ask_for_dump();
        wait_for("a dump", || {
            assert_eq!(self.game.exit_status(), None);
            state.exists().then(|| self.game.home.dump())
        })
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, is_so: impl Fn(&Dump) -> bool) -> Dump {
        wait_for(what, || {
            // Dumps are slow, and would starve the game of frames.
            std::thread::sleep(Duration::from_millis(300));
            Some(self.dump()).filter(&is_so)
        })
    }

    /// What Monado's compositor shows to each eye.
    pub fn composited(&self) -> [Picture; 2] {
        let path = self.game.file("composited.png");
        assert!(
            Command::new("import")
                .args(["-window", "Monado"])
                .arg(&path)
                .status()
                .unwrap()
                .success()
        );
        let both = Picture::open(&path).0;
        let width = both.width() / 2;
        let height = both.height();
        [0, width].map(|left| {
            Picture(image::imageops::crop_imm(&both, left, 0, width, height).to_image())
        })
    }

    /// Waits for a clean end, with no complaint from the validation layer or from GL.
    pub fn finish(mut self) {
        assert!(wait_for("the game's end", || self.game.exit_status()).success());
        let log = self.game.log();
        assert!(log.contains("session state: STOPPING"));
        assert!(
            ["VALID_ERROR", "VALID_WARNING", "GL error", "panicked"]
                .iter()
                .all(|fault| !log.contains(fault))
        );
    }

    pub fn quit(self) {
        self.game.signal("INT");
        self.finish();
    }
}
