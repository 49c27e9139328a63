//! A font with all of ASCII, since the game's own have only capitals, digits, colon and full stop.

use assets_layout::Image;
use font8x8::legacy::BASIC_LEGACY;
use vr_commands::Rect;

pub const HEIGHT: i32 = 8;
pub const SPACE_WIDTH: i32 = 4;
/// Cells have clear texels around them, so that filtering never mixes glyphs.
const CELL: u32 = 10;
const COLUMNS: u32 = 16;
/// As bright as the game's fonts.
const INK: [u8; 4] = [248, 248, 248, 255];

pub fn image() -> Image {
    Image::from_fn(COLUMNS * CELL, BASIC_LEGACY.len() as u32 / COLUMNS * CELL, |x, y| {
        let rows = BASIC_LEGACY[(y / CELL * COLUMNS + x / CELL) as usize];
        let row = rows.get((y % CELL) as usize).map_or(0, |&row| u32::from(row));
        if row >> (x % CELL) & 1 == 1 { INK } else { [0; 4] }
    })
}

/// The texels of a visible character, trimmed to its ink and one clear column.
pub fn cell(character: u8) -> Option<Rect> {
    let columns =
        BASIC_LEGACY[usize::from(character)].into_iter().fold(0, |columns, row| columns | row);
    let first = columns.trailing_zeros();
    let width = (u8::BITS - columns.leading_zeros()).checked_sub(first)? + 1;
    let column = u32::from(character) % COLUMNS;
    let row = u32::from(character) / COLUMNS;
    Some(Rect::new((column * CELL + first) as i32, (row * CELL) as i32, width as i32, HEIGHT))
}
