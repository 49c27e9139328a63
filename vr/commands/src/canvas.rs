use bytemuck::{Pod, Zeroable};
use glam::{I16Vec2, IVec2};

use crate::Rgba;

/// 2D drawing, back to front, in pixels from the top left.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Canvas {
    pub quads: Vec<Quad>,
}

impl Canvas {
    pub fn with_capacity(quads: usize) -> Self {
        Self { quads: Vec::with_capacity(quads) }
    }

    pub fn clear(&mut self) {
        self.quads.clear();
    }

    /// Stretches the `source` texels of a picture over `area`.
    #[inline]
    pub fn picture(&mut self, picture: PictureId, source: Rect, area: Rect, tint: Rgba) {
        let min = area.min.as_i16vec2();
        let max = area.max.as_i16vec2();
        self.quads.push(Quad {
            corners: [min, I16Vec2::new(max.x, min.y), I16Vec2::new(min.x, max.y), max],
            colours: [tint; 4],
            texels: [source.min.as_i16vec2(), source.max.as_i16vec2()],
            picture,
        });
    }

    /// An untextured rectangle.
    #[inline]
    pub fn fill(&mut self, area: Rect, colour: Rgba) {
        self.picture(PictureId::NONE, Rect::default(), area, colour);
    }

    /// An untextured quad, with corners as in [`Quad`].
    #[inline]
    pub fn shaded(&mut self, corners: [IVec2; 4], colours: [Rgba; 4]) {
        let corners = corners.map(|corner| corner.as_i16vec2());
        self.quads.push(Quad {
            corners,
            colours,
            texels: [I16Vec2::ZERO; 2],
            picture: PictureId::NONE,
        });
    }
}

/// Two triangles that share the diagonal from bottom left to top right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// Top left, top right, bottom left, bottom right.
    pub corners: [I16Vec2; 4],
    pub colours: [Rgba; 4],
    /// The texel coordinates of the first and the last corner.
    pub texels: [I16Vec2; 2],
    pub picture: PictureId,
}

impl Quad {
    /// The smallest rectangle that holds its corners.
    pub fn bounds(&self) -> Rect {
        let [a, b, c, d] = self.corners;
        Rect { min: a.min(b).min(c.min(d)).as_ivec2(), max: a.max(b).max(c.max(d)).as_ivec2() }
    }
}

/// An index into the bitmaps that were given to the renderer as its 2D pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct PictureId(pub u32);

impl PictureId {
    /// Untextured.
    pub const NONE: Self = Self(u32::MAX);
    /// The list's [`LivePicture`](crate::LivePicture).
    pub const LIVE: Self = Self(u32::MAX - 1);
}

/// The pixels from `min` up to, but not including, `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub min: IVec2,
    pub max: IVec2,
}

impl Rect {
    #[inline]
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { min: IVec2::new(x, y), max: IVec2::new(x + width, y + height) }
    }

    #[inline]
    pub fn at(min: IVec2, size: IVec2) -> Self {
        Self { min, max: min + size }
    }

    #[inline]
    pub fn size(self) -> IVec2 {
        self.max - self.min
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.max.x <= self.min.x || self.max.y <= self.min.y
    }

    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// The smallest rectangle that holds the pixels of both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self { min: self.min.min(other.min), max: self.max.max(other.max) },
        }
    }
}
