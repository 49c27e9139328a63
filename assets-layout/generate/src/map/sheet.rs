//! Lines, labels and graph paper.

use crate::art::lettering::glyph;
use crate::art::{Canvas, Dither};
use crate::colour::{Colour, STEEL, WHITE, rgb};
use assets_layout::Image;
use glam::{Vec2, vec2};

/// The height of ordinary lettering, in pixels.
pub const SMALL: f32 = 11.0;
const GRID: Colour = rgb(0xe0e4ec);
/// The least distance between grid lines across and up, in pixels.
const GRID_SPACING: Vec2 = vec2(64.0, 28.0);

/// The picture being drawn. Coordinates are pixels from the top left.
pub struct Sheet(pub Canvas);

/// Which part of a label is at its place.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// A rectangle, by its least and greatest coordinates.
#[derive(Clone, Copy)]
pub struct Area {
    pub low: Vec2,
    pub high: Vec2,
}

/// An area of the sheet that shows a range of values, with y up.
pub struct Graph {
    pub area: Area,
    pub values: Area,
}

impl Area {
    pub fn size(self) -> Vec2 {
        self.high - self.low
    }
}

impl Graph {
    /// Where a pair of values is on the sheet.
    pub fn pixel(&self, value: Vec2) -> Vec2 {
        let share = (value - self.values.low) / self.values.size();
        self.area.low + vec2(share.x, 1.0 - share.y) * self.area.size()
    }

    /// The round steps between grid lines that leave room for their labels.
    pub fn steps(&self) -> Vec2 {
        let least = GRID_SPACING * self.values.size() / self.area.size();
        least.map(|least| {
            let round = [1.0, 10.0, 100.0, 1000.0].map(|unit| [1.0, 2.0, 5.0].map(|n| n * unit));
            round.into_iter().flatten().find(|&step| step >= least).unwrap_or(least)
        })
    }
}

impl Sheet {
    pub fn new(size: Vec2) -> Self {
        Self(Canvas::filled(size.x as usize, size.y as usize, WHITE))
    }

    pub fn image(&self) -> Image {
        self.0.image(Dither::Off)
    }

    /// A straight line with square ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Colour) {
        // A long slanting line goes in pieces, since filling a shape visits its whole bounding box.
        let pieces = (from.distance(to) / 32.0).ceil().max(1.0);
        let side = (to - from).normalize_or_zero().perp() * width / 2.0;
        for piece in 0..pieces as usize {
            let [near, far] = [piece, piece + 1].map(|end| from.lerp(to, end as f32 / pieces));
            self.0.fill(&[near - side, near + side, far + side, far - side], colour);
        }
    }

    /// A line with round ends, so that a chain of them has no gaps.
    pub fn stroke(&mut self, from: Vec2, to: Vec2, width: f32, colour: Colour) {
        self.line(from, to, width, colour);
        self.0.disc(from, width / 2.0, colour);
        self.0.disc(to, width / 2.0, colour);
    }

    /// Upright capitals, whose middle is level with `place`.
    pub fn text(&mut self, text: &str, place: Vec2, height: f32, align: Align, colour: Colour) {
        let nib = Vec2::splat(height * 0.14);
        let gap = height * 0.22;
        let width = |letter| match letter {
            'I' | '.' | ':' => nib.x,
            ' ' | '1' => height * 0.35,
            'M' | 'W' => height * 0.85,
            _ => height * 0.62,
        };
        let length = text.chars().map(|letter| width(letter) + gap).sum::<f32>() - gap;
        let before = match align {
            Align::Left => 0.0,
            Align::Centre => length / 2.0,
            Align::Right => length,
        };
        let mut pen = place - vec2(before, height / 2.0);
        for letter in text.chars() {
            let travel = vec2(width(letter), height) - nib;
            self.0.fill_all(&glyph(letter, nib, |point| pen + point * travel), colour);
            pen.x += width(letter) + gap;
        }
    }

    /// Rules a graph every `steps`, with each line's value at its end.
    pub fn grid(&mut self, graph: &Graph, steps: Vec2) {
        let Area { low, high } = graph.values;
        let multiples = |from: f32, to: f32, step: f32| {
            ((from / step).ceil() as i32..=(to / step).floor() as i32).map(move |n| n as f32 * step)
        };
        for x in multiples(low.x, high.x, steps.x) {
            let foot = graph.pixel(vec2(x, low.y));
            self.line(foot, graph.pixel(vec2(x, high.y)), 1.0, GRID);
            self.text(&format!("{x:.0}"), foot + vec2(0.0, 12.0), SMALL, Align::Centre, STEEL);
        }
        for y in multiples(low.y, high.y, steps.y) {
            let end = graph.pixel(vec2(low.x, y));
            self.line(end, graph.pixel(vec2(high.x, y)), 1.0, GRID);
            self.text(&format!("{y:.0}"), end - vec2(8.0, 0.0), SMALL, Align::Right, STEEL);
        }
    }

    /// Says under a graph what it shows.
    pub fn caption(&mut self, graph: &Graph, text: &str) {
        let place = vec2(graph.area.low.x, graph.area.high.y + 33.0);
        self.text(text, place, SMALL, Align::Left, STEEL);
    }
}
