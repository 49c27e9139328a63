//! The length of a tick, and timers that expire on the same tick as the original's.

/// The game runs this many ticks a second, whatever the display does.
pub const TICKS_PER_SECOND: u32 = 120;
/// The length of the game's tick.
pub const TICK_SECONDS: f64 = 1.0 / TICKS_PER_SECOND as f64;
/// The original ran at 30 Hz, and most rates are per *beat*, one frame of that.
pub(crate) const BEATS_PER_SECOND: f32 = 30.0;
/// A ship's velocity is in *speed units*, of which this many make one track unit a beat.
pub(crate) const SPEED_PER_UNIT_A_BEAT: f32 = 64.0;
/// Turns speed units into track units a second.
pub const UNITS_PER_SECOND_PER_SPEED: f32 = BEATS_PER_SECOND / SPEED_PER_UNIT_A_BEAT;

/// The length of one tick, in the forms that the rules use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub exact: f64,
    pub seconds: f32,
    pub beats: f32,
}

impl Step {
    pub fn new(seconds: f64) -> Step {
        let beats = (f64::from(BEATS_PER_SECOND) * seconds) as f32;
        Step { exact: seconds, seconds: seconds as f32, beats }
    }

    /// How far a velocity in speed units carries in this tick.
    pub fn travel(self, velocity: glam::Vec3) -> glam::Vec3 {
        velocity * (self.beats / SPEED_PER_UNIT_A_BEAT)
    }

    /// `value` after changing by `per_second` for this tick.
    pub fn ramp(self, value: f32, per_second: f64) -> f32 {
        (f64::from(value) + per_second * self.exact) as f32
    }
}

/// Seconds, stored in 32 bits but stepped and compared in 64.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Timer(f32);

impl Timer {
    pub const ZERO: Timer = Timer(0.0);

    pub const fn new(seconds: f64) -> Timer {
        Timer(seconds as f32)
    }

    pub fn seconds(self) -> f64 {
        f64::from(self.0)
    }

    /// In seconds, and never below 0.
    pub fn left(self) -> f32 {
        if self.running() { self.0 } else { 0.0 }
    }

    pub fn running(self) -> bool {
        self.0 > 0.0
    }

    /// Runs down by one step.
    pub fn fall(&mut self, step: Step) {
        self.0 = step.ramp(self.0, -1.0);
    }

    /// Runs up by one step.
    pub fn rise(&mut self, step: Step) {
        self.0 = step.ramp(self.0, 1.0);
    }
}

/// Turns display time into ticks, keeping the race just past the display.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TickClock {
    /// How far the race is ahead of the display, in ticks: from 0 up to 1.
    lead: f64,
}

impl TickClock {
    /// After a longer stall the race goes on from where it was, so the player does not wake up in a wall.
    const LONGEST_FRAME_SECONDS: f64 = 0.25;
    /// Keeps rounding from turning one tick a frame into none and then two.
    const SLACK: f64 = 1e-4;

    /// How many ticks to run now that the display has moved on by `seconds`.
    pub fn ticks_due(&mut self, seconds: f64) -> usize {
        if seconds > 0.0 {
            self.lead -= seconds.min(Self::LONGEST_FRAME_SECONDS) * f64::from(TICKS_PER_SECOND);
        }
        let due = (-self.lead - Self::SLACK).ceil().max(0.0);
        self.lead += due;
        due as usize
    }

    /// Where the display is between the last two ticks, from 0 to 1.
    pub fn blend(self) -> f32 {
        (1.0 - self.lead).clamp(0.0, 1.0) as f32
    }
}
