//! What the game sounds like, and the mixer that renders it.
//!
//! The game describes each frame's sound to a [`Soundscape`] and takes a [`Mix`] from it: plain data, which
//! crosses to the audio thread's [`Mixer`]. A [`Jukebox`] on a third thread supplies the music.

mod effect;
mod jukebox;
mod listener;
mod mix;
mod mixer;
mod reverb;
mod soundscape;
mod voice;

pub use effect::Effect;
pub use jukebox::{Jukebox, Music};
pub use listener::Listener;
pub use mix::Mix;
pub use mixer::Mixer;
pub use soundscape::Soundscape;

/// Output frames a second.
pub const SAMPLE_RATE: u32 = 44_100;

/// One output frame: left and right, from -1 to 1.
pub type Stereo = [f32; 2];
