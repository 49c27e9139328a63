//! Piloted flight: a seat's controls, the forces on the ship, and its motion.

use super::{Flight, JOLTS_TO_A_BAD_ONE, Others, Ship};
use crate::course::{Face, Side};
use crate::geometry::{mirror, roughly_within};
use crate::time::{Step, Timer};
use crate::world::World;
use crate::{Angles, Controls, Course, Event, Handling, Noise, ShipId, Walls, weapons};
use glam::Vec3;
use std::ops::RangeInclusive;

// The start.
/// Thrust within this window at "go" gives a boost; more stalls the engine.
const BOOST_WINDOW: RangeInclusive<f32> = 680.0..=700.0;
const BOOSTED_THRUST: f32 = 1800.0;
const STALLED_THRUST: f32 = 200.0;
const BOOST_OR_STALL: Timer = Timer::new(3.0);
/// A stalled engine regains a random amount a second, up to this, until it allows `STALL_RECOVERED_THRUST`.
const STALL_RECOVERY_PER_SECOND: f32 = 165.0;
const STALL_RECOVERED_THRUST: f32 = 500.0;

// The engine and the brakes.
const THRUST_RISE_PER_SECOND: f64 = 480.0;
const THRUST_FALL_PER_SECOND: f64 = 240.0;
const THRUST_KEPT_BY_A_BAD_JOLT: f32 = 0.75;
/// An air brake that is fully out. *Braking* is the sum of both.
const FULL_BRAKE: f32 = 256.0;
const BRAKE_TRAVEL_PER_SECOND: f64 = 960.0;

// Forces. Divided by the mass, they are speed units a beat.
const MASS: f32 = 150.0;
const WEIGHT_ON_TRACK: f32 = 30_000.0;
const WEIGHT_IN_AIR: f32 = 80_000.0;
const FORCE_PER_THRUST: f32 = 64.0;
const FORCE_PER_LIFT: f32 = 4096.0;
/// The speed gained in a beat by a unit of thrust.
pub(crate) const ACCELERATION_PER_THRUST: f32 = FORCE_PER_THRUST / MASS;
/// The cushion's lift is `CUSHION_STRENGTH / height - CUSHION_PULL`.
const CUSHION_STRENGTH: f32 = 16_384.0;
const CUSHION_PULL: f32 = 64.0;
const LEAST_CUSHION_HEIGHT: f32 = 50.0;

// Drag takes `velocity / glide` a beat, and grip `sideways velocity / slip`.
/// The share of the team's glide that a ship has with its brakes in, and what a unit of braking takes from that.
pub(crate) const GLIDE_SHARE: f32 = 74.0 / 128.0;
const GLIDE_SHARE_PER_BRAKING: f32 = 1.0 / 1024.0;
const SLIP_PER_BRAKING: f32 = 1.0 / 4.0;
const SLIP_IN_AIR: f32 = 20.0;
const SLIP_PER_BRAKING_IN_AIR: f32 = 4.0;

// The floor.
/// Lower than this, the deck pushes the ship up by `FLOOR_PUSH_PER_BEAT`.
const FLOOR_CLEARANCE: f32 = 30.0;
const FLOOR_PUSH_PER_BEAT: f32 = 64.0;
const SPEED_LOST_TO_THE_FLOOR: f32 = 1.0 / 8.0;
/// The speed into a wall or the floor that is felt in full.
const HARD_IMPACT_SPEED: f32 = 16_000.0;
/// Speed a tick, for each unit of the section's length, that keeps a ship from going backwards into a gap.
const PUSH_FROM_GAP: f32 = 2.0;

// Turning. Torques are in rad/s².
/// Yaw rate per unit of brake and of speed.
const BRAKE_STEERING: f32 = 1.755_501_7e-7;
/// Steering against the present turn is this much stronger.
const COUNTER_STEERING: f32 = 2.0;
/// rad/s
const HARDEST_JOLT: f32 = 0.5;
const PITCH_CONTROL: f32 = 2.588_592_5;
/// For each rad/s of pitch.
const PITCH_DAMPING: f32 = 7.5;
/// For each rad/s of yaw. Half as much damps each rad/s of roll.
const BANKING: f32 = 30.0;
/// The point that follows the deck, in ship space, while it is lower than `NOSE_REACH`.
const NOSE_FEELER: Vec3 = Vec3::new(0.0, 0.0, 128.0);
const NOSE_REACH: f32 = 600.0;
/// The nose settles this much higher than the ship.
const NOSE_TRIM: f32 = 5.0;
/// For each unit that the nose is lower than that.
const NOSE_LIFT: f32 = 0.086_286_42;
/// When the nose has no deck to follow.
const NOSE_DROP: f32 = 4.314_321;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Piloted {
    /// The size of the velocity before this tick's forces and collisions.
    pub speed: f32,
    pub thrust: f32,
    thrust_ceiling: f32,
    /// Time left of the start's boost or stall.
    pub(super) start: Timer,
    /// Left and right.
    pub brakes: [f32; 2],
    pub wrong_way: bool,
    on_boost_pad: bool,
    pub target: Option<ShipId>,
}

/// What the track or the air does to the ship in one tick.
struct Push {
    /// Speed units a beat.
    acceleration: Vec3,
    pitch_torque: f32,
}

impl Piloted {
    /// The thrust that the ship has at "go" decides its start.
    pub(super) fn at_go(thrust: f32, handling: &Handling) -> Piloted {
        let is_boosted = BOOST_WINDOW.contains(&thrust);
        let thrust_ceiling = if is_boosted {
            BOOSTED_THRUST
        } else if thrust > *BOOST_WINDOW.end() {
            STALLED_THRUST
        } else {
            handling.full_thrust
        };
        Piloted {
            speed: 0.0,
            thrust: if is_boosted { BOOSTED_THRUST } else { thrust },
            thrust_ceiling,
            start: BOOST_OR_STALL,
            brakes: [0.0; 2],
            wrong_way: false,
            on_boost_pad: false,
            target: None,
        }
    }

    fn work_engine_and_brakes(
        &mut self,
        controls: &Controls,
        handling: &Handling,
        world: &mut World,
        step: Step,
    ) {
        if self.start.running() {
            if self.thrust_ceiling < STALL_RECOVERED_THRUST {
                let recovery = world.random.between(0.0, STALL_RECOVERY_PER_SECOND);
                self.thrust_ceiling = step.ramp(self.thrust_ceiling, recovery.into());
            }
            self.start.fall(step);
        } else {
            self.thrust_ceiling = handling.full_thrust;
        }
        self.thrust = throttled(
            self.thrust,
            controls.throttle,
            THRUST_FALL_PER_SECOND,
            self.thrust_ceiling,
            step,
        );
        for (brake, is_held) in
            self.brakes.iter_mut().zip([controls.left_brake, controls.right_brake])
        {
            let travel = if is_held { BRAKE_TRAVEL_PER_SECOND } else { -BRAKE_TRAVEL_PER_SECOND };
            *brake = step.ramp(*brake, travel).clamp(0.0, FULL_BRAKE);
        }
    }

    fn braking(&self) -> f32 {
        self.brakes[0] + self.brakes[1]
    }
}

impl Ship {
    pub(super) fn fly(
        &mut self,
        mut piloted: Piloted,
        controls: &Controls,
        others: Others,
        course: &Course,
        world: &mut World,
        step: Step,
    ) -> Flight {
        self.let_shock_wear_off(step);
        let yaw_torque = self.steering(controls.steer);
        if self.jolt_is_due(step) {
            self.jolt(&mut piloted, world);
        }
        piloted.work_engine_and_brakes(controls, &self.handling, world, step);
        piloted.target = weapons::choose_target(self, others, course);
        if controls.fire {
            self.pull_trigger(piloted.target, course, world);
        }
        piloted.speed = self.velocity.length();
        self.airborne |= self.has_left_ramp(course);
        if self.needs_rescue(course, step) {
            return self.call_droid(piloted, course);
        }
        let push = if self.airborne {
            self.fall(&piloted)
        } else {
            self.hover(&mut piloted, course, world, step)
        };
        self.velocity += push.acceleration * step.beats;
        self.pose.position += step.travel(self.velocity);
        self.rotate(PITCH_CONTROL * controls.pitch + push.pitch_torque, yaw_torque, &piloted, step);

        let section = &course.sections[self.section];
        if piloted.wrong_way && course.sections[section.previous].jump {
            self.velocity += section.axis * PUSH_FROM_GAP;
        }
        if world.rules.walls == Walls::Glancing && !self.airborne {
            self.glance_off_walls(course, world, step);
        }
        Flight::Piloted(piloted)
    }

    /// The yaw torque.
    fn steering(&self, steer: f32) -> f32 {
        let direction = steer.signum();
        let rate = direction * self.spin.yaw;
        if steer == 0.0 {
            0.0
        } else if rate < 0.0 {
            COUNTER_STEERING * direction * self.handling.turn_acceleration
        } else if rate < steer.abs() * self.handling.turn_limit {
            direction * self.handling.turn_acceleration
        } else {
            0.0
        }
    }

    fn jolt(&mut self, piloted: &mut Piloted, world: &mut World) {
        world.announce(self.id, Event::Jolted);
        self.spin.yaw += world.random.between(-HARDEST_JOLT, HARDEST_JOLT);
        if world.random.below(JOLTS_TO_A_BAD_ONE) == 0 {
            piloted.thrust *= THRUST_KEPT_BY_A_BAD_JOLT;
        }
    }

    fn pull_trigger(&mut self, target: Option<ShipId>, course: &Course, world: &mut World) {
        match self.weapon {
            None => {}
            Some(_) if self.shield.running() => world.announce(self.id, Event::FireRefused),
            Some(weapon) => weapons::fire(weapon, self, target, course, world),
        }
    }

    fn has_left_ramp(&self, course: &Course) -> bool {
        if !course.sections[self.section].jump {
            return false;
        }
        let left = course.deck(self.section, Side::Left);
        let right = course.deck(self.section, Side::Right);
        let ramp = [left.corners[1], right.corners[0], right.corners[3], left.corners[2]];
        !roughly_within(left.project(self.pose.position), ramp)
    }

    /// Meets the walls, the pads and the floor, and rides the air cushion.
    fn hover(
        &mut self,
        piloted: &mut Piloted,
        course: &Course,
        world: &mut World,
        step: Step,
    ) -> Push {
        let axis = course.sections[self.section].axis;
        let deck = course.deck(self.section, self.side);
        let alignment = axis.dot(self.frame.forward());
        piloted.wrong_way = alignment < 0.0;
        if world.rules.walls == Walls::Original {
            self.hit_walls(alignment, piloted.speed, course, world);
        }
        if deck.boost {
            self.velocity += axis * step.beats;
            if !piloted.on_boost_pad {
                world.announce(self.id, Event::Boosted);
            }
        }
        piloted.on_boost_pad = deck.boost;
        let height = deck.height(self.pose.position);
        self.meet_floor(deck, height, world, step);

        let force =
            Vec3::Y * WEIGHT_ON_TRACK + deck.normal * (FORCE_PER_LIFT * cushion_lift(height));
        let slip = self.handling.slip + SLIP_PER_BRAKING * piloted.braking();
        let nose_height = deck.height(self.frame.point(NOSE_FEELER));
        let pitch_torque = if nose_height < NOSE_REACH {
            NOSE_LIFT * (height.max(LEAST_CUSHION_HEIGHT) - nose_height + NOSE_TRIM)
        } else {
            -NOSE_DROP
        };
        Push { acceleration: self.acceleration(piloted, force, slip), pitch_torque }
    }

    fn fall(&self, piloted: &Piloted) -> Push {
        let slip = SLIP_IN_AIR + SLIP_PER_BRAKING_IN_AIR * piloted.braking();
        Push {
            acceleration: self.acceleration(piloted, Vec3::Y * WEIGHT_IN_AIR, slip),
            pitch_torque: -NOSE_DROP,
        }
    }

    /// `force` with thrust, drag, and the grip that brings the velocity round to the nose.
    fn acceleration(&self, piloted: &Piloted, force: Vec3, slip: f32) -> Vec3 {
        let forward = self.frame.forward();
        let glide =
            self.handling.glide * (GLIDE_SHARE - GLIDE_SHARE_PER_BRAKING * piloted.braking());
        let force = force + forward * (FORCE_PER_THRUST * piloted.thrust);
        (forward * piloted.speed - self.velocity) / slip + force / MASS - self.velocity / glide
    }

    fn meet_floor(&mut self, deck: &Face, height: f32, world: &mut World, step: Step) {
        let push = deck.normal * (FLOOR_PUSH_PER_BEAT * step.beats);
        if height <= 0.0 {
            self.report_impact(Noise::FloorHit, self.pose.position, deck.normal, world);
            self.velocity = mirror(self.velocity, deck.normal);
            self.velocity -= self.velocity * SPEED_LOST_TO_THE_FLOOR;
            self.velocity -= push;
        } else if height < FLOOR_CLEARANCE {
            self.velocity += push;
        }
    }

    /// Lets a surface that the ship is about to bounce off be heard and felt.
    pub(super) fn report_impact(
        &mut self,
        noise: Noise,
        position: Vec3,
        normal: Vec3,
        world: &mut World,
    ) {
        if self.sound_impact(noise, position, world) {
            let force = self.velocity.dot(normal).abs() / HARD_IMPACT_SPEED;
            world.announce(self.id, Event::Knock { force: force.min(1.0) });
        }
    }

    fn rotate(&mut self, pitch_torque: f32, mut yaw_torque: f32, piloted: &Piloted, step: Step) {
        let handling = self.handling;
        if yaw_torque == 0.0 {
            // The turn dies away. What rounding leaves of it decides how the next one starts.
            let to_stop = (f64::from(self.spin.yaw) / step.exact) as f32;
            yaw_torque = -to_stop.clamp(-handling.turn_acceleration, handling.turn_acceleration);
        }
        let torque = Angles {
            pitch: pitch_torque - PITCH_DAMPING * self.spin.pitch,
            yaw: yaw_torque,
            roll: BANKING * (self.spin.yaw - self.spin.roll / 2.0),
        };
        self.spin.advance(torque, step.seconds);
        self.spin.yaw = self.spin.yaw.clamp(-handling.turn_limit, handling.turn_limit);
        let [left, right] = piloted.brakes;
        self.pose.angles.yaw += BRAKE_STEERING * (left - right) * piloted.speed * step.seconds;
        self.turn(step);
    }
}

/// The thrust after one more tick. A part-open throttle only slows the rise: it still reaches the ceiling.
pub(super) fn throttled(
    thrust: f32,
    throttle: f32,
    fall_per_second: f64,
    ceiling: f32,
    step: Step,
) -> f32 {
    let change = if throttle > 0.0 {
        THRUST_RISE_PER_SECOND * f64::from(throttle)
    } else {
        -fall_per_second
    };
    step.ramp(thrust, change).clamp(0.0, ceiling)
}

/// The air cushion's push, which is nothing at a height of 256 units, and pulls above that.
pub(super) fn cushion_lift(height: f32) -> f32 {
    CUSHION_STRENGTH / height.max(LEAST_CUSHION_HEIGHT) - CUSHION_PULL
}
