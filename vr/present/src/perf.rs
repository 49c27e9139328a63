//! The `[vr-perf]` lines.

use std::time::Duration;

use vr_render::{GpuTimes, Phase};

use crate::display::Timing;
use crate::headset::is_missed;
use crate::work::CpuTimes;
use crate::{Options, allocations};

const WINDOW_SECONDS: f64 = 10.0;

/// How often a frame was drawn in a lesser way than was asked for.
#[derive(Clone, Copy, Debug, Default)]
pub struct FallBacks {
    pub stereo_mode: u32,
    pub image_timeout: u32,
    pub forced_mono: u32,
}

/// Sums over the present window.
#[derive(Default)]
pub struct Perf {
    pub fall_backs: FallBacks,
    seconds: f64,
    frames: u32,
    missed: u32,
    /// Updating and recording.
    record: Duration,
    /// Planning and drawing, of which `hud` and `eyes` are parts.
    render: Duration,
    hud: Duration,
    eyes: [Duration; 2],
    gpu: [f32; 5],
    gpu_worst: f32,
    gpu_frames: u32,
    allocations_before: usize,
}

impl Perf {
    pub fn add_gpu(&mut self, times: GpuTimes) {
        let phases = [Phase::LeftEye, Phase::RightEye, Phase::Instruments, Phase::Hud, Phase::Mono];
        for (sum, phase) in self.gpu.iter_mut().zip(phases) {
            *sum += times.of(phase);
        }
        self.gpu_worst = self.gpu_worst.max(times.total());
        self.gpu_frames += 1;
    }

    /// Counts a frame, and logs each full window.
    pub fn add_frame(&mut self, timing: &Timing, times: &CpuTimes, mode: &str, options: &Options) {
        self.seconds += timing.step;
        self.frames += 1;
        self.missed +=
            u32::from(timing.period.is_some_and(|period| is_missed(timing.step, period)));
        self.record += times.simulate + times.record;
        self.render += times.cull + times.submit;
        self.hud += times.hud;
        self.eyes[0] += times.eyes[0];
        self.eyes[1] += times.eyes[1];
        // The slack keeps rounding from stretching a window of exact frames by one.
        if self.seconds >= WINDOW_SECONDS - 1e-6 {
            let diagnostics = &options.diagnostics;
            if diagnostics.timing || diagnostics.timing_gpu {
                self.log(mode, diagnostics.timing_gpu);
            }
            *self = Self { allocations_before: allocations::count(), ..Self::default() };
        }
    }

    fn log(&self, mode: &str, with_gpu: bool) {
        let allocations = allocations::count() - self.allocations_before;
        let mean = |sum: Duration| sum.as_secs_f64() * 1e3 / f64::from(self.frames);
        let [record, render, hud] = [self.record, self.render, self.hud].map(mean);
        let [left, right] = self.eyes.map(mean);
        let cpu = record + render;
        let gpu = (with_gpu && self.gpu_frames > 0)
            .then(|| self.gpu.map(|sum| sum / self.gpu_frames as f32));
        let FallBacks { stereo_mode, image_timeout, forced_mono } = self.fall_backs;
        log::info!(
            "[vr-perf] fps={:.1} missed={} cpu={cpu:.2}ms record={record:.2} replay={render:.2} hud={hud:.2} \
             eye={left:.2}/{right:.2}ms gpu={} stereo_mode={mode} \
             fallbacks=stereo_mode:{stereo_mode},image_timeout:{image_timeout},force_mono:{forced_mono} \
             allocations={allocations}",
            f64::from(self.frames) / self.seconds,
            self.missed,
            gpu.map_or("n/a".into(), |gpu| format!("{:.2}ms", gpu.iter().sum::<f32>())),
        );
        if let Some([left, right, instruments, hud, mono]) = gpu {
            log::info!(
                "[vr-perf] gpu eye={left:.2}/{right:.2}ms face={instruments:.2} hud={hud:.2} mono={mono:.2} max={:.2}ms n={}",
                self.gpu_worst,
                self.gpu_frames
            );
        }
    }
}
