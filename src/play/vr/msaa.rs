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
const MISS_WINDOW_SECONDS: f64 = 3.0;
const MISSES_TOLERATED: u32 = 5;

pub struct MsaaGovernor {
    samples: u32,
    trial: Option<Trial>,
    /// What the level was chosen for.
    load: Load,
    remembered: Option<Limit>,
    window_seconds: f64,
    misses: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Load {
    pub eye_width: u32,
    pub hertz: u32,
}

/// The contents of `msaa-limit.json`: under this load, more samples than these missed frames.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Limit {
    load: Load,
    samples: u32,
}

#[derive(Default)]
struct Trial {
    frames: u32,
    milliseconds: Vec<f32>,
}

impl MsaaGovernor {
    pub fn new() -> Self {
        let remembered =
            std::fs::read(limit_file()).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        Self {
            samples: 0,
            trial: None,
            load: Load::default(),
            remembered,
            window_seconds: 0.0,
            misses: 0,
        }
    }

    pub fn samples(&self) -> u32 {
        self.samples
    }

    /// While this is so, frames are timed and kept under the fade.
    pub fn is_measuring(&self) -> bool {
        self.trial.is_some()
    }

    pub fn is_set_for(&self, eye_width: u32) -> bool {
        self.load.eye_width == eye_width
    }

    /// Starts from the top again, as before a race.
    pub fn measure(&mut self, load: Load) {
        self.load = load;
        self.samples = self
            .remembered
            .filter(|limit| limit.load == load)
            .map_or(MOST_SAMPLES, |limit| limit.samples);
        self.trial = (self.samples > 0).then(Trial::default);
    }

    pub fn add_gpu_time(&mut self, milliseconds: f32) {
        if let Some(trial) = self.trial.as_mut().filter(|trial| trial.frames > WARM_UP_FRAMES) {
            trial.milliseconds.push(milliseconds);
        }
    }

    /// Counts a stereo frame that came `step` seconds after the last. Misses count only while it is `watched`.
    pub fn add_frame(&mut self, step: f64, watched: bool) {
        let period = 1.0 / f64::from(self.load.hertz.max(1));
        if let Some(trial) = &mut self.trial {
            trial.frames += 1;
            if trial.milliseconds.len() >= MEASURED_FRAMES || trial.frames >= LONGEST_TRIAL_FRAMES {
                trial.milliseconds.sort_by(f32::total_cmp);
                let median = trial
                    .milliseconds
                    .get(trial.milliseconds.len() / 2)
                    .map_or(0.0, |&time| f64::from(time));
                self.trial = None;
                if median / 1e3 > BUDGET * period {
                    self.step_down(format_args!(
                        "takes {median:.1} ms of a {:.1} ms frame",
                        period * 1e3
                    ));
                    self.trial = (self.samples > 0).then(Trial::default);
                }
            }
            return;
        }
        self.window_seconds += step;
        self.misses += u32::from(watched && step > MISS_PERIODS * period);
        let has_failed = self.misses > MISSES_TOLERATED && self.samples > 0;
        if has_failed {
            self.step_down(format_args!("misses frames"));
            self.remember();
        }
        if has_failed || self.window_seconds > MISS_WINDOW_SECONDS {
            (self.window_seconds, self.misses) = (0.0, 0);
        }
    }

    fn step_down(&mut self, fault: std::fmt::Arguments) {
        let fewer = if self.samples > 2 { 2 } else { 0 };
        log::info!("[vr] msaa: {}x {fault}, so auto steps down to {fewer}", self.samples);
        self.samples = fewer;
    }

    fn remember(&mut self) {
        let limit = Limit { load: self.load, samples: self.samples };
        self.remembered = Some(limit);
        std::thread::spawn(move || {
            let written = serde_json::to_vec(&limit)
                .map_err(Into::into)
                .and_then(|bytes| user_folder::replace(&limit_file(), &bytes));
            written.unwrap_or_else(|error| {
                log::warn!("[vr] cannot write {}: {error}", limit_file().display())
            });
        });
    }
}

fn limit_file() -> PathBuf {
    user_folder::path().join("msaa-limit.json")
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOAD: Load = Load { eye_width: 2160, hertz: 120 };

    /// The level after a trial on a GPU that takes these milliseconds at 4 and at 2 samples.
    fn chosen(at_four: f32, at_two: f32, remembered: Option<Limit>) -> u32 {
        let mut governor = MsaaGovernor { remembered, ..MsaaGovernor::new() };
        governor.measure(LOAD);
        while governor.is_measuring() {
            governor.add_gpu_time(if governor.samples() == 4 { at_four } else { at_two });
            governor.add_frame(1.0 / 120.0, false);
        }
        governor.samples()
    }

    #[test]
    fn the_highest_level_within_seven_tenths_of_the_frame_is_chosen() {
        assert_eq!(
            [chosen(5.8, 3.0, None), chosen(5.9, 5.8, None), chosen(9.0, 5.9, None)],
            [4, 2, 0]
        );
    }

    #[test]
    fn a_remembered_limit_holds_for_its_own_load_only() {
        let under = |load| chosen(1.0, 1.0, Some(Limit { load, samples: 2 }));
        assert_eq!([under(LOAD), under(Load { hertz: 90, ..LOAD })], [2, 4]);
    }
}
