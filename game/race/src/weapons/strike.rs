//! What a mine or a shot does to the ship that it reaches.

use super::Entry;
use crate::camera::Camera;
use crate::time::Timer;
use crate::world::World;
use crate::{Noise, ParticleKind, SHIPS, Ship, Weapon};
use std::f32::consts::PI;

const STRIKE_RADIUS: f32 = 512.0;
const SHOCK: Timer = Timer::new(14.0 / 3.0);

impl Entry {
    /// Explodes on the first ship within reach, and says whether there was one.
    pub(super) fn strike(&self, ships: &mut [Ship; SHIPS], world: &mut World) -> bool {
        let position = self.pose.position;
        let victim = ships.iter_mut().find(|ship| {
            ship.pose.position.distance_squared(position) < STRIKE_RADIUS * STRIKE_RADIUS
                && ship.pilot != self.owner
                && !ship.in_rescue()
        });
        let Some(ship) = victim else { return false };
        let kind = if self.weapon == Weapon::ElectroBolt {
            ParticleKind::Green
        } else {
            ParticleKind::Fire
        };
        world.particles.explode(kind, position, ship.velocity / 4.0);
        world.make_noise(Noise::ShipExplosion, position);
        if !ship.shield.running() {
            harm(ship, self.weapon, world);
        }
        true
    }
}

fn harm(ship: &mut Ship, weapon: Weapon, world: &mut World) {
    match (weapon, ship.is_player) {
        (Weapon::ElectroBolt, _) => (ship.shocked, ship.shock) = (true, SHOCK),
        (Weapon::Mines, true) => {
            ship.velocity -= ship.velocity / 8.0;
            world.shake(Camera::LONG_SHAKE_SECONDS);
        }
        (Weapon::Mines, false) => ship.speed /= 8.0,
        (_, true) => {
            ship.velocity -= ship.velocity * 0.75;
            ship.spin.roll += world.random.between(-0.1, 0.1);
            ship.hit_spin = world.random.between(-0.1, 0.1);
            world.shake(Camera::LONG_SHAKE_SECONDS);
        }
        (_, false) => {
            ship.speed /= 32.0;
            ship.spin.roll += 10.0 * PI;
            ship.hit_spin = world.random.between(-PI, PI);
        }
    }
}
