//! What happened in a tick, for sound, haptics and the game's rules.

use crate::Weapon;
use glam::Vec3;

/// Something that happened in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// The countdown reached this call.
    Countdown(Call),
    /// The player's ship was struck, for haptics: 0 is the lightest touch, 1 a weapon or a head-on crash.
    Jolt { force: f32 },
    /// Something audible happened at a place.
    Noise { kind: Noise, position: Vec3 },
    /// The player took a weapon from a pad.
    PickedUp,
    /// The player's ship came on to a boost pad.
    Boosted,
    /// The player fired.
    Fired(Weapon),
    /// The player tried to fire while shielded.
    FireRefused,
    /// One of the player's mines was released.
    MineDropped,
    /// An opponent is about to use this weapon on the player.
    Warning(Weapon),
    /// The player completed lap 1, 2 or 3 in this time.
    Lap { lap: usize, seconds: f32 },
    /// The player finished the race; places are now final.
    Finished,
}

/// The causes of placed sounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Noise {
    /// The player's ship hit a wall.
    WallHit,
    /// The player's ship came down on the deck.
    FloorHit,
    /// The player's ship grazed a glancing wall.
    Scrape,
    /// Two ships collided.
    Crunch,
    ShipExplosion,
    TrackExplosion,
}

/// The calls of the countdown, in order. Red lights on `Two`, amber on `One` and green on `Go`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Call {
    Three,
    Two,
    One,
    Go,
}
