use glam::{Affine3A, Vec3, Vec4};

use crate::{Camera, MeshId, Rgba, TextureId};

/// The 3D segment. The renderer chooses the order of drawing and what is out of sight.
#[derive(Clone, Debug, Default)]
pub struct World {
    pub commands: Vec<Command>,
    /// What animated vertices read; see [`Animation`](crate::Animation).
    pub values: Vec<Vec4>,
}

/// One step of a [`World`].
#[derive(Clone, Copy, Debug)]
pub enum Command {
    /// Views the commands that follow. All cameras share one depth buffer.
    Camera(Camera),
    Mesh(Draw),
    Sprite(Sprite),
}

impl World {
    pub(crate) fn with_room() -> Self {
        Self { commands: Vec::with_capacity(4096), values: Vec::with_capacity(1024) }
    }

    pub fn clear(&mut self) {
        self.commands.clear();
        self.values.clear();
    }

    /// Views what is added after it.
    pub fn camera(&mut self, camera: Camera) {
        self.commands.push(Command::Camera(camera));
    }

    #[inline]
    pub fn draw(&mut self, draw: Draw) {
        self.commands.push(Command::Mesh(draw));
    }

    #[inline]
    pub fn sprite(&mut self, sprite: Sprite) {
        self.commands.push(Command::Sprite(sprite));
    }

    /// Adds one draw's animated values, and returns its [`Draw::first_value`].
    #[inline]
    pub fn values(&mut self, values: impl IntoIterator<Item = Vec4>) -> u32 {
        let first = self.values.len() as u32;
        self.values.extend(values);
        first
    }

    pub fn cameras(&self) -> impl Iterator<Item = &Camera> {
        self.commands.iter().filter_map(|command| match command {
            Command::Camera(camera) => Some(camera),
            _ => None,
        })
    }
}

/// One appearance of a mesh.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    pub mesh: MeshId,
    pub transform: Affine3A,
    pub space: Space,
    /// Where this draw's animated values begin.
    pub first_value: u32,
    /// Below 1 the whole mesh is see-through and hides nothing.
    pub opacity: f32,
    /// On the near side of the camera's glass.
    pub is_indoors: bool,
}

impl Draw {
    /// Opaque, outdoors and in world space.
    #[inline]
    pub fn new(mesh: MeshId, transform: Affine3A) -> Self {
        Self {
            mesh,
            transform,
            space: Space::World,
            first_value: 0,
            opacity: 1.0,
            is_indoors: false,
        }
    }

    /// With the values that [`World::values`] has just added.
    #[inline]
    pub fn animated(self, first_value: u32) -> Self {
        Self { first_value, ..self }
    }
}

/// What a draw's transform leads into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    World,
    /// The frame that the head moves in: the camera, after the player's comfort settings.
    Seat,
}

/// A square that faces the viewer and shows a whole texture of the resident library.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    pub centre: Vec3,
    pub size: f32,
    pub colour: Rgba,
    pub texture: TextureId,
    pub style: SpriteStyle,
}

/// How a sprite meets what else is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpriteStyle {
    /// Adds its light to what is behind it.
    Glow,
    /// Shows through everything.
    Marker,
}
