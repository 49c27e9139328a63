use glam::{Vec2, Vec3};

use crate::Rgba;

/// Meshes and their textures, uploaded together and once.
#[derive(Clone, Debug)]
pub struct Library {
    pub library_id: LibraryId,
    pub textures: Vec<Bitmap>,
    pub meshes: Vec<Mesh>,
}

impl Library {
    pub fn new(library_id: LibraryId) -> Self {
        Self { library_id, textures: Vec::new(), meshes: Vec::new() }
    }

    pub fn add_texture(&mut self, bitmap: Bitmap) -> TextureId {
        self.textures.push(bitmap);
        TextureId(self.textures.len() as u32 - 1)
    }

    pub fn add_mesh(&mut self, mesh: Mesh) -> MeshId {
        self.meshes.push(mesh);
        MeshId { library_id: self.library_id, index: self.meshes.len() as u32 - 1 }
    }
}

/// The renderer holds one library for each id; a new one replaces the old.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LibraryId {
    /// What every scene may need.
    Resident,
    /// What only the present level needs.
    Level,
}

/// An index into one library's meshes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MeshId {
    pub library_id: LibraryId,
    pub index: u32,
}

/// An index into a library's textures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextureId(pub u32);

/// Texels, row by row from the top. Nothing repeats: beyond the edge, the edge continues.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    pub texels: Vec<Rgba>,
}

/// Triangles of any number and extent: the renderer divides a large mesh for culling.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub triangles: Vec<Triangle>,
}

#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    /// Anticlockwise, seen from the front.
    pub corners: [Vertex; 3],
    pub texture: Option<TextureId>,
    pub surface: Surface,
    pub sides: Sides,
}

/// Which sides of a triangle can be seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sides {
    Front,
    Both,
    /// Both, but the back gives way to any front that lies in its plane.
    FrontFirst,
}

/// How a triangle is drawn, and what it hides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// Hides what is behind it, except through its texture's clear texels.
    Solid,
    /// Shows the instruments' texture in place of a texture, and is never behind the camera's glass.
    Instruments,
    /// Infinitely far away and centred on the eye. Later triangles cover earlier ones.
    Sky,
    /// See-through, and wins over the surface in which it lies.
    Decal,
    /// See-through, and hides nothing.
    Translucent,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vertex {
    pub position: Vec3,
    /// In texels, from the top left corner of the texture.
    pub texel: Vec2,
    pub colour: Rgba,
    /// A further offset, right and down as the viewer sees it, which makes billboards.
    pub billboard: Vec2,
    pub animation: Animation,
}

/// How a vertex uses its draw's values. A slot counts from [`Draw::first_value`](crate::Draw::first_value).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Animation {
    #[default]
    Still,
    /// The slot is the colour, from 0 to 1.
    Colour { slot: u16 },
    /// The slot is added to the position.
    Offset { slot: u16 },
    /// The slot and the next two are `mean`, `swing` and `rate`: the colour is `mean + swing * sin(rate * phase)`.
    Wave { slot: u16, phase: u16 },
}
