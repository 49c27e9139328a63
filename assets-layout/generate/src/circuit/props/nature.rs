//! Trees and rocks.

use super::PropContext;
use crate::colour::{Colour, WHITE, rgb};
use crate::maths::{at_height, bearing, circle, polygon, rotation};
use crate::mesh::{Mesh, glowing, matt};
use glam::{Vec2, Vec3, vec3};

const BARK: Colour = rgb(0x6b4a35);

pub fn palm(mesh: &mut Mesh, context: &mut PropContext) {
    let height = context.random.between(15.0, 24.0);
    let lean = context.random.between(1.0, 5.0);
    let crown = vec3(0.0, height, lean);
    mesh.tube(
        &[Vec3::NEG_Y * 2.0, vec3(0.0, height * 0.55, lean * 0.25), crown],
        3,
        |at| 1.0 - 0.25 * at as f32,
        |_, _| matt(BARK * 1.5),
    );
    for frond in 0..7 {
        let out = at_height(circle(frond as f32 / 7.0 + context.random.spread(0.04)), 0.0);
        let side = out.cross(Vec3::Y) * 1.7;
        let leaves = matt(context.any_leaves());
        let bend = crown + out * 4.6 + Vec3::Y * context.random.between(0.6, 2.6);
        mesh.two_sided_face(&[crown, bend + side, bend - side], leaves);
        mesh.two_sided_face(&[bend + side, bend + out * 5.0 - Vec3::Y * 3.6, bend - side], leaves);
    }
}

pub fn pine(mesh: &mut Mesh, context: &mut PropContext) {
    let height = context.random.between(6.0, 9.5);
    let leaves = context.leaves[0] * context.random.between(0.8, 1.15);
    mesh.lathe(Vec3::ZERO, 3, &[(1.0, -3.0), (0.8, 4.0)], |_| matt(BARK));
    for (radius, foot, top) in [(5.6, 0.35, 1.9), (4.3, 1.1, 2.5), (2.9, 1.85, 3.2)] {
        let rim = polygon(Vec2::ZERO, radius, 5);
        for side in 0..5 {
            let points = [
                at_height(rim[side], foot * height),
                at_height(rim[(side + 1) % 5], foot * height),
                Vec3::Y * top * height,
            ];
            mesh.shaded_face(&[points[1], points[0], points[2]], matt(leaves), |corner| {
                leaves * if corner == 2 { 1.5 } else { 0.85 }
            });
        }
    }
}

/// A tree in flower.
pub fn blossom(mesh: &mut Mesh, context: &mut PropContext) {
    let height = context.random.between(9.0, 13.0);
    mesh.lathe(Vec3::ZERO, 3, &[(1.7, -2.0), (0.7, height)], |_| matt(BARK * 0.7));
    for (offset, radius) in
        [(vec3(-2.5, 1.0, 0.0), 6.5), (vec3(4.0, -1.0, 2.0), 5.0), (vec3(1.0, 5.0, -1.0), 5.0)]
    {
        let petals = context.leaves[1].lerp(WHITE, context.random.between(0.0, 0.35));
        // Light comes through petals, so their undersides are painted brighter than white.
        let profile = [(0.0, -0.7), (0.95, -0.3), (0.8, 0.45), (0.0, 0.8)]
            .map(|(out, up)| (out * radius, up * radius));
        mesh.part(
            rotation(Vec3::X, context.random.spread(0.05)),
            offset + Vec3::Y * height,
            |mesh| {
                crag(mesh, context, 5, &profile, |band| {
                    petals * [vec3(1.6, 1.3, 1.35), vec3(1.35, 1.2, 1.2), WHITE * 1.1][band]
                });
            },
        );
    }
}

pub fn cactus(mesh: &mut Mesh, context: &mut PropContext) {
    let height = context.random.between(9.0, 14.0);
    let skin = matt(context.any_leaves());
    mesh.lathe(Vec3::ZERO, 4, &[(1.2, -2.0), (1.3, height), (0.0, height + 1.0)], |_| skin);
    for side in [-1.0, 1.0] {
        let elbow = vec3(side * 3.2, height * context.random.between(0.3, 0.55), 0.0);
        mesh.beam(elbow.with_x(0.0) - Vec3::Y, elbow, 1.2, skin);
        mesh.lathe(elbow, 4, &[(0.8, -0.6), (0.9, 4.0), (0.0, 4.8)], |_| skin);
    }
}

/// A lumpy upright shape from pairs of radius and height.
fn crag(
    mesh: &mut Mesh,
    context: &mut PropContext,
    sides: usize,
    profile: &[(f32, f32)],
    colour: impl Fn(usize) -> Colour,
) {
    let ring = |&(radius, height): &(f32, f32)| {
        let drift = Vec2::new(context.random.spread(0.14), context.random.spread(0.14)) * radius;
        let lump = |place: Vec2| {
            at_height(
                drift + place * context.random.between(0.8, 1.2),
                height + context.random.spread(0.1) * radius,
            )
        };
        polygon(Vec2::ZERO, radius, sides).into_iter().map(lump).collect()
    };
    mesh.skin(&profile.iter().map(ring).collect::<Vec<_>>(), |band, _| matt(colour(band)));
}

pub fn rock(mesh: &mut Mesh, context: &mut PropContext) {
    let height = context.random.between(4.0, 11.0);
    let colour = context.rock[0].lerp(context.rock[1], context.random.between(0.0, 1.0));
    crag(mesh, context, 5, &[(8.0, -5.0), (5.5, height * 0.7), (0.0, height)], |_| colour);
}

/// A pillar of rock with a wider cap.
pub fn hoodoo(mesh: &mut Mesh, context: &mut PropContext) {
    let height = context.random.between(30.0, 62.0) + context.road_height.max(0.0) * 0.7;
    let rock = context.rock;
    let profile =
        [(15.0, -0.15), (9.0, 0.25), (7.5, 0.5), (5.0, 0.78), (8.5, 0.85), (7.0, 0.97), (0.0, 1.0)];
    crag(mesh, context, 6, &profile.map(|(radius, share)| (radius, share * height)), |band| {
        rock[band % 2]
    });
}

pub fn crystal(mesh: &mut Mesh, context: &mut PropContext) {
    for (lean, length) in [(0.015, 34.0), (0.07, 21.0), (0.1, 13.0)] {
        let axis = bearing(context.random.between(0.0, 360.0), 0.0);
        let length = length * context.random.between(0.7, 1.3);
        mesh.part(rotation(axis, lean), Vec3::ZERO, |mesh| {
            shard(mesh, context, length, length * 0.14)
        });
    }
    mesh.lamp(Vec3::Y * 10.0, context.neon[0].colour * 0.6, 42.0);
}

/// One upright crystal, deep at the foot and bright at the tip.
pub(super) fn shard(mesh: &mut Mesh, context: &mut PropContext, length: f32, radius: f32) {
    let first = mesh.facets.len();
    let glow = context.random.pick(&[context.neon[0], context.neon[0], context.neon[1]]).colour;
    mesh.lathe(
        Vec3::ZERO,
        5,
        &[(radius * 0.7, -6.0), (radius, length * 0.76), (0.0, length)],
        |_| glowing(WHITE),
    );
    for (index, facet) in mesh.facets[first..].iter_mut().enumerate() {
        for corner in &mut facet.corners {
            let rise = (corner.point.y / length).max(0.0);
            corner.colour = (glow * glow * 0.45).lerp(glow, rise).lerp(WHITE, rise * rise * 0.6)
                * [1.15, 0.85, 1.0, 0.72, 0.92][index % 5];
        }
    }
}
