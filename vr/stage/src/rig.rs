use glam::Vec3;

use crate::Eye;

/// How to see a game's world in stereo.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rig {
    /// Relative to the seat, in game units, with x right, y up and z backward.
    pub eyes: [Eye; 2],
    /// In game units.
    pub near: f32,
    /// What comfort adds to the camera's pitch.
    pub pitch_correction: f32,
    pub follow_roll: bool,
    pub camera_shake: bool,
    /// How far the vignette has closed, from 0 to 1.
    pub vignette: f32,
}

impl Rig {
    /// The seat's pitch, yaw and roll, given the camera's and any roll that the game insists on.
    pub fn seat_angles(&self, camera: Vec3, roll: Option<f32>) -> Vec3 {
        let roll = roll.unwrap_or(if self.follow_roll { camera.z } else { 0.0 });
        Vec3::new(camera.x + self.pitch_correction, camera.y, roll)
    }
}
