//! Gives each texture a layer of its own, so that no filter can reach a neighbour.

use std::collections::VecDeque;

use glam::{UVec2, Vec2};
use vr_commands::{Bitmap, Rgba, TextureId};

use crate::Error;

/// GL 4.3 promises 2048 layers, and the first is for untextured surfaces.
pub const MOST_TEXTURES: usize = 2047;
/// Larger bitmaps are shrunk.
const LARGEST_SIDE: u32 = 512;
const UNTEXTURED: Rgba = [128, 128, 128, 255];

/// The texels of a texture array.
pub struct Layers {
    pub size: UVec2,
    pub texels: Vec<Rgba>,
    pub textures: Vec<Layer>,
}

/// Where a texture lies in its array.
#[derive(Clone, Copy, Debug, Default)]
pub struct Layer {
    pub index: u16,
    pub uv_per_texel: Vec2,
    /// The far corner of the texture.
    pub extent: Vec2,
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
        let mut layers = Self {
            size,
            texels: Vec::with_capacity(area * (bitmaps.len() + 1)),
            textures: Vec::new(),
        };
        layers.texels.resize(area, UNTEXTURED);
        for bitmap in bitmaps {
            layers.add(bitmap);
        }
        Ok(layers)
    }

    pub fn count(&self) -> u32 {
        self.textures.len() as u32 + 1
    }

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
        for y in 0..self.size.y {
            let row =
                &source[(y.min(kept.y - 1) * bitmap.height / kept.y * bitmap.width) as usize..];
            if kept.x == bitmap.width {
                self.texels.extend_from_slice(&row[..kept.x as usize]);
            } else {
                self.texels.extend((0..kept.x).map(|x| row[(x * bitmap.width / kept.x) as usize]));
            }
            let edge = row[bitmap.width as usize - 1];
            self.texels.extend(std::iter::repeat_n(edge, (self.size.x - kept.x) as usize));
        }
        let extent = kept.as_vec2() / self.size.as_vec2();
        let uv_per_texel = extent / size_of(bitmap).as_vec2();
        self.textures.push(Layer { index: self.count() as u16, uv_per_texel, extent, has_holes });
    }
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
            if !std::mem::replace(&mut coloured[neighbour], true) {
                texels[neighbour] = [red, green, blue, 0];
                frontier.push_back(neighbour);
            }
        }
    }
    texels
}
