//! `bench --tour`: a player's way from the launch through the menus, a load, a race and a restart, in real time and
//! with automatic MSAA. What counts is each stage's worst frame.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::{Map, Value, json};
use wipeout_game::{Button, Device, Game};

use super::FRAME_SECONDS;
use crate::play::Workbench;
use crate::play::vr::{LimitFile, Limits, SimulatedHeadset, VrPlay};

const FRAMES_TO_READ_A_PAGE: u32 = 30;
/// More than any page has.
const MOST_ROWS: u32 = 20;
const LONGEST_LOAD: Duration = Duration::from_secs(60);

struct Tour<'a> {
    bench: &'a mut Workbench,
    headset: SimulatedHeadset,
    play: VrPlay,
    next_frame: Instant,
    stages: Map<String, Value>,
    worst: Worst,
}

#[derive(Default)]
struct Worst {
    frames: u32,
    /// On the frame's thread.
    work: Duration,
    /// From the frame's start until the driver and the GPU are done with it.
    finished: Duration,
}

pub fn run(bench: &mut Workbench, headset: SimulatedHeadset, circuit: &str) -> Result<Value> {
    let play =
        VrPlay::new(bench.host.values(), Limits::default(), LimitFile::default(), Vec::new());
    let mut tour = Tour {
        bench,
        headset,
        play,
        next_frame: Instant::now(),
        stages: Map::new(),
        worst: Worst::default(),
    };
    tour.wait(1)?;
    tour.end_stage("first_picture");

    tour.wait(120)?;
    tour.press(Button::A)?;
    tour.choose("START GAME")?;
    tour.press(Button::A)?;
    tour.choose("SINGLE RACE")?;
    tour.press(Button::A)?;
    tour.press(Button::A)?;
    tour.go_to(circuit)?;
    tour.end_stage("menus");

    tour.tap(Button::A);
    let started = Instant::now();
    while tour.game().live_race().is_none() {
        ensure!(started.elapsed() < LONGEST_LOAD, "the circuit did not load");
        tour.wait(1)?;
    }
    tour.wait(120)?;
    tour.end_stage("load");

    tour.race()?;
    tour.end_stage("race");

    tour.confirm_in_pause("RESTART")?;
    tour.race()?;
    tour.end_stage("restart");

    let setup = tour.play.setup();
    tour.confirm_in_pause("QUIT")?;
    tour.wait(120)?;
    ensure!(tour.game().live_race().is_none(), "the race did not end");
    tour.end_stage("leaving");

    let mut report = super::describe(tour.bench.renderer.gl(), setup)?;
    report["worst_frame_ms"] = tour.stages.into();
    Ok(report)
}

impl Tour<'_> {
    fn game(&mut self) -> &mut Game {
        &mut self.bench.host.game
    }

    fn wait(&mut self, frames: u32) -> Result<()> {
        for _ in 0..frames {
            std::thread::sleep(self.next_frame.saturating_duration_since(Instant::now()));
            let started = Instant::now();
            self.next_frame = started + Duration::from_secs_f64(FRAME_SECONDS);
            self.play.frame(&mut self.headset, self.bench, None)?;
            self.worst.work = self.worst.work.max(started.elapsed());
            self.bench.renderer.gl().finish();
            self.worst.finished = self.worst.finished.max(started.elapsed());
            self.worst.frames += 1;
        }
        Ok(())
    }

    fn end_stage(&mut self, name: &str) {
        let Worst { frames, work, finished } = std::mem::take(&mut self.worst);
        let [work, finished] = [work, finished].map(|time| time.as_micros() as f64 / 1e3);
        self.stages
            .insert(name.into(), json!({"frames": frames, "work": work, "finished": finished}));
    }

    fn tap(&mut self, button: Button) {
        for value in [1.0, 0.0] {
            self.game().set_button(Device::Headset, button, value);
        }
    }

    fn press(&mut self, button: Button) -> Result<()> {
        self.tap(button);
        self.wait(FRAMES_TO_READ_A_PAGE)
    }

    fn go_to(&mut self, entry: &str) -> Result<()> {
        let mut presses = 0;
        while self.game().page().is_none_or(|(_, chosen)| chosen != entry) {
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
        self.wait(720)?;
        self.game().set_button(Device::Headset, Button::RIGHT_TRIGGER, 1.0);
        self.wait(360)?;
        self.tap(Button::Y);
        self.wait(360)?;
        self.game().set_button(Device::Headset, Button::RIGHT_TRIGGER, 0.0);
        Ok(())
    }
}
