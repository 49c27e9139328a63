//! TIM: one image, with 16 or 256 indexed colours or direct 15-bit colour.

use super::fields::take;
use crate::{Fault, Image};
use std::collections::BTreeMap;

/// The most pixels that an image may have either way.
pub const MAX_SIDE: u32 = 2048;

const MAGIC: u32 = 0x10;
const INDEXED_4: u8 = 8;
const INDEXED_8: u8 = 9;
const DIRECT: u8 = 2;
const BLOCK_HEADER: usize = 12;
const OPAQUE_BLACK: u16 = 0x8000;

/// Whether black that is marked opaque is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Black {
    Opaque,
    /// For shadows and the reticle.
    Transparent,
}

/// Decodes an image.
pub fn read(mut bytes: &[u8], black: Black) -> Result<Image, Fault> {
    let kind = take(&mut bytes, 8)?[4] & 0x0f;
    let pixels_per_word = match kind {
        INDEXED_4 => 4,
        INDEXED_8 => 2,
        DIRECT => 1,
        _ => return Err(Fault(format!("its kind of image, {kind}, is unknown"))),
    };
    let mut palette = [[0; 4]; 256];
    if kind != DIRECT {
        let (columns, rows) = block_size(&mut bytes)?;
        let colours = take(&mut bytes, columns as usize * rows.max(1) as usize * 2)?;
        for (entry, word) in palette.iter_mut().zip(words(colours).take(columns as usize)) {
            *entry = colour(word, black);
        }
    }
    let (columns, height) = block_size(&mut bytes)?;
    let width = columns * pixels_per_word;
    if width.max(height) > MAX_SIDE {
        return Err(Fault(format!(
            "an image of {width} x {height} is past the limit of {MAX_SIDE} a side"
        )));
    }
    let data = take(&mut bytes, (columns * height * 2) as usize)?;
    let indexed = |index: u8| palette[usize::from(index)];
    let pixels = match kind {
        INDEXED_4 => data.iter().flat_map(|byte| [byte & 0x0f, byte >> 4]).map(indexed).collect(),
        INDEXED_8 => data.iter().copied().map(indexed).collect(),
        _ => words(data).map(|word| colour(word, black)).collect(),
    };
    Ok(Image { width, height, pixels })
}

/// Encodes an image in the smallest kind that holds it, keeping the top five bits of each channel.
pub fn write(image: &Image) -> Vec<u8> {
    let pixels: Vec<u16> = image.pixels.iter().map(|&pixel| word(pixel)).collect();
    let mut indices: BTreeMap<u16, u16> = pixels.iter().map(|&word| (word, 0)).collect();
    let (kind, pixels_per_word) = match indices.len() {
        ..=16 if image.width.is_multiple_of(4) => (INDEXED_4, 4),
        ..=256 if image.width.is_multiple_of(2) => (INDEXED_8, 2),
        _ => (DIRECT, 1),
    };
    let mut bytes = [MAGIC, kind.into()].map(u32::to_le_bytes).concat();
    if kind == DIRECT {
        write_block(&mut bytes, image.width, image.height, &pixels);
        return bytes;
    }
    let bits = 16 / pixels_per_word;
    let mut palette = vec![0; 1 << bits];
    for (position, (&word, index)) in (0..).zip(&mut indices) {
        *index = position;
        palette[usize::from(position)] = word;
    }
    let pack =
        |group: &[u16]| group.iter().rev().fold(0, |packed, word| packed << bits | indices[word]);
    let packed: Vec<u16> = pixels.chunks(pixels_per_word as usize).map(pack).collect();
    write_block(&mut bytes, 1 << bits, 1, &palette);
    write_block(&mut bytes, image.width / pixels_per_word, image.height, &packed);
    bytes
}

fn block_size(bytes: &mut &[u8]) -> Result<(u32, u32), Fault> {
    let header = take(bytes, BLOCK_HEADER)?;
    let field = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]).into();
    Ok((field(8), field(10)))
}

fn write_block(bytes: &mut Vec<u8>, columns: u32, rows: u32, data: &[u16]) {
    bytes.extend(((BLOCK_HEADER + data.len() * 2) as u32).to_le_bytes());
    bytes.extend(
        [0, 0, columns as u16, rows as u16].iter().chain(data).flat_map(|word| word.to_le_bytes()),
    );
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u16> {
    bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair))
}

fn colour(word: u16, black: Black) -> [u8; 4] {
    if word == 0 || (word == OPAQUE_BLACK && black == Black::Transparent) {
        return [0; 4];
    }
    let channel = |shift: u16| (word >> shift << 3) as u8;
    [channel(0), channel(5), channel(10), 255]
}

fn word([red, green, blue, alpha]: [u8; 4]) -> u16 {
    match u16::from(red >> 3) | u16::from(green >> 3) << 5 | u16::from(blue >> 3) << 10 {
        _ if alpha < 128 => 0,
        0 => OPAQUE_BLACK,
        word => word,
    }
}
