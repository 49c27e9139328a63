//! Structures that pass overhead.

use super::PropContext;
use super::nature::shard;
use super::roadside::framed;
use crate::circuit::signs::{FACADES, HOARDINGS};
use crate::colour::{AMBER, WHITE, rgb};
use crate::maths::{circle, rotation};
use crate::mesh::{Mesh, glowing, matt, prelit, rectangle};
use glam::{Vec3, vec2, vec3};

/// Half an ellipse over the road, on legs that reach the ground.
fn arch_path(context: &PropContext, reach: f32, height: f32, steps: usize) -> Vec<Vec3> {
    let curve = (0..=steps)
        .map(|step| (circle(step as f32 / steps as f32 / 2.0) * vec2(reach, height)).extend(0.0));
    [vec3(reach, context.foot_height(), 0.0)]
        .into_iter()
        .chain(curve)
        .chain([vec3(-reach, context.foot_height(), 0.0)])
        .collect()
}

pub fn gantry(mesh: &mut Mesh, context: &mut PropContext) {
    let reach = context.half_width + 4.0;
    let image = context.any_image(HOARDINGS);
    mesh.mirrored(|mesh| {
        let path = [
            vec3(reach, context.foot_height(), 0.0),
            vec3(reach, 13.0, 0.0),
            vec3(reach - 5.0, 19.0, 0.0),
            vec3(14.0, 19.0, 0.0),
        ];
        mesh.tube(
            &path,
            4,
            |_| 1.3,
            |segment, _| [context.structure, context.accent, context.structure][segment],
        );
    });
    framed(mesh, context, Vec3::Y * 19.0, vec2(30.0, 7.5), image);
    mesh.lamp(Vec3::Y * 13.0, WHITE * 0.4, 36.0);
}

pub fn arch(mesh: &mut Mesh, context: &mut PropContext) {
    let path = arch_path(context, context.half_width + 7.0, 30.0, 10);
    mesh.tube(
        &path,
        4,
        |at| 1.3 + 0.18 * at.abs_diff(6) as f32,
        |segment, side| match (segment, side) {
            (_, 2) => context.neon[0],
            (5 | 6, _) => context.accent,
            _ => context.structure,
        },
    );
    mesh.lamp(Vec3::Y * 14.0, context.neon[0].colour * 0.4, 36.0);
}

pub fn ring(mesh: &mut Mesh, context: &mut PropContext) {
    let radius = context.half_width + 9.0;
    let neon = context.any_neon();
    let hoop = |radius: f32, z: f32| {
        (0..8)
            .map(|at| {
                (circle((at as f32 + 0.5) / 8.0) * vec2(radius, radius * 0.72)).extend(z)
                    + Vec3::Y * 6.0
            })
            .collect()
    };
    let rings = [
        hoop(radius + 2.2, -1.5),
        hoop(radius + 2.2, 1.5),
        hoop(radius + 0.9, 1.5),
        hoop(radius - 0.6, 0.0),
        hoop(radius + 2.2, -1.5),
    ];
    mesh.skin(&rings, |band, _| [context.structure, context.shadow, neon, neon][band]);
    mesh.beam(
        Vec3::Y * (5.0 - radius * 0.66),
        Vec3::Y * context.foot_height().min(-radius),
        3.0,
        context.shadow,
    );
    mesh.lamp(Vec3::Y * 9.0, neon.colour * 0.7, 38.0);
}

/// A temple gate.
pub fn gate(mesh: &mut Mesh, context: &mut PropContext) {
    let reach = context.half_width + 5.0;
    mesh.mirrored(|mesh| {
        mesh.tube(
            &[
                vec3(reach + 0.6, context.foot_height(), 0.0),
                vec3(reach, 3.0, 0.0),
                vec3(reach - 1.5, 24.0, 0.0),
            ],
            6,
            |at| [2.2, 1.8, 1.4][at],
            |segment, _| [context.shadow, context.accent][segment],
        );
        let tip = reach + 8.0;
        mesh.prism(
            &[
                vec2(reach - 6.0, 25.0),
                vec2(tip, 26.6),
                vec2(tip + 1.0, 28.4),
                vec2(reach - 6.0, 26.6),
            ],
            [-2.0, 2.0],
            context.shadow,
            context.shadow,
        );
        mesh.lathe(
            vec3(reach - 7.0, 14.6, 0.0),
            4,
            &[(0.0, 0.0), (1.5, 0.6), (1.5, 2.6), (0.0, 3.6)],
            |_| context.neon[1],
        );
    });
    mesh.block(Vec3::Y * 25.0, vec3(reach * 2.0 - 12.0, 1.6, 4.0), context.shadow);
    mesh.block(Vec3::Y * 23.0, vec3(reach * 2.0 + 9.0, 2.4, 2.6), context.accent);
    mesh.block(Vec3::Y * 18.0, vec3(reach * 2.0 + 6.0, 1.8, 1.4), context.accent);
    mesh.panel(vec3(0.0, 21.3, 1.0), 3.0, 4.0, matt(AMBER));
    mesh.lamp(Vec3::Y * 12.0, context.neon[1].colour * 0.5, 36.0);
}

pub fn rock_arch(mesh: &mut Mesh, context: &mut PropContext) {
    let height = context.random.between(32.0, 44.0);
    let mut path = arch_path(context, context.half_width + 22.0, height, 8);
    for point in &mut path {
        *point += vec3(context.random.spread(2.5), context.random.spread(2.5), 0.0);
    }
    let thickness =
        |at: usize| (5.0 + 1.9 * at.abs_diff(5) as f32) * context.random.between(0.85, 1.15);
    mesh.tube(&path, 6, thickness, |segment, _| matt(context.rock[segment.min(9 - segment) % 2]));
}

pub fn pipes(mesh: &mut Mesh, context: &mut PropContext) {
    for (z, radius, paint) in [(-4.0, 2.6, context.structure), (2.5, 1.6, context.accent)] {
        let reach = context.half_width + context.random.between(7.0, 13.0);
        let top = context.random.between(17.0, 24.0);
        let half = [
            (reach, context.foot_height()),
            (reach, top - 5.0),
            (reach - 5.0, top),
            (8.0, top),
            (6.0, top),
        ];
        let other_half = half.into_iter().rev().map(|(x, y)| (-x, y));
        let path: Vec<Vec3> =
            half.into_iter().chain(other_half).map(|(x, y)| vec3(x, y, z)).collect();
        mesh.tube(
            &path,
            6,
            |_| radius,
            |segment, _| match segment {
                1 | 7 => context.shadow,
                3 | 5 => context.neon[0],
                _ => paint,
            },
        );
    }
    mesh.lamp(Vec3::Y * 12.0, context.neon[0].colour * 0.5, 36.0);
}

pub fn skybridge(mesh: &mut Mesh, context: &mut PropContext) {
    let reach = context.half_width + 20.0;
    let neon = context.any_neon();
    let windows = prelit(context.any_image(FACADES));
    let image = context.any_image(HOARDINGS);
    mesh.mirrored(|mesh| {
        let rings = [context.foot_height(), 16.0, 74.0, 76.0]
            .map(|height| rectangle(vec3(reach, height, 0.0), 24.0, 26.0));
        mesh.skin(&rings, |band, _| [windows, windows, neon][band]);
        mesh.face(&rings[3], context.shadow);
    });
    let section = |x: f32| {
        [(20.0, 5.0), (21.0, 7.0), (33.0, 7.0), (33.0, -7.0), (21.0, -7.0), (20.0, -5.0)]
            .map(|(y, z)| vec3(x, y, z))
            .into()
    };
    mesh.skin(&[section(-reach), section(reach)], |_, side| {
        if side % 4 == 0 { neon } else { context.shadow }
    });
    mesh.panel(vec3(0.0, 27.0, 7.3), 42.0, 10.5, glowing(WHITE).with_image(image));
    mesh.lamp(Vec3::Y * 15.0, neon.colour * 0.8, 50.0);
}

pub fn lamps(mesh: &mut Mesh, context: &mut PropContext) {
    let reach = context.half_width + 2.2;
    let light = rgb(0xfff0d0);
    mesh.mirrored(|mesh| {
        let path = [
            vec3(reach + 1.5, context.foot_height(), 0.0),
            vec3(reach + 1.5, 3.0, 0.0),
            vec3(reach + 1.0, 13.0, 0.0),
            vec3(reach - 3.0, 16.0, 0.0),
            vec3(reach - 9.0, 16.8, 0.0),
        ];
        mesh.tube(
            &path,
            3,
            |at| [0.7, 0.6, 0.45, 0.6, 0.6][at],
            |segment, _| if segment == 3 { glowing(light) } else { context.structure },
        );
    });
    mesh.lamp(Vec3::Y * 12.0, light * 0.7, 34.0);
}

/// The mast of a bridge, with stays that fan out along the road.
pub fn cables(mesh: &mut Mesh, context: &mut PropContext) {
    const TOP: f32 = 84.0;
    let edge = context.half_width + 5.5;
    mesh.mirrored(|mesh| {
        let path = [
            vec3(edge - 2.0, context.foot_height(), 0.0),
            vec3(edge + 4.0, 2.0, 0.0),
            vec3(1.5, TOP - 12.0, 0.0),
            vec3(0.0, TOP + 14.0, 0.0),
        ];
        mesh.tube(
            &path,
            4,
            |at| [4.0, 3.4, 2.2, 0.1][at],
            |segment, _| if segment == 2 { context.accent } else { context.structure },
        );
        mesh.beam(vec3(edge, -1.0, -92.0), vec3(edge, -1.0, 92.0), 2.0, context.accent);
        for stay in [-4.0_f32, -3.0, -2.0, -1.0, 1.0, 2.0, 3.0, 4.0] {
            let path =
                [vec3(edge, -1.0, stay * 22.0), vec3(2.0, TOP - 22.0 + stay.abs() * 3.0, 0.0)];
            mesh.tube(&path, 3, |_| 0.4, |_, _| context.neon[0]);
        }
    });
}

/// Two great crystals that cross over the road.
pub fn shards(mesh: &mut Mesh, context: &mut PropContext) {
    for side in [-1.0, 1.0] {
        let tilt = context.random.between(0.09, 0.11);
        let drop = context.road_height.max(0.0) + 3.0;
        let lean = circle(tilt);
        let foot =
            vec3(side * (context.half_width + 19.0 + drop * lean.y / lean.x), -drop, side * 6.0);
        let length = context.random.between(66.0, 84.0) + drop / lean.x;
        mesh.part(rotation(Vec3::Z, side * tilt), foot, |mesh| shard(mesh, context, length, 5.5));
    }
    mesh.lamp(Vec3::Y * 14.0, context.neon[0].colour * 0.6, 44.0);
}
