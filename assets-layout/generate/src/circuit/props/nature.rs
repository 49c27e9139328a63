//! Trees and rocks.

use super::Kit;
use crate::colour::{Colour, WHITE, rgb};
use crate::maths::{above, bearing, circle, polygon, rotation};
use crate::mesh::{Mesh, glowing, matt};
use glam::{Vec2, Vec3, vec3};

const BARK: Colour = rgb(0x6b4a35);

pub fn palm(mesh: &mut Mesh, kit: &mut Kit) {
    let (height, lean) = (kit.random.between(15.0, 24.0), kit.random.between(1.0, 5.0));
    let crown = vec3(0.0, height, lean);
    mesh.tube(
        &[Vec3::NEG_Y * 2.0, vec3(0.0, height * 0.55, lean * 0.25), crown],
        3,
        |at| 1.0 - 0.25 * at as f32,
        |_, _| matt(BARK * 1.5),
    );
    for frond in 0..7 {
        let out = above(circle(frond as f32 / 7.0 + kit.random.spread(0.04)), 0.0);
        let (side, leaves) = (out.cross(Vec3::Y) * 1.7, matt(kit.any_leaves()));
        let bend = crown + out * 4.6 + Vec3::Y * kit.random.between(0.6, 2.6);
        mesh.sheet(&[crown, bend + side, bend - side], leaves);
        mesh.sheet(&[bend + side, bend + out * 5.0 - Vec3::Y * 3.6, bend - side], leaves);
    }
}

pub fn pine(mesh: &mut Mesh, kit: &mut Kit) {
    let (height, leaves) =
        (kit.random.between(6.0, 9.5), kit.leaves[0] * kit.random.between(0.8, 1.15));
    mesh.lathe(Vec3::ZERO, 3, &[(1.0, -3.0), (0.8, 4.0)], |_| matt(BARK));
    for (radius, foot, top) in [(5.6, 0.35, 1.9), (4.3, 1.1, 2.5), (2.9, 1.85, 3.2)] {
        let rim = polygon(Vec2::ZERO, radius, 5);
        for side in 0..5 {
            let points = [
                above(rim[side], foot * height),
                above(rim[(side + 1) % 5], foot * height),
                Vec3::Y * top * height,
            ];
            mesh.shaded_face(&[points[1], points[0], points[2]], matt(leaves), |corner| {
                leaves * if corner == 2 { 1.5 } else { 0.85 }
            });
        }
    }
}

pub fn blossom(mesh: &mut Mesh, kit: &mut Kit) {
    let height = kit.random.between(9.0, 13.0);
    mesh.lathe(Vec3::ZERO, 3, &[(1.7, -2.0), (0.7, height)], |_| matt(BARK * 0.7));
    for (offset, radius) in
        [(vec3(-2.5, 1.0, 0.0), 6.5), (vec3(4.0, -1.0, 2.0), 5.0), (vec3(1.0, 5.0, -1.0), 5.0)]
    {
        let petals = kit.leaves[1].lerp(WHITE, kit.random.between(0.0, 0.35));
        // Light comes through petals, so their undersides are painted brighter than white.
        let profile = [(0.0, -0.7), (0.95, -0.3), (0.8, 0.45), (0.0, 0.8)]
            .map(|(out, up)| (out * radius, up * radius));
        mesh.part(rotation(Vec3::X, kit.random.spread(0.05)), offset + Vec3::Y * height, |mesh| {
            crag(mesh, kit, 5, &profile, |band| {
                petals * [vec3(1.6, 1.3, 1.35), vec3(1.35, 1.2, 1.2), WHITE * 1.1][band]
            });
        });
    }
}

pub fn cactus(mesh: &mut Mesh, kit: &mut Kit) {
    let (height, skin) = (kit.random.between(9.0, 14.0), matt(kit.any_leaves()));
    mesh.lathe(Vec3::ZERO, 4, &[(1.2, -2.0), (1.3, height), (0.0, height + 1.0)], |_| skin);
    for side in [-1.0, 1.0] {
        let elbow = vec3(side * 3.2, height * kit.random.between(0.3, 0.55), 0.0);
        mesh.beam(elbow.with_x(0.0) - Vec3::Y, elbow, 1.2, skin);
        mesh.lathe(elbow, 4, &[(0.8, -0.6), (0.9, 4.0), (0.0, 4.8)], |_| skin);
    }
}

/// A lumpy upright shape from pairs of radius and height.
fn crag(
    mesh: &mut Mesh,
    kit: &mut Kit,
    sides: usize,
    profile: &[(f32, f32)],
    colour: impl Fn(usize) -> Colour,
) {
    let ring = |&(radius, height): &(f32, f32)| {
        let drift = Vec2::new(kit.random.spread(0.14), kit.random.spread(0.14)) * radius;
        let lump = |place: Vec2| {
            above(
                drift + place * kit.random.between(0.8, 1.2),
                height + kit.random.spread(0.1) * radius,
            )
        };
        polygon(Vec2::ZERO, radius, sides).into_iter().map(lump).collect()
    };
    mesh.skin(&profile.iter().map(ring).collect::<Vec<_>>(), |band, _| matt(colour(band)));
}

pub fn rock(mesh: &mut Mesh, kit: &mut Kit) {
    let (height, colour) = (
        kit.random.between(4.0, 11.0),
        kit.rock[0].lerp(kit.rock[1], kit.random.between(0.0, 1.0)),
    );
    crag(mesh, kit, 5, &[(8.0, -5.0), (5.5, height * 0.7), (0.0, height)], |_| colour);
}

pub fn hoodoo(mesh: &mut Mesh, kit: &mut Kit) {
    let (height, rock) =
        (kit.random.between(30.0, 62.0) + kit.road_height.max(0.0) * 0.7, kit.rock);
    let profile =
        [(15.0, -0.15), (9.0, 0.25), (7.5, 0.5), (5.0, 0.78), (8.5, 0.85), (7.0, 0.97), (0.0, 1.0)];
    crag(mesh, kit, 6, &profile.map(|(radius, share)| (radius, share * height)), |band| {
        rock[band % 2]
    });
}

pub fn crystal(mesh: &mut Mesh, kit: &mut Kit) {
    for (lean, length) in [(0.015, 34.0), (0.07, 21.0), (0.1, 13.0)] {
        let axis = bearing(kit.random.between(0.0, 360.0), 0.0);
        let length = length * kit.random.between(0.7, 1.3);
        mesh.part(rotation(axis, lean), Vec3::ZERO, |mesh| shard(mesh, kit, length, length * 0.14));
    }
    mesh.lamp(Vec3::Y * 10.0, kit.neon[0].colour * 0.6, 42.0);
}

/// One upright crystal, deep at the foot and bright at the tip.
pub(super) fn shard(mesh: &mut Mesh, kit: &mut Kit, length: f32, radius: f32) {
    let (first, glow) =
        (mesh.facets.len(), kit.random.pick(&[kit.neon[0], kit.neon[0], kit.neon[1]]).colour);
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
