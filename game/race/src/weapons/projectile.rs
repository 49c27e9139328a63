//! Rockets, missiles and electro-bolts in flight.

use super::{Entry, Stage};
use crate::course::Side;
use crate::geometry::wrap;
use crate::time::{SPEED_PER_UNIT_A_BEAT, Step};
use crate::world::World;
use crate::{Angles, Course, Event, Ship, ShipId, Weapon};
use glam::Vec3;

const RIDE_HEIGHT: f32 = 200.0;
/// Higher than this, a shot no longer follows the road.
const RIDE_REACH: f32 = 2000.0;
const GUIDED_ACCELERATION: f32 = 256.0;
/// The shares of its velocity that a shot loses in a beat.
const GUIDED_DRAG: f32 = 1.0 / 4.0;
const ROCKET_DRAG: f32 = 1.0 / 32.0;
/// The share of the angle to its target that a guided shot turns by in a beat.
const HOMING_PER_BEAT: f32 = 1.0 / 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Projectile {
    /// Units a beat.
    velocity: Vec3,
    acceleration: Vec3,
    section: usize,
    target: Option<ShipId>,
}

impl Projectile {
    pub fn launch(ship: &Ship, target: Option<ShipId>, acceleration: Vec3) -> Projectile {
        Projectile {
            velocity: ship.velocity / SPEED_PER_UNIT_A_BEAT,
            acceleration,
            section: ship.section,
            target,
        }
    }
}

impl Entry {
    /// Steers, strikes and moves. Says whether the shot flies on.
    pub(super) fn fly(
        &mut self,
        mut shot: Projectile,
        ships: &mut [Ship],
        course: &Course,
        world: &mut World,
        step: Step,
    ) -> bool {
        let guided = self.weapon != Weapon::Rocket;
        if guided {
            if let Some(target) = shot.target {
                self.steer_towards(ships[target.0].pose.position, step);
            }
            shot.acceleration = self.pose.angles.forward() * GUIDED_ACCELERATION;
        }
        if self.strike(ships, world) {
            return false;
        }

        let drag_per_beat = if guided { GUIDED_DRAG } else { ROCKET_DRAG };
        shot.velocity += shot.acceleration * step.beats;
        shot.velocity -= shot.velocity * (drag_per_beat * step.beats);
        self.pose.position += shot.velocity * step.beats;
        let deck = course.deck(shot.section, Side::Left);
        let height = deck.height(self.pose.position);
        if height < RIDE_REACH {
            self.pose.position += deck.normal * ((RIDE_HEIGHT - height) * step.beats);
        }
        shot.section = course.nearest(self.pose.position, shot.section);
        self.stage = Stage::Flying(shot);
        !self.hit_track(shot.section, course, world)
    }

    fn steer_towards(&mut self, target: Vec3, step: Step) {
        let wanted = Angles::along(target - self.pose.position);
        let angles = &mut self.pose.angles;
        angles.yaw += wrap(wanted.yaw - angles.yaw) * step.beats * HOMING_PER_BEAT;
        angles.pitch += wrap(wanted.pitch - angles.pitch) * step.beats * HOMING_PER_BEAT;
        *angles = angles.wrapped();
    }

    fn hit_track(&self, section: usize, course: &Course, world: &mut World) -> bool {
        let section = &course.sections[section];
        let position = self.pose.position;
        let hit = !section.jump
            && course.faces[section.faces.clone()].iter().any(|face| face.height(position) < 0.0);
        if hit {
            world.announce(self.owner, Event::Missed { weapon: self.weapon, position });
        }
        hit
    }
}
