//! What the picture, the sound and the instruments read from a ship.

use super::{Mode, Ship};
use crate::course::Side;
use crate::{Course, Pose};
use glam::Vec3;

impl Ship {
    /// The pose to draw.
    pub fn pose(&self, blend: f32) -> Pose {
        self.previous.blend(&self.pose, blend)
    }

    /// Where the last tick left the ship.
    pub fn position(&self) -> Vec3 {
        self.pose.position
    }

    /// How far the ship moved in the last tick.
    pub fn displacement(&self) -> Vec3 {
        self.pose.position - self.previous.position
    }

    /// How much longer the shield lasts, out of [`crate::SHIELD_SECONDS`]; 0 without one.
    pub fn shield_seconds(&self) -> f32 {
        self.shield.left()
    }

    pub fn in_rescue(&self) -> bool {
        self.rescue().is_some()
    }

    /// Whether the ship is flying itself.
    pub fn is_automatic(&self) -> bool {
        self.mode == Mode::Automatic
    }

    /// The ship that the held missile or electro-bolt would follow.
    pub fn target(&self) -> Option<usize> {
        self.target.filter(|_| self.mode == Mode::Piloted)
    }

    /// How far the exhaust's tips are drawn behind their place in the model.
    pub fn plume_length(&self) -> f32 {
        if self.is_player {
            ((self.thrust / 16.0).trunc() + self.speed / 256.0).trunc()
        } else {
            150.0
        }
    }

    /// The left, right and nose corners of the shadow on the road. An airborne ship casts none.
    pub fn shadow(&self, course: &Course, blend: f32) -> Option<[Vec3; 3]> {
        const CORNERS: [Vec3; 3] = [
            Vec3::new(-256.0, 0.0, -384.0),
            Vec3::new(256.0, 0.0, -384.0),
            Vec3::new(0.0, 0.0, 384.0),
        ];
        (!self.airborne).then(|| {
            let (frame, deck) = (self.pose(blend).frame(), course.deck(self.section, Side::Left));
            CORNERS.map(|corner| deck.project(frame.point(corner)))
        })
    }
}
