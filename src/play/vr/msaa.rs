//! `msaa = auto`: the most samples that hold the frame rate.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::play::perf::MISS_PERIODS;
use crate::user_folder;

const MOST_SAMPLES: u32 = 4;
/// The share of a frame that the GPU may take.
const BUDGET: f64 = 0.7;
/// The first frames at a new level build pipelines and touch fresh memory.
const WARM_UP_FRAMES: u32 = 4;
const MEASURED_FRAMES: usize = 7;
/// For a driver whose timers never answer.
const LONGEST_TRIAL_FRAMES: u32 = 60;
/// A rate that lasts this long is not the wandering of a session's start.
const SETTLED_FRAMES: u32 = 60;
/// One late frame, as after loading, can halve a display's rate for seconds, so one bad window proves nothing.
const BAD_WINDOWS_IN_A_ROW: u32 = 2;
const WINDOW_SECONDS: f64 = 5.0;
const MISSES_TOLERATED: u32 = 5;

#[derive(Default)]
pub struct MsaaGovernor {
    samples: u32,
    /// What the level was chosen for; nothing outside a race.
    eye_width: Option<u32>,
    rate: DisplayRate,
    trial: Option<Trial>,
    window_seconds: f64,
    misses: u32,
    bad_windows: u32,
    remembered: Option<Limit>,
    /// Where limits are kept between launches.
    file: Option<PathBuf>,
}

/// With this eye and rate, more samples than these missed frames.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Limit {
    eye_width: u32,
    hertz: u32,
    samples: u32,
}

#[derive(Default)]
struct Trial {
    frames: u32,
    milliseconds: Vec<f32>,
}

/// The display's own rate, even while the runtime throttles the game to a fraction of it.
#[derive(Default)]
struct DisplayRate {
    present: u32,
    frames_held: u32,
    highest_settled: u32,
}

impl DisplayRate {
    fn observe(&mut self, hertz: u32) {
        self.frames_held =
            if hertz == self.present { self.frames_held.saturating_add(1) } else { 0 };
        self.present = hertz;
        if self.frames_held >= SETTLED_FRAMES {
            self.highest_settled = self.hertz();
        }
    }

    fn hertz(&self) -> u32 {
        let is_throttled = (2..=4)
            .any(|divisor| (self.present * divisor).abs_diff(self.highest_settled) < divisor);
        if is_throttled { self.highest_settled } else { self.present }.max(1)
    }
}

impl MsaaGovernor {
    pub fn open() -> Self {
        let file = user_folder::path().join("msaa-limit.json");
        let remembered =
            std::fs::read(&file).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        Self { remembered, file: Some(file), ..Self::default() }
    }

    /// The samples for a frame. It has an `eye_width` if it is a race's, and a new one starts a trial.
    pub fn choose(&mut self, period_ns: i64, eye_width: Option<u32>) -> u32 {
        self.rate.observe((1e9 / period_ns.max(1) as f64).round().min(1e4) as u32);
        if std::mem::replace(&mut self.eye_width, eye_width) != eye_width {
            self.trial = None;
            if let Some(eye_width) = eye_width {
                let applies = |limit: &Limit| {
                    (limit.eye_width, limit.hertz) == (eye_width, self.rate.hertz())
                };
                self.try_level(
                    self.remembered
                        .filter(applies)
                        .map_or(MOST_SAMPLES, |limit| limit.samples.min(2)),
                );
            }
        }
        self.samples
    }

    /// While this is so, frames are timed and kept under the fade.
    pub fn is_measuring(&self) -> bool {
        self.trial.is_some()
    }

    pub fn add_gpu_time(&mut self, milliseconds: f32) {
        if let Some(trial) = self.trial.as_mut().filter(|trial| trial.frames > WARM_UP_FRAMES) {
            trial.milliseconds.push(milliseconds);
        }
    }

    /// Counts a frame that came `step` seconds after the last. Misses count only while it is `watched`.
    pub fn add_frame(&mut self, step: f64, watched: bool) {
        let period = 1.0 / f64::from(self.rate.hertz());
        match (&mut self.trial, self.eye_width) {
            (Some(trial), _) => {
                let Some(milliseconds) = trial.verdict() else { return };
                self.trial = None;
                if milliseconds / 1e3 > BUDGET * period {
                    let fewer = self.step_down(format_args!(
                        "takes {milliseconds:.1} ms of a {:.1} ms frame",
                        period * 1e3
                    ));
                    self.try_level(fewer);
                }
            }
            (None, Some(eye_width)) => {
                if watched && self.samples > 0 && self.keeps_missing(step, period) {
                    self.samples = self.step_down(format_args!("misses frames"));
                    self.remember(Limit {
                        eye_width,
                        hertz: self.rate.hertz(),
                        samples: self.samples,
                    });
                }
            }
            (None, None) => {}
        }
    }

    fn try_level(&mut self, samples: u32) {
        (self.samples, self.trial) = (samples, (samples > 0).then(Trial::default));
        (self.window_seconds, self.misses, self.bad_windows) = (0.0, 0, 0);
    }

    fn keeps_missing(&mut self, step: f64, period: f64) -> bool {
        self.window_seconds += step;
        self.misses += u32::from(step > MISS_PERIODS * period);
        if self.window_seconds >= WINDOW_SECONDS {
            self.bad_windows =
                if self.misses > MISSES_TOLERATED { self.bad_windows + 1 } else { 0 };
            (self.window_seconds, self.misses) = (0.0, 0);
        }
        let has_failed = self.bad_windows >= BAD_WINDOWS_IN_A_ROW;
        if has_failed {
            self.bad_windows = 0;
        }
        has_failed
    }

    fn step_down(&self, fault: std::fmt::Arguments) -> u32 {
        let fewer = if self.samples > 2 { 2 } else { 0 };
        log::info!("[vr] msaa: {}x {fault}, so auto steps down to {fewer}", self.samples);
        fewer
    }

    fn remember(&mut self, limit: Limit) {
        self.remembered = Some(limit);
        let Some(file) = self.file.clone() else { return };
        std::thread::spawn(move || {
            let written = serde_json::to_vec(&limit)
                .map_err(Into::into)
                .and_then(|bytes| user_folder::replace(&file, &bytes));
            written.unwrap_or_else(|error| {
                log::warn!("[vr] cannot write {}: {error}", file.display())
            });
        });
    }
}

impl Trial {
    /// Counts a frame, and gives the median time once there are enough.
    fn verdict(&mut self) -> Option<f64> {
        self.frames += 1;
        (self.milliseconds.len() >= MEASURED_FRAMES || self.frames >= LONGEST_TRIAL_FRAMES).then(
            || {
                self.milliseconds.sort_by(f32::total_cmp);
                self.milliseconds.get(self.milliseconds.len() / 2).map_or(0.0, |&time| time.into())
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const QUICK: [f32; 2] = [1.0; 2];

    /// Runs frames on a GPU that takes these milliseconds at 4 and at 2 samples, and gives the last level.
    fn run(
        governor: &mut MsaaGovernor,
        seconds: u32,
        hertz: u32,
        eye_width: Option<u32>,
        gpu: [f32; 2],
    ) -> u32 {
        let frame = |_| {
            let samples = governor.choose(1_000_000_000 / i64::from(hertz), eye_width);
            governor.add_gpu_time(gpu[usize::from(samples < 4)]);
            governor.add_frame(1.0 / f64::from(hertz), true);
            samples
        };
        (0..seconds * hertz).map(frame).fold(0, |_, samples| samples)
    }

    fn after_the_menus() -> MsaaGovernor {
        let mut governor = MsaaGovernor::default();
        run(&mut governor, 1, 120, None, QUICK);
        governor
    }

    #[test]
    fn the_highest_level_within_seven_tenths_of_the_frame_is_chosen() {
        for hertz in [120, 60] {
            let chosen = |gpu| run(&mut after_the_menus(), 1, hertz, Some(2160), gpu);
            assert_eq!(
                [[5.8, 3.0], [5.9, 5.8], [9.0, 5.9]].map(chosen),
                [4, 2, 0],
                "throttled to {hertz}"
            );
        }
    }

    #[test]
    fn a_short_throttling_or_a_slower_display_costs_no_samples() {
        let mut governor = after_the_menus();
        for (seconds, hertz) in [(4, 60), (20, 120), (30, 72)] {
            assert_eq!(run(&mut governor, seconds, hertz, Some(2160), QUICK), 4);
        }
    }

    #[test]
    fn lasting_misses_step_down_and_are_remembered_for_that_eye() {
        let mut governor = after_the_menus();
        assert_eq!(run(&mut governor, 11, 60, Some(2160), QUICK), 2);
        for (eye_width, expected) in [(2160, 2), (1728, 4)] {
            run(&mut governor, 1, 120, None, QUICK);
            assert_eq!(run(&mut governor, 1, 120, Some(eye_width), QUICK), expected);
        }
    }
}
