//! Arithmetic that gives the same bits on every CPU: trigonometry, random numbers and noise.

use glam::{Mat3, Vec2, Vec3, vec2, vec3};
pub use libm::powf as pow;
use std::f32::consts::TAU;

/// From `from` at 0 to `to` at 1.
pub fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Eases from 0 where `value` is `start` to 1 where it is `end`.
pub fn smoothstep(value: f32, start: f32, end: f32) -> f32 {
    let share = ((value - start) / (end - start)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The point of the unit circle this many turns anticlockwise from +x.
pub fn circle(turns: f32) -> Vec2 {
    vec2(libm::cosf(turns * TAU), libm::sinf(turns * TAU))
}

/// The corners of a regular polygon, anticlockwise, with a flat top if it has a multiple of four.
pub fn polygon(centre: Vec2, radius: f32, sides: usize) -> Vec<Vec2> {
    (0..sides).map(|side| centre + circle((side as f32 + 0.5) / sides as f32) * radius).collect()
}

/// The direction with this compass bearing and height above the horizon, in degrees. North is -z.
pub fn bearing(compass: f32, elevation: f32) -> Vec3 {
    let round = circle(compass / 360.0);
    let up = circle(elevation / 360.0);
    vec3(round.y * up.x, up.y, -round.x * up.x)
}

/// A rotation, anticlockwise about a unit axis.
pub fn rotation(axis: Vec3, turns: f32) -> Mat3 {
    let Vec2 { x: cosine, y: sine } = circle(turns);
    let turn = |v: Vec3| v * cosine + axis.cross(v) * sine + axis * (axis.dot(v) * (1.0 - cosine));
    Mat3::from_cols(turn(Vec3::X), turn(Vec3::Y), turn(Vec3::Z))
}

/// The rotation that points -z along `forward` and keeps x level.
pub fn facing(forward: Vec3) -> Mat3 {
    let forward = forward.normalize_or(Vec3::NEG_Z);
    let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
    Mat3::from_cols(right, right.cross(forward), -forward)
}

/// A place on the map: east and south.
pub fn on_map(point: Vec3) -> Vec2 {
    vec2(point.x, point.z)
}

/// The point at this height over a place on the map.
pub fn at_height(place: Vec2, height: f32) -> Vec3 {
    vec3(place.x, height, place.y)
}

/// A value from 0 to 1 that is fixed for each pair of integers and seed.
pub fn hash(x: i32, y: i32, seed: u32) -> f32 {
    let mut bits =
        (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca6b).rotate_left(13);
    bits ^= seed.wrapping_mul(0x27d4_eb2f);
    bits = (bits ^ bits >> 16).wrapping_mul(0x7feb_352d);
    bits = (bits ^ bits >> 15).wrapping_mul(0x846c_a68b);
    ((bits ^ bits >> 16) >> 8) as f32 / (1 << 24) as f32
}

/// Smooth noise from 0 to 1, with features about one unit across.
pub fn noise(place: Vec2, seed: u32) -> f32 {
    let cell = place.floor();
    let across = smoothstep(place.x - cell.x, 0.0, 1.0);
    let down = smoothstep(place.y - cell.y, 0.0, 1.0);
    let row = |y: i32| lerp(hash(cell.x as i32, y, seed), hash(cell.x as i32 + 1, y, seed), across);
    lerp(row(cell.y as i32), row(cell.y as i32 + 1), down)
}

/// Noise with two finer layers on top.
pub fn rough_noise(place: Vec2, seed: u32) -> f32 {
    0.6 * noise(place, seed)
        + 0.28 * noise(place * 2.13, seed ^ 1)
        + 0.12 * noise(place * 4.7, seed ^ 2)
}

/// A repeatable stream of random numbers.
pub struct Random {
    seed: u32,
    drawn: i32,
}

impl Random {
    pub fn new(seed: u32) -> Self {
        Self { seed, drawn: 0 }
    }

    /// From `low` to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.drawn += 1;
        lerp(low, high, hash(self.drawn, 0x51ed, self.seed))
    }

    /// From `-reach` to `reach`.
    pub fn spread(&mut self, reach: f32) -> f32 {
        self.between(-reach, reach)
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }

    /// From 0 to `count - 1`.
    pub fn below(&mut self, count: usize) -> usize {
        (self.between(0.0, count as f32) as usize).min(count - 1)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
