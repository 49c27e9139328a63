//! What a mine or a shot does to the ship that it reaches.

use super::Entry;
use crate::ship::Flight;
use crate::time::Timer;
use crate::world::World;
use crate::{Event, Ship, Weapon};
use std::f32::consts::PI;

const STRIKE_RADIUS: f32 = 512.0;
const SHOCK: Timer = Timer::new(14.0 / 3.0);
// The rail takes a ship's speed from its pace, so there a hit takes pace. Any other ship loses velocity.
const PACE_LEFT_BY_MINE: f32 = 1.0 / 8.0;
const PACE_LEFT_BY_SHOT: f32 = 1.0 / 32.0;
const SPEED_LOST_TO_MINE: f32 = 1.0 / 8.0;
const SPEED_LOST_TO_SHOT: f32 = 0.75;
// A shot's spin, in rad/s.
const ROLL_ON_RAIL: f32 = 10.0 * PI;
const HARDEST_YAW_ON_RAIL: f32 = PI;
const HARDEST_WOBBLE: f32 = 0.1;

impl Entry {
    /// Explodes on the first ship within reach, and says whether there was one.
    pub(super) fn strike(&self, ships: &mut [Ship], world: &mut World) -> bool {
        let position = self.pose.position;
        let victim = ships.iter_mut().find(|ship| {
            ship.pose.position.distance_squared(position) < STRIKE_RADIUS * STRIKE_RADIUS
                && ship.id != self.owner
                && !ship.in_rescue()
        });
        let Some(ship) = victim else { return false };
        world.announce(
            ship.id,
            Event::Hit { weapon: self.weapon, position, velocity: ship.velocity },
        );
        if !ship.shield.running() {
            harm(ship, self.weapon, world);
        }
        true
    }
}

fn harm(ship: &mut Ship, weapon: Weapon, world: &mut World) {
    if weapon == Weapon::ElectroBolt {
        ship.shocked = true;
        ship.shock = SHOCK;
        return;
    }
    world.announce(ship.id, Event::Slowed);
    match (&mut ship.flight, weapon) {
        (Flight::Rail(automatic, _), Weapon::Mines) => automatic.pace *= PACE_LEFT_BY_MINE,
        (Flight::Rail(automatic, _), _) => {
            automatic.pace *= PACE_LEFT_BY_SHOT;
            ship.spin.roll += ROLL_ON_RAIL;
            ship.hit_spin = world.random.between(-HARDEST_YAW_ON_RAIL, HARDEST_YAW_ON_RAIL);
        }
        (_, Weapon::Mines) => ship.velocity -= ship.velocity * SPEED_LOST_TO_MINE,
        (_, _) => {
            ship.velocity -= ship.velocity * SPEED_LOST_TO_SHOT;
            ship.spin.roll += world.random.between(-HARDEST_WOBBLE, HARDEST_WOBBLE);
            ship.hit_spin = world.random.between(-HARDEST_WOBBLE, HARDEST_WOBBLE);
        }
    }
}
