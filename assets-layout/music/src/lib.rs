//! Music in files: which tunes there are, and their sound as 44,100 Hz stereo.
//!
//! A [`Listing`] finds the tunes of a pack and of the player. Each [`Tune`] opens as a [`Stream`].

mod decoder;
mod downmix;
mod error;
mod formats;
mod listing;
mod resample;
mod stream;
mod tune;

pub use error::Error;
pub use formats::{is_audio, is_playable};
pub use listing::{FOLDER, Listing, MAX_TUNES};
pub use resample::Resampler;
pub use stream::Stream;
pub use tune::Tune;

/// Frames a second, in all that this crate gives.
pub const RATE_HZ: u32 = 44_100;

/// One frame: left and right, from -1 to 1.
pub type Stereo = [f32; 2];

/// A frame of 16-bit samples as a [`Stereo`].
pub fn from_16_bits(frame: [i16; 2]) -> Stereo {
    frame.map(|sample| f32::from(sample) / FULL_SCALE)
}

/// The inverse of [`from_16_bits`], exactly.
pub fn to_16_bits(frame: Stereo) -> [i16; 2] {
    frame.map(|sample| (sample * FULL_SCALE).round() as i16)
}

const FULL_SCALE: f32 = 32_768.0;
