//! Waiting on the grid, and the start.

use super::{Mode, Ship};
use crate::time::{Step, Timer};
use crate::world::World;
use crate::{Call, Control, Controls, Event};

/// From a race's first tick to "go".
pub const COUNTDOWN_SECONDS: f64 = 20.0 / 3.0;

const BOB_HEIGHT: f64 = 32.0;
const BOB_RATE: f64 = 3.681_553_891;
const BOB_RATE_PER_PILOT: f64 = 0.138_058_270_9;
/// Thrust within this window at "go" gives a boost; more stalls the engine.
const BOOST_WINDOW: std::ops::RangeInclusive<f32> = 680.0..=700.0;
const BOOSTED_THRUST: f32 = 1800.0;
const STALLED_THRUST: f32 = 200.0;
const BOOST_OR_STALL: Timer = Timer::new(3.0);

impl Ship {
    /// `rest` is the height that the ship bobs about, unknown on the first tick.
    pub(super) fn count_down(
        &mut self,
        rest: Option<f32>,
        controls: &Controls,
        world: &mut World,
        step: Step,
    ) {
        let height = rest.unwrap_or(self.pose.position.y);
        self.mode = Mode::Countdown { height: Some(height) };
        if self.is_player {
            self.phase.fall(step);
            self.bob(height, BOB_RATE);
            self.work_throttle(controls.throttle, 480.0, self.handling.full_thrust, step);
            if controls.change_view {
                world.camera.change_view();
            }
            if rest.is_some() {
                self.make_next_call(world);
            }
        } else if rest.is_some() {
            self.bob(height, BOB_RATE + BOB_RATE_PER_PILOT * self.pilot as f64);
            self.phase.fall(step);
            if !self.phase.running() {
                self.mode = Mode::Automatic;
            }
        }
    }

    fn bob(&mut self, height: f32, rate: f64) {
        self.pose.position.y =
            (f64::from(height) + BOB_HEIGHT * libm::sin(rate * self.phase.seconds())) as f32;
    }

    fn make_next_call(&mut self, world: &mut World) {
        let (call, due) = match world.last_call {
            None => (Call::Three, 5.0),
            Some(Call::Three) => (Call::Two, 10.0 / 3.0),
            Some(Call::Two) => (Call::One, 5.0 / 3.0),
            Some(Call::One | Call::Go) => (Call::Go, 0.0),
        };
        if self.phase.seconds() <= due {
            world.last_call = Some(call);
            world.announce(Event::Countdown(call));
            if call == Call::Go {
                self.start(world);
            }
        }
    }

    fn start(&mut self, world: &World) {
        if !world.competing || world.setup.control != Control::Player {
            self.mode = Mode::Automatic;
            return;
        }
        self.mode = Mode::Piloted;
        self.phase = BOOST_OR_STALL;
        self.thrust_ceiling = if BOOST_WINDOW.contains(&self.thrust) {
            self.thrust = BOOSTED_THRUST;
            BOOSTED_THRUST
        } else if self.thrust > *BOOST_WINDOW.end() {
            STALLED_THRUST
        } else {
            self.handling.full_thrust
        };
    }
}
