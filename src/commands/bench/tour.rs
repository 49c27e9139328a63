//! `bench --tour`: a player's way from the launch through the menus, a load, a race and a restart, in real time and
//! with automatic MSAA. What counts is each stage's worst frame.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::Value;
use vr_present::bench::Tour;
use wipeout_game::{Button, Device, Game, Input};

use crate::play::Host;

const FRAMES_TO_READ_A_PAGE: u32 = 30;
/// More than any page has.
const MOST_ROWS: u32 = 20;
const LONGEST_LOAD: Duration = Duration::from_secs(60);

/// Presses the buttons.
struct Player<'a> {
    tour: Tour<'a, Host>,
}

pub fn run(tour: Tour<Host>, circuit: &str) -> Result<Value> {
    let mut player = Player { tour };
    player.tour.wait(1)?;
    player.tour.end_stage("first_picture");

    player.tour.wait(120)?;
    player.press(Button::A)?;
    player.choose("START GAME")?;
    player.press(Button::A)?;
    player.choose("SINGLE RACE")?;
    player.press(Button::A)?;
    player.press(Button::A)?;
    player.go_to(circuit)?;
    player.tour.end_stage("menus");

    player.tap(Button::A);
    let started = Instant::now();
    while player.game().live_race().is_none() {
        ensure!(started.elapsed() < LONGEST_LOAD, "the circuit did not load");
        player.tour.wait(1)?;
    }
    player.tour.wait(120)?;
    player.tour.end_stage("load");

    player.race()?;
    player.tour.end_stage("race");

    player.confirm_in_pause("RESTART")?;
    player.race()?;
    player.tour.end_stage("restart");

    let report = player.tour.describe()?;
    player.confirm_in_pause("QUIT")?;
    player.tour.wait(120)?;
    ensure!(player.game().live_race().is_none(), "the race did not end");
    player.tour.end_stage("leaving");

    Ok(player.tour.finish(report))
}

impl Player<'_> {
    fn game(&self) -> &Game {
        &self.tour.app.game
    }

    fn set_button(&mut self, button: Button, value: f32) {
        self.tour.app.inputs.push(Input::Button(Device::Headset, button, value));
    }

    fn tap(&mut self, button: Button) {
        for value in [1.0, 0.0] {
            self.set_button(button, value);
        }
    }

    fn press(&mut self, button: Button) -> Result<()> {
        self.tap(button);
        self.tour.wait(FRAMES_TO_READ_A_PAGE)
    }

    fn go_to(&mut self, entry: &str) -> Result<()> {
        let mut presses = 0;
        while self.game().page().is_none_or(|(_, chosen)| &*chosen != entry) {
            ensure!(presses < MOST_ROWS, "the menu does not offer {entry}");
            self.press(Button::DPAD_DOWN)?;
            presses += 1;
        }
        Ok(())
    }

    fn choose(&mut self, entry: &str) -> Result<()> {
        self.go_to(entry)?;
        self.press(Button::A)
    }

    fn confirm_in_pause(&mut self, entry: &str) -> Result<()> {
        self.press(Button::START)?;
        self.choose(entry)?;
        self.press(Button::DPAD_LEFT)?;
        self.choose("YES")
    }

    /// The countdown, then three seconds of thrust in each view.
    fn race(&mut self) -> Result<()> {
        self.tour.wait(720)?;
        self.set_button(Button::RIGHT_TRIGGER, 1.0);
        self.tour.wait(360)?;
        self.tap(Button::Y);
        self.tour.wait(360)?;
        self.set_button(Button::RIGHT_TRIGGER, 0.0);
        Ok(())
    }
}
