//! Angles, poses and the few geometric tests that flight needs. +x is right, +y down, +z forward.

use glam::{Mat3, Vec3};
use std::f64::consts::{PI, TAU};

/// Where something is and which way it points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub position: Vec3,
    pub angles: Angles,
}

impl Pose {
    /// The world position of a point of the body.
    pub fn point(&self, local: Vec3) -> Vec3 {
        self.frame().point(local)
    }

    /// The pose `blend` (0 to 1) of the way to `other`, turning the short way round.
    pub fn blend(&self, other: &Pose, blend: f32) -> Pose {
        let turn = |from: f32, to: f32| from + wrap(to - from) * blend;
        let from = self.angles;
        let to = other.angles;
        Pose {
            position: self.position + (other.position - self.position) * blend,
            angles: Angles {
                pitch: turn(from.pitch, to.pitch),
                yaw: turn(from.yaw, to.yaw),
                roll: turn(from.roll, to.roll),
            },
        }
    }

    /// An upright pose at `position` that faces `target`.
    pub fn looking_at(position: Vec3, target: Vec3) -> Pose {
        Pose { position, angles: Angles::along(target - position) }
    }

    pub(crate) fn frame(&self) -> Frame {
        Frame { axes: self.angles.axes(), origin: self.position }
    }
}

/// Radians. Positive pitch raises the nose, positive yaw turns left, positive roll raises the right wing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Angles {
    pub pitch: f32,
    pub yaw: f32,
    pub roll: f32,
}

impl Angles {
    /// The body-to-world rotation. Its columns are the body's right, down and forward axes.
    pub fn axes(&self) -> Mat3 {
        let (sin_pitch, cos_pitch) = libm::sincosf(self.pitch);
        let (sin_yaw, cos_yaw) = libm::sincosf(self.yaw);
        let (sin_roll, cos_roll) = libm::sincosf(self.roll);
        Mat3::from_cols(
            Vec3::new(
                cos_yaw * cos_roll + sin_pitch * sin_yaw * sin_roll,
                -cos_pitch * sin_roll,
                cos_roll * sin_yaw - cos_yaw * sin_pitch * sin_roll,
            ),
            Vec3::new(
                cos_yaw * sin_roll - cos_roll * sin_pitch * sin_yaw,
                cos_pitch * cos_roll,
                cos_yaw * cos_roll * sin_pitch + sin_yaw * sin_roll,
            ),
            Vec3::new(-cos_pitch * sin_yaw, -sin_pitch, cos_pitch * cos_yaw),
        )
    }

    /// Pointing along `direction`, without roll.
    pub fn along(direction: Vec3) -> Angles {
        Angles { pitch: elevation(direction), yaw: heading(direction), roll: 0.0 }
    }

    pub(crate) fn forward(&self) -> Vec3 {
        Angles { roll: 0.0, ..*self }.axes().z_axis
    }

    /// Adds `rates` for `seconds`.
    pub(crate) fn advance(&mut self, rates: Angles, seconds: f32) {
        self.pitch += rates.pitch * seconds;
        self.yaw += rates.yaw * seconds;
        self.roll += rates.roll * seconds;
    }

    pub(crate) fn wrapped(self) -> Angles {
        Angles { pitch: wrap(self.pitch), yaw: wrap(self.yaw), roll: wrap(self.roll) }
    }
}

/// A pose with its axes worked out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    pub axes: Mat3,
    pub origin: Vec3,
}

impl Frame {
    pub const IDENTITY: Frame = Frame { axes: Mat3::IDENTITY, origin: Vec3::ZERO };

    /// From the pose's own axes to the world's.
    pub fn point(&self, local: Vec3) -> Vec3 {
        self.axes * local + self.origin
    }

    pub fn forward(&self) -> Vec3 {
        self.axes.z_axis
    }
}

/// The offset of something `height` units higher.
pub(crate) const fn up(height: f32) -> Vec3 {
    Vec3::new(0.0, -height, 0.0)
}

/// The same angle in [-π, π), rounded where the original rounds.
pub(crate) fn wrap(angle: f32) -> f32 {
    let shifted = f64::from(angle) + PI;
    let mut turn = if shifted.abs() < TAU { shifted } else { libm::fmod(shifted, TAU) } as f32;
    if turn < 0.0 {
        turn = (f64::from(turn) + TAU) as f32;
    }
    (f64::from(turn) - PI) as f32
}

pub(crate) fn heading(direction: Vec3) -> f32 {
    -libm::atan2f(direction.x, direction.z)
}

pub(crate) fn elevation(direction: Vec3) -> f32 {
    -libm::atan2f(direction.y, direction.with_y(0.0).length())
}

pub(crate) fn angle_between(a: Vec3, b: Vec3) -> f32 {
    let lengths = (a.length_squared() * b.length_squared()).sqrt();
    if lengths == 0.0 { 0.0 } else { libm::acosf((a.dot(b) / lengths).clamp(-1.0, 1.0)) }
}

/// The point of the unbounded line through `a` and `b` that is nearest to `point`.
pub(crate) fn nearest_on_line(point: Vec3, a: Vec3, b: Vec3) -> Vec3 {
    let direction = (b - a).normalize_or_zero();
    a + direction * (point - a).dot(direction)
}

pub(crate) fn mirror(velocity: Vec3, normal: Vec3) -> Vec3 {
    velocity - normal * (2.0 * velocity.dot(normal))
}

/// The angle that a polygon's edges subtend at `point`: a full turn for a point inside it.
pub(crate) fn sweep<const N: usize>(point: Vec3, polygon: [Vec3; N]) -> f32 {
    let rays = polygon.map(|corner| point - corner);
    (0..N).map(|index| angle_between(rays[index], rays[(index + 1) % N])).sum()
}

/// Whether `point`, which lies near the plane of `quad`, is on it or close beside it.
pub(crate) fn roughly_within(point: Vec3, quad: [Vec3; 4]) -> bool {
    const NEARLY_A_FULL_TURN: f32 = 5.752_428;
    sweep(point, quad) > NEARLY_A_FULL_TURN
}
