//! Geometry under construction, in metres: +x right, +y up, -z forward.

pub mod export;
pub mod render;
mod solids;

pub use solids::rectangle;

use crate::colour::Colour;
use arrayvec::ArrayVec;
use glam::{Mat3, Vec2, Vec3, vec2};

/// The files' units in a metre.
pub const UNITS_PER_METRE: f32 = 100.0;

/// Facets, and the lamps that will shine on them.
#[derive(Clone, Default)]
pub struct Mesh {
    pub facets: Vec<Facet>,
    pub lamps: Vec<Lamp>,
}

/// A triangle or a quad, anticlockwise from the front.
#[derive(Clone)]
pub struct Facet {
    pub corners: ArrayVec<Vertex, 4>,
    pub finish: Finish,
    /// An index into the images that the mesh is drawn or exported with.
    pub image: Option<u16>,
    pub two_sided: bool,
}

/// A corner of a facet.
#[derive(Clone, Copy)]
pub struct Vertex {
    pub point: Vec3,
    pub colour: Colour,
    /// From 0 to 1 across the image.
    pub uv: Vec2,
}

/// How a surface takes light.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Finish {
    Matt,
    /// Its image already shows it in the open, so that parts of it can shine.
    Prelit,
    Glowing,
    /// A ship's exhaust, which the game colours and stretches.
    Flame,
}

/// What a face is drawn with.
#[derive(Clone, Copy)]
pub struct Paint {
    pub colour: Colour,
    pub finish: Finish,
    pub image: Option<u16>,
}

/// A light that is baked into whatever is within its reach.
#[derive(Clone, Copy)]
pub struct Lamp {
    pub point: Vec3,
    pub colour: Colour,
    pub reach: f32,
}

/// A colour that takes light.
pub fn matt(colour: Colour) -> Paint {
    Paint { colour, finish: Finish::Matt, image: None }
}

/// A colour that is as bright in any light.
pub fn glowing(colour: Colour) -> Paint {
    Paint { colour, finish: Finish::Glowing, image: None }
}

/// An image with the daylight already in it.
pub fn prelit(image: u16) -> Paint {
    Paint { colour: Vec3::ONE, finish: Finish::Prelit, image: Some(image) }
}

impl Paint {
    pub fn with_image(self, image: u16) -> Self {
        Self { image: Some(image), ..self }
    }
}

impl Mesh {
    /// Adds a convex polygon, anticlockwise from the front. An image starts with its bottom left corner.
    pub fn face(&mut self, points: &[Vec3], paint: Paint) {
        self.shaded_face(points, paint, |_| paint.colour);
    }

    /// Adds a face with a colour for each corner number.
    pub fn shaded_face(&mut self, points: &[Vec3], paint: Paint, colour: impl Fn(usize) -> Colour) {
        const UVS: [Vec2; 4] = [vec2(0.0, 1.0), vec2(1.0, 1.0), vec2(1.0, 0.0), vec2(0.0, 0.0)];
        for first in (1..points.len().saturating_sub(1)).step_by(2) {
            let mut corners = ArrayVec::<Vertex, 4>::new();
            for (index, uv) in [0].into_iter().chain(first..points.len()).zip(UVS) {
                if corners.iter().all(|corner| corner.point != points[index]) {
                    corners.push(Vertex { point: points[index], colour: colour(index), uv });
                }
            }
            if corners.len() >= 3 {
                self.facets.push(Facet {
                    corners,
                    finish: paint.finish,
                    image: paint.image,
                    two_sided: false,
                });
            }
        }
    }

    /// Adds a face that shows from behind as well.
    pub fn two_sided_face(&mut self, points: &[Vec3], paint: Paint) {
        let first = self.facets.len();
        self.face(points, paint);
        for facet in &mut self.facets[first..] {
            facet.two_sided = true;
        }
    }

    /// Adds a lamp that lights what is within `reach` metres.
    pub fn lamp(&mut self, point: Vec3, colour: Colour, reach: f32) {
        self.lamps.push(Lamp { point, colour, reach });
    }

    /// Takes in another mesh's facets and lamps.
    pub fn add(&mut self, mut other: Self) {
        self.facets.append(&mut other.facets);
        self.lamps.append(&mut other.lamps);
    }

    /// Turns, scales or mirrors everything, and then moves it.
    pub fn moved(mut self, transform: Mat3, offset: Vec3) -> Self {
        for corner in self.corners_mut() {
            corner.point = transform * corner.point + offset;
        }
        for lamp in &mut self.lamps {
            lamp.point = transform * lamp.point + offset;
        }
        if transform.determinant() < 0.0 {
            for facet in &mut self.facets {
                facet.corners.reverse();
            }
        }
        self
    }

    /// Adds a part and its mirror image across x = 0.
    pub fn mirrored(&mut self, build: impl FnOnce(&mut Self)) {
        let mut half = Self::default();
        build(&mut half);
        self.add(half.clone().moved(Mat3::from_diagonal(Vec3::new(-1.0, 1.0, 1.0)), Vec3::ZERO));
        self.add(half);
    }

    /// Adds a part that is built about the origin and then placed.
    pub fn part(&mut self, transform: Mat3, offset: Vec3, build: impl FnOnce(&mut Self)) {
        let mut part = Self::default();
        build(&mut part);
        self.add(part.moved(transform, offset));
    }

    pub fn corners_mut(&mut self) -> impl Iterator<Item = &mut Vertex> {
        self.facets.iter_mut().flat_map(|facet| &mut facet.corners)
    }

    /// Every corner of every facet, with repeats.
    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.facets.iter().flat_map(|facet| facet.corners.iter().map(|corner| corner.point))
    }

    /// The lowest and highest coordinates.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        self.points()
            .fold((Vec3::MAX, Vec3::MIN), |(low, high), point| (low.min(point), high.max(point)))
    }
}

impl Facet {
    pub fn centre(&self) -> Vec3 {
        self.corners.iter().map(|corner| corner.point).sum::<Vec3>() / self.corners.len() as f32
    }

    /// Of unit length. A facet with no area faces up.
    pub fn normal(&self) -> Vec3 {
        let point = |index: usize| self.corners[index % self.corners.len()].point;
        (point(2) - point(0)).cross(point(3) - point(1)).normalize_or(Vec3::Y)
    }

    /// The triangles, split as the game splits them.
    pub fn triangles(&self) -> impl Iterator<Item = [Vertex; 3]> {
        (2..self.corners.len()).map(|last| [0, last - 1, last].map(|index| self.corners[index]))
    }
}

impl Vertex {
    /// The vertex this share of the way to `other`.
    pub fn towards(self, other: Self, share: f32) -> Self {
        Self {
            point: self.point.lerp(other.point, share),
            colour: self.colour.lerp(other.colour, share),
            uv: self.uv.lerp(other.uv, share),
        }
    }
}

/// The part of a convex polygon where `depth` is not negative.
pub fn clip(corners: &[Vertex], depth: impl Fn(Vertex) -> f32) -> Vec<Vertex> {
    let mut kept = Vec::new();
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let from_depth = depth(from);
        let to_depth = depth(to);
        if from_depth >= 0.0 {
            kept.push(from);
        }
        if from_depth * to_depth < 0.0 {
            kept.push(from.towards(to, from_depth / (from_depth - to_depth)));
        }
    }
    kept
}
