//! The `[vr-perf]` lines.

use std::time::Duration;

use vr_render::{GpuTimes, Phase};
use vr_settings::Settings;

use super::recording::CpuTimes;

const WINDOW_SECONDS: f64 = 10.0;
/// A longer step between display times means that a frame was missed.
pub const MISS_PERIODS: f64 = 1.5;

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
    cpu: [Duration; 6],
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

    /// Counts a frame that came `step` seconds after the last, and logs each full window.
    pub fn add_frame(
        &mut self,
        step: f64,
        period: Option<f64>,
        times: &CpuTimes,
        mode: &str,
        settings: &Settings,
    ) {
        self.seconds += step;
        self.frames += 1;
        self.missed += u32::from(period.is_some_and(|period| step > MISS_PERIODS * period));
        let replay = times.cull + times.submit;
        let parts = [
            times.total(),
            times.simulate + times.record,
            replay,
            times.hud,
            times.eyes[0],
            times.eyes[1],
        ];
        for (sum, part) in self.cpu.iter_mut().zip(parts) {
            *sum += part;
        }
        // The slack keeps rounding from stretching a window of exact frames by one.
        if self.seconds >= WINDOW_SECONDS - 1e-6 {
            if settings.timing || settings.timing_gpu {
                self.log(mode, settings.timing_gpu);
            }
            *self = Self { allocations_before: allocations(), ..Self::default() };
        }
    }

    fn log(&self, mode: &str, with_gpu: bool) {
        let allocations = allocations() - self.allocations_before;
        let [cpu, record, replay, hud, left, right] =
            self.cpu.map(|sum| sum.as_secs_f64() * 1e3 / f64::from(self.frames));
        let gpu = (with_gpu && self.gpu_frames > 0)
            .then(|| self.gpu.map(|sum| sum / self.gpu_frames as f32));
        let FallBacks { stereo_mode, image_timeout, forced_mono } = self.fall_backs;
        log::info!(
            "[vr-perf] fps={:.1} missed={} cpu={cpu:.2}ms record={record:.2} replay={replay:.2} hud={hud:.2} \
             eye={left:.2}/{right:.2}ms gpu={} stereo_mode={mode} \
             fallbacks=stereo_mode:{stereo_mode},image_timeout:{image_timeout},force_mono:{forced_mono} \
             allocations={allocations}",
            f64::from(self.frames) / self.seconds,
            self.missed,
            gpu.map_or("n/a".into(), |gpu| format!("{:.2}ms", gpu.iter().sum::<f32>())),
        );
        if let Some([left, right, face, hud, mono]) = gpu {
            let (worst, frames) = (self.gpu_worst, self.gpu_frames);
            log::info!(
                "[vr-perf] gpu eye={left:.2}/{right:.2}ms face={face:.2} hud={hud:.2} mono={mono:.2} max={worst:.2}ms n={frames}"
            );
        }
    }
}

/// By every thread, since the launch.
fn allocations() -> usize {
    let counts = stats_alloc::INSTRUMENTED_SYSTEM.stats();
    counts.allocations + counts.reallocations
}
