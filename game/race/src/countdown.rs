//! The count from a race's first tick to "go".

use crate::time::{Step, Timer};

/// From a race's first tick to "go".
pub const COUNTDOWN_SECONDS: f64 = 20.0 / 3.0;

/// The calls of the countdown, in order. Red lights on `Two`, amber on `One` and green on `Go`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Call {
    Three,
    Two,
    One,
    Go,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Countdown {
    pub left: Timer,
    pub last_call: Option<Call>,
}

impl Countdown {
    pub const START: Countdown = Countdown { left: Timer::new(COUNTDOWN_SECONDS), last_call: None };

    /// Gives the call that is due in this tick, if one is.
    pub fn tick(&mut self, step: Step) -> Option<Call> {
        let (call, seconds_before_go) = match self.last_call {
            None => (Call::Three, 5.0),
            Some(Call::Three) => (Call::Two, 10.0 / 3.0),
            Some(Call::Two) => (Call::One, 5.0 / 3.0),
            Some(Call::One) => (Call::Go, 0.0),
            Some(Call::Go) => return None,
        };
        self.left.fall(step);
        if self.left.seconds() > seconds_before_go {
            return None;
        }
        self.last_call = Some(call);
        self.last_call
    }
}
