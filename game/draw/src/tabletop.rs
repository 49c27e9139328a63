//! The whole circuit as a model on a table in front of the seat.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec3};
use vr_commands::{
    Camera, Command, Draw, Mesh, Mode, Rgba, Sides, Surface, Triangle, Vertex, World,
};
use wipeout_settings::Settings;

use crate::{CircuitScene, CommonMeshes, lens};

/// In metres from the eye: near enough to lean over, and low enough to look down on.
const TABLE_CENTRE: Vec3 = Vec3::new(0.0, 0.55, 0.95);
const TABLE_RADIUS: f32 = 0.85;
/// The share of the table's width that the track's diagonal takes.
const TRACK_SHARE: f32 = 0.9;
/// True to scale, a ship would be a few millimetres long.
const CRAFT_ENLARGEMENT: f32 = 5.0;
const GAP_UNDER_TRACK: f32 = 0.04;
const FLAT_UNITS_PER_METRE: f32 = 100.0;
const TABLE_SIDES: usize = 64;
/// From the middle outwards: radius, drop and colour.
const TABLE_RINGS: [(f32, f32, Rgba); 5] = [
    (0.0, 0.0, [26, 34, 52, 255]),
    (0.97, 0.0, [12, 16, 26, 255]),
    (0.98, 0.0, [60, 170, 220, 255]),
    (1.0, 0.01, [12, 16, 26, 255]),
    (0.9, 0.12, [0, 0, 0, 255]),
];

const PIN_RINGS: [(f32, f32, Rgba); 3] = [
    (0.0, -0.02, [255, 120, 0, 255]),
    (0.012, -0.055, [255, 200, 30, 255]),
    (0.0, -0.062, [255, 245, 170, 255]),
];

/// A headset's wearer looks down by themselves; a screen has to be aimed.
pub fn camera(mode: Mode) -> Camera {
    if mode == Mode::Stereo {
        return lens();
    }
    let position = Vec3::new(0.0, -0.3, 0.1) * FLAT_UNITS_PER_METRE;
    Camera { position, angles: Vec3::new(-0.9, 0.0, 0.0), near: 1.0, ..lens() }
}

/// A disc of radius 1.
pub fn table() -> Mesh {
    turned(&TABLE_RINGS)
}

/// At the table's scale, with its point just above the origin.
pub fn pin() -> Mesh {
    turned(&PIN_RINGS)
}

/// A solid of revolution.
fn turned(rings: &[(f32, f32, Rgba)]) -> Mesh {
    let mut mesh = Mesh::default();
    for (rings, side) in
        rings.windows(2).flat_map(|rings| (0..TABLE_SIDES).map(move |side| (rings, side)))
    {
        let corner = |(ring, step): (usize, usize)| {
            let (radius, drop, colour) = rings[ring];
            let (sin, cos) = (TAU * (side + step) as f32 / TABLE_SIDES as f32).sin_cos();
            Vertex {
                position: Vec3::new(cos * radius, drop, sin * radius),
                colour,
                ..Vertex::default()
            }
        };
        for corners in [[(0, 0), (1, 0), (1, 1)], [(0, 0), (1, 1), (0, 1)]] {
            mesh.triangles.push(Triangle {
                corners: corners.map(corner),
                texture: None,
                surface: Surface::Solid,
                sides: Sides::Both,
            });
        }
    }
    mesh
}

/// Where the table stands, and how the circuit is scaled to lie on it.
pub struct Layout {
    table: Affine3A,
    model: Affine3A,
    scale: f32,
}

impl Layout {
    pub fn new(circuit: &CircuitScene, turn: f32, settings: &Settings, mode: Mode) -> Self {
        let metre = if mode == Mode::Stereo { settings.world_scale } else { FLAT_UNITS_PER_METRE };
        let [min, max] = circuit.bounds;
        let scale = 2.0 * TABLE_RADIUS * TRACK_SHARE * metre / (max - min).length().max(1.0);
        let place =
            Affine3A::from_translation(TABLE_CENTRE * metre) * Affine3A::from_rotation_y(turn);
        let underside = min.midpoint(max).with_y(max.y + GAP_UNDER_TRACK * metre / scale);
        Self {
            table: place * Affine3A::from_scale(Vec3::splat(TABLE_RADIUS * metre)),
            model: place
                * Affine3A::from_scale(Vec3::splat(scale))
                * Affine3A::from_translation(-underside),
            scale,
        }
    }

    /// Stands a pin over a place on the circuit.
    pub fn mark(&self, meshes: &CommonMeshes, place: Vec3, world: &mut World) {
        let translation = self.model.transform_point3a(place.into());
        world.draw(Draw::new(meshes.pin, Affine3A { translation, ..self.table }));
    }

    /// Puts on the table what was recorded at full size: craft from one command on, and land from another.
    pub fn shrink(
        &self,
        meshes: &CommonMeshes,
        world: &mut World,
        first_craft: usize,
        first_land: usize,
    ) {
        for (index, command) in world.commands.iter_mut().enumerate().skip(first_craft) {
            let enlargement = if index < first_land { CRAFT_ENLARGEMENT } else { 1.0 };
            match command {
                Command::Mesh(draw) => {
                    draw.transform =
                        self.model * draw.transform * Affine3A::from_scale(Vec3::splat(enlargement))
                }
                Command::Sprite(sprite) => {
                    sprite.centre = self.model.transform_point3(sprite.centre);
                    sprite.size = sprite.size * self.scale * enlargement;
                }
                Command::Camera(_) => {}
            }
        }
        world.draw(Draw::new(meshes.table, self.table));
    }
}
