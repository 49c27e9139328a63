//! Piloted flight: the player's controls, the forces on the ship, and its motion.

use super::{Field, Ship};
use crate::camera::Camera;
use crate::course::{Face, Side};
use crate::geometry::{mirror, roughly_within};
use crate::time::Step;
use crate::world::World;
use crate::{Controls, Course, Event, Noise, Walls, weapons};
use glam::Vec3;

/// An air brake that is fully out.
const FULL_BRAKE: f32 = 256.0;

const MASS: f32 = 150.0;
const WEIGHT_ON_TRACK: f32 = 30_000.0;
const WEIGHT_IN_AIR: f32 = 80_000.0;
const FORCE_PER_THRUST: f32 = 64.0;
const THRUST_RISE_PER_SECOND: f64 = 480.0;
const THRUST_FALL_PER_SECOND: f64 = 240.0;
/// A stalled engine regains a random amount a second, up to this, until it allows `STALL_RECOVERED_THRUST`.
const STALL_RECOVERY_PER_SECOND: f32 = 165.0;
const STALL_RECOVERED_THRUST: f32 = 500.0;
const THRUST_KEPT_BY_A_BAD_JOLT: f32 = 0.75;
const BRAKE_TRAVEL_PER_SECOND: f64 = 960.0;
/// Yaw rate per unit of brake and of speed.
const BRAKE_STEERING: f32 = 1.755_501_7e-7;
/// rad/s²
const PITCH_CONTROL: f32 = 2.588_592_5;
/// rad/s², when the nose has no deck to follow.
const NOSE_DROP: f32 = 4.314_321;
/// rad/s² per unit that the nose is lower than the ship.
const NOSE_LIFT: f32 = 0.086_286_42;
/// The speed into a wall or the floor that is felt in full.
const HARD_IMPACT_SPEED: f32 = 16_000.0;

/// Angular accelerations, rad/s².
struct Torque {
    pitch: f32,
    yaw: f32,
}

impl Ship {
    pub(super) fn fly(
        &mut self,
        controls: &Controls,
        field: &Field,
        course: &Course,
        world: &mut World,
        step: Step,
    ) {
        self.let_shock_wear_off(step);
        let mut torque =
            Torque { pitch: PITCH_CONTROL * controls.pitch, yaw: self.steering(controls.steer) };
        if self.jolt_is_due(step) {
            self.jolt(world);
        }
        self.work_engine_and_brakes(controls, world, step);
        if controls.change_view {
            world.camera.change_view();
        }
        self.target = weapons::choose_target(self, field, course);
        if controls.fire {
            self.pull_trigger(course, world);
        }
        self.speed = self.velocity.length();
        self.airborne |= self.has_left_ramp(course);
        if self.needs_rescue(course, step) {
            return self.call_droid(course, world);
        }
        torque.pitch += if self.airborne { self.fall() } else { self.hover(course, world, step) };
        self.integrate(torque, course, step);
        if world.setup.walls == Walls::Glancing && !self.airborne {
            self.glance_off_walls(course, world, step);
        }
    }

    /// The yaw acceleration. Turning against the present turn is twice as strong.
    fn steering(&self, steer: f32) -> f32 {
        let direction = steer.signum();
        let rate = direction * self.spin.yaw;
        if steer == 0.0 {
            0.0
        } else if rate < 0.0 {
            2.0 * direction * self.handling.turn_acceleration
        } else if rate < steer.abs() * self.handling.turn_limit {
            direction * self.handling.turn_acceleration
        } else {
            0.0
        }
    }

    fn jolt(&mut self, world: &mut World) {
        if world.camera.in_cockpit() {
            world.shake(Camera::SHORT_SHAKE_SECONDS);
        }
        self.spin.yaw += world.random.between(-0.5, 0.5);
        if world.random.below(10) == 0 {
            self.thrust *= THRUST_KEPT_BY_A_BAD_JOLT;
        }
    }

    fn work_engine_and_brakes(&mut self, controls: &Controls, world: &mut World, step: Step) {
        if self.phase.running() {
            if self.thrust_ceiling < STALL_RECOVERED_THRUST {
                let recovery = world.random.between(0.0, STALL_RECOVERY_PER_SECOND);
                self.thrust_ceiling = step.ramp(self.thrust_ceiling, recovery.into());
            }
            self.phase.fall(step);
        } else {
            self.thrust_ceiling = self.handling.full_thrust;
        }
        self.work_throttle(controls.throttle, THRUST_FALL_PER_SECOND, self.thrust_ceiling, step);
        for (brake, held) in self.brakes.iter_mut().zip([controls.left_brake, controls.right_brake])
        {
            let travel = if held { BRAKE_TRAVEL_PER_SECOND } else { -BRAKE_TRAVEL_PER_SECOND };
            *brake = step.ramp(*brake, travel).clamp(0.0, FULL_BRAKE);
        }
    }

    /// A part-open throttle only slows the rise: it still reaches the ceiling.
    pub(super) fn work_throttle(
        &mut self,
        throttle: f32,
        fall_per_second: f64,
        ceiling: f32,
        step: Step,
    ) {
        let change = if throttle > 0.0 {
            THRUST_RISE_PER_SECOND * f64::from(throttle)
        } else {
            -fall_per_second
        };
        self.thrust = step.ramp(self.thrust, change).clamp(0.0, ceiling);
    }

    fn pull_trigger(&mut self, course: &Course, world: &mut World) {
        match self.weapon {
            None => {}
            Some(_) if self.shield.running() => world.announce(Event::FireRefused),
            Some(weapon) => weapons::fire(weapon, self, course, world),
        }
    }

    fn has_left_ramp(&self, course: &Course) -> bool {
        course.sections[self.section].jump && {
            let (left, right) =
                (course.deck(self.section, Side::Left), course.deck(self.section, Side::Right));
            let ramp = [left.corners[1], right.corners[0], right.corners[3], left.corners[2]];
            !roughly_within(left.project(self.pose.position), ramp)
        }
    }

    /// Sets the acceleration on the track, after walls, pads and floor. Gives the pitch torque.
    fn hover(&mut self, course: &Course, world: &mut World, step: Step) -> f32 {
        let axis = course.sections[self.section].axis;
        let deck = course.deck(self.section, self.side);
        let alignment = axis.dot(self.frame.forward());
        self.wrong_way = alignment < 0.0;
        if world.setup.walls == Walls::Original {
            self.hit_walls(alignment, course, world);
        }
        if deck.boost {
            self.velocity += axis * step.beats;
            if !self.on_boost_pad {
                world.announce(Event::Boosted);
            }
        }
        self.on_boost_pad = deck.boost;
        let height = deck.height(self.pose.position);
        self.meet_floor(deck, height, world, step);

        let (height, lift) = cushion(height);
        let force = Vec3::Y * WEIGHT_ON_TRACK + deck.normal * (4096.0 * lift);
        self.accelerate(force, self.handling.slip + self.braking() / 4.0);

        let nose_height = deck.height(self.frame.point(Vec3::Z * 128.0));
        if nose_height < 600.0 { NOSE_LIFT * (height - nose_height + 5.0) } else { -NOSE_DROP }
    }

    /// Sets the acceleration in the air. Gives the pitch torque.
    fn fall(&mut self) -> f32 {
        self.accelerate(Vec3::Y * WEIGHT_IN_AIR, 20.0 + 4.0 * self.braking());
        -NOSE_DROP
    }

    /// Adds thrust, drag, and the grip that brings the velocity round to the nose.
    fn accelerate(&mut self, force: Vec3, slip: f32) {
        let forward = self.frame.forward();
        let glide = self.handling.glide * (74.0 - self.braking() / 8.0) / 128.0;
        let force = force + forward * (FORCE_PER_THRUST * self.thrust);
        self.acceleration =
            (forward * self.speed - self.velocity) / slip + force / MASS - self.velocity / glide;
    }

    fn braking(&self) -> f32 {
        self.brakes[0] + self.brakes[1]
    }

    fn meet_floor(&mut self, deck: &Face, height: f32, world: &mut World, step: Step) {
        let nudge = deck.normal * (64.0 * step.beats);
        if height <= 0.0 {
            self.report_impact(Noise::FloorHit, self.pose.position, deck.normal, world);
            self.velocity = mirror(self.velocity, deck.normal);
            self.velocity -= self.velocity / 8.0;
            self.velocity -= nudge;
        } else if height < 30.0 {
            self.velocity += nudge;
        }
    }

    /// Lets the player hear and feel a surface that the ship is about to bounce off.
    pub(super) fn report_impact(
        &mut self,
        noise: Noise,
        position: Vec3,
        normal: Vec3,
        world: &mut World,
    ) {
        if self.sound_impact(noise, position, world) {
            let force = self.velocity.dot(normal).abs() / HARD_IMPACT_SPEED;
            world.announce(Event::Jolt { force: force.min(1.0) });
        }
    }

    fn integrate(&mut self, mut torque: Torque, course: &Course, step: Step) {
        self.velocity += self.acceleration * step.beats;
        self.pose.position += step.travel(self.velocity);

        let handling = self.handling;
        torque.pitch -= 7.5 * self.spin.pitch;
        let bank = 30.0 * (self.spin.yaw - self.spin.roll / 2.0);
        if torque.yaw == 0.0 {
            // The turn dies away. What rounding leaves of it decides how the next one starts.
            let to_stop = (f64::from(self.spin.yaw) / step.exact) as f32;
            torque.yaw = -to_stop.clamp(-handling.turn_acceleration, handling.turn_acceleration);
        }
        self.spin.advance(
            crate::Angles { pitch: torque.pitch, yaw: torque.yaw, roll: bank },
            step.seconds,
        );
        self.spin.yaw = self.spin.yaw.clamp(-handling.turn_limit, handling.turn_limit);
        self.pose.angles.yaw +=
            BRAKE_STEERING * (self.brakes[0] - self.brakes[1]) * self.speed * step.seconds;
        self.turn(step);

        // Heading backwards for a gap, the ship is pushed away from its edge.
        let section = &course.sections[self.section];
        if self.wrong_way && course.sections[section.previous].jump {
            self.velocity += section.axis * 2.0;
        }
    }
}

/// The air cushion: the height that it acts on, and its push, which is nothing at 256 units and pulls above that.
pub(super) fn cushion(height: f32) -> (f32, f32) {
    let height = height.max(50.0);
    (height, 16_384.0 / height - 64.0)
}
