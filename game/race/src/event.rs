//! What happened in a tick, for the picture, sound, haptics and the game's rules.

use crate::{Call, Weapon};
use glam::Vec3;

/// Something that happened to one ship, or by its doing. Velocities are in speed units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// The countdown reached this call. Every ship is told.
    Countdown(Call),
    /// It struck a surface or a ship: 0 is the lightest touch, and 1 a head-on crash.
    Knock {
        force: f32,
    },
    /// That was loud enough to hear.
    Noise {
        kind: Noise,
        position: Vec3,
    },
    /// It is sliding along a glancing wall, which it met at `angle` radians.
    Sparks {
        position: Vec3,
        velocity: Vec3,
        angle: f32,
    },
    /// A mine or a shot exploded on it, whether or not it was shielded.
    Hit {
        weapon: Weapon,
        position: Vec3,
        velocity: Vec3,
    },
    /// That hit slowed it.
    Slowed,
    /// An electro-bolt's charge jerked it.
    Jolted,
    /// Its shot exploded on the track.
    Missed {
        weapon: Weapon,
        position: Vec3,
    },
    /// It took a weapon from a pad.
    PickedUp,
    /// It came on to a boost pad.
    Boosted,
    Fired(Weapon),
    /// It tried to fire while shielded.
    FireRefused,
    /// One of its mines was released.
    MineDropped,
    /// An opponent is about to use this weapon on it.
    Warning(Weapon),
    /// While competing, it completed lap 1, 2 or 3 in this time.
    Lap {
        lap: usize,
        seconds: f32,
    },
    /// While competing, it completed the last lap.
    Finished,
}

/// What a ship struck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Noise {
    WallHit,
    /// It came down on the deck.
    FloorHit,
    /// It grazed a glancing wall.
    Scrape,
    /// Another ship.
    Crunch,
}
