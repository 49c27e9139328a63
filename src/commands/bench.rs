//! `wipeout-vr bench`: the real frame loop on a simulated headset, measured.

use std::alloc::System;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use vr_replay::{Counts, GpuTimes, Method, Painter, Phase, Prepared};
use vr_settings::InEffect;
use wipeout_game::{Launch, Save, Start};

use super::play::{ClassArg, ViewArg, quick_race};
use crate::play::vr::{Director, Limits, SimulatedHeadset, VrPlay};
use crate::play::{CpuTimes, FIXED_SEED, Host, Recording, Window, Workbench, read_circuit};
use crate::{data, headless};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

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
    /// The first frame that is measured; earlier ones are only simulated
    #[arg(long, value_name = "N", default_value_t = 1200)]
    from: u32,
    /// How many frames are measured
    #[arg(long, value_name = "N", default_value_t = 2400, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// Stop each frame before its first GL call, for counting instructions
    #[arg(long)]
    no_gl: bool,
    /// Give the simulated headset round lenses, which hide 17% of each eye
    #[arg(long)]
    mask: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// What the measured frames came to.
#[derive(Default)]
struct Samples {
    cpu: Vec<CpuTimes>,
    gpu: Vec<GpuTimes>,
    counts: Counts,
    triangles: u64,
    allocations: usize,
    /// From the circuit's files to its meshes on the GPU.
    load: Duration,
}

pub fn run(args: &BenchArgs, data_option: Option<&Path>) -> Result<()> {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("warn"))
        .format_timestamp(None)
        .init();
    let data = data::open(data_option)?;
    let race = quick_race(data.pack(), &args.race, args.class, args.view)?;
    let started = Instant::now();
    let (_, level) = read_circuit(&data, race.circuit, race.class)?;
    let load = started.elapsed();
    let open_host = || {
        Host::new(
            data,
            Save::default(),
            Launch { start: Start::Race(race), seed: FIXED_SEED, ..Launch::default() },
            InEffect::from_environment(),
            None,
            true,
        )
    };
    let mut samples = Samples {
        cpu: Vec::with_capacity(args.frames as usize),
        gpu: Vec::with_capacity(args.frames as usize),
        load,
        ..Samples::default()
    };
    let mut report = if args.no_gl {
        without_gl(args, open_host, &mut samples)?
    } else {
        with_gl(args, &level, open_host, &mut samples)?
    };
    report.as_object_mut().into_iter().for_each(|report| report.extend(samples.figures()));
    if args.json {
        println!("{report}");
    } else {
        print_table(&report, "");
    }
    Ok(())
}

fn without_gl(
    args: &BenchArgs,
    open_host: impl FnOnce() -> Result<Host>,
    samples: &mut Samples,
) -> Result<Value> {
    let (mut host, mut recording) = (open_host()?, Recording::new());
    let (mut director, mut headset) =
        (Director::new(host.values(), None), SimulatedHeadset::new(None, Some(FRAME_SECONDS)));
    for number in 0..args.from.saturating_add(args.frames) {
        let allocations = allocations();
        director.advance(&headset.next_frame(), &mut host, &mut recording);
        if number + WARM_UP_FRAMES >= args.from {
            director.shoot(&mut host, &mut recording, Method::SinglePass, false);
        }
        if number >= args.from {
            samples.add(
                &recording,
                Counts {
                    upload_bytes: recording.planner.upload_bytes() as u64,
                    ..Counts::default()
                },
                allocations,
            );
        }
    }
    let eye = host.values().eye_size;
    Ok(
        json!({"renderer": "none", "stereo_mode": Method::SinglePass.name(), "eye": [eye, eye], "msaa": 0}),
    )
}

fn with_gl(
    args: &BenchArgs,
    level: &Prepared,
    open_host: impl FnOnce() -> Result<Host>,
    samples: &mut Samples,
) -> Result<Value> {
    let has_display =
        ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some());
    let window = has_display.then(|| Window::open(false).ok()).flatten();
    let gl = window.as_ref().map_or_else(headless::open, |window| Ok(window.gl().clone()))?;
    let mut painter = Painter::new(&gl)?;
    gl.finish();
    let started = Instant::now();
    painter.stock(level);
    gl.finish();
    samples.load += started.elapsed();
    let mut bench = Workbench::new(open_host()?, painter);

    let mut headset = SimulatedHeadset::new(Some(gl.clone()), Some(FRAME_SECONDS));
    headset.offers_mask = args.mask;
    let mut play = VrPlay::new(
        bench.host.values(),
        Limits { must_repeat: true, ..Limits::default() },
        Vec::new(),
    );
    play.always_timed = true;
    for number in 0..args.from.saturating_add(args.frames) {
        headset.should_render = number + WARM_UP_FRAMES >= args.from;
        let (before, allocations) = (gl.counts(), allocations());
        play.frame(&mut headset, &mut bench, None)?;
        if number >= args.from {
            samples.add(&bench.recording, gl.counts().since(before), allocations);
        }
        // A runtime's pacing would keep the CPU from running ahead, and a full queue from counting as its time.
        gl.finish();
        samples.gpu.extend(bench.painter.finished_gpu_times().filter(|_| number >= args.from));
    }
    let setup = play.setup().context("no frame was drawn")?;
    let eye = setup.images.size.to_array();
    Ok(
        json!({"renderer": gl.renderer(), "stereo_mode": setup.method.name(), "eye": eye, "msaa": setup.samples}),
    )
}

fn allocations() -> usize {
    let stats = ALLOCATOR.stats();
    stats.allocations + stats.reallocations
}

impl Samples {
    fn add(&mut self, recording: &Recording, counts: Counts, allocations_before: usize) {
        self.allocations += allocations() - allocations_before;
        self.cpu.push(recording.times);
        self.triangles += u64::from(recording.planner.triangles());
        self.counts.calls += counts.calls;
        self.counts.draw_calls += counts.draw_calls;
        self.counts.draw_ranges += counts.draw_ranges;
        self.counts.upload_bytes += counts.upload_bytes;
    }

    fn figures(&self) -> impl Iterator<Item = (String, Value)> {
        let cpu = |part: fn(&CpuTimes) -> Duration| {
            spread(self.cpu.iter().map(|times| part(times).as_secs_f64() * 1e6))
        };
        let gpu =
            |part: fn(&GpuTimes) -> f32| spread(self.gpu.iter().map(|times| part(times).into()));
        let mean = |total: u64| rounded(total as f64 / self.cpu.len() as f64);
        let Value::Object(figures) = json!({
            "frames": self.cpu.len(),
            "cpu_us": {
                "simulate": cpu(|times| times.simulate),
                "record": cpu(|times| times.record),
                "cull": cpu(|times| times.cull),
                "submit": cpu(|times| times.submit),
                "total": cpu(CpuTimes::total),
            },
            "gpu_ms": {
                "eyes": gpu(GpuTimes::eyes),
                "faces": gpu(|times| times.of(Phase::Faces)),
                "hud": gpu(|times| times.of(Phase::Hud)),
                "total": gpu(GpuTimes::total),
            },
            "draw_calls": mean(self.counts.draw_calls),
            "draw_ranges": mean(self.counts.draw_ranges),
            "gl_calls": mean(self.counts.calls),
            "upload_bytes": mean(self.counts.upload_bytes),
            "triangles": mean(self.triangles),
            "allocations": mean(self.allocations as u64),
            "load_ms": rounded(self.load.as_secs_f64() * 1e3),
            "peak_rss_mb": peak_resident_megabytes(),
        }) else {
            unreachable!("the literal is an object")
        };
        figures.into_iter()
    }
}

fn spread(values: impl Iterator<Item = f64>) -> Value {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    let at = |share: f64| {
        values
            .get(((values.len().max(1) - 1) as f64 * share).round() as usize)
            .map_or(0.0, |&value| rounded(value))
    };
    json!({"median": at(0.5), "p99": at(0.99), "max": at(1.0)})
}

fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

fn peak_resident_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(rounded(kilobytes / 1024.0))
}

fn print_table(report: &Value, prefix: &str) {
    for (name, value) in report.as_object().into_iter().flatten() {
        let label = format!("{prefix}{name}");
        match value {
            Value::Object(_) if value.get("median").is_some() => {
                println!(
                    "{label:18}median {:<10} p99 {:<10} max {}",
                    value["median"].to_string(),
                    value["p99"].to_string(),
                    value["max"]
                );
            }
            Value::Object(_) => print_table(value, &format!("{label} ")),
            Value::String(text) => println!("{label:18}{text}"),
            _ => println!("{label:18}{value}"),
        }
    }
}
