//! Where things are in a headset: eye views, recentring, the HUD, the panel, fades and layers. Plain maths.

mod headset;
mod pose;

pub use headset::*;
pub use pose::{Eye, Fov, Pose, head_between};
