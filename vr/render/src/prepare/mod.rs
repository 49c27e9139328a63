//! Arranges a library for drawing: one vertex buffer, one texture array, and a culling tree for each part of a mesh.

mod layers;
mod sky;
mod tree;

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use vr_commands::{
    Animation, INSTRUMENTS_SIZE, Library, LibraryId, Sides, Surface, Triangle, Vertex,
};

use crate::Error;
pub(crate) use layers::{Layer, Layers, MOST_TEXTURES};
pub(crate) use tree::{Node, NodeContent};

/// A vertex is shared if it is among this many before it, as the halves of a quad are.
const SHARED_WITHIN: usize = 4;
/// A back that gives way is drawn a thousandth further off, which outweighs rounding even at a grazing angle.
const YIELDING_DEPTH_SHARE: f32 = 0.999;

/// A library, ready for the planner and the renderer.
pub struct Prepared {
    pub(crate) library_id: LibraryId,
    pub(crate) catalogue: Catalogue,
    pub(crate) vertices: Vec<PackedVertex>,
    /// Pass by pass, so that what one draw needs lies close together.
    pub(crate) indices: Vec<u32>,
    pub(crate) layers: Layers,
}

/// What the planner knows of a library.
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalogue {
    pub meshes: Vec<Vec<Part>>,
    pub nodes: Vec<Node>,
    /// In the order of their indices. The first is a triangle without area.
    pub leaves: Vec<Leaf>,
    pub textures: Vec<Layer>,
}

/// Triangles that are culled together.
#[derive(Clone, Debug)]
pub(crate) struct Leaf {
    pub indices: Range<u32>,
    /// Numbered through the library, counting both sides of a triangle as one.
    pub triangles: Range<u32>,
}

/// The triangles of a mesh that are drawn in one pass.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub pass: Pass,
    pub root: u32,
    /// For a sky: the directions in which it is opaque make a whole sphere, for an eye within this far of its origin.
    pub closed_within: f32,
}

/// A kind of surface, with a shader and a state of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pass {
    Instruments,
    /// Opaque and untextured.
    Plain,
    Opaque,
    Cutout,
    /// What a sky begins with that needs no blending, if none of it has a texture.
    PlainDome,
    /// The same, if some has.
    Dome,
    Sky,
    /// Plain, opaque and cut-out geometry that reaches into the distance fade.
    Fading,
    Decal,
    Translucent,
}

impl Pass {
    pub const ALL: [Self; 10] = [
        Self::Instruments,
        Self::Plain,
        Self::Opaque,
        Self::Cutout,
        Self::PlainDome,
        Self::Dome,
        Self::Sky,
        Self::Fading,
        Self::Decal,
        Self::Translucent,
    ];

    pub fn is_sky(self) -> bool {
        matches!(self, Self::PlainDome | Self::Dome | Self::Sky)
    }
}

/// The vertex of `shaders/mesh.vert`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PackedVertex {
    pub position: [f32; 3],
    pub texel: [f32; 2],
    pub colour: [u8; 4],
    pub billboard: [f32; 2],
    /// These four are one attribute.
    pub layer: u16,
    pub animation: u16,
    pub slot: u16,
    pub phase: u16,
    pub depth_share: f32,
    pub leaf: u32,
}

impl PackedVertex {
    /// The kinds of animation.
    pub const STILL: u16 = 0;
    pub const COLOUR: u16 = 1;
    pub const OFFSET: u16 = 2;
    pub const WAVE: u16 = 3;
}

impl Prepared {
    /// Which library it replaces.
    pub fn id(&self) -> LibraryId {
        self.library_id
    }

    /// Slow for a large library, but any thread can do it.
    pub fn new(library: &Library) -> Result<Self, Error> {
        let layers = Layers::new(&library.textures)?;
        let catalogue = Catalogue {
            meshes: vec![Vec::new(); library.meshes.len()],
            nodes: Vec::new(),
            leaves: vec![Leaf { indices: 0..3, triangles: 0..0 }],
            textures: layers.textures.clone(),
        };
        let vertices = vec![PackedVertex::zeroed()];
        let mut prepared = Self {
            library_id: library.library_id,
            catalogue,
            vertices,
            indices: vec![0; 3],
            layers,
        };
        let mut sorted = Pass::ALL.map(|_| vec![Vec::new(); library.meshes.len()]);
        for (index, mesh) in library.meshes.iter().enumerate() {
            for triangle in &mesh.triangles {
                sorted[prepared.pass_of(triangle) as usize][index].push(triangle);
            }
        }
        for (pass, meshes) in Pass::ALL.into_iter().zip(sorted) {
            for (index, triangles) in meshes.into_iter().enumerate() {
                if pass == Pass::Sky {
                    prepared.add_sky(index, triangles);
                } else {
                    prepared.add_part(index, pass, &triangles, 0.0);
                }
            }
        }
        Ok(prepared)
    }

    fn add_sky(&mut self, mesh: usize, triangles: Vec<&Triangle>) {
        let lid = sky::close(&triangles, &self.layers);
        let in_order: Vec<&Triangle> = lid.triangles.iter().chain(triangles).collect();
        let needs_no_blending = |triangle: &&&Triangle| {
            sky::is_opaque(triangle, &self.layers)
                && triangle.corners.iter().all(|corner| corner.animation == Animation::Still)
        };
        let (dome, rest) = in_order.split_at(in_order.iter().take_while(needs_no_blending).count());
        let is_plain = dome.iter().all(|triangle| triangle.texture.is_none());
        let dome_pass = if is_plain { Pass::PlainDome } else { Pass::Dome };
        self.add_part(mesh, dome_pass, dome, lid.closed_within);
        self.add_part(mesh, Pass::Sky, rest, lid.closed_within);
    }

    fn add_part(&mut self, mesh: usize, pass: Pass, triangles: &[&Triangle], closed_within: f32) {
        if triangles.is_empty() {
            return;
        }
        let mut nodes = std::mem::take(&mut self.catalogue.nodes);
        // A sky's triangles must keep their order, so it is not divided.
        let add = if pass.is_sky() { tree::add_leaf } else { tree::add };
        let root = add(&mut nodes, triangles, &mut |leaf| self.add_leaf(leaf));
        self.catalogue.nodes = nodes;
        self.catalogue.meshes[mesh].push(Part { pass, root, closed_within });
    }

    fn pass_of(&self, triangle: &Triangle) -> Pass {
        match triangle.surface {
            Surface::Solid if triangle.texture.is_none() => Pass::Plain,
            Surface::Solid if self.layers.of(triangle.texture).has_holes => Pass::Cutout,
            Surface::Solid => Pass::Opaque,
            Surface::Instruments => Pass::Instruments,
            Surface::Sky => Pass::Sky,
            Surface::Decal => Pass::Decal,
            Surface::Translucent => Pass::Translucent,
        }
    }

    /// A back goes in as a triangle of its own, so that no draw has to switch culling.
    fn add_leaf(&mut self, triangles: &[&Triangle]) -> NodeContent {
        let first_index = self.indices.len() as u32;
        for triangle in triangles {
            let [a, b, c] = self.add_corners(triangle, 1.0);
            self.indices.extend([a, b, c]);
            if triangle.sides == Sides::Both {
                self.indices.extend([a, c, b]);
            }
        }
        for triangle in triangles.iter().filter(|triangle| triangle.sides == Sides::FrontFirst) {
            let [a, b, c] = self.add_corners(triangle, YIELDING_DEPTH_SHARE);
            self.indices.extend([a, c, b]);
        }
        let end_index = self.indices.len() as u32;
        let leaves = &mut self.catalogue.leaves;
        let first_triangle = leaves.last().map_or(0, |leaf| leaf.triangles.end);
        let triangles = first_triangle..first_triangle + triangles.len() as u32;
        leaves.push(Leaf { indices: first_index..end_index, triangles });
        NodeContent::Leaf(leaves.len() as u32 - 1)
    }

    fn add_corners(&mut self, triangle: &Triangle, depth_share: f32) -> [u32; 3] {
        triangle.corners.map(|corner| {
            let vertex = self.pack(triangle, &corner, depth_share);
            let is_same = |known| bytemuck::bytes_of(known) == bytemuck::bytes_of(&vertex);
            let recent = self.vertices.iter().rev().take(SHARED_WITHIN).position(is_same);
            if recent.is_none() {
                self.vertices.push(vertex);
            }
            (self.vertices.len() - 1 - recent.unwrap_or(0)) as u32
        })
    }

    /// For the leaf that is being added.
    fn pack(&self, triangle: &Triangle, corner: &Vertex, depth_share: f32) -> PackedVertex {
        let layer = self.layers.of(triangle.texture);
        let texel = match triangle.surface {
            // The instruments' texture is a render target, so its rows run upwards.
            Surface::Instruments => {
                Vec2::new(corner.texel.x, INSTRUMENTS_SIZE.y as f32 - corner.texel.y)
            }
            _ => corner.texel * layer.scale,
        };
        let (animation, slot, phase) = match corner.animation {
            Animation::Still => (PackedVertex::STILL, 0, 0),
            Animation::Colour { slot } => (PackedVertex::COLOUR, slot, 0),
            Animation::Offset { slot } => (PackedVertex::OFFSET, slot, 0),
            Animation::Wave { slot, phase } => (PackedVertex::WAVE, slot, phase),
        };
        PackedVertex {
            position: corner.position.into(),
            texel: texel.into(),
            colour: corner.colour,
            billboard: corner.billboard.into(),
            layer: layer.index,
            animation,
            slot,
            phase,
            depth_share,
            leaf: self.catalogue.leaves.len() as u32,
        }
    }
}
