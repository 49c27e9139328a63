use glam::{Quat, Vec3};

use crate::{Eye, Fov, Frame, Pose, Tracking, head_between};

const STANDING_HEAD: Vec3 = Vec3::new(0.0, 1.6, 0.0);
const EYE_SEPARATION: f32 = 0.063;
const PATIENCE_SECONDS: f32 = 0.5;

/// The eyes as last tracked, carried on through drop-outs.
#[derive(Clone, Copy, Debug)]
pub struct Tracker {
    pub eyes: [Eye; 2],
    pub tracking: Tracking,
    /// How long the tracking has been as it is, while someone was there.
    seconds: f32,
}

impl Default for Tracker {
    fn default() -> Self {
        let eyes = Eye::pair(Pose { orientation: Quat::IDENTITY, position: STANDING_HEAD });
        Self { eyes, tracking: Tracking::Lost, seconds: 0.0 }
    }
}

impl Tracker {
    /// Takes as much of the frame's poses as its tracking vouches for.
    pub fn update(&mut self, frame: &Frame, seconds: f32) {
        if self.tracking != frame.tracking || !frame.attended {
            self.seconds = 0.0;
        }
        self.tracking = frame.tracking;
        self.seconds += seconds;
        match frame.tracking {
            Tracking::Full => self.eyes = frame.eyes,
            Tracking::OrientationOnly => {
                let head = head_between(&self.eyes);
                let turn = head_between(&frame.eyes).orientation * head.orientation.inverse();
                for (eye, seen) in self.eyes.iter_mut().zip(frame.eyes) {
                    let position = head.position + turn * (eye.pose.position - head.position);
                    *eye = Eye { pose: Pose { position, ..seen.pose }, ..seen };
                }
            }
            Tracking::Lost => {}
        }
    }

    /// Whether the tracking has been like this for more than a moment.
    pub fn stays(&self, tracking: Tracking) -> bool {
        self.tracking == tracking && self.seconds > PATIENCE_SECONDS
    }
}

impl Eye {
    /// The eyes of a synthetic head, with the Steam Frame's field of view.
    pub fn pair(head: Pose) -> [Self; 2] {
        [0, 1].map(|side| {
            let offset = Vec3::X * (side as f32 - 0.5) * EYE_SEPARATION;
            let pose = Pose { position: head.position + head.orientation * offset, ..head };
            Self { pose, fov: Fov::STEAM_FRAME[side] }
        })
    }
}
