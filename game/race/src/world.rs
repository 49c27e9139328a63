//! The parts of a race that any ship may act on during its step.

use crate::countdown::Countdown;
use crate::pads::Pads;
use crate::weapons::Pool;
use crate::{Event, Random, Rules, SHIPS, ShipId};
use arrayvec::ArrayVec;

/// The last places in a tick's events are kept for each ship's lap and finish, which the game's rules depend on.
const RESERVED_EVENTS: usize = 2 * SHIPS;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct World {
    pub rules: Rules,
    /// Seconds since the race was set up, at the end of this tick.
    pub clock: f64,
    pub countdown: Countdown,
    pub random: Random,
    pub weapons: Pool,
    pub pads: Pads,
    pub events: ArrayVec<(ShipId, Event), 128>,
}

impl World {
    /// Adds to this tick's events. Room is always kept for laps and finishes.
    pub fn announce(&mut self, ship: ShipId, event: Event) {
        let matters = matches!(event, Event::Lap { .. } | Event::Finished);
        if self.events.remaining_capacity() > if matters { 0 } else { RESERVED_EVENTS } {
            self.events.push((ship, event));
        } else {
            log::warn!(
                "Too much happened in one tick, so this is not shown, heard or felt: {event:?}"
            );
        }
    }
}
