//! The game in a window, worked with real keys.

use std::ffi::OsStr;
use std::process::Command;

use crate::making::tool;
use crate::{Display, Home, Running, wait_until};

/// More presses than any way through the menus takes.
const MOST_PRESSES: usize = 30;

/// The real binary, flat, on a display of its own.
pub struct Session {
    game: Running,
    display: Display,
}

impl Session {
    pub fn start(home: Home, arguments: &[&dyn AsRef<OsStr>]) -> Self {
        let display = Display::start();
        let mut command = home.command();
        command.env("DISPLAY", &display.name).env("SDL_VIDEODRIVER", "x11");
        command.arg("--flat").args(arguments);
        let mut session = Self { game: Running::spawn(home, command), display };
        wait_until(|| {
            assert_eq!(session.game.exit_status(), None);
            let mut search = session.xdotool("search --onlyvisible --name wip");
            search.output().expect("xdotool is installed; tools/test.sh does that").status.success()
        });
        // Few pixels keep a software renderer quick, and the mouse must not point at a menu.
        let arrange = "search --name wip windowsize 320 180 windowfocus --sync mousemove 1279 719";
        tool(&mut session.xdotool(arrange));
        session.state();
        session
    }

    pub fn home(&self) -> &Home {
        &self.game.home
    }

    pub fn log(&self) -> String {
        self.game.log()
    }

    /// Moves the cursor to each entry in turn, and chooses it.
    pub fn choose(&self, entries: &[&str]) {
        for entry in entries {
            self.go_to(entry);
            self.press("Return");
        }
    }

    pub fn go_to(&self, entry: &str) {
        for _ in 0..MOST_PRESSES {
            if self.state().contains(&format!(": {entry}\n")) {
                return;
            }
            self.press("Down");
        }
        panic!("the page has no {entry}:\n{}", self.state());
    }

    /// The home, once the game has quit.
    pub fn into_home(mut self) -> Home {
        self.quit();
        std::mem::take(&mut self.game.home)
    }

    pub fn press(&self, key: &str) {
        tool(&mut self.xdotool(&format!("key {key}")));
        // A dump may be of a frame that began before the press, but the one after it is not.
        self.state();
    }

    /// Takes the first choice on every other page: the first class, pilot and circuit.
    pub fn start_time_trial(&self) {
        for _ in 0..MOST_PRESSES {
            let state = self.state();
            if state.contains("scene=race") {
                return;
            }
            if state.contains("scene=loading") {
                wait_until(|| !self.state().contains("scene=loading"));
            } else if state.contains("RACE TYPE:") && !state.contains(": TIME TRIAL") {
                self.press("Down");
            } else {
                self.press("Return");
            }
        }
        panic!("the menus lead to no race:\n{}", self.state());
    }

    /// Waits until the game has ended, with all its files written.
    pub fn quit(&mut self) {
        self.game.signal("TERM");
        wait_until(|| self.game.exit_status().is_some());
        assert!(self.game.exit_status().unwrap().success());
    }

    /// The text of a new dump.
    pub fn state(&self) -> String {
        let file = self.game.ask_for_dump();
        wait_until(|| file.exists());
        self.game.home.dump().state
    }

    fn xdotool(&self, words: &str) -> Command {
        let mut command = Command::new("xdotool");
        command.args(words.split(' ')).env("DISPLAY", &self.display.name);
        command
    }
}
