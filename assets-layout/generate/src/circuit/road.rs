//! The faces and sections of the track itself.

use super::route::{Route, START_LINE};
use super::slice::{Cover, Edge, JumpPart, Pad, Slice};
use super::tiles::Tile;
use crate::colour;
use crate::mesh::export::{file_axes, file_point};
use crate::mesh::{Facet, Mesh, prelit};
use assets_layout::{Face, Section, Track};
use glam::Vec3;
use std::collections::HashMap;

/// How far a wall leans out, and its height: low enough to see the scenery over from the cockpit.
pub const WALL: (f32, f32) = (1.0, 2.4);
/// A tunnel's outline above the wall: half-widths, metres further out, and height.
pub const TUNNEL_OUTLINE: [(f32, f32, f32); 3] =
    [(1.0, WALL.0, WALL.1), (1.0, 1.6, 9.0), (0.55, 0.0, 15.0)];
/// Bends sharper than this radius have arrows on the outer wall and kerbs on the inner side.
pub const SHARP_METRES: f32 = 250.0;
const CENTRE_HEIGHT: f32 = 1.2;

/// The track, and its faces in the same order as a mesh for lighting.
pub struct Road {
    pub mesh: Mesh,
    track: Track,
    vertex_numbers: HashMap<glam::IVec3, u16>,
}

impl Road {
    /// The lap's sections and then the branches', unlit. A jump's gap has none.
    pub fn new(route: &Route) -> Self {
        let track =
            Track { vertices: Vec::new(), faces: Vec::new(), sections: Vec::new(), lap_numbers: 0 };
        let mut road = Self { mesh: Mesh::default(), track, vertex_numbers: HashMap::new() };
        let lap: Vec<&Slice> =
            route.main.iter().filter(|slice| slice.jump != Some(JumpPart::Gap)).collect();
        for (index, slice) in lap.iter().enumerate() {
            road.add_section(slice, (index + lap.len() - 1) % lap.len(), (index + 1) % lap.len());
        }
        for branch in &route.branches {
            let beside = lap.partition_point(|slice| slice.number < branch[0].number);
            road.add_branch(branch, beside - 1, beside + branch.len());
        }
        road
    }

    /// The track, coloured by the light that the mesh has been given.
    pub fn lit_track(&self) -> Track {
        let mut track = self.track.clone();
        for (face, facet) in track.faces.iter_mut().zip(&self.mesh.facets) {
            face.colour =
                colour::bytes(facet.corners.iter().map(|corner| corner.colour).sum(), 128.0 / 4.0);
        }
        track
    }

    fn add_branch(&mut self, slices: &[Slice], fork: usize, merge: usize) {
        let first = self.track.sections.len();
        let last = first + slices.len() - 1;
        for (index, slice) in (first..).zip(slices) {
            self.add_section(
                slice,
                if index == first { fork } else { index - 1 },
                if index == last { merge } else { index + 1 },
            );
            self.track.sections[index].flags |= Section::BRANCH;
        }
        let sections = &mut self.track.sections;
        sections[fork].junction = Some(first);
        sections[merge].junction = Some(last);
        for (index, flag) in [
            (first, Section::FORK),
            (fork + 1, Section::FORK),
            (last, Section::MERGE),
            (merge - 1, Section::MERGE),
        ] {
            sections[index].flags |= flag;
        }
    }

    fn add_section(&mut self, slice: &Slice, previous: usize, next: usize) {
        let first = self.track.faces.len();
        let outer_side =
            if slice.curvature.abs() * SHARP_METRES > 1.0 { slice.curvature.signum() } else { 0.0 };
        let wall = |side: f32| match slice.number {
            _ if slice.jump.is_some() => Tile::HazardWall,
            _ if side == outer_side => Tile::ArrowWall,
            number if number % 4 == 0 => Tile::MarkedWall,
            _ => Tile::Wall,
        };
        let foot = (1.0, 0.0, 0.0);
        let top = TUNNEL_OUTLINE[0];
        let middle = (0.0, 0.0, 0.0);
        self.add_face(slice, -1.0, [foot, top], wall(-1.0), 0);
        for (side, pad) in [-1.0, 1.0].into_iter().zip(slice.pads) {
            let (tile, flags) = match pad {
                Some(Pad::Boost) => (Tile::Boost, Face::BOOST),
                Some(Pad::Pickup) => {
                    (Tile::Pickup, if side < 0.0 { Face::PICKUP_LEFT } else { Face::PICKUP_RIGHT })
                }
                None => (deck_tile(slice, side, outer_side), 0),
            };
            self.add_face(slice, side, [middle, foot], tile, Face::DECK | flags);
        }
        self.add_face(slice, 1.0, [foot, top], wall(1.0), 0);
        if slice.cover != Cover::Open {
            let lining = if slice.cover == Cover::Gallery { Tile::Window } else { Tile::Lining };
            for side in [-1.0, 1.0] {
                self.add_face(slice, side, [TUNNEL_OUTLINE[0], TUNNEL_OUTLINE[1]], lining, 0);
                self.add_face(slice, side, [TUNNEL_OUTLINE[1], TUNNEL_OUTLINE[2]], lining, 0);
            }
            self.add_face(
                slice,
                1.0,
                [
                    TUNNEL_OUTLINE[2],
                    (-TUNNEL_OUTLINE[2].0, TUNNEL_OUTLINE[2].1, TUNNEL_OUTLINE[2].2),
                ],
                Tile::Roof,
                0,
            );
        }
        self.track.sections.push(Section {
            centre: file_point(
                slice.centre()
                    + slice.near.up() * CENTRE_HEIGHT
                    + slice.near.right * (slice.near.line_offset + slice.far.line_offset) / 2.0,
            ),
            previous,
            next,
            faces: first..self.track.faces.len(),
            flags: if slice.jump == Some(JumpPart::TakeOff) { Section::JUMP } else { 0 },
            ..Section::default()
        });
    }

    /// Adds the face between an inner and an outer line along one side. Tiles have the outer line on their left.
    fn add_face(
        &mut self,
        slice: &Slice,
        side: f32,
        [inner, outer]: [(f32, f32, f32); 2],
        tile: Tile,
        flags: u8,
    ) {
        let (left, right) = if side < 0.0 { (outer, inner) } else { (inner, outer) };
        let mirror = if side < 0.0 { 0 } else { Face::MIRRORED };
        let point = |edge: &Edge, (across, out, height): (f32, f32, f32)| {
            edge.point(side * across, out, height)
        };
        let points: [Vec3; 4] = [
            point(&slice.far, right),
            point(&slice.far, left),
            point(&slice.near, left),
            point(&slice.near, right),
        ];
        self.mesh.two_sided_face(&points, prelit(tile as u16));
        let facet: &mut Facet = self.mesh.facets.last_mut().expect("a face was just added");
        let vertices = points.map(|point| {
            *self.vertex_numbers.entry(file_point(point)).or_insert_with(|| {
                self.track.vertices.push(file_point(point));
                (self.track.vertices.len() - 1) as u16
            })
        });
        let normal = (file_axes(facet.normal()) * Face::NORMAL_ONE).round().as_i16vec3();
        let face =
            Face { vertices, normal, tile: tile as u8, flags: flags | mirror, colour: [128; 3] };
        for (corner, uv) in facet.corners.iter_mut().zip(face.uvs()) {
            corner.uv = uv.into();
        }
        self.track.faces.push(face);
    }
}

fn deck_tile(slice: &Slice, side: f32, outer_side: f32) -> Tile {
    // Ships line up on alternate sides, starting on the left.
    const GRID: [usize; 8] = [1, 3, 4, 6, 7, 9, 10, 12];
    let slot = GRID.iter().position(|&number| number == slice.number);
    match slice.number {
        START_LINE => Tile::StartLine,
        _ if slot.is_some_and(|slot| (slot % 2 == 0) == (side < 0.0)) => Tile::GridSlot,
        _ if slice.jump.is_some() => Tile::HazardDeck,
        _ if side == -outer_side => Tile::KerbDeck,
        number if number % 4 == 0 => Tile::MarkedDeck,
        _ => Tile::Deck,
    }
}
