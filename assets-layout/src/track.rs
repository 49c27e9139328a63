//! A circuit's road: what ships fly along and collide with.

use crate::Rgb;
use glam::{I16Vec3, IVec3, Vec3};
use std::ops::Range;

/// The road. Following `next` from section 0 comes back to section 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Track {
    pub vertices: Vec<IVec3>,
    pub faces: Vec<Face>,
    pub sections: Vec<Section>,
    /// How many progress numbers one lap has.
    pub lap_numbers: i32,
}

/// A quad of deck, wall or roof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    /// Round the edge; on a deck: far right, far left, near left, near right.
    pub vertices: [u16; 4],
    /// Into the space where ships fly; 4096 is 1.
    pub normal: I16Vec3,
    /// An index into the circuit's tiles.
    pub tile: u8,
    /// Such as [`Face::DECK`].
    pub flags: u8,
    pub colour: Rgb,
}

/// One slice of the road across its whole width. The four faces from `faces.start` always exist.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Section {
    pub centre: IVec3,
    /// The index of the section behind.
    pub previous: usize,
    /// The index of the section ahead.
    pub next: usize,
    /// The side link at a fork or a merge.
    pub junction: Option<usize>,
    /// The faces to draw.
    pub faces: Range<usize>,
    /// Such as [`Section::JUMP`].
    pub flags: u16,
    /// The progress number: how far round the lap the section is. A branch repeats the numbers beside it.
    pub number: i32,
    /// An index into the track's faces, as are the next three.
    pub left_wall: usize,
    pub left_deck: usize,
    pub right_deck: usize,
    pub right_wall: usize,
}

impl Track {
    /// The positions of a face's corners.
    pub fn corners(&self, face: &Face) -> [Vec3; 4] {
        face.vertices.map(|vertex| self.vertices[usize::from(vertex)].as_vec3())
    }
}

impl Face {
    /// Flag: ships hover over it.
    pub const DECK: u8 = 0x01;
    /// Flag: a pickup pad on the left deck.
    pub const PICKUP_LEFT: u8 = 0x02;
    /// Flag: the tile is mirrored left to right.
    pub const MIRRORED: u8 = 0x04;
    /// Flag: a pickup pad on the right deck.
    pub const PICKUP_RIGHT: u8 = 0x08;
    /// Flag: a boost pad.
    pub const BOOST: u8 = 0x20;
    /// The corner numbers of its two triangles.
    pub const TRIANGLES: [[usize; 3]; 2] = [[0, 1, 2], [3, 0, 2]];
    /// The stored length of a unit normal.
    pub const NORMAL_ONE: f32 = 4096.0;

    /// Whether any of these flags is set.
    pub fn has(&self, flags: u8) -> bool {
        self.flags & flags != 0
    }

    /// The normal as stored, scaled to about unit length.
    pub fn direction(&self) -> Vec3 {
        self.normal.as_vec3() / Self::NORMAL_ONE
    }

    /// Where each corner is on the tile, from 0 to 1.
    pub fn uvs(&self) -> [[f32; 2]; 4] {
        let (right, left) = if self.has(Self::MIRRORED) { (0.0, 1.0) } else { (1.0, 0.0) };
        [[right, 0.0], [left, 0.0], [left, 1.0], [right, 1.0]]
    }
}

impl Section {
    /// Flag: the take-off of a jump.
    pub const JUMP: u16 = 0x01;
    /// Flag: two routes join here.
    pub const MERGE: u16 = 0x08;
    /// Flag: two routes part here.
    pub const FORK: u16 = 0x10;
    /// Flag: on a branch.
    pub const BRANCH: u16 = 0x20;

    /// Whether any of these flags is set.
    pub fn has(&self, flags: u16) -> bool {
        self.flags & flags != 0
    }
}
