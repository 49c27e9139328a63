//! The pieces that a road is described in.

use glam::Vec3;

/// A line across the road.
#[derive(Clone, Copy)]
pub struct Edge {
    pub centre: Vec3,
    pub forward: Vec3,
    /// Along the deck, so tilted by the banking.
    pub right: Vec3,
    pub half_width: f32,
    /// How far to the right of the middle the line runs that ships follow.
    pub line_offset: f32,
}

/// The road between two edges: one section of the track.
#[derive(Clone, Copy)]
pub struct Slice {
    pub near: Edge,
    pub far: Edge,
    /// Counts from the first slice of the lap; a branch repeats the numbers beside it.
    pub number: usize,
    /// Radians a metre, to the left.
    pub curvature: f32,
    pub cover: Cover,
    pub landscape: Landscape,
    pub jump: Option<JumpPart>,
    /// Left and right.
    pub pads: [Option<Pad>; 2],
}

/// What is over a slice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cover {
    Open,
    Tunnel,
    Gallery,
}

/// What the ground does beside a slice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Landscape {
    Plain,
    Gorge,
    Viaduct,
}

/// A slice's part in a jump.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum JumpPart {
    TakeOff,
    /// There is no road here.
    Gap,
    Landing,
}

/// A pad on the deck.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pad {
    Boost,
    Pickup,
}

impl Edge {
    /// At right angles to the deck.
    pub fn up(&self) -> Vec3 {
        self.right.cross(self.forward)
    }

    /// A point `side` half-widths and then `out` metres further from the centre, and `height` over the deck.
    pub fn point(&self, side: f32, out: f32, height: f32) -> Vec3 {
        self.centre
            + self.right * (side * self.half_width + side.signum() * out)
            + self.up() * height
    }
}

impl Slice {
    pub fn centre(&self) -> Vec3 {
        (self.near.centre + self.far.centre) / 2.0
    }
}
