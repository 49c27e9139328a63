//! Waiting on the grid, and the start.

use super::automatic::Automatic;
use super::piloted::{Piloted, throttled};
use super::tactics::Tactics;
use super::{Flight, Ship};
use crate::time::{Step, Timer};
use crate::tuning::Pacing;
use crate::world::World;
use crate::{COUNTDOWN_SECONDS, Call, Controls, Course, Driver};

const BOB_HEIGHT: f64 = 32.0;
/// rad/s. Each of the rail's ships is faster by its pilot's number of steps.
const BOB_RATE: f64 = 3.681_553_891;
const BOB_RATE_STEP: f64 = 0.138_058_270_9;
const THRUST_FALL_PER_SECOND: f64 = 480.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct OnGrid {
    slot: usize,
    /// The height that the ship bobs about, which its first tick records.
    rest_height: Option<f32>,
    /// The rail's ships count down by themselves, as the original's begin a tick late.
    late_countdown: Timer,
    pub thrust: f32,
}

impl OnGrid {
    pub fn in_slot(slot: usize) -> OnGrid {
        OnGrid {
            slot,
            rest_height: None,
            late_countdown: Timer::new(COUNTDOWN_SECONDS),
            thrust: 0.0,
        }
    }
}

impl Ship {
    pub(super) fn wait_on_grid(
        &mut self,
        mut on_grid: OnGrid,
        controls: &Controls,
        course: &Course,
        world: &World,
        step: Step,
    ) -> Flight {
        let is_first_tick = on_grid.rest_height.is_none();
        let height = *on_grid.rest_height.get_or_insert(self.pose.position.y);
        let countdown = world.countdown;
        if self.driver.has_seat() {
            self.bob(height, BOB_RATE, countdown.left);
            on_grid.thrust = throttled(
                on_grid.thrust,
                controls.throttle,
                THRUST_FALL_PER_SECOND,
                self.handling.full_thrust,
                step,
            );
            if countdown.last_call == Some(Call::Go) {
                return self.leave_grid(on_grid.thrust);
            }
        } else if !is_first_tick {
            self.bob(height, BOB_RATE + BOB_RATE_STEP * self.pilot as f64, on_grid.late_countdown);
            on_grid.late_countdown.fall(step);
            if !on_grid.late_countdown.running() {
                let pacing = Pacing::of_grid_slot(on_grid.slot, &course.rail);
                return Flight::Rail(
                    Automatic::from_rest(pacing),
                    Tactics::new(on_grid.slot, course),
                );
            }
        }
        Flight::OnGrid(on_grid)
    }

    fn bob(&mut self, height: f32, rate: f64, countdown: Timer) {
        self.pose.position.y =
            (f64::from(height) + BOB_HEIGHT * libm::sin(rate * countdown.seconds())) as f32;
    }

    fn leave_grid(&self, thrust: f32) -> Flight {
        let automatic = match self.driver {
            Driver::Controls if self.competing => {
                return Flight::Piloted(Piloted::at_go(thrust, &self.handling));
            }
            Driver::Autopilot if self.competing => Automatic::from_rest(Pacing::AUTOPILOT),
            Driver::Demonstration => Automatic::from_rest(Pacing::AUTOPILOT),
            _ => Automatic::lap_of_honour(),
        };
        Flight::Autopilot { automatic, thrust, is_taking_over: false }
    }
}
