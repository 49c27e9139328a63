//! Replays, which keep a race's controls, and ghosts, which keep a lap's poses.

mod file;
mod ghost;
mod playback;
mod replay;

pub use file::{MAX_RECORDING_BYTES, RecordingError};
pub(crate) use ghost::LapRecorder;
pub use ghost::{Ghost, GhostKey, GhostShip};
pub use playback::{Playback, Verification};
pub(crate) use replay::Recorder;
pub use replay::Replay;
