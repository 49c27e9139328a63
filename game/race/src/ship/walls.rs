//! The original's walls, quirks and all: they are much of the game's feel.

use super::Ship;
use crate::course::{Face, Junction, Side};
use crate::geometry::{angle_between, mirror, roughly_within};
use crate::time::SPEED_PER_UNIT_A_BEAT;
use crate::world::World;
use crate::{Course, Noise};
use glam::Vec3;

pub(super) const NOSE: Vec3 = Vec3::new(0.0, 0.0, 512.0);
pub(super) const LEFT_WING: Vec3 = Vec3::new(-256.0, 0.0, -256.0);
pub(super) const RIGHT_WING: Vec3 = Vec3::new(256.0, 0.0, -256.0);

const REBOUND_SPEED: f32 = 4096.0;
/// A hit with the nose adds this many steps a second to the yaw's rate, and one more for so much speed.
const LEAST_TURN_STEPS: f32 = 400.0;
const SPEED_PER_TURN_STEP: f32 = 16.0;
/// The console's unit of angle.
const RADIANS_PER_STEP: f32 = std::f32::consts::TAU / 4096.0;

impl Ship {
    /// Tests the wall on the ship's own side. A hit repeats for as long as a probe is behind it.
    pub(super) fn hit_walls(
        &mut self,
        alignment: f32,
        speed: f32,
        course: &Course,
        world: &mut World,
    ) {
        let section = &course.sections[self.section];
        let wall = course.wall(self.section, self.side);
        let behind_the_wall = [NOSE, LEFT_WING, RIGHT_WING].into_iter().find_map(|probe| {
            let point = self.frame.point(probe);
            let depth = wall.height(point);
            (depth <= 0.0).then_some((probe, point, depth))
        });
        let Some((probe, point, depth)) = behind_the_wall else { return };
        let away = if self.side == Side::Left { -alignment } else { alignment };
        let Some(junction) = section.junction else {
            return if probe == NOSE {
                self.hit_with_nose(wall, away, speed, world)
            } else {
                self.hit_with_wing(wall, away, speed, section.centre, world)
            };
        };

        // Where routes part or join, walls have ends, every hit is the nose's, and some turn the ship the wrong way.
        let within = |face: &Face| {
            let [a, b, c, d] = face.corners;
            roughly_within(point - face.normal * depth, [b, a, d, c])
        };
        let right_of_merge =
            probe == NOSE && self.side == Side::Right && junction == Junction::Merge;
        if within(wall) {
            self.hit_with_nose(wall, if right_of_merge { -alignment } else { away }, speed, world);
        } else if probe == NOSE {
            let neighbour =
                if junction == Junction::Fork { section.next } else { section.previous };
            let neighbour = course.nth_face(neighbour, if self.side == Side::Left { 0 } else { 3 });
            if within(neighbour) {
                self.hit_with_nose(
                    if right_of_merge { neighbour } else { wall },
                    -alignment,
                    speed,
                    world,
                );
            }
        }
    }

    fn hit_with_nose(&mut self, wall: &Face, sense: f32, speed: f32, world: &mut World) {
        self.rebound(wall, NOSE, world);
        let turn = (speed / SPEED_PER_TURN_STEP + LEAST_TURN_STEPS) * RADIANS_PER_STEP;
        self.spin.yaw += if sense > 0.0 { turn } else { -turn };
    }

    fn hit_with_wing(
        &mut self,
        wall: &Face,
        sense: f32,
        speed: f32,
        centre: Vec3,
        world: &mut World,
    ) {
        self.rebound(wall, if sense > 0.0 { RIGHT_WING } else { LEFT_WING }, world);
        let roll = angle_between(centre - wall.corners[2], self.frame.forward())
            * speed
            * RADIANS_PER_STEP;
        self.spin.roll += if sense > 0.0 { roll } else { -roll };
    }

    fn rebound(&mut self, wall: &Face, probe: Vec3, world: &mut World) {
        self.report_impact(Noise::WallHit, self.frame.point(probe), wall.normal, world);
        self.velocity = mirror(self.velocity, wall.normal);
        self.pose.position -= self.velocity / SPEED_PER_UNIT_A_BEAT;
        self.velocity = self.velocity / 2.0 + wall.normal * REBOUND_SPEED;
    }
}
