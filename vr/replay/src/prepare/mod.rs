//! Arranges a library for drawing: one vertex buffer, one texture array, and a culling tree for each part of a mesh.

mod layers;
mod sky;
mod tree;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use vr_commands::{Animation, FACE_SHEET_SIZE, Library, Shelf, Surface, Triangle, Vertex};

use crate::Error;
pub(crate) use layers::{Layer, Layers, MOST_TEXTURES};
pub(crate) use tree::{Node, NodeContent};

/// A vertex is shared if it is among this many before it, as the halves of a quad are.
const SHARED_WITHIN: usize = 4;

/// A library, ready for the planner and the painter.
pub struct Prepared {
    pub(crate) shelf: Shelf,
    pub(crate) catalogue: Catalogue,
    pub(crate) vertices: Vec<PackedVertex>,
    /// The first three make a triangle without area.
    pub(crate) indices: Vec<u32>,
    pub(crate) layers: Layers,
}

/// What the planner knows of a library.
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalogue {
    pub meshes: Vec<Vec<Part>>,
    pub nodes: Vec<Node>,
    pub textures: Vec<Layer>,
}

/// The triangles of a mesh that are drawn in one pass.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub pass: Pass,
    pub root: u32,
    /// For a sky: the directions in which it is opaque make a whole sphere, for an eye within this far of its origin.
    pub closed_within: f32,
}

/// The steps of drawing a world, in order. Those that write depth without discarding come first, for early depth tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pass {
    Face,
    Opaque,
    Cutout,
    Sky,
    /// Opaque and cut-out geometry that reaches into the distance fade.
    Fading,
    Decal,
    Translucent,
}

impl Pass {
    pub const ALL: [Self; 7] = [
        Self::Face,
        Self::Opaque,
        Self::Cutout,
        Self::Sky,
        Self::Fading,
        Self::Decal,
        Self::Translucent,
    ];
}

/// The vertex of `shaders/mesh.vert`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PackedVertex {
    pub position: [f32; 3],
    pub uv: [f32; 2],
    pub colour: [u8; 4],
    pub billboard: [f32; 2],
    /// Layer, kind of animation, slot and phase.
    pub extras: [u16; 4],
}

impl Prepared {
    pub fn new(library: &Library) -> Result<Self, Error> {
        let layers = Layers::new(&library.textures)?;
        let catalogue = Catalogue { textures: layers.textures.clone(), ..Catalogue::default() };
        let vertices = vec![PackedVertex::zeroed()];
        let mut prepared =
            Self { shelf: library.shelf, catalogue, vertices, indices: vec![0; 3], layers };
        for mesh in &library.meshes {
            let mut by_pass = Pass::ALL.map(|pass| (pass, Vec::new()));
            for triangle in &mesh.triangles {
                by_pass[prepared.pass_of(triangle) as usize].1.push(triangle);
            }
            let used = by_pass.into_iter().filter(|(_, triangles)| !triangles.is_empty());
            let parts = used.map(|(pass, triangles)| prepared.add_part(pass, triangles)).collect();
            prepared.catalogue.meshes.push(parts);
        }
        Ok(prepared)
    }

    fn add_part(&mut self, pass: Pass, triangles: Vec<&Triangle>) -> Part {
        let mut nodes = std::mem::take(&mut self.catalogue.nodes);
        let mut closed_within = 0.0;
        let root = if pass == Pass::Sky {
            let lid =
                sky::close(triangles.iter().copied().filter(|triangle| self.is_opaque(triangle)));
            closed_within = lid.closed_within;
            let in_order: Vec<&Triangle> = lid.triangles.iter().chain(triangles).collect();
            tree::add_leaf(&mut nodes, &in_order, &mut |leaf| self.add_triangles(leaf))
        } else {
            tree::add(&mut nodes, &triangles, &mut |leaf| self.add_triangles(leaf))
        };
        self.catalogue.nodes = nodes;
        Part { pass, root, closed_within }
    }

    fn pass_of(&self, triangle: &Triangle) -> Pass {
        match triangle.surface {
            Surface::Solid if self.layers.of(triangle.texture).has_holes => Pass::Cutout,
            Surface::Solid => Pass::Opaque,
            Surface::Face => Pass::Face,
            Surface::Sky => Pass::Sky,
            Surface::Decal => Pass::Decal,
            Surface::Translucent => Pass::Translucent,
        }
    }

    fn is_opaque(&self, triangle: &Triangle) -> bool {
        let is_plain =
            |corner: &Vertex| corner.colour[3] == u8::MAX && corner.billboard == Vec2::ZERO;
        triangle.two_sided
            && !self.layers.of(triangle.texture).has_holes
            && triangle.corners.iter().all(is_plain)
    }

    /// A two-sided triangle goes in with both windings, so that no draw has to switch culling.
    fn add_triangles(&mut self, triangles: &[&Triangle]) -> NodeContent {
        let first_index = self.indices.len() as u32;

        for triangle in triangles {
            let [a, b, c] =
                triangle.corners.map(|corner| {
                    let vertex = self.pack(triangle, &corner);
                    let recent =
                        self.vertices.iter().rev().take(SHARED_WITHIN).position(|known| {
                            bytemuck::bytes_of(known) == bytemuck::bytes_of(&vertex)
                        });
                    if recent.is_none() {
                        self.vertices.push(vertex);
                    }
                    (self.vertices.len() - 1 - recent.unwrap_or(0)) as u32
                });
            self.indices.extend([a, b, c]);
            if triangle.two_sided {
                self.indices.extend([a, c, b]);
            }
        }
        let indices = self.indices.len() as u32 - first_index;
        NodeContent::Leaf { first_index, indices, triangles: triangles.len() as u32 }
    }

    fn pack(&self, triangle: &Triangle, corner: &Vertex) -> PackedVertex {
        let layer = self.layers.of(triangle.texture);
        let uv = match triangle.surface {
            // The face sheet is a render target, so its rows run upwards.
            Surface::Face => {
                Vec2::Y + corner.texel / FACE_SHEET_SIZE.as_vec2() * Vec2::new(1.0, -1.0)
            }
            _ => corner.texel * layer.uv_per_texel,
        };
        let [kind, slot, phase] = match corner.animation {
            Animation::Still => [0, 0, 0],
            Animation::Colour { slot } => [1, slot, 0],
            Animation::Offset { slot } => [2, slot, 0],
            Animation::Wave { slot, phase } => [3, slot, phase],
        };
        PackedVertex {
            position: corner.position.into(),
            uv: uv.into(),
            colour: corner.colour,
            billboard: corner.billboard.into(),
            extras: [layer.index, kind, slot, phase],
        }
    }
}
