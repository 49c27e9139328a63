//! The models that move: ships with their flames, shadows and shields, the droid, and mines.

use std::f64::consts::TAU;

use assets_layout::{Image, Model, Object, Polygon};
use glam::{Affine3A, Mat3, Vec2, Vec3, Vec4};
use vr_commands::{Animation, Mesh, Rgba, Sides, Surface, Triangle, Vertex};

use crate::looks::{jitter, opaque, phase};
use crate::meshing::MeshBuilder;

const FLAME: Rgba = [180, 97, 120, 140];
const MOST_PLUME_TIPS: usize = 3;
/// How far a plume's tip flickers across and along it.
const FLICKER: Vec3 = Vec3::new(8.0, 8.0, 32.0);
/// Left, right and nose, in ship space and in texels.
const SHADOW_CORNERS: [(Vec3, Vec2); 3] = [
    (Vec3::new(-256.0, 0.0, -384.0), Vec2::new(0.0, 256.0)),
    (Vec3::new(256.0, 0.0, -384.0), Vec2::new(128.0, 256.0)),
    (Vec3::new(0.0, 0.0, 384.0), Vec2::new(64.0, 0.0)),
];
const SHADOW: Rgba = [0, 0, 0, 128];
const SHIELD_ALPHA: f32 = 48.0;
const DARK_LAMP: Rgba = [40, 40, 40, 255];
const MINE_LAMPS: usize = 8;
const MINE_LAMP_TIP: Rgba = [230, 0, 0, 255];

/// Reads [`plumes`].
pub fn ship<'a>(builder: &mut MeshBuilder<'a>, model: &'a Model) -> Mesh {
    let tips = plume_tips(&model.object);
    builder.mesh(&model.object, &model.images, |corner, vertex, surface| {
        if corner.polygon.flags & Polygon::FLAME != 0 {
            vertex.colour = FLAME;
            *surface = Surface::Translucent;
        }
        if let Some(tip) = tips.iter().position(|&tip| tip == corner.vertex()) {
            vertex.animation = Animation::Offset { slot: tip as u16 };
        }
    })
}

/// The vertices that more than three flame triangles share.
fn plume_tips(ship: &Object) -> Vec<u16> {
    let flames = ship.polygons().filter(|polygon| polygon.flags & Polygon::FLAME != 0);
    let corners: Vec<u16> = flames.flat_map(Polygon::corners).copied().collect();
    let mut tips = Vec::new();
    for &corner in &corners {
        if tips.len() < MOST_PLUME_TIPS
            && !tips.contains(&corner)
            && corners.iter().filter(|&&other| other == corner).count() > 3
        {
            tips.push(corner);
        }
    }
    tips
}

/// How far each tip of the engine flames is moved, with its flicker.
pub fn plumes(length: f32, clock: f64, pilot: usize) -> [Vec4; MOST_PLUME_TIPS] {
    std::array::from_fn(|tip| {
        (jitter(clock, (pilot * MOST_PLUME_TIPS + tip) as u32) * FLICKER - Vec3::Z * length)
            .extend(0.0)
    })
}

pub const NO_PLUMES: [Vec4; MOST_PLUME_TIPS] = [Vec4::ZERO; MOST_PLUME_TIPS];

/// Placed by [`shadow_transform`].
pub fn shadow<'a>(builder: &mut MeshBuilder<'a>, image: &'a Image) -> Mesh {
    let corners = SHADOW_CORNERS.map(|(position, texel)| Vertex {
        position,
        texel,
        colour: SHADOW,
        ..Vertex::default()
    });
    let texture = Some(builder.texture(image));
    Mesh {
        triangles: vec![Triangle {
            corners,
            texture,
            surface: Surface::Decal,
            sides: Sides::Front,
        }],
    }
}

/// Lays the shadow's mesh on these three points.
pub fn shadow_transform([left, right, nose]: [Vec3; 3]) -> Affine3A {
    let [(own_left, _), (own_right, _), (own_nose, _)] = SHADOW_CORNERS;
    let tail = left.midpoint(right);
    let axes = Mat3::from_cols(
        (right - left) / (own_right.x - own_left.x),
        Vec3::Y,
        (nose - tail) / (own_nose.z - own_left.z),
    );
    Affine3A::from_mat3_translation(axes, tail.midpoint(nose))
}

/// As seen from outside and from inside. Both read [`shield_ripple`].
pub fn shields<'a>(builder: &mut MeshBuilder<'a>, model: &'a Model) -> [Mesh; 2] {
    let mut outside = builder.mesh(&model.object, &model.images, |corner, vertex, surface| {
        vertex.animation = Animation::Wave { slot: 0, phase: corner.vertex() };
        *surface = Surface::Translucent;
    });
    for triangle in &mut outside.triangles {
        triangle.sides = Sides::Front;
    }
    let mut inside = outside.clone();
    for triangle in &mut inside.triangles {
        triangle.corners.reverse();
    }
    [outside, inside]
}

/// The mean, the swing and the rate of the shield's wave of colour.
pub fn shield_ripple(seconds_left: f32) -> [Vec4; 3] {
    let mean = Vec4::new(128.0, 128.0, 255.0, SHIELD_ALPHA);
    [mean / 255.0, Vec4::new(127.0, 127.0, 0.0, 0.0) / 255.0, Vec4::splat(0.05 * seconds_left)]
}

/// Reads [`droid_lamps`].
pub fn droid<'a>(builder: &mut MeshBuilder<'a>, model: &'a Model) -> Mesh {
    builder.mesh(&model.object, &model.images, |corner, vertex, _| {
        let slot = match corner.primitive {
            0..=1 => 0,
            2..=5 => 1,
            6..=10 => 2,
            _ => return,
        };
        if corner.number < 3 {
            vertex.animation = Animation::Colour { slot };
        } else {
            vertex.colour = DARK_LAMP;
        }
    })
}

/// The colours of its three lamps at this time.
pub fn droid_lamps(clock: f64) -> [Vec4; 3] {
    let half_phase = phase(clock, TAU / 2.0);
    let pulse = |angle: f32| 127.0 * angle.sin() + 128.0;
    [
        Vec3::new(40.0, pulse(2.0 * half_phase + 0.2), 40.0),
        Vec3::new(0.5, 1.0, 0.5) * pulse(half_phase + 0.1),
        Vec3::new(pulse(2.0 * half_phase), 40.0, 40.0),
    ]
    .map(opaque)
}

/// Reads [`mine_lamps`].
pub fn mine<'a>(builder: &mut MeshBuilder<'a>, model: &'a Model) -> Mesh {
    builder.mesh(&model.object, &model.images, |corner, vertex, _| match corner.number {
        _ if corner.primitive >= MINE_LAMPS => {}
        0 => vertex.colour = MINE_LAMP_TIP,
        _ => vertex.animation = Animation::Colour { slot: 0 },
    })
}

/// A mine's place gives it a phase of its own, which it keeps when other weapons end.
pub fn mine_lamps(clock: f64, position: Vec3) -> [Vec4; 1] {
    const RADIANS_PER_UNIT: f32 = 0.001;
    let angle = phase(clock, TAU) + (position.x + position.z) * RADIANS_PER_UNIT;
    [opaque(Vec3::new(128.0 + 128.0 * angle.sin(), 64.0, 0.0))]
}
