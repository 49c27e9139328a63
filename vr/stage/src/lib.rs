//! Where things are in a headset: eye views, recentring, the HUD, the panel, fades and layers. Plain maths.

mod fade;
mod headset;
mod options;
mod pose;
mod quads;
mod recentring;
mod rig;
mod seat;
mod stage;
mod tracker;

pub use headset::*;
pub use options::{HudPlacement, Options};
pub use pose::{Eye, Fov, Pose, head_between};
pub use rig::Rig;
pub use seat::Seat;
pub use stage::{Content, Stage, Viewpoint};
