//! Folds any number of channels into two.

use std::f32::consts::FRAC_1_SQRT_2;

use symphonia::core::audio::{Channels, Position};

use crate::Stereo;

const LEFT: Position = Position::REAR_LEFT
    .union(Position::SIDE_LEFT)
    .union(Position::FRONT_LEFT_CENTER)
    .union(Position::TOP_FRONT_LEFT)
    .union(Position::TOP_REAR_LEFT);
const RIGHT: Position = Position::REAR_RIGHT
    .union(Position::SIDE_RIGHT)
    .union(Position::FRONT_RIGHT_CENTER)
    .union(Position::TOP_FRONT_RIGHT)
    .union(Position::TOP_REAR_RIGHT);

/// Each channel's share in the left and the right.
pub(crate) struct Downmix {
    channels: Channels,
    shares: Vec<Stereo>,
}

impl Default for Downmix {
    fn default() -> Self {
        Self { channels: Channels::Discrete(0), shares: Vec::new() }
    }
}

impl Downmix {
    /// Adds a frame to `frames` for each whole frame of `interleaved`.
    pub fn apply(&mut self, channels: &Channels, interleaved: &[f32], frames: &mut Vec<Stereo>) {
        if self.channels != *channels {
            *self = Self { channels: channels.clone(), shares: shares(channels) };
        }
        for samples in interleaved.chunks_exact(self.shares.len().max(1)) {
            let side = |side: usize| -> f32 {
                samples.iter().zip(&self.shares).map(|(sample, share)| sample * share[side]).sum()
            };
            frames.push([side(0), side(1)].map(within_full_scale));
        }
    }
}

/// A file of floating-point samples can hold anything.
fn within_full_scale(sample: f32) -> f32 {
    if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) }
}

fn shares(channels: &Channels) -> Vec<Stereo> {
    let count = channels.count();
    let positions = match channels {
        Channels::Positioned(positions) => Some(*positions),
        _ => usual_positions(count),
    };
    let shares: Vec<_> = match positions {
        _ if count == 1 => vec![[1.0, 1.0]],
        Some(positions) if count > 2 => positions.iter().map(share).collect(),
        _ => [[1.0, 0.0], [0.0, 1.0]].into_iter().cycle().take(count).collect(),
    };
    // Every channel at full scale must not clip.
    let total = |side: usize| shares.iter().map(|share| share[side]).sum::<f32>();
    let loudest = total(0).max(total(1)).max(1.0);
    shares.iter().map(|share| share.map(|side| side / loudest)).collect()
}

/// What QOA and FLAC take a number of channels to be.
fn usual_positions(count: usize) -> Option<Position> {
    let front = Position::FRONT_LEFT | Position::FRONT_RIGHT;
    let rear = Position::REAR_LEFT | Position::REAR_RIGHT;
    let sides = Position::SIDE_LEFT | Position::SIDE_RIGHT;
    let three = front | Position::FRONT_CENTER;
    match count {
        3 => Some(three),
        4 => Some(front | rear),
        5 => Some(three | rear),
        6 => Some(three | Position::LFE1 | rear),
        7 => Some(three | Position::LFE1 | Position::REAR_CENTER | sides),
        8 => Some(three | Position::LFE1 | rear | sides),
        _ => None,
    }
}

fn share(position: Position) -> Stereo {
    match position {
        Position::FRONT_LEFT => [1.0, 0.0],
        Position::FRONT_RIGHT => [0.0, 1.0],
        Position::LFE1 | Position::LFE2 => [0.0, 0.0],
        _ if LEFT.contains(position) => [FRAC_1_SQRT_2, 0.0],
        _ if RIGHT.contains(position) => [0.0, FRAC_1_SQRT_2],
        _ => [FRAC_1_SQRT_2; 2],
    }
}
