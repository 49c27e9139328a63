//! What the measured frames came to.

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use vr_render::{Counts, GpuTimes, Phase};

use crate::allocations;
use crate::work::{CpuTimes, FrameWork};

/// What the measured frames have cost.
#[derive(Default)]
pub struct Samples {
    pub gpu: Vec<GpuTimes>,
    /// From the circuit's files to its meshes on the GPU.
    load: Duration,
    /// Each frame's steps, and the whole of it.
    cpu: Vec<(CpuTimes, Duration)>,
    counts: Counts,
    most_draw_ranges: u64,
    triangles: u64,
    allocations: usize,
}

/// Started before a frame.
pub struct Meter {
    allocations: usize,
    started: Instant,
}

impl Meter {
    /// Begins to count one frame's time and allocations.
    pub fn start() -> Self {
        Self { allocations: allocations::count(), started: Instant::now() }
    }
}

impl Samples {
    pub fn with_room(frames: u32, load: Duration) -> Self {
        Self {
            cpu: Vec::with_capacity(frames as usize),
            gpu: Vec::with_capacity(frames as usize),
            load,
            ..Self::default()
        }
    }

    pub fn add(&mut self, meter: Meter, work: &FrameWork, counts: Counts) {
        self.cpu.push((work.times, meter.started.elapsed()));
        self.allocations += allocations::count() - meter.allocations;
        self.triangles += u64::from(work.planner.triangles());
        self.counts.calls += counts.calls;
        self.counts.draw_calls += counts.draw_calls;
        self.counts.draw_ranges += counts.draw_ranges;
        self.most_draw_ranges = self.most_draw_ranges.max(counts.draw_ranges);
        self.counts.upload_bytes += counts.upload_bytes;
    }

    /// Adds the figures to a report.
    pub fn add_to(&self, mut report: Value) -> Value {
        let cpu = |part: fn(&CpuTimes) -> Duration| {
            spread(self.cpu.iter().map(|(times, _)| part(times).as_secs_f64() * 1e6))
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
                "total": spread(self.cpu.iter().map(|(_, whole)| whole.as_secs_f64() * 1e6)),
            },
            "gpu_ms": {
                "eyes": gpu(GpuTimes::eyes),
                "faces": gpu(|times| times.of(Phase::Instruments)),
                "hud": gpu(|times| times.of(Phase::Hud)),
                "total": gpu(GpuTimes::total),
            },
            "draw_calls": mean(self.counts.draw_calls),
            "draw_ranges": mean(self.counts.draw_ranges),
            "most_draw_ranges": self.most_draw_ranges,
            "gl_calls": mean(self.counts.calls),
            "upload_bytes": mean(self.counts.upload_bytes),
            "triangles": mean(self.triangles),
            "allocations": mean(self.allocations as u64),
            "load_ms": rounded(self.load.as_secs_f64() * 1e3),
            "peak_rss_mb": peak_resident_megabytes(),
        }) else {
            unreachable!("the literal is an object")
        };
        for (name, figure) in figures {
            report[name] = figure;
        }
        report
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
