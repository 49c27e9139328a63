//! Rockets, missiles and electro-bolts in flight.

use super::{Entry, Stage};
use crate::course::Side;
use crate::geometry::wrap;
use crate::particles::Spray;
use crate::time::{BEATS_PER_SECOND, Step};
use crate::world::World;
use crate::{Angles, Course, Noise, ParticleKind, SHIPS, Ship, Weapon};
use glam::Vec3;

const RIDE_HEIGHT: f32 = 200.0;
/// Higher than this, a shot no longer follows the road.
const RIDE_REACH: f32 = 2000.0;
const GUIDED_ACCELERATION: f32 = 256.0;
const SECONDS_BETWEEN_PUFFS: f32 = 0.011;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Projectile {
    /// Units a beat.
    velocity: Vec3,
    acceleration: Vec3,
    section: usize,
    target: Option<usize>,
    /// Seconds of flight that have no trail yet.
    trail_debt: f32,
}

impl Projectile {
    pub fn launch(ship: &Ship, acceleration: Vec3) -> Projectile {
        Projectile {
            velocity: ship.velocity / 64.0,
            acceleration,
            section: ship.section,
            target: ship.target,
            trail_debt: 0.0,
        }
    }
}

impl Entry {
    /// Steers, strikes and moves. Says whether the shot flies on.
    pub(super) fn fly(
        &mut self,
        mut shot: Projectile,
        ships: &mut [Ship; SHIPS],
        course: &Course,
        world: &mut World,
        step: Step,
    ) -> bool {
        let guided = self.weapon != Weapon::Rocket;
        if guided {
            if let Some(target) = shot.target {
                self.steer_towards(ships[target].pose.position, step);
            }
            shot.acceleration = self.pose.angles.forward() * GUIDED_ACCELERATION;
        }
        if self.strike(ships, world) {
            return false;
        }

        let drag_per_beat = if guided { 1.0 / 4.0 } else { 1.0 / 32.0 };
        shot.velocity += shot.acceleration * step.beats;
        shot.velocity -= shot.velocity * (drag_per_beat * step.beats);
        self.pose.position += shot.velocity * step.beats;
        let deck = course.deck(shot.section, Side::Left);
        let height = deck.height(self.pose.position);
        if height < RIDE_REACH {
            self.pose.position += deck.normal * ((RIDE_HEIGHT - height) * step.beats);
        }
        self.leave_trail(&mut shot, world, step);
        shot.section = course.nearest(self.pose.position, shot.section);
        self.stage = Stage::Flying(shot);
        !self.hit_track(shot.section, course, world)
    }

    fn steer_towards(&mut self, target: Vec3, step: Step) {
        let (wanted, angles) = (Angles::along(target - self.pose.position), &mut self.pose.angles);
        angles.yaw += wrap(wanted.yaw - angles.yaw) * step.beats / 4.0;
        angles.pitch += wrap(wanted.pitch - angles.pitch) * step.beats / 4.0;
        *angles = angles.wrapped();
    }

    fn leave_trail(&self, shot: &mut Projectile, world: &mut World, step: Step) {
        let kind = if self.weapon == Weapon::ElectroBolt {
            ParticleKind::Spark
        } else {
            ParticleKind::Smoke
        };
        shot.trail_debt += step.seconds;
        while shot.trail_debt > 0.0 {
            let position =
                self.pose.position - shot.velocity * (shot.trail_debt * BEATS_PER_SECOND);
            world.particles.emit(
                Spray { kind, size: 128.0, scatter: 128.0, life: 1.0 },
                position,
                Vec3::ZERO,
            );
            shot.trail_debt -= SECONDS_BETWEEN_PUFFS;
        }
    }

    fn hit_track(&self, section: usize, course: &Course, world: &mut World) -> bool {
        let (section, position) = (&course.sections[section], self.pose.position);
        let hit = !section.jump
            && course.faces[section.faces.clone()].iter().any(|face| face.height(position) < 0.0);
        if hit {
            let kind = if self.weapon == Weapon::ElectroBolt {
                ParticleKind::Spark
            } else {
                ParticleKind::WhiteFire
            };
            world.particles.explode(kind, position, Vec3::ZERO);
            world.make_noise(Noise::TrackExplosion, position);
        }
        hit
    }
}
