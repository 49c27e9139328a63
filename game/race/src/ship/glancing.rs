//! Walls that forgive: a touch costs speed in proportion to its angle, and the ship slides on.

use super::Ship;
use super::walls::{LEFT_WING, NOSE, RIGHT_WING};
use crate::course::Side;
use crate::time::Step;
use crate::world::World;
use crate::{Course, Event, Noise};
use glam::Vec3;

const SPEED_LOST_PER_RADIAN: f32 = 0.9;
/// What even a head-on crash leaves of the speed, now pointing away from the wall.
const LEAST_SPEED_KEPT: f32 = 0.1;
/// The ship leaves at this share of the angle that it came in at.
const REBOUND: f32 = 0.25;
/// How fast the wall turns a nose that points into it, in rad/s per radian.
const DEFLECTION_RATE: f32 = 12.0;
/// Steeper than this, in radians, a touch sounds like a crash.
const STEEPEST_SCRAPE: f32 = 0.35;
/// A ship further behind a wall than this did not get there by a hit, and is left to the droid.
const DEEPEST_HIT: f32 = 1200.0;
const SLOWEST_SCRAPE: f32 = 2000.0;

impl Ship {
    /// Runs after the ship has moved, so that it ends every tick clear of the walls.
    pub(super) fn glance_off_walls(&mut self, course: &Course, world: &mut World, step: Step) {
        let frame = self.pose.frame();
        let section = course.nearest_to_ship(self.pose.position, self.section).0;
        for side in [Side::Left, Side::Right] {
            let wall = course.wall(section, side);
            // Where two routes overlap, each one's inner wall is no wall at all.
            let is_open = |point| {
                [point, wall.project(point)]
                    .iter()
                    .all(|&point| course.on_other_route(point, section))
            };
            let deepest = [NOSE, LEFT_WING, RIGHT_WING]
                .map(|probe| frame.point(probe))
                .into_iter()
                .map(|point| (point, -wall.height(point)))
                .filter(|&(point, depth)| (0.0..DEEPEST_HIT).contains(&depth) && !is_open(point))
                .max_by(|a, b| a.1.total_cmp(&b.1));
            let Some((point, depth)) = deepest else { continue };

            // Walls lean outwards. Pushing along the deck keeps the ship from climbing them.
            let deck = course.deck(section, side).normal.normalize_or_zero();
            let inwards = wall.normal.reject_from_normalized(deck).normalize_or_zero();
            self.pose.position += inwards * (depth / inwards.dot(wall.normal).max(0.5));
            self.glance(point, inwards, world);
            self.deflect_nose(frame.forward(), inwards, step);
        }
    }

    fn glance(&mut self, point: Vec3, inwards: Vec3, world: &mut World) {
        let speed = self.velocity.length();
        let closing = -self.velocity.dot(inwards);
        if closing <= 0.0 {
            return;
        }
        let angle = libm::asinf((closing / speed).min(1.0));
        if speed > SLOWEST_SCRAPE {
            let noise = if angle > STEEPEST_SCRAPE { Noise::WallHit } else { Noise::Scrape };
            self.report_impact(noise, point, inwards, world);
            let velocity = self.velocity.reject_from_normalized(inwards);
            world.announce(self.id, Event::Sparks { position: point, velocity, angle });
        }
        let direction = (self.velocity + inwards * (closing * (1.0 + REBOUND))).normalize_or_zero();
        self.velocity =
            direction * speed * (1.0 - SPEED_LOST_PER_RADIAN * angle).max(LEAST_SPEED_KEPT);
    }

    /// Swings a nose that points into the wall round to run along it.
    fn deflect_nose(&mut self, forward: Vec3, inwards: Vec3, step: Step) {
        let into_wall = -forward.dot(inwards);
        if into_wall > 0.0 {
            let leftwards = inwards.cross(forward).y.signum();
            // Square on, there is no side to slide to: the turn fades and the choice is the pilot's.
            let grip = (1.0 - into_wall * into_wall).max(0.0);
            self.pose.angles.yaw += leftwards * into_wall * grip * DEFLECTION_RATE * step.seconds;
        }
    }
}
