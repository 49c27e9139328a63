//! Encodes CD audio as QOA, the music format of a data folder.

use std::array::from_fn;

/// Stereo samples in a full frame.
pub const FRAME_SAMPLES: usize = 5120;
const SLICE_SAMPLES: usize = 20;
const SAMPLE_RATE_HZ: u64 = 44_100;
const SCALES: [i32; 16] =
    [1, 7, 21, 45, 84, 138, 211, 304, 421, 562, 731, 928, 1157, 1419, 1715, 2048];
/// Scales tried for a slice, side by side so that they share vector instructions.
const LANES: usize = 4;
/// The sum of squared weights past which a predictor is on its way to diverging.
const CALM_WEIGHTS: f32 = 6e8;

/// A whole QOA file of 44,100 Hz stereo.
pub fn write(samples: &[[i16; 2]]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::start(samples.len() as u32, &mut file);
    samples.chunks(FRAME_SAMPLES).for_each(|frame| encoder.frame(frame, &mut file));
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
            predictor.weights = predictor.weights.map(clamp_to_16_bits);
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

type Lanes = [i32; LANES];

impl Predictor {
    /// Tries the scales around the likeliest and keeps the one with the least error.
    fn encode_slice(&mut self, samples: &[i32; SLICE_SAMPLES]) -> u64 {
        let first_scale = self.likeliest_scale(samples).saturating_sub(1).min(SCALES.len() - LANES);
        let scale: Lanes = from_fn(|lane| SCALES[first_scale + lane]);
        let sizes = [3, 10, 18, 28].map(|quarters| scale.map(|scale| (scale * quarters + 2) / 4));
        let bounds: [Lanes; 3] =
            from_fn(|i| from_fn(|lane| (sizes[i][lane] + sizes[i + 1][lane]) / 2));

        let mut history = self.history.map(|value| [value; LANES]);
        let mut weights = self.weights.map(|value| [value; LANES]);
        let mut codes = [[0; LANES]; SLICE_SAMPLES];
        let mut error = [0f32; LANES];
        for (&sample, code) in samples.iter().zip(&mut codes) {
            let mut decoded = [0; LANES];
            for lane in 0..LANES {
                let predicted = predict(history.map(|tap| tap[lane]), weights.map(|tap| tap[lane]));
                let wanted = sample.wrapping_sub(predicted);
                let sign = wanted >> 31;
                let mut size = sizes[0][lane];
                code[lane] = sign & 1;
                for step in 0..3 {
                    let beyond = -i32::from(with_sign(wanted, sign) > bounds[step][lane]);
                    size = size.wrapping_add(
                        beyond & sizes[step + 1][lane].wrapping_sub(sizes[step][lane]),
                    );
                    code[lane] = code[lane].wrapping_add(beyond & 2);
                }
                let residual = with_sign(size, sign);
                decoded[lane] = clamp_to_16_bits(predicted.wrapping_add(residual));
                let miss = sample.wrapping_sub(decoded[lane]) as f32;
                error[lane] += miss * miss;
                for tap in 0..4 {
                    let change = with_sign(residual >> 4, history[tap][lane] >> 31);
                    weights[tap][lane] = weights[tap][lane].wrapping_add(change);
                }
            }
            history = [history[1], history[2], history[3], decoded];
        }

        let cost: [f32; LANES] = from_fn(|lane| {
            let energy: f32 = weights.iter().map(|tap| (tap[lane] as f32).powi(2)).sum();
            error[lane] + ((energy - CALM_WEIGHTS).max(0.0) / 65_536.0).powi(2)
        });
        let best =
            (1..LANES).fold(0, |best, lane| if cost[lane] < cost[best] { lane } else { best });
        *self =
            Self { history: history.map(|tap| tap[best]), weights: weights.map(|tap| tap[best]) };
        codes.iter().fold((first_scale + best) as u64, |slice, code| slice << 3 | code[best] as u64)
    }

    /// The smallest scale that spans what the present weights fail to predict.
    fn likeliest_scale(&self, samples: &[i32; SLICE_SAMPLES]) -> usize {
        let mut history = self.history;
        let mut worst = 0;
        for &sample in samples {
            worst = sample.wrapping_sub(predict(history, self.weights)).abs().max(worst);
            history = [history[1], history[2], history[3], sample];
        }
        SCALES.partition_point(|scale| scale * 8 < worst)
    }
}

#[inline(always)]
fn predict(history: [i32; 4], weights: [i32; 4]) -> i32 {
    let product = |tap: usize| history[tap].wrapping_mul(weights[tap]);
    product(0).wrapping_add(product(1)).wrapping_add(product(2)).wrapping_add(product(3)) >> 13
}

/// Negates `value` if `sign` is -1, and leaves it if that is 0.
#[inline(always)]
fn with_sign(value: i32, sign: i32) -> i32 {
    (value ^ sign).wrapping_sub(sign)
}

#[inline(always)]
fn clamp_to_16_bits(value: i32) -> i32 {
    value.clamp(i16::MIN.into(), i16::MAX.into())
}
