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
    untracked_seconds: f32,
}

impl Default for Tracker {
    fn default() -> Self {
        let eyes = Eye::pair(Pose { orientation: Quat::IDENTITY, position: STANDING_HEAD });
        Self { eyes, tracking: Tracking::Lost, untracked_seconds: 0.0 }
    }
}

impl Tracker {
    pub fn update(&mut self, frame: &Frame, seconds: f32) {
        self.tracking = frame.tracking;
        self.untracked_seconds += seconds;
        match frame.tracking {
            Tracking::Full => (self.eyes, self.untracked_seconds) = (frame.eyes, 0.0),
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

    pub fn has_given_up(&self) -> bool {
        self.untracked_seconds > PATIENCE_SECONDS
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
