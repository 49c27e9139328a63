//! `msaa = auto`: the most samples that hold the frame rate. The level changes only while the view is black.

use super::eye_plan::LEVELS;
use super::msaa_limit::LimitFile;
use super::rate::is_missed;

/// The share of a frame that the GPU may take.
const BUDGET: f64 = 0.7;
/// The GPU's times arrive this many frames late at most, so earlier ones are of the last level.
const WARM_UP_FRAMES: u32 = 4;
const MEASURED_FRAMES: usize = 7;
/// For a driver whose timers never answer.
const LONGEST_TRIAL_FRAMES: u32 = 60;
/// One late frame can halve a display's rate for 14 s, so even two such spells prove nothing.
const MISSED_SECONDS_TOLERATED: f64 = 30.0;
/// Misses count together until this long has passed without one.
const FORGIVEN_AFTER_SECONDS: f64 = 10.0;

/// Chooses the number of samples.
pub struct MsaaGovernor {
    /// In use.
    samples: u32,
    /// In use from the next black frame on.
    wanted: u32,
    /// Of the stereo frames that the level was chosen for.
    eye_width: Option<u32>,
    /// The display's own rate.
    hertz: u32,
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

impl MsaaGovernor {
    pub fn new(limit: LimitFile) -> Self {
        Self {
            samples: LEVELS[0],
            wanted: LEVELS[0],
            eye_width: None,
            hertz: 1,
            trial: None,
            missed_seconds: 0.0,
            seconds_since_miss: 0.0,
            limit,
        }
    }

    /// A frame has an `eye_width` if it is a stereo one with automatic samples, and a new one starts a trial.
    pub fn begin_frame(&mut self, hertz: u32, eye_width: Option<u32>) {
        self.hertz = hertz;
        if self.eye_width != eye_width {
            self.eye_width = eye_width;
            self.trial = None;
            if eye_width.is_some() {
                self.try_level(LEVELS[0]);
            }
        }
        // The rate may still be settling when a trial begins, so each of its frames looks.
        if let Some(eye_width) = eye_width.filter(|_| self.is_measuring())
            && let Some(most) = self.limit.most_samples(eye_width, self.hertz)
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
        let period = 1.0 / f64::from(self.hertz);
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
            self.limit.remember(eye_width, self.hertz, self.wanted);
        }
    }

    fn judge(&mut self, milliseconds: f64, frame_milliseconds: f64, eye_width: u32) {
        let samples = self.samples;
        let fewer = fewer_than(samples);
        let cost = format_args!(
            "{samples}x takes {milliseconds:.1} ms of a {frame_milliseconds:.1} ms frame"
        );
        if samples == 0 || milliseconds <= BUDGET * frame_milliseconds {
            log::info!("[vr] msaa: {cost}, so auto keeps it");
            self.trial = None;
            return;
        }
        log::info!("[vr] msaa: {cost}, so auto steps down to {fewer}");
        // Such a trial makes frames late itself, and must not come before every stereo scene.
        if milliseconds > frame_milliseconds {
            self.limit.remember(eye_width, self.hertz, fewer);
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
        if is_missed(step, period) {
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
    use crate::headset::rate::DisplayRate;

    /// A GPU's milliseconds at 4 and at 2 samples.
    type Gpu = [f32; 2];

    const QUICK: Gpu = [1.0; 2];
    const STEREO: Option<u32> = Some(2160);

    /// A governor, and the rate that it is told.
    struct Rig {
        governor: MsaaGovernor,
        rate: DisplayRate,
    }

    fn rig() -> Rig {
        Rig { governor: MsaaGovernor::new(LimitFile::default()), rate: DisplayRate::default() }
    }

    /// Runs frames that are black only when the governor wants that, and gives each level that they had.
    fn run(rig: &mut Rig, seconds: u32, hertz: u32, eye: Option<u32>, gpu: Gpu) -> Vec<u32> {
        let Rig { governor, rate } = rig;
        let mut levels = Vec::new();
        for _ in 0..seconds * hertz {
            rate.observe(1_000_000_000 / i64::from(hertz));
            governor.begin_frame(rate.unthrottled(), eye);
            let is_black = governor.is_measuring();
            let samples = governor.samples(is_black);
            governor.add_gpu_time(gpu[usize::from(samples < 4)]);
            governor.end_frame(1.0 / f64::from(hertz), !is_black);
            levels.push(samples);
        }
        levels.dedup();
        levels
    }

    fn next_scene(rig: &mut Rig, eye: Option<u32>, gpu: Gpu) -> Vec<u32> {
        run(rig, 1, 120, None, gpu);
        run(rig, 1, 120, eye, gpu)
    }

    fn in_stereo() -> Rig {
        let mut rig = rig();
        assert_eq!(next_scene(&mut rig, STEREO, QUICK), [4]);
        rig
    }

    #[test]
    fn the_highest_level_within_seven_tenths_of_the_frame_is_chosen() {
        for hertz in [120, 60] {
            let tried = |gpu| {
                let mut rig = rig();
                run(&mut rig, 1, 120, None, gpu);
                run(&mut rig, 1, hertz, STEREO, gpu)
            };
            let tried = [[5.8, 3.0], [5.9, 5.8], [9.0, 5.9]].map(tried);
            assert_eq!(tried, [&[4][..], &[4, 2], &[4, 2, 0]], "throttled to {hertz}");
        }
    }

    #[test]
    fn a_level_that_overran_the_whole_frame_is_not_tried_again() {
        for (gpu, again) in [([8.0, 1.0], &[4, 2][..]), ([8.5, 1.0], &[2])] {
            let mut rig = rig();
            assert_eq!(next_scene(&mut rig, STEREO, gpu), [4, 2]);
            assert_eq!(next_scene(&mut rig, STEREO, gpu), again);
        }
    }

    #[test]
    fn spells_at_half_rate_or_a_slower_display_cost_no_samples() {
        let mut rig = in_stereo();
        let close_spells = [(14, 60), (1, 120), (14, 60), (11, 120)];
        for (seconds, hertz) in close_spells.repeat(3).into_iter().chain([(60, 72)]) {
            run(&mut rig, seconds, hertz, STEREO, QUICK);
            assert_eq!(rig.governor.samples(true), 4);
        }
    }

    #[test]
    fn lasting_misses_step_down_once_at_the_next_fade_and_are_remembered_for_that_eye() {
        let mut rig = in_stereo();
        assert_eq!(run(&mut rig, 100, 60, STEREO, QUICK), [4]);
        assert_eq!(rig.governor.samples(true), 2);
        assert_eq!(next_scene(&mut rig, STEREO, QUICK), [2]);
        assert_eq!(next_scene(&mut rig, Some(1728), QUICK), [4]);
    }
}
