//! Automatic flight, of opponents and the autopilot: a pull along a line, with no walls or floor.

use super::flight::cushion;
use super::tactics::Lane;
use super::{Field, Ship};
use crate::course::{Junction, Side};
use crate::geometry::{elevation, heading, nearest_on_line, wrap};
use crate::time::Step;
use crate::world::World;
use crate::{Controls, Course};
use glam::Vec3;
use std::f32::consts::{FRAC_2_PI, PI};

/// Angular rate per radian of error.
const TURN_RATE: f32 = 1.875;
const BOOST_PACE_PER_BEAT: f32 = 200.0;
const JOLT_RADIUS: f32 = 20.0;

impl Ship {
    pub(super) fn fly_automatically(
        &mut self,
        controls: &Controls,
        field: &Field,
        course: &Course,
        world: &mut World,
        step: Step,
    ) {
        self.let_shock_wear_off(step);
        if self.is_player && controls.change_view {
            world.camera.change_view();
        }
        if self.airborne {
            self.glide(course, step);
        } else {
            if self.is_player {
                self.tactics.lane = Lane::Autopilot;
                self.rise_to(self.pace.cruise, self.pace.gain, step);
            } else {
                self.choose_tactics(field, course, world, step);
            }
            let aim = self.choose_route(course, world);
            self.follow_line(aim, field.player_side, course, step);
        }

        self.spin.roll += (2.0 * self.spin.yaw - self.spin.roll / 2.0) * step.beats;
        self.hit_spin -= self.hit_spin * step.beats / 8.0;
        if self.hit_spin.abs() < f32::MIN_POSITIVE.sqrt() {
            // Left to decay it would become subnormal, which is slow.
            self.hit_spin = 0.0;
        }
        self.turn(step);
        self.velocity -= self.velocity * (step.beats / 8.0);
        self.pose.position += step.travel(self.velocity);
        if self.jolt_is_due(step) {
            self.pose.position += world.random.in_ball(JOLT_RADIUS);
            if world.random.below(10) == 0 {
                self.speed /= 2.0;
            }
        }
        self.return_if_lost(course, step);
    }

    /// Tosses a coin when a fork is in sight, and gives the section to aim for.
    fn choose_route(&mut self, course: &Course, world: &mut World) -> usize {
        let branch_from = |section: usize| {
            course.sections[section]
                .side_link
                .filter(|&link| course.sections[link].junction == Some(Junction::Fork))
        };
        let start = course.sections[self.section].previous;
        if branch_from(course.ahead(start, 4)).is_some() {
            self.tactics.taking_branch = world.random.below(2) == 0;
        }
        let reached = (0..4).fold(start, |section, _| {
            branch_from(section)
                .filter(|_| self.tactics.taking_branch)
                .unwrap_or(course.sections[section].next)
        });
        course.sections[reached].next
    }

    fn follow_line(&mut self, aim: usize, player_side: Side, course: &Course, step: Step) {
        let (section, lane) = (&course.sections[self.section], self.tactics.lane);
        for rate in [self.spin.yaw, self.spin.pitch] {
            self.speed -= FRAC_2_PI * (self.speed * rate).abs() * step.seconds;
        }
        for side in [Side::Left, Side::Right] {
            if course.deck(self.section, side).boost && lane.uses_pads_on(side) {
                self.speed += BOOST_PACE_PER_BEAT * step.beats;
            }
        }

        let aim = course.sections[aim].centre;
        let course_ahead = if section.jump {
            section.centre - course.sections[section.previous].centre
        } else {
            aim - section.centre
        };
        let drive = course_ahead.normalize_or_zero() * self.speed;
        let offset = match lane.side(player_side, self.phase) {
            None => Vec3::ZERO,
            Some(Side::Left) => section.across / -2.0,
            Some(Side::Right) => section.across / 2.0,
        };
        let position = self.pose.position;
        let to_line = nearest_on_line(position, aim + offset, section.centre + offset) - position;
        let deck = course.deck(self.section, Side::Right);
        let lift = deck.normal * (16.0 * cushion(deck.height(position)).1);
        self.velocity += (drive + to_line / 2.0 + lift) * step.beats;

        self.spin.pitch = TURN_RATE * wrap(elevation(drive) - self.pose.angles.pitch);
        self.spin.yaw = self.turn_towards(drive) + self.hit_spin;
    }

    fn glide(&mut self, course: &Course, step: Step) {
        self.tactics.lane = Lane::Centre;
        // The original gains this once a tick, however long that is.
        if self.speed < self.pace.cruise {
            self.speed += self.pace.gain;
        }
        self.speed -= 8.0 * PI * (self.speed * self.spin.yaw).abs() * step.seconds;

        let second = &course.sections[course.ahead(self.section, 2)];
        let drive = second.axis.normalize_or_zero() * self.speed;
        let (position, third) = (self.pose.position, course.sections[second.next].centre);
        let to_line =
            nearest_on_line(position, third, course.sections[self.section].centre) - position;
        self.velocity += (drive + to_line / 2.0).with_y(500.0) * step.beats;

        self.spin.pitch = -0.3 - 30.0 * self.pose.angles.pitch;
        self.spin.yaw = self.turn_towards(drive);
    }

    fn turn_towards(&self, direction: Vec3) -> f32 {
        TURN_RATE * wrap(heading(direction) - self.pose.angles.yaw)
    }
}
