//! A circuit's track, scenery and sky, with their lamps, pads, pumps and aurora.

use std::f64::consts::TAU;

use assets_layout::{Circuit, Face, Image, Object, Rgb, Shading, Shape};
use glam::{Affine3A, Mat3, Vec2, Vec3, Vec4};
use vr_commands::{
    Animation, Draw, Library, LibraryId, Mesh, MeshId, Sides, Surface, Triangle, Vertex, World,
};
use wipeout_race::{Call, PadState};

use crate::looks::{opaque, phase};
use crate::meshing::{Corner, MeshBuilder, move_by, with_alpha};

/// The land's animated values: three start lights, the red lamps, then one for each pickup pad.
const RED_LAMP_SLOT: u16 = 3;
const FIRST_PAD_SLOT: u16 = 4;
const BOOST_PAD: Rgb = [0, 0, 255];
const START_LIGHTS: [Vec3; 3] =
    [Vec3::new(255.0, 0.0, 0.0), Vec3::new(255.0, 128.0, 0.0), Vec3::new(0.0, 255.0, 0.0)];
const UNLIT: Vec3 = Vec3::splat(32.0);
const PAD_RADIANS_PER_SECOND: f64 = 1.5;
const PUMP_SECONDS: f64 = 8.0;
/// Heights in the sky's model, where up is negative. The aurora's outer edges keep their colour.
const AURORA_ABOVE: i16 = -6000;
const AURORA_LOWER_EDGE: i16 = -6800;
const AURORA_UPPER_EDGE: i16 = -11000;

/// A circuit's meshes, by name, with what animates among them.
pub struct CircuitScene {
    /// The track, then the scenery that stands still: the first hides much of the second, and little the other way.
    land: [MeshId; 2],
    sky: MeshId,
    sky_offset: f32,
    pumps: Vec<(MeshId, Vec3)>,
    pads: Vec<Pad>,
    /// The corners of a box round the track.
    pub(crate) bounds: [Vec3; 2],
}

struct Pad {
    face: usize,
    dormant: Vec4,
    /// The cosine and sine of its lead in the colour cycle.
    lead: Vec2,
}

impl CircuitScene {
    pub fn new(circuit: &Circuit) -> (Self, Library) {
        let mut builder = MeshBuilder::new(LibraryId::Level);
        let mut track = Mesh::default();
        let mut scenery = Mesh::default();
        let mut pumps = Vec::new();
        for object in &circuit.scenery.objects {
            let mut mesh = builder.mesh(object, &circuit.scenery.images, |corner, vertex, _| {
                light_lamps(object, corner, vertex)
            });
            if circuit.is_from_disc {
                ignore_flags(&mut mesh);
            }
            if object.name.starts_with("donkey") {
                pumps.push((builder.library.add_mesh(mesh), object.origin.as_vec3()));
            } else {
                move_by(&mut mesh, object.origin.as_vec3());
                scenery.triangles.append(&mut mesh.triangles);
            }
        }
        let pads = add_track(circuit, &mut builder, &mut track);
        let sky = sky_mesh(circuit, &mut builder);
        let corners = circuit.track.vertices.iter().map(|vertex| vertex.as_vec3());
        let bounds = corners.fold([Vec3::INFINITY, Vec3::NEG_INFINITY], |[min, max], corner| {
            [min.min(corner), max.max(corner)]
        });
        let land = [track, scenery].map(|mesh| builder.library.add_mesh(mesh));
        let sky = builder.library.add_mesh(sky);
        (
            Self { land, sky, sky_offset: circuit.tuning.sky_offset, pumps, pads, bounds },
            builder.library,
        )
    }

    /// Records the track and the scenery as they are at `clock`.
    pub fn record_land(
        &self,
        clock: f64,
        call: Option<Call>,
        pad_state: impl Fn(usize) -> PadState,
        world: &mut World,
    ) {
        let lit = match call {
            None | Some(Call::Three) => 0,
            Some(Call::Two) => 1,
            Some(Call::One) => 2,
            Some(Call::Go) => 3,
        };
        let first_value = world.values(
            (0..3).map(|light| opaque(if light < lit { START_LIGHTS[light] } else { UNLIT })),
        );
        world.values([opaque(Vec3::X * (128.0 + 128.0 * phase(clock, TAU).sin()))]);
        let cycle = Vec2::from_angle(phase(clock, PAD_RADIANS_PER_SECOND));
        world.values(self.pads.iter().map(|pad| match pad_state(pad.face) {
            PadState::Dormant => pad.dormant,
            PadState::Recharging => Vec4::ONE,
            PadState::Armed => {
                let Vec2 { x: cos, y: sin } = cycle.rotate(pad.lead);
                (Vec4::new(sin, cos, -sin, 1.0) * 127.0 + 128.0) / 255.0
            }
        }));
        for mesh in self.land {
            world.draw(Draw::new(mesh, Affine3A::IDENTITY).animated(first_value));
        }
        let rocking = Mat3::from_rotation_x(phase(clock, TAU / PUMP_SECONDS).sin());
        for &(pump, origin) in &self.pumps {
            world.draw(Draw::new(pump, Affine3A::from_mat3_translation(rocking, origin)));
        }
    }

    pub fn record_sky(&self, clock: f64, world: &mut World) {
        let drift = phase(clock, 1.0 / 30.0);
        let rates = Vec4::new(drift, drift + 0.054, drift + 0.039, 0.0);
        let aurora = world.values([
            opaque(Vec3::splat(190.0)),
            Vec3::splat(64.0 / 255.0).extend(0.0),
            rates,
        ]);
        world.draw(
            Draw::new(self.sky, Affine3A::from_translation(Vec3::Y * self.sky_offset))
                .animated(aurora),
        );
    }
}

/// Makes every polygon solid and two-sided. Walls that were built back to back still show each its own face.
fn ignore_flags(mesh: &mut Mesh) {
    for triangle in &mut mesh.triangles {
        let is_sprite = triangle.corners.iter().any(|corner| corner.billboard != Vec2::ZERO);
        if triangle.sides == Sides::Front && !is_sprite {
            triangle.sides = Sides::FrontFirst;
        }
        triangle.surface = Surface::Solid;
        for corner in &mut triangle.corners {
            corner.colour[3] = u8::MAX;
        }
    }
}

fn light_lamps(object: &Object, corner: Corner, vertex: &mut Vertex) {
    if object.name.starts_with("start") && corner.primitive < START_LIGHTS.len() {
        vertex.animation = Animation::Colour { slot: corner.primitive as u16 };
    } else if object.name.starts_with("redl") && corner.primitive == 0 {
        vertex.animation = Animation::Colour { slot: RED_LAMP_SLOT };
    }
}

fn add_track<'a>(circuit: &'a Circuit, builder: &mut MeshBuilder<'a>, land: &mut Mesh) -> Vec<Pad> {
    let track = &circuit.track;
    let mut pads = Vec::new();
    for section in &track.sections {
        for index in section.faces.clone() {
            let face = &track.faces[index];
            let may_be_pad = index == section.left_deck || index == section.right_deck;
            let colour = if may_be_pad && face.has(Face::BOOST) { BOOST_PAD } else { face.colour };
            let mut animation = Animation::Still;
            let slot =
                u16::try_from(pads.len()).ok().and_then(|pad| pad.checked_add(FIRST_PAD_SLOT));
            if let Some(slot) =
                slot.filter(|_| may_be_pad && face.has(Face::PICKUP_LEFT | Face::PICKUP_RIGHT))
            {
                animation = Animation::Colour { slot };
                let dormant = opaque(colour.map(f32::from).into());
                pads.push(Pad { face: index, dormant, lead: Vec2::from_angle(pads.len() as f32) });
            }
            let tile: &Image = &circuit.tiles[usize::from(face.tile)];
            let positions = track.corners(face);
            let uvs = face.uvs();
            let texture = Some(builder.texture(tile));
            let corner = |number: usize| Vertex {
                position: positions[number],
                texel: Vec2::from(uvs[number]) * Vec2::new(tile.width as f32, tile.height as f32),
                colour: with_alpha(colour, u8::MAX),
                animation,
                ..Vertex::default()
            };
            let triangle = |numbers: [usize; 3]| Triangle {
                corners: numbers.map(corner),
                texture,
                surface: Surface::Solid,
                sides: Sides::Both,
            };
            land.triangles.extend(Face::TRIANGLES.map(triangle));
        }
    }
    pads
}

fn sky_mesh<'a>(circuit: &'a Circuit, builder: &mut MeshBuilder<'a>) -> Mesh {
    let sky = &circuit.sky.object;
    let mut mesh = builder.mesh(sky, &circuit.sky.images, |corner, vertex, _| {
        if circuit.tuning.aurora && is_in_aurora(sky, corner) {
            vertex.animation = Animation::Wave { slot: 0, phase: corner.vertex() };
        }
    });
    for triangle in &mut mesh.triangles {
        triangle.surface = Surface::Sky;
        triangle.sides = Sides::Both;
    }
    mesh
}

fn is_in_aurora(sky: &Object, Corner { polygon, number, .. }: Corner) -> bool {
    let height = sky.vertices[usize::from(polygon.vertices[0])].y;
    let is_edge = if number < 2 { height < AURORA_UPPER_EDGE } else { height > AURORA_LOWER_EDGE };
    let is_curtain = polygon.shape == Shape::Quad
        && polygon.shading == Shading::Smooth
        && polygon.texture.is_some();
    is_curtain && height < AURORA_ABOVE && !is_edge
}
