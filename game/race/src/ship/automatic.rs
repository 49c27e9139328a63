//! Automatic flight, of the rail's ships and the autopilot: a pull along a line, with no walls or floor.

use super::piloted::cushion_lift;
use super::tactics::{Lane, Tactics};
use super::{JOLTS_TO_A_BAD_ONE, Others, Ship};
use crate::Course;
use crate::course::{Junction, Side};
use crate::geometry::{elevation, heading, nearest_on_line, wrap};
use crate::time::Step;
use crate::tuning::Pacing;
use crate::world::World;
use glam::Vec3;
use std::f32::consts::{FRAC_2_PI, PI};

/// Angular rate per radian of error.
const TURN_RATE: f32 = 1.875;
/// The share of the pace that a radian of turning costs, on the track and in the air.
const PACE_LOST_PER_RADIAN: f32 = FRAC_2_PI;
const PACE_LOST_PER_RADIAN_IN_AIR: f32 = 8.0 * PI;
const BOOST_PACE_PER_BEAT: f32 = 200.0;
/// The share of the velocity that is lost in a beat, and of a hit's spin.
const DRAG_PER_BEAT: f32 = 1.0 / 8.0;
/// These three are speed units a beat: for each unit away from the line, for each unit of the cushion's lift, and down.
const PULL_TO_LINE: f32 = 1.0 / 2.0;
const ACCELERATION_PER_LIFT: f32 = 16.0;
const FALL_PER_BEAT: f32 = 500.0;
/// In the air the pitch's rate is this, less `PITCH_LEVELLING` for each radian of pitch.
const PITCH_RATE_IN_AIR: f32 = -0.3;
const PITCH_LEVELLING: f32 = 30.0;
const JOLT_RADIUS: f32 = 20.0;
/// How many sections ahead a ship aims, and sees a fork.
const SIGHT_SECTIONS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Automatic {
    /// The forward acceleration, in speed units a beat. Against the drag, the speed settles at about eight times it.
    pub pace: f32,
    pub pacing: Pacing,
    taking_branch: bool,
}

/// The line that a ship keeps to in one tick.
#[derive(Clone, Copy)]
pub(super) struct Line {
    /// None for the middle of the road.
    pub side: Option<Side>,
    /// Whether it gains from a boost pad on the left and on the right, wherever it really is.
    pub uses_pads: [bool; 2],
}

impl Automatic {
    pub(super) fn from_rest(pacing: Pacing) -> Automatic {
        Automatic { pace: 0.0, pacing, taking_branch: false }
    }

    pub(super) fn lap_of_honour() -> Automatic {
        Automatic {
            pace: Pacing::LAP_OF_HONOUR.cruise,
            ..Automatic::from_rest(Pacing::LAP_OF_HONOUR)
        }
    }

    pub(super) fn cruise_at(&mut self, pacing: Pacing) {
        self.pacing = pacing;
        self.pace = pacing.cruise;
    }

    /// Speeds up towards `pace`, but never slows down to it.
    pub(super) fn rise_to(&mut self, pace: f32, gain: f32, step: Step) {
        if self.pace < pace {
            self.pace += gain * step.beats;
        }
    }
}

impl Ship {
    pub(super) fn fly_on_autopilot(
        &mut self,
        automatic: &mut Automatic,
        course: &Course,
        world: &mut World,
        step: Step,
    ) {
        self.let_shock_wear_off(step);
        if self.airborne {
            self.glide(automatic, course, step);
        } else {
            automatic.rise_to(automatic.pacing.cruise, automatic.pacing.gain, step);
            self.follow_line(
                automatic,
                Line { side: None, uses_pads: [false; 2] },
                course,
                world,
                step,
            );
        }
        self.move_automatically(automatic, course, world, step);
    }

    pub(super) fn ride_rail(
        &mut self,
        automatic: &mut Automatic,
        tactics: &mut Tactics,
        others: Others,
        course: &Course,
        world: &mut World,
        step: Step,
    ) {
        self.let_shock_wear_off(step);
        if self.airborne {
            tactics.lane = Lane::Centre;
            self.glide(automatic, course, step);
        } else {
            let line = self.choose_tactics(automatic, tactics, others, course, world, step);
            self.follow_line(automatic, line, course, world, step);
        }
        self.move_automatically(automatic, course, world, step);
    }

    fn move_automatically(
        &mut self,
        automatic: &mut Automatic,
        course: &Course,
        world: &mut World,
        step: Step,
    ) {
        // The roll's rate closes on four times the yaw's.
        self.spin.roll += (2.0 * self.spin.yaw - self.spin.roll / 2.0) * step.beats;
        self.hit_spin -= self.hit_spin * step.beats * DRAG_PER_BEAT;
        if self.hit_spin.abs() < f32::MIN_POSITIVE.sqrt() {
            // Left to decay it would become subnormal, which is slow.
            self.hit_spin = 0.0;
        }
        self.turn(step);
        self.velocity -= self.velocity * (step.beats * DRAG_PER_BEAT);
        self.pose.position += step.travel(self.velocity);
        if self.jolt_is_due(step) {
            self.pose.position += world.random.in_ball(JOLT_RADIUS);
            if world.random.below(JOLTS_TO_A_BAD_ONE) == 0 {
                automatic.pace /= 2.0;
            }
        }
        self.return_if_lost(automatic, course, step);
    }

    /// Tosses a coin when a fork is in sight, and gives the section to aim for.
    fn choose_route(&self, automatic: &mut Automatic, course: &Course, world: &mut World) -> usize {
        let branch_from = |section: usize| {
            course.sections[section]
                .side_link
                .filter(|&link| course.sections[link].junction == Some(Junction::Fork))
        };
        let start = course.sections[self.section].previous;
        if branch_from(course.ahead(start, SIGHT_SECTIONS)).is_some() {
            automatic.taking_branch = world.random.below(2) == 0;
        }
        let reached = (0..SIGHT_SECTIONS).fold(start, |section, _| {
            branch_from(section)
                .filter(|_| automatic.taking_branch)
                .unwrap_or(course.sections[section].next)
        });
        course.sections[reached].next
    }

    fn follow_line(
        &mut self,
        automatic: &mut Automatic,
        line: Line,
        course: &Course,
        world: &mut World,
        step: Step,
    ) {
        let aim = course.sections[self.choose_route(automatic, course, world)].centre;
        let section = &course.sections[self.section];
        for rate in [self.spin.yaw, self.spin.pitch] {
            automatic.pace -= PACE_LOST_PER_RADIAN * (automatic.pace * rate).abs() * step.seconds;
        }
        for side in [Side::Left, Side::Right] {
            if course.deck(self.section, side).boost && line.uses_pads[side as usize] {
                automatic.pace += BOOST_PACE_PER_BEAT * step.beats;
            }
        }

        let course_ahead = if section.jump {
            section.centre - course.sections[section.previous].centre
        } else {
            aim - section.centre
        };
        let drive = course_ahead.normalize_or_zero() * automatic.pace;
        let offset = match line.side {
            None => Vec3::ZERO,
            Some(Side::Left) => section.across / -2.0,
            Some(Side::Right) => section.across / 2.0,
        };
        let position = self.pose.position;
        let to_line = nearest_on_line(position, aim + offset, section.centre + offset) - position;
        let deck = course.deck(self.section, Side::Right);
        let lift = deck.normal * (ACCELERATION_PER_LIFT * cushion_lift(deck.height(position)));
        self.velocity += (drive + to_line * PULL_TO_LINE + lift) * step.beats;

        self.spin.pitch = TURN_RATE * wrap(elevation(drive) - self.pose.angles.pitch);
        self.spin.yaw = self.turn_towards(drive) + self.hit_spin;
    }

    fn glide(&mut self, automatic: &mut Automatic, course: &Course, step: Step) {
        // The original gains this once a tick, however long that is.
        if automatic.pace < automatic.pacing.cruise {
            automatic.pace += automatic.pacing.gain;
        }
        automatic.pace -=
            PACE_LOST_PER_RADIAN_IN_AIR * (automatic.pace * self.spin.yaw).abs() * step.seconds;

        let second = &course.sections[course.ahead(self.section, 2)];
        let third = &course.sections[second.next];
        let drive = second.axis.normalize_or_zero() * automatic.pace;
        let position = self.pose.position;
        let to_line = nearest_on_line(position, third.centre, course.sections[self.section].centre)
            - position;
        self.velocity += (drive + to_line * PULL_TO_LINE).with_y(FALL_PER_BEAT) * step.beats;

        self.spin.pitch = PITCH_RATE_IN_AIR - PITCH_LEVELLING * self.pose.angles.pitch;
        self.spin.yaw = self.turn_towards(drive);
    }

    fn turn_towards(&self, direction: Vec3) -> f32 {
        TURN_RATE * wrap(heading(direction) - self.pose.angles.yaw)
    }
}
