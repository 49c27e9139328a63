//! Gives each texture a layer of its own, so that no filter can reach a neighbour.

use std::collections::VecDeque;

use glam::{U8Vec4, U16Vec4, UVec2, Vec2};
use vr_commands::{Bitmap, Rgba, TextureId};

use crate::Error;

/// GL 4.3 promises 2048 layers, and the first is for untextured surfaces.
pub const MOST_TEXTURES: usize = 2047;
/// Larger bitmaps are shrunk.
const LARGEST_SIDE: u32 = 512;
const UNTEXTURED: Rgba = [128, 128, 128, 255];

/// The texels of a texture array.
pub struct Layers {
    /// Powers of two.
    pub size: UVec2,
    /// For each mip level, the texels of one layer after another.
    pub levels: Vec<Vec<Rgba>>,
    pub textures: Vec<Layer>,
}

/// Where a texture lies in its array.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layer {
    pub index: u16,
    /// Below 1 if the bitmap was shrunk.
    pub scale: Vec2,
    /// The texture's size in its layer.
    pub extent: UVec2,
    pub has_holes: bool,
}

impl Layers {
    pub fn new(bitmaps: &[Bitmap]) -> Result<Self, Error> {
        if bitmaps.len() > MOST_TEXTURES {
            return Err(Error::TooManyTextures(bitmaps.len()));
        }
        let largest = bitmaps.iter().fold(UVec2::ONE, |size, bitmap| size.max(size_of(bitmap)));
        let size = largest.map(|side| side.min(LARGEST_SIDE).next_power_of_two());
        let area = size.element_product() as usize;
        let mut texels = Vec::with_capacity(area * (bitmaps.len() + 1));
        texels.resize(area, UNTEXTURED);
        let mut layers = Self { size, levels: vec![texels], textures: Vec::new() };
        for bitmap in bitmaps {
            layers.add(bitmap);
        }
        for level in 0..size.max_element().ilog2() as usize {
            layers.levels.push(halved(&layers.levels[level], layers.size_at(level)));
        }
        Ok(layers)
    }

    pub fn size_at(&self, level: usize) -> UVec2 {
        (self.size >> level as u32).max(UVec2::ONE)
    }

    /// The texel nearest to a place in a texture's own bitmap.
    pub fn texel(&self, texture: Option<TextureId>, place: Vec2) -> Rgba {
        let layer = self.of(texture);
        let UVec2 { x, y } = (place * layer.scale).as_uvec2().min(self.size - 1);
        self.levels[0][((u32::from(layer.index) * self.size.y + y) * self.size.x + x) as usize]
    }

    pub fn count(&self) -> u32 {
        self.textures.len() as u32 + 1
    }

    /// The default layer stands in where there is no texture.
    pub fn of(&self, texture: Option<TextureId>) -> Layer {
        texture.and_then(|id| self.textures.get(id.0 as usize)).copied().unwrap_or_default()
    }

    /// The bitmap's last column and row continue to the layer's edge.
    fn add(&mut self, bitmap: &Bitmap) {
        let clear = Bitmap { width: 1, height: 1, texels: vec![[0; 4]] };
        let bitmap = if bitmap.texels.is_empty() { &clear } else { bitmap };
        let has_holes = bitmap.texels.iter().any(|texel| texel[3] < u8::MAX);
        let spread = has_holes.then(|| with_colour_in_holes(bitmap));
        let source = spread.as_deref().unwrap_or(&bitmap.texels);
        let kept = size_of(bitmap).min(self.size);
        let texels = &mut self.levels[0];
        for y in 0..self.size.y {
            let row =
                &source[(y.min(kept.y - 1) * bitmap.height / kept.y * bitmap.width) as usize..];
            if kept.x == bitmap.width {
                texels.extend_from_slice(&row[..kept.x as usize]);
            } else {
                texels.extend((0..kept.x).map(|x| row[(x * bitmap.width / kept.x) as usize]));
            }
            let edge = row[bitmap.width as usize - 1];
            texels.extend(std::iter::repeat_n(edge, (self.size.x - kept.x) as usize));
        }
        let scale = kept.as_vec2() / size_of(bitmap).as_vec2();
        self.textures.push(Layer { index: self.count() as u16, scale, extent: kept, has_holes });
    }
}

/// The next mip level of layers of this size. GL could make it, but only for a whole array in one frame.
fn halved(texels: &[Rgba], size: UVec2) -> Vec<Rgba> {
    let width = size.x as usize;
    let block = size.min(UVec2::splat(2)).as_usizevec2();
    let mut smaller = Vec::with_capacity(texels.len() / block.element_product());
    for rows in texels.chunks_exact(width * block.y) {
        let upper = rows[..width].chunks_exact(block.x);
        let lower = rows[rows.len() - width..].chunks_exact(block.x);
        smaller.extend(upper.zip(lower).map(|(upper, lower)| {
            let four = [upper[0], upper[block.x - 1], lower[0], lower[block.x - 1]];
            let sum: U16Vec4 = four.map(|texel| U8Vec4::from(texel).as_u16vec4()).iter().sum();
            ((sum + 2) / 4).as_u8vec4().to_array()
        }));
    }
    smaller
}

fn size_of(bitmap: &Bitmap) -> UVec2 {
    UVec2::new(bitmap.width, bitmap.height)
}

/// Gives each clear texel the colour of the nearest visible one, or filtering would leave dark fringes.
fn with_colour_in_holes(bitmap: &Bitmap) -> Vec<Rgba> {
    let mut texels = bitmap.texels.clone();
    let width = bitmap.width as usize;
    let mut coloured: Vec<bool> = texels.iter().map(|texel| texel[3] > 0).collect();
    let mut frontier: VecDeque<usize> =
        (0..texels.len()).filter(|&index| coloured[index]).collect();
    while let Some(index) = frontier.pop_front() {
        let [red, green, blue, _] = texels[index];
        let neighbours = [
            (index % width > 0).then(|| index - 1),
            (index % width + 1 < width).then_some(index + 1),
            index.checked_sub(width),
            Some(index + width).filter(|&below| below < texels.len()),
        ];
        for neighbour in neighbours.into_iter().flatten() {
            if !coloured[neighbour] {
                coloured[neighbour] = true;
                texels[neighbour] = [red, green, blue, 0];
                frontier.push_back(neighbour);
            }
        }
    }
    texels
}
