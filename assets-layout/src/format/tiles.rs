//! TTF: track tiles, each assembled from sixteen pieces of an archive.

use super::fields::{Field, append};
use crate::Image;
use std::array::from_fn;

/// The side of a tile in texels.
pub const TILE_SIDE: u32 = 128;
/// Faces number their tiles in one byte.
pub const MAX_TILES: usize = 256;

const PIECE_SIDE: u32 = 32;
const PIECES_ACROSS: u32 = TILE_SIDE / PIECE_SIDE;
const RECORD_SIZE: usize = 42;

/// The pieces of one tile, left to right and then top to bottom.
pub type Recipe = [u16; 16];

/// Decodes the table. Piece numbers are not checked.
pub fn read(bytes: &[u8]) -> Vec<Recipe> {
    bytes.chunks_exact(RECORD_SIZE).take(MAX_TILES).map(|record| Field::get(record, 0)).collect()
}

/// Puts a tile together; a piece that does not exist is transparent.
pub fn assemble(recipe: &Recipe, pieces: &[Image]) -> Image {
    Image::from_fn(TILE_SIDE, TILE_SIDE, |x, y| {
        let piece = recipe[(y / PIECE_SIDE * PIECES_ACROSS + x / PIECE_SIDE) as usize];
        pieces
            .get(usize::from(piece))
            .map_or([0; 4], |piece| piece.pixel(x % PIECE_SIDE, y % PIECE_SIDE))
    })
}

/// Cuts tiles up, and returns the table and the distinct pieces.
pub fn write(tiles: &[Image]) -> (Vec<u8>, Vec<Image>) {
    let mut table = Vec::new();
    let mut pieces = Vec::new();
    for tile in tiles {
        let recipe: Recipe = from_fn(|index| {
            let left = index as u32 % PIECES_ACROSS * PIECE_SIDE;
            let top = index as u32 / PIECES_ACROSS * PIECE_SIDE;
            let piece =
                Image::from_fn(PIECE_SIDE, PIECE_SIDE, |x, y| tile.pixel(left + x, top + y));
            if let Some(known) = pieces.iter().position(|known| *known == piece) {
                return known as u16;
            }
            pieces.push(piece);
            (pieces.len() - 1) as u16
        });
        recipe.put(append(&mut table, RECORD_SIZE), 0);
    }
    (table, pieces)
}
