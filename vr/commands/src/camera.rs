use glam::{Mat3, UVec2, Vec2, Vec3};

use crate::Rgba;

/// The game's viewpoint. In stereo it anchors the seat, and the head moves around it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    pub position: Vec3,
    /// Pitch, yaw and roll, as for [`orientation`].
    pub angles: Vec3,
    /// In stereo, the roll that the seat takes whether or not the player has it follow the camera's.
    pub seat_roll: Option<f32>,
    /// Slides a flat or mono picture right and down, in halves of its width and height.
    pub screen_offset: Vec2,
    /// Moves the seat, for a player who wants shake in stereo.
    pub shake: Vec3,
    /// In radians; a headset uses its own.
    pub vertical_fov: f32,
    /// The nearest distance that a flat or mono picture shows.
    pub near: f32,
    /// Things turn transparent between this distance and `far`.
    pub fade_start: f32,
    pub far: f32,
    /// Lies over everything that is not indoors, exactly as a last see-through layer would, but touches no pixel twice.
    pub glass: Rgba,
}

impl Camera {
    /// The pixel on which `point` lands in a flat picture of `size`, if it is in view. The screen offset is ignored.
    pub fn project(&self, point: Vec3, size: UVec2) -> Option<Vec2> {
        let seen = orientation(self.angles).transpose() * (point - self.position);
        let half_size = size.as_vec2() / 2.0;
        let from_centre = seen.truncate() / seen.z * half_size.y / (self.vertical_fov / 2.0).tan();
        let in_view =
            (self.near..self.far).contains(&seen.z) && from_centre.abs().cmple(half_size).all();
        in_view.then_some(half_size + from_centre)
    }
}

/// The right, down and forward axes for (pitch, yaw, roll): nose up, turned left and right wing up are positive.
pub fn orientation(angles: Vec3) -> Mat3 {
    let (sin_pitch, cos_pitch) = angles.x.sin_cos();
    let (sin_yaw, cos_yaw) = angles.y.sin_cos();
    let (sin_roll, cos_roll) = angles.z.sin_cos();
    let level_right = Vec3::new(cos_yaw, 0.0, sin_yaw);
    let level_down = Vec3::new(-sin_pitch * sin_yaw, cos_pitch, sin_pitch * cos_yaw);
    Mat3::from_cols(
        level_right * cos_roll - level_down * sin_roll,
        level_right * sin_roll + level_down * cos_roll,
        Vec3::new(-cos_pitch * sin_yaw, -sin_pitch, cos_pitch * cos_yaw),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orientation_turns_by_yaw_then_pitch_then_roll() {
        let expected =
            Mat3::from_rotation_y(-0.7) * Mat3::from_rotation_x(0.3) * Mat3::from_rotation_z(1.1);
        assert!(orientation(Vec3::new(0.3, 0.7, -1.1)).abs_diff_eq(expected, 1e-6));
    }

    #[test]
    fn only_points_in_view_are_projected() {
        let camera = Camera {
            vertical_fov: 90_f32.to_radians(),
            near: 1.0,
            far: 100.0,
            ..Camera::default()
        };
        let project = |x, y, z| camera.project(Vec3::new(x, y, z), UVec2::new(400, 200));
        assert!(project(10.0, -5.0, 10.0).unwrap().abs_diff_eq(Vec2::new(300.0, 50.0), 1e-3));
        assert_eq!(
            [project(0.0, 0.0, -10.0), project(0.0, 11.0, 10.0), project(0.0, 0.0, 101.0)],
            [None; 3]
        );
    }
}
