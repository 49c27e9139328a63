//! Everything that the game shows in 3D: meshes built once from the data, and the commands that place them each frame.

mod circuit;
mod cockpit;
mod craft;
mod looks;
mod meshes;
mod meshing;
mod props;
mod race;
mod showcase;
mod tabletop;
mod viewpoint;

pub use circuit::CircuitScene;
pub use cockpit::faces;
pub use meshes::CommonMeshes;
pub use props::Props;
pub use race::{RaceView, record_race};
pub use showcase::{Showcase, record_showcase};
pub use viewpoint::{Viewpoint, lens};
