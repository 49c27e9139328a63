use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3};

use crate::{Options, Pose};

/// A head that is pitched back further than this is resting, not glancing up.
const RECLINED_BEYOND: f32 = 25_f32.to_radians();
/// The sine of the pitch beyond which the gaze says little about the heading.
const STEEP_GAZE: f32 = 0.87;

/// Where the head was, and which way it faced, at the last recentring.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Seat {
    pub origin: Vec3,
    pub yaw: f32,
    /// How far it is tilted back: 0 when upright, and a quarter turn when lying flat.
    pub recline: f32,
}

impl Seat {
    pub(crate) fn under(head: Pose, may_recline: bool) -> Self {
        let forward = head.forward();
        let up = head.orientation * Vec3::Y;
        let yaw = if forward.y.abs() < STEEP_GAZE && up.y > 0.0 {
            head.yaw()
        } else {
            // The head's twist about the vertical does not flip when the gaze passes the zenith.
            let twist = head.orientation * head.orientation.w.signum();
            2.0 * twist.y.atan2(twist.w)
        };
        let pitch = forward.y.atan2(forward.dot(Quat::from_rotation_y(yaw) * Vec3::NEG_Z));
        let is_reclined = may_recline && pitch > RECLINED_BEYOND;
        Self {
            origin: head.position,
            yaw,
            recline: if is_reclined { pitch.min(FRAC_PI_2) } else { 0.0 },
        }
    }

    /// The pose of a head that looks straight ahead from it.
    pub(crate) fn pose(&self) -> Pose {
        let orientation = Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(self.recline);
        Pose { orientation, position: self.origin }
    }

    /// Which way a head faces relative to the seat.
    pub(crate) fn turn_of(&self, head: Pose) -> Pose {
        Pose {
            orientation: self.pose().orientation.inverse() * head.orientation,
            position: Vec3::ZERO,
        }
    }

    /// A tracked pose relative to the seat, in game units. Only the head's own travel is scaled by
    /// `head_translation`, so eyes and hands keep their true distances from it.
    pub(crate) fn place(&self, pose: Pose, head: Vec3, options: &Options) -> Pose {
        let unturn = self.pose().orientation.inverse();
        let offset = (head - self.origin) * options.head_translation + (pose.position - head);
        Pose {
            orientation: unturn * pose.orientation,
            position: (unturn * offset + Vec3::Y * options.height_offset) * options.world_scale,
        }
    }
}
