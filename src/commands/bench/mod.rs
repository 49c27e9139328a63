//! `wipeout-vr bench`: the real frame loop on a simulated headset, measured.

mod samples;
mod tour;

use std::path::Path;
use std::rc::Rc;
use std::time::Instant;

use anyhow::{Context, Result};
use assets_layout::GameData;
use serde_json::{Value, json};
use vr_present::headless;
use vr_render::{Capabilities, Counts, EyeSetup, Gl, Method, Renderer, Upload};
use vr_settings::InEffect;
use wipeout_game::{Button, Device, Game, Launch, QuickRace, Save, Start};

use self::samples::{Meter, Samples, print_table};
use super::play::{ClassArg, ViewArg, quick_race};
use crate::data;
use crate::play::vr::{Director, FRAME_EYE_SIZE, LimitFile, Limits, SimulatedHeadset, VrPlay};
use crate::play::{FIXED_SEED, Host, Recording, Window, Workbench, read_circuit};

const FRAME_SECONDS: f64 = 1.0 / 120.0;
/// Drawn before the measured frames, so that those do not pay for first uses.
const WARM_UP_FRAMES: u32 = 4;

#[derive(clap::Args)]
pub struct BenchArgs {
    /// 1 to 7 in menu order, or a name
    #[arg(long, value_name = "CIRCUIT", default_value = "1")]
    race: String,
    #[arg(long, value_enum, default_value = "venom")]
    class: ClassArg,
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
    let race = quick_race(data.pack(), &args.race, args.class, args.view)?;
    let report = if args.tour { take_tour(args, data, race)? } else { measure(args, data, race)? };
    if !args.no_gl && !has_display() {
        headless::close()?;
    }
    if args.json {
        println!("{report}");
    } else {
        print_table(&report, "");
    }
    Ok(())
}

fn take_tour(args: &BenchArgs, data: GameData, race: QuickRace) -> Result<Value> {
    let circuit = data.pack().circuits[race.circuit].name.clone();
    let (gl, _window) = args.open_gl()?;
    let mut bench = Workbench::new(host(data, Start::Title, false)?, Renderer::new(&gl)?);
    tour::run(&mut bench, args.headset(&gl), &circuit)
}

fn measure(args: &BenchArgs, data: GameData, race: QuickRace) -> Result<Value> {
    let started = Instant::now();
    let (_, level) = read_circuit(&data, race.circuit, race.class)?;
    let mut samples = Samples::with_room(args.frames, started.elapsed());
    let start = match args.screen {
        Screen::Race | Screen::Settings => Start::Race(race),
        Screen::Menu => Start::MainMenu,
        Screen::Demo => Start::Title,
    };
    let host = host(data, start, true)?;
    let mut report = if args.no_gl {
        without_gl(args, host, &mut samples)
    } else {
        with_gl(args, Upload::new(level), host, &mut samples)?
    };
    for (name, figure) in samples.figures() {
        report[name] = figure;
    }
    Ok(report)
}

fn host(data: GameData, start: Start, waits_for_loads: bool) -> Result<Host> {
    let launch = Launch { start, seed: FIXED_SEED, ..Launch::default() };
    Host::new(data, Save::default(), launch, InEffect::from_environment(), None, waits_for_loads)
}

fn without_gl(args: &BenchArgs, mut host: Host, samples: &mut Samples) -> Value {
    let (mut director, mut recording) = (Director::new(host.values(), None), Recording::new());
    let mut headset = SimulatedHeadset::new(None, Some(FRAME_SECONDS));
    for number in 0..args.from.saturating_add(args.frames) {
        args.steer(number, &mut host.game);
        let meter = Meter::start();
        director.advance(&headset.next_frame(), &mut host, &mut recording);
        if args.draws(number) {
            director.shoot(&mut host, &mut recording, Method::SinglePass, false);
        }
        if number >= args.from {
            let upload_bytes = recording.planner.upload_bytes() as u64;
            samples.add(meter, &recording, Counts { upload_bytes, ..Counts::default() });
        }
    }
    let eye = Some(host.values().eye_size).filter(|&size| size > 0).unwrap_or(FRAME_EYE_SIZE);
    json!({"renderer": "none", "stereo_mode": Method::SinglePass.name(), "eye": [eye, eye], "msaa": 0})
}

fn with_gl(args: &BenchArgs, level: Upload, host: Host, samples: &mut Samples) -> Result<Value> {
    let (gl, _window) = args.open_gl()?;
    let mut bench = Workbench::new(host, Renderer::new(&gl)?);
    gl.finish();
    let started = Instant::now();
    bench.renderer.set_library(level);
    gl.finish();
    samples.load += started.elapsed();

    let mut headset = args.headset(&gl);
    let mut play = VrPlay::new(
        bench.host.values(),
        Limits { must_repeat: true, ..Limits::default() },
        LimitFile::default(),
        Vec::new(),
    );
    play.always_timed = true;
    for number in 0..args.from.saturating_add(args.frames) {
        args.steer(number, &mut bench.host.game);
        headset.should_render = args.draws(number);
        let (before, meter) = (gl.counts(), Meter::start());
        play.frame(&mut headset, &mut bench, None)?;
        if number >= args.from {
            samples.add(meter, &bench.recording, gl.counts().since(before));
        }
        // As under a runtime's pacing, the CPU never runs ahead, so a full queue is not counted as its time.
        gl.finish();
        samples.gpu.extend(bench.renderer.finished_gpu_times().filter(|_| number >= args.from));
    }
    let mut report = describe(&gl, play.setup())?;
    report["warm_up_frames"] = WARM_UP_FRAMES.min(args.from).into();
    Ok(report)
}

fn describe(gl: &Gl, setup: Option<EyeSetup>) -> Result<Value> {
    let EyeSetup { images, method, samples } = setup.context("no frame was drawn")?;
    let eye = images.size.to_array();
    Ok(
        json!({"renderer": gl.renderer(), "stereo_mode": method.name(), "eye": eye, "msaa": samples}),
    )
}

fn has_display() -> bool {
    ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some())
}

impl BenchArgs {
    /// A hidden window's context if there is a display, which lasts as long as the window, or else EGL's.
    fn open_gl(&self) -> Result<(Rc<Gl>, Option<Window>)> {
        let adjust = |capabilities: &mut Capabilities| capabilities.self_test = !self.no_self_test;
        match has_display().then(|| Window::open(false, adjust).ok()).flatten() {
            Some(window) => Ok((window.gl().clone(), Some(window))),
            None => Ok((headless::open(adjust)?, None)),
        }
    }

    fn headset(&self, gl: &Rc<Gl>) -> SimulatedHeadset {
        let mut headset = SimulatedHeadset::new(Some(gl.clone()), Some(FRAME_SECONDS));
        headset.offers_mask = self.mask;
        headset
    }

    fn draws(&self, frame: u32) -> bool {
        frame + WARM_UP_FRAMES >= self.from
    }

    /// Presses a player's way to the settings page, shortly before the measured frames.
    fn steer(&self, frame: u32, game: &mut Game) {
        const PAGE: &str = "VR SETTINGS";
        const FRAMES_TO_GET_THERE: u32 = 60;
        if self.screen != Screen::Settings || frame + FRAMES_TO_GET_THERE < self.from {
            return;
        }
        let button = match game.page() {
            Some((PAGE, _)) => return,
            Some((_, PAGE)) => Button::A,
            Some(_) => Button::DPAD_DOWN,
            None => Button::START,
        };
        for value in [1.0, 0.0] {
            game.set_button(Device::Headset, button, value);
        }
    }
}
