//! `wipeout-vr` without a command, and watching a replay.

use std::path::Path;

use anyhow::Result;
use wipeout_game::{QuickRace, Start};

use super::quick_race::{self, ViewArg};
use super::replay::{self, Found, ReplayArgs};
use crate::logging;
use crate::play::{self, LoadedData, Opening, Output, Session};

#[derive(clap::Args)]
pub struct DisplayArgs {
    /// Insist on the headset
    #[arg(long, conflicts_with_all = ["flat", "preview"])]
    vr: bool,
    /// Insist on the window
    #[arg(long, conflicts_with = "preview")]
    flat: bool,
    /// Show both eyes of a simulated headset in the window, with mouse look
    #[arg(long)]
    preview: bool,
    /// Quit after this many frames. With --flat or --preview they are unpaced and of equal length, so runs repeat
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Decides the grid, the pickups and the demos [default: 1 with --frames, else at random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Frames a second, with --frames [default: 120]. Given with a headset, it fixes the game's step there too
    #[arg(long, value_name = "HZ", requires = "frames", value_parser = clap::value_parser!(u32).range(10..=1000))]
    rate: Option<u32>,
}

#[derive(clap::Args)]
pub struct RaceArgs {
    /// Go straight to a single race: a number in menu order, a name, or a circuit's file
    #[arg(long, value_name = "CIRCUIT")]
    race: Option<String>,
    /// The id of one of the pack's classes, such as venom or rapier [default: its first]
    #[arg(long, requires = "race")]
    class: Option<String>,
    #[arg(long, default_value_t = 0, requires = "race", value_parser = clap::value_parser!(u8).range(0..8), value_name = "0..7")]
    pilot: u8,
    #[arg(long, value_enum, default_value = "cockpit", requires = "race")]
    view: ViewArg,
    /// The ship flies itself
    #[arg(long, requires = "race")]
    autopilot: bool,
}

pub fn run(display: &DisplayArgs, race: &RaceArgs, data_option: Option<&Path>) -> Result<()> {
    logging::start();
    let mut opening = Opening::of(data_option)?;
    if let Some(circuit) = &race.race {
        let (quick, file) = quick_race::choose(
            opening.data.data.pack(),
            circuit,
            race.class.as_deref(),
            race.view,
        )?;
        opening.data.circuit_file = file;
        opening.start = Some(Start::Race(QuickRace {
            pilot: race.pilot.into(),
            autopilot: race.autopilot,
            ..quick
        }));
    }
    play::run(display.session(), opening)
}

pub fn watch(display: &DisplayArgs, args: &ReplayArgs, data_option: Option<&Path>) -> Result<()> {
    let Found { data, key, circuit_file, replay, playback } = replay::find(args, data_option)?;
    logging::start();
    let course = playback.race().course();
    let start =
        Start::Replay { replay: replay.into(), circuit: course.circuit, class: course.class };
    let data = LoadedData { circuit_file, ..play::read_data(data, key)? };
    play::run(display.session(), Opening { start: Some(start), ..Opening::on(data) })
}

impl DisplayArgs {
    fn session(&self) -> Session {
        let output = match (self.vr, self.flat, self.preview) {
            (true, ..) => Output::Headset,
            (_, true, _) => Output::Window,
            (.., true) => Output::Preview,
            _ => Output::Best,
        };
        Session { output, frames: self.frames, rate: self.rate, seed: self.seed }
    }
}
