//! One sound being played.

use crate::mix::Tone;
use crate::{Effect, Stereo};

/// Below this a voice cannot be heard in 16 bits, and rests.
const INAUDIBLE: f32 = 1e-4;
/// The share of the way to a new gain that is covered in one output frame: about 23 ms in all.
const SMOOTHING: f32 = 0.001;
const FASTEST_RATE: f32 = 4.0;
/// Positions are fixed-point numbers with this many bits of fraction.
const FRACTION_BITS: u32 = 24;
const ONE_SAMPLE: f32 = (1u32 << FRACTION_BITS) as f32;

pub(crate) struct Voice {
    pub effect: Effect,
    pub tone: Tone,
    gains: Stereo,
    position: u64,
}

impl Voice {
    /// At its own gain from the first sample, so that a distant sound has no loud start.
    pub fn once(effect: Effect, tone: Tone) -> Voice {
        Voice { effect, tone, gains: tone.gains, position: 0 }
    }

    /// Silent, and `start` samples in.
    pub fn looping(effect: Effect, start: usize) -> Voice {
        Voice {
            effect,
            tone: Tone::default(),
            gains: [0.0; 2],
            position: (start as u64) << FRACTION_BITS,
        }
    }

    /// Takes a new tone. One that is silent keeps the old pitch while it fades.
    pub fn retune(&mut self, tone: Tone) {
        if tone.loudness() > 0.0 && tone.gains.iter().all(|gain| gain.is_finite()) {
            self.tone = tone;
        } else {
            self.tone.gains = [0.0; 2];
        }
    }

    /// Adds to `out`, going round and round. `samples` ends with a copy of its first.
    pub fn repeat(&mut self, samples: &[f32], mut out: &mut [Stereo]) {
        if samples.len() < 2
            || self.tone.loudness().max(self.gains[0]).max(self.gains[1]) < INAUDIBLE
        {
            return;
        }
        while !out.is_empty() {
            self.position %= end(samples);
            let written = self.play(samples, out);
            out = &mut out[written..];
        }
    }

    /// Adds to `out` until either ends, and gives the number of frames added.
    pub fn play(&mut self, samples: &[f32], out: &mut [Stereo]) -> usize {
        let stride = ((self.tone.rate.min(FASTEST_RATE) * ONE_SAMPLE) as u64).max(1);
        let frames = (end(samples).saturating_sub(self.position).div_ceil(stride))
            .min(out.len() as u64) as usize;
        let slopes = [0, 1].map(|ear| (self.tone.gains[ear] - self.gains[ear]) * SMOOTHING);
        let mut position = self.position;
        let mut gains = self.gains;
        for frame in &mut out[..frames] {
            let index = (position >> FRACTION_BITS) as usize;
            let fraction = (position as u32 & ((1 << FRACTION_BITS) - 1)) as f32 / ONE_SAMPLE;
            let sample = samples[index] + (samples[index + 1] - samples[index]) * fraction;
            gains = [gains[0] + slopes[0], gains[1] + slopes[1]];
            *frame = [frame[0] + sample * gains[0], frame[1] + sample * gains[1]];
            position += stride;
        }
        self.position = position;
        self.gains = gains.map(|gain| if gain < INAUDIBLE * INAUDIBLE { 0.0 } else { gain });
        frames
    }
}

fn end(samples: &[f32]) -> u64 {
    (samples.len().saturating_sub(1) as u64) << FRACTION_BITS
}
