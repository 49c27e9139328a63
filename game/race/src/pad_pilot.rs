//! A pilot that follows the road with nothing but a pad's controls, to test circuits and play through the game.

use crate::geometry::{heading, wrap};
use crate::ship::{ACCELERATION_PER_THRUST, GLIDE_SHARE};
use crate::time::BEATS_PER_SECOND;
use crate::{Controls, Course, Race, Ship, ShipId, UNITS_PER_SECOND_PER_SPEED, Weapon};
use glam::Vec3;

const PREVIEW_SECONDS: [f32; 2] = [0.175, 0.42];
/// How fast, per second, errors of place, of heading and of slide are closed.
const HOMING_RATE: f32 = 0.9;
const HEADING_RATE: f32 = 3.2;
const SLIDE_RATE: f32 = 7.5;
const SAFE_SHARE_OF_TURN_LIMIT: f32 = 0.75;
/// Radians between the nose and the velocity.
const SAFE_SLIDE: f32 = 0.48;
/// Units a second lost each second, once the thrust has had a second to fade.
const COASTING_LOSS: f32 = 1200.0;

/// The controls that keep a ship on the middle of the road. Ask again for every frame.
///
/// `steer` is the share of the turn limit: a stick under the default response needs its square root.
pub fn pad_pilot(race: &Race, id: ShipId) -> Controls {
    let ship = race.ship(id);
    if ship.is_on_grid() {
        return Controls { throttle: f32::from(ship.thrust() < 600.0), ..Controls::default() };
    }
    let road = Road::new(ship, race.course());
    Controls {
        steer: steer(ship, &road),
        throttle: f32::from(wants_thrust(ship, &road)),
        fire: ship.weapon.is_some_and(|weapon| weapon != Weapon::Turbo) && !ship.shield.running(),
        ..Controls::default()
    }
}

/// How fast, per second, grip and thrust bring the velocity round to the nose.
fn grip(ship: &Ship) -> f32 {
    let push = ACCELERATION_PER_THRUST * ship.thrust() / ship.speed_or_pace().max(4000.0);
    BEATS_PER_SECOND * (1.0 / ship.handling.slip + push)
}

/// The ship turns by sliding, so this works back from the path wanted to the slide and then to the yaw rate.
fn steer(ship: &Ship, road: &Road) -> f32 {
    let speed = (ship.speed_or_pace() * UNITS_PER_SECOND_PER_SPEED).max(3000.0);
    let yaw = ship.pose.angles.yaw;
    let grip = grip(ship);
    let slide = wrap(yaw - heading(ship.velocity + ship.frame.forward() * 500.0)).clamp(-1.0, 1.0);
    let [turn_soon, turn_later] = PREVIEW_SECONDS.map(|seconds| speed * road.bend(speed * seconds));

    let drift = wrap(yaw - slide - road.heading(0.0));
    let homing = (HOMING_RATE * road.left_of_line / speed).clamp(-0.5, 0.5);
    let wanted_slide = ((turn_soon - HEADING_RATE * (drift + homing)) / grip).clamp(-1.0, 1.0);
    let tightening = (turn_later - turn_soon) / (PREVIEW_SECONDS[1] - PREVIEW_SECONDS[0]);
    let rate = slide * grip + SLIDE_RATE * (wanted_slide - slide) + tightening / grip;
    (rate / ship.handling.turn_limit).clamp(-1.0, 1.0)
}

/// Whether the ship, left to coast from now, would still be slow enough for every bend in sight.
fn wants_thrust(ship: &Ship, road: &Road) -> bool {
    let speed = ship.speed_or_pace() * UNITS_PER_SECOND_PER_SPEED;
    let steady_speed = ACCELERATION_PER_THRUST * ship.thrust() * ship.handling.glide * GLIDE_SHARE;
    let fastest = speed.max(steady_speed * UNITS_PER_SECOND_PER_SPEED);
    let turn_limit =
        (SAFE_SHARE_OF_TURN_LIMIT * ship.handling.turn_limit).min(SAFE_SLIDE * grip(ship));
    (0..12).map(|quarter| quarter as f32 / 4.0).all(|seconds| {
        let speed_then = fastest - COASTING_LOSS * (seconds - 1.0).max(0.0);
        speed_then * road.bend(speed * seconds).abs() < turn_limit
    })
}

/// The centre line about the ship, seen from above.
struct Road {
    /// How far ahead the middle of each stretch is, and its heading, which never wraps.
    stretches: [(f32, f32); 36],
    left_of_line: f32,
}

impl Road {
    fn new(ship: &Ship, course: &Course) -> Road {
        let level = |vector: Vec3| vector.with_y(0.0);
        let here = &course.sections[ship.section];
        let before = &course.sections[here.previous];
        let forward = level(before.axis + here.axis).normalize_or_zero();
        let offset = level(ship.pose.position - here.centre);
        let mut distance = -offset.dot(forward) - level(before.axis).length();
        let mut section = before;
        let mut direction = heading(before.axis);
        let stretches = std::array::from_fn(|_| {
            let length = level(section.axis).length();
            direction += wrap(heading(section.axis) - direction);
            distance += length;
            section = &course.sections[section.next];
            (distance - length / 2.0, direction)
        });
        let along = level(if offset.dot(forward) < 0.0 { before.axis } else { here.axis })
            .normalize_or_zero();
        Road { stretches, left_of_line: offset.cross(along).y }
    }

    fn heading(&self, distance: f32) -> f32 {
        let index = self
            .stretches
            .partition_point(|stretch| stretch.0 < distance)
            .clamp(1, self.stretches.len() - 1);
        let (from, first) = self.stretches[index - 1];
        let (to, second) = self.stretches[index];
        first + (second - first) * ((distance - from) / (to - from).max(1.0)).clamp(0.0, 1.0)
    }

    /// Radians to the left per unit, `distance` ahead.
    fn bend(&self, distance: f32) -> f32 {
        const REACH: f32 = 1500.0;
        (self.heading(distance + REACH) - self.heading(distance - REACH)) / (2.0 * REACH)
    }
}
