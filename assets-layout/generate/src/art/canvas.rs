//! A picture being painted, with several samples to a pixel.

use crate::colour::{self, Colour};
use crate::maths::polygon;
use crate::mesh::render::rasterise;
use assets_layout::Image;
use glam::{Vec2, Vec3, Vec4, vec2};

/// Coordinates are pixels from the top left. It starts transparent.
#[derive(Clone)]
pub struct Canvas {
    pub size: Vec2,
    /// Samples across one pixel.
    oversampling: usize,
    /// Colour, and 1 where painted.
    pub samples: Vec<Vec4>,
}

/// How colours are brought down to five bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dither {
    /// Flat colours stay flat.
    Off,
    /// Gradients show no bands.
    On,
}

impl Canvas {
    /// A transparent canvas, with `oversampling` samples across each pixel.
    pub fn new(width: usize, height: usize, oversampling: usize) -> Self {
        let samples = vec![Vec4::ZERO; width * height * oversampling * oversampling];
        Self { size: vec2(width as f32, height as f32), oversampling, samples }
    }

    pub fn filled(width: usize, height: usize, colour: Colour) -> Self {
        let mut canvas = Self::new(width, height, 2);
        canvas.samples.fill(colour.extend(1.0));
        canvas
    }

    /// Columns and rows of samples.
    pub fn sample_counts(&self) -> [usize; 2] {
        self.size.to_array().map(|pixels| pixels as usize * self.oversampling)
    }

    /// Fills a convex polygon.
    pub fn fill(&mut self, outline: &[Vec2], colour: Colour) {
        self.cover(outline, colour.extend(1.0));
    }

    /// Makes a convex polygon transparent.
    pub fn cut(&mut self, outline: &[Vec2]) {
        self.cover(outline, Vec4::ZERO);
    }

    pub fn fill_all(&mut self, outlines: &[Vec<Vec2>], colour: Colour) {
        for outline in outlines {
            self.fill(outline, colour);
        }
    }

    pub fn rectangle(&mut self, left: f32, top: f32, width: f32, height: f32, colour: Colour) {
        self.fill(&slanted(left, top, width, height, 0.0), colour);
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        self.fill(&polygon(centre, radius, 32), colour);
    }

    /// Changes every painted sample, given its place and colour.
    pub fn shade(&mut self, change: impl Fn(Vec2, Colour) -> Colour) {
        let columns = self.sample_counts()[0];
        for (index, sample) in
            self.samples.iter_mut().enumerate().filter(|(_, sample)| sample.w > 0.0)
        {
            let place = (vec2((index % columns) as f32, (index / columns) as f32) + 0.5)
                / self.oversampling as f32;
            *sample = change(place, sample.truncate()).extend(1.0);
        }
    }

    /// The finished picture. A pixel is opaque if half of it is painted.
    pub fn image(&self, dither: Dither) -> Image {
        const BAYER: [u8; 16] = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];
        let columns = self.sample_counts()[0];
        let oversampling = self.oversampling;
        Image::from_fn(self.size.x as u32, self.size.y as u32, |x, y| {
            let first = (y as usize * columns + x as usize) * oversampling;
            let samples = (0..oversampling * oversampling)
                .map(|at| self.samples[first + at / oversampling * columns + at % oversampling]);
            let sum = samples.fold(Vec4::ZERO, |sum, sample| sum + sample);
            if sum.w * 2.0 < (oversampling * oversampling) as f32 {
                return [0; 4];
            }
            let threshold =
                if dither == Dither::On { BAYER[(y % 4 * 4 + x % 4) as usize] } else { 8 };
            let levels = (sum.truncate() / sum.w * 31.0 + f32::from(threshold) / 16.0).floor();
            let [red, green, blue] = colour::bytes(levels.min(Vec3::splat(31.0)), 8.0);
            [red, green, blue, 255]
        })
    }

    fn cover(&mut self, outline: &[Vec2], sample: Vec4) {
        for last in 2..outline.len() {
            let triangle =
                [0, last - 1, last].map(|index| outline[index] * self.oversampling as f32);
            rasterise(triangle, self.sample_counts(), |index, _| self.samples[index] = sample);
        }
    }
}

/// A rectangle whose top edge is moved `lean` to the right.
pub fn slanted(left: f32, top: f32, width: f32, height: f32, lean: f32) -> [Vec2; 4] {
    let right = left + width;
    let bottom = top + height;
    [vec2(left + lean, top), vec2(right + lean, top), vec2(right, bottom), vec2(left, bottom)]
}

/// The two halves of an arrowhead. `back` runs from its tip to between its ends, and `side` from there to one end.
pub fn chevron(tip: Vec2, back: Vec2, side: Vec2, thickness: f32) -> Vec<Vec<Vec2>> {
    let body = back.normalize() * thickness;
    [side, -side]
        .map(|side| vec![tip, tip + back + side, tip + back + side + body, tip + body])
        .into()
}
