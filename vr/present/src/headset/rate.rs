//! The display's refresh rate, as the periods that the runtime predicts tell it.

/// A longer step between display times means that a frame was missed.
const MISS_PERIODS: f64 = 1.5;
/// Rates closer than this are the same rate.
const JITTER: f32 = 0.04;
/// A rate counts once it has lasted this many frames: it wanders at start-up.
const SETTLING_FRAMES: u32 = 30;
/// Once a rate has lasted this many, a fraction of it is taken for throttling.
const TRUSTED_FRAMES: u32 = 60;

/// Whether a frame was missed before one that came `step` seconds after the last.
pub fn is_missed(step: f64, period: f64) -> bool {
    step > MISS_PERIODS * period
}

/// The display's real rate, as its periods tell it once they have settled.
#[derive(Default)]
pub struct DisplayRate {
    latest: f32,
    /// The rate that the latest frames share, and how many they are.
    steady: f32,
    steady_frames: u32,
    settled: Option<f32>,
    /// What `unthrottled` gave when a rate was last trusted.
    trusted: u32,
}

impl DisplayRate {
    /// Takes each frame's period. Returns the rate when it has just settled on a new value.
    pub fn observe(&mut self, period_ns: i64) -> Option<f32> {
        let rate = 1e9 / period_ns.max(1) as f32;
        let is_same = |other| are_same(rate, other);
        self.latest = rate;
        if !is_same(self.steady) {
            self.steady = rate;
            self.steady_frames = 0;
        }
        self.steady_frames = self.steady_frames.saturating_add(1);
        if self.steady_frames > TRUSTED_FRAMES {
            self.trusted = self.unthrottled();
        }
        if self.steady_frames != SETTLING_FRAMES || self.settled.is_some_and(is_same) {
            return None;
        }
        self.settled = Some(rate);
        self.settled
    }

    /// The rate that frames are asked for at, once it has stopped wandering.
    pub fn settled(&self) -> Option<f32> {
        self.settled
    }

    /// The display's own rate in whole hertz, even while the runtime asks for only a fraction of its frames.
    pub fn unthrottled(&self) -> u32 {
        let is_throttled = [2.0, 3.0, 4.0]
            .into_iter()
            .any(|divisor| are_same(self.latest * divisor, self.trusted as f32));
        if is_throttled { self.trusted } else { (self.latest.round() as u32).clamp(1, 10_000) }
    }
}

fn are_same(rate: f32, other: f32) -> bool {
    (rate / other - 1.0).abs() < JITTER
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unsteady_half_rate_is_throttling_and_another_rate_is_the_displays() {
        let mut rate = DisplayRate::default();
        let mut after = |rates: &[i64]| {
            for hertz in rates.repeat(100) {
                rate.observe(1_000_000_000 / hertz);
            }
            rate.unthrottled()
        };
        assert_eq!(after(&[120]), 120);
        assert_eq!(after(&[60, 59, 61]), 120);
        assert_eq!(after(&[72]), 72);
        assert_eq!(after(&[60]), 60);
    }
}
