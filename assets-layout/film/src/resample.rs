//! Brings the film's sound to the mixer's rate.

use std::io;

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, PolynomialDegree, Resampler as _};

use crate::Sound;

pub(crate) const OUTPUT_RATE_HZ: u32 = 44_100;
const CHANNELS: usize = 2;
/// Divides the length of an XA sector and of an MPEG frame, so that none leaves a remainder.
const CHUNK_SAMPLES: usize = 96;

/// Carries on from one piece of sound to the next.
#[derive(Default)]
pub(crate) struct Resampler {
    /// With the rate that it was made for.
    converter: Option<(u32, Async<f32>)>,
    /// What is left over after the last whole chunk.
    pending: Vec<[f32; CHANNELS]>,
}

impl Resampler {
    pub fn convert(&mut self, sound: Sound) -> io::Result<Sound> {
        if sound.rate_hz == OUTPUT_RATE_HZ {
            return Ok(sound);
        }
        let converter = match &mut self.converter {
            Some((rate_hz, converter)) if *rate_hz == sound.rate_hz => converter,
            other => &mut other.insert((sound.rate_hz, converter_from(sound.rate_hz)?)).1,
        };
        self.pending.extend(sound.samples.iter().map(|sides| sides.map(f32::from)));
        let whole = self.pending.len() - self.pending.len() % CHUNK_SAMPLES;
        let mut samples = Vec::new();
        for chunk in self.pending[..whole].chunks(CHUNK_SAMPLES) {
            let input = InterleavedSlice::new(chunk.as_flattened(), CHANNELS, CHUNK_SAMPLES)
                .map_err(io::Error::other)?;
            let output = converter.process(&input, None).map_err(io::Error::other)?.take_data();
            samples.extend(output.as_chunks().0.iter().map(|sides| sides.map(|side| side as i16)));
        }
        self.pending.drain(..whole);
        Ok(Sound { rate_hz: OUTPUT_RATE_HZ, samples })
    }
}

fn converter_from(rate_hz: u32) -> io::Result<Async<f32>> {
    let ratio = f64::from(OUTPUT_RATE_HZ) / f64::from(rate_hz);
    Async::new_poly(
        ratio,
        1.0,
        PolynomialDegree::Linear,
        CHUNK_SAMPLES,
        CHANNELS,
        FixedAsync::Input,
    )
    .map_err(io::Error::other)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECTOR_SAMPLES: i16 = 2016;

    /// Rises by 7 a sample on the left, and falls by as much on the right.
    fn slope(rate_hz: u32, from: i16) -> Sound {
        Sound { rate_hz, samples: (from..from + SECTOR_SAMPLES).map(|n| [7 * n, -7 * n]).collect() }
    }

    #[test]
    fn sound_keeps_its_length_and_slope_across_sectors() {
        let mut resampler = Resampler::default();
        let sectors = [1, 1 + SECTOR_SAMPLES].map(|from| slope(37_800, from));
        let samples = sectors.map(|sound| resampler.convert(sound).unwrap().samples).concat();
        // The library keeps three samples back until it has what follows them.
        assert_eq!(samples.len(), 2 * 2352 - 3);
        for (n, [left, right]) in (1..).zip(samples) {
            assert!((left - 6 * n).abs() <= 1 && (right + 6 * n).abs() <= 1, "sample {n}");
        }
    }

    #[test]
    fn the_rate_may_change_within_a_film() {
        let mut resampler = Resampler::default();
        for (rate_hz, length) in [(37_800, 2352), (18_900, 4704), (OUTPUT_RATE_HZ, 2016)] {
            resampler.convert(slope(rate_hz, 0)).unwrap();
            assert_eq!(resampler.convert(slope(rate_hz, 0)).unwrap().samples.len(), length);
        }
    }
}
