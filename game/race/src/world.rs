//! The parts of a race that any ship may act on during its step.

use crate::camera::Camera;
use crate::pads::Pads;
use crate::particles::Particles;
use crate::weapons::Pool;
use crate::{Call, Event, Noise, Random, Setup};
use arrayvec::ArrayVec;
use glam::Vec3;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct World {
    pub setup: Setup,
    /// Seconds since the race was set up, at the end of this tick.
    pub clock: f64,
    /// Whether the player is still in a race that counts.
    pub competing: bool,
    pub last_call: Option<Call>,
    pub random: Random,
    pub camera: Camera,
    pub weapons: Pool,
    pub particles: Particles,
    pub pads: Pads,
    pub events: ArrayVec<Event, 64>,
}

impl World {
    pub fn announce(&mut self, event: Event) {
        // The last places are kept for the events that the game's rules depend on.
        let reserved = if matches!(event, Event::Lap { .. } | Event::Finished) { 0 } else { 2 };
        if self.events.remaining_capacity() > reserved {
            self.events.push(event);
        } else {
            log::warn!(
                "Too much happened in one tick, so this is neither heard nor felt: {event:?}"
            );
        }
    }

    pub fn make_noise(&mut self, kind: Noise, position: Vec3) {
        self.announce(Event::Noise { kind, position });
    }

    /// Shakes the picture and the player's hands.
    pub fn shake(&mut self, seconds: f32) {
        self.camera.shake(seconds);
        self.announce(Event::Jolt { force: seconds / Camera::LONG_SHAKE_SECONDS });
    }
}
