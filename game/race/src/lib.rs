//! The race itself: flight, opponents, weapons, cameras, replays and ghosts.
//!
//! A [`Race`] on a [`Course`] takes one [`Controls`] for each seat in each tick, and says what happened to which ship.
//! The same setup and controls give the same race, bit for bit, on every CPU: see `clippy.toml`. A [`Viewer`] watches
//! a race without changing it. A [`LiveRace`] and a [`Playback`] each run one of both from a display's clock.

mod collision;
mod controls;
mod countdown;
mod course;
mod event;
mod geometry;
mod live;
mod pad_pilot;
mod pads;
mod race;
mod random;
mod recording;
mod scenario;
mod setup;
mod ship;
mod solo;
mod time;
mod tuning;
mod viewer;
mod weapons;
mod world;

pub use assets_layout::{Class, Handling, RoadId};
pub use controls::Controls;
pub use countdown::{COUNTDOWN_SECONDS, Call};
pub use course::Course;
pub use event::{Event, Noise};
pub use geometry::{Angles, Pose};
pub use live::LiveRace;
pub use pad_pilot::pad_pilot;
pub use pads::PadState;
pub use race::Race;
pub use random::Random;
pub use recording::{
    Ghost, GhostKey, GhostShip, MAX_RECORDING_BYTES, Playback, RecordingError, Replay, Verification,
};
pub use scenario::{Scenario, ScenarioError};
pub use setup::{Driver, Entrants, Grid, RaceKind, Rules, Setup, Walls};
pub use ship::{Ship, ShipId};
pub use solo::{Control, Solo};
pub use time::{TICK_SECONDS, TICKS_PER_SECOND, UNITS_PER_SECOND_PER_SPEED};
pub use viewer::{
    COCKPIT_POINT, Camera, CameraMode, DEFAULT_COCKPIT_ROLL, Droid, Particle, ParticleKind, View,
    Viewer,
};
pub use weapons::{SHIELD_SECONDS, Weapon};

/// The most ships in a race, and the pilots in the game.
pub const SHIPS: usize = assets_layout::layout::PILOTS;
/// The laps in a race.
pub const LAPS: usize = 3;
