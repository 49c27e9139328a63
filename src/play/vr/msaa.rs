//! `msaa = auto`: the most samples that hold the frame rate. The level changes only while the view is black.

use super::eye_plan::LEVELS;
use super::msaa_limit::LimitFile;
use crate::play::perf::MISS_PERIODS;

/// The share of a frame that the GPU may take.
const BUDGET: f64 = 0.7;
/// The GPU's times arrive this many frames late at most, so earlier ones are of the last level.
const WARM_UP_FRAMES: u32 = 4;
const MEASURED_FRAMES: usize = 7;
/// For a driver whose timers never answer.
const LONGEST_TRIAL_FRAMES: u32 = 60;
/// A rate that lasts this long is not the wandering of a session's start.
const SETTLED_FRAMES: u32 = 60;
/// One late frame can halve a display's rate for 14 s, so even two such spells prove nothing.
const MISSED_SECONDS_TOLERATED: f64 = 30.0;
/// Misses count together until this long has passed without one.
const FORGIVEN_AFTER_SECONDS: f64 = 10.0;

pub struct MsaaGovernor {
    /// In use.
    samples: u32,
    /// In use from the next black frame on.
    wanted: u32,
    /// Of the race that the level was chosen for.
    eye_width: Option<u32>,
    rate: DisplayRate,
    trial: Option<Trial>,
    missed_seconds: f64,
    seconds_since_miss: f64,
    limit: LimitFile,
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
    pub fn new(limit: LimitFile) -> Self {
        Self {
            samples: LEVELS[0],
            wanted: LEVELS[0],
            eye_width: None,
            rate: DisplayRate::default(),
            trial: None,
            missed_seconds: 0.0,
            seconds_since_miss: 0.0,
            limit,
        }
    }

    /// A frame has an `eye_width` if it is a race's with automatic samples, and a new one starts a trial.
    pub fn begin_frame(&mut self, period_ns: i64, eye_width: Option<u32>) {
        self.rate.observe((1e9 / period_ns.max(1) as f64).round().min(1e4) as u32);
        if self.eye_width != eye_width {
            self.eye_width = eye_width;
            self.trial = None;
            if eye_width.is_some() {
                self.try_level(LEVELS[0]);
            }
        }
        // The rate may still be settling when a trial begins, so each of its frames looks.
        if let Some(eye_width) = eye_width.filter(|_| self.is_measuring())
            && let Some(most) = self.limit.most_samples(eye_width, self.rate.hertz())
            && most < self.wanted
        {
            log::info!(
                "[vr] msaa: auto stays at {most}x or less, since more made frames late today"
            );
            self.try_level(most);
        }
    }

    /// While this is so, frames are timed and kept under the fade.
    pub fn is_measuring(&self) -> bool {
        self.trial.is_some()
    }

    /// The most samples for this frame.
    pub fn samples(&mut self, is_black: bool) -> u32 {
        if is_black {
            self.samples = self.wanted;
        }
        self.samples
    }

    pub fn add_gpu_time(&mut self, milliseconds: f32) {
        if let Some(trial) = self.trial.as_mut().filter(|trial| trial.frames > WARM_UP_FRAMES) {
            trial.milliseconds.push(milliseconds);
        }
    }

    /// Counts a frame that came `step` seconds after the last. Misses count only while it is `watched`.
    pub fn end_frame(&mut self, step: f64, watched: bool) {
        let Some(eye_width) = self.eye_width else { return };
        let period = 1.0 / f64::from(self.rate.hertz());
        if let Some(trial) = &mut self.trial {
            if let Some(milliseconds) = trial.verdict() {
                self.judge(milliseconds, period * 1e3, eye_width);
            }
        } else if watched && self.wanted == self.samples && self.keeps_missing(step, period) {
            self.wanted = fewer_than(self.samples);
            log::info!(
                "[vr] msaa: {}x misses frames, so auto steps down to {} at the next fade",
                self.samples,
                self.wanted
            );
            self.limit.remember(eye_width, self.rate.hertz(), self.wanted);
        }
    }

    fn judge(&mut self, milliseconds: f64, frame_milliseconds: f64, eye_width: u32) {
        let (samples, fewer) = (self.samples, fewer_than(self.samples));
        let cost = format_args!(
            "{samples}x takes {milliseconds:.1} ms of a {frame_milliseconds:.1} ms frame"
        );
        if samples == 0 || milliseconds <= BUDGET * frame_milliseconds {
            log::info!("[vr] msaa: {cost}, so auto keeps it");
            self.trial = None;
            return;
        }
        log::info!("[vr] msaa: {cost}, so auto steps down to {fewer}");
        // Such a trial makes frames late itself, and must not come before every race.
        if milliseconds > frame_milliseconds {
            self.limit.remember(eye_width, self.rate.hertz(), fewer);
        }
        self.try_level(fewer);
    }

    fn try_level(&mut self, samples: u32) {
        self.wanted = samples;
        self.trial = Some(Trial::default());
        self.missed_seconds = 0.0;
    }

    fn keeps_missing(&mut self, step: f64, period: f64) -> bool {
        // A stall is not the GPU's doing, however long it is.
        const LONGEST_MISS_SECONDS: f64 = 0.1;
        if step > MISS_PERIODS * period {
            self.missed_seconds += step.min(LONGEST_MISS_SECONDS);
            self.seconds_since_miss = 0.0;
        } else {
            self.seconds_since_miss += step;
        }
        let has_failed = self.missed_seconds >= MISSED_SECONDS_TOLERATED;
        if has_failed || self.seconds_since_miss > FORGIVEN_AFTER_SECONDS {
            self.missed_seconds = 0.0;
        }
        has_failed && self.samples > 0
    }
}

fn fewer_than(samples: u32) -> u32 {
    LEVELS.into_iter().find(|&level| level < samples).unwrap_or(0)
}

impl Trial {
    /// Counts a frame, and gives the median time once there are enough.
    fn verdict(&mut self) -> Option<f64> {
        self.frames += 1;
        if self.milliseconds.len() < MEASURED_FRAMES && self.frames < LONGEST_TRIAL_FRAMES {
            return None;
        }
        self.milliseconds.sort_by(f32::total_cmp);
        Some(self.milliseconds.get(self.milliseconds.len() / 2).map_or(0.0, |&time| time.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A GPU's milliseconds at 4 and at 2 samples.
    type Gpu = [f32; 2];

    const QUICK: Gpu = [1.0; 2];
    const RACE: Option<u32> = Some(2160);

    /// Runs frames that are black only when the governor wants that, and gives each level that they had.
    fn run(
        governor: &mut MsaaGovernor,
        seconds: u32,
        hertz: u32,
        eye: Option<u32>,
        gpu: Gpu,
    ) -> Vec<u32> {
        let mut levels = Vec::new();
        for _ in 0..seconds * hertz {
            governor.begin_frame(1_000_000_000 / i64::from(hertz), eye);
            let is_black = governor.is_measuring();
            let samples = governor.samples(is_black);
            governor.add_gpu_time(gpu[usize::from(samples < 4)]);
            governor.end_frame(1.0 / f64::from(hertz), !is_black);
            levels.push(samples);
        }
        levels.dedup();
        levels
    }

    fn next_race(governor: &mut MsaaGovernor, eye: Option<u32>, gpu: Gpu) -> Vec<u32> {
        run(governor, 1, 120, None, gpu);
        run(governor, 1, 120, eye, gpu)
    }

    fn racing() -> MsaaGovernor {
        let mut governor = MsaaGovernor::new(LimitFile::default());
        assert_eq!(next_race(&mut governor, RACE, QUICK), [4]);
        governor
    }

    #[test]
    fn the_highest_level_within_seven_tenths_of_the_frame_is_chosen() {
        for hertz in [120, 60] {
            let tried = |gpu| {
                let mut governor = MsaaGovernor::new(LimitFile::default());
                run(&mut governor, 1, 120, None, gpu);
                run(&mut governor, 1, hertz, RACE, gpu)
            };
            let tried = [[5.8, 3.0], [5.9, 5.8], [9.0, 5.9]].map(tried);
            assert_eq!(tried, [&[4][..], &[4, 2], &[4, 2, 0]], "throttled to {hertz}");
        }
    }

    #[test]
    fn a_level_that_overran_the_whole_frame_is_not_tried_again() {
        for (gpu, again) in [([8.0, 1.0], &[4, 2][..]), ([8.5, 1.0], &[2])] {
            let mut governor = MsaaGovernor::new(LimitFile::default());
            assert_eq!(next_race(&mut governor, RACE, gpu), [4, 2]);
            assert_eq!(next_race(&mut governor, RACE, gpu), again);
        }
    }

    #[test]
    fn spells_at_half_rate_or_a_slower_display_cost_no_samples() {
        let mut governor = racing();
        let close_spells = [(14, 60), (1, 120), (14, 60), (11, 120)];
        for (seconds, hertz) in close_spells.repeat(3).into_iter().chain([(60, 72)]) {
            run(&mut governor, seconds, hertz, RACE, QUICK);
            assert_eq!(governor.samples(true), 4);
        }
    }

    #[test]
    fn lasting_misses_step_down_once_at_the_next_fade_and_are_remembered_for_that_eye() {
        let mut governor = racing();
        assert_eq!(run(&mut governor, 100, 60, RACE, QUICK), [4]);
        assert_eq!(governor.samples(true), 2);
        assert_eq!(next_race(&mut governor, RACE, QUICK), [2]);
        assert_eq!(next_race(&mut governor, Some(1728), QUICK), [4]);
    }
}
