//! How a sound at a place reaches the ears.

use crate::effect::HALF_RATE;
use crate::mix::Tone;
use glam::{Quat, Vec3};
use wipeout_race::{Pose, Race, TICKS_PER_SECOND};

const FULL_GAIN_WITHIN: f32 = 512.0;
const SILENT_BEYOND: f32 = 32_768.0;
/// The speed of separation, in units a second, that would bring a sound to a stop.
const SPEED_OF_SOUND: f32 = 262_144.0;

/// The player's ears.
#[derive(Clone, Copy, Debug)]
pub struct Listener {
    position: Vec3,
    displacement: Vec3,
    world_to_head: Quat,
    pub(crate) section: usize,
    /// Whether the player's engine and the pilot's own cues are heard, as they are in every view of a live race.
    pub(crate) with_player: bool,
}

impl Listener {
    /// At the race's own camera. `head` is the head's rotation in the seat: the identity outside a headset.
    pub fn at_camera(race: &Race, head: Quat) -> Listener {
        let camera = race.camera();
        let listener =
            Listener::new(camera.pose(1.0, 0.0), camera.displacement(), camera.section(), head);
        Listener { with_player: true, ..listener }
    }

    /// Flying with any ship.
    pub fn with_ship(race: &Race, pilot: usize, head: Quat) -> Listener {
        let ship = race.ship(pilot);
        let listener = Listener::new(ship.pose(1.0), ship.displacement(), ship.section, head);
        Listener { with_player: pilot == race.player().pilot, ..listener }
    }

    /// In a seat at `pose`, in `section`, that moved by `displacement` in the last tick.
    pub fn new(pose: Pose, displacement: Vec3, section: usize, head: Quat) -> Listener {
        let world_to_head = (Quat::from_rotation_y(-pose.angles.yaw) * head).conjugate();
        Listener {
            position: pose.position,
            displacement,
            world_to_head,
            section,
            with_player: false,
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
