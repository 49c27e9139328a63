//! The race itself: flight, opponents, weapons, cameras, replays and ghosts.
//!
//! Load a [`Course`], then race on it with a [`LiveRace`], which steps a [`Race`] in fixed ticks and records it.
//! The same setup and controls give the same race, bit for bit, on every CPU: see `clippy.toml`.

mod camera;
mod collision;
mod controls;
mod course;
mod droid;
mod event;
mod geometry;
mod live;
mod pad_pilot;
mod pads;
mod particles;
mod race;
mod random;
mod recording;
mod scenario;
mod setup;
mod ship;
mod time;
mod tuning;
mod weapons;
mod world;

pub use assets_layout::Class;
pub use camera::{COCKPIT_POINT, Camera, CameraMode, DEFAULT_COCKPIT_ROLL};
pub use controls::Controls;
pub use course::Course;
pub use droid::Droid;
pub use event::{Call, Event, Noise};
pub use geometry::{Angles, Pose};
pub use live::LiveRace;
pub use pad_pilot::pad_pilot;
pub use pads::PadState;
pub use particles::{Particle, ParticleKind};
pub use race::Race;
pub use random::Random;
pub use recording::{
    Ghost, GhostKey, GhostShip, MAX_RECORDING_BYTES, Playback, RecordingError, Replay, Verification,
};
pub use scenario::{Scenario, ScenarioError};
pub use setup::{Control, Grid, RaceKind, Setup, View, Walls};
pub use ship::{COUNTDOWN_SECONDS, Ship};
pub use time::{TICK_SECONDS, TICKS_PER_SECOND, UNITS_PER_SECOND_PER_SPEED};
pub use tuning::Handling;
pub use weapons::{SHIELD_SECONDS, Weapon};

/// The ships in a race, and the pilots in the game.
pub const SHIPS: usize = assets_layout::layout::PILOTS;
/// The laps in a race.
pub const LAPS: usize = 3;
