//! Encodes CD audio as QOA, the music format of a data folder.

use std::array::from_fn;

use wide::{f32x4, i32x4};

/// Stereo samples in a full frame.
pub const FRAME_SAMPLES: usize = 5120;
const SLICE_SAMPLES: usize = 20;
const SAMPLE_RATE_HZ: u64 = 44_100;
const SCALES: [i32; 16] =
    [1, 7, 21, 45, 84, 138, 211, 304, 421, 562, 731, 928, 1157, 1419, 1715, 2048];
/// Scales tried for a slice, side by side so that they share vector instructions.
const LANES: usize = 4;
/// The sum of squared weights past which a predictor is on its way to diverging.
const STABLE_WEIGHT_ENERGY: f32 = 6e8;

/// A whole QOA file of 44,100 Hz stereo.
pub fn write(samples: &[[i16; 2]]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::start(samples.len() as u32, &mut file);
    for frame in samples.chunks(FRAME_SAMPLES) {
        encoder.frame(frame, &mut file);
    }
    file
}

/// Encodes a file a frame at a time.
pub struct Encoder([Predictor; 2]);

impl Encoder {
    /// Writes the file's header.
    pub fn start(samples: u32, out: &mut Vec<u8>) -> Self {
        out.extend(b"qoaf");
        out.extend(samples.to_be_bytes());
        Self([Predictor { history: [0; 4], weights: [0, 0, -8192, 16384] }; 2])
    }

    /// Writes [`FRAME_SAMPLES`] samples, or fewer if they are the last.
    pub fn frame(&mut self, samples: &[[i16; 2]], out: &mut Vec<u8>) {
        let bytes = 8 + 2 * 16 + 2 * 8 * samples.len().div_ceil(SLICE_SAMPLES);
        let header = 2 << 56 | SAMPLE_RATE_HZ << 32 | (samples.len() as u64) << 16 | bytes as u64;
        out.extend(header.to_be_bytes());
        for predictor in &mut self.0 {
            // The decoder restarts from these 16-bit values, so the encoder must too.
            predictor.weights =
                predictor.weights.map(|weight| weight.clamp(i16::MIN.into(), i16::MAX.into()));
            for value in predictor.history.into_iter().chain(predictor.weights) {
                out.extend((value as i16).to_be_bytes());
            }
        }
        for slice in samples.chunks(SLICE_SAMPLES) {
            for (channel, predictor) in self.0.iter_mut().enumerate() {
                let padded: [i32; SLICE_SAMPLES] =
                    from_fn(|i| slice[i.min(slice.len() - 1)][channel].into());
                out.extend(predictor.encode_slice(&padded).to_be_bytes());
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Predictor {
    history: [i32; 4],
    weights: [i32; 4],
}

impl Predictor {
    /// Tries the scales around the likeliest and keeps the one with the least error.
    fn encode_slice(&mut self, samples: &[i32; SLICE_SAMPLES]) -> u64 {
        let first_scale = self.likeliest_scale(samples).saturating_sub(1).min(SCALES.len() - LANES);
        let scale = i32x4::from_array(from_fn(|lane| SCALES[first_scale + lane]));
        let sizes: [i32x4; 4] = [3, 10, 18, 28].map(|quarters| (scale * quarters + 2) >> 2);
        let bounds: [i32x4; 3] = from_fn(|step| (sizes[step] + sizes[step + 1]) >> 1);
        let with_sign = |value: i32x4, sign: i32x4| (value ^ sign) - sign;

        let mut history = self.history.map(i32x4::splat);
        let mut weights = self.weights.map(i32x4::splat);
        let mut codes = [i32x4::ZERO; SLICE_SAMPLES];
        let mut error = f32x4::ZERO;
        for (&sample, code) in samples.iter().zip(&mut codes) {
            let product = |tap: usize| history[tap] * weights[tap];
            let predicted: i32x4 = (product(0) + product(1) + product(2) + product(3)) >> 13;
            let wanted = sample - predicted;
            let sign: i32x4 = wanted >> 31;
            let mut size = sizes[0];
            *code = -sign;
            for step in 0..3 {
                let beyond = with_sign(wanted, sign).simd_gt(bounds[step]);
                size += beyond & (sizes[step + 1] - sizes[step]);
                *code -= beyond + beyond;
            }
            let residual = with_sign(size, sign);
            let decoded = (predicted + residual)
                .max(i32x4::splat(i16::MIN.into()))
                .min(i32x4::splat(i16::MAX.into()));
            let miss = (sample - decoded).round_float();
            error += miss * miss;
            for tap in 0..4 {
                weights[tap] += with_sign(residual >> 4, history[tap] >> 31);
            }
            history = [history[1], history[2], history[3], decoded];
        }

        let energy = weights
            .iter()
            .fold(f32x4::ZERO, |sum, tap| sum + tap.round_float() * tap.round_float());
        let penalty = (energy - STABLE_WEIGHT_ENERGY).max(f32x4::ZERO) / 65_536.0;
        let cost = (error + penalty * penalty).to_array();
        let best =
            (1..LANES).fold(0, |best, lane| if cost[lane] < cost[best] { lane } else { best });
        let of_best = |lanes: i32x4| lanes.to_array()[best];
        *self = Self { history: history.map(of_best), weights: weights.map(of_best) };
        codes
            .iter()
            .fold((first_scale + best) as u64, |slice, &code| slice << 3 | of_best(code) as u64)
    }

    /// The smallest scale that spans what the present weights fail to predict.
    fn likeliest_scale(&self, samples: &[i32; SLICE_SAMPLES]) -> usize {
        let mut signal = [0; 4 + SLICE_SAMPLES];
        signal[..4].copy_from_slice(&self.history);
        signal[4..].copy_from_slice(samples);
        let mut worst = i32x4::ZERO;
        for start in (0..SLICE_SAMPLES).step_by(LANES) {
            let at = |tap: usize| i32x4::from_array(from_fn(|lane| signal[start + tap + lane]));
            let predicted: i32x4 =
                (0..4).fold(i32x4::ZERO, |sum, tap| sum + at(tap) * self.weights[tap]) >> 13;
            worst = worst.max((at(4) - predicted).abs());
        }
        SCALES.partition_point(|scale| scale * 8 < worst.reduce_max())
    }
}
