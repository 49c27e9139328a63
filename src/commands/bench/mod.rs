//! `wipeout-vr bench`: the real frame loop on a simulated headset, measured.

mod tour;

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use serde_json::Value;
use vr_present::Paths;
use vr_present::bench::{Gpu, GpuConfig, Measurement, Tour, table};
use wipeout_game::{Button, Device, Input, Launch, QuickRace, Save, Start};

use super::quick_race::{self, ViewArg};
use crate::output::say;
use crate::play::{FIXED_SEED, Host, LoadedData, read_circuit, read_data};
use crate::{data, user_folder};

#[derive(clap::Args)]
pub struct BenchArgs {
    /// A number in menu order, a name, or a circuit's file
    #[arg(long, value_name = "CIRCUIT", default_value = "1")]
    race: String,
    /// The id of one of the pack's classes [default: its first]
    #[arg(long)]
    class: Option<String>,
    #[arg(long, value_enum, default_value = "cockpit")]
    view: ViewArg,
    /// What is on the screen. The menu and the demo are mono frames, which cost what flat ones do
    #[arg(long, value_enum, default_value = "race")]
    screen: Screen,
    /// The first frame that is measured; earlier ones are only simulated
    #[arg(long, value_name = "N", default_value_t = 1200)]
    from: u32,
    /// How many frames are measured
    #[arg(long, value_name = "N", default_value_t = 2400, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// Instead, go from the launch through the menus, a load, a race and a restart, and give the worst frames
    #[arg(long, conflicts_with_all = ["screen", "from", "frames", "no_gl", "view", "class"])]
    tour: bool,
    /// Stop each frame before its first GL call, for counting instructions
    #[arg(long)]
    no_gl: bool,
    /// Give the simulated headset round lenses, which hide 17% of each eye
    #[arg(long)]
    mask: bool,
    /// Skip the renderer's check of itself, for a driver that draws nothing
    #[arg(long)]
    no_self_test: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Screen {
    Race,
    /// The VR settings page, over the paused race
    Settings,
    /// The main menu
    Menu,
    /// The demo, which follows the title after 1200 frames
    Demo,
}

pub fn run(args: &BenchArgs, data_option: Option<&Path>) -> Result<()> {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("warn"))
        .format_timestamp(None)
        .init();
    let data = data::open(data_option)?;
    let (race, circuit_file) =
        quick_race::choose(data.pack(), &args.race, args.class.as_deref(), args.view)?;
    let data = LoadedData { circuit_file, ..read_data(data, None)? };
    let report = if args.tour { take_tour(args, data, race)? } else { measure(args, data, race)? };
    if args.json {
        say!("{report}");
    } else {
        say!("{}", table(&report));
    }
    Ok(())
}

fn take_tour(args: &BenchArgs, data: LoadedData, race: QuickRace) -> Result<Value> {
    let circuit = data
        .assets
        .pack
        .circuits
        .get(race.circuit)
        .context("a tour needs one of the pack's circuits")?;
    let circuit = circuit.name.clone();
    let mut gpu = args.open_gpu()?;
    let report = tour::run(Tour::new(&mut gpu, host(data, Start::Title, false)?), &circuit)?;
    gpu.close()?;
    Ok(report)
}

fn measure(args: &BenchArgs, data: LoadedData, race: QuickRace) -> Result<Value> {
    let started = Instant::now();
    let (_, level) =
        read_circuit(&data.data, race.circuit, race.class, data.circuit_file.as_ref())?;
    let mut measurement =
        Measurement { from: args.from, frames: args.frames, load: started.elapsed() };
    let start = match args.screen {
        Screen::Race | Screen::Settings => Start::Race(race),
        Screen::Menu => Start::MainMenu,
        Screen::Demo => Start::Title,
    };
    let mut host = host(data, start, true)?;
    let steer = |frame, host: &mut Host| args.steer(frame, host);
    if args.no_gl {
        return measurement.without_gl(&mut host, steer);
    }
    let mut gpu = args.open_gpu()?;
    measurement.load += gpu.time_upload(level);
    let report = measurement.with_gl(&mut gpu, &mut host, steer)?;
    gpu.close()?;
    Ok(report)
}

fn host(data: LoadedData, start: Start, waits_for_loads: bool) -> Result<Host> {
    let launch = Launch { start, seed: FIXED_SEED, ..Launch::default() };
    let launch = Launch { settings: wipeout_storage::settings::from_environment(), ..launch };
    Host::new(data, Save::default(), launch, None, waits_for_loads)
}

impl BenchArgs {
    fn open_gpu(&self) -> Result<Gpu> {
        Gpu::open(GpuConfig {
            dumps: Paths::in_folder(&user_folder::path()).dumps,
            has_mask: self.mask,
            self_test: !self.no_self_test,
        })
    }

    /// Presses a player's way to the settings page, shortly before the measured frames.
    fn steer(&self, frame: u32, host: &mut Host) {
        const PAGE: &str = "VR SETTINGS";
        const FRAMES_TO_GET_THERE: u32 = 60;
        if self.screen != Screen::Settings || frame + FRAMES_TO_GET_THERE < self.from {
            return;
        }
        let button = match host.game.page() {
            Some((PAGE, _)) => return,
            Some((_, entry)) if &*entry == PAGE => Button::A,
            Some(_) => Button::DPAD_DOWN,
            None => Button::START,
        };
        for value in [1.0, 0.0] {
            host.inputs.push(Input::Button(Device::Headset, button, value));
        }
    }
}
