//! How a sound at a place reaches the ears.

use crate::effect::HALF_RATE;
use crate::mix::Tone;
use glam::{Quat, Vec3};
use wipeout_race::{Camera, CameraMode, Pose, Race, ShipId, TICKS_PER_SECOND};

const FULL_GAIN_WITHIN: f32 = 512.0;
const SILENT_BEYOND: f32 = 32_768.0;
/// The speed of separation, in units a second, that would bring a sound to a stop.
const SPEED_OF_SOUND: f32 = 262_144.0;

/// A viewer's ears.
#[derive(Clone, Copy, Debug)]
pub struct Listener {
    position: Vec3,
    displacement: Vec3,
    world_to_head: Quat,
    pub(crate) section: usize,
    /// The ship whose countdown is heard.
    pub(crate) ship: ShipId,
    /// Whether that ship's engine and cues are heard as its pilot hears them.
    pub(crate) is_aboard: bool,
}

impl Listener {
    /// At a viewer's camera. `head` is the head's rotation in the seat: the identity outside a headset.
    pub fn at(camera: &Camera, race: &Race, head: Quat) -> Listener {
        let pose = camera.pose(1.0, 0.0);
        let is_at_post = matches!(camera.mode(), CameraMode::Post { .. });
        Listener {
            is_aboard: race.ship(camera.ship()).driver.has_seat() && !is_at_post,
            ..Listener::outside(camera.ship(), pose, camera.displacement(), camera.section(), head)
        }
    }

    /// Following `ship` from `pose`, which is in `section` and moved by `displacement` in the last tick.
    pub fn outside(
        ship: ShipId,
        pose: Pose,
        displacement: Vec3,
        section: usize,
        head: Quat,
    ) -> Listener {
        Listener {
            position: pose.position,
            displacement,
            world_to_head: (Quat::from_rotation_y(-pose.angles.yaw) * head).conjugate(),
            section,
            ship,
            is_aboard: false,
        }
    }

    /// The tone of a source at `position` that moved by `displacement` in the last tick.
    pub(crate) fn hear(&self, gain: f32, position: Vec3, displacement: Vec3) -> Tone {
        let way = position - self.position;
        let distance = way.length();
        let nearness = (SILENT_BEYOND - distance) / (SILENT_BEYOND - FULL_GAIN_WITHIN);
        if nearness.is_nan() || nearness <= 0.0 {
            return Tone::default();
        }
        let pan = (self.world_to_head * way).with_y(0.0).normalize_or_zero().x;
        let separation = (displacement - self.displacement).dot(way) / distance.max(1.0)
            * TICKS_PER_SECOND as f32;
        let doppler = (1.0 - separation / SPEED_OF_SOUND).clamp(0.5, 1.5);
        Tone::new(gain * nearness.min(1.0), pan, HALF_RATE * doppler)
    }
}
