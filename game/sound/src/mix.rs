//! One frame's orders to the mixer.

use crate::{Effect, Music, Stereo};
use arrayvec::ArrayVec;
use wipeout_race::SHIPS;

/// Everything that should be heard from now on. It holds nothing on the heap.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mix {
    /// A change of music, if there was one in this frame.
    pub music: Option<Music>,
    pub(crate) effects_volume: f32,
    pub(crate) music_volume: f32,
    pub(crate) in_tunnel: bool,
    /// By [`Loop::slot`].
    pub(crate) loops: [Tone; Loop::SLOTS],
    pub(crate) started: ArrayVec<(Effect, Tone), 16>,
}

/// How a voice sounds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tone {
    pub gains: Stereo,
    /// Samples for each output frame.
    pub rate: f32,
}

/// The sounds that repeat for as long as they are asked for.
#[derive(Clone, Copy)]
pub(crate) enum Loop {
    Intake,
    Thrust,
    Turbulence,
    Shield,
    Tractor,
    Siren,
    /// All the stands together.
    Crowd,
    Engine {
        pilot: usize,
    },
}

impl Tone {
    /// `pan` runs from -1 on the left to +1 on the right.
    pub fn new(gain: f32, pan: f32, rate: f32) -> Tone {
        Tone { gains: [1.0 - pan, 1.0 + pan].map(|share| gain * share.clamp(0.0, 1.0)), rate }
    }

    /// The gain of the louder ear.
    pub fn loudness(&self) -> f32 {
        self.gains[0].max(self.gains[1])
    }
}

impl Loop {
    const SINGLES: [Effect; 7] = [
        Effect::Intake,
        Effect::Thrust,
        Effect::Turbulence,
        Effect::Shield,
        Effect::Tractor,
        Effect::Siren,
        Effect::Crowd,
    ];
    /// Each loop has a voice of its own, numbered by [`Loop::slot`].
    pub const SLOTS: usize = Self::SINGLES.len() + SHIPS;

    pub fn slot(self) -> usize {
        match self {
            Loop::Intake => 0,
            Loop::Thrust => 1,
            Loop::Turbulence => 2,
            Loop::Shield => 3,
            Loop::Tractor => 4,
            Loop::Siren => 5,
            Loop::Crowd => 6,
            Loop::Engine { pilot } => Self::SINGLES.len() + pilot,
        }
    }

    /// The sound that the loop in this slot plays.
    pub fn effect_in(slot: usize) -> Effect {
        Self::SINGLES.get(slot).copied().unwrap_or(Effect::DistantEngine)
    }
}
