//! Decoded models.

use crate::Image;
use glam::{I16Vec3, IVec3};
use std::sync::Arc;

/// Red, green and blue. On a textured surface 128 is neutral; on a plain one 255 is full brightness.
pub type Rgb = [u8; 3];

/// One object with its images. Models from one archive share the same `Arc`.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub object: Object,
    pub images: Arc<[Image]>,
}

/// Several objects that share their images.
#[derive(Clone, Debug, Default)]
pub struct ModelSet {
    pub objects: Vec<Object>,
    pub images: Arc<[Image]>,
}

/// Vertices and the primitives that join them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Object {
    /// Up to 16 characters; each stands for one byte of the file.
    pub name: String,
    /// Where a piece of scenery stands. Other models ignore it.
    pub origin: IVec3,
    pub vertices: Vec<I16Vec3>,
    pub normals: Vec<I16Vec3>,
    /// In file order, by which the game finds the polygons that are lamps.
    pub primitives: Vec<Primitive>,
}

/// One entry of an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primitive {
    Polygon(Polygon),
    Sprite(Sprite),
    /// A light, a camera path, a run-time lit polygon, or a primitive whose vertices do not exist.
    Undrawn {
        kind: u16,
    },
}

/// A triangle or a quad. A triangle's fourth entries are zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Polygon {
    pub shape: Shape,
    /// Indices into the object's vertices, in zigzag order.
    pub vertices: [u16; 4],
    /// One for each corner, even where the shading is flat.
    pub colours: [Rgb; 4],
    pub shading: Shading,
    pub texture: Option<Texturing>,
    /// Such as [`Polygon::ONE_SIDED`].
    pub flags: u16,
}

/// How many corners a polygon has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Triangle = 3,
    Quad = 4,
}

/// Whether the file gives a polygon one colour, or one for each corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shading {
    Flat,
    Smooth,
}

/// How an image lies on a polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Texturing {
    /// An index into the model's images.
    pub image: u16,
    /// In texels from the top left. They may lie beyond the image: clamp when sampling.
    pub uvs: [[u8; 2]; 4],
}

/// A whole image that faces the camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite {
    pub anchor: SpriteAnchor,
    /// An index into the object's vertices.
    pub vertex: u16,
    pub width: i16,
    pub height: i16,
    pub image: u16,
    pub colour: Rgb,
    /// Rubbish on a disc, and so never used.
    pub flags: u16,
}

/// Which edge of a sprite touches its vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpriteAnchor {
    /// It hangs from the vertex.
    Top,
    /// It stands on the vertex.
    Bottom,
}

impl Object {
    /// The polygons, in file order.
    pub fn polygons(&self) -> impl Iterator<Item = &Polygon> {
        self.primitives.iter().filter_map(|primitive| match primitive {
            Primitive::Polygon(polygon) => Some(polygon),
            _ => None,
        })
    }

    /// The largest size of any vertex coordinate.
    pub fn radius(&self) -> f32 {
        self.vertices.iter().map(|vertex| vertex.as_ivec3().abs().max_element()).max().unwrap_or(0)
            as f32
    }
}

impl Primitive {
    /// The type number that the file gives it.
    pub fn kind(&self) -> u16 {
        match *self {
            Self::Polygon(polygon) => {
                1 + u16::from(polygon.texture.is_some())
                    + 2 * u16::from(polygon.shape == Shape::Quad)
                    + 4 * u16::from(polygon.shading == Shading::Smooth)
            }
            Self::Sprite(sprite) => 10 + sprite.anchor as u16,
            Self::Undrawn { kind } => kind,
        }
    }

    /// The image that it shows.
    pub fn image(&self) -> Option<u16> {
        match self {
            Self::Polygon(polygon) => polygon.texture.map(|texture| texture.image),
            Self::Sprite(sprite) => Some(sprite.image),
            Self::Undrawn { .. } => None,
        }
    }

    pub(crate) fn image_mut(&mut self) -> Option<&mut u16> {
        match self {
            Self::Polygon(polygon) => polygon.texture.as_mut().map(|texture| &mut texture.image),
            Self::Sprite(sprite) => Some(&mut sprite.image),
            Self::Undrawn { .. } => None,
        }
    }
}

impl Polygon {
    /// Flag: seen from the front only.
    pub const ONE_SIDED: u16 = 1;
    /// Flag: part of a ship's exhaust flame.
    pub const FLAME: u16 = 2;

    /// The vertex indices of the three or four corners.
    pub fn corners(&self) -> &[u16] {
        &self.vertices[..self.shape as usize]
    }

    /// The corner numbers of each triangle, anticlockwise from the front.
    pub fn triangles(&self) -> &'static [[usize; 3]] {
        &[[2, 1, 0], [2, 3, 1]][..self.shape as usize - 2]
    }
}
