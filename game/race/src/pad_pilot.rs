//! A pilot that follows the road with nothing but a pad's controls, to test circuits and play through the game.

use crate::geometry::{heading, wrap};
use crate::time::BEATS_PER_SECOND;
use crate::{Controls, Course, Race, Ship, UNITS_PER_SECOND_PER_SPEED, Weapon};
use glam::Vec3;

/// The controls that keep the player's ship on the middle of the road. Ask again for every frame.
///
/// `steer` is the share of the turn limit: a stick under the default response needs its square root.
pub fn pad_pilot(race: &Race) -> Controls {
    let (ship, course) = (race.player(), &**race.course());
    if ship.is_on_grid() {
        return Controls { throttle: f32::from(ship.thrust < 600.0), ..Controls::default() };
    }
    let road = Road::new(ship, course);
    Controls {
        steer: steer(ship, &road),
        throttle: f32::from(wants_thrust(ship, &road)),
        fire: ship.weapon.is_some_and(|weapon| weapon != Weapon::Turbo) && !ship.shield.running(),
        ..Controls::default()
    }
}

fn tune(i: usize) -> f32 {
    T.get_or_init(|| {
        std::env::var("T")
            .unwrap_or("0.15 3.0 3.0 0.35 5.0 0.55 0.35 3000".into())
            .split(' ')
            .map(|v| v.parse().unwrap())
            .collect()
    })[i]
}
static T: std::sync::OnceLock<Vec<f32>> = std::sync::OnceLock::new();

/// How fast, per second, grip and thrust bring the velocity round to the nose.
fn grip(ship: &Ship) -> f32 {
    BEATS_PER_SECOND * (1.0 / ship.handling.slip + 0.43 * ship.thrust / ship.speed.max(4000.0))
}

fn steer(ship: &Ship, road: &Road) -> f32 {
    let speed = (ship.speed * UNITS_PER_SECOND_PER_SPEED).max(3000.0);
    let (yaw, grip) = (ship.pose.angles.yaw, grip(ship));
    let slide = wrap(yaw - heading(ship.velocity + ship.frame.forward() * 500.0)).clamp(-1.0, 1.0);
    let turn_in = |seconds: f32| speed * road.bend(speed * seconds);

    let drift = wrap(yaw - slide - road.heading(0.0));
    let homing = (tune(1) * road.left_of_line / (tune(2) * speed)).clamp(-0.5, 0.5);
    let wanted_turn = turn_in(tune(0)) - tune(2) * (drift + homing);
    let wanted_slide = (wanted_turn / grip).clamp(-1.0, 1.0);
    let rate = slide * grip
        + tune(4) * (wanted_slide - slide)
        + (turn_in(tune(3)) - turn_in(tune(0))) / (grip * (tune(3) - tune(0)));
    (rate / ship.handling.turn_limit).clamp(-1.0, 1.0)
}

/// Whether the ship, left to coast from now, would still be slow enough for every bend in sight.
fn wants_thrust(ship: &Ship, road: &Road) -> bool {
    let speed = ship.speed * UNITS_PER_SECOND_PER_SPEED;
    let heading_for = speed.max(ship.thrust * ship.handling.glide * 0.1156);
    let turn_limit = (tune(5) * ship.handling.turn_limit).min(tune(6) * grip(ship));
    (0..12).all(|step| {
        let seconds = step as f32 / 4.0;
        let then = heading_for - tune(7) * (seconds - 1.0).max(0.0) * 0.5;
        then * road.bend(speed * seconds).abs() < turn_limit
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
        let (forward, offset) = (
            level(before.axis + here.axis).normalize_or_zero(),
            level(ship.pose.position - here.centre),
        );
        let mut distance = -offset.dot(forward) - level(before.axis).length();
        let (mut section, mut direction) = (before, heading(before.axis));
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
        let ((from, first), (to, second)) = (self.stretches[index - 1], self.stretches[index]);
        first + (second - first) * ((distance - from) / (to - from).max(1.0)).clamp(0.0, 1.0)
    }

    /// Radians to the left per unit, `distance` ahead.
    fn bend(&self, distance: f32) -> f32 {
        const REACH: f32 = 1500.0;
        (self.heading(distance + REACH) - self.heading(distance - REACH)) / (2.0 * REACH)
    }
}
