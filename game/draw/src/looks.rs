//! Maths for what is only seen, and so may differ between CPUs.

use std::f64::consts::TAU;

use glam::{Affine3A, Vec3, Vec4};
use vr_commands::orientation;
use wipeout_race::Pose;

/// Flames and shake are re-rolled at the console's rate, whatever the display's.
const ROLLS_PER_SECOND: f64 = 30.0;

/// An opaque animated colour, from channels of 0 to 255.
pub fn opaque(colour: Vec3) -> Vec4 {
    (colour.min(Vec3::splat(255.0)).floor() / 255.0).extend(1.0)
}

/// An angle that grows by `radians_per_second`, kept small so that it stays precise.
pub fn phase(clock: f64, radians_per_second: f64) -> f32 {
    let turns = clock * radians_per_second / TAU;
    ((turns - turns as i64 as f64) * TAU) as f32
}

/// Three values in -1..1 that depend only on the moment and on `stream`.
pub fn jitter(clock: f64, stream: u32) -> Vec3 {
    let roll = (clock * ROLLS_PER_SECOND) as u64;
    let mut bits = (roll << 16 | u64::from(stream)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    Vec3::new(
        f32::from((bits >> 16) as i16),
        f32::from((bits >> 32) as i16),
        f32::from((bits >> 48) as i16),
    ) / 32768.0
}

/// Pitch, yaw and roll.
pub fn angles(pose: &Pose) -> Vec3 {
    Vec3::new(pose.angles.pitch, pose.angles.yaw, pose.angles.roll)
}

pub fn transform(pose: &Pose) -> Affine3A {
    Affine3A::from_mat3_translation(orientation(angles(pose)), pose.position)
}
