//! What the replay and the game's scenes draw, checked against the reference's pictures and against geometry.

mod cockpit;
mod cockpit_fit;
mod hud;
mod modes;
mod quality;
mod ranges;
mod reference;
mod retail_traits;
mod set;
mod stereo;
