//! The command line.

mod bench;
mod check;
mod check_circuit;
mod import;
mod pack;
mod play;
mod quick_race;
mod replay;
mod simulate;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// wipEout (1995) in an OpenXR headset, or flat in a window.
#[derive(Parser)]
#[command(name = "wipeout-vr", version = concat!(env!("CARGO_PKG_VERSION"), " (", env!("WIPEOUT_VR_COMMIT"), ")"))]
struct CommandLine {
    /// The folder that holds wipeout/, an installed pack's id, "disc" or "builtin" [default: the pack last chosen or imported]
    #[arg(long, global = true, value_name = "DIR")]
    data: Option<PathBuf>,
    #[command(flatten)]
    display: play::DisplayArgs,
    #[command(flatten)]
    race: play::RaceArgs,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Import your own disc image, a pack, a circuit or music
    Import(import::ImportArgs),
    /// Load every data file, and report on data, settings, save, OpenGL and the runtime; or check a circuit file
    Check(check::CheckArgs),
    /// Write the built-in pack as DIR/wipeout/, in the retail formats
    ExportPack(pack::ExportPackArgs),
    /// Build a pack from your own copy of its descriptions
    BuildPack(pack::BuildPackArgs),
    /// Watch a replay, or check it and print its lap times
    Replay {
        #[command(flatten)]
        replay: replay::ReplayArgs,
        #[command(flatten)]
        display: play::DisplayArgs,
    },
    /// Print the trace of a scenario
    Simulate(simulate::SimulateArgs),
    /// Measure the frame loop on a simulated headset
    Bench(bench::BenchArgs),
}

/// Does what the process's arguments ask.
pub fn run() -> Result<()> {
    if std::env::var_os("XR_LOADER_DEBUG").is_none() {
        // Left alone, the OpenXR loader buries our one sentence about a missing runtime under four of its own.
        #[allow(unsafe_code)]
        // SAFETY: no other thread exists yet.
        unsafe {
            std::env::set_var("XR_LOADER_DEBUG", "none")
        };
    }
    let line = CommandLine::parse();
    let data = line.data.as_deref();
    match &line.command {
        None => play::run(&line.display, &line.race, data),
        Some(Command::Import(args)) => import::run(args, data),
        Some(Command::Check(args)) => check::run(args, data),
        Some(Command::Replay { replay, .. }) if replay.verify => replay::run(replay, data),
        Some(Command::Replay { replay, display }) => play::watch(display, replay, data),
        Some(Command::ExportPack(args)) => pack::export(args),
        Some(Command::BuildPack(args)) => pack::build(args),
        Some(Command::Simulate(args)) => simulate::run(args, data),
        Some(Command::Bench(args)) => bench::run(args, data),
    }?;
    crate::output::check()
}
