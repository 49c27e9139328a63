//! One frame of the film, in bitstream version 1 or 2.

use std::array::from_fn;
use std::f32::consts::{FRAC_1_SQRT_2, PI};
use std::sync::LazyLock;

use super::bits::{Bits, Code};

pub(super) const MAX_SIDE_PIXELS: usize = 1024;

#[rustfmt::skip]
const ZIGZAG: [u8; 64] = [
    0, 1, 8, 16, 9, 2, 3, 10, 17, 24, 32, 25, 18, 11, 4, 5, 12, 19, 26, 33, 40, 48, 41, 34, 27, 20, 13, 6, 7, 14, 21, 28,
    35, 42, 49, 56, 57, 50, 43, 36, 29, 22, 15, 23, 30, 37, 44, 51, 58, 59, 52, 45, 38, 31, 39, 46, 53, 60, 61, 54, 47, 55, 62, 63,
];

#[rustfmt::skip]
const INTRA_MATRIX: [u8; 64] = [
     8, 16, 19, 22, 26, 27, 29, 34,
    16, 16, 22, 24, 27, 29, 34, 37,
    19, 22, 26, 27, 29, 34, 34, 38,
    22, 22, 26, 27, 29, 34, 37, 40,
    22, 26, 27, 29, 32, 35, 40, 48,
    26, 27, 29, 32, 35, 40, 48, 58,
    26, 27, 29, 34, 38, 46, 56, 69,
    27, 29, 35, 38, 46, 56, 69, 83,
];

type Block = [[f32; 8]; 8];

/// The inverse DCT's cosine for each frequency.
static BASIS: LazyLock<Block> = LazyLock::new(|| {
    from_fn(|frequency| {
        let height = if frequency == 0 { FRAC_1_SQRT_2 / 2.0 } else { 0.5 };
        from_fn(|x| height * ((2 * x + 1) as f32 * frequency as f32 * PI / 16.0).cos())
    })
});

/// A frame of the film.
pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// Display values, top row first.
    pub rgba: Vec<u8>,
}

pub(super) fn decode(frame: &[u8], width: usize, height: usize) -> Option<Picture> {
    let (&[.., scale_low, scale_high, 1 | 2, 0], body) = frame.split_first_chunk::<8>()? else {
        return None;
    };
    if ![width, height].iter().all(|side| (1..=MAX_SIDE_PIXELS).contains(side)) {
        return None;
    }
    let scale = u16::from_le_bytes([scale_low, scale_high]);
    let mut bits = Bits::new(body);
    let mut rgba = vec![0; width * height * 4];
    let pixels = rgba.as_chunks_mut::<4>().0;
    for left in (0..width).step_by(16) {
        for top in (0..height).step_by(16) {
            let mut block = || decode_block(&mut bits, scale);
            let red = block()?;
            let blue = block()?;
            let luma = [[block()?, block()?], [block()?, block()?]];
            for y in 0..(height - top).min(16) {
                for x in 0..(width - left).min(16) {
                    let luma = luma[y / 8][x / 8][y % 8][x % 8];
                    pixels[(top + y) * width + left + x] =
                        colour(luma, blue[y / 2][x / 2], red[y / 2][x / 2]);
                }
            }
        }
    }
    Some(Picture { width: width as u32, height: height as u32, rgba })
}

fn decode_block(bits: &mut Bits, scale: u16) -> Option<Block> {
    // The transform is separable: each value adds its cosine to a row, then the rows are mixed.
    let basis = &*BASIS;
    let mut rows = [[0.0; 8]; 8];
    add_scaled(&mut rows[0], &basis[0], 2.0 * bits.signed(10) as f32);
    let mut index = 0;
    while let Code::Value { run, level } = bits.code()? {
        index += run + 1;
        let place = usize::from(*ZIGZAG.get(index)?);
        let value = i64::from(level) * i64::from(scale) * i64::from(INTRA_MATRIX[place]) / 8;
        add_scaled(&mut rows[place / 8], &basis[place % 8], value as f32);
    }
    let mut block = [[0.0; 8]; 8];
    for (row, wave) in rows.iter().zip(basis) {
        for (line, &height) in block.iter_mut().zip(wave) {
            add_scaled(line, row, height);
        }
    }
    Some(block)
}

fn add_scaled(line: &mut [f32; 8], wave: &[f32; 8], height: f32) {
    for (sum, wave) in line.iter_mut().zip(wave) {
        *sum += wave * height;
    }
}

/// Full-range YCbCr, each centred on zero.
pub(super) fn colour(luma: f32, blue: f32, red: f32) -> [u8; 4] {
    let [luma, blue, red] = [luma, blue, red].map(|value| value.clamp(-128.0, 127.0));
    let byte = |offset: f32| (luma + offset + 128.5) as u8;
    [byte(1.402 * red), byte(-0.344_136 * blue - 0.714_136 * red), byte(1.772 * blue), 255]
}
