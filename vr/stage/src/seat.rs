use glam::{Quat, Vec3};

use crate::{Options, Pose};

/// Where the head was, and which way it faced, at the last recentring.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Seat {
    pub origin: Vec3,
    pub yaw: f32,
}

impl Seat {
    pub(crate) fn under(head: Pose) -> Self {
        Self { origin: head.position, yaw: head.yaw() }
    }

    /// A level pose at the origin.
    pub(crate) fn pose(&self) -> Pose {
        Pose { orientation: Quat::from_rotation_y(self.yaw), position: self.origin }
    }

    /// A tracked pose relative to the seat, in game units. Only the head's own travel is scaled by
    /// `head_translation`, so eyes and hands keep their true distances from it.
    pub(crate) fn place(&self, pose: Pose, head: Vec3, options: &Options) -> Pose {
        let unturn = Quat::from_rotation_y(-self.yaw);
        let offset = (head - self.origin) * options.head_translation + (pose.position - head);
        Pose {
            orientation: unturn * pose.orientation,
            position: (unturn * offset + Vec3::Y * options.height_offset) * options.world_scale,
        }
    }
}
