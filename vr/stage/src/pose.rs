use glam::{Quat, Vec3};

/// A tracked pose in metres, with x right, y up and z backward.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub orientation: Quat,
    pub position: Vec3,
}

impl Pose {
    pub fn forward(&self) -> Vec3 {
        self.orientation * Vec3::NEG_Z
    }

    /// The heading, positive to the left. It stays meaningful when looking straight up or down.
    pub fn yaw(&self) -> f32 {
        let forward = self.forward();
        let up = self.orientation * Vec3::Y;
        let heading = if forward.y.abs() < 0.99 { forward } else { up * -forward.y };
        (-heading.x).atan2(-heading.z)
    }

    /// The pose `distance` ahead of this one.
    pub fn ahead(&self, distance: f32) -> Self {
        Self { position: self.position + self.forward() * distance, ..*self }
    }
}

/// Four half-angles in radians; left and down are normally negative.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fov {
    pub left: f32,
    pub right: f32,
    pub up: f32,
    pub down: f32,
}

impl Fov {
    /// The Steam Frame's left and right eye.
    pub const STEAM_FRAME: [Self; 2] = [
        Self { left: -1.028, right: 0.885, up: 0.864, down: -1.048 },
        Self { left: -0.885, right: 1.028, up: 0.864, down: -1.048 },
    ];
}

/// Where an eye is, and how much it sees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Eye {
    pub pose: Pose,
    pub fov: Fov,
}

/// The pose midway between two eyes.
pub fn head_between([left, right]: &[Eye; 2]) -> Pose {
    Pose {
        orientation: left.pose.orientation.lerp(right.pose.orientation, 0.5),
        position: left.pose.position.midpoint(right.pose.position),
    }
}
