//! VB: mono sounds one after another, as ADPCM blocks of 28 samples.

/// Samples in a block; a sound is a whole number of blocks.
pub const BLOCK_SAMPLES: usize = 28;

const BLOCK_SIZE: usize = 16;
const FIRST_BLOCK: u8 = 0x04;
const LAST_BLOCK: u8 = 0x01;
const LARGEST_SHIFT: u8 = 12;
/// The weights, in 64ths, of the last two values.
const FILTERS: [[i64; 2]; 5] = [[0, 0], [60, 0], [115, -52], [98, -55], [122, -60]];

/// Decodes every sound.
pub fn read(bytes: &[u8]) -> Vec<Vec<i16>> {
    let mut sounds = Vec::new();
    let mut sound: Option<Vec<i16>> = None;
    let mut decoder = Decoder::default();
    for block in bytes.chunks_exact(BLOCK_SIZE) {
        let shift = block[0] & 0x0f;
        let filter = usize::from(block[0] >> 4).min(FILTERS.len() - 1);
        if block[1] & FIRST_BLOCK != 0 {
            sound = Some(Vec::new());
        }
        for code in block[2..].iter().flat_map(|&byte| [(byte << 4) as i8 >> 4, byte as i8 >> 4]) {
            let value = decoder.step(code.into(), shift, filter);
            if let Some(sound) = &mut sound {
                sound.push(value.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
            }
        }
        if block[1] & LAST_BLOCK != 0 {
            sounds.extend(sound.take());
        }
    }
    sounds
}

/// Encodes sounds, padding each with silence to whole blocks. The format is lossy.
pub fn write(sounds: &[Vec<i16>]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for sound in sounds {
        // A block of zeros brings the decoder to rest between sounds.
        bytes.extend([0; BLOCK_SIZE]);
        let mut decoder = Decoder::default();
        let blocks = sound.len().div_ceil(BLOCK_SAMPLES).max(1);
        for index in 0..blocks {
            let samples = std::array::from_fn(|at| {
                sound.get(index * BLOCK_SAMPLES + at).copied().unwrap_or(0)
            });
            let mut best = decoder.encode(&samples, 0, 0);
            for filter in 0..FILTERS.len() {
                for shift in 0..=LARGEST_SHIFT {
                    let trial = decoder.encode(&samples, shift, filter);
                    if trial.error < best.error {
                        best = trial;
                    }
                }
            }
            if index == 0 {
                best.block[1] |= FIRST_BLOCK;
            }
            if index + 1 == blocks {
                best.block[1] |= LAST_BLOCK;
            }
            bytes.extend(best.block);
            decoder = best.after;
        }
    }
    bytes
}

/// The last two values, before clamping.
#[derive(Clone, Copy, Default)]
struct Decoder([i64; 2]);

/// One way to encode a block.
struct Trial {
    block: [u8; BLOCK_SIZE],
    error: i64,
    after: Decoder,
}

impl Decoder {
    fn predict(&self, filter: usize) -> i64 {
        (FILTERS[filter][0] * self.0[0] + FILTERS[filter][1] * self.0[1]) >> 6
    }

    fn step(&mut self, code: i64, shift: u8, filter: usize) -> i64 {
        let value = (code << 12 >> shift) + self.predict(filter);
        self.0 = [value, self.0[0]];
        value
    }

    fn encode(mut self, samples: &[i16; BLOCK_SAMPLES], shift: u8, filter: usize) -> Trial {
        let mut block = [0; BLOCK_SIZE];
        block[0] = (filter as u8) << 4 | shift;
        let mut error = 0;
        for (index, &sample) in samples.iter().enumerate() {
            let residual = i64::from(sample) - self.predict(filter);
            let code = (((residual << shift) + (1 << 11)) >> 12).clamp(-8, 7);
            error += (i64::from(sample) - self.step(code, shift, filter)).pow(2);
            block[2 + index / 2] |= (code as u8 & 0x0f) << (index % 2 * 4);
        }
        Trial { block, error, after: self }
    }
}
